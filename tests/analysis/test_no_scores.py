"""A grid has no scores, so nothing is said about winning until they are given."""

import json

import pytest

import crossword as cw
from crossword.cli import main
from tests.support import ROOT, sample_position

ENDGAME = ROOT / "tests/samples/endgame-grid.txt"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(list(map(str, arguments)))
        return capsys.readouterr()[bool(status)]

    return run


@pytest.fixture
def grid_of(tmp_path):
    def grid_of(name):
        position = sample_position(name)
        (tmp_path / "grid.txt").write_text(str(position.board), encoding="utf-8")
        return tmp_path / "grid.txt", position.rack

    return grid_of


def test_an_endgame_gives_the_change_in_spread(run):
    printed = run("endgame", ENDGAME, "EI")
    assert printed.endswith("Proved: +3, the change in spread\n") and "Total" not in printed
    assert run("endgame", ENDGAME, "EI", "--scores", 0, 0).endswith("+3, a win by 3\n")
    assert run("endgame", ENDGAME, "EI", "--scores", 300, 310).endswith("+3, a loss by 7\n")
    assert json.loads(run("endgame", ENDGAME, "EI", "--moves", "9N NE", "--json"))["value"] == -5
    position = cw.Position(cw.parse_board(ENDGAME.read_text(encoding="utf-8")), "EI")
    assert cw.solve_endgame(position).verdict == "Proved: +3, the change in spread"


@pytest.mark.parametrize("name", ["dropped-best", "one-in-the-bag", "trap"])
def test_a_simulation_ranks_by_gain(name, run, grid_of):
    arguments = "simulate", *grid_of(name), "--iterations", 40, "--candidates", 3
    found = json.loads(run(*arguments, "--json"))
    assert not any("win" in key for key in found[0])
    assert [each["mean"] for each in found] == sorted((e["mean"] for e in found), reverse=True)
    assert "%" not in (printed := run(*arguments)) and "add --scores" in printed


def test_a_pre_endgame_asks_for_them(run, grid_of):
    assert "error: with 1 tile in the bag" in run("endgame", *grid_of("one-in-the-bag"), "--json")


def test_the_endgame_command_uses_the_leaves_given(run, tmp_path):
    (tmp_path / "leaves.csv").write_text("V,500\n", encoding="utf-8")
    arguments = "endgame", ROOT / "tests/samples/one-in-the-bag.cgp", "--seconds", 0, "--json"
    [usual], [hoarding] = (
        json.loads(run(*arguments, *more)) for more in ([], ["--leaves", tmp_path / "leaves.csv"])
    )
    assert usual["move"] != hoarding["move"]
