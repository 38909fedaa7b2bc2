import numpy as np
import pytest

import crossword as cw
from crossword import engine
from crossword.game.bag import deal_seed
from crossword.values.chances import FITTED, fit_to_self_play, model_for
from tests.support import rules_with_values_times, sampled


@pytest.mark.filterwarnings("ignore:no leave values")
@pytest.mark.parametrize("times", [1, 10])
def test_it_is_calibrated_on_fresh_games(times):
    rules = cw.Rules.load() if times == 1 else rules_with_values_times(times)
    seeds = [deal_seed(77, deal) for deal in range(1500)]
    unseen, lead, won = engine.leads_and_results(rules, cw.equity.engine_valuation(rules), seeds).T
    said = 1 / (1 + np.exp(-model_for(rules).logit(lead, unseen)))
    for third in range(3):
        chosen = np.minimum(2, (3 * said).astype(int)) == third
        assert won[chosen].mean() / 2 == pytest.approx(said[chosen].mean(), abs=0.03)


def test_all_built_in_rules_that_have_words_have_their_numbers():
    assert list(FITTED) == [name for name in cw.Rules.names() if cw.Rules.load(name).words]


@pytest.mark.parametrize("name", sampled(FITTED, 4))
def test_the_shipped_numbers_are_what_a_fit_gives(name):
    assert fit_to_self_play(cw.Rules.load(name)) == FITTED[name]


def test_other_words_get_a_fit_of_their_own():
    words = cw.Lexicon(word for word in cw.Lexicon.load().words if len(word) < 4)
    assert model_for(cw.Rules.load("wwf11", words=words)) != FITTED["wwf11"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_at_the_start_the_mover_has_a_little_more_than_a_fair_share(players):
    assert 0 < cw.win_chance(cw.Game(players=players, seed=1).position) - 1 / players < 0.08


def test_every_opponent_counts_and_not_only_the_leader():
    def chance(*scores):
        return cw.win_chance(cw.Position(cw.Board(), "AEINRST", scores=scores))

    assert chance(0, 0, 0) < chance(0, 0, -50) < chance(0, 0, -(10**9))
    assert chance(0, 0, -(10**9)) == pytest.approx(chance(0, 0), abs=0.05)


@pytest.mark.parametrize("players", [2, 4])
def test_a_review_gives_the_same_chances(players):
    game = cw.play_game([cw.equity] * players, seed=3)
    assert game.turns[-1].position.bag_size == 0
    for turn, chance in zip(game.turns, cw.review(game).chances, strict=False):
        mover = cw.win_chance(turn.position)
        if turn.player == 0 or players == 2:
            assert chance == pytest.approx(1 - mover if turn.player else mover)
        else:
            assert chance <= 1 - mover + 1e-9


def test_once_the_game_is_over_the_scores_decide():
    ended = cw.play_game([cw.greedy, cw.greedy], seed=1).position
    chances = [cw.win_chance(ended.with_scores((300 + lead, 300))) for lead in (-1, 0, 1)]
    assert chances == [0, 0.5, 1]
    assert cw.win_chance(cw.Position(cw.Board(), "Q", scores=(1, 2), scoreless_turns=6)) == 0
