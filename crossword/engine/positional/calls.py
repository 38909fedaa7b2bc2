"""Moves by their board value, as Python asks for them."""

from collections.abc import Sequence

import numpy as np

from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine.compiling import entry_point, new_record
from crossword.engine.equity.leaves import Terms, terms_for, value_leaves
from crossword.engine.equity.ranking import EQUITY, HEAD, TILES, Seen, load_rack_and_unseen, seen_in
from crossword.engine.interface import Numbers, Valuation
from crossword.engine.lexicon.words import ALL_LETTERS, Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.describing import Survey, survey_board
from crossword.engine.positional.judging import Weights, choose_positionally, weights_for, worth_of
from crossword.engine.table.packed import Head, Tiles
from crossword.engine.table.placing import load_board


def judge(
    position: Position, valuation: Valuation, moves: Sequence[Move]
) -> tuple[Move, list[int]]:
    """The move to make, with its plain equity, and what each of some legal moves is worth."""
    work, rack, survey = (
        this_thread.workspace_for(position.rules),
        position.rack_tiles,
        new_record(Survey),
    )
    rows = np.array([(*work.codec.pack(position.rules, rack, move), 0) for move in moves], np.int64)
    rows, seen = rows.reshape(-1, 3), seen_in(work.codec, position, rack)
    survey.in_bag, survey.lead = position.bag_size, position.scores[0] - position.scores[1]
    values = terms_for(valuation), weights_for(valuation)
    chosen = _judge(work.words, *values, work.table, survey, seen, rows)
    return work.codec.move(position.board, rack, *chosen), rows[:, EQUITY].tolist()


@entry_point
def _judge(
    words: Words,
    terms: Terms,
    weights: Weights,
    table: SearchTable,
    survey: Survey,
    seen: Seen,
    moves: Numbers,
) -> tuple[Head, Tiles, int]:
    board, rack, in_bag = seen
    load_rack_and_unseen(table, board, rack)
    load_board(words, table.board, board, ALL_LETTERS)
    head, tiles = choose_positionally(words, terms, weights, table, survey)
    survey_board(words, table.board, survey)
    for row in moves:
        row[EQUITY] = worth_of(words, weights, table, survey, row[HEAD], row[TILES])
    value_leaves(terms, table, in_bag)
    return head, tiles, equity_of(table.rack, head, tiles)
