"""Pictures of one row as the search sees it: borders, tiles and anchors, with no premiums."""

from collections.abc import Sequence
from string import ascii_uppercase

from crossword.core.board import anchor_cell
from crossword.core.layout import EMPTY
from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.course.reference import extend_right, left_parts
from crossword.display import palette
from crossword.display.board import Cell, board_html
from crossword.display.html import Html
from crossword.steps.row import BORDER, Row

_LEFT_PART, _ANCHOR = palette.SERIES[:2]


def show_row(row: Row | str, start: int = 1, word: str = "", *, caption: str = "") -> Html:
    """A row, with `word` laid from square `start` and a ring on each anchor that it covers.

    `row` is a `Row`, or only its squares. As text, the word follows the row.

    >>> show_row("|..A..|", 2, "CAT")
    |..A..| CAT
    """
    if isinstance(row, str):
        row = Row(row, {})
    cells, tiles = _cells(row), Rules.load(None).tiles
    for square, tile in enumerate(word, start):
        if not row.tile(square):
            ring = _ANCHOR if square in row.anchors else ""
            cells[square] = tiles.cell(tile, new=True)._replace(outline=ring)
    return Html(_draw([cells], [""], caption), f"{row.squares} {word}".strip())


def show_left_parts(row: Row) -> Html:
    """A copy of the row for each anchor, marked with the squares that its left part may use.

    >>> show_left_parts(Row("|...A.|", {3: "BC", 5: "T"}))
    3: ..
    5: A
    """
    every_length = {EMPTY * length: "" for length in range(len(row.squares))}
    bold, lines, text = _cells(row), [], []
    for anchor in row.anchors:
        *_, longest = left_parts(row, anchor, "", every_length)
        cells = _faded(row)
        cells[anchor] = Cell(premium="●", outline=_ANCHOR)
        for square in range(anchor - len(longest), anchor):
            cells[square] = bold[square]._replace(premium="rack", outline=_LEFT_PART)
        lines.append(cells)
        text.append(f"{anchor}: {longest}".strip())
    caption = "A line for each anchor (●), with the squares that its left part may use"
    return Html(_draw(lines, list(map(str, row.anchors)), caption), "\n".join(text))


def plays_through(row: Row, anchor: int, rack: str) -> list[str]:
    """The words that cover an anchor, from every left part: even one that covers other anchors.

    >>> plays_through(Row("|.A.|", {1: "C", 3: "T"}), 3, "CT")
    ['CAT', 'AT']
    """
    starts = [start for start in range(1, anchor + 1) if not row.tile(start - 1)]
    lexicon = Lexicon.load()
    return [word for at in starts for word in extend_right(row, anchor, at, "", rack, lexicon)]


def _cells(row: Row) -> list[Cell]:
    rules = Rules.load(None)
    cells = []
    for square, content in enumerate(row.squares):
        if content == BORDER:
            cells.append(Cell(premium=BORDER, outline=palette.FRAME, title="border"))
        elif square in row.anchors:
            cells.append(anchor_cell(Cell(), row.anchors[square], rules.alphabet))
        else:
            cells.append(Cell() if content == EMPTY else rules.tiles.cell(content))
    return cells


def _faded(row: Row) -> list[Cell]:
    """The row in small print, as a background."""
    labels = ["•" if i in row.anchors else c.strip(EMPTY) for i, c in enumerate(row.squares)]
    return [Cell(premium=label) for label in labels]


def _draw(lines: Sequence[Sequence[Cell]], names: Sequence[str], caption: str) -> str:
    """The lines in a frame, with the columns' letters above and the squares' numbers below."""
    width = len(lines[0])
    grid = board_html(lines, names, ["", *ascii_uppercase[: width - 2], ""], caption)
    style = f"padding:2px 0;text-align:center;font-size:11px;color:{palette.FRAME_TEXT}"
    numbers = "".join(f"<td style='{style}'>{number}</td>" for number in ["", *range(width)])
    footer = f"<tr style='background:{palette.FRAME}'>{numbers}</tr>"
    return grid.replace("</table>", f"{footer}</table>")
