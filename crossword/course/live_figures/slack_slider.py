"""What a play says about the tiles that were kept, as the opponent grows more careless."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, ClassVar, NoReturn

from crossword.core.position import Position
from crossword.course.checking.plain_numba import can_compile
from crossword.course.finished import player as finished
from crossword.course.live_figures.attempt import Function, among, latest_attempt
from crossword.course.player.in_notebook import MyPlayer
from crossword.course.player.parts import rebound
from crossword.display import palette
from crossword.display.html import beside, card, markup
from crossword.display.picture import Box, Label, Look, Mark, Picture, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError, quoted
from crossword.widgets.components import controls
from crossword.widgets.components.playback import Playback, playback_behaviour
from crossword.widgets.components.tables import sheet
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import sentence
from crossword.widgets.shell.tool import Tool, Views

Values = Mapping[str, float]
Parts = dict[str, Function]

_SLACKS = (0.5, 1, 2, 4, 8, 16, 32, 64, 128)
_FIRST, _CARELESS = _SLACKS.index(4), _SLACKS.index(64)
_CALLS = 30  # of likely_leaves for each slack, since the draws of one are rough
_LIKELIEST = 6  # leaves that get a row
_WIDTH = 420  # pixels
_CSS = """
.cw-slack input { width: 100%; height: 28px; margin: 0; }
.cw-stops { display: flex; justify-content: space-between; color: var(--faint); font-size: 11px; }
.cw-slack .cw-stops > * { width: 16px; display: flex; justify-content: center; }
.cw-stops b { color: var(--text); }
.cw-screen:has(.cw-slack) .cw-scrolls { flex: none; }
"""


@dataclass(frozen=True, kw_only=True)
class Suspicion(Playback):
    """A frame for each slack, with the posterior of each leave."""

    position: Position
    regrets: Values
    posteriors: Sequence[Values]
    whose: str

    @property
    def last(self) -> int:
        """The number of the last slack."""
        return len(_SLACKS) - 1

    def by_counting(self, tile: str) -> float:
        """The chance that a leave of random tiles has this one."""
        unseen, size = self.position.unseen_tiles, len(next(iter(self.regrets)))
        return 1 - math.comb(len(unseen) - unseen.count(tile), size) / math.comb(len(unseen), size)

    def inferred(self, tile: str, frame: int) -> float:
        """The chance that their leave has this tile."""
        return sum(chance for leave, chance in self.posteriors[frame].items() if tile in leave)

    def tiles(self, frame: int) -> list[str]:
        """The unseen tiles, from the one whose chance the play raises most."""
        tiles = sorted(set(self.position.unseen_tiles))
        return sorted(tiles, key=lambda tile: self.by_counting(tile) - self.inferred(tile, frame))

    def picture(self, frame: int) -> Picture:
        """Both chances of each tile. The rows and the scale are the same in every frame."""
        tiles, marks, lines = self.tiles(_FIRST), list[Mark](), []
        face = Look(palette.INK, palette.TILE, palette.TILE_EDGE, code=True, bold=True)
        for y, tile in enumerate(tiles):
            now, before = 100 * self.inferred(tile, frame), 100 * self.by_counting(tile)
            marks += [
                Label((-6, y), tile, face),
                Box(((0, y - 0.38), (now, y + 0.14)), palette.SERIES[0], "after the play"),
                Box(((0, y + 0.18), (before, y + 0.36)), palette.LINE, "by counting (thin)"),
                Label((now, y - 0.14), f"{now:.0f}", after=True),
            ]
            lines.append(f"{tile}  {now:.0f}%, and {before:.0f}% by counting")
        ticks: dict[float, str] = {percent: str(percent) for percent in range(0, 101, 25)}
        x = Scale(-12, 100, ticks, "chance that they kept the tile (%)", grid=True)
        sketch = Sketch(x, Scale(len(tiles) - 0.4, -0.6), marks, 27 * len(tiles), width=_WIDTH)
        title = f"What {self.position.last_turn} says, with a slack of {_SLACKS[frame]:g}"
        return Picture(title, sketch, "\n".join(lines))


def _posteriors(
    position: Position, regrets: Values, leaves: Values, lend: Callable[[Parts], Function]
) -> list[Values]:
    """Run likely_leaves for each slack. `lend` gives it a regret that looks its answers up."""
    asked = set()

    def possible(leave: str) -> str:
        if (tiles := "".join(sorted(leave))) not in regrets:
            raise CrosswordError(f"they can't have kept {quoted(tiles) if tiles else 'nothing'}")
        return tiles

    def regret(before: Any, play: Any, leave: str, leaves: Values) -> float:
        asked.add(leave := possible(leave))
        return regrets[leave]

    def equities(*_: Any) -> NoReturn:
        raise CrosswordError("it searches without calling regret, which takes minutes here")

    weigh = lend({"regret": regret} | ({} if can_compile() else {"equities": equities}))
    posteriors: list[Values] = []
    for slack in _SLACKS:
        # Every slack gets the same draws, so that nothing else moves the bars.
        chance, weights = random.Random(1), dict.fromkeys(regrets, 0.0)
        for _ in range(_CALLS):
            for leave, weight in weigh(position, leaves, chance, slack).items():
                if not 0 <= weight < math.inf:
                    raise CrosswordError(f"{leave} has a weight of {weight:g}")
                weights[possible(leave)] += weight
            if not asked:  # it makes searches of its own, so one call is all that there is time for
                break
        if not (total := sum(weights.values())):
            raise CrosswordError("no leave has any weight")
        posteriors.append({leave: weight / total for leave, weight in weights.items()})
    return posteriors


def _view(state: Suspicion) -> Node:
    frame, slack = state.frame, _SLACKS[state.frame]
    slider = node(
        "input",
        on={"value": str(frame), "input": do(Playback.go_to)},
        type="range",
        min=0,
        max=state.last,
        aria_label="Slack",
        aria_valuetext=f"{slack:g} points",
    )
    stops = (node("b" if each == slack else "span", f"{each:g}") for each in _SLACKS)
    left = [
        node("div", "Slide the slack, from a careful opponent to a careless one."),
        node("div.slack", slider, node("div.stops", *stops, aria_hidden="true")),
        node("div", on={"markup": markup(state.picture(frame))}),
    ]
    tiles = state.tiles(_FIRST)
    changes = (
        f"{'the blank' if tile == '?' else tile} goes from {state.by_counting(tile):.0%} "
        f"to {state.inferred(tile, frame):.0%}"
        for tile in (tiles[0], tiles[-1])
    )
    said = f"With a slack of {slack:g}, the chance of {', and that of '.join(changes)}."
    likeliest = Counter(state.posteriors[frame]).most_common(_LIKELIEST)
    rows = [(leave, f"{state.regrets[leave]:.1f}", f"{chance:.1%}") for leave, chance in likeliest]
    side = [
        controls.verdict(state, "plain", said),
        node("b", "The likeliest leaves"),
        sheet("The likeliest leaves", ["Leave", "Regret", "Chance"], rows),
        controls.aside(f"Weighed by {state.whose}."),
    ]
    return controls.layout("Slack slider", left, side, **playback_behaviour(state, 900))


class SlackSlider(Tool[Suspicion]):
    """A live figure of the player's `likely_leaves`, given the regret of every possible leave.

    >>> from itertools import combinations
    >>> from crossword.course import lesson_game, open_player
    >>> position = lesson_game("tell").turns[17].position
    >>> possible = map("".join, combinations(sorted(position.unseen_tiles), 3))
    >>> regrets = {leave: 0 if "?" in leave else 20 for leave in possible}
    >>> SlackSlider(position, regrets, {}, open_player({}, lesson=14))
    <SlackSlider widget>
    """

    views: ClassVar[Views] = {Suspicion: _view}
    _css = Tool._css + _CSS

    def __init__(
        self, position: Position, regrets: Values, leaves: Values, player: MyPlayer
    ) -> None:
        attempt = latest_attempt(player, "likely_leaves")

        def theirs(parts: Parts) -> Function:
            if attempt.has_failed:  # so it is in the notebook, and not in the file
                return among(attempt.function, parts)
            in_the_file: Function = player.trying(**parts).likely_leaves
            return in_the_file

        def ours(parts: Parts) -> Function:
            return rebound(finished.likely_leaves, vars(finished) | parts)

        try:
            posteriors = attempt.run(lambda _: _posteriors(position, regrets, leaves, theirs), 1)
            whose, problem = attempt.credit, ""
        except CrosswordError as error:
            posteriors = _posteriors(position, regrets, leaves, ours)
            whose, problem = "the package's likely_leaves", f"{sentence(str(error))} This is ours."
        self._problem = problem
        state = Suspicion(
            position=position, regrets=regrets, posteriors=posteriors, whose=whose, frame=_FIRST
        )
        super().__init__(state.saying(problem, "bad") if problem else state)

    def still(self) -> str:
        """A careful opponent beside a careless one."""
        pictures = beside(self.state.picture(_FIRST), self.state.picture(_CARELESS))
        return pictures.markup + card(escape(self._problem or f"Weighed by {self.state.whose}."))
