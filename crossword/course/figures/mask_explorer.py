"""A widget in which a node's mask, a cross-check and the rack meet in one AND."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from string import ascii_uppercase
from typing import Any, ClassVar, Self

import numpy as np

from crossword.core.rules import Rules
from crossword.course.figures.encodings import letters_of, show_masks
from crossword.course.finished.player import ANY, ROOT, Tables, tile_codes
from crossword.display.html import Html, card, stacked
from crossword.widgets.components import controls
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Screen, action
from crossword.widgets.shell.tool import Tool, Views

_LABELS = {"word": "Word so far", "above": "Tiles above", "below": "Tiles below", "rack": "Rack"}


@dataclass(frozen=True, kw_only=True)
class Meeting(Screen):
    """What the reader has typed, with their own tables and `cross_checks`."""

    typed: dict[str, str]
    tables: Tables
    cross_checks: Callable[..., Any]

    @action
    def type_in(self, name: str, text: str) -> Self:
        """Change one of the fields."""
        return replace(self, typed=self.typed | {name: text})

    def masks(self) -> dict[str, int]:
        """The three masks, and then their AND."""
        place = ROOT
        for letter in self._numbers("word"):
            place = self.tables.children[place, letter]
        above, below = self._numbers("above"), self._numbers("below")
        column = [0, *above, 0, *below, 0]
        grid = np.array([[0, tile, 0] for tile in column], np.int64)
        follows = int(self.tables.masks[place])
        allows = int(self.cross_checks(grid, self.tables)[0][len(above) + 1, 1])
        holds = ANY if "?" in self.typed["rack"] else sum({1 << n for n in self._numbers("rack")})
        return {"node": follows, "square": allows, "rack": holds, "&": follows & allows & holds}

    def picture(self) -> str:
        """The masks, with a sentence on what they leave."""
        masks = self.masks()
        left = ", ".join(letters_of(masks["&"], Rules.load()))
        said = f"The search goes on with {left}." if left else "No tile fits: this is a dead end."
        said += " The letters so far are a word." * (masks["node"] & 1)
        return stacked(show_masks(masks), Html(card(said))).markup

    def _numbers(self, name: str) -> list[int]:
        codes = tile_codes(Rules.load())
        return [codes[each] for each in self.typed[name].upper() if each in ascii_uppercase]


def _view(meeting: Meeting) -> Node:
    fields = (
        controls.field(
            label,
            meeting.typed[name],
            on={"input": do(Meeting.type_in, name)},
            maxlength=14,
            size=9,
        )
        for name, label in _LABELS.items()
    )
    picture = node("div", on={"markup": meeting.picture()}, role="status")
    return node(
        "div.screen.single", controls.row(*fields), picture, role="group", aria_label="Three masks"
    )


class MaskExplorer(Tool[Meeting]):
    """Type a word so far, the tiles around the next square, and a rack.

    >>> player = cw.course.our_player(8)
    >>> tables = player.tables_for(cw.Rules.load(words=cw.Lexicon(["at", "ax", "to"])))
    >>> explorer = MaskExplorer(tables, player.cross_checks, word="A", below="O", rack="TX")
    >>> letters_of(explorer.state.masks()["&"], cw.Rules.load())
    'T'
    """

    views: ClassVar[Views] = {Meeting: _view}

    def __init__(self, tables: Tables, cross_checks: Callable[..., Any], **typed: str) -> None:
        typed = dict.fromkeys(_LABELS, "") | typed
        super().__init__(Meeting(typed=typed, tables=tables, cross_checks=cross_checks))

    def still(self) -> str:
        """The fields in words, and the masks."""
        fields = (
            f"{_LABELS[name]}: <b>{escape(t)}</b>" for name, t in self.state.typed.items() if t
        )
        return card(" · ".join(fields)) + self.state.picture()
