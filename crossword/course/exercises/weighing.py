"""What the checks of lessons 10 and 11 share: small states, and moves put into words."""

import inspect
import random
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import crossword as cw
from crossword.core.moves import Move as MadeMove
from crossword.course.checking.cases import Draw
from crossword.course.checking.exercise import Function
from crossword.course.exercises import small_game
from crossword.course.finished import player
from crossword.course.finished.player import Move, State, Values
from crossword.display.html import Html, stacked, table

CLOSE = 0.011  # an equity may be rounded to two places


@cache
def small_rules(**changes: Any) -> cw.Rules:
    """The small game, with some of its rules changed."""
    return replace(small_game.rules(), **changes)


def state(plays: str, rack: str, other_rack: str, bag: str, **changes: Any) -> State:
    """A state of the small game. `plays` has commas between them."""
    board = _board(small_game.rules(), filter(None, plays.split(", ")))
    made = State(board.rules, player.grid_of(board), rack, other_rack, bag)
    return made._replace(**changes)


def _board(rules: cw.Rules, plays: Iterable[str]) -> cw.Board:
    board = cw.Board(rules)
    for play in plays:
        board = board.place(play)
    return board


def dealt(draw: Draw, least: int = 0) -> State:
    """A state from a small game, with at least this many tiles in the bag."""
    position = small_game.position(draw, least)
    return player.deal(position, random.Random(draw.number(0, 9)))._replace(scoreless=0)


def board_of(state: State) -> cw.Board:
    """The state's grid, as a board."""
    tiles = {code: tile for tile, code in player.tile_codes(state.rules).items()}
    rows = ["".join(tiles[code] for code in row) for row in state.grid[1:-1, 1:-1].tolist()]
    return cw.Board(state.rules, rows=rows)


def picture(state: State, *_: object) -> Html:
    """The board, with the rest of the state beneath it."""
    rest = state.rack, state.other_rack, state.bag or "empty", state.lead
    headings = "rack", "other_rack", "bag", "lead", "exchange_minimum"
    return stacked(board_of(state).show(), table(headings, [(*rest, state.rules.exchange_minimum)]))


def named(state: State, move: Move) -> str:
    """The move as a player would write it."""
    return str(player.as_played(move, state.grid, state.rack, board_of(state)))


def leave(state: State, move: Move) -> str:
    """The tiles that the move keeps."""
    return player.tiles_in(state.rack, move.kept)


def worth(tiles: str, leaves: Values) -> float:
    """What these sorted tiles are worth together."""
    return sum(leaves.get(each, 0) for each in player.subsets(tiles))


def plays(state: State, moves: Iterable[Move]) -> dict[tuple[bytes, int, str], Move]:
    """The plays among the moves, by what they do. Searches may number one play differently."""
    return {
        (player.grid_after(state.grid, move).tobytes(), move.points, leave(state, move)): move
        for move in moves
        if move.tiles
    }


def beside(answer: Function, name: str) -> Any:
    """What a name means where the answer was written: the reader's own part, or their values."""
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    return names.get(name, getattr(player, name))


def with_values(position: cw.Position) -> cw.Position:
    """A small position under Scrabble's name, so that `learned` has values for it."""
    board = cw.Board(small_rules(name="scrabble"), rows=position.board.rows)
    return cw.Position(board, position.rack, scores=position.scores, bag_size=position.bag_size)


def fault_in_equity(move: MadeMove, position: cw.Position, leaves: Values) -> str:
    """What is wrong with a move that should have the best equity. The bag is not empty."""
    state = player.deal(position, random.Random(0))
    best, most = player.best_by_equity(state, leaves)
    if not best.tiles and leave(state, best) == state.rack:
        return ""  # only a pass is legal
    if isinstance(move, cw.Pass):
        return f"passed, but {named(state, best)} has an equity of {most:g}"
    equity = move.score + worth(player.in_order(move.leave), leaves)
    if equity < most - 2 * CLOSE:
        return (
            f"returned {move}, which has an equity of {equity:.2f} by your learned values\n"
            f"but {named(state, best)} has {most:.2f}"
        )
    return ""
