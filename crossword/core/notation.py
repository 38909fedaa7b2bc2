"""Reading a move as people type it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from crossword.core.alphabet import BLANK, Alphabet
from crossword.core.layout import EMPTY, Square
from crossword.core.moves import Exchange, Move, MoveLike, Pass, Play
from crossword.errors import CrosswordError, IllegalPlay, located, quoted

if TYPE_CHECKING:
    from crossword.core.board import Board

_PASS = re.compile(r"pass|\(\s*pass\s*\)|-", re.IGNORECASE)
_EXCHANGE = re.compile(r"\(?(?:(?:exchange|exch|ex|swap)\.?(?:\s+|$)|-)([^()]*)\)?", re.IGNORECASE)
_PLAY = re.compile(r"([0-9]{1,3}[A-Za-z]|[A-Za-z][0-9]{1,3})\s+(\S+)")


def read_move(board: "Board", move: MoveLike, *, literal: bool = False) -> Move:
    """The move that some notation means on this board. A play is not yet scored.

    A word with no capital is real tiles, unless `literal` makes every lower-case letter a blank.
    """
    rules = board.rules
    if not isinstance(move, MoveLike):
        raise CrosswordError(f"a move is text such as '8D WORD', not {quoted(move)}")
    if isinstance(move, Play) and _has_tiles_of(move, rules.alphabet):
        with located(str(move)):
            return _lay(board, move.start, move.down, [(tile, False) for tile in move.tiles])
    text = str(move).strip()
    if _PASS.fullmatch(text):
        return Pass()
    if match := _EXCHANGE.fullmatch(text):
        if not (tiles := rules.read_rack(match[1])):
            raise IllegalPlay("an exchange needs its tiles, as in 'exchange ABC'")
        return Exchange(rules.alphabet.show(tiles))
    if match := _PLAY.fullmatch(text):
        coordinate, word = match.groups()
        with located(f"{coordinate} {word[:40]}"):
            typed = _read_word(word, rules.alphabet, literal)
            return _lay(board, Square.named(coordinate), coordinate[0].isalpha(), typed)
    raise CrosswordError(
        f"{quoted(text)} is not a move; write '8D WORD' (across), 'D8 WORD' (down), "
        f"'exchange ABC' or 'pass'"
    )


def _has_tiles_of(play: Play, alphabet: Alphabet) -> bool:
    """Are the play's tiles of this alphabet? If not, it has to be read from its notation."""
    is_spelled = set(play.tiles) <= alphabet.rank.keys() - {BLANK}
    return bool(play.tiles) and is_spelled and play.board.rules.alphabet == alphabet


def as_real_tiles(text: str, alphabet: Alphabet) -> str:
    """Text typed with no capitals, in capitals; only a tile marked with `?` stays a blank."""
    return re.sub(
        rf"\{BLANK}\[.*?\]|\{BLANK}.|(.)", lambda m: alphabet.upper(m[1] or "") or m[0], text
    )


def _read_word(word: str, alphabet: Alphabet, literal: bool) -> list[tuple[str, bool]]:
    """Each tile or dot of a typed word, and whether it is said to be on the board already."""
    if not literal and not any(map(str.isupper, word)):
        word = as_real_tiles(word, alphabet)
    if not re.fullmatch(r"(?:[^()]|\([^()]+\))+", word):
        raise CrosswordError("its parentheses don't match")
    tiles, inside = [], False
    for token in alphabet.scan(word, keep="()" + EMPTY):
        if token in "()":
            inside = token == "("
        else:
            tiles.append((token, inside or token == EMPTY))
    return tiles


def _lay(board: "Board", start: Square, down: bool, typed: list[tuple[str, bool]]) -> Play:
    """The play that puts these tiles in a line, agreeing with those already there."""
    layout, show = board.rules.layout, board.rules.alphabet.show
    if start not in layout.premiums or start.step(down, len(typed) - 1) not in layout.premiums:
        raise IllegalPlay(f"it runs off the board, which goes from {layout.extent()}")
    tiles = ""
    for square, (tile, is_old) in zip(layout.line(start, down, len(typed)), typed, strict=True):
        old = board.tiles.get(square)
        if old is None and is_old:
            raise IllegalPlay(f"it plays through {square}, which is empty")
        if old is not None and tile != EMPTY and tile.upper() != old.upper():
            raise IllegalPlay(f"it puts {show(tile)} on {square}, which already holds {show(old)}")
        tiles += old or tile
    return _across_if_both(Play(board, start, down, tiles))


def _across_if_both(play: Play) -> Play:
    """The play, named by its word across if it is one tile that makes two words."""
    if play.down and len(play.placed) == 1 and len(play.tiles) > 1:
        [(square, tile)] = play.placed.items()
        above, below = play.board.around(square, True)
        left, right = play.board.around(square, False)
        if (left or right) and play.tiles == above + tile + below:
            return Play(play.board, square.step(False, -len(left)), False, left + tile + right)
    return play


def whole_word(play: Play) -> Play:
    """The same tiles as the play places, named by the whole word that they make."""
    board, squares = play.board, play.squares
    for down in (play.down, not play.down) if len(squares) == 1 else (play.down,):
        before, after = board.around(squares[0], down)[0], board.around(squares[-1], down)[1]
        if len(tiles := before + play.tiles + after) > 1:
            return _across_if_both(Play(board, play.start.step(down, -len(before)), down, tiles))
    return play


def play_of(board: "Board", laid: Mapping[Square, str]) -> Play:
    """The play that some tiles on empty squares make, if they lie in one unbroken line."""
    if not laid:
        raise IllegalPlay("put some tiles on the board first")
    first, last = min(laid), max(laid)
    down, length = first.row != last.row, max(last.row - first.row, last.column - first.column)
    squares = board.rules.layout.line(first, down, length + 1)
    if not set(laid) <= set(squares):
        raise IllegalPlay("the tiles must lie in one row or one column")
    tiles = {**board.tiles, **laid}
    if gap := next((square for square in squares if square not in tiles), None):
        raise IllegalPlay(f"the tiles leave a gap at {gap}")
    return whole_word(Play(board, first, down, "".join(tiles[square] for square in squares)))


def dotted(play: Play) -> str:
    """A play's notation as records have it, with a dot for each tile that it passes through."""
    placed, alphabet = play.placed, play.board.rules.alphabet
    tiles = "".join(placed.get(square, EMPTY) for square in play.squares)
    return f"{play.coordinate} {alphabet.show_literally(tiles)}"


def read_play(board: "Board", move: MoveLike) -> Play:
    """The play that some notation means, which must place a tile and name its whole word."""
    play = read_move(board, move)
    if not isinstance(play, Play):
        raise CrosswordError(f"'{play}' puts no tiles on the board")
    if not play.placed:
        raise IllegalPlay(f"{play}: it places no tile, since they are all on the board already")
    if (whole := whole_word(play)) != play:
        raise IllegalPlay(f"{play}: it is only part of a longer word; write {whole}")
    if len(play.tiles) < 2:
        raise IllegalPlay(f"{play}: a word needs two tiles or more")
    return play
