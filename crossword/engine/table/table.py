"""The table: all that a search reads, and where it leaves its answer.

    Table
    +-- rules    fixed by `codec.load_rules`
    +-- board    written by `placing.py`
    +-- rack     written by `rack.pick_up`; its leave values by `equity.leaves` and `plays.subracks`
    +-- unseen   written by whoever asks for a move
    +-- found    written by a search

A kernel that needs only one field takes only that, so its arguments say what it can change.
"""

from crossword.engine.compiling import Array, sized
from crossword.engine.table.board import Board
from crossword.engine.table.packed import BLANK, Packed
from crossword.engine.table.rack import Rack

MAX_STORED_PLAYS = 1 << 22
MAX_KEPT = 32
WORST = -(1 << 60)  # less than any equity


class Rules:
    """The numbers of one ruleset. Its layout is in the board."""

    letter_count: int
    rack_size: int
    bingo: int
    exchange_minimum: int
    scoreless_limit: int
    scoreless_limit_at_zero: int
    doubles_at_end: int  # 1 for the tournament ending, 0 for the home one
    value: Array[int] = sized(BLANK + 1)
    tile_count: Array[int] = sized(BLANK + 1)


class Rated(Packed):
    """A move with its equity."""

    equity: int


class Found:
    """Every play that a search has found, or only the best few."""

    wanted: int  # how many of the best to keep, or 0 to store every play
    margin: int  # how far behind the first the others may be
    to_reach: int  # the equity that a play needs to be kept, which rises as plays are found
    kept: int
    best: Array[Rated] = sized(MAX_KEPT + 1)  # in order
    count: int
    skipped: int  # plays are stored from this number on, while there is room
    plays: Array[Packed] = sized(MAX_STORED_PLAYS + 1)


class Table:
    """The record described above."""

    rules: Rules
    board: Board
    rack: Rack
    unseen: Array[int] = sized(BLANK + 1)  # how many of each tile the mover can't see
    found: Found
