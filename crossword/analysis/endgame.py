"""Perfect play once the bag is empty, when each player can work out the other's rack."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from crossword import engine
from crossword.analysis.candidates import MAX_CANDIDATES, given_moves
from crossword.analysis.ranking import rank_moves
from crossword.core.moves import Move, MoveLike, Pass
from crossword.core.position import Position, require_position
from crossword.display.html import beside, table
from crossword.errors import CrosswordError, located, plural, require_seconds, whole_number
from crossword.game.game import SHEET_HEADINGS, Game, sheet_rows, stall_limit
from crossword.notices import progress

if TYPE_CHECKING:
    from crossword.engine import Solver

_NODES_TO_FINISH_A_LINE = 300  # for each later move, when the budget ran out on the first

# What the runners-up get when no budget is given: this many, or twice what the best move took.
_NODES_FOR_THE_REST = 600_000
_NODES_TO_RULE_OUT = 20_000  # for one move
_MOST_RULED_OUT = 1000
_SHARE_OF_THE_BEST = 2 / 3
RANKED_HEADINGS = ("Move", "Score", "Spread", "Proved", "Line")


@dataclass(frozen=True, repr=False)
class Ending:
    """An endgame played out. `value` is the change in the mover's spread over the whole `line`.

    If it is `exact`, neither player can do better. `game` is the line as a finished game.
    `ranked` has an ending for each first move that was asked for, best first. `unsettled` is how
    many other moves were not proved to be worse than all of those.
    """

    value: int
    line: tuple[Move, ...]
    exact: bool
    nodes: int
    game: Game
    has_scores: bool = True  # were the scores before the line known?
    ranked: tuple["Ending", ...] = ()
    unsettled: int = 0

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

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each of the `ranked`, under RANKED_HEADINGS."""
        rows: list[tuple[object, ...]] = []
        for each in self.ranked:
            (first, *rest), proved = each.line, "yes" if each.exact else "no"
            line = ", ".join(f"{move} {move.score}" for move in rest)
            rows.append((str(first), first.score, f"{each.value:+}", proved, line))
        return rows

    @property
    def remark(self) -> str:
        """What the ranking may have missed."""
        moves = plural(self.unsettled, "other move")
        return f"The budget ended with {moves} not ruled out." if self.unsettled else ""

    def __repr__(self) -> str:
        line = ", ".join(map(str, self.line))
        return f"<Ending {self.value:+}{'' if self.exact else ', not proved'}: {line}>"

    def _repr_html_(self) -> str:
        sheet = table(*self.sheet(), caption=self.verdict)
        ranking = [table(RANKED_HEADINGS, self.rows(), caption=self.remark, marked=0)]
        return beside(self.game.turns[0].picture(), sheet, *ranking * bool(self.ranked[1:])).markup


def solve_endgame(
    position: Position,
    seconds: float | None = None,
    *,
    nodes: int | None = None,
    moves: Iterable[MoveLike] | None = None,
    top: int | None = None,
) -> Ending:
    """The best line for both players, or the best found within `seconds` or so many `nodes`.

    The bag must be empty, so that the unseen tiles are the opponent's rack. Given `moves`, the
    line starts with the best of those. `.ranked` has a line for each of them, or for the `top` few.

    >>> ending = cw.solve_endgame(cw.play_game([cw.greedy, cw.greedy], seed=1).turns[-2].position)
    >>> ending.value, ending.line, ending.exact
    (-6, (<Play B8 LIEU for 4>, <Play 2K NARK for 8>), True)
    """
    endgame_of(position)
    nodes = None if nodes is None else whole_number("nodes", nodes, 1, 10**12)
    own = None if moves is None else given_moves(position, moves)
    if own == []:
        raise CrosswordError("moves is empty; leave it out to try them all")
    top = len(own or [None]) if top is None else whole_number("top", top, 1, MAX_CANDIDATES)
    return rank_endgame(position, top, require_seconds(seconds), nodes, among=own)


def rank_endgame(
    position: Position,
    top: int,
    seconds: float,
    nodes: int | None = None,
    *,
    among: Sequence[Move] | None = None,
    also: Sequence[Move] = (),
    by_spread: bool = False,
) -> Ending:
    """The `top` moves of all, or of those `among`, with the moves `also` wherever they rank.

    With `by_spread` the scores count as unknown, and not as 0–0, where a stall is longer.
    """
    game = endgame_of(position.with_scores([1] * len(position.scores)) if by_spread else position)
    solver = engine.endgame_solver(endgame_state(game), nodes)
    with closing(solver), progress(None, "positions") as done:
        study = _Study(game, solver, nodes, time.monotonic() + seconds, done)
        best = [] if among else [study.best(_SHARE_OF_THE_BEST if top > 1 or also else 1)]
        wanted = top - len(best)
        if wanted and among is None:
            among = [*rank_moves(position), Pass(position.rack)]
        rest = [move for move in dict.fromkeys(among or ()) if move not in _firsts(best)]
        own = [move for move in also if move not in [*_firsts(best), *rest[:wanted]]]
        if rest[wanted:] and nodes is None:
            study.nodes = solver.nodes + max(_NODES_FOR_THE_REST, 2 * solver.nodes)
        tried = study.each([*rest[:wanted], *own], shares=1 + bool(rest[wanted:]))
        leaders, unsettled = study.leaders(tried[:wanted], rest[wanted:], tried[wanted:])
    shown = {each.line[0]: each for each in [*best, *leaders]}
    shown |= {each.line[0]: each for each in tried if each.line[0] in also}
    # A guess at a runner-up can't put it above the search's own choice, but a proof can.
    most = best[0].value if best else math.inf
    ranked = sorted(shown.values(), key=lambda e: -(e.value if e.exact else min(e.value, most)))
    has_scores = position.has_scores and not by_spread
    ranked = [replace(each, nodes=solver.nodes, has_scores=has_scores) for each in ranked]
    exact = best[0].exact if best else not unsettled and all(each.exact for each in ranked)
    return replace(ranked[0], exact=exact, ranked=tuple(ranked), unsettled=unsettled)


def _firsts(endings: Iterable[Ending]) -> list[Move]:
    return [each.line[0] for each in endings]


def _rank(ending: Ending) -> tuple[int, bool]:
    return -ending.value, not ending.exact


@dataclass
class _Study:
    """One endgame, and the solver and the budget that its first moves share."""

    game: Game
    solver: "Solver"
    nodes: int | None
    deadline: float
    done: Callable[[int], object]

    def best(self, share: float) -> Ending:
        """The best of all moves, for this share of the budget."""
        found = self.solver.solve(endgame_state(self.game), *self._budget(share), self.done)
        return self._played_out(self.game.play(found.move), found.proved)

    def each(self, moves: Sequence[Move], shares: int) -> list[Ending]:
        """An ending for each move. Together they may take one of so many `shares` of the budget."""
        count = len(moves) * shares
        return [self._after(move, 1 / (count - index)) for index, move in enumerate(moves)]

    def leaders(
        self, first: list[Ending], rest: Sequence[Move], known: Sequence[Ending]
    ) -> tuple[list[Ending], int]:
        """As many as `first`, the best of those and the `rest`; and how many stay in doubt.

        To prove a move no better than the last of the leaders is far less work than to solve it.
        """
        if not (first and rest):
            return first, 0
        solved = dict(zip(_firsts(known), known, strict=True))
        leaders, unsettled = sorted(first, key=_rank), len(rest)
        # A comparison changes the racks that a solver is set up for, so it has its own.
        with closing(engine.endgame_solver(endgame_state(self.game), _NODES_FOR_THE_REST)) as sieve:
            for move in rest[:_MOST_RULED_OUT]:
                spent = self.solver.nodes + sieve.nodes
                if time.monotonic() > self.deadline or spent >= (self.nodes or math.inf):
                    break
                is_better = move in solved or self._beats(sieve, move, leaders[-1].value)
                if is_better:
                    ending = solved.get(move) or self._after(move, 1 / 4)
                    leaders = sorted([*leaders, ending], key=_rank)[:-1]
                unsettled -= is_better is not None
        return leaders, unsettled

    def _beats(self, sieve: "Solver", move: Move, value: int) -> bool | None:
        after = self.game.play(move)
        margin = _spread(after) - _spread(self.game) - value
        if after.over:
            return margin > 0
        reply = sieve.compare(endgame_state(after), margin, _NODES_TO_RULE_OUT, self.deadline)
        return None if reply is None else reply < 0

    def _after(self, move: Move, share: float) -> Ending:
        after = self.game.play(move)
        if after.over:
            return self._played_out(after, True)
        reply = self.solver.solve(endgame_state(after), *self._budget(share), self.done)
        return self._played_out(after.play(reply.move), reply.proved)

    def _budget(self, share: float) -> tuple[int | None, float]:
        """That share of the nodes and of the time that are left."""
        now = time.monotonic()
        nodes = None if self.nodes is None else int((self.nodes - self.solver.nodes) * share)
        return nodes, now + (self.deadline - now) * share

    def _played_out(self, end: Game, proved: bool) -> Ending:
        budget = None if proved else _NODES_TO_FINISH_A_LINE
        while not end.over:  # after a proof, the table makes these quick
            end = end.play(self.solver.solve(endgame_state(end), budget, math.inf, self.done).move)
        line = tuple(turn.move for turn in end.turns)
        return Ending(_spread(end) - _spread(self.game), line, proved, 0, end)


def endgame_values(
    position: Position, moves: Sequence[Move], nodes: int | None, seconds: float
) -> tuple[engine.EndgameMove, list[engine.EndgameMove]]:
    """The best of all moves, which may take half of the budget, and the value of each of these."""
    game = endgame_of(position)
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
    start = endgame_state(endgame_of(position))
    with closing(engine.endgame_solver(start, nodes)) as solver:
        return solver.solve(start, nodes, math.inf)


def endgame_of(position: Position) -> Game:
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
