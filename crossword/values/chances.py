"""The chance of winning, by a model that is fitted to self-play under the rules in use.

The rest of a game adds a random amount to the lead, and its variance grows with the tiles left:

    chance = logistic((lead + tempo) / sqrt(last + each_tile × unseen))

`tempo` is what being on turn is worth. NumPy is imported late, as it is slow to load.
"""

import json
import math
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from crossword import cache, engine
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules
from crossword.engine import CERTAIN, Numbers, Odds
from crossword.game.bag import deal_seed
from crossword.game.game import is_stalled
from crossword.values.leaves import leaves_for, usual_valuation

_SURE = 10  # a logit past which a chance rounds to nothing or to CERTAIN
_MOST_COLUMNS = 2000  # on each side of a lead of 0
_USUAL_LEADS = 1000  # the fit's first guess and its steps suit leads of up to about this

VERSION = 2
FITTING_GAMES = 3000
_FITTING_SEED = 0x6368616E6365
_fitting = threading.Lock()


class Model(NamedTuple):
    """The three numbers. `tempo` is in points, and the others in tenths of a square point."""

    tempo: int
    last: int
    each_tile: int

    def deviation(self, unseen: Any) -> Any:
        """The lead that multiplies the odds by e. It takes a number or an array."""
        return ((self.last + self.each_tile * unseen) / 10) ** 0.5

    def variance(self, unseen: int) -> int:
        """The variance of the rest of the game, in square points: `π² / 3 × deviation²`."""
        return 1 + (self.last + self.each_tile * unseen) * 329 // 1000

    def logit(self, lead: Any, unseen: Any) -> Any:
        """The log of the odds that the player on turn wins a game of two."""
        return (lead + self.tempo) / self.deviation(unseen)

    def chances(self, scores: Sequence[float], unseen: int) -> list[float]:
        """Each player's chance, with the mover first. For two, this is the formula above.

        Among more, any two of them share fewer of the tiles, and the tempo fades round the table.
        """
        others, deviation = len(scores) - 1, self.deviation(2 * unseen / len(scores))
        ahead = [score + self.tempo * (1 - seat / others) for seat, score in enumerate(scores)]
        odds = [math.exp((points - max(ahead)) / deviation) for points in ahead]
        return [each / sum(odds) for each in odds]


# What `fit_to_self_play` gives for the built-in rules as they ship, so that they need no engine.
FITTED = {
    "cs212": Model(17, 656, 289),
    "erudit": Model(6, 184, 192),
    "russian": Model(8, 600, 324),
    "scrabble": Model(18, 336, 407),
    "super": Model(23, 1112, 420),
    "wordfeud": Model(19, 456, 320),
    "wwf": Model(19, 464, 339),
    "wwf11": Model(23, 1328, 680),
}


@lru_cache(maxsize=16)
def odds_table(model: Model, tiles: int) -> Odds:
    """The model as whole numbers, wide enough for any lead in a game of so many tiles."""
    import numpy as np

    reach = _SURE * model.deviation(tiles) + abs(model.tempo)
    step = math.ceil(reach / _MOST_COLUMNS)
    columns = np.arange(-math.ceil(reach / step), math.ceil(reach / step) + 1)
    chances = (1 + np.tanh(model.logit(step * columns, np.arange(tiles + 1)[:, None]) / 2)) / 2
    return Odds(np.rint(CERTAIN * chances).astype(np.int16), step)


def fit(turns: Numbers) -> Model:
    """The model that makes these turns most likely: step each number up or down while that helps.

    Each row has the tiles unseen, the mover's lead, and the half points that they won in the end.
    """
    import numpy as np

    cases, times = np.unique(turns, axis=0, return_counts=True)
    unit = max(1, int(abs(turns[:, 1]).max()) // _USUAL_LEADS)
    unseen, lead, lost = cases[:, 0], cases[:, 1] / unit, 1 - cases[:, 2] / 2

    @lru_cache
    def surprise(model: Model) -> int:
        logit = model.logit(lead, unseen)
        each = times * (np.logaddexp(0, -logit) + lost * logit)
        return round(100 * math.fsum(each.tolist()))  # so that no machine's last digit matters

    best = Model(15, 2000, 400)
    for step in (256, 64, 16, 4, 1):
        strides = np.diag([max(1, step // 16), 8 * step, step])
        while True:
            near = [Model(*(best + sign * row).tolist()) for row in strides for sign in (1, -1)]
            sound = [m for m in near if 0 < m.last < 10**7 and 0 <= m.each_tile < 10**6]
            better = min([best, *(m for m in sound if abs(m.tempo) < 10**4)], key=surprise)
            if better == best:
                break
            best = better
    return Model(best.tempo * unit, best.last * unit**2, best.each_tile * unit**2)


def win_chance(position: Position) -> float:
    """The mover's chance of winning, from 0 to 1, from the scores and the tiles left alone.

    With your own rules, words or leaves, the first call plays some games, for a few seconds.
    Once the game is over, the scores decide.

    >>> round(cw.win_chance(cw.Position(cw.Board(), "AEINRST", scores=(0, 80))), 2)
    0.27
    """
    require_position(position).check_tiles()
    rules, scores = position.rules, position.scores
    if not position.unseen_count or is_stalled(rules, scores, position.scoreless_turns):
        return (scores[0] == max(scores)) / scores.count(max(scores))
    return model_for(rules).chances(scores, position.unseen_count)[0]


def model_for(rules: Rules) -> Model:
    """The model fitted to `equity` playing itself under these rules."""
    if rules.name in FITTED and rules == Rules.load(rules.name):
        return FITTED[rules.name]
    with _fitting:
        return _model_for(rules)


def fit_to_self_play(rules: Rules) -> Model:
    """Play the seeded games, and fit the model to them."""
    seeds = (deal_seed(_FITTING_SEED, deal) for deal in range(FITTING_GAMES))
    return fit(engine.leads_and_results(rules, usual_valuation(rules), seeds))


@lru_cache(maxsize=16)
def _model_for(rules: Rules) -> Model:
    engine.prepare("the chance of winning under these rules")
    ingredients = VERSION, engine.build_id(), rules.fingerprint, leaves_for(rules).fingerprint
    name = cache.entry_name("chances", *ingredients)
    if (data := cache.read(name)) is not None:
        return Model(*json.loads(bytes(data)))
    model = fit_to_self_play(rules)
    cache.write(name, json.dumps(model).encode())
    return model
