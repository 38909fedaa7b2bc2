"""What each later lesson adds to the player, read from the finished one."""

import ast
import re
from functools import cache
from pathlib import Path

from crossword.course.checking.exercise import DOORS, DRAFTS, FIRST_LATER_LESSON
from crossword.course.player.parts import parts, placeholder
from crossword.course.solutions import plain_source, without_annotations
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    last_binding,
    read_by,
    spliced,
    statements_in,
)

FINISHED = Path(__file__).parents[1] / "finished"
_HEADING = re.compile(r"# Lesson (\d+): .*")
_VERSION = re.compile(r"# The version from lesson (\d+)\.")
_FIRST_EXCHANGE = 10  # the lesson from which the plain player's `main` can't run the game


@cache
def finished_source() -> str:
    """The finished player as a reader would have written it, with no type annotations."""
    source = without_annotations((FINISHED / "player.py").read_text("utf-8"))
    source = source.replace("import Any, NamedTuple", "import NamedTuple")
    first_heading = source[: source.index("# Lesson")].count("\n")
    in_use = read_by(each for each in statements_in(source) if each.lines.start > first_heading)
    for each in reversed(statements_in(source)):
        if each.lines.start < first_heading and each.binds.isdisjoint({*in_use, "__doc__"}):
            source = spliced(source, each.lines, "")
    return source


@cache
def _sections() -> dict[int, tuple[str, list[Statement]]]:
    """The heading and the statements for each lesson."""
    lines = enumerate(finished_source().split("\n"))
    starts = {number: found for number, line in lines if (found := _HEADING.fullmatch(line))}
    sections = {int(found[1]): (found[0], list[Statement]()) for found in starts.values()}
    for each in statements_in(finished_source()):
        above = [int(found[1]) for number, found in starts.items() if number < each.lines.start]
        if above and not isinstance(each.node, ast.If):
            sections[_FIRST_EXCHANGE if "main" in each.binds else above[-1]][1].append(each)
    return sections


def heading(lesson: int) -> str:
    """The comment above a lesson's code."""
    return _sections()[lesson][0]


@cache
def imports() -> dict[str, Statement]:
    """The line that imports each name which the later lessons' code needs."""
    lines = (each for each in statements_in(finished_source()) if each.is_import)
    return {name: one for each in lines for one in each.one_import_each() for name in one.binds}


@cache
def added_in(lesson: int, *, with_drafts: bool) -> list[Statement]:
    """The code that a lesson gives, and then a line that borrows each of its parts but the doors.

    A draft is code for this lesson alone, which the finished player does without.
    """
    new = {name: each for name, each in parts(lesson).items() if each.lesson == lesson}
    hidden = {*new, *DOORS}.union(*(each.helpers for each in new.values()))
    final = _sections()[lesson][1]
    given = [each for each in final if hidden.isdisjoint(each.binds or each.names.changes)]
    drafts = [plain_source(each) for each in DRAFTS.get(lesson, ()) if with_drafts]
    borrowed = [n for n in new if n not in DOORS and (with_drafts or n in bound_by(final))]
    return given + [statements_in(text)[0] for text in [*drafts, *map(placeholder, borrowed)]]


@cache
def code_at(lesson: int) -> dict[str, Statement]:
    """For each name that the later lessons add, up to this one, the statement that adds it."""
    lessons = range(FIRST_LATER_LESSON, lesson + 1)
    added = (each for number in lessons for each in added_in(number, with_drafts=True))
    return {name: each for each in added for name in each.binds}


def given_at(lesson: int) -> set[str]:
    """The names of the code that the lessons give, up to this one."""
    return code_at(lesson).keys() - parts(lesson).keys()


@cache
def our_texts(lesson: int) -> set[str]:
    """The code that no reader wrote, though it may be in their file: the answer key's, too."""
    lessons = range(FIRST_LATER_LESSON, lesson + 1)
    added = [each for number in lessons for each in added_in(number, with_drafts=True)]
    return {each.text for each in [*added, *statements_in(finished_source())] if lessons}


def with_version(door: Statement, lesson: int) -> Statement:
    """A door, under the comment that says which lesson it is from."""
    text = re.sub(rf"{_VERSION.pattern}\n", "", door.text)
    return statements_in(f"# The version from lesson {lesson}.\n{text}")[0]


def version_of(door: Statement | None) -> int:
    """The later lesson that a door is from, or else 0."""
    return int(found[1]) if door and (found := _VERSION.match(door.text)) else 0


def lesson_reached(statements: list[Statement]) -> int:
    """The last of the later lessons whose code a file has, or else 0.

    A reader may delete some of that code, and an older helper may happen to have one of its
    names. So it goes by having most of the names.
    """
    bound, so_far = bound_by(statements), set[str]()
    reached = max(version_of(last_binding(statements, door)) for door in DOORS)
    for lesson, (_, code) in _sections().items():
        names = bound_by(code) - {*DOORS, "main"}
        so_far |= names
        if all(2 * len(each & bound) > len(each) for each in (names, so_far)):
            reached = max(reached, lesson)
    return min(reached, max(_sections()))
