import re

import pytest

import crossword as cw
from tests.support import ROOT, oracle, sampled

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")
screens = pytest.importorskip("tests.browser.screen")

GAME = "cw.play_against(cw.greedy, seed=0)"  # the rack is ABGITU?
RECORD = ROOT / "data/games/corner.gcg"


def a_game(screen, make):
    """An exchange, a pass, and then `equity`'s moves, each made in the tool by `make`."""
    game, first = cw.Game(seed=0), [cw.Exchange("BG"), cw.Pass()]
    while not game.over:
        make(move := first.pop(0) if first else cw.equity(game.position))
        game = game.play(move)
        game = game if game.over else game.play(cw.greedy(game.position))
        expect(screen.tool.get_by_role("row")).to_have_count(16 + len(game.events))
        screen.settle()
    screen.says("Game over")
    assert any(
        turn.player == 0 and str(turn.move) != str(turn.move).upper() for turn in game.turns[4:]
    )
    return game


def saved(screen):
    screen.says("Saved to my-game.gcg")
    return cw.read_game(screen.page.folder / "my-game.gcg")


def test_a_whole_game_by_pointer_alone():
    with screens.open_tool("play", GAME) as screen:

        def make(move):
            if isinstance(move, cw.Pass):
                return screen.button("Pass").dblclick()
            if isinstance(move, cw.Exchange):
                screen.drag(screen.tile(move.tiles[0]), screen.button("Exchange"))
                for letter in move.tiles[1:]:
                    screen.tile(letter).click()
                return screen.button(f"Exchange {len(move.tiles)}").click()
            for square, tile in move.placed.items():
                screen.drag(screen.tile(tile), screen.square(square))
                if tile.islower():
                    screen.tool.get_by_role("dialog").get_by_label(tile.upper(), exact=True).click()
                    screen.settle()
            return screen.button("Play").click()

        game = a_game(screen, make)
        screen.button("Save").click()
        assert saved(screen).events == game.events
        screen.button("Review").click()
        screen.tool.locator("svg rect").nth(1).click()
        screen.says("exchange BG")


def test_a_whole_game_by_keyboard_alone():
    with screens.open_tool("play", GAME) as screen:
        keyboard, board = screen.page.keyboard, screen.tool.get_by_role("grid")
        screen.tab_to(board)

        def make(move):
            if not isinstance(move, cw.Play):
                screen.tab_to(screen.button("Pass" if isinstance(move, cw.Pass) else "Exchange"))
                keyboard.press("Enter")
                if isinstance(move, cw.Exchange):
                    screen.says("tiles to exchange")
                    keyboard.type(move.tiles.lower())
                    screen.settle()
                    keyboard.press("Enter")
                return screen.tab_to(board, "Shift+Tab")
            row, column = cw.Board().square(
                board.get_attribute("aria-activedescendant").split("-")[1]
            )
            for steps, keys in (
                (move.start.row - row, "Up Down"),
                (move.start.column - column, "Left Right"),
            ):
                for _ in range(abs(steps)):
                    keyboard.press(f"Arrow{keys.split()[steps > 0]}")
            keyboard.type(" " * move.down)
            for tile in move.tiles:
                keyboard.press(f"Shift+{tile.upper()}" if tile.islower() else tile.lower())
            return keyboard.press("Enter")

        game = a_game(screen, make)
        keyboard.press("Control+s")
        assert saved(screen).events == game.events


def test_in_a_small_window_play_is_in_view_and_the_game_outlasts_a_restart():
    with screens.open_tool("play", GAME, width=1024, height=768, sidebar=True) as screen:
        page = screen.page
        page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
        expect(screen.button("Play")).to_be_in_viewport(ratio=1)
        screen.square("H8").click()
        page.keyboard.type("bat\n")
        expect(screen.tool).to_contain_text("Last move: greedy")
        screen.field("File").press("Enter")
        screen.says("There is no file")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.run_all(page)
        screen.button("Continue").click()
        expect(screen.tool.get_by_role("table")).to_contain_text("8H BAT")
        assert not list(page.folder.glob("*.gcg"))


def test_tiles_are_placed_by_touch():
    with screens.open_tool("play", GAME, **screens.TABLET) as screen:
        expect(screen.verdict.locator(".cw-for-touch")).to_be_visible()
        expect(screen.verdict).not_to_contain_text("Enter", use_inner_text=True)
        screen.drag_a_finger(screen.tile("B"), screen.square("H8"))
        screen.tile("?").tap()
        screen.square("I8").tap()
        screen.tool.get_by_role("dialog").get_by_label("E", exact=True).tap()
        screen.settle()
        screen.drag_a_finger(screen.tile("G"), screen.square("K8"))
        screen.drag_a_finger(screen.square("K8"), screen.square("J8"))
        screen.says("8H BeG scores 10")
        screen.drag_a_finger(screen.tile("U"), screen.tile("A"))
        expect(screen.tool.locator(".cw-slot").first).to_have_attribute("aria-label", "U")
        screen.button("Play").tap()
        expect(screen.tool).to_contain_text("Last move: greedy")


def test_quick_taps_the_ends_of_the_rack_and_a_touch_screen_on_its_side():
    with screens.open_tool("play", GAME, touch=True, **screens.LAPTOP) as screen:
        rack = screen.tool.get_by_role("toolbar", name="Your tiles")
        assert screens.middle(screen.button("Recall"))[1] == pytest.approx(
            screens.middle(rack)[1], abs=1
        )
        box, mouse = rack.bounding_box(), screen.page.mouse
        screen.drag(screen.tile("T"), screen.square("H8"))
        for x, slot, source in [(1, 0, screen.square("H8")), (-2, -1, screen.tile("T"))]:
            mouse.move(*screens.middle(source))
            mouse.down()
            mouse.move(box["x"] + x % box["width"], screens.middle(rack)[1], steps=3)
            mouse.up()
            expect(rack.locator(".cw-slot").nth(slot)).to_have_attribute("aria-label", "T")
        screen.button("Exchange").tap()
        screen.settle()
        touch = screen.page.context.new_cdp_session(screen.page)
        for count, letter in enumerate("AB", 1):  # as the browser counts two quick taps
            x, y = screens.middle(screen.tile(letter))
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                touch.send("Input.dispatchMouseEvent", event)
        expect(screen.button("Exchange 2")).to_be_visible()


def test_keys_do_the_same_wherever_the_focus_is():
    with screens.open_tool("play", GAME) as screen:
        keyboard = screen.page.keyboard
        screen.button("Pass").focus()
        keyboard.type("bat")
        keyboard.press("Enter")
        screen.says("Your turn")
        expect(screen.tool.get_by_role("table")).to_contain_text("8H BAT")
        screen.field("File").press("Control+s")
        screen.says("Saved")
        screen.tool.get_by_role("combobox", name="Opponent").press("Control+z")
        expect(screen.tool.get_by_role("table")).not_to_contain_text("8H BAT")
        screen.square("H8").click()
        keyboard.type("tab")
        keyboard.press("Control+s")
        screen.says("holds another game")
        keyboard.press("Escape")
        screen.says("8H TAB scores")
        keyboard.press("Enter")
        screen.says("Your turn")

        screen.button("Review").click()
        screen.tool.get_by_role("slider").press(" ")
        expect(screen.tool.locator(".cw-readout")).to_have_text("2 of 2")
        screen.button("Back").click()
        screen.button("Open in the solver").click()
        screen.field("Rack").fill("cat")
        screen.says("plays.")
        plays = cw.all_plays(cw.Board(), "CAT")
        for key, said in [("Enter", plays[0]), ("ArrowDown", plays[1]), ("Escape", "plays.")]:
            keyboard.press(key)
            screen.says(str(said))
        keyboard.press("Enter")
        keyboard.press("Enter")
        expect(screen.field("My score")).to_have_value(str(plays[0].score))
        screen.field("Rack").fill("s")
        screen.says("plays.")
        for _ in range(3):  # a held key only picks
            keyboard.down("Enter")
        screen.settle()
        expect(screen.field("Rack")).to_have_value("s")


NOTEBOOK = """() => {
    const { content, sessionContext } = jupyterapp.shell.currentWidget;
    const cells = content.widgets.map(({ model }) => [model.toJSON().source, model.type]);
    cells.push(content.widgets.map(({ model }) => model.executionCount));
    return [cells, content.activeCellIndex, content.mode, sessionContext.session.kernel.id];
}"""
COMMAND_KEYS = [*"mrxabddcvyz12ii00jk", "Shift+M", "ArrowUp", "ArrowDown", "Escape", "Shift+Enter"]
COMMAND_KEYS += ["Control+Enter", "Alt+Enter", "Control+z", "Control+Shift+Minus", "x"]


@pytest.mark.parametrize("name", sampled(["solver", "play", "review"], 3))
def test_command_keys_stay_in_the_tool_after_each_kind_of_control(name):
    with screens.open_tool(name) as screen:
        page, tool = screen.page, screen.tool
        if name == "review":
            tool.locator("[type=file]").set_input_files(RECORD)
            screen.button("Next").click(timeout=lab.SLOW)
        kinds = {
            "solver": [".cw-key", ".cw-check", "[type=number]", "select", ".cw-headings"],
            "play": [
                "button.cw-slot",
                "text=Shuffle",
                "text=Recall",
                "select",
                "text=Pass",
                "text=New game",
            ],
            "review": [
                "[role=option]",
                "svg rect",
                "[type=range]",
                "text=Back",
                "text=Open in the",
            ],
        }[name]
        before = page.evaluate(NOTEBOOK)
        for kind in [
            *kinds,
            ".cw-square",
            ".cw-verdict",
            "[type=text]",
            ".cw-tab >> nth=-1",
            "select",
        ]:
            tool.locator(kind).first.click(force=True)
            if kind == "select":
                page.keyboard.press("Escape")  # closes its list
            screen.settle()
            for key in COMMAND_KEYS:
                page.keyboard.press(key)
            screen.settle()
            assert tool.evaluate("tool => tool.contains(document.activeElement)"), kind
            assert page.evaluate(NOTEBOOK) == before, kind
            expect(page.locator(".jp-Dialog")).to_have_count(0)


def press_control(screen, key, code):
    """As on another layout, where the key in this place gives this character."""
    keyboard = screen.page.context.new_cdp_session(screen.page)
    for kind in ("rawKeyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": 2}
        keyboard.send("Input.dispatchKeyEvent", event)
    screen.settle()


def test_the_solver():
    with screens.open_tool("solver") as screen:
        expect(screen.tool.get_by_text("Click a square")).to_be_visible()
        expect(screen.tool.get_by_text("Tap a square")).to_be_hidden()
        screen.square("H8").click()
        for key in ("b", "Shift+A", "d", "x"):
            screen.page.keyboard.press(key)
        screen.says("Not in the word list: BaDX")
        russian, azerty, qwertz, dvorak = "яZ нY", "zW yY", "zY yZ", "z/ yT"
        for layout in (russian, azerty, qwertz, dvorak):
            for (key, place), is_back in zip(layout.split(), (False, True), strict=True):
                press_control(screen, key, "Slash" if place == "/" else f"Key{place}")
                assert ("BaDX" in screen.verdict.inner_text()) == is_back
        for key in ";wà":  # what Dvorak, AZERTY and BÉPO have in the place of Z
            press_control(screen, key, "KeyZ")
            assert "BaDX" in screen.verdict.inner_text()
        screen.field("Rack").focus()
        press_control(screen, "ы", "KeyS")
        screen.says("copy its line or save its picture")
        screen.tool.get_by_role("grid").press("Control+z")
        screen.field("Rack").press_sequentially("egr1")
        screen.says("'1' is not a tile")
        screen.field("Rack").fill("egrq")
        screen.field("Through").fill("M8")
        screen.says("The filters keep")
        screen.field("Through").press("Enter")
        screen.says("8H BaDGER for")
        screen.button("Make this play").click()
        expect(screen.field("Rack")).to_have_value("Q")
        screen.tab("Position").click()
        expect(screen.tool).to_contain_text("7BaDGER2")
        screen.field("Paste a grid or a CGP line").fill(oracle("endgames")[2]["cgp"])
        screen.page.keyboard.press("Enter")
        screen.button("Solve the endgame").click()
        screen.says("Proved: -9")


def in_use(screen, name):
    """Bring a tool to a moment that shows most of it."""
    if name == "play":
        for _ in range(4):
            screen.button("Hint").click()
            screen.says("Hint:")
            screen.button("Play").click()
            screen.says("Your turn")
        screen.button("Hint").click()
    elif name == "solver":
        screen.tab("Position").click()
        screen.field("Paste a grid or a CGP line").fill(
            cw.to_cgp(cw.read_game(RECORD).turns[9].position)
        )
        screen.button("Load").click()
        screen.button("Simulate").click()
        screen.says("wins most often")
        screen.tool.get_by_role("listbox").get_by_role("option").first.click()
    else:
        with screen.page.expect_file_chooser() as chooser:
            screen.button("Upload").click()
        chooser.value.set_files(RECORD)
        screen.tool.locator("svg rect").nth(10).click(timeout=lab.SLOW)
        screen.tool.get_by_role("listbox").get_by_role("option").nth(1).click()
        screen.says(re.compile("In its place|for"))
    screen.settle()


CUT_OFF = """(tool, mustFitInHeight) => {
    const view = tool.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    const output = tool.closest(".jp-OutputArea-output").getBoundingClientRect();
    const parts = ".cw-board, .cw-verdict, .cw-scrolls, .cw-list, button, label, svg";
    return [...tool.querySelectorAll(parts)].filter((part) => {
        const box = part.getBoundingClientRect();
        const tooLow = box.bottom > view.bottom + 1 || box.top < view.top - 1;
        const scrolls = part.matches(".cw-list");
        return box.right > output.right + 1 || (mustFitInHeight && tooLow && !scrolls);
    }).map((part) => part.outerHTML.slice(0, 90));
}"""


@pytest.mark.parametrize("dark", sampled([True, False], 2), ids=["dark", "light"])
@pytest.mark.parametrize("name", sampled(["solver", "play", "review"], 3))
def test_all_is_in_view_on_a_laptop_and_nothing_is_cut_off_on_a_tablet(name, dark):
    with screens.open_tool(
        name, GAME if name == "play" else None, dark=dark, **screens.LAPTOP
    ) as screen:
        in_use(screen, name)
        lab.keep_picture(screen.tool, name + "-dark" * dark)  # for book/pictures
        for size in ("laptop", "tablet"):
            if size == "tablet":
                screen.page.set_viewport_size({"width": 768, "height": 1024})
                screen.page.evaluate("jupyterapp.shell.collapseLeft()")
                screen.page.wait_for_timeout(1000)
            screen.tool.evaluate("tool => tool.scrollIntoView({block: 'start'})")
            lab.keep_picture(screen.page, f"{name}-{size}-{'dark' if dark else 'light'}")
            assert screen.tool.evaluate(CUT_OFF, size == "laptop") == []
