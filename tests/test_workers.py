import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import crossword as cw
from crossword import pickling


@pytest.fixture(scope="module")
def client():
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, silence_logs=60, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_dask_gives_the_same_matches_and_training(client):
    options = {"games": 300, "seed": 1}
    expected = cw.match(cw.equity, cw.greedy, **options)
    assert cw.match(cw.equity, cw.greedy, **options, executor=client) == expected
    assert cw.match(cw.equity, cw.greedy, **options, executor=client.get_executor()) == expected
    small = {"racks": 10_000, "largest": 2}
    assert cw.train_leaves(**small, executor=client) == cw.train_leaves(**small)


@pytest.mark.slow
def test_a_worker_killed_part_way_changes_nothing(client, tmp_path):
    source = "def mine(position):\n    started(os.getpid())\n    return cw.equity(position)"
    cell = {
        "__name__": "__main__",
        "cw": cw,
        "os": os,
        "started": lambda pid: (tmp_path / str(pid)).touch(),
    }
    exec(source, cell)
    victim = next(iter(client.run(os.getpid).values()))

    def kill_once_it_is_playing():
        while not (tmp_path / str(victim)).exists():
            time.sleep(0.01)
        os.kill(victim, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

    killer = threading.Thread(target=kill_once_it_is_playing, daemon=True)
    killer.start()
    result = cw.match(cell["mine"], cw.greedy, games=120, seed=1, executor=client)
    assert not killer.is_alive()
    assert victim not in client.run(os.getpid).values()
    assert result == cw.match(cell["mine"], cw.greedy, games=120, seed=1)
    assert not result.forfeits


@pytest.fixture(scope="module")
def own_rules():
    return cw.Rules.load(words=cw.Lexicon(sorted(cw.Rules.load().lexicon.words)[::3]))


class Weighing(ProcessPoolExecutor):
    """Adds up the size of all that it is given to send."""

    sent = 0

    def submit(self, function, *arguments):
        self.sent += len(pickle.dumps(arguments))
        return super().submit(function, *arguments)


def test_a_word_list_does_not_travel_with_each_job(own_rules):
    options, small = {"games": 200, "seed": 1, "rules": own_rules}, {"racks": 500, "largest": 1}
    with Weighing(2, get_context("spawn")) as executor:
        result = cw.match(cw.equity, cw.greedy, **options, executor=executor)
        leaves = cw.train_leaves(own_rules, **small, executor=executor)
    assert result == cw.match(cw.equity, cw.greedy, **options)
    assert leaves == cw.train_leaves(own_rules, **small)
    assert 0 < executor.sent < own_rules.lexicon.size_in_bytes  # all the jobs, against one copy


def test_workers_that_cannot_see_our_files_get_the_list_anyway(own_rules, monkeypatch):
    options = {"games": 4, "seed": 1, "rules": own_rules}
    with Weighing(1, get_context("spawn")) as executor:
        monkeypatch.setattr(pickling.Path, "write_bytes", lambda path, data: None)
        result = cw.match(cw.equity, cw.greedy, **options, executor=executor)
    assert result == cw.match(cw.equity, cw.greedy, **options)
    assert executor.sent > own_rules.lexicon.size_in_bytes


def test_dask_is_handed_a_word_list_once(client, own_rules, monkeypatch):
    sizes, submit = [], client.submit

    def weighing(function, *arguments, **options):
        sizes.extend(len(each) for each in arguments if isinstance(each, bytes))
        return submit(function, *arguments, **options)

    monkeypatch.setattr(client, "submit", weighing)
    options = {"games": 200, "seed": 1, "rules": own_rules}
    result = cw.match(cw.equity, cw.greedy, **options, executor=client)
    assert result == cw.match(cw.equity, cw.greedy, **options)
    assert len(sizes) > 10
    assert 1 < sum(sizes) / own_rules.lexicon.size_in_bytes < 1.25


def test_a_worker_that_dies_is_a_refusal():
    def crash(position):
        os._exit(3)

    with pytest.raises(cw.CrosswordError, match="a worker died"):
        cw.match(crash, cw.greedy, games=40, workers=2)
    with Weighing(1, get_context("spawn")) as pool, pytest.raises(cw.CrosswordError, match="died"):
        cw.match(crash, cw.greedy, games=40, executor=pool)


def test_a_strategy_that_cannot_be_sent():
    lock = threading.Lock()
    with pytest.raises(cw.CrosswordError, match="use workers=1"):
        cw.match(lambda position: lock and "pass", cw.greedy, games=2, workers=2)


SLEEPER = """
import os, time
def strategy(position):
    open(f"{os.getpid()}.started", "w").close()
    time.sleep(999)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_command(name, tmp_path):
    (tmp_path / "bot.py").write_text(SLEEPER)
    (tmp_path / "words").write_text("cat\n" * 10_000)
    (tmp_path / "temp").mkdir()
    command = ["-m", "crossword", "match", "bot.py", "greedy", "--words=words", "--workers=2"]
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path / "temp")}}
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, **options) as parent:
        while len(list(tmp_path.glob("*.started"))) < 2:
            assert parent.poll() is None, parent.stderr.read()
            time.sleep(0.05)
        parent.send_signal(getattr(signal, name))
        said = parent.communicate(timeout=300)[1]  # the pipe stays open while any worker has it
    if name == "SIGTERM":
        assert (parent.returncode, said, os.listdir(tmp_path / "temp")) == (143, b"", [])
