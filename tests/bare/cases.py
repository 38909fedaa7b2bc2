"""What must work under `limits.py`. `test_bare_python.py` runs these in a process of their own."""

import re
import runpy
import sys
from html import unescape

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import crossword as cw
from crossword.analysis.review import QUICK
from crossword.cli import main
from crossword.course import lesson_board, lesson_game, search_stepper, show_source
from crossword.course.checking import watch
from tests.course.readers import Notebook, solution
from tests.support import ROOT, oracle
from tests.widgets.user import User

REFUSAL = (
    "needs the compiled engine, which can't run in a browser: "
    "to get it, install the course on your computer"
)
ENDGAME = oracle("endgames")[2]["cgp"]
OPENING = cw.Position(cw.Board(), "AEINRST")


@pytest.fixture
def shell():
    yield InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    InteractiveShell.clear_instance()


def test_a_check_stops_an_endless_loop(monkeypatch):
    monkeypatch.setattr(watch, "LINES", 100_000)
    verdict = Notebook().answer("take", "def take(rack, tile):\n    while True:\n        pass")
    assert "so the check stopped it" in verdict.message


def test_an_answer_is_saved_and_the_stepper_follows_the_player(player_file):
    notebook = Notebook()
    assert notebook.answer("take", solution("take")).status == "correct"
    assert runpy.run_path(str(player_file))["take"].__code__.co_filename == str(player_file)
    stepper = search_stepper(lesson_board(), "AN", row=2, player=notebook.player)
    assert User(stepper).click("Next").read("readout").startswith("1 of ")


def test_the_replay():
    assert "8E JUBE for 26" in User(cw.replay(lesson_game("corner"))).click("Next").verdict


def test_a_game_against_equity_by_hints_and_its_review():
    user = User(cw.play_against(cw.equity, seed=3))
    assert list(user.tool.state.opponents) == [
        "beginner",
        "novice",
        "casual",
        "regular",
        "greedy",
        "equity",
    ]
    while not user.tool.game.over:
        user.click("Hint").click(re.search(r"Press (\w+) to follow", user.verdict)[1])
    assert user.tool.game.scores == (474, 384)  # as in the engine
    review = user.click("Review").tool.state.above.review
    assert (
        f"{QUICK} Looking ahead or judging the endgame by more than equity {REFUSAL}."
        in user.verdict
    )
    assert {each.loss for each in review} == {0}
    assert len(review.chances) == len(review.game.events) + 1


def test_the_solver_ranks_moves_and_says_what_it_cannot_do():
    user = User(cw.solver(cw.Position(cw.Board(), "EIRSUUV"))).fill("Rank by", "equity")
    assert user.rows[0] == "exchange UU 0 EIRSV 21.1"
    assert user.click("Simulate").verdict == f"Simulation {REFUSAL}."
    user = User(cw.solver(cw.parse_cgp(ENDGAME))).click("Solve the endgame")
    assert user.verdict == f"Solving an endgame {REFUSAL}."


def test_a_review_with_other_words_does_without_the_chances():
    rules = cw.Rules.load(words=cw.Lexicon(["at", "retains"]))
    game = cw.Game.from_position(cw.Position(cw.Board(rules), "AEINRST"), seed=1).play("8H AT")
    review = cw.review(game)
    assert (review[0].missed_bingo.word, review.chances) == ("RETAINS", ())
    assert review.remark == (
        f"{QUICK} Looking ahead or finding the chance of winning under these rules {REFUSAL}."
    )
    assert review.remark in unescape(review._repr_mimebundle_()[0]["text/html"])


def test_an_endgame_that_is_not_solved_is_charged_no_loss():
    position = cw.parse_cgp(ENDGAME)
    slow_play = cw.all_plays(position.board, position.rack)[-1]
    [turn] = cw.review(cw.Game.from_position(position, seed=1).play(slow_play))
    assert turn.loss == 0
    assert turn.verdict.startswith("Not proved, so not counted")


def test_an_uploaded_game_is_reviewed():
    data = (ROOT / "tests/samples/game.gcg").read_bytes()
    user = User(cw.reviewer()).upload("game.gcg", data)
    assert user.click("Next").rows[0].startswith("8H TEUGH 26")


def test_workers_are_done_without():
    players = cw.equity, lambda position: "pass"
    assert cw.match(*players, games=2, seed=1, workers=2).wins == 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: cw.champion(OPENING),
        lambda: cw.champion(cw.parse_cgp(ENDGAME)),
        lambda: cw.match(cw.champion, cw.greedy, games=2),
        lambda: cw.round_robin([cw.champion, cw.greedy], games=2),
        lambda: cw.play_game([cw.greedy, cw.champion]),
        lambda: cw.simulate(OPENING),
        lambda: cw.solve_endgame(cw.parse_cgp(ENDGAME)),
        lambda: cw.train_leaves(racks=100),
        lambda: cw.win_chance(cw.Position(cw.Board(cw.Rules.load(words=["at"])), "AT")),
        lambda: show_source("engine.plays.anchors.extend_right"),
    ],
)
def test_a_notebook_shows_one_sentence_for_what_needs_the_engine(call, shell, capsys):
    shell.user_ns["call"] = call
    assert isinstance(shell.run_cell("call()").error_in_exec, cw.CrosswordError)
    assert re.fullmatch(rf"[A-Z][\w ]+ {REFUSAL}\.\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "endgame.cgp"],
        ["endgame", "endgame.cgp"],
        ["train", "leaves.txt"],
        ["lexicon", "enable"],
        ["match", "champion", "greedy"],
    ],
)
def test_a_command_says_how_to_install_numba(command, player_file, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "linux")
    player_file.with_name("endgame.cgp").write_text(ENDGAME)
    assert main(command) == 2
    advice = "and Numba is not available: to get it, run 'pip install --upgrade numba'"
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith(f"needs the compiled engine, {advice}")
