"""The README, the docs and the set-up files tell the truth."""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib

import pytest
import yaml

import crossword as cw
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    assert test.examples or page.name != "README.md"
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize(
    "page", [*PAGES, *sorted(ROOT.glob("notebooks/**/[!.]*.ipynb"))], ids=lambda p: p.name
)
def test_links_resolve(page):
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    text = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    for target, fragment in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists() or ".ipynb_checkpoints" in page.parts, target
        if fragment and path.suffix == ".md":
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert fragment in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    needs = [*project["dependencies"], f"python{project['requires-python']}", "pip"]
    needs += [
        need
        for extra in extras
        if extra not in ("dev", "nbgrader", "site")
        for need in extras[extra]
    ]
    # The limits for an Intel Mac are about PyPI's wheels. What only Linux needs is left to pip.
    wanted = {need.split(";")[0] for need in needs if not re.search("== '(darwin|linux)'", need)}
    *packages, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    *from_pypi, last = pip["pip"]
    assert {re.sub(r"-(base|core)\b", "", each) for each in packages + from_pypi} == wanted
    assert last == "-e ."


def test_importing_the_package_loads_only_the_standard_library():
    code = "import sys; old = set(sys.modules); import crossword; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"crossword"}


@pytest.mark.slow
def test_changing_one_tile_value_fails_nbval(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for folder in ("crossword", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("notebooks/04-scoring.ipynb", "conftest.py"):
        shutil.copy(ROOT / file, tmp_path)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-x",
        "--nbval",
        "--nbval-current-env",
        "04-scoring.ipynb",
    ]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    rules = tmp_path / "data" / "rules" / "scrabble.toml"
    text = rules.read_text(encoding="utf-8")
    rules.write_text(
        text.replace("K = { count = 1, value = 5", "K = { count = 1, value = 6"), "utf-8"
    )
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 1


@pytest.mark.slow
def test_every_process_collects_the_same_tests():
    """pytest-xdist refuses to run if a test's name depends on the clock or the hash seed."""

    def collected(hash_seed):
        command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-m", ""]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        listing = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
        return [line for line in listing.splitlines() if "::" in line]

    first = collected("1")
    time.sleep(2)  # the tick of the coarsest clock in a file header, zip's
    assert first
    assert collected("2") == first


def test_the_manual_has_every_public_name():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in cw.__all__ if not re.search(rf"`{name}\b", manual)] == []
