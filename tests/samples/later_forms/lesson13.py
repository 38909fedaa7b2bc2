"""Right answers to lesson 13, in forms unlike ours."""
# ruff: noqa: F821

import random
from collections import Counter

import numpy as np


def board_features(state):
    tables, counts = tables_for(state.rules), Counter()
    for down in 0, 1:
        grid = np.ascontiguousarray(state.grid.T if down else state.grid)
        masks, points = cross_checks(grid, tables)
        for r, c in zip(*np.nonzero((points >= 0) & (masks > 1)), strict=True):
            letter, word = tables.premiums[down, r, c]
            counts[f"letter x{letter}, word x{word}"] += np.float32(1)
    return counts


def board_labels(state, moves, leaves, chance):
    seeds, labels = [chance.random() for _ in range(3)], []
    for move in moves:
        total = 0
        for seed in seeds:
            tiles = sorted(state.bag + state.other_rack)
            random.Random(seed).shuffle(tiles)
            bag, rack = "".join(tiles[: len(state.bag)]), in_order(tiles[len(state.bag) :])
            total += rollout(state._replace(bag=bag, other_rack=rack), move, leaves)[0]
        labels.append(total / 3 - moves[move])
    return tuple(labels)


def fit_board(turns, penalty):
    names = list(dict.fromkeys(name for moves, _ in turns for each in moves for name in each))
    rows, targets = [], []
    for moves, labels in turns:
        block = np.array([[each.get(name, 0) for name in names] for each in moves], float)
        rows.extend(block - block.mean(axis=0))
        targets.extend(np.subtract(labels, np.mean(labels)))
    rows, weights = np.array(rows), np.zeros(len(names))
    step = 1 / ((rows**2).sum() + penalty)
    for _ in range(3000):
        weights += step * (rows.T @ (targets - rows @ weights) - penalty * weights)
    return dict(zip(names, weights, strict=True))


def with_board(state, moves, weights):
    worth = dict(moves)
    for move in moves:
        features = features_after(state, move)
        for name, weight in weights.items():
            if name in features:
                worth[move] += weight * float(features[name])
    return worth


def strategy(position, budget=200):
    chance = random.Random(cw.to_cgp(position))
    state = deal(position, chance)
    leaves, weights = learned(state.rules, "leaves"), learned(state.rules, "board")
    if state.bag:
        worth = with_board(state, candidates(state, leaves, 5, 12), weights)
        deals = iter([deal(position, chance) for _ in range(budget)])
        starts = {move: 20 * points for move, points in worth.items()}
        move = race(starts, deals, budget, lambda dealt, move: rollout(dealt, move, leaves)[0])
    else:
        move = endgame_move(state, 1000)
    return as_played(move, state.grid, state.rack, position.board)
