"""The calls that a recursive function makes, drawn as a tree."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from types import FrameType
from typing import Any

from crossword.course.checking.describing import describe
from crossword.course.spying import arguments, spying
from crossword.display import palette
from crossword.display.html import FONT, Html, caption_tag

_MOST_CALLS = 40
_CODE = "font-family:monospace"


@dataclass
class _Call:
    number: int
    text: str
    result: str = ""
    inner: list["_Call"] = field(default_factory=list)


def call_tree(function: Callable[..., Any], *given: Any) -> Html:
    """Call the function, and draw each call that it makes to itself, with what it returned.

    >>> def factorial(n):
    ...     return n * factorial(n - 1) if n else 1
    >>> call_tree(factorial, 2)
    factorial(2) returns 2
        factorial(1) returns 1
            factorial(0) returns 1
    """
    top, calls = _calls(function, given)
    title = f"{calls:,} calls, numbered in the order that they start"
    if calls <= 1:
        title = "There is no tree to draw, since it made no call to itself"
    elif calls > _MOST_CALLS:
        title += f". The first {_MOST_CALLS} are drawn"
    rows = "".join(f"<tr style='background:none'>{row}</tr>" for row in _rows(top))
    style = f"border-collapse:separate;border-spacing:0 4px;margin:0;table-layout:auto;{FONT};"
    style += "color:inherit"
    markup = f"<table style='{style}'>{caption_tag(title)}{rows}</table>"
    return Html(f"<div style='overflow-x:auto'>{markup}</div>", "\n".join(_lines(top)))


def _calls(function: Callable[..., Any], given: tuple[Any, ...]) -> tuple[_Call, int]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    inner = [each for each in getattr(code, "co_consts", ()) if inspect.iscode(each)]
    watched = [code, *(each for each in inner if not each.co_name.startswith("<"))]
    stack, calls = [_Call(0, getattr(function, "__name__", ""))], dict[FrameType, _Call]()

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if frame.f_code not in watched:
            return
        if event == "call" and frame not in calls:  # a generator is called again for each item
            shown = [describe(value) for value in arguments(frame)]
            calls[frame] = _Call(len(calls) + 1, f"{frame.f_code.co_name}({', '.join(shown)})")
            if len(calls) <= _MOST_CALLS:
                stack[-1].inner.append(calls[frame])
        if event == "call":
            stack.append(calls[frame])
        elif event == "return":
            stack.pop().result = "" if result is None else describe(result)

    with spying(on_event):
        if isinstance(result := function(*given), Iterator):
            list(result)
    return (stack[0].inner or stack)[0], len(calls)


def _rows(call: _Call) -> list[str]:
    """The table's rows for a call, whose box stands beside all those of the calls that it makes."""
    rows = [row for inner in call.inner for row in _rows(inner)] or [""]
    box = f"background:{palette.HIGHLIGHT if call.inner else palette.WASH};padding:3px 7px;"
    box += f"border-right:{4 if call.inner else 0}px solid {palette.LINE};"
    box += "text-align:left;font-size:12px;line-height:1.4;max-width:260px"
    result = (
        f"<br>returns <span style='{_CODE}'>{escape(call.result)}</span>" if call.result else ""
    )
    face = f"{call.number}. <b style='{_CODE}'>{escape(call.text)}</b>{result}"
    arrow = f"<td rowspan={len(rows)} style='padding:0 3px'>→</td>" if call.number > 1 else ""
    return [f"{arrow}<td rowspan={len(rows)} style='{box}'>{face}</td>{rows[0]}", *rows[1:]]


def _lines(call: _Call, depth: int = 0) -> Iterator[str]:
    yield f"{'    ' * depth}{call.text} returns {call.result or None}"
    for inner in call.inner:
        yield from _lines(inner, depth + 1)
