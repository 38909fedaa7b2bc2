"""The site as a book, and the command that writes it."""

import json
import re
import runpy
import shutil
import subprocess
import sys
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest

import crossword.course
from tests.support import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
BeautifulSoup = pytest.importorskip("bs4").BeautifulSoup
sites = pytest.importorskip("tests.browser.site")

TOO_WIDE = """() => {
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    const boxes = [...document.querySelectorAll("html, .bar, pre")];
    return boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText);
}"""
# Nothing is smaller than a tile's value, which is 8 px.
TOO_SMALL = """() => [...document.querySelectorAll("main :not(pre *, style)")]
    .filter(box => [...box.childNodes].some(node => node.nodeName == "#text" && node.data.trim()))
    .filter(box => box.checkVisibility())
    .filter(box => parseFloat(getComputedStyle(box).fontSize) * (box.getScreenCTM?.().a ?? 1) < 8)
    .map(box => box.outerHTML)"""
PALE_CARDS = """() => [...document.querySelectorAll("main :is(div, pre, table, details, figure)")]
    .filter(box => box.offsetWidth > 100 && box.offsetHeight > 30)
    .filter(box => /^rgb\\(2\\d\\d, 2\\d\\d, 2\\d\\d/.test(getComputedStyle(box).backgroundColor))
    .map(box => box.innerText)"""
NOTICES = re.compile(
    r"not tried yet|[Bb]orrowed|lesson borrows|below borrow|parts are yours"
    r"|[Rr]un (the|this|both) cell|still picture|call stored_run|run my_player"
)
ORDERS = re.compile(
    r"Shift\+Enter|[Rr]un (the|this|that|both) (next )?cells?\b|Run All|Replace the \.\.\."
)


def pages(site):
    found = [page for page in site.rglob("*.html") if page.relative_to(site).parts[0] != "lite"]
    return {page.relative_to(site).as_posix(): page.read_text("utf-8") for page in found}


def dead_links(site):
    anchors = cache(lambda page: re.findall(r' id="([^"]*)"', page.read_text("utf-8")))
    for name, html in pages(site).items():
        for address in re.findall(r'<\w+ [^>]*?(?:href|src)="(?!https?:|data:)([^"]*)"', html):
            link = urlsplit(unescape(address))
            target = (site / name).parent / unquote(link.path) if link.path else site / name
            if link.query.startswith("path=") and target.is_file():
                target = site / "lite/files" / link.query.removeprefix("path=")
            is_inside = target.resolve().is_relative_to(site) and target.is_file()
            if not is_inside or (link.fragment and link.fragment not in anchors(target)):
                yield name, address


def test_every_link_resolves_and_nothing_is_loaded_from_another_host(site):
    assert list(dead_links(site)) == []
    for name, html in pages(site).items():
        assert not re.search(r'(src=|<link[^>]*href=)"(https?:)?//', html), name


def test_it_has_every_page_and_each_notebook_runs_in_the_browser(site):
    book = pages(site)
    assert all(f"manual/{page.stem}.html" in book for page in ROOT.glob("docs/*.md"))
    for module in (crossword, crossword.course):
        for name in module.__all__:
            assert f'id="{module.__name__}.{name}"' in book[f"reference/{module.__name__}.html"]
    runnable = [name for name, html in book.items() if ">Run in your browser</a>" in html]
    names = ["index", *sites.LESSONS, *sites.TOOLS]
    assert sorted(runnable) == sorted(f"{name}.html" for name in names)


def test_the_wheel_has_our_values_and_the_stored_runs_but_no_notebook(site):
    names = sites.packed_files(site)
    runs = [f"crossword/data/runs/{path.name}" for path in ROOT.glob("data/runs/*.json")]
    assert runs and {*runs, "crossword/course/finished/my_values.json"} <= set(names)
    assert not [name for name in names if name.endswith(".ipynb")]


def test_no_lesson_says_what_only_makes_sense_in_a_notebook(site):
    book = pages(site)
    for name in sites.LESSONS + sites.TOOLS:
        main = BeautifulSoup(book[f"{name}.html"], "html.parser").main
        outputs = " ".join(output.get_text(" ") for output in main.select(".cell_output"))
        assert not NOTICES.search(outputs), name
        assert not ORDERS.search(main.get_text()), name


def test_the_front_page_has_each_lessons_question_and_keeps_the_credits_links(site):
    front = BeautifulSoup(pages(site)["index.html"], "html.parser")
    questions = [each.text for each in front.select("#the-lessons li em")]
    openings = (json.loads(path.read_bytes())["cells"][0]["source"] for path in NOTEBOOKS)
    assert questions == [lines[2].strip("*\n") for lines in openings]
    assert front.select("#credit-and-licence a[href='manual/data.html']")


def test_it_is_under_60_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 60_000_000


def test_a_reader_turns_pages_and_searches_without_loading_pyodide(site):
    with sites.visiting(site) as page:
        page.goto(f"{page.top}01-rack-words.html")
        page.locator("a.next-page").click()
        expect(page).to_have_url(f"{page.top}02-row-plays.html")
        page.get_by_placeholder("Search").fill("gaddag")
        page.keyboard.press("Enter")
        excerpts = page.locator("#search-results li", has_text="7. Word graphs").locator(".context")
        expect(excerpts.first).to_contain_text("GADDAG")
        page.locator("#search-results").get_by_role("link", name="7. Word graphs").first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Word graphs")
    assert [address for address in page.asked if "/lite/" in address] == []


def test_an_excerpt_is_prose_that_holds_the_word(site):
    with sites.visiting(site) as page:
        page.goto(f"{page.top}search.html?q=anchor")
        expect(page.locator(".search-summary")).to_contain_text("Search finished")
        found = page.locator("#search-results li", has=page.locator("a[href^='0']"))
        expect(found.locator(".context")).to_have_count(found.count())
        excerpts = found.locator(".context").all_inner_texts()
    assert len(excerpts) > 4
    for excerpt in excerpts:
        assert "anchor" in excerpt.lower()
        assert not re.search(r"</|style=|[23][LW]{2}|[23][LW]\d|¶|#$", excerpt)


def test_the_chosen_theme_lasts_from_page_to_page(site):
    with sites.visiting(site) as page:
        page.goto(f"{page.top}python-primer.html")
        page.get_by_role("button", name="Dark theme").click()
        page.goto(f"{page.top}index.html")
        for part in ("body", ".game .cw-tool"):
            expect(page.locator(part)).to_have_css("background-color", "rgb(22, 29, 33)")
        page.goto(f"{page.top}tools/play.html")
        expect(page.locator("main img:visible")).to_have_class("only-dark")


def test_on_a_dark_phone_nothing_is_too_wide_small_or_pale_and_the_buttons_are_at_hand(site):
    with sites.visiting(site, dark=True, width=360, height=740) as page:
        for name in pages(site):
            page.goto(page.top + name)
            page.wait_for_function(sites.FIGURES_ARE_DRAWN)
            for faults in (TOO_WIDE, TOO_SMALL, PALE_CARDS):
                assert page.evaluate(faults) == [], name
        page.goto(f"{page.top}00-start-here.html")
        page.keyboard.press("End")
        expect(page.get_by_role("link", name="Run", exact=True)).to_be_in_viewport(ratio=1)
        corner = page.locator(".cell_output th", has_text=re.compile("^O$")).first.bounding_box()
        assert corner["x"] + corner["width"] <= 360
        page.get_by_role("button", name="Contents").click()
        page.get_by_role("navigation").get_by_role("link", name="Scoring").click()
        expect(page).to_have_url(f"{page.top}04-scoring.html")


def test_a_phone_stacks_a_wordy_table_fits_the_exam_and_says_what_scrolls(site):
    with sites.visiting(site, width=390, height=844) as page:
        page.goto(f"{page.top}manual/data.html")
        cells = page.locator("table.prose tbody tr").first.locator("td")
        assert [cell.bounding_box()["width"] > 300 for cell in cells.all()] == [True] * 4
        expect(cells.last.locator("[data-column]")).to_have_attribute("data-column", "Licence")
        page.goto(f"{page.top}12-endgame.html")
        expect(page.locator(".scrolls")).to_have_count(1)  # the game tree, and no board or card
        expect(page.locator(".scrolls")).to_contain_text("O1 JO")


def test_every_exercise_is_in_a_box(site):
    for name in sites.LESSONS:
        main = BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser").main
        assert main.select("h3 > .label") == main.select(".exercise > h3 > .label"), name


def test_the_student_edition_takes_the_place_of_the_whole_one_and_has_no_solution(
    site, tmp_path, monkeypatch
):
    def same_runtime(folder, scratch):  # it is slow to build, and knows nothing of editions
        shutil.copytree(site / "lite/pyodide", folder)
        return {}

    folder = shutil.copytree(site, tmp_path / "our site")
    (folder / "CNAME").write_text("a teacher's own file")
    monkeypatch.setattr("book.lite.write_runtime", same_runtime)
    monkeypatch.setattr(sys, "argv", ["book", str(folder), "--students"])
    runpy.run_module("book", run_name="__main__")
    assert (folder / "CNAME").is_file()
    assert list(dead_links(folder)) == []
    assert not (folder / "manual/lesson-notes.html").exists()
    for path in [*folder.glob("[0-9]*.html"), *folder.glob("lite/files/*.ipynb")]:
        assert not re.search('show_solution|class="solution"', path.read_text("utf-8")), path
    assert 'class="solution"' in (site / "01-rack-words.html").read_text("utf-8")


def refusal(folder, **options):
    command = [sys.executable, "-m", "book", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    return done.stderr


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in refusal(tmp_path)
    assert "it is a file" in refusal(tmp_path / "index.html")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_it_says_that_it_needs_npm(tmp_path):
    assert "install Node.js and npm" in refusal(tmp_path, env={"PATH": ""})
