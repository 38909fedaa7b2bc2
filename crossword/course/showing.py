"""Showing source code, tiles and refusals in a lesson."""

import inspect
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pkgutil import resolve_name
from typing import Any

from crossword import engine
from crossword.core.alphabet import BLANK
from crossword.core.layout import MAX_SIDE
from crossword.core.rules import Rules, RulesLike
from crossword.display import palette
from crossword.display.html import Html, card
from crossword.errors import CrosswordError, quoted


@dataclass(frozen=True)
class Source:
    """Code that a notebook shows with its syntax coloured."""

    code: str

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"

    def __repr__(self) -> str:
        return f"<{len(self.code.splitlines())} lines of source>"


def show_source(*things: Any) -> Source:
    """The package's own code for functions, classes or names like `steps.board.anchors`.

    >>> show_source("core.scoring.bingo_points").code.splitlines()[0]
    'def bingo_points(play: Play) -> int:'
    """
    return Source("\n\n\n".join(map(source_of, things)))


def source_of(thing: Any) -> str:
    """The source text of one function or class, or of the one that a dotted name means."""
    if isinstance(thing, str):
        thing = _named(thing)
    if isinstance(thing, property | cached_property):
        thing = thing.fget if isinstance(thing, property) else thing.func
    return textwrap.dedent(inspect.getsource(inspect.unwrap(thing))).strip()


def _named(name: str) -> Any:
    if name.startswith("engine."):
        engine.require("showing this code")
    try:
        return resolve_name(f"crossword.{name}")
    except (AttributeError, ValueError):
        raise CrosswordError(f"the package has no code called {quoted(name, 100)}") from None


def show_rack(rack: str, *, rules: RulesLike = None) -> Html:
    """A rack as tiles, in the rack's usual order.

    >>> show_rack("tac?")
    ACT?
    """
    tiles = Rules.load(rules).tiles
    return tiles.draw(tiles.read_rack(rack, MAX_SIDE))


def show_tiles(word: str, *, rules: RulesLike = None) -> Html:
    """Tiles in the order given, with a lower-case letter as a blank.

    >>> show_tiles("QUiZ")
    QUiZ
    """
    tiles = Rules.load(rules).tiles
    return tiles.draw("".join(tiles.alphabet.scan(word, keep=BLANK)))


@contextmanager
def refusal() -> Iterator[None]:
    """Show the error that a block is meant to raise, so that the notebook can run on.

    >>> with refusal():
    ...     cw.validate(cw.Board(), "1A CAT")
    IllegalPlay: 1A CAT: the first play must cover the centre, H8
    """
    from IPython.display import display

    try:
        yield
    except CrosswordError as error:
        kind = type(error).__name__
        display(Html(card(f"<b>{kind}:</b> {escape(str(error))}", palette.BAD), f"{kind}: {error}"))  # type: ignore[no-untyped-call]
    else:
        raise AssertionError("this block was meant to be refused, and was not")
