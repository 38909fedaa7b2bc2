"""Right answers to lesson 15, in forms unlike ours."""
# ruff: noqa: F821

import math
import random
from collections import defaultdict


def going_rate(needs, mean, most):
    def spent(rate):
        return sum(min(rate * need, most) for need in needs) / len(needs)

    low, high = 0, 1
    while spent(high) < mean:
        high *= 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if spent(middle) < mean else (low, middle)
    return high


def find_ratings(results):
    rates = defaultdict(dict)
    for (a, b), rate in results.items():
        rates[a][b], rates[b][a] = rate, 1 - rate
    strength = dict.fromkeys(rates, 1)
    for _ in range(1000):
        for name, against in rates.items():
            shares = sum(1 / (strength[name] + strength[other]) for other in against)
            strength[name] = sum(against.values()) / shares
    points = {name: 400 * math.log10(each) for name, each in strength.items()}
    return {
        name: round(1500 + x - sum(points.values()) / len(points)) for name, x in points.items()
    }


def simulated(position, state, leaves):
    chance = random.Random(position.bag_size)
    deals = [deal(position, chance) for _ in range(20)]
    moves = list(candidates(state, leaves, 3, 6))
    return max(moves, key=lambda move: sum(rollout(each, move, leaves)[0] for each in deals))


def strategy(position):
    state, leaves = deal(position, random.Random(1)), learned(position.rules, "leaves")
    move = simulated(position, state, leaves) if state.bag else endgame_move(state, 800)
    return as_played(move, state.grid, state.rack, position.board)
