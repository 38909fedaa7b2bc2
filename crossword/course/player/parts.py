"""The parts of the player, borrowing one, and the file that a reader starts with."""

import ast
import inspect
import re
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

from crossword.course import reference
from crossword.course.checking.exercise import DOORS, Exercise, Function
from crossword.course.checking.uncompiled import is_compiled
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.solutions import solution_source, without_annotations
from crossword.course.student_code.statements import Statement, read_by, spliced, statements_in
from crossword.errors import CrosswordError, quoted

FILE_NAME = "my_player.py"
VALUES_NAME = "my_values.json"
PLAIN_PLAYER = 5  # the lesson in which the plain player is whole
BORROW_IMPORT = "from crossword.course import borrow"
_PUBLIC_IMPORT = "from crossword.course import Row, lexicon_with, shuffled_bag"


@cache
def parts(lesson: int = PLAIN_PLAYER) -> dict[str, Exercise]:
    """The exercises whose answers make up the player as far as this lesson, in order."""
    exercises = exercises_at(max(lesson, PLAIN_PLAYER)).values()
    return {e.name: e for e in sorted(exercises, key=lambda each: each.lesson) if e.is_part}


def first_version(name: str) -> Exercise | None:
    """The first exercise that sets this part."""
    lessons = range(PLAIN_PLAYER, LAST_LESSON + 1)
    return next((parts(lesson)[name] for lesson in lessons if name in parts(lesson)), None)


def borrow(name: str, namespace: dict[str, Any]) -> Function:
    """The package's version of a part, which calls the other parts that are in `namespace`.

    >>> take = borrow("take", globals())
    >>> take("CAT", "A")
    'CT'
    """
    if name in namespace:  # the reader has written their own, higher up in the file
        own: Function = namespace[name]
        return own
    if name == "strategy":
        return rebound(reference.strategy, namespace)
    if (exercise := first_version(name)) is None:
        raise CrosswordError(f"the player has no part called {quoted(name)}")
    return lent_solution(exercise, namespace)


def lent_solution(exercise: Exercise, namespace: dict[str, Any]) -> Function:
    """Our answer, among the reader's parts. A compiled one keeps to our own, which all compile."""
    if is_compiled(exercise.solution):
        return exercise.solution
    function = inspect.unwrap(exercise.solution)
    for name in brought_by(exercise) - namespace.keys():
        namespace[name] = getattr(reference, name)
    for name in needs(exercise) & function.__globals__.keys():
        value = function.__globals__[name]
        module = getattr(value, "__module__", "")
        is_imported = isinstance(value, ModuleType) or not module.startswith("crossword.course.")
        if (is_imported and not name.isupper()) or name == "lexicon_with":
            namespace.setdefault(name, value)
    own = rebound(function, namespace)
    return cache(own) if hasattr(exercise.solution, "cache_clear") else own


@cache
def needs(exercise: Exercise) -> set[str]:
    """The names that a borrowed part looks for in the reader's file."""
    is_whole = is_compiled(exercise.solution)
    return set() if is_whole else read_by(statements_in(solution_source(exercise)))


def brought_by(exercise: Exercise) -> set[str]:
    """The plain parts that a later one calls. If the file has dropped them, it brings our own."""
    return needs(exercise) & parts().keys() - {*DOORS} if exercise.lesson > PLAIN_PLAYER else set()


def rebound(function: Function, namespace: dict[str, Any]) -> Function:
    """The same function, as if it had been written where `namespace` is the globals."""
    return FunctionType(function.__code__, namespace, function.__name__, function.__defaults__)


def placeholder(name: str) -> str:
    """The line that stands in the file for a part that is not solved yet."""
    return f'{name} = borrow("{name}", globals())'


def is_placeholder(statement: Statement) -> bool:
    """Is this a line that borrows a part?"""
    match statement.node:
        case ast.Assign(value=ast.Call(func=ast.Name(id="borrow"))):
            return True
    return False


@cache
def starter() -> str:
    """The file with every part borrowed."""
    source = without_annotations(inspect.getsource(reference))
    for statement in reversed(statements_in(source)):
        for name in statement.binds & parts().keys():
            source = spliced(source, statement.lines, placeholder(name))
    source = re.sub(r"from collections\.abc import .*\n", "", source)  # only for the annotations
    return re.sub(
        r"(from crossword\..* import .*\n)+", f"{_PUBLIC_IMPORT}\n{BORROW_IMPORT}\n", source
    )
