"""The parts of the player, borrowing one, and the file that a reader starts with."""

import inspect
import re
from functools import cache
from types import FunctionType
from typing import Any

from crossword.course import reference
from crossword.course.checking.exercise import Exercise, Function
from crossword.course.exercises import all_exercises
from crossword.course.solutions import without_annotations
from crossword.course.student_code.statements import spliced, statements_in
from crossword.errors import CrosswordError, quoted

FILE_NAME = "my_player.py"
LAST_LESSON = 5  # the player is whole by then, and a later part is in the file only once solved
BORROW_IMPORT = "from crossword.course import borrow"
_PUBLIC_IMPORT = "from crossword.course import Row, lexicon_with, shuffled_bag"


@cache
def parts() -> dict[str, Exercise]:
    """The exercises whose answers make up the player, in order."""
    module = reference.__name__
    return {name: e for name, e in all_exercises().items() if e.solution.__module__ == module}


def borrow(name: str, namespace: dict[str, Any]) -> Function:
    """The package's version of a part, which calls the other parts that are in `namespace`.

    >>> take = borrow("take", globals())
    >>> take("CAT", "A")
    'CT'
    """
    if name in namespace:  # the reader has written their own, higher up in the file
        own: Function = namespace[name]
        return own
    ours = vars(reference)
    if not inspect.isfunction(part := ours.get(name)):
        raise CrosswordError(f"the player has no part called {quoted(name)}")
    for needed in ("cw", "ascii_uppercase", "Row", "lexicon_with"):
        namespace.setdefault(needed, ours[needed])
    return rebound(part, namespace)


def rebound(function: Function, namespace: dict[str, Any]) -> Function:
    """The same function, as if it had been written where `namespace` is the globals."""
    return FunctionType(function.__code__, namespace, function.__name__, function.__defaults__)


def placeholder(name: str) -> str:
    """The line that stands in the file for a part that is not solved yet."""
    return f'{name} = borrow("{name}", globals())'


@cache
def starter() -> str:
    """The file with every part borrowed."""
    source = without_annotations(inspect.getsource(reference))
    for statement in reversed(statements_in(source)):
        for name in statement.binds & parts().keys():
            text = placeholder(name) if parts()[name].lesson <= LAST_LESSON else ""
            source = spliced(source, statement.lines, text)
    source = re.sub(r"from collections\.abc import .*\n", "", source)  # only for the annotations
    return re.sub(
        r"(from crossword\..* import .*\n)+", f"{_PUBLIC_IMPORT}\n{BORROW_IMPORT}\n", source
    )
