"""The units and the plain values that pass in and out of the engine, besides the core's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crossword.core.alphabet import RackTiles
from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.moves import Move

# Whole numbers stand for fractions, so that every machine decides alike.
POINT = 100  # equity is counted in hundredths of a point
CERTAIN = 10_000  # and a chance of winning from 0 to this
LARGEST_TERM = 6  # the most tiles in one term of a leave's value

# With the bag empty, a tile kept costs twice its value, and there is a charge for staying in.
STUCK_TILE_TIMES = 2
NOT_GOING_OUT = 10 * POINT


Numbers = Any  # a NumPy array of integers; NumPy is too slow to load just to name the type


@dataclass(frozen=True, eq=False)
class BoardWeights:
    """How a player values the board. `positional/judging.py` has the formula."""

    each: Sequence[Sequence[int]]  # by feature: its points, its swing and its last points
    tempo: int  # what being on turn is worth
    variance: Sequence[int]  # of the rest of the game, for 0 to MAX_TILES tiles unseen


@dataclass(frozen=True, eq=False)
class Valuation:
    """How a player values moves. The engine lays each one out once, so keep and reuse it."""

    letters: str  # the alphabet that the terms are in
    terms: Mapping[str, int]  # in hundredths of a point, by sorted tiles
    tracking: bool  # correct each leave for the tiles that are still unseen?
    board: BoardWeights | None = None


class Odds(NamedTuple):
    """The mover's chance, by unseen tiles and lead. A lead of 0 is in the middle column."""

    chances: Numbers
    step: int  # the points of lead from one column to the next


class Deal(NamedTuple):
    """One way for the unseen tiles to lie."""

    seed: int  # shuffles all but those held
    held: RackTiles  # the tiles that go to the opponent


class Replies(NamedTuple):
    """What the opponent did first in each rollout of one move."""

    scores: Numbers
    placed: Numbers  # how many tiles
    covered: Mapping[Square, int]  # how many of the replies put a tile there


class Shortfall(NamedTuple):
    """How a move looks with one rack."""

    loss: int  # of equity, against the best move
    top_score: bool  # is it a play that no other outscores?
    kept: RackTiles


class Comparisons(NamedTuple):
    """The best few moves at each turn of a game. All but `features` have a row for each move."""

    turns: Numbers
    in_bag: Numbers
    surprises: Numbers  # for each deal, how much better its rollout ended than its equity said
    counts: Numbers  # of the features that it gains, and of those that it loses
    features: Numbers  # those, move after move


class EndgameState(NamedTuple):
    """An endgame position, with both racks."""

    board: Board
    player: int  # who is to move
    racks: tuple[RackTiles, RackTiles]
    passes: int  # how many in a row would end the game
    scores: tuple[int, ...]


class EndgameMove(NamedTuple):
    """The best move found in an endgame, and the value that the search gives it."""

    move: Move
    value: int
    proved: bool
