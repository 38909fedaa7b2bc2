"""Finding the plays that pass through a run of tiles, by walking the GADDAG outwards from it.

The walk is breadth first. A *frontier* holds every partial word that has reached one square, and
a step moves them all on to the next. From the run AT, with the rack CHS:

    leftwards     AT  ->  CAT, HAT, SAT  ->  CHAT, SCAT, ...
                  each that can TURN joins the rightward frontier
    rightwards    AT, CAT, HAT, ...  ->  CATS, HATS, ...

That visits the same nodes as recursion would, but the processor can fetch many of them at once.
And there is no unguessable `if` for each edge: every partial word is written, and only a live
one is counted, so the next overwrites a dead one.
"""

from typing import NamedTuple

from crossword.engine.compiling import (
    Array,
    count_bits,
    inlined,
    kernel,
    large_kernel,
    members,
    sized,
    unsigned,
)
from crossword.engine.lexicon.words import IS_WORD, TURN, Node, Words, child, fetch_children, follow
from crossword.engine.plays.recording import record_word
from crossword.engine.table.board import LINES, SQUARES, STRIDE, Board, Square, run_ends
from crossword.engine.table.packed import TILE_BITS, Tiles, tile_for
from crossword.engine.table.rack import Rack, Subrack, spend
from crossword.engine.table.table import Rules, Table

MAX_FRONTIER = 1 << 18
LEFT, RIGHT = -1, 1


class Partial:
    """A word being grown."""

    node: Node
    held: Subrack  # what is still on the rack
    tiles: Tiles
    start: Square


class Frontier:
    """The partial words that have reached one square."""

    words: Array[Partial] = sized(MAX_FRONTIER + 8)  # the 8 staggers frontiers in the cache
    count: int


class Goal(NamedTuple):
    """The edges that keep a partial word alive: one is enough."""

    from_rack: int  # the letters that the next square allows, if the rack can play them
    anyway: int  # the letter of a tile on that square, or else IS_WORD and perhaps TURN


class Run:
    """Some tiles in a row, and where reading them backwards leads in the GADDAG."""

    root: Node
    before: Square
    last: Square
    limit: Square  # the furthest back that a play through it may place a tile


class Walk:
    """Two frontiers for each way. A step goes from one to the other, and then they swap."""

    overflowed: int  # 1 if the words didn't fit, so that the search must be done another way
    run_count: int
    runs: Array[Run] = sized(SQUARES // 2)
    leftward: Array[Frontier] = sized(2)
    rightward: Array[Frontier] = sized(2)


@large_kernel
def list_runs(words: Words, board: Board, walk: Walk, lone_tiles_too: bool) -> None:
    """List the runs, and start loading what follows each, so as to wait for them all at once."""
    count = 0
    for line in range(1, LINES - 1):
        occupied, limit = board.occupied[line], line * STRIDE
        for place in members(run_ends(occupied) & (occupied << (not lone_tiles_too))):
            run, root, square = walk.runs[unsigned(count)], words.gaddag, line * STRIDE + place
            run.last, run.limit, limit = square, limit, square + 2  # `+ 1` would join this run
            while board.tile[unsigned(square)]:
                root, square = follow(words, root, board.allowed[unsigned(square)]), square - 1
            fetch_children(words, root)
            run.root, run.before, count = root, square, count + 1
    walk.run_count = count


@large_kernel
def search_runs(words: Words, table: Table, walk: Walk) -> None:
    """The plays through the runs that are listed, each from the first run that it meets."""
    for index in range(walk.run_count):
        run = walk.runs[unsigned(index)]
        grow_left(words, table, walk, run)
        grow_right(words, table, walk, run.last + 1)


@kernel
def grow_left(words: Words, table: Table, walk: Walk, run: Run) -> None:
    """Grow words backwards from a run."""
    board, root, square, last, limit = table.board, run.root, run.before, run.last, run.limit
    here, there, turned = walk.leftward[0], walk.leftward[1], walk.rightward[0]
    put(here, 0, root, table.rack.whole, 0, 0)
    here.count, turned.count = 1, 0
    can_turn = board.allowed[last + 1] & table.rack.playable[table.rack.whole]
    while here.count:
        if not board.tile[square]:
            turn(words, table, here, turned, square + 1, last + 1)
            if square < limit or overflows(table.rules, walk, turned.count, here.count):
                return
        step(words, table, here, there, square, LEFT, (IS_WORD | TURN) if can_turn else IS_WORD)
        here, there, square = there, here, square - 1


@inlined
def turn(words: Words, table: Table, here: Frontier, to: Frontier, start: int, end: int) -> None:
    """Stop growing leftwards: record each whole word, and pass on each that can go right."""
    rack, onward, count = table.rack, table.board.allowed[end], to.count
    for index in range(here.count):
        word = here.words[unsigned(index)]
        node, held = word.node, word.held
        if node & IS_WORD and word.tiles:
            record_word(table, start, end, word.tiles, rack.count - count_bits(held))
        after = child(words, node, TURN)  # junk, and not counted, if it can't turn
        fetch_children(words, after)
        put(to, count, after, held, word.tiles, start)
        count += ((node & TURN) != 0) & ((after & onward & rack.playable[unsigned(held)]) != 0)
    to.count = count


@kernel
def grow_right(words: Words, table: Table, walk: Walk, square: Square) -> None:
    """Finish the words that have turned, from `square` on."""
    here, there = walk.rightward[0], walk.rightward[1]
    while here.count and not overflows(table.rules, walk, 0, here.count):
        step(words, table, here, there, square, RIGHT, IS_WORD)
        here, there, square = there, here, square + 1
        for index in range(0 if table.board.tile[square] else here.count):
            word = here.words[unsigned(index)]
            if word.node & IS_WORD:
                placed = table.rack.count - count_bits(word.held)
                record_word(table, word.start, square, word.tiles, placed)


@inlined
def step(
    words: Words, table: Table, here: Frontier, there: Frontier, square: Square, way: int, ends: int
) -> None:
    """Move a frontier over a square. A word lives on if it can go further, or has one of `ends`."""
    beyond = table.board.allowed[square + way]
    goal = Goal(0, beyond) if table.board.tile[square + way] else Goal(beyond, ends)
    if table.board.tile[square]:
        pass_tile(words, table.rack, here, there, table.board.allowed[square], goal)
    else:
        add_tiles(words, table.rack, here, there, table.board.allowed[square], goal, way)


@inlined
def pass_tile(words: Words, rack: Rack, here: Frontier, to: Frontier, bit: int, goal: Goal) -> None:
    """Follow the letter of a tile on the board, from each partial word."""
    count = 0
    for index in range(here.count):
        word = here.words[unsigned(index)]
        after = follow(words, word.node, bit)
        fetch_children(words, after)
        put(to, count, after, word.held, word.tiles, word.start)
        count += is_live(rack, after, word.held, goal)
    to.count = count


@inlined
def add_tiles(
    words: Words, rack: Rack, here: Frontier, there: Frontier, allowed: int, goal: Goal, way: int
) -> None:
    """Follow each letter that the square allows and the rack can play, from each partial word."""
    count = 0
    for index in range(here.count):
        word = here.words[unsigned(index)]
        node, held, start = word.node, word.held, word.start
        # The new tile goes above the others, or they move up to make room for it.
        shift = TILE_BITS * (rack.count - count_bits(held)) if way == LEFT else 0
        tiles = word.tiles if way == LEFT else word.tiles << TILE_BITS
        for letter in members(node & allowed & rack.playable[unsigned(held)]):
            after, rest = child(words, node, 1 << letter), spend(rack, held, letter)
            fetch_children(words, after)
            put(there, count, after, rest, tiles | (tile_for(letter) << shift), start)
            count += is_live(rack, after, rest, goal)
    there.count = count


@kernel
def is_live(rack: Rack, node: Node, held: Subrack, goal: Goal) -> bool:
    """Does a partial word meet the goal?"""
    return (node & ((goal.from_rack & rack.playable[unsigned(held)]) | goal.anyway)) != 0


@kernel
def put(
    frontier: Frontier, index: int, node: Node, held: Subrack, tiles: Tiles, start: int
) -> None:
    """Write a partial word into a frontier."""
    word = frontier.words[unsigned(index)]
    word.node, word.held, word.tiles, word.start = node, held, tiles, start


@kernel
def overflows(rules: Rules, walk: Walk, waiting: int, growing: int) -> bool:
    """Might a frontier run out of room, if each growing word took every letter?"""
    walk.overflowed |= (waiting + growing * rules.letter_count) >= MAX_FRONTIER
    return walk.overflowed != 0
