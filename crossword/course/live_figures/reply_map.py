"""A live heat map of the replies that each candidate allows."""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from time import perf_counter
from typing import Any, ClassVar, NamedTuple, Self

from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.moves import Play
from crossword.core.notation import read_move
from crossword.course.live_figures.attempt import watched, whose_parts
from crossword.course.player.in_notebook import MyPlayer
from crossword.display.html import beside
from crossword.errors import CrosswordError, plural, quoted
from crossword.widgets.components import controls
from crossword.widgets.components.heat import heat_still, heat_view, square_after
from crossword.widgets.components.tables import choices
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Screen, Task, action
from crossword.widgets.shell.tool import Tool, Views

ReplyTo = Callable[[str, int], Sequence[Any]]  # from a candidate and a deal's number

_MOST_DEALS, _PATIENCE = 50, 0.5  # for one press of the button; the second is in seconds
_LIMIT = 5  # times what a check allows, since a first deal may have to build the word graph
_PARTS = ("deal", "after", "grid_moves", "equities")
_CSS = """
.cw-replies .cw-scrolls { flex: none; }
.cw-replies .cw-verdict { min-height: 78px; }
.cw-replies .cw-field > input { padding: 0; }
"""


class Reply(NamedTuple):
    """What the opponent did with one rack."""

    rack: str
    move: str
    points: int


@dataclass(frozen=True, kw_only=True)
class Replies(Screen):
    """The replies to each candidate, of which only the first `limit` count."""

    board: Board
    found: Mapping[str, Sequence[Reply]]
    reply_to: ReplyTo
    whose: str
    chosen: str
    square: Square
    limit: int | None = None

    def counted(self, name: str) -> Sequence[Reply]:
        """The replies to a candidate that are in the picture."""
        return self.found[name][: self.limit]

    def covering(self, name: str) -> dict[Square, list[Reply]]:
        """For each square, the replies to a candidate that put a tile on it."""
        board, covering = self.board.place(name), dict[Square, list[Reply]]()
        for reply in self.counted(name):
            for square in _squares(board, reply.move):
                covering.setdefault(square, []).append(reply)
        return covering

    def shares(self, name: str) -> dict[Square, float]:
        """The share of those replies that cover each square."""
        deals = len(self.counted(name))
        return {square: len(replies) / deals for square, replies in self.covering(name).items()}

    @action
    def choose(self, index: int) -> Self:
        """Show another candidate."""
        names = list(self.found)
        return replace(self, chosen=names[max(0, min(index, len(names) - 1))])

    @action
    def pick(self, row: int, column: int) -> Self:
        """Ask about a square."""
        return replace(self, square=Square(row, column))

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """The arrows move from square to square."""
        return replace(self, square=square_after(key, self.square, self.board))

    @action
    def count_only(self, deals: str) -> Self:
        """Go back to the estimate from the first few deals."""
        is_all = int(deals) >= len(self.found[self.chosen])
        return replace(self, limit=None if is_all else max(1, int(deals)))

    @action
    def deal_more(self) -> Self:
        """Find more replies to the chosen candidate."""
        work = self.reply_to, self.board, self.chosen, len(self.found[self.chosen])
        return replace(self, job=self.job or Task("Dealing", _more, work, Replies._take_in))

    def _take_in(self, result: tuple[str, list[Reply]]) -> Self:
        name, new = result
        said = f"{plural(len(new), 'new deal')} after {name}. "
        said += f"In the last they hold {new[-1].rack}: {new[-1].move} for {new[-1].points}."
        found = {**self.found, name: [*self.found[name], *new]}
        return replace(self, found=found, limit=None).saying(said)


@lru_cache(maxsize=4096)
def _squares(board: Board, move: str) -> list[Square]:
    play = read_move(board, move, literal=True)
    return list(play.placed) if isinstance(play, Play) else []


def _reply(rack: str, move: object, points: float) -> Reply:
    return Reply(str(rack), str(move), int(points))


def _more(reply_to: ReplyTo, board: Board, name: str, first: int) -> tuple[str, list[Reply]]:
    """As many as there is time for, which is one where nothing is compiled."""
    end, new = perf_counter() + _PATIENCE, list[Reply]()

    def one_more() -> Reply:
        reply = _reply(*reply_to(name, first + len(new)))
        _squares(board.place(name), reply.move)  # a bad move must fail here, and not in the view
        return reply

    while not new or (len(new) < _MOST_DEALS and perf_counter() < end):
        new.append(watched("The new deal", one_more, _LIMIT))
    return name, new


def _play(board: Board, name: str) -> Play:
    if not isinstance(play := read_move(board, name), Play):
        raise CrosswordError(f"a reply map is for plays, and {quoted(name)} is not one")
    return play


def _mean(replies: Sequence[Reply]) -> str:
    points = [reply.points for reply in replies]
    if len(points) == 1:
        return f"{points[0]} ± ?"
    margin = 2 * statistics.stdev(points) / math.sqrt(len(points))
    return f"{statistics.fmean(points):.0f} ± {margin:.0f}"


def _about_the_square(state: Replies) -> str:
    square, deals = state.square, len(state.counted(state.chosen))
    if square in state.board.place(state.chosen).tiles:
        return f"{square} has a tile on it after {state.chosen}, so no reply can use it."
    if not (here := state.covering(state.chosen).get(square)):
        return f"{square}: no reply lands here, in {plural(deals, 'deal')}."
    best, mean = max(here, key=lambda r: r.points), statistics.fmean(r.points for r in here)
    return (
        f"{square}: covered in {len(here)} of {plural(deals, 'deal')} ({len(here) / deals:.0%}), "
        f"for {mean:.0f} points on average. The best is {best.move} for {best.points}, "
        f"from the rack {best.rack}."
    )


def _view(state: Replies) -> Node:
    names, deals = list(state.found), len(state.counted(state.chosen))
    index, most = names.index(state.chosen), len(state.found[state.chosen])
    rows = [(name, _mean(state.counted(name)), len(state.counted(name))) for name in names]
    keys = {"ArrowUp": do(Replies.choose, index - 1), "ArrowDown": do(Replies.choose, index + 1)}
    headings = "Move", "Their score", "Deals"
    slider = node(
        "input",
        on={"value": str(deals), "input": do(Replies.count_only)},
        type="range",
        min=1,
        max=most,
        aria_label="Deals",
    )
    play, shares = _play(state.board, state.chosen), state.shares(state.chosen)
    left = [
        node("div", "Pick a move or a square, or slide back to see what a few deals would say."),
        heat_view(play, shares, "replies", state.square, lambda square: do(Replies.pick, *square)),
    ]
    side = [
        controls.verdict(state, "plain", controls.prose(_about_the_square(state))),
        choices("Candidates", headings, rows, index, lambda i: do(Replies.choose, i), keys),
        controls.row(
            node("label.field", "Deals", slider, node("span.readout", f"{deals} of {most}")),
            controls.button("Deal more", do(Replies.deal_more), enabled=not state.job),
        ),
        controls.aside(state.whose),
    ]
    screen = controls.layout("Reply map", left, side, anyKey=do(Replies.press))
    return screen._replace(attributes={**screen.attributes, "class": "cw-screen cw-replies"})


class ReplyMap(Tool[Replies]):
    """A live figure of where the opponent's replies land, after each of some plays.

    `found` has a list of replies for each play, and `reply_to(play, number)` finds one more.
    A reply is a rack, a move and its points. The still compares the plays in `still`.
    `stored` says that `found` is not from the reader's code.

    >>> from crossword.course import open_player
    >>> reply = "AEINRST", "8H CATS", 6
    >>> ReplyMap(cw.Board(), {"8H CAT": [reply]}, lambda *_: reply, open_player({}, lesson=11))
    <ReplyMap widget>
    """

    views: ClassVar[Views] = {Replies: _view}
    _css = Tool._css + _CSS

    def __init__(
        self,
        board: Board,
        found: Mapping[str, Sequence[Sequence[Any]]],
        reply_to: ReplyTo,
        player: MyPlayer,
        *,
        still: Sequence[str] = (),
        stored: bool = False,
    ) -> None:
        if not found or not all(found.get(name) for name in [*found, *still]):
            raise CrosswordError("a reply map needs at least one reply to each of its plays")
        self._still = list(still or found)
        for name in found:
            _play(board, name)
        origin = "It opens with stored deals, from our code. " if stored else ""
        state = Replies(
            board=board,
            found={name: [_reply(*each) for each in found[name]] for name in found},
            reply_to=reply_to,
            whose=f"{origin}New deals run {whose_parts(player, _PARTS)}.",
            chosen=self._still[0],
            square=board.rules.layout.centre,
        )
        busiest = Counter(state.shares(state.chosen)).most_common(1)
        super().__init__(state.pick(*busiest[0][0]) if busiest else state)

    def still(self) -> str:
        """A map for each of the plays to compare."""
        state, maps = self.state, []
        for name in self._still:
            caption = f"After {name} they score {_mean(state.counted(name))}"
            maps.append(heat_still(_play(state.board, name), state.shares(name), caption))
        key = "A square's number is the percentage of replies that put a tile on it."
        return f"{beside(*maps).markup}<div>{key}</div>"
