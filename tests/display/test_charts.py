import math
import re
import subprocess
import sys
from base64 import b64decode
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import crossword as cw
from crossword.course import bar_chart, beside, histogram, line_chart
from crossword.course.figures.graphs import draw_graph
from crossword.course.figures.prefix_tree import prefix_tree
from crossword.display.scales import linear_scale, log_scale, widest

ODD_TEXT = "<b>'$x^$\"&"


def bars(values, **options):
    return bar_chart(values, title="T", label="L", **options)


def lines(x, series, **options):
    return line_chart(x, series, title="T", x_label="X", y_label="Y", **options)


def odd_charts():
    texts = {"title": ODD_TEXT, "label": ODD_TEXT}
    series = {ODD_TEXT: [1, 2], "_b": [2, 1]}
    return [
        bar_chart({ODD_TEXT: 1}, **texts),
        histogram([1, 2], step=1, **texts),
        line_chart([ODD_TEXT, "b"], series, title=ODD_TEXT, x_label=ODD_TEXT, y_label=ODD_TEXT),
        draw_graph({ODD_TEXT: {"$": True}}, ODD_TEXT),
    ]


def shapes(chart, tag):
    """The attributes of each such shape in the plot, whose picture follows the legend's."""
    picture = re.findall(r"base64,([^']*)", chart._repr_html_())[-1]
    return [e.attrib for e in ElementTree.fromstring(b64decode(picture)).iterfind(f".//{{*}}{tag}")]


def percents(chart, tag, attribute):
    return [float(shape[attribute].rstrip("%")) for shape in shapes(chart, tag)]


def words(chart):
    return [unescape(text) for text in re.findall(r">([^<]+)<", chart._repr_html_())]


def tick_place(chart, text):
    return float(re.search(rf"left:([\d.]+)%[^>]*padding-top[^>]*>{text}<", chart._repr_html_())[1])


def test_bars_run_from_zero_to_their_values_on_the_axis():
    chart = bars({"a": 20, "b": -10, "c": 0})
    lefts, widths = percents(chart, "rect", "x"), percents(chart, "rect", "width")
    low, zero, high = (tick_place(chart, text) for text in ("−10", "0", "20"))
    assert lefts == [zero, low, zero]
    assert widths == pytest.approx([high - zero, zero - low, 0], abs=0.02)
    assert percents(chart, "rect", "y") == sorted(percents(chart, "rect", "y"))


def test_a_log_scale_gives_equal_multiples_equal_lengths():
    chart = bars({"a": 1, "b": 10, "c": 100, "none": 0}, log=True)
    a, b, c, none = percents(chart, "rect", "width")
    assert a > none == 0
    assert c - b == pytest.approx(b - a, abs=0.02)
    assert "L (log scale)" in words(chart)


def test_a_histogram_counts_each_band_and_marks_the_mean():
    chart = histogram([-1, 0, 9, 10, 22, 20], title="T", label="L", step=10)
    heights = percents(chart, "rect", "height")
    assert [round(height / heights[0]) for height in heights] == [1, 2, 1, 2]
    assert "mean 10.0" in words(chart)
    assert f"left:{tick_place(chart, '10'):g}%;top:0;height:100%" in chart._repr_html_()


def test_lines_rise_with_their_values_and_differ_by_more_than_colour():
    chart = lines([1, 2, 4], {"up": [1, 2, 4], "down": [4, 2, 1]})
    assert percents(chart, "use", "x")[:3] == [tick_place(chart, text) for text in "124"]
    heights = percents(chart, "use", "y")
    assert heights[:3] == sorted(heights[:3], reverse=True) == heights[:2:-1]
    assert len(shapes(chart, "circle")) == len(shapes(chart, "polygon")) == 1
    assert {"up", "down", "X", "↑ Y"} <= set(words(chart))


@pytest.mark.parametrize("missing", [None, math.nan, math.inf, 0])
def test_a_line_has_a_gap_where_a_value_cannot_be_shown(missing):
    chart = lines(range(7), {"a": [1, 2, 3, missing, 3, 2, 1]}, log=True)
    assert [len(line["points"].split()) for line in shapes(chart, "polyline")] == [3, 3]


@pytest.mark.parametrize("kind", [np.float32, np.int64, Fraction, Decimal])
def test_any_kind_of_number_draws_the_same(kind):
    def drawn(x):
        charts = bars(dict(zip("abc", x, strict=True))), lines(x, {"a": x})
        return beside(*charts, histogram(x, title="T", label="L", step=x[1])).markup

    assert drawn(np.array([kind(n) for n in (1, 2, 7)])) == drawn([1, 2, 7])


def test_numbers_as_names_are_in_order_and_names_as_x_are_ticks():
    assert str(bars(Counter([7, 2, 7]))).splitlines()[2:] == ["2  1", "7  2"]
    chart = lines(["May", "June"], {"a": [1, 2]})
    assert [tick_place(chart, month) for month in ("May", "June")] == [25, 75]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    "values", [[], [0], [5], [-5], [3, 3], [1e-9, 2e-9], [1, 1e30], [0.1, 0.3]]
)
def test_awkward_values_stay_inside_the_plot(values, log):
    x = range(len(values))
    for chart in bars(dict(enumerate(values)), log=log), lines(x, {"a": values}, log=log):
        places = percents(chart, "use", "y") + percents(chart, "rect", "width")
        assert all(0 <= place <= 100 for place in places)
        assert "T" in words(chart)


@pytest.mark.parametrize("room", [120, 180, 600])
@pytest.mark.parametrize("values", [(0, 1), (0.01, 0.04), (-150, 150), (388, 412), (3, 13_700)])
def test_ticks_say_where_they_are_and_do_not_collide(values, room):
    scale = linear_scale(values, "", room=room)
    assert [float(t.replace(",", "").replace("−", "-")) for t in scale.ticks.values()] == (
        pytest.approx(list(scale.ticks))
    )
    for each in scale, log_scale(values, "", room=room):
        first, second, *_ = each.ticks
        assert (each.share(second) - each.share(first)) * room > widest(each.ticks.values())


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: lines([1, 2], {"a": [1]}), "'a' has 1 height, but x has 2 values"),
        (lambda: bars({"a": "many"}), "needs numbers, not 'many'"),
        (lambda: histogram([], title="T", label="L", step=1), "at least one value"),
        (lambda: histogram([1], title="T", label="L", step=0), "above 0"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, message):
    with pytest.raises(cw.CrosswordError, match=message):
        draw()


def test_users_text_stays_text_in_markup_that_an_untrusted_notebook_keeps():
    for chart in odd_charts():
        html = chart._repr_html_()
        assert ODD_TEXT in words(chart)
        assert not re.search(r"<b>|'\$|<style|<svg|var\(|transform|currentColor", html)


def test_a_notebook_stores_html_and_the_numbers_as_text():
    data, _ = DisplayFormatter().format(bars({"a": 1234.56}, digits=1))
    assert data.keys() == {"text/html", "text/plain"}
    assert data["text/plain"] == "<chart: T>\nL\na  1,234.6"


def test_a_prefix_tree_shows_each_string_with_its_fate():
    chart = prefix_tree("AT", cw.Lexicon(["at"]))
    assert {"start", "A", "AT ✓", "T ✗", "TA"} <= set(words(chart))
    assert str(chart).endswith("word: AT\nprefix: start A\ndead end: T\nnever tried: TA")


def test_charts_need_no_other_package():
    code = """
import sys
sys.modules.update(matplotlib=None, numpy=None, PIL=None)
import crossword as cw
from crossword.course import bar_chart, beside, histogram, line_chart
from crossword.course.figures.prefix_tree import prefix_tree
chart = bar_chart({"a": 1}, title="T", label="L")
line = line_chart([1], {"a": [1]}, title="T", x_label="X", y_label="Y")
tree = prefix_tree("AT", cw.Lexicon(["at"]))
print(beside(chart, line, tree, histogram([1], title="T", label="L", step=1)).markup.count("<img"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "4"
