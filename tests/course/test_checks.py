import dataclasses
import math
import re
import statistics
import sys
from fractions import Fraction

import pytest

import crossword as cw
from crossword.course import borrow_if_unsolved, check, show_solution
from crossword.course.checking import watch
from crossword.course.checking.exercise import Exercise
from crossword.course.checking.judging import judge_answer
from crossword.course.exercises import all_exercises
from crossword.course.reference import extend_right
from tests.course.readers import Notebook, solution
from tests.support import board_with


def double(numbers):
    return [2 * number for number in numbers]


EXERCISE = Exercise(double, 0, lambda: [([],), ([1],), ([1, 2],)], len)


def verdict_on(label, source):
    """The verdict on some code, run among the names that our solution has."""
    exercise = all_exercises()[label]
    names = dict(vars(sys.modules[exercise.solution.__module__]))
    exec(compile(f"from __future__ import annotations\n{source}", "<cell>", "exec"), names)
    return (
        judge_answer(exercise, names[exercise.name])
        if exercise.lesson > 6
        else check(names[exercise.name])
    )


@pytest.mark.parametrize("label", all_exercises())
def test_the_solution_passes_and_the_typical_mistake_fails_on_a_case(label):
    assert verdict_on(label, solution(label)).status == "correct"
    exercise = dataclasses.replace(all_exercises()[label], forbidden=())
    verdict = judge_answer(exercise, lambda *case: exercise.mistake(*case))
    assert verdict.status == "wrong"
    assert f"\n{exercise.name}(" in verdict.message
    assert "raised" not in verdict.message
    assert exercise.name in verdict._repr_html_()


def test_every_exercise_that_takes_arguments_has_seeded_cases():
    few = [name for name, each in all_exercises().items() if len(each.seeded_cases) < 4]
    assert few == []


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda numbers: numbers, "double([1])\nreturned [1]\nbut should return [2]"),
        (lambda numbers: numbers.clear(), "return statement"),
        (lambda numbers: 1 / 0, "raised ZeroDivisionError"),
        (lambda numbers: sys.exit(), "raised SystemExit"),
        (lambda: [], "raised TypeError"),
        (lambda numbers: iter(int, 1), "returned [0, 0"),
        (lambda numbers: print("here", numbers) or numbers, "It printed:\nhere [1]"),
    ],
)
def test_a_check_survives_any_answer(answer, said, capsys):
    verdict = judge_answer(EXERCISE, answer)
    assert verdict.status == "wrong"
    assert said in verdict.message
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n try:\n  while True: pass\n except: pass",
        "kept = []\nwhile True:\n try: rack += ''\n except BaseException as e: kept.append(e)",
        "try:\n while True: print(rack)\nexcept: return rack",
        "import contextlib\nwhile True:\n with contextlib.suppress(BaseException):\n  while 1: 0",
        "return any(x for x in iter(int, 1))",
        "return take(rack, tile)",
        "try: take(rack, tile)\nexcept: take(rack, tile)",
    ],
)
def test_an_endless_answer_is_stopped_and_its_case_and_line_are_named(body, monkeypatch):
    monkeypatch.setattr(watch, "LINES", 100_000)
    tracer, lines = sys.gettrace(), body.split("\n")
    verdict = Notebook().answer("take", "\n    ".join(["def take(rack, tile):", *lines]))
    assert verdict.status == ("wrong" if "take(" in body else "too slow")
    assert "take('A" in verdict.message
    assert "so the check stopped it\nat line " in verdict.message
    assert any(f": {line.strip()}\n" in verdict.message for line in lines)
    assert sys.gettrace() is tracer


def test_a_slow_answer_is_spared_no_case(monkeypatch):
    monkeypatch.setattr(watch, "LINES", 10_000)
    slow = "def take(rack, tile):\n    for _ in range(2000): pass\n    return "
    right = "rack.replace('?' if tile.islower() else tile, '', 1)"
    verdicts = [Notebook().answer("take", slow + right) for _ in range(2)]
    assert verdicts[0] == verdicts[1]
    assert verdicts[0].status == "too slow"
    assert re.search(r"It had passed \d+ of the \d+ cases", verdicts[0].message)


@pytest.mark.parametrize(
    ("limit", "line", "said"),
    [
        ("CPU_SECONDS", "sum(range(10**6))", "running"),
        ("SECONDS_OF_WAITING", "sleep(0.1)", "waiting"),
    ],
)
def test_work_in_few_lines_and_waiting_are_stopped_too(limit, line, said, monkeypatch):
    monkeypatch.setattr(watch, limit, 0.2)
    answer = f"from time import sleep\ndef take(rack, tile):\n    while True: {line}"
    verdict = Notebook().answer("take", answer)
    assert (verdict.status, f"was still {said}" in verdict.message) == ("too slow", True)


def test_a_failure_is_shrunk():
    exercise = dataclasses.replace(
        EXERCISE, generate=lambda draw: (draw.some(lambda: draw.number(0, 99), 5, 9)[4:],)
    )
    verdict = judge_answer(exercise, lambda numbers: [2 * min(n, 41) for n in numbers])
    assert verdict.case == ([42],)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("take", 'rack.replace(tile, "", 1)', 'rack.replace(tile, "")'),
        ("every_bingo", "play.tiles_placed == 7", "play.score >= 50"),
        (
            "thrifty",
            'play.leave.count("?") == position.rack.count("?")',
            '"?" in play.leave or "?" not in position.rack',
        ),
    ],
)
def test_a_nearly_right_answer_is_wrong(name, right, wrong):
    assert right in solution(name)
    assert verdict_on(name, solution(name).replace(right, wrong)).status == "wrong"


def test_an_answer_that_only_calls_the_package_is_refused():
    def main_word_points(play):
        try:
            return cw.score(play.board, play).words[0].total
        except BaseException:
            return 0

    def best_play(board, rack, lexicon):
        return cw.best_play(board, rack)

    def take(rack, tile):
        return all_exercises()["take"].solution(rack, tile)

    for answer in (main_word_points, best_play, take, extend_right):
        verdict = check(answer)
        assert verdict.status == "not yours yet"
        assert "the package's own" in verdict.message


def test_a_right_answer_in_another_form_passes():
    def games_needed(sample, margin):
        return Fraction(math.ceil(4 * statistics.variance(sample) / margin**2))

    assert check(games_needed).status == "correct"
    pairs = solution("row_plays").replace("def row_plays", "def pairs")
    lists = f"{pairs}\ndef row_plays(*case):\n    return tuple(map(list, pairs(*case)))"
    assert Notebook().answer("row_plays", lists).status == "correct"


@pytest.mark.parametrize("body", ["...", "pass", "'Doc.'", "'Doc.'\n    ...", "return None"])
def test_a_stub_is_not_tried_and_is_offered_no_solution(body):
    verdict = verdict_on("take", f"def take(rack, tile):\n    {body}")
    assert verdict.status == "not tried yet"
    assert "solution" not in verdict._repr_html_()


@pytest.mark.parametrize("body", ["return 0", "return rack", "'Doc.'\n    return True"])
def test_any_attempt_is_offered_the_solution(body):
    verdict = verdict_on("take", f"def take(rack, tile):\n    {body}")
    assert verdict.status == "wrong"
    assert "Show a solution" in verdict._repr_html_()


def test_a_solution_is_shown_on_asking_with_no_types():
    assert "<details>" in show_solution("prefix_table").markup
    assert "def prefix_table(words):" in show_solution("prefix_table").markup
    assert "following = {}" in show_solution("prefix_table").markup
    with pytest.raises(cw.CrosswordError, match="no exercise is called 'len'"):
        borrow_if_unsolved(len)


def test_a_borrowed_answer_is_still_judged_as_the_readers_own():
    notebook = Notebook()
    notebook.run("def shrink_rack(rack, fails):\n    return shrink_rack(rack, fails)")
    notebook.run("shrink_rack = borrow_if_unsolved(shrink_rack)")
    assert notebook.value("shrink_rack('QUIZ', lambda rack: 'Z' in rack)") == "Z"
    assert "calls deep" in notebook.value("check(shrink_rack)").message
    notebook.run(solution("shrink_rack"))
    assert notebook.value("borrow_if_unsolved(shrink_rack) is shrink_rack")


def test_a_right_answer_that_prints_is_not_run_on_the_lessons_large_inputs():
    notebook = Notebook()
    notebook.run(solution("shrink_rack").replace("    return", "    print('done'); return"))
    assert notebook.value("check(shrink_rack)").status == "correct"
    assert notebook.value("borrow_if_unsolved(shrink_rack) is not shrink_rack")


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("(scores[me], scores[1 - me])", "scores", "the mover's own score first"),
        ('moves[-6:] != ["pass"] * 6', 'moves.count("pass") < 6', "ended the game after"),
    ],
)
def test_a_wrong_game_is_explained(right, wrong, said):
    assert said in verdict_on("play_game", solution("play_game").replace(right, wrong)).message


def test_a_failing_board_is_drawn():
    exercise = Exercise(repr, 0, lambda: [(board_with("8H CAT"),)], len, judge=lambda *_: "no")
    assert "<th scope=row" in judge_answer(exercise, repr)._repr_html_()


def test_something_that_is_no_exercise():
    assert "No exercise" in check(42).message
