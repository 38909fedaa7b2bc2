from concurrent.futures import ProcessPoolExecutor

import pytest

import crossword as cw
from crossword.cli import main
from crossword.values import board_fitting, checkpoints
from tests.support import ROOT, sampled

SAMPLE = ROOT / "tests/samples/board-values-version-1.txt"
SMALL = {"games": 14, "seed": 2}


@pytest.fixture(scope="module")
def learned():
    return cw.train_board_values(**SMALL)


def test_a_file_of_version_1_is_read_and_written(tmp_path):
    values = cw.BoardValues.load(SAMPLE)
    values.save(tmp_path / "again.txt")
    assert (tmp_path / "again.txt").read_bytes() == SAMPLE.read_bytes()
    position = cw.Position(cw.Board(), "AEGRTVX")
    assert "V" in cw.equity(position).leave
    assert "V" not in cw.make_positional(values)(position).leave


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("board 1", "board 2", "version 2 needs a newer release"),
        ("board 1", "leaves 1", "starts with 'crossword board 1'"),
        ("hook-score 2", "hook-score 9", "line 3: 'hook-score 9 3 0' is not a feature"),
        ("-40", "-0.4", "line 3: .* is not a feature and its values"),
        ("kept 21 4 0", "hook-score 2 3 0", "line 4: .* is given twice"),
        (" Z", "", "other tiles than scrabble's"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(old, new, said, tmp_path):
    (tmp_path / "bad.txt").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(cw.CrosswordError, match=f"bad.txt.*{said}"):
        cw.BoardValues.load(tmp_path / "bad.txt", rules="scrabble")


def test_every_ruleset_with_a_word_list_has_its_own_values_and_others_borrow():
    rules = [each for each in map(cw.Rules.load, cw.Rules.names()) if each.words]
    rules.append(cw.Rules.load("french"))
    assert len({cw.BoardValues.load(rules=each) for each in rules}) == len(rules)


def test_values_for_other_tiles_are_refused():
    with pytest.raises(cw.CrosswordError, match="other tiles than russian's"):
        cw.make_positional(cw.BoardValues.load())(cw.Game("russian", seed=1).position)
    with pytest.raises(cw.CrosswordError, match="must be a BoardValues, not str"):
        cw.make_positional("board.txt")


def test_workers_learn_the_same(learned):
    assert cw.train_board_values(**SMALL, workers=2) == learned
    assert cw.train_board_values(**SMALL | {"seed": 3}) != learned


@pytest.mark.slow
def test_other_processes_learn_the_same(learned):
    with ProcessPoolExecutor(1) as executor:
        assert cw.train_board_values(**SMALL, executor=executor) == learned


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["wwf11", *sampled(["scrabble"], 8)])
def test_a_short_training_gains_on_equity(rules):
    # The full board's gain is a quarter of the small one's, so it takes longer to learn and to see.
    training, games = {"wwf11": (250, 1000), "scrabble": (2000, 10_000)}[rules]
    player = cw.make_positional(cw.train_board_values(rules, games=training))
    assert cw.match(player, cw.equity, rules=rules, games=games, seed=1).spread_interval[0] > 0


def test_it_carries_on_after_a_break(learned, tmp_path, monkeypatch):
    path, added, add = tmp_path / "checkpoint", [], board_fitting.Fit.add

    def add_until_interrupted(fit, game):
        added.append(fit.games)
        if len(added) == 10:
            raise KeyboardInterrupt
        add(fit, game)

    monkeypatch.setattr(checkpoints, "SECONDS_BETWEEN_SAVES", -1)
    monkeypatch.setattr(board_fitting.Fit, "add", add_until_interrupted)
    with pytest.raises(KeyboardInterrupt):
        cw.train_board_values(**SMALL, checkpoint=path)
    assert cw.train_board_values(**SMALL, checkpoint=path) == learned
    assert added[10:] == list(range(8, 14))
    with pytest.raises(cw.CrosswordError, match="other rules or options"):
        cw.train_leaves(racks=100, checkpoint=path)


def test_a_checkpoint_of_version_1_is_carried_on_from(learned, tmp_path, monkeypatch):
    path, added, add = tmp_path / "checkpoint", [], board_fitting.Fit.add
    path.write_bytes((ROOT / "tests/samples/board-checkpoint-version-1.npz").read_bytes())
    monkeypatch.setattr(board_fitting.Fit, "add", lambda *both: (added.append(1), add(*both)))
    assert cw.train_board_values(**SMALL, checkpoint=path) == learned
    assert len(added) == 10


@pytest.mark.filterwarnings("ignore:no leave values")
def test_the_command_trains_any_rules(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("ocho\ncalle\nperro\nla\nel\nle\nal")
    train = ["train", "out.txt", "--rules", "spanish", "--words", "words", "--games", "3"]
    assert main(train) != 0
    assert "add --board" in capsys.readouterr().err
    assert main([*train, "--board"]) == 0
    assert {path.name for path in tmp_path.iterdir()} == {"words", "out.txt"}
    assert cw.BoardValues.load("out.txt", rules="spanish") != cw.BoardValues.load(rules="spanish")
