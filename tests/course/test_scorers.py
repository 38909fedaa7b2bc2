"""Lesson 4's exercise in which the reader tests our scorers."""

import pytest

import crossword as cw
from crossword.course.exercises.scorers import SCORERS, points
from tests.course.readers import Notebook

LESSONS_EXAMPLES = """
    assert points("8G JOINS") == 24
    assert points("8D JOINS") == 40
    assert points("8D jOINs") == 6
    assert points("8G FOR", "8G FORE") == 7
    assert points("8H CAT", "9I HA") == 20
    assert points("8H RETAINS") == 66
"""
NO_WORDS = """
    assert points("5E AAAAAAA") == 78
    assert points("1B zA", "1A AzA") == 6
    assert points("1B AAAAAA", "1A AAAAAAA") == 21
    assert points("2A AA", "1A qA") == 8
"""


def verdict_on(body):
    return Notebook().answer("points_tests", f"def points_tests(points):\n{body}")


def test_the_right_scorer_agrees_with_the_referee_through_a_game():
    turns = cw.play_game([cw.greedy] * 2, seed=5).turns
    plays = [str(turn.move) for turn in turns[:19]]
    assert [points(*plays[: n + 1]) for n in range(19)] == [turn.score for turn in turns[:19]]


def test_the_lessons_examples_catch_as_many_as_it_says():
    assert len(SCORERS.bugs) == 8
    assert "You caught 4 of our 8" in repr(verdict_on(LESSONS_EXAMPLES))


def test_plays_need_not_touch_or_spell_words():
    assert verdict_on(NO_WORDS).status == "correct"


@pytest.mark.parametrize(
    "oracle",
    [
        "cw.score(cw.Board(), '8H AT').total",
        "cw.validate(cw.Board(), '8H AT').score",
        "cw.best_play(cw.Board(), 'AT').score",
        "play_points(cw.Play(cw.Board(), (7, 7), False, 'AT'))",
    ],
)
def test_the_package_may_not_work_out_the_scores(oracle):
    verdict = verdict_on(f"{NO_WORDS}    assert points('8H AT') == {oracle}")
    assert verdict.status == "not yours yet"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "one or more plays"),
        ("['8H AT']", "each as a string"),
        ("'1O AT'", "runs off the board"),
        ("'8H AT', '8H OX'", "already holds"),
        ("'8A AAAAAAAA'", "a rack holds 7"),
        ("'pass'", "puts no tiles"),
    ],
)
def test_a_case_that_cannot_be_scored_is_explained(arguments, reason):
    verdict = verdict_on(f"    assert points({arguments}) == 0")
    assert verdict.status == "wrong"
    assert reason in repr(verdict)
