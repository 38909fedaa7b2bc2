"""Finding every play with the DAWG alone: Appel and Jacobson's method, as in lesson 2."""

from crossword.engine.compiling import count_bits, first_member, kernel, lowest_bit, members
from crossword.engine.lexicon.words import IS_WORD, Node, Words, child, follow
from crossword.engine.plays.recording import record_word
from crossword.engine.table.board import LINES, STRIDE, Square, beside, cross_anchors
from crossword.engine.table.packed import Tiles, append_tile
from crossword.engine.table.rack import Subrack, spend
from crossword.engine.table.table import Table


@kernel
def search_with_dawg(words: Words, table: Table) -> None:
    """Every play, from the leftmost anchor that it covers."""
    board, whole = table.board, table.rack.whole
    for line in range(1, LINES - 1):
        occupied = board.occupied[line]
        anchors = (cross_anchors(board, line) | beside(occupied)) & ~occupied
        for place in members(anchors):
            anchor, node, room = line * STRIDE + place, words.dawg, 0
            if (board.allowed[anchor] & table.rack.playable[whole]) == 0:
                continue
            if board.tile[anchor - 1]:  # the left part is on the board already
                while board.tile[anchor - room - 1]:
                    room += 1
                for square in range(anchor - room, anchor):
                    node = follow(words, node, board.allowed[square])
                extend_right(words, table, anchor - room, anchor, node & ~IS_WORD, whole, 0)
            else:
                while ((anchors | 1) & (1 << (place - room - 1))) == 0:  # the border is place 0
                    room += 1
                try_left_parts(words, table, anchor, room, node, whole, 0)


@kernel
def try_left_parts(
    words: Words, table: Table, anchor: Square, room: int, node: Node, held: Subrack, tiles: Tiles
) -> None:
    """Extend right from each left part that the rack can spell in the room before the anchor."""
    length, options = count_bits(table.rack.whole ^ held), node & table.rack.playable[held]
    if options & table.board.allowed[anchor]:
        extend_right(words, table, anchor - length, anchor, node & ~IS_WORD, held, tiles)
    for letter in members(options if length < room else 0):
        after, rest = child(words, node, 1 << letter), spend(table.rack, held, letter)
        try_left_parts(words, table, anchor, room, after, rest, append_tile(tiles, letter))


@kernel
def extend_right(
    words: Words,
    table: Table,
    start: Square,
    square: Square,
    node: Node,
    held: Subrack,
    tiles: Tiles,
) -> None:
    """Finish the word that runs from `start` to just before `square`, with `held` on the rack."""
    while table.board.tile[square]:
        node = follow(words, node, table.board.allowed[square])
        square += 1
    if node & IS_WORD:
        record_word(table, start, square, tiles, count_bits(table.rack.whole ^ held))
    options = node & table.board.allowed[square] & table.rack.playable[held]
    while options:  # other kernels write this loop as `for letter in members(options)`
        bit, letter = lowest_bit(options), first_member(options)
        options ^= bit
        after, rest = child(words, node, bit), spend(table.rack, held, letter)
        extend_right(words, table, start, square + 1, after, rest, append_tile(tiles, letter))
