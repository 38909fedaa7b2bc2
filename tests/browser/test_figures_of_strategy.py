"""The live figures of lessons 11, 12 and 14, by mouse, touch and keys."""

import re

import nbformat
import pytest

from tests.course.readers import other_form, solution

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")
sites = pytest.importorskip("tests.browser.site")

OPENING = """import math, random
import crossword as cw
from crossword.course import *
my_player = open_player(globals(), lesson=14)
leaves = our_player(14).learned(cw.Rules.load(), "leaves")"""
REPLIES = """from crossword.course.live_figures.reply_map import ReplyMap
corner = lesson_game("corner").turns[8].position
state = deal(corner, random.Random(0))
moves = candidates(state, leaves, 8, 10)
moves = {str(as_played(m, state.grid, state.rack, corner.board)): m for m in moves}

def reply_to(name, number):
    theirs = after(deal(corner, random.Random(number)), moves[name])
    reply, _ = best_by_equity(theirs, leaves)
    played = as_played(reply, theirs.grid, theirs.rack, corner.board.place(name))
    return theirs.rack, played, reply.points

ReplyMap(corner.board, stored_run("11-replies", dict), reply_to, my_player, stored=True)"""
PRUNING = f"""from crossword.course.live_figures.alpha_beta_stepper import AlphaBetaStepper
{other_form("alpha_beta")}
few = ["O1 JO", "O1 JOES", "I2 JOB", "K13 UN", "2I JEU", "3N RE", "D3 EF"]
AlphaBetaStepper(lesson_game("order").turns[26].position, few, alpha_beta)"""
SLACK = """from crossword.course.live_figures.slack_slider import SlackSlider
tell = lesson_game("tell").turns[17].position
SlackSlider(tell, stored_run("14-regrets", dict), leaves, my_player)"""


def tap(page, element, across=0.5):
    """A real touch, which needs no browser that was started with a touch screen."""
    element.scroll_into_view_if_needed()
    box, touch = element.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def figure_named(page, name):
    figure = page.get_by_role("group", name=name, exact=True)
    figure.scroll_into_view_if_needed()
    return figure, figure.get_by_role("status")


def drive_the_reply_map(page):
    figure, status = figure_named(page, "Reply map")
    corner = figure.get_by_role("gridcell", name=re.compile("^A15,"))
    expect(corner).to_have_text(re.compile(r"3W [5-7]\d"))
    expect(figure).to_contain_text("It opens with stored deals")
    corner.click()
    expect(status).to_contain_text(re.compile(r"A15: covered in 1\d\d of 200 deals"))
    tap(page, figure.get_by_role("option", name="A11 CHIEL"))
    expect(status).to_contain_text("A15 has a tile on it after A11 CHIEL")
    tap(page, figure.get_by_role("gridcell", name=re.compile("^C12,")))
    expect(status).to_contain_text("C12: covered in")
    page.keyboard.press("ArrowUp")
    expect(status).to_contain_text("C11: covered in")
    page.keyboard.press("Tab")
    page.keyboard.press("Home")
    expect(status).to_contain_text("C11 has a tile on it after C9 CHINOS")
    page.keyboard.press("Tab")
    page.keyboard.press("Home")
    expect(figure.locator(".cw-readout")).to_have_text("1 of 200")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(status).to_contain_text(re.compile("new deals? after C9 CHINOS"))
    expect(figure.locator(".cw-readout")).to_have_text(re.compile(r"^(2(?!00)\d\d) of \1$"))
    corner.click()
    expect(status).to_contain_text("A15: covered in")
    return figure


def drive_the_stepper(page):
    figure, status = figure_named(page, "Alpha-beta stepper")
    expect(figure).to_contain_text("Your alpha_beta: 1 of 27 nodes visited")
    figure.get_by_role("button", name="Next", exact=True).click()
    expect(status).to_contain_text("You play O1 JO.")
    expect(figure.get_by_role("gridcell", name="O1, J")).to_be_visible()
    tap(page, figure.locator(".cw-box", has_text="2I JEU"))
    expect(status).to_contain_text("The game is over, at −26.")
    page.keyboard.press("End")
    expect(status).to_contain_text("after visiting 18 of 27 nodes")
    figure.get_by_label("Order", exact=True).press("ArrowDown")
    expect(status).to_contain_text("after visiting 16 of 27 nodes")
    figure.get_by_role("slider").press("Home")
    expect(status).to_contain_text("It is your turn.")
    figure.get_by_label("Order", exact=True).select_option("top scores first")
    tap(page, figure.get_by_role("button", name="Next cut-off"))
    expect(status).to_contain_text("Skip 3 moves.")
    expect(figure.locator(".cw-pruned")).to_have_count(8)
    return figure


def drive_the_slider(page):
    figure, status = figure_named(page, "Slack slider")
    slider = figure.get_by_role("slider", name="Slack")
    expect(figure).to_contain_text("Weighed by your likely_leaves")
    expect(status).to_contain_text(re.compile(r"slack of 4, .* blank goes from 14% to [56]\d%"))
    tap(page, slider, across=0.99)
    expect(status).to_contain_text(re.compile(r"slack of 128, .* blank goes from 14% to 1\d%"))
    slider.click()
    expect(slider).to_have_attribute("aria-valuetext", "8 points")
    slider.press("ArrowLeft")
    slider.press("ArrowLeft")
    expect(figure).to_contain_text("says, with a slack of 2")
    return figure


FIGURES = {
    "reply-map": ([REPLIES], drive_the_reply_map),
    "alpha-beta": ([PRUNING], drive_the_stepper),
    "slack": ([solution("likely_leaves"), "check(likely_leaves)", SLACK], drive_the_slider),
}


def fits(figure):
    return figure.evaluate("figure => figure.scrollWidth <= figure.clientWidth + 1")


@pytest.mark.parametrize("dark", [False, True], ids=["light and wide", "dark and narrow"])
def test_in_jupyterlab(tmp_path, dark):
    cells = [OPENING, *(cell for sources, _ in FIGURES.values() for cell in sources)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path := tmp_path / "figures.ipynb")
    with lab.open_notebook(path, dark, width=400 if dark else 1150, touch=dark) as page:
        lab.run_all(page)
        for name, (_, drive) in FIGURES.items():
            figure = drive(page)
            lab.keep_picture(figure, f"{name}-{'dark' if dark else 'light'}")
            assert fits(figure), name


def test_on_the_site(site):
    with sites.visiting(site) as page:
        page.goto(sites.address_of(page.top, "14-inference"))
        sites.wait_for_python(page, "14-inference")
        sites.run_code(page, OPENING)
        for name, (sources, drive) in FIGURES.items():
            for source in sources:
                sites.run_code(page, source)
            lab.keep_picture(drive(page), f"{name}-site")
