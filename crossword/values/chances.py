"""The chance of winning, by a model that is fitted to self-play under the rules in use."""

import json
import threading
from functools import lru_cache

from crossword import cache, engine
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules
from crossword.game.bag import deal_seed
from crossword.values.chance_model import Model, fit
from crossword.values.leaves import leaves_for, usual_valuation

VERSION = 2
FITTING_GAMES = 3000
_FITTING_SEED = 0x6368616E6365
_fitting = threading.Lock()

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


def win_chance(position: Position) -> float:
    """The mover's chance of winning, from 0 to 1, from the scores and the tiles left alone.

    With your own rules, words or leaves, the first call plays some games, for a few seconds.

    >>> round(cw.win_chance(cw.Position(cw.Board(), "AEINRST", scores=(0, 80))), 2)
    0.27
    """
    model = model_for(require_position(position).rules)
    return model.chances(position.scores, position.unseen_count)[0]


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
