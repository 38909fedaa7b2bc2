"""Perfect play once the bag is empty, when each player can work out the other's rack."""

import math
import time
from contextlib import closing
from dataclasses import dataclass

from crossword import engine
from crossword.analysis.ranking import played_on, rank_moves
from crossword.core.moves import Move, Pass
from crossword.core.position import Position, require_position
from crossword.display.html import beside, table
from crossword.errors import CrosswordError, located, plural, require_seconds, whole_number
from crossword.game.game import SHEET_HEADINGS, Game, sheet_rows, stall_limit
from crossword.notices import progress

_NODES_TO_FINISH_A_LINE = 300  # for each later move, when the budget ran out on the first

_TRAPS_TRIED = 150
_NODES_FOR_ONE_TRAP = 20_000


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
    solver = engine.endgame_solver(endgame_state(game), nodes)
    with closing(solver), progress(None, "positions") as done:
        first = solver.solve(endgame_state(game), nodes, time.monotonic() + limit, done)
        end = game.play(first.move)
        while not end.over:  # after a proof, the table makes these quick
            budget = None if first.proved else _NODES_TO_FINISH_A_LINE
            end = end.play(solver.solve(endgame_state(end), budget, math.inf, done).move)
    value = (end.scores[0] - end.scores[1]) - (game.scores[0] - game.scores[1])
    return Ending(value, tuple(turn.move for turn in end.turns), first.proved, solver.nodes, end)


def best_endgame_move(position: Position, nodes: int) -> engine.EndgameMove:
    """The first move of `solve_endgame`, without the rest of its line."""
    start = endgame_state(_endgame_of(position))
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
        unseen = position.unseen_tiles
        if len(unseen) > position.unseen_count or not position.rack:
            raise CrosswordError("the board and the rack leave too many tiles unseen")
        if game.over:
            raise CrosswordError("the game is already over")
    return game.changed(names=("Mover", "Opponent"))


def endgame_state(game: Game) -> engine.EndgameState:
    """An endgame as the solver takes it."""
    mine, theirs = game.rack_tiles
    passes = stall_limit(game.rules, game.scores) - game.scoreless_turns
    return engine.EndgameState(game.board, game.player, (mine, theirs), passes)


def find_trap(position: Position, nodes: int) -> Move | None:
    """The move with most equity that is proved to win after the reply that `equity` would make.

    If every move loses against perfect play, such a trap risks only spread.
    """
    start = Game.from_position(position, seed=0)
    with closing(engine.endgame_solver(endgame_state(start), nodes)) as solver:
        for move in [*rank_moves(position)[:_TRAPS_TRIED], Pass(position.rack)]:
            game = played_on(start.play(move), lambda game: game.over or game.player == 0)
            behind = game.scores[1] - game.scores[0]
            most = min(_NODES_FOR_ONE_TRAP, nodes - solver.nodes)
            if game.over:
                wins = behind < 0
            elif most > 0:
                wins = solver.compare(endgame_state(game), behind, most, math.inf) == 1
            else:
                wins = False
            if wins:
                return move
    return None
