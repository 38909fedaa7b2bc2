"""The notebook widgets. Their libraries are imported only when one is made."""

from dataclasses import fields
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from crossword.analysis.review import Review, review_game
from crossword.core.board import Board
from crossword.core.position import Position, require_position
from crossword.core.rules import Rules, RulesLike
from crossword.errors import CrosswordError, true_or_false
from crossword.game.game import Game, require_game
from crossword.game.referee import Strategy
from crossword.players.greedy import beginner

if TYPE_CHECKING:
    from crossword.widgets.game_review import Replay, Reviewer
    from crossword.widgets.game_table import GameTable
    from crossword.widgets.position_solver import Solver


def replay(game: Game) -> "Replay":
    """A widget that plays, pauses and steps through a game.

    >>> cw.replay(cw.Game(seed=1).play("8H TEUGH").play("pass"))
    <Replay widget>
    """
    require_widgets()
    from crossword.widgets.game_review import Replay

    return Replay(require_game(game))


def solver(start: Position | Board | None = None, *, rules: RulesLike = None) -> "Solver":
    """A widget for setting up a position and ranking its plays. `rules` are for an empty board.

    >>> cw.solver(cw.Position(cw.Board().place("8H CAT"), "EQS"))
    <Solver widget>
    """
    require_widgets()
    from crossword.widgets.position_solver import Solver

    start = Board(rules) if start is None else start
    return Solver(Position(start, "") if isinstance(start, Board) else require_position(start))


def play_against(
    opponent: Strategy = beginner, *, rules: RulesLike = None, seed: int | None = None
) -> "GameTable":
    """A widget for a whole game against a strategy. You go first. `.game` is the game so far.

    >>> cw.play_against(cw.greedy, seed=1).game.position
    <Position scrabble: rack AEGHITU, 0–0, 86 in the bag>
    """
    require_widgets()
    from crossword.widgets.game_table import GameTable

    return GameTable(opponent, Rules.load(rules), seed)


class ShownReview(Review):
    """A review that a notebook shows inside the replay."""

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if not _has_widgets():
            return {"text/plain": repr(self)}, {}
        from crossword.widgets.game_review import Replay

        bundle, metadata = Replay(self.game, self)._repr_mimebundle_(**options)
        return bundle | {"text/plain": repr(self)}, metadata


def review(game: Game, *, quick: bool = False) -> Review:
    """Each turn of a game against the best move. In a notebook it shows as a replay.

    It is a sequence with an item for each turn. That has the `.best` move, the `.chance_lost`, the
    `.loss` in points and any `.missed_bingo`, or else the reason that it was `.skipped`.
    Each move is simulated beside the best, or solved. A `quick` review goes by equity alone.

    >>> game = cw.Game.from_position(cw.Position(cw.Board(), "AEINRST"), seed=1)
    >>> cw.review(game.play("8H AT"))[0].missed_bingo.score
    66
    """
    result = review_game(game, quick=true_or_false("quick", quick))
    return ShownReview(**{each.name: getattr(result, each.name) for each in fields(result)})


def reviewer() -> "Reviewer":
    """A widget that opens or uploads a GCG file, and reviews it.

    >>> cw.reviewer()
    <Reviewer widget>
    """
    require_widgets()
    from crossword.widgets.game_review import Reviewer

    return Reviewer()


def require_widgets() -> None:
    """Say how to get the widget libraries, if they are missing."""
    if not _has_widgets():
        raise CrosswordError(
            'widgets need ipywidgets and anywidget: in a clone, run pip install ".[notebooks]"'
        )


def _has_widgets() -> bool:
    return bool(find_spec("ipywidgets") and find_spec("anywidget"))
