"""Step 4 of a best-play search: filling one span from the word map.

No graph is walked. Each subrack of the right size is looked up together with the span's own tiles.
But first the hints rule out most subracks, and each of the rest gets a bound of its own, since now
its tiles are known:

    bound = min(from_squares, fixed + repeats × top_value) + times × points + leave

`from_squares` is step 3's, which gave each square the best of the whole rack. The other choice
gives each the subrack's own best tile: `repeats` is how often the span's letter premiums and cross
words count a tile again, and `fixed` is what the old tiles and the bingo score.

Most subracks fail, for no reason that the processor could guess. So the filter has no `if`: every
subrack is written down, and only one that passes is counted.

One look-up waits twice for memory: for its bucket, and then for its entries. So look-ups are
queued, and a batch of them waits together.
"""

from crossword.core.tiles import MAX_LETTERS
from crossword.engine.compiling import (
    Array,
    count_bits,
    inlined,
    kernel,
    members,
    prefetch,
    sized,
    unsigned,
)
from crossword.engine.interface import POINT
from crossword.engine.lexicon import words as word_map
from crossword.engine.lexicon.words import ALL_LETTERS, HINT_ANY_LETTER, HINT_IS_WORD, Key, Words
from crossword.engine.plays.recording import record_word
from crossword.engine.plays.spans import Span
from crossword.engine.plays.subracks import Subracks
from crossword.engine.table.board import Square, line_of, place_of
from crossword.engine.table.packed import append_tile, letter_of
from crossword.engine.table.rack import SUBRACKS, Subrack
from crossword.engine.table.table import Table

BATCH = 8


class Shortlist:
    """The subracks that are still worth trying in a span, with their bounds."""

    count: int
    subracks: Array[Subrack] = sized(SUBRACKS)
    bounds: Array[int] = sized(SUBRACKS)  # by subrack


class Lookup:
    """All the letters of a word that may fit a span, and the most that it could be worth."""

    key: Key
    bound: int
    start: Square
    length: int


class Queue:
    """The look-ups that wait. One subrack with two blanks can add one for each pair of letters."""

    count: int
    each: Array[Lookup] = sized(BATCH + MAX_LETTERS * MAX_LETTERS)


@kernel
def search_span(
    words: Words, table: Table, subracks: Subracks, short: Shortlist, queue: Queue, span: Span
) -> None:
    """Queue the letters that could still make the best play in a span."""
    span_key = filter_by_hint(words, table, subracks, short, span)
    if not short.count:
        return
    filter_by_squares(table, subracks, short, span)
    for index in range(short.count):
        subrack = short.subracks[unsigned(index)]
        key, bound = subracks.key[unsigned(subrack)] + span_key, short.bounds[unsigned(subrack)]
        if subrack & table.rack.blanks:
            blanks = count_bits(subrack & table.rack.blanks)
            queue_with_blanks(words, table, queue, span, key, bound, blanks)
        else:
            add_lookup(words, queue, span, key, bound)
        if queue.count >= BATCH:
            look_up(words, table, queue)


@inlined
def filter_by_hint(
    words: Words, table: Table, subracks: Subracks, short: Shortlist, span: Span
) -> Key:
    """Shortlist the subracks that may spell a word with the span's tiles. Return the tiles' key.

    A subrack needs HINT_IS_WORD if the span has no tile, and otherwise the hint of its last tile.
    Step 1 has those at hand, unless there are more tiles. `shorter` is the key of those others.
    """
    size, key, shorter, count, needed = (
        subracks.of_size[unsigned(span.placed)],
        0,
        0,
        0,
        HINT_IS_WORD,
    )
    occupied = table.board.occupied[unsigned(line_of(span.start))] >> place_of(span.start)
    for offset in members(occupied & ((1 << span.length) - 1)):
        letter = letter_of(table.board.tile[unsigned(span.start + offset)])
        key, shorter = key + words.letter_key[unsigned(letter)], key
        needed = word_map.hint_bit(letter)
    for index in range(size.count):
        subrack, hints = size.subracks[unsigned(index)], size.hints_of[unsigned(index)]
        if shorter:
            hints = word_map.hint(words, subracks.key[unsigned(subrack)] + shorter)
            hints |= HINT_ANY_LETTER if subrack & table.rack.blanks else 0
        short.subracks[unsigned(count)] = subrack
        count += (hints & needed) != 0
    short.count = count
    return key


@inlined
def filter_by_squares(table: Table, subracks: Subracks, short: Shortlist, span: Span) -> None:
    """Keep the subracks whose bound reaches the best play, and that have a letter for each
    cross-check. To be quick, only the last two cross-checks are tried."""
    board, rack, end = table.board, table.rack, span.start + span.length
    times, letter_bonus, repeats, fixed, count = 1, 0, 0, 0, 0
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
    for index in range(short.count):
        subrack = unsigned(short.subracks[unsigned(index)])
        bound = min(span.from_squares, POINT * fixed + repeats * subracks.top_value[subrack])
        bound += times * subracks.points[subrack] + rack.leave_value[whole ^ subrack]
        fits = ((rack.playable[subrack] & check) != 0) & (
            (rack.playable[subrack] & other_check) != 0
        )
        short.subracks[unsigned(count)], short.bounds[subrack] = subrack, bound
        count += fits & (bound >= to_reach)
    short.count = count


@inlined
def queue_with_blanks(
    words: Words, table: Table, queue: Queue, span: Span, key: Key, bound: int, blanks: int
) -> None:
    """Queue some letters with each letter that one or two blanks could be."""
    for first in range(table.rules.letter_count if blanks == 2 else 1):
        known = (key + words.letter_key[first]) if blanks == 2 else key
        not_before_first = (1 << table.rules.letter_count) - (1 << first)  # each pair comes once
        for letter in members(word_map.hinted_letters(words, known) & not_before_first):
            add_lookup(words, queue, span, known + words.letter_key[letter], bound)


@kernel
def add_lookup(words: Words, queue: Queue, span: Span, key: Key, bound: int) -> None:
    """Queue a look-up, and start loading its bucket."""
    lookup = queue.each[unsigned(queue.count)]
    lookup.key, lookup.bound, lookup.start, lookup.length = key, bound, span.start, span.length
    queue.count += 1
    prefetch(words.buckets, key & words.bucket_mask)


@kernel
def look_up(words: Words, table: Table, queue: Queue) -> None:
    """Empty the queue, and record the plays that it holds."""
    for index in range(queue.count):
        bucket = queue.each[unsigned(index)].key & words.bucket_mask
        prefetch(words.entries, words.buckets[unsigned(bucket)])
    for index in range(queue.count):
        lookup = queue.each[unsigned(index)]
        if lookup.bound >= table.found.to_reach:
            try_anagrams(words, table, lookup)
    queue.count = 0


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
