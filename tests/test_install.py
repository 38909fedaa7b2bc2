"""The package works once installed, away from the checkout."""

import subprocess
import sys
import venv

import pytest

from tests.classroom.students import read_sheet
from tests.classroom.whole_class import KINDS, write_class, wrong_rows
from tests.support import ROOT

pytestmark = pytest.mark.install

USE = """
import crossword as cw
assert "site-packages" in cw.__file__
print(len(cw.rack_words("LETTERS")), cw.play_game([cw.greedy, cw.greedy], seed=1).scores)
"""


def install(folder, *requirements):
    """A function that runs the new environment's Python in this folder, and gives its output."""
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    options = ["--quiet", "--constraint", ROOT / "requirements.lock"]
    subprocess.run([python, "-m", "pip", "install", *options, *requirements], check=True)
    return lambda *words: subprocess.check_output([python, *words], cwd=folder, text=True).strip()


def test_a_graded_week_from_a_wheel_built_from_the_source_archive(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    python = install(tmp_path, wheel, "ipython", "copydetect")
    assert python("-c", USE) == "76 (342, 466)"
    python("-m", "crossword", "lessons", "handout", "--students")
    assert (tmp_path / "handout/manual/tools.md").is_file()
    expected = write_class(tmp_path / "class.zip", tmp_path / "handout", len(KINDS))
    python("-m", "crossword", "mark", "class.zip", "--seed", "2027")
    assert wrong_rows(read_sheet(tmp_path / "marks.csv"), expected) == []
    assert len(list(tmp_path.glob("marks-feedback/*.html"))) == len(KINDS)
    assert "Pass rate" in (tmp_path / "marks-summary.html").read_text("utf-8")
    assert "For the teacher only" in (tmp_path / "marks-alike.html").read_text("utf-8")


def test_a_git_url(tmp_path):
    python = install(tmp_path, "--no-compile", f"git+{ROOT.as_uri()}")
    assert python("-c", USE) == "76 (342, 466)"
