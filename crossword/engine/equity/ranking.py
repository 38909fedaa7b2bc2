"""Moves by equity, as Python asks for them."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from crossword.core.alphabet import RackTiles
from crossword.core.moves import Move, MoveList
from crossword.core.position import Position
from crossword.engine.compiling import entry_point, kernel
from crossword.engine.equity.choice import choose_move, may_exchange
from crossword.engine.equity.leaves import Terms, terms_for, value_leaves
from crossword.engine.interface import Numbers, Valuation
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.calls import packed_plays, this_thread
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable
from crossword.engine.table.codec import Codec
from crossword.engine.table.packed import BLANK, NO_PLAY, Head, Tiles, from_rack
from crossword.engine.table.placing import load_board
from crossword.engine.table.rack import SUBRACKS, pick_up

HEAD, TILES, EQUITY = range(3)  # the columns of an array of moves
Seen = tuple[Numbers, Numbers, int]  # the board, the rack, and how many tiles are in the bag


def best_move(position: Position, valuation: Valuation) -> Move:
    """The first of `ranked_moves`, found by the search for the best play."""
    work, rack = this_thread.workspace_for(position.rules), position.rack_tiles
    chosen = _choose(
        work.words, terms_for(valuation), work.table, seen_in(work.codec, position, rack)
    )
    return work.codec.move(position.board, rack, *chosen)


def ranked_moves(position: Position, valuation: Valuation) -> MoveList[Move]:
    """Each play and exchange, best first. With neither, the one move is a pass."""
    work, rack = this_thread.workspace_for(position.rules), position.rack_tiles
    plays, _ = packed_plays(work, position.board, rack, False)
    moves = np.zeros((len(plays) + SUBRACKS, 3), np.int64)
    moves[: len(plays), :EQUITY] = plays
    moves = moves[: _add_exchanges(work.table, moves, len(plays), position.bag_size)]
    _rate(terms_for(valuation), work.table, seen_in(work.codec, position, rack), moves)
    order = np.lexsort((moves[:, TILES], moves[:, HEAD], -moves[:, EQUITY]))
    unpack = partial(work.codec.move, position.board, rack)
    return MoveList(lambda rank: unpack(*moves[order[rank]].tolist()), range(len(moves)))


def rated(position: Position, valuation: Valuation, moves: Sequence[Move]) -> Numbers:
    """A row with the head, tiles and equity of each of these legal moves."""
    work, rack = this_thread.workspace_for(position.rules), position.rack_tiles
    rows = np.array([(*work.codec.pack(position.rules, rack, move), 0) for move in moves], np.int64)
    _rate(terms_for(valuation), work.table, seen_in(work.codec, position, rack), rows)
    return rows


def seen_in(codec: Codec, position: Position, rack: RackTiles) -> Seen:
    return codec.board(position.board), codec.rack(rack), position.bag_size


@entry_point
def _choose(words: Words, terms: Terms, table: SearchTable, seen: Seen) -> tuple[Head, Tiles, int]:
    board, rack, in_bag = seen
    load_rack_and_unseen(table, board, rack)
    load_board(words, table.board, board, table.rack.playable[table.rack.whole])
    head, tiles = choose_move(words, terms, table, in_bag)
    return head, tiles, equity_of(table.rack, head, tiles)


@entry_point
def _rate(terms: Terms, table: SearchTable, seen: Seen, moves: Numbers) -> None:
    board, rack, in_bag = seen
    load_rack_and_unseen(table, board, rack)
    value_leaves(terms, table, in_bag)
    for index in range(len(moves)):
        moves[index, EQUITY] = equity_of(table.rack, moves[index, HEAD], moves[index, TILES])


@entry_point
def _add_exchanges(table: SearchTable, moves: Numbers, count: int, in_bag: int) -> int:
    """Put the rack's exchanges after its plays, or a pass that counts only if it is alone."""
    rack = table.rack
    for index in range(rack.subrack_count):
        if may_exchange(table.rules, rack.subracks[index], in_bag):
            moves[count, HEAD], count = NO_PLAY + (rack.whole ^ rack.subracks[index]), count + 1
    moves[count, HEAD] = NO_PLAY + rack.whole
    return max(1, count)


@kernel
def load_rack_and_unseen(table: SearchTable, board: Numbers, rack: Numbers) -> None:
    """Pick up the rack, and count the unseen tiles. A board typed in may hold too many of one."""
    pick_up(table.rack, rack, (1 << len(rack)) - 1)
    for tile in range(BLANK + 1):
        table.unseen[tile] = table.rules.tile_count[tile]
    for tile in rack:
        table.unseen[tile] = max(0, table.unseen[tile] - 1)
    for tile in board:
        if tile:
            table.unseen[from_rack(tile)] = max(0, table.unseen[from_rack(tile)] - 1)
