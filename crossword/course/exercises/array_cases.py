"""Lesson 8's cases. Each is told in letters and squares, and becomes arrays only for the call."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

import crossword as cw
from crossword.core.layout import Square
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Function
from crossword.course.finished import player
from crossword.display.html import Html
from crossword.steps.board import anchors
from crossword.steps.sweep import ranked_plays

# Nothing here is the same both ways, so an answer can't mix up rows and columns unseen.
_BOARD = '''
version = 1
name = "small"
title = "A small game"
rack_size = 3
bingo = 15
exchange_minimum = 3
scoreless_limit = 4
stalls_at_zero = true
ending = "tournament"

[board]
centre = "D2"
rows = """
T . d . . t
. t . D . .
d . . . t D
. D . d . .
t . . T . d
"""

[tiles]
'''
_WORDS = (
    "ab abet as at ate ax axe axes base bat bats be beast beat bee best bet east eat eats estate "
    "estates ex sat sea seat see set ta tab tabs tax taxes tea teas tee test zest zeta"
)
_RACK_TILES = "AATTEESSBXZ?"


class Changed(str):
    """What is said, in place of its result, of an answer that changed an argument."""


@cache
def small(*plays: str) -> cw.Board:
    """A board of 5 by 6 with these plays. Its letters have the numbers that the lesson shows."""
    return _with(_small_rules(), plays)


@cache
def scrabble(*plays: str) -> cw.Board:
    """Scrabble's board with these plays, and a few dozen words."""
    return _with(_few_words("scrabble", _WORDS), plays)


@cache
def russian() -> cw.Board:
    """A board whose alphabet is too long for 32 bits."""
    return _with(_few_words("russian", "ад да яд яма ям"), ["8H ЯД"])


@cache
def _few_words(rules: str, words: str) -> cw.Rules:
    return cw.Rules.load(rules, words=cw.Lexicon(words.split()))


@cache
def _small_rules() -> cw.Rules:
    tiles = cw.Rules.load().tiles
    lines = (
        f'"{tile}" = {{ count = {count}, value = {tiles.values[tile]} }}\n'
        for tile, count in tiles.counts.items()
    )
    return replace(cw.Rules.parse(_BOARD + "".join(lines)), words=cw.Lexicon(_WORDS.split()))


def _with(rules: cw.Rules, plays: Iterable[str]) -> cw.Board:
    board = cw.Board(rules)
    for play in plays:
        board = board.place(play)
    return board


def any_rack(draw: Draw, least: int = 1) -> str:
    """Up to three tiles, in no order."""
    return draw.text(_RACK_TILES, least, 3)


def any_board(draw: Draw, board: cw.Board | None = None) -> cw.Board:
    """The small board, or else this one, after a few legal plays."""
    boards = [board or small()]

    def play() -> None:
        if plays := ranked_plays(boards[-1], any_rack(draw, 3)):
            boards.append(boards[-1].place(draw.one_of(plays)))

    draw.some(play, 0, 5)
    return boards[-1]


def any_play(draw: Draw) -> Case:
    """A legal play on the small board."""
    return (
        draw.one_of(
            ranked_plays(any_board(draw), any_rack(draw, 3)) or ranked_plays(small(), "AT")
        ),
    )


def any_start(draw: Draw) -> Case:
    """A board, a rack, and a square on which some play across starts."""
    board, rack = any_board(draw), any_rack(draw, 2)
    starts = sorted({play.start for play in ranked_plays(board, rack) if not play.down})
    return (board, rack, repr(draw.one_of(starts))) if starts else (small(), rack, "D2")


def anchor_from(board: cw.Board, start: Square) -> Square:
    """The first anchor in a square's row that is on it or to its right."""
    return min(each for each in anchors(board) if each.row == start.row and each >= start)


def start_picture(board: cw.Board, rack: str, start: str) -> Html:
    """The board, with a mark on the anchor that the words must cover."""
    square = Square.named(start)
    anchor = anchor_from(board, square)
    caption = (
        f"In row {square.row + 1}, start is {square.column + 1}, anchor is {anchor.column + 1}"
    )
    return board.show(anchors=[anchor], caption=caption)


def numbers_of(tiles: str, rules: cw.Rules) -> np.ndarray:
    """A rack as the compiled search takes it."""
    return np.array([player.tile_codes(rules)[tile] for tile in tiles], np.int64)


def rules_for(rack: str) -> cw.Rules:
    """The game that a rack with no board is from."""
    return (scrabble() if rack.isascii() else russian()).rules


def on_rack(function: Function, rack: str) -> Any:
    """Call a function of `tiles` and `tables`."""
    rules = rules_for(rack)
    return _call(function, tiles=numbers_of(rack, rules), tables=player.tables_for(rules))


def on_board(function: Function, board: cw.Board) -> Any:
    """Call a function of `grid` and `tables`."""
    return _call(function, grid=player.grid_of(board), tables=player.tables_for(board.rules))


def on_position(function: Function, board: cw.Board, rack: str) -> Any:
    """Call a function of `grid`, `tiles` and `tables`."""
    grid, tiles = player.grid_of(board), numbers_of(rack, board.rules)
    return _call(function, grid=grid, tiles=tiles, tables=player.tables_for(board.rules))


def on_start(function: Function, board: cw.Board, rack: str, start: str) -> Any:
    """Call a function that takes what `words_from` does."""
    square, tables = Square.named(start), player.tables_for(board.rules)
    grid, checks, _ = _lines(board, False)
    return _call(
        function,
        start=square.column + 1,
        anchor=anchor_from(board, square).column + 1,
        line=grid[square.row + 1],
        checks=checks[square.row + 1],
        tiles=numbers_of(rack, board.rules),
        tables=tables,
    )


def on_play(function: Function, play: cw.Play) -> Any:
    """Call a function that takes what `word_points` does."""
    rules, packed = play.board.rules, 0
    r, c = play.start.transposed() if play.down else play.start
    for tile in play.placed.values():
        packed = packed * 128 + player.tile_codes(rules)[tile]
    (grid, _, beside), tables = _lines(play.board, play.down), player.tables_for(rules)
    return _call(
        function,
        line=grid[r + 1],
        end=c + 1 + len(play.tiles),
        tiles=packed,
        beside=beside[r + 1],
        premiums=tables.premiums[int(play.down), r + 1],
        tables=tables,
    )


@cache
def _lines(board: cw.Board, down: bool) -> tuple[np.ndarray, ...]:
    """The grid, turned for plays down, with its two arrays from `cross_checks`."""
    grid = player.grid_of(board).T.copy() if down else player.grid_of(board)
    plain = getattr(player.cross_checks, "py_func", player.cross_checks)  # it saves a compile
    return grid, *plain(grid, player.tables_for(board.rules))


def _call(function: Function, **arguments: Any) -> Any:
    """The result on copies of the arguments. A player uses each of them again and again."""
    copies = deepcopy(arguments)
    result = function(*copies.values())
    for name, before in arguments.items():
        pairs = zip(before, copies[name], strict=True) if name == "tables" else ()
        if not all(np.array_equal(*each) for each in pairs or [(before, copies[name])]):
            return Changed(f"changed `{name}`, which its caller still needs. Work on a copy.")
    return result
