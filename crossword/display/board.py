"""Boards and racks as HTML tables.

Nothing is told by colour alone: a premium has its label, a blank is round and in lower case,
a new tile has a dark outline, and an anchor has a dot or its letters, with a key below the board.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from crossword.display import palette
from crossword.display.html import FONT, caption_tag

_CELL_PIXELS, _LEAST_PIXELS = 30, 19  # a square's width, and the least that holds a tile's text
_NAME_WIDTH = 0.7  # of the column of row names, in squares
_CENTRED = "padding:0;text-align:center"


class Cell(NamedTuple):
    """What to draw on one square."""

    tile: str = ""  # as printed: "A", "CH"
    value: int = 0
    blank: bool = False
    new: bool = False
    premium: str = ""  # "2L", "3W"
    start: bool = False
    mark: str = ""  # an anchor's dot, or the letters of its cross-check
    outline: str = ""  # the colour of a ring that draws the eye
    title: str = ""
    note: str = ""  # a few characters under a premium's label
    fill: str = ""  # an empty square's colour, in place of its premium's
    ink: str = ""  # the colour of the text on that


def board_html(
    rows: Sequence[Sequence[Cell]],
    row_names: Sequence[str],
    column_names: Sequence[str],
    caption: str = "",
) -> str:
    """A grid of cells inside a frame that carries the coordinates. It shrinks to fit a phone."""
    heading = f"style='{_CENTRED};font-size:11px;color:{palette.FRAME_TEXT}'"
    span = len(column_names) + _NAME_WIDTH
    corner = f"<td width={100 * _NAME_WIDTH / span:.1f}% style='padding:0'></td>"
    columns = "".join(f"<th scope=col {heading}>{escape(name)}</th>" for name in column_names)
    # Padding in per cent follows the width, so this keeps the squares square.
    height = f"padding-top:{1 / _NAME_WIDTH:.0%}"
    strut = f"<i style='display:inline-block;vertical-align:middle;{height}'></i>"
    lines = [_row(corner + columns, 16)]
    for name, cells in zip(row_names, rows, strict=True):
        squares = "".join(map(cell_html, cells))
        lines.append(_row(f"<th scope=row {heading}>{strut}{escape(name)}</th>{squares}", 16))
    named = {
        f"{column}{row}": cell
        for row, cells in zip(row_names, rows, strict=True)
        for column, cell in zip(column_names, cells, strict=True)
    }
    return _frame(caption_tag(caption) + "".join(lines), span, _anchors_key(named))


def rack_html(cells: Iterable[Cell]) -> str:
    """Tiles in a line, as on a rack."""
    tiles = [cell_html(cell) for cell in cells] or [cell_html(Cell())]
    return _frame(_row("".join(tiles), _CELL_PIXELS), len(tiles) + 0.1)


def cell_html(cell: Cell) -> str:
    """One square. Most squares are plain, and get the shortest markup that will do."""
    title = f' title="{escape(cell.title)}"' if cell.title else ""
    if cell.tile:
        return _tile_html(cell, title)
    colour = cell.fill or palette.PREMIUMS.get(cell.premium, palette.SQUARE)
    label = "★" if cell.start else cell.premium
    label += f"<br><b>{escape(cell.note)}</b>" if cell.note else ""
    if cell.mark:
        mark = escape(cell.mark).replace("\n", "<br>")
        label = f"{label}<br>{mark}" if label and _has_one_line(cell) else mark
    if not (label or cell.outline):
        return f"<td bgcolor={colour}{title}></td>"
    style = _CENTRED + f";color:{cell.ink}" * bool(cell.ink)
    if cell.mark or cell.start:
        style += f";font-size:{14 if label in '★●✕' else 9}px"
    if cell.mark:
        style += ";font-weight:bold"
    if cell.mark or cell.outline:
        style += f";box-shadow:inset 0 0 0 {3 if cell.outline else 2}px "
        style += cell.outline or palette.ANCHOR
    return f"<td bgcolor={colour}{title} style='{style}'>{label}</td>"


def _has_one_line(cell: Cell) -> bool:
    return "\n" not in cell.mark


def _anchors_key(cells: Mapping[str, Cell]) -> str:
    """What the marks on anchors mean, and then what their squares had no room for."""
    anchors = {name: cell for name, cell in cells.items() if cell.mark}
    marks = {cell.mark for cell in anchors.values()}
    if not marks:
        return ""
    key = "Each ringed square is an anchor."
    if marks != {"●"}:
        key = "Each ringed square is an anchor, and shows the letters that fit."
        key += " ● is any." * ("●" in marks) + " ✕ is none." * ("✕" in marks)
    crowded = [
        f"{name}{f' ({cell.premium})' if cell.premium else ''}: {cell.title}"
        for name, cell in anchors.items()
        if not _has_one_line(cell) and (cell.premium or cell.mark.endswith("fit"))
    ]
    if crowded:
        lines = "<br>".join(map(escape, crowded))
        key += f"<details><summary>The crowded squares in full</summary>{lines}</details>"
    style = f"padding-top:4px;text-align:left;font-size:12px;line-height:1.4;{FONT}"
    return f"<div style='{style}'>{key}</div>"


def _tile_html(cell: Cell, title: str) -> str:
    style = f"{_CENTRED};font-size:{15 if len(cell.tile) == 1 else 10}px;"
    style += f"border-radius:{'50%' if cell.blank else '4px'};box-shadow:inset 0 "
    if cell.outline or cell.new:
        style += f"0 0 {3 if cell.outline else 2}px {cell.outline or palette.INK}"
    else:
        style += f"-2px {palette.TILE_EDGE}"
    letter = escape(cell.tile)
    if cell.blank:
        face = f"<i><b>{letter}</b></i>"
        style += ";font-family:Georgia,serif"  # where a blank l can't be taken for an I
    else:
        tight = ";letter-spacing:-1px" * (cell.value > 9)
        face = f"<b>{letter}</b><sub style='font-size:8px;line-height:0{tight}'>{cell.value}</sub>"
    colour = palette.NEW_TILE if cell.new else palette.TILE
    return f"<td bgcolor={colour}{title} style='{style}'>{face}</td>"


def _row(cells: str, height: int) -> str:
    return f"<tr style='height:{height}px;background:{palette.FRAME}'>{cells}</tr>"


def _frame(rows: str, cells_wide: float, below: str = "") -> str:
    widths = f"width:{cells_wide * _CELL_PIXELS:.0f}px;min-width:{cells_wide * _LEAST_PIXELS:.0f}px"
    return (
        f"<div style='{widths};max-width:100%'>"
        f"<table style='border-collapse:separate;border-spacing:1px;table-layout:fixed;margin:0;"
        f"width:100%;background:{palette.FRAME};color:{palette.INK};font-size:10px;"
        f"line-height:1;white-space:nowrap;{FONT}'>{rows}</table>{below}</div>"
    )
