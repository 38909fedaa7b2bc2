"""A rack whose tiles can be clicked, to see what a leave is worth and why."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import ClassVar, Self

from crossword.core.rules import Rules
from crossword.display.html import Html, card, stacked, table
from crossword.widgets.components import controls
from crossword.widgets.components.tiles import keys, tile_face, tile_name
from crossword.widgets.shell.nodes import Node, do, node, styled
from crossword.widgets.shell.screen import Screen, action
from crossword.widgets.shell.tool import Tool, Views

LeaveTable = Callable[[str, Mapping[str, float]], Sequence[float]]
_MOST_TERMS = 7  # that get a row of their own


@dataclass(frozen=True, kw_only=True)
class Choice(Screen):
    """A sorted rack, and a bit in `kept` for each of its places that is in the leave."""

    leave_table: LeaveTable
    terms: Mapping[str, float]
    rack: str = ""
    typed: str = ""
    kept: int = 0

    @action
    def toggle(self, place: int) -> Self:
        """Keep a tile, or stop keeping it."""
        return replace(self, kept=self.kept ^ 1 << place)

    @action
    def type_rack(self, text: str) -> Self:
        """Start again with the tiles that are in this text."""
        rules = Rules.load()
        tiles = [tile for tile in text.upper() if tile in rules.tiles.counts][: rules.rack_size]
        return replace(self, typed=text, rack="".join(sorted(tiles)), kept=0)

    @action
    def keep_the_best(self) -> Self:
        """Keep the leave that is worth most."""
        worth = self.leave_table(self.rack, self.terms)
        return replace(self, kept=max(range(len(worth)), key=worth.__getitem__))

    def account(self) -> Html:
        """The leave's worth, above the terms that make it up."""
        leave = "".join(tile for place, tile in enumerate(self.rack) if self.kept >> place & 1)
        sizes = range(1, len(leave) + 1)
        ways = Counter("".join(tiles) for size in sizes for tiles in combinations(leave, size))
        points = {name: ways[name] * self.terms[name] for name in ways if name in self.terms}
        names = sorted(points, key=lambda name: -abs(points[name]))
        rows = [
            (name if ways[name] == 1 else f"{name}, {ways[name]} times", f"{points[name]:+.1f}")
            for name in names[:_MOST_TERMS]
        ]
        if rest := names[_MOST_TERMS:]:
            rows.append((f"{len(rest)} more", f"{sum(points[name] for name in rest):+.1f}"))
        worth = self.leave_table(self.rack, self.terms)[self.kept]
        said = f"Keeping {leave or 'nothing'} is worth {worth:+.1f}"
        return stacked(Html(card(f"<b>{said}</b>"), said), table(["Term", "Points"], rows))


def _view(choice: Choice) -> Node:
    tiles, slots = Rules.load().tiles, []
    for place, tile in enumerate(choice.rack):
        is_kept = bool(choice.kept >> place & 1)
        slots.append(
            node(
                styled("button.slot", held=is_kept),
                tile_face(tiles, tile, "new" if is_kept else ""),
                on={"click": do(Choice.toggle, place), "name": str(place), "repeats": True},
                aria_label=tile_name(tiles, tile),
                aria_pressed="true" if is_kept else "false",
            )
        )
    return node(
        "div.screen.single",
        controls.row(
            controls.field("Rack", choice.typed, on={"input": do(Choice.type_rack)}),
            controls.button("Keep the best", do(Choice.keep_the_best)),
        ),
        keys("Click the tiles to keep", slots, "div.rack"),
        node("div", on={"markup": choice.account().markup}, role="status"),
        role="group",
        aria_label="Leave picker",
    )


class LeavePicker(Tool[Choice]):
    """A widget for a rack of Scrabble's tiles, which values each leave with `leave_table`.

    >>> from crossword.course import our_player
    >>> LeavePicker("QUV", {"Q": -9, "U": -5, "QU": 17}, our_player(10).leave_table)
    <LeavePicker widget>
    """

    views: ClassVar[Views] = {Choice: _view}

    def __init__(self, rack: str, terms: Mapping[str, float], leave_table: LeaveTable) -> None:
        choice = Choice(leave_table=leave_table, terms=terms)
        super().__init__(choice.type_rack(rack).keep_the_best())

    def still(self) -> str:
        """The rack, and the account of its leave."""
        return stacked(Rules.load().tiles.draw(self.state.rack), self.state.account()).markup
