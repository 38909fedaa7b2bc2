"""A round robin: every strategy against every other, with ratings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from crossword.arena.match_result import Forfeit, MatchResult, forfeit_card
from crossword.arena.matches import new_pairing, play_matches
from crossword.core.rules import RulesLike
from crossword.display.html import stacked, table
from crossword.display.picture import Picture
from crossword.display.plots import bar_chart
from crossword.errors import CrosswordError, plural
from crossword.game.game import seed_or_random
from crossword.game.referee import Strategy, strategy_names

Pair = tuple[str, str]

MEAN_RATING = 1500
_FITTING_ROUNDS = 2000


@dataclass(frozen=True, repr=False)
class Standings:
    """The results of a round robin. `matches` has one for each pair, keyed by their names."""

    matches: dict[Pair, MatchResult]

    def win_rate(self, name: str, opponent: str) -> float:
        """The share of their games that `name` won against `opponent`.

        >>> cw.round_robin([cw.beginner, cw.greedy], games=2, seed=1).win_rate("greedy", "beginner")
        1.0
        """
        if (name, opponent) in self.matches:
            return self.matches[name, opponent].win_rate
        if (opponent, name) not in self.matches:
            raise CrosswordError(f"there was no match between {name} and {opponent}")
        return 1 - self.matches[opponent, name].win_rate

    @property
    def ratings(self) -> dict[str, int]:
        """Elo ratings, best first, with a mean of 1500. A lead of 100 wins 64% of games."""
        return dict(sorted(self._fitted.items(), key=lambda item: -item[1]))

    @cached_property
    def _fitted(self) -> dict[str, int]:
        games = {pair: result.games for pair, result in self.matches.items()}
        wins = {pair: result.win_rate * result.games for pair, result in self.matches.items()}
        return fit_ratings(wins, games)

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """The forfeits of every match."""
        return tuple(forfeit for result in self.matches.values() for forfeit in result.forfeits)

    def cross_table(self) -> tuple[list[str], list[list[object]]]:
        """Headings, and a row for each strategy: its rating and its win rate against each."""
        ratings = self.ratings
        rows: list[list[object]] = []
        for name, rating in ratings.items():
            rates = ("" if name == each else f"{self.win_rate(name, each):.1%}" for each in ratings)
            rows.append([name, str(rating), *rates])
        return ["", "Rating", *ratings], rows

    def plot(self) -> Picture:
        """A bar chart of the ratings.

        >>> cw.round_robin([cw.greedy, cw.equity], games=20, seed=1).plot()
        <chart: Ratings>
        """
        bars = {name: elo - MEAN_RATING for name, elo in self.ratings.items()}
        return bar_chart(bars, title="Ratings", label=f"points above the mean of {MEAN_RATING}")

    def __repr__(self) -> str:
        return f"<Standings: {', '.join(f'{n} {rating}' for n, rating in self.ratings.items())}>"

    def _repr_html_(self) -> str:
        games = plural(next(iter(self.matches.values())).games, "game")
        results = table(*self.cross_table(), caption=f"Row against column, {games} each")
        return stacked(results, forfeit_card(self.forfeits)).markup


def round_robin(
    strategies: Sequence[Strategy] | Mapping[str, Strategy],
    *,
    games: int = 1000,
    seed: int | None = None,
    rules: RulesLike = None,
    workers: int = 1,
    executor: Any = None,
) -> Standings:
    """A match of `games` between each pair, all on the same deals. The options are `match`'s.

    >>> cw.round_robin({"mine": cw.greedy, "theirs": cw.equity}, games=100, seed=1).ratings
    {'theirs': 1546, 'mine': 1454}
    """
    listed = list(strategies.values()) if isinstance(strategies, Mapping) else strategies
    names = strategy_names(listed)
    names = list(map(str, strategies)) if isinstance(strategies, Mapping) else names
    if len(listed) < 2:
        raise CrosswordError("a round robin needs two strategies or more")
    seed = seed_or_random(seed)
    pairs = zip(combinations(listed, 2), combinations(names, 2), strict=True)
    pairings = [new_pairing(*pair, rules, seed, games) for pair in pairs]
    return Standings({result.names: result for result in play_matches(pairings, workers, executor)})


def fit_ratings(wins: Mapping[Pair, float], games: Mapping[Pair, int]) -> dict[str, int]:
    """The ratings that make these results most likely, in Bradley and Terry's model.

    Each pair is given one extra tied game, or a strategy that never lost would have no limit.
    """
    strength = {name: 1.0 for pair in games for name in pair}
    for _ in range(_FITTING_ROUNDS):
        won, expected = dict.fromkeys(strength, 0.0), dict.fromkeys(strength, 0.0)
        for (a, b), played in games.items():
            for name, its_wins in ((a, wins[a, b]), (b, played - wins[a, b])):
                won[name] += its_wins + 0.5
                expected[name] += (played + 1) * strength[name] / (strength[a] + strength[b])
        strength = {name: old * won[name] / expected[name] for name, old in strength.items()}
    elo = {name: 400 * math.log10(value) for name, value in strength.items()}
    mean = sum(elo.values()) / len(elo)
    return {name: round(MEAN_RATING + points - mean) for name, points in elo.items()}
