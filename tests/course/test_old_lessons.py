"""A reader's copies of the first release's lessons 0 to 5 still run, solved or not."""

import json
import re

import pytest

from crossword.course.player import exam
from tests.course.readers import Notebook, label_in, solution
from tests.support import ROOT

pytestmark = pytest.mark.slow

CODE = json.loads((ROOT / "tests/samples/version-1-lessons.json").read_text("utf-8"))


@pytest.mark.parametrize("status", ["not tried yet", "correct"])
def test_they_run_in_order(status, player_file, monkeypatch):
    positions = exam._positions()[:2]
    monkeypatch.setattr(exam, "_positions", lambda: positions)
    monkeypatch.chdir(player_file.parent)
    for lesson, cells in enumerate(CODE.values()):
        notebook = Notebook()
        notebook.names = {"__name__": "__main__", "_ih": []}  # its own imports must be enough
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            checked = re.fullmatch(r"check\((\w+)\)", following)
            if checked and status == "correct":
                notebook.run(solution(label_in(lesson, checked[1])))
            elif re.fullmatch(r"check\(\w+\)", cell):
                verdict = notebook.value(cell)
                assert (verdict.status, "not saved" in verdict.note) == (status, False), verdict
            else:
                notebook.run(cell)
    assert player_file.exists() == (status == "correct")
    assert status != "correct" or "24 of its 24 parts" in repr(notebook.player)
