"""What CI chooses to run: samples that rotate with the commit, and the slow steps."""

import re
import shutil
import subprocess
import sys

import pytest

from tests import support
from tests.support import ROOT

STEPS = ["cold-starts", "conda", "mutants", "newest", "wheels", "windows"]
NO_STEPS_TURN = 840
needs_bash = pytest.mark.skipif(sys.platform != "linux", reason="CI's scripts are for Linux")


@pytest.fixture
def git(tmp_path):
    """Runs git in a new repository that has one commit."""
    if not shutil.which("git"):
        pytest.skip("needs git")

    def git(*words):
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgSign=false"]
        return subprocess.check_output(["git", *who, *words], cwd=tmp_path, text=True).strip()

    shutil.copytree(ROOT / ".ci", tmp_path / ".ci")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "-m", "First")
    return git


def chosen(folder, seed, base):
    command = ["bash", folder / ".ci/choose", str(seed), base]
    return subprocess.check_output(command, text=True).split()


@pytest.mark.parametrize("seeds", [range(7, 11), ["all"]], ids=["in turn", "at once"])
def test_samples_cover_every_case_once(seeds, monkeypatch):
    cases = []
    for seed in seeds:
        monkeypatch.setenv("CROSSWORD_SAMPLE", str(seed))
        cases += [each.values[0] for each in support.sampled("ABCDEFG", 4) if not each.marks]
    assert sorted(cases) == list("ABCDEFG")


def test_the_seed_follows_the_commit_and_is_0_without_one(git, tmp_path, monkeypatch):
    monkeypatch.delenv("CROSSWORD_SAMPLE")
    monkeypatch.setattr(support, "ROOT", tmp_path)
    assert git("rev-parse", "HEAD").startswith(f"{support.sample_seed():06x}")
    monkeypatch.setattr(support, "ROOT", tmp_path / ".ci")
    assert support.sample_seed() == 0
    monkeypatch.setenv("CROSSWORD_SAMPLE", "some")
    with pytest.raises(pytest.UsageError, match="whole number"):
        support.sample_seed()


def test_no_test_is_left_out_of_every_sample():
    """A test that is marked by hand would never run. `sampled` moves the mark with the commit."""
    texts = {path.name: path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py")}
    assert [name for name in texts if re.search(r"mark\.exhaustive", texts[name])] == ["support.py"]


@needs_bash
@pytest.mark.parametrize(
    ("file", "steps"),
    [
        ("docs/api.md", []),
        ("crossword/analysis/review.py", []),
        ("crossword/new/module.py", ["windows"]),
        ("crossword/engine/compiling/bits.py", ["cold-starts", "newest", "windows"]),
        ("crossword/course/exercises/lesson01.py", ["mutants", "newest", "windows"]),
        ("environment.yml", ["conda"]),
        ("requirements.lock", STEPS),
    ],
)
def test_a_change_in_any_commit_since_the_base_brings_its_steps(file, steps, git, tmp_path):
    base = git("rev-parse", "HEAD")
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).touch()
    assert chosen(tmp_path, NO_STEPS_TURN, base) == steps
    git("add", ".")
    git("commit", "-m", "The change")
    git("commit", "--allow-empty", "-m", "A later one")
    assert chosen(tmp_path, NO_STEPS_TURN, base) == steps


@needs_bash
def test_every_step_has_its_turn_and_all_run_when_the_base_is_unknown(git, tmp_path):
    turns = [step for turn in range(8) for step in chosen(tmp_path, 840 * turn, "HEAD")]
    assert sorted(turns) == STEPS
    assert chosen(tmp_path, NO_STEPS_TURN, "f" * 40) == chosen(tmp_path, "all", "") == STEPS


@pytest.mark.parametrize("script", ["choose", "newest", "run", "windows"])
def test_the_files_and_tests_that_a_script_names_exist(script):
    """After a rename, a step would no longer be chosen, or would fail at the end of a long run."""
    text = (ROOT / ".ci" / script).read_text("utf-8")
    named = re.findall(r"\s((?:crossword|tests)/[\w/.]+)(?:::(\w+))?", text)
    assert named
    for path, test in named:
        assert (ROOT / path).exists()
        assert not test or f"def {test}(" in (ROOT / path).read_text("utf-8"), test
