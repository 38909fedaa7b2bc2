"""The built-in strategies by name, weakest first."""

from crossword import engine
from crossword.game.referee import Strategy
from crossword.players.champion import champion
from crossword.players.equity import equity, positional
from crossword.players.greedy import beginner, greedy
from crossword.players.levels import casual, novice, regular

_IN_ORDER: list[Strategy] = [
    beginner,
    novice,
    casual,
    regular,
    greedy,
    equity,
    positional,
    champion,
]
STRATEGIES = {strategy.__name__: strategy for strategy in _IN_ORDER}


def available_strategies() -> dict[str, Strategy]:
    """Those that can play here. `positional` and `champion` need the compiled engine."""
    lacking = () if engine.is_available() else (positional, champion)
    return {name: strategy for name, strategy in STRATEGIES.items() if strategy not in lacking}
