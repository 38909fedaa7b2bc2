from crossword.course import lesson_board, notebook_board
from crossword.steps.board import anchors, cross_check


def test_anchors_and_cross_checks():
    board = lesson_board()
    assert [cross_check(board, board.square(name)) for name in ("B2", "C2")] == ["MNX", "ABMO"]
    assert len(anchors(notebook_board())) == 54
