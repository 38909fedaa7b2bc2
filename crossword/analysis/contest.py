"""Choosing one move by rollouts, with the work spent only where it may change the choice.

Every move starts from a guess at its worth, which counts as so many deals. After each round, a
move stays in only if more deals are worth their price: the chance that it overtakes the leader,
times what that would gain. So a clear choice or a decided game takes little, and a close one much.

`race.py` is for people, who want a figure for every move. This gives only an order.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from crossword import engine
from crossword.analysis.candidates import passes_to_try
from crossword.analysis.draws import seed_of
from crossword.analysis.race import Holdings, rollouts_of
from crossword.analysis.ranking import rank_moves
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.engine import CERTAIN, POINT, Numbers
from crossword.game.bag import deal_seed
from crossword.values.chances import model_for

Worths = dict[Move, float]  # in ten-thousandths of a win, best first

DEALS_IN_A_GUESS = 32  # what equity knows of a move
_FIRST_ROUND = 32
_DEALS_OF_USUAL_NOISE = 16  # a few deals may show too little noise, so the others' is mixed in
_HOPELESS = 2.5  # standard errors
_TURNS_IN_A_CALL = 1000  # an interrupt waits for the call to end


class Contest(NamedTuple):
    """The terms of one."""

    plies: int
    trust: int  # the deals that the guess counts as
    rollouts: int  # about the most to spend
    price: float  # of one rollout, in ten-thousandths of a win
    most_deals: float = math.inf
    careful: bool = False
    seed: int = 0


def first_guesses(position: Position, count: int, also: Sequence[Move] = ()) -> Worths:
    """The `count` moves with the most equity, some others that have theirs, and perhaps a pass."""
    moves = [*rank_moves(position)[:count], *also]
    guesses: Worths = {
        move: chance_after(position, move) + _lead_after(position, move) for move in moves
    }
    return guesses | dict.fromkeys(passes_to_try(position), max(guesses.values()))


def chance_after(position: Position, move: Move) -> int:
    """The chance of winning in ten-thousandths, by a move's equity alone."""
    scores = 0, _lead_after(position, move)
    return round(CERTAIN * model_for(position.rules).chances(scores, position.unseen_count)[1])


def _lead_after(position: Position, move: Move) -> float:
    return position.scores[0] - position.scores[1] + (move.equity or 0)


def run_contest(
    contest: Contest, position: Position, guesses: Mapping[Move, float], holdings: Holdings
) -> Worths:
    """The moves with what they now seem worth. One that dropped out keeps its gap to the leader."""
    import numpy as np

    moves, first_seed = list(guesses), seed_of(position) + contest.seed
    roll_out = rollouts_of(position, moves, contest.plies, careful=contest.careful)
    alive, guessed = np.arange(len(moves)), np.array([*guesses.values()], float)
    results, worths, spent = np.zeros((len(moves), 0), np.int64), guessed.copy(), 0
    while len(alive) > 1 and spent < contest.rollouts and results.shape[1] < contest.most_deals:
        dealt = results.shape[1]
        size = min(max(_FIRST_ROUND, dealt // 2), -((spent - contest.rollouts) // len(alive)))
        seeds = [deal_seed(first_seed, deal) for deal in range(dealt, dealt + size)]
        deals = [engine.Deal(seed, holdings(seed)) for seed in seeds]
        piece = max(1, _TURNS_IN_A_CALL // (len(alive) * contest.plies))
        new = [
            _worth(roll_out(alive.tolist(), deals[at : at + piece])) for at in range(0, size, piece)
        ]
        results, spent = np.concatenate([results, *new], axis=1), spent + size * len(alive)
        weight = contest.trust + dealt + size
        means = (contest.trust * guessed[alive] + results.sum(axis=1)) / weight
        old_leader = worths[alive].argmax()
        worths += means[old_leader] - worths[alive][old_leader]
        worths[alive] = means
        stays = _worth_more_deals(results, means, weight, contest.price)
        alive, results = alive[stays], results[stays]
    order = sorted(range(len(moves)), key=lambda index: (-worths[index], index not in alive))
    return {moves[index]: float(worths[index]) for index in order}


def _worth(results: Numbers) -> Numbers:
    """A point of spread adds one, which decides only when the game is as good as won or lost."""
    return results[..., 0] + results[..., 1] // POINT


def _worth_more_deals(results: Numbers, means: Numbers, weight: int, price: float) -> Numbers:
    """For each move, is it the leader, or may more deals for the two gain more than they cost?

    Sums are of whole numbers, and the rest is + − × ÷ and roots, so every machine decides alike.
    """
    import numpy as np

    leader, (count, deals) = int(means.argmax()), results.shape
    behind = results[leader] - results
    noise = np.maximum(0, (behind * behind).sum(axis=1) - behind.sum(axis=1) ** 2 // deals)
    usual = noise.sum() / ((count - 1) * deals)
    variance = (noise + _DEALS_OF_USUAL_NOISE * usual + 1) / (deals + _DEALS_OF_USUAL_NOISE)
    stays = np.arange(count) == leader
    for more in (weight // 2, 2 * weight, 8 * weight):
        shift = np.sqrt(variance * more / (weight * (weight + more)))  # how far the gap may move
        near = np.maximum(0, 1 - (means[leader] - means) / (_HOPELESS * shift))
        gain = 0.4 * shift * near * near * near  # close to the normal curve's "loss function"
        stays |= gain > 2 * more * price
    return stays
