"""The club player's loop: enter a game, review it, study a mistake, and solve it again."""

import pytest

import crossword as cw

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")
screens = pytest.importorskip("tests.browser.screen")


def type_turn(screen, rack, move, number):
    """With the keys alone, from the Rack field, where Enter brings the focus back."""
    keys = screen.page.keyboard
    expect(screen.field("Rack")).to_be_focused()
    keys.type(rack.lower())
    screen.tab_to(screen.field("Move"))
    keys.type(move)
    keys.press("Enter")
    expect(screen.tool.locator(".cw-latest")).to_contain_text(f"Turn {number + 1}:")


def lay_out(screen, play):
    screen.square(str(play.start)).click()
    screen.page.keyboard.type(" " * play.down + play.word.swapcase())
    screen.page.keyboard.press("Enter")


def test_enter_a_game_review_it_and_solve_a_mistake_again():
    game = cw.Game(seed=1)
    for strategy in cw.beginner, cw.equity, cw.beginner:
        game = game.play(strategy(game.position))
    mistake = cw.review(game)[0]
    with screens.open_tool("review") as screen:
        screen.button("Enter a game").click()
        screen.field("Rack").click()
        for number, turn in enumerate(game.turns, 1):
            type_turn(screen, turn.rack, str(turn.move), number)
        screen.button("Save").click()
        screen.says("Saved to entered-game.gcg")
        assert cw.read_game(screen.page.folder / "entered-game.gcg").events == game.events
        screen.button("Review").click()
        screen.button("Next").click(timeout=lab.SLOW)
        screen.says(mistake.reason)
        screen.tab("Replies").click()
        expect(screen.tool.locator(".cw-hot").first).to_be_visible()
        screen.button("Open in the solver").click()
        expect(screen.field("Try")).to_have_value(f"{mistake.turn.move}, {mistake.best}")
        screen.button("Back to the review").click()
        screen.button("Solve as a puzzle").click()
        screen.says("Puzzle 1 of 2")
        lay_out(screen, mistake.best)
        screen.says("Solved")
