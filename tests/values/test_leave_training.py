import json
import shutil

import pytest

import crossword as cw
from crossword.cli import main
from crossword.values import checkpoints, leave_fitting
from tests.support import ROOT

SMALL = {"racks": 30_000, "largest": 3, "seed": 2}


@pytest.fixture(scope="module")
def learned():
    return cw.train_leaves(**SMALL)


def test_a_second_of_training_beats_greedy(learned):
    assert learned.value("?") > learned.value("S") > 0 > learned.value("V")
    assert cw.match(cw.make_equity(learned), cw.greedy, games=600, seed=1).win_rate > 0.55


def test_workers_learn_the_same(learned):
    assert cw.train_leaves(**SMALL, workers=2) == learned


def test_it_carries_on_after_a_break(learned, tmp_path, monkeypatch):
    path, batches, add = tmp_path / "checkpoint", [], leave_fitting.Checkpoint.add

    def add_until_interrupted(state, samples):
        batches.append(len(samples))
        if len(batches) == 8:
            raise KeyboardInterrupt
        add(state, samples)

    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", -1)
    monkeypatch.setattr(leave_fitting.Checkpoint, "add", add_until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        cw.train_leaves(**SMALL, checkpoint=path)
    assert cw.train_leaves(**SMALL, checkpoint=path) == learned
    assert batches[7:] == [5000, 5000, 5000]
    with pytest.raises(cw.CrosswordError, match="other rules or options"):
        cw.train_leaves("wwf", **SMALL, checkpoint=path)
    path.write_bytes(path.read_bytes()[:99])
    with pytest.raises(cw.CrosswordError, match="damaged"):
        cw.train_leaves(**SMALL, checkpoint=path)


def test_a_checkpoint_of_version_1_is_carried_on_from(tmp_path, monkeypatch):
    options, batches, add = SMALL | {"largest": 2}, [], leave_fitting.Checkpoint.add
    expected = cw.train_leaves(**options)
    path = shutil.copy(ROOT / "tests/samples/checkpoint-version-1.npz", tmp_path)
    monkeypatch.setattr(
        leave_fitting.Checkpoint, "add", lambda *both: (batches.append(len(both[1])), add(*both))
    )
    assert cw.train_leaves(**options, checkpoint=path) == expected
    assert batches == [5000, 5000, 5000]


def test_the_command_trains_any_rules_and_its_file_ranks_moves(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("ocho\ncalle\nperro\nla\nel\nle\nal")
    (tmp_path / "board").write_text(str(cw.Board("spanish")))
    rules = ["--rules", "spanish", "--words", "words"]
    assert main(["train", "out.txt", "--racks", "2000", *rules]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {"words", "board", "out.txt"}
    capsys.readouterr()
    ranking = ["--by", "equity", "--leaves", "out.txt", "--json"]
    assert main(["solve", "board", "o[ch]o", *rules, *ranking]) == 0
    best = json.loads(capsys.readouterr().out)["plays"][0]
    assert (best["word"], best["equity"]) == ("O[CH]O", 14)
