import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from crossword import CrosswordError
from crossword.cli import main
from crossword.course import added, carry_over
from tests.classroom.students import mark, solved
from tests.classroom.teachers import RIGHT, answer, edit, place, save, teachers_copy
from tests.classroom.test_editions import lessons
from tests.support import NOTEBOOKS, ROOT

LESSON = NOTEBOOKS[1].name
BROKEN = "def tiles_for(letters, rack):\n    return [each for each in"


def hand_out(notebook, folder):
    mine = save(notebook, folder.with_suffix(".ipynb"))
    lessons(folder, "--assignment", str(mine))
    added.ADDED.clear()
    return folder / LESSON


def texts(path):
    nbformat.validate(notebook := nbformat.read(path, 4))
    return [cell.source for cell in notebook.cells]


def test_a_students_work_goes_into_the_corrected_handout(tmp_path, capsys):
    teacher = teachers_copy()
    old = hand_out(teacher, tmp_path / "first")
    mine = answer(nbformat.reads(solved(old), 4), count_vowels=RIGHT, tiles_for=BROKEN)
    answer(mine, take="def take(rack, tile):\n    return less(rack, tile)")
    helper = "def less(r, t):\n    return re.sub(t if t.isupper() else '[?]', '', r, count=1)"
    mine.cells.insert(place(mine, "def take("), new_code_cell(helper))
    mine.cells.append(new_markdown_cell("My notes"))
    edit(mine, "import crossword as cw", "import re\nimport crossword as cw")
    edit(mine, 'show_rack("LETTERS")', 'show_rack("MINE")')
    before = save(mine, old).read_bytes()

    edit(teacher, "Y is not one.", "Nor is a blank.")
    edit(teacher, 'show_rack("LETTERS")', 'show_rack("THEIRS")')
    edit(teacher, "How many of the rack's", "The number of")
    start = place(teacher, "### Extra")
    del teacher.cells[start : start + 3]
    new = hand_out(teacher, tmp_path / "second")
    given = texts(new)
    assert main(["carry-over", str(old), str(new)]) == 0

    said = capsys.readouterr().out
    assert "Copied 7 answers and 4 other cells" in said and "No longer set: fill_pattern" in said
    now = texts(new)
    assert old.read_bytes() == before and now[-1] == "My notes" and BROKEN in now
    assert "Nor is a blank." in "".join(now) and "Y is not one." not in "".join(now)
    assert now[now.index('show_rack("THEIRS")') + 1] == 'show_rack("MINE")'
    assert now[now.index(helper) + 1].startswith("def take(") and "import re" in now[1]
    assert "The number of" in now[now.index(RIGHT) - 1]
    assert len(now) == len(given) + 5
    rows = mark(tmp_path, {"a.ipynb": new.read_bytes()}, "--assignment", tmp_path / "second.ipynb")
    assert [n for n, verdict in rows["a.ipynb"].items() if verdict == "wrong"] == ["tiles_for"]

    # A second correction, from the notebook that the first one made.
    edit(teacher, "Nor is a blank.", "Count AEIOU.")
    carry_over(new, third := hand_out(teacher, tmp_path / "third"))
    assert {RIGHT, helper, BROKEN, "My notes"} <= {*texts(third)}
    assert "Nor is a blank." not in "".join(texts(third))


def test_a_copy_with_no_record_keeps_its_answers_and_what_they_need(tmp_path):
    mine = nbformat.reads(solved(1), 4)
    answer(mine, take="def take(rack, tile):\n    return re.sub(tile, '', rack)")
    edit(mine, "import crossword as cw", "import re\nimport crossword as cw")
    edit(mine, "Our first design decision", "Words of an older edition")
    mine.cells.append(new_code_cell("# mine"))
    new = lessons(tmp_path / "new", "--students") / LESSON
    given = texts(new)
    carry_over(save(mine, tmp_path / "old.ipynb"), new)
    now = texts(new)
    assert len(now) == len(given) + 2 and "import re" in "".join(now) and "# mine" in now
    assert "older edition" not in "".join(now) and "    ..." not in "".join(now)


def test_the_first_version_of_the_record_is_read(tmp_path):
    sample = ROOT / "tests/samples/version-1-handout.ipynb"
    notebook = nbformat.read(sample, 4)
    answer(notebook, count_vowels="def count_vowels(rack):\n    ...")
    edit(notebook, "Y is not one.", "Corrected.")
    del notebook.metadata["crossword_handout"]
    carry_over(sample, new := save(notebook, tmp_path / "new.ipynb"))
    assert RIGHT in texts(new) and "Y is not one." not in "".join(texts(new))


def test_refusals_change_nothing(tmp_path):
    folder = lessons(tmp_path / "new", "--students")
    (old := tmp_path / "old.ipynb").write_text(solved(folder / LESSON))
    (tmp_path / "cut.ipynb").write_text(old.read_text()[:500])
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")}
    for first, second, cause in [
        (folder / LESSON, old, "has answers in it already"),
        (old, old, "is given twice"),
        (old, folder / NOTEBOOKS[2].name, "not copies of one lesson"),
        (folder / NOTEBOOKS[10].name, folder / NOTEBOOKS[11].name, "not copies of one lesson"),
        (tmp_path / "cut.ipynb", folder / LESSON, "cut short"),
        (old, tmp_path / "none.ipynb", "none.ipynb"),
    ]:
        with pytest.raises(CrosswordError, match=cause):
            carry_over(first, second)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")} == before
