"""Step 4 of a best-play search: filling one span from the word map.

No graph is walked. Each subrack of the right size is looked up together with the span's own tiles.
But first the hints rule out most subracks, and each of the rest gets a bound of its own, since now
its tiles are known:

    bound = min(from_squares, fixed + repeats × top_value) + times × points + leave

`from_squares` is step 3's, which gave each square the best of the whole rack. The other choice
gives each the subrack's own best tile: `repeats` is how often the span's letter premiums and cross
words count a tile again, and `fixed` is what the old tiles and the bingo score.

Most subracks fail, for no reason that the processor could guess. So the filters have no `if`. The
first two test a whole row of subracks in a few instructions, and give a *shortlist*: a set of
places in that row. In the last, each is written down, and only one that passes is counted.

One look-up waits three times for memory: for its hint, its bucket and its entries. So look-ups
are queued, and a batch of them waits together.
"""

from crossword.core.tiles import MAX_LETTERS
from crossword.engine.compiling import (
    ROW,
    Array,
    count_bits,
    inlined,
    kernel,
    members,
    prefetch,
    reaching,
    sharing_bits,
    sized,
    unsigned,
)
from crossword.engine.interface import POINT
from crossword.engine.lexicon import words as word_map
from crossword.engine.lexicon.words import ALL_LETTERS, HINT_IS_WORD, Key, Words
from crossword.engine.plays.recording import record_word
from crossword.engine.plays.spans import Span
from crossword.engine.plays.subracks import MORE_TILES, Subracks, narrowed
from crossword.engine.table.board import Square, line_of, place_of
from crossword.engine.table.packed import append_tile, letter_of
from crossword.engine.table.table import Table

BATCH = 24

Shortlist = int


class Lookup:
    """All the letters of a word that may fit a span, and the most that it could be worth."""

    key: Key
    blanks: int  # the letters that the key still lacks
    bound: int
    start: Square
    length: int


class Queue:
    """The look-ups that wait. One with two blanks can turn into one for each pair of letters."""

    asked_count: int
    asked: Array[Lookup] = sized(BATCH + ROW)
    hinted_count: int
    hinted: Array[Lookup] = sized((BATCH + ROW) * MAX_LETTERS * MAX_LETTERS)


@kernel
def search_span(words: Words, table: Table, subracks: Subracks, queue: Queue, span: Span) -> None:
    """Queue the letters that could still make the best play in a span.

    A subrack needs HINT_IS_WORD if the span has no tile, and the hint of its tile if it has one.
    """
    size, key, needed = subracks.of_size[unsigned(span.placed)], 0, HINT_IS_WORD
    occupied = table.board.occupied[unsigned(line_of(span.start))] >> place_of(span.start)
    for offset in members(occupied & ((1 << span.length) - 1)):
        letter = letter_of(table.board.tile[unsigned(span.start + offset)])
        key, needed = key + words.letter_key[unsigned(letter)], word_map.hint_bit(letter)
    through = min(span.length - span.placed, MORE_TILES)
    # The bound was for the best subrack, so one that is this much poorer can still reach.
    least = size.top_equity[unsigned(through)] - (span.bound - table.found.to_reach)
    for first in range(0, size.count, ROW):
        short = sharing_bits(size.hints_of[first:], needed) | -(through == MORE_TILES)
        short &= reaching(size.equity_of[first:], narrowed(least))
        short &= (1 << min(ROW, size.count - first)) - 1
        if short:
            ask_for(words, table, subracks, queue, span, key, first, short)
        if queue.asked_count >= BATCH:
            look_up(words, table, queue)


@inlined
def ask_for(
    words: Words,
    table: Table,
    subracks: Subracks,
    queue: Queue,
    span: Span,
    key: Key,
    first: int,
    short: Shortlist,
) -> None:
    """Queue the subracks whose bound reaches the best play, and that have a letter for each
    cross-check. To be quick, only the last two cross-checks are tried."""
    board, rack, end = table.board, table.rack, span.start + span.length
    times, letter_bonus, repeats, fixed, count = 1, 0, 0, 0, queue.asked_count
    check = other_check = ALL_LETTERS
    for index in range(span.start, end):
        square = unsigned(index)
        is_empty, is_checked = board.tile[square] == 0, board.cross_times[square] != 0
        times *= 1 + is_empty * (board.word_premium[square] - 1)
        letter_bonus += is_empty * (board.letter_premium[square] - 1)
        repeats, fixed = repeats + board.cross_times[square], fixed + board.cross_points[square]
        other_check = check if is_checked else other_check
        check = board.allowed[square] if is_checked else check
    fixed += times * (board.points_before[end] - board.points_before[span.start])
    fixed += table.rules.bingo * (span.placed == table.rules.rack_size)
    repeats, whole, to_reach = (
        repeats + times * letter_bonus,
        unsigned(rack.whole),
        table.found.to_reach,
    )
    size = subracks.of_size[unsigned(span.placed)]
    for place in members(short):
        subrack = unsigned(size.subracks[unsigned(first + place)])
        bound = min(span.from_squares, POINT * fixed + repeats * subracks.top_value[subrack])
        bound += times * subracks.points[subrack] + rack.leave_value[whole ^ subrack]
        fits = ((rack.playable[subrack] & check) != 0) & (
            (rack.playable[subrack] & other_check) != 0
        )
        asked = queue.asked[unsigned(count)]
        asked.key, asked.blanks = key + subracks.key[subrack], count_bits(subrack & rack.blanks)
        asked.bound, asked.start, asked.length = bound, span.start, span.length
        prefetch(words.hints, asked.key & words.hint_mask)
        count += fits & (bound >= to_reach)
    queue.asked_count = count


@kernel
def look_up(words: Words, table: Table, queue: Queue) -> None:
    """Empty the queue, and record the plays that it holds."""
    queue.hinted_count = 0
    for index in range(queue.asked_count):
        asked = queue.asked[unsigned(index)]
        if asked.blanks:
            add_with_blanks(words, table, queue, asked)
        else:
            add_hinted(words, queue, asked, asked.key)
            queue.hinted_count -= (word_map.hint(words, asked.key) & HINT_IS_WORD) == 0
    for index in range(queue.hinted_count):
        bucket = queue.hinted[unsigned(index)].key & words.bucket_mask
        prefetch(words.entries, words.buckets[unsigned(bucket)])
    for index in range(queue.hinted_count):
        lookup = queue.hinted[unsigned(index)]
        if lookup.bound >= table.found.to_reach:
            try_anagrams(words, table, lookup)
    queue.asked_count = 0


@inlined
def add_with_blanks(words: Words, table: Table, queue: Queue, asked: Lookup) -> None:
    """Add some letters with each letter that one or two blanks could be."""
    for first in range(table.rules.letter_count if asked.blanks == 2 else 1):
        known = (asked.key + words.letter_key[first]) if asked.blanks == 2 else asked.key
        not_before_first = (1 << table.rules.letter_count) - (1 << first)  # each pair comes once
        for letter in members(word_map.hinted_letters(words, known) & not_before_first):
            add_hinted(words, queue, asked, known + words.letter_key[letter])


@kernel
def add_hinted(words: Words, queue: Queue, asked: Lookup, key: Key) -> None:
    """Add a look-up with all its letters, and start loading its bucket."""
    lookup = queue.hinted[unsigned(queue.hinted_count)]
    lookup.key, lookup.bound = key, asked.bound
    lookup.start, lookup.length = asked.start, asked.length
    queue.hinted_count += 1
    prefetch(words.buckets, key & words.bucket_mask)


@inlined
def try_anagrams(words: Words, table: Table, lookup: Lookup) -> None:
    """Record the words with this key that agree with the span's tiles and cross-checks."""
    board, key, start, length = table.board, lookup.key, lookup.start, lookup.length
    bucket = key & words.bucket_mask
    for index in range(words.buckets[unsigned(bucket)], words.buckets[unsigned(bucket + 1)]):
        entry = words.entries[unsigned(index)]
        if entry.tag != word_map.tag_of(key) or entry.length != length:
            continue
        fits, tiles, placed = 1, 0, 0
        for place in range(length):
            fits &= board.allowed[unsigned(start + place)] >> entry.letters[unsigned(place)]
        if fits:
            for place in range(length):
                if not board.tile[unsigned(start + place)]:
                    tiles, placed = append_tile(tiles, entry.letters[unsigned(place)]), placed + 1
            record_word(table, start, start + length, tiles, placed)
