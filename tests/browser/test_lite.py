"""The lessons and tools in JupyterLite, reached from the book."""

import json
import re
import zipfile

import pytest

import crossword as cw
from crossword.course.checking.exercise import FIRST_LATER_LESSON
from crossword.course.checking.plain_numba import NOT_COMPILED
from tests.course.readers import label_in, solution
from tests.support import ROOT, sampled

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")
screens = pytest.importorskip("tests.browser.screen")
sites = pytest.importorskip("tests.browser.site")

WIDGETS = {"00-start-here": ("Next", "1 of "), "02-row-plays": ("Next word", "Found a word")}
ENDLESS = "def take(rack, tile):\n    while True: pass"  # one line, so the check stops on no other
ON_A_PHONE = ("run", "download-my-work", "book")
LONG_LINE = f"print({' + '.join(map(str, range(1, 21)))})"
OBSTACLES = {
    "plain http": "for (const name of ['serviceWorker', 'storage', 'locks']) "
    "delete Navigator.prototype[name]",
    "refused": "navigator.serviceWorker.register = () => Promise.reject(new Error('not allowed'))",
}


def is_result(output):
    is_progress_bar = "%|" in "".join(output.get("text", ""))
    is_note = sites.text_of([output]).startswith("This result is stored.")
    return not (is_progress_bar or is_note or "spare_still" in output.get("metadata", ()))


def results(cell):
    """What a cell shows, but for what depends on whether there is a compiler."""
    text = sites.text_of(filter(is_result, cell["outputs"]))
    return text.replace(f"crossword: {NOT_COMPILED}\n", "")


def number_of(name):
    return int(name[:2]) if name[0].isdigit() else 0


def unsolved_with_the_results_that_the_book_shows(page, name):
    stored = json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"]
    stored = [cell for cell in stored if cell["cell_type"] == "code"]
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    lab.run_all(page)
    for old, new in zip(stored, sites.cells(page), strict=True):
        assert new["execution_count"], new["source"]
        assert not [o for o in new["outputs"] if "traceback" in o or o.get("name") == "stderr"]
        if "nbval-ignore-output" not in old["metadata"].get("tags", ()):
            assert results(new) == results(old), new["source"]
    if name in WIDGETS:
        button, response = WIDGETS[name]
        screen = screens.Screen(page)
        screen.button(button).click()
        expect(screen.tool).to_contain_text(response)


def solved_with_every_check_passed(page, name):
    code = "\n".join(cell["source"] for cell in sites.cells(page))
    exercises = re.findall(r"(?m)^check\((\w+)\)$", code)
    for exercise in exercises:
        lab.answer(page, exercise, solution(label_in(number_of(name), exercise)))
    lab.run_all(page)
    outputs = [output for cell in sites.cells(page) for output in cell["outputs"]]
    assert not [output for output in outputs if "traceback" in output]
    assert [each for each in exercises if f"{each}: correct" not in sites.text_of(outputs)] == []
    assert "not saved" not in sites.text_of(outputs)


WAYS = [unsolved_with_the_results_that_the_book_shows, solved_with_every_check_passed]


@pytest.mark.parametrize("way", sampled(WAYS, len(WAYS)))
@pytest.mark.parametrize("name", sampled(sites.LESSONS, len(sites.LESSONS)))
def test_a_lesson_runs_to_its_end(site, name, way):
    with sites.visiting(site) as page:
        sites.run_in_browser(page, name)
        way(page, name)
    assert number_of(name) >= FIRST_LATER_LESSON or not sites.fetched_numpy(page)


@pytest.mark.parametrize("obstacle", sampled(OBSTACLES, 2))
def test_a_browser_that_gives_python_no_files_says_so(site, obstacle):
    with sites.visiting(site) as page:
        page.add_init_script(OBSTACLES[obstacle])
        page.goto(sites.address_of(page.top, "01-rack-words"))
        expect(page.get_by_text("my_player.py can't be kept here")).to_be_visible()
        page.wait_for_function("jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel")
        lab.type_over(page, "def take(", "# still saved")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


def test_the_kernel_that_starts_early_is_the_notebooks_and_completes_and_helps(site):
    def ask(request, code):
        kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        question = {"code": code, "cursor_pos": len(code), "detail_level": 0}
        return page.evaluate(f"q => {kernel}.{request}(q).then(reply => reply.content)", question)

    with sites.visiting(site) as page:
        sites.run_in_browser(page, "tools/solver")
        running = "[...jupyterapp.serviceManager.sessions.running()].map(each => each.path)"
        assert page.evaluate(running) == ["tools/solver.ipynb"]
        assert len(page.workers) == 1
        sites.run_code(page, "%%writefile mine.py\nimport os\nFOLDER = os.getcwd()")
        said = sites.run_code(page, "import crossword as cw, mine\nprint(mine.FOLDER)")
        assert sites.text_of(said) == "/drive/tools\n"
        assert ask("requestComplete", "cw.best_p")["matches"] == ["best_play"]
        assert "upper" in ask("requestComplete", "'a'.strip().up")["matches"]  # only Jedi knows
        assert cw.best_play.__doc__.split("\n")[0] in str(ask("requestInspect", "cw.best_play"))
        [error] = sites.run_code(page, "1 / 0")
        assert error["evalue"] == "division by zero"


@pytest.mark.parametrize("dark", sampled([False, True], 2))
def test_a_reader_with_a_phone_runs_a_cell_and_downloads_it(site, dark):
    with sites.visiting(site, dark=dark, width=360, height=740, touch=True) as page:
        page.goto(sites.address_of(page.top, "01-rack-words"))
        sites.wait_for_python(page, "01-rack-words")
        assert page.evaluate("jupyterapp.name") == "Seven Tiles"
        assert page.evaluate("jupyterapp.shell.leftCollapsed")
        toolbar = page.locator(".jp-NotebookPanel-toolbar")
        buttons = [toolbar.locator(f"[data-jp-item-name={name}] jp-button") for name in ON_A_PHONE]
        for button in buttons:
            expect(button).to_be_in_viewport(ratio=1)
            assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
        run, download, book = buttons

        cell = page.locator(".jp-CodeCell").first
        lab.type_over(page, sites.cells(page)[0]["source"], LONG_LINE)
        cell.locator(".cm-content").tap()
        assert cell.bounding_box()["width"] > 300
        assert cell.locator(".cm-scroller").evaluate("node => node.scrollWidth <= node.clientWidth")
        run.tap()
        expect(cell.locator(".jp-OutputArea-output")).to_have_text("210")
        lab.keep_picture(page, f"lite-phone-{'dark' if dark else 'light'}")
        with page.expect_download() as started:
            download.tap()
        assert (
            LONG_LINE in zipfile.ZipFile(started.value.path()).read("01-rack-words.ipynb").decode()
        )
        with page.context.expect_page() as opened:
            book.tap()
        expect(opened.value).to_have_url(f"{page.top}01-rack-words.html")


def tool(page, name, call=None):
    sites.run_in_browser(page, f"tools/{name}")
    if call:
        lab.type_over(page, "import crossword", f"import crossword as cw\n{call}")
    lab.run_all(page)
    assert not sites.fetched_numpy(page)
    return screens.Screen(page)


def play_against_equity_with_a_hint_a_save_a_review_and_a_reload(site):
    game = cw.Game(seed=0)
    with sites.visiting(site) as page:
        screen = tool(page, "play", "cw.play_against(cw.equity, seed=0)")
        for _ in range(3):
            screen.button("Hint").click()
            screen.says(str(move := cw.equity(game.position)))
            screen.button("Play").click()
            game = game.play(move)
            game = game.play(reply := cw.equity(game.position))
            expect(screen.tool.get_by_role("row").filter(has_text=str(reply))).to_have_count(1)
            screen.settle()
        screen.button("Save").click()
        screen.says("Saved to my-game.gcg")
        screen.button("Review").click()
        screen.tool.locator("svg rect").nth(1).click()
        screen.says(str(game.turns[0].move))
        screen = tool(page, "play")  # the page is loaded afresh
        screen.button("Continue").click()
        expect(screen.tool.get_by_role("row")).to_have_count(16 + len(game.events))


def review_an_uploaded_game_and_open_the_solver(site):
    with sites.visiting(site, dark=True, width=768, height=1024) as page:
        screen = tool(page, "review")
        screen.tool.locator("[type=file]").set_input_files(ROOT / "data/games/corner.gcg")
        screen.button("Next").click()
        screen.says("8E JUBE")
        assert page.evaluate("jupyterapp.shell.leftCollapsed")
        lab.keep_picture(page, "lite-review")
        screen.button("Open in the solver").click()
        expect(screen.tool.get_by_role("listbox")).to_contain_text("JUBE")


def rank_plays_and_learn_what_needs_the_engine(site):
    with sites.visiting(site, width=1280, height=720) as page:
        screen = tool(page, "solver")
        screen.field("Rack").fill("aeinrst")
        expect(screen.tool.get_by_role("listbox")).to_contain_text("ANESTRI")
        screen.button("Simulate").click()
        screen.says("Simulation needs the compiled engine, which can't run in a browser")
        lab.keep_picture(page, "lite-solver")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="The manual").click()
        expect(opened.value).to_have_url(f"{page.top}manual/tools.html")
        expect(page.locator(".cw-stopped")).to_have_count(0)
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(screen.tool.get_by_role("alert")).to_contain_text("has stopped")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        page.reload()
        sites.wait_for_python(page, "tools/solver")
        expect(page.locator(".cw-spare-still table").first).to_be_visible()
        expect(page.get_by_text(re.compile("(Loading|displaying) widget"))).to_be_hidden()


def stop_an_endless_loop_run_the_player_and_ask_for_numpy_and_the_engine(site):
    with sites.visiting(site) as page:
        sites.run_in_browser(page, "01-rack-words")
        verdicts = {
            ENDLESS: "so the check stopped it\nat line 2",
            solution("take"): "take: correct",
        }
        for answer, verdict in verdicts.items():
            lab.type_over(page, "def take(", answer)
            assert verdict in sites.text_of(
                sites.run_cells(page, "from textwrap", answer, "check(take)")
            )
        assert "Final scores" in sites.text_of(sites.run_code(page, "%run my_player.py 7"))
        assert not sites.fetched_numpy(page)
        page.context.set_offline(True)
        [error] = sites.run_code(page, "import numpy  # with no network")
        assert "check your connection" in error["evalue"]
        page.context.set_offline(False)
        assert (
            sites.text_of(sites.run_code(page, "import numpy.linalg as la\nprint(la.det([[2]]))"))
            == "2.0\n"
        )
        [error] = sites.run_code(page, "cw.simulate(cw.Game(seed=1).position)")
        [sentence] = error["traceback"]
        assert "needs the compiled engine" in sentence


VISITS = [
    play_against_equity_with_a_hint_a_save_a_review_and_a_reload,
    review_an_uploaded_game_and_open_the_solver,
    rank_plays_and_learn_what_needs_the_engine,
    stop_an_endless_loop_run_the_player_and_ask_for_numpy_and_the_engine,
]


@pytest.mark.parametrize("visit", sampled(VISITS, len(VISITS)))
def test_a_reader_can(site, visit):
    visit(site)
