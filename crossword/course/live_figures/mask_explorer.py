"""A live figure in which a node's mask, a cross-check and the rack meet in one AND."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape
from string import ascii_letters
from typing import Any, ClassVar, Self

import numpy as np

from crossword.core.rules import Rules
from crossword.course.figures.encodings import letters_of, show_masks
from crossword.course.figures.speed import without_numba
from crossword.course.finished.player import ANY, ROOT, Tables, tile_codes
from crossword.course.live_figures.attempt import Attempt, latest_attempt
from crossword.course.player.in_notebook import MyPlayer
from crossword.display.html import card
from crossword.errors import CrosswordError, quoted
from crossword.widgets.components import controls
from crossword.widgets.components.tiles import keys, tile_face, tile_name
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Screen, action, sentence
from crossword.widgets.shell.tool import Tool, Views

_LABELS = {"word": "Word so far", "rack": "Rack", "above": "Tiles above", "below": "Tiles below"}
_LONGEST = 14
_CSS = """
.cw-masks .cw-field { flex-direction: column; align-items: stretch; flex-basis: 90px; gap: 1px; }
.cw-masks .cw-field > input { flex: none; width: 100%; text-transform: uppercase; }
.cw-masks .cw-rack { flex: 0 1 auto; flex-wrap: wrap; justify-content: start; }
.cw-masks .cw-slot { cursor: pointer; }
.cw-masks .cw-verdict { min-height: 0; }
"""


@dataclass(frozen=True, kw_only=True)
class Meeting(Screen):
    """One step of a search. The masks are those of the last fields that could be read."""

    tables: Tables
    cross_checks: Attempt
    typed: dict[str, str] = field(default_factory=dict)
    masks: dict[str, int] = field(default_factory=dict)
    fault: str = ""  # in `cross_checks`
    before: "Meeting | None" = None  # the last tile was placed

    @action
    def type_in(self, name: str, text: str) -> Self:
        """Change one of the fields."""
        return self.having(self.typed | {name: text})

    @action
    def place(self, letter: str) -> Self:
        """Put a tile on the square, and go on to the next, which has no tiles near it."""
        if letter not in self.letters or self.refusals:
            return self
        rack = self.typed["rack"].upper()
        rest = rack.replace(letter if letter in rack else "?", "", 1)
        typed = {"word": self.typed["word"] + letter, "rack": rest, "above": "", "below": ""}
        return replace(self.having(typed), before=self)

    @action
    def take_back(self) -> "Meeting":
        """Go back to before the last tile was placed."""
        return self.before or self

    @action
    def press(self, key: str, shift: bool, control: bool) -> "Meeting":
        """A key outside the fields: a letter is placed, and Backspace takes it back."""
        if key == "Backspace":
            return self.take_back()
        return self if control else self.place(key.upper())

    @property
    def letters(self) -> list[str]:
        """Those that are in all three masks."""
        return list(letters_of(self.masks["&"], Rules.load()))

    @property
    def refusals(self) -> dict[str, str]:
        """What is wrong with each field that can't be read."""
        found = {}
        for name, text in self.typed.items():
            if odd := [each for each in text if each not in ascii_letters + "?" * (name == "rack")]:
                found[name] = f"{_LABELS[name]}: {quoted(odd[0])} is not a letter from A to Z."
            elif len(text) > _LONGEST:
                found[name] = f"{_LABELS[name]}: there is room for {_LONGEST} tiles."
        return found

    @property
    def story(self) -> str:
        """What the masks leave, in words."""
        word, masks = self.typed["word"].upper(), self.masks
        if self.letters:
            said = f"The search goes on with {', '.join(self.letters)}."
        elif not masks["node"] & ANY:
            said = f"A dead end: no word goes on from {word}."
        elif not masks["square"]:
            said = "A dead end: the square allows nothing."
        else:
            said = "A dead end: no letter is in all three masks."
        return self.fault or said + f" Bit 0 says that {word} is a word." * (masks["node"] & 1)

    def having(self, typed: dict[str, str]) -> Self:
        """The step that these fields describe."""
        if (changed := replace(self, typed=typed)).refusals:
            return changed
        codes = tile_codes(Rules.load())
        word, rack, above, below = ([codes[x] for x in typed[name].upper()] for name in _LABELS)
        reached = ROOT
        for letter in word:
            reached = self.tables.children[reached, letter]
        grid = np.array([[0, tile, 0] for tile in [0, *above, 0, *below, 0]], np.int64)

        def square(cross_checks: Callable[..., Any]) -> int:
            # Compiled, a wrong index could kill the kernel, and the first call would be slow.
            return int(without_numba(cross_checks)(grid, self.tables)[0][len(above) + 1, 1])

        try:
            allows, fault = self.cross_checks.run(square), ""
        except CrosswordError as error:
            allows, fault = 0, sentence(str(error))
        follows = int(self.tables.masks[reached])
        holds = ANY if "?" in typed["rack"] else sum({1 << letter for letter in rack})
        masks = {"node": follows, "square": allows, "rack": holds, "&": follows & allows & holds}
        return replace(changed, masks=masks, fault=fault)


def _view(meeting: Meeting) -> Node:
    refusals, tiles = meeting.refusals, Rules.load().tiles
    fields = (
        controls.field(
            label,
            meeting.typed[name],
            wrong=name in refusals,
            on={"input": do(Meeting.type_in, name)},
        )
        for name, label in _LABELS.items()
    )
    rack = meeting.typed["rack"].upper()
    slots = [
        node(
            "button.slot",
            tile_face(tiles, tile),
            on={"click": do(Meeting.place, tile.upper()), "name": tile},
            aria_label=f"Place {tile_name(tiles, tile)}",
        )
        for tile in (x if x in rack else x.lower() for x in meeting.letters if not refusals)
    ]
    story = f"div.verdict.{'bad' if refusals or meeting.fault else 'plain'}"
    return node(
        "div.screen.single.masks",
        node("div", "Change any field, or choose a tile that fits to take the search one step on."),
        controls.row(*fields),
        node("div", on={"markup": show_masks(meeting.masks).markup}),
        node(story, " ".join(refusals.values()) or meeting.story, role="status"),
        controls.row(
            controls.button("Take back", do(Meeting.take_back), enabled=meeting.before),
            keys("Tiles that fit", slots, "div.rack") if slots else None,
        ),
        controls.aside(f"The square's mask is from {meeting.cross_checks.credit}."),
        on={"anyKey": do(Meeting.press)},
        role="group",
        aria_label="Three masks",
    )


class MaskExplorer(Tool[Meeting]):
    """The masks for a `word` so far, a `rack`, and the tiles `above` and `below` the next square.

    >>> player = cw.course.open_player({}, lesson=8)
    >>> tables = player.tables_for(cw.Rules.load(words=cw.Lexicon(["at", "ax", "to"])))
    >>> MaskExplorer(player, tables, word="A", below="O", rack="TX").state.story
    'The search goes on with T.'
    """

    _css = Tool._css + _CSS
    views: ClassVar[Views] = {Meeting: _view}

    def __init__(
        self,
        player: MyPlayer,
        tables: Tables,
        *,
        word: str = "",
        rack: str = "",
        above: str = "",
        below: str = "",
    ) -> None:
        meeting = Meeting(tables=tables, cross_checks=latest_attempt(player, "cross_checks"))
        meeting = meeting.having({"word": word, "rack": rack, "above": above, "below": below})
        if meeting.refusals:
            raise CrosswordError(" ".join(meeting.refusals.values()))
        super().__init__(meeting)

    def still(self) -> str:
        """The fields in words, the masks, and what they leave."""
        meeting = self.state
        fields = (f"{_LABELS[name]}: <b>{escape(t)}</b>" for name, t in meeting.typed.items() if t)
        said = f"{meeting.story} The square's mask is from {meeting.cross_checks.credit}."
        return card(f"{' · '.join(fields)}{show_masks(meeting.masks).markup}{escape(said)}")
