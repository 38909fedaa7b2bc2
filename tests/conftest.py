import os

import pytest
from hypothesis import HealthCheck, settings

import crossword as cw
from tests.support import one_in, sample_seed

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--one-in", type=int, metavar="N", help="run this commit's one test in N")


@pytest.hookimpl(trylast=True)  # after -m and -k
def pytest_collection_modifyitems(config, items):
    if step := config.getoption("one_in", None):
        items[:] = one_in(step, items)


def pytest_configure():
    # Workers inherit it, so they agree on the sample even if a commit is made meanwhile.
    os.environ["CROSSWORD_SAMPLE"] = str(sample_seed())


def pytest_terminal_summary(terminalreporter):
    terminalreporter.line(f"To repeat this sample of cases: CROSSWORD_SAMPLE={sample_seed()}")


@pytest.fixture(scope="session")
def equity_game():
    return cw.play_game([cw.equity, cw.equity], seed=3)


@pytest.fixture(scope="session")
def middle(equity_game):
    return equity_game.turns[6].position


@pytest.fixture
def player_file(tmp_path, monkeypatch):
    """A `my_player.py` of the test's own, which does not exist yet."""
    path = tmp_path / "reader" / "my_player.py"
    path.parent.mkdir()
    monkeypatch.setenv("CROSSWORD_PLAYER", str(path))
    return path
