"""The record that the endgame search works in, and its transposition table.

A *value* is the change in spread from here to the end, for the player on turn. A search cut off
at some depth gives only an estimate. One in which every line reached the end of the game gives
a proof, and is stored with the depth PROVED, so that no deeper search repeats it.

The moves of every node on the line being searched lie in one array, like a stack:

    [ the root's moves | those after its current move | those after the reply | ... ]
      ^ first, at ply 0  ^ first, at ply 1              ^ first, at ply 2
"""

from typing import NamedTuple

from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import Array, kernel, sized, unsigned, wide
from crossword.engine.table.packed import Head, Packed, Tiles
from crossword.engine.table.rack import SUBRACKS, Subrack

MAX_DEPTH = 4 * MAX_RACK + 4  # every tile of both racks, with a pass before each
PROVED = 1000
INFINITE = 1 << 40
UNKNOWN = -2 * INFINITE  # in place of a value
MAX_MOVES = 1 << 22
MEMORY_ENTRIES = 1 << 21  # of 48 bytes: the table's fixed cap is 96 MB
KILLERS = 4
PASSES_THAT_END_A_SEARCH = 2
SCORED = 1  # in place of both scores, once they can no longer be 0–0


class Node(NamedTuple):
    """Where a search stands. The board itself is the table's."""

    player: int
    mine: Subrack  # what is left of the mover's tiles
    theirs: Subrack
    passes: int  # how many would end the game
    my_score: int  # these two matter only under rules that allow more passes at 0–0
    their_score: int
    board_key: int
    ply: int
    first: int  # the first free place in `moves`


class Side:
    """One player's tiles at the start."""

    tiles: Array[int] = sized(MAX_RACK)
    points: Array[int] = sized(SUBRACKS)  # the face value of each subrack


class Option:
    """A move that a node may try."""

    head: Head
    tiles: Tiles
    kept: Subrack
    promise: int  # the higher, the sooner it is tried


class Entry:
    """What a search of one position found: its value is from `lower` to `upper`."""

    key: int
    lower: int
    upper: int
    depth: int
    best: Packed


class Endgame:
    """The record."""

    nodes: int
    node_limit: int
    stopped: int  # set to 1 by the search at its node limit
    guesses: int  # counts the values that were estimates, so a search can tell if it met any
    memory_mask: int
    racks_key: int  # tells apart the endgames that share the table
    passes_allowed: int  # in a row, after a play: 2, or 1 if the rules say so and it is not 0–0
    best: Packed  # at the root
    sides: Array[Side] = sized(2)
    top_score: Array[int] = sized(SUBRACKS)  # with exactly these tiles, or -1
    outlook: Array[int] = sized(SUBRACKS)  # a guess at what keeping them is worth
    killers: Array[Packed] = sized(MAX_DEPTH + 1)  # the move that last refuted a sibling
    out_plays: Array[Packed] = sized(MAX_DEPTH + 1, KILLERS)  # the same, for going out
    moves: Array[Option] = sized(MAX_MOVES)
    memory: Array[Entry] = sized(MEMORY_ENTRIES)


@kernel
def hashed(number: int) -> int:
    """A number that looks random, and is the same each time."""
    mixed = (unsigned(number) + unsigned(0x9E3779B97F4A7C15)) * unsigned(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> unsigned(29))) * unsigned(0x94D049BB133111EB)
    return wide(mixed ^ (mixed >> unsigned(32)))


@kernel
def key_of(node: Node) -> int:
    """A number for the whole position."""
    turn = node.player | (node.passes << 1) | (node.mine << 3) | (node.theirs << 11)
    key = node.board_key ^ hashed(-1 - turn)
    if node.my_score == SCORED:
        return key
    return hashed(hashed(key ^ node.my_score) ^ node.their_score)


@kernel
def entry_for(game: Endgame, key: int) -> Entry:
    """Of a position's two places in the table, the one that holds it, or else the first."""
    place = key & game.memory_mask & ~1
    is_second = game.memory[place].key != key and game.memory[place + 1].key == key
    return game.memory[place + is_second]


@kernel
def recall(game: Endgame, key: int, depth: int, alpha: int, beta: int) -> int:
    """The value from an earlier search, if it was deep enough and settles this one; or UNKNOWN."""
    entry = entry_for(game, key)
    settles = entry.lower >= beta or entry.upper <= alpha or entry.lower == entry.upper
    if entry.key != key or entry.depth < depth or not settles:
        return UNKNOWN
    game.guesses += entry.depth != PROVED
    return entry.lower if entry.lower >= beta else entry.upper


@kernel
def remember(game: Endgame, key: int, depth: int, lower: int, upper: int, best: Option) -> None:
    """Store a result. The first place keeps the deeper one, and the second takes the newest."""
    entry = entry_for(game, key)
    if entry.key == key and entry.depth == depth == PROVED:
        lower, upper = max(lower, entry.lower), min(upper, entry.upper)
    elif entry.key != key and entry.key and entry.depth > depth:
        entry = game.memory[(key & game.memory_mask) | 1]
    entry.key, entry.depth, entry.lower, entry.upper = key, depth, lower, upper
    entry.best.head, entry.best.tiles = best.head, best.tiles
