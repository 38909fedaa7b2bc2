import threading

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSWORD_AUTOSAVE", str(tmp_path / "data" / "games"))


@pytest.fixture
def no_threads(monkeypatch):
    """As in a browser's Python."""

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
