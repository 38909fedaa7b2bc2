"""The process of one entrant. It is sent what a player may see, and nothing else."""

import io
import os
import random
import sys
import warnings

from crossword import engine
from crossword.arena.warm_up import compile_everything
from crossword.core.board import Board
from crossword.core.legality import validate
from crossword.core.moves import Exchange, Pass, Play
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.course.classroom.tournament.own_code import watch_for_uses
from crossword.course.classroom.worker_pool import Parent
from crossword.course.strategy_files import FileStrategy
from crossword.errors import CrosswordError
from crossword.players.equity import equity
from crossword.search import best_play

MOST_PRINTED = 10_000  # characters in one move
SECONDS_LEFT = "CROSSWORD_SECONDS_LEFT"  # the variable in which an entrant finds its clock
_LONGEST_REASON = 300

PlayView = tuple[tuple[str, ...], tuple[int, int], bool, str, int]  # the rows are those before it
View = tuple[tuple[str, ...], str, tuple[int, ...], int, int, PlayView | Exchange | Pass | None]


def view_of(position: Position) -> View:
    """A position without its rules, which are large, and the same in every move."""
    rows, move = position.board.rows, position.last_turn
    last = _play_view(move) if isinstance(move, Play) else move
    return rows, position.rack, position.scores, position.scoreless_turns, position.bag_size, last


def _play_view(play: Play) -> PlayView:
    return play.board.rows, play.start, play.down, play.tiles, play.score


def _position(view: View, rules: Rules) -> Position:
    rows, rack, scores, scoreless, bag_size, last = view
    board = Board(rules, rows=rows)
    position = Position(board, rack, scores=scores, scoreless_turns=scoreless, bag_size=bag_size)
    move = Play(Board(rules, rows=last[0]), *last[1:]) if isinstance(last, tuple) else last
    return position.after_seeing(move)


class _Counted(io.TextIOWrapper):
    """Output that is only counted."""

    count = 0

    def write(self, text: str) -> int:
        self.count += len(text)
        return len(text)


def main(parent: Parent, name: str, rules: Rules, opening: View) -> None:
    """Load the file when asked, and then answer each position with a move or an error.

    Each answer also says what the file has used so far that is not its own.
    """
    warm_up(_position(opening, rules))
    uses = watch_for_uses()
    sys.stdout = sys.stderr = output = _Counted(io.BytesIO(), "utf-8")
    parent.send("ready")
    while True:
        view, seconds_left, dice = parent.receive()
        output.count, os.environ[SECONDS_LEFT] = 0, str(seconds_left)
        if dice is not None:
            _seed_the_dice(dice)
        try:
            if view is None:
                strategy, answer = _load(name), ("move", "")
            else:
                answer = "move", _move(strategy, _position(view, rules))
                if output.count > MOST_PRINTED:
                    raise CrosswordError(f"it printed more than {MOST_PRINTED:,} characters")
        except BaseException as error:
            cause = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
            answer = "error", f"{cause}{error}"[:_LONGEST_REASON]
        parent.send(*answer, uses)


def warm_up(opening: Position) -> None:
    """Load all of the package that a move could need, before its time is counted."""
    if engine.is_usable():
        compile_everything()
        with warnings.catch_warnings(action="ignore"):  # of leaves that nobody may ask for
            equity(opening)
    best_play(opening.board, opening.rack)
    opening.rules.lexicon.is_word("")


def _seed_the_dice(seed: int) -> None:
    """An entrant that rolls dice plays a game alike in every run, whatever it played before."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _load(name: str) -> FileStrategy:
    strategy = FileStrategy(name)
    strategy.load()
    return strategy


def _move(strategy: FileStrategy, position: Position) -> str:
    return str(validate(position.board, strategy(position), rack=position.rack))
