import json
import re
import shutil

import pytest

from crossword.cli import main
from crossword.course.player import exam
from crossword.course.player.later_code import FINISHED, finished_source
from crossword.course.player.parts import starter
from tests.course.readers import Notebook
from tests.support import ROOT

GREEDY = "import crossword as cw\ndef top_move(position):\n    return {}\nstrategy = cw.greedy\n"


@pytest.fixture
def few_positions(monkeypatch):
    positions = exam._positions()[:3]
    monkeypatch.setattr(exam, "_positions", lambda: positions)


def card_for(path, source, *, games=0):
    path.write_text(source, "utf-8")
    return exam.exam_of_file(path, games=games, workers=1)


@pytest.mark.slow
def test_the_finished_player_passes_but_not_without_its_bingos(player_file, capsys):
    shutil.copy(FINISHED / "my_values.json", player_file.parent)
    player_file.write_text(finished_source(), "utf-8")
    assert main(["exam", str(player_file)]) == 0
    said = capsys.readouterr().out
    assert "on all 40 positions" in said
    assert "Lesson 15" in said
    assert "borrowed" not in said
    assert "does not have" not in said
    assert not card_for(player_file, finished_source().replace("rules.bingo)", "0)")).passed


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("'pass'", "but the best play scores"),
        ("'8H QX'", "a move that is refused"),
        ("1 / 0", "raised ZeroDivisionError"),
        ("next(x for x in iter(int, 1) if x)", "still running"),
    ],
)
def test_a_wrong_player_fails_and_is_told_why(answer, said, player_file, capsys, monkeypatch):
    monkeypatch.setattr("crossword.course.checking.watch.LINES", 10_000)
    player_file.write_text(GREEDY.format(answer))
    assert main(["exam", str(player_file)]) == 1
    shown = capsys.readouterr().out
    assert shown.startswith("Not passed")
    assert said in shown


def test_matches_are_remembered_until_the_code_or_its_data_changes(player_file, few_positions):
    source = GREEDY.format("cw.greedy(position)  # data.txt")
    (data := player_file.with_name("data.txt")).write_text("1")
    wins = card_for(player_file, source, games=4).results[-1].wins
    assert [each.games for each in wins.values()] == [4, 4, 4]
    assert card_for(player_file, source).results[-1].wins == wins
    data.write_text("2")
    assert card_for(player_file, source).results[-1].wins == {}
    card_for(player_file, source, games=2)
    assert card_for(player_file, source + "x = 1").results[-1].wins == {}


def test_it_says_what_is_not_the_readers_own_and_why_games_were_lost(player_file, few_positions):
    source = GREEDY.format("cw.greedy(position)") + "def strategy(position):\n"
    source += "    return cw.greedy(position) if len(position.board.tiles) < 20 else 1 / 0"
    shown = repr(card_for(player_file, source, games=2))
    assert "borrowed from the package: the search itself." in shown
    assert "It forfeited 6 games. In the first: " in shown
    assert "ZeroDivisionError" in shown


def test_it_fails_unless_strategy_works_too(player_file, few_positions, capsys):
    source = GREEDY.format("cw.greedy(position)")
    assert "does not have" not in repr(card_for(player_file, source))
    source += "def helper(x): return gone(x)\ndef strategy(position): return helper(position)"
    for more, said in [
        ("", "uses gone, which my_player.py does not have"),
        ("\ndef gone(x): return 1 / 0", "raised ZeroDivisionError"),
        ("\ndef gone(x): return '8H QX'", "a move that is refused"),
        ("\ndef gone(x): return rare() if x.rack == 'ZZZ' else 'pass'", "uses rare"),
    ]:
        player_file.write_text(source + more)
        assert main(["exam", str(player_file)]) == 1
        assert re.match(f"(?s)Not passed.*{said}", capsys.readouterr().out)


def test_the_card_shows_earlier_lessons_and_what_is_borrowed(player_file, few_positions):
    shutil.copy(
        ROOT / "tests/samples/exam-version-1.json", player_file.with_name("my_player_exam.json")
    )
    card = Notebook(6).player.exam()
    assert [each.lesson for each in card.results] == [5, 6]
    assert "38% (19 to 60)" in card._repr_html_()
    assert "Still borrowed from the package: " in repr(card)
    assert not player_file.exists()
    assert [each.lesson for each in card_for(player_file, starter()).results] == [5, 6]


@pytest.mark.parametrize("kept", ["{", "[]", '{"version": 1, "results": [{}]}', '{"version": 2}'])
def test_results_that_can_not_be_read_are_left_as_they_are(kept, player_file, few_positions):
    (results := player_file.with_name("my_player_exam.json")).write_text(kept)
    card = card_for(player_file, starter())
    assert card.passed
    assert "This result is not kept." in repr(card)
    assert results.read_text() == kept


def test_an_edit_is_examined_and_not_borrowed_over(player_file, few_positions):
    player_file.write_text(starter() + "\ndef play_points(play):\n    return -len(play.tiles)\n")
    assert not Notebook().player.exam().passed
    assert json.loads(player_file.with_name("my_player_exam.json").read_text())["version"] == 1


@pytest.mark.parametrize(("source", "said"), [("x = 1", "no function top_move"), ("def", "syntax")])
def test_a_file_that_is_no_player_is_refused(source, said, player_file, capsys):
    (other := player_file.with_name("other.py")).write_text(source)
    assert main(["exam", str(other)]) == 2
    assert re.search(f"other.py has .*{said}", capsys.readouterr().err)
