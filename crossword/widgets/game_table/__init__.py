"""A whole game against the computer."""

from typing import ClassVar

from crossword.core.rules import Rules
from crossword.display.html import markup
from crossword.game.game import Game
from crossword.game.referee import Strategy
from crossword.widgets.game_review import Replay
from crossword.widgets.game_table.state import TableState
from crossword.widgets.game_table.view import table_view
from crossword.widgets.shell.tool import Tool, Views


class GameTable(Tool[TableState]):
    """The widget that `play_against` gives."""

    views: ClassVar[Views] = {**Replay.views, TableState: table_view}
    when_stopped: ClassVar[str] = (
        "Run the cells down to this one, and the new table will offer your autosaved game."
    )

    def __init__(self, opponent: Strategy, rules: Rules, seed: int | None) -> None:
        super().__init__(TableState.against(opponent, rules, seed))

    @property
    def game(self) -> Game:
        """The game so far."""
        return self.state.game

    def _keep(self) -> None:
        self.state = self.state.autosaved()

    def still(self) -> str:
        """The board."""
        return markup(self.game.board)
