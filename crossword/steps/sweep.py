"""The quick search in plain Python: every play, found in all the rows and columns at once.

The rows and then the columns are laid end to end, with a border after each. A *place* is an index
into that, so each square has two: one for plays across, and one for plays down. A set of places
is an integer with a bit for each.

The lessons' search spells the same prefixes again at every anchor. This one spells each prefix
once, and carries along the set of places where it fits. `&` keeps the places where the next letter
lies or may be played, and a shift moves them all on by one square:

    the lines                  |..C.T|.CAP.|
    C lies at                  ...1....1....
    so its next letter is at   ....1....1...    shifted
    A lies at                  .........1...    CA goes on here with the same rack
    A may be played at         ....1......1.    and at the first of these with one tile fewer
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from crossword.core.alphabet import BLANK, RackTiles
from crossword.core.board import Board
from crossword.core.layout import EMPTY, MAX_SIDE, Layout, Square
from crossword.core.moves import Play
from crossword.steps.board import anchors
from crossword.steps.row import BORDER

Places = int


def members(places: Places) -> Iterator[int]:
    """The places in a set, from the last to the first.

    >>> list(members(0b1010))
    [3, 1]
    """
    while places:
        place = places.bit_length() - 1
        yield place
        places ^= 1 << place


class Lines:
    """Where each letter lies and may go, where words may start and end, and what they score."""

    def __init__(self, board: Board, rack_size: int) -> None:
        self.rules = board.rules
        self.text = "".join(line + BORDER for line in board.rows + board.columns)
        self.squares = _squares(self.rules.layout)
        self.premiums = {place: board.premiums[at] for place, (_, at) in self.squares.items()}

        holding = dict.fromkeys(self.rules.alphabet.letters + EMPTY + BORDER, 0)
        for place, content in enumerate(self.text):
            holding[content.upper()] |= 1 << place
        empty, borders = holding.pop(EMPTY), holding.pop(BORDER)
        tiles = sum(holding.values())
        self.lying: dict[str, Places] = holding

        touching = set(anchors(board))
        anchored = sum(1 << place for place, (_, at) in self.squares.items() if at in touching)
        self._cross_check(board, anchored, empty)

        # A word never starts just after a tile, or too far from an anchor for the rack to reach.
        near = reduce(or_, (anchored >> distance for distance in range(rack_size)), 0)
        self.starts: Places = (tiles | (near & empty)) & ~(tiles << 1)
        # For each length, the places that a word may stop before: it must have covered an anchor.
        past = accumulate((anchored << n for n in range(1, MAX_SIDE + 1)), or_, initial=0)
        self.ends: list[Places] = [places & (empty | borders) for places in past]

    def _cross_check(self, board: Board, anchored: Places, empty: Places) -> None:
        """Find the letters that each empty place allows, and the points of the tiles beside it."""
        lexicon = self.rules.lexicon
        self.allowed: dict[str, Places] = dict.fromkeys(self.lying, 0)
        self.crossing: dict[int, int] = {}
        for place in members(anchored):
            down, square = self.squares[place]
            before, after = board.around(square, not down)
            if before or after:
                self.crossing[place] = self.rules.tiles.value(before + after)
                for letter in lexicon.next_letters(before):
                    if lexicon.is_word(before + letter + after):
                        self.allowed[letter] |= 1 << place
        free = empty - sum(1 << place for place in self.crossing)
        for letter in self.allowed:
            self.allowed[letter] |= free

    def points(self, start: int, length: int, placed: str) -> int:
        """The score of a word whose empty places get these tiles."""
        values, new = self.rules.tiles.values, iter(placed)
        total, multiplier, cross_words = 0, 1, 0
        for place in range(start, start + length):
            if self.text[place] != EMPTY:
                total += values[self.text[place]]
                continue
            letter_premium, word_premium = self.premiums[place]
            value = values[next(new)] * letter_premium
            total += value
            multiplier *= word_premium
            if place in self.crossing:
                cross_words += (self.crossing[place] + value) * word_premium
        bingo = self.rules.bingo if len(placed) == self.rules.rack_size else 0
        return total * multiplier + cross_words + bingo

    def has_cross_word(self, start: int) -> bool:
        """Does the first tile placed in a word that starts here make another word too?"""
        return self.text.index(EMPTY, start) in self.crossing


@lru_cache(maxsize=16)
def _squares(layout: Layout) -> dict[int, tuple[bool, Square]]:
    """For each place but the borders: is it in a column, and which square is it?"""
    columns_start = layout.height * (layout.width + 1)
    squares = {}
    for square in layout.premiums:
        squares[square.row * (layout.width + 1) + square.column] = False, square
        squares[columns_start + square.column * (layout.height + 1) + square.row] = True, square
    return squares


class Fit(NamedTuple):
    """A play, in a form that is far cheaper to make than a `Play`."""

    score: int
    down: bool
    start: Square
    placed: str
    kept: RackTiles

    def play(self, board: Board, equity: float | None = None) -> Play:
        """The whole `Play`, on the board where this was found."""
        row, column = self.start
        line = board.columns[column][row:] if self.down else board.rows[row][column:]
        for tile in self.placed:
            line = line.replace(EMPTY, tile, 1)
        word = line.partition(EMPTY)[0]
        return Play(board, self.start, self.down, word, self.score, self.kept, equity)


def ranked_plays(board: Board, rack: str) -> list[Play]:
    """Every play with its score, best first.

    >>> ranked_plays(cw.Board().place("8H CAT"), "S")[:2]
    [<Play 8G SCAT for 6>, <Play 8H CATS for 6>]
    """
    return [fit.play(board) for fit in ranked_fits(board, board.rules.read_rack(rack))]


def ranked_fits(board: Board, rack: RackTiles) -> list[Fit]:
    """The same plays in the same order, for a caller that needs few of them as a `Play`."""
    ranks = {ord(tile): rank for tile, rank in board.rules.alphabet.rank.items()}
    return sorted(
        _fits(Lines(board, len(rack)), rack),
        key=lambda fit: (-fit.score, fit.down, fit.start, fit.placed.translate(ranks)),
    )


def _fits(lines: Lines, rack: str) -> Iterator[Fit]:
    for length, starts, placed, kept in _words(lines, rack):
        for start in members(starts):
            down, square = lines.squares[start]
            if not (down and len(placed) == 1 and lines.has_cross_word(start)):  # listed across
                yield Fit(
                    lines.points(start, length, placed), down, square, placed, RackTiles(kept)
                )


def _words(lines: Lines, rack: str) -> list[tuple[int, Places, str, str]]:
    """Each way to spell a word: its length, where it can start, the tiles placed and those kept."""
    words, next_letters = lines.rules.lexicon.words, lines.rules.lexicon.next_letters
    lying, allowed, ends = lines.lying, lines.allowed, lines.ends
    found = []

    def extend(word: str, places: Places, placed: str, rack: str) -> None:
        """Go on from `word`, which stops just before each of these places."""
        if word in words and (fits := places & ends[len(word)]):
            found.append((len(word), fits >> len(word), placed, rack))
        for letter in next_letters(word):
            if fits := places & lying[letter]:
                extend(word + letter, fits << 1, placed, rack)
            if letter in rack and (fits := places & allowed[letter]):
                extend(word + letter, fits << 1, placed + letter, rack.replace(letter, "", 1))
            if BLANK in rack and (fits := places & allowed[letter]):
                blank = letter.lower()
                extend(word + letter, fits << 1, placed + blank, rack.replace(BLANK, "", 1))

    extend("", lines.starts, "", rack)
    return found
