"""The best move by its board value, as Python asks for it."""

from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine.compiling import entry_point, new_record
from crossword.engine.equity.leaves import Terms, terms_for, value_leaves
from crossword.engine.equity.ranking import Seen, load_rack_and_unseen, seen_in
from crossword.engine.interface import Valuation
from crossword.engine.lexicon.words import ALL_LETTERS, Words
from crossword.engine.plays.calls import this_thread
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional.describing import Survey
from crossword.engine.positional.judging import Weights, choose_positionally, weights_for
from crossword.engine.table.packed import Head, Tiles
from crossword.engine.table.placing import load_board


def positional_move(position: Position, valuation: Valuation) -> Move:
    """The move to make, with its plain equity."""
    work, rack = this_thread.workspace_for(position.rules), position.rack_tiles
    values, survey = (terms_for(valuation), weights_for(valuation)), new_record(Survey)
    survey.in_bag, survey.lead = position.bag_size, position.scores[0] - position.scores[1]
    chosen = _choose(work.words, *values, work.table, survey, seen_in(work.codec, position, rack))
    return work.codec.move(position.board, rack, *chosen)


@entry_point
def _choose(
    words: Words, terms: Terms, weights: Weights, table: SearchTable, survey: Survey, seen: Seen
) -> tuple[Head, Tiles, int]:
    board, rack, in_bag = seen
    load_rack_and_unseen(table, board, rack)
    load_board(words, table.board, board, ALL_LETTERS)
    head, tiles = choose_positionally(words, terms, weights, table, survey)
    value_leaves(terms, table, in_bag)
    return head, tiles, equity_of(table.rack, head, tiles)
