import pytest

import crossword as cw
from crossword.course import lesson_board, search_stepper


def test_the_stepper_finds_what_the_search_finds():
    board = lesson_board()
    stepper = search_stepper(board, "ABCEHKN", row=2)
    found = [step.word for step in stepper.steps if step.kind == "word"]
    plays = cw.all_plays(board, "ABCEHKN")
    assert sorted(found) == sorted(p.tiles for p in plays if p.start.row == 1 and not p.down)
    assert "BACKBENCH" in found


def test_every_kind_of_step_is_told():
    stepper = search_stepper(lesson_board(), "ABN?", row=2)
    first = {step.kind: index for index, step in reversed(list(enumerate(stepper.steps)))}
    told = {}
    for kind, index in first.items():
        stepper.go_to(index)
        told[kind] = stepper.page
    assert len(told) == 9
    assert "The search is over" in told["end"]
    assert "fails the cross-check on B2, which allows M N X" in told["refused"]
    assert "Backtrack" in told["back"]


def test_a_row_with_no_anchor():
    with pytest.raises(cw.CrosswordError, match="no anchor"):
        search_stepper(cw.Board(), "AT", row=1)
