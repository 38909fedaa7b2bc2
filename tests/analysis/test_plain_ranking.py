"""The plain ranking gives what the engine's does, move for move."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crossword as cw
from crossword import engine
from crossword.analysis.ranking import plain_ranked_moves
from tests.support import odd_positions


def in_full(moves):
    return [(type(move), str(move), move.score, move.leave, move.equity) for move in moves]


def assert_alike(position, valuation):
    plain = in_full(plain_ranked_moves(position, valuation))
    assert plain == in_full(engine.ranked_moves(position, valuation))
    assert plain[:1] == in_full([engine.best_move(position, valuation)])


@pytest.mark.parametrize(
    ("name", "players"), [("scrabble", 2), ("cs212", 3), ("wwf11", 2), ("super", 4), ("erudit", 2)]
)
def test_every_turn_of_a_game(name, players):
    game = cw.play_game([cw.equity] * players, rules=name, seed=2)
    assert game.turns[-1].position.bag_size == 0
    for turn in game.turns:
        assert_alike(turn.position, cw.equity.engine_valuation(game.rules))


@pytest.mark.parametrize("rack", ["UUVVWWQ", "AEINRST", "V?", "Q", ""])
@pytest.mark.parametrize("bag_size", [0, 6, 7])
def test_when_every_leave_ties(rack, bag_size):
    position = cw.Position(cw.Board(), rack, bag_size=bag_size)
    assert_alike(position, cw.Leaves({}).valuation(position.rules))


@given(odd_positions(), st.data())
def test_under_odd_rules_and_values(board_and_rack, data):
    board, rack = board_and_rack
    alphabet = board.rules.alphabet
    tiles = st.lists(st.sampled_from(alphabet.letters + "?"), min_size=1, max_size=4)
    keys = tiles.map(lambda some: alphabet.show(alphabet.sort(some)))
    terms = data.draw(st.dictionaries(keys, st.integers(-30, 30), max_size=8))
    position = cw.Position(board, rack, bag_size=data.draw(st.integers(0, 8)))
    leaves = cw.Leaves(terms, rules=board.rules)
    assert_alike(position, leaves.valuation(board.rules, tracking=data.draw(st.booleans())))


def test_a_review_and_a_match_are_the_same_by_either_search(monkeypatch):
    game = cw.play_game([cw.beginner, cw.greedy], rules="wwf11", seed=1)

    def results(search):
        monkeypatch.setenv("CROSSWORD_SEARCH", search)
        turns = [(each.verdict, in_full(each.alternatives)) for each in cw.review(game)]
        return turns, cw.match(cw.equity, cw.greedy, games=2, seed=1).mean_scores

    assert results("plain") == results("compiled")
