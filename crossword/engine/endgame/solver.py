"""Driving the endgame search from Python: deepening it, stopping it, and reading off its move."""

import math
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from crossword.core.moves import Pass
from crossword.core.tiles import MAX_RACK
from crossword.engine.compiling import new_record
from crossword.engine.endgame.alpha_beta import search_root
from crossword.engine.endgame.state import (
    INFINITE,
    MAX_DEPTH,
    MEMORY_ENTRIES,
    PASSES_THAT_END_A_SEARCH,
    SCORED,
    Endgame,
)
from crossword.engine.interface import EndgameMove, EndgameState
from crossword.engine.plays.calls import this_thread
from crossword.engine.table.codec import subrack_of
from crossword.engine.table.rack import SUBRACKS

Progress = Callable[[int], object]

_POLL_SECONDS = 0.02
_ENTRIES_A_NODE = 2
_SLOTS_OF_SUBRACKS = (np.arange(SUBRACKS)[:, None] >> np.arange(MAX_RACK)) & 1


class Solver:
    """One endgame and the positions that follow it, or many, which share a transposition table."""

    def __init__(self, start: EndgameState, nodes: int | None) -> None:
        rules, self._thread = start.board.rules, ThreadPoolExecutor(1)
        self._work, self._game = this_thread.workspace_for(rules), new_record(Endgame)
        entries = MEMORY_ENTRIES if nodes is None else 1 << (_ENTRIES_A_NODE * nodes).bit_length()
        self._game.memory_mask = min(entries, MEMORY_ENTRIES) - 1
        self._game.passes_allowed = min(PASSES_THAT_END_A_SEARCH, rules.scoreless_limit)
        self._keys = {start.racks: 0}
        self._set_racks(start)
        self.solve(start, None, -math.inf)  # compiles, off the caller's clock

    @property
    def nodes(self) -> int:
        """How many positions have been searched."""
        return int(self._game.nodes)

    def close(self) -> None:
        """Stop the search, if an interrupt left it running."""
        self._game.node_limit = 0
        self._thread.shutdown()

    def solve(
        self, at: EndgameState, nodes: int | None, deadline: float, done: Progress = lambda _: None
    ) -> EndgameMove:
        """The best move that so many more nodes can find by the deadline."""
        game, limit, value = self._game, INFINITE if nodes is None else self.nodes + nodes, 0
        for depth in range(1, MAX_DEPTH + 1):
            budget = (limit, deadline) if depth > 1 else (INFINITE, math.inf)  # always give a move
            found = self._search(at, (depth, -INFINITE, INFINITE), *budget, done)
            value = value if game.stopped else found
            proved = not (game.stopped or game.guesses)
            if proved or game.stopped or time.monotonic() > deadline:
                break
        rack = at.racks[at.player]
        if game.best.tiles:
            play = self._work.codec.play(at.board, rack, int(game.best.head), int(game.best.tiles))
            return EndgameMove(play, value, proved)
        return EndgameMove(Pass(at.board.rules.alphabet.show(rack)), value, proved)

    def compare(
        self,
        at: EndgameState,
        target: int,
        nodes: int,
        deadline: float,
        done: Progress = lambda _: None,
    ) -> int | None:
        """Is another endgame's value below `target` (-1), equal (0) or above (1)? None if unproved.

        That is far less work than finding the value, since alpha and beta start close together.
        Only a proof is wanted, so it goes to full depth at once. The table keeps what a stopped
        search has proved, so asking again carries on.
        """
        self._set_racks(at)
        task = MAX_DEPTH, target - 1, target + 1
        value = self._search(at, task, self.nodes + nodes, deadline, done)
        proved = not (self._game.stopped or self._game.guesses)
        return (value > target) - (value < target) if proved else None

    def _set_racks(self, start: EndgameState) -> None:
        """Give each side its tiles. The table knows them only by their slots, so by a key too."""
        self._racks, values = start.racks, start.board.rules.tiles.values
        self._game.racks_key = self._keys.setdefault(start.racks, _any_key(len(self._keys)))
        for player, rack in enumerate(start.racks):
            side = self._game.sides[player]
            side.tiles[: len(rack)] = self._work.codec.rack(rack)
            side.points[:] = _SLOTS_OF_SUBRACKS[:, : len(rack)] @ [values[tile] for tile in rack]

    def _search(
        self,
        at: EndgameState,
        task: tuple[int, int, int],
        limit: int,
        deadline: float,
        done: Progress,
    ) -> int:
        """One search, with a depth, alpha and beta. It has its own thread, so as to be stopped."""
        work, game, (board, player, racks, passes, _) = self._work, self._game, at
        subracks = [subrack_of(self._racks[seat], racks[seat]) for seat in (player, 1 - player)]
        passes = min(PASSES_THAT_END_A_SEARCH, passes)
        node = np.array([player, *subracks, passes, *_scores_to_follow(at), *task], np.int64)
        game.node_limit, game.stopped, game.guesses, counted = limit, 0, 0, self.nodes
        start = work.words, work.table, game, work.codec.board(board), node
        running = self._thread.submit(search_root, *start)
        while not wait([running], _POLL_SECONDS).done:
            done(self.nodes - counted)
            counted = self.nodes
            if time.monotonic() > deadline:
                game.node_limit = 0
        return running.result()


def _scores_to_follow(at: EndgameState) -> tuple[int, int]:
    """The scores with the mover's first, if a later 0–0 would change what one pass does."""
    rules = at.board.rules
    if rules.stalls_at_zero or rules.scoreless_limit > 1 or max(at.scores) > 0:
        return SCORED, SCORED
    return at.scores[at.player], at.scores[1 - at.player]


def _any_key(number: int) -> int:
    return random.Random(number).getrandbits(63)
