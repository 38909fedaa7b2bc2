"""Step 1 of a best-play search: what could each subrack spell, and be worth?

The word map's hints say which subracks may spell a word alone, and which may with one tile from the
board. Only those count towards the bounds, so a rack with no bingo gets no bound for one. The
exception is a span with two tiles or more: no hint covers that, so there every subrack counts.

The points in these records, like every equity and bound, are in hundredths.
"""

from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import (
    ROW,
    Array,
    Int16,
    Int32,
    count_bits,
    kernel,
    prefetch,
    sized,
    unsigned,
)
from crossword.engine.interface import POINT
from crossword.engine.lexicon.words import (
    HINT_ANY_LETTER,
    HINT_IS_WORD,
    Hint,
    Key,
    Words,
    hint,
)
from crossword.engine.table.packed import BLANK
from crossword.engine.table.rack import SUBRACKS
from crossword.engine.table.table import WORST, Table

NO_TILE, ONE_TILE, MORE_TILES = range(3)  # how many of the board's tiles a word goes through


class Size:
    """The subracks with one number of tiles. Each `top` is by how many tiles they go through."""

    count: int
    hints: Hint  # of them all together
    top_points: Array[int] = sized(3)  # the most face value
    top_equity: Array[int] = sized(3)  # the most face value plus leave
    subracks: Array[Int16] = sized(2 * ROW)  # eight tiles have 70 subracks of four
    hints_of: Array[Int32] = sized(2 * ROW)  # each one's own, beside it
    equity_of: Array[Int32] = sized(2 * ROW)  # its face value plus leave, `narrowed`


class Subracks:
    """What the search knows of each subrack."""

    key: Array[Key] = sized(SUBRACKS)  # with nothing for a blank
    points: Array[int] = sized(SUBRACKS)
    top_value: Array[int] = sized(SUBRACKS)  # the points of its best tile
    longest_word: int  # the most tiles that may spell a word alone
    of_size: Array[Size] = sized(MAX_RACK + 1)


@kernel
def add_up_subracks(words: Words, table: Table, subracks: Subracks) -> None:
    """Work out each subrack's key and points, from those of the same without its highest slot."""
    subracks.key[0] = subracks.points[0] = subracks.top_value[0] = 0
    for slot in range(table.rack.count):
        tile, bit = table.rack.tiles[slot], 1 << slot
        key = 0 if tile == BLANK else words.letter_key[tile]
        points = POINT * table.rules.value[tile]
        for subrack in range(bit):
            subracks.key[bit + subrack] = subracks.key[subrack] + key
            subracks.points[bit + subrack] = subracks.points[subrack] + points
            subracks.top_value[bit + subrack] = max(subracks.top_value[subrack], points)


@kernel
def group_subracks(words: Words, table: Table, subracks: Subracks) -> None:
    """Group the subracks by size, and find the most that one which may spell a word is worth."""
    rack = table.rack
    add_up_subracks(words, table, subracks)
    for subrack in range(rack.whole + 1):  # start loading every hint, so as not to wait for each
        prefetch(words.hints, subracks.key[unsigned(subrack)] & words.hint_mask)
    for placed in range(MAX_RACK + 1):
        size = subracks.of_size[placed]
        size.count, size.hints, rack.top_leave[placed] = 0, 0, WORST
        for through in range(MORE_TILES + 1):
            size.top_points[through], size.top_equity[through] = 0, WORST
    for index in range(1, rack.subrack_count):
        subrack = rack.subracks[index]
        placed, hints = unsigned(count_bits(subrack)), hint(words, subracks.key[unsigned(subrack)])
        if subrack & rack.blanks:  # the hint's one more letter can be the blank
            spells_alone = count_bits(subrack & rack.blanks) > 1 or (hints & HINT_ANY_LETTER) != 0
            hints = (HINT_ANY_LETTER | HINT_IS_WORD) if spells_alone else HINT_ANY_LETTER
        points, leave = (
            subracks.points[unsigned(subrack)],
            rack.leave_value[unsigned(rack.whole ^ subrack)],
        )
        size = subracks.of_size[placed]
        size.subracks[unsigned(size.count)], size.hints_of[unsigned(size.count)] = subrack, hints
        size.equity_of[unsigned(size.count)] = narrowed(points + leave)
        size.count, size.hints = size.count + 1, size.hints | hints
        rack.top_leave[placed] = max(rack.top_leave[placed], leave)
        raise_top(size, NO_TILE, points, leave, (hints & HINT_IS_WORD) != 0)
        raise_top(size, ONE_TILE, points, leave, (hints & HINT_ANY_LETTER) != 0)
        raise_top(size, MORE_TILES, points, leave, True)
    subracks.longest_word = 0
    for placed in range(1, MAX_RACK + 1):
        is_word = (subracks.of_size[placed].hints & HINT_IS_WORD) != 0
        subracks.longest_word = max(subracks.longest_word, placed * is_word)


@kernel
def narrowed(equity: int) -> int:
    """The nearest number of 32 bits. That can only let more subracks pass a test."""
    return max(-(1 << 31), min((1 << 31) - 1, equity))


@kernel
def raise_top(size: Size, through: int, points: int, leave: int, spells: bool) -> None:
    """Count a subrack towards the bounds, if it may spell a word through so many tiles."""
    size.top_points[through] = max(size.top_points[through], points * spells)
    size.top_equity[through] = max(size.top_equity[through], (points + leave) if spells else WORST)
