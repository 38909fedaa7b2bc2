import pytest

import crossword as cw
from crossword.values.leaves import leaves_for
from tests.support import ROOT, toy_rules

SAMPLE = ROOT / "tests/samples/leaves-version-1.txt"
WITH_A_LIST = [name for name in cw.Rules.names() if cw.Rules.load(name).words is not None]


def test_a_leave_file_of_version_1(tmp_path):
    leaves = cw.Leaves.load(SAMPLE)
    assert [leaves.value(leave) for leave in ("", "uq", "SS", "?SER")] == [0, 2.5, 10.5, 36.25]
    leaves.save(tmp_path / "out.txt")
    leaves.save(tmp_path / "out.txt.gz")
    assert (tmp_path / "out.txt").read_text() == SAMPLE.read_text()
    assert cw.Leaves.load(tmp_path / "out.txt.gz") == leaves


def test_rules_can_bring_their_own_leaves(tmp_path):
    (tmp_path / "mine.toml").write_text(f"based_on = 'scrabble'\nleaves = '{SAMPLE}'")
    for rules in (cw.Rules.load(leaves=SAMPLE), tmp_path / "mine.toml"):
        move = cw.equity(cw.Position(cw.Board(rules), "QSVV"))
        assert (move.leave, move.equity) == ("S", 8.55)  # 8.25, and 0.3 since an S is now rarer


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("leaves 1", "leaves 2", "newer release"),
        ("crossword", "quackle", "starts with"),
        (" Z\n", "\n", "other tiles"),
        ("8.25", "8,25", "line 4"),
        ("ERS", "UQ", "line 8: .*twice"),
        ("ERS", "ER5", "line 8: .*'5'"),
    ],
)
def test_broken_leave_files(old, new, cause, tmp_path):
    (tmp_path / "bad.txt").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(cw.CrosswordError, match=f"bad.txt: .*{cause}"):
        cw.Leaves.load(tmp_path / "bad.txt")


def test_the_shipped_values_know_how_tiles_combine():
    value = cw.Leaves.load().value
    assert value("?") > value("S") > 0 > value("Q")
    assert value("II") < 2 * value("I")
    assert value("QU") > value("Q") + value("U") + 8
    assert value("AEIOU") < value("AENRT") > value("LNRTD")
    assert value("AEINST") > 30
    super_value = cw.Leaves.load(rules="super").value
    assert super_value("QQ") < super_value("Q") < 0


@pytest.mark.parametrize("name", WITH_A_LIST)
def test_equity_beats_greedy_under_every_ruleset_with_a_list(name):
    assert cw.match(cw.equity, cw.greedy, games=1500, seed=1, rules=name).spread_interval[0] > 0


def test_other_tiles_get_a_guess_and_are_told_so_once():
    rules = cw.Rules.load("french", words="enable")
    leaves_for.cache_clear()
    with pytest.warns(cw.CrosswordWarning, match="crossword train") as caught:
        result = cw.match(cw.equity, cw.greedy, games=400, seed=1, rules=rules)
        value = cw.Leaves.load(rules=rules).value
    assert len(caught) == 1
    assert result.spread_interval[0] > 0
    assert value("QQ") < value("Q") < 0 < value("?")


def test_values_for_other_tiles_are_refused():
    with pytest.raises(cw.CrosswordError, match="other tiles"):
        cw.match(cw.make_equity(cw.Leaves({"S": 8})), cw.greedy, games=2, rules="russian")


def test_a_rack_of_one_has_no_leave_to_learn():
    rules = toy_rules(["..."] * 3, {"A": (9, 1)}, ["aa"], rack_size=1)
    assert cw.train_leaves(rules, racks=200).terms == {}


def test_a_path_with_a_null_character_is_refused_in_words():
    with pytest.raises(cw.CrosswordError, match="null character"):
        cw.Leaves({"S": 8}).save("a\0b.txt")
