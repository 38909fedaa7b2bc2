"""A board's anchors, cross-checks and rows, in any alphabet."""

from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.steps.row import BORDER, Row


def anchors(board: Board) -> list[Square]:
    """The empty squares that touch a tile. On an empty board, the centre.

    >>> anchors(cw.Board().place("8H AT"))
    [H7, I7, G8, J8, H9, I9]
    """
    if not board.tiles:
        return [board.rules.layout.centre]
    touching = {near for square in board.tiles for near in square.neighbours()}
    return [s for s in board.premiums if s in touching and s not in board.tiles]


def cross_check(board: Board, square: Square, down: bool = False) -> str:
    """The letters that a play in this direction may put on the square.

    >>> board = cw.Board().place("8H OX")
    >>> cross_check(board, board.square("I9"))
    'IU'
    """
    letters, lexicon = board.rules.alphabet.letters, board.rules.lexicon
    before, after = board.around(square, not down)
    if not (before or after):
        return letters
    return "".join(letter for letter in letters if lexicon.is_word(before + letter + after))


def cross_checks(board: Board, down: bool = False) -> dict[Square, str]:
    """Every anchor, with the letters that a play in this direction may put there.

    >>> board = cw.Board().place("8H OX")
    >>> cross_checks(board)[board.square("I9")]
    'IU'
    """
    return {square: cross_check(board, square, down) for square in anchors(board)}


def rows(board: Board, down: bool = False) -> list[Row]:
    """The board's rows, ready to search. For plays down, they are its columns.

    >>> rows(cw.Board().place("8H OX"))[8]
    Row(squares='|...............|', anchors={8: 'DEFHMNPRSWXY', 9: 'IU'})
    """
    lines = board.columns if down else board.rows
    allowed: list[dict[int, str]] = [{} for _ in lines]
    for square, letters in cross_checks(board, down).items():
        line, place = square.transposed() if down else square
        allowed[line][place + 1] = letters
    return [Row(BORDER + line + BORDER, allowed[i]) for i, line in enumerate(lines)]
