"""From the core's values to the kernels' numbers, and back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from crossword.core import alphabet
from crossword.core.alphabet import RackTiles
from crossword.core.board import Board
from crossword.core.layout import EMPTY, Square
from crossword.core.moves import Exchange, Move, Pass, Play, tiles_kept
from crossword.core.rules import Rules
from crossword.core.tiles import MAX_RACK, remove
from crossword.engine.interface import POINT, Numbers
from crossword.engine.table import packed
from crossword.engine.table.board import FIRST_COLUMN, FIRST_ROW, STRIDE
from crossword.engine.table.packed import DOWN, NO_PLAY, Head, Tiles

NO_TILE = packed.BLANK + 1
_SHIFTS = range(packed.FIRST_TILE_SHIFT, -1, -packed.TILE_BITS)  # of each tile in a play


class Codec:
    """The translation for one alphabet."""

    def __init__(self, letters: str) -> None:
        self._tiles = [EMPTY, *(tile for letter in letters for tile in (letter, letter.lower()))]
        self._board_codes = {ord(tile): code for code, tile in enumerate(self._tiles)}
        self._rack_codes = {ord(letter): number for number, letter in enumerate(letters)}
        self._rack_codes[ord(alphabet.BLANK)] = packed.BLANK

    def board(self, board: Board) -> Numbers:
        """A board's tiles in reading order."""
        return np.frombuffer("".join(board.rows).translate(self._board_codes).encode(), np.int8)

    def rack(self, tiles: str) -> Numbers:
        """Tiles off the board."""
        return np.frombuffer(tiles.translate(self._rack_codes).encode(), np.int8)

    def racks(self, racks: Sequence[RackTiles]) -> Numbers:
        """A row for each, filled up with one NO_TILE or more."""
        codes = (
            rack.translate(self._rack_codes).ljust(MAX_RACK + 1, chr(NO_TILE)) for rack in racks
        )
        return np.frombuffer("".join(codes).encode(), np.int8).reshape(-1, MAX_RACK + 1)

    def pack(self, rules: Rules, rack: RackTiles, move: Move) -> tuple[Head, Tiles]:
        """The two integers for a legal move."""
        if not isinstance(move, Play):
            return NO_PLAY + subrack_of(rack, tiles_kept(move, rules)), 0
        codes = zip(move.placed.values(), _SHIFTS, strict=False)
        head = packed.head_of(move.score, _square(move.start) + DOWN * move.down)
        return head, sum(self._board_codes[ord(tile)] << shift for tile, shift in codes)

    def play(self, board: Board, rack: RackTiles, head: Head, tiles: Tiles) -> Play:
        """The play that two integers stand for."""
        line, place = divmod(head & (DOWN - 1), STRIDE)
        row, column, down = line - FIRST_ROW, place - 1, bool(head & DOWN)
        word = "".join([r[column] for r in board.rows[row:]]) if down else board.rows[row][column:]
        kept: str = rack
        for shift in _SHIFTS:
            if not (code := (tiles >> shift) & packed.TILE_MASK):
                break
            word = word.replace(EMPTY, self._tiles[code], 1)
            kept = kept.replace(self._tiles[code] if code & 1 else alphabet.BLANK, "", 1)
        score, word = -(head >> packed.SCORE_SHIFT), word.partition(EMPTY)[0]
        return Play(board, Square(row, column), down, word, score, RackTiles(kept))

    def move(self, board: Board, rack: RackTiles, head: Head, tiles: Tiles, equity: int) -> Move:
        """The play, exchange or pass that two integers stand for, with its equity."""
        points, show = equity / POINT, board.rules.alphabet.show
        if tiles:
            return replace(self.play(board, rack, head, tiles), equity=points)
        if (kept := tiles_of(rack, head - NO_PLAY)) == rack:
            return Pass(show(rack), points)
        return Exchange(show(remove(rack, kept)), show(kept), equity=points)


def tiles_of(rack: RackTiles, subrack: int) -> RackTiles:
    """The tiles in a subrack."""
    return RackTiles("".join(tile for slot, tile in enumerate(rack) if subrack & (1 << slot)))


def subrack_of(rack: RackTiles, left: str) -> int:
    """The slots of `rack` that hold `left`. Of equal tiles, the lowest slots are played first."""
    subrack = 0
    for slot in reversed(range(len(rack))):
        if rack[slot] in left:
            subrack, left = subrack | (1 << slot), remove(left, rack[slot])
    return subrack


def load_rules(table: Any, rules: Rules) -> None:
    """Write a ruleset into an opened table."""
    numbers, board, tiles = table.rules, table.board, rules.tiles
    for name in ("rack_size", "bingo", "exchange_minimum", "scoreless_limit"):
        numbers[name] = getattr(rules, name)
    numbers.scoreless_limit_at_zero = rules.scoreless_limit_at_zero
    numbers.doubles_at_end = rules.ending == "tournament"
    count = numbers.letter_count = len(tiles.letter_counts)
    numbers.value[:count] = board.tile_points[1 : 2 * count : 2] = tiles.letter_values
    numbers.tile_count[[*range(count), packed.BLANK]] = [*tiles.letter_counts, tiles.blanks]
    board.height, board.width = rules.layout.height, rules.layout.width
    board.centre = _square(rules.layout.centre)
    rows = [_square(square) for square in rules.layout.premiums]
    columns = [(FIRST_COLUMN + column) * STRIDE + row + 1 for row, column in rules.layout.premiums]
    board.twin[rows + columns] = columns + rows
    premiums = np.array(2 * [*rules.layout.premiums.values()]).T
    board.letter_premium[rows + columns], board.word_premium[rows + columns] = premiums
    letter, word = (each.reshape(-1, STRIDE) for each in (board.letter_premium, board.word_premium))
    places = 1 << np.arange(STRIDE)
    board.letter_premiums = (letter > 1) @ places
    board.word_doubles, board.word_triples = (word == 2) @ places, (word > 2) @ places


def _square(square: Square) -> int:
    """A square's number in the copy of the board by rows."""
    return (FIRST_ROW + square.row) * STRIDE + square.column + 1
