"""A class tournament from start to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from crossword.arena.match_result import MatchResult
from crossword.arena.tally import Tally
from crossword.arena.tournament import Pair, Standings
from crossword.core.rules import Rules
from crossword.course.classroom.contest.entrant_process import warm_up
from crossword.course.classroom.contest.entrants import Entrant, entry_in, named_entries
from crossword.course.classroom.contest.ranking import Place, ranked
from crossword.course.classroom.contest.schedule import GROUP, Contest
from crossword.course.classroom.strategy_files import NO_STRATEGY, read_strategy
from crossword.course.classroom.submissions import Submission
from crossword.course.classroom.worker_pool import WorkerPool, as_they_end, open_pool
from crossword.errors import CrosswordError, located, warn
from crossword.game.game import Game
from crossword.game.referee import Strategy
from crossword.players.built_in import STRATEGIES


@dataclass(frozen=True)
class Results:
    """All that a tournament found. `left_out` has the reason for each file that didn't play."""

    contest: Contest
    tallies: dict[Pair, Tally]
    left_out: dict[str, str]

    @cached_property
    def standings(self) -> Standings:
        """Every match."""
        seed = self.contest.seed or 0
        return Standings({p: MatchResult(p, seed, tally) for p, tally in self.tallies.items()})

    @cached_property
    def places(self) -> list[Place]:
        """The ranked list."""
        ratings = self.standings.ratings
        return ranked(
            [name for name in self.contest.players if name in ratings], self.tallies, ratings
        )


@dataclass(frozen=True)
class Organiser:
    """The teacher's choices. `guests` are built-in strategies, and `against` may be files too."""

    rules: Rules
    games: int
    seed: int | None
    seconds: float
    guests: Sequence[str]
    against: Sequence[str]

    def run(self, files: list[Submission], workers: int | None) -> Results:
        """Load the entries, and play every match."""
        warm_up(Game(self.rules, seed=0).position)  # so that only this process compiles
        players: dict[str, Strategy] = {_built_in(name): STRATEGIES[name] for name in self.guests}
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            open_pool(workers, confined=False) as pool,
        ):
            fixed = dict(self._fixed(pool))
            entries = named_entries(files, taken={*players, *fixed})
            tries = {
                name: pool.submit(self._entrant, file, files, Path(scratch), pool, place < GROUP)
                for place, (name, file) in enumerate(entries.items())
            }
            list(as_they_end(list(tries.values())))
            outcomes = {name: tried.result() for name, tried in tries.items()}
            players |= {name: each for name, each in outcomes.items() if isinstance(each, Entrant)}
            left_out = dict(_left_out(entries, outcomes))
            contest = Contest(players, fixed, self.rules, self.games, self.seed)
            if not contest.pairs:
                raise CrosswordError("a tournament needs two strategies or more")
            return Results(contest, contest.play(pool), left_out)

    def _fixed(self, pool: WorkerPool) -> Iterator[tuple[str, Strategy]]:
        for given in self.against:
            if given in STRATEGIES:
                yield _built_in(given), STRATEGIES[given]
            else:
                opponent = Entrant(read_strategy(given), ".", self.rules, self.seconds, pool)
                with located(given):
                    opponent.start()
                opponent.stop()
                yield f"{given} (fixed)", opponent

    def _entrant(
        self,
        file: Submission,
        files: list[Submission],
        scratch: Path,
        pool: WorkerPool,
        stays: bool,
    ) -> Entrant | str:
        """An entrant that is known to load, or the reason why it doesn't."""
        try:
            entrant = Entrant(*entry_in(file, files, scratch), self.rules, self.seconds, pool)
            entrant.start()
        except CrosswordError as error:
            return str(error)
        if not stays:
            entrant.stop()
        return entrant


def _left_out(
    entries: dict[str, Submission], outcomes: dict[str, Entrant | str]
) -> Iterator[tuple[str, str]]:
    """Warn of each file that doesn't play, unless it is only a helper of one that does."""
    playing = {
        entries[name].student for name, each in outcomes.items() if isinstance(each, Entrant)
    }
    for name, reason in outcomes.items():
        is_a_helper = reason == NO_STRATEGY and entries[name].student in playing
        if isinstance(reason, str) and not is_a_helper:
            warn(f"left out {entries[name].name}: {reason}")
            yield name, reason


def _built_in(name: str) -> str:
    return f"{name} (built in)"
