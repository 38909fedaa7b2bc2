from collections import Counter

import numpy as np
import pytest

import crossword as cw
from crossword.analysis import contest
from crossword.analysis.contest import Contest, first_guesses, run_contest

START = cw.Game(seed=1).position
MOVES = list(cw.rank_moves(START)[:4])


@pytest.fixture
def run(monkeypatch):
    """A contest of moves with these true chances. It gives their order, and each one's deals."""

    def run(chances, *, guesses=None, noise=1000, trust=32, rollouts=10**5, price=0.001, **more):
        random, deals = np.random.default_rng(1), Counter()

        def roll_out(chosen, dealt):
            deals.update(dict.fromkeys(chosen, len(dealt)))
            luck = random.integers(-noise, noise + 1, (len(chosen), len(dealt)))
            return (np.array(chances)[chosen, None] + luck)[..., None] * [1, 0]

        monkeypatch.setattr(contest, "rollouts_of", lambda *_, **__: roll_out)
        guesses = dict(zip(MOVES, guesses or [5000] * len(chances), strict=False))
        found = run_contest(
            Contest(2, trust, rollouts, price, **more), START, guesses, lambda _: ""
        )
        return [MOVES.index(move) for move in found], [deals[n] for n in range(len(chances))]

    return run


def test_the_work_goes_to_the_moves_that_are_close(run):
    order, deals = run([3000, 5000, 4000, 5040])
    assert order == [3, 1, 2, 0]
    assert deals[0] == deals[2] == 32
    assert deals[1] == deals[3] > 500


def test_a_decided_game_takes_one_round(run):
    assert run([9990, 9990], guesses=[9990, 9990], noise=1)[1] == [32, 32]


def test_a_lower_price_buys_more_deals(run):
    assert run([5000, 5000], price=0.0001)[1] > run([5000, 5000], price=0.01)[1]


def test_it_keeps_to_its_limits(run):
    assert sum(run([5000] * 4, rollouts=300, price=0)[1]) in range(300, 304)
    assert run([5000] * 2, most_deals=60, price=0)[1] == [64, 64]
    assert run([5000]) == ([0], [0])


def test_a_guess_counts_as_so_many_deals(run):
    close = {"guesses": [5100, 5000], "noise": 0, "rollouts": 64}
    assert run([5000, 5200], trust=100, **close)[0] == [0, 1]
    assert run([5000, 5200], trust=10, **close)[0] == [1, 0]


def test_the_first_guesses_follow_equity_and_take_in_ones_own_move():
    other = cw.rank_moves(START)[50]
    guesses = first_guesses(START, 4, also=[other])
    assert list(guesses) == [*MOVES, other]
    assert list(guesses.values()) == sorted(guesses.values(), reverse=True)
