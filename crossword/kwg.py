"""The binary files of wolges, Macondo and MAGPIE: KWG and KBWG word graphs, and KLV2 leaves.

A graph is a row of little-endian 32-bit nodes. Those that follow one prefix lie side by side:

     31      24     23        22     21                          0
    +----------+---------+---------+------------------------------+
    |   tile   | ACCEPTS | IS_LAST | the first of its children    |
    +----------+---------+---------+------------------------------+

A KBWG, for lists too large for that, has the tile in bits 0 to 5, IS_LAST in bit 6, ACCEPTS in
bit 7, and the first child in the top 24.

Node 0 points to the words, and node 1 to a GADDAG of them, which we build for ourselves. Tiles
count from 1 in the alphabet's order, and 0 is the blank. A KLV2 file has a count of nodes, a graph
of sorted leaves, a count of leaves, and a 32-bit float for each leave in the graph's order.

The formats are Andy Kurnia's.
"""

import struct
import sys
from array import array
from typing import NamedTuple

from crossword.errors import CrosswordError
from crossword.files import has_suffix

MAX_WORDS = 5_000_000  # or leaves
LONGEST = 64  # tiles in a word, and children of a node
_WORDS_THAT_USE_EVERY_LETTER = 5000
_BYTES_FOR_A_WORD = 220  # at the peak of reading, for words of nine letters
_PAST_THE_END = "it is cut short or damaged: a node points past its end"


class Layout(NamedTuple):
    """Where a node keeps each of its fields."""

    tile_shift: int
    tile_mask: int
    accepts: int
    is_last: int
    arc_shift: int
    arc_mask: int

    @property
    def most_bytes(self) -> int:
        """The size of the largest graph whose nodes can all be reached."""
        return 4 * (self.arc_mask + 1 + LONGEST)


_KWG = Layout(24, 0xFF, 1 << 23, 1 << 22, 0, (1 << 22) - 1)
_KBWG = Layout(0, 0x3F, 1 << 7, 1 << 6, 8, (1 << 24) - 1)


def layout_of(name: str) -> Layout | None:
    """The layout that a file's name implies, or None if it is not a word graph's name."""
    return _KWG if has_suffix(name, ".kwg") else _KBWG if has_suffix(name, ".kbwg") else None


def require_memory(words: int) -> None:
    """Raise `MemoryError` now if reading so many words would. Python may not recover later."""
    bytes(words * _BYTES_FOR_A_WORD)  # reserved and given back, but never touched


def read_words(data: bytes, layout: Layout, letters: str) -> list[str]:
    """The words of a graph, which numbers its letters and doesn't say what they are."""
    if len(data) % 4 or len(data) < 8:
        raise CrosswordError("it is cut short, or is not a KWG file")
    words = _spell(data, layout)
    numbers = [ord(tile) for tile in set("".join(words))] or [1]
    if not min(numbers):
        raise CrosswordError("it is damaged, or is not a graph of words: it holds a blank")
    last, is_whole = max(numbers), len(words) >= _WORDS_THAT_USE_EVERY_LETTER
    if last > len(letters) or (is_whole and last < len(letters)):
        raise CrosswordError(
            f"it has {last} letters, and these rules have {len(letters)}; "
            f"give the rules that it is for"
        )
    return "\x7f".join(words).translate(dict(enumerate(letters, 1))).split("\x7f")


def read_leaves(data: bytes) -> dict[str, float]:
    """The points for each leave of a KLV2 file. A tile is the character with its number."""
    size = int.from_bytes(data[:4], "little")
    start = 4 * (size + 2)
    count = int.from_bytes(data[start - 4 : start], "little")
    if not size or len(data) != start + 4 * count:
        raise CrosswordError("it is cut short, or is not a KLV2 file")
    if count > MAX_WORDS:
        raise CrosswordError(f"it has {count:,} leaves; the limit is {MAX_WORDS:,}")
    leaves = _spell(data[4 : start - 4], _KWG)
    if len(leaves) != count:
        raise CrosswordError(f"it is damaged: it has {len(leaves):,} leaves and {count:,} values")
    return dict(zip(leaves, struct.unpack_from(f"<{count}f", data, start), strict=True))


def _spell(data: bytes, layout: Layout) -> list[str]:
    """Every string in the graph. They are counted first, since a few nodes can spell billions."""
    tile_shift, tile_mask, accepts, is_last, arc_shift, arc_mask = layout
    nodes = array("I", data)  # as a tuple of ints, they would take ten times the memory
    if sys.byteorder == "big":
        nodes.byteswap()
    root, strings = nodes[0] >> arc_shift & arc_mask, list[str]()
    if not nodes[-1] & is_last or root >= len(nodes):
        raise CrosswordError(_PAST_THE_END)
    counts = _count_strings(nodes, root, layout)
    require_memory(counts[root])
    if max(node >> arc_shift & arc_mask for node in nodes) >= len(nodes):
        raise CrosswordError(_PAST_THE_END)

    def walk(index: int, prefix: str) -> None:
        while True:
            node = nodes[index]
            string = prefix + chr(node >> tile_shift & tile_mask)
            if node & accepts:
                strings.append(string)
            if counts[arc := node >> arc_shift & arc_mask]:
                walk(arc, string)
            if node & is_last:
                return
            index += 1

    if counts[root]:
        walk(root, "")
    return strings


def _count_strings(nodes: "array[int]", root: int, layout: Layout) -> "array[int]":
    """How many strings start at each run of children that `root` leads to."""
    _, _, accepts, is_last, arc_shift, arc_mask = layout
    counts, heights = array("I", [0]) * len(nodes), bytearray(len(nodes))

    def measure(first: int, depth: int) -> None:
        count = height = 0
        for index in range(first, first + LONGEST):
            node = nodes[index]
            if (arc := node >> arc_shift & arc_mask) >= len(nodes):
                raise CrosswordError(_PAST_THE_END)
            if arc and not heights[arc] and depth < LONGEST:
                measure(arc, depth + 1)
            if depth + heights[arc] > LONGEST or (arc and not heights[arc]):
                raise CrosswordError("it is damaged: its graph has a loop")
            count, height = count + counts[arc] + bool(node & accepts), max(height, heights[arc])
            if node & is_last:
                break
        else:
            raise CrosswordError("it is damaged: a node has more children than there are tiles")
        if count > MAX_WORDS:
            raise CrosswordError(f"it spells too many words; the limit is {MAX_WORDS:,}")
        counts[first], heights[first] = count, height + 1

    if root:
        measure(root, 1)
    return counts
