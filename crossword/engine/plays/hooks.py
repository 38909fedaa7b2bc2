"""Finding the plays that pass through no tile: words from the rack, hung on an anchor.

A *hook* is an anchor with no tile beside it in its line. Hooks are numbered, so that a set of
them is one integer. A word is then tried on every hook at once, by ANDing a few sets. To hang SET
with its E on a hook:

    with_room[1]       0111     the hooks with room for one tile before them
    allowing[0, E]     1101     those that allow E on the hook itself
    allowing[1, T]     0110     those that allow T one square on
                       0100     so it fits on hook 2
"""

from crossword.core.tiles import MAX_LETTERS, MAX_RACK
from crossword.engine.compiling import Array, count_bits, kernel, members, sized, unsigned
from crossword.engine.lexicon.words import ALL_LETTERS, IS_WORD, Node, Words, child
from crossword.engine.plays.recording import record_word
from crossword.engine.table.board import LINES, STRIDE, Places, Square, beside, cross_anchors
from crossword.engine.table.packed import TILE_BITS, TILE_MASK, Tiles, append_tile
from crossword.engine.table.rack import Subrack, spend
from crossword.engine.table.table import Table

HookSet = int
HOOKS_AT_ONCE = 63


class Hooks:
    """The record described above."""

    count: int
    squares: Array[Square] = sized(HOOKS_AT_ONCE)
    with_room: Array[HookSet] = sized(MAX_RACK)
    allowing: Array[HookSet] = sized(MAX_RACK, MAX_LETTERS)
    allowing_all: Array[HookSet] = sized(MAX_RACK)  # kept out of `allowing`, to save the work


@kernel
def search_hooks(words: Words, table: Table, hooks: Hooks) -> None:
    """Every play through no tile, from the first anchor that it covers."""
    board, whole = table.board, table.rack.whole
    clear_hooks(hooks)
    for line in range(1, LINES - 1):
        anchors, by_tile = cross_anchors(board, line), beside(board.occupied[line])
        for place in members(anchors & ~by_tile):
            if board.allowed[line * STRIDE + place] & table.rack.playable[whole]:
                add_hook(table, hooks, line * STRIDE + place, anchors | by_tile | 1)
            if hooks.count == HOOKS_AT_ONCE:
                spell_rack_words(words, table, hooks, words.dawg, whole, 0)
                clear_hooks(hooks)
    if hooks.count:
        spell_rack_words(words, table, hooks, words.dawg, whole, 0)


@kernel
def clear_hooks(hooks: Hooks) -> None:
    """Empty every set."""
    hooks.count = 0
    for distance in range(MAX_RACK):
        hooks.with_room[distance] = hooks.allowing_all[distance] = 0
        for letter in range(MAX_LETTERS):
            hooks.allowing[distance, letter] = 0


@kernel
def add_hook(table: Table, hooks: Hooks, square: Square, stops: Places) -> None:
    """Add a hook to the sets. The room before it ends at any of `stops`."""
    board, rack, hook = table.board, table.rack, 1 << hooks.count
    hooks.squares[hooks.count] = square
    hooks.count += 1
    for room in range(rack.count):
        hooks.with_room[room] |= hook
        if stops & (1 << ((square % STRIDE) - room - 1)):
            break
    for distance in range(rack.count):
        letters = board.allowed[square + distance] & rack.playable[rack.whole]
        if not letters or board.tile[square + distance + 1]:
            break
        if board.allowed[square + distance] == ALL_LETTERS:
            hooks.allowing_all[distance] |= hook
        else:
            for letter in members(letters):
                hooks.allowing[distance, letter] |= hook


@kernel
def spell_rack_words(
    words: Words, table: Table, hooks: Hooks, node: Node, held: Subrack, tiles: Tiles
) -> None:
    """Find the words on the rack, and try each on the hooks."""
    if node & IS_WORD:
        hang_on_hooks(table, hooks, tiles, count_bits(table.rack.whole ^ held))
    for letter in members(node & table.rack.playable[unsigned(held)]):
        after, rest = child(words, node, 1 << letter), spend(table.rack, held, letter)
        if after & (table.rack.playable[unsigned(rest)] | IS_WORD):
            spell_rack_words(words, table, hooks, after, rest, append_tile(tiles, letter))


@kernel
def hang_on_hooks(table: Table, hooks: Hooks, tiles: Tiles, length: int) -> None:
    """Record a rack word wherever it fits with one of its letters on a hook."""
    for before in range(length):
        suited, rest = hooks.with_room[unsigned(before)], tiles
        for index in range(length - before - 1, -1, -1):
            distance, letter = unsigned(index), unsigned((rest & TILE_MASK) >> 1)
            suited &= hooks.allowing[distance, letter] | hooks.allowing_all[distance]
            rest >>= TILE_BITS
        for hook in members(suited):
            start = hooks.squares[unsigned(hook)] - before
            record_word(table, start, start + length, tiles, length)
