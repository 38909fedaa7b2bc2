"""The public search: words from a rack, and plays on a board.

There are two searches with identical answers: the plain one in `steps.sweep`, and the compiled
engine. The engine says which should answer.
"""

from collections.abc import Iterator
from typing import Literal

from crossword import engine
from crossword.core.alphabet import BLANK, RackTiles
from crossword.core.board import Board, require_board
from crossword.core.layout import MAX_SIDE
from crossword.core.lexicon import Lexicon
from crossword.core.moves import M, MoveList, Play
from crossword.core.rules import Rules, RulesLike
from crossword.errors import CrosswordError, quoted
from crossword.steps.sweep import Fit, ranked_fits

Direction = Literal["across", "down", "both"]


def rack_words(rack: str, *, rules: RulesLike = None) -> list[str]:
    """The words that some of these tiles spell, sorted and in upper case. `?` is a blank.

    >>> cw.rack_words("cat")
    ['ACT', 'AT', 'CAT', 'TA']
    """
    loaded = Rules.load(rules)
    tiles = loaded.tiles.read_rack(rack, MAX_SIDE)
    return sorted(map(loaded.alphabet.show, words_from(tiles, loaded.lexicon)))


def words_from(rack: str, lexicon: Lexicon, prefix: str = "") -> Iterator[str]:
    """Each word once: a blank is used only for a letter that the rack lacks."""
    if lexicon.is_word(prefix):
        yield prefix
    for letter in lexicon.next_letters(prefix):
        tile = letter if letter in rack else BLANK
        if tile in rack:
            yield from words_from(rack.replace(tile, "", 1), lexicon, prefix + letter)


def all_plays(board: Board, rack: str, *, direction: Direction = "both") -> MoveList[Play]:
    """Every legal play, best first. `direction` keeps those that make a word that way.

    >>> plays = cw.all_plays(cw.Board().place("8H CAT"), "S")
    >>> len(plays), plays[0]
    (3, <Play 8G SCAT for 6>)
    """
    tiles = require_board(board).rules.read_rack(rack)
    search = engine.all_plays if engine.should_search(board.rules) else _plain
    return with_direction(search(board, tiles), direction)


def with_direction(moves: MoveList[M], direction: Direction) -> MoveList[M]:
    """The moves that make a word in this direction."""
    if direction == "both":
        return moves
    if direction not in ("across", "down"):
        raise CrosswordError(f"direction is 'across', 'down' or 'both', not {quoted(direction)}")
    kept = [m for m in moves if isinstance(m, Play) and _makes_word(m, direction == "down")]
    return MoveList[M](kept.__getitem__, range(len(kept)))


def best_play(board: Board, rack: str, *, direction: Direction = "both") -> Play | None:
    """The first of `all_plays`, or None if there is no play.

    >>> cw.best_play(cw.Board(), "DEIQUZ?")
    <Play 8D QUIZzED for 120>
    """
    if direction == "both" and engine.should_search(require_board(board).rules):
        return engine.best_play(board, board.rules.read_rack(rack))
    plays = all_plays(board, rack, direction=direction)
    return plays[0] if plays else None


def plain_search(board: Board, rack: RackTiles) -> list[Fit]:
    """Every play without the engine, best first. The work counts towards compiling it."""
    fits = ranked_fits(board, rack)
    engine.count_plain_search(len(fits))
    return fits


def _plain(board: Board, rack: RackTiles) -> MoveList[Play]:
    fits = plain_search(board, rack)
    return MoveList(lambda rank: fits[rank].play(board), range(len(fits)))


def _makes_word(play: Play, down: bool) -> bool:
    """Does the play run this way? A single tile runs every way that it makes a word."""
    placed = list(play.placed)
    return any(play.board.around(placed[0], down)) if len(placed) == 1 else play.down == down
