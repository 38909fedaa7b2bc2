"""Tiles and plays, packed into integers.

On a rack a tile is its letter, or BLANK. On the board or in a play it is a `Tile`, which is
`1 + 2 * letter`, plus one if it is a blank. So 0 is no tile, A is 1, a blank A is 2 and B is 3.

A play is two integers, laid out so that sorting the pairs puts the best play first.

     63                     11   10    9                              0
    +-------------------------+------+---------------------------------+
    | minus its score         | DOWN | its start, in the copy by rows  |     the Head
    +-------------------------+------+---------------------------------+

     55     49 48     42 41     35         6       0
    +---------+---------+---------+  ...  +---------+
    | first   | second  | third   |       | eighth  |     the Tiles that it places, then zeros
    +---------+---------+---------+  ...  +---------+

Here is `8H CaT`, with a blank for the A, for 8 points. H8 is the square 264.

>>> head = head_of(8, 264)
>>> tiles = (5 << 49) | (2 << 42) | (39 << 35)
>>> score_of(head), head & WHERE, first_tile(tiles) == tile_for(2)
(8, 264, True)
>>> second = first_tile(other_tiles(tiles))
>>> letter_of(second), from_rack(second) == BLANK
(0, True)

While a search is still spelling a word, its tiles lie at the other end, with the last one lowest.

A move that places no tile has 0 for its tiles. Its head is NO_PLAY plus the subrack that
it keeps, so it sorts after every play, and a pass is the one that keeps it all.
"""

from crossword.core.tiles import MAX_LETTERS, MAX_RACK
from crossword.engine.compiling import kernel

Tile = int
Tiles = int
Head = int

BLANK = MAX_LETTERS
TILE_BITS = 7
TILE_MASK = (1 << TILE_BITS) - 1
FIRST_TILE_SHIFT = TILE_BITS * (MAX_RACK - 1)
DOWN = 1 << 10
SCORE_SHIFT = 11
WHERE = (1 << SCORE_SHIFT) - 1  # a head without its score
NO_PLAY = 1 << SCORE_SHIFT


class Packed:
    """A record of one move."""

    head: Head
    tiles: Tiles


@kernel
def tile_for(letter: int) -> Tile:
    """The real tile that shows a letter."""
    return 1 + 2 * letter


@kernel
def letter_of(tile: Tile) -> int:
    """The letter that a tile shows."""
    return (tile - 1) >> 1


@kernel
def from_rack(tile: Tile) -> int:
    """What a tile was on the rack: its letter, or BLANK."""
    return letter_of(tile) if tile & 1 else BLANK


@kernel
def first_tile(tiles: Tiles) -> Tile:
    """The first of the tiles that a play places."""
    return tiles >> FIRST_TILE_SHIFT


@kernel
def other_tiles(tiles: Tiles) -> Tiles:
    """The tiles after the first, moved up; 0 when there are none."""
    return (tiles & ((1 << FIRST_TILE_SHIFT) - 1)) << TILE_BITS


@kernel
def append_tile(tiles: Tiles, letter: int) -> Tiles:
    """Add a real tile to a word that is being spelled."""
    return (tiles << TILE_BITS) | tile_for(letter)


@kernel
def head_of(score: int, where: int) -> Head:
    """The head of a play. `where` is its start, plus DOWN if it runs down."""
    return (-score << SCORE_SHIFT) + where


@kernel
def score_of(head: Head) -> int:
    """What a move scores."""
    return max(0, -(head >> SCORE_SHIFT))
