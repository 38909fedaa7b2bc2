"""Playing a class's matches, with few processes alive, in an order that no race can change."""

import hashlib
import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import combinations, count, groupby, product
from pathlib import Path, PurePosixPath

from crossword.arena.match_result import MatchResult, Tally
from crossword.arena.matches import Pairing, refereed
from crossword.arena.tournament import Pair, Standings
from crossword.core.rules import Rules
from crossword.course.classroom.documents import plain
from crossword.course.classroom.submissions import (
    Submission,
    files_used_by,
    lacks_its_values,
    open_submissions,
    work_among,
)
from crossword.course.classroom.tournament.entrants import Entrant
from crossword.course.classroom.tournament.ranking import Results, ranked
from crossword.course.classroom.tournament.worker import warm_up
from crossword.course.classroom.worker_pool import WorkerPool, as_they_end, open_pool
from crossword.course.player.parts import VALUES_NAME
from crossword.course.strategy_files import NO_STRATEGY, require_file
from crossword.errors import CrosswordError, located, warn
from crossword.game.game import Game
from crossword.game.referee import Strategy
from crossword.notices import progress
from crossword.players.built_in import STRATEGIES

GROUP = 10  # entrants. Two groups are alive at a time, and each process may take 200 MB
_NOT_PYTHON = "it is not a .py file"
_HASH_ROUNDS = 5000


def new_seed() -> int:
    """A seed of 15 digits, the most that a spreadsheet or any reader of JSON keeps exactly."""
    return 10**14 + secrets.randbelow(9 * 10**14)


def game_seed(seed: int, pair: Pair, number: int) -> int:
    """The seed of one game's bag. No two games share a deal, which an entrant could remember.

    The hash is slow, so a search of the tournament's seeds is as hopeless as one of the bag's 2⁶⁴.
    """
    key, game = str(seed).encode(), ascii((pair, number)).encode()
    return int.from_bytes(hashlib.pbkdf2_hmac("sha256", key, game, _HASH_ROUNDS, 8))


@dataclass(frozen=True)
class Tournament:
    """The teacher's choices. `guests` are built-in strategies, and `against` may be files too."""

    rules: Rules
    games: int
    seed: int
    seconds: float
    guests: Sequence[str]
    against: Sequence[str]

    def run(
        self, files: list[Submission], workers: int, *, confined: bool, private: Sequence[Path]
    ) -> Results:
        """Load the entries, and play every match. No entrant can read the `private` paths."""
        with ExitStack() as stack, open_pool(workers, confined=confined, private=private) as pool:
            warm_up(Game(self.rules, seed=0).position)  # so that only this process compiles
            guests = {f"{name} (built in)": STRATEGIES[name] for name in self.guests}
            fixed = dict(self._fixed_opponent(given, pool, stack) for given in self.against)
            entries = _named_entries(files, taken={*guests, *fixed})
            entrants = {
                name: Entrant(file, files, self.rules, self.seconds, pool)
                for name, file in entries.items()
            }
            for entrant in entrants.values():
                stack.callback(entrant.stop)
            errors = _load(entrants, pool)
            left_out = dict(_left_out(entries, errors, files))
            for name, file in entries.items():
                if name not in errors and lacks_its_values(file, files):
                    warn(f"{name} plays without learned values: no {VALUES_NAME} is plainly theirs")
            players = guests | {name: each for name, each in entrants.items() if name not in errors}
            tallies = self._play(players, fixed, pool)
        standings = Standings({p: MatchResult(p, self.seed, each) for p, each in tallies.items()})
        places = ranked(players, tallies, standings.ratings)
        return Results(self.seed, self.games, list(fixed), standings, places, left_out)

    def _fixed_opponent(
        self, given: str, pool: WorkerPool, stack: ExitStack
    ) -> tuple[str, Strategy]:
        if given in STRATEGIES:
            return f"{given} (built in)", STRATEGIES[given]
        require_file(given)
        files = stack.enter_context(open_submissions(given))
        opponent = Entrant(files[0], files, self.rules, self.seconds, pool)
        stack.callback(opponent.stop)
        with located(given):
            opponent.load()
        opponent.stop()
        return f"{given} (fixed)", opponent

    def _play(
        self, players: dict[str, Strategy], fixed: dict[str, Strategy], pool: WorkerPool
    ) -> dict[Pair, Tally]:
        """The games of each match, from the side of the first in its pair."""
        every_pair = product(players, fixed) if fixed else combinations(players, 2)
        if not (pairs := [(first, second) for first, second in every_pair if first != second]):
            raise CrosswordError("a tournament needs two strategies or more")

        def play(pair: Pair) -> tuple[Pair, Tally]:
            first, second = players[pair[0]], (fixed or players)[pair[1]]
            with ExitStack() as stack:
                if fixed and isinstance(second, Entrant):
                    second = replace(second)  # a process of its own, as it meets several at once
                    stack.callback(second.stop)
                return pair, self._match(pair, (first, second), pool, done)

        entrants = {name: each for name, each in players.items() if isinstance(each, Entrant)}
        tallies: dict[Pair, Tally] = {}
        with progress(len(pairs) * self.games, "games") as done:
            for block in _blocks(pairs, list(entrants)):
                for name in entrants.keys() - {name for pair in block for name in pair}:
                    entrants[name].stop()
                for together in _rounds(block, set(entrants)):
                    tallies.update(as_they_end([pool.submit(play, pair) for pair in together]))
        return {pair: tallies[pair] for pair in pairs}

    def _match(
        self, pair: Pair, sides: Sequence[Strategy], pool: WorkerPool, done: Callable[[int], object]
    ) -> Tally:
        pairing = Pairing(sides, pair, self.rules, self.seed, range(self.games), compiled=False)
        tally = Tally()
        for number in pairing.games:
            pool.stop_if_closed()
            tally.add_deal([refereed(pairing, tally, number, game_seed(self.seed, pair, number))])
            for side in sides:
                if isinstance(side, Entrant):
                    side.end_game()
            done(1)
        return tally


def _named_entries(files: list[Submission], taken: set[str]) -> dict[str, Submission]:
    """Each Python file under a name of its own; and the files of any student who has none."""
    counts, entries = Counter(file.student for file in files if file.is_python), {}
    for file in work_among(files):
        if file.is_python or not counts[file.student]:  # the others may be data for an entry
            stem = name = _name(file, is_alone=counts[file.student] <= 1)
            numbers = count(2)
            while name in entries or name in taken:
                name = f"{stem} {next(numbers)}"
            entries[name] = file
    return entries


def _name(file: Submission, *, is_alone: bool) -> str:
    name = re.sub(r"(?i)\.py(\.txt)?$", "", file.name)
    if file.from_a_site:
        name = file.student if is_alone else f"{file.student} {PurePosixPath(name).name}"
    return " ".join(plain(name).split())


def _load(entrants: dict[str, Entrant], pool: WorkerPool) -> dict[str, str]:
    """Try each entrant, and return the reason for each that doesn't load."""

    def load(place: int, name: str) -> tuple[str, str | None]:
        try:
            if not entrants[name].file.is_python:
                entrants[name].file.read()  # a bad zip has a better reason to give
                return name, _NOT_PYTHON
            entrants[name].start() if place < GROUP else entrants[name].load()
        except CrosswordError as error:
            return name, str(error)
        if place >= GROUP:
            entrants[name].stop()
        return name, None

    reasons = dict(as_they_end([pool.submit(load, *each) for each in enumerate(entrants)]))
    return {name: reason for name in entrants if (reason := reasons[name]) is not None}


def _left_out(
    entries: dict[str, Submission], errors: dict[str, str], files: list[Submission]
) -> Iterator[tuple[str, str]]:
    """Warn of each file that doesn't play, unless it is a helper or data of one that does."""
    playing = [file for name, file in entries.items() if name not in errors]
    students = {file.student for file in playing}
    used = {each.name for file in playing for each in files_used_by(file, files)}
    for name, reason in errors.items():
        file = entries[name]
        is_a_helper = file.student in students and reason in (NO_STRATEGY, _NOT_PYTHON)
        if not is_a_helper and file.name not in used:
            warn(f"left out {file.name}: {reason}")
            yield name, reason


def _blocks(pairs: list[Pair], entrants: list[str]) -> Iterator[list[Pair]]:
    """The matches inside each group of entrants, and between each two groups."""
    group = {name: place // GROUP for place, name in enumerate(entrants)}

    def groups(pair: Pair) -> list[int]:
        return sorted({group[name] for name in pair if name in group})

    return (list(block) for _, block in groupby(sorted(pairs, key=groups), groups))


def _rounds(pairs: list[Pair], entrants: set[str]) -> Iterator[list[Pair]]:
    """Matches that can go on together. An entrant meets its opponents in one fixed order."""
    while pairs:
        busy, now, later = set[str](), [], []
        for pair in pairs:
            if busy.isdisjoint(pair):
                now.append(pair)
                busy |= entrants.intersection(pair)
            else:
                later.append(pair)
        yield now
        pairs = later
