"""The calls that an answer makes to one of the player's parts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from crossword.course.spying import arguments, spying


class Call(NamedTuple):
    """What a function was given, and what it gave back."""

    arguments: list[Any]
    result: Any


@contextmanager
def calls_of(name: str, then: Callable[[Any], None] = lambda _: None) -> Iterator[list[Call]]:
    """The outermost calls of any function with this name. `then` sees each result first."""
    calls, begun = list[Call](), list[list[Any]]()

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if event == "call" and frame.f_code.co_name == name:
            begun.append(arguments(frame))
        elif event == "return" and frame.f_code.co_name == name:
            given = begun.pop()
            if not begun and result is not None:  # it is None if the call raised an error
                then(result)
                calls.append(Call(given, result))

    with spying(on_event):
        yield calls
