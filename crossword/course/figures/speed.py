"""Timing each of the package's searches on the same positions."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from time import perf_counter

from crossword import engine
from crossword.core.alphabet import RackTiles
from crossword.core.board import Board
from crossword.core.position import Position
from crossword.course import reference
from crossword.errors import CrosswordError, quoted


def _plain_search(board: Board, rack: str) -> list[int]:
    return list(map(reference.play_points, reference.find_plays(board, rack, board.rules.lexicon)))


_SEARCHES: dict[str, Callable[[Board, RackTiles], object]] = {
    "plain": _plain_search,
    "dawg": partial(engine.all_plays, dawg_only=True),
    "gaddag": engine.all_plays,
    "best": engine.best_play,
}
_ROUNDS = 7


def time_searches(positions: Iterable[Position], *searches: str) -> list[float]:
    """The seconds that each search takes to get through all the positions.

    "plain" finds and scores every play as lessons 1 to 4 do. "dawg" and "gaddag" do so in the
    engine, with one graph or with both. "best" is the engine's search for the best play alone.

    The compiled searches take turns for several rounds, and each position's shortest time is
    kept, since other programs can only add to it. The plain search is slow, and runs once.

    >>> len(time_searches([cw.Game(seed=1).position], "dawg", "best"))
    2
    """
    for name in searches:
        if name not in _SEARCHES:
            raise CrosswordError(f"a search is one of {', '.join(_SEARCHES)}, not {quoted(name)}")
    turns = [(p.board, p.rack_tiles) for p in positions]
    rounds: dict[str, list[list[float]]] = {name: [] for name in searches}
    for number in range(_ROUNDS):
        for name, times in rounds.items():
            if name != "plain" or number == 0:
                times.append(_time_each(name, turns))
    return [sum(map(min, zip(*rounds[name], strict=True))) for name in searches]


def _time_each(name: str, turns: Sequence[tuple[Board, RackTiles]]) -> list[float]:
    times = []
    for board, rack in turns:
        if name == "plain":
            board.rules.lexicon.next_letters("")  # loads the word list, off the clock
        start = perf_counter()
        _SEARCHES[name](board, rack)
        times.append(perf_counter() - start)
    return times
