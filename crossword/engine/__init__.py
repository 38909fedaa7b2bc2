"""The front door of the compiled engine: Python that Numba turns into machine code.

Everything here takes and returns core values or plain arrays, and a rack is `RackTiles`. Each
function imports its kernels only when it is called, since Numba is slow to load, and they
compile on their first use.

Behind the door, each folder uses only those below it:

    games/, endgame/   whole games and rollouts; perfect play
    positional/        the features of the board, and their values
    equity/            leave values, and the choice of a move
    plays/             the searches for every play and for the best
    table/             the board, the rack and a packed play
    lexicon/           the word graphs and the word map
    compiling/         kernels, records and sets of bits

To follow one search, start at `best_play` below, and go on to `plays/calls.py`.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from crossword import cache
from crossword.core.alphabet import RackTiles
from crossword.core.board import Board
from crossword.core.lexicon import Lexicon
from crossword.core.moves import Move, MoveList, Play
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.engine.features import FAMILIES, FEATURES, OF_A_LETTER
from crossword.engine.interface import (
    CERTAIN,
    LARGEST_TERM,
    NOT_GOING_OUT,
    POINT,
    STUCK_TILE_TIMES,
    BoardWeights,
    Comparisons,
    Deal,
    EndgameMove,
    EndgameState,
    Numbers,
    Odds,
    Replies,
    Shortfall,
    Valuation,
)
from crossword.engine.readiness import build_id, is_available, is_usable, require
from crossword.errors import CrosswordError, quoted
from crossword.files import MEGABYTE

if TYPE_CHECKING:
    from crossword.engine.endgame.solver import Solver as Solver

# Work is counted in plays found, not in seconds, since a slow machine also compiles slowly.
WORK_OF_A_SEARCH = 300
WORK_OF_A_GAME = 30_000
WORK_OF_COMPILING = 3_000_000
_LIST_TOO_LONG_FOR_PLAIN = 16 * MEGABYTE

_plain_work = 0
_ready = False


def prepare(purpose: str) -> None:
    """Compile the searches if they are not in the cache, or say that `purpose` can't be served."""
    global _ready
    require(purpose)
    if not (_ready or _was_in_cache()):
        from crossword.engine.plays import calls

        board = Board(Rules.load(words=Lexicon(["at"])))
        calls.all_plays(board, RackTiles("AT"), False)
        calls.best_play(board, RackTiles("AT"))
        cache.write(cache.entry_name("compiled", build_id()), b"")
        cache.prune()
    _ready = True


def count_plain_search(plays: int) -> None:
    """Note that the plain search has found so many plays."""
    global _plain_work
    _plain_work += WORK_OF_A_SEARCH + plays


def should_search(rules: Rules, games_ahead: int = 0) -> bool:
    """Should the engine do the next search, rather than plain Python?

    Nobody should wait for a compiler to see a first play. So the engine is used if it is ready, or
    once the plain search would cost about as much as compiling.
    """
    forced = os.environ.get("CROSSWORD_SEARCH", "")
    if forced not in ("", "plain", "compiled"):
        raise CrosswordError(f"CROSSWORD_SEARCH must be plain or compiled, not {quoted(forced)}")
    if forced == "compiled":
        prepare("CROSSWORD_SEARCH=compiled")
    if forced or _ready or not is_available():
        return _ready and forced != "plain"
    heavy = _plain_work + games_ahead * WORK_OF_A_GAME >= WORK_OF_COMPILING
    heavy = heavy or rules.lexicon.size_in_bytes > _LIST_TOO_LONG_FOR_PLAIN
    return (heavy or _was_in_cache()) and is_usable()


def all_plays(board: Board, rack: RackTiles, *, dawg_only: bool = False) -> MoveList[Play]:
    """Every play, best first. With `dawg_only` it searches as it does a very long word list."""
    prepare("the compiled search")
    from crossword.engine.plays.calls import all_plays

    return all_plays(board, rack, dawg_only)


def best_play(board: Board, rack: RackTiles) -> Play | None:
    """The first of `all_plays`, found without finding the rest."""
    prepare("the compiled search")
    from crossword.engine.plays.calls import best_play

    return best_play(board, rack)


def best_move(position: Position, valuation: Valuation) -> Move:
    """The first of `ranked_moves`, found without finding the rest."""
    prepare("playing by equity")
    from crossword.engine.equity import ranking

    return ranking.best_move(position, valuation)


def ranked_moves(position: Position, valuation: Valuation) -> MoveList[Move]:
    """Each play and exchange by equity, best first. With neither, the one move is a pass."""
    prepare("playing by equity")
    from crossword.engine.equity import ranking

    return ranking.ranked_moves(position, valuation)


def shortfalls(
    board: Board, in_bag: int, move: Move, racks: Sequence[RackTiles], valuation: Valuation
) -> list[Shortfall]:
    """How a move, as the table saw it, looks with each of some racks of one size."""
    prepare("inference")
    from crossword.engine.equity.shortfalls import shortfalls

    return shortfalls(board, in_bag, move, racks, valuation)


def positional_move(position: Position, valuation: Valuation) -> Move:
    """The best move with the board's value counted."""
    prepare("reading the board")
    from crossword.engine.positional.calls import positional_move

    return positional_move(position, valuation)


def play_games(rules: Rules, players: Sequence[Valuation | None], seeds: Sequence[int]) -> Numbers:
    """A row of two players' final scores for each seed. One with no valuation is `greedy`."""
    prepare("playing whole games")
    from crossword.engine.games.self_play import play_games

    return play_games(rules, players, seeds)


def compare_moves(rules: Rules, valuation: Valuation, seeds: Iterable[int]) -> list[Comparisons]:
    """For a game of self-play from each seed, the best few moves of each turn, rolled out."""
    prepare("training")
    from crossword.engine.games.comparisons import compare_moves

    return compare_moves(rules, valuation, seeds)


def leads_and_results(rules: Rules, valuation: Valuation, seeds: Iterable[int]) -> Numbers:
    """A row for each turn of self-play: tiles unseen, the mover's lead, and half points won."""
    prepare("a chance of winning")
    from crossword.engine.games.self_play import leads_and_results

    return leads_and_results(rules, valuation, seeds)


def sample_racks(rules: Rules, valuation: Valuation, seed: int, count: int) -> Numbers:
    """So many random racks with their best equities on boards from self-play, a row for each."""
    prepare("training")
    from crossword.engine.games.racks import sample_racks

    return sample_racks(rules, valuation, seed, count)


def tally_racks(valuation: Valuation, samples: Numbers, tally: Numbers) -> None:
    """Add samples to `tally`: a count and a total for each leave, in the order of `multisets`."""
    prepare("training")
    from crossword.engine.games.racks import tally_racks

    tally_racks(valuation, samples, tally)


def rollouts(
    position: Position,
    moves: Sequence[Move],
    valuation: Valuation,
    odds: Odds,
    plies: int,
    *,
    careful: bool = False,
) -> Callable[[Sequence[int], Sequence[Deal]], Numbers]:
    """A function that plays `plies` turns on from some of these legal moves, on any thread.

    It takes the moves' indexes and some deals. For each move and each deal it gives the
    mover's chance of winning, their lead, and two more numbers that `replies_in` reads.
    `careful` ones search an endgame, as the opponent does too if the deal's seed is odd. They note
    no reply there.
    """
    prepare("simulation")
    from crossword.engine.games.rollouts import rollout_function

    return rollout_function(position, moves, valuation, odds, plies, careful)


def replies_in(board: Board, results: Numbers) -> Replies:
    """The opponent's replies in one move's `rollouts`. `board` has that move on it."""
    from crossword.engine.games.rollouts import replies_in

    return replies_in(board, results)


def endgame_solver(start: EndgameState, nodes: int | None) -> "Solver":
    """A solver for one endgame, with a table to suit that many nodes. Close it after use."""
    prepare("solving an endgame")
    from crossword.engine.endgame.solver import Solver

    return Solver(start, nodes)


def graph_size(rules: Rules) -> int:
    """How many slots the word graphs for these rules fill."""
    prepare("building a word graph")
    from crossword.engine.lexicon.build import load_words

    return int(load_words(rules.lexicon, rules.alphabet.letters).node_count)


@lru_cache
def _was_in_cache() -> bool:
    return cache.read(cache.entry_name("compiled", build_id())) is not None
