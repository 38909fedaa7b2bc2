"""What can be told of a file without running it: its cells, its lesson, and misplaced answers."""

import ast
import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.util import decode_source
from itertools import pairwise

from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON, Exercise
from crossword.course.classroom.assignment import later_lesson_in
from crossword.course.classroom.marking.grades import Result
from crossword.course.classroom.notebooks import our_lessons, source
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import LAST_LESSON, all_exercises, exercises_at
from crossword.course.player import later_code
from crossword.course.player.growing import names_needed
from crossword.course.player.parts import PLAIN_PLAYER, is_placeholder, parts
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import cells_to_run, needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    checked_in,
    functions_in,
    last_binding,
    read_by,
    split_at_definitions,
    statements_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError
from crossword.files import MEGABYTE

MOST_CODE, MOST_LINES = MEGABYTE, 10_000  # the finished player has about 700 lines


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
        has_checks = self._checked() & exercises_at(LAST_LESSON).keys()
        return not (self.is_notebook or has_checks or names.isdisjoint(parts()))

    @cached_property
    def later_lesson(self) -> int:
        """The later lesson that a player has reached, or that a notebook says it is; or else 0."""
        if self.is_a_player:
            return later_code.lesson_reached(self.statements)
        return later_lesson_in("\n".join(self.cells))

    def lessons(self, added: Mapping[str, Exercise]) -> list[int]:
        """The lessons whose exercises it has. `added` has the teacher's own."""
        if self.is_a_player:
            return sorted({*range(1, PLAIN_PLAYER + 1), *self._later_lessons()})
        every = [*all_exercises().values()]
        if self.later_lesson:
            every = [each for each in every if each.lesson == self.later_lesson]
        else:  # several lessons set a door, so it can't tell which of the later ones this is
            every = [each for each in every if each.label == each.name]
        lesson_of = {each.name: each.lesson for each in [*every, *added.values()]}
        if checked := self._checked() & lesson_of.keys():
            return sorted({lesson_of[name] for name in checked})
        # A lesson may define what an earlier one sets as an exercise.
        defined = Counter(lesson_of[name] for name in sorted(self._functions() & lesson_of.keys()))
        return [lesson for lesson, _ in defined.most_common(1)]

    def parts_to_mark(self, lessons: Collection[int]) -> dict[str, Result]:
        """By label, a player's parts from these lessons, but for those that it has outgrown.

        A door is marked as the version that it carries. If that is from an earlier lesson than
        these, their own version has not been tried.
        """
        results, outgrown = {}, self.outgrown()
        for name, newest in parts(max(lessons)).items():
            own = self._version_of(name) if name in DOORS else newest
            if own and own.lesson in lessons and name not in outgrown:
                results[own.label] = Result("not reached")
            elif newest.lesson in lessons and (own is None or own.lesson < newest.lesson):
                said = f"Your file has no {name} from lesson {newest.lesson} yet."
                results[newest.label] = Result("not tried yet", said)
        return {label: results[label] for label in all_exercises() if label in results}

    def outgrown(self) -> set[str]:
        """The parts that a whole player neither has nor calls. A few loose parts are not one."""
        has = bound_by(self.statements) | self._functions()
        if not (self.is_a_player and (self.later_lesson or has.issuperset(DOORS))):
            return set()
        return parts(self.later_lesson).keys() - has - names_needed(self.statements) - {*DOORS}

    def to_run(self) -> list[tuple[int, str]]:
        """The cells by number, but for the lesson's own experiments, which take far the longest."""
        unchanged = {n for n, cell in enumerate(self.cells) if cell.strip() in _experiments()}
        numbers = cells_to_run(self.cells, set() if self.is_a_player else unchanged)
        return [(number, self._with_our_classes(self.cells[number])) for number in numbers]

    def as_last_run(self) -> list[tuple[int, str]]:
        """The same cells in the order of their execution counts, after the one that opens it."""
        counts = {n: count for n, count in enumerate(self.counts) if n and isinstance(count, int)}
        return sorted(self.to_run(), key=lambda cell: counts.get(cell[0], 0))

    def values_for(self, names: Collection[str]) -> set[str]:
        """The variables that these answers need."""
        needed = needed_by(names, self.statements)
        return bound_by(each for each in needed if not (each.is_definition or each.is_import))

    def is_our_solution(self, exercise: Exercise) -> bool:
        """Is the answer the package's solution, word for word?"""
        written = [each for each in self.statements if each.is_definition and not each.is_stub]
        answer = last_binding(written, exercise.name)
        return answer is not None and answer.essence() == _essence_of_ours(exercise.label)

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

    def _later_lessons(self) -> range:
        return range(FIRST_LATER_LESSON, self.later_lesson + 1)

    def _version_of(self, name: str) -> Exercise | None:
        """The exercise that a door answers. With no comment to say so, what it calls must tell."""
        door = last_binding(self.statements, name)
        calls_later_code = read_by([door] if door else []) & {
            *later_code.code_at(self.later_lesson)
        }
        lesson = later_code.version_of(door) or (self.later_lesson if calls_later_code else 0)
        return parts(min(lesson, LAST_LESSON)).get(name)

    def _with_our_classes(self, cell: str) -> str:
        """In a lesson, a given class is the very one that the cases use. So it must be here."""
        if self.is_a_player and cell.strip() in later_code.our_texts(self.later_lesson):
            match statements_in(cell)[0].node:
                case ast.ClassDef(name):
                    return f"from crossword.course.finished.player import {name}"
        return cell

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
    cells = (cell for lesson in our_lessons().values() for cell in lesson["cells"])
    return {source(cell).strip(): cell["cell_type"] for cell in cells}


@cache
def _experiments() -> set[str]:
    """The lessons' cells that neither open the player, nor hold an exercise, nor check one."""
    return {
        text
        for text, kind in _lessons_cells().items()
        if kind == "code" and not (checked_in(text) or "open_player" in text)
        if functions_in(text).isdisjoint(exercises_at(LAST_LESSON))
    }


@cache
def _essence_of_ours(label: str) -> str | None:
    """None for a teacher's own exercise, whose solution is not in the package."""
    exercise = all_exercises().get(label)
    ours = exercise and last_binding(statements_in(solution_source(exercise)), exercise.name)
    return ours.essence() if ours else None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
