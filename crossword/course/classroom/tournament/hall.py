"""The players of a tournament and their processes: what a schedule needs to get games played."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from crossword.arena.tournament import Pair
from crossword.core.rules import Rules
from crossword.course.classroom.tournament.entrants import Entrant
from crossword.course.classroom.tournament.games import Record, game_seed, play
from crossword.course.classroom.worker_pool import WorkerPool, as_they_end
from crossword.errors import CrosswordError
from crossword.game.referee import Strategy

T = TypeVar("T")

MOST_ALIVE = 20  # entrants' processes, each of which may take 200 MB


class OutOfTime(Exception):
    """The event's deadline has passed, and whatever was going on is void."""


@dataclass
class Hall:
    """`players` are ranked, and `fixed` are the teacher's opponents. Times are by the wall clock.

    `errors` has the reason for each player that could not start.
    """

    players: dict[str, Strategy]
    fixed: dict[str, Strategy]
    rules: Rules
    seed: int
    pool: WorkerPool
    stack: ExitStack
    deadline: float = math.inf
    on_game: Callable[[int], object] = lambda games: None
    errors: dict[str, str] = field(default_factory=dict)
    _copies: dict[tuple[int, str], Entrant] = field(default_factory=dict)

    @property
    def workers(self) -> int:
        """How many games can go on at once."""
        return self.pool.workers

    @property
    def entrants(self) -> dict[str, Entrant]:
        """The players that are not built in."""
        return {name: each for name, each in self.players.items() if isinstance(each, Entrant)}

    def now(self) -> float:
        """The time, as `deadline` counts it."""
        return time.monotonic()

    def is_in(self, name: str) -> bool:
        """Has this player been neither left out nor barred?"""
        player = self.players[name]
        is_out = isinstance(player, Entrant) and (player.is_barred or player.dismissal)
        return not is_out and name not in self.errors

    def is_ready(self, name: str) -> bool:
        """Can it move without being loaded?"""
        return not isinstance(player := self.players[name], Entrant) or player.is_running

    def keeps_failing(self, name: str) -> bool:
        """Has it hung or crashed in its last two games? If so, it is unlikely to play many more."""
        return isinstance(player := self.players[name], Entrant) and player.restarts >= 2

    def admit(self, name: str, *, practise: bool = True) -> None:
        """Load a player for the first time. If it doesn't load, it is left out."""
        if isinstance(player := self.players[name], Entrant):
            try:
                player.start() if practise else player.load()
            except CrosswordError as error:
                self.errors[name] = str(error)
        self._check_the_time()

    def wake(self, name: str) -> None:
        """Load a player again. If that fails, it is tried once more in each game."""
        if isinstance(player := self.players[name], Entrant) and not self.keeps_failing(name):
            with suppress(CrosswordError):
                player.start()
        self._check_the_time()

    def rest(self, name: str) -> None:
        """End a player's process, to free its memory."""
        if isinstance(player := self.players[name], Entrant):
            player.stop()

    @contextmanager
    def at_most(self, seconds: float, name: str, reason: str) -> Iterator[None]:
        """Leave a player out if the block takes longer than this."""
        with ExitStack() as stack:
            if isinstance(player := self.players[name], Entrant):
                stack.enter_context(_after(seconds, lambda: player.dismiss(reason)))
            yield

    @contextmanager
    def until_the_deadline(self) -> Iterator[None]:
        """End every process at the deadline, so that nothing waits for a move."""
        with _after(self.deadline - self.now(), self.pool.close):
            yield

    def each(self, job: Callable[[T], object], items: Iterable[T]) -> None:
        """Start a job for each item, in order. Even `OutOfTime` waits for all to end."""
        self._wait_for([self.pool.submit(self._in_time, job, item) for item in items])

    def qualify(self, name: str, number: int) -> Record:
        """A game against a fixed opponent, on the deal that every player gets for this number."""
        other = list(self.fixed)[number // 2 % len(self.fixed)]
        if isinstance(opponent := self.fixed[other], Entrant):  # it meets several at once
            key = threading.get_ident(), other
            if key not in self._copies:
                self._copies[key] = replace(opponent)
                self.stack.callback(self._copies[key].stop)
            opponent = self._copies[key]
        return self._play((name, other), opponent, number, ("", ""))

    def meet(self, pairs: Sequence[Pair], numbers: range) -> list[Record]:
        """These games for each pair. Each entrant meets its opponents in one fixed order."""
        records: dict[Pair, list[Record]] = {}

        def match(pair: Pair) -> None:
            with ExitStack() as stack:
                second = (self.players | self.fixed)[pair[1]]
                if pair[1] in self.fixed and isinstance(second, Entrant):
                    second = replace(second)  # a process of its own, as it meets several at once
                    stack.callback(second.stop)
                records[pair] = [self._play(pair, second, number, pair) for number in numbers]

        def in_turn(earlier: list[Future[Any]], pair: Pair) -> bool:
            wait(earlier)
            return self._in_time(match, pair)

        entrants, latest, futures = set(self.entrants), dict[str, Future[bool]](), []
        for pair in _in_rounds(pairs, entrants):
            earlier = [latest[name] for name in pair if name in latest]
            futures.append(self.pool.submit(in_turn, earlier, pair))
            latest |= dict.fromkeys(entrants.intersection(pair), futures[-1])
        self._wait_for(futures)
        return [record for pair in pairs for record in records[pair]]

    def _play(self, pair: Pair, second: Strategy, number: int, deal: Pair) -> Record:
        sides, seed = (self.players[pair[0]], second), game_seed(self.seed, deal, number)
        record = play(pair, sides, self.rules, number, seed, self._check_the_time)
        self._check_the_time()  # a process that the deadline ended has not forfeited
        self.on_game(1)
        return record

    def _check_the_time(self) -> None:
        if self.now() >= self.deadline:
            raise OutOfTime
        self.pool.stop_if_closed()

    def _in_time(self, job: Callable[[T], object], item: T) -> bool:
        try:
            self._check_the_time()
            job(item)
        except (
            OutOfTime,
            KeyboardInterrupt,
        ):  # which is how a closed pool refuses to start a child
            if self.now() < self.deadline:
                raise
            return False
        return True

    def _wait_for(self, futures: list[Future[bool]]) -> None:
        if False in list(as_they_end(futures)):
            raise OutOfTime


@contextmanager
def _after(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    """Call `action` from another thread, if the block lasts so long."""
    timer = threading.Timer(min(seconds + 0.05, threading.TIMEOUT_MAX), action)  # never early
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _in_rounds(pairs: Sequence[Pair], entrants: set[str]) -> Iterator[Pair]:
    """The pairs in an order that puts matches which can go on together side by side."""
    while pairs:
        busy, later = set[str](), []
        for pair in pairs:
            if busy.isdisjoint(pair):
                yield pair
                busy |= entrants.intersection(pair)
            else:
                later.append(pair)
        pairs = later
