"""Charts and diagrams: marks on two scales, drawn as HTML for a light or dark page of any width.

Words and axes are HTML, so they take the page's colour and keep their size on a phone. The
shapes are one transparent picture, which stretches beneath them. It is SVG inside an `<img>`,
because an untrusted notebook shows pictures but no `<svg>` element.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from crossword.display import palette
from crossword.display.html import FONT
from crossword.display.scales import Scale, widest

Point = tuple[float, float]
_Place = Callable[[Point], Point]

NARROWEST = 220  # pixels, which is what JupyterLab gives an output on a phone

# The corners of each marker but the circle, for a radius of 1 and with y running down.
SHAPES: dict[str, Sequence[Point]] = {
    "circle": (),
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.3), (1.2, 0.9), (-1.2, 0.9)),
    "diamond": ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    "wedge": ((0, 1.3), (1.2, -0.9), (-1.2, -0.9)),
    "bow": ((-1.1, -1.1), (1.1, 1.1), (1.1, -1.1), (-1.1, 1.1)),
}


class Line(NamedTuple):
    """A line through points. With `arrow`, it has a head that many pixels short of its end."""

    points: Sequence[Point]
    colour: str = palette.LINE
    width: float = 1.5
    dotted: bool = False
    arrow: int = 0
    name: str = ""


class Dots(NamedTuple):
    """A marker at each point."""

    points: Sequence[Point]
    colour: str
    shape: str = "circle"
    radius: float = 3
    name: str = ""


class Box(NamedTuple):
    """A filled rectangle between two opposite corners."""

    points: tuple[Point, Point]
    colour: str
    name: str = ""


class Rule(NamedTuple):
    """A dashed line right across the plot, in the colour of the page's text."""

    at: float
    upright: bool = False
    name: str = ""


class Look(NamedTuple):
    """A label's style. With no `ink` it takes the page's colour, so a `fill` needs one."""

    ink: str = ""
    fill: str = ""
    edge: str = ""
    faint: bool = False  # and its edge is dotted
    code: bool = False
    bold: bool = False


PLAIN = Look()


class Label(NamedTuple):
    """Text that is centred on a point, or else starts just after it."""

    point: Point
    text: str
    look: Look = PLAIN
    after: bool = False
    name: str = ""


Mark = Line | Dots | Box | Rule | Label


@dataclass(frozen=True)
class Sketch:
    """Marks on two scales. Those with a name are in the legend. Sizes are in pixels."""

    x: Scale
    y: Scale
    marks: Sequence[Mark]
    height: float = 210  # of the plot, without its title and axes
    width: float = 620
    least_width: float = NARROWEST  # on a narrower page it scrolls
    overhang: int = 0  # how far labels may reach past the right of the plot

    @property
    def legend(self) -> dict[str, list[Mark]]:
        """Each name, with its first mark of each kind."""
        named: dict[str, dict[type, Mark]] = {}
        for mark in self.marks:
            if mark.name:
                named.setdefault(mark.name, {}).setdefault(type(mark), mark)
        return {name: list(marks.values()) for name, marks in named.items()}

    def place(self, point: Point) -> Point:
        """Where a point lies, as shares of the plot from its left and from its top."""
        return self.x.share(point[0]), 1 - self.y.share(point[1])


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished chart or diagram. Where HTML can't be shown, it gives its details as text."""

    description: str
    _sketch: Sketch
    _details: str

    def _repr_html_(self) -> str:
        return _sketch_html(self._sketch, str(self.description), self._details)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def __str__(self) -> str:
        return f"{self!r}\n{self._details}"

    def __repr__(self) -> str:
        return f"<chart: {self.description}>"


def _sketch_html(sketch: Sketch, title: str, text: str) -> str:
    """The sketch under its title and legend. `text` stands in for it where it can't be seen."""
    x, y = sketch.x, sketch.y
    left = widest(y.ticks.values()) + 10 if y.ticks else 0
    reach = widest(x.ticks.values()) // 2 + 1  # of a label at either end of the axis
    left, right = max(left, reach), max(sketch.overhang, reach)
    keys = "".join(_legend_entry(name, marks) for name, marks in sketch.legend.items())
    fill = "position:absolute;left:0;top:0;width:100%;height:100%"
    plot = _svg_image([*_grid(sketch), *sketch.marks], sketch.place, fill, text)
    plot += "".join([*_axes(sketch), *_overlay(sketch)])
    frame = f"position:relative;height:{sketch.height:.0f}px;"
    frame += f"margin:8px {right}px {24 if x.ticks else 0}px {left}px"
    body = _div("margin-top:6px", f"↑ {escape(y.label)}") if y.label else ""
    body += _div(frame, plot)
    if x.label:
        body += _div(f"text-align:center;margin:0 {right}px 0 {left}px", escape(x.label))
    size = f"min-width:{sketch.least_width:.0f}px;max-width:{sketch.width:.0f}px;padding-bottom:4px"
    return _div(
        f"max-width:{max(620, sketch.width):.0f}px;padding:4px 0;text-align:left;font-size:12px;"
        f"line-height:14px;overflow-wrap:break-word;{FONT}",
        _div("font-size:14px;line-height:18px;font-weight:bold", escape(title))
        + keys
        + _div("overflow-x:auto", _div(size, body)),
    )


def _div(style: str, inside: str = "") -> str:
    return f"<div style='{style}'>{inside}</div>"


def _percent(share: float) -> str:
    return f"{round(100 * share, 2) + 0:g}%"


def _pinned(across: str, down: float, text: str, look: Look = PLAIN) -> str:
    """Text whose middle is a share of the way down the plot. `across` is the rest of its style."""
    style = f"position:absolute;top:{_percent(down)};margin-top:-{7 * len(text.splitlines())}px"
    return _div(f"{style};{across};white-space:pre", _styled(text, look))


def _centred(share: float, width: int) -> str:
    """The style that centres a box of this width. An untrusted notebook allows no `transform`."""
    return f"left:{_percent(share)};width:{width}px;margin-left:{-width / 2:g}px;text-align:center"


def _axes(sketch: Sketch) -> Iterator[str]:
    """The axes and their ticks, as borders, since those take the colour of the page's text."""
    if sketch.x.ticks:
        yield _div("position:absolute;left:0;top:100%;width:100%;border-top:1px solid")
    for value, text in sketch.x.ticks.items():
        share = sketch.x.share(value)
        tick = f"left:{_percent(share)};top:100%;height:5px;border-left:1px solid"
        yield _div(f"position:absolute;{tick}")
        yield _pinned(f"{_centred(share, widest([text]))};padding-top:14px", 1, text)
    for value, text in sketch.y.ticks.items():
        yield _pinned(
            "right:100%;padding-right:7px;text-align:right", 1 - sketch.y.share(value), text
        )


def _grid(sketch: Sketch) -> list[Line]:
    x, y = sketch.x, sketch.y
    ends = [[(at, y.start), (at, y.end)] for at in x.ticks if x.grid]
    ends += [[(x.start, at), (x.end, at)] for at in y.ticks if y.grid]
    return [Line(points, palette.WASH, 1) for points in ends]


def _overlay(sketch: Sketch) -> Iterator[str]:
    """The marks that may take the page's colour."""
    for mark in sketch.marks:
        if isinstance(mark, Label):
            (share, down), look = sketch.place(mark.point), mark.look
            width = round(7.3 * len(mark.text)) if look.code else widest([mark.text])
            across = _centred(share, width + 8 * bool(look.fill or look.edge))
            if mark.after:
                across = f"left:{_percent(share)};padding-left:5px"
            yield _pinned(across, down, mark.text, look)
        elif isinstance(mark, Rule) and mark.upright:
            at = f"left:{_percent(sketch.x.share(mark.at))};top:0;height:100%;margin-left:-1px"
            yield _div(f"position:absolute;{at};border-left:2px dashed")
        elif isinstance(mark, Rule):
            at = f"top:{_percent(1 - sketch.y.share(mark.at))};left:0;width:100%;margin-top:-1px"
            yield _div(f"position:absolute;{at};border-top:2px dashed")


def _styled(text: str, look: Look) -> str:
    edge = f"1px {'dotted' if look.faint else 'solid'} {look.edge}"
    styles = {
        f"color:{look.ink}": look.ink,
        f"background:{look.fill}": look.fill,
        f"border:{edge}": look.edge,
        "padding:1px 3px;border-radius:4px": look.fill or look.edge,
        "opacity:.65": look.faint,
        "font-family:Menlo,Consolas,monospace": look.code,
        "font-weight:bold": look.bold,
    }
    style = ";".join(style for style, is_wanted in styles.items() if is_wanted)
    return f"<span style='{style}'>{escape(text)}</span>" if style else escape(text)


def _legend_entry(name: str, marks: list[Mark]) -> str:
    """One entry of the legend."""
    swatch = "display:inline-block;vertical-align:middle;width:24px;margin:0 5px 0 0"
    if isinstance(marks[0], Label):
        entry = _styled(name, marks[0].look)
    elif isinstance(marks[0], Rule):
        entry = f"<span style='{swatch};border-top:2px dashed'></span>{escape(name)}"
    else:
        samples = map(_sample, marks)
        entry = _svg_image(samples, lambda point: point, f"{swatch};height:12px", "") + escape(name)
    return _div("display:inline-block;margin:7px 14px 0 0", entry)


def _sample(mark: Mark) -> Mark:
    match mark:
        case Line():
            return mark._replace(points=[(0, 0.5), (1, 0.5)])
        case Dots():
            return mark._replace(points=[(0.5, 0.5)])
        case Box():
            return mark._replace(points=((0, 0), (1, 1)))
    return mark


def _svg_image(marks: Iterable[Mark], place: _Place, style: str, text: str) -> str:
    """An `<img>` of the marks. It has no size of its own, so lines keep theirs as it stretches."""
    shapes = "".join(_shape(mark, place, f"m{number}") for number, mark in enumerate(marks))
    svg = f"<svg xmlns='http://www.w3.org/2000/svg'>{shapes}</svg>"
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f"<img src='{source}' alt='{escape(text)}' style='{style}'>"


def _shape(mark: Mark, place: _Place, name: str) -> str:
    if isinstance(mark, Rule | Label) or not mark.points:
        return ""
    places = [place(point) for point in mark.points]
    if isinstance(mark, Line):
        return _line(mark, places, name)
    if isinstance(mark, Dots):
        return _dots(mark, places, name)
    (left, right), (top, bottom) = map(sorted, zip(*places, strict=True))
    size = f"width='{_percent(right - left)}' height='{_percent(bottom - top)}'"
    return f"<rect {_at((left, top))} {size} fill='{mark.colour}'/>"


def _at(place: Point, end: str = "") -> str:
    return f"x{end}='{_percent(place[0])}' y{end}='{_percent(place[1])}'"


def _line(line: Line, places: list[Point], name: str) -> str:
    pen = f"stroke='{line.colour}' stroke-width='{line.width:g}'"
    pen += " stroke-dasharray='2 3'" if line.dotted else ""
    last = f"{_at(places[-2], '1')} {_at(places[-1], '2')}" if len(places) > 1 else ""
    svg = f"<line {last} {pen}/>"
    if len(places) != 2:  # a polyline takes no percentages, so it needs a stretched frame
        points = " ".join(f"{x * 10_000:.0f},{y * 10_000:.0f}" for x, y in places)
        svg = "<svg viewBox='0 0 10000 10000' preserveAspectRatio='none'>"
        svg += f"<polyline points='{points}' {pen} fill='none' stroke-linejoin='round' "
        svg += "vector-effect='non-scaling-stroke'/></svg>"
    if line.arrow:
        svg += f"<marker id='{name}' refX='{line.arrow}' orient='auto' overflow='visible'>"
        svg += f"<path d='M0 0l-8 4v-8z' fill='{line.colour}'/></marker>"
        svg += f"<line {last} marker-end='url(#{name})'/>"
    return svg


def _dots(dots: Dots, places: list[Point], name: str) -> str:
    corners = " ".join(f"{x * dots.radius:g},{y * dots.radius:g}" for x, y in SHAPES[dots.shape])
    shape = f"polygon points='{corners}'" if corners else f"circle r='{dots.radius:g}'"
    copies = "".join(f"<use href='#{name}' {_at(place)}/>" for place in places)
    return f"<defs><{shape} id='{name}' fill='{dots.colour}'/></defs>{copies}"
