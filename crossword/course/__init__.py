"""What the lessons use: exercise checks, source display, examples, tables and charts."""

from typing import TYPE_CHECKING

from crossword.core.board import Board, require_board
from crossword.course.added import exercise
from crossword.course.checking.plain_numba import can_compile, stand_in_if_needed
from crossword.course.checks import borrow_if_unsolved, check, show_given, show_solution
from crossword.course.classroom.corrections import carry_over
from crossword.course.examples import (
    known_positions,
    lesson_board,
    lesson_game,
    notebook_board,
    shuffled_bag,
)
from crossword.course.own_lexicon import lexicon_with
from crossword.course.player.in_notebook import MyPlayer, open_player, our_player
from crossword.course.player.parts import borrow
from crossword.course.player.tidiness import check_tidy
from crossword.course.showing import refusal, show_rack, show_source, show_tiles
from crossword.course.stored_runs import stored_run
from crossword.display.html import beside, table
from crossword.display.plots import bar_chart, histogram, line_chart
from crossword.steps.row import Row
from crossword.widgets import require_widgets

if TYPE_CHECKING:
    from crossword.course.stepper import Stepper

__all__ = [
    "Row",
    "bar_chart",
    "beside",
    "borrow",
    "borrow_if_unsolved",
    "can_compile",
    "carry_over",
    "check",
    "check_tidy",
    "exercise",
    "histogram",
    "known_positions",
    "lesson_board",
    "lesson_game",
    "lexicon_with",
    "line_chart",
    "notebook_board",
    "open_player",
    "our_player",
    "refusal",
    "search_stepper",
    "show_given",
    "show_rack",
    "show_solution",
    "show_source",
    "show_tiles",
    "shuffled_bag",
    "stored_run",
    "table",
]

stand_in_if_needed()


def search_stepper(
    board: Board, rack: str, *, row: int, player: MyPlayer | None = None
) -> "Stepper":
    """A widget that steps through the search of one row, numbered from 1.

    The search is that of the reader's `player`, or else the package's.

    >>> search_stepper(lesson_board(), "AN", row=2)
    <Stepper widget>
    """
    require_widgets()
    from crossword.course.stepper import Stepper

    return Stepper(require_board(board), rack, row, player)
