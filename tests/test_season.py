"""`crossword review` with many games."""

import csv
import json
import shutil

import pytest

import crossword as cw
from crossword.cli import main
from tests.analysis.test_look_ahead import BEHIND
from tests.formats.records import PLAYERS
from tests.support import PLAYERS_FILES

pytestmark = pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")


@pytest.fixture
def season(tmp_path, monkeypatch):
    """Ann misses a bingo and then plays one, and gets away with a phony. One file is broken."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "season" / "march").mkdir(parents=True)
    start = cw.Game.from_position(cw.Position(cw.Board(), "AEINRST"), seed=1)
    cw.write_game(start.changed(names=("Ann", "=1+1")).play("8H AT"), folder / "1.gcg")
    cw.write_game(start.changed(names=("ANN", "Bo")).play("8H RETAINS"), folder / "2.GCG")
    shutil.copy(PLAYERS_FILES / "phony-that-stood.gcg", "season")
    for name in ("broken.gcg", "._hidden.gcg", "notes.txt"):
        (folder / name).write_text("#player1 a A\n>a: nonsense")
    return cw.review(cw.read_game(folder / "1.gcg"))[0]


def printed(capsys, *arguments):
    assert main(["review", *arguments]) == 0
    return capsys.readouterr().out


def test_each_players_totals(season, capsys):
    report = json.loads(printed(capsys, "season", "--json", "--words", "enable"))
    ann, bo, _ = report["players"]
    assert (ann["player"], ann["games"], bo["player"], bo["games"]) == ("Ann", 3, "Bo", 2)
    assert ann["mean_score"] == round((4 + 66 + 102) / 3, 1)
    assert (ann["bingos"], ann["bingos_missed"], ann["phonies"]) == (2, 1, 1)
    quick = cw.review(cw.read_game("season/march/1.gcg"), quick=True)[0]
    assert ann["equity_lost_a_turn"] == round(quick.loss / 3, 2)
    [worst] = ann["worst"]
    assert (worst["move"], worst["loss"]) == ("8H AT", season.loss)
    assert worst["chance_lost"] == season.chance_lost > 0
    assert cw.parse_cgp(worst["cgp"]) == season.turn.position
    assert bo["equity_lost_a_turn"] is None
    [problem] = report["problems"]
    assert problem["file"].endswith("broken.gcg") and "line 2" in problem["problem"]


def test_a_worst_turn_is_shown_only_if_looking_ahead_confirms_it(season, capsys):
    cw.write_game(cw.Game.from_position(cw.parse_cgp(BEHIND), seed=1).play("15A CEP"), "a.gcg")
    for options, losses in ([], []), (["--quick"], [8.01]):
        report = json.loads(printed(capsys, "a.gcg", "--player", "player_1", "--json", *options))
        assert [[turn["loss"] for turn in each["worst"]] for each in report["players"]] == [losses]


def test_the_page_of_puzzles(season, tmp_path, capsys):
    printed(capsys, "season", "--puzzles", "mine.html", "--player", "ann")
    question, answer = (tmp_path / "mine.html").read_text("utf-8").split("<details>")
    assert "Find the bingo." in question and "<svg" in question
    assert season.best.word in answer and season.best.word not in question
    assert main(["review", "season", "--puzzles", "mine.html"]) == 2


def test_workers_and_the_ways_to_name_files_change_nothing(season, capsys):
    usual = printed(capsys, "season", "--workers", "1")
    assert "1 file could not be reviewed" in usual and cw.to_cgp(season.turn.position) in usual
    assert printed(capsys, "season", "--workers", "3") == usual
    assert printed(capsys, "season", "season/march") == usual
    assert "Ann" in printed(capsys, "season/*.gcg", "missing.gcg")


def test_csv_keeps_names_as_text_and_has_a_row_for_the_bad_file(season, capsys):
    rows = list(csv.DictReader(printed(capsys, "season", "--csv").lstrip("\ufeff").splitlines()))
    assert [row["player"] for row in rows] == ["Ann", "Bo", "'=1+1", ""]
    assert rows[0]["worst_1_move"] == "8H AT"
    assert "broken.gcg: line 2" in rows[-1]["problem"]


def test_each_game_has_its_own_word_list(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSWORD_LISTS", str(tmp_path))
    (tmp_path / "CLUB.txt").write_text("qi\nqis\n")
    moves = ">a: QIEERST 8H QI +22\n>b: ADEIOXZ 8H ..X +19\n>a: EERSTUV - +0\n"
    for name in "CLUB", "NWL23", "":
        named, note = f"#lexicon {name}\n" * bool(name), "#note #unsuccessful-challenge\n"
        (tmp_path / f"game{name}.gcg").write_text(PLAYERS + named + moves + note)
    report = json.loads(printed(capsys, ".", "--json"))
    assert [(p["phonies"], p["challenges_lost"]) for p in report["players"]] == [(0, 3), (1, 0)]
    rows = list(csv.DictReader(printed(capsys, ".", "--csv").lstrip("\ufeff").splitlines()))
    assert rows[0]["word_lists"] == "CLUB.txt, enable (assumed)"
    assert rows[0]["remark"] == report["remark"] in printed(capsys, ".")
    assert all(x in report["remark"] for x in ("1 game naming NWL23", "no word list", "--words"))
    one = json.loads(printed(capsys, "gameNWL23.gcg", "--json"))
    assert (one["word_list"], one["missing_list"]) == ("enable", "NWL23")
    assert one["remark"] in printed(capsys, "gameNWL23.gcg")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["a.gcg", "b.gcg"], "no game could be reviewed"),
        (["season", "--words", "none.kwg"], "there is no word list"),
        (["season", "--csv", "--json"], "not both"),
        (["season", "--player", "Di"], "no player is called 'Di'; they are Ann"),
        (["season", "--turn", "1"], "one game"),
        (["--puzzles", "a.gcg", "season"], "ends in .html"),
        (["empty"], "no .gcg file in empty"),
    ],
)
def test_refusals(arguments, said, season, tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    assert main(["review", *arguments]) == 2
    assert said in capsys.readouterr().err
