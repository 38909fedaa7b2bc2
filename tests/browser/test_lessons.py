import re

import pytest

from tests.course.readers import other_form
from tests.support import ROOT, sampled

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
lab = pytest.importorskip("tests.browser.lab")


def widget_with(page, text):
    return page.locator(".jp-OutputArea-output", has=page.get_by_text(text, exact=True)).first


@pytest.mark.parametrize("dark", sampled([False, True], 2), ids=["light", "dark"])
def test_an_untrusted_notebook_shows_legible_boards_in_place_of_widgets(dark):
    with lab.open_notebook(ROOT / "notebooks/00-start-here.ipynb", dark) as page:
        still = page.locator(".jp-OutputArea-output", has_text="still picture").first
        still.scroll_into_view_if_needed()
        tile = still.locator("td:has(> sub)").first
        expect(tile).to_have_css("color", "rgb(38, 33, 26)")
        expect(tile).to_have_css("background-color", "rgb(243, 207, 133)")
        box = tile.bounding_box()
        assert box["width"] == pytest.approx(box["height"], abs=2)


def test_the_replay():
    with lab.open_notebook(ROOT / "notebooks/00-start-here.ipynb") as page:
        lab.run_all(page)
        replay = page.get_by_role("group", name="Replay", exact=True).first
        readout = replay.locator(".cw-readout")
        replay.get_by_role("button", name="Next").click()
        expect(readout).to_have_text(re.compile("^1 of"))
        replay.get_by_role("button", name="Play").click()
        expect(readout).to_have_text(re.compile(r"^([3-9]|\d\d) "))  # a poll may miss any one frame
        replay.get_by_role("button", name="Pause").click()
        expect(replay.get_by_role("button", name="Play")).to_be_visible()
        paused = readout.inner_text()
        page.wait_for_timeout(2500)
        expect(readout).to_have_text(paused, timeout=1)
        replay.get_by_role("option").nth(14).click()
        expect(readout).to_have_text(re.compile("^15 of"))
        lab.keep_picture(replay, "replay")
        replay.get_by_role("slider").press("End")
        expect(replay).to_contain_text("Game over")
        replay.get_by_role("option").first.click()
        replay.get_by_role("button", name="Back").click()
        expect(replay).to_contain_text("86 tiles in the bag")
        expect(replay.locator("svg polyline")).to_have_count(2)


@pytest.mark.parametrize("dark", sampled([True, False], 2), ids=["dark", "light"])
def test_a_reader_solves_some_parts_and_steps_through_our_search_and_theirs(dark):
    endless = "def room_on_left(row, anchor):\n    while True:\n        pass"
    with lab.open_notebook(ROOT / "notebooks/02-row-plays.ipynb", dark) as page:
        lab.type_over(page, "def room_on_left", endless)
        for name in ("extend_right", "row_plays"):
            lab.type_over(page, f"def {name}", other_form(name))
        lab.run_all(page)
        ours = widget_with(page, "Next word")
        for button, story in [
            ("Next refusal", "fails the cross-check"),
            ("Next word", "Found a word"),
            ("Next backtrack", "Backtrack to"),
            ("Next anchor", "every play found next"),
        ]:
            ours.get_by_role("button", name=button).click()
            expect(ours).to_contain_text(story)

        outputs = page.locator(".jp-OutputArea-output")
        stopped = outputs.filter(has_text="room_on_left: too slow")
        expect(stopped).to_contain_text("so the check stopped it")
        card = outputs.filter(has_text="2 of its 24 parts are yours")
        expect(card).to_contain_text("✓ extend_right")
        stepper = outputs.filter(has_text="Your search, with left_parts borrowed")
        stepper.get_by_role("button", name="Next word").click()
        expect(stepper).to_contain_text("Found a word: 2M ")  # it starts from the right
        assert "def extend_right" in (page.folder / "my_player.py").read_text(encoding="utf-8")
        for name, element in {"stopped": stopped, "card": card, "stepper": stepper}.items():
            lab.keep_picture(element, f"{name}-{'dark' if dark else 'light'}")
