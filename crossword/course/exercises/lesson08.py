"""Lesson 8: speed."""

# mypy: allow-untyped-decorators

from functools import cache
from string import ascii_uppercase
from types import FrameType
from typing import Any

import numpy as np
from numba import njit

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case
from crossword.course.checking.exercise import Function, Lesson, legal_move
from crossword.course.exercises import array_cases, array_judges, material
from crossword.course.exercises.array_cases import any_board, any_rack, russian, scrabble, small
from crossword.course.finished import player
from crossword.course.finished.player import BLANK, LETTER, ROOT, Array, Tables, graph_arrays
from crossword.course.spying import spying

lesson = Lesson(8)

_PLAIN_SEARCHES = {"find_plays", "graph_plays"}
_OPENINGS = "8H AT", "8F TEAS", "H7 AXE", "8D BEAST"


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


@lesson.exercise(
    cases=lambda: [(0b10,), (0b101010,), (0,), (0b11,), (1 << 26,)],
    generate=lambda draw: (sum({1 << bit for bit in draw.some(lambda: draw.number(0, 26), 0, 6)}),),
    mistake=lambda mask: "".join(
        each for bit, each in enumerate(ascii_uppercase) if mask >> bit & 1
    ),
)
def letters_in(mask: int) -> str:
    """The letters of a mask, in alphabetical order."""
    return "".join(letter for bit, letter in enumerate(ascii_uppercase, 1) if mask & (1 << bit))


def _graph_cases() -> list[Case]:
    english = player.tile_codes(cw.Rules.load())
    lists = ["AT"], ["AT", "ATE"], ["AT", "IT"], ["BAT", "BATS", "CAT", "CATS", "ZA"]
    return [
        *((words, english) for words in lists),
        (["ДА", "ЯД", "ЯМ", "ЯМА"], player.tile_codes(russian().rules)),
    ]


def _without_word_ends(words: list[str], codes: dict[str, int]) -> tuple[Array, Array]:
    children, masks = graph_arrays(words, codes)
    return children, masks & ~1


lesson.part(
    player.graph_arrays,
    cases=_graph_cases,
    generate=lambda draw: (material.words(draw, 1, 8), player.tile_codes(cw.Rules.load())),
    count=40,
    mistake=_without_word_ends,
    judge=array_judges.fault_in_arrays,
)


def _keeping_nothing(tiles: Array, tables: Tables) -> Any:
    return [(0, placed) for _, placed in packed_words(tiles, tables)]


@lesson.exercise(
    cases=lambda: [
        (rack,) for rack in ("AT", "X", "TAE", "ETE", "A?", "??", "?ETA?", "SETATES", "МЯ", "М?")
    ],
    generate=lambda draw: (draw.text("AATTEESSBXZ?", 1, 5),),
    count=30,
    mistake=_keeping_nothing,
    run=array_cases.on_rack,
    judge=array_judges.fault_in_words,
)
def packed_words(tiles: Array, tables: Tables) -> list[tuple[int, int]]:
    """A pair (kept, placed) for each way to spell a word with these tiles."""
    children, masks = tables.children, tables.masks
    found, todo = [], [(ROOT, (1 << len(tiles)) - 1, 0)]
    while todo:
        node, kept, placed = todo.pop()
        if masks[node] & 1:
            found.append((kept, placed))
        letters, blank_tried = masks[node], False
        for place in range(len(tiles)):
            if not kept & (1 << place):
                continue
            tile, rest = tiles[place], kept - (1 << place)
            if tile != BLANK and letters & (1 << tile):
                letters -= 1 << tile  # so that an equal tile is not tried too
                todo.append((children[node, tile], rest, placed * 128 + tile))
            elif tile == BLANK and not blank_tried:
                blank_tried = True
                for letter in range(1, children.shape[1]):
                    if masks[node] & (1 << letter):
                        todo.append((children[node, letter], rest, placed * 128 + BLANK + letter))
    return found


def _boards() -> list[cw.Board]:
    """Tiles at each edge, blanks, a gap between two runs, and a long alphabet."""
    return [
        small("2C AT"),
        small(),
        small("2C aT"),
        small("A1 TA", "A4 ES", "1E AT", "5D sEA"),
        small("F1 bE", "F4 St", "C2 AXE"),
        russian(),
    ]


def _beside_as_zeros(grid: Array, tables: Tables) -> tuple[Array, Array]:
    checks, beside = player.cross_checks(grid, tables)
    return checks, beside.clip(0)


lesson.part(
    player.cross_checks,
    cases=lambda: [(board,) for board in _boards()],
    generate=lambda draw: (any_board(draw),),
    count=20,
    mistake=_beside_as_zeros,
    run=array_cases.on_board,
    judge=array_judges.fault_in_checks,
    compiled=tuple,
)


def _ignoring_the_anchor(start: int, anchor: int, *rest: Any) -> Any:
    return words_from(start, start - 1, *rest)


@lesson.exercise(
    cases=lambda: [
        (small(), "AT", "D2"),
        (small(), "ATE", "B2"),
        (small(), "ATE", "A2"),
        (small("2C AT"), "E", "C2"),
        (small("2C aT"), "BS", "B2"),
        (small("2C AT"), "TAE", "C3"),
        (small("2C AT"), "ETE", "A3"),
        (small("2E EA"), "TS", "D2"),
        (small(), "??", "D2"),
        (small(), "A?", "D2"),
        (scrabble(), "SETATES", "H8"),
        (russian(), "?АМ", "H9"),
        (russian(), "?", "H8"),
        (russian(), "??", "I7"),
    ],
    generate=array_cases.any_start,
    count=40,
    mistake=_ignoring_the_anchor,
    run=array_cases.on_start,
    judge=array_judges.fault_in_start,
    picture=array_cases.start_picture,
    compiled=tuple,
)
@njit
def words_from(
    start: int, anchor: int, line: Array, checks: Array, tiles: Array, tables: Tables
) -> list[tuple[int, int, int]]:
    """(end, kept, placed) for each word that starts on square `start` and covers the anchor."""
    children, masks = tables.children, tables.masks
    found, todo = [], [(start, ROOT, (1 << len(tiles)) - 1, 0)]
    while todo:
        at, node, kept, placed = todo.pop()
        while line[at]:
            node, at = children[node, line[at] & LETTER], at + 1
        if at > anchor and masks[node] & 1:
            found.append((at, kept, placed))
        allowed = masks[node] & checks[at]
        if not allowed:
            continue  # most jobs end here
        letters, blank_tried = allowed, False
        for place in range(len(tiles)):
            if not kept & (1 << place):
                continue
            tile, rest = tiles[place], kept - (1 << place)
            if tile != BLANK and letters & (1 << tile):
                letters -= 1 << tile  # so that an equal tile is not tried too
                todo.append((at + 1, children[node, tile], rest, placed * 128 + tile))
            elif tile == BLANK and not blank_tried:
                blank_tried = True
                for letter in range(1, children.shape[1]):
                    if allowed & (1 << letter):
                        child = children[node, letter]
                        todo.append((at + 1, child, rest, placed * 128 + BLANK + letter))
    return found


def _plays() -> list[Case]:
    written = [
        (small(), "2C AT"),
        (small("2C AT"), "2B BATS"),
        (small("2C AT"), "2C ATE"),
        (small("2C aT"), "3C XA"),
        (small("2C AT"), "E1 TEa"),
        (small(), "2B TAX"),
        (small("3D TA"), "2C TA"),
        (small("2C AT", "E1 TEA"), "3E AX"),
        (small("B4 A", "4E T"), "4B ABET"),
        (scrabble(), "8H ESTATES"),
    ]
    return [(cw.score(board, play).play,) for board, play in written]


lesson.part(
    player.word_points,
    cases=_plays,
    generate=array_cases.any_play,
    count=40,
    mistake=lambda line, end, tiles, beside, *rest: player.word_points(
        line, end, tiles, np.where(beside, beside, -1), *rest
    ),
    run=array_cases.on_play,
    judge=array_judges.fault_in_points,
    picture=lambda play: play.board.show(play),
    compiled=tuple,
)


def _searches() -> list[Case]:
    return [
        (small("2C AT"), "E"),
        (small(), "AT"),
        (small(), "Z"),
        (small("2C AT"), "TAE"),
        (small("2C AT", "C2 AX"), "ETE"),
        (small("2C aT", "C2 aTE"), "A?"),
        (small("A1 TA", "A4 ES", "1E AT", "5D sEA"), "?T?"),
        (small("F1 bE", "F4 St", "C2 AXE"), "ATS"),
        (small("5A TEA"), "SAT"),
        (small("2C TA", "C2 Ta"), "X"),
        (scrabble(), "SETATES"),
        (russian(), "?ЯА"),
    ]


def _across_only(grid: Array, tiles: Array, tables: Tables) -> Any:
    moves = player.grid_moves(grid, tiles, tables)
    return moves[moves[:, 2] == 0]


lesson.part(
    player.grid_moves,
    cases=_searches,
    generate=lambda draw: (any_board(draw), any_rack(draw)),
    count=30,
    mistake=_across_only,
    run=array_cases.on_position,
    judge=array_judges.fault_in_moves,
    helpers=("BIT_NUMBER", "branch", "line_plays", "read_rack"),
    # Over 100,000 plays: an array of a fixed size that holds these will do for a real game.
    compiled=lambda: [(material.board_with("8D RETAINS", "E5 LATERS"), "AERST??")],
)


class _Plain(str):
    """The name of a plain search that an answer called."""


def _watching_for_plain_searches(top_move: Function, position: cw.Position) -> Any:
    called = set()

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        called.add(frame.f_code.co_name)

    with spying(on_event):
        move = top_move(position)
    return _Plain(min(plain)) if (plain := called & _PLAIN_SEARCHES) else move


def _fault_in_top_move(move: object, position: cw.Position) -> str:
    if isinstance(move, _Plain):
        return f"calls {move}, which is the slow search. Get the plays from all_moves."
    if isinstance(move, cw.Play) and isinstance(move := legal_move(move, position), str):
        return move
    plays = reference.find_plays(position.board, position.rack, position.rules.lexicon)
    if plays and move in ("pass", cw.Pass()) and not max(map(reference.play_points, plays)):
        return (
            f"passed, but {plays[0].coordinate} {plays[0].tiles} is a play, though it scores 0.\n"
            "It ties with the pass, and argmax takes the first of those that tie."
        )
    return material.fault_in_choice(move, plays, "pass")


# The lesson's own `tables_for` knows no board but Scrabble's.
lesson.part(
    player.top_move,
    cases=lambda: [
        (cw.Position(board, rack),)
        for board, rack in [
            (scrabble(), "AT"),
            (scrabble(), "Z"),
            (scrabble(), "??"),
            (scrabble("8H AB"), "T"),
            (scrabble("8H TAX"), "ES"),
            (scrabble("8H BE", "H8 BAT"), "X"),
            (scrabble("8H ZEST"), "A"),
        ]
    ],
    generate=lambda draw: (cw.Position(scrabble(draw.one_of(_OPENINGS)), any_rack(draw)),),
    count=12,
    mistake=lambda position: "pass",
    run=_watching_for_plain_searches,
    judge=_fault_in_top_move,
)
