"""Many confidence intervals in one chart."""

from collections.abc import Sequence

from crossword.arena.match_result import MatchResult
from crossword.display import palette
from crossword.display.picture import Dots, Line, Mark, Picture, Rule, Sketch
from crossword.display.scales import linear_scale


def interval_chart(results: Sequence[MatchResult], *, truth: float, title: str) -> Picture:
    """Each match's win rate and interval, with those that miss the true rate picked out.

    `results` are from `match`, and `truth` is a share from 0 to 1.

    >>> results = [cw.match(cw.greedy, cw.greedy, games=2, seed=seed) for seed in (1, 2)]
    >>> interval_chart(results, truth=0.5, title="Greedy against itself")
    <chart: Greedy against itself>
    """
    marks: list[Mark] = [Rule(100 * truth, name="the true rate")]
    ends, misses = [100 * truth], []
    for number, result in enumerate(results, 1):
        low, high = result.win_rate_interval
        missed = not low <= truth <= high
        colour, name = palette.SERIES[missed], "misses it" if missed else "holds it"
        dot, shape = [(number, 100 * result.win_rate)], "diamond" if missed else "circle"
        marks.append(Line([(number, 100 * low), (number, 100 * high)], colour, 1.5 + missed))
        marks.append(Dots(dot, colour, shape, 2.5 + 1.5 * missed, name))
        ends += [100 * low, 100 * high]
        misses += [str(number)] * missed
    x = linear_scale([1, len(results)], "match", unit=1, grid=False)
    text = f"Matches whose interval misses {truth:.0%}: {', '.join(misses) or 'none'}"
    return Picture(title, Sketch(x, linear_scale(ends, "win rate (%)"), marks), text)
