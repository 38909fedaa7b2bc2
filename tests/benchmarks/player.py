"""What each step buys the finished player. All but the times repeats exactly.

    python -m tests.benchmarks.player [MEASURE ...]

`learn` writes the player's values again, and runs only if it is named.
"""

import argparse
import os
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

import crossword as cw
from crossword.course import reference
from crossword.course.finished import player
from tests.benchmarks.strength import SEED, report
from tests.support import oracle


def learn(options):
    """The values in my_values.json."""
    rules, generations = cw.Rules.load(), [10_000, 20_000, 40_000, 80_000, 300_000]
    player.keep(rules, "leaves", player.learn_leaves(rules, generations, seed=1))
    player.keep(rules, "board", player.learn_board(rules, 40_000, seed=2))


def agreement(options):
    """Best scores that are MAGPIE's, and under other rules the package's."""
    known = oracle("positions") + oracle("two-blanks")
    cases = {"scrabble": [(cw.parse_cgp(each["cgp"]), each["best"]) for each in known]}
    for name in "wwf11", "super", "russian":
        games = (cw.play_game([cw.greedy] * 2, rules=name, seed=SEED + n) for n in range(20))
        cases[name] = [(turn.position, turn.score) for game in games for turn in game.turns]
    for name, turns in cases.items():
        same = sum(getattr(player.top_move(turn), "score", 0) == best for turn, best in turns)
        print(f"{name:<9}{same} of {len(turns)} agree", flush=True)


def speed(options):
    """top_move against lesson 5's, on the oracle's positions, in turns of 20."""
    positions = [cw.parse_cgp(each["cgp"]) for each in oracle("positions")]
    taken = dict.fromkeys([reference.top_move, player.top_move], 0)
    for top_move in taken:
        top_move(positions[0])
    for first in range(0, len(positions), 20):
        for top_move in taken:
            start = time.process_time()
            for position in positions[first : first + 20]:
                top_move(position)
            taken[top_move] += 1000 * (time.process_time() - start) / len(positions)
    slow, fast = taken.values()
    print(f"{fast:.2f} ms a move against {slow:.1f}: {slow / fast:.0f} times as fast", flush=True)


def by_leaves(position):
    state = player.deal(position, random.Random(0))
    move, _ = player.best_by_equity(state, player.learned(position.rules, "leaves"))
    return player.as_played(move, state.grid, state.rack, position.board)


def with_endgame(position):
    return by_leaves(position) if position.bag_size else player.strategy(position)


def with_board(position):
    if not position.bag_size:
        return by_leaves(position)
    state = player.deal(position, random.Random(0))
    moves = player.candidates(state, player.learned(position.rules, "leaves"), 6, 8)
    moves = player.with_board(state, moves, player.learned(position.rules, "board"))
    return player.as_played(max(moves, key=moves.get), state.grid, state.rack, position.board)


def leaves(options):
    """Its own leaves, and no look-ahead."""
    for opponent in cw.greedy, cw.equity:
        report(cw.match(by_leaves, opponent, games=10_000, seed=SEED, workers=options.workers))


def endgame(options):
    """What the endgame search adds to the leaves."""
    report(cw.match(with_endgame, by_leaves, games=400, seed=SEED, workers=options.workers))


def board(options):
    """What the board's features add to the leaves."""
    report(cw.match(with_board, by_leaves, games=10_000, seed=SEED, workers=options.workers))


def whole(options):
    """The finished strategy, on the deals of lesson 15's stored match."""
    with ProcessPoolExecutor(options.workers) as pool:
        pairs, times = zip(*pool.map(timed_pair, range(500)), strict=True)
    rate, margin = player.win_rate(pairs)
    seconds = statistics.mean(chain(*times))
    print(f"{rate:.1%} ± {100 * margin:.1f} against equity, at {seconds:.2f} CPU s a move")


def timed_pair(seed):
    times = []

    def timed(position):
        start = time.process_time()
        move = player.strategy(position)
        times.append(time.process_time() - start)
        return move

    player.top_move(cw.Game(seed=seed).position)  # compiles, off the clock
    return player.paired_match(timed, cw.equity, [seed])[0], times


MEASURES = {each.__name__: each for each in (agreement, speed, leaves, endgame, board, whole)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}, or learn")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    for name in options.measures or MEASURES:
        (MEASURES | {"learn": learn})[name](options)
