"""What we write keeps to what MAGPIE, Macondo and Quackle all take.

`python -m tests.benchmarks.files --magpie FOLDER` loads such games in MAGPIE itself.
"""

import re

import pytest

import crossword as cw
from tests.formats.graphs import kwg
from tests.support import ROOT

HEADER = r"#(description .*|player[12] \S+ \S.*|lexicon \S+|tile-distribution \w+)"
MOVE = r">\S+: \S+ (\w+ \S+ \+\d+|-\S* \+0) \d+"
# Quackle would read a lost rack as a play, were its line not indented.
ENDING = r"(>\S+:  \(\S+\) \+\d+| >\S+: \S+ \(\S+\) -\d+) -?\d+"


def written(game, folder):
    """The record, once it is seen to have only lines that they know, in their order."""
    cw.write_game(game, folder / "game.gcg")
    text = (folder / "game.gcg").read_text(encoding="utf-8")
    last = f"({ENDING}\n)+" if game.over else f"#rack{game.player + 1} \\S+\n"
    assert re.fullmatch(f"#character-encoding UTF-8\n({HEADER}\n)+({MOVE}\n)*{last}", text)
    assert len(set(re.findall(r"^#player. \S+ (.*)", text, re.MULTILINE))) == 2
    assert cw.read_game(folder / "game.gcg", rules=game.rules) == game
    return text


@pytest.mark.parametrize("rules", ["scrabble", "wwf11", "russian"])
def test_a_game_stopped_at_any_turn(rules, tmp_path):
    game = cw.Game(rules, players=["Ann Other", "Ann Other"], seed=5)
    while "#rack" in written(game, tmp_path):
        game = game.play(cw.equity(game.position))
    assert cw.read_game(tmp_path / "game.gcg").rules == game.rules


@pytest.mark.parametrize("name", sorted(p.name for p in ROOT.glob("tests/samples/saved-game*")))
def test_a_released_file_that_is_saved_again_or_played_on(name, tmp_path):
    game = cw.read_game(ROOT / "tests/samples" / name)
    written(game, tmp_path)
    written(game.play("pass"), tmp_path)


def test_a_game_that_ends_with_scoreless_turns(tmp_path):
    game = cw.Game(players=["Ann", "Bo"], seed=1).play("8H TEUGH")
    while not game.over:
        game = game.play("pass")
    text = written(game, tmp_path)
    assert text.endswith("\n >Bo: BDEOOP? (BDEOOP?) -11 -11\n")
    (tmp_path / "old.gcg").write_text(text.replace("\n >", "\n>"))
    assert cw.read_game(tmp_path / "old.gcg") == game


def test_a_game_from_a_position(middle, tmp_path):
    written(cw.Game.from_position(middle, seed=1).play("pass"), tmp_path)


def test_a_list_that_they_may_have_is_named(tmp_path):
    (tmp_path / "CSW21.kwg").write_bytes(kwg(["AT"]))
    game = cw.Game(cw.Rules.load(words=tmp_path / "CSW21.kwg"), seed=1)
    assert "\n#lexicon CSW21\n" in written(game, tmp_path)
    assert cw.to_cgp(game.position).endswith(" lex CSW21;")
    assert "#lexicon" not in written(cw.Game(seed=1), tmp_path)


def test_catalans_long_tiles_have_no_brackets(tmp_path):
    rules = cw.Rules.load("catalan", words=["any", "col·le"])
    position = cw.Position(cw.Board(rules), "A[NY]LN[L·L][QU]?")
    text = written(cw.Game.from_position(position, seed=1).play("8H A[NY]"), tmp_path)
    assert ": ALL·LNNYQU? 8H ANY +" in text
