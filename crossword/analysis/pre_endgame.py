"""The last tiles in the bag: each move's chance of winning, from solving every draw.

The work goes in rounds, each with more nodes than the last. The move that leads gets the most,
so a hopeful guess is soon tested, and a poor move costs little. Unlike in `race.Race`, no
move is dropped: each has the same draws throughout, and is done when all of them are proved.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any

from crossword import engine
from crossword.analysis.candidates import (
    check_can_look_ahead,
    check_tiles_add_up,
    given_moves,
    short_rack,
    with_equity,
)
from crossword.analysis.draws import Chance, Draws, even_draws
from crossword.analysis.race import rollouts_of
from crossword.analysis.ranking import rank_moves
from crossword.analysis.trials import FIRST_NODES, SharedSolver, Trial
from crossword.core.moves import Move, MoveLike, Pass
from crossword.core.position import Position, require_position
from crossword.display.html import table
from crossword.errors import CrosswordError, plural, require_seconds
from crossword.notices import progress

MOST_IN_THE_BAG = 7
DEFAULT_NODES = 1_000_000
NO_LIMIT = 1 << 36
NO_SCORES = "No scores were given, so they are taken as level"
HEADINGS = ("Move", "Score", "Leave", "Winning chance", "Proved")

_FIRST_MOVES = 4
_GROWTH = 4
_MOVES_ROLLED_OUT = 100
_DRAWS_ROLLED_OUT = 24
_ROWS_SHOWN = 12
_RESERVE = 0.25  # as a share of the budget


@dataclass(frozen=True, repr=False)
class PreEndgame(Sequence[Chance]):
    """The moves that were tried, with the best chance of winning first."""

    chances: tuple[Chance, ...]
    has_scores: bool = True

    @property
    def best(self) -> Move:
        """The move with the best chance of winning."""
        return self.chances[0].move

    @property
    def verdict(self) -> str:
        """The result in words."""
        first, tried = self.chances[0], plural(len(self), "move")
        wins = f"{first.win_chance:.1%}, proved" if first.exact else f"about {first.win_chance:.0%}"
        verdict = f"{first.move} wins {wins}: the best of {tried} tried"
        if first.exact and first.win_chance < 1 and (rivals := sum(not c.exact for c in self)):
            verdict += f", but with only an estimate for {rivals:,} of them"
        return verdict if self.has_scores else f"{verdict}. {NO_SCORES}"

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each move, under HEADINGS."""
        return [each.row() for each in self]

    def __len__(self) -> int:
        return len(self.chances)

    def __getitem__(self, index: Any) -> Any:
        return self.chances[index]

    def __repr__(self) -> str:
        shown = (f"{c.move} {'' if c.exact else 'about '}{c.win_chance:.1%}" for c in self[:3])
        more = ", …" if self[3:] else ""
        return f"<PreEndgame of {plural(len(self), 'move')}: {', '.join(shown)}{more}>"

    def _repr_html_(self) -> str:
        rows = [(*each.row(), each.which_draws()) for each in self[:_ROWS_SHOWN]]
        return table((*HEADINGS, "Draws"), rows, caption=self.verdict, marked=0).markup


def solve_pre_endgame(
    position: Position, moves: Iterable[MoveLike] | None = None, seconds: float | None = None
) -> PreEndgame:
    """The chance of winning after each of these `moves`, or after the most promising of all.

    The bag must have one to seven tiles. Each draw counts equally, and both players then play
    perfectly. With one tile and your own `moves`, it goes on until every draw is solved, unless
    `seconds` pass first. Otherwise it takes that long, or does a fixed amount of work. A move's
    `.draws` say which tiles in the bag make it win.

    With one or two tiles, a move that leaves some in the bag can be proved too, given `seconds`
    enough. The opponent is then taken to know every tile, and the mover only what they have seen.

    >>> game = cw.play_game([cw.equity, cw.equity], seed=75)
    >>> [position] = [turn.position for turn in game.turns if turn.position.bag_size == 1]
    >>> cw.solve_pre_endgame(position, moves=cw.rank_moves(position)[:2])
    <PreEndgame of 2 moves: N8 IMPLORe 100.0%, C1 PLOT 37.5%>
    """
    limit = require_seconds(seconds)
    check_is_pre_endgame(require_position(position))
    own = None if moves is None else given_moves(position, moves)
    if own == []:
        raise CrosswordError("moves is empty; leave it out to try the most promising")
    engine.prepare("solving a pre-endgame")
    unlimited = seconds is not None or (own and position.bag_size == 1)
    nodes, draws = NO_LIMIT if unlimited else DEFAULT_NODES, even_draws(position)
    others = [] if own else promising_moves(position, draws)
    proof_nodes = DEFAULT_NODES if seconds is None else NO_LIMIT
    return solve_moves(position, draws, own or [], others, nodes, limit, proof_nodes=proof_nodes)


def with_own_moves(position: Position, own: Sequence[Move], seconds: float) -> PreEndgame:
    """The most promising moves, and these legal ones too, which get up to a third of the time."""
    if not own:
        return solve_pre_endgame(position, None, seconds)
    theirs = solve_pre_endgame(position, own, seconds / 3)
    best = solve_pre_endgame(position, None, 2 * seconds / 3)
    proved = {each.move for each in best if each.exact}
    found = {each.move: each for each in best} | {e.move: e for e in theirs if e.move not in proved}
    ranked = sorted(found.values(), key=lambda each: (-each.win_chance, not each.exact))
    return PreEndgame(tuple(ranked), position.has_scores)


def check_is_pre_endgame(position: Position) -> None:
    """Refuse a position whose bag is empty or too full, or whose tiles don't add up."""
    check_can_look_ahead(position, "solving a pre-endgame")
    if not 1 <= position.bag_size <= MOST_IN_THE_BAG:
        has = plural(position.bag_size, "tile")
        raise CrosswordError(
            f"a pre-endgame has 1 to {MOST_IN_THE_BAG} tiles in the bag, not {has}"
        )
    check_tiles_add_up(position)
    if fault := short_rack(position):
        raise CrosswordError(
            f"{fault}: give the whole rack, or look for tiles missing from the board"
        )


def promising_moves(position: Position, draws: Draws) -> Iterable[Move]:
    """Every move. The best by equity and a pass come first, in the order of quick rollouts."""
    ranked = rank_moves(position)
    passing = with_equity(position, Pass(position.rack))
    first = list(dict.fromkeys([*ranked[:_MOVES_ROLLED_OUT], passing]))
    common = sorted(draws.each, key=lambda draw: -draw.weight)[:_DRAWS_ROLLED_OUT]
    deals = [engine.Deal(seed, d.game.rack_tiles[1]) for seed, d in enumerate(common)]
    results = rollouts_of(position, first, 2)(range(len(first)), deals)
    worth = (results[..., 0] + 10 * results[..., 1] // engine.POINT) @ [d.weight for d in common]
    ordered = sorted(zip(worth.tolist(), first, strict=True), key=lambda pair: -pair[0])
    return chain((move for _, move in ordered), ranked[_MOVES_ROLLED_OUT:])


def chances_in_practice(
    position: Position, draws: Draws, moves: Sequence[Move]
) -> dict[Move, float]:
    """Each move's chance if the opponent plays on by equity, as they do when the seed is even."""
    deals = [engine.Deal(2 * seed, d.game.rack_tiles[1]) for seed, d in enumerate(draws.each)]
    roll_out = rollouts_of(position, moves, 2, careful=True)
    weights = [draw.weight for draw in draws.each]
    return {
        move: int(roll_out([index], deals)[0, :, 0] @ weights) / (engine.CERTAIN * sum(weights))
        for index, move in enumerate(moves)
    }


def solve_moves(
    position: Position,
    draws: Draws,
    own: Sequence[Move],
    others: Iterable[Move],
    nodes: int,
    seconds: float = math.inf,
    *,
    proof_nodes: int = 0,
) -> PreEndgame:
    """Try each of `own`, and then the `others` while the budget lasts, until one is sure to win."""
    with (
        progress(None, "positions") as done,
        closing(
            SharedSolver(position, draws, nodes, seconds, done, proof_nodes=proof_nodes)
        ) as solver,
    ):
        tried, waiting = _try_each(solver, own), (move for move in others if move not in own)
        if not own:
            tried = _try_the_promising(solver, waiting)
        elif solver.has_budget and not any(each.is_sure for each in tried):
            solver.nodes = min(nodes, solver.spent + DEFAULT_NODES)
            tried += _try_the_promising(solver, waiting)
    tried.sort(key=Trial.rank)
    chances = tuple(
        Chance(each.move, each.win_chance, each.exact, each.results()) for each in tried
    )
    return PreEndgame(chances, position.has_scores)


def _try_each(solver: SharedSolver, moves: Sequence[Move]) -> list[Trial]:
    """Give every move the same work, until all are settled or the budget is spent."""
    trials = [*map(solver.trial, moves)]
    for round_ in count():
        for trial in (unsettled := _unsettled(trials)):
            solver.work_on(trial, FIRST_NODES * _GROWTH**round_)
        if not (unsettled and solver.has_budget):
            break
    return trials


def _try_the_promising(solver: SharedSolver, waiting: Iterator[Move]) -> list[Trial]:
    """Take in more moves in each round, and give the most work to those that lead.

    When the budget ends, a move may lead on a guess that has hardly been tested. So some of the
    time is kept back, and some nodes are added, for whichever move is then first.
    """
    trials: list[Trial] = []
    nodes, deadline, now = solver.nodes - solver.spent, solver.deadline, time.monotonic()
    solver.deadline = now + (deadline - now) / (1 + _RESERVE)
    for round_ in count():
        wanted, most = _FIRST_MOVES * 2**round_, FIRST_NODES * _GROWTH**round_
        trials += map(solver.trial, islice(waiting, wanted - len(trials)))
        for place, trial in enumerate(unsettled := _unsettled(trials), 1):
            if trial is trials[0]:
                solver.work_on(trial, most)
            elif solver.has_budget:
                solver.work_on(trial, max(FIRST_NODES, most // place))
        is_all_done = not unsettled and len(trials) < wanted
        if is_all_done or not solver.has_budget or any(each.is_sure for each in trials):
            break
    solver.nodes, solver.deadline = solver.nodes + int(_RESERVE * nodes), deadline
    tried = [each for each in trials if each.nodes]
    while tried and solver.has_budget and not (leader := min(tried, key=Trial.rank)).settled:
        solver.work_on(leader, 2 * leader.nodes)
    return tried


def _unsettled(trials: list[Trial]) -> list[Trial]:
    return [each for each in sorted(trials, key=Trial.rank) if not each.settled]
