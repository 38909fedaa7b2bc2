"""Playing for equity: a move's score, plus the value of the tiles that it keeps.

`positional` also counts what a move does to the board.
"""

from typing import Any

from crossword import engine
from crossword.analysis.ranking import best_move
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.values.board_values import BoardValues, positional_valuation
from crossword.values.leaves import Leaves, given_leaves, leaves_for


class _Named:
    __name__: str

    def __reduce__(self) -> Any:
        """A built-in strategy is pickled by its name, so that it stays the same object."""
        return self.__name__ if self in (equity, positional) else super().__reduce__()

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}>"


class Equity(_Named):
    """A strategy that takes the first of `rank_moves`: the play or exchange with the most equity.

    >>> cw.equity(cw.Position(cw.Board(), "QUUVVWW"))
    <Exchange UVVWW>
    """

    def __init__(self, leaves: Leaves | None, name: str, tracking: bool = True) -> None:
        self._leaves, self.__name__, self._tracking = leaves, name, tracking

    def __call__(self, position: Position) -> Move:
        return best_move(position, self.engine_valuation(require_position(position).rules))

    def engine_valuation(self, rules: Rules) -> engine.Valuation:
        """All that the engine needs to play as this strategy does."""
        return (self._leaves or leaves_for(rules)).valuation(rules, tracking=self._tracking)


equity = Equity(None, "equity")


def make_equity(leaves: Leaves, *, name: str = "custom equity", tracking: bool = True) -> Equity:
    """A strategy like `equity`, with other leave values.

    With `tracking`, it corrects each leave's value for the tiles that are still unseen.

    >>> hoarder = cw.make_equity(cw.Leaves({"S": 50}))
    >>> hoarder(cw.Position(cw.Board(), "CATS")).leave
    'S'
    """
    return Equity(given_leaves(leaves), str(name), bool(tracking))


class Positional(_Named):
    """A strategy that adds to equity a learned value for the spots that a move opens and closes.

    It does not look ahead. With more than two players, it plays as `equity`.

    >>> position = cw.Position(cw.Board(), "CHOLINE")
    >>> cw.positional(position)
    <Play 8D HELICON for 82>
    """

    def __init__(self, values: BoardValues | None, name: str) -> None:
        self._values, self.__name__ = values, name

    def __call__(self, position: Position) -> Move:
        if len(require_position(position).scores) > 2:
            return equity(position)
        return engine.positional_move(position, self.engine_valuation(position.rules))

    def engine_valuation(self, rules: Rules) -> engine.Valuation:
        """All that the engine needs to play as this strategy does."""
        engine.prepare("reading the board")
        return positional_valuation(rules, self._values)


positional = Positional(None, "positional")


def make_positional(values: BoardValues, *, name: str = "custom positional") -> Positional:
    """A strategy like `positional`, with other board values.

    >>> cw.make_positional(cw.BoardValues.load(rules="wwf"), name="borrower")
    <strategy borrower>
    """
    if not isinstance(values, BoardValues):
        raise CrosswordError(f"values must be a BoardValues, not {type(values).__name__}")
    return Positional(values, str(name))
