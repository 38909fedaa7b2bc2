"""Monte Carlo look-ahead, after Brian Sheppard's Maven.

The candidates race on the same deals, in rounds, and those that fall hopelessly behind drop out.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from crossword import engine
from crossword.analysis import inference
from crossword.analysis.candidates import (
    MAX_CANDIDATES,
    check_can_look_ahead,
    given_moves,
    passes_to_try,
)
from crossword.analysis.draws import seed_of
from crossword.analysis.intervals import Z_95
from crossword.analysis.ranking import rank_moves
from crossword.core.alphabet import RackTiles
from crossword.core.moves import Move, MoveLike
from crossword.core.position import Position, require_position
from crossword.display.html import interval_bar, table
from crossword.display.picture import Picture
from crossword.display.plots import error_chart
from crossword.engine import CERTAIN, POINT, Numbers
from crossword.errors import plural, require_seconds, whole_number
from crossword.game.bag import deal_seed
from crossword.notices import progress
from crossword.values.chances import model_for, odds_table
from crossword.values.leaves import usual_valuation
from crossword.workers import open_pool

Holdings = Callable[[int], RackTiles]  # from the seed of a deal to tiles that the opponent holds

DEFAULT_ITERATIONS = 1000
MAX_ITERATIONS = 100_000
MAX_PLIES = 10
HEADINGS = ("Move", "Score", "Leave", "Equity", "Mean gain", "Winning chance", "Deals")

_LAST_TILE = "These rollouts end the game carelessly: with one tile in the bag, solve it instead."

FIRST_ROUND = 32  # deals before any candidate can be dropped
HOPELESS = 2.5  # standard errors behind the leader, deal for deal
_DEALS_IN_A_GUESS = 32
_TOO_CLOSE_TO_MATTER = 20  # ten-thousandths of a win
_DEALS_BEFORE_A_TIE = 128
_LONGEST_ROUND = 256
_ROLLOUT_TURNS_IN_A_JOB = 1000


class Candidate(NamedTuple):
    """One move's results. Each error is one standard error.

    `mean` is the change in spread over the turns played, with the leaves kept at the end.
    A candidate with fewer `iterations` than the best was dropped early.
    """

    move: Move
    win_chance: float
    win_error: float
    mean: float
    error: float
    iterations: int

    def row(self) -> tuple[object, ...]:
        """Its figures, under HEADINGS."""
        move, gain = self.move, f"{self.mean:+.1f} ± {self.error:.1f}"
        wins = f"{self.win_chance:.1%} ± {100 * self.win_error:.1f}"
        return str(move), move.score, move.leave, f"{move.equity:.1f}", gain, wins, self.iterations


@dataclass(frozen=True, repr=False)
class Simulation(Sequence[Candidate]):
    """The candidates, with the best chance of winning first."""

    candidates: tuple[Candidate, ...]
    plies: int
    remark: str = ""  # a reason to doubt the figures

    @property
    def best(self) -> Move:
        """The move with the best chance of winning."""
        return self.candidates[0].move

    def keeping(self, moves: Sequence[Move]) -> "Simulation":
        """The same result, with only the best candidate and these moves."""
        best, *others = self.candidates
        return replace(self, candidates=(best, *(each for each in others if each.move in moves)))

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: Any) -> Any:
        return self.candidates[index]

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each candidate, under HEADINGS."""
        return [each.row() for each in self]

    def plot(self) -> Picture:
        """Each candidate's chance of winning, with its 95% interval.

        >>> cw.simulate(cw.Game(seed=1).position, iterations=10).plot()
        <chart: Chance of winning>
        """
        ranges = {str(c.move): (100 * c.win_chance, 100 * Z_95 * c.win_error) for c in self}
        return error_chart(ranges, title="Chance of winning", label="per cent, with 95% intervals")

    def __repr__(self) -> str:
        first = ", ".join(f"{c.move} {c.win_chance:.1%}" for c in self.candidates[:3])
        return f"<Simulation of {plural(len(self), 'move')}: {first}{', …' if self[3:] else ''}>"

    def _repr_html_(self) -> str:
        reaches = [(c.win_chance, Z_95 * c.win_error) for c in self]
        ends = [(chance - reach, chance + reach) for chance, reach in reaches]
        scale = max(0, min(low for low, _ in ends)), min(1, max(high for _, high in ends))
        bars = (interval_bar(*end, scale, self.candidates[0].win_chance) for end in ends)
        rows = [(*row, bar) for row, bar in zip(self.rows(), bars, strict=True)]
        caption = f"Looking {plural(self.plies, 'turn')} ahead; ± is one standard error"
        caption += f". {self.remark}" if self.remark else ""
        return table([*HEADINGS, "95% interval"], rows, caption=caption, marked=0).markup


def simulate(
    position: Position,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    plies: int = 2,
    candidates: int = 10,
    seed: int | None = None,
    workers: int = 1,
    moves: Iterable[MoveLike] = (),
    infer: bool = True,
) -> Simulation:
    """Rank the best `candidates` by equity again, and your own `moves`, by their chance of winning.

    An iteration deals the unseen tiles, and plays `plies` turns after each candidate. The opponent
    gets what is known of their rack or else, with `infer`, a leave that suits their last move.
    The budget is `iterations` (1,000 if neither is given), which repeat exactly, or `seconds`.
    With no `seed`, the position gives one. Near the end a pass is tried too, and listed if it wins.

    >>> result = cw.simulate(cw.Game(seed=1).position, iterations=100, candidates=3)
    >>> result.best, round(result[0].win_chance, 2)
    (<Play 8H TEUGH for 26>, 0.51)
    """
    require_seconds(seconds)
    if iterations is None:
        iterations = DEFAULT_ITERATIONS if seconds is None else MAX_ITERATIONS
    iterations = whole_number("iterations", iterations, 2, MAX_ITERATIONS)
    candidates = whole_number("candidates", candidates, 1, MAX_CANDIDATES)
    check_can_look_ahead(require_position(position), "simulation")
    engine.prepare("simulation")
    asked = [
        *rank_moves(position)[:candidates],
        *given_moves(position, () if moves is None else moves),
    ]
    tried = [*asked, *passes_to_try(position)]
    race = Race(position, tried, plies, seed, holdings_in(position, infer=bool(infer)))
    with progress(iterations, "deals") as done:
        race.run(iterations, seconds=seconds, workers=workers, done=done)
    return race.result().keeping(asked)


def holdings_in(position: Position, *, infer: bool) -> Holdings:
    """What the opponent is known to hold, or else, if we `infer`, what they may well have kept."""
    if infer and not position.opponent_rack:
        return inference.infer(position).leave_for
    known = position.opponent_tiles[0]
    return lambda _: known


def rollouts_of(
    position: Position, moves: Sequence[Move], plies: int
) -> Callable[[Sequence[int], Sequence[engine.Deal]], Numbers]:
    """`engine.rollouts`, with the leave values and the winning chances of the position's rules."""
    rules = position.rules
    odds = odds_table(model_for(rules), len(rules.tiles.full_bag))
    return engine.rollouts(position, moves, usual_valuation(rules), odds, plies)


class Race:
    """A simulation in progress: the candidates, and every rollout of each so far."""

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        plies: int,
        seed: int | None,
        holdings: Holdings,
    ) -> None:
        """The `moves` must be legal. One that is given twice is tried once."""
        self.position, self.plies = position, whole_number("plies", plies, 1, MAX_PLIES)
        self.seed = seed_of(position) if seed is None else whole_number("seed", seed)
        self.moves, self._holdings = list(dict.fromkeys(moves)), holdings
        self._expected: list[list[int]] = [[] for _ in self.moves]
        self._roll_out = rollouts_of(position, self.moves, self.plies)
        self.alive, self.deals = list(range(len(self.moves))), 0
        # For each candidate, a (chance, lead) by deal. This call compiles, off the caller's clock.
        self.results = list(self._roll_out(self.alive, []))

    def expect(self, worths: Mapping[Move, int]) -> None:
        """Start from a guess at each move's worth in hundredths, as if some deals had shown it.

        That steadies the first rounds. A move with no guess starts level with the best.
        """
        position, model = self.position, model_for(self.position.rules)
        lead, unseen = position.scores[0] - position.scores[1], position.unseen_count
        for index, move in enumerate(self.moves):
            ahead = lead + worths.get(move, max(worths.values())) / POINT
            chance = model.chances([0, ahead], unseen)[1]
            self._expected[index] = [round(CERTAIN * chance + ahead)] * _DEALS_IN_A_GUESS

    def run(
        self,
        budget: int,
        *,
        winner_only: bool = False,
        seconds: float | None = None,
        workers: int = 1,
        done: Callable[[int], object] = lambda deals: None,
    ) -> None:
        """Play rounds of deals, and drop the hopeless candidates after each, for `budget` deals.

        With `winner_only`, the budget counts rollouts instead. Near ties are then dropped too, and
        the race ends when one candidate is left.
        """
        deadline, spent = time.monotonic() + require_seconds(seconds), 0
        longest = _LONGEST_ROUND if seconds is None else FIRST_ROUND
        with open_pool(workers, None, compiled=True) as pool:
            while spent < budget and (len(self.alive) > 1 or not winner_only):
                size = min(max(FIRST_ROUND, self.deals // 2), longest, budget - self.deals)
                spent += size * (len(self.alive) if winner_only else 1)
                self._add_results(list(pool.run(self._jobs(size))))
                if self.deals >= FIRST_ROUND:
                    self._drop_those_behind(0)
                if winner_only and self.deals >= _DEALS_BEFORE_A_TIE:
                    self._drop_those_behind(_TOO_CLOSE_TO_MATTER)
                done(size)
                if time.monotonic() >= deadline:
                    break

    def _jobs(self, size: int) -> Iterator[Callable[[], Numbers]]:
        """The next deals, in pieces short enough that an interrupt is soon noticed."""
        piece = max(1, min(size // 4, _ROLLOUT_TURNS_IN_A_JOB // (len(self.alive) * self.plies)))
        seeds = [deal_seed(self.seed, deal) for deal in range(self.deals, self.deals + size)]
        deals = [engine.Deal(seed, self._holdings(seed)) for seed in seeds]
        for start in range(0, size, piece):
            yield partial(self._roll_out, self.alive, deals[start : start + piece])

    def _add_results(self, pieces: list[Numbers]) -> None:
        import numpy as np

        for index, new in zip(self.alive, np.concatenate(pieces, axis=1), strict=True):
            self.results[index] = np.concatenate([self.results[index], new])
        self.deals = len(self.results[self.alive[0]])

    def leader(self) -> int:
        """The best candidate so far; of equals, the one with more equity."""
        return max(self.alive, key=lambda index: int(self._worth(index).sum()))

    def result(self) -> Simulation:
        """Each candidate's figures.

        One that was dropped is measured against the leader on the deals that they shared, so that
        lucky early deals don't flatter it.
        """
        leader, found = self.results[self.leader()], []
        lead = self.position.scores[0] - self.position.scores[1]
        for move, results in zip(self.moves, self.results, strict=True):
            count = len(results)
            chance, spread = leader.mean(axis=0) + (results - leader[:count]).mean(axis=0)
            chance_error, error = results.std(axis=0, ddof=1) / math.sqrt(count)
            chance = min(1, max(0, chance / CERTAIN))
            figures = chance, chance_error / CERTAIN, spread / POINT - lead, error / POINT
            found.append(Candidate._make([move, *(round(float(x), 6) for x in figures), count]))
        found.sort(key=lambda candidate: (-candidate.win_chance, -candidate.mean))
        return Simulation(
            tuple(found), self.plies, _LAST_TILE if self.position.bag_size == 1 else ""
        )

    def _drop_those_behind(self, margin: int) -> None:
        to_beat = self._worth(leader := self.leader()) + margin
        hopeless = {index for index in self.alive if _is_hopeless(self._worth(index) - to_beat)}
        self.alive = [index for index in self.alive if index == leader or index not in hopeless]

    def _worth(self, index: int) -> Numbers:
        """A candidate's result on each deal, in ten-thousandths of a win.

        A point of spread adds one, which decides only when the game is as good as won or lost.
        """
        import numpy as np

        shown = self.results[index][:, 0] + self.results[index][:, 1] // POINT
        return np.concatenate([np.array(self._expected[index], np.int64), shown])


def _is_hopeless(behind: Numbers) -> bool:
    """Is the mean of these differences clearly below 0? Whole numbers keep it repeatable."""
    count, total, squares = len(behind), int(behind.sum()), sum(x * x for x in behind.tolist())
    return total < 0 and total**2 * (count - 1) > HOPELESS**2 * (count * squares - total**2)
