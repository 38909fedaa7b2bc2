"""Lesson 8: speed."""

from functools import cache
from typing import Any

import numpy as np

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import small_game
from crossword.course.exercises.lesson07 import judge_top_move
from crossword.course.finished import player
from crossword.course.finished.player import BLANK, Tables, graph_arrays

lesson = Lesson(8)


@lesson.given
@cache
def tile_codes(rules: cw.Rules) -> dict[str, int]:
    """The number of each tile."""
    codes = {letter: code for code, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1)}
    blanks = {letter.lower(): BLANK + code for letter, code in codes.items()}
    return codes | blanks | {"?": BLANK, ".": 0}


@lesson.given
@cache
def tables_for(rules: cw.Rules) -> Tables:
    """The tables of a game. They take a few seconds, so they are made once."""
    codes = tile_codes(rules)
    children, masks = graph_arrays(sorted(rules.lexicon.words), codes)
    values = np.zeros(2 * BLANK, np.int64)
    for tile, value in rules.tiles.values.items():
        values[codes[tile]] = value
    premiums = np.ones((2, 17, 17, 2), np.int64)
    for (r, c), premium in rules.layout.premiums.items():
        premiums[:, r + 1, c + 1] = premium  # the board is the same both ways
    return Tables(children, masks, values, premiums, (8, 8), 7, 50)


def _search_case(position: cw.Position) -> Case:
    codes = player.tile_codes(position.rules)
    tiles = np.array([codes[tile] for tile in position.rack_tiles])
    return player.grid_of(position.board), tiles, player.tables_for(position.rules)


def _any_search(draw: Draw) -> Case:
    return _search_case(small_game.position(draw))


def _sorted_moves(moves: Any) -> Any:
    return sorted(moves)


lesson.part(
    player.cross_checks,
    cases=tuple,
    generate=lambda draw: _any_search(draw)[::2],
    count=20,
    mistake=lambda grid, tables: (grid, grid),
    compiled=tuple,
)
lesson.part(
    player.grid_moves,
    cases=tuple,
    generate=_any_search,
    count=20,
    mistake=lambda grid, tiles, tables: [],
    key=_sorted_moves,
    helpers=("BIT_NUMBER", "branch", "line_plays", "read_rack"),
    compiled=lambda: [_search_case(cw.Position(cw.Board(), "AEINRS?"))],
)
lesson.part(
    player.top_move,
    cases=lambda: [(cw.Position(cw.Board(cw.Rules.load(words=cw.Lexicon(["at"]))), "AT"),)],
    mistake=lambda position: "pass",
    judge=judge_top_move,
)
