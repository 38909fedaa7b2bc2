import json
import os
import re
import sys

import pytest

from crossword.cli import main
from crossword.course.checking.exercise import FIRST_LATER_LESSON
from crossword.course.classroom.marking import marker, process, reading
from crossword.course.classroom.submissions import Submission
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import starter
from tests.classroom.students import (
    LESSON_1,
    feedback,
    mark,
    notebook,
    read_sheet,
    solved,
    write_files,
    write_zip,
)
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE, CAN_CONFINE
from tests.course.readers import (
    FIRST_FIVE_LESSONS,
    OWN_FILES,
    TAKE,
    WAYS_TO_BE_RIGHT,
    Notebook,
    other_form,
    solution,
)
from tests.support import NOTEBOOKS, ROOT, one_in

FIRST_CELL = (
    "import crossword as cw\nfrom crossword.course import *\nmy_player = open_player(globals())"
)


def lesson_one(*cells):
    """A notebook that is quick to mark, since it has only these cells."""
    return notebook(FIRST_CELL, *cells, *([] if "check(take)" in str(cells) else ["check(take)"]))


def verdicts(row, names=LESSON_1):
    return [row[name] for name in names]


def test_the_released_columns_keep_their_places_and_meanings(tmp_path):
    right, wrong = TAKE, "def prefix_table(words):\n    return []"
    stub = 'def take(rack, tile):\n    """Stub."""\n    ...'
    files = {
        "group/zoë.ipynb": notebook("%time 1 / 0", "input()", right, wrong, "check(take)"),
        "=SUM(1,1).ipynb": notebook(stub, "check(take)"),
        "broken.ipynb": "{",
        "empty.ipynb": notebook("1 + 1"),
        "long.ipynb": notebook("1\n" * 100_000),
    }
    rows = mark(tmp_path, files)
    assert {name: row["status"] for name, row in rows.items()} == {
        "'=SUM(1,1).ipynb": "marked",
        "broken.ipynb": "not a readable notebook",
        "empty.ipynb": "no exercises found",
        "group/zoë.ipynb": "marked",
        "long.ipynb": "not a readable notebook",
    }
    assert list(rows["group/zoë.ipynb"].items())[2:12] == [
        ("correct", "1"),
        ("out of", "6"),
        ("take_tests", "missing"),
        ("take", "correct"),
        ("prefix_table", "wrong"),
        *((name, "missing") for name in LESSON_1[3:]),
        ("lesson", "1"),
    ]
    assert rows["'=SUM(1,1).ipynb"]["take"] == "not tried yet"


def test_a_hang_or_a_crash_costs_only_its_exercise(tmp_path, monkeypatch, player_file):
    monkeypatch.setattr(process, "SECONDS_FOR_A_STEP", 3)
    files = {
        "loops.ipynb": solved(1, tiles_for="def tiles_for(letters, rack):\n    while 1: pass"),
        "ends.ipynb": solved(
            1,
            take="import os\ndef take(rack, tile): os._exit(0)",
            prefix_table="import itertools\ndef prefix_table(words): sum(itertools.count())",
            tiles_for="import ctypes\ndef tiles_for(letters, rack): ctypes.memset(0, 0, 1)",
            rack_prefixes="def rack_prefixes(:",
        ),
    }
    rows = mark(tmp_path, files)
    assert verdicts(rows["loops.ipynb"]) == ["correct"] * 3 + ["too slow"] + ["correct"] * 3
    assert verdicts(rows["ends.ipynb"]) == [
        "correct",
        "wrong",
        "too slow",
        "wrong",
        "correct",
        "wrong",
        "correct",
    ]
    assert {row["status"] for row in rows.values()} == {"marked"}
    assert "take: crashed Python; prefix_table: never finished" in rows["ends.ipynb"]["notes"]
    assert "has a syntax error on line 1" in feedback(tmp_path, "ends")
    assert not player_file.exists()


def test_a_cell_that_hangs_or_crashes_costs_only_what_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_FOR_A_STEP", 1.5)
    needs_it = (
        "def take(rack, tile):\n    return rack.replace(TILES[tile.islower()] or tile, '', 1)"
    )
    after = solution("tiles_for")
    rows = mark(
        tmp_path,
        {
            "idle.ipynb": lesson_one("import os; os.abort()", f"{TAKE}\nwhile True: pass", after),
            "slow.ipynb": lesson_one("import time\nTILES = time.sleep(999)", needs_it, after),
            "dead.ipynb": lesson_one("import os\nTILES = os.abort()", needs_it, after),
        },
    )
    assert [(row["take"], row["tiles_for"]) for row in rows.values()] == [
        ("wrong", "correct"),
        ("correct", "correct"),
        ("wrong", "correct"),
    ]
    assert "has a statement that never finished" in feedback(tmp_path, "slow")


def test_the_limit_for_a_whole_file(tmp_path, capsys):
    endless = "def prefix_table(words):\n    while 1: pass"
    files = {"a.ipynb": lesson_one(TAKE, "check(take)", endless, solution("tiles_for"))}
    [row] = mark(tmp_path, files, "--seconds", 1.5).values()
    assert (row["status"], *verdicts(row)[2:4]) == ("timed out", "not reached", "not reached")
    assert "timed out" in capsys.readouterr().out


ONE = TAKE.replace(", 1)", ", ONE)")
ORDERS = {
    "helper_below": [ONE, "check(take)", "ONE = 1"],
    "reused": ["ONE = 1", ONE, "check(take)", "ONE = 0"],
    "fixed_helper": ["ONE = 9", ONE, "check(take)", "ONE = 1", "check(take)"],
    "stub_below": [TAKE, 'def take(rack, tile):\n    """Stub."""\n    ...'],
    "scratch_below": [TAKE, "check(take)", "def take(rack, tile): return 0", "def take(rack)"],
    "fixed_below": ["def take(rack, tile): return 0", "check(take)", TAKE],
    "variable": [TAKE, "check(take)", "take = 'two'"],
    "prints": ["print('→')", "A = print('→')", TAKE.replace("return", "print('→', A); return")],
    "quits": ["import sys; sys.exit()", "exit()", "%pip --version", f"%matplotlib inline\n{TAKE}"],
}


def test_right_answers_as_students_write_them(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    ways = {f"{name}/1.ipynb": cells for name, cells in (WAYS_TO_BE_RIGHT | ORDERS).items()}
    files = {
        name: lesson_one(*cells, *["check(take)"] * (name.split("/")[0] not in ORDERS))
        for name, cells in ways.items()
    }
    for name in WAYS_TO_BE_RIGHT:
        files |= {f"{name}/{own}": text for own, text in OWN_FILES.items()}
    rows = mark(tmp_path, files)
    assert {name: rows[name]["take"] for name in ways} == dict.fromkeys(ways, "correct")


def test_cells_that_were_run_in_another_order(tmp_path):
    def run_in_order(*cells):
        whole = json.loads(lesson_one(*(cell for _, cell in cells)))
        for cell, (count, _) in zip(whole["cells"][1:], cells, strict=True):
            cell["execution_count"] = count
        return json.dumps(whole)

    wrong, check = "def take(rack, tile): return rack", "check(take)"
    files = {
        "import_below.ipynb": lesson_one(f"@cache\n{TAKE}", check, "from functools import cache"),
        "deleted_cell.ipynb": lesson_one(f"print(sample)\n{TAKE}"),
        "old_try_between.ipynb": run_in_order((3, TAKE), (2, wrong), (4, check)),
        "old_try_below.ipynb": run_in_order((3, TAKE), (4, check), (2, f"{wrong}\n{check}")),
        "then_broken.ipynb": run_in_order((2, TAKE), (4, check), (3, wrong), (5, check)),
    }
    rows = mark(tmp_path, files)
    assert rows.pop("then_broken.ipynb")["take"] == "wrong"
    assert {(row["take"], row["notes"]) for row in rows.values()} == {
        ("correct", "take: it passes, but not when the cells are run from the top")
    }


def test_a_file_that_was_not_handed_in_is_named(tmp_path):
    cells = "import helpers", "BLANK = open('blank.txt').read()", TAKE.replace("'?'", "BLANK")
    [row] = mark(tmp_path, {"a.ipynb": lesson_one(*cells)}).values()
    assert (row["take"], row["notes"]) == (
        "wrong",
        "not among the student's files: helpers, blank.txt",
    )
    assert "import helpers" not in feedback(tmp_path, "a")


def test_only_the_lessons_unchanged_and_unneeded_experiments_are_left_out():
    def cells_run(**answers):
        file = Submission("1.ipynb", solved(1, **answers).encode)
        return "\n".join(cell for _, cell in reading.work_in(file).to_run())

    assert "slow_words" not in cells_run()
    assert "def slow_words" in cells_run(find_words="def find_words(*_): return slow_words('')")
    assert "def grow" in cells_run(find_words="def find_words(*_): return eval('slow_words')")


@pytest.mark.parametrize(
    "cell",
    ["n = n + 1", "\0", "'\ud800'", "x.run_line_magic({[]}, 1)", "%%time", "(" * 300, "a?b?"],
)
def test_no_cell_can_stop_the_reading_of_a_class(cell):
    cells = [cell] * (3000 if "n + 1" in cell else 1)
    work = reading.work_in(Submission("a.ipynb", lesson_one(*cells, TAKE.replace("1", "n")).encode))
    assert len(work.to_run()) == len(cells) + 3
    assert work.values_for(["take"]) <= {"n"}
    assert not work.is_our_solution(all_exercises()["take"])


def test_an_answer_may_use_what_the_lesson_made(tmp_path):
    answer = TAKE.replace("tile.islower()", "tile.islower() and lexicon.is_word('QUIZ')")
    [row] = mark(tmp_path, {"a.ipynb": solved(1, lambda name: None, take=answer)}).values()
    assert verdicts(row) == ["not tried yet", "correct", *["not tried yet"] * 5]


@pytest.mark.parametrize(("kind", "said"), [("markdown", "Markdown"), ("raw", "raw")])
def test_an_answer_in_a_cell_that_never_runs_is_pointed_out(kind, said, tmp_path):
    lesson = json.loads(solved(1, lambda name: None))
    lesson["cells"].append({"cell_type": kind, "source": TAKE})
    [row] = mark(tmp_path, {"a.ipynb": json.dumps(lesson)}).values()
    assert (row["take"], row["notes"]) == ("not tried yet", f"take: it is in a {said} cell")


@pytest.mark.skipif(not CAN_CONFINE, reason="this system can't confine code")
def test_a_notebooks_code_is_confined(tmp_path):
    secret, planted = tmp_path / "secret.txt", tmp_path / "planted.txt"
    secret.write_text("a secret")
    reads = f"def take(*_): return open({str(secret)!r}).read()"
    mark(tmp_path, {"a.ipynb": lesson_one(f"open({str(planted)!r}, 'w')", reads)})
    assert "PermissionError" in feedback(tmp_path, "a")
    assert not planted.exists()


def test_the_form_of_an_own_part_counts_with_no_player_handed_in(tmp_path):
    as_a_set = solution("tiles_for").replace("def tiles_for", "def as_a_list")
    as_a_set += "\ndef tiles_for(*case): return set(as_a_list(*case))"
    needs_it = solution("find_words").replace("tiles_for(", "set() | my_player.tiles_for(")
    [row] = mark(tmp_path, {"a.ipynb": solved(1, tiles_for=as_a_set, find_words=needs_it)}).values()
    assert row["correct"] == row["out of"] == "6"


def test_a_part_broken_by_hand_in_the_player_costs_the_notebook_nothing(tmp_path):
    answer = solution("find_words").replace("take(", "my_player.take(")
    files = {"ann/1.ipynb": lesson_one(answer), "ann/my_player.py": "def take(*_): return 0"}
    assert mark(tmp_path, files, "--lesson", 1)["ann/1.ipynb"]["find_words"] == "correct"


def test_the_last_check_counts_and_what_may_be_two_people_gets_two_pages(tmp_path):
    broken = "ONE = 1", TAKE.replace(", 1)", ", ONE)"), "check(take)", "ONE = 9", "check(take)"
    files = {"one/a.ipynb": lesson_one(*broken), "one/b.ipynb": lesson_one(TAKE), "c.pdf": ""}
    assert [row["take"] for row in mark(tmp_path, files).values()] == ["", "wrong", "correct"]
    pages = [path.read_text("utf-8") for path in tmp_path.glob("marks-feedback/one*")]
    assert sorted(("a.ipynb" in page, "b.ipynb" in page) for page in pages) == [(0, 1), (1, 0)]


def test_an_answer_may_rely_on_the_students_own_parts_and_helpers(tmp_path):
    as_a_set = "def tiles_for(letters, rack): return my_player.helper(letters, rack)"
    helper = (
        "def helper(letters, rack):\n"
        "    return set(letters) & set(rack) | set(letters.lower() if '?' in rack else '')"
    )
    needs_a_set = solution("find_words").replace("rack):", "rack) | set():")
    assert "| set()" in needs_a_set
    files = {
        "ann/1.ipynb": lesson_one(as_a_set, needs_a_set),
        "ann/my_player.py": f"{helper}\n{TAKE}",
        "bob/1.ipynb": lesson_one(as_a_set, needs_a_set),
    }
    rows = mark(tmp_path, files)
    assert verdicts(rows["ann/1.ipynb"])[1:5] == ["missing", "missing", "correct", "correct"]
    assert verdicts(rows["bob/1.ipynb"])[1:5] == ["missing", "missing", "wrong", "wrong"]


def test_a_player_file_is_marked_on_its_parts(tmp_path, player_file):
    reader = Notebook()
    for name in ("take", "tiles_for", "room_on_left"):
        reader.answer(name, other_form(name))
    player = player_file.read_text("utf-8") + "\ndef thrifty(): ...\ndef transpose(): ..."
    files = {
        "ann/my_player.py": player,
        "bob/my_player (1).py.txt": player.replace("def take(", "def take(,"),
        "cat/my_player.py": starter().replace("\n", "\r\n").encode("utf-8-sig"),
    }
    rows = list(mark(tmp_path, files).values())
    assert [(row["correct"], row["out of"]) for row in rows] == [(n, "24") for n in "320"]
    assert set(verdicts(rows[2], FIRST_FIVE_LESSONS)) == {"not tried yet"}
    assert rows[0]["lesson"] == "1 2 3 4 5"
    rows = mark(tmp_path, files, "--lesson", 2).values()
    assert [(row["correct"], row["out of"]) for row in rows] == [(n, "5") for n in "110"]


def test_misnamed_work(tmp_path):
    files = {
        "02-row-plays.ipynb": lesson_one(TAKE),
        "homework.txt": notebook(solution("room_on_left"), "check(room_on_left)"),
        "renamed.ipynb": notebook(
            solution("room_on_left").replace("room_on_left", "roomOnLeft"),
            "def mine(row): ...",
            "check(left_parts)",
        ),
        "essay.pdf": b"%PDF\xff",
    }
    rows = mark(tmp_path, files, "--lesson", 2)
    assert [
        [row[key] for key in ("status", "lesson", "correct", "out of")] for row in rows.values()
    ] == [
        ["wrong lesson", "1", "0", "5"],
        ["not a notebook or a player", "", "0", "0"],
        ["marked", "2", "1", "5"],
        ["marked", "2", "0", "5"],
    ]
    assert (
        rows["renamed.ipynb"]["notes"] == "room_on_left: found roomOnLeft; left_parts: found mine"
    )
    assert "This is lesson 1, but the work set was lesson 2" in feedback(tmp_path, "02-row-plays")


def test_an_answer_fitted_to_the_visible_cases_fails_and_ours_is_flagged(tmp_path, capsys):
    take = all_exercises()["take"]
    seen = {
        case: take.solution(*case) for case in [*take.cases(), *dict(take.seeded_cases).values()]
    }
    fitted = f"def take(rack, tile):\n    return {seen!r}.get((rack, tile), '')"
    assert Notebook().answer("take", fitted).status == "correct"
    disguised = re.sub(r'""".*"""', "# all mine", solution("take")).replace('"', "'")
    files = {"a.ipynb": fitted, "b.ipynb": disguised, "c.ipynb": TAKE}
    files = {name: lesson_one(cell) for name, cell in files.items()}
    rows = mark(tmp_path, files)
    assert [(row["take"], row["word for word"]) for row in rows.values()] == [
        ("wrong", ""),
        ("correct", "take"),
        ("correct", ""),
    ]
    seed, page = rows["a.ipynb"]["seed"], feedback(tmp_path, "a")
    assert f"--seed {seed}" in capsys.readouterr().out
    mark(tmp_path, files, "--seed", seed, "--workers", 1)
    assert feedback(tmp_path, "a") == page
    assert "word for word" not in feedback(tmp_path, "b")
    assert mark(tmp_path, files, "--seed", 1)["a.ipynb"]["take"] == "wrong"  # the lesson's number


def test_students_text_stays_text(tmp_path, capsys):
    hostile = "def take(rack, tile):\n    raise ValueError('<script>\\x1b[2J\\ud800')"
    name = "@a;=1 &amp; 'b'" if sys.platform == "win32" else "@a;=1 <img src=x>\x1b[2J"
    results = tmp_path / "results.json"
    [row] = mark(tmp_path, {f"{name}.ipynb": lesson_one(hostile)}, "--gradescope", results).values()
    assert row["notebook"].startswith("'@a =1 ")
    assert row["student"].startswith("'@a =1 ")
    [page] = (path.read_text("utf-8") for path in (tmp_path / "marks-feedback").iterdir())
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<img|\x1b", page)
    assert "\x1b" not in capsys.readouterr().out + (tmp_path / "marks.csv").read_text("utf-8")
    formats = {value for key, value in json.loads(results.read_bytes()).items() if "format" in key}
    assert formats == {"text"}


def test_feedback_has_the_smallest_failing_case_and_no_solution(tmp_path):
    answers = {"take": "def take(rack, tile): return rack.replace(tile, '')", "tiles_for": None}
    anchors = notebook("def find_plays(*_): return []", "check(find_plays)")
    files = {"ann/one.ipynb": lesson_one(answers["take"]), "ann/three.ipynb": anchors}
    source = write_zip(tmp_path / "in.zip", files | {"Ann!/a.pdf": "", "con.pdf": ""})
    mark(tmp_path, source, "--seed", 1000)
    page = feedback(tmp_path, "ann-2")
    assert re.search(r"The smallest case that fails:\ntake\(&#x27;.{1,2}&#x27;", page)
    assert re.search(r"\n +A B C .*\n ?\d+ \. ", page)
    assert "islower" not in page
    assert sorted(os.listdir(tmp_path / "marks-feedback")) == [
        "Ann.html",
        "ann-2.html",
        "con-.html",
    ]


def test_gradescope_counts_each_exercise_once(tmp_path):
    files = {"1.ipynb": lesson_one(TAKE), "my_player.py": TAKE + "\n" + solution("tiles_for")}
    mark(tmp_path, files, "--lesson", 1, "--gradescope", tmp_path / "results.json")
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert results["score"] == 2
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        (name, name in ("take", "tiles_for"), name != "fill_pattern") for name in LESSON_1
    ]


def test_the_guides_own_exercise(tmp_path):
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    [code] = [
        each for each in re.findall(r"```python\n(.*?)```", guide, re.S) if "@exercise" in each
    ]
    write_files(tmp_path, {"mine.py": code.replace("@exercise(", "@exercise(lesson=1,")})
    right = "def count_vowels(rack): return len([tile for tile in rack if tile in 'AEIOU'])"
    wrong = "def count_vowels(rack): return len(set(rack) & set('AEIOU'))"
    files = {"a.ipynb": lesson_one(right), "b.ipynb": lesson_one(wrong), "c.ipynb": lesson_one()}
    rows = mark(tmp_path, files, "--exercises", tmp_path / "mine.py").values()
    assert [row["count_vowels"] for row in rows] == ["correct", "wrong", "missing"]
    assert {row["out of"] for row in rows} == {"7"}


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "no function with @exercise"),
        ("@exercise(lesson=1, cases=['AT'])\ndef f(a): ...", r"line 2: .* such as \('AT',\)"),
        ("@exercise(lesson=1, cases=[(1,)])\ndef take(a): ...", "called take already"),
        ("@exercise(lesson=1, cases=[(0,)])\ndef f(a): 1 / a", r"case \(0,\): line 3: ZeroDiv"),
    ],
)
def test_a_teachers_mistake_is_not_blamed_on_the_class(
    code, message, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    mine = f"from crossword.course import exercise\n{code}"
    write_files(tmp_path, {"mine.py": mine, "in/a.ipynb": lesson_one()})
    assert main(["mark", "in", "--exercises", "mine.py"]) == 2
    assert re.search(message, capsys.readouterr().err)


def test_marks_that_cannot_be_written_are_refused_first_or_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"in/a.ipynb": lesson_one(TAKE), "marks.csv": "old"})
    mark_all = marker.Marker.mark_all
    monkeypatch.setattr(marker.Marker, "mark_all", lambda *_: pytest.fail("it began to mark"))
    write_files(tmp_path, {"new-feedback/ann.html": "old"})
    for options in ([], ["--out", "new.csv"], ["--out", "x.csv", "--gradescope", "marks.csv"]):
        assert main(["mark", "in", *options]) == 2
        assert "--force" in capsys.readouterr().err
    for options in (
        ["--out", "in"],
        ["--out", "in/a.ipynb"],
        ["--out", "no/marks.csv"],
        ["--feedback", "marks.csv"],
    ):
        assert main(["mark", "in", "--force", *AS_SAFELY_AS_POSSIBLE, *options]) == 2

    def then_block_it(*arguments):
        os.remove("marks.csv")
        os.mkdir("marks.csv")
        return mark_all(*arguments)

    monkeypatch.setattr(marker.Marker, "mark_all", then_block_it)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert main(["mark", "in", "--force", *AS_SAFELY_AS_POSSIBLE]) == 0
    kept = re.search(r"so it is in (.*)", capsys.readouterr().err)[1]
    assert read_sheet(kept)["a.ipynb"]["take"] == "correct"


@pytest.mark.slow
def test_every_lesson_solved_unsolved_and_with_each_typical_mistake(tmp_path):
    def mistaken(label):
        ours = f"all_exercises()['{label}'].mistake"
        answer = f"def {all_exercises()[label].name}(*a, **k): return {ours}(*a, **k)"
        return f"from crossword.course.exercises import all_exercises\n{answer}"

    kinds = {"ours": solution, "other": other_form, "stub": lambda name: None, "mistaken": mistaken}
    every = [(kind, n) for kind in kinds for n in range(len(NOTEBOOKS))]
    sample = one_in(5, [each for each in every if each[1] < FIRST_LATER_LESSON])
    sample += one_in(17, [each for each in every if each[1] >= FIRST_LATER_LESSON])
    files = {f"{kind}/{n}.ipynb": solved(n, kinds[kind]) for kind, n in sample}
    for name, row in mark(tmp_path, files, "--seed", 2027).items():
        kind, lesson = name.removesuffix(".ipynb").split("/")
        names = [n for n, e in all_exercises().items() if str(e.lesson) == lesson]
        extras = NOTEBOOKS[int(lesson)].read_text("utf-8").count("# Extra: ")
        out_of = str(len(names) - extras)
        assert (row["status"], row["lesson"], row["out of"]) == ("marked", lesson, out_of)
        allowed = {"stub": {"not tried yet"}, "mistaken": {"wrong", "not yours yet"}}
        assert set(verdicts(row, names)) <= allowed.get(kind, {"correct"}), name
        assert kind != "ours" or row["word for word"] == " ".join(names)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in all_exercises().items() if each.generate])
def test_a_fresh_seed_gives_new_cases(name):
    usual = all_exercises()[name]
    fresh = usual.fresh(usual.lesson)  # the very seed that the check uses
    assert dict(fresh.seeded_cases).keys() - dict(usual.seeded_cases).keys()
