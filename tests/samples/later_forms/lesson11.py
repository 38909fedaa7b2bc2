"""Right answers to lesson 11's exercises, in forms unlike the package's."""
# ruff: noqa: F821

import heapq
import random


def candidates(state, leaves, most, within):
    moves, worth = equities(state, leaves)
    best = heapq.nlargest(most, zip(worth.tolist(), moves.tolist(), strict=True))
    return {Move(*row): equity for equity, row in best if best[0][0] - equity <= within}


def rollout(state, move, leaves):
    states, bonuses = [after(state, move)], []
    while not states[-1].over:
        if len(bonuses) == 2 and len(states[-1].bag) >= state.rules.rack_size:
            lead = -states[-1].lead - ON_TURN - bonuses[0] + bonuses[1]
            return [lead, len(states[-1].bag) + len(states[-1].rack)]
        reply, equity = best_by_equity(states[-1], leaves)
        bonuses.append(equity - reply.points)
        states.append(after(states[-1], reply))
    return [states[-1].lead if len(states) % 2 == 0 else -states[-1].lead, 0]


def race(moves, deals, budget, outcome):
    totals = moves.copy()
    for number, dealt in enumerate(deals, 1):
        if len(totals) == 1 or budget < len(totals):
            break
        budget -= len(totals)
        totals = {move: total + outcome(dealt, move) for move, total in totals.items()}
        enough = max(totals.values()) - 0.5 * number**0.5
        totals = {move: total for move, total in totals.items() if total >= enough}
    return max(totals, key=totals.get)


def strategy(position, budget=200):
    chance, leaves = random.Random(11), learned(position.rules, "leaves")
    deals = [deal(position, chance) for _ in range(budget + 1)]
    state, starts = deals.pop(), {}
    for move, equity in candidates(state, leaves, 5, 8).items():
        guess = win_chance(state.lead + equity - ON_TURN, len(state.bag) + len(state.other_rack))
        starts[move] = guess * position.bag_size

    def outcome(dealt, move):
        lead, unseen = rollout(dealt, move, leaves)
        return win_chance(lead, unseen)

    best = race(starts, iter(deals), budget if state.bag else len(starts), outcome)
    return as_played(best, state.grid, state.rack, position.board)
