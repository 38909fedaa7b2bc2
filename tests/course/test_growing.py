"""The reader's file through the later lessons: it grows, and nothing of theirs is lost."""

import re
import runpy
import shutil

import pytest

import crossword as cw
from crossword.course import our_player
from crossword.course.checking import compiled
from crossword.course.exercises import all_exercises
from crossword.course.player.later_code import finished_source
from crossword.course.player.parts import parts, starter
from crossword.course.student_code.statements import statements_in
from tests.course.readers import FIRST_FIVE_LESSONS, TAKE, Notebook, solution
from tests.support import ROOT

pytestmark = pytest.mark.slow

SMALL = cw.Position(cw.Board(cw.Rules.load(words=cw.Lexicon(["at", "cat"]))), "ACT")


def solve(lesson, *names):
    notebook = Notebook(lesson)
    for name in names or [n for n, each in parts(lesson).items() if each.lesson == lesson]:
        verdict = notebook.answer(name, solution(parts(lesson)[name].label))
        assert verdict.note.startswith("Saved"), verdict
    return notebook


def test_a_released_file_grows_through_every_lesson_into_the_finished_player(player_file):
    for name in "my_player.py", "my_player_history.txt":
        shutil.copy(ROOT / f"tests/samples/version-1-{name}", player_file.with_name(name))
    before = {each.text for each in statements_in(player_file.read_text("utf-8"))}
    for lesson in range(7, 16):
        notebook = solve(lesson)
        assert "no longer has" not in repr(notebook.player)
        alone = runpy.run_path(player_file)
        assert alone["top_move"](SMALL).word == "CAT"
    after = statements_in(player_file.read_text("utf-8"))
    assert not re.search(r"(?m)^    .*\n(def |@|class )", player_file.read_text("utf-8"))
    gone = statements_in("\n".join(before - {each.text for each in after}))
    assert {name for each in gone for name in each.binds} <= {"top_move", "strategy", "main"}
    finished = [each for each in statements_in(finished_source()) if each.is_definition]
    assert {each.essence() for each in finished} <= {each.essence() for each in after}


def test_a_lesson_lends_its_own_door_and_changes_no_file(player_file):
    solve(5, "top_move")
    before = player_file.read_bytes()
    assert (
        Notebook(8).value("my_player.top_move").__code__.co_filename.endswith("finished/player.py")
    )
    assert Notebook(5).value("my_player.top_move").__code__.co_filename == str(player_file)
    assert player_file.read_bytes() == before


def test_running_an_earlier_lesson_again_does_not_undo_a_later_one(player_file):
    solve(8, "top_move")
    before, earlier = player_file.read_bytes(), Notebook(5)
    verdict = earlier.answer("top_move", solution("top_move"))
    assert (verdict.status, player_file.read_bytes()) == ("correct", before)
    assert "has your later top_move, from lesson 8" in verdict.note
    assert earlier.answer("top_move", solution("top_move"), "replace=True").note.startswith("Saved")
    assert "from lesson 8" not in player_file.read_text("utf-8")


@pytest.mark.parametrize(
    "source",
    [finished_source(), starter().replace("a match or", "a game or")],
    ids=["later", "own"],
)
def test_a_lesson_can_call_strategy_whatever_the_file_has(source, player_file):
    player_file.write_text(source, "utf-8")
    assert Notebook(11).player.strategy(SMALL, 0).word == "CAT"


def test_a_helper_gives_up_a_name_that_the_course_needs(player_file):
    cell = "BLANK = '?'\ncache = {}\ndef deal(x):\n    return cache.setdefault(x, x)\n"
    assert Notebook().answer("take", cell + TAKE.replace("'?'", "deal(BLANK)")).status == "correct"
    assert Notebook(9).value("BLANK, my_player.take('A?', 'b')") == (64, "A")
    verdict = Notebook(9).answer("tile_codes", solution("tile_codes"))
    assert "The course needs the name BLANK, so yours is now BLANK_2." in verdict.note
    alone = runpy.run_path(player_file)
    assert (alone["BLANK"], alone["take"]("A?", "b")) == (64, "A")
    assert "no longer has" not in repr(Notebook(9).player)
    assert Notebook().answer("take", TAKE).note.startswith("Saved")


def test_a_part_that_is_deleted_and_never_called_is_not_borrowed_back(player_file):
    player_file.write_text(finished_source(), "utf-8")
    verdict = Notebook().answer("take", solution("take"))
    assert (verdict.status, "outgrown take" in verdict.note) == ("correct", True)
    assert player_file.read_text("utf-8") == finished_source()
    assert "○" not in Notebook(15).player._repr_html_()


def test_a_part_may_change_its_form_if_the_doors_still_work(player_file):
    solve(5, *FIRST_FIVE_LESSONS)
    source = player_file.read_text("utf-8").replace(
        "room_on_left(row, anchor)", "room_on_left(anchor, row)"
    )
    player_file.write_text(source, "utf-8")
    notebook = Notebook()
    assert "fails its check" not in repr(notebook.player)
    assert notebook.player.top_move(SMALL).word == "CAT"
    assert notebook.player.top_move.__globals__["room_on_left"].__code__.co_varnames[0] == "anchor"
    assert notebook.value("my_player.room_on_left(Row('|..|', {2: 'A'}), 2)") == 1


def test_a_save_keeps_what_is_compiled_and_built():
    notebook = solve(9, "tile_codes")
    tables = notebook.player.tables_for(SMALL.rules)
    assert notebook.answer("take", TAKE).note.startswith("Saved")
    assert notebook.player.tables_for(SMALL.rules) is tables


def test_a_lesson_lends_values_until_the_reader_has_their_own(player_file):
    notebook, rules = Notebook(10), cw.Rules.load()
    assert notebook.player.learned(rules, "leaves")["?"] > 20
    assert notebook.player.learned(rules, "board") == {}
    notebook.player.keep(rules, "leaves", {"?": 1})
    assert Notebook(10).player.learned(rules, "leaves") == {"?": 1}
    assert our_player(10).learned(rules, "leaves")["?"] > 20
    player_file.with_name("my_values.json").write_text('{"version": 1, "scra')
    with pytest.raises(cw.CrosswordError, match=r"my_values\.json is not JSON"):
        Notebook(10).player.learned(rules, "leaves")


@pytest.mark.parametrize(
    ("old", "new", "status", "said"),
    [
        ("bottom += 1", "bottom += 100", "wrong", "raised IndexError"),
        ("top -= 1", "top -= 0", "too slow", "in cross_checks"),
        ("@njit\n", "", "wrong", "it is not compiled"),
        (
            "    return checks",
            "    set().union({})\n    return checks",
            "wrong",
            "Numba can't compile",
        ),
        (
            "    return checks",
            "    beside += 2 ** (len(grid) + 70) == 0\n    return checks",
            "wrong",
            "not once it",
        ),
        (
            "    return checks",
            "    while 2 ** (len(grid) + 70) == 0: pass\n    return checks",
            "too slow",
            "had not finished",
        ),
    ],
)
def test_no_compiled_answer_can_end_the_kernel(old, new, status, said, monkeypatch):
    monkeypatch.setattr("crossword.course.checking.watch.LINES", 100_000)
    monkeypatch.setattr(compiled, "SECONDS", 3 if status == "too slow" else 600)
    assert old in solution("cross_checks")
    verdict = Notebook(8).answer("cross_checks", solution("cross_checks").replace(old, new))
    assert (verdict.status, said in verdict.message) == (status, True), verdict


def test_every_name_that_a_borrowed_part_needs_is_there():
    for exercise in (each for each in all_exercises().values() if each.is_part):
        if not exercise.compiled:
            names = vars(our_player(exercise.lesson))
            reads = statements_in(solution(exercise.label))[-1].reads
            assert reads <= {*names, *names["__builtins__"]}, exercise.label
