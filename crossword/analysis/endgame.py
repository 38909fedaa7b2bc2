"""Perfect play once the bag is empty, when each player can work out the other's rack."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from crossword import engine
from crossword.analysis.candidates import given_moves
from crossword.analysis.ranking import played_on, rank_moves
from crossword.core.moves import Move, MoveLike, Pass
from crossword.core.position import Position, require_position
from crossword.display.html import beside, table
from crossword.errors import CrosswordError, located, plural, require_seconds, whole_number
from crossword.game.game import SHEET_HEADINGS, Game, sheet_rows, stall_limit
from crossword.notices import progress

if TYPE_CHECKING:
    from crossword.engine import Solver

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
    has_scores: bool = True  # were the scores before the line known?

    @property
    def verdict(self) -> str:
        """The result in words. It says who wins only if the scores are known."""
        start = f"{'Proved' if self.exact else 'Best found, not proved'}: {self.value:+}"
        if not self.has_scores:
            return f"{start}, the change in spread"
        mine, theirs = self.game.scores
        kind = "win" if mine > theirs else "loss"
        result = "a tie" if mine == theirs else f"a {kind} by {abs(mine - theirs)}"
        return f"{start}, {result}"

    def sheet(self) -> tuple[Sequence[str], list[tuple[object, ...]]]:
        """Headings, and a row for each move. The totals are there only if the scores are known."""
        columns = slice(None if self.has_scores else -1)
        return SHEET_HEADINGS[columns], [row[columns] for row in sheet_rows(self.game)]

    def __repr__(self) -> str:
        line = ", ".join(map(str, self.line))
        return f"<Ending {self.value:+}{'' if self.exact else ', not proved'}: {line}>"

    def _repr_html_(self) -> str:
        sheet = table(*self.sheet(), caption=self.verdict)
        return beside(self.game.turns[0].picture(), sheet).markup


def solve_endgame(
    position: Position,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    moves: Iterable[MoveLike] | None = None,
) -> Ending:
    """The best line for both players, or the best found within `seconds` or so many `nodes`.

    The bag must be empty, so that the unseen tiles are the opponent's rack. Given `moves`, the
    line starts with the best of those.

    >>> ending = cw.solve_endgame(cw.play_game([cw.greedy, cw.greedy], seed=1).turns[-2].position)
    >>> ending.value, ending.line, ending.exact
    (-6, (<Play B8 LIEU for 4>, <Play 2K NARK for 8>), True)
    """
    game = _endgame_of(position)
    nodes = None if nodes is None else whole_number("nodes", nodes, 1, 10**12)
    limit = require_seconds(seconds)
    own = None if moves is None else given_moves(position, moves)
    if own == []:
        raise CrosswordError("moves is empty; leave it out to try them all")
    solver = engine.endgame_solver(endgame_state(game), nodes)
    with closing(solver), progress(None, "positions") as done:
        deadline = time.monotonic() + limit
        if own:
            found = _solve_each(solver, game, own, nodes, deadline, done)
            first = max(found, key=lambda each: each.value)
            first = first._replace(proved=all(each.proved for each in found))
        else:
            first = solver.solve(endgame_state(game), nodes, deadline, done)
        end = game.play(first.move)
        while not end.over:  # after a proof, the table makes these quick
            budget = None if first.proved else _NODES_TO_FINISH_A_LINE
            end = end.play(solver.solve(endgame_state(end), budget, math.inf, done).move)
    value, line = _spread(end) - _spread(game), tuple(turn.move for turn in end.turns)
    return Ending(value, line, first.proved, solver.nodes, end, position.has_scores)


def solve_for_spread(
    position: Position, seconds: float | None, moves: Iterable[MoveLike] | None = None
) -> Ending:
    """`solve_endgame` with the scores taken as unknown, and not as 0–0, where a stall is longer."""
    level = position.with_scores([1] * len(position.scores))
    return replace(solve_endgame(level, seconds, moves=moves), has_scores=False)


def endgame_values(
    position: Position, moves: Sequence[Move], nodes: int | None, seconds: float
) -> tuple[engine.EndgameMove, list[engine.EndgameMove]]:
    """The best of all moves, which may take half of the budget, and the value of each of these."""
    game = _endgame_of(position)
    solver = engine.endgame_solver(endgame_state(game), nodes)
    with closing(solver), progress(None, "positions") as done:
        start = time.monotonic()
        best = solver.solve(endgame_state(game), nodes and nodes // 2, start + seconds / 2, done)
        others = [move for move in moves if move != best.move]
        found = _solve_each(solver, game, others, nodes, start + seconds, done)
    values = {each.move: each for each in (best, *found)}
    return best, [values[move]._replace(move=move) for move in moves]


def _solve_each(
    solver: "Solver",
    game: Game,
    moves: Sequence[Move],
    nodes: int | None,
    deadline: float,
    done: Callable[[int], object],
) -> list[engine.EndgameMove]:
    """The value of each first move. Each gets an equal share of what is left of the budget."""
    found = []
    for index, move in enumerate(moves):
        after, left, now = game.play(move), len(moves) - index, time.monotonic()
        value, proved = _spread(after) - _spread(game), True
        if not after.over:
            share = None if nodes is None else (nodes - solver.nodes) // left
            reply = solver.solve(endgame_state(after), share, now + (deadline - now) / left, done)
            value, proved = value - reply.value, reply.proved
        found.append(engine.EndgameMove(move, value, proved))
    return found


def _spread(game: Game) -> int:
    return game.scores[0] - game.scores[1]


def best_endgame_move(position: Position, nodes: int) -> engine.EndgameMove:
    """The first move of `solve_endgame`, without the rest of its line."""
    start = endgame_state(_endgame_of(position))
    with closing(engine.endgame_solver(start, nodes)) as solver:
        return solver.solve(start, nodes, math.inf)


def _endgame_of(position: Position) -> Game:
    """The game that goes on from an endgame position, or a refusal that says why it isn't one."""
    if len(require_position(position).scores) != 2:
        raise CrosswordError("an endgame can be solved only for two players")
    position.check_tiles()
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
    return engine.EndgameState(game.board, game.player, (mine, theirs), passes, game.scores)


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
