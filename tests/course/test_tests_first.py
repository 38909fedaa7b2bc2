"""The check of a reader's own tests, on lesson 1's `take_tests`."""

import pytest

from crossword.course.checking import watch
from crossword.course.checking.judging import judge_answer
from crossword.course.exercises import exercises_at
from tests.course.readers import TAKE, Notebook, solution

THREE_CALLS = [
    'assert take("A", "A") == ""',
    'assert sorted(take("?EE", "E")) == sorted("E?")',
    'assert sorted(take(tile="e", rack="E??")) == sorted("E?")',
]


def cell(*lines):
    return "\n    ".join(["def take_tests(take):", *lines])


def verdict_on(*lines):
    return Notebook().answer("take_tests", cell(*lines))


def test_three_calls_are_enough_as_the_lesson_says_and_pass_the_markers_fresh_cases():
    notebook = Notebook()
    verdict = notebook.answer("take_tests", cell(*THREE_CALLS))
    assert verdict.status == "correct"
    assert "7 of our 7 wrong versions with 3 calls" in verdict.message
    assert verdict._repr_html_().count("<tr") == 8
    fresh = exercises_at(1)["take_tests"].fresh(5)
    assert judge_answer(fresh, notebook.value("take_tests")).status == "correct"


def test_the_table_has_the_case_that_caught_a_version_and_a_nudge_for_one_that_slipped_by():
    verdict = verdict_on('assert sorted(take("CAT", "A")) == sorted("CT")')
    assert verdict.status == "wrong"
    first, _, _, caught, *slipped = verdict.message.split("\n")
    assert first == "You caught 1 of our 7 wrong versions."
    assert caught.endswith("first tile. take('CAT', 'A') returned 'AT'.")
    assert [row[0] + row[-1] for row in slipped] == ["✗?"] * 6
    assert verdict._repr_html_().count("<tr") == 8


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("assert False", "never calls the take"),
        ('assert len("AT") == 2', "never calls the take"),
        ('assert take.__name__ == "take"', "never calls the take"),
        ('assert take("AT", "A") == "A"', "returned 'T', which is right. Is the value"),
        ('assert take("CAT", "A") == "CT"', "'TC', which is right. The tiles may come back"),
        ('assert take("AT", "B") == "AT"', "rules out: the rack must hold the B"),
        ('assert take("AT", "t") == "A"', "rules out: the rack must hold the ?"),
        ('assert take("at", "a") == "t"', "a rack is a string of capitals"),
        ('assert take(["A"], "A") == []', "a rack is a string of capitals"),
        ('assert take("A?", "?") == "A"', "a tile is one letter"),
        ('take("AT")', "raised TypeError: missing a required argument"),
        ('take("AT", "T") == "A"', "returned 'T', which is wrong, but no assert objected"),
    ],
)
def test_a_fault_in_the_tests_is_explained(line, said):
    verdict = verdict_on(line)
    assert verdict.status == "wrong"
    assert said in verdict.message


def test_failing_on_cue_catches_nothing():
    runs = "take_tests.runs = getattr(take_tests, 'runs', 0) + 1"
    verdict = verdict_on(runs, 'take("AB", "A")', "assert take_tests.runs <= 3")
    assert "You caught 0 of" in verdict.message


def test_the_readers_text_stays_text():
    drawn = verdict_on('assert take("AT", "A") == "<b>"')._repr_html_()
    assert "&lt;b&gt;" in drawn


@pytest.mark.parametrize(
    ("take", "status", "said"),
    [
        (TAKE, "correct", "No assert failed"),
        (TAKE.replace(", 1)", ")"), "wrong", 'line 3, in take_tests: assert sorted(take("?EE"'),
        ("def take(rack, tile):\n    1 / 0", "wrong", "raised ZeroDivisionError"),
        ("def take(rack, tile):\n    while True: pass", "too slow", "still running"),
    ],
)
def test_the_readers_tests_judge_their_own_take(take, status, said, monkeypatch):
    monkeypatch.setattr(watch, "LINES", 10_000)
    notebook = Notebook()
    notebook.run("from crossword.course.checking.tests_first import run_tests")
    notebook.run(f"{cell(*THREE_CALLS)}\n{take}")
    verdict = notebook.value("run_tests(take_tests, take)")
    assert (verdict.status, said in verdict.message) == (status, True)


def test_running_the_tests_puts_nothing_in_the_readers_file(player_file):
    notebook = Notebook()
    notebook.run("from crossword.course.checking.tests_first import run_tests")
    notebook.answer("take_tests", solution("take_tests"))
    notebook.run(TAKE)
    notebook.run("run_tests(take_tests, take)")
    assert notebook.value("check(take)").status == "correct"
    assert "_tests" not in player_file.read_text("utf-8")
