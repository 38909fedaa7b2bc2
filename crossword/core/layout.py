"""The empty board: its squares, their names and their premiums."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from crossword.core.read_only import ReadOnly
from crossword.errors import CrosswordError, quoted

MAX_SIDE = 21
EMPTY = "."  # a square with no tile


class Square(NamedTuple):
    """A place on the board, counted from 0 at the top left, and named like H8."""

    row: int
    column: int

    @classmethod
    def named(cls, name: str) -> "Square":
        """The square called `H8` or `8H`."""
        match = re.fullmatch(r"([A-Z])([0-9]{1,3})|([0-9]{1,3})([A-Z])", name.strip().upper())
        if not match:
            raise CrosswordError(f"{quoted(name)} is not a square; write one like H8")
        return cls(int(match[2] or match[3]) - 1, ascii_uppercase.index(match[1] or match[4]))

    def step(self, down: bool, distance: int = 1) -> "Square":
        """The square `distance` further down, or further across."""
        row, column = self
        return Square(row + distance, column) if down else Square(row, column + distance)

    def neighbours(self) -> list["Square"]:
        """The four squares that touch this one, whether or not they are on the board."""
        return [self.step(down, distance) for down in (False, True) for distance in (-1, 1)]

    def transposed(self) -> "Square":
        """Where this square goes when rows become columns."""
        return Square(self.column, self.row)

    def __repr__(self) -> str:
        if self.row < 0 or not 0 <= self.column < len(ascii_uppercase):
            return f"({self.row}, {self.column})"
        return f"{ascii_uppercase[self.column]}{self.row + 1}"


class Premium(NamedTuple):
    """What a square multiplies, for the tile that first covers it."""

    letter: int = 1
    word: int = 1

    @property
    def label(self) -> str:
        """`2L`, `3W`, or nothing for a plain square."""
        if self.word > 1:
            return f"{self.word}W"
        return f"{self.letter}L" if self.letter > 1 else ""


PLAIN = Premium()
PREMIUMS = {
    ".": PLAIN,
    "d": Premium(letter=2),
    "t": Premium(letter=3),
    "q": Premium(letter=4),
    "D": Premium(word=2),
    "T": Premium(word=3),
    "Q": Premium(word=4),
}


def mirror(quadrant: Sequence[str]) -> tuple[str, ...]:
    """A whole layout from its top left quadrant, which includes the middle row and column."""
    top = [row + row[-2::-1] for row in quadrant]
    return tuple(top + top[-2::-1])


@dataclass(frozen=True)
class Layout:
    """Rows of premium codes (the keys of `PREMIUMS`), and the square the first play covers."""

    rows: tuple[str, ...]
    centre: Square

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @cached_property
    def premiums(self) -> dict[Square, Premium]:
        """Every square of the board, in reading order, with its premium."""
        return ReadOnly(
            (Square(row, column), PREMIUMS[code])
            for row, codes in enumerate(self.rows)
            for column, code in enumerate(codes)
        )

    def line(self, start: Square, down: bool, length: int) -> list[Square]:
        """`length` squares from `start`, or fewer if the edge comes first."""
        row, column = start
        if down:
            return self._columns[column][row : row + length]
        return self._rows[row][column : column + length]

    def extent(self) -> str:
        """The board's corners, for messages."""
        return f"A1 to {Square(self.height - 1, self.width - 1)}"

    @cached_property
    def _rows(self) -> list[list[Square]]:
        return [[Square(r, c) for c in range(self.width)] for r in range(self.height)]

    @cached_property
    def _columns(self) -> list[list[Square]]:
        return [list(column) for column in zip(*self._rows, strict=True)]
