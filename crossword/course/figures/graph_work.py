"""The two published searches in plain Python, written alike so that their work can be compared.

Appel and Jacobson's walks the DAWG, and Gordon's the GADDAG. Both use the same cross-checks, and
spend a blank only on a letter that the rack lacks.
"""

from collections.abc import Iterable, Iterator
from time import process_time
from typing import Any

from crossword.core.alphabet import BLANK
from crossword.core.layout import EMPTY
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.course.figures.graph_contents import END, TURN, Node, as_dictionaries
from crossword.errors import CrosswordError
from crossword.steps.board import rows
from crossword.steps.row import Row

_NAMES = "DAWG", "GADDAG from anchors", "GADDAG from tiles"


def compare_searches(
    dawg: Any, gaddag: Any, positions: Iterable[Position]
) -> dict[str, tuple[int, float]]:
    """For each search, the edges that it follows to find every word, and its CPU seconds.

    The searches must all find the same words.

    >>> last = {"$": True}
    >>> dawg, gaddag = {"A": {"T": last}}, {"A": {">": {"T": last}}, "T": {"A": last}}
    >>> work = compare_searches(dawg, gaddag, [cw.Position(cw.Board().place("8H AT"), "AT")])
    >>> [edges for edges, seconds in work.values()]
    [35, 38, 25]
    """
    dawg, gaddag = as_dictionaries(dawg), as_dictionaries(gaddag)
    edges, seconds = dict.fromkeys(_NAMES, 0), dict.fromkeys(_NAMES, 0.0)
    for position in positions:
        rack = position.rack_tiles
        for row in [*rows(position.board), *rows(position.board, down=True)]:
            anchors = sorted(row.anchors)
            searches = [
                (_AppelJacobson(row), anchors, dawg),
                (_Gordon(row), anchors, gaddag),
                (_Gordon(row), _tile_starts(row), gaddag),
            ]
            for name, (search, starts, root) in zip(_NAMES, searches, strict=True):
                began = process_time()
                search.search(starts, root, rack)
                seconds[name] += process_time() - began
                edges[name] += search.steps
                if sorted(search.found) != sorted(searches[0][0].found):
                    raise CrosswordError(f"the two graphs disagree about {rack} in {row.squares}")
    return {name: (edges[name], round(seconds[name], 3)) for name in _NAMES}


class _Search:
    """What the two searches share: a step over one square, and finishing a word to the right."""

    def __init__(self, row: Row) -> None:
        self.row, self.steps = row, 0
        self.found: list[tuple[int, str]] = []  # each word, after the square where it starts

    def search(self, starts: list[int], root: Node, rack: str) -> None:
        """Find the words that cover these squares, each once."""
        raise NotImplementedError

    def step(self, square: int, node: Node, rack: str) -> Iterator[tuple[str, Node, str]]:
        """Each edge that the square and the rack allow: its letter, its node and the rack left."""
        if tile := self.row.tile(square).upper():
            if tile in node:
                self.steps += 1
                yield tile, node[tile], rack
            return
        for letter in node.keys() - {END, TURN} if BLANK in rack else node.keys() & set(rack):
            if self.row.allows(square, letter):
                self.steps += 1
                yield letter, node[letter], remove(rack, letter if letter in rack else BLANK)

    def extend(self, anchor: int, square: int, node: Node, word: str, rack: str) -> None:
        if square > anchor and END in node and not self.row.tile(square):
            self.found.append((square - len(word), word))
        for letter, after, rest in self.step(square, node, rack):
            self.extend(anchor, square + 1, after, word + letter, rest)


class _AppelJacobson(_Search):
    """Spell a left part forwards, and then see whether it can cross the anchor."""

    def search(self, starts: list[int], root: Node, rack: str) -> None:
        for anchor in starts:
            self.cover(anchor, root, rack)

    def cover(self, anchor: int, root: Node, rack: str) -> None:
        if not any(BLANK in rack or letter in rack for letter in self.row.anchors[anchor]):
            return
        start = anchor
        while self.row.tile(start - 1):
            start -= 1
        if start < anchor:
            self.extend(anchor, start, root, "", rack)
        else:
            self.lengthen(anchor, root, "", rack)

    def lengthen(self, anchor: int, node: Node, left: str, rack: str) -> None:
        self.extend(anchor, anchor, node, left, rack)
        square = anchor - len(left) - 1
        if self.row.squares[square] == EMPTY and square not in self.row.anchors:
            for letter, after, rest in self.step(square, node, rack):
                self.lengthen(anchor, after, left + letter, rest)


class _Gordon(_Search):
    """Cover a starting square first, grow leftwards short of the one before, and then turn."""

    def search(self, starts: list[int], root: Node, rack: str) -> None:
        self.rack, self.limit = rack, 1
        for start in starts:
            self.grow_left(start, start, root, "", rack)
            self.limit = start + (2 if self.row.tile(start) else 1)

    def grow_left(self, start: int, square: int, node: Node, word: str, rack: str) -> None:
        for letter, after, rest in self.step(square, node, rack):
            if not self.row.tile(square - 1):
                self.turn(start, after, letter + word, rest)
            if square > self.limit:
                self.grow_left(start, square - 1, after, letter + word, rest)

    def turn(self, start: int, node: Node, word: str, rack: str) -> None:
        if END in node and rack != self.rack and not self.row.tile(start + 1):
            self.found.append((start + 1 - len(word), word))
        if TURN in node:
            self.steps += 1
            self.extend(start, start + 1, node[TURN], word, rack)


def _tile_starts(row: Row) -> list[int]:
    """The last tile of each run, and each anchor that has no tile beside it in the row."""
    return [
        square
        for square in range(1, len(row.squares) - 1)
        if not row.tile(square + 1)
        and (row.tile(square) or (square in row.anchors and not row.tile(square - 1)))
    ]
