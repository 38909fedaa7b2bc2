"""Turning a word that fits into scored plays.

The searches look only for words. A walk through a graph uses a blank only when the rack lacks the
letter, and which squares the blanks go on is settled here. So no path is walked twice.
With E?T the word TEE gives two plays, TeE and TEe. TEE itself is scored too, but is overdrawn.
"""

from typing import NamedTuple

from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import count_bits, kernel, unsigned, wide
from crossword.engine.interface import POINT
from crossword.engine.table import packed
from crossword.engine.table.board import FIRST_COLUMN, STRIDE, Square
from crossword.engine.table.packed import DOWN, SCORE_SHIFT, TILE_BITS, TILE_MASK, Head, Tiles
from crossword.engine.table.rack import GUARDS, Rack, Stock, kept_by
from crossword.engine.table.table import MAX_STORED_PLAYS, Found, Table


class Draft(NamedTuple):
    """A scored play that the rack may not have the real tiles for."""

    head: Head
    tiles: Tiles
    stock: Stock  # after its real tiles are taken
    times: int  # its word premium


@kernel
def record_word(table: Table, start: Square, end: Square, tiles: Tiles, placed: int) -> None:
    """Record each play of a word from `start` to just before `end`, with `placed` new tiles.

    score = (old tiles + new tiles with their letter premiums) × times + cross words + bingo
    """
    rules, board, rack, found = table.rules, table.board, table.rack, table.found
    tiles = waiting = tiles << (TILE_BITS * (MAX_RACK - placed))
    main = board.points_before[unsigned(end)] - board.points_before[unsigned(start)]
    times, cross, stock, square = 1, 0, rack.stock, unsigned(start - 1)
    for _ in range(placed):
        square = unsigned(board.next_empty[square])
        letter, waiting = unsigned(packed.first_tile(waiting) >> 1), packed.other_tiles(waiting)
        main += rules.value[letter] * board.letter_premium[square]
        times *= board.word_premium[square]
        cross += rules.value[letter] * board.cross_times[square] + board.cross_points[square]
        stock -= rack.stock_unit[letter]
    score = main * times + cross + rules.bingo * (placed == rules.rack_size)
    down = start >= FIRST_COLUMN * STRIDE
    if placed == 1 and down and board.cross_times[square]:  # one tile, two words: listed across
        return
    if found.wanted and score * POINT + rack.top_leave[placed] < found.to_reach:
        return
    head = packed.head_of(score, (DOWN + board.twin[unsigned(start)]) if down else start)
    play = Draft(head, tiles, stock, times)
    store(found, play)
    if rack.blanks:
        store_with_blanks(table, play, start - 1, packed.FIRST_TILE_SHIFT, count_bits(rack.blanks))
    if found.wanted:
        keep_best(found, rack)


@kernel
def store(found: Found, play: Draft) -> None:
    """Store a play. One that is overdrawn is not counted, so the next overwrites it.

    That is quicker than an `if`, whose outcome the processor could not guess.
    """
    stored = found.plays[min(unsigned(found.count - found.skipped), unsigned(MAX_STORED_PLAYS))]
    found.count += (play.stock & GUARDS) == GUARDS
    stored.head, stored.tiles = play.head, play.tiles


@kernel
def store_with_blanks(table: Table, play: Draft, square: Square, shift: int, blanks: int) -> None:
    """Store the play again with a blank on each new square after `square`, and so on for more.

    `shift` is where the next of those squares has its tile in `play.tiles`.
    """
    while shift >= 0 and (play.tiles >> shift) & TILE_MASK:
        square = wide(table.board.next_empty[unsigned(square)])
        poorer, shift = with_blank(table, play, square, shift), shift - TILE_BITS
        store(table.found, poorer)
        if blanks > 1:
            store_with_blanks(table, poorer, square, shift, blanks - 1)


@kernel
def with_blank(table: Table, play: Draft, square: Square, shift: int) -> Draft:
    """The play with a blank on one square: it loses that tile's points, and gets the tile back."""
    spot, letter = unsigned(square), unsigned(((play.tiles >> shift) & TILE_MASK) >> 1)
    weight = table.board.letter_premium[spot] * play.times + table.board.cross_times[spot]
    head = play.head + ((table.rules.value[letter] * weight) << SCORE_SHIFT)
    stock = play.stock + table.rack.stock_unit[letter]
    return Draft(head, play.tiles + (1 << shift), stock, play.times)


@kernel
def equity_of(rack: Rack, head: Head, tiles: Tiles) -> int:
    """A move's score, plus the value of what it keeps."""
    return packed.score_of(head) * POINT + rack.leave_value[kept_by(rack, head, tiles)]


@kernel
def keep_best(found: Found, rack: Rack) -> None:
    """Empty the store into the best plays so far."""
    for index in range(found.count):
        head, tiles = found.plays[index].head, found.plays[index].tiles
        equity = equity_of(rack, head, tiles)
        if equity >= found.to_reach:
            keep(found, equity, head, tiles)
    found.count = 0


@kernel
def keep(found: Found, equity: int, head: Head, tiles: Tiles) -> None:
    """Put a move in its place among the best. Of equal equities, the first in order leads."""
    best, place = found.best, 0
    for index in range(found.kept):
        other = best[index]
        if other.head == head and other.tiles == tiles:  # a play with a blank may be found twice
            return
        place += (-other.equity, other.head, other.tiles) < (-equity, head, tiles)
    for index in range(found.kept, place, -1):
        best[index] = best[index - 1]
    best[place].equity, best[place].head, best[place].tiles = equity, head, tiles
    found.kept = min(found.kept + 1, found.wanted)
    found.to_reach = max(found.to_reach, best[0].equity - found.margin)
    if found.kept == found.wanted:
        found.to_reach = max(found.to_reach, best[found.kept - 1].equity)
    while best[found.kept - 1].equity < found.to_reach:
        found.kept -= 1
