"""Trying an answer on one case."""

import copy
import io
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from itertools import islice
from numbers import Number
from random import Random
from typing import Any

from crossword.course.checking.cases import Case
from crossword.course.checking.describing import describe, difference
from crossword.course.checking.exercise import REGISTERED, Exercise, Function, NotYours, Passed
from crossword.course.checking.uncompiled import uncompiled
from crossword.course.checking.watch import NotOwnWork, Stopped, TooSlow, Watch, is_readers, place

_MOST_ITEMS = 1_000_000  # taken from a generator, which may never end
_MOST_PRINTED = 600
_LARGE = 100_000  # bytes


class Slow(str):
    """What is said of an answer that passed the limit on its work."""


class Noisy(Passed):
    """What is said of an answer that is right, but prints as it goes."""


class Printed(io.StringIO):
    """The start of what some code prints. A hundred cases would otherwise flood the page."""

    where = ""  # the reader's line that printed first

    def write(self, text: str) -> int:
        if not self.where:
            frames = (each for each in traceback.walk_stack(sys._getframe()) if is_readers(each[0]))
            self.where = next((f", at {place(*each)}" for each in frames), ".")
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


def fault_in(exercise: Exercise, answer: Function, case: Case, watch: Watch) -> str:
    """What is wrong with the answer on this case: nothing, or a `Passed`, if it is right."""
    with redirect_stdout(Printed()) as printed:
        fault = _fault(exercise, answer, case, watch)
    if not printed.getvalue() or isinstance(fault, Passed | NotYours):
        return fault
    if not fault:
        return Noisy(
            f"It prints as it goes{printed.where}\nTake that out, since it runs very often."
        )
    return type(fault)(f"{fault}\nIt printed:\n{printed.getvalue().rstrip()}")


def raised(error: BaseException) -> str:
    """An error, with the innermost line of the reader's code that it passed through."""
    lines = [place(*each) for each in traceback.walk_tb(error.__traceback__) if is_readers(each[0])]
    said = f"raised {type(error).__name__}: {str(error)[:300]}"
    said = f"{said}\nat {lines[-1]}" if lines else said
    return f"{said}\nDid it step past an edge?" if isinstance(error, IndexError) else said


def _fault(exercise: Exercise, answer: Function, case: Case, watch: Watch) -> str:
    # The solution goes first, so that words are loaded and kernels compiled outside the watch.
    expected = called(exercise.solution, case, exercise.run)
    # The other parts have had their own checks, and a later one needs their speed.
    checked = () if exercise.compiled else {e.name for e in REGISTERED.values() if e.is_part}
    try:
        with uncompiled(answer, spare=set(checked) - {exercise.name}) as plain:
            got = watch.run(lambda: called(plain, case, exercise.run))
        return _compare(exercise, got, expected, case)
    except NotOwnWork as call:
        return NotYours(f"calls the package's own {call}")
    except Stopped as stop:
        return Slow(stop) if isinstance(stop, TooSlow) else str(stop)
    except (Exception, SystemExit) as error:
        return raised(error)


def compared(exercise: Exercise, got: Any, case: Case) -> str:
    """What is wrong with a result: nothing, or a `Passed`, if it is right."""
    return _compare(exercise, got, called(exercise.solution, case, exercise.run), case)


def _compare(exercise: Exercise, got: Any, expected: Any, case: Case) -> str:
    try:
        if exercise.judge:
            said: str = exercise.judge(got, *case) or ""
            return said
        if _same(exercise, got, expected):
            return ""
    except Exception:  # an answer of the wrong type can't even be compared
        if exercise.judge:
            return f"returned {describe(got)}, which is not the kind of value asked for."
    said = f"returned {describe(got)}\nbut should return {describe(expected)}"
    return said + difference(got, expected)


def _same(exercise: Exercise, got: Any, expected: Any) -> bool:
    if exercise.tolerance:
        return isinstance(got, Number) and bool(abs(float(got) - expected) <= exercise.tolerance)  # type: ignore[arg-type]
    key = exercise.key or (lambda value: value)
    return bool(key(_plain(got)) == key(_plain(expected)))


def _plain(value: Any) -> Any:
    """The value with every list made a tuple, since a reader may fairly use either."""
    if hasattr(value, "tolist"):  # from NumPy
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return value


def called(function: Function, case: Case, run: Function | None = None) -> Any:
    """A function's result on a copy of the case. `run` is the exercise's own way to call it."""
    fresh = [_copied(argument) for argument in case]
    result = run(function, *fresh) if run else function(*fresh)
    return list(islice(result, _MOST_ITEMS)) if isinstance(result, Iterator) else result


def _copied(value: Any) -> Any:
    """A copy of what an answer may change. A large array is shared, since copies would be slow."""
    if isinstance(value, list | dict | set | Random):
        return copy.deepcopy(value)
    if hasattr(value, "_fields"):
        return type(value)(*map(_copied, value))
    return value.copy() if getattr(value, "nbytes", _LARGE) < _LARGE else value
