"""Ranking moves by their chance of winning: by a race of rollouts or, near the end, by solving."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from crossword import engine
from crossword.analysis import pre_endgame
from crossword.analysis.candidates import (
    MAX_CANDIDATES,
    check_can_look_ahead,
    check_tiles_add_up,
    given_moves,
    passes_to_try,
    short_rack,
)
from crossword.analysis.inference import SAMPLES
from crossword.analysis.intervals import Z_95
from crossword.analysis.last_tiles import MOST_SOLVED, solved_chances, solved_endgame, with_chance
from crossword.analysis.race import MAX_PLIES, Candidate, Race, holdings_in
from crossword.analysis.ranking import rank_moves
from crossword.core.moves import Move, MoveLike
from crossword.core.position import Position, require_position
from crossword.display.html import interval_bar, table
from crossword.display.picture import Picture
from crossword.display.plots import error_chart
from crossword.errors import plural, require_seconds, whole_number
from crossword.notices import progress
from crossword.workers import MAX_WORKERS

DEFAULT_ITERATIONS = 1000
DEFAULT_PLIES = 2
MAX_ITERATIONS = 100_000
HEADINGS = ("Move", "Score", "Leave", "Equity", "Mean gain", "Winning chance", "Deals")

_NODES_AN_ITERATION = 4000
_FEWEST_NODES = 500_000


@dataclass(frozen=True, repr=False)
class Simulation(Sequence[Candidate]):
    """The candidates, with the best chance of winning first."""

    candidates: tuple[Candidate, ...]
    plies: int
    remark: str = ""  # what is proved and what is an estimate, and what was assumed

    @property
    def best(self) -> Move:
        """The move with the best chance of winning."""
        return self.candidates[0].move

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: Any) -> Any:
        return self.candidates[index]

    def rows(self) -> list[tuple[object, ...]]:
        """A row for each candidate, under HEADINGS."""
        return list(map(_row, self))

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
        caption = f"{self.remark} ± is one standard error." if self.remark else caption
        return table([*HEADINGS, "95% interval"], rows, caption=caption, marked=0).markup


def _row(found: Candidate) -> tuple[object, ...]:
    move, gain = found.move, f"{found.mean:+.1f} ± {found.error:.1f}"
    doubt = "proved" if found.exact else f"± {100 * found.win_error:.1f}"
    wins = f"{found.win_chance:.1%} {doubt}"
    return str(move), move.score, move.leave, f"{move.equity:.1f}", gain, wins, found.iterations


def simulate(
    position: Position,
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    plies: int = DEFAULT_PLIES,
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
    Your own `moves` meet every deal, and so does the best.

    With three tiles or fewer in the bag it solves instead, and a chance that is proved is `.exact`.
    A move that is proved to be better than all the candidates is then listed too.

    >>> result = cw.simulate(cw.Game(seed=1).position, iterations=100, candidates=3)
    >>> result.best, round(result[0].win_chance, 2)
    (<Play 8H TEUGH for 26>, 0.51)
    """
    return compare_moves(
        position,
        candidates,
        () if moves is None else moves,
        iterations=iterations,
        seconds=seconds,
        plies=plies,
        seed=seed,
        workers=workers,
        infer=bool(infer),
    )


def compare_moves(
    position: Position,
    candidates: int,
    moves: Iterable[MoveLike] = (),
    *,
    iterations: int | None = None,
    seconds: float | None = None,
    plies: int = DEFAULT_PLIES,
    seed: int | None = None,
    workers: int = 1,
    infer: bool = True,
    allowed: Callable[[Move], bool] = lambda move: True,
    by_gain: bool = False,
) -> Simulation:
    """What `simulate` returns, among the moves that are `allowed`. There must be one.

    With `by_gain` the mean gain alone decides, for when the scores are not known.
    """
    limit, nodes = require_seconds(seconds), None
    if iterations is not None or seconds is None:
        wanted = DEFAULT_ITERATIONS if iterations is None else iterations
        iterations = whole_number("iterations", wanted, 2, MAX_ITERATIONS)
        nodes = max(_FEWEST_NODES, _NODES_AN_ITERATION * iterations)
    candidates = whole_number("candidates", candidates, 1, MAX_CANDIDATES)
    plies = whole_number("plies", plies, 1, MAX_PLIES)
    workers = whole_number("workers", workers, 1, MAX_WORKERS)
    seed = None if seed is None else whole_number("seed", seed)
    check_can_look_ahead(require_position(position), "simulation")
    check_tiles_add_up(position)
    engine.prepare("simulation")
    own = given_moves(position, moves)
    best = islice(filter(allowed, rank_moves(position)), candidates)
    asked = list(dict.fromkeys([*best, *own]))

    def race(tried: Sequence[Move], kept: Sequence[Move], seconds: float) -> list[Candidate]:
        holdings = holdings_in(position, SAMPLES if infer else 0)
        race = Race(position, tried, plies, seed, holdings, kept=kept, by_gain=by_gain)
        with progress(iterations or MAX_ITERATIONS, "deals") as done:
            race.run(iterations or MAX_ITERATIONS, seconds, workers, done)
        return sorted(race.candidates(), key=Candidate.rank)

    if not position.bag_size:
        found = solved_endgame(position, asked, allowed, nodes, limit, by_gain)
        remark = "The bag is empty, so the results come from the endgame solver. "
        remark += _what_is_proved(found, "result")
    elif position.bag_size <= MOST_SOLVED and not by_gain:
        deadline = time.monotonic() + limit
        chances = solved_chances(position, asked, allowed, nodes, limit)
        tried = [each.move for each in chances]
        gains = {c.move: c for c in race(tried, tried, max(0, deadline - time.monotonic()))}
        found = [with_chance(gains[each.move], each, position) for each in chances]
        remark = f"With {plural(position.bag_size, 'tile')} in the bag, the chances come from the "
        remark += f"solver, with all draws equally likely. {_what_is_proved(found, 'chance')} "
        remark += "The gains are estimates, from rollouts."
    else:
        first, *rest = race([*asked, *filter(allowed, passes_to_try(position))], own, limit)
        found, remark = [first, *(each for each in rest if each.move in asked)], ""
    if fault := short_rack(position):
        remark = f"{remark} These results are for just the tiles given: {fault}.".strip()
    if by_gain:
        remark = f"{remark} With no scores, the moves are ranked by their gain in spread.".strip()
    elif not position.has_scores:
        remark = f"{remark} {pre_endgame.NO_SCORES}.".strip()
    found.sort(key=(lambda each: (-each.mean, not each.exact)) if by_gain else Candidate.rank)
    return Simulation(tuple(found), plies, remark)


def _what_is_proved(found: Sequence[Candidate], noun: str) -> str:
    proved = sum(each.exact for each in found)
    if proved in (0, len(found)):
        return f"Every {noun} is {'proved' if proved else 'an estimate'}."
    return f"The {noun} is proved for {proved} of the {len(found)}, and an estimate for the rest."
