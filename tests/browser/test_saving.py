"""The site keeps every answer."""

import subprocess
import sys
import zipfile

import pytest

from crossword.course.player.parts import parts
from tests.course.readers import FIRST_FIVE_LESSONS, other_form
from tests.support import NOTEBOOKS

pytestmark = pytest.mark.browser
lab = pytest.importorskip("tests.browser.lab")
sites = pytest.importorskip("tests.browser.site")


def open_the_player(page):
    """Run the lesson's first cell, and give what the card says."""
    sites.run_cells(page, sites.cells(page)[0]["source"])
    return str(sites.run_cells(page, "my_player"))


def test_all_24_parts_are_kept_through_reloads_and_the_download_plays(site, tmp_path):
    solved = []
    with sites.visiting(site) as page:
        for lesson in range(1, 6):
            sites.run_in_browser(page, NOTEBOOKS[lesson].stem)
            sites.run_cells(page, sites.cells(page)[0]["source"])
            for name in (each for each in FIRST_FIVE_LESSONS if parts()[each].lesson == lesson):
                lab.type_over(page, f"def {name}(", other_form(name))
                said = str(sites.run_cells(page, other_form(name), f"check({name})"))
                assert f"{name}: correct" in said
                assert "Saved in my_player.py" in said
                solved.append(name)
                if len(solved) in (2, 13):
                    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
                    page.reload()
                    sites.wait_for_python(page, NOTEBOOKS[lesson].stem)
                    assert f"{len(solved)} of its 24 parts" in open_the_player(page)
            page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        with page.expect_download() as download:
            page.get_by_text("Download my work").click()
        zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    lessons = [path.name for path in NOTEBOOKS[1:6]]
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == [*lessons, "my_player.py", "my_player_history.txt"]
    assert "borrow" not in (tmp_path / "my_player.py").read_text("utf-8")
    game = subprocess.check_output([sys.executable, "my_player.py", "7"], cwd=tmp_path, text=True)
    assert "Final scores with seed 7" in game
