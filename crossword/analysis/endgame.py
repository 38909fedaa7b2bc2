"""Perfect play once the bag is empty, when each player can work out the other's rack."""

import math
import time
from contextlib import closing
from dataclasses import dataclass

from crossword import engine
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.display.html import beside, table
from crossword.errors import CrosswordError, located, plural, require_seconds, whole_number
from crossword.game.game import SHEET_HEADINGS, Game, sheet_rows, stall_limit
from crossword.notices import progress

_NODES_TO_FINISH_A_LINE = 300  # for each later move, when the budget ran out on the first


@dataclass(frozen=True, repr=False)
class Ending:
    """An endgame played out. `value` is the change in the mover's spread over the whole `line`.

    If it is `exact`, neither player can do better. `game` is the line as a finished game.
    """

    value: int
    line: tuple[Move, ...]
    exact: bool
    nodes: int
    game: Game

    @property
    def verdict(self) -> str:
        """The result in words."""
        mine, theirs = self.game.scores
        kind = "win" if mine > theirs else "loss"
        result = "a tie" if mine == theirs else f"a {kind} by {abs(mine - theirs)}"
        return f"{'Proved' if self.exact else 'Best found, not proved'}: {self.value:+}, {result}"

    def __repr__(self) -> str:
        line = ", ".join(map(str, self.line))
        return f"<Ending {self.value:+}{'' if self.exact else ', not proved'}: {line}>"

    def _repr_html_(self) -> str:
        sheet = table(SHEET_HEADINGS, sheet_rows(self.game), caption=self.verdict)
        return beside(self.game.turns[0].picture(), sheet).markup


def solve_endgame(
    position: Position, seconds: float | None = None, *, nodes: int | None = None
) -> Ending:
    """The best line for both players, or the best found within `seconds` or so many `nodes`.

    The bag must be empty, so that the unseen tiles are the opponent's rack.

    >>> ending = cw.solve_endgame(cw.play_game([cw.greedy, cw.greedy], seed=1).turns[-2].position)
    >>> ending.value, ending.line, ending.exact
    (-6, (<Play B8 LIEU for 4>, <Play 2K NARK for 8>), True)
    """
    game = _endgame_of(position)
    nodes = None if nodes is None else whole_number("nodes", nodes, 1, 10**12)
    limit = require_seconds(seconds)
    solver = engine.endgame_solver(standing_of(game), nodes)
    with closing(solver), progress(None, "positions") as done:
        first = solver.solve(standing_of(game), nodes, time.monotonic() + limit, done)
        end = game.play(first.move)
        while not end.over:  # after a proof, the table makes these quick
            budget = None if first.proved else _NODES_TO_FINISH_A_LINE
            end = end.play(solver.solve(standing_of(end), budget, math.inf, done).move)
    value = (end.scores[0] - end.scores[1]) - (game.scores[0] - game.scores[1])
    return Ending(value, tuple(turn.move for turn in end.turns), first.proved, solver.nodes, end)


def best_endgame_move(position: Position, nodes: int) -> engine.Answer:
    """The first move of `solve_endgame`, without the rest of its line."""
    start = standing_of(_endgame_of(position))
    with closing(engine.endgame_solver(start, nodes)) as solver:
        return solver.solve(start, nodes, math.inf)


def _endgame_of(position: Position) -> Game:
    """The game that goes on from an endgame position, or a refusal that says why it isn't one."""
    if len(require_position(position).scores) != 2:
        raise CrosswordError("an endgame can be solved only for two players")
    with located("this is no endgame"):
        if position.bag_size:
            raise CrosswordError(f"the bag still has {plural(position.bag_size, 'tile')}")
        game = Game.from_position(position, seed=0)
        unseen = position.rules.tiles.scan_rack(position.unseen)
        if len(unseen) > position.unseen_count or not position.rack:
            raise CrosswordError("the board and the rack leave too many tiles unseen")
        if game.over:
            raise CrosswordError("the game is already over")
    return game.changed(names=("Mover", "Opponent"))


def standing_of(game: Game) -> engine.Standing:
    """An endgame as the solver takes it."""
    racks = game.rules.read_rack(game.racks[0]), game.rules.read_rack(game.racks[1])
    passes = stall_limit(game.rules, game.scores) - game.scoreless_turns
    return engine.Standing(game.board, game.player, racks, passes)
