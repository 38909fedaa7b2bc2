"""Adding up the games of a match, and showing the result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from crossword.analysis.intervals import mean_and_error, student_t, wilson_interval
from crossword.core.position import Position
from crossword.display import palette
from crossword.display.html import Html, card, interval_bar, stacked, table
from crossword.display.picture import Picture
from crossword.display.plots import tally_chart
from crossword.errors import plural

_SPREAD_BAND = 25


class Forfeit(NamedTuple):
    """A game lost by a strategy that raised an exception or made an illegal move."""

    game: int  # counted from 0
    strategy: str
    reason: str
    position: Position


class Outcome(NamedTuple):
    """One game, from the first strategy's side."""

    mine: int
    theirs: int
    half_points: int  # 2 for a win, 1 for a tie


@dataclass
class Tally:
    """Counts that take the same room however many games are played, and add up in any order.

    The games of one deal are not independent, so error bars treat the deal as the sample.
    """

    outcomes: Counter[int] = field(default_factory=Counter)  # games, by half points
    spreads: Counter[int] = field(default_factory=Counter)  # games, by spread
    points: Counter[int] = field(default_factory=Counter)  # in all, by strategy
    deal_results: Counter[tuple[int, int]] = field(default_factory=Counter)  # by (games, total)
    deal_spreads: Counter[tuple[int, int]] = field(default_factory=Counter)
    forfeits: list[Forfeit] = field(default_factory=list)

    def add_deal(self, games: Sequence[Outcome]) -> None:
        """Count the one or two games that were played from one deal."""
        result = spread = 0
        for mine, theirs, half_points in games:
            self.outcomes[half_points] += 1
            self.spreads[mine - theirs] += 1
            self.points[0] += mine
            self.points[1] += theirs
            result, spread = result + half_points, spread + mine - theirs
        self.deal_results[len(games), result] += 1
        self.deal_spreads[len(games), spread] += 1

    def merge(self, other: "Tally") -> None:
        """Count another tally's games too."""
        for name in ("outcomes", "spreads", "points", "deal_results", "deal_spreads"):
            getattr(self, name).update(getattr(other, name))
        self.forfeits += other.forfeits


@dataclass(frozen=True, repr=False)
class MatchResult:
    """A match from the first strategy's side. Intervals hold the true value 95% of the time."""

    names: tuple[str, str]
    seed: int
    _tally: Tally

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._tally.outcomes.total()

    @property
    def wins(self) -> int:
        """The games that the first strategy won."""
        return self._tally.outcomes[2]

    @property
    def ties(self) -> int:
        """The games that ended level."""
        return self._tally.outcomes[1]

    @property
    def losses(self) -> int:
        """The games that the first strategy lost."""
        return self._tally.outcomes[0]

    @property
    def win_rate(self) -> float:
        """The share of games won, from 0 to 1. A tie is half a win."""
        return (self.wins + self.ties / 2) / self.games

    @property
    def win_rate_interval(self) -> tuple[float, float]:
        """Where the long-run win rate probably lies."""
        deals = self._tally.deal_results
        return wilson_interval(self.win_rate, mean_and_error(deals)[1] / 2, deals.total())

    @property
    def spread(self) -> float:
        """The first strategy's mean lead at the end of a game."""
        return mean_and_error(self._tally.deal_spreads)[0]

    @property
    def spread_interval(self) -> tuple[float, float]:
        """Where the long-run spread probably lies."""
        mean, error = mean_and_error(self._tally.deal_spreads)
        reach = error * student_t(self._tally.deal_spreads.total())
        return mean - reach, mean + reach

    @property
    def mean_scores(self) -> tuple[float, float]:
        """Each strategy's mean final score."""
        return self._tally.points[0] / self.games, self._tally.points[1] / self.games

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """The games that a strategy lost by failing to move legally, each with its position."""
        return tuple(self._tally.forfeits)

    @property
    def title(self) -> str:
        """Who played, and how many games."""
        return f"{self.names[0]} against {self.names[1]}, {plural(self.games, 'game')}"

    def rows(self) -> list[tuple[str, str, str]]:
        """Each figure's name, value and interval, as text."""
        (low, high), (least, most) = self.win_rate_interval, self.spread_interval
        return [
            ("Win rate", f"{self.win_rate:.1%}", f"{low:.1%} to {high:.1%}"),
            ("Spread", f"{self.spread:+.1f}", f"{least:+.1f} to {most:+.1f}"),
            ("Won – tied – lost", f"{self.wins:,} – {self.ties:,} – {self.losses:,}", ""),
            ("Mean scores", "{:.1f} – {:.1f}".format(*self.mean_scores), ""),
        ]

    def plot(self) -> Picture:
        """A histogram of the games' spreads.

        >>> cw.match(cw.equity, cw.greedy, games=20, seed=1).plot()
        <chart: equity against greedy, 20 games>
        """
        return tally_chart(
            self._tally.spreads,
            title=self.title,
            label="spread: losses to the left of 0, wins to the right",
            step=_SPREAD_BAND,
            counted="games",
            signed=True,
        )

    def __repr__(self) -> str:
        low, high = self.win_rate_interval
        return (
            f"<{self.names[0]} against {self.names[1]}: won {self.win_rate:.1%} "
            f"({low:.1%} to {high:.1%}) of {plural(self.games, 'game')}, spread {self.spread:+.1f}"
            f"{', ' + plural(len(self.forfeits), 'forfeit') if self.forfeits else ''}>"
        )

    def _repr_html_(self) -> str:
        (low, high), (least, most) = self.win_rate_interval, self.spread_interval
        reach = min(500, 1.25 * max(40, abs(least), abs(most)))
        wins = interval_bar(low, high, (0, 1), 0.5)
        lead = interval_bar(least, most, (-reach, reach), 0)
        rows = [(*row, bar) for row, bar in zip(self.rows(), (wins, lead, "", ""), strict=True)]
        headings = ["", self.names[0], "95% interval", "The tick is an even match"]
        summary = table(headings, rows, caption=self.title)
        return stacked(summary, forfeit_card(self.forfeits)).markup


def forfeit_card(forfeits: tuple[Forfeit, ...]) -> Html:
    """A notice of the forfeits and the first one's cause, or nothing if there were none."""
    if not forfeits:
        return Html("")
    first = forfeits[0]
    text = f"{plural(len(forfeits), 'game')} forfeited. The first, by {first.strategy}: "
    return Html(card(escape(text + first.reason) + "<br>See <b>.forfeits</b>.", palette.BAD))
