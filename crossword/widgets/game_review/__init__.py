"""The replay, the review inside it, and the tool that opens a file to review."""

from html import escape
from typing import ClassVar

from crossword.analysis.review import Review
from crossword.display import palette
from crossword.display.html import Html, card, markup, stacked, table
from crossword.game.game import Game
from crossword.widgets.components.rules_menu import nearby_files
from crossword.widgets.game_review.entry import EntryState
from crossword.widgets.game_review.entry_view import entry_view
from crossword.widgets.game_review.puzzles import PuzzleState, puzzle_view
from crossword.widgets.game_review.reviewer import ReviewerState, reviewer_view
from crossword.widgets.game_review.season import SeasonState, season_view
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.game_review.view import replay_view
from crossword.widgets.position_solver import Solver
from crossword.widgets.shell.tool import Tool, Views


class Replay(Tool[ReplayState]):
    """The widget that `replay` gives, and that shows a review."""

    views: ClassVar[Views] = {**Solver.views, ReplayState: replay_view, PuzzleState: puzzle_view}

    def __init__(self, game: Game, review: Review | None = None) -> None:
        super().__init__(ReplayState(game=game, review=review))

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.state.game

    def go_to(self, frame: int) -> None:
        """Show the table after this many events."""
        self.act("go_to", frame)

    def still(self) -> str:
        """Each player's totals, if it is a review, and the final board and scores."""
        if (review := self.state.review) is None:
            return markup(self.game)
        remark = review.remark and card(escape(review.remark), palette.SERIES[4])
        totals = stacked(table(review.headings, review.summary()), Html(remark))
        return totals.markup + markup(self.game)


class Reviewer(Tool[ReviewerState]):
    """The widget that `reviewer` gives."""

    views: ClassVar[Views] = {
        **Replay.views,
        ReviewerState: reviewer_view,
        EntryState: entry_view,
        SeasonState: season_view,
    }
    when_stopped: ClassVar[str] = (
        "Run the cells down to this one. Enter a game will offer any score sheet that you began."
    )

    def __init__(self) -> None:
        super().__init__(ReviewerState(files=nearby_files()))
