"""Playing for equity: a move's score, plus the value of the tiles that it keeps."""

from typing import Any

from crossword import engine
from crossword.analysis.ranking import best_move
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules
from crossword.values.leaves import Leaves, given_leaves, leaves_for


class Equity:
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

    def __reduce__(self) -> Any:
        return "equity" if self is equity else super().__reduce__()

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}>"


equity = Equity(None, "equity")


def make_equity(leaves: Leaves, *, name: str = "custom equity", tracking: bool = True) -> Equity:
    """A strategy like `equity`, with other leave values.

    With `tracking`, it corrects each leave's value for the tiles that are still unseen.

    >>> hoarder = cw.make_equity(cw.Leaves({"S": 50}))
    >>> hoarder(cw.Position(cw.Board(), "CATS")).leave
    'S'
    """
    return Equity(given_leaves(leaves), str(name), bool(tracking))
