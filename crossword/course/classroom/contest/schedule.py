"""Playing every match, with few processes alive, and in an order that no race can change."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations, groupby, product

from crossword.arena.matches import Pairing, refereed
from crossword.arena.tally import Tally
from crossword.arena.tournament import Pair
from crossword.core.rules import Rules
from crossword.course.classroom.contest.entrants import Entrant
from crossword.course.classroom.worker_pool import WorkerPool, as_they_end
from crossword.game.bag import deal_seed
from crossword.game.referee import Strategy
from crossword.notices import progress

GROUP = 10  # entrants. Two groups are alive at a time, and each process may take 200 MB


@dataclass(frozen=True)
class Contest:
    """Who plays, and how. With no `seed`, every game has a deal of its own that nobody can know."""

    players: Mapping[str, Strategy]
    fixed: Mapping[str, Strategy]  # if there are any, the players meet only these
    rules: Rules
    games: int
    seed: int | None

    @property
    def pairs(self) -> list[Pair]:
        """The names in each match."""
        if self.fixed:
            return [(a, b) for a, b in product(self.players, self.fixed) if a != b]
        return list(combinations(self.players, 2))

    def play(self, pool: WorkerPool) -> dict[Pair, Tally]:
        """The games of each match, from the side of the first in its pair."""
        entrants = {name: each for name, each in self.players.items() if isinstance(each, Entrant)}
        tallies: dict[Pair, Tally] = {}
        with progress(len(self.pairs) * self.games, "games") as done:
            for block in _blocks(self.pairs, list(entrants)):
                for name in entrants.keys() - {name for pair in block for name in pair}:
                    entrants[name].stop()
                for pairs in _rounds(block, set(entrants)):
                    futures = [pool.submit(self._match, pair, pool, done) for pair in pairs]
                    tallies.update(as_they_end(futures))
        return {pair: tallies[pair] for pair in self.pairs}

    def _match(
        self, pair: Pair, pool: WorkerPool, done: Callable[[int], object]
    ) -> tuple[Pair, Tally]:
        first, second = self.players[pair[0]], (self.fixed or self.players)[pair[1]]
        if self.fixed and isinstance(second, Entrant):
            second = replace(second)  # a process of its own, so that it can meet several at once
        entrants = [each for each in (first, second) if isinstance(each, Entrant)]
        pairing = Pairing((first, second), pair, self.rules, 0, range(self.games), compiled=False)
        tally = Tally()
        for seed, numbers in self._deals():
            outcomes = []
            for number in numbers:
                pool.stop_if_closed()
                outcomes.append(refereed(pairing, tally, number, seed))
                for entrant in entrants:
                    entrant.end_game()
            tally.add_deal(outcomes)
            done(len(outcomes))
        if self.fixed and isinstance(second, Entrant):
            second.stop()
        return pair, tally

    def _deals(self) -> Iterator[tuple[int, range]]:
        """Each deal's seed, and the games that are played from it."""
        games = range(self.games)
        if self.seed is None:
            return ((secrets.randbits(63), games[n : n + 1]) for n in games)
        return ((deal_seed(self.seed, n // 2), games[n : n + 2]) for n in games[::2])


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
