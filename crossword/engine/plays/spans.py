"""Step 3 of a best-play search: an upper bound for each span.

A *span* is a stretch of a line that a word could fill. Any play there is worth

    equity = times × (points + extra) + cross + bingo + leave

where `times` is the span's word premium, and `points` is the face value of the subrack played.
`extra` is the tiles already there, plus what letter premiums add, and `cross` is the cross words.
Those two are at their most if each square gets the most valuable tile that it allows. That gives

    from_squares = times × extra + cross + bingo

The rest, `times × points + leave`, depends on the subrack. It is `(points + leave) + (times − 1) ×
points`, and step 1 found the most that each of those can be for a subrack of the right size:

    bound = from_squares + top_equity + (times − 1) × top_points

Take `. A .` with a triple letter on its first square, the rack KEN, and leaves worth nothing.
The A and the K's premium make `extra` 1 + 2 × 5. The best two tiles have 6 points, so the bound
is 17, which KAE reaches.
"""

from typing import NamedTuple

from crossword.core.layout import MAX_SIDE
from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import Array, Int16, inlined, kernel, sized, unsigned
from crossword.engine.compiling.bits import bit_length, first_member, members
from crossword.engine.interface import POINT
from crossword.engine.lexicon.words import HINT_IS_WORD, Letters, hint_bit
from crossword.engine.plays.subracks import MORE_TILES, Subracks
from crossword.engine.table import board as lines
from crossword.engine.table.board import STRIDE, Places, Square, beside, cross_anchors, points_on
from crossword.engine.table.packed import letter_of
from crossword.engine.table.rack import Rack, Subrack
from crossword.engine.table.table import Table

MAX_SPANS = 2 * MAX_SIDE * MAX_SIDE * MAX_RACK + 2
SHELVES = 256
SIDE_WITH_BORDERS = MAX_SIDE + 3


class Span:
    """One span that could hold the best play."""

    bound: int
    from_squares: int
    start: Int16
    length: Int16
    placed: Int16
    next: Int16  # the number of the next span on its shelf, or 0


class Opening(NamedTuple):
    """The squares of a span before its first contact. They are empty, and have no cross word."""

    placed: int
    times: int
    extra: int


class Spans:
    """The spans, numbered from 1. They are shelved by their bounds, which sorts them enough."""

    count: int
    first_on: Array[Int16] = sized(SHELVES)
    extra: Array[int] = sized(STRIDE)  # each place's share of the formula, in the line at hand
    cross: Array[int] = sized(STRIDE)
    each: Array[Span] = sized(MAX_SPANS)


@kernel
def shelf_of(equity: int) -> int:
    """The shelf for a bound. They are about a point apart, and start about 40 points below 0."""
    return max(0, min(SHELVES - 1, (equity >> 7) + 32))


@kernel
def list_spans(table: Table, subracks: Subracks, spans: Spans, line: int) -> None:
    """Shelve each span of a line that could hold the best play.

    Here XY is a run, which step 2 has dealt with, and A is a lone tile. There is a cross word at
    `+`, and one that nothing on the rack fits at `#`.

        the line    X Y . . . . A . . # . + .
        usable      0 0 0 1 1 1 1 1 1 0 1 1 1     a span may cover these
        contacts    0 0 0 0 0 0 1 0 0 0 0 1 0     it must cover one of these
        open        0 0 0 1 1 1 0 1 1 0 1 0 1     so it may begin with some of these
    """
    board, rack = table.board, table.rack
    occupied, anchors = board.occupied[line], cross_anchors(board, line)
    runs, on_board = occupied & beside(occupied), (2 << lines.side_of(board, line)) - 2
    usable = on_board & ~beside(runs)
    for place in members(anchors & usable):
        letters = board.allowed[unsigned(line * STRIDE + place)] & rack.playable[rack.whole]
        usable ^= (letters == 0) << place
    contacts = (anchors | occupied) & usable
    if not contacts:
        return
    weigh_squares(table, subracks, spans, line, anchors & usable)
    for contact in members(contacts):
        square, extra, times = line * STRIDE + contact, 0, 1
        end = square + first_member((~usable) >> contact)
        is_open = contact - bit_length(~(usable & ~contacts) & ((1 << contact) - 1))
        meets_a_tile = (occupied >> contact) & ((1 << (end - square)) - 1)
        longest = MAX_SIDE if meets_a_tile else subracks.longest_word
        for before in range(min(is_open, rack.count, longest - 1) + 1):
            if not board.tile[unsigned(square - before - 1)]:  # no word starts just after a tile
                stop, opening = min(end, square - before + longest), Opening(before, times, extra)
                list_spans_from(table, subracks, spans, square, stop, opening)
            extra += spans.extra[unsigned(contact - before - 1)]
            times *= board.word_premium[unsigned(square - before - 1)]


@inlined
def weigh_squares(
    table: Table, subracks: Subracks, spans: Spans, line: int, anchors: Places
) -> None:
    """Work out the most that each place can add to `extra` and to `cross`."""
    board, top_value = table.board, subracks.top_value[table.rack.whole]
    for place in range(SIDE_WITH_BORDERS):  # a loop of fixed length does several places at once
        spans.extra[place] = top_value * (board.letter_premium[unsigned(line * STRIDE + place)] - 1)
        spans.cross[place] = 0
    for place in members(anchors):
        square = unsigned(line * STRIDE + place)
        value = subracks.top_value[unsigned(slots_among(table.rack, board.allowed[square]))]
        spans.extra[place] = value * (board.letter_premium[square] - 1)
        spans.cross[place] = value * board.cross_times[square] + POINT * board.cross_points[square]
    for place in members(board.occupied[line]):
        spans.extra[place] = POINT * points_on(board, line * STRIDE + place)


@kernel
def slots_among(rack: Rack, letters: Letters) -> Subrack:
    """The real tiles of the rack that are among these letters."""
    slots = 0
    for slot in range(MAX_RACK):
        slots |= ((letters >> rack.tiles[slot]) & 1) << slot
    return slots & rack.whole


@inlined
def list_spans_from(
    table: Table, subracks: Subracks, spans: Spans, contact: Square, end: Square, opening: Opening
) -> None:
    """Shelve the spans with one start. Each bound builds on the sums for the span one shorter."""
    board, rules, start = table.board, table.rules, contact - opening.placed
    (placed, times, extra), through, cross, needed = opening, 0, 0, HINT_IS_WORD
    for last in range(contact, end):
        square, place = unsigned(last), unsigned(last & (STRIDE - 1))
        if board.tile[square]:
            through, needed = through + 1, hint_bit(letter_of(board.tile[square]))
        elif placed == table.rack.count:
            return
        else:
            placed, times = placed + 1, times * board.word_premium[square]
        extra, cross = extra + spans.extra[place], cross + spans.cross[place]
        size, kind = subracks.of_size[unsigned(placed)], unsigned(min(through, MORE_TILES))
        from_squares = times * extra + cross + POINT * rules.bingo * (placed == rules.rack_size)
        bound = from_squares + size.top_equity[kind] + (times - 1) * size.top_points[kind]
        may_spell = (through > 1) | ((size.hints & needed) != 0)
        can_end = (placed > 0) & (board.tile[unsigned(last + 1)] == 0)
        # Most spans fail, so each is written down, and only one that passes is counted.
        span = spans.each[unsigned(spans.count + 1)]
        span.start, span.length, span.placed = start, last + 1 - start, placed
        span.from_squares, span.bound = from_squares, bound
        spans.count += may_spell & can_end & (bound >= table.found.to_reach)


@kernel
def shelve(spans: Spans) -> int:
    """Put each span at the front of its shelf, and return the highest shelf that has one."""
    for shelf in range(SHELVES):
        spans.first_on[shelf] = 0
    highest = 0
    for number in range(1, spans.count + 1):
        span = spans.each[unsigned(number)]
        shelf = shelf_of(span.bound)
        span.next, spans.first_on[unsigned(shelf)] = spans.first_on[unsigned(shelf)], number
        highest = max(highest, shelf)
    return highest
