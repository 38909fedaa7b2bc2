"""The figure in which a reader clicks the tiles to keep."""

import json

from crossword.course.figures.leave_picker import LeavePicker
from crossword.course.finished.player import leave_table

TERMS = {"S": 8, "Q": -10, "U": -5, "QU": 18, "SS": -9}


def test_it_opens_on_the_best_leave_and_accounts_for_it():
    picker = LeavePicker("suqs", TERMS, leave_table)
    assert picker.state.account().text.splitlines() == [
        "Keeping QSU is worth +11.0",
        "Term  Points",
        "QU  +18.0",
        "Q  -10.0",
        "S  +8.0",
        "U  -5.0",
    ]
    assert "Keeping QSU" in picker.still()


def test_a_click_keeps_a_tile_or_gives_it_up():
    picker = LeavePicker("QSSU", TERMS, leave_table)
    picker.act("toggle", 2)
    assert "Keeping QSSU is worth +10.0" in picker.page
    assert "S, 2 times  +16.0" in picker.state.account().text
    picker.act("toggle", 0)
    assert "Keeping SSU is worth +2.0" in picker.page


def test_the_smallest_terms_share_a_row():
    picker = LeavePicker("ABCDEFG", dict.fromkeys([*"ABCDEFG", "AB", "AC"], 1), leave_table)
    assert picker.state.account().text.endswith("G  +1.0\n2 more  +2.0")


def test_any_text_can_be_typed_as_a_rack():
    picker = LeavePicker("QU", TERMS, leave_table)
    for text, rack in ("", ""), ("<b>1 ?é", "?B"), ("zyxwvutsr", "TUVWXYZ"):
        picker.act("type_rack", text)
        assert picker.state.rack == rack
        assert "Keeping nothing is worth +0.0" in json.dumps(picker.view())
