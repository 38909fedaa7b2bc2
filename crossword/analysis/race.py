"""Racing some moves by rollouts, after Brian Sheppard's Maven.

The candidates meet the same deals, in rounds, and those that fall hopelessly behind drop out.
One that was dropped comes back if it later seems better than one that stayed in.
"""

import math
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from crossword import engine
from crossword.analysis.draws import seed_of
from crossword.analysis.inference import weigh_leaves
from crossword.core.alphabet import RackTiles
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine import CERTAIN, POINT, Numbers
from crossword.errors import whole_number
from crossword.game.bag import deal_seed
from crossword.values.chances import model_for, odds_table
from crossword.values.leaves import usual_valuation
from crossword.workers import open_pool

Holdings = Callable[[int], RackTiles]  # from the seed of a deal to tiles that the opponent holds
RunJobs = Callable[[Iterable[Callable[[], Numbers]]], Iterable[Numbers]]

MAX_PLIES = 10
FIRST_ROUND = 32  # deals before any candidate can be dropped
HOPELESS = 2.5  # standard errors behind the leader, deal for deal
_LONGEST_ROUND = 256
_ROLLOUT_TURNS_IN_A_JOB = 1000


class Candidate(NamedTuple):
    """One move's results. Each error is one standard error.

    `mean` is the change in spread over the turns played, with the leaves kept at the end.
    A candidate with fewer `iterations` than the best was dropped early. If it is `exact`, its
    `win_chance` is proved.
    """

    move: Move
    win_chance: float
    win_error: float
    mean: float
    error: float
    iterations: int
    exact: bool = False

    def rank(self) -> tuple[float, bool, float]:
        """A key that sorts the best first."""
        return -self.win_chance, not self.exact, -self.mean


def holdings_in(position: Position, leaves: int) -> Holdings:
    """What the opponent is known to hold, or else what they may well have kept.

    That is inferred from a sample of so many `leaves`. With none, the deals are even.
    """
    if leaves and not position.opponent_rack:
        return weigh_leaves(position, leaves).leave_for
    known = position.opponent_tiles[0]
    return lambda _: known


def rollouts_of(
    position: Position, moves: Sequence[Move], plies: int, *, careful: bool = False
) -> Callable[[Sequence[int], Sequence[engine.Deal]], Numbers]:
    """`engine.rollouts`, with the leave values and the winning chances of the position's rules."""
    rules = position.rules
    odds = odds_table(model_for(rules), len(rules.tiles.full_bag))
    return engine.rollouts(position, moves, usual_valuation(rules), odds, plies, careful=careful)


class Race:
    """A simulation in progress: the candidates, and every rollout of each so far."""

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        plies: int,
        seed: int | None,
        holdings: Holdings,
        *,
        kept: Collection[Move] = (),
        by_gain: bool = False,
    ) -> None:
        """The `moves` must be legal, and those that are `kept` are never dropped.

        One that is given twice is tried once. With `by_gain`, every chance of winning counts as 0.
        """
        self.position, self.plies = position, whole_number("plies", plies, 1, MAX_PLIES)
        self.seed = seed_of(position) if seed is None else whole_number("seed", seed)
        self.moves, self._holdings = list(dict.fromkeys(moves)), holdings
        self._kept, self._by_gain = set(kept), by_gain
        self._roll_out = rollouts_of(position, self.moves, self.plies)
        self.alive, self.deals = list(range(len(self.moves))), 0
        # For each candidate, a (chance, lead) by deal. This call compiles, off the caller's clock.
        self.results = list(self._roll_out(self.alive, [])[..., :2])

    def run(
        self,
        iterations: int,
        seconds: float = math.inf,
        workers: int = 1,
        done: Callable[[int], object] = lambda deals: None,
    ) -> None:
        """Play so many deals, or as many as the time allows.

        In the result, every move that met all the deals comes before every move that didn't.
        """
        deadline, is_timed = time.monotonic() + seconds, seconds < math.inf
        with open_pool(workers, None, compiled=True) as pool:
            while self.deals < iterations:
                before = list(self.results), list(self.alive), self.deals
                size = FIRST_ROUND if is_timed else _round_after(self.deals)
                size = min(size, iterations - self.deals)
                self._play_round(pool.run, size)
                while (is_timed or self.deals == iterations) and (late := self._listed_too_high()):
                    if not self._bring_back(pool.run, late[0], deadline):
                        self.results, self.alive, self.deals = before  # the last sound result
                        return
                done(size)
                if time.monotonic() >= deadline:
                    return

    def candidates(self) -> list[Candidate]:
        """Each move's figures, in the order of `moves`.

        One that was dropped is measured against the leader on the deals that they shared, so that
        lucky early deals don't flatter it.
        """
        leader, found = self.results[self._leader()], []
        lead = self.position.scores[0] - self.position.scores[1]
        for move, results in zip(self.moves, self.results, strict=True):
            count = len(results)
            chance, spread = leader.mean(axis=0) + (results - leader[:count]).mean(axis=0)
            chance_error, error = results.std(axis=0, ddof=1) / math.sqrt(count)
            chance = min(1, max(0, chance / CERTAIN))
            figures = chance, chance_error / CERTAIN, spread / POINT - lead, error / POINT
            rounded = (round(float(figure), 6) for figure in figures)
            found.append(Candidate._make([move, *rounded, count, False]))
        return found

    def _play_round(self, run: RunJobs, size: int) -> None:
        self._play(run, self.alive, size)
        self.deals += size
        if self.deals >= FIRST_ROUND:
            self._drop_those_behind()

    def _play(self, run: RunJobs, chosen: list[int], size: int) -> None:
        """Give so many more deals to some moves, which have all had the same number so far."""
        import numpy as np

        pieces = list(run(self._jobs(chosen, size)))
        for index, new in zip(chosen, np.concatenate(pieces, axis=1)[..., :2], strict=True):
            new[:, 0] *= not self._by_gain
            self.results[index] = np.concatenate([self.results[index], new])

    def _jobs(self, chosen: list[int], size: int) -> Iterator[Callable[[], Numbers]]:
        """Their next deals, in pieces short enough that an interrupt is soon noticed."""
        piece = max(1, min(size // 4, _ROLLOUT_TURNS_IN_A_JOB // (len(chosen) * self.plies)))
        first = len(self.results[chosen[0]])
        seeds = [deal_seed(self.seed, deal) for deal in range(first, first + size)]
        deals = [engine.Deal(seed, self._holdings(seed)) for seed in seeds]
        for start in range(0, size, piece):
            yield partial(self._roll_out, chosen, deals[start : start + piece])

    def _bring_back(self, run: RunJobs, index: int, deadline: float) -> bool:
        """Try a dropped move until it has caught up or is hopeless again. False if time ran out."""
        while (had := len(self.results[index])) < self.deals:
            if time.monotonic() >= deadline:
                return False
            self._play(run, [index], min(_round_after(had), self.deals - had))
            is_short = len(self.results[index]) < self.deals
            if is_short and _is_hopeless(self._lead_over(self._leader(), index)):
                return True
        self.alive = sorted([*self.alive, index])
        return True

    def _listed_too_high(self) -> list[int]:
        """The dropped moves that would be listed above one that met every deal, best first."""
        if all(len(results) == self.deals for results in self.results):
            return []
        found = self.candidates()
        order = sorted(range(len(found)), key=lambda index: found[index].rank())
        while found[order[-1]].iterations < self.deals:
            order.pop()
        return [index for index in order if found[index].iterations < self.deals]

    def _leader(self) -> int:
        """The best candidate so far; of equals, the one with more equity."""
        return max(self.alive, key=lambda index: int(self._worth(index).sum()))

    def _drop_those_behind(self) -> None:
        leader = self._leader()
        self.alive = [
            index
            for index in self.alive
            if index == leader
            or self.moves[index] in self._kept
            or not _is_hopeless(self._lead_over(leader, index))
        ]

    def _lead_over(self, leader: int, index: int) -> Numbers:
        """How much better than the leader a candidate did, on each deal that it met."""
        worth = self._worth(index)
        return worth - self._worth(leader)[: len(worth)]

    def _worth(self, index: int) -> Numbers:
        """A candidate's result on each deal, in ten-thousandths of a win.

        A point of spread adds one, which decides only when the game is as good as won or lost.
        """
        return self.results[index][:, 0] + self.results[index][:, 1] // POINT


def _round_after(deals: int) -> int:
    return min(max(FIRST_ROUND, deals // 2), _LONGEST_ROUND)


def _is_hopeless(behind: Numbers) -> bool:
    """Is the mean of these differences clearly below 0? Whole numbers keep it repeatable."""
    count, total, squares = len(behind), int(behind.sum()), sum(x * x for x in behind.tolist())
    return total < 0 and total**2 * (count - 1) > HOPELESS**2 * (count * squares - total**2)
