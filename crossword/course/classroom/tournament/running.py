"""Holding a tournament: from the teacher's choices and a class's files, to the results."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import combinations, groupby, product
from pathlib import Path

from crossword.arena.tournament import Pair
from crossword.core.rules import Rules
from crossword.course.classroom.own_files import lacks_its_values
from crossword.course.classroom.submissions import Submission, open_submissions
from crossword.course.classroom.tournament import own_code
from crossword.course.classroom.tournament.entrants import Entrant
from crossword.course.classroom.tournament.entries import named_entries, without_helpers
from crossword.course.classroom.tournament.games import Record
from crossword.course.classroom.tournament.hall import MOST_ALIVE, Hall
from crossword.course.classroom.tournament.ranking import Absent, Results, results_of
from crossword.course.classroom.tournament.schedule import Plan, Played, Schedule, require_time
from crossword.course.classroom.tournament.worker import warm_up
from crossword.course.classroom.worker_pool import WorkerPool, open_pool
from crossword.course.player.parts import VALUES_NAME
from crossword.course.strategy_files import require_file
from crossword.errors import CrosswordError, located, warn
from crossword.game.game import Game
from crossword.game.referee import Strategy
from crossword.notices import notice, progress
from crossword.players.built_in import STRATEGIES

GROUP = MOST_ALIVE // 2  # in a round robin, two groups of entrants are alive at a time
_SECONDS_TO_FINISH = 5  # to end the processes and to write the results
_MANY_GAMES = 5000


@dataclass(frozen=True)
class Tournament:
    """The teacher's choices. `guests` are built-in strategies, and `against` may be files too.

    With a `plan` there are two stages, which end by `seconds_in_all` after the time `started`.
    Without one, each pair plays so many `games`.
    """

    rules: Rules
    games: int
    seed: int
    seconds: float
    clock: float
    guests: Sequence[str]
    against: Sequence[str]
    allowed: frozenset[str]
    plan: Plan | None
    started: float
    seconds_in_all: float

    def run(
        self,
        files: list[Submission],
        workers: int | None,
        *,
        confined: bool,
        private: Sequence[Path],
    ) -> Results:
        """Load the entries, and play every match. No entrant can read the `private` paths."""
        with ExitStack() as stack, open_pool(workers, confined=confined, private=private) as pool:
            self._require_time(files, pool.workers)
            warm_up(Game(self.rules, seed=0).position)  # so that only this process compiles
            hall, warned = self._hall(files, pool, stack), set[str]()

            def check_entries() -> None:
                _warn_of_entries(hall, files, warned)
                if sum(map(hall.is_in, hall.players)) < (1 if self.against else 2):
                    raise CrosswordError("a tournament needs two strategies or more")

            if self.plan:
                with progress(None, "games") as hall.on_game, hall.until_the_deadline():
                    played = Schedule(hall, self.plan).run(check_entries)
            else:
                played = Played(self._round_robin(hall, check_entries), [], None)
            check_entries()
        uses = {name: entrant.uses for name, entrant in hall.entrants.items()}
        players = [name for name in hall.players if hall.is_in(name)]
        absent = list(_absent(hall, files))
        return results_of(played, players, list(hall.fixed), uses, absent, self.seed, self.clock)

    def _require_time(self, files: list[Submission], workers: int) -> None:
        codes: dict[str, bytes] = {}
        for file in (each for each in files if each.is_python):
            with suppress(CrosswordError):  # it is reported when it is loaded
                codes[file.student] = codes.get(file.student, b"") + file.read()
        compiling = sum(bool(re.search(rb"(from|import) numba", code)) for code in codes.values())
        require_time(self.seconds_in_all, len(codes), compiling, workers)

    def _hall(self, files: list[Submission], pool: WorkerPool, stack: ExitStack) -> Hall:
        players = {f"{name} (built in)": STRATEGIES[name] for name in self.guests}
        against = self.against or (["greedy"] if self.plan else [])
        fixed = dict(self._fixed_opponent(given, pool, stack) for given in against)
        for name, file in named_entries(files, taken={*players, *fixed}).items():
            limits = self.seconds, self.clock, self.allowed
            players[name] = entrant = Entrant(file, files, self.rules, *limits, pool)
            stack.callback(entrant.stop)
        deadline = self.started + 0.995 * self.seconds_in_all - _SECONDS_TO_FINISH
        return Hall(players, fixed, self.rules, self.seed, pool, stack, deadline)

    def _fixed_opponent(
        self, given: str, pool: WorkerPool, stack: ExitStack
    ) -> tuple[str, Strategy]:
        if given in STRATEGIES:  # to qualify, a guest plays its own double, under another name
            return f"{given} ({'fixed' if self.plan else 'built in'})", STRATEGIES[given]
        require_file(given)
        files = stack.enter_context(open_submissions(given))
        limits = self.seconds, math.inf, own_code.allowed_by([])
        opponent = Entrant(files[0], files, self.rules, *limits, pool)
        stack.callback(opponent.stop)
        with located(given):
            opponent.load()
        opponent.stop()
        return f"{given} (fixed)", opponent

    def _round_robin(self, hall: Hall, after_admitting: Callable[[], None]) -> list[Record]:
        """Each pair's games, or each player's against the fixed opponents."""
        first_group = list(hall.entrants)[:GROUP]

        def admit(name: str) -> None:
            hall.admit(name, practise=name in first_group)
            if name not in first_group:
                hall.rest(name)

        hall.each(admit, hall.entrants)
        after_admitting()
        players = [name for name in hall.players if hall.is_in(name)]
        every_pair = product(players, hall.fixed) if hall.fixed else combinations(players, 2)
        pairs = [(first, second) for first, second in every_pair if first != second]
        if (total := len(pairs) * self.games) > _MANY_GAMES:
            notice(f"there are {total:,} games to play: --minutes would set the time instead")
        records = []
        with progress(total, "games") as hall.on_game:
            for block in _blocks(pairs, [name for name in players if name in hall.entrants]):
                for name in hall.entrants.keys() - {name for pair in block for name in pair}:
                    hall.rest(name)
                records += hall.meet(block, range(self.games))
        return records


def _absent(hall: Hall, files: list[Submission]) -> Iterator[Absent]:
    """Each entry that is barred or left out, unless it is a helper or data of another."""
    entrants = hall.entrants
    errors = hall.errors | {name: e.dismissal for name, e in entrants.items() if e.dismissal}
    left_out = set(without_helpers(errors, {n: e.file for n, e in entrants.items()}, files))
    for name, entrant in entrants.items():
        if name in left_out:
            yield Absent(name, errors[name], {})
        elif entrant.is_barred and name not in errors:
            yield Absent(name, "", own_code.not_allowed(entrant.uses, entrant.allowed))


def _warn_of_entries(hall: Hall, files: list[Submission], warned: set[str]) -> None:
    """Say what is wrong with each entry as soon as it is known, and only once."""
    entrants, messages = hall.entrants, []
    for name, reason, uses in _absent(hall, files):
        if uses:
            advice = f"--allow {' '.join(sorted(set(uses.values())))} would let it play"
            messages.append(f"barred {name}: it {own_code.described(uses, briefly=True)}; {advice}")
        else:
            messages.append(f"left out {entrants[name].file.name}: {reason}")
    for name, entrant in entrants.items():
        if hall.is_in(name) and lacks_its_values(entrant.file, files):
            lack = f"no {VALUES_NAME} is plainly theirs"
            messages.append(f"{name} plays without learned values: {lack}")
    for message in messages:
        if message not in warned:
            warn(message)
    warned.update(messages)


def _blocks(pairs: list[Pair], entrants: list[str]) -> Iterator[list[Pair]]:
    """The matches inside each group of entrants, and between each two groups."""
    group = {name: place // GROUP for place, name in enumerate(entrants)}

    def groups(pair: Pair) -> list[int]:
        return sorted({group[name] for name in pair if name in group})

    return (list(block) for _, block in groupby(sorted(pairs, key=groups), groups))
