"""Playing for equity, and for what a move does to the board."""

from typing import Any

from crossword import engine
from crossword.core.moves import Move
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.players.equity import equity
from crossword.values.board_values import BoardValues, positional_valuation


class Positional:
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
        return engine.judge(position, self.engine_valuation(position.rules))[0]

    def engine_valuation(self, rules: Rules) -> engine.Valuation:
        """All that the engine needs to play as this strategy does."""
        engine.prepare("reading the board")
        return positional_valuation(rules, self._values)

    def __reduce__(self) -> Any:
        return "positional" if self is positional else super().__reduce__()

    def __repr__(self) -> str:
        return f"<strategy {self.__name__}>"


positional = Positional(None, "positional")


def make_positional(values: BoardValues, *, name: str = "custom positional") -> Positional:
    """A strategy like `positional`, with other board values.

    >>> cw.make_positional(cw.BoardValues.load(rules="wwf"), name="borrower")
    <strategy borrower>
    """
    if not isinstance(values, BoardValues):
        raise CrosswordError(f"values must be a BoardValues, not {type(values).__name__}")
    return Positional(values, str(name))
