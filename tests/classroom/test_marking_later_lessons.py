"""Marking the lessons from 7 on, and a player that has grown through them."""

import pytest

from crossword.course.classroom.editions.answer_key import player_files
from crossword.course.classroom.marking import process, reading
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import LAST_LESSON, all_exercises
from crossword.course.player.later_code import finished_source
from crossword.course.player.parts import parts, starter
from crossword.course.player.program import Program
from crossword.course.student_code.statements import functions_in
from tests.classroom.students import feedback, mark, notebook
from tests.course.readers import TAKE, solution
from tests.support import sampled

LATER_LESSONS = range(7, LAST_LESSON + 1)


def lesson(number, *cells):
    opening = "import crossword as cw\nfrom crossword.course import *\n"
    return notebook(f"{opening}my_player = open_player(globals(), lesson={number})", *cells)


def work_of(text, name="my_player.py"):
    return reading.work_in(Submission(name, text.encode))


def to_mark(player, *lessons):
    work = work_of(player)
    results = work.parts_to_mark(lessons or work.lessons({}))
    return {label: result.verdict for label, result in results.items()}


def doors_in(labels):
    return [label for label in labels if label.startswith(("top_move", "strategy"))]


def test_a_later_notebook_is_its_own_lesson_alone():
    cells = "check(strategy)", "check(top_move)", TAKE, "check(take)"
    found = [work_of(lesson(number, *cells), "a.ipynb").lessons({}) for number in (5, 8, 11, 12)]
    assert found == [[1, 5], [8], [11], [12]]
    assert work_of(solution("strategy (lesson 10)"), "bot.py").lessons({}) == []


def test_a_player_is_marked_on_the_parts_that_it_has_by_then():
    grown = Program(starter(), "my_player.py", []).grown(9).source
    borrowed = [name for name in parts(9) if f'{name} = borrow("' in grown]
    assert {"take", "make_dawg", "tables_for"} <= {*borrowed}
    assert to_mark(grown).keys() == {*borrowed}
    finished = to_mark(finished_source())
    own = functions_in(finished_source()) & parts(LAST_LESSON).keys()
    assert {all_exercises()[label].name for label in finished} == own
    assert doors_in(finished) == ["top_move (lesson 8)", "strategy (lesson 15)"]


def test_only_a_part_that_nothing_calls_is_outgrown():
    assert "take" not in to_mark(finished_source())
    assert "take" in to_mark(f"{finished_source()}\ndef mine(): return take('A', 'A')")
    assert "make_trie" in to_mark(finished_source().replace("def make_trie(", "def my_trie("))


def test_a_door_is_marked_as_the_version_that_it_carries():
    behind = finished_source().replace("version from lesson 15", "version from lesson 11")
    assert doors_in(to_mark(behind)) == ["top_move (lesson 8)", "strategy (lesson 11)"]
    assert doors_in(to_mark(behind.replace("def after(", "def after(,"), 11)) == [
        "strategy (lesson 11)"
    ]
    assert doors_in(to_mark(behind, 5, 10)) == []
    assert to_mark(behind, 12)["strategy (lesson 12)"] == "not tried yet"
    unmarked = finished_source().replace("# The version from lesson 8.\n", "")
    assert doors_in(to_mark(unmarked, 5, 8)) == ["top_move (lesson 8)"]


def test_a_lesson_that_a_player_has_outgrown_is_not_held_against_it(tmp_path):
    [row] = mark(tmp_path, player_files(), "--lesson", 1).values()
    assert (row["status"], row["correct"], row["out of"]) == ("marked", "0", "0")
    assert "Note: it has outgrown 5 parts" in feedback(tmp_path, "my_player")


@pytest.mark.slow
def test_exams_stored_runs_and_compiling_take_none_of_an_answers_time(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_FOR_A_STEP", 2)
    stored = "from crossword.files import shipped\nname = shipped('runs', '.json')[0]"
    cells = [
        f"{stored}\nstored_run(name, lambda: 1 / 0, repeat=True)",
        "my_player.exam(games=1000)",
        "from crossword.course.exercises import small_game\n"
        "my_player.top_move(cw.Game(small_game.rules(), seed=1).position)",
        "assert open('my_values.json').read() == '{}'",
    ]
    # Each cell sets one name at its end, and the answer needs them all.
    cells = [f"{cell}\nDONE_{number} = 1" for number, cell in enumerate(cells)]
    door = solution("strategy (lesson 10)").replace(
        '"""\n', '"""\n    assert DONE_0 and DONE_1 and DONE_2 and DONE_3 and IN_TIME\n', 1
    )
    in_time = "IN_TIME = len(my_player.grid_moves.signatures) and not my_player.exam().results"
    work = lesson(10, *cells, in_time, door, "check(strategy)")
    [row] = mark(tmp_path, {"li_1_91_a.ipynb": work, "li_1_92_my_values-1.json": "{}"}).values()
    assert (row["lesson"], row["strategy (lesson 10)"]) == ("10", "correct")


@pytest.mark.slow
@pytest.mark.parametrize("number", sampled(LATER_LESSONS, 9))
def test_the_answer_keys_player_gets_full_marks(number, tmp_path):
    [row] = mark(tmp_path, player_files(), "--lesson", number).values()
    labels = to_mark(finished_source(), number)
    assert {label: row[label] for label in labels} == dict.fromkeys(labels, "correct")
    assert row["correct"] == row["out of"] != "0"
