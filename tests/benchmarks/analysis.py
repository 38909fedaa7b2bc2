"""How good inference is, how fast the pre-endgame is, and what each idea adds to the champion.

python -m tests.benchmarks.analysis [--workers N] [MEASURE ...]
"""

import argparse
import os
import time
from collections import Counter
from functools import partial
from itertools import pairwise
from unittest.mock import patch

import numpy as np

import crossword as cw
from crossword import engine
from crossword.analysis.intervals import Z_95
from crossword.game.bag import deal_seed
from crossword.players.champion import MOST_SOLVED, Champion
from crossword.values.chances import model_for, odds_table
from crossword.values.leaves import usual_valuation
from crossword.workers import open_pool
from tests.support import oracle

SEED = 2028
JUDGING_DEALS = 1000


def with_interval(sample, digits=1):
    mean, margin = np.mean(sample), Z_95 * np.std(sample, ddof=1) / len(sample) ** 0.5
    return f"{mean:.{digits}f} ({mean - margin:.{digits}f} to {mean + margin:.{digits}f})"


def squared_errors(strategy, deal):
    """Over one game: the error of the inferred counts, that of an even draw, and the moves."""
    errors = np.zeros(3)
    for made, answer in pairwise(
        cw.play_game([strategy] * 2, seed=deal_seed(SEED + 1, deal)).turns
    ):
        if answer.position.bag_size:
            guess, kept = cw.infer(answer.position), Counter(made.move.leave)
            for column, counts in enumerate((guess.expected, guess.even)):
                errors[column] += sum((count - kept[tile]) ** 2 for tile, count in counts.items())
            errors[2] += 1
    return errors


def inference(run):
    """The squared error that inference saves, while the bag has tiles. A game is one sample."""
    for strategy, games in (cw.equity, 120), (cw.greedy, 25), (cw.beginner, 20):
        jobs = (partial(squared_errors, strategy, deal) for deal in range(games))
        inferred, even, moves = np.array([*run(jobs)]).T
        ratio = inferred.sum() / even.sum()
        saved = 100 * (1 - ratio - (inferred - ratio * even) / even.mean())
        print(f"{strategy.__name__}: {moves.sum():.0f} moves, {with_interval(saved)}% saved")


def by_solving_each_draw(position, move):
    """The chance, and the time that a second tile of the same letter would have taken again."""
    wins = repeated = 0
    for tile, count in Counter(position.unseen).items():
        start = time.process_time()
        theirs = position.unseen.replace(tile, "", 1)
        told = cw.Position(
            position.board, position.rack, scores=position.scores, opponent_rack=theirs
        )
        game = cw.Game.from_position(told).play(move)
        spread = game.scores[0] - game.scores[1] - cw.solve_endgame(game.position).value
        wins += count * ((spread > 0) + (spread >= 0)) / 2
        repeated += (count - 1) * (time.process_time() - start)
    return wins / len(position.unseen), repeated


def pre_endgames(run):
    """The oracle's moves, by the solver and by `solve_endgame` on each draw, in turns."""
    times = []
    for answer in [oracle("pre-endgames")[0], *oracle("pre-endgames")]:  # the first warms up
        position, start = cw.parse_cgp(answer["cgp"]), time.process_time()
        found = cw.solve_pre_endgame(position, moves=list(answer["wins"]))
        middle = time.process_time()
        plain = [by_solving_each_draw(position, move) for move in answer["wins"]]
        taken = time.process_time() - middle
        times.append((middle - start, taken, taken + sum(again for _, again in plain)))
        assert [chance for chance, _ in plain] == list(answer["wins"].values())
        assert {str(each.move): each.win_chance for each in found if each.exact} == answer["wins"]
    ours, *others = np.array(times[1:]).T
    print(f"All exact, in {ours.mean():.2f} s a position")
    resampled = np.random.default_rng(SEED).integers(len(ours), size=(2000, len(ours)))
    for name, plain in zip(("each letter", "each of the 8 tiles"), others, strict=True):
        low, high = np.percentile(plain[resampled].sum(1) / ours[resampled].sum(1), [2.5, 97.5])
        ratio = f"{plain.sum() / ours.sum():.1f} times as long ({low:.1f} to {high:.1f})"
        print(f"Solving for {name}: {plain.mean():.2f} s, {ratio}")


class WithoutBoardValues(Champion):
    def _simulate(self, position):
        def by_equity(position, valuation, moves):
            return None, [round(engine.POINT * move.equity) for move in moves]

        with patch.object(engine, "judge", by_equity):
            return super()._simulate(position)


class WithoutInference(Champion):
    def _holdings(self, position):
        return lambda _: ""


class WithoutThePreEndgame(Champion):
    def _solve(self, position):
        return self._simulate(position)


def without(kind):
    usual = cw.champion
    return kind(usual.rollouts, usual.candidates, usual.plies, usual.nodes)


def timed(strategy, position):
    start = time.process_time()
    return strategy(position), time.process_time() - start


def gains_by_rollouts(deal):
    """Over one side of a game: the chance that the board values and inference each gain, and the
    time that each saves. Fresh rollouts judge, with the leave that the opponent really kept."""
    turns = cw.play_game([cw.equity] * 2, seed=deal_seed(SEED, deal)).turns
    totals = np.zeros((2, 2))
    for before, turn in list(pairwise(turns))[deal % 2 :: 2]:
        position, rules = turn.position, turn.position.rules
        if position.bag_size <= MOST_SOLVED:
            break
        move, seconds = timed(cw.champion, position)
        for row, kind in enumerate((WithoutBoardValues, WithoutInference)):
            other, other_seconds = timed(without(kind), position)
            totals[row, 1] += other_seconds - seconds
            if other != move:
                odds = odds_table(model_for(rules), len(rules.tiles.full_bag))
                roll_out = engine.rollouts(position, [move, other], usual_valuation(rules), odds, 2)
                deals = [engine.Deal(seed, before.move.leave) for seed in range(JUDGING_DEALS)]
                ours, theirs = roll_out([0, 1], deals)[..., 0].mean(axis=1)
                totals[row, 0] += 100 * (ours - theirs) / engine.CERTAIN
    return totals


def gain_by_solving(deal):
    """The wins gained in one game's pre-endgame, if it is then played out as it was dealt."""
    game = cw.Game(seed=deal_seed(SEED, deal))
    while game.position.bag_size > MOST_SOLVED:
        game = game.play(cw.equity(game.position))
    lead = game.position.scores[0] - game.position.scores[1]
    if not game.position.bag_size or abs(lead) > 100:
        return 0
    ours, other = cw.champion(game.position), without(WithoutThePreEndgame)(game.position)

    def result(move):
        after = game.play(move)
        while not after.over:
            after = after.play(
                (cw.champion if after.player == game.player else cw.equity)(after.position)
            )
        mine, theirs = after.scores[game.player], after.scores[1 - game.player]
        return 50 * ((mine > theirs) + (mine >= theirs))

    return 0 if ours == other else (result(ours) - result(other)) / 2  # half are the opponent's


def ideas(run):
    """What the champion would lose without each idea, in wins in a hundred games."""
    totals = np.array([*run(partial(gains_by_rollouts, deal) for deal in range(60))])
    for name, (wins, seconds) in zip(
        ("Board values", "Inference"), totals.transpose(1, 2, 0), strict=True
    ):
        print(f"{name}: {with_interval(wins)} wins, {with_interval(seconds, 2)} s saved a game")
    wins = [*run(partial(gain_by_solving, deal) for deal in range(400))]
    print(f"The pre-endgame: {with_interval(wins)} wins")


MEASURES = {measure.__name__: measure for measure in (inference, pre_endgames, ideas)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    with open_pool(options.workers, None, compiled=False) as pool:
        for name in options.measures or MEASURES:
            MEASURES[name](pool.run)
