"""An opponent that a casual player can beat."""

from crossword.core.moves import Move, Play
from crossword.core.position import Position, require_position
from crossword.players.greedy import greedy
from crossword.search import all_plays

_USUAL_SCORE = 11
_LONGEST_WORD = 5
_PLAYS_NOTICED = 400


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
