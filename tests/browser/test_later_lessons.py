"""The later lessons on the site, which has NumPy for those who need it, and no compiler."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from crossword.course.checking.plain_numba import NOT_COMPILED
from crossword.course.player.later_code import FINISHED, finished_source
from tests.course.readers import label_in, solution
from tests.support import sampled

pytestmark = pytest.mark.browser
firefox = pytest.importorskip("tests.browser.firefox")
sites = pytest.importorskip("tests.browser.site")

OPENING = "import crossword as cw\nfrom crossword.course import *\n"
# Doubling it shows that a value is the reader's, and not one that was lent.
KEEP = """rules = cw.Rules.load()
doubled = {name: 2 * value for name, value in my_player.learned(rules, "leaves").items()}
my_player.keep(rules, "leaves", doubled)"""
OUR_VALUES = (FINISHED / "my_values.json").read_text("utf-8")
UPLOAD = """([name, text]) => jupyterapp.commands.execute('filebrowser:activate').then(async () => {
    const browser = [...jupyterapp.shell.widgets('left')].find(each => each.id == 'filebrowser');
    await browser.model.upload(new File([text], name));
})"""
TINY_SEARCH = """import crossword as cw
board = cw.Board(cw.Rules.load(words=cw.Lexicon(["at"])))
print(top_move(cw.Position(board, "AT")).score, cw.engine.is_available())"""
FIRST_CELLS = {
    "an early lesson": f"{OPENING}top_move = open_player(globals()).top_move",
    "run": "%run -n my_player.py",
    "import": "from my_player import top_move",
}


def open_lesson(page, top, name):
    page.goto(sites.address_of(top, name))
    sites.wait_for_python(page, name)


def shown(page, source):
    outputs = sites.run_code(page, source)
    assert not [each for each in outputs if "traceback" in each or each.get("name") == "stderr"]
    return sites.text_of(outputs)


def solve(page, lesson, name):
    shown(page, solution(label_in(lesson, name)))
    said = shown(page, f"check({name})")
    assert ": correct" in said and "Saved in my_player.py" in said, said
    return said


@sites.in_turn(1)
def test_a_compiled_part_and_values_are_kept_the_exam_is_passed_and_the_download_plays(
    site, tmp_path
):
    with sites.visiting(site) as page:
        open_lesson(page, page.top, "08-speed")
        shown(page, f"{OPENING}my_player = open_player(globals(), lesson=8)")
        shown(page, "import numpy as np\nfrom numba import njit")
        assert NOT_COMPILED in solve(page, 8, "cross_checks")
        card = shown(page, "my_player.exam()")
        assert card.startswith("Passed") and "not compiled" in card
        shown(page, "my_player = open_player(globals(), lesson=10)")
        solve(page, 10, "strategy")
        shown(page, KEEP)

        open_lesson(page, page.top, "10-leaves")  # the page is loaded afresh
        shown(page, f"{OPENING}my_player = open_player(globals(), lesson=10)")
        blank = shown(page, "my_player.learned(cw.Rules.load(), 'leaves')['?']")
        sites.download(page).extractall(tmp_path)
    doubled = {name: 2 * x for name, x in json.loads(OUR_VALUES)["scrabble leaves"].items()}
    assert float(blank) == doubled["?"]
    assert json.loads((tmp_path / "my_values.json").read_bytes())["scrabble leaves"] == doubled
    [result] = json.loads((tmp_path / "my_player_exam.json").read_bytes())["results"]
    assert (result["lesson"], result["agreed"]) == (8, result["positions"])
    assert solution("cross_checks") in (tmp_path / "my_player.py").read_text("utf-8")
    game = subprocess.check_output([sys.executable, "my_player.py", "7"], cwd=tmp_path, text=True)
    assert "Final scores with seed 7" in game


@contextmanager
def lesson_three(site, browser, folder):
    """A new kernel, with the finished player and its values dragged into the file list."""
    with ExitStack() as stack:
        if browser == "firefox":
            top = stack.enter_context(sites.serving(site))
            page = stack.enter_context(firefox.firefox(top, folder))
        else:
            top = (page := stack.enter_context(sites.visiting(site))).top
        open_lesson(page, top, "03-whole-board")
        page.evaluate(UPLOAD, ["my_player.py", finished_source()])
        page.evaluate(UPLOAD, ["my_values.json", OUR_VALUES])
        yield page


@pytest.mark.parametrize("way", sampled(FIRST_CELLS, 3))
@pytest.mark.parametrize("browser", sampled(["chromium", "firefox"], 2))
def test_a_grown_file_runs_in_a_new_kernel_and_says_that_it_is_not_compiled(
    site, tmp_path, browser, way
):
    with lesson_three(site, browser, tmp_path) as page:
        assert shown(page, "import sys\n'numpy' in sys.modules") == "False"
        assert shown(page, FIRST_CELLS[way]) == ""
        assert shown(page, TINY_SEARCH) == f"crossword: {NOT_COMPILED}\n4 False\n"
        values = shown(page, "print(open('my_values.json').read())")
    assert json.loads(values) == json.loads(OUR_VALUES)
