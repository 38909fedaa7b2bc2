import html
import json
import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from crossword.cli import main
from crossword.course.classroom.editions import writing
from crossword.course.exercises import all_exercises
from tests.classroom.students import solved
from tests.course.readers import solution
from tests.support import NOTEBOOKS, ROOT, sampled


def lessons(folder, *options):
    assert main(["lessons", str(folder), *options]) == 0
    return folder


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    return lessons(tmp_path_factory.mktemp("students"), "--students")


def squeezed(text):
    """Text as a reader sees it, with no spaces: colours, escapes and wrapping can't hide code."""
    text = re.sub(r"</?(span|pre|code|div|br|p)\b[^>]*>", "", text)
    return re.sub(r"\s", "", html.unescape(text)).replace("'", '"')


def text_in(path):
    def strings(value):
        if isinstance(value, dict | list):
            return "".join(map(strings, value.values() if isinstance(value, dict) else value))
        return str(value)

    text = path.read_text("utf-8")
    return squeezed(strings(json.loads(text)) if path.suffix == ".ipynb" else text)


def solutions_in(folder):
    """The exercises of which some file has the last three lines, or the whole body if shorter."""
    texts = [text_in(path) for path in folder.rglob("*") if path.is_file()]
    found = set()
    for name in all_exercises():
        body = solution(name).rpartition('"""')[2].strip().splitlines()
        if any(squeezed("".join(body[-3:])) in text for text in texts):
            found.add(name)
    return found


def test_the_student_edition_has_no_solution(students, tmp_path):
    assert solutions_in(students) == set()
    for path in students.rglob("*.ipynb"):
        nbformat.validate(nbformat.read(path, 4))
        text = path.read_text("utf-8")
        assert not re.search("show_solution|Show a solution|To compare with", text)
        assert ("check(" in text) == ("crossword.course.students import check" in text)
    assert not (students / "manual/teaching.md").exists()
    assert {"take", "make_dawg", "strategy (lesson 10)"} <= solutions_in(lessons(tmp_path))


@pytest.mark.slow
def test_its_slides_have_none_either_and_need_no_network(tmp_path):
    assert {"take", "make_dawg"} <= solutions_in(lessons(tmp_path, "--slides") / "slides")
    assert solutions_in(lessons(tmp_path, "--students")) == set()
    decks = list(tmp_path.glob("slides/*.html"))
    assert len(decks) == len(NOTEBOOKS)
    for path in decks:
        page = path.read_text("utf-8")
        assert not re.search(r"""<(script|link|img)[^>]* (src|href)=["'](?!data:)|@import""", page)
        text = page.partition("<script")[0]
        assert text.count("<section") > 15
        for target in re.findall(r'<a href="(?!https?:)([^"#]+)', text):
            assert (path.parent / target).is_file()


def test_every_link_in_the_folder_resolves(students):
    def prose(path):
        if path.suffix == ".md":
            return path.read_text("utf-8")
        cells = nbformat.read(path, 4).cells
        return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")

    links = [
        path.parent / target
        for path in [*students.rglob("*.ipynb"), *students.rglob("*.md")]
        for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", prose(path))
    ]
    assert students / "manual/rules-and-words.md" in links
    assert [link for link in links if not link.is_file()] == []


def test_a_changed_file_is_never_overwritten(tmp_path, capsys):
    lessons(tmp_path)
    mine = {tmp_path / NOTEBOOKS[1].name: "mine", tmp_path / "manual/teaching.md": ""}
    for path, text in mine.items():
        path.write_text(text)
    (tmp_path / NOTEBOOKS[3].name).unlink()
    (tmp_path / ".ipynb_checkpoints").mkdir()
    shutil.copy(NOTEBOOKS[4], tmp_path / ".ipynb_checkpoints")
    capsys.readouterr()
    lessons(tmp_path)
    assert capsys.readouterr().out.startswith("Wrote 1 file in")
    assert main(["lessons", str(tmp_path), "--students"]) == 2
    unsafe = re.search(r"may hold solutions: (.*)\. Move", capsys.readouterr().err)[1].split(", ")
    assert unsafe == [
        NOTEBOOKS[1].name,
        "manual/teaching.md",
        f".ipynb_checkpoints/{NOTEBOOKS[4].name}",
    ]
    assert {path: path.read_text() for path in mine} == mine
    assert "show_solution" in (tmp_path / NOTEBOOKS[2].name).read_text("utf-8")
    for name in unsafe:
        (tmp_path / name).unlink()
    edited = lessons(tmp_path, "--students") / NOTEBOOKS[1].name
    edited.write_bytes(text := edited.read_bytes() + b" ")
    lessons(tmp_path, "--students")
    assert edited.read_bytes() == text
    assert f"kept {edited.name}" in capsys.readouterr().err
    assert main(["lessons", str(tmp_path)]) == 2
    assert "holds the student edition" in capsys.readouterr().err
    assert "show_solution" not in (tmp_path / NOTEBOOKS[2].name).read_text("utf-8")


def test_refusals(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    assert main(["lessons", str(tmp_path / "file")]) == 2
    assert main(["lessons", str(ROOT / "notebooks")]) == 2
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.setattr(writing, "shipped_folder", tmp_path.joinpath)
    for number, name, label in (10, "strategy", "strategy (lesson 10)"), (8, *["cross_checks"] * 2):
        answered = solved(number, {label: solution(label)}.get)
        (tmp_path / "notebooks" / NOTEBOOKS[number].name).write_text(answered)
        assert main(["lessons", str(tmp_path / "out"), "--students"]) == 2
        assert f"an answer to {name} saved in it" in capsys.readouterr().err
    assert main(["lessons", str(tmp_path / "out"), "--students", "--solved"]) == 2
    assert "choose --solved or --students" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def wrong_answer(label):
    return f"def {all_exercises()[label].name}(*_): return 'wrong'"


@pytest.mark.slow
@pytest.mark.parametrize("number", sampled([0, 1, 6, 10, 12], 3))
def test_a_students_lesson_runs_and_its_checks_show_no_solution(number, students, player_file):
    folder = player_file.parent
    attempt = solved(students / NOTEBOOKS[number].name, wrong_answer)
    notebook = nbformat.reads(attempt, 4)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    nbformat.write(notebook, folder / "run.ipynb")
    assert ": wrong." in (folder / "run.ipynb").read_text("utf-8")
    assert solutions_in(folder) == set()
