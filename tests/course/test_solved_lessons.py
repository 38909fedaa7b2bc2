"""Run the lessons in a real kernel, as readers of several kinds."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from crossword.course.checking.exercise import FIRST_LATER_LESSON
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import parts
from tests.course.readers import FIRST_FIVE_LESSONS, Notebook, label_in, other_form, solution
from tests.support import NOTEBOOKS, ROOT, sampled

pytestmark = pytest.mark.slow


def code_of(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def answered(path, answer):
    """A lesson's code, with `answer(label)` typed over each stub that it has one for."""
    code = code_of(path)
    for index, cell in enumerate(code):
        if match := re.fullmatch(r"check\((\w+)\)", cell):
            code[index - 1] = answer(label_in(int(path.name[:2]), match[1])) or code[index - 1]
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in code])


def run(notebook, folder):
    """Run to the end, and give what each cell showed, by its code."""
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return {
        cell.source: "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)
        for cell in notebook.cells
    }


def verdicts(shown):
    checks = (text for cell, text in shown.items() if re.fullmatch(r"check\(\w+\)", cell))
    return dict(re.match(r"(\w+): ([\w ]+)\.", text).groups() for text in checks)


@pytest.mark.parametrize("path", [*NOTEBOOKS[:6], *sampled(NOTEBOOKS[6:], 5)], ids=lambda p: p.stem)
def test_with_everything_solved_in_forms_unlike_ours(path, player_file):
    earlier = Notebook()
    for name, exercise in parts().items():
        if exercise.lesson < int(path.name[:2]) <= FIRST_LATER_LESSON:
            earlier.answer(name, other_form(name))
    shown = run(answered(path, other_form), player_file.parent)
    assert set(verdicts(shown).values()) == {"correct"}
    everything = "\n".join(shown.values())
    assert "not saved" not in everything
    assert "borrow the package's" not in everything
    assert int(path.name[:2]) < 5 or shown["my_player.exam()"].startswith("Passed")
    if path == NOTEBOOKS[5]:
        assert "24 of its 24 parts" in shown["my_player"]
        assert [text for cell, text in shown.items() if "game.over," in cell] == ["(True, True)"]
        assert everything.count("  yes") == 12


@pytest.mark.parametrize(
    "label", sampled([label for label, each in all_exercises().items() if each.is_part], 28)
)
def test_with_one_part_solved(label, player_file):
    part = all_exercises()[label]
    notebook = answered(NOTEBOOKS[part.lesson], {label: solution(label)}.get)
    shown = run(notebook, player_file.parent)
    assert [each for each, status in verdicts(shown).items() if status == "correct"] == [part.name]
    assert solution(label) in player_file.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sampled(NOTEBOOKS[FIRST_LATER_LESSON:], 9), ids=lambda p: p.stem)
def test_with_no_compiler_as_in_a_browser(path, player_file, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    shown = run(answered(path, solution), player_file.parent)
    assert set(verdicts(shown).values()) == {"correct"}
    assert "not saved" not in "\n".join(shown.values())


@pytest.mark.parametrize("path", sampled(NOTEBOOKS, 7), ids=lambda path: path.stem)
def test_with_wrong_answers_and_a_part_broken_by_hand(path, player_file):
    Notebook().answer("take", solution("take"))
    player_file.write_text(player_file.read_text().replace('"", 1)', '"")'))
    before = player_file.read_bytes()
    notebook = answered(path, lambda label: f"def {label.split()[0]}(*_): return 'wrong'")
    shown = run(notebook, player_file.parent)
    assert set(verdicts(shown).values()) == {"wrong"}
    assert player_file.read_bytes() == before


def test_the_tests_neither_read_nor_touch_a_readers_player(player_file):
    notebook = Notebook()
    for name in FIRST_FIVE_LESSONS[:5]:
        notebook.answer(name, other_form(name))
    folder = player_file.parent
    for file in (NOTEBOOKS[1], ROOT / "conftest.py"):
        (folder / file.name).write_bytes(file.read_bytes())
    own = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.glob("my_*")}
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", NOTEBOOKS[1].name]
    assert subprocess.run(command, cwd=folder, capture_output=True).returncode == 0
    assert {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.glob("my_*")} == own
