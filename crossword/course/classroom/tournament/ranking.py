"""A tournament's results as a ranked list and a spreadsheet."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from crossword.analysis.intervals import mean_and_error, wilson_interval
from crossword.arena.match_result import MatchResult, Outcome, Tally
from crossword.arena.tournament import Pair, Standings
from crossword.course.classroom.documents import spreadsheet
from crossword.course.classroom.tournament.games import Record, game_seed
from crossword.course.classroom.tournament.luck import Luck, luck_of
from crossword.course.classroom.tournament.own_code import Uses, described
from crossword.course.classroom.tournament.schedule import Plan, Played, strength
from crossword.errors import CrosswordError

HEADINGS = (
    *("Rank", "Name", "Win rate", "95% interval", "Could be", "Best?"),
    *("Rating", "Games", "Forfeits"),
)
FINAL, QUALIFYING = "final", "qualifying"


class Place(NamedTuple):
    """How one player did in the last `stage` that it reached, if there were two.

    Its long-run win rate there is from `low` to `high`, 95% of the time. Its rating, its
    forfeits and the places that it could deserve come from all of its games.
    """

    rank: int
    name: str
    win_rate: float
    low: float
    high: float
    rating: int
    games: int
    forfeits: int
    first_forfeit: str
    highest_place: int
    lowest_place: int
    chance_of_best: float
    spread: float
    stage: str
    not_its_own: str

    def cells(self) -> list[object]:
        """Its row under `HEADINGS`."""
        rates = f"{self.win_rate:.1%}", f"{self.low:.1%} to {self.high:.1%}"
        places = " to ".join(map(str, sorted({self.highest_place, self.lowest_place})))
        best = f"{min(self.chance_of_best, 0.99):.0%}"  # no games can make it certain
        return [self.rank, self.name, *rates, places, best, self.rating, self.games, self.forfeits]


class Absent(NamedTuple):
    """An entry that is left out for a `reason`, or else barred for what it `uses`."""

    name: str
    reason: str
    uses: Uses

    def __str__(self) -> str:
        return f"barred: it {described(self.uses)}" if self.uses else f"left out: {self.reason}"


class Results(NamedTuple):
    """All that a tournament found."""

    seed: int
    clock: float
    plan: Plan | None
    fixed: list[str]  # the teacher's opponents, who are not ranked
    records: list[Record]
    standings: Standings
    places: list[Place]
    uses: Mapping[str, Uses]
    absent: list[Absent]

    @property
    def repeat(self) -> str:
        """The options that play the same games again."""
        plan = " --plan {} {} {}".format(*self.plan) if self.plan else ""
        return f"--seed {self.seed}{plan}"

    def aliases(self) -> dict[str, str]:
        """Another name for each entry, drawn by lot, and for each of the teacher's files."""
        names = sorted(
            [*(p.name for p in self.places if p.name in self.uses), *(e.name for e in self.absent)],
            key=lambda name: game_seed(self.seed, (name, "alias"), 0),
        )
        files = [name for name in self.fixed if ".py" in name.lower()]
        return {name: f"Player {number}" for number, name in enumerate(names, 1)} | {
            name: f"Opponent {number}" for number, name in enumerate(files, 1)
        }

    def sheet(self, aliases: Mapping[str, str]) -> bytes:
        """A CSV with a row for each player, and then for each entry that could not play."""
        rows: list[dict[str, object]] = [place._asdict() for place in self.places]
        for each in self.absent:
            row = {"name": each.name, "games": 0, "forfeits": 0, "first_forfeit": str(each)}
            rows.append(row | {"not_its_own": described(each.uses)})
        plan = " ".join(map(str, self.plan or ()))
        for row in rows:
            row |= {"seed": self.seed, "plan": plan, "alias": aliases.get(str(row["name"]), "")}
        columns = [*Place._fields, "plan", *["alias"] * bool(aliases)]
        columns.insert(columns.index("first_forfeit") + 1, "seed")
        cells = ([row.get(column, "") for column in columns] for row in rows)
        rounded = ([round(c, 4) if isinstance(c, float) else c for c in row] for row in cells)
        return spreadsheet([[column.replace("_", " ") for column in columns], *rounded])


def results_of(
    played: Played,
    players: Sequence[str],
    fixed: list[str],
    uses: Mapping[str, Uses],
    absent: list[Absent],
    seed: int,
    clock: float,
) -> Results:
    """Rank the players. No game of a barred player counts, however late it was found out."""
    known = {*players, *fixed}
    first, final = ([r for r in stage if known.issuperset(r.names)] for stage in played[:2])
    if not (records := first + final):
        raise CrosswordError("a tournament needs two strategies or more")
    standings, every = _standings(records, seed), _by_player(records)
    players = [name for name in players if name in every]
    in_first, in_final, luck = _by_player(first), _by_player(final), luck_of(players, records)
    last = {name: in_final.get(name) or in_first[name] for name in players}

    def key(name: str) -> tuple[float, ...]:
        wins, spread = strength(name, last[name])
        return name in in_final, wins / len(last[name]), spread if played.plan else 0

    keys, places = {name: key(name) for name in players}, []
    for name in sorted(players, key=keys.__getitem__, reverse=True):
        rank = 1 + sum(other > keys[name] for other in keys.values())
        place = _place(rank, name, last[name], every[name], standings.ratings[name], luck[name])
        stage = (FINAL if name in in_final else QUALIFYING) if played.plan else ""
        places.append(place._replace(stage=stage, not_its_own=described(uses.get(name, {}))))
    return Results(seed, clock, played.plan, fixed, records, standings, places, uses, absent)


def _by_player(records: list[Record]) -> dict[str, list[Record]]:
    games = defaultdict(list)
    for record in records:
        for name in record.names:
            games[name].append(record)
    return games


def _standings(records: list[Record], seed: int) -> Standings:
    tallies: dict[Pair, Tally] = defaultdict(Tally)
    for record in records:
        first, second = sorted(record.names)
        mine, theirs = (record.scores[record.names.index(name)] for name in (first, second))
        tallies[first, second].add_deal([Outcome(mine, theirs, record.half_points(first))])
    return Standings({pair: MatchResult(pair, seed, tallies[pair]) for pair in sorted(tallies)})


def _place(
    rank: int, name: str, last: list[Record], every: list[Record], rating: int, luck: Luck
) -> Place:
    deals = Counter((1, record.half_points(name)) for record in last)
    rate, error = (each / 2 for each in mean_and_error(deals))
    reasons = [record.reason for record in every if record.forfeiter == name]
    low, high = wilson_interval(rate, error, len(last))
    played = rating, len(last), len(reasons), "".join(reasons[:1])
    places = min(rank, luck.highest), max(rank, luck.lowest), luck.chance_of_best
    spread = math.fsum(record.spread(name) for record in last) / len(last)
    return Place(rank, name, rate, low, high, *played, *places, spread, "", "")
