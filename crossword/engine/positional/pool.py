"""The unseen tiles, summed up so that a set of letters is quick to judge."""

from crossword.engine.compiling import Array, bit_length, kernel, members, sized, unsigned
from crossword.engine.lexicon.words import Letters
from crossword.engine.table.packed import BLANK
from crossword.engine.table.table import Table

WHOLE = 1024  # the whole pool, in the unit of `share`
LETTER_BITS = 6


class Pool:
    """The tiles that the mover can't see."""

    count: int
    points: int
    letters: Letters
    share: Array[int] = sized(BLANK)
    of_tier_or_more: Array[Letters] = sized(4)  # seen or not


@kernel
def count_pool(table: Table, pool: Pool) -> None:
    """Fill the record from `table.unseen`."""
    pool.count = pool.points = pool.letters = 0
    pool.of_tier_or_more[1] = pool.of_tier_or_more[2] = pool.of_tier_or_more[3] = 0
    for tile in range(BLANK + 1):
        pool.count += table.unseen[tile]
        pool.points += table.unseen[tile] * table.rules.value[tile]
    each = (WHOLE << 10) // max(1, pool.count)
    for letter in range(table.rules.letter_count):
        pool.share[letter] = (table.unseen[letter] * each) >> 10
        pool.letters |= (table.unseen[letter] > 0) << letter
        for tier in range(1, value_tier(table.rules.value[letter]) + 1):
            pool.of_tier_or_more[tier] |= 1 << letter


@kernel
def value_tier(points: int) -> int:
    """A tile's points, as a tier from 0 to 3."""
    return (points > 1) + (points > 3) + (points > 5)


@kernel
def top_tier(pool: Pool, letters: Letters) -> int:
    """The highest `value_tier` among these letters."""
    steps = ((letters & pool.of_tier_or_more[1]) != 0) + ((letters & pool.of_tier_or_more[2]) != 0)
    return steps + ((letters & pool.of_tier_or_more[3]) != 0)


@kernel
def share_of(pool: Pool, letters: Letters) -> tuple[int, int]:
    """The share of the pool that these letters have, in six steps, and the commonest of them."""
    total = top = 0
    for letter in members(letters & pool.letters):
        share = pool.share[unsigned(letter)]
        total, top = total + share, max(top, (share << LETTER_BITS) | letter)
    return (total > 0) + min(4, bit_length(total // 32)), top & ((1 << LETTER_BITS) - 1)
