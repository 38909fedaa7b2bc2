"""What each subrack is worth keeping.

A leave's value is the sum of a *term* for every subset of its tiles. So QU? is worth

    Q + U + ? + QU + Q? + U? + QU?

Most of the larger terms are 0. They lie in one array, in the order of `crossword.multisets`: a
collection's number is `first_term[size]`, plus `steps[position, tile]` for each of its tiles.
"""

from weakref import WeakKeyDictionary

import numpy as np

from crossword import multisets
from crossword.core import alphabet
from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import (
    Array,
    Int32,
    count_bits,
    kernel,
    large_kernel,
    new_record,
    sized,
    unsigned,
)
from crossword.engine.interface import (
    LARGEST_TERM,
    NOT_GOING_OUT,
    POINT,
    STUCK_TILE_TIMES,
    Valuation,
)
from crossword.engine.table.packed import BLANK
from crossword.engine.table.rack import Rack, Subrack
from crossword.engine.table.table import Table

MAX_TERMS = 6_100_000  # the collections of up to six tiles, of 37 kinds


class Terms:
    """A `Valuation` as the kernels see it. All zeros is `greedy`, which values no leave."""

    uses_leaves: int
    tracks_tiles: int
    first_term: Array[int] = sized(MAX_RACK + 1)  # 0 for a size that has no terms
    steps: Array[int] = sized(MAX_RACK, BLANK + 1)
    pairs: Array[int] = sized(BLANK + 1, BLANK + 1)  # the terms of two tiles, as a square
    each: Array[Int32] = sized(MAX_TERMS)  # the first is the empty leave's, and is 0


@large_kernel
def value_leaves(terms: Terms, table: Table, in_bag: int) -> None:
    """Fill `leave_value` for the rack that was just picked up."""
    if terms.uses_leaves and in_bag:
        add_up_terms(terms, table.rack)
        if terms.tracks_tiles:
            allow_for_unseen(terms, table, in_bag)
    elif terms.uses_leaves:
        unseen_points = 0
        for tile in range(BLANK + 1):
            unseen_points += table.unseen[tile] * table.rules.value[tile]
        value_last_leaves(table, unseen_points)


@kernel
def number_subracks(terms: Terms, rack: Rack) -> None:
    """Add up each subrack's steps, ready for `number_of`."""
    rack.sums[0] = 0
    for slot in range(rack.count):
        tile, bit = unsigned(rack.tiles[slot]), 1 << slot
        for subrack in range(bit):
            rack.sums[bit + subrack] = (
                rack.sums[subrack] + terms.steps[unsigned(count_bits(subrack)), tile]
            )


@kernel
def number_of(terms: Terms, rack: Rack, subrack: Subrack) -> int:
    """Where a subrack has its term, or 0 if it is too large to have one."""
    first = terms.first_term[unsigned(count_bits(subrack))]
    return first + rack.sums[unsigned(subrack)] if first else 0


@kernel
def add_up_terms(terms: Terms, rack: Rack) -> None:
    """Give each subrack its own term, and then those of all its subsets."""
    number_subracks(terms, rack)
    for subrack in range(rack.whole + 1):
        rack.leave_value[subrack] = terms.each[unsigned(number_of(terms, rack, subrack))]
    # After a slot's pass, each subrack has the subsets that differ from it up to that slot.
    for slot in range(rack.count):
        bit = 1 << slot
        for without in range(0, rack.whole + 1, 2 * bit):
            for subrack in range(without, without + bit):
                rack.leave_value[unsigned(subrack + bit)] += rack.leave_value[unsigned(subrack)]


@kernel
def allow_for_unseen(terms: Terms, table: Table, in_bag: int) -> None:
    """Correct each leave for the tiles that it is likely to draw.

    The terms were learned with draws from the whole set. Each draw adds its pair terms with the
    tiles kept. So for each tile kept and each draw, a leave gains the sum over all tiles of

        (its share of the unseen − its share of the set) × its pair term with the tile kept
    """
    rack, in_set, unseen_count, set_count = table.rack, table.rules.tile_count, 0, 0
    for tile in range(BLANK + 1):
        unseen_count, set_count = unseen_count + table.unseen[tile], set_count + in_set[tile]
    scale = max(1, unseen_count * set_count)
    rack.sums[0] = 0
    for slot in range(rack.count):
        kept, bit, gain = unsigned(rack.tiles[slot]), 1 << slot, 0
        for tile in range(BLANK + 1):
            excess = table.unseen[tile] * set_count - in_set[tile] * unseen_count
            gain += excess * terms.pairs[kept, tile]
        gain = (gain + scale // 2) // scale
        for subrack in range(bit):
            rack.sums[bit + subrack] = rack.sums[subrack] + gain
    for subrack in range(rack.whole + 1):
        draws = min(in_bag, table.rules.rack_size - count_bits(subrack))
        rack.leave_value[subrack] += draws * rack.sums[subrack]


@kernel
def value_last_leaves(table: Table, unseen_points: int) -> None:
    """Value each leave with the bag empty: its tiles cost points, and going out wins theirs."""
    rack = table.rack
    rack.leave_value[0] = -NOT_GOING_OUT
    for slot in range(rack.count):
        bit, debt = 1 << slot, STUCK_TILE_TIMES * POINT * table.rules.value[rack.tiles[slot]]
        for subrack in range(bit):
            rack.leave_value[bit + subrack] = rack.leave_value[subrack] - debt
    rack.leave_value[0] = 2 * POINT * unseen_points


_NO_TERMS = new_record(Terms)
_laid_out = WeakKeyDictionary[Valuation, Terms]()


def terms_for(valuation: Valuation | None) -> Terms:
    """The record for a valuation, or for a player who values no leave."""
    if valuation is not None and valuation not in _laid_out:
        _laid_out[valuation] = _lay_out(valuation)
    return _NO_TERMS if valuation is None else _laid_out[valuation]


def _lay_out(valuation: Valuation) -> Terms:
    terms = new_record(Terms)
    terms.uses_leaves, terms.tracks_tiles = 1, valuation.tracking
    kind_of = {ord(tile): kind for kind, tile in enumerate(valuation.letters + alphabet.BLANK)}
    kinds, on_rack = len(kind_of), np.array([*range(len(valuation.letters)), BLANK])
    for size in range(1, LARGEST_TERM + 1):
        terms.first_term[size] = multisets.count(kinds, size - 1)
        terms.steps[size - 1, on_rack] = multisets.steps(kinds, size - 1)
        group = {tiles: points for tiles, points in valuation.terms.items() if len(tiles) == size}
        rows = np.frombuffer("".join(group).translate(kind_of).encode(), np.int8).reshape(-1, size)
        terms.each[multisets.numbers(kinds, rows)] = [*group.values()]
        if size == 2:
            first, second = on_rack[rows.T]
            terms.pairs[first, second] = terms.pairs[second, first] = [*group.values()]
    return terms
