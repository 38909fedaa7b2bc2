import pickle

import pytest

import crossword as cw
from crossword.values.board_values import positional_valuation
from tests.engine.positional.worths import worths_of


def worths(position, moves):
    return worths_of(position, positional_valuation(position.rules), moves)


def test_it_gains_on_equity():
    assert cw.match(cw.positional, cw.equity, games=3000, seed=1).spread_interval[0] > 0


@pytest.mark.parametrize("rules", ["scrabble", "wwf11", "erudit"])
def test_the_engines_own_games_are_those_of_the_referee(rules):
    inside = cw.match(cw.positional, cw.equity, games=10, seed=2, rules=rules)
    outside = cw.match(lambda seen: cw.positional(seen), cw.equity, games=10, seed=2, rules=rules)
    assert (inside.mean_scores, inside.wins) == (outside.mean_scores, outside.wins)


def test_its_move_has_the_usual_equity_and_is_the_best_of_the_first_few(equity_game):
    changed = 0
    for turn in equity_game.turns:
        ranked, move = cw.rank_moves(turn.position), cw.positional(turn.position)
        assert move.equity == next(each.equity for each in ranked if each == move)
        assert worths(turn.position, [move]) >= worths(turn.position, [ranked[0]])
        changed += move != ranked[0]
    assert changed


def test_judging_one_move_leaves_the_board_as_it_was_for_the_next(middle):
    moves = list(cw.rank_moves(middle)[:40])
    assert worths(middle, moves) == worths(middle, moves[::-1])[::-1]


def test_a_move_is_worth_the_same_across_and_down():
    position = cw.Position(cw.Board(), "AEINRTX")
    across, down = (cw.validate(position.board, m, rack=position.rack) for m in ("8H AX", "H8 AX"))
    assert len(set(worths(position, [across, down]))) == 1


def test_a_leader_hurries_to_the_end_and_a_player_who_is_behind_does_not():
    def gain_from_drawing_more(lead):
        position = cw.Position(cw.Board(), "DEINRTU", scores=(lead, 0))
        moves = [cw.validate(position.board, m, rack=position.rack) for m in ("8H TURNED", "8H UT")]
        many, few = worths(position, moves)
        return many - few

    assert gain_from_drawing_more(150) > gain_from_drawing_more(0) > gain_from_drawing_more(-150)


def test_among_three_it_is_equity_and_it_pickles_by_name():
    crowded = cw.Game(players=3, seed=1).position
    assert cw.positional(crowded) == cw.equity(crowded)
    assert pickle.loads(pickle.dumps(cw.positional)) is cw.positional
