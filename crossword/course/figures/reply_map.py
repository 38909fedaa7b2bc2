"""A heat map of where the replies to a move fall."""

from collections.abc import Iterable, Sequence

from crossword.core.board import Board, board_cells
from crossword.core.moves import MoveLike
from crossword.display.html import Html

# Each ring is for squares that at least this percentage of the replies cover.
_RINGS = {40: "#7f0000", 20: "#d7301f", 10: "#fc8d59", 5: "#fdcc8a"}


def reply_map(
    board: Board,
    move: MoveLike,
    shares: Sequence[Sequence[float]],
    *,
    rows: Iterable[int] | None = None,
    caption: str = "",
) -> Html:
    """The board with a move on it, and the percentage of replies that cover each busy square.

    `shares` run from 0 to 1, and are laid out as a player's grid is, with its border.

    >>> shares = [[0.0] * 17 for _ in range(17)]
    >>> shares[8][11], shares[9][11] = 0.25, 0.01
    >>> reply_map(cw.Board(), "8H CAT", shares)
    K8 25%
    """
    cells, listed = board_cells(board, move), []
    for square, cell in cells.items():
        percent = round(100 * shares[square.row + 1][square.column + 1])
        if ring := next((ring for least, ring in _RINGS.items() if percent >= least), ""):
            cells[square] = cell._replace(note=f"{percent}%", outline=ring)
            listed.append(f"{square} {percent}%")
    return Html(board.draw(cells, rows, caption), f"{caption}\n{', '.join(listed)}".strip())
