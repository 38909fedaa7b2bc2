"""The exercises of lesson 2: anchors, cross-checks, left parts and extending right."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

import crossword as cw
from crossword.core.layout import Square
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson
from crossword.course.examples import lesson_board
from crossword.course.exercises import material
from crossword.course.figures.rows import show_row
from crossword.display.html import Html
from crossword.steps.board import rows
from crossword.steps.row import Row

lesson = Lesson(2)


def _lone_row(squares: str) -> Row:
    """A row with nothing above it or below it."""
    anchors = [
        i
        for i in range(1, len(squares) - 1)
        if squares[i] == "." and (squares[i - 1].isalpha() or squares[i + 1].isalpha())
    ]
    return Row(squares, dict.fromkeys(anchors, ascii_uppercase))


def _fitting_cases() -> list[tuple[str, str, cw.Lexicon]]:
    lexicon = lesson_board().rules.lexicon
    columns = [("", "U"), ("", "Y"), ("B", ""), ("C", "T"), ("", ""), ("V", ""), ("BE", "CH")]
    return [(above, below, lexicon) for above, below in columns]


def _column_picture(above: str, below: str, lexicon: cw.Lexicon) -> Html:
    """The tiles in column H, and the gap between them with its cross-check."""
    column, gap = f"{above}.{below}", Square(len(above), 7)
    board = cw.Board().with_tiles({Square(i, gap.column): tile for i, tile in enumerate(column)})
    allowed = {gap: reference.letters_that_fit(above, below, lexicon)}
    return board.show(anchors=allowed, rows=range(1, max(2, len(column)) + 1))


lesson.part(
    reference.letters_that_fit,
    cases=_fitting_cases,
    mistake=lambda above, below, lexicon: "".join(
        letter for letter in ascii_uppercase if lexicon.is_word(above + letter + below)
    ),
    generate=lambda draw: (draw.text("ABCTe", 0, 2), draw.text("TESHa", 0, 2), cw.Lexicon.load()),
    key=lambda letters: "".join(sorted(letters)),
    picture=_column_picture,
)


def _room_cases() -> Iterator[tuple[Row, int]]:
    short = map(_lone_row, ["|.A|", "|...A|", "|A...B|", "|A.....B|"])
    for row in [*short, *rows(lesson_board())[:4]]:
        for anchor in row.anchors:
            yield row, anchor


def _room_picture(row: Row, anchor: int) -> Html:
    return show_row(row, caption=f"The anchor on square {anchor}")


def _every_empty_square(row: Row, anchor: int) -> int:
    """Walks straight over other anchors."""
    return anchor - len(row.squares[:anchor].rstrip("."))


def _row_and_anchor(draw: Draw) -> tuple[Row, int]:
    row = material.row(draw)
    return row, draw.one_of(list(row.anchors))


lesson.part(
    reference.room_on_left,
    cases=_room_cases,
    mistake=_every_empty_square,
    generate=_row_and_anchor,
    picture=_room_picture,
)


def _with_prefixes(*case: Any) -> Case:
    """A case that ends with a rack, with that rack's prefixes after it."""
    return *case, reference.rack_prefixes(case[-1], cw.Lexicon.load())


def _left_part_cases() -> Iterator[Case]:
    yield _with_prefixes(_lone_row("|.A|"), 1, "T")
    yield _with_prefixes(_lone_row("|BE.|"), 3, "T")
    yield _with_prefixes(_lone_row("|..A|"), 2, "AT")
    yield _with_prefixes(_lone_row("|A.BE.|"), 5, "T")
    yield _with_prefixes(_lone_row("|A....B|"), 5, "CAT")


def _one_tile_from_the_board(row: Row, anchor: int, rack: str, prefixes: dict[str, str]) -> Any:
    tile = row.tile(anchor - 1)
    return {tile: rack} if tile else reference.left_parts(row, anchor, rack, prefixes)


lesson.part(
    reference.left_parts,
    cases=_left_part_cases,
    mistake=_one_tile_from_the_board,
    generate=lambda draw: _with_prefixes(*_row_and_anchor(draw), material.rack(draw, 1, 3)),
    key=lambda found: {left: sorted(rest + "") for left, rest in found.items()},
    picture=lambda row, anchor, *_: _room_picture(row, anchor),
)


def _extending_cases() -> list[Case]:
    row = rows(lesson_board())[1]
    cases = [
        (_lone_row("|CA...|"), 3, "CA", "T"),
        (_lone_row("|BE...|"), 3, "BE", "T"),  # the left part is a word, but not a play
        (_lone_row("|CA...|"), 3, "CA", "TS"),
        (_lone_row("|BA...|"), 3, "BA", "L"),  # BALL needs the tile twice
        (_lone_row("|BA...|"), 3, "BA", "LL"),
        (_lone_row("|CA.|"), 3, "CA", "TS"),  # CATS runs off the board
        (_lone_row("|CA.S.|"), 3, "CA", "T"),  # CAT can't stop beside the S
        (_lone_row("|CA.H.|"), 3, "CA", "TS"),
        (row, 2, "A", "HN"),  # AH fails the cross-check
        (row, 9, "BE", "ABCEHKN"),
        (row, 13, "B", "ACEHKN"),
        (row, 3, "", "ABCEHKN"),
        (_lone_row("|O.|"), 2, "O", "X?"),
        (_lone_row("|.x|"), 1, "", "O"),
        (_lone_row("|QU..|"), 3, "QU", "??"),
    ]
    return [(row, at, at, left, rack, cw.Lexicon.load()) for row, at, left, rack in cases]


def _extending_picture(row: Row, anchor: int, square: int, left: str, rack: str, _: object) -> Html:
    return show_row(row, anchor - len(left), left, caption=f"Anchor {anchor}, rack {rack}")


def _word_begun(draw: Draw) -> Case:
    """An anchor with one of its left parts, and the tiles that are left."""
    (row, anchor), lexicon = _row_and_anchor(draw), cw.Lexicon.load()
    rack = material.rack(draw, 1, 4)
    lefts = reference.left_parts(*_with_prefixes(row, anchor, rack))
    return row, anchor, anchor, *draw.one_of(list(lefts.items())), lexicon


lesson.part(
    reference.extend_right,
    cases=_extending_cases,
    mistake=lambda row, anchor, *rest: reference.extend_right(row, anchor - 1, *rest),
    generate=_word_begun,
    count=200,
    key=sorted,
    picture=_extending_picture,
)


def _whole_row(row: Row, rack: str) -> Case:
    lexicon = cw.Lexicon.load()
    return row, rack, lexicon, reference.rack_prefixes(rack, lexicon)


def _row_cases() -> Iterator[Case]:
    yield _whole_row(_lone_row("|O.|"), "X")
    yield _whole_row(_lone_row("|.X|"), "O")
    yield _whole_row(_lone_row("|..T.|"), "AC")
    yield _whole_row(_lone_row("|..L|"), "EL")  # the left part's tiles are no longer on the rack
    yield _whole_row(rows(lesson_board())[1], "ABCEHKN")


def _keeps_the_whole_rack(row: Row, rack: str, lexicon: cw.Lexicon, prefixes: Any) -> Any:
    return reference.row_plays(row, rack, lexicon, dict.fromkeys(prefixes, rack))


lesson.part(
    reference.row_plays,
    cases=_row_cases,
    mistake=_keeps_the_whole_rack,
    generate=lambda draw: _whole_row(material.row(draw), material.rack(draw, 1, 3)),
    key=sorted,
    picture=lambda row, *_: show_row(row),
)
