"""The answer key: a lesson with our solution over each stub, and the finished player."""

import copy
import re
from pathlib import Path

from crossword.course.classroom.editions.students import exercise_cells
from crossword.course.classroom.notebooks import Notebook, set_source, source
from crossword.course.exercises import all_exercises, exercises_at
from crossword.course.player.later_code import FINISHED, finished_source
from crossword.course.player.parts import FILE_NAME, VALUES_NAME
from crossword.course.player.storage import HISTORY_NAME
from crossword.course.solutions import solution_source
from crossword.course.student_code.statements import (
    bound_by,
    joined,
    statements_in,
    statements_in_cell,
)

# In a notebook's metadata, which Jupyter keeps however the cells are changed.
KEY_MARK = "crossword_answer_key"
# The cells whose stored outputs tell of a player that has nothing solved.
_SHOWS_PROGRESS = re.compile(
    r"\b(check|borrow_if_unsolved|my_player\.exam|rack_costs|run_tests)\("
    r"|^(my_player|\w+\(my_player\))$",
    re.MULTILINE,
)


def solved(notebook: Notebook, lesson: int) -> Notebook:
    """The notebook with every exercise answered. Its checks have yet to be run."""
    key = copy.deepcopy(notebook)
    key["metadata"][KEY_MARK] = True
    for name, stub, _ in exercise_cells(key):
        answer = solution_source(exercises_at(lesson)[name])
        written = bound_by(statements_in(answer))
        others = [e for e in statements_in_cell(source(stub)) if e.binds.isdisjoint(written)]
        set_source(stub, f"{joined(others)}\n\n\n{answer}".strip())
    for cell in key["cells"]:
        if cell["cell_type"] == "code" and _SHOWS_PROGRESS.search(source(cell)):
            cell["outputs"] = []
    return key


def player_files() -> dict[str, bytes]:
    """The finished player and its values, by their names."""
    values = (FINISHED / VALUES_NAME).read_bytes()
    return {FILE_NAME: finished_source().encode(), VALUES_NAME: values}


def players_answers(folder: Path) -> list[str]:
    """The names of the player's files in a folder that have a solution of ours, or our values."""
    paths = [folder / name for name in (FILE_NAME, HISTORY_NAME, VALUES_NAME)]
    return [path.name for path in paths if path.is_file() and _has_an_answer(path)]


def _has_an_answer(path: Path) -> bool:
    if path.name == VALUES_NAME:
        return path.read_bytes() == player_files()[VALUES_NAME]
    text = path.read_text("utf-8", "replace")
    return any(solution_source(each).strip() in text for each in all_exercises().values())
