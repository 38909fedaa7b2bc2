"""Results with their margins, many in one chart."""

from collections.abc import Mapping, Sequence

from crossword.display import palette
from crossword.display.picture import Dots, Line, Mark, Picture, Rule, Sketch
from crossword.display.plots import error_chart
from crossword.display.scales import linear_scale

Result = tuple[float, float]  # a win rate and its margin, as shares from 0 to 1


def interval_chart(results: Sequence[Result], *, truth: float, title: str) -> Picture:
    """Each match's win rate and interval, with those that miss the true rate picked out.

    >>> print(interval_chart([(0.55, 0.1), (0.7, 0.1)], truth=0.5, title="Two matches"))
    <chart: Two matches>
    Matches whose interval misses 50%: 2
    """
    marks: list[Mark] = [Rule(100 * truth, name="the long run")]
    ends, misses = [100 * truth], []
    for number, (rate, margin) in enumerate(results, 1):
        low, high = rate - margin, rate + margin
        missed = not low <= truth <= high
        colour, name = palette.SERIES[missed], "misses it" if missed else "holds it"
        dot, shape = [(number, 100 * rate)], "diamond" if missed else "circle"
        marks.append(Line([(number, 100 * low), (number, 100 * high)], colour, 1.5 + missed))
        marks.append(Dots(dot, colour, shape, 2.5 + 1.5 * missed, name))
        ends += [100 * low, 100 * high]
        misses += [str(number)] * missed
    x = linear_scale([1, len(results)], "match", unit=1, grid=False)
    text = f"Matches whose interval misses {truth:.0%}: {', '.join(misses) or 'none'}"
    return Picture(title, Sketch(x, linear_scale(ends, "win rate (%)"), marks), text)


def win_rate_chart(results: Mapping[str, Result], *, title: str) -> Picture:
    """A row for each player, with a dot at its win rate and a bar for the margin.

    >>> print(win_rate_chart({"saver": (0.55, 0.02)}, title="Against greedy"))
    <chart: Against greedy>
    win rate (%)
    saver  55.0 ± 2.0
    """
    ranges = {name: (100 * rate, 100 * margin) for name, (rate, margin) in results.items()}
    return error_chart(ranges, title=title, label="win rate (%)")
