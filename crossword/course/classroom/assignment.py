"""An assignment: a notebook whose checks say which exercises count, and its headings how much."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from crossword.course.added import exercises_in_code
from crossword.course.checking.exercise import FIRST_LATER_LESSON, Exercise
from crossword.course.classroom.notebooks import (
    Notebook,
    code_cells,
    our_lessons,
    read_notebook,
    source,
)
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.student_code.statements import checked_in
from crossword.errors import CrosswordError, located, quoted
from crossword.files import FilePath, as_path

MOST_POINTS = 1000  # for one exercise
_OPENS_A_LESSON = re.compile(r"(?m)^[^#\n]*\bopen_player\(.*\blesson *= *(\d{1,2})\b")
_HEADING = re.compile(r"(?m)^ {0,3}(#{1,6}) +(.*)")
_UNIT = r"(?:points?|pts?|marks?)\b\.?"
_POINTS = re.compile(rf"[(\[] *(\d+(?:[.,]\d\d?)?) *{_UNIT} *[)\]]", re.IGNORECASE)
_LIKE_POINTS = re.compile(rf"[(\[][^)\]]*(\b|\d){_UNIT}|\d *{_UNIT}\W*$", re.IGNORECASE)


class Task(NamedTuple):
    """What one exercise is worth. An extra one is not in the total, so its points are a bonus."""

    points: float = 1
    is_extra: bool = False

    @property
    def out_of(self) -> float:
        """What it adds to the total that a student can be expected to reach."""
        return 0 if self.is_extra else self.points


class Question(NamedTuple):
    """A heading with points and no check: a written answer, which only a person can mark."""

    title: str  # without its points
    task: Task
    cells: range  # from the heading's cell to that of the next heading


@dataclass(frozen=True)
class Assignment:
    """One notebook that is set. `copied` is the lesson of ours that it was made from, if any."""

    path: Path
    notebook: Notebook
    copied: Path | None
    exercises: dict[str, Exercise]  # by label, in the notebook's order
    tasks: dict[str, Task]  # the same
    questions: list[Question]

    @property
    def lessons(self) -> set[int]:
        """The lessons of its exercises, by which a student's copy is known."""
        return {each.lesson for each in self.exercises.values()}

    @property
    def added(self) -> dict[str, Exercise]:
        """The exercises that are the teacher's own."""
        ours = exercises_at(LAST_LESSON)
        return {label: each for label, each in self.exercises.items() if each.name not in ours}

    @property
    def file_name(self) -> str:
        """Its name in a handout. A lesson keeps its own, since the others link to it."""
        return self.copied.name if self.copied else f"{self.path.stem}.ipynb"


@cache
def our_assignment(lesson: int) -> Assignment:
    """A lesson of the course, as it is."""
    path, notebook = list(our_lessons().items())[lesson]
    return _assignment(path, notebook, path, {})


def read_assignments(
    paths: Iterable[FilePath], added: Mapping[str, Exercise], seed: int, *, by_hand: bool = False
) -> list[Assignment]:
    """A teacher's notebooks. This runs their own exercises. `added` has more, from other files.

    Written questions are refused, unless they can be marked `by_hand`.
    """
    found: list[Assignment] = []
    for number, path in enumerate(map(as_path, paths), LAST_LESSON + 1):
        notebook = read_notebook(path)
        own = {**added, **exercises_in_code(list(map(source, code_cells(notebook))), path, seed)}
        copied = _lesson_copied(notebook)
        own = {
            name: replace(each, lesson=int(copied.name[:2]) if copied else number)
            for name, each in own.items()
        }
        with located(str(path)):
            new = _assignment(path, notebook, copied, own, by_hand=by_hand)
            if unused := sorted(own.keys() - added.keys() - new.exercises.keys()):
                raise CrosswordError(f"it has no check({unused[0]}), so that can't count: add one")
            for other in found:
                if both := sorted(other.tasks.keys() & new.tasks.keys()):
                    raise CrosswordError(f"it sets {both[0]}, and so does {other.path}")
                if other.lessons & new.lessons or other.file_name == new.file_name:
                    raise CrosswordError(f"it is the same lesson as {other.path}: give one of them")
        found.append(new)
    return found


def later_lesson_in(code: str) -> int:
    """The lesson from the seventh on for which a notebook's code opens the player, or else 0."""
    found = _OPENS_A_LESSON.search(code)
    return int(found[1]) if found and FIRST_LATER_LESSON <= int(found[1]) <= LAST_LESSON else 0


@dataclass
class _Heading:
    """A heading, and the names that are checked under it."""

    level: int
    text: str
    cell: int
    names: list[str] = field(default_factory=list)

    @property
    def points(self) -> float | None:
        given = _POINTS.findall(self.text)
        if len(given) > 1 or _LIKE_POINTS.search(_POINTS.sub("", self.text)):
            raise CrosswordError(f"can't tell the points of {self}: write them as (3 points)")
        points = float(given[0].replace(",", ".")) if given else None
        if (points or 0) > MOST_POINTS:
            raise CrosswordError(f"{self} passes the limit of {MOST_POINTS:,} points")
        return points

    @property
    def is_extra(self) -> bool:
        return bool(re.match(r"\W*extra\b", self.text, re.IGNORECASE))

    def tasks(self) -> Iterator[tuple[str, Task]]:
        """Several checks under one heading share its points."""
        for name in self.names:
            each = (
                float(not self.is_extra) if self.points is None else self.points / len(self.names)
            )
            yield name, Task(each, self.is_extra)

    def __str__(self) -> str:
        return f"the heading {quoted(self.text, 80)}"


def _headings(notebook: Notebook) -> list[_Heading]:
    """A heading below an exercise's own, such as for a hint, does not end that exercise."""
    headings, seen = [_Heading(0, "", 0)], set[str]()
    for number, cell in enumerate(notebook["cells"]):
        text = source(cell)
        if cell["cell_type"] == "code":
            names = sorted(checked_in(text) - seen, key=text.rindex)
            headings[-1].names += names
            seen.update(names)
        elif cell["cell_type"] == "markdown":
            for signs, words in _HEADING.findall(re.sub(r"(?ms)^```.*?^```", "", text)):
                new, last = _Heading(len(signs), words.strip(), number), headings[-1]
                is_inside = new.level > last.level and _is_an_exercise(last)
                if _is_an_exercise(new) or not is_inside:
                    headings.append(new)
    return headings


def _is_an_exercise(heading: _Heading) -> bool:
    return heading.is_extra or heading.points is not None or heading.text.startswith("Exercise")


def _questions(notebook: Notebook, by_hand: bool) -> Iterator[Question]:
    for heading, after in pairwise([*_headings(notebook), _Heading(0, "", len(notebook["cells"]))]):
        if heading.points and not heading.names:
            said = f"{heading} has points, but no check(...) under it"
            if after.level > heading.level:
                raise CrosswordError(f"{said}: give points to each exercise, and not to a section")
            if not by_hand:
                raise CrosswordError(
                    f"{said}. Only a check can be marked: for a written answer, use nbgrader"
                )
            title, task = _POINTS.sub("", heading.text), Task(heading.points, heading.is_extra)
            yield Question(title.strip(), task, range(heading.cell, after.cell))


def _assignment(
    path: Path,
    notebook: Notebook,
    copied: Path | None,
    added: Mapping[str, Exercise],
    *,
    by_hand: bool = False,
) -> Assignment:
    questions = list(_questions(notebook, by_hand))
    lesson = later_lesson_in("\n".join(map(source, code_cells(notebook))))
    known = exercises_at(LAST_LESSON) | exercises_at(lesson or FIRST_LATER_LESSON - 1) | dict(added)
    tasks = {name: task for heading in _headings(notebook) for name, task in heading.tasks()}
    if unknown := [name for name in tasks if name not in known]:
        raise CrosswordError(
            f"it checks {unknown[0]}, which is no exercise of the course. If that is your own, "
            f"write its solution with @exercise(...) above it, or give its file with --exercises"
        )
    if not any(task.out_of for task in tasks.values()):
        raise CrosswordError("it has no exercise that counts: each needs a cell with check(...)")
    exercises = {known[name].label: known[name] for name in tasks}
    by_label = {known[name].label: task for name, task in tasks.items()}
    return Assignment(path, notebook, copied, exercises, by_label, questions)


def _lesson_copied(notebook: Notebook) -> Path | None:
    """The lesson with which it shares its title, or else a third of its cells."""
    texts = [source(cell).strip() for cell in notebook["cells"]]
    shared = Counter[Path]()
    for path, lesson in our_lessons().items():
        ours = [source(cell).strip() for cell in lesson["cells"]]
        if any(text.startswith(ours[0].partition("\n")[0] + "\n") for text in texts):
            return path
        shared[path] = len(set(ours) & set(texts))
    path, count = shared.most_common(1)[0]
    return path if count >= max(10, len(texts) / 3) else None
