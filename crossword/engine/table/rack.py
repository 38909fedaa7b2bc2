"""The rack, with a few small tables that answer what the searches ask of it.

Its tiles are sorted into *slots*, blanks last, and a `Subrack` is a set of slots. Of two equal
tiles the lower slot is always played first, so each subrack has one name.

    slot        4  3  2  1  0
    tile        ?  T  E  E  A
    0b01011        T     E  A       plays ATE; the other E, 0b01101, is never used for that
    0b10100     ?     E             its leave, which is `whole ^ subrack`

A `Stock` says whether the rack has the real tiles for a word. It packs a counter for each distinct
letter on the rack, and one for all other letters. Each starts at GUARD plus the tiles held, and
playing a letter subtracts its `stock_unit`. A counter that is overdrawn loses its GUARD bit.

    others  ...  T      (none)  E      A
    10000        10001  10000   10010  10001      the rack above
    10000        10000  10000   10000  10001      after TEE: every GUARD is still there
    10000        01111  10000   10010  10000      after TAT: one T too many
"""

from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import (
    Array,
    Int16,
    kernel,
    large_kernel,
    lowest_bit,
    members,
    sized,
    unsigned,
)
from crossword.engine.lexicon.words import ALL_LETTERS, Letters
from crossword.engine.table import packed
from crossword.engine.table.packed import BLANK, NO_PLAY, Head, Tiles

Subrack = int
Stock = int

SUBRACKS = 1 << MAX_RACK
COUNTER_BITS = 5
GUARD = 1 << (COUNTER_BITS - 1)
GUARDS = sum(GUARD << (COUNTER_BITS * counter) for counter in range(MAX_RACK + 1))


class Rack:
    """The record described above."""

    count: int
    whole: Subrack
    blanks: Subrack
    stock: Stock
    tiles: Array[int] = sized(MAX_RACK)
    slots: Array[Subrack] = sized(BLANK + 1)  # those that can play a letter
    stock_unit: Array[Stock] = sized(BLANK + 1)
    playable: Array[Letters] = sized(SUBRACKS)  # the letters that a subrack can play
    subrack_count: int
    subracks: Array[Int16] = sized(SUBRACKS)  # the distinct subracks that could be played
    leave_value: Array[int] = sized(SUBRACKS)  # what keeping a subrack is worth
    top_leave: Array[int] = sized(MAX_RACK + 1)  # the most of those, by the tiles placed
    sums: Array[int] = sized(SUBRACKS)  # scratch, for adding something up over each subrack


@large_kernel
def pick_up(rack: Rack, tiles: Array[int], slots: Subrack) -> None:
    """Make the rack from these slots of some sorted tiles. Every leave starts out worth 0."""
    rack.count = rack.blanks = 0
    for slot in members(slots):
        rack.tiles[rack.count] = tiles[slot]
        rack.blanks |= (tiles[slot] == BLANK) << rack.count
        rack.count += 1
    rack.whole = (1 << rack.count) - 1
    index_letters(rack)
    list_subracks(rack)


@kernel
def index_letters(rack: Rack) -> None:
    """Work out which slots can play each letter, and which letters each subrack can play."""
    for letter in range(BLANK + 1):
        rack.slots[letter], rack.stock_unit[letter] = rack.blanks, 1 << (COUNTER_BITS * MAX_RACK)
    rack.stock, rack.playable[0], rack.leave_value[0] = GUARDS, 0, 0
    for slot in range(rack.count):
        tile, bit = rack.tiles[slot], 1 << slot
        rack.slots[tile] |= bit
        if tile != BLANK:
            rack.stock_unit[tile] = min(rack.stock_unit[tile], 1 << (COUNTER_BITS * slot))
            rack.stock += rack.stock_unit[tile]
        letters = ALL_LETTERS if tile == BLANK else 1 << tile
        for subrack in range(bit):  # each subrack of the lower slots gives one with this slot too
            rack.playable[bit + subrack] = rack.playable[subrack] | letters
            rack.leave_value[bit + subrack] = 0


@kernel
def list_subracks(rack: Rack) -> None:
    """List the distinct subracks that could be played: those that use equal tiles lowest first."""
    rack.subracks[0], count = 0, 1
    for slot in range(rack.count):
        repeats = slot > 0 and rack.tiles[slot] == rack.tiles[slot - 1]
        needed = (1 << (slot - 1)) if repeats else 0
        for index in range(count):
            rack.subracks[count] = rack.subracks[index] | (1 << slot)
            count += (rack.subracks[index] & needed) == needed
    rack.subrack_count = count


@kernel
def spend(rack: Rack, held: Subrack, letter: int) -> Subrack:
    """What is left of the rack after playing a letter: its own tile, or else a blank."""
    return held ^ lowest_bit(held & rack.slots[unsigned(letter)])


@kernel
def kept_by(rack: Rack, head: Head, tiles: Tiles) -> Subrack:
    """The subrack that a move keeps."""
    held = rack.whole if tiles else head - NO_PLAY
    while tiles:
        held = spend(rack, held, packed.from_rack(packed.first_tile(tiles)))
        tiles = packed.other_tiles(tiles)
    return held
