"""Many reviews, added up for each player. A record takes the same room however many there are."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import NamedTuple

from crossword.analysis.look_ahead import looked_ahead
from crossword.analysis.review import Review
from crossword.analysis.turn_review import TurnReview, is_bingo
from crossword.engine import POINT
from crossword.notices import silence

WORST_SHOWN = 3
PUZZLES = 10  # of each kind
SUSPECTS = 15  # of each kind, since looking ahead clears some
ASSUMED = " (assumed)"  # after the name of a list that stood in for the players' own


class Mistake(NamedTuple):
    """A turn that lost points, and where it was played."""

    file: str
    turn: int  # counted from 1, over both players
    review: TurnReview


def _worst(mistakes: Iterable[Mistake], count: int) -> list[Mistake]:
    return sorted(mistakes, key=lambda each: -each.review.loss)[:count]


def confirmed(suspects: Iterable[Mistake], count: int, *, quick: bool) -> list[Mistake]:
    """The first few that are still mistakes after looking ahead, worst first."""
    if not quick:
        suspects = (each._replace(review=looked_ahead(each.review)) for each in suspects)
    with silence():
        return _worst(islice((each for each in suspects if each.review.loss), count), count)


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
    worst_bingos: list[Mistake] = field(default_factory=list)  # those missed, by equity
    worst_others: list[Mistake] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The name, however its case and its spaces were typed."""
        return key_of(self.name)

    def plus(self, other: "Record") -> "Record":
        """With another record of the same player counted too."""
        sums = {e.name: getattr(self, e.name) + getattr(other, e.name) for e in fields(self)[1:]}
        sums |= {name: _worst(sums[name], SUSPECTS) for name in ("worst_bingos", "worst_others")}
        return Record(self.name, **sums)

    def worst(self, *, quick: bool) -> list[Mistake]:
        """The few worst turns."""
        suspects = _worst(self.worst_bingos + self.worst_others, SUSPECTS)
        return confirmed(suspects, WORST_SHOWN, quick=quick)

    def puzzles(self, *, quick: bool) -> list[Mistake]:
        """The missed bingos and then the worst other turns, to be solved again, costliest first."""
        kinds = self.worst_bingos, self.worst_others
        found = (confirmed(kind, PUZZLES, quick=quick) for kind in kinds)
        return [
            each for kind in found for each in sorted(kind, key=lambda m: -m.review.chance_lost)
        ]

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


def key_of(name: str) -> str:
    """What stays the same in a name, however its case and its spaces are typed."""
    return " ".join(name.replace("_", " ").split()).casefold()


def with_records(players: Mapping[str, Record], records: Iterable[Record]) -> dict[str, Record]:
    """The players by their keys, with these records counted too."""
    added = dict(players)
    for record in records:
        added[record.key] = added[record.key].plus(record) if record.key in added else record
    return added


def in_order(players: Mapping[str, Record]) -> list[Record]:
    """Whoever played most first."""
    return sorted(players.values(), key=lambda record: (-record.games, record.key))


def records_of(review: Review, file: str) -> list[Record]:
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
        if lost and not judged.repeated:
            kind = totals.worst_bingos if judged.missed_bingo else totals.worst_others
            kind.append(Mistake(file, number, judged))
        records[turn.player] = records[turn.player].plus(totals)
    return records
