"""The live figures of lessons 7, 8 and 10, worked by mouse, touch and keys."""

import nbformat
import pytest

pytestmark = pytest.mark.browser
lab = pytest.importorskip("tests.browser.lab")
sites = pytest.importorskip("tests.browser.site")
expect = lab.expect

OPENING = """import crossword as cw
from crossword.course import open_player
my_player = open_player(globals(), lesson=10)"""
MERGER = """from crossword.course.live_figures.graph_merger import GraphMerger
GraphMerger(my_player, "BAT BATH BATS CAT CATS COT COTS CUT CUTS".split())"""
MASKS = """from crossword.course.live_figures.mask_explorer import MaskExplorer
words = cw.Lexicon("ah an at back backs bach bacon oh".split())
tables = my_player.tables_for(cw.Rules.load(words=words))
MaskExplorer(my_player, tables, word="BAC", above="A", rack="EHKN")"""
LEAVES = """from crossword.course.live_figures.leave_picker import LeavePicker
LeavePicker(my_player, "EIIQRSU", {"S": 8, "Q": -10, "U": -5, "QU": 18, "I": -2, "II": -7})"""


class Figure:
    def __init__(self, page, name):
        self.page, self.group = page, page.get_by_role("group", name=name)
        self.group.scroll_into_view_if_needed(timeout=lab.SLOW)

    def button(self, name):
        return self.group.get_by_role("button", name=name, exact=True).first

    def field(self, label):
        return self.group.get_by_label(label, exact=True)

    def says(self, text):
        expect(self.group).to_contain_text(text)

    def tap(self, name):
        """The site's pages have no touch screen, so the browser is told of the finger directly."""
        self.button(name).scroll_into_view_if_needed()
        box, browser = (
            self.button(name).bounding_box(),
            self.page.context.new_cdp_session(self.page),
        )
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in ("touchStart", [finger]), ("touchEnd", []):
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def fits(self, picture):
        assert self.group.evaluate("group => group.scrollWidth <= group.clientWidth")
        lab.keep_picture(self.group, picture)


def work_the_merger(page):
    figure = Figure(page, "A trie merging into a DAWG")
    figure.says("16 nodes. The nodes after BATH and BATS are twins")
    figure.button("Next").click()
    figure.says("15 nodes")
    figure.tap("Next")
    figure.says("14 nodes")
    page.keyboard.press("End")
    figure.says("8 nodes. No twins are left")
    page.keyboard.press("ArrowLeft")
    figure.says("The nodes after CA and CU are twins")
    figure.field("Words").fill("at 4")
    figure.says("is not a letter")
    figure.says("9 nodes")
    figure.field("Words").fill("tap taps top tops")
    figure.says("8 nodes. The nodes after TAPS and TOPS are twins")
    figure.fits("merger")


def work_the_masks(page):
    figure = Figure(page, "Three masks")
    figure.says("The search goes on with H.")
    figure.button("Place H").click()
    figure.says("BACH is a word")
    figure.tap("Take back")
    expect(figure.field("Tiles above")).to_have_value("A")
    figure.field("Tiles above").press("Control+a")
    page.keyboard.press("Delete")
    figure.says("The search goes on with H, K.")
    figure.button("Place H").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    figure.says("BACK is a word")
    page.keyboard.press("Backspace")
    expect(figure.field("Word so far")).to_have_value("BAC")
    figure.field("Rack").fill("H!")
    figure.says("is not a letter")
    figure.field("Rack").fill("H?")
    expect(figure.button("Place blank O")).to_be_visible()
    figure.fits("masks")


def work_the_leaves(page):
    figure = Figure(page, "Leave picker")
    figure.says("Keeping QSU is worth +11.0")
    figure.button("U").click()
    figure.says("Keeping QS is worth -2.0")
    figure.tap("Q")
    figure.says("Keeping S is worth +8.0")
    page.keyboard.type("ii")
    figure.says("Keeping IIS is worth -3.0")
    figure.button("E").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press(" ")
    figure.says("Keeping IS is worth +6.0")
    expect(figure.button("I")).to_have_attribute("aria-pressed", "false")
    figure.field("Rack").fill("QQ")
    figure.says("only 1 of Q")
    figure.field("Rack").fill("quiets?")
    figure.says("Keeping nothing")
    figure.button("Keep the best").click()
    figure.says("no better leave")
    figure.fits("leaves")


FIGURES = {MERGER: work_the_merger, MASKS: work_the_masks, LEAVES: work_the_leaves}


@pytest.mark.parametrize("cell", FIGURES, ids=["merger", "masks", "leaves"])
def test_a_figure_in_jupyterlab_on_a_phone(cell, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [OPENING, cell])))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path := tmp_path / "figure.ipynb")
    with lab.open_notebook(path, dark=True, width=360, height=900, touch=True) as page:
        lab.run_all(page)
        FIGURES[cell](page)


def test_the_figures_on_the_site(site):
    with sites.visiting(site) as page:
        page.goto(sites.address_of(page.top, "10-leaves"))
        sites.wait_for_python(page, "10-leaves")
        sites.run_code(page, OPENING)
        for cell, work in FIGURES.items():
            sites.run_code(page, cell)
            work(page)
