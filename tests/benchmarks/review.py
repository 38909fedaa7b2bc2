"""What the review finds in games of `champion` against `equity`, and how long it takes.

    python -m tests.benchmarks.review FOLDER [MORE ...]

The 50 games are played into FOLDER, unless they are there already. Games in any more folders are
only timed.
"""

import argparse
import os
import time
import warnings
from pathlib import Path

import numpy as np

import crossword as cw
from crossword.game.bag import deal_seed
from tests.benchmarks.strength import SEED

GAMES = 50


def timed(path):
    game, start = cw.read_game(path), time.perf_counter()
    return cw.review(game), time.perf_counter() - start


def report_times(label, times):
    median, slowest = np.median(list(times.values())), max(times, key=times.get)
    print(f"{label}: {len(times)} games, median {median:.1f} s, {times[slowest]:.1f} in {slowest}")


def champion_against_equity(folder):
    lost, times = {"champion": [], "equity": []}, {}
    for number in range(GAMES):
        if not (path := folder / f"{number:02}.gcg").exists():
            players = [cw.champion, cw.equity][:: -1 if number % 2 else 1]
            cw.write_game(cw.play_game(players, seed=deal_seed(SEED, number // 2)), path)
        review, times[path.name] = timed(path)
        for seat, name in enumerate(review.game.names):
            early = [e for e in review if e.turn.player == seat and e.turn.position.bag_size > 7]
            figures = [(100 * each.chance_lost, each.loss, each.is_mistake) for each in early]
            lost[name].append(np.sum(figures, axis=0))
    lost["the difference"] = np.subtract(lost["equity"], lost["champion"])
    for name, games in lost.items():
        (chance, points, mistakes), errors = np.mean(games, 0), np.std(games, 0) / GAMES**0.5
        said = f"{chance:.2f}% ± {2 * errors[0]:.2f} and {points:.1f} points a game"
        print(f"{name}: {said}, in {mistakes:.2f} mistakes")
    report_times(folder, times)


def only_timed(folder):
    times = {}
    for path in sorted(folder.glob("*.gcg")):
        try:
            times[path.name] = timed(path)[1]
        except cw.CrosswordError:  # as for a language with no word list
            continue
    report_times(folder, times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("more", type=Path, nargs="*")
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    warnings.simplefilter("ignore", cw.CrosswordWarning)
    options.folder.mkdir(exist_ok=True)
    cw.review(cw.play_game([cw.equity] * 2, seed=1))  # loads the engine
    champion_against_equity(options.folder)
    for each in options.more:
        only_timed(each)
