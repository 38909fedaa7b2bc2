"""Compiling every kernel ahead of time."""

import gc
from collections.abc import Callable
from functools import partial

from crossword import cache, engine
from crossword.analysis.endgame import solve_endgame
from crossword.analysis.inference import infer
from crossword.analysis.ranking import rank_moves
from crossword.analysis.simulation import simulate
from crossword.arena.matches import match
from crossword.game.game import Game
from crossword.game.referee import play_game
from crossword.players.equity import equity, positional
from crossword.values.board_training import train_board_values
from crossword.values.leave_training import train_leaves
from crossword.workers import all_cores, open_pool


def compile_everything() -> None:
    """Use each part of the engine once, so that it is in the cache. If it is, this is quick."""
    engine.prepare("compiling")
    _use_the_games()
    _use_the_board_values()


def compile_on_two_cores() -> None:
    """The same but sooner, for a process that does nothing else. Both halves need the search."""
    name = cache.entry_name("compiled-whole", engine.build_id())
    if cache.read(name) is not None or all_cores() == 1:
        compile_everything()
        return
    _collecting_seldom(partial(engine.prepare, "compiling"))
    with open_pool(2, None, compiled=False) as pool:
        other_half = pool.start(partial(_collecting_seldom, _use_the_board_values))
        _use_the_games()
        other_half()
    cache.write(name, b"")


def _collecting_seldom(work: Callable[[], None]) -> None:
    """The compiler makes many objects and little garbage. This lasts as long as the process."""
    gc.set_threshold(100_000)
    work()


def _use_the_games() -> None:
    match(equity, equity, games=1, seed=1)
    first, second, *_, last = play_game([equity, equity], seed=1).turns
    rank_moves(first.position)
    infer(second.position)
    simulate(first.position, iterations=2)
    solve_endgame(last.position, nodes=1)
    train_leaves(racks=100, largest=1)


def _use_the_board_values() -> None:
    positional(Game(seed=1).position)
    match(positional, equity, games=1, seed=1)
    train_board_values(games=1)
