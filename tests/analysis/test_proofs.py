"""Whatever is called proved equals a brute force by the referee, under every kind of ending."""

import pytest

import crossword as cw
from crossword.analysis import trials
from crossword.values import chances
from tests.analysis.brute_force import (
    every_move,
    final_spread,
    guaranteed_chance,
    small_position,
    true_chance,
)
from tests.support import sampled

pytestmark = pytest.mark.filterwarnings("ignore:no leave values")

# The brute force takes seconds on those left out. In endgame 40, a play brings the scores to 0–0.
QUICK_SEEDS = sorted(set(range(68)) - {13, 19, 20, 38, 40, 48, 59})
# In these the opponent may pass back. In the last two, no one plan is the best for every deal.
GUESSING_SEEDS = [62, 115, 184, 190, 1462, 1527]


@pytest.fixture(autouse=True)
def _one_model(monkeypatch):
    """Fitting a model to each set of rules is slow, and no proof depends on it."""
    monkeypatch.setattr(chances, "_model_for", lambda _: chances.FITTED["scrabble"])


def spread(scores):
    return scores[0] - scores[1]


@pytest.mark.parametrize("seed", [40, *sampled(QUICK_SEEDS, 5)])
def test_an_endgame(seed):
    position, known = small_position(seed, [0]), {}
    start, moves = cw.Game.from_position(position, seed=0), every_move(position)
    finals = {move: final_spread(start.play(move), known) for move in moves}
    best = max(finals.values())

    for ending in cw.solve_endgame(position), cw.solve_endgame(position, nodes=1 + seed % 9):
        game = start
        for move in ending.line:
            game = game.play(str(move))
            assert not ending.exact or final_spread(game, known) == best
        assert game.over and spread(game.scores) - spread(position.scores) == ending.value
        result = f"a {'win' if best > 0 else 'loss'} by {abs(best)}" if best else "a tie"
        assert not ending.exact or ending.verdict == f"Proved: {ending.value:+}, {result}"
    assert cw.solve_endgame(position).exact

    last = cw.solve_endgame(position, moves=moves[-2:])
    assert last.exact and spread(last.game.scores) == max(finals[move] for move in moves[-2:])

    simulated = cw.simulate(position, candidates=1, moves=moves[-5:])
    assert finals[str(simulated.best)] == best
    for each in simulated:
        final = finals[str(each.move)]
        assert each.exact and each.mean == final - spread(position.scores)
        assert each.win_chance == ((final > 0) + (final >= 0)) / 2


@pytest.mark.parametrize("seed", sampled(QUICK_SEEDS, 9))
def test_a_pre_endgame(seed, monkeypatch):
    monkeypatch.setattr(trials, "MOST_PROVED", 0)  # the next test has those, by a slower yardstick
    position, known = small_position(seed, [1 + seed % 3, 1 + seed % 5]), {}
    true = {move: true_chance(position, move, known) for move in every_move(position)}
    provable = {move: float(chance) for move, chance in true.items() if chance is not None}
    some = list(true)[-20:]
    given, chosen = cw.solve_pre_endgame(position, some), cw.solve_pre_endgame(position)
    results = [given, chosen, cw.solve_pre_endgame(position, seconds=0)]
    if position.bag_size <= 3:
        results.append(cw.simulate(position, iterations=2, candidates=2, moves=some[-2:]))

    for result in results:
        listed = [each.win_chance for each in result]
        assert listed == sorted(listed, reverse=True)
        proved = {str(each.move): each.win_chance for each in result if each.exact}
        assert proved.items() <= provable.items()
    assert {str(each.move) for each in given} == set(some)
    if position.bag_size <= 3:
        assert {str(each.move) for each in given if each.exact} == provable.keys() & some
        for result in chosen, results[-1]:
            assert result[0].win_chance >= max(provable.values(), default=0)
    if chosen.verdict.endswith("tried") and chosen[0].exact and chosen[0].win_chance < 1:
        assert true.keys() == provable.keys()


@pytest.mark.parametrize("seed", GUESSING_SEEDS)
def test_a_move_that_leaves_tiles_in_the_bag(seed):
    position, known = small_position(seed, [1 + seed % 2]), {}
    moves = every_move(position)[-20:]
    true = {move: float(guaranteed_chance(position, move, known)) for move in moves}
    found = cw.solve_pre_endgame(position, moves)
    assert {str(each.move): each.win_chance for each in found if each.exact} == true
