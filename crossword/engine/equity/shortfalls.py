"""How far a move falls short of the best, for each of many racks that could have made it."""

from collections.abc import Sequence

import numpy as np

from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.board import Board
from crossword.core.moves import Exchange, Move, Play
from crossword.engine.compiling import count_bits, entry_point, kernel
from crossword.engine.equity.choice import choose_move
from crossword.engine.equity.leaves import Terms, terms_for
from crossword.engine.equity.ranking import load_rack_and_unseen
from crossword.engine.interface import POINT, Numbers, Shortfall, Valuation
from crossword.engine.lexicon.words import ALL_LETTERS, Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable, search_best
from crossword.engine.table.codec import tiles_of
from crossword.engine.table.packed import NO_PLAY, Head, Tiles, score_of
from crossword.engine.table.placing import load_board
from crossword.engine.table.rack import Rack, Subrack, kept_by, pick_up
from crossword.engine.table.table import WORST

Seen = tuple[Numbers, int, Head, Tiles, int]  # the board, the bag's size, a play, tiles exchanged


def shortfalls(
    board: Board, in_bag: int, move: Move, racks: Sequence[RackTiles], valuation: Valuation
) -> list[Shortfall]:
    """How the move looks with each rack."""
    work, results = this_thread.workspace_for(board.rules), np.empty((len(racks), 3), np.int64)
    play = work.codec.pack(board.rules, NO_TILES, move) if isinstance(move, Play) else (NO_PLAY, 0)
    seen = work.codec.board(board), in_bag, *play, move.hidden if isinstance(move, Exchange) else 0
    rows = work.codec.rack("".join(racks)).reshape(len(racks), -1)
    _measure(work.words, terms_for(valuation), work.table, seen, rows, results)
    pairs = zip(racks, results.tolist(), strict=True)
    return [Shortfall(loss, bool(top), tiles_of(rack, kept)) for rack, (loss, top, kept) in pairs]


@entry_point
def _measure(
    words: Words, terms: Terms, table: SearchTable, seen: Seen, racks: Numbers, results: Numbers
) -> None:
    board, in_bag, head, tiles, exchanged = seen
    load_board(words, table.board, board, ALL_LETTERS)
    for row in range(len(racks)):
        load_rack_and_unseen(table, board, racks[row])
        best_head, best_tiles = choose_move(words, terms, table, in_bag)
        made = head if tiles else NO_PLAY + _best_leave(table.rack, exchanged)
        best = equity_of(table.rack, best_head, best_tiles)
        results[row, 0] = max(0, best - equity_of(table.rack, made, tiles))
        results[row, 1], results[row, 2] = 0, kept_by(table.rack, made, tiles)
        if tiles and score_of(best_head) <= score_of(head):
            pick_up(table.rack, racks[row], table.rack.whole)  # so that every leave is worth 0
            search_best(words, table, POINT * (score_of(head) + 1), 1, 0)
            results[row, 1] = table.found.kept == 0


@kernel
def _best_leave(rack: Rack, exchanged: int) -> Subrack:
    """The best leave after exchanging this many tiles. Nobody sees which were exchanged."""
    kept, worth = rack.whole, WORST
    for index in range(rack.subrack_count):
        leave = rack.whole ^ rack.subracks[index]
        if count_bits(rack.subracks[index]) == exchanged and rack.leave_value[leave] > worth:
            kept, worth = leave, rack.leave_value[leave]
    return kept
