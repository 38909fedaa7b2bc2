"""The simplest good strategy."""

from crossword.core.moves import Exchange, Move, Pass
from crossword.core.position import Position, require_position
from crossword.search import best_play


def greedy(position: Position) -> Move:
    """Take the top score. With no play, exchange everything; failing that, pass.

    >>> cw.greedy(cw.Position(cw.Board(), "CATS"))
    <Play 8E ACTS for 12>
    """
    if play := best_play(require_position(position).board, position.rack):
        return play
    if position.can_exchange and 0 < len(position.rack_tiles) <= position.bag_size:
        return Exchange(position.rack)
    return Pass(position.rack)
