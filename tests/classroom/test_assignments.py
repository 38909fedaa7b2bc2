import json

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from crossword import CrosswordError
from crossword.cli import main
from crossword.course import added, check
from crossword.course.classroom.assignment import Task, our_assignment, read_assignments
from crossword.course.classroom.editions.handout import handout
from crossword.course.classroom.notebooks import source
from crossword.course.exercises import all_exercises
from tests.classroom.students import feedback, mark, solved
from tests.classroom.teachers import OWN, RIGHT, answer, edit, place, save, teachers_copy
from tests.classroom.test_editions import lessons, solutions_in
from tests.course.readers import other_form, solution
from tests.support import NOTEBOOKS

LESSON = NOTEBOOKS[1].name


@pytest.fixture(autouse=True)
def no_exercise_stays_added():
    yield
    added.ADDED.clear()


def read(notebook, tmp_path):
    return read_assignments([save(notebook, tmp_path / "week1.ipynb")], {}, 1)[0]


def with_heading(heading):
    cells = [new_markdown_cell(heading), new_code_cell("check(take)")]
    return new_notebook(
        cells=[*cells, new_markdown_cell("# Next"), new_code_cell("check(tiles_for)")]
    )


def test_without_a_teachers_copy_each_exercise_has_a_point_but_an_extra():
    tasks = {n: task for lesson in range(16) for n, task in our_assignment(lesson).tasks.items()}
    assert tasks.keys() == all_exercises().keys()
    extras = {name for name, task in tasks.items() if task == Task(0, is_extra=True)}
    assert extras == {"fill_pattern", "count_openings", "games_needed", "thrifty"}
    assert {tasks[name] for name in tasks.keys() - extras} == {Task(1)}


def test_the_teachers_copy_says_what_counts(tmp_path):
    assignment = read(teachers_copy(), tmp_path)
    assert assignment.tasks == {
        **dict.fromkeys(["take_tests", "take", "prefix_table", "tiles_for"], Task(1)),
        "find_words": Task(3.5),
        "count_vowels": Task(2.5),
        "fill_pattern": Task(2, is_extra=True),
    }
    assert (assignment.lessons, assignment.file_name) == ({1}, LESSON)


@pytest.mark.parametrize(
    ("heading", "task"),
    [
        ("### Exercise 2 (3 points)", Task(3)),
        ("Prose.\n\n## (1 point) Take a tile\n\n#### Hint\n\n```\n# (9 points)\n```", Task(1)),
        ("# **Question 1** [ 0.5 mark ]", Task(0.5)),
        ("### Exercise: a 50 point bingo", Task(1)),
        ("### Exercise: practice (0 points)", Task(0)),
        ("### EXTRA (2pts)", Task(2, is_extra=True)),
        ("### Extract a tile", Task(1)),
    ],
)
def test_points_as_teachers_type_them(heading, task, tmp_path):
    assert read(with_heading(heading), tmp_path).tasks["take"] == task


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("### Exercise 2, 3 points", "write them as"),
        ("### Exercise 2 (three points)", "write them as"),
        ("### Exercise 2 (-1 points)", "write them as"),
        ("### Exercise 2 (1 point) (2 points)", "write them as"),
        ("### Exercise 2 (5000 points)", "limit of 1,000"),
        ("### An essay (5 points)\n\n### Exercise 2", "no check.*nbgrader"),
    ],
)
def test_points_in_doubt_are_refused(heading, cause, tmp_path):
    with pytest.raises(CrosswordError, match=f"week1.ipynb: .*{cause}"):
        read(with_heading(heading), tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("check(count_vowels)", "", r"no check\(count_vowels\)"),
        ("check(take)", "check(tack)", "tack, which is no exercise"),
        ("in SECRET", "in SECRETS", "count_vowels, on the case .*NameError"),
        ("def count_vowels(rack):", "def count_vowels(rack)", "count_vowels can't run"),
    ],
)
def test_a_faulty_assignment_is_refused(old, new, cause, tmp_path):
    edit(notebook := teachers_copy(), old, new)
    edit(notebook, " (2.5 points)", "")
    with pytest.raises(CrosswordError, match=cause):
        read(notebook, tmp_path)


def test_the_handout_has_no_answer_and_none_of_the_teachers_outputs(tmp_path, capsys):
    notebook = teachers_copy()
    leak = new_output("stream", name="stdout", text=solution("take"))
    notebook.cells[place(notebook, "check(take)")].outputs = [leak]
    notebook.cells += [
        new_code_cell("print(open('my_player.py').read())", outputs=[leak]),
        new_markdown_cell(solution("tiles_for"), metadata={"tags": ["solution"]}),
    ]
    notebook.metadata.widgets = {"state": solution("find_words")}
    answer(notebook, take='def take(rack, tile):\n    """Less a "tile"."""\n    return SECRET')
    mine = save(notebook, tmp_path / "week1.ipynb")
    folder = lessons(tmp_path / "out", "--students", "--assignment", str(mine))
    assert "out of 10" in capsys.readouterr().out
    assert solutions_in(folder) == set()
    nbformat.validate(given := nbformat.read(folder / LESSON, 4))
    text = "\n".join(cell.source for cell in given.cells)
    assert "SECRET" not in text and "exercise(" not in text and "def rack_prefixes" not in text
    assert 'def take(rack, tile):\n    """Less a "tile"."""\n    ...' in text
    assert "a search of your own" in text and "(('QUEUE',), 4)" in text
    assert given.cells[place(given, 'show_rack("LETTERS")')].outputs


@pytest.mark.parametrize("lesson", range(16))
def test_a_solved_lesson_turns_back_into_our_own(lesson, tmp_path):
    mine = read(nbformat.reads(solved(lesson, solution), 4), tmp_path)
    ours = json.loads(NOTEBOOKS[lesson].read_bytes())["cells"]
    ours = [cell for cell in ours if "solution" not in cell["metadata"].get("tags", ())]
    assert list(map(source, handout(mine)["cells"])) == list(map(source, ours))
    assert mine.tasks == our_assignment(lesson).tasks


def test_a_cell_that_needs_a_dropped_exercise_is_pointed_out(tmp_path, capsys):
    notebook = teachers_copy()
    start = place(notebook, "### Exercise 1")
    del notebook.cells[start : start + 3]
    lessons(tmp_path / "out", "--assignment", str(save(notebook, tmp_path / "a.ipynb")))
    assert "uses take_tests, which the handout lacks: run_tests(" in capsys.readouterr().err


def test_a_correction_replaces_only_a_handout_that_nobody_has_typed_in(tmp_path, capsys):
    notebook, mine, out = teachers_copy(), tmp_path / "week1.ipynb", tmp_path / "out"
    lessons(out, "--students")
    for words in "Y is not one.", "Nor is W.":
        edit(notebook, "Y is not one.", f"Y is not one. {words}")
        lessons(out, "--students", "--assignment", str(save(notebook, mine)))
        assert f"Y is not one. {words}" in (out / LESSON).read_text("utf-8")
    lessons(out, "--students")
    assert "Nor is W." in (out / LESSON).read_text("utf-8")
    save(answer(nbformat.read(out / LESSON, 4), count_vowels=RIGHT), out / LESSON)
    capsys.readouterr()
    lessons(out, "--assignment", str(mine))
    assert f"kept {LESSON}" in capsys.readouterr().err
    assert main(["lessons", str(out), "--assignment", str(save(notebook, out / "a.ipynb"))]) == 2
    assert "keep your copy out of the handout" in capsys.readouterr().err


def test_a_notebook_that_is_all_the_teachers_own(tmp_path):
    code = OWN.replace("import exercise", "import check, exercise")
    mine = save(
        new_notebook(cells=[new_code_cell(f"{code}\n\ncheck(count_vowels)")]),
        tmp_path / "quiz.ipynb",
    )
    given = nbformat.read(lessons(tmp_path / "out", "--assignment", str(mine)) / "quiz.ipynb", 4)
    edit(given, "    ...", RIGHT.partition("\n")[2])
    added.ADDED.clear()
    exec(given.cells[0].source.replace("check(\n", "verdict = check(\n"), names := {})
    assert names["verdict"].status == "correct"
    row = mark(tmp_path, {"ann.ipynb": nbformat.writes(given)}, "--assignment", mine)["ann.ipynb"]
    assert (row["correct"], row["out of"]) == ("1", "1")


def test_a_students_check_of_a_teachers_exercise():
    def vowels(rack):
        return [tile for tile in rack if tile in "AE"]

    assert (verdict := check(vowels)).status == "not checked"
    assert "marked when you hand it in" in verdict.message
    assert check(vowels, examples=[(("TEA",), ["A", "E"])], key=sorted).status == "correct"
    verdict = check(vowels, examples=[(("TEA",), ["E", "A"]), (("OX",), ["O"])])
    assert (verdict.status, verdict.case) == ("wrong", ("OX",))
    assert check(lambda: 0).status == check(3).status == "wrong"


def test_marking_follows_the_assignment(tmp_path):
    mine = save(teachers_copy(), tmp_path / "week1.ipynb")
    given = lessons(tmp_path / "out", "--assignment", str(mine)) / LESSON
    fitted = "def count_vowels(rack):\n    return {'CAT': 1, 'QUEUE': 4}.get(rack, 0)"
    files = {
        "ann.ipynb": nbformat.writes(answer(nbformat.reads(solved(given), 4), count_vowels=RIGHT)),
        "bo.ipynb": nbformat.writes(
            answer(
                nbformat.read(given, 4), count_vowels=fitted, find_words=other_form("find_words")
            )
        ),
        "old.ipynb": solved(1),
        "lost.ipynb": solved(2, lambda label: None),
    }
    rows = mark(tmp_path, files, "--assignment", mine)
    assert {name: (row["status"], row["correct"], row["out of"]) for name, row in rows.items()} == {
        "ann.ipynb": ("marked", "6", "6"),
        "bo.ipynb": ("marked", "1", "6"),
        "old.ipynb": ("marked", "5", "6"),
        "lost.ipynb": ("wrong lesson", "0", "6"),
    }
    assert rows["bo.ipynb"]["count_vowels"] == "wrong" and "rack_prefixes" not in rows["old.ipynb"]
    for student, points in ("ann", 12), ("bo", 3.5), ("old", 9.5), ("lost", 0):
        assert f"Points: {points} of 10." in feedback(tmp_path, student)


@pytest.mark.slow
def test_the_handout_runs_in_a_kernel(tmp_path, player_file):
    mine = save(teachers_copy(), tmp_path / "week1.ipynb")
    given = nbformat.read(lessons(tmp_path / "out", "--assignment", str(mine)) / LESSON, 4)
    answer(given, count_vowels=RIGHT)
    NotebookClient(given, resources={"metadata": {"path": player_file.parent}}).execute()
    said = given.cells[place(given, "examples=[")].outputs[0].data["text/plain"]
    assert said.startswith("count_vowels: correct. It passes 3 cases.")
