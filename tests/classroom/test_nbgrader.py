"""The course for nbgrader, and its way through the real one."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from crossword.cli import main
from crossword.course import added
from crossword.course.classroom.assignment import our_assignment
from crossword.course.classroom.editions import nbgrader_course
from crossword.course.classroom.editions.answer_key import player_files
from crossword.course.classroom.editions.nbgrader_source import label_tested_in
from crossword.course.exercises import all_exercises
from crossword.course.student_code.statements import last_binding, statements_in
from tests.classroom.students import LESSON_1, read_sheet, write_files
from tests.classroom.teachers import OWN, RIGHT, answer, edit, place, save, teachers_copy
from tests.classroom.test_editions import lessons, solutions_in
from tests.course.readers import other_form, solution
from tests.support import NOTEBOOKS, ROOT

LESSON = NOTEBOOKS[1].stem
NOTEBOOK = f"{LESSON}/{LESSON}.ipynb"
MODEL = "Every step towards a word is a prefix."


@pytest.fixture(autouse=True)
def no_exercise_stays_added():
    yield
    added.ADDED.clear()


@pytest.fixture(scope="module")
def nbgrader(tmp_path_factory):
    """Runs its command. It is installed apart, or it would be in the browser tests' JupyterLab."""
    prefix = tmp_path_factory.mktemp("nbgrader")
    options = ["--quiet", "--prefix", prefix, "--constraint", ROOT / "requirements.lock"]
    pip = [sys.executable, "-m", "pip", "install", "--no-compile", *options, "nbgrader"]
    subprocess.run(pip, check=True)
    path = os.pathsep.join(map(str, [ROOT, *prefix.glob("**/site-packages")]))
    programs = os.pathsep.join([str(prefix / "bin"), os.environ["PATH"]])  # it runs alembic

    def run(course, *words):
        command = [sys.executable, "-m", "nbgrader", *words]
        settings = os.environ | {"PYTHONPATH": path, "PATH": programs}
        done = subprocess.run(command, cwd=course, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr

    return run


@pytest.fixture
def only_lesson_1(monkeypatch):
    """The others take a second to write."""
    usual = nbgrader_course.students_files

    def files(handouts):
        return {name: data for name, data in usual(handouts).items() if name[:2] in ("01", "we")}

    monkeypatch.setattr(nbgrader_course, "students_files", files)


def with_questions():
    """Out of 13, of which 3 are marked by hand."""
    notebook = teachers_copy()
    start = place(notebook, "## Your file")
    notebook.cells[start:start] = [
        new_markdown_cell("### Why is no word lost? (2 points)"),
        new_markdown_cell(MODEL, metadata={"tags": ["solution"]}),
        new_markdown_cell("### What does a blank cost? (1 point)"),
    ]
    return notebook


def write_course(tmp_path, notebook, *options):
    own = save(notebook, tmp_path / "week1.ipynb")
    return lessons(tmp_path / "course", "--nbgrader", "--assignment", str(own), *options)


def points_in(path):
    marks = [cell.metadata.get("nbgrader", {}) for cell in nbformat.read(path, 4).cells]
    return {each["grade_id"]: each["points"] for each in marks if each.get("grade")}


@pytest.mark.install
def test_every_lesson_is_released_with_our_stubs_and_no_solution(nbgrader, tmp_path):
    course = lessons(tmp_path, "--nbgrader")
    write_files(course / "source" / LESSON, player_files())  # as if the teacher had run it
    nbgrader(course, "generate_assignment", "*", "--no-db")
    assert solutions_in(course / "source") == all_exercises().keys()
    assert solutions_in(course / "release") == set()
    assert os.listdir(course / "release" / LESSON) == [f"{LESSON}.ipynb"]
    for number, path in enumerate(NOTEBOOKS):
        name, lesson = f"{path.stem}/{path.name}", our_assignment(number)
        ours = {cell.id: cell.source for cell in nbformat.read(path, 4).cells}
        released = nbformat.read(course / "release" / name, 4).cells
        graded = [cell for cell in released if "nbgrader" in cell.metadata]
        assert len(graded) == 2 * len(lesson.tasks)
        assert all(cell.source == ours[cell.id] for cell in graded)
        points = [*points_in(course / "release" / name).values()]
        assert points == [task.out_of for task in lesson.tasks.values()]
        source = [c for c in nbformat.read(course / "source" / name, 4).cells if c.source]
        cells = [cell.source for cell in source if "nbgrader" in cell.metadata]
        for code, label in zip(cells[::2], map(label_tested_in, cells[1::2]), strict=True):
            each = lesson.exercises[label].name
            found, wanted = (last_binding(statements_in(c), each) for c in (code, solution(label)))
            assert found.essence() == wanted.essence()
        prose = "\n".join(cell.source for cell in released if cell.cell_type == "markdown")
        for target in re.findall(r"\]\(([\w./-]+\.(?:ipynb|md))[#)]", prose):
            assert (course / "release" / path.stem / target).exists()


@pytest.mark.install
def test_a_class_from_generate_assignment_to_export(nbgrader, only_lesson_1, tmp_path):
    course = write_course(tmp_path, with_questions())
    [penalty] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/nbgrader.md").read_text())
    config = course / "nbgrader_config.py"
    config.write_text(f"{config.read_text()}\n{penalty}")
    nbgrader(course, "generate_assignment", LESSON)
    nbgrader(course, "db", "assignment", "add", LESSON, "--duedate", "2027-02-01 17:00 UTC")

    def handout(**answers):
        return answer(nbformat.read(course / "release" / NOTEBOOK, 4), **answers)

    right = handout(**{n: other_form(n) for n in LESSON_1 if n != "rack_prefixes"})
    answer(right, count_vowels=f"import warnings\n{RIGHT}\nwarnings.warn('harmless')")
    edit(right, "    return len([t for", "    warnings.warn('harmless')\n    return len([t for")
    edit(right, "YOUR ANSWER HERE", "It has only prefixes.")
    take = all_exercises()["take"]
    seen = {case: take.solution(*case) for _, case in take.all_cases}
    fitted = handout(
        take_tests="def take_tests(take):\n    import os\n    os._exit(1)",
        take=f"def take(rack, tile):\n    return {seen!r}.get((rack, tile), '')",
        prefix_table="prefix_table = tiles_for = None\nexit()",
        tiles_for=other_form("tiles_for"),
        find_words="def find_words(rack, lexicon, start=''):\n    return cw.rack_words(rack)",
        count_vowels="def count_vowels(rack):\n    return {'CAT': 1, 'QUEUE': 4}.get(rack, 0)",
    )
    empty = handout()
    empty.cells[place(empty, "check(take)")].metadata.tags = ["skip-execution"]
    late = handout(find_words=other_form("find_words"), take="def take(rack, tile):\n    return ''")
    for student, notebook in {
        "right": right,
        "fitted": fitted,
        "empty": empty,
        "late": late,
    }.items():
        folder = save(notebook, course / "submitted" / student / NOTEBOOK).parent
        day = "02-03 09:30" if student == "late" else "02-01 16:59"
        write_files(folder, {"timestamp.txt": f"2027-{day} UTC"})
    write_files(course / "submitted/empty" / LESSON, {"my_player.py": solution("take")})

    assert "fitted: The check of take_tests crashed Python" in nbgrader(course, "autograde", LESSON)
    nbgrader(course, "generate_feedback", LESSON, "--student", "fitted")
    nbgrader(course, "export")
    rows = read_sheet(course / "grades.csv", "student_id")
    assert {name: (float(r["raw_score"]), float(r["score"])) for name, r in rows.items()} == {
        "right": (12, 12),  # with a bonus of 2, and nothing yet for the written answer
        "fitted": (1, 1),
        "empty": (0, 0),
        "late": (3.5, pytest.approx(2.8)),
    }
    assert {row["max_score"] for row in rows.values()} == {"13.0"}
    with closing(sqlite3.connect(course / "gradebook.db")) as gradebook:
        assert gradebook.execute("SELECT sum(needs_manual_grade) FROM grade").fetchone() == (1,)
    page = (course / "feedback/fitted" / LESSON / f"{LESSON}.html").read_text("utf-8")
    assert "take: wrong" in page and "find_words: not yours yet" in page
    seed = re.search(r"seed=(\d+)", config.read_text())[1]
    for text in (page, (course / "release" / NOTEBOOK).read_text("utf-8")):
        assert not re.search(f"{seed}|SECRET|{MODEL}", text)

    corrected = with_questions()
    edit(corrected, "Y is not one.", "Y is never one.")
    shutil.rmtree(course / "source")
    write_course(tmp_path, corrected)
    nbgrader(course, "generate_assignment", LESSON, "--force", "--no-db")
    new = course / "release" / NOTEBOOK
    assert main(["carry-over", str(course / "submitted/right" / NOTEBOOK), str(new)]) == 0
    edit(right, "Y is not one.", "Y is never one.")
    assert [c.source for c in nbformat.read(new, 4).cells] == [c.source for c in right.cells]


@pytest.mark.slow
def test_writing_again_keeps_the_seed_and_every_change(only_lesson_1, tmp_path, capsys):
    course = lessons(tmp_path / "course", "--nbgrader")
    config, path = (course / "nbgrader_config.py").read_text(), course / "source" / NOTEBOOK
    write_course(tmp_path, with_questions())
    assert sum(points_in(path).values()) == 13
    lessons(course, "--nbgrader")
    assert sum(points_in(path).values()) == 13

    changed = nbformat.read(path, 4)
    changed.cells[place(changed, "check(take)")].metadata.nbgrader.points = 5
    save(changed, path)
    capsys.readouterr()
    write_course(tmp_path, teachers_copy())
    assert re.findall(r"kept (\S+),", capsys.readouterr().err) == [f"source/{NOTEBOOK}"]
    assert sum(points_in(path).values()) == 17
    assert (course / "nbgrader_config.py").read_text() == config


def test_a_teachers_own_notebook_with_a_file_of_exercises(only_lesson_1, tmp_path):
    cells = [
        new_markdown_cell("# Counting (4 points)"),
        new_code_cell("from crossword.course import check"),
        new_code_cell("def count_vowels(rack): ...\n\n\ncheck(count_vowels)"),
    ]
    write_files(tmp_path, {"mine.py": OWN})
    course = write_course(tmp_path, new_notebook(cells=cells), "--exercises", f"{tmp_path}/mine.py")
    path = course / "source/week1/week1.ipynb"
    assert points_in(path) == {"check-count_vowels": 4}
    *_, stub, test = ("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
    shown = re.sub(r"(?s)### BEGIN SOLUTION.*END SOLUTION", "...", stub)
    assert shown == "def count_vowels(rack):\n    ..."
    assert added.exercises_in_code([stub], path, 1)["count_vowels"].solution("QUEUE") == 4
    assert test.startswith("check(") and label_tested_in(test) == "count_vowels"


@pytest.mark.parametrize("option", ["--students", "--solved", "--slides"])
def test_another_edition_is_refused(option, tmp_path, capsys):
    assert main(["lessons", str(tmp_path), "--nbgrader", option]) != 0
    assert f"can't go with {option}" in capsys.readouterr().err
    assert not os.listdir(tmp_path)


def test_solutions_are_kept_out_of_what_students_get(tmp_path, capsys):
    def refusal(folder, *options):
        assert main(["lessons", str(tmp_path / folder), *map(str, options)]) != 0
        return capsys.readouterr().err

    handout = {"01.ipynb": "from crossword.course.students import check"}
    write_files(tmp_path / "handout", handout)
    assert "holds the student edition" in refusal("handout", "--nbgrader")
    write_files(tmp_path / "course", {"nbgrader_config.py": ""})
    assert "is an nbgrader course" in refusal("course", "--students")
    own = save(with_questions(), tmp_path / "course/source/week1/week1.ipynb")
    assert "keep it out of source" in refusal("course", "--nbgrader", "--assignment", own)


def test_points_for_a_whole_section_are_not_taken_for_a_question(tmp_path, capsys):
    notebook = teachers_copy()
    edit(notebook, "## The search", "## The search (5 points)")
    own = save(notebook, tmp_path / "week1.ipynb")
    assert main(["lessons", str(tmp_path / "out"), "--nbgrader", "--assignment", str(own)]) != 0
    assert "not to a section" in capsys.readouterr().err
