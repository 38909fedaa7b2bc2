"""Many reviews, added up for each player. A record takes the same room however many there are."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from crossword.analysis.review import Review, is_bingo
from crossword.core.position import Position
from crossword.engine import POINT

WORST_KEPT = 3


class BadTurn(NamedTuple):
    """A turn that lost points, with its position as a line of text."""

    loss: float
    file: str
    turn: int  # counted from 1, over both players
    move: str
    best: str
    cgp: str


@dataclass
class Record:
    """One player's totals. Losses are in hundredths, so that they add up in any order."""

    name: str
    games: int = 0
    unfinished: int = 0
    points: int = 0
    turns_judged: int = 0  # by equity, which leaves out the endgame
    equity_lost: int = 0
    endgame_lost: int = 0
    bingos: int = 0
    bingos_missed: int = 0
    phonies: int = 0
    worst: list[BadTurn] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The name, however its case and its spaces were typed."""
        return " ".join(self.name.replace("_", " ").split()).casefold()

    def add(self, other: "Record") -> None:
        """Count another record of the same player too."""
        for each in fields(self)[1:]:
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))
        self.worst = sorted(self.worst, key=lambda turn: -turn.loss)[:WORST_KEPT]

    def figures(self) -> dict[str, object]:
        """The figures to report, by column. The loss a turn is None if no turn was judged."""
        a_turn = (
            round(self.equity_lost / POINT / self.turns_judged, 2) if self.turns_judged else None
        )
        return {
            "player": self.name,
            "games": self.games,
            "unfinished": self.unfinished,
            "mean_score": round(self.points / self.games, 1),
            "equity_lost_a_turn": a_turn,
            "endgame_points_lost": self.endgame_lost // POINT,
            "bingos": self.bingos,
            "bingos_missed": self.bingos_missed,
            "phonies": self.phonies,
        }


def records_of(review: Review, file: str, as_line: Callable[[Position], str]) -> list[Record]:
    """Each player's record in one game."""
    game = review.game
    records = [
        Record(name, 1, int(not game.over), points)
        for name, points in zip(game.names, game.scores, strict=True)
    ]
    for number, judged in enumerate(review.turns, 1):
        turn, lost = judged.turn, round(judged.loss * POINT)
        totals = Record("", phonies=int(bool(judged.phonies)))
        totals.bingos = int(is_bingo(turn.move) and not turn.withdrawn)
        totals.bingos_missed = int(judged.missed_bingo is not None)
        if judged.endgame:
            totals.endgame_lost = lost
        elif not judged.skipped:
            totals.turns_judged, totals.equity_lost = 1, lost
        if lost:
            told = str(turn), str(judged.best), as_line(turn.position)
            totals.worst = [BadTurn(judged.loss, file, number, *told)]
        records[turn.player].add(totals)
    return records
