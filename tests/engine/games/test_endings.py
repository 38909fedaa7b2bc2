"""Careful rollouts, with the bag empty or nearly so."""

from functools import cache

import pytest

import crossword as cw
from crossword import engine
from crossword.analysis.race import rollouts_of
from crossword.analysis.ranking import played_on

BY_EQUITY, SEARCHING = engine.Deal(0, ""), engine.Deal(1, "")  # how the opponent plays


@cache
def close_endgames():
    """Each with equity's first move, and the scores moved so that equity then loses by 3."""
    found = []
    for seed in range(40):
        turns = cw.play_game([cw.equity] * 2, seed=seed).turns
        position = next(turn.position for turn in turns if not turn.position.bag_size)
        mine, theirs = played_on(cw.Game.from_position(position), lambda game: game.over).scores
        scores = position.scores[0] + theirs - mine - 3, position.scores[1]
        found.append((position.with_scores(scores), cw.equity(position)))
    return found


def lead_after(position, move, deal, careful=True):
    results = rollouts_of(position, [move], 2, careful=careful)([0], [deal])
    return results[0, 0, 1] // engine.POINT


def test_a_search_saves_some_lost_endgames_and_never_does_worse():
    assert {lead_after(*case, BY_EQUITY, careful=False) for case in close_endgames()} == {-3}
    leads = [lead_after(*case, BY_EQUITY) for case in close_endgames()]
    assert min(leads) == -3
    assert max(leads) > 0


def test_an_opponent_who_searches_saves_some_too():
    won = [(p.with_scores((p.scores[0] + 6, p.scores[1])), move) for p, move in close_endgames()]
    assert {lead_after(*case, BY_EQUITY) for case in won} == {3}
    assert min(lead_after(*case, SEARCHING) for case in won) < 0


def test_what_it_finds_against_equity_can_really_be_had():
    for position, move in close_endgames():
        if (lead := lead_after(position, move, BY_EQUITY)) > -3:
            game = cw.Game.from_position(position).play(move)
            game = game.play(cw.equity(game.position))
            assert any(ends_at(game.play(other), lead) for other in cw.rank_moves(game.position))


def ends_at(game, lead):
    """Can the first player end with this lead, by one more choice, if the other plays by equity?"""
    game = played_on(game, lambda game: game.over or game.player == 0)
    tries = [game] if game.over else (game.play(move) for move in cw.rank_moves(game.position))
    ends = (played_on(each, lambda game: game.over).scores for each in tries)
    return any(mine - theirs == lead for mine, theirs in ends)


@pytest.mark.parametrize("bag_size", [3, 9, 40])
def test_one_rollout_leaves_nothing_behind_for_the_next(bag_size):
    games = (cw.play_game([cw.equity] * 2, seed=seed) for seed in range(99))
    position = next(t.position for g in games for t in g.turns if t.position.bag_size == bag_size)
    roll_out = rollouts_of(position, cw.rank_moves(position)[:3], 6, careful=True)
    deals = [engine.Deal(seed, "") for seed in range(20)]
    assert (roll_out([0, 1, 2], deals) == roll_out([2, 1, 0], deals[::-1])[::-1, ::-1]).all()


def test_drawing_from_both_ends_makes_long_rollouts_agree_more(middle):
    moves, deals = cw.rank_moves(middle)[:6], [engine.Deal(seed, "") for seed in range(150)]

    def noise(careful):
        leads = rollouts_of(middle, moves, 6, careful=careful)(range(6), deals)[..., 1]
        return leads.var(axis=0).mean()

    assert noise(careful=True) < 0.9 * noise(careful=False)
