"""Putting tiles on the board and taking them off, with its cross-checks kept up to date."""

from crossword.engine.compiling import (
    Array,
    first_member,
    inlined,
    kernel,
    large_kernel,
    members,
    unsigned,
    wide,
)
from crossword.engine.lexicon.words import ALL_LETTERS, IS_WORD, Letters, Words, child, follow
from crossword.engine.table import board as lines
from crossword.engine.table.board import STRIDE, Board, Places, Square, line_of, place_of, points_on
from crossword.engine.table.packed import Head, Tile, Tiles, first_tile, letter_of, other_tiles


@kernel
def clear_board(board: Board) -> None:
    """Take every tile off."""
    board.tile_count, board.wanted = 0, ALL_LETTERS
    for line in range(lines.LINES):
        board.occupied[line] = 0
    for square in range(lines.SQUARES):
        board.allowed[square] = ALL_LETTERS if board.twin[square] else 0
        board.tile[square] = board.cross_points[square] = board.cross_times[square] = 0
        board.next_empty[square], board.points_before[square] = square + 1, 0


@large_kernel
def load_board(words: Words, board: Board, tiles: Array[Tile], wanted: Letters) -> None:
    """Set up a board from its tiles in reading order. One search wants only its rack's letters."""
    clear_board(board)
    board.wanted = wanted
    for row in range(board.height):
        for column in range(board.width):
            tile = tiles[row * board.width + column]
            if tile:
                put_tile(board, (lines.FIRST_ROW + row) * STRIDE + column + 1, tile)
    for line in range(1, lines.LINES - 1):
        if board.occupied[line]:
            update_line(board, line)
        for place in members(lines.cross_anchors(board, line)):
            update_cross_check(words, board, line * STRIDE + place)


@large_kernel
def make_play(words: Words, board: Board, head: Head, tiles: Tiles) -> Places:
    """Put a move's tiles on the board, and return the places that they filled in their line.

    Only the cross-checks at the ends of the words that it makes can have changed.
    """
    if not tiles:
        return 0
    square, filled = lines.start_of(board, head), 0
    while tiles:
        while board.tile[square]:
            square += 1
        put_tile(board, square, first_tile(tiles))
        update_ends(words, board, board.twin[square])
        update_line(board, line_of(board.twin[square]))
        filled, tiles = filled | (1 << place_of(square)), other_tiles(tiles)
    update_ends(words, board, square)
    update_line(board, line_of(square))
    return filled


@large_kernel
def take_back(words: Words, board: Board, head: Head, filled: Places) -> None:
    """Undo `make_play`, given the places that it filled."""
    if not filled:
        return
    line = line_of(lines.start_of(board, head))
    for place in members(filled):
        put_tile(board, line * STRIDE + place, 0)
    update_line(board, line)
    for place in members(filled):
        square = line * STRIDE + place
        update_line(board, line_of(board.twin[square]))
        for spot in (square, wide(board.twin[square])):
            update_cross_check(words, board, spot)
            update_ends(words, board, spot)


@kernel
def put_tile(board: Board, square: Square, tile: Tile) -> None:
    """Fill a square in both copies, or empty it with 0. What is near it is then out of date."""
    board.tile_count += 1 if tile else -1
    for spot in (square, wide(board.twin[square])):
        board.occupied[line_of(spot)] ^= 1 << place_of(spot)
        board.tile[spot], board.changed = tile, board.changed | (1 << line_of(spot))
        board.allowed[spot] = (1 << letter_of(tile)) if tile else ALL_LETTERS
        board.cross_points[spot] = board.cross_times[spot] = 0


@kernel
def update_line(board: Board, line: int) -> None:
    """Work out `next_empty` and `points_before` along a line."""
    empty, points = ~board.occupied[line], 0
    for place in range(1, lines.side_of(board, line) + 2):
        square = line * STRIDE + place
        board.next_empty[unsigned(square - 1)] = square + first_member(empty >> place)
        board.points_before[unsigned(square)] = points
        points += points_on(board, square)


@kernel
def update_ends(words: Words, board: Board, square: Square) -> None:
    """Update the cross-checks at both ends of the run of tiles through a square."""
    for step in (-1, 1):
        end = square + step
        while board.tile[end]:
            end += step
        update_cross_check(words, board, board.twin[end])


@kernel
def update_cross_check(words: Words, board: Board, square: Square) -> None:
    """Work out what an empty square allows and scores, from the tiles beside its twin."""
    gap = wide(board.twin[square])
    if gap == 0:  # the square is off the board
        return
    start, end, points = gap, gap + 1, 0
    while board.tile[start - 1]:
        start, points = start - 1, points + points_on(board, start - 1)
    while board.tile[end]:
        end, points = end + 1, points + points_on(board, end)
    has_word = end - start > 1
    board.changed |= 1 << line_of(square)
    board.cross_points[square] = points * board.word_premium[square]
    board.cross_times[square] = has_word * board.letter_premium[square] * board.word_premium[square]
    board.allowed[square] = cross_check(words, board, start, gap, end) if has_word else ALL_LETTERS


@inlined
def cross_check(words: Words, board: Board, start: Square, gap: Square, end: Square) -> Letters:
    """The letters that fill the gap to make `start` to just before `end` a word."""
    node, after, allowed = words.dawg, gap + 1, 0
    if start == gap and words.gaddag:  # read backwards, the gap comes last, so one walk serves all
        node, after = words.gaddag, end
        for square in range(end - 1, gap, -1):
            node = follow(words, node, board.allowed[unsigned(square)])
    for square in range(start, gap):
        node = follow(words, node, board.allowed[unsigned(square)])
    for letter in members(node & board.wanted):
        rest = child(words, node, 1 << letter)
        for square in range(after, end):
            rest = follow(words, rest, board.allowed[unsigned(square)])
        allowed |= ((rest & IS_WORD) != 0) << letter
    return allowed
