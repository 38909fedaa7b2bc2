"""A lesson with no solutions in it."""

import copy
import re
from collections.abc import Iterator
from itertools import pairwise

from crossword.course.classroom.corrections import record_cells
from crossword.course.classroom.notebooks import Cell, Notebook, code_cells, set_source, source
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.student_code.statements import last_binding, statements_in_cell
from crossword.errors import CrosswordError

SOLUTION_TAG = "solution"
_COURSE = "crossword.course"
STUDENTS_CHECK = f"from {_COURSE}.students import check"


def exercise_cells(notebook: Notebook) -> Iterator[tuple[str, Cell, Cell]]:
    """The name of each exercise, with the cell of its stub and that of its check."""
    for stub, check in pairwise(code_cells(notebook)):
        checked = re.fullmatch(r"check\((\w+)\)", source(check))
        if checked and checked[1] in exercises_at(LAST_LESSON):
            yield checked[1], stub, check


def for_students(notebook: Notebook) -> Notebook:
    """The notebook without the cells that show a solution, and with a `check` that offers none."""
    edition = copy.deepcopy(notebook)
    edition["cells"] = [cell for cell in edition["cells"] if not _is_a_solution(cell)]
    code = code_cells(edition)
    for cell in code:
        set_source(cell, _with_the_students_check(source(cell)))
    for number, cell in enumerate(code, 1):
        for counted in (cell, *cell["outputs"]):
            if counted.get("execution_count"):
                counted["execution_count"] = number
    record_cells(edition)
    return edition


def _is_a_solution(cell: Cell) -> bool:
    is_tagged = SOLUTION_TAG in cell["metadata"].get("tags", ())
    return is_tagged or (cell["cell_type"] == "code" and source(cell).startswith("show_solution("))


def _with_the_students_check(cell: str) -> str:
    def changed(statement: re.Match[str]) -> str:
        names = re.findall(r"\w+", statement[1])
        others = [name for name in names if name not in ("check", "exercise", "show_solution")]
        line = f"from {_COURSE} import {', '.join(others)}\n"
        if len(line) > 100:
            line = f"from {_COURSE} import (\n" + "".join(f"    {n},\n" for n in others) + ")\n"
        students = f"{STUDENTS_CHECK}\n" if "check" in names else ""
        return (line if others else "") + students

    return re.sub(
        rf"(?m)^from {re.escape(_COURSE)} import (\([^)]*\)|.*)\n?", changed, cell
    ).rstrip()


def refuse_answers(lesson: Notebook) -> None:
    """Raise an error if a stub has been answered, as a teacher may have done in their clone."""
    for name, stub, check in exercise_cells(lesson):
        code = statements_in_cell(source(stub))
        is_a_stub = last_binding(code, name) and all(e.is_stub or e.is_import for e in code)
        if not is_a_stub or re.search("Show a solution|Show the version in", str(check["outputs"])):
            raise CrosswordError(
                f"it has an answer to {name} saved in it, so it can't be handed out. "
                f"Use a fresh clone, or give your own copy with --assignment"
            )
