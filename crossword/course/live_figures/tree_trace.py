"""The nodes of a small game tree that an alpha-beta search visits, whatever form it has."""

import math
import random
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from crossword.core.tiles import from_rack
from crossword.course.figures.game_tree import Branch
from crossword.course.finished.player import Move, State, deal, in_order, tile_codes
from crossword.course.spying import arguments, spying

AlphaBeta = Callable[[State, Callable[[State], list[Move]]], float]


def our_visits(node: Branch, alpha: float = -math.inf, beta: float = math.inf) -> Iterator[Branch]:
    """Those that alpha-beta needs. Both limits are from the first mover's side."""
    yield node
    for child in node.children:
        yield from our_visits(child, alpha, beta)
        if node.is_yours:
            alpha = max(alpha, child.value)
        else:
            beta = min(beta, child.value)
        if alpha >= beta:
            return


def visits_by(alpha_beta: AlphaBeta, root: Branch) -> tuple[list[Branch], float]:
    """Those that the function visits when it is given only the tree's moves, and its result.

    It visits a node when it asks for the moves there, or makes the move that ends the game there.
    """
    start = deal(root.game.position, random.Random(0))
    nodes, visits, made = {_key(start): root}, [root], list[Any]()

    def moves_of(state: State) -> list[Move]:
        visits.append(node := nodes[_key(state)])
        return [_move(child) for child in node.children]

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if frame.f_code.co_name != "after":
            return
        if event == "call":
            made[:] = arguments(frame)[:2]
        elif event == "return" and result is not None:
            choices = nodes[_key(made[0])].children
            node = next(child for child in choices if _move(child) == tuple(made[1]))
            nodes[_key(result)] = node  # two lines may reach one state, and this is the latest
            if not node.children:
                visits.append(node)

    with spying(on_event):
        result = alpha_beta(start, moves_of)
    return list(dict.fromkeys(visits)), float(result)


def _key(state: State) -> object:
    return state.grid.tobytes(), state.rack, state.other_rack, state.lead, state.scoreless


def _move(node: Branch) -> Move:
    """The move that led to a node. Asking the search for it would take a second in a browser."""
    assert node.parent
    rack = list(in_order(node.parent.game.position.rack_tiles))
    if not (play := node.play):
        return Move(0, 2 ** len(rack) - 1, 0, 0, 0, 0)
    codes, tiles = tile_codes(play.board.rules), 0
    for tile in play.placed.values():
        rack[rack.index(from_rack(tile))] = ""
        tiles = 128 * tiles + codes[tile]
    kept = sum(1 << place for place, tile in enumerate(rack) if tile)
    line, first = reversed(play.start) if play.down else play.start
    return Move(play.score, kept, int(play.down), line + 1, first + len(play.tiles) + 1, tiles)
