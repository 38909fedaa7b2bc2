"""A view as a tree of plain values. The browser builds the page from it, so text stays text."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from crossword.errors import visible

Action = tuple[Any, ...]  # the name of a screen's method, then its arguments


class Node(NamedTuple):
    """One element. `behaviour` holds what `tool.js` acts on, such as the action for a click."""

    tag: str
    attributes: Mapping[str, object]
    behaviour: Mapping[str, Any]
    children: tuple["Node | str", ...]


Child = Node | str | None


def node(
    selector: str, *children: Child, on: Mapping[str, Any] | None = None, **attributes: object
) -> Node:
    """An element from a tag and its classes, as in `div.rack`. Write `aria-label` as `aria_label`.

    A child that is None still takes a place, so that those after it keep their focus and scroll.
    """
    tag, classes = _parsed(selector)
    named = {
        name.replace("_", "-"): value for name, value in attributes.items() if value is not None
    }
    if "title" in named:
        named["title"] = visible(str(named["title"]))
    if classes:
        named["class"] = classes
    inner = [visible(child) if isinstance(child, str) else child or "" for child in children]
    return Node(tag, named, on or {}, tuple(inner))


@cache
def _parsed(selector: str) -> tuple[str, str]:
    tag, *classes = filter(None, selector.split("."))
    return tag, " ".join(f"cw-{name}" for name in classes)


def styled(selector: str, **classes: object) -> str:
    """The selector with those of the classes that are true."""
    return ".".join([selector, *(name for name, applies in classes.items() if applies)])


def do(method: Callable[..., object], *arguments: object) -> Action:
    """An action that a control can send. A field adds its value, and a drop both of its places."""
    return method.__name__, *arguments
