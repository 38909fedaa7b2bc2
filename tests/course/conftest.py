import pytest


@pytest.fixture(autouse=True)
def player_file(tmp_path, monkeypatch):
    """Each test has a `my_player.py` of its own, which does not exist yet."""
    path = tmp_path / "reader" / "my_player.py"
    path.parent.mkdir()
    monkeypatch.setenv("CROSSWORD_PLAYER", str(path))
    return path
