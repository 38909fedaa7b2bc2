"""Choosing among the best few moves by equity, with what each does to the board.

Every feature has a learned number of `points`, and a `swing`: the variance that it adds to the
next two turns. Each tile drawn takes some variance away, since it brings the end nearer. A lead is
worth `lead / sqrt(variance)`, so more variance costs a leader and helps a player who is behind.
In points, a move is worth

    equity + points − lead × (swing − what the draw takes away) / (2 × the variance left)

With the bag empty nothing is left to chance, and the features have other points: `last_points`.
"""

import math
from typing import Any
from weakref import WeakKeyDictionary

from crossword.core.tiles import MAX_TILES
from crossword.engine.compiling import (
    Array,
    Int32,
    kernel,
    large_kernel,
    new_record,
    sized,
    unsigned,
)
from crossword.engine.equity.leaves import Terms
from crossword.engine.features import FEATURES
from crossword.engine.interface import POINT, BoardWeights, Valuation
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.recording import equity_of
from crossword.engine.plays.searches import SearchTable
from crossword.engine.positional import describing
from crossword.engine.positional.describing import Features, Survey
from crossword.engine.table.packed import Head, Tiles
from crossword.engine.table.table import WORST, Table

POINTS, SWING, LAST_POINTS = range(3)
WANTED, MARGIN = 6, 9 * POINT
LATE_WANTED, LATE_MARGIN = 14, 25 * POINT  # with less than a rack in the bag, equity knows less
USUAL_DRAW = 4


class Weights:
    """`BoardWeights` as the kernels see them. All zeros is a player who ignores the board."""

    in_use: int
    tempo: int
    variance: Array[int] = sized(MAX_TILES + 1)
    each: Array[Int32] = sized(FEATURES, 3)


@large_kernel
def choose_positionally(
    words: Words, terms: Terms, weights: Weights, table: SearchTable, survey: Survey
) -> tuple[Head, Tiles]:
    """The best move for the rack that was just picked up. Of equals, the one with more equity."""
    found, late = table.found, survey.in_bag < table.rules.rack_size
    wanted, margin = (LATE_WANTED, LATE_MARGIN) if late else (WANTED, MARGIN)
    describing.find_candidates(words, terms, table, survey, wanted, margin)
    best, most = 0, WORST
    if found.kept > 1:
        describing.survey_board(words, table.board, survey)
        for rank in range(found.kept):
            move = found.best[rank]
            worth = worth_of(words, weights, table, survey, move.head, move.tiles)
            if worth > most:
                best, most = rank, worth
    return found.best[best].head, found.best[best].tiles


@kernel
def worth_of(
    words: Words, weights: Weights, table: Table, survey: Survey, head: Head, tiles: Tiles
) -> int:
    """The formula above for one move, in hundredths of a point."""
    describing.describe(words, table, survey, head, tiles)
    column = POINTS if survey.in_bag else LAST_POINTS
    gained, lost = add_up(weights, survey.gained, column), add_up(weights, survey.lost, column)
    worth = equity_of(table.rack, head, tiles) + gained[0] - lost[0]
    if not survey.in_bag:
        return worth
    unseen = survey.pool.count
    variance = weights.variance[max(0, unseen - min(USUAL_DRAW, survey.in_bag))]
    added = gained[1] - lost[1] + weights.variance[max(0, unseen - survey.drawn)] - variance
    lead = survey.lead + table.found.best[0].equity // POINT - weights.tempo
    most = int(math.sqrt(2 * variance))  # a game that is as good as decided is no reason to gamble
    return worth - POINT * max(-most, min(most, lead)) * added // (2 * variance)


@kernel
def add_up(weights: Weights, features: Features, column: int) -> tuple[int, int]:
    """The sums of one column of points, and of the swings."""
    points = swing = 0
    for index in range(features.count):
        feature = unsigned(features.each[unsigned(index)])
        points += weights.each[feature, unsigned(column)]
        swing += weights.each[feature, SWING]
    return points, swing


_NO_WEIGHTS = new_record(Weights)
_laid_out = WeakKeyDictionary[BoardWeights, Weights]()


def weights_for(valuation: Valuation | None) -> Weights:
    """The record for a player's board weights, or for having none."""
    board = valuation.board if valuation else None
    if board is not None and board not in _laid_out:
        weights: Any = new_record(Weights)
        weights.in_use, weights.tempo = 1, board.tempo
        weights.variance[:], weights.each[:] = board.variance, board.each
        _laid_out[board] = weights
    return _NO_WEIGHTS if board is None else _laid_out[board]
