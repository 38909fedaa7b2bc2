"""Many reviews, added up for each player. A record takes the same room however many there are."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from crossword.analysis.review import Review
from crossword.analysis.turn_review import is_bingo
from crossword.core.position import Position
from crossword.engine import POINT

WORST_KEPT = 3
ASSUMED = " (assumed)"  # after the name of a list that stood in for the players' own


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
    withdrawn: int = 0
    challenges_lost: int = 0
    turns_not_judged: int = 0
    word_lists: Counter[str] = field(default_factory=Counter)  # games, by the list that judged them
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
            "withdrawn": self.withdrawn,
            "challenges_lost": self.challenges_lost,
            "turns_not_judged": self.turns_not_judged,
            "word_lists": ", ".join(sorted(self.word_lists)),
        }


def records_of(review: Review, file: str, as_line: Callable[[Position], str]) -> list[Record]:
    """Each player's record in one game."""
    game, word_list = review.game, review.word_list + ASSUMED * review.list_is_assumed
    records = [
        Record(name, 1, int(not game.over), points, word_lists=Counter([word_list]))
        for name, points in zip(game.names, game.scores, strict=True)
    ]
    for number, judged in enumerate(review.turns, 1):
        turn, lost = judged.turn, round(judged.loss * POINT)
        totals = Record("", phonies=int(bool(judged.phonies)))
        totals.bingos = int(is_bingo(turn.move) and turn.stands)
        totals.withdrawn, totals.challenges_lost = turn.withdrawn, bool(turn.lost_challenge)
        totals.bingos_missed = int(judged.missed_bingo is not None)
        if not judged.is_judged:
            totals.turns_not_judged = 1
        elif judged.endgame:
            totals.endgame_lost = lost
        else:
            totals.turns_judged, totals.equity_lost = 1, lost
        if lost:
            told = str(turn), str(judged.best), as_line(turn.position)
            totals.worst = [BadTurn(judged.loss, file, number, *told)]
        records[turn.player].add(totals)
    return records
