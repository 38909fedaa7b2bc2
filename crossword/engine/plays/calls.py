"""The searches as Python calls them: pack the position, search, and unpack the answer."""

import threading
from functools import lru_cache

import numpy as np

from crossword.core.alphabet import RackTiles
from crossword.core.board import Board
from crossword.core.moves import MoveList, Play
from crossword.core.rules import Rules
from crossword.engine.compiling import entry_point, kernel, new_record
from crossword.engine.interface import Numbers
from crossword.engine.lexicon.build import load_words
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.searches import SearchTable, search_all, search_best
from crossword.engine.table.codec import Codec, load_rules
from crossword.engine.table.placing import load_board
from crossword.engine.table.rack import pick_up
from crossword.engine.table.table import MAX_STORED_PLAYS, WORST, Found
from crossword.errors import CrosswordError

MAX_PLAYS = 50_000_000


class Workspace:
    """What one thread needs under one ruleset: shared words, and a table of its own."""

    def __init__(self, rules: Rules) -> None:
        self.codec = Codec(rules.alphabet.letters)
        self.words = load_words(rules.lexicon, rules.alphabet.letters)
        self.table = new_record(SearchTable)
        load_rules(self.table, rules)
        self.stored_plays = np.asarray(self.table.found.plays).view(np.int64).reshape(-1, 2)


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace_for = lru_cache(maxsize=4)(Workspace)


this_thread = _PerThread()


def best_play(board: Board, rack: RackTiles) -> Play | None:
    """The top-scoring play for a rack."""
    work = this_thread.workspace_for(board.rules)
    head, tiles = _find_best(work.words, work.table, work.codec.board(board), work.codec.rack(rack))
    return work.codec.play(board, rack, head, tiles) if tiles else None


def all_plays(board: Board, rack: RackTiles, dawg_only: bool) -> MoveList[Play]:
    """Every play for a rack. They are all found and scored, and sorted only if need be."""
    work = this_thread.workspace_for(board.rules)
    (plays, first), codec, order = packed_plays(work, board, rack, dawg_only), work.codec, None

    def play_at(rank: int) -> Play:
        nonlocal order
        if order is None and (rank or first is None):
            order = np.lexsort((plays[:, 1], plays[:, 0]))
        return codec.play(board, rack, *plays[first if order is None else order[rank]].tolist())

    return MoveList(play_at, range(len(plays)))


def packed_plays(
    work: Workspace, board: Board, rack: RackTiles, dawg: bool
) -> tuple[Numbers, int | None]:
    """A row with a head and tiles for each play, and which is the best if that is known."""
    question = work.words, work.table, work.codec.board(board), work.codec.rack(rack), dawg
    count, first = _find_all(*question, 0)
    if count <= MAX_STORED_PLAYS:
        return work.stored_plays[:count].copy(), first
    if count > MAX_PLAYS:
        raise CrosswordError(f"there are {count:,} plays, too many to list; ask for the best play")
    plays = np.empty((count, 2), np.int64)
    for skipped in range(0, count, MAX_STORED_PLAYS):
        _find_all(*question, skipped)
        batch = plays[skipped : skipped + MAX_STORED_PLAYS]
        batch[:] = work.stored_plays[: len(batch)]
    return plays, None


@entry_point
def _find_best(words: Words, table: SearchTable, board: Numbers, rack: Numbers) -> tuple[int, int]:
    pick_up(table.rack, rack, (1 << len(rack)) - 1)
    load_board(words, table.board, board, table.rack.playable[table.rack.whole])
    search_best(words, table, WORST, 1, 0)
    best = table.found.best[0]
    return best.head, best.tiles if table.found.kept else 0


@entry_point
def _find_all(
    words: Words, table: SearchTable, board: Numbers, rack: Numbers, dawg: bool, skip: int
) -> tuple[int, int]:
    pick_up(table.rack, rack, (1 << len(rack)) - 1)
    load_board(words, table.board, board, table.rack.playable[table.rack.whole])
    table.found.wanted, table.found.skipped = 0, skip
    search_all(words, table, words.gaddag != 0 and not dawg)
    return table.found.count, _first_in_order(table.found)


@kernel
def _first_in_order(found: Found) -> int:
    first, head, tiles = 0, found.plays[0].head, found.plays[0].tiles
    for index in range(min(found.count, MAX_STORED_PLAYS)):
        play = found.plays[index]
        if play.head <= head and (play.head, play.tiles) < (head, tiles):
            first, head, tiles = index, play.head, play.tiles
    return first
