"""In a lost endgame: a move that wins if the opponent makes the obvious reply."""

import math
from contextlib import closing

from crossword import engine
from crossword.analysis.endgame import endgame_state
from crossword.analysis.ranking import played_on, rank_moves
from crossword.core.moves import Move, Pass
from crossword.core.position import Position
from crossword.game.game import Game

_TRAPS_TRIED = 150
_NODES_FOR_ONE_TRAP = 20_000


def find_trap(position: Position, nodes: int) -> Move | None:
    """The move with most equity that is proved to win after the reply that `equity` would make.

    If every move loses against perfect play, such a trap risks only spread.
    """
    start = Game.from_position(position, seed=0)
    with closing(engine.endgame_solver(endgame_state(start), nodes)) as solver:
        for move in [*rank_moves(position)[:_TRAPS_TRIED], Pass(position.rack)]:
            game = played_on(start.play(move), lambda game: game.over or game.player == 0)
            behind = game.scores[1] - game.scores[0]
            most = min(_NODES_FOR_ONE_TRAP, nodes - solver.nodes)
            if game.over:
                wins = behind < 0
            elif most > 0:
                wins = solver.compare(endgame_state(game), behind, most, math.inf) == 1
            else:
                wins = False
            if wins:
                return move
    return None
