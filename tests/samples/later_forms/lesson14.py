"""Right answers for lesson 14, in forms unlike the package's."""

# ruff: noqa: F821
import math
import random
from collections import Counter
from itertools import combinations

import crossword as cw


def posteriors(priors, likelihoods):
    evidence = sum(priors[key] * likelihoods[key] for key in likelihoods)
    return {key: priors[key] / evidence * likelihoods[key] for key in sorted(likelihoods)}


def regret(before, play, leave, leaves):
    rack = list(leave)
    for tile in play.placed.values():
        rack.append(tile if tile.isupper() else "?")
    _, worth = equities(before._replace(rack="".join(sorted(rack))), leaves)
    return max(worth) - play.score - sum(leaves.get(each, 0) for each in subsets(leave))


def likely_leaves(position, leaves, chance, slack=4):
    play = position.last_turn
    size = position.rules.rack_size - len(play.placed) if isinstance(play, cw.Play) else 0
    if size not in (1, 2, 3):
        return {"": 1.0}
    before = deal(position, chance)._replace(grid=grid_of(play.board))
    ways = list(combinations(sorted(position.unseen_tiles), size))
    if len(ways) > 500:
        ways = chance.sample(ways, 500)
    weights = Counter("".join(way) for way in ways)
    for leave in weights:
        weights[leave] *= 0.01 + math.e ** (-regret(before, play, leave, leaves) / slack)
    return {leave: weight / weights.total() for leave, weight in weights.items()}


def deal_holding(position, chance, leave):
    state = deal(position, chance)
    pool = list(state.other_rack + state.bag)
    for tile in leave:
        pool.remove(tile)
    pool = chance.sample(pool, len(pool))
    while len(pool) > len(state.bag):
        leave += pool.pop()
    return state._replace(bag="".join(pool), other_rack="".join(sorted(leave)))


def strategy(position, budget=300):
    chance = random.Random(len(position.unseen))
    state, leaves = deal(position, chance), learned(position.rules, "leaves")
    if position.bag_size == 0:
        best = endgame_move(state, budget * 10)
    else:
        moves = with_board(state, candidates(state, leaves, 4, 6), learned(state.rules, "board"))
        weights, totals = likely_leaves(position, leaves, chance), Counter()
        for move, equity in moves.items():
            first = win_chance(state.lead + equity - ON_TURN, len(position.unseen))
            totals[move] = position.bag_size * first
        for _ in range(budget // len(moves)):
            [leave] = chance.choices([*weights], weights.values())
            dealt = deal_holding(position, chance, leave)
            totals.update({move: win_chance(*rollout(dealt, move, leaves)) for move in moves})
        best = max(moves, key=lambda move: totals[move])
    return as_played(best, state.grid, state.rack, position.board)
