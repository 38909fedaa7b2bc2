"""What a tile would be worth on each square, drawn on the board."""

from collections.abc import Iterable, Mapping

from crossword.core.board import Board, board_cells
from crossword.core.layout import Square
from crossword.display import palette
from crossword.display.html import Html

_RINGED = -8  # the same on every board, so that two boards can be compared
_MOST_LISTED = 8


def worth_on_board(
    board: Board,
    worth: Mapping[Square, float],
    *,
    rows: Iterable[int] | None = None,
    caption: str = "",
) -> Html:
    """The board with each square's worth in whole points. A cost of 8 or more is ringed.

    >>> board = cw.Board()
    >>> worth_on_board(board, {board.square("B1"): -8.6, board.square("G7"): -1.2})
    The costliest: B1 -9
    """
    cells, numbers = board_cells(board), list(rows or range(1, len(board.rows) + 1))
    shown = {s: round(points) for s, points in worth.items() if s.row + 1 in numbers}
    for square, points in shown.items():
        ring = palette.BAD if points <= _RINGED else ""
        cells[square] = cells[square]._replace(note=str(points).replace("-", "−"), outline=ring)
    costly = sorted((points, square) for square, points in shown.items() if points <= _RINGED)
    listed = ", ".join(f"{square} {points}" for points, square in costly[:_MOST_LISTED])
    text = f"{caption}\nThe costliest: {listed or 'none'}".strip()
    return Html(board.draw(cells, numbers, caption), text)
