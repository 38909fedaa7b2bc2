"""Right answers for lesson 12, in forms unlike the package's."""

# ruff: noqa: F821
import math
import random


def minimax(state, moves_of):
    def for_me(state, sign):
        if state.over:
            return sign * state.lead
        values = [for_me(after(state, move), -sign) for move in moves_of(state)]
        return max(values) if sign > 0 else min(values)

    return for_me(state, 1)


def alpha_beta(state, moves_of, alpha=-math.inf, beta=math.inf):
    if state.over:
        return state.lead
    best = -math.inf
    for move in moves_of(state):
        best = max(best, -alpha_beta(after(state, move), moves_of, -beta, -max(alpha, best)))
        if best >= beta:
            return best
    return best


def look_ahead(state, moves_of, depth, alpha=-math.inf, beta=math.inf):
    sign = 1
    while depth == 0 and not state.over:
        state, sign = after(state, moves_of(state)[0]), -sign
    if state.over:
        return sign * state.lead
    for move in moves_of(state):
        value = -look_ahead(after(state, move), moves_of, depth - 1, -beta, -alpha)
        if value >= beta:
            return beta
        alpha = max(alpha, value)
    return alpha


class OutOfSearchesError(Exception):
    pass


def guess(state, moves_of, depth, low, high):
    if state.over:
        return state.lead
    for move in moves_of(state)[: None if depth > 0 else 1]:
        low = max(low, -guess(after(state, move), moves_of, depth - 1, -high, -low))
        if low >= high:
            break
    return low


def endgame_move(start, budget):
    known = {}

    def moves_of(state):
        key = str(state.grid.tolist()), state.rack
        if key not in known:
            if len(known) == budget:
                raise OutOfSearchesError
            rows = all_moves(state.grid, state.rack, state.rules).tolist()
            known[key] = [Move(*row) for row in sorted(rows, key=lambda row: -row[0])]
        return known[key]

    firsts = moves_of(start)
    try:
        for depth in range(7):
            values = {
                move: guess(after(start, move), moves_of, depth, -math.inf, math.inf)
                for move in firsts
            }
            firsts = sorted(firsts, key=values.get)
    except OutOfSearchesError:
        pass
    return firsts[0]


def strategy(position, budget=300):
    chance = random.Random(len(position.unseen))
    state, leaves = deal(position, chance), learned(position.rules, "leaves")
    if position.bag_size == 0:
        best = endgame_move(state, budget * 10)
    else:
        moves, totals = candidates(state, leaves, 4, 6), {}
        deals = [deal(position, chance) for _ in range(budget // len(moves))]
        for move, equity in moves.items():
            first = win_chance(state.lead + equity - ON_TURN, len(position.unseen))
            wins = [win_chance(*rollout(each, move, leaves)) for each in deals]
            totals[move] = position.bag_size * first + sum(wins)
        best = max(totals, key=totals.get)
    return as_played(best, state.grid, state.rack, position.board)
