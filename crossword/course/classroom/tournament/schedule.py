"""A tournament in two stages that fits its time: a qualifying round, and a final among the best.

To qualify, everyone plays the same deals against the same fixed opponent. So the results can be
compared, nobody waits for anybody, and few processes need to be alive. The time decides only how
many games count, and that number is the same for all.
"""

import math
import statistics
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from crossword.course.classroom.tournament.games import Record, game_seed
from crossword.course.classroom.tournament.hall import MOST_ALIVE, Hall, OutOfTime
from crossword.errors import CrosswordError, plural
from crossword.notices import notice

MOST_FINALISTS = 8
_FEW_PLAYERS = 6  # so few can all be in the final
# Planned for each pair, since a round may be lost to slower games. With time for fewer, there are
# fewer finalists.
_FEWEST_FINAL_GAMES = 8
# Shares of the time that is left after everyone's first games.
_TO_QUALIFY, _MOST_TO_QUALIFY = 0.55, 0.85
_SECOND_TRY = 0.7  # of the time still left to qualify, which a new plan may fill
_FOR_ONE_ENTRANT = 0.25  # of all the time, for its start and its first games
# The least seconds that things take, on a core of today.
_TO_BEGIN, _TO_LOAD, _TO_COMPILE, _FOR_FOUR_GAMES = 15, 1, 12, 3


class Plan(NamedTuple):
    """The games for each player to qualify, the finalists, and the games for each pair of those."""

    qualifying: int
    finalists: int
    final: int


class Played(NamedTuple):
    """The games that count. With no `plan` there was no final, and one stage has them all."""

    first_stage: list[Record]
    final: list[Record]
    plan: Plan | None


def require_time(seconds: float, entrants: int, compiling: int, workers: int) -> None:
    """Refuse a time in which the entrants could not even start, and play a few games each."""
    work = entrants * (_TO_LOAD + _FOR_FOUR_GAMES) + compiling * _TO_COMPILE
    for_the_slowest = 2 * _TO_COMPILE / _FOR_ONE_ENTRANT if compiling else 0
    if seconds < (least := max(_TO_BEGIN + work / workers, for_the_slowest)):
        raise CrosswordError(
            f"{plural(entrants, 'entrant')}, of which {compiling} use Numba, can't start and play "
            f"in that time on {plural(workers, 'core')}: give --minutes {math.ceil(least / 60)} "
            f"at the very least, and several times that for standings that mean much"
        )


def strength(name: str, records: Iterable[Record]) -> tuple[int, int]:
    """What players with equally many games are ranked by: their wins, and then their spread."""
    own = [record for record in records if name in record.names]
    return sum(each.half_points(name) for each in own), sum(each.spread(name) for each in own)


class Schedule:
    """One event. With no deadline it plays the whole plan, and otherwise as much of it as fits."""

    def __init__(self, hall: Hall, most: Plan) -> None:
        self._hall, self._most = hall, most
        self._step = 2 * len(hall.fixed)  # so that each starts as often against each opponent
        self._target = max(self._step, most.qualifying // self._step * self._step)
        self._is_timed = hall.deadline < math.inf
        # Drawn by lot, so that neither a tie nor a place in the queue goes by the alphabet.
        self._names = sorted(hall.players, key=lambda name: game_seed(hall.seed, (name, ""), 0))
        self._games: dict[str, list[Record]] = {name: [] for name in self._names}
        self._to_load = dict.fromkeys(self._names, 0.0)
        self._spent = dict.fromkeys(self._names, 0.0)
        self._slowdowns = [1.0] * 5  # each one's later games, as a multiple of its first ones
        self._lock = threading.Lock()

    def run(self, after_admitting: Callable[[], None]) -> Played:
        """Play both stages. `after_admitting` is called once every entry has been tried."""
        self._admit()
        after_admitting()
        if self._is_timed:
            self._plan_to_qualify()
        with suppress(OutOfTime):
            self._qualify()
        count = min([self._target, *(len(self._games[name]) for name in self._in())])
        count -= count % self._step
        games = {name: self._games[name][:count] for name in self._in()}
        best = sorted(games, key=lambda name: strength(name, games[name]), reverse=True)
        finalists = self._finalists(best)
        final, each_pair = self._final(finalists)
        plan = Plan(count, len(finalists) if final else 0, each_pair if final else 0)
        return Played([record for name in games for record in games[name]], final, plan)

    def _in(self) -> list[str]:
        return [name for name in self._names if self._hall.is_in(name)]

    def _left(self) -> float:
        return self._hall.deadline - self._hall.now()

    def _admit(self) -> None:
        """Load each player and play its first games, which show how much time it needs."""
        hall, seconds = self._hall, _FOR_ONE_ENTRANT * self._left()
        reason = "it took a quarter of the event's time to start and to play its first games"
        kept, tried = self._names[:MOST_ALIVE], []

        def admit(name: str) -> None:
            with hall.at_most(seconds, name, reason):
                start = hall.now()
                hall.admit(name)
                self._to_load[name] = hall.now() - start
                while hall.is_in(name) and len(self._games[name]) < self._step:
                    self._play(name)
            if name not in kept or not hall.is_in(name):
                hall.rest(name)
            tried.append(name)

        try:
            hall.each(admit, self._names)
        except OutOfTime:
            raise CrosswordError(
                f"the time ran out when only {len(tried)} of {len(self._names)} entries had been "
                f"tried, so there are no standings: give more --minutes"
            ) from None

    def _play(self, name: str) -> None:
        start = self._hall.now()
        self._games[name].append(self._hall.qualify(name, len(self._games[name])))
        self._spent[name] += self._hall.now() - start

    def _for_a_game(self, name: str) -> float:
        is_out = self._hall.keeps_failing(name)
        return 0 if is_out else self._spent[name] / len(self._games[name])

    def _to_wake(self, name: str) -> float:
        is_free = self._hall.is_ready(name) or self._hall.keeps_failing(name)
        return 0 if is_free else self._to_load[name]

    def _to_reach(self, name: str, count: int) -> float:
        """The seconds that a player needs to have played so many qualifying games."""
        games = count - len(self._games[name])
        seconds = self._to_wake(name) + games * self._for_a_game(name) if games > 0 else 0
        if len(self._games[name]) > self._step:
            return seconds
        # The machine may have got busier. A median, so that one odd entrant doesn't speak for all.
        return seconds * max(1, statistics.median(self._slowdowns[-5:]))

    def _target_fits(self, seconds: float) -> bool:
        needs = [self._to_reach(name, self._target) for name in self._in()]
        return max([sum(needs) / self._hall.workers, *needs]) <= max(0, seconds)

    def _lower_the_target(self, seconds: float) -> None:
        """Ask for no more qualifying games than everyone can have played in so many seconds."""
        with self._lock:
            while self._target > self._step and not self._target_fits(seconds):
                self._target -= self._step

    def _plan_to_qualify(self) -> None:
        names = self._in()
        if 1 < len(names) <= _FEW_PLAYERS and self._final_fits(names, _FEWEST_FINAL_GAMES):
            self._target = self._step  # all are in the final, so the games belong there
        self._lower_the_target(_TO_QUALIFY * self._left())

    def _qualify(self) -> None:
        """If the games prove slower than the first ones, fewer count, for everybody."""
        hall, names = self._hall, self._in()
        end = hall.now() + _MOST_TO_QUALIFY * self._left()
        notice(f"qualifying: up to {self._target} games each, for {plural(len(names), 'player')}")

        def qualify(name: str) -> None:
            at_first = self._for_a_game(name)
            if len(self._games[name]) < self._target:
                hall.wake(name)
            while hall.is_in(name) and len(self._games[name]) < self._target:
                self._play(name)
                if self._is_timed and not self._target_fits(end - hall.now()):
                    self._lower_the_target(_SECOND_TRY * (end - hall.now()))
            if at_first:
                self._slowdowns.append(self._for_a_game(name) / at_first)
            if len(names) > MOST_ALIVE:
                hall.rest(name)

        # The slowest go first, so that no core is left waiting for one of them at the end.
        hall.each(qualify, sorted(names, key=lambda name: -self._to_reach(name, self._target)))

    def _for_a_round(self, names: list[str]) -> float:
        """The seconds for two games between each pair. A player is in one game at a time."""
        work = 2 * (len(names) - 1) * sum(map(self._for_a_game, names))
        return work / min(self._hall.workers, len(names) // 2)

    def _final_fits(self, names: list[str], games: int) -> bool:
        waking = [self._to_wake(name) for name in names]
        start = max(sum(waking) / self._hall.workers, *waking)
        return start + games / 2 * self._for_a_round(names) <= self._left()

    def _finalists(self, best: list[str]) -> list[str]:
        most = min(self._most.finalists, len(best))
        if self._is_timed and len(best) > _FEW_PLAYERS:
            most = min(most, max(4, len(best) // 3))
        for size in range(most, 1, -1):
            if self._final_fits(best[:size], _FEWEST_FINAL_GAMES if size > 2 else 2):
                return best[:size]
        return []

    def _final(self, finalists: list[str]) -> tuple[list[Record], int]:
        """The games, and how many each pair played. A round that is cut short counts for nobody."""
        hall, records, count = self._hall, list[Record](), 0
        for name in set(self._names) - set(finalists):
            hall.rest(name)
        if finalists:
            notice(f"the final, among the best {len(finalists)}")
        with suppress(OutOfTime):
            hall.each(hall.wake, finalists)
            while count + 2 <= self._most.final:
                names = [name for name in finalists if hall.is_in(name)]
                if len(names) < 2 or not self._final_fits(names, 2):
                    break
                records += hall.meet(list(combinations(names, 2)), range(count, count + 2))
                count += 2
        return records, count
