"""The site as a book, and the command that writes it."""

import re
import runpy
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest

import crossword.course
from tests.support import ROOT

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect
sites = pytest.importorskip("tests.browser.site")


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
    assert sorted(runnable) == sorted(f"{name}.html" for name in sites.LESSONS + sites.TOOLS)


def test_the_wheel_has_our_values_and_the_stored_runs_but_no_notebook(site):
    [wheel] = site.rglob("crossword*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    runs = [f"crossword/data/runs/{path.name}" for path in ROOT.glob("data/runs/*.json")]
    assert runs and {*runs, "crossword/course/finished/my_values.json"} <= set(names)
    assert not [name for name in names if name.endswith(".ipynb")]


def test_it_is_under_60_megabytes(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 60_000_000


def test_a_reader_turns_pages_and_searches_without_loading_pyodide(site):
    with sites.visiting(site) as page:
        page.goto(f"{page.top}01-rack-words.html")
        page.locator("a.next-page").click()
        expect(page).to_have_url(f"{page.top}02-row-plays.html")
        page.get_by_placeholder("Search").fill("gaddag")
        page.keyboard.press("Enter")
        page.locator("#search-results").get_by_role("link", name="7. Word graphs").first.click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Word graphs")
    assert [address for address in page.asked if "/lite/" in address] == []


def test_no_page_is_wider_than_a_phone_and_a_whole_board_fits(site):
    with sites.visiting(site, dark=True, width=360, height=740) as page:
        for name in pages(site):
            page.goto(page.top + name)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        page.goto(f"{page.top}00-start-here.html")
        corner = page.locator(".cell_output th", has_text=re.compile("^O$")).first.bounding_box()
        assert corner["x"] + corner["width"] <= 360


def test_the_student_edition_takes_the_place_of_the_whole_one_and_has_no_solution(
    site, tmp_path, monkeypatch
):
    def same_runtime(folder, scratch):  # it is slow to build, and knows nothing of editions
        shutil.copytree(site / "lite/static/pyodide", folder)
        return []

    folder = shutil.copytree(site, tmp_path / "our site")
    (folder / "CNAME").write_text("a teacher's own file")
    monkeypatch.setattr("book.lite.write_runtime", same_runtime)
    monkeypatch.setattr(sys, "argv", ["book", str(folder), "--students"])
    runpy.run_module("book", run_name="__main__")
    assert (folder / "CNAME").is_file()
    assert list(dead_links(folder)) == []
    assert not (folder / "manual/lesson-notes.html").exists()
    for path in [*folder.glob("[0-9]*.html"), *folder.glob("lite/files/*.ipynb")]:
        assert "show_solution" not in path.read_text("utf-8"), path
    assert "show_solution" in (site / "01-rack-words.html").read_text("utf-8")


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
