"""The figures that are live in the book, with no Python behind them."""

import re

import pytest

from crossword.course import lesson_board, search_stepper

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
sites = pytest.importorskip("tests.browser.site")


def button(figure, name):
    return figure.get_by_role("button", name=name, exact=True)


def expect_frame(figure, frame):
    expect(figure.locator(".cw-readout")).to_have_text(re.compile(f"^{frame} of "))


def test_the_front_page_steps_through_a_game_and_a_search_by_mouse_and_keys(site):
    with sites.visiting(site, width=1280, height=720) as page:
        page.goto(f"{page.top}index.html")
        game = page.get_by_role("group", name="Replay")
        expect(button(game, "Next")).to_be_in_viewport()
        game.get_by_role("slider").fill("0")
        expect(game.locator(".cw-board .cw-tile")).to_have_count(0)
        button(game, "Next").click()
        expect_frame(game, 1)
        page.keyboard.press("ArrowRight")
        expect_frame(game, 2)
        game.get_by_role("option").nth(4).click()
        expect_frame(game, 5)
        game.get_by_role("tab", name="Score").click()
        expect(game.get_by_role("table", name="The score")).to_be_visible()
        page.keyboard.press("End")
        expect(game).to_contain_text("Game over")
        button(game, "Play").click()
        expect(game.locator(".cw-readout")).to_have_text(re.compile("^[2-9] of "))
        button(game, "Pause").click()
        expect(button(game, "Play")).to_be_visible()
        expect(button(game, "Open in the solver")).to_have_count(0)

        page.get_by_label("Step through a search").check()
        search = page.get_by_role("group", name="Search stepper")
        expect(search).to_contain_text("Found a word")
        expect(game).to_be_hidden()
    fetched = [address for address in page.asked if "/figures/" in address]
    assert len(fetched) == 3 and not [address for address in page.asked if "/lite/" in address]


def test_from_a_file_and_by_touch_the_stepper_shows_the_widgets_own_steps(site):
    real = search_stepper(lesson_board(), "AN", row=2).state
    with sites.visiting(site) as first:
        phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
        page = first.context.browser.new_page(**phone)
        page.goto((site / "02-row-plays.html").as_uri())
        stepper = page.get_by_role("group", name="Search stepper").first
        taps = {
            "Next word": ("jump", "word"),
            "Back": ("step", -1),
            "Next anchor": ("jump", "anchor"),
        }
        for label, action in taps.items():
            button(stepper, label).tap()
            real = real.acted(*action)
            expect(stepper.locator(".cw-readout")).to_have_text(f"{real.frame} of {real.last}")
            expect(stepper).to_contain_text(real._story(real.steps[real.frame]))


@pytest.mark.parametrize("lesson", ["00", "02", "05", "07", "12", "14"])
def test_a_lessons_recordings_are_small_and_play_to_the_end(site, lesson):
    [path] = site.glob(f"{lesson}-*.html")
    recordings = list(site.glob(f"_static/figures/{lesson}-*.js"))
    assert recordings and all(each.stat().st_size < 100_000 for each in recordings)
    with sites.visiting(site) as page:
        page.goto(page.top + path.name)
        expect(page.locator(".cw-tool")).to_have_count(len(recordings))
        for figure in page.locator(".cw-tool").all():
            if lesson == "14":  # its one control is the slider
                figure.get_by_role("slider").press("End")
                expect(figure.locator(".cw-stops > :last-child")).to_have_js_property(
                    "tagName", "B"
                )
                continue
            button(figure, "Next").press("End")
            expect(figure.locator(".cw-readout")).to_have_text(re.compile(r"^([1-9]\d*) of \1$"))


def test_without_scripts_there_is_the_still_and_a_way_to_run_it(site):
    with sites.visiting(site) as first:
        page = first.context.browser.new_page(java_script_enabled=False)
        page.goto(f"{first.top}02-row-plays.html")
        figure = page.locator("[data-recording]").first
        expect(figure).to_contain_text("Found a word")
        expect(figure.get_by_role("link")).to_have_attribute("href", re.compile("02-row-plays"))
        page.goto(f"{first.top}index.html")
        expect(page.locator(".game table").first).to_be_visible()
