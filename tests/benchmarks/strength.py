"""How well the strategies play. Every figure repeats exactly, whatever the machine's load.

    python -m tests.benchmarks.strength [--magpie FOLDER] [--keep FOLDER] [MEASURE ...]

The seeds are not those that training or the model of winning chances used.
"""

import argparse
import os
import pickle
import time
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import numpy as np

import crossword as cw
from crossword import engine
from crossword.arena.match_result import MatchResult, Tally
from crossword.game.bag import deal_seed
from crossword.values import chances
from crossword.workers import open_pool
from tests.benchmarks.magpie import Magpie

SEED = 2027
BLOCK = 100
PUBLISHED = (
    "11ONZE/10J2O1/8A1E1DO1/7QUETEE1H/10E1F1U/8ECUMERA/8C1R1TIR/7WOKS2ET/6DUR6/5G2N1M4/"
    "4HALLALiS3/1G1P1P1OM1XI3/VIVONS1BETEL3/IF1N3AS1RYAL1/ETUDIAIS7 AEINRST/ 301/300 0"
)


def report(result, label=""):
    low, high = result.spread_interval
    print(f"{label}{result!r} ({low:+.1f} to {high:+.1f})", flush=True)


def leaves(options):
    """equity against greedy, under every ruleset with a word list."""
    for name in cw.Rules.names():
        if cw.Rules.load(name).words is not None:
            games = 20_000 if name == "scrabble" else 4000
            options_ = {"games": games, "seed": SEED, "rules": name, "workers": options.workers}
            report(cw.match(cw.equity, cw.greedy, **options_), f"{name:<9}")


def levels(options):
    """The mean score of each opponent for people, against equity."""
    for level in (cw.beginner, cw.novice, cw.casual, cw.regular, cw.greedy, cw.equity):
        result = cw.match(level, cw.equity, games=1000, seed=SEED, workers=options.workers)
        print(f"{level.__name__:<9}{result.mean_scores[0]:.0f} points, {result.win_rate:.1%}")


def tracking(options):
    """What equity gains by allowing for the unseen tiles."""
    plain = cw.make_equity(cw.Leaves.load(), name="no tracking", tracking=False)
    report(cw.match(cw.equity, plain, games=100_000, seed=SEED, workers=options.workers))


def boards(options):
    """positional against equity, under every ruleset with a word list, and with borrowed values."""
    how = {"seed": SEED, "workers": options.workers}
    report(cw.match(cw.positional, cw.equity, games=100_000, **how))
    for name in cw.Rules.names():
        if cw.Rules.load(name).words is not None and name != "scrabble":
            report(
                cw.match(cw.positional, cw.equity, games=10_000, rules=name, **how), f"{name:<9}"
            )
    lent = cw.BoardValues.load(rules="french")  # the same letters, and no values of its own
    borrower = cw.make_positional(lent, name="borrower")
    report(cw.match(borrower, cw.equity, games=10_000, rules="wwf", **how), "wwf      ")


def magpie(options):
    """equity and positional against MAGPIE's score-plus-leave player, under our referee."""
    if options.magpie:
        with options.magpie.player() as player:
            for strategy in (cw.positional, cw.equity):
                report(cw.match(strategy, player, games=10_000, seed=SEED))


def published(options):
    """The pre-endgame that Macondo publishes, in which a pass wins 5.5 draws of 8."""
    if options.magpie:
        rules = cw.Rules.load("french", words=options.magpie.folder / "data/lexica/FRA20.kwg")
        position, start = cw.parse_cgp(PUBLISHED, rules=rules), time.process_time()
        result = cw.solve_pre_endgame(position)
        taken = time.process_time() - start
        print(f"{result.verdict}, in {taken:.0f} s. It {result[0].which_draws()}")
        assert result[0][:3] == (cw.Pass(), 5.5 / 8, True)


def calibration(options):
    """Predicted against actual wins, on fresh games, in each tenth of the predictions."""
    rules = cw.Rules.load()
    seeds = (deal_seed(SEED, deal) for deal in range(20_000))
    unseen, lead, won = engine.leads_and_results(rules, cw.equity.engine_valuation(rules), seeds).T
    print(chances.model_for(rules))
    report_tenths(1 / (1 + np.exp(-chances.model_for(rules).logit(lead, unseen))), won / 2)


def crowds(options):
    """The same for three and four players, to whom the model is stretched and not fitted."""
    for players in (3, 4):
        predicted, won, firsts = [], [], []
        for deal in range(3000):
            game = cw.play_game([cw.equity] * players, seed=deal_seed(SEED, deal))
            shares = np.equal(game.scores, max(game.scores)) / game.scores.count(max(game.scores))
            predicted += [cw.win_chance(turn.position) for turn in game.turns]
            won += [shares[turn.player] for turn in game.turns]
            firsts.append(shares[0])
        print(f"Of {players}, the first is given {predicted[0]:.1%} and wins {np.mean(firsts):.1%}")
        report_tenths(np.array(predicted), np.array(won))


def report_tenths(predicted, won):
    for tenth in range(10):
        chosen = np.minimum(9, (10 * predicted).astype(int)) == tenth
        said, seen = predicted[chosen].mean(), won[chosen].mean()
        print(f"{chosen.sum():>7,} turns: predicted {said:.1%}, actual {seen:.1%}")


class Timed:
    """A strategy, with the CPU time of each move that it has made in this process."""

    def __init__(self, strategy):
        self.strategy, self.__name__, self.times = strategy, strategy.__name__, []

    def __call__(self, position):
        start = time.process_time()
        move = self.strategy(position)
        self.times.append(time.process_time() - start)
        return move


def play_block(strategy, block, folder, magpie=None):
    """The tally, the time of each of our moves, and MAGPIE's time in all if it is the opponent."""
    saved = folder and folder / f"{strategy.__name__} {block}{' magpie' * bool(magpie)}.pickle"
    if saved and saved.exists():
        return pickle.loads(saved.read_bytes())
    cw.play_game([cw.make_champion(rollouts=1, nodes=1), cw.equity], seed=0)  # loads the engine
    strategy(cw.Game(seed=0).position)  # and whatever the strategy builds first
    timed = Timed(strategy)
    with magpie.player(looks_ahead=True) if magpie else nullcontext(cw.equity) as opponent:
        opponent(cw.Game(seed=0).position)
        start = opponent.seconds() if magpie else 0
        result = cw.match(timed, opponent, games=BLOCK, seed=SEED + block)
        theirs = opponent.seconds() - start if magpie else 0
    assert not result.forfeits, result.forfeits
    if saved:
        saved.write_bytes(pickle.dumps((result._tally, timed.times, theirs)))
    return result._tally, timed.times, theirs


def in_blocks(strategy, games, options, magpie=None):
    """A long match. With `--keep`, each block is saved, and a rerun carries on."""
    tally, times, their_time = Tally(), [], 0
    names, blocks = (strategy.__name__, "magpie" if magpie else "equity"), range(games // BLOCK)
    jobs = (partial(play_block, strategy, block, options.keep, magpie) for block in blocks)
    with open_pool(options.workers, None, compiled=False) as pool:
        for part, taken, theirs in pool.run(jobs):
            tally.merge(part)
            times, their_time = times + taken, their_time + theirs
            share = f", {sum(times) / their_time:.2f} of its time" if magpie else ""
            label = f"{np.mean(times):.2f} s a move, {max(times):.1f} at most{share}: "
            report(MatchResult(names, SEED, tally), label)


def endgame(options):
    """What solving the endgame adds on its own."""
    in_blocks(cw.make_champion(rollouts=0, name="endgame only"), 600, options)


def champion(options):
    """The whole champion, against equity."""
    in_blocks(cw.champion, 2000, options)


def champions(options):
    """The same against MAGPIE's simulating and endgame player."""
    if options.magpie:
        in_blocks(cw.champion, 600, options, options.magpie)


_IN_ORDER = (
    leaves,
    levels,
    tracking,
    boards,
    magpie,
    published,
    calibration,
    crowds,
    endgame,
    champion,
    champions,
)
MEASURES = {measure.__name__: measure for measure in _IN_ORDER}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--magpie", type=Magpie, help="the folder of a built MAGPIE")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for the blocks of long matches")
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    for name in options.measures or MEASURES:
        MEASURES[name](options)
