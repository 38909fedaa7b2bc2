"""Right answers to lesson 10's exercises, in forms unlike the package's."""
# ruff: noqa: F821

import random
from collections import Counter
from itertools import combinations

import numpy as np

import crossword as cw


def spread_from_seat(seat, players, rules, seed):
    game = cw.Game(rules, seed=seed)
    while not game.over:
        game = game.play(players[game.player](game.position))
    return game.scores[seat] - game.scores[1 - seat]


def paired_match(first, second, seeds, rules=None):
    seatings = [(first, second), (second, first)]
    return [
        [spread_from_seat(seat, players, rules, seed) for seat, players in enumerate(seatings)]
        for seed in seeds
    ]


def win_rate(pairs):
    shares = (np.sign(pairs).mean(axis=1) + 1) / 2
    return [shares.mean(), 2 * shares.std(ddof=1) / len(shares) ** 0.5]


def leave_table(rack, terms):
    table = np.array([terms.get(leave, 0) for leave in subsets(rack)], dtype=float)
    for place in range(len(rack)):
        halves = table.reshape(-1, 2, 2**place)
        halves[:, 1] += halves[:, 0]
    return table


def equities(state, leaves):
    moves = all_moves(state.grid, state.rack, state.rules)[::-1].copy()  # the pass is now last
    if state.bag:
        table = leave_table(state.rack, leaves)
    else:
        table = np.zeros(2 ** len(state.rack))
        table[0] = 2 * sum(state.rules.tiles.values[tile] for tile in state.other_rack)
    worth = moves[:, 0] + table[moves[:, 1]]
    worth[-1] = worth.min() - 1
    if len(state.bag) >= state.rules.exchange_minimum:
        fewest = len(state.rack) - len(state.bag)
        options = [kept for kept in range(len(table) - 1) if kept.bit_count() >= fewest]
        moves[-1, 1] = max(reversed(options), key=lambda kept: table[kept])
        worth[-1] = table[moves[-1, 1]]
    return moves, worth


def fit_leaves(racks):
    mean = np.mean([equity for rack, equity in racks])
    totals, counts = Counter(), Counter()
    for rack, equity in racks:
        for leave in [*rack, *map("".join, combinations(rack, 2))]:
            totals[leave] += equity - mean
            counts[leave] += 1
    means = {leave: totals[leave] / count for leave, count in counts.items() if count >= 80}
    return {
        leave: worth - (means[leave[0]] + means[leave[1]] if len(leave) == 2 else 0)
        for leave, worth in means.items()
        if all(tile in means for tile in leave)
    }


def strategy(position):
    state = deal(position, random.Random())
    moves, worth = equities(state, learned(state.rules, "leaves"))
    best = max(range(len(moves)), key=lambda row: (worth[row], row))
    return as_played(Move(*map(int, moves[best])), state.grid, state.rack, position.board)
