"""A perfect endgame in plain Python, as the yardstick for the solver."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from crossword.core.board import Board
from crossword.steps.sweep import ranked_plays


class Endgame(NamedTuple):
    """All that matters once the bag is empty. Two passes in a row are taken to end the game."""

    board: Board
    mine: str  # the rack of the player on turn
    theirs: str
    passes: int = 0


def final_value(state: Endgame) -> int | None:
    """What the racks are worth to the player on turn if the game is over, and otherwise None."""
    value = state.board.rules.tiles.value
    if not state.theirs:
        return -2 * value(state.mine)
    if state.passes == 2:
        return value(state.theirs) - value(state.mine)
    return None


def moves(state: Endgame) -> Iterator[tuple[str, int, Endgame]]:
    """Each move, its score, and the state that the opponent then faces. Top scores come first."""
    board, mine, theirs, passes = state
    for play in ranked_plays(board, mine):
        yield str(play), play.score, Endgame(board.with_tiles(play.placed), theirs, play.kept)
    yield "pass", 0, Endgame(board, theirs, mine, passes + 1)


def alpha_beta(state: Endgame, alpha: float = -math.inf, beta: float = math.inf) -> float:
    """The change in spread under perfect play, if it is between `alpha` and `beta`.

    The mover can already get `alpha` elsewhere, and the opponent can hold them to `beta`.
    """
    if (value := final_value(state)) is not None:
        return value
    for _, score, after in moves(state):
        alpha = max(alpha, score - alpha_beta(after, score - beta, score - alpha))
        if alpha >= beta:
            break
    return alpha
