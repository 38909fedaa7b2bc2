"""The strategies that go by the score alone: `greedy`, and `beginner`, who is easy to beat."""

from crossword.core.moves import Exchange, Move, Pass, Play
from crossword.core.position import Position, require_position
from crossword.search import all_plays, best_play

_USUAL_SCORE = 11
_LONGEST_WORD = 5
_PLAYS_NOTICED = 400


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


def beginner(position: Position) -> Move:
    """A short word for a modest score, and the longest such word that it notices.

    >>> cw.beginner(cw.Position(cw.Board(), "CHOLINE"))
    <Play 8D ELOIN for 12>
    """
    plays = all_plays(require_position(position).board, position.rack)
    noticed = plays[:: len(plays) // _PLAYS_NOTICED + 1]
    return min(noticed, key=_awkwardness) if noticed else greedy(position)


def _awkwardness(play: Play) -> tuple[bool, int, int]:
    return len(play.tiles) > _LONGEST_WORD, abs(play.score - _USUAL_SCORE) // 3, -play.tiles_placed
