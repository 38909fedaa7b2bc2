"""One line of the board, as the search of Appel and Jacobson (1988) needs it."""

from collections.abc import Mapping
from dataclasses import dataclass

from crossword.core.layout import EMPTY

BORDER = "|"
NO_TILE = EMPTY + BORDER


@dataclass(frozen=True)
class Row:
    """One line of the board with a border at each end, so that column A is square 1.

    `anchors` maps each empty square that touches a tile to its cross-check: the letters
    that make a word, or none at all, with the tiles above and below it.

    >>> row = Row("|.A.|", {1: "BC", 3: "T"})
    >>> row.tile(2), row.allows(1, "C"), row.allows(3, "C")
    ('A', True, False)
    """

    squares: str
    anchors: Mapping[int, str]

    def tile(self, square: int) -> str:
        """The tile on a square, or nothing if it is empty or a border."""
        found = self.squares[square]
        return "" if found in NO_TILE else found

    def allows(self, square: int, tile: str) -> bool:
        """May this tile go on this empty square?"""
        if square in self.anchors:
            return tile.upper() in self.anchors[square]
        return self.squares[square] != BORDER
