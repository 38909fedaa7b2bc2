"""The exam's card: a row for each lesson at which it was taken."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from crossword.core.position import Position
from crossword.course.checking.plain_numba import NOT_COMPILED
from crossword.display import palette
from crossword.display.html import badge, card, markup, table
from crossword.errors import plural

OPPONENTS = ("beginner", "greedy", "equity")
_HEADINGS = ["Player", "Agrees", "Speed", *(f"Beats {name}" for name in OPPONENTS)]
_MOST_NAMED = 6


class Wins(NamedTuple):
    """A match, with the share of it that was won, and the 95% interval for that share."""

    games: int
    share: float
    low: float
    high: float
    forfeits: int
    reason: str = ""  # for the first forfeit


@dataclass(frozen=True)
class Result:
    """One exam. `speed` is a multiple of lesson 5's player's, and is measured only after a pass."""

    lesson: int
    code: str  # a fingerprint
    agreed: int | None  # None if it failed in a first trial, as plain Python
    positions: int
    speed: float | None
    borrowed: list[str]
    is_plain: bool  # did code run as plain Python that would be compiled elsewhere?
    wins: dict[str, Wins]


@dataclass(frozen=True)
class ExamCard:
    """The results so far, with this exam's last. `failure` is a position that it failed."""

    results: list[Result]
    problem: str = ""
    failure: tuple[Position, str] | None = None
    broken: str = ""  # what fails it, whatever top_move's agreement
    way_to_play: str = "run my_player.exam(games=100)"

    @property
    def passed(self) -> bool:
        """Do both doors work?"""
        return bool(self.results) and not (self.failure or self.broken)

    def __repr__(self) -> str:
        board = [str(self.failure[0].board)] if self.failure else []
        shown = [self._title(), *self._lines(), *self._notes(), *board]
        return "\n".join(filter(None, shown))

    def _repr_html_(self) -> str:
        colour, sign = (palette.GOOD, "✓") if self.passed else (palette.BAD, "✗")
        body = f"<b>{badge(sign, colour)} {escape(self._title())}</b>"
        body += table(_HEADINGS, self._rows()).markup if self.results else ""
        for note in self._notes():
            body += f"<div style='white-space:pre-wrap;margin-top:4px'>{escape(note)}</div>"
        return card(body + (markup(self.failure[0]) if self.failure else ""), colour)

    def _title(self) -> str:
        if not self.results:
            return "The exam can't be taken."
        now = self.results[-1]
        if self.passed:
            return f"Passed: top_move agrees with MAGPIE on all {now.positions} positions."
        if self.broken:
            return f"Not passed: {self.broken}."
        if now.agreed is None:
            return "Not passed: top_move fails in a first trial, with a dozen words."
        return f"Not passed: top_move agrees with MAGPIE on {now.agreed} of {now.positions}."

    def _rows(self) -> list[list[str]]:
        return [
            [f"Lesson {each.lesson}" + "*" * bool(each.borrowed), _agreed(each), _speed(each)]
            + [_wins(each.wins.get(name)) for name in OPPONENTS]
            for each in self.results
        ]

    def _lines(self) -> list[str]:
        rows = [_HEADINGS, *self._rows()] if self.results else []
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    def _notes(self) -> list[str]:
        if not self.results:
            return [self.problem]
        now, notes = self.results[-1], []
        if self.failure:
            notes.append(
                f"With the rack {self.failure[0].rack} on this board, it {self.failure[1]}"
            )
        elif now.speed is not None:
            notes.append("Speed is a multiple of that of the package's player from lesson 5.")
            games = min((each.games for each in now.wins.values()), default=0)
            notes.append(
                f"Each match has {plural(games, 'game')}, and shows its 95% interval."
                if now.wins
                else f"For the matches, which take minutes, {self.way_to_play}"
            )
        if forfeits := sum(each.forfeits for each in now.wins.values()):
            reason = next(each.reason for each in now.wins.values() if each.forfeits)
            notes.append(f"It forfeited {plural(forfeits, 'game')}. In the first: {reason}")
        if any(each.borrowed for each in self.results):
            notes.append("* marks a player that had borrowed parts when it took the exam.")
        if now.borrowed:
            more = len(now.borrowed) - _MOST_NAMED
            names = ", ".join(now.borrowed[-_MOST_NAMED:]) + f" and {more} more" * (more > 0)
            notes.append(f"Still borrowed from the package: {names}.")
        notes += [NOT_COMPILED] * now.is_plain
        return [*filter(None, [*notes, self.problem] if self.passed else [self.problem, *notes])]


def _agreed(result: Result) -> str:
    return "–" if result.agreed is None else f"{result.agreed} of {result.positions}"


def _speed(result: Result) -> str:
    if result.speed is None:
        return "–"
    return f"{result.speed:.{int(result.speed < 10)}f} ×" + ", not compiled" * result.is_plain


def _wins(wins: Wins | None) -> str:
    return f"{wins.share:.0%} ({100 * wins.low:.0f} to {100 * wins.high:.0f})" if wins else "–"
