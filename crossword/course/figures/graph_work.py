"""The two published searches in plain Python, written alike so that their work can be compared.

Appel and Jacobson's walks the DAWG, and Gordon's the GADDAG. Both use the same cross-checks, and
spend a blank only on a letter that the rack lacks. Neither has any of the engine's refinements.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from crossword import engine
from crossword.core.alphabet import BLANK
from crossword.core.layout import EMPTY
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.core.tiles import remove
from crossword.course.figures.graphs import END, TURN
from crossword.course.figures.packed_graphs import edges_of
from crossword.errors import CrosswordError
from crossword.steps.board import rows
from crossword.steps.row import Row

Edges = Callable[[int], dict[str, int]]


class Work(NamedTuple):
    """How many edges each search followed."""

    dawg: int
    gaddag_from_anchors: int
    gaddag_from_tiles: int


def edges_followed(positions: Iterable[Position]) -> Work:
    """The work of finding every word that fits. The searches must all find the same words.

    >>> edges_followed([cw.Position(cw.Board().place("8H CAT"), "ERS")])
    Work(dawg=238, gaddag_from_anchors=275, gaddag_from_tiles=184)
    """
    graphs, totals = cache(_graphs), [0, 0, 0]
    for position in positions:
        edges, dawg, gaddag = graphs(position.rules)
        rack = position.rack_tiles
        for row in [*rows(position.board), *rows(position.board, down=True)]:
            forwards = _AppelJacobson(edges, row)
            from_anchors, from_tiles = _Gordon(edges, row), _Gordon(edges, row)
            for anchor in row.anchors:
                forwards.search(anchor, dawg, rack)
            from_anchors.search(sorted(row.anchors), gaddag, rack)
            from_tiles.search(_tile_starts(row), gaddag, rack)
            for index, search in enumerate([forwards, from_anchors, from_tiles]):
                if sorted(search.found) != sorted(forwards.found):
                    raise AssertionError(f"the searches disagree about {rack} in {row.squares}")
                totals[index] += search.steps
    return Work(*totals)


def _graphs(rules: Rules) -> tuple[Edges, int, int]:
    """A way to read the engine's nodes, and the roots of its DAWG and its GADDAG."""
    dawg, gaddag = engine.word_graphs(rules)
    if not gaddag.root:
        raise CrosswordError(f"{rules.lexicon.name} is too long a list to have a GADDAG")
    return cache(partial(edges_of, dawg)), dawg.root, gaddag.root


class _Search:
    """What the two searches share: a step over one square, and finishing a word to the right."""

    def __init__(self, edges: Edges, row: Row) -> None:
        self.edges, self.row = edges, row
        self.steps = 0
        self.found: list[tuple[int, str]] = []  # each word, after the square where it starts

    def step(self, square: int, node: int, rack: str) -> Iterator[tuple[str, int, str]]:
        """Each edge that the square and the rack allow: its letter, its node and the rack left."""
        edges = self.edges(node)
        if tile := self.row.tile(square).upper():
            if tile in edges:
                self.steps += 1
                yield tile, edges[tile], rack
            return
        for letter in edges.keys() - {END, TURN} if BLANK in rack else edges.keys() & set(rack):
            if self.row.allows(square, letter):
                self.steps += 1
                yield letter, edges[letter], remove(rack, letter if letter in rack else BLANK)

    def extend(self, anchor: int, square: int, node: int, word: str, rack: str) -> None:
        if square > anchor and END in self.edges(node) and not self.row.tile(square):
            self.found.append((square - len(word), word))
        for letter, after, rest in self.step(square, node, rack):
            self.extend(anchor, square + 1, after, word + letter, rest)


class _AppelJacobson(_Search):
    """Spell a left part forwards, and then see whether it can cross the anchor."""

    def search(self, anchor: int, root: int, rack: str) -> None:
        if not any(BLANK in rack or letter in rack for letter in self.row.anchors[anchor]):
            return
        start = anchor
        while self.row.tile(start - 1):
            start -= 1
        if start < anchor:
            self.extend(anchor, start, root, "", rack)
        else:
            self.lengthen(anchor, root, "", rack)

    def lengthen(self, anchor: int, node: int, left: str, rack: str) -> None:
        self.extend(anchor, anchor, node, left, rack)
        square = anchor - len(left) - 1
        if self.row.squares[square] == EMPTY and square not in self.row.anchors:
            for letter, after, rest in self.step(square, node, rack):
                self.lengthen(anchor, after, left + letter, rest)


class _Gordon(_Search):
    """Cover a starting square first, grow leftwards short of the one before, and then turn."""

    def search(self, starts: list[int], root: int, rack: str) -> None:
        self.rack, self.limit = rack, 1
        for start in starts:
            self.grow_left(start, start, root, "", rack)
            self.limit = start + (2 if self.row.tile(start) else 1)

    def grow_left(self, start: int, square: int, node: int, word: str, rack: str) -> None:
        for letter, after, rest in self.step(square, node, rack):
            if not self.row.tile(square - 1):
                self.turn(start, after, letter + word, rest)
            if square > self.limit:
                self.grow_left(start, square - 1, after, letter + word, rest)

    def turn(self, start: int, node: int, word: str, rack: str) -> None:
        edges = self.edges(node)
        if END in edges and rack != self.rack and not self.row.tile(start + 1):
            self.found.append((start + 1 - len(word), word))
        if TURN in edges:
            self.steps += 1
            self.extend(start, start + 1, edges[TURN], word, rack)


def _tile_starts(row: Row) -> list[int]:
    """The last tile of each run, and each anchor that has no tile beside it in the row."""
    return [
        square
        for square in range(1, len(row.squares) - 1)
        if not row.tile(square + 1)
        and (row.tile(square) or (square in row.anchors and not row.tile(square - 1)))
    ]
