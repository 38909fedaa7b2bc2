"""The player that lesson 6 puts on trial. It is wrong on purpose, so don't mend it or use it.

If you are taking that lesson, stop reading here: the hunt is better from the outside.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.lexicon import Lexicon
from crossword.core.moves import Play
from crossword.core.scoring import bingo_points, words_made
from crossword.course.reference import left_parts, rack_prefixes, take, tiles_for
from crossword.steps.board import rows
from crossword.steps.row import Row

__all__ = ["suspect"]

Pruner = Callable[[Lexicon, str], bool]


def worth_trying(lexicon: Lexicon, letters: str) -> bool:
    """Should the search put down the tile that spells these letters?"""
    return letters in lexicon.prefixes


def premium_at(board: Board, square: Square) -> tuple[int, int]:
    """The letter and word multipliers, from what is printed on the square."""
    meanings = {"2L": (2, 1), "3L": (3, 1), "2W": (1, 2), "3W": (1, 3)}
    return meanings.get(printed_on(board, square), (1, 1))


def printed_on(board: Board, square: Square) -> str:
    """What a player sees on a square: a tile, the star, a premium or nothing."""
    if square in board.tiles:
        return board.tiles[square]
    return "★" if square == board.rules.layout.centre else board.premiums[square].label


def read_tile(board: Board, square: Square) -> str:
    """The tile on a square, as the lexicon would spell it."""
    return board.tiles[square].upper()


@dataclass(frozen=True, repr=False)
class Player:
    """Lists the plays for a board and a rack. `dataclasses.replace` swaps one of its parts.

    >>> suspect(cw.Board().place("8H CAT"), "S")
    {'8G SCAT': 6, '8H CATS': 6, 'I8 AS': 3}
    """

    worth_trying: Pruner
    premium_at: Callable[[Board, Square], tuple[int, int]]
    read_tile: Callable[[Board, Square], str]

    def __call__(self, board: Board, rack: str) -> dict[str, int]:
        """Each play's notation and its score, best first."""
        plays = _find_plays(board, board.rules.read_rack(rack), self.worth_trying)
        scores = {str(play): self._points(play) for play in plays}
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))

    def _points(self, play: Play) -> int:
        board, placed, points = play.board, play.placed, bingo_points(play)
        for squares, _ in words_made(play):
            total, multiplier = 0, 1
            for square in squares:
                tile = placed.get(square) or self.read_tile(board, square)
                letter_premium, word_premium = self.premium_at(board, square)
                total += board.rules.tiles.values[tile] * letter_premium
                multiplier *= word_premium
            points += total * multiplier
        return points

    def __repr__(self) -> str:
        return "<Player on trial>"


suspect = Player(worth_trying, premium_at, read_tile)


@lru_cache(maxsize=256)  # the lesson asks about each position several times
def _find_plays(board: Board, rack: str, wanted: Pruner) -> tuple[Play, ...]:
    lexicon = board.rules.lexicon

    def extend(row: Row, anchor: int, at: int, word: str, rest: str) -> Iterator[tuple[int, str]]:
        if old := row.tile(at):
            choices = [(old, rest)]
        else:
            if at > anchor and lexicon.is_word(word):
                yield at - len(word), word
            tiles = tiles_for(lexicon.next_letters(word), rest)
            choices = [(tile, take(rest, tile)) for tile in tiles if row.allows(at, tile)]
        for tile, left in choices:
            if wanted(lexicon, (word + tile).upper()):
                yield from extend(row, anchor, at + 1, word + tile, left)

    prefixes = rack_prefixes(rack, lexicon)
    plays = (
        Play(board, Square(start - 1, line) if down else Square(line, start - 1), down, word)
        for down in (False, True)
        for line, row in enumerate(rows(board, down))
        for anchor in row.anchors
        for left, rest in left_parts(row, anchor, rack, prefixes).items()
        for start, word in extend(row, anchor, anchor, left, rest)
    )
    return tuple(play for play in plays if not _is_also_across(play))


def _is_also_across(play: Play) -> bool:
    """Is this a play down of one tile that makes a word across as well?"""
    [square, *others] = play.placed
    return play.down and not others and any(play.board.around(square, down=False))
