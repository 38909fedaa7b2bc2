"""The exercises of lesson 3: anchors, transposing, single tiles and the first play."""

from collections.abc import Sequence
from typing import Any

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe, difference
from crossword.course.checking.exercise import Lesson
from crossword.course.examples import lesson_board
from crossword.course.exercises import material
from crossword.course.exercises.material import board_with as _board
from crossword.display.html import Html
from crossword.steps.board import anchors
from crossword.steps.row import Row

lesson = Lesson(3)


_GRIDS = (["A."], [".", "A"], ["...", ".A.", "..."], ["AT.", "..."], ["...", "...", "..."])


def _off_the_grid(lines: list[str]) -> set[tuple[int, int]]:
    """Forgets that a neighbour may not be on the board."""
    framed = [
        "." * (len(lines[0]) + 2),
        *(f".{line}." for line in lines),
        "." * (len(lines[0]) + 2),
    ]
    return {(r - 1, c - 1) for r, c in reference.find_anchors(framed)}


def _judge_anchors(found: Any, lines: list[str]) -> str:
    """Squares go in sets and dictionaries, so here a list will not do for a pair."""
    right, said = reference.find_anchors(lines), f"returned {describe(found)}"
    if sorted(map(tuple, found)) != sorted(right):
        return f"{said}\nbut should return {describe(right)}{difference(found, right)}"
    if not all(isinstance(square, tuple) for square in found):
        return f"{said}\nThe squares are right, but write each as (r, c), and not as [r, c]."
    return ""


lesson.part(
    reference.find_anchors,
    cases=lambda: [(list(lines),) for lines in [*_GRIDS, cw.Board().rows, lesson_board().rows]],
    mistake=_off_the_grid,
    generate=lambda draw: (material.grid(draw),),
    judge=_judge_anchors,
    picture=lambda lines: material.grid_picture(lines, reference.find_anchors(lines)),
)


def _gap_in_a_grid(draw: Draw) -> Case:
    above, below = material.line(draw, 0, 5).replace("..", "E"), material.line(draw, 0, 4)
    c, after = draw.number(0, 2), draw.number(0, 1)
    lines = ["." * c + tile + "." * after for tile in f"{above}.{below.replace('..', 'T')}"]
    return lines, len(above), c


def _gaps() -> list[Case]:
    columns = [("A.", 1), (".T", 0), ("JAG.", 3), ("A..T", 1), ("A.BE.CH.D", 4), (".", 0)]
    return [(list(column), r, 0) for column, r in columns]


lesson.part(
    reference.above_and_below,
    cases=_gaps,
    mistake=lambda lines, r, c: tuple(run[::-1] for run in reference.above_and_below(lines, r, c)),
    generate=_gap_in_a_grid,
    picture=lambda lines, r, c: material.grid_picture(lines, [(r, c)]),
)


def _line_of(lines: Sequence[str], r: int) -> Case:
    return list(lines), r, reference.find_anchors(lines), cw.Lexicon.load()


def _any_line(draw: Draw) -> Case:
    lines = material.grid(draw)
    return _line_of(lines, draw.number(0, len(lines) - 1))


def _forgets_the_border(lines: list[str], r: int, anchors: Any, lexicon: cw.Lexicon) -> Row:
    row = reference.make_row(lines, r, anchors, lexicon)
    return Row(row.squares, {square - 1: letters for square, letters in row.anchors.items()})


lesson.part(
    reference.make_row,
    cases=lambda: [*(_line_of(lines, 0) for lines in _GRIDS), _line_of(lesson_board().rows, 1)],
    mistake=_forgets_the_border,
    generate=_any_line,
    key=lambda row: (
        isinstance(row, Row),
        row.squares,
        {s: sorted(fit) for s, fit in row.anchors.items()},
    ),
    picture=lambda lines, r, anchors, lexicon: material.grid_picture(lines, anchors),
)


def _searches() -> list[Case]:
    small = [
        (["O."], "X"),
        (["..", "O."], "X"),
        (["...", "...", "..."], "OX"),
        (["B.", ".."], "AT"),
    ]
    cases = [*small, (list(lesson_board().rows), "ABCEHKN")]
    return [(lines, rack, cw.Lexicon.load()) for lines, rack in cases]


lesson.part(
    reference.plays_across,
    cases=_searches,
    mistake=lambda *case: [(r, c + 1, word) for r, c, word in reference.plays_across(*case)],
    generate=lambda draw: (material.grid(draw), material.rack(draw, 1, 3), cw.Lexicon.load()),
    key=sorted,
    picture=lambda lines, *_: material.grid_picture(lines),
)


def _whole_boards() -> list[Case]:
    cases = [
        (_board("8H O"), "X"),
        (_board("8G O"), "X"),
        (_board(), "OX"),
        (_board("8H AT", "H8 AH"), "A"),
        (_board("8H BE", "H8 BY"), "E"),
        (_board("8H BE", "H8 BY"), "?"),
        (lesson_board(), "ABCEHKN"),
    ]
    return [(board, rack, cw.Lexicon.load()) for board, rack in cases]


def _drops_every_single_tile(board: cw.Board, rack: str, lexicon: cw.Lexicon) -> list[cw.Play]:
    plays = reference.find_plays(board, rack, lexicon)
    return [play for play in plays if not play.down or play.tiles_placed > 1]


lesson.part(
    reference.find_plays,
    cases=_whole_boards,
    mistake=_drops_every_single_tile,
    generate=lambda draw: (material.board(draw), material.rack(draw, 1, 2), cw.Lexicon.load()),
    count=40,
    key=material.as_written,
    picture=lambda board, *_: material.close_up(board),
)


def _opening_picture(rack: str) -> Html:
    board, words = cw.Board(), cw.rack_words(rack)
    caption = f"{rack} spells {', '.join(words[:8]) or 'nothing'}{', …' if words[8:] else ''}"
    return board.show(anchors=anchors(board), rows=range(7, 10), caption=caption)


@lesson.exercise(
    cases=lambda: [(rack,) for rack in ["OX", "QV", "AH", "CAT", "LETTERS", "QUIZZED"]],
    mistake=lambda rack: sum(len(word) for word in cw.rack_words(rack)),
    generate=lambda draw: (material.rack(draw, 1, 6, blanks=0),),
    picture=_opening_picture,
    forbidden=("search.all_plays.", "steps.sweep.", "course.reference.find_plays."),
)
def count_openings(rack: str) -> int:
    """How many plays this rack has on an empty board."""
    return 2 * sum(len(word) for word in cw.rack_words(rack))
