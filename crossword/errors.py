"""The package's errors and warnings, and the checks of arguments that raise them."""

import math
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType

# Characters that drive a terminal, or that turn the text beside them round.
_CONTROLS = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


class CrosswordError(ValueError):
    """Input that the package refuses. The message says what is wrong and where.

    >>> cw.Board()["Z9"]
    Traceback (most recent call last):
    crossword.errors.CrosswordError: Z9 is off the board, which runs from A1 to O15
    """

    def __str__(self) -> str:
        return visible(super().__str__())


class IllegalPlay(CrosswordError):
    """A move that breaks a rule of the game.

    >>> cw.validate(cw.Board(), "1A CAT")
    Traceback (most recent call last):
    crossword.errors.IllegalPlay: 1A CAT: the first play must cover the centre, H8
    """


class NeedsEngine(CrosswordError):
    """Work that only the compiled engine can do, where there is none."""

    @property
    def sentence(self) -> str:
        """The message, with a capital and a full stop."""
        return f"{str(self)[:1].upper()}{str(self)[1:]}."

    def _render_traceback_(self) -> list[str]:
        """The lines that a notebook shows: no traceback, as the reader's code is not at fault."""
        return [self.sentence]


class CrosswordWarning(UserWarning):
    """A remark beside a result that is right. Python's `warnings` can hide it, or make it an error.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=cw.CrosswordWarning):
    ...     cw.Position(cw.Board(), "ZZ").unseen
    Traceback (most recent call last):
    crossword.errors.CrosswordWarning: the board and rack hold more Z than the scrabble set has
    """


_collected = ContextVar[list[str] | None]("warnings", default=None)


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """A list that gets this thread's warnings. `catch_warnings` would take every thread's."""
    collected: list[str] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)


def for_programmers(advice: str) -> str:
    """`advice` on a call or a flag, or an empty string in a tool, where neither can be used."""
    return advice if _collected.get() is None else ""


def warn(message: str) -> None:
    """Give a `CrosswordWarning` that points at the caller's line, not at one of ours."""
    message = visible(message)
    if (collected := _collected.get()) is not None:
        collected.append(message)
        return
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_CALLER:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, CrosswordWarning, stacklevel=level)


_NOT_THE_CALLER = ("crossword", "functools", "contextlib")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` (a file, a line, a player) in front of any refusal raised inside."""
    try:
        yield
    except CrosswordError as error:
        raise type(error)(f"{where}: {error}") from None


def visible(text: str) -> str:
    r"""Text with each control character but tabs and line ends written out, as in `\x1b`."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def quoted(text: object, limit: int = 40) -> str:
    """A user's input as a message quotes it: on one line, and cut if it is long."""
    shown = repr(text)
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def plural(count: int, noun: str) -> str:
    """'1 tile', '2 tiles'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def whole_number(name: str, value: object, low: int | None = None, high: int | None = None) -> int:
    """`value` as an int within the bounds, or a refusal that names it."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if (low is None or number >= low) and (high is None or number <= high):
            return number
    if low is None:
        bounds = ""
    else:
        bounds = f" of {low} or more" if high is None else f" from {low} to {high}"
    raise CrosswordError(f"{name} must be a whole number{bounds}, not {quoted(value)}")


def true_or_false(name: str, value: object) -> bool:
    """`value` if it is a bool, or a refusal that names it."""
    if not isinstance(value, bool):
        raise CrosswordError(f"{name} must be true or false, not {quoted(value)}")
    return value


def require_seconds(value: object) -> float:
    """`value` as a time limit, with infinity for None, or a refusal."""
    if value is None:
        return math.inf
    if isinstance(value, bool) or not isinstance(value, int | float) or not value >= 0:
        raise CrosswordError(f"seconds must be a number of 0 or more, not {quoted(value)}")
    return value


def require_text(name: str, value: object) -> str:
    """`value` if it is a string, or a refusal that names it."""
    if not isinstance(value, str):
        raise CrosswordError(f"{name} must be text, not {type(value).__name__}")
    return value
