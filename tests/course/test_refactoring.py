"""Lesson 6's work on the reader's own file: nothing is lost, and nothing comes back unasked."""

import re
import runpy
import shutil

import pytest

import crossword as cw
from crossword.course import check_tidy
from crossword.course.classroom.marking.reading import work_in
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import all_exercises
from crossword.course.player import exam
from crossword.course.player.later_code import finished_source
from crossword.course.player.outline import before_and_after, our_file, outline
from crossword.course.player.parts import placeholder, starter
from crossword.course.player.program import Program
from crossword.course.rack_costs import OURS
from tests.classroom.students import mark
from tests.course.readers import Notebook, solution
from tests.course.test_solved_lessons import answered, run, verdicts
from tests.support import NOTEBOOKS, ROOT

SMALL = cw.Position(cw.Board(cw.Rules.load(words=cw.Lexicon(["at", "cat"]))), "ACT")
WHOLE, TIDY = our_file(), our_file(tidied=True)
RESHAPED = WHOLE.replace("above_and_below(lines, r, c)", "above_and_below(r, c, lines)")
RESHAPED = re.sub(
    r"above_and_below\((board\.\w+), (\w, \w)\)", r"above_and_below(\2, \1)", RESHAPED
)


@pytest.fixture(autouse=True)
def few_positions(monkeypatch):
    positions = exam._positions()[:2]
    monkeypatch.setattr(exam, "_positions", lambda: positions)


@pytest.fixture
def write(player_file):
    return lambda source: player_file.write_text(source, "utf-8")


@pytest.fixture
def released(player_file):
    for name in "my_player.py", "my_player_history.txt":
        shutil.copy(ROOT / f"tests/samples/version-1-{name}", player_file.with_name(name))
    return player_file.read_text("utf-8")


def twice_and_after_a_restart(notebook, lesson=6):
    yield from (notebook, notebook)
    yield Notebook(lesson)


def test_with_no_file_there_is_a_figure_and_nothing_is_written(player_file):
    player = Notebook(6).player
    assert player.exam().passed
    assert re.search(r"Dead.*\n  find_words \d+ .*$", outline(player).text)
    assert check_tidy(player).status == "not tried yet"
    assert "Yours" not in before_and_after(player).text
    with pytest.raises(cw.CrosswordError, match="that passed the exam"):
        player.undo()
    assert [path.name for path in player_file.parent.glob("my_*")] == ["my_player_exam.json"]


def test_a_tidy_file_passes_and_remembers_how_it_began(write):
    write(WHOLE)
    notebook = Notebook(6)
    verdict = notebook.value("check_tidy(my_player)")
    assert (verdict.status, "reaches find_words" in verdict.message) == ("not tried yet", True)
    write(TIDY + "\n\ndef spare():\n    return spare()\n")
    verdict = notebook.value("check_tidy(my_player)")
    assert (verdict.status, "reaches spare." in verdict.message) == ("wrong", True)
    write(TIDY)
    for each in twice_and_after_a_restart(notebook):
        assert each.value("check_tidy(my_player)").status == "correct"
        rows = [row.split("  ")[1:] for row in before_and_after(each.player).text.split("\n")[1:]]
        assert rows[2:] == rows[:2]
        assert rows[0] != rows[1]
        assert "22 of its 22 parts" in repr(each.player)
        assert "cross_runs" in outline(each.player).text
        assert not re.search("find_words|above_and_below", outline(each.player).text)


@pytest.mark.parametrize(
    "more",
    [
        "def fill(): return {}\nTABLE = fill()",
        "def helper(): pass\ndef test_it(): helper()",
        "def _take(rack, tile): pass\ntake = _take",
        "class Rack: pass\ndef main(seed): Rack(), play_game",
    ],
)
def test_no_other_design_counts_as_dead(more):
    assert Program(f"{TIDY}\n{more}\n", "my_player.py", []).dead() == []


def test_the_answer_keys_player_has_nothing_dead(write):
    write(finished_source())
    assert Program(finished_source(), "my_player.py", []).dead() == []
    assert outline(Notebook(6).player).text.endswith("Nothing")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def above_and_below(", "def runs(", "change what uses it: make_row, cross_plays."),
        ("    return top_move(position)", "    return best(position)", "uses best, which"),
        ("    return top_move(position)", "    return 1 / 0", "strategy gives no legal move"),
        ("    return top_move(position)", "    top_move(position)", "returned None"),
        ("def strategy(", "def plan(", "uses strategy, which"),
        ("key=play_points", "key=str", "but the best play scores"),
        ("def take(", "def take((", "syntax error"),
    ],
)
def test_a_broken_edit_fails_and_can_be_undone_and_is_kept(old, new, said, write, player_file):
    write(WHOLE)
    notebook = Notebook(6)
    assert notebook.player.exam().passed
    write(broken := WHOLE.replace(old, new))
    verdict = notebook.value("check_tidy(my_player)")
    assert (verdict.status, said in verdict.message) == ("wrong", True), verdict
    assert "my_player.undo()" in verdict.note
    for each in twice_and_after_a_restart(Notebook(6)):
        each.player.undo()
        assert player_file.read_text("utf-8") == WHOLE
    assert player_file.with_name("my_player_history.txt").read_text("utf-8").count(broken) == 1


def test_undo_brings_back_a_file_that_is_deleted_or_is_not_text(write, player_file):
    write(source := f"# é\n{starter()}")
    assert Notebook(6).player.exam().passed
    for damage in player_file.unlink, lambda: player_file.write_bytes(b"\xff\xfe"):
        damage()
        Notebook(6).player.undo()
        assert player_file.read_text("utf-8") == source


def test_a_name_that_a_borrowed_part_needs_is_explained(released, write):
    write(released.replace("above_and_below", "runs"))
    card = Notebook(6).player.exam()
    assert not card.passed
    assert "make_row, cross_plays. A borrowed part knows only the old names" in repr(card)


@pytest.mark.parametrize("source", [WHOLE, RESHAPED, WHOLE.replace("letters_that_fit", "fits")])
def test_a_copy_fails_the_exam_and_leaves_no_trace(source, write, player_file):
    write(source)
    card = Notebook(6).player.trying(letters_that_fit=lambda *_: "").exam()
    assert not card.passed
    assert ("give trying the new name" in repr(card)) == ("def fits(" in source)
    assert [path.name for path in player_file.parent.glob("my_*")] == [player_file.name]


def test_a_cell_says_when_it_runs_ours_in_place_of_a_changed_part(write, capsys):
    for source, said in [
        (WHOLE.replace("find_plays", "all_plays"), "put the new name in the cell"),
        (RESHAPED, "changed the form of above_and_below"),
        (WHOLE.replace('tile, "", 1)', 'tile, "")'), "Your edit of take fails its check"),
    ]:
        write(source)
        notebook = Notebook(6)
        notebook.names["p"] = SMALL
        found = notebook.value(
            "[my_player.find_plays(p.board, 'AT', p.rules.lexicon) for p in [p, p]]"
        )
        assert len(found[0]) == 4
        assert capsys.readouterr().out.count(said) == 1


@pytest.mark.parametrize("name", ["find_words", "play_game"])
def test_an_earlier_lesson_does_not_bring_back_a_deleted_part(name, write, player_file):
    write(source := TIDY[: TIDY.index("def main(")].replace(solution("play_game"), ""))
    for each in twice_and_after_a_restart(Notebook(), 5):
        assert each.player.find_words("AT", SMALL.rules.lexicon) == ["AT"]
        for cell in f"def {name}(*_): ...", solution(name):
            assert f"has outgrown {name}" in each.answer(name, cell).note
        assert name not in each.player._repr_html_()
    assert player_file.read_text("utf-8") == source


@pytest.mark.slow
def test_nor_does_a_later_one(write, player_file):
    Notebook(5).answer("top_move", solution("top_move"))  # or it would be kept, as an edit by hand
    write(TIDY)
    for lesson, name in [(7, "make_trie"), (7, "top_move"), (10, "win_rate")]:
        label = name + " (lesson 7)" * (name == "top_move")
        assert Notebook(lesson).answer(name, solution(label)).note.startswith("Saved")
        assert runpy.run_path(player_file)["top_move"](SMALL).word == "CAT"
        assert not re.search("find_words|above_and_below", player_file.read_text("utf-8"))
    assert not re.search("find_words|above_and_below", Notebook(15).player._repr_html_())


@pytest.mark.slow
def test_lesson_7_says_what_to_do_about_a_renamed_or_reshaped_part(write, player_file):
    write(TIDY)
    note = Notebook(7).answer("graph_plays", solution("graph_plays")).note
    assert "It calls above_and_below, which you had taken out" in note
    write(RESHAPED)
    own_form = re.sub(
        r"above_and_below\((\w+), (.*?)\)", r"above_and_below(\2, \1)", solution("graph_plays")
    )
    for cell in solution("graph_plays"), own_form:
        assert "Give yours a new name" in repr(Notebook(7).answer("graph_plays", cell))
    assert player_file.read_text("utf-8") == RESHAPED


def test_the_marker_counts_only_what_a_whole_player_has_or_calls():
    def left_out(source):
        return work_in(Submission("my_player.py", source.encode)).outgrown()

    assert left_out(TIDY) == {"find_words", "above_and_below"}
    assert left_out(starter()) == left_out(solution("take")) == set()
    assert left_out(starter().replace(placeholder("take"), "")) == set()


@pytest.mark.slow
def test_a_tidy_player_gets_full_marks(tmp_path):
    [row] = mark(tmp_path, {"my_player.py": TIDY}).values()
    assert (row["correct"], row["out of"]) == ("22", "22")


@pytest.mark.parametrize("way", OURS)
def test_each_of_our_racks_counts_rightly(way):
    for _, (rack, lexicon) in all_exercises()["count_words"].all_cases:
        words = {word.upper() for word in all_exercises()["find_words"].solution(rack, lexicon)}
        assert OURS[way](rack, lexicon) == len(words)


def test_the_table_of_costs_has_the_readers_own_search_with_its_helpers():
    notebook = Notebook(6)
    notebook.run("from crossword.course.rack_costs import rack_costs")
    notebook.run("def count_words(rack, lexicon):\n    return 0")
    assert "\nYours" not in notebook.value("rack_costs(count_words)").text
    notebook.run("def words(*case):\n    return set(map(str.upper, find_words(*case)))")
    notebook.run("def count_words(rack, lexicon):\n    return len(words(rack, lexicon))")
    assert re.search(r"\nYours  \d+\.\d ×  4$", notebook.value("rack_costs(count_words)").text)


@pytest.mark.slow
def test_the_released_player_goes_through_the_lesson(released, player_file):
    notebook = answered(NOTEBOOKS[6], solution)
    tidied = re.sub(r"(?s)def find_words\(.*?\n\n\n(?=def )", "", released)
    [cell] = [each for each in notebook.cells if each.source == "check_tidy(my_player)"]
    edit = f"_ = open({str(player_file)!r}, 'w', encoding='utf-8'); _.write({tidied!r}); _.close()"
    notebook.cells.insert(notebook.cells.index(cell), type(cell)(cell, source=edit, id="edit"))
    shown = run(notebook, player_file.parent)
    assert set(verdicts(shown).values()) == {"correct"}
    assert shown[cell.source].startswith("my_player.py: correct")
    assert re.search(r"before  27  1 .*\nYours, now  26  0", shown["before_and_after(my_player)"])
    copies = [text.partition(":")[0] for code, text in shown.items() if ").exam()" in code]
    assert copies == ["Not passed", "Passed"]
    assert player_file.read_text("utf-8") == tidied
