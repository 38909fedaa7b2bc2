"""Compiling every kernel ahead of time."""

from crossword import engine
from crossword.analysis.endgame import solve_endgame
from crossword.analysis.inference import infer
from crossword.analysis.ranking import rank_moves
from crossword.analysis.simulation import simulate
from crossword.arena.matches import match
from crossword.game.referee import play_game
from crossword.players.equity import equity, positional
from crossword.values.board_training import train_board_values
from crossword.values.leave_training import train_leaves


def compile_everything() -> None:
    """Use each part of the engine once, so that it is in the cache. If it is, this is quick."""
    engine.prepare("compiling")
    match(equity, equity, games=1, seed=1)
    first, second, *_, last = play_game([equity, equity], seed=1).turns
    match(positional, equity, games=1, seed=1)
    rank_moves(first.position)
    positional(first.position)
    infer(second.position)
    simulate(first.position, iterations=2)
    solve_endgame(last.position, nodes=1)
    train_leaves(racks=100, largest=1)
    train_board_values(games=1)
