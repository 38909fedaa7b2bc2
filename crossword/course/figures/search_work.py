"""Counting a player's searches, without asking its author to keep the count."""

from collections.abc import Callable
from types import FrameType
from typing import Any

from crossword.course.spying import spying


def with_searches(function: Callable[..., Any], *arguments: Any) -> tuple[Any, int]:
    """What the function returns, and how many calls of `all_moves` that took.

    >>> def all_moves(rack):
    ...     return [rack]
    >>> with_searches(lambda rack: all_moves(rack) + all_moves(""), "Q")
    (['Q', ''], 2)
    """
    searches = 0

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        nonlocal searches
        if event == "call" and frame.f_code.co_name == "all_moves":
            searches += 1

    with spying(on_event):
        result = function(*arguments)
    return result, searches
