import pytest
from hypothesis import given, settings

import crossword as cw
from crossword.steps.brute import brute_force
from crossword.steps.sweep import ranked_plays
from tests.support import described, odd_positions, oracle_sample


@settings(max_examples=200)
@given(odd_positions())
def test_it_agrees_with_the_brute_force_under_odd_rules(board_and_rack):
    board, rack = board_and_rack
    expected = brute_force(board, board.rules.read_rack(rack))
    assert described(ranked_plays(board, rack)) == described(expected)


@pytest.mark.parametrize("answer", oracle_sample(), ids=lambda answer: answer["cgp"].split()[1])
def test_it_agrees_with_magpie(answer):
    position = cw.parse_cgp(answer["cgp"])
    scores = [play.score for play in ranked_plays(position.board, position.rack_tiles)]
    expected = answer["count"], answer["total"], answer["best"]
    assert (len(scores), sum(scores), scores[0] if scores else 0) == expected


@pytest.mark.parametrize("coordinate", ["21A", "U1"])
def test_a_word_as_long_as_the_largest_board(coordinate):
    board = cw.Board(cw.Rules.load("super", words=["a" * 21])).place(f"{coordinate} {'A' * 20}")
    assert [str(play) for play in ranked_plays(board, "A")] == [f"{coordinate} {'A' * 21}"]
