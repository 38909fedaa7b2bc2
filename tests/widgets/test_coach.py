"""The review's reasons and heat map, its puzzles, and a season's."""

from pathlib import Path

import crossword as cw
from tests.widgets.user import User

START = cw.Game.from_position(cw.Position(cw.Board(), "AEINRST"), seed=1)


def reviewing():
    """Ann misses a bingo, and Bo passes up a play."""
    game = START.changed(names=("Ann", "Bo")).play("8H AT")
    cw.write_game(game.play(cw.beginner(game.position)), "game.gcg")
    return User(cw.reviewer()).fill("or a path", "game.gcg").click("Open")


def test_turns_appear_as_they_are_ready():
    state = reviewing().tool.state.change_rules("base", "scrabble")
    state = state.finished(state.tasks()[0].run())
    assert [each.verdict for each in state.review] == ["Not judged yet."] * 2
    state = state.finished(state.tasks()[0].run())
    assert (state.mistakes, state.review.waiting) == ([1], [1])


def test_the_heat_map_follows_the_move_that_is_picked():
    user = reviewing().click("Next mistake", "Replies")
    assert "scores 62 more" in user.verdict and user.rows[0].startswith("8H AT")
    made = user.read("hot")
    assert made and len(user.tiles("new")) == 2
    assert user.pick(1).read("hot") not in ("", made) and len(user.tiles("new")) == 7
    assert not user.click("Best moves").having("hot")


def test_a_mistake_opens_in_the_solver_with_its_move_to_try():
    user = reviewing().click("Next mistake", "Open in the solver")
    assert user.value("Try") == f"8H AT, {user.tool.state.review[0].best}"
    assert user.click("Simulate").rows[-1].startswith("8H AT")


def test_a_puzzle_keeps_its_answer_until_it_is_solved():
    user = reviewing().click("Next mistake")
    best = user.tool.state.review[0].best
    assert user.click("Solve as a puzzle").verdict.startswith("Puzzle 1 of 1. Find the bingo.")
    for word, said in ("at", "the move in the game"), ("rain", "loses"), ("traisen", "not a word"):
        assert said in user.square("H8").press(*word, "Enter").verdict
        assert best.word not in user.tool.page
        user.press("Escape", "ArrowLeft")
    assert "loses" in user.click("Exchange").press("s", "Enter").verdict
    user.click("Recall").square(str(best.start)).press(*best.word.lower(), "Enter")
    assert user.verdict.startswith(
        f"Solved: {best} is the best move. In the game the move was 8H AT"
    )
    assert user.rows == ["1 AEINRST turn 1 solved"]
    assert user.click("Back to the review").read("readout") == "1 of 2"


def test_an_answer_that_was_shown_is_not_counted_as_solved():
    user = reviewing().click("Next mistake", "Solve as a puzzle", "Show the answer")
    assert len(user.tiles("new")) == 7
    assert "solved 0 of 1" in user.click("Play").read("aside")


def test_a_season_gives_each_player_their_own_puzzles():
    reviewing()
    Path("season").mkdir()
    Path("game.gcg").rename("season/1.gcg")
    cw.write_game(START.changed(names=("ANN", "Cy")).play("8H RAIN"), "season/2.gcg")
    Path("season/3.gcg").write_text("nonsense")
    user = User(cw.reviewer()).fill("or a path", "season").click("Open")
    assert [row.split()[:2] for row in user.rows[1:3]] == [["Bo", "1"], ["Cy", "1"]]
    assert user.rows[3].startswith("3.gcg it is not a GCG record")
    assert "No mistake by Cy" in user.pick(2).click("Puzzles").verdict
    user.pick(0).click("Puzzles")
    assert user.rows == ["1 AEINRST 2.gcg, turn 1", "2 AEINRST 1.gcg, turn 1"]
    assert user.click("Next puzzle").verdict.startswith("Puzzle 2 of 2")


def test_a_long_season_needs_no_threads(no_threads):
    Path("season").mkdir()
    for number in range(600):
        Path(f"season/{number}.gcg").write_text("")
    assert "0 games" in User(cw.reviewer()).fill("or a path", "season").click("Open").verdict
