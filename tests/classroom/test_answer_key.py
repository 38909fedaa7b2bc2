import json
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from crossword.cli import main
from crossword.course.classroom.editions.answer_key import player_files
from crossword.course.classroom.editions.students import exercise_cells
from crossword.course.classroom.notebooks import source
from crossword.course.exercises import all_exercises
from tests.classroom.students import write_files
from tests.course.readers import solution
from tests.support import NOTEBOOKS, sampled


def lessons(folder, *options):
    return main(["lessons", str(folder), *options])


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    folder = tmp_path_factory.mktemp("key")
    assert lessons(folder, "--solved") == 0
    return files_in(folder)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_stub_has_its_own_lessons_solution_and_no_output_says_otherwise(path, key):
    text = key[path.name].decode()
    nbformat.validate(nbformat.reads(text, 4))
    answers = [source(stub) for _, stub, _ in exercise_cells(json.loads(text))]
    labels = [label for label, each in all_exercises().items() if each.lesson == int(path.name[:2])]
    assert sorted(answers) == sorted(solution(label).strip() for label in labels)
    outputs = str([cell.get("outputs") for cell in json.loads(text)["cells"]])
    assert not re.search("not tried yet|borrow the package's|Still borrowed|are yours", outputs)


def test_it_replaces_unchanged_lessons_and_nothing_of_the_users(key, tmp_path, capsys):
    assert player_files().items() <= key.items()
    assert lessons(tmp_path) == 0
    mine = {NOTEBOOKS[1].name: b"mine", "my_player.py": b"mine"}
    assert lessons(write_files(tmp_path, mine), "--solved") == 0
    assert "my_values.json" not in files_in(tmp_path)
    assert files_in(tmp_path) | {"my_values.json": key["my_values.json"]} == key | mine
    assert re.findall(r"kept (\S+),", capsys.readouterr().err) == [*mine]
    (tmp_path / "my_player.py").rename(tmp_path / "my_values.json")
    assert lessons(tmp_path, "--solved") == 0
    assert files_in(tmp_path) == key | {NOTEBOOKS[1].name: b"mine", "my_values.json": b"mine"}


def test_it_is_never_written_into_the_student_edition(tmp_path, capsys):
    assert lessons(tmp_path, "--students") == 0
    before = files_in(tmp_path)
    assert [lessons(folder, "--solved") for folder in (tmp_path, tmp_path / "a/key")] == [2, 2]
    assert capsys.readouterr().err.count("the student edition") == 2
    assert files_in(tmp_path) == before
    assert lessons(write_files(tmp_path, {"my_player.py": solution("take")}), "--students") == 0


@pytest.mark.parametrize(
    ("name", "left_as"),
    [
        (NOTEBOOKS[0].name, NOTEBOOKS[0].name),
        (NOTEBOOKS[0].name, f"key/{NOTEBOOKS[0].name}"),
        (NOTEBOOKS[6].name, ".ipynb_checkpoints/06-finding-bugs-checkpoint.ipynb"),
        ("my_player.py", "my_player.py"),
        ("my_player.py", "my_player_history.txt"),
        ("my_values.json", "my_values.json"),
    ],
)
def test_the_student_edition_is_never_written_beside_any_of_it(
    name, left_as, key, tmp_path, capsys
):
    assert lessons(write_files(tmp_path, {left_as: key[name]}), "--students") == 2
    assert left_as.rpartition("/")[2] in capsys.readouterr().err
    assert [*files_in(tmp_path)] == [left_as]


def test_nor_is_the_whole_edition_written_over_it(key, tmp_path, capsys):
    assert lessons(write_files(tmp_path, key)) == 2
    assert "add --solved" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("path", sampled(NOTEBOOKS, 8), ids=lambda path: path.stem)
def test_a_lesson_of_it_is_correct_and_leaves_the_finished_player_alone(path, key, player_file):
    folder = write_files(player_file.parent, player_files())
    notebook = nbformat.reads(key[path.name].decode(), 4)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    for name, _, check in exercise_cells(notebook):
        assert check.outputs[-1].data["text/plain"].startswith(f"{name}: correct.")
    assert player_files().items() <= files_in(folder).items()


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    sampled(
        [
            ("my_player.py", "Final scores with seed 5"),
            ("-m crossword exam", "Passed"),
            ("-m crossword match my_player.py greedy --games 2 --json", '"forfeits": 0'),
        ],
        3,
    ),
)
def test_its_player_runs_in_a_terminal(case, tmp_path):
    command, folder = [sys.executable, *case[0].split()], write_files(tmp_path, player_files())
    assert case[1] in subprocess.check_output(command, cwd=folder, encoding="utf-8")
