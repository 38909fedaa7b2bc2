"""A board as an SVG picture that stands alone, for a newsletter or a slide."""

from collections.abc import Sequence
from html import escape
from string import ascii_uppercase

from crossword.display import palette
from crossword.display.board import Cell
from crossword.errors import visible

_SIDE, _EDGE, _LINE = 36, 22, 22  # of a square, of the frame, and of the caption


def board_svg(rows: Sequence[Sequence[Cell]], rack: Sequence[Cell], caption: str) -> str:
    """The squares in their frame, with the rack and the caption beneath."""
    across, down = len(rows[0]), len(rows)
    width, y = 2 * _EDGE + _SIDE * max(across, len(rack)), _EDGE + _SIDE * down + _EDGE // 2
    parts = []
    for column, letter in enumerate(ascii_uppercase[:across]):
        parts.append(
            _text(_EDGE + _SIDE * (column + 0.5), _EDGE - 7, letter, 12, palette.FRAME_TEXT)
        )
    for row, cells in enumerate(rows):
        top = _EDGE + _SIDE * row
        parts.append(_text(_EDGE / 2, top + 22, str(row + 1), 12, palette.FRAME_TEXT))
        parts += (_square(_EDGE + _SIDE * column, top, cell) for column, cell in enumerate(cells))
    left = (width - _SIDE * len(rack)) / 2
    parts += (_square(left + _SIDE * slot, y, cell) for slot, cell in enumerate(rack))
    y += (_SIDE + 4) * bool(rack) + _LINE
    size = min(14, 1.7 * width / len(caption))  # long names shrink to fit
    parts.append(_text(width / 2, y - 6, caption, size, palette.FRAME_TEXT))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + 8}" '
        f'viewBox="0 0 {width} {y + 8}" role="img" text-anchor="middle" '
        f'font-family="Helvetica, Arial, sans-serif">\n'
        f"<title>{_plain(caption)}</title>\n"
        f'<rect width="{width}" height="{y + 8}" rx="6" fill="{palette.FRAME}"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _square(x: float, y: float, cell: Cell) -> str:
    box = f'x="{x + 1:g}" y="{y + 1:g}" width="{_SIDE - 2}" height="{_SIDE - 2}"'
    middle = x + _SIDE / 2
    if not cell.tile:
        label = "★" if cell.start else cell.premium
        colour = palette.PREMIUMS.get(cell.premium, palette.SQUARE)
        return f'<rect {box} fill="{colour}"/>' + _text(middle, y + 23, label, 12, palette.INK)
    fill, edge = palette.TILE, palette.TILE_EDGE
    face = f'<rect {box} rx="{_SIDE // 2 if cell.blank else 4}" fill="{fill}" stroke="{edge}"/>'
    size = 20 if len(cell.tile) == 1 else 12
    if cell.blank:
        return face + _text(middle, y + 25, cell.tile.upper(), size, palette.BAD, bold=True)
    letter = _text(middle - 2, y + 24, cell.tile, size, palette.INK, bold=True)
    return face + letter + _text(x + _SIDE - 8, y + 32, str(cell.value), 9, palette.INK)


def _text(x: float, y: float, text: str, size: float, ink: str, *, bold: bool = False) -> str:
    look = f'font-size="{size:.3g}" fill="{ink}"' + ' font-weight="bold"' * bold
    return f'<text x="{x:g}" y="{y:g}" {look}>{_plain(text)}</text>' if text else ""


def _plain(text: str) -> str:
    return escape(visible(text))
