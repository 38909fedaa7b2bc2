"""Pointing out answers that are alike."""

import pytest

from crossword.course.classroom.marking import similarity
from crossword.course.classroom.marking.similarity import alike_pairs, similarity_page
from tests.classroom.copiers import class_of, disguised, graded
from tests.classroom.students import mark, notebook, solved
from tests.course.readers import other_form, solution


def found_in(grades):
    return {pair.students for pair in alike_pairs(grades)[0]}


@pytest.mark.parametrize("size", [12, 60])
def test_disguised_copies_are_found_and_honest_work_is_not(size):
    grades, copies = class_of(size, lesson=1, seed=0)
    found = found_in(grades)
    assert copies["unusual work"] | copies["ordinary work"] | copies["a ring of 4"] <= found
    assert found <= set().union(*copies.values())


@pytest.mark.parametrize("answer", [lambda label: None, solution], ids=["stubs", "ours"])
def test_what_the_course_gave_is_left_out(answer):
    files = {"work.ipynb": solved(1, answer)}
    assert found_in([graded(name, files, 1) for name in "ab"]) == set()


def test_a_huge_file_is_named_and_left_out(monkeypatch):
    monkeypatch.setattr(similarity, "MOST_CODE", 10)
    files = {"work.ipynb": notebook(other_form("take"))}
    page = similarity_page(*alike_pairs([graded(name, files, 1) for name in "ab"]))
    assert b"a/work.ipynb: it has more than 10 characters" in page


def test_the_command_shows_a_pair_as_text_and_changes_no_mark(tmp_path, capsys):
    def marked_up(label):
        return f"# </pre><script>\n{other_form(label)}".replace("\n    ", "\n    # <img>\n    ", 1)

    files = {
        "ann & co.ipynb": solved(1, marked_up),
        "bo.ipynb": solved(1, lambda label: disguised(other_form(label))),
        "cy.ipynb": solved(1, solution),
    }
    rows = mark(tmp_path, files)
    assert len({(row["correct"], row["out of"]) for row in rows.values()}) == 1
    assert "1 pair to look at" in capsys.readouterr().out
    page = (tmp_path / "marks-alike.html").read_text("utf-8")
    assert "ann &amp; co and bo" in page and "cy" not in page.partition("</style>")[2].split()
    assert "<script" not in page and "<img" not in page and "&lt;img&gt;" in page
