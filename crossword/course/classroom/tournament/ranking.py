"""A tournament's results as a ranked list, a spreadsheet and a page."""

from collections import Counter
from collections.abc import Collection, Mapping
from html import escape
from typing import NamedTuple

from crossword.analysis.intervals import mean_and_error, wilson_interval
from crossword.arena.match_result import Tally
from crossword.arena.tournament import Pair, Standings
from crossword.course.classroom.documents import page, spreadsheet
from crossword.display import palette
from crossword.errors import plural

HEADINGS = ("Rank", "Name", "Win rate", "95% interval", "Rating", "Games", "Forfeits")
_STYLE = f"""
body {{ max-width: 60em; font-size: 20px }}
table {{ border-collapse: collapse; width: 100% }}
th {{ background: {palette.FRAME}; color: {palette.FRAME_TEXT};
  position: sticky; top: 0; z-index: 1 }}
th, td {{ padding: .25em .5em; text-align: right; white-space: nowrap }}
tr > :nth-child(2) {{ text-align: left; white-space: normal }}
tr:nth-child(odd) {{ background: {palette.PAPER} }}
.scale {{ position: relative; min-width: 10em; height: .8em; background: {palette.RULE} }}
.scale div {{ position: absolute; height: 100%; background: {palette.SERIES[0]} }}
.scale .rate {{ width: 3px; margin: -.2em 0 0 -1px; height: 1.2em; background: {palette.INK} }}
"""


class Place(NamedTuple):
    """How one player did. Its long-run win rate is from `low` to `high`, 95% of the time."""

    rank: int
    name: str
    win_rate: float
    low: float
    high: float
    rating: int
    games: int
    forfeits: int
    first_forfeit: str

    def cells(self) -> list[object]:
        """Its row under `HEADINGS`."""
        rates = f"{self.win_rate:.1%}", f"{self.low:.1%} to {self.high:.1%}"
        return [self.rank, self.name, *rates, self.rating, self.games, self.forfeits]


def ranked(
    names: Collection[str], tallies: Mapping[Pair, Tally], ratings: Mapping[str, int]
) -> list[Place]:
    """The players by their win rates. Those who are level share a rank."""
    places = [_place(name, tallies, ratings[name]) for name in names if name in ratings]
    return [
        place._replace(rank=1 + sum(other.win_rate > place.win_rate for other in places))
        for place in sorted(places, key=lambda place: -place.win_rate)
    ]


def _place(name: str, tallies: Mapping[Pair, Tally], rating: int) -> Place:
    own = {pair: tally for pair, tally in tallies.items() if name in pair}
    deals = Counter[tuple[int, int]]()
    for pair, tally in own.items():
        for (games, half_points), times in tally.deal_results.items():
            deals[games, half_points if name == pair[0] else 2 * games - half_points] += times
    rate, error = (each / 2 for each in mean_and_error(deals))
    reasons = [f.reason for tally in own.values() for f in tally.forfeits if f.strategy == name]
    games = sum(tally.outcomes.total() for tally in own.values())
    low, high = wilson_interval(rate, error, deals.total())
    return Place(0, name, rate, low, high, rating, games, len(reasons), "".join(reasons[:1]))


class Results(NamedTuple):
    """All that a tournament found. `left_out` has the reason for each file that didn't play."""

    seed: int
    games: int
    fixed: list[str]  # if there are any, the players met only these
    standings: Standings
    places: list[Place]
    left_out: dict[str, str]

    def sheet(self) -> bytes:
        """A CSV with a row for each player, and then for each file that could not play."""
        headings = [name.replace("_", " ") for name in Place._fields]
        rows = [[round(c, 4) if isinstance(c, float) else c for c in row] for row in self.places]
        for name, reason in self.left_out.items():
            rows.append(["", name, "", "", "", "", 0, 0, f"left out: {reason}"])
        return spreadsheet([[*headings, "seed"], *([*row, self.seed] for row in rows)])

    def page(self) -> bytes:
        """The list in large type, with each interval drawn on a scale from 0 to 100%."""
        headings = [*HEADINGS[:4], "0 to 100%", *HEADINGS[4:]]
        rows = ["".join(f"<th>{heading}</th>" for heading in headings)]
        for place in self.places:
            cells = [escape(str(cell)) for cell in place.cells()]
            bar = f'<div style="left:{place.low:.1%};width:{place.high - place.low:.1%}"></div>'
            tick = f'<div class="rate" style="left:{place.win_rate:.1%}"></div>'
            cells.insert(4, f'<div class="scale">{bar}{tick}</div>')
            rows.append("".join(f"<td>{cell}</td>" for cell in cells))
        table = "\n".join(f"<tr>{row}</tr>" for row in rows)
        others = escape(" and ".join(self.fixed)) or "each of the others"
        body = f"""<p>Each played {plural(self.games, "game")} against {others}.
Where two bars overlap by much, luck may have decided the order.</p>
<table>{table}</table>
<p>The deals came from the seed {self.seed}.</p>"""
        return page("Class tournament", body, _STYLE)
