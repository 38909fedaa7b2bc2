"""Where `champion` loses: what far longer searches win back, by stage and by cause.

    python -m tests.benchmarks.losses [--turns N] [--workers N] [--keep FOLDER]

Each longer search lifts one limit. Where it picks another move, fresh deals of its own kind judge
the two, so its luck in picking does not count. Close games are sampled more, and weighted less.
"""

import argparse
import os
import pickle
import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numba
import numpy as np

import crossword as cw
from crossword import engine
from crossword.analysis import contest
from crossword.analysis.draws import sampled_draws, seed_of
from crossword.analysis.intervals import Z_95
from crossword.analysis.race import rollouts_of
from crossword.engine.compiling import new_record
from crossword.engine.equity.leaves import terms_for
from crossword.engine.equity.ranking import HEAD, TILES, rated
from crossword.engine.games import referee, rollouts
from crossword.engine.games.endings import search_to_the_end
from crossword.engine.lexicon.words import ALL_LETTERS
from crossword.engine.plays import calls  # its `this_thread` can't be sent to a worker
from crossword.engine.positional.describing import Survey
from crossword.engine.positional.judging import choose_positionally, weights_for
from crossword.engine.table.placing import load_board
from crossword.game.bag import deal_seed
from crossword.players.champion import FINAL_PLIES, LATE_WIDTH, MOST_SOLVED
from crossword.values.board_values import positional_valuation
from crossword.values.chances import model_for, odds_table
from crossword.workers import open_pool

SEED = 2029
GAMES = 600
STAGES = {"Over 50": 51, "22 to 50": 22, "8 to 21": 8, "3 to 7": 3, "1 or 2": 1, "None": 0}
JUDGING_DEALS, JUDGING_DRAWS = 3000, 8
LONGER = replace(cw.champion, rollouts=8 * cw.champion.rollouts, nodes=8 * cw.champion.nodes)


def usual(position, moves, plies, careful):
    return rollouts_of(position, moves, plies, careful=careful)


def to_the_end(position, moves, plies, careful):
    """The final needs no model of the winning chance."""
    return usual(position, moves, 100 if careful else plies, careful)


def by_positional(position, moves, plies, careful):
    """In the final both play as `positional`, and every endgame is searched."""
    if not careful:
        return usual(position, moves, plies, careful)
    rules, valuation = position.rules, positional_valuation(position.rules)
    work, odds = calls.this_thread.workspace_for(rules), odds_table(model_for(rules), 100)
    rollout, rows = rollouts.new_rollout(position, plies, True), rated(position, valuation, moves)
    players = work.words, terms_for(valuation), weights_for(valuation), work.table
    start = *players, new_record(Survey), rollout, odds, work.codec.board(position.board)

    def run(chosen, deals):
        seeds = np.array([referee.signed(deal.seed) for deal in deals])
        return _play_on(*start, rows[chosen], seeds, work.codec.racks([d.held for d in deals]))

    return run


@numba.njit
def _play_on(words, terms, weights, table, survey, rollout, odds, board, moves, seeds, held):
    results, game = np.empty((len(moves), len(seeds), 2), np.int64), rollout.game
    for index, deal in np.ndindex(len(moves), len(seeds)):
        load_board(words, table.board, board, ALL_LETTERS)
        rollouts.deal_unseen(rollout, seeds[deal], held[deal])
        referee.pick_up_tiles(table.rack, game.players[0])
        over = referee.make_move(words, table, game, moves[index, HEAD], moves[index, TILES])
        for _ in range(rollout.plies):
            if over or not referee.in_bag(game):
                break
            mover, other = game.players[game.mover], game.players[1 - game.mover]
            rollouts.turn_bag_round(game)
            referee.pick_up_tiles(table.rack, mover)
            referee.count_unseen(table, game)
            survey.in_bag, survey.lead = referee.in_bag(game), mover.score - other.score
            head, tiles = choose_positionally(words, terms, weights, table, survey)
            kept = referee.kept_by(table.rack, head, tiles)
            rollout.last_leave[game.mover] = table.rack.leave_value[kept]
            over = referee.make_move(words, table, game, head, tiles)
        if not (over or referee.in_bag(game)):
            search_to_the_end(words, terms, table, rollout.ending, game)
            over = True
        lead = engine.POINT * (game.players[0].score - game.players[1].score)
        lead += 0 if over else rollout.last_leave[0] - rollout.last_leave[1]
        results[index, deal] = rollouts.chance_of(odds, game, lead, over), lead
    return results


def gain_at(position, move, other, kind=usual):
    """How many more wins in a hundred the `other` move gives."""
    if move == other:
        return 0
    if position.bag_size <= MOST_SOLVED:
        return gain_by_playing(position, move, other)
    holdings, seeds = cw.champion._holdings(position), range(JUDGING_DEALS)
    roll_out = kind(position, [move, other], FINAL_PLIES, True)
    chances = roll_out([0, 1], [engine.Deal(seed, holdings(seed)) for seed in seeds])[..., 0]
    return 100 * (chances[1] - chances[0]).mean() / engine.CERTAIN


def gain_by_playing(position, move, other):
    """Against `equity` and against a solver alike."""
    draws = sampled_draws(position, cw.champion._holdings(position), JUDGING_DRAWS).each
    solver = cw.champion if position.bag_size else LONGER

    def result(game, opponent):
        while not game.over:
            game = game.play((opponent if game.player else cw.champion)(game.position))
        return 50 * ((game.scores[0] > game.scores[1]) + (game.scores[0] >= game.scores[1]))

    gains = [
        [result(d.game.play(other), each) - result(d.game.play(move), each) for d in draws]
        for each in (cw.equity, solver)
    ]
    return np.average(np.mean(gains, axis=0), weights=[draw.weight for draw in draws])


def losses_at(position):
    """By cause."""
    move, longer = cw.champion(position), LONGER(position)
    if position.bag_size <= MOST_SOLVED:
        return {"nodes": gain_at(position, move, longer)}
    wide = replace(cw.champion, candidates=100, rollouts=4 * cw.champion.rollouts)(position)
    tried = cw.champion.candidates * (LATE_WIDTH if position.bag_size <= 21 else 1)
    is_new = wide not in contest.first_guesses(position, tried)
    lost = {"candidate": gain_at(position, longer, wide) if is_new else 0}
    lost["deals"] = gain_at(position, move, longer)
    for cause, kind in ("rollouts", by_positional), ("model", to_the_end):
        with patch.object(contest, "rollouts_of", kind):
            lost[cause] = gain_at(position, longer, LONGER(position), kind)
    return lost


def kept_in(folder, position):
    """`losses_at`, saved so that a rerun carries on."""
    saved = folder / f"losses {seed_of(position)}.pickle"
    if not saved.exists():
        saved.write_bytes(pickle.dumps(losses_at(position)))
    return pickle.loads(saved.read_bytes())


def turns_by_stage():
    """From some games of `equity`."""
    found = defaultdict(list)
    for deal in range(GAMES):
        for turn in cw.play_game([cw.equity] * 2, seed=deal_seed(SEED, deal)).turns:
            name = next(name for name, least in STAGES.items() if turn.position.bag_size >= least)
            found[name].append(turn.position)
    return found


def with_margin(sample):
    return f"{np.mean(sample):.2f} ± {Z_95 * np.std(sample, ddof=1) / len(sample) ** 0.5:.2f}"


def report(run, measure, count, stages=STAGES):
    """Print what a measure of one turn adds up to in one player's game."""
    turns, totals, variances = turns_by_stage(), Counter(), Counter()
    for name in stages:
        chances = np.array([*map(cw.win_chance, turns[name])])
        weights = 0.01 + chances * (1 - chances)
        picks = random.Random(SEED).choices(range(len(weights)), weights, k=count)
        found = list(run(partial(measure, turns[name][pick]) for pick in picks))
        shares = weights.sum() / weights[picks] / (2 * GAMES)
        cells = {cause: shares * [each[cause] for each in found] for cause in found[0]}
        cells["all"] = sum(cells.values())
        for cause, sample in cells.items():
            totals[cause] += sample.mean()
            variances[cause] += sample.var(ddof=1) / len(sample)
        print(name, {cause: with_margin(sample) for cause, sample in cells.items()}, flush=True)
    print("All", {c: f"{totals[c]:.2f} ± {Z_95 * variances[c] ** 0.5:.2f}" for c in totals})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60, help="of each stage")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for the turns that are done")
    options = parser.parse_args()
    os.environ["CROSSWORD_QUIET"] = "1"
    with open_pool(options.workers, None, compiled=False) as pool:
        measure = partial(kept_in, options.keep) if options.keep else losses_at
        report(pool.run, measure, options.turns)
