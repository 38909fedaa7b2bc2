"""Lesson 14's weights, drawn on the squares that they are for."""

from collections.abc import Iterable, Mapping

from crossword.core.board import Board, board_cells
from crossword.core.layout import Square
from crossword.core.moves import MoveLike
from crossword.display import palette
from crossword.display.html import Html

_WORTH_A_RING = 1


def weights_on_board(
    board: Board,
    move: MoveLike,
    weights: Mapping[Square, float | None],
    *,
    rows: Iterable[int] | None = None,
    caption: str = "",
) -> Html:
    """The board with a move on it, and each square's weight. A costly square gets a red ring.

    >>> board = cw.Board()
    >>> weights_on_board(board, "8H CAT", {board.square("L8"): -1.5, board.square("O8"): None})
    L8 -1.5
    """
    cells, numbers = board_cells(board, move), list(rows or range(1, len(board.rows) + 1))
    shown = {s: w for s, w in weights.items() if w is not None and s.row + 1 in numbers}
    for square, weight in shown.items():
        ring = palette.BAD if weight <= -_WORTH_A_RING else ""
        cells[square] = cells[square]._replace(note=f"{weight:+.1f}", outline=ring)
    listed = ", ".join(f"{square} {weight:+.1f}" for square, weight in shown.items())
    return Html(board.draw(cells, numbers, caption), f"{caption}\n{listed}".strip())
