"""Going to one turn, and saving a position as a picture."""

import json
from xml.etree import ElementTree

import pytest

import crossword as cw
from crossword.cli import main
from tests.formats.records import LINE, SAMPLE


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall("{*}text")]


def test_the_picture_has_the_tiles_the_rack_and_the_scores():
    shown = " ".join(texts(cw.to_svg(cw.parse_cgp(LINE))))
    assert "C 3 A T 1" in shown and "S 1 ? 0 – 10; 83 tiles in the bag" in shown


def test_a_turn_is_the_one_that_the_sheet_numbers(run, tmp_path):
    turns = cw.read_game(SAMPLE).turns
    for number, turn in enumerate(turns, 1):
        found = json.loads(run("show", SAMPLE, "--turn", number, "--json"))
        assert (found["move"], found["cgp"]) == (str(turn), cw.to_cgp(turn.position))
        [row] = (
            x
            for x in run("show", SAMPLE).split("\n\n")[0].splitlines()
            if x.split()[0] == str(number)
        )
        assert str(turn) in row
    assert "from 1 to" in run("show", SAMPLE, "--turn", len(turns) + 1, status=2)


def test_names_stay_text_and_no_file_is_replaced_unasked(run, tmp_path):
    game = cw.Game(players=["<script>&\x01", "Bo"], seed=1).play("8H TEUGH")
    cw.write_game(game, "game.gcg")
    assert "played 8H TEUGH for 26" in run("show", "game.gcg", "--turn", 1, "--svg", "a.svg")
    assert texts((tmp_path / "a.svg").read_bytes())[-1].startswith(r"<script>&\x01 0, Bo 0")
    assert "--force" in run("show", "game.gcg", "--svg", "a.svg", status=2)
    assert ".svg" in run("show", "game.gcg", "--svg", "game.gcg", "--force", status=2)
    (tmp_path / "a.cgp").write_text(LINE)
    assert LINE in run("show", "a.cgp", "--svg", "a.svg", "--force")
    assert (tmp_path / "a.svg").read_text("utf-8") == cw.to_svg(cw.parse_cgp(LINE))


def test_the_review_of_one_turn_is_that_of_the_whole_game(run):
    game = cw.Game(seed=1).play("8H HA").play("pass")
    cw.write_game(game, "game.gcg")
    for quick in [], ["--quick"]:
        whole = json.loads(run("review", "game.gcg", "--json", *quick))
        one = json.loads(run("review", "game.gcg", "--json", "--turn", 2, *quick))
        assert one == whole | {"turns": whole["turns"][1:]} and whole["quick"] == bool(quick)
        assert all(each["verdict"] in run("review", "game.gcg", *quick) for each in whole["turns"])
        assert ("Where the replies land" in run("review", "game.gcg", "--turn", 1, *quick)) != bool(
            quick
        )
