"""The tile set: how many of each tile there are, and what each is worth."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, cast

from crossword.core.alphabet import BLANK, Alphabet, RackTiles
from crossword.core.read_only import ReadOnly
from crossword.display.board import Cell, rack_html
from crossword.display.html import Html, beside, table
from crossword.errors import CrosswordError, located, plural, quoted, require_text

MAX_LETTERS = 36
MAX_TILES = 500
MAX_RACK = 8
MAX_BLANKS = 4

_Text = TypeVar("_Text", bound=str)


@dataclass(frozen=True, repr=False)
class TileSet:
    """An alphabet, with a count and a value for each letter. A blank is worth nothing."""

    alphabet: Alphabet
    letter_counts: tuple[int, ...]
    letter_values: tuple[int, ...]
    blanks: int

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many of each tile the game has."""
        letters = zip(self.alphabet.letters, self.letter_counts, strict=True)
        return ReadOnly({**dict(letters), BLANK: self.blanks})

    @cached_property
    def values(self) -> dict[str, int]:
        """The points for each tile, with 0 for `?` and for every lower-case letter."""
        letters = zip(self.alphabet.letters, self.letter_values, strict=True)
        return ReadOnly({**dict.fromkeys(self.alphabet.rank, 0), **dict(letters)})

    @cached_property
    def full_bag(self) -> str:
        """Every tile in the game, in the alphabet's order with the blanks last."""
        return "".join(tile * count for tile, count in self.counts.items())

    def value(self, tiles: str) -> int:
        """The face value of some tiles."""
        return sum(self.values[tile] for tile in tiles)

    def read_rack(self, text: str, limit: int) -> RackTiles:
        """The sorted tiles of a rack as people type it: `aeinrs?`, `A, E, _`."""
        if require_text("a rack", text).strip(self._rack_tiles):
            with located(f"the rack {quoted(text)}"):
                rack = self.scan_rack(text)
        else:
            rack = text
        if len(rack) > limit:
            raise CrosswordError(
                f"the rack {quoted(text)} has {len(rack)} tiles; the most is {limit}"
            )
        if rack.count(BLANK) > MAX_BLANKS:
            raise CrosswordError(
                f"the rack {quoted(text)} has {rack.count(BLANK)} blanks; the most is {MAX_BLANKS}"
            )
        return self.alphabet.sort(rack)

    def cell(self, tile: str, *, new: bool = False) -> Cell:
        """How to draw a tile."""
        blank = tile == BLANK or tile.islower()
        return Cell(self.alphabet.label(tile), self.values[tile], blank=blank, new=new)

    def draw(self, tiles: str) -> Html:
        """Tiles drawn in a line."""
        return Html(rack_html(map(self.cell, tiles)), self.alphabet.show(tiles))

    def scan_rack(self, text: str) -> str:
        """The tiles of a typed rack, however many, in the order typed."""
        groups = re.findall(r"[^\s,]+", re.sub(r"[_*]", BLANK, text))
        tiles: list[str] = []
        for group in groups:
            alone = (
                len(groups) > 1 and self.alphabet.upper(group) in self.alphabet.labels
            )  # "CH O S"
            tiles += self.alphabet.scan(group, join=alone, keep=BLANK)
        return "".join(tiles).upper()

    @cached_property
    def _rack_tiles(self) -> str:
        return "".join(self.counts)

    def __repr__(self) -> str:
        return (
            f"<TileSet: {plural(len(self.full_bag), 'tile')}, {self.value(self.full_bag)} points>"
        )

    def _repr_html_(self) -> str:
        rows = [(self.alphabet.label(t), n, self.values[t]) for t, n in self.counts.items()]
        columns = [rows[start : start + 9] for start in range(0, len(rows), 9)]
        return beside(*(table(["Tile", "Count", "Value"], column) for column in columns)).markup


def remove(rack: _Text, tiles: str) -> _Text:
    """The rack without these tiles."""
    left: str = rack
    for tile in tiles:
        left = left.replace(tile, "", 1)
    return cast(_Text, left)


def from_rack(tiles: str) -> str:
    """Played tiles as they were on the rack, where a blank has no letter yet."""
    return "".join(BLANK if tile.islower() else tile for tile in tiles)
