"""What can be told of a file without running it: its cells, its lesson, and misplaced answers."""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.util import decode_source
from itertools import pairwise

from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.marking.reports import Result
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import PLAIN_PLAYER, is_placeholder, parts
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import cells_to_run, needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    checked_in,
    functions_in,
    last_binding,
    split_at_definitions,
    statements_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError
from crossword.files import MEGABYTE, shipped_folder

MOST_CODE, MOST_LINES = MEGABYTE, 10_000  # the longest lesson has about 200 lines


@dataclass(frozen=True)
class Work:
    """The cells of a notebook. A Python file has a cell for each statement."""

    cells: list[str]
    is_notebook: bool
    prose: list[tuple[str, str]]  # the kind and the text of each cell that is not code
    counts: list[object]  # each code cell's execution count, which says when it was last run

    @cached_property
    def statements(self) -> list[Statement]:
        """Those of every cell that can run."""
        return [each for cell in self.cells for each in statements_in_cell(cell)]

    @cached_property
    def is_a_player(self) -> bool:
        """Is it a `my_player.py`, and not a lesson saved as Python?"""
        names = self._functions() | bound_by(self.statements)
        has_checks = self._checked() & all_exercises().keys()
        return not (self.is_notebook or has_checks or names.isdisjoint(parts()))

    def lessons(self, exercises: Mapping[str, Exercise]) -> list[int]:
        """The lessons whose exercises it has."""
        if self.is_a_player:
            later = (parts()[name].lesson for name in self._functions() & parts().keys())
            return sorted({*range(1, PLAIN_PLAYER + 1), *later})
        if checked := self._checked() & exercises.keys():
            return sorted({exercises[name].lesson for name in checked})
        # A lesson may define what an earlier one sets as an exercise.
        defined = Counter(exercises[n].lesson for n in sorted(self._functions() & exercises.keys()))
        return [lesson for lesson, _ in defined.most_common(1)]

    def to_run(self) -> list[tuple[int, str]]:
        """The cells by number, but for the lesson's own experiments, which take far the longest."""
        unchanged = {n for n, cell in enumerate(self.cells) if cell.strip() in _experiments()}
        return [(number, self.cells[number]) for number in cells_to_run(self.cells, unchanged)]

    def as_last_run(self) -> list[tuple[int, str]]:
        """The same cells in the order of their execution counts, after the one that opens it."""
        counts = {n: count for n, count in enumerate(self.counts) if n and isinstance(count, int)}
        return sorted(self.to_run(), key=lambda cell: counts.get(cell[0], 0))

    def values_for(self, names: Collection[str]) -> set[str]:
        """The variables that these answers need."""
        needed = needed_by(names, self.statements)
        return bound_by(each for each in needed if not (each.is_definition or each.is_import))

    def is_our_solution(self, name: str) -> bool:
        """Is the answer the package's solution, word for word?"""
        written = [each for each in self.statements if each.is_definition and not each.is_stub]
        answer = last_binding(written, name)
        return answer is not None and answer.essence() == _essence_of_ours(name)

    def unanswered(self, name: str, exercises: Collection[str]) -> Result:
        """The result of an exercise that has no answer to run, with where its answer may be."""
        written = [each for each in self.statements if each.is_definition or is_placeholder(each)]
        last = last_binding(written, name)
        verdict = "not tried yet" if last and (last.is_stub or is_placeholder(last)) else "missing"
        for kind, text in self.prose:
            if name in functions_in(text) and text.strip() not in _lessons_cells():
                where = f"a {kind.replace('markdown', 'Markdown')} cell"
                message = f"Your {name} is in {where}, which never runs. Make that a Code cell."
                return Result(verdict, message, f"it is in {where}")
        if last and is_placeholder(last):
            return Result(verdict, "It is still borrowed from the package.")
        if verdict != "missing":
            return Result(verdict, "The stub is still there.")
        message = f"There is no function called {name}"
        if found := self._misnamed(name, exercises):
            message += f", but there is {found}. Keep the stub's name"
        return Result(verdict, f"{message}.", found and f"found {found}")

    def _misnamed(self, name: str, exercises: Collection[str]) -> str:
        strangers = {_letters(each): each for each in sorted(self._functions() - set(exercises))}
        found = [strangers[each] for each in get_close_matches(_letters(name), strangers, 1, 0.75)]
        for before, cell in pairwise(self.cells):
            if name in checked_in(cell):
                found += sorted(functions_in(before) - set(exercises))
        return found[0] if found else ""

    def _functions(self) -> set[str]:
        return functions_in("\n".join(self.cells))

    def _checked(self) -> set[str]:
        return checked_in("\n".join(self.cells))


def work_in(file: Submission) -> Work | None:
    """The notebook or the Python in a file, if any. Its content counts before its name."""
    data, prose, counts, is_notebook = file.read(), [], [], True
    try:
        cells = _cells_in(data)
        code = [text for kind, text, _ in cells if kind == "code"]
        counts = [count for kind, _, count in cells if kind == "code"]
        prose = [(kind, text) for kind, text, _ in cells if kind in ("markdown", "raw")]
    except (ValueError, LookupError, TypeError, RecursionError):
        if ".ipynb" in file.name.lower().rpartition("/")[2] and not file.is_python:
            raise CrosswordError("it is not in a notebook's format, or is cut short") from None
        if not file.is_python:
            return None
        try:
            code, is_notebook = [decode_source(data)], False
        except (SyntaxError, UnicodeError):
            raise CrosswordError("it is not text that Python reads: save it as UTF-8") from None
    if len(every := "\n".join(code)) > MOST_CODE or every.count("\n") > MOST_LINES:
        limit = f"{MOST_CODE // MEGABYTE} MB or {MOST_LINES:,} lines"
        raise CrosswordError(f"its code is longer than the limit of {limit}")
    return Work(code if is_notebook else split_at_definitions(every), is_notebook, prose, counts)


def _cells_in(notebook: bytes) -> list[tuple[str, str, object]]:
    cells = json.loads(notebook)["cells"]
    return [(c["cell_type"], "".join(c["source"]), c.get("execution_count")) for c in cells]


@cache
def _lessons_cells() -> dict[str, str]:
    """The kind of each cell in the package's lessons, by its text."""
    paths = shipped_folder("notebooks").glob("[0-9][0-9]-*.ipynb")
    return {text.strip(): kind for path in paths for kind, text, _ in _cells_in(path.read_bytes())}


@cache
def _experiments() -> set[str]:
    """The lessons' cells that neither open the player, nor hold an exercise, nor check one."""
    return {
        text
        for text, kind in _lessons_cells().items()
        if kind == "code" and not (checked_in(text) or "open_player" in text)
        if functions_in(text).isdisjoint(all_exercises())
    }


@cache
def _essence_of_ours(name: str) -> str | None:
    """None for a teacher's own exercise, whose solution is not in the package."""
    exercise = all_exercises().get(name)
    return statements_in(solution_source(exercise))[0].essence() if exercise else None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
