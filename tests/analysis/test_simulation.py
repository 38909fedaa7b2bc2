from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import crossword as cw
from crossword.analysis import race
from crossword.game.bag import Bag, deal_seed, next_random
from tests.support import oracle, rules_with_values_times, sample_position


def test_it_repeats_exactly_on_any_number_of_workers(middle):
    result = cw.simulate(middle, iterations=100, seed=1)
    assert result == cw.simulate(middle, iterations=100, seed=1, workers=3)
    assert result != cw.simulate(middle, iterations=100, seed=2)
    assert {c.move for c in result} == set(cw.rank_moves(middle)[:10])
    assert [c.win_chance for c in result] == sorted((c.win_chance for c in result), reverse=True)
    assert result.best == result[0].move
    assert "Winning chance" in result._repr_html_()
    assert "<img" in result.plot()._repr_html_()


def test_hopeless_candidates_are_dropped_early():
    result = cw.simulate(
        cw.Position(cw.Board(), "QUIZZED"[:4] + "EDS"), iterations=200, candidates=40
    )
    assert result[0].iterations == 200 > result[-1].iterations


def test_exchanges_are_candidates():
    assert isinstance(
        cw.simulate(cw.Position(cw.Board(), "UUVVWWQ"), iterations=40).best, cw.Exchange
    )


def refereed_rollout(position, move, seed):
    """The engine's deal, played by the referee for two turns after `move`."""
    tiles, state = [], seed
    for index, tile in enumerate(position.unseen):
        number, state = next_random(state)
        tiles.append(tile)
        other = number % (index + 1)
        tiles[index], tiles[other] = tiles[other], tile
    racks = position.rack, position.rules.read_rack("".join(tiles[:7]))
    game = cw.Game.from_position(position).changed(
        rack_tiles=racks, _bag=Bag("".join(tiles[7:]), state)
    )
    game = game.play(move)
    reply = cw.equity(game.position)
    return move.score - reply.equity + cw.equity(game.play(reply).position).equity


def test_every_candidate_meets_the_same_deals_and_is_scored_as_the_referee_would(middle):
    for candidate in cw.simulate(middle, iterations=6, candidates=4, seed=9, infer=False):
        gains = [refereed_rollout(middle, candidate.move, deal_seed(9, deal)) for deal in range(6)]
        assert candidate.mean == pytest.approx(np.mean(gains), abs=1e-4)


def test_a_known_rack_is_dealt_as_known():
    known = sample_position("known-rack")
    unknown = cw.Position(known.board, known.rack, scores=known.scores)
    [told], [untold] = (cw.simulate(p, iterations=60, candidates=1) for p in (known, unknown))
    assert told.mean < untold.mean - 20
    reply = cw.equity(cw.Game.from_position(known, seed=1).play(told.move).position)
    [one_turn] = cw.simulate(known, iterations=9, candidates=1, plies=1)
    assert one_turn.mean == pytest.approx(told.move.equity - reply.equity, abs=1e-4)
    assert one_turn.error == 0


def test_the_opponent_is_dealt_what_they_seem_to_have_kept():
    game = cw.Game.from_position(cw.Position(cw.Board(), "AEINQRS"), seed=1).play("exchange Q")
    wary, careless = (
        cw.simulate(game.position, iterations=300, candidates=1, infer=infer)[0]
        for infer in (True, False)
    )
    assert wary.mean < careless.mean - 10


def test_a_pass_that_ends_the_game_is_found():
    [best, *_] = cw.simulate(sample_position("winning-pass"), iterations=40)
    assert (best.move, best.win_chance) == (cw.Pass(), 1)


def assert_the_fully_tried_come_first(result):
    deals, chances = [c.iterations for c in result], [c.win_chance for c in result]
    assert set(deals[: deals.count(max(deals))]) == {max(deals)}
    assert chances == sorted(chances, reverse=True)


def test_a_dropped_move_that_comes_to_lead_is_tried_further():
    result = cw.simulate(sample_position("dropped-best"))
    assert result[0].iterations == 1000
    assert next(c.iterations for c in result if str(c.move) == "N1 OHM") > 32
    assert_the_fully_tried_come_first(result)


@pytest.mark.parametrize("ticks", range(2, 60, 8))
def test_wherever_the_time_runs_out_the_best_was_tried_to_the_end(ticks, monkeypatch):
    monkeypatch.setattr(race, "time", SimpleNamespace(monotonic=count().__next__))
    assert_the_fully_tried_come_first(cw.simulate(sample_position("dropped-best"), seconds=ticks))


def test_moves_of_ones_own_meet_every_deal(middle):
    result = cw.simulate(middle, iterations=200, candidates=4, moves=["pass"])
    assert (result[-1].move, result[-1].iterations) == (cw.Pass(), 200)
    assert_the_fully_tried_come_first(result)
    assert not result.remark and not any(c.exact for c in result)


def test_with_one_tile_in_the_bag_it_solves():
    position = sample_position("one-in-the-bag")
    result = cw.simulate(position, iterations=2, candidates=3)
    found = {str(c.move): (c.win_chance, c.win_error, c.exact) for c in result}
    assert found == {
        "O6 GUT": (0.375, 0, True),
        "8M VIG": (0.375, 0, True),
        "6D DUVET": (0.25, 0, True),
    }
    assert "Every chance is proved" in result._repr_html_()
    assert result == cw.simulate(position, iterations=2, candidates=3, workers=2)
    hurried = cw.simulate(position, seconds=0, candidates=3)
    assert all(c.win_error and not c.exact for c in hurried)
    assert "Every chance is an estimate" in hurried.remark


def test_with_the_bag_empty_it_solves_and_adds_the_best_move():
    position = cw.parse_cgp(oracle("endgames")[42]["cgp"])
    best = cw.simulate(position, candidates=1)[0]
    assert (best.mean, best.error, best.exact) == (oracle("endgames")[42]["value"], 0, True)
    assert all(c.error and not c.exact for c in cw.simulate(position, seconds=0, candidates=1))


def test_moves_of_ones_own_join_the_candidates_once(middle):
    best, poor = cw.rank_moves(middle)[0], cw.rank_moves(middle)[60]
    result = cw.simulate(middle, iterations=8, candidates=1, moves=[str(poor), "pass", poor, best])
    assert sorted(str(c.move) for c in result) == sorted(map(str, [best, poor, cw.Pass()]))
    assert next(c.move.equity for c in result if c.move == poor) == poor.equity
    with pytest.raises(cw.IllegalPlay):
        cw.simulate(middle, moves=["1A ZZZ"])
    with pytest.raises(cw.CrosswordError, match="moves must be a list"):
        cw.simulate(middle, moves="pass")


def test_a_time_limit(middle):
    assert 0 < cw.simulate(middle, seconds=0)[0].iterations < 100


@pytest.mark.parametrize(
    "options", [{"iterations": 0}, {"seconds": -1}, {"plies": 0}, {"candidates": 0}, {"seed": 0.5}]
)
def test_bad_options(options, middle):
    with pytest.raises(cw.CrosswordError, match=next(iter(options))):
        cw.simulate(middle, **options)


@pytest.mark.parametrize("bag_size", [0, 1, 20, 100])
def test_a_bag_size_that_does_not_add_up_is_refused(middle, bag_size):
    with pytest.raises(cw.CrosswordError, match="the bag and the other rack should hold"):
        cw.simulate(cw.Position(middle.board, middle.rack, bag_size=bag_size))


def test_a_rack_that_is_not_full_is_pointed_out():
    assert (
        "the rack has 3 tiles" in cw.simulate(cw.Position(cw.Board(), "CAT"), iterations=2).remark
    )
    with pytest.raises(cw.CrosswordError, match="97 unseen; the rack has 3 tiles"):
        cw.simulate(cw.Position(cw.Board(), "CAT", bag_size=86))


@pytest.mark.parametrize(
    "ask",
    [cw.simulate, cw.solve_endgame, cw.solve_pre_endgame, cw.infer, cw.win_chance, cw.champion],
)
def test_more_tiles_than_the_set_has_are_refused(ask):
    with pytest.raises(cw.CrosswordError, match="more Z than the scrabble set has: check"):
        ask(sample_position("one-in-the-bag").with_rack("DEGRTUZ"))


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:no leave values")
@pytest.mark.parametrize("times", [10, 100])
def test_a_lead_counts_in_full_however_much_tiles_score(times):
    rules = rules_with_values_times(times)

    def chance(lead):
        position = cw.Position(cw.Board(rules), "AEGRTVV", scores=(lead, 0))
        return cw.simulate(position, iterations=100, candidates=1)[0].win_chance

    assert chance(-400 * times) < 0.005
    assert chance(400 * times) > 0.995
    assert 0.2 < chance(-10 * times) < chance(0) < chance(10 * times) < 0.8
