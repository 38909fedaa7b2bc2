"""A live figure in which the reader picks the tiles to keep, and sees their worth and why."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import combinations
from typing import Any, ClassVar, Self

from crossword.core.rules import Rules
from crossword.course.finished.player import subsets
from crossword.course.live_figures.attempt import Attempt, latest_attempt
from crossword.course.player.in_notebook import MyPlayer
from crossword.display.html import Html, card, markup, stacked
from crossword.display.plots import bar_chart
from crossword.errors import CrosswordError, plural
from crossword.widgets.components import controls
from crossword.widgets.components.tiles import keys, tile_face, tile_name
from crossword.widgets.shell.nodes import Node, do, node, styled
from crossword.widgets.shell.screen import Screen, action, sentence
from crossword.widgets.shell.tool import Tool, Views

_MOST_TERMS = 7  # that get a bar of their own
_CSS = """
.cw-leaves .cw-rack { --cell: min(46px, (100cqw - 32px) / 7); gap: 3px; padding: 14px 3px 6px; }
.cw-leaves .cw-slot { cursor: pointer; transition: translate 0.15s; }
.cw-leaves .cw-slot.cw-held { translate: 0 -8px; box-shadow: none; }
.cw-leaves .cw-slot:not(.cw-held) .cw-tile { filter: grayscale(1) brightness(0.8); }
.cw-leaves .cw-value { display: none; }
.cw-leaves .cw-verdict b { display: block; font-size: 15px; }
"""


@dataclass(frozen=True, kw_only=True)
class Choice(Screen):
    """A sorted rack, and a bit in `kept` for each of its places that is in the leave."""

    leave_table: Attempt
    terms: Mapping[str, float]
    typed: str = ""
    refusal: str = ""
    rack: str = ""  # the last that could be read
    worth: Sequence[float] = ()  # by `kept`
    fault: str = ""  # in `leave_table`
    kept: int = 0

    @action
    def toggle(self, place: int) -> Self:
        """Keep a tile, or stop keeping it."""
        return replace(self, kept=(self.kept ^ 1 << place) % 2 ** len(self.rack))

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """A tile's key, outside the field, keeps one more of them, or else lets them all go."""
        places = [1 << i for i, tile in enumerate(self.rack) if tile == key.upper() and not control]
        more = next((place for place in places if not self.kept & place), 0)
        return replace(self, kept=self.kept | more if more else self.kept & ~sum(places))

    @action
    def type_rack(self, text: str) -> Self:
        """Start again with this rack, and keep nothing."""
        try:
            rack = _read_rack(text)
        except CrosswordError as error:
            return replace(self, typed=text, refusal=sentence(str(error)))

        def every_leave(leave_table: Callable[..., Any]) -> list[float]:
            found = leave_table(rack, self.terms)
            return [float(found[kept]) for kept in range(2 ** len(rack))]

        try:
            worth, fault = self.leave_table.run(every_leave), ""
        except CrosswordError as error:
            worth, fault = [], sentence(str(error))
        return replace(self, typed=text, refusal="", rack=rack, worth=worth, fault=fault, kept=0)

    @action
    def keep_the_best(self) -> Self:
        """Keep the leave that is worth most."""
        return replace(self, kept=max(self._choices(), key=self.worth.__getitem__, default=0))

    @property
    def points(self) -> dict[str, float]:
        """What each term gives the leave, largest first. The smallest share a line."""
        leave = subsets(self.rack)[self.kept]
        sizes = range(1, len(leave) + 1)
        ways = Counter("".join(tiles) for size in sizes for tiles in combinations(leave, size))
        found = [
            (name if count == 1 else f"{name} × {count}", count * self.terms[name])
            for name, count in ways.items()
            if name in self.terms
        ]
        found.sort(key=lambda term: -abs(term[1]))
        if len(rest := found[_MOST_TERMS:]) > 1:
            found[_MOST_TERMS:] = [(f"{len(rest)} more", sum(points for _, points in rest))]
        return dict(found)

    @property
    def is_wrong(self) -> bool:
        """Did `leave_table` fail, or give a worth that the terms don't add up to?"""
        return bool(self.fault) or not abs(self.worth[self.kept] - sum(self.points.values())) < 0.01

    @property
    def verdict(self) -> tuple[str, str]:
        """The leave's worth, and how that compares."""
        leave = subsets(self.rack)[self.kept] or "nothing"
        if self.fault:
            return f"Keeping {leave}", self.fault
        worth, total = self.worth[self.kept], sum(self.points.values())
        names = subsets(self.rack)
        better = {names[kept] for kept in self._choices() if self.worth[kept] > worth + 1e-6}
        if self.is_wrong:
            said = f"So says {self.leave_table.whose}, but the terms add up to {total:+.1f}."
        elif self.kept not in self._choices():
            said = "But only a pass keeps every tile."
        elif better:
            said = f"This rack has {plural(len(better), 'better leave')}."
        else:
            said = "This rack has no better leave."
        return f"Keeping {leave} is worth {worth:+.1f}", said

    def chart(self) -> str:
        """The HTML of a bar for each term."""
        if not (points := self.points):
            return ""
        return markup(bar_chart(points, title="Where it comes from", label="points", digits=1))

    def _choices(self) -> range:
        """Each `kept` that a play or an exchange can have."""
        return range(len(self.worth) - (len(self.rack) == Rules.load().rack_size))


def _read_rack(text: str) -> str:
    rules = Rules.load()
    rack = "".join(sorted(rules.read_rack(text)))
    for tile in rack:
        if rack.count(tile) > (count := rules.tiles.counts[tile]):
            raise CrosswordError(f"the game has only {count} of {tile}")
    return rack


def _view(choice: Choice) -> Node:
    tiles, (headline, said) = Rules.load().tiles, choice.verdict
    slots = [
        node(
            styled("button.slot", held=choice.kept >> place & 1),
            tile_face(tiles, tile),
            on={"click": do(Choice.toggle, place), "name": str(place), "repeats": True},
            aria_label=tile_name(tiles, tile),
            aria_pressed="true" if choice.kept >> place & 1 else "false",
        )
        for place, tile in enumerate(choice.rack)
    ]
    typing = {"input": do(Choice.type_rack)}
    return node(
        "div.screen.single.leaves",
        node("div", "Choose a tile to keep it or let it go, or type another rack (? is a blank)."),
        controls.row(
            controls.field("Rack", choice.typed, wrong=choice.refusal, on=typing),
            controls.button("Keep the best", do(Choice.keep_the_best)),
        ),
        node("div.problem", choice.refusal, role="alert", hidden=None if choice.refusal else ""),
        keys("Tiles to keep", slots, "div.rack"),
        node(styled("div.verdict", bad=choice.is_wrong), node("b", headline), said, role="status"),
        node("div", on={"markup": choice.chart()}),
        controls.aside(f"The worth is from {choice.leave_table.credit}."),
        on={"anyKey": do(Choice.press)},
        role="group",
        aria_label="Leave picker",
    )


class LeavePicker(Tool[Choice]):
    """A rack of Scrabble's tiles, with each leave valued by the player's `leave_table`.

    >>> player = cw.course.open_player({}, lesson=10)
    >>> LeavePicker(player, "QUV", {"Q": -9, "U": -5, "V": -6, "QU": 17}).state.verdict
    ('Keeping QU is worth +3.0', 'This rack has no better leave.')
    """

    _css = Tool._css + _CSS
    views: ClassVar[Views] = {Choice: _view}

    def __init__(self, player: MyPlayer, rack: str, terms: Mapping[str, float]) -> None:
        choice = Choice(leave_table=latest_attempt(player, "leave_table"), terms=terms)
        if (choice := choice.type_rack(rack)).refusal:
            raise CrosswordError(choice.refusal)
        super().__init__(choice.keep_the_best())

    def still(self) -> str:
        """The rack, the worth of its leave, and the terms."""
        choice = self.state
        headline, said = map(escape, choice.verdict)
        credit = escape(f"The worth is from {choice.leave_table.credit}.")
        verdict = Html(card(f"<b>{headline}.</b> {said} {credit}"))
        return stacked(Rules.load().tiles.draw(choice.rack), verdict, Html(choice.chart())).markup
