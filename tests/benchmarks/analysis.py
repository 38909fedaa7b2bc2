"""How good inference is, how fast the pre-endgame is, and what each idea adds to the champion.

python -m tests.benchmarks.analysis [--workers N] [MEASURE ...]
"""

import argparse
import os
import time
from collections import Counter
from functools import partial
from itertools import pairwise

import numpy as np

import crossword as cw
from crossword.analysis.intervals import Z_95
from crossword.game.bag import deal_seed
from crossword.players.champion import MOST_SOLVED, Champion
from crossword.workers import open_pool
from tests.benchmarks import losses
from tests.support import oracle

SEED = 2028
IDEA_TURNS = 100  # of each stage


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


class WithoutInference(Champion):
    def _holdings(self, position):
        return lambda _: ""


class WithoutTheFinal(Champion):
    def _final(self, position, worths, holdings):
        return next(iter(worths))


class WithoutThePreEndgame(Champion):
    def _solve(self, position):
        return self._simulate(position)


def gains_at(position):
    """What the champion gains on itself less one idea, in wins in a hundred."""
    move, gains = cw.champion(position), {}
    for name, kind in IDEAS.items():
        if (kind is WithoutThePreEndgame) == (position.bag_size <= MOST_SOLVED):
            other = kind(**vars(cw.champion))(position)
            gains[name] = losses.gain_at(position, other, move)
    return gains


def ideas(run):
    """What each idea adds to the champion, judged as its losses are."""
    losses.report(run, gains_at, IDEA_TURNS, stages=[*losses.STAGES][:-1])


IDEAS = {"inference": WithoutInference, "final": WithoutTheFinal, "solver": WithoutThePreEndgame}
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
