"""How much of a ranking is luck: the places that each player may truly deserve.

The strengths follow Bradley and Terry's model. What the games leave unknown about them is close
to a normal distribution (Laplace's approximation), from which many possible rankings are drawn.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from crossword.course.classroom.tournament.games import Record

_DRAWS = 4000
_USUAL_GAP = 1.0  # in log odds: how far from the mean a player is expected to be, before any game
_NEWTON_STEPS = 50


class Luck(NamedTuple):
    """A player's true place is from `highest` to `lowest`, 95% of the time."""

    highest: int
    lowest: int
    chance_of_best: float


def luck_of(players: Sequence[str], records: Sequence[Record]) -> dict[str, Luck]:
    """Each player's places among these players. The games may have other opponents in them."""
    names = list(dict.fromkeys([*players, *(name for each in records for name in each.names)]))
    mean, precision = _fitted({name: index for index, name in enumerate(names)}, records)
    noise = np.random.default_rng(0).standard_normal((len(names), _DRAWS))
    draws = (mean[:, None] + np.linalg.cholesky(np.linalg.inv(precision)) @ noise)[: len(players)]
    places = np.sort(1 + (-draws).argsort(axis=0).argsort(axis=0), axis=1)
    tail = _DRAWS // 40
    return {
        name: Luck(int(own[tail]), int(own[-1 - tail]), float((own == 1).mean()))
        for name, own in zip(players, places, strict=True)
    }


def _fitted(index: dict[str, int], records: Iterable[Record]) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest strengths, and the inverse of their covariance."""
    wins = np.zeros((len(index), len(index)))
    for record in records:
        for name, other in record.names, record.names[::-1]:
            wins[index[name], index[other]] += record.half_points(name) / 2
    games, strengths = wins + wins.T, np.zeros(len(index))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = games * chances * (1 - chances)
        precision = np.diag(weights.sum(axis=1) + _USUAL_GAP**-2) - weights
        slope = (wins - games * chances).sum(axis=1) - strengths / _USUAL_GAP**2
        step = np.linalg.solve(precision, slope)
        strengths += step / max(1, abs(step).max())  # a long step could overshoot
    return strengths, precision
