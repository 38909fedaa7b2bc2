"""What `positional` makes of any moves that a test names. The package asks only for its best."""

import numba

from crossword.engine.compiling import new_record
from crossword.engine.equity.leaves import terms_for
from crossword.engine.equity.ranking import EQUITY, HEAD, TILES, rated
from crossword.engine.plays.calls import this_thread
from crossword.engine.positional.calls import positional_move
from crossword.engine.positional.describing import Survey, survey_board
from crossword.engine.positional.judging import choose_positionally, weights_for, worth_of


def worths_of(position, valuation, moves):
    """In hundredths of a point."""
    work, rows = this_thread.workspace_for(position.rules), rated(position, valuation, moves)
    positional_move(position, valuation)  # leaves the position on the table
    survey = new_record(Survey)
    survey.in_bag, survey.lead = position.bag_size, position.scores[0] - position.scores[1]
    _judge(work.words, terms_for(valuation), weights_for(valuation), work.table, survey, rows)
    return rows[:, EQUITY].tolist()


@numba.njit
def _judge(words, terms, weights, table, survey, rows):
    choose_positionally(words, terms, weights, table, survey)
    survey_board(words, table.board, survey)
    for row in rows:
        row[EQUITY] = worth_of(words, weights, table, survey, row[HEAD], row[TILES])
