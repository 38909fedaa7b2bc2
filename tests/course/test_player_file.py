"""The reader's work is never lost, and the lessons run what is in their file."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import crossword as cw
from crossword.course import own_lexicon, reference
from crossword.course.checking import watch
from crossword.course.player import saving, storage
from tests.course.readers import (
    FIRST_FIVE_LESSONS,
    WAYS_TO_BE_RIGHT,
    Notebook,
    other_form,
    solution,
)
from tests.support import ROOT

STUB = 'def take(rack, tile):\n    """The rack."""\n    ...'
MINE = """\
# Blanks first.
def take(rack, tile):
    return rack.replace("?" if tile.islower() else tile, "", 1)  # café
    # and that is all"""
WRONG = 'def take(rack, tile):\n    return rack.replace(tile, "")'


def read(path):
    return path.read_text(encoding="utf-8")


def history(player_file):
    return read(player_file.with_name("my_player_history.txt"))


def edit(path, old, new):
    assert old in read(path)
    path.write_text(read(path).replace(old, new), encoding="utf-8")


@pytest.fixture
def notebook():
    """A notebook in which `take` is solved."""
    notebook = Notebook()
    assert notebook.answer("take", MINE).note == "Saved in my_player.py."
    return notebook


def test_nothing_is_written_until_a_part_passes(player_file):
    notebook = Notebook()
    assert notebook.answer("take", STUB).status == "not tried yet"
    assert notebook.value("take('AA', 'A')") == "A"  # later answers can call it
    assert notebook.answer("take", WRONG).status == "wrong"
    assert notebook.player.take("AA", "A") == "A"
    assert "0 of its 24 parts" in repr(notebook.player)
    assert list(player_file.parent.iterdir()) == []


def test_a_part_is_saved_as_typed_and_the_borrowed_ones_call_it(notebook, player_file):
    assert MINE in read(player_file)
    assert repr(notebook.player) == "Your player: 1 of its 24 parts are yours.\ntake"
    assert notebook.player.find_words.__globals__["take"].__code__.co_filename == str(player_file)


@pytest.mark.parametrize("cell", [STUB, WRONG, "def take(rack, tile):\n    return 1 / 0"])
def test_a_stub_or_a_wrong_answer_after_a_restart_changes_nothing(notebook, player_file, cell):
    before = player_file.read_bytes()
    verdict = Notebook().answer("take", cell)
    assert "still has your earlier take" in verdict.note
    assert verdict.saved == MINE
    assert player_file.read_bytes() == before


def test_a_second_notebook_adds_to_the_file_and_sees_the_first(notebook, player_file):
    second = Notebook()
    second.answer("tiles_for", solution("tiles_for"))
    notebook.answer("find_words", solution("find_words"))
    assert repr(second.player).endswith("take, tiles_for, find_words")
    assert "replaces is in my_player_history.txt" in second.answer("take", solution("take")).note
    assert MINE not in read(player_file)
    assert MINE in history(player_file)


def test_a_save_starts_again_if_the_file_changes_under_it(notebook, player_file, monkeypatch):
    real = saving._verify

    def another_notebook_saves(*arguments):
        monkeypatch.setattr(saving, "_verify", real)
        Notebook().answer("tiles_for", solution("tiles_for"))

    monkeypatch.setattr(saving, "_verify", another_notebook_saves)
    notebook.answer("find_words", solution("find_words"))
    assert repr(notebook.player).endswith("take, tiles_for, find_words")


def test_of_many_writers_from_one_version_only_one_wins(player_file):
    place = storage.Storage.here()
    data = place.read()
    with ThreadPoolExecutor(8) as pool:
        wrote = list(pool.map(lambda n: place.write(f"N = {n}\n", instead_of=data), range(8)))
    assert wrote.count(True) == 1
    assert read(player_file) == f"N = {wrote.index(True)}\n"


def test_a_lock_left_by_a_crash_does_not_block(notebook, player_file):
    lock = player_file.with_name(".my_player.py.lock")
    crash = "import filelock, os, sys; filelock.FileLock(sys.argv[1]).acquire(); os._exit(1)"
    subprocess.run([sys.executable, "-c", crash, lock])
    lock.touch()
    assert notebook.answer("tiles_for", solution("tiles_for")).note == "Saved in my_player.py."


def test_the_history_calls_nothing_saved_that_was_not(notebook, player_file, monkeypatch):
    monkeypatch.setattr("os.replace", lambda *_: open(player_file / "no"))  # noqa: SIM115
    assert "not saved" in notebook.answer("tiles_for", solution("tiles_for")).note
    assert re.findall(r"#### \S+ \S+ (.*)", history(player_file)) == [
        "saved",
        "correct, but not saved",
    ]


def test_an_edit_by_hand_is_run_and_is_replaced_only_on_request(notebook, player_file):
    edit(player_file, "# café", "# my note")
    assert "your own edit of take" in notebook.answer("take", MINE).note
    assert "# my note" in read(player_file)
    assert "1 of its 24" in repr(notebook.player)
    assert notebook.answer("take", MINE, "replace=True").note.startswith("Saved")
    assert "# my note" not in read(player_file)
    assert "# my note" in history(player_file)


def test_everything_else_in_the_file_is_left_alone(notebook, player_file):
    own = "# A thought.\nFAVOURITE = 'Q'\n\n\ndef strategy(position):\n    'Mine.'"
    edit(player_file, "def strategy(position):", own)
    before = read(player_file)
    notebook.answer("tiles_for", solution("tiles_for"))
    borrowed = 'tiles_for = borrow("tiles_for", globals())'
    assert read(player_file) == before.replace(borrowed, solution("tiles_for"))


def test_with_no_history_every_part_counts_as_an_edit(notebook, player_file):
    player_file.with_name("my_player_history.txt").unlink()
    assert "your own edit" in Notebook().answer("take", solution("take")).note
    assert MINE in read(player_file)


@pytest.mark.parametrize(
    "change", ['"", 2)', '"", 1 / 0)', '"", next(x for x in iter(int, 1) if x))']
)
def test_a_part_broken_by_hand_is_reported_and_borrowed(notebook, player_file, change, monkeypatch):
    monkeypatch.setattr(watch, "LINES", 100_000)
    edit(player_file, '"", 1)', change)
    assert "Your edit of take in my_player.py fails its check" in repr(notebook.player)
    assert notebook.player.take("AA", "A") == "A"
    assert change in read(player_file)


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("def take(rack, tile)", r"syntax error on line {line} \(expected ':'\): def take"),
        ("\0def take(rack, tile):", "syntax error on line {line} "),
        ("return\ndef take(rack, tile):", r"syntax error on line {line} \('return' outside"),
        ("oops\ndef take(rack, tile):", "raised NameError.*\nat line {line}: oops"),
        ("while True: pass\ndef take(rack, tile):", "still running.*\nat line {line}: while"),
    ],
)
def test_a_file_that_does_not_run_is_named_with_its_line(
    notebook, player_file, new, said, monkeypatch
):
    monkeypatch.setattr(watch, "LINES", 100_000)
    line = read(player_file).split("\n").index("def take(rack, tile):") + 1
    edit(player_file, "def take(rack, tile):", new)
    before = player_file.read_bytes()
    with pytest.warns(cw.CrosswordWarning, match=said.format(line=line)):
        assert notebook.player.take("AA", "A") == "A"
    assert f"line {line}" in repr(Notebook().player)
    verdict = notebook.answer("tiles_for", solution("tiles_for"))
    assert verdict.status == "correct"
    assert verdict.note.startswith("It is not saved")
    assert f"line {line}" in verdict.note
    assert player_file.read_bytes() == before
    assert solution("tiles_for") in history(player_file)


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"# coding: latin-1\n{text}".encode("latin-1"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["crlf", "mark", "latin-1", "no last newline"],
)
def test_a_file_as_another_editor_saves_it(notebook, player_file, saved_as):
    player_file.write_bytes(saved_as(read(player_file)))
    assert notebook.answer("tiles_for", solution("tiles_for")).note == "Saved in my_player.py."
    assert MINE in storage.source_in(player_file.read_bytes())


def test_a_file_that_python_cannot_read(notebook, player_file):
    player_file.write_bytes(data := read(player_file).encode("utf-16"))
    assert "save it as UTF-8" in notebook.answer("tiles_for", solution("tiles_for")).note
    assert player_file.read_bytes() == data


def test_a_folder_that_is_not_there(player_file):
    player_file.parent.rmdir()
    player_file.parent.touch()
    verdict = Notebook().answer("take", MINE)
    assert verdict.status == "correct"
    assert "can't be written" in verdict.note


def test_a_part_deleted_by_hand_is_borrowed_again(notebook, player_file):
    edit(player_file, MINE, "")
    assert "0 of its 24" in repr(notebook.player)
    notebook.answer("tiles_for", solution("tiles_for"))
    assert 'take = borrow("take", globals())' in read(player_file)


def test_helpers_come_too_and_go_when_they_are_not_needed(player_file):
    notebook = Notebook()
    notebook.run("import re, math\nBLANK = '?'\nUNUSED = 1")
    notebook.run("def held(tile):\n    return BLANK if re.match('[a-z]', tile) else tile")
    answer = "def take(rack, tile):\n    return rack.replace(held(tile), '', 1)"
    assert notebook.answer("take", answer).note == "Saved in my_player.py, with BLANK, held."
    assert "import re\n" in read(player_file)
    assert "UNUSED" not in read(player_file)
    assert Notebook().value("held('a')") == "?"  # in the next lesson
    notebook.answer("take", MINE)
    assert "held" not in read(player_file)
    assert "import re\n" not in read(player_file)
    assert "def held" in history(player_file)


def test_a_name_from_a_star_import_comes_too(player_file):
    answer = MINE.replace("tile.islower()", "tile in ascii_lowercase")
    assert Notebook().answer("take", f"from string import *\n{answer}").note.startswith("Saved")
    assert "from string import ascii_lowercase\n" in read(player_file)


def test_an_answer_with_no_source_is_judged_as_it_ran(notebook):
    exec(WRONG, notebook.names)
    assert notebook.value("check(take)").status == "wrong"
    other = Notebook()
    exec(solution("tiles_for"), other.names)
    verdict = other.value("check(tiles_for)")
    assert (verdict.status, "its code is in no cell" in verdict.note) == ("correct", True)


def test_an_answer_that_fails_away_from_its_notebook_keeps_its_verdict(player_file):
    notebook = Notebook()
    notebook.names["SIGNS"] = iter(lambda: "?", None)
    verdict = notebook.answer("take", MINE.replace('"?"', "next(SIGNS)"))
    assert verdict.status == "correct"
    assert "not saved, because away from this notebook it raised NameError" in verdict.note
    assert "in one cell" in verdict.note
    assert "next(SIGNS)" in history(player_file)
    assert not player_file.exists()


def test_two_helpers_of_one_name_both_work(player_file):
    first = "def helper(t): return '?' if t.islower() else t\n"
    first += "def take(rack, tile): return rack.replace(helper(tile), '', 1)"
    Notebook().answer("take", first)
    second = "def helper(rack): return '?' in rack\n"
    second += solution("tiles_for").replace('"?" in rack', "helper(rack)")
    notebook = Notebook()
    assert (
        "helper is taken there, so yours is helper_2" in notebook.answer("tiles_for", second).note
    )
    before = read(player_file)
    assert "already" in notebook.answer("tiles_for", second).note
    assert "already" in Notebook().answer("take", first).note
    assert read(player_file) == before
    assert sorted(Notebook().player.find_words("O?", cw.Lexicon(["OX"]))) == ["Ox"]


@pytest.mark.parametrize(
    "store", ["memo[case] = plain(*case)", "operator.setitem(memo, case, plain(*case))"]
)
def test_two_parts_never_share_a_store_that_only_looks_the_same(store, player_file):
    for name in "take", "tiles_for", "take", "tiles_for":
        plain = solution(name).replace(name, "plain")
        cell = f"import operator\nmemo = {{}}\n{plain}\ndef {name}(*case):\n"
        cell += f"    if case not in memo:\n        {store}\n    return memo[case]"
        assert "not saved" not in Notebook().answer(name, cell).note
    assert re.findall(r"(?m)^memo.*", read(player_file)) == ["memo = {}", "memo_2 = {}"]
    player = Notebook().player
    assert (player.take("A", "A"), list(player.tiles_for("A", "A"))) == ("", ["A"])


def test_importing_the_file_does_not_stop_the_saving(notebook, player_file, monkeypatch):
    monkeypatch.syspath_prepend(player_file.parent)
    notebook.run("import my_player")
    del sys.modules["my_player"]
    assert notebook.answer("tiles_for", solution("tiles_for")).note == "Saved in my_player.py."


def test_a_wrong_part_that_was_never_checked_is_named_and_costs_nothing():
    notebook = Notebook()
    notebook.run(WRONG)
    verdict = notebook.answer("find_words", solution("find_words"))
    assert (verdict.status, verdict.message.endswith("Check: take.")) == ("correct", True)


def test_a_print_is_traced_to_its_own_part():
    notebook = Notebook()
    notebook.answer("take", MINE.replace("    return", "    print(tile)\n    return"))
    assert "in take: print(tile)" in notebook.answer("find_words", solution("find_words")).message


def test_a_shared_helper_is_there_once_and_before_its_first_use(player_file):
    notebook = Notebook()
    notebook.run("def same(function):\n    return function")
    for name in "find_words", "take", "tiles_for":
        assert notebook.answer(name, f"@same\n{solution(name)}").note.startswith("Saved")
    assert read(player_file).count("def same") == 1
    notebook.answer("take", MINE)
    assert repr(Notebook().player).endswith("take, tiles_for, find_words")


@pytest.mark.parametrize("way", ["loop", "filled_by_a_call", "attribute", "class"])
def test_a_value_made_in_several_statements_is_replaced_whole(way, player_file):
    Notebook().answer("take", MINE)
    plain, notebook = read(player_file), Notebook()
    for _ in range(2):
        for cell in WAYS_TO_BE_RIGHT[way]:
            notebook.run(cell)
        assert "not saved" not in notebook.value("check(take)").note
    notebook.answer("take", MINE)
    assert read(player_file) == plain


def test_a_part_lost_to_an_old_copy_of_the_file_is_offered_back(notebook, player_file, capsys):
    stale = player_file.read_bytes()
    for cell in WAYS_TO_BE_RIGHT["loop"]:
        notebook.run(cell)
    notebook.value("check(take)")
    notebook.run("import re")
    notebook.answer(
        "tiles_for",
        solution("tiles_for")
        .replace('"?" in', 're.search("[?]",', 1)
        .replace('", rack', '", rack)', 1),
    )
    whole = read(player_file)
    player_file.write_bytes(stale)
    later = Notebook()
    assert "no longer has your last take, tiles_for" in repr(later.player)
    assert "my_player.restore()" in later.player._repr_html_()
    later.run("my_player.restore()")
    assert capsys.readouterr().out.count("Saved in my_player.py") == 2
    assert read(player_file) == whole
    assert repr(later.player).endswith("yours.\ntake, tiles_for")


def test_going_back_to_an_earlier_answer_loses_nothing(notebook):
    for cell in solution("take"), MINE:
        notebook.answer("take", cell)
    assert repr(notebook.player).endswith("yours.\ntake")


def test_a_wrong_part_costs_only_its_own_check():
    notebook = Notebook()
    assert notebook.answer("take", WRONG).status == "wrong"
    assert notebook.answer("find_words", solution("find_words")).note.startswith("Saved")
    assert notebook.value("take('AA', 'A')") == ""


def test_an_answer_that_works_with_the_notebooks_own_wrong_part_is_correct():
    notebook = Notebook()
    backwards = solution("take").replace("rack, tile", "tile, rack")
    assert notebook.answer("take", backwards).status == "wrong"
    verdict = notebook.answer(
        "find_words", solution("find_words").replace("rack, tile)", "tile, rack)")
    )
    assert verdict.status == "correct"
    assert "so yours is take_2" in verdict.note


def test_an_answer_may_call_a_part_as_the_lesson_does(player_file):
    answer = solution("find_words").replace("take(", "my_player.take(")
    answer = answer.replace("find_words(", "my_player.find_words(").replace(
        "def my_player.", "def "
    )
    assert Notebook().answer("find_words", answer).status == "correct"
    assert solution("find_words") in read(player_file)


def test_an_answer_that_leans_on_a_variable_of_the_lesson_is_told_so():
    notebook = Notebook()
    notebook.run("values = cw.Rules.load().tiles.values")
    answer = solution("main_word_points").replace("rules.tiles.values[", "values[")
    verdict = notebook.answer("main_word_points", answer)
    assert verdict.status == "wrong"
    assert "It uses values from outside the function" in verdict.message


def test_the_lexicon_of_the_lesson_is_not_blamed_on_an_earlier_part(monkeypatch):
    notebook = Notebook()
    notebook.answer("prefix_table", solution("prefix_table"))
    notebook.run("lexicon = lexicon_with(my_player.prefix_table, cw.Rules.load())")
    tables = set()
    monkeypatch.setattr(own_lexicon, "_tabled", lambda table, words: tables.add(table) or words)
    answer = "def top_move(p):\n    return best_play(p.board, p.rack, lexicon) or 'pass'"
    message = notebook.answer("top_move", answer).message
    assert "It uses lexicon from outside the function" in message
    assert "still running" not in message
    assert tables <= {reference.prefix_table}  # the reader's would take seconds under the watch


def test_an_answer_that_only_calls_the_borrowed_part():
    answer = "def take(rack, tile):\n    'Doc.'\n    return my_player.take(rack, tile)"
    assert Notebook().answer("take", answer).status == "not yours yet"


def test_a_stub_that_was_run_but_not_checked_does_not_hide_the_borrowed_part():
    notebook = Notebook()
    notebook.run(STUB)
    notebook.answer("find_words", solution("find_words"))
    assert notebook.value("find_words('XO', cw.Lexicon(['OX']))") == ["OX"]


def test_a_part_that_prints_cannot_flood_the_page(capsys):
    notebook = Notebook()
    answer = "def take(rack, tile):\n    print(tile)\n" + MINE.split("\n", 2)[2]
    assert "It prints" in notebook.answer("take", answer).message
    for _ in range(2):
        notebook.run("for _ in range(5000): my_player.take('A', 'A')")
        assert capsys.readouterr().out.count("\n") == 101


def test_anchors_as_lists_are_refused_at_once():
    answer = solution("find_anchors").replace(
        "(near & squares) - tiles", "list(map(list, (near & squares) - tiles))"
    )
    assert "write each as (r, c)" in Notebook().answer("find_anchors", answer).message


@pytest.mark.parametrize("name", ["letters_that_fit", "find_anchors"])
def test_a_form_that_the_other_parts_cannot_use_is_not_saved(name, player_file):
    right = solution(name).replace(f"def {name}", "def right")
    answer = f"{right}\ndef {name}(*case):\n    yield from right(*case)"
    assert "would then fail" in Notebook().answer(name, answer).note
    assert not player_file.exists()


def test_an_error_names_the_line_of_the_cell():
    cell = "def inner(tile):\n    return tile[5]\n\n\ndef take(rack, tile):\n    return inner(tile)"
    assert "at line 2, in inner: return tile[5]" in Notebook().answer("take", cell).message


def test_trying_a_part_leaves_the_player_as_it_was(notebook):
    lexicon = cw.Lexicon(["EEL"])
    careless = notebook.player.trying(take=lambda rack, tile: rack.replace(tile, ""))
    assert careless.find_words("EEL", lexicon) == []
    assert notebook.player.find_words("EEL", lexicon) == ["EEL"]
    with pytest.raises(cw.CrosswordError, match="no part called 'tkae'"):
        notebook.player.trying(tkae=len)


def test_a_player_and_its_history_in_the_first_format(player_file):
    for name in ("my_player.py", "my_player_history.txt"):
        shutil.copy(ROOT / "tests/samples" / f"version-1-{name}", player_file.with_name(name))
    notebook, before = Notebook(), history(player_file)
    own = ", ".join(FIRST_FIVE_LESSONS[:12])
    assert repr(notebook.player) == f"Your player: 12 of its 24 parts are yours.\n{own}"
    assert "your own edit of take" in notebook.answer("take", solution("take")).note
    assert "already" in notebook.answer("find_anchors", other_form("find_anchors")).note
    for name in "make_row", "find_anchors":
        assert notebook.answer(name, solution(name)).note.startswith("Saved")
    assert ("def has_tile" in read(player_file), "STEPS" in read(player_file)) == (True, False)
    assert history(player_file).startswith(before)
    player_file.unlink()
    notebook.run("my_player.restore('above_and_below')")
    assert "def has_tile" in read(player_file)
