"""Why a move may be refused: one small function for each rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from crossword.core.alphabet import BLANK, NO_TILES, RackTiles
from crossword.core.board import Board, require_board
from crossword.core.moves import Exchange, Move, MoveLike, Pass, Play, tiles_used
from crossword.core.notation import read_move, read_play
from crossword.core.rules import Rules
from crossword.core.scoring import Word, play_points, words_made
from crossword.core.tiles import from_rack, remove
from crossword.errors import IllegalPlay, located


def validate(board: Board, move: MoveLike, *, rack: str | None = None) -> Move:
    """The move with its score and leave, or an `IllegalPlay` that names the broken rule.

    With a `rack`, the tiles must be on it. Without one, the leave is empty.

    >>> play = cw.validate(cw.Board(), "8H CAT", rack="ACERT")
    >>> play.score, play.leave
    (10, 'ER')
    """
    legal = validate_tiles(board, move, rack)
    if isinstance(legal, Play):
        with located(str(legal)):
            check_words(legal)
    return legal


def validate_tiles(board: Board, move: MoveLike, rack: str | None) -> Move:
    """Like `validate`, but a phony passes."""
    if not isinstance(other := read_move(require_board(board), move), Play):
        return other if rack is None else _validate_no_play(board.rules, other, rack)
    play = read_play(board, other)
    tiles = None if rack is None else board.rules.read_rack(rack)
    with located(str(play)):
        check_connected(play)
        kept = check_tiles(board.rules, from_rack("".join(play.placed.values())), tiles)
    return replace(play, score=play_points(play), kept=kept)


def check_connected(play: Play) -> None:
    """The first play covers the centre. Every later play touches a tile."""
    board = play.board
    if not board.tiles:
        if board.rules.layout.centre not in play.placed:
            raise IllegalPlay(f"the first play must cover the centre, {board.rules.layout.centre}")
    elif not any(near in board.tiles for square in play.placed for near in square.neighbours()):
        raise IllegalPlay("it is not connected: a play must touch a tile on the board")


def check_words(play: Play) -> None:
    """Every word that the play makes is in the lexicon."""
    rules = play.board.rules
    if wrong := phonies(play, rules):
        verb = "is not a word" if len(wrong) == 1 else "are not words"
        raise IllegalPlay(f"{' and '.join(wrong)} {verb} in the {rules.lexicon.name} list")


def phonies(play: Play, rules: Rules) -> tuple[str, ...]:
    """The words that the play makes and these rules' list lacks, as people write them."""
    made = (tiles.upper() for _, tiles in words_made(play))
    return tuple(rules.alphabet.show(word) for word in made if not rules.lexicon.is_word(word))


def check_tiles(rules: Rules, needed: str, rack: RackTiles | None) -> RackTiles:
    """The rack, if it is known, holds the tiles that are needed. Returns those left over."""
    if len(needed) > rules.rack_size:
        raise IllegalPlay(f"it needs {len(needed)} tiles, and a rack holds {rules.rack_size}")
    if rack is None:
        return NO_TILES
    if missing := "".join((Counter(needed) - Counter(rack)).elements()):
        show = rules.alphabet.show
        hint = "; write a blank's letter in lower case" if BLANK in remove(rack, needed) else ""
        raise IllegalPlay(f"it needs {show(missing)}, which the rack {show(rack)} lacks{hint}")
    return remove(rack, needed)


def non_words(board: Board) -> Iterator[Word]:
    """The runs of tiles on a board that are not in its word list, if it has one."""
    for start, tile in board.tiles.items() if board.rules.has_words else ():
        for down in (False, True):
            before, after = board.around(start, down)
            if after and not before and not board.rules.lexicon.is_word(tile + after):
                yield board.rules.layout.line(start, down, 1 + len(after)), tile + after


def _validate_no_play(rules: Rules, move: Exchange | Pass, rack: str) -> Exchange | Pass:
    given = tiles_used(move, rules)
    tiles = rules.read_rack(rack)
    with located(str(move)):
        return replace(move, leave=rules.alphabet.show(check_tiles(rules, given, tiles)))
