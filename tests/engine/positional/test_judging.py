import pytest
from hypothesis import given, settings

import crossword as cw
from crossword import engine
from crossword.core.tiles import MAX_TILES
from tests.engine.positional.worths import worths_of
from tests.support import board_with, odd_positions

pytestmark = pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")


def valuation_of(rules, weights):
    """It values no leave. The variance is so great that only points count."""
    board = engine.BoardWeights(weights, 0, [10**15] * (MAX_TILES + 1))
    return engine.Valuation(rules.alphabet.letters, {}, False, board)


def gained(position, move, family, *place):
    """How many more of one feature there are after a move."""
    start, _, second, third = engine.FAMILIES[family]
    weights = [(0, 0, 0)] * engine.FEATURES
    plain = valuation_of(position.rules, list(weights))
    weights[start + (place[0] * second + place[1]) * third + place[2]] = (1, 0, 1)
    moves = [cw.validate(position.board, move, rack=position.rack)]
    [with_it] = worths_of(position, valuation_of(position.rules, weights), moves)
    [without] = worths_of(position, plain, moves)
    return with_it - without


def test_the_features_of_an_opening():
    position = cw.Position(cw.Board(), "ACSTVVW")
    assert gained(position, "8H CAT", "lone-room", 7, 7, 0) == 3
    assert gained(position, "8H CAT", "lone-beside", 0, 1, 1) == 1  # the A, between double letters
    assert gained(position, "8H CAT", "kept", ord("V") - ord("A"), 4, 0) == 2
    assert gained(position, "8H CAT", "stuck", 4, 2, 0) == 2  # no two-letter word has a V
    assert gained(position, "8H CAT", "tempo", 24, 3, 0) == 1


def test_a_move_loses_the_features_of_the_spots_that_it_fills():
    position = cw.Position(board_with("8H CAT"), "BEORSVW")
    assert gained(position, "H8 COW", "lone-letter", 2, 2, 2) == -1


@settings(max_examples=40)
@given(odd_positions())
def test_on_any_board_it_makes_one_of_the_legal_moves(case):
    board, rack = case
    weights = [(n * 37 % 401 - 200, n % 7, n * 53 % 401 - 200) for n in range(engine.FEATURES)]
    for bag_size in (0, 3):
        position = cw.Position(board, rack, bag_size=bag_size)
        legal = engine.ranked_moves(position, valuation_of(board.rules, weights))
        assert engine.positional_move(position, valuation_of(board.rules, weights)) in legal
