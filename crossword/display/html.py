"""Tables, cards and rows of them.

JupyterLab strips style sheets from an untrusted notebook, so all styling is inline, and
can't ask which theme is on. So text takes the page's colour, on a tint that the page shows through.
Anything with a solid background also sets its text colour, or the dark theme would make it white.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from crossword.display import palette
from crossword.errors import visible

FONT = "font-family:Helvetica,Arial,sans-serif"


@dataclass(frozen=True)
class Html:
    """Markup that is safe to show, with plain text for where HTML can't be shown."""

    markup: str
    text: str = ""

    def _repr_html_(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return self.text


def markup(value: object) -> str:
    """The HTML of a value that draws itself. Anything else is escaped, so it stays text."""
    draw = getattr(value, "_repr_html_", None)
    return str(draw()) if draw and not isinstance(value, type) else escape(visible(str(value)))


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    caption: str = "",
    marked: int | None = None,
) -> Html:
    """A table with its numbers on the right, and the row `marked`, counted from 0, picked out.

    >>> table(["Word", "Points"], [("CAT", 5), ("QUIZ", 22)])
    Word  Points
    CAT  5
    QUIZ  22
    """
    body = [list(row) for row in rows]
    sides = [
        "right" if body and all(_is_number(row[i]) for row in body) else "left"
        for i in range(len(headings))
    ]

    def cells(tag: str, row: Sequence[object]) -> str:
        return "".join(
            f"<{tag} style='text-align:{side};padding:3px 9px'>{markup(_shown(cell))}</{tag}>"
            for side, cell in zip(sides, row, strict=True)
        )

    lines = [f"<tr style='background:{palette.FRAME};color:{palette.FRAME_TEXT}'>"]
    lines.append(cells("th", headings) + "</tr>")
    for index, row in enumerate(body):
        stripe = palette.TINT if index % 2 else "transparent"
        style = f"{palette.HIGHLIGHT};font-weight:bold" if index == marked else stripe
        lines.append(f"<tr style='background:{style}'>{cells('td', row)}</tr>")
    text = [caption] if caption else []
    text += ["  ".join(str(_shown(cell)) for cell in row) for row in [headings, *body]]
    return Html(
        f"<table style='border-collapse:collapse;margin:0;table-layout:auto;color:inherit;"
        f"border-bottom:1px solid {palette.WASH};font-size:13px;line-height:1.35;{FONT}'>"
        f"{caption_tag(caption)}{''.join(lines)}</table>",
        "\n".join(text),
    )


def caption_tag(caption: str) -> str:
    """A table's title bar, or nothing."""
    if not caption:
        return ""
    return (
        f"<caption style='caption-side:top;text-align:left;padding:5px 9px;font-size:13px;"
        f"background:{palette.FRAME};color:{palette.FRAME_TEXT}'>{escape(visible(caption))}</caption>"
    )


def interval_bar(low: float, high: float, span: tuple[float, float], mark: float) -> Html:
    """A plot of one interval on a scale, with a tick at `mark`. It needs no SVG or picture."""
    width = 160

    def x(value: float) -> int:
        return round(width * min(1, max(0, (value - span[0]) / (span[1] - span[0] or 1))))

    def strip(left: int, style: str) -> str:
        return f"<div style='margin-left:{left}px;{style}'></div>"

    tick = strip(min(x(mark), width - 1), "height:4px;border-left:1px solid")
    size = f"width:{max(3, x(high) - x(low))}px;height:8px"
    bar = strip(min(x(low), width - 3), f"{size};background:{palette.SERIES[0]}")
    return Html(f"<div style='width:{width}px;background:{palette.WASH}'>{tick}{bar}{tick}</div>")


def card(body: str, accent: str = palette.LINE) -> str:
    """Markup on a tinted card with a coloured edge."""
    return (
        f"<div style='background:{palette.TINT};padding:8px 12px;border-left:5px solid {accent};"
        f"box-sizing:border-box;max-width:720px;font-size:14px;line-height:1.45;{FONT}'>{body}</div>"
    )


def badge(text: str, colour: str = "") -> str:
    """Text on a patch of dark colour, or of grey. Coloured text would suit only one theme."""
    look = f"{colour};color:white" if colour else palette.WASH
    return (
        f"<span style='background:{look};padding:2px 5px;border-radius:3px'>{escape(text)}</span>"
    )


def beside(*values: object) -> Html:
    """Values side by side; they wrap when the window is narrow. As text, each has its own line.

    >>> beside(cw.Board().show("8H CAT", rows=[8]), "Your turn")
       A B C D E F G H I J K L M N O
     8 . . . . . . . C A T . . . . .
    Your turn
    """
    style = "display:inline-block;vertical-align:top;max-width:100%;margin:0 10px 8px 0"
    return _joined(values, style)


def stacked(*values: object) -> Html:
    """Values one above another."""
    return _joined(values, "margin-bottom:8px")


def _joined(values: Sequence[object], style: str) -> Html:
    blocks = "".join(f"<div style='{style}'>{markup(value)}</div>" for value in values)
    return Html(f"<div>{blocks}</div>", "\n".join(map(str, values)))


def _shown(cell: object) -> object:
    return f"{cell:,}" if type(cell) is int else cell


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float | str) and not str(cell).strip("0123456789.,%+-−±× ")
