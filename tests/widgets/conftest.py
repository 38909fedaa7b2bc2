import threading

import pytest

import crossword as cw
from crossword.analysis import look_ahead


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSWORD_AUTOSAVE", str(tmp_path / "data" / "games"))


@pytest.fixture(autouse=True)
def a_short_look_ahead(monkeypatch):
    for name, amount in {
        "ROLLOUTS": 50,
        "DEALS": 60,
        "LEAVES_WEIGHED": 20,
        "CANDIDATES": 3,
    }.items():
        monkeypatch.setattr(look_ahead, name, amount)


@pytest.fixture
def no_threads(monkeypatch):
    """As in a browser's Python."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.fixture
def kept_list(tmp_path, monkeypatch):
    """The user keeps a list called NWL23, with its leaves."""
    (folder := tmp_path / "lists").mkdir()
    monkeypatch.setenv("CROSSWORD_LISTS", str(folder))
    (folder / "NWL23.txt").write_text("hello\nhi\nqi\n")
    cw.Leaves({"V": 9}).save(folder / "NWL23.leaves.txt")
