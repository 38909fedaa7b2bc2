"""The course's charts, in one style that reads on a light or a dark page."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, cycle, groupby
from textwrap import wrap
from typing import Any

from crossword.display import palette
from crossword.display.html import table
from crossword.display.picture import (
    NARROWEST,
    SHAPES,
    Box,
    Dots,
    Label,
    Line,
    Mark,
    Picture,
    Point,
    Rule,
    Sketch,
)
from crossword.display.scales import (
    Scale,
    linear_scale,
    log_scale,
    named_scale,
    number_text,
    widest,
)
from crossword.errors import CrosswordError, plural, quoted

_ROOM = NARROWEST - 40  # pixels across the narrowest plot, where its ticks' labels must still fit
_NAME_PIXELS = 60  # a longer name goes above its bar, to leave room on a phone
_NAME_LETTERS = 26  # on one line
_MOST_MARKERS = 40  # on one line
_MOST_TEXT_ROWS = 40


def bar_chart(
    values: Mapping[str, float], *, title: str, label: str, log: bool = False, digits: int = 0
) -> Picture:
    """One labelled horizontal bar for each value, first at the top.

    `label` names the axis, and `digits` is the number of decimal places beside each bar.

    >>> print(bar_chart({"E": 12, "A": 9, "Q": 1}, title="Tiles in the bag", label="tiles"))
    <chart: Tiles in the bag>
    tiles
    E  12
    A  9
    Q  1
    """
    names = sorted(values) if _are_numbers(values) else list(values)
    lengths = _numbers(values[name] for name in names)
    texts = [number_text(length, f",.{digits}f") for length in lengths]
    wrapped = ["\n".join(wrap(str(name), _NAME_LETTERS)) for name in names]
    is_above = widest(wrapped) > _NAME_PIXELS
    # Heights are in pixels from the top.
    heads = [14 * (name.count("\n") + 1) + 2 if is_above else 0 for name in wrapped]
    middles = [bottom - 13 for bottom in accumulate(head + 26 for head in heads)]
    height = max(middles, default=13) + 13
    y = Scale(height, 0, {} if is_above else dict(zip(middles, wrapped, strict=True)))
    room = NARROWEST - widest(y.ticks.values()) - widest(texts) - 16
    shown = [length for length in lengths if _can_show(length, log)]
    if log:
        x = log_scale(shown, str(label), room=room)
    else:
        x = linear_scale(shown, str(label), room=room, unit=_unit(shown), from_zero=True)
    base = x.start if log else 0
    marks: list[Mark] = []
    for name, head, middle, length, text in zip(
        wrapped, heads, middles, lengths, texts, strict=True
    ):
        end = length if _can_show(length, log) else base
        marks.append(Box(((base, middle - 9), (end, middle + 9)), palette.SERIES[0]))
        marks.append(Line([(base, middle - 13), (base, middle + 13)], width=1))
        marks.append(Label((max(base, end), middle), text, after=True))
        if is_above:
            marks.append(Label((x.start, middle - 10 - head / 2), name, after=True))
    sketch = Sketch(x, y, marks, height, overhang=widest(texts) + 6)
    lines = [f"{name}  {text}" for name, text in zip(names, texts, strict=True)]
    return Picture(title, sketch, "\n".join([str(label), *lines]))


def line_chart(
    x: Sequence[float],
    series: Mapping[str, Sequence[float]],
    *,
    title: str,
    x_label: str,
    y_label: str,
    log: bool = False,
) -> Picture:
    """One line for each series, told apart by marker as well as by colour.

    `series` maps each line's name to its heights, one for each of `x`.

    >>> scores = {"Ann": [26, 40, 71], "Bo": [12, 55, 63]}
    >>> print(line_chart([1, 2, 3], scores, title="A close game", x_label="turn", y_label="score"))
    <chart: A close game>
    score
    turn  Ann  Bo
    1  26  12
    2  40  55
    3  71  63
    """
    across, places, x_texts = _level_scale(list(x), str(x_label))
    lines = {str(name): _numbers(heights) for name, heights in series.items()}
    marks: list[Mark] = []
    for (name, heights), colour, shape in zip(lines.items(), cycle(palette.SERIES), cycle(SHAPES)):
        if len(heights) != len(places):
            raise CrosswordError(
                f"{quoted(name)} has {plural(len(heights), 'height')}, "
                f"but x has {plural(len(places), 'value')}"
            )
        key = name if len(lines) > 1 else ""
        for run in _unbroken(zip(places, heights, strict=True), log):
            marks.append(Line(run, colour, 2, name=key))
            marks.append(Dots(_thinned(run, _MOST_MARKERS), colour, shape, name=key))
    shown = [y for heights in lines.values() for y in heights if _can_show(y, log)]
    up = log_scale(shown, str(y_label)) if log else linear_scale(shown, str(y_label))
    rows = list(zip(x_texts, *(map(_brief, heights) for heights in lines.values()), strict=True))
    text = table([x_label, *lines], _thinned(rows, _MOST_TEXT_ROWS), caption=str(y_label)).text
    return Picture(title, Sketch(across, up, marks), text)


def histogram(values: Sequence[float], *, title: str, label: str, step: int) -> Picture:
    """How often values fall in each band of width `step`, with the mean marked.

    >>> print(histogram([8, 12, 14, 26, 74], title="Five plays", label="points", step=10))
    <chart: Five plays>
    mean 26.8
    points  how many
    0 to under 10  1
    10 to under 20  2
    20 to under 30  1
    70 to under 80  1
    """
    return tally_chart(Counter(_numbers(values)), title=title, label=str(label), step=step)


def tally_chart(
    tally: Mapping[Any, int],
    *,
    title: str,
    label: str,
    step: float,
    counted: str = "how many",
    signed: bool = False,
) -> Picture:
    """A histogram of values that are already counted. If `signed`, those below 0 stand out."""
    [step] = _numbers([step])
    if not 0 < step < math.inf:
        raise CrosswordError(f"a histogram's step must be above 0, not {step:g}")
    if not tally or not all(map(math.isfinite, tally)):
        raise CrosswordError("a histogram needs at least one value, and each must be a number")
    bands: Counter[float] = Counter()
    for value, times in sorted(tally.items()):
        bands[value // step * step] += times
    mean = math.fsum(value * times for value, times in tally.items()) / bands.total()
    key = f"mean {number_text(mean, '+,.1f' if signed else ',.1f')}"
    marks: list[Mark] = [Rule(mean, upright=True, name=key)]
    for low, times in bands.items():
        corners = (low + 0.04 * step, 0), (low + 0.96 * step, times)
        marks.append(Box(corners, palette.SERIES[signed and low < 0]))
    x = linear_scale([min(bands), max(bands) + step], label, room=_ROOM, unit=step, grid=False)
    y = linear_scale(bands.values(), counted, unit=1, from_zero=True)
    rows = [(f"{_brief(low)} to under {_brief(low + step)}", n) for low, n in bands.items()]
    return Picture(title, Sketch(x, y, marks), table([label, counted], rows, caption=key).text)


def error_chart(ranges: Mapping[str, Point], *, title: str, label: str) -> Picture:
    """A row for each name, with a dot at its value and a bar for the margin to either side."""
    y = Scale(len(ranges) - 0.5, -0.5, dict(enumerate(ranges)))
    ends = [value + side * margin for value, margin in ranges.values() for side in (-1, 1)]
    x = linear_scale(ends, label, room=NARROWEST - widest(y.ticks.values()) - 20)
    marks: list[Mark] = []
    for row, (value, margin) in enumerate(ranges.values()):
        low, high = value - margin, value + margin
        marks.append(Line([(low, row), (high, row)], palette.SERIES[0], 2))
        for end in low, high:
            marks.append(Line([(end, row - 0.15), (end, row + 0.15)], palette.SERIES[0], 2))
        marks.append(Dots([(value, row)], palette.SERIES[0], radius=4))
    lines = [f"{name}  {value:.1f} ± {margin:.1f}" for name, (value, margin) in ranges.items()]
    return Picture(title, Sketch(x, y, marks, 26 * len(ranges)), "\n".join([label, *lines]))


def _level_scale(x: list[Any], label: str) -> tuple[Scale, list[float], list[str]]:
    """The axis for these values, with each one's place and text. Names are evenly spaced."""
    if _are_numbers(x):
        places = _numbers(x)
        shown = list(filter(math.isfinite, places))
        scale = linear_scale(shown, label, room=_ROOM, unit=_unit(shown), grid=False)
        return scale, places, list(map(_brief, places))
    texts = list(map(str, x))
    order = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return named_scale(list(order), label, room=_ROOM), [order[t] for t in texts], texts


def _are_numbers(values: Iterable[Any]) -> bool:
    return all(hasattr(v, "__float__") and not isinstance(v, str) for v in values)


def _numbers(values: Iterable[Any]) -> list[float]:
    """Numbers of any type as floats. None is a missing number."""
    numbers = []
    for value in values:
        try:
            numbers.append(math.nan if value is None else float(value))
        except (TypeError, ValueError):
            raise CrosswordError(f"a chart needs numbers, not {quoted(value)}") from None
    return numbers


def _unit(values: Iterable[float]) -> int:
    """1 if every value is whole, so that the ticks are too; or else 0."""
    return int(all(value.is_integer() for value in values))


def _can_show(value: float, log: bool) -> bool:
    return math.isfinite(value) and (value > 0 or not log)


def _unbroken(points: Iterable[Point], log: bool) -> list[list[Point]]:
    """The stretches of a line, which has a gap at each point that can't be shown."""
    runs = groupby(points, lambda point: math.isfinite(point[0]) and _can_show(point[1], log))
    return [list(run) for is_shown, run in runs if is_shown]


def _thinned(items: list[Any], most: int) -> list[Any]:
    return items[:: math.ceil(len(items) / most) or 1]


def _brief(value: float) -> str:
    if math.isnan(value):
        return "–"
    return number_text(value, ",.0f" if 1000 <= abs(value) < 1e15 else ".4g")
