"""The page about the whole class."""

import re
from html import unescape

from crossword.course.classroom.assignment import our_assignment
from crossword.course.classroom.marking.grades import Grade, Mark, Result
from crossword.course.classroom.marking.summary import summary_page
from crossword.course.classroom.submissions import Submission
from tests.classroom.students import mark, notebook
from tests.course.readers import other_form

EVERY_COPY = "def take(rack, tile):\n    return rack.replace('?' if tile.islower() else tile, '')"
MARKUP = "def take(rack, tile):\n    return '<script>alert(1)</script>'"
OWN_NAME = "def take(rack, tile):\n    return 'Zebedee was here'"


def text_of(page):
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", page)).split())


def summed_up(tmp_path, answers, lesson=1):
    files = {f"{name}.ipynb": notebook(code) for name, code in answers.items()}
    mark(tmp_path, files, "--lesson", lesson)
    return (tmp_path / "marks-summary.html").read_text("utf-8")


def test_it_has_pass_rates_and_the_commonest_case_first_but_no_name(tmp_path):
    answers = {"Amelia": other_form("take"), "Bartek": EVERY_COPY, "Chioma": EVERY_COPY}
    page = summed_up(tmp_path, answers | {"Dmitri": MARKUP, "Zebedee": OWN_NAME})
    text = text_of(page)
    assert "5 students handed in work" in text
    assert "take 20% 1 4 0" in text and "tiles_for 0% 0 0 5" in text
    assert re.search(r"2 students failed on take\('(.)\1', '.'\) ✓ The right answer '\1'", text)
    assert not re.search("|".join([*answers, "Dmitri", "Zebedee"]), page)
    assert "<script" not in page and "<script>alert(1)</script>" in text


def test_a_failing_board_is_drawn(tmp_path):
    page = summed_up(tmp_path, {"ann": "def find_anchors(board):\n    return []"}, lesson=3)
    assert "1 student failed on find_anchors(" in text_of(page)
    assert re.search(r'(?s)<div class="picture">.*?<table', page)


def test_a_case_that_a_students_process_has_made_up_is_only_counted():
    tasks = our_assignment(1).tasks
    results = {"take": Result("wrong", "no", failure=(10**6, "<b>made up</b>"))}
    work = Mark(Submission("a.ipynb", bytes, student="a"), "marked", (1,), results, tasks=tasks)
    page = summary_page([Grade("a", [work], tasks)], {}).decode()
    assert "1 student: Failed on some other case" in text_of(page) and "made up" not in page


def test_a_class_with_no_work():
    assert b"No work was marked" in summary_page([], {})
