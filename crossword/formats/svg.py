"""A position as a picture."""

from collections.abc import Sequence

from crossword.core.board import board_cells
from crossword.core.layout import Square
from crossword.core.position import Position, require_position
from crossword.display.svg import board_svg
from crossword.errors import plural


def to_svg(position: Position) -> str:
    """A position as the text of an SVG file: the board, the mover's rack and the scores.

    >>> cw.to_svg(cw.Game(seed=1).position)[:4]
    '<svg'
    """
    return picture_of(require_position(position))


def picture_of(position: Position, names: Sequence[str] = ()) -> str:
    """The same with the players' names, the mover's first."""
    rules, cells = position.rules, board_cells(position.board)
    layout = rules.layout
    lines = (layout.line(Square(row, 0), False, layout.width) for row in range(layout.height))
    scores = " – ".join(map(str, position.scores))
    if names:
        scores = ", ".join(map("{} {}".format, names, position.scores))
    facts = [scores] * position.has_scores + [f"{plural(position.bag_size, 'tile')} in the bag"]
    rack = list(map(rules.tiles.cell, position.rack_tiles))
    rows = [[cells[square] for square in line] for line in lines]
    return board_svg(rows, rack, "; ".join(facts))
