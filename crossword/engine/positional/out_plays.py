"""With the bag empty: which leaves could all be played on the board as it stands?

Such a play is an *out play*. It is still there after a move that changes nothing in its line.
"""

from crossword.engine.compiling import (
    Array,
    Int32,
    bit_length,
    count_bits,
    kernel,
    large_kernel,
    members,
    sized,
)
from crossword.engine.interface import POINT
from crossword.engine.lexicon.words import HINT_ANY_LETTER, HINT_IS_WORD, Words, hint
from crossword.engine.plays.searches import SearchTable, search_all
from crossword.engine.positional.pool import Pool
from crossword.engine.table import packed
from crossword.engine.table.board import LINES, line_of, start_of
from crossword.engine.table.packed import BLANK, Tiles
from crossword.engine.table.rack import SUBRACKS, Rack, Subrack
from crossword.engine.table.table import MAX_STORED_PLAYS, Table

Lines = int  # a set, with a bit for each


class OutPlays:
    """By leave."""

    danger: int  # how well the other rack could go out first, from 0 to 4
    lines: Array[Lines] = sized(SUBRACKS)
    score: Array[Int32] = sized(SUBRACKS, LINES)  # the best, in each of its `lines`


@large_kernel
def find_out_plays(words: Words, table: SearchTable, pool: Pool, out_plays: OutPlays) -> None:
    """Fill the record. A leave with an out play is then worth more than minus its points."""
    rack, found = table.rack, table.found
    out_plays.danger, found.wanted, found.skipped = danger_from(words, table, pool), 0, 0
    search_all(words, table, words.gaddag != 0)
    for subrack in range(rack.whole + 1):
        out_plays.lines[subrack] = 0
    for index in range(min(found.count, MAX_STORED_PLAYS)):
        play = found.plays[index]
        leave, line = as_leave(rack, play.tiles), line_of(start_of(table.board, play.head))
        so_far = out_plays.score[leave, line] if (out_plays.lines[leave] >> line) & 1 else 0
        out_plays.score[leave, line] = max(so_far, packed.score_of(play.head))
        out_plays.lines[leave] |= 1 << line
    for leave in range(1, rack.whole):
        if out_plays.lines[leave]:
            gain = (
                POINT * best_score(out_plays, leave, out_plays.lines[leave]) // 2
                - rack.leave_value[leave]
            )
            rack.leave_value[leave] += gain * (5 - out_plays.danger) // 5


@kernel
def best_score(out_plays: OutPlays, leave: Subrack, lines: Lines) -> int:
    """The most that a leave can go out for, in some of its lines."""
    best = 0
    for line in members(lines):
        best = max(best, out_plays.score[leave, line])
    return best


@kernel
def as_leave(rack: Rack, tiles: Tiles) -> Subrack:
    """The slots that would keep these tiles. Of equal tiles, those are the highest."""
    leave = 0
    while tiles:
        tile = packed.from_rack(packed.first_tile(tiles))
        slots = rack.blanks if tile == BLANK else rack.slots[tile] & ~rack.blanks
        leave, tiles = leave | (1 << (bit_length(slots & ~leave) - 1)), packed.other_tiles(tiles)
    return leave


@kernel
def danger_from(words: Words, table: Table, pool: Pool) -> int:
    """Judge the other rack by its size, and by how many letters would make it a word."""
    key = 0
    for letter in members(pool.letters):
        key += table.unseen[letter] * words.letter_key[letter]
    hints = hint(words, key)
    letters = count_bits(hints & HINT_ANY_LETTER) + 4 * ((hints & HINT_IS_WORD) != 0)
    letters += 4 * table.unseen[BLANK]
    if pool.count > 5:
        return int(letters > 4)
    return min(
        4, (letters > 0) + (letters > 2) + (letters > 6) + (pool.count < 4) + (pool.count < 2)
    )
