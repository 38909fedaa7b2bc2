"""Opponents for people: players who know only common words.

The words are SCOWL's, whose sizes go by how common a word is. Where the game's list is in another
language, short words stand in for common ones.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from crossword.analysis.ranking import rank_moves
from crossword.core.lexicon import Lexicon
from crossword.core.moves import Exchange, Move, Pass, Play
from crossword.core.position import Position, require_position
from crossword.core.scoring import words_made
from crossword.files import shipped_text
from crossword.search import all_plays

_LONGEST = {10: 3, 20: 4, 35: 5}  # for each size, the words that stand in for it
_ENGLISH = 0.8  # the share of the commonest words that an English list has


def novice(position: Position) -> Move:
    """The top score among the 4,000 commonest words.

    >>> cw.novice(cw.Position(cw.Board(), "CHOLINE"))
    <Play 8E INCH for 18>
    """
    return _first_known(position, all_plays(require_position(position).board, position.rack), 10)


def casual(position: Position) -> Move:
    """The top score among 11,000 everyday words.

    >>> cw.casual(cw.Position(cw.Board(), "CHOLINE"))
    <Play 8D CLONE for 20>
    """
    return _first_known(position, all_plays(require_position(position).board, position.rack), 20)


def regular(position: Position) -> Move:
    """The most equity among the 39,000 words of a small dictionary.

    >>> cw.regular(cw.Position(cw.Board(), "CHOLINE"))
    <Play 8C LICHEN for 24>
    """
    return _first_known(position, rank_moves(position), 35)


def is_common(play: Play, size: int = max(_LONGEST)) -> bool:
    """Is every word that the play makes in SCOWL's list of this size?"""
    words = (tiles.upper() for _, tiles in words_made(play))
    if _is_english(play.board.rules.lexicon):
        return _common_words(size).issuperset(words)
    return all(len(word) <= _LONGEST[size] for word in words)


def _first_known(position: Position, moves: Iterable[Move], size: int) -> Move:
    for move in moves:
        if not isinstance(move, Play) or is_common(move, size):
            return move
    if position.can_exchange and 0 < len(position.rack_tiles) <= position.bag_size:
        return Exchange(position.rack)
    return Pass(position.rack)


@cache
def _common_words(size: int) -> frozenset[str]:
    files = (f"english-{each}.txt.gz" for each in _LONGEST if each <= size)
    return frozenset(
        word for file in files for word in shipped_text("common", file).upper().split()
    )


@lru_cache(maxsize=16)
def _is_english(lexicon: Lexicon) -> bool:
    commonest = _common_words(min(_LONGEST))
    return len(commonest & lexicon.words) >= _ENGLISH * len(commonest)
