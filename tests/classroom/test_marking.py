import json
import os
import re
import sys
from dataclasses import replace
from textwrap import indent

import pytest

from crossword.cli import main
from crossword.course.classroom.marking import marker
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
from tests.course.readers import FIRST_FIVE_LESSONS, Notebook, other_form, solution
from tests.support import NOTEBOOKS, ROOT

TAKE = "def take(rack, tile):\n    return rack.replace('?' if tile.islower() else tile, '', 1)"


def lesson_one(*cells):
    """A notebook that is quick to mark, since it has only these cells."""
    return notebook(*cells) if "check(take)" in cells else notebook(*cells, "check(take)")


def verdicts(row, names=LESSON_1):
    return [row[name] for name in names]


def test_the_released_columns_keep_their_places_and_meanings(tmp_path):
    right, wrong = solution("can_spell"), "def prefixes_of(word):\n    return []"
    stub = 'def can_spell(word, rack):\n    """Stub."""\n    ...'
    files = {
        "group/zoë.ipynb": notebook("%time 1 / 0", "input()", right, wrong, "check(can_spell)"),
        "=SUM(1,1).ipynb": notebook(stub, "check(can_spell)"),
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
    assert list(rows["group/zoë.ipynb"].items())[2:10] == [
        ("correct", "1"),
        ("out of", "5"),
        ("can_spell", "correct"),
        ("prefixes_of", "wrong"),
        ("lay_out", "missing"),
        ("top_words", "missing"),
        ("fill_pattern", "missing"),
        ("lesson", "1"),
    ]
    assert rows["'=SUM(1,1).ipynb"]["can_spell"] == "not tried yet"


def test_a_hang_or_a_crash_costs_only_its_exercise(tmp_path, monkeypatch, player_file):
    monkeypatch.setattr(marker, "SECONDS_OF_GRACE", 2)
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
    assert verdicts(rows["loops.ipynb"]) == ["correct"] * 2 + ["wrong"] + ["correct"] * 3
    assert verdicts(rows["ends.ipynb"]) == ["wrong"] * 3 + ["correct", "wrong", "correct"]
    assert {row["status"] for row in rows.values()} == {"marked"}
    assert "take: crashed Python; prefix_table: never finished" in rows["ends.ipynb"]["notes"]
    assert "on this case:\ntake(&#x27;AT&#x27;, &#x27;A&#x27;)" in feedback(tmp_path, "ends")
    assert "line 1 has a syntax error" in feedback(tmp_path, "ends")
    assert not player_file.exists()


def test_a_cell_that_hangs_or_crashes_costs_only_what_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(marker, "SECONDS_FOR_A_STATEMENT", 2)
    needs_it = (
        "def take(rack, tile):\n    return rack.replace(TILES[tile.islower()] or tile, '', 1)"
    )
    after = solution("tiles_for")
    rows = mark(
        tmp_path,
        {
            "idle.ipynb": lesson_one("while True: pass", "import os; os.abort()", TAKE, after),
            "slow.ipynb": lesson_one("import time\nTILES = time.sleep(999)", needs_it, after),
            "dead.ipynb": lesson_one("import os\nTILES = os.abort()", needs_it, after),
        },
    )
    assert [(row["take"], row["tiles_for"]) for row in rows.values()] == [
        ("wrong", "correct"),
        ("correct", "correct"),
        ("wrong", "correct"),
    ]
    assert "line 2 of a cell never finished" in feedback(tmp_path, "slow")


def test_the_limit_for_a_whole_file(tmp_path, capsys):
    endless = "def prefix_table(words):\n    while 1: pass"
    files = {"a.ipynb": lesson_one(TAKE, endless, solution("tiles_for"))}
    [row] = mark(tmp_path, files, "--seconds", 3).values()
    assert (row["status"], *verdicts(row)[1:3]) == ("timed out", "not reached", "not reached")
    assert "timed out" in capsys.readouterr().out


WITH_A_TABLE = "def take(rack, tile):\n    return rack.replace(USES.get(tile, tile), '', 1)"
LOWER = "'abcdefghijklmnopqrstuvwxyz'"
WAYS_TO_BE_RIGHT = {
    "loop": ["USES = {}", f"for c in {LOWER}:\n    USES[c] = '?'", WITH_A_TABLE],
    "method": ["USES = {}", f"USES.update(dict.fromkeys({LOWER}, '?'))", WITH_A_TABLE],
    "set_up": [
        f"def set_up():\n    global USES\n    USES = dict.fromkeys({LOWER}, '?')",
        "set_up()",
        WITH_A_TABLE,
    ],
    "below": [WITH_A_TABLE, "check(take)", f"USES = dict.fromkeys({LOWER}, '?')"],
    "reused": [f"USES = dict.fromkeys({LOWER}, '?')", WITH_A_TABLE, "check(take)", "USES = 0"],
    "builtin": [
        TAKE.replace("tile.islower()", "len(tile) and tile.islower()"),
        "check(take)",
        "len = 2",
    ],
    "fixed_helper": [
        "ONE = 9",
        TAKE.replace(", 1)", ", ONE)"),
        "check(take)",
        "ONE = 1",
        "check(take)",
    ],
    "stub_below": [TAKE, 'def take(rack, tile):\n    """Stub."""\n    ...'],
    "scratch_below": [TAKE, "check(take)", "def take(rack, tile): return 0", "def take(rack)"],
    "fixed_below": ["def take(rack, tile): return 0", "check(take)", TAKE],
    "one_block": ["if True:\n" + indent(f"{TAKE}\ncheck(take)", "    "), "check(take)"],
    "variable": [TAKE, "check(take)", "take = 'two'"],
    "long": [TAKE.replace("    return", "    if 0: 0\n" + "    elif 0: 0\n" * 200 + "    return")],
    "second_try": ["def take(rack, tile): 0", "check(take)", TAKE],
    "lambda": ["take = lambda r, t: r.replace('?' if t.islower() else t, '', 1)"],
    "magic": ["!exit 1", "%pip --version", f"%%time\n{TAKE}"],
    "module": [f"%%writefile mine.py\n{TAKE}", "from mine import take"],
    "prints": ["print('→')", "A = print('→')", TAKE.replace("return", "print('→', A); return")],
    "dataclass": [
        "from __future__ import annotations\nfrom dataclasses import dataclass",
        "@dataclass\nclass Blank:\n    sign: Sign = '?'",
        TAKE.replace("'?'", "Blank().sign"),
    ],
    "same_cell": [f"1 / 0\n{TAKE}\ntake()\ncheck(take)"],
}


def test_right_answers_as_students_lay_them_out(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    files = {f"{name}.ipynb": lesson_one(*cells) for name, cells in WAYS_TO_BE_RIGHT.items()}
    rows = mark(tmp_path, files)
    assert {name: row["take"] for name, row in rows.items()} == dict.fromkeys(files, "correct")


def test_the_last_check_counts_and_shared_pages_are_pointed_out(tmp_path, capsys):
    broken = "ONE = 1", TAKE.replace(", 1)", ", ONE)"), "check(take)", "ONE = 9", "check(take)"
    files = {"one/a.ipynb": lesson_one(*broken), "one/b.ipynb": lesson_one(TAKE), "c.pdf": ""}
    assert [row["take"] for row in mark(tmp_path, files).values()] == ["", "wrong", "correct"]
    assert "one has two notebooks of one lesson" in capsys.readouterr().err


def test_an_answer_may_rely_on_the_students_own_parts_and_helpers(tmp_path):
    as_a_set = (
        "import my_player as mp\ndef tiles_for(letters, rack): return mp.helper(letters, rack)"
    )
    helper = (
        "def helper(letters, rack):\n"
        "    return set(letters) & set(rack) | set(letters.lower() if '?' in rack else '')"
    )
    needs_a_set = solution("find_words").replace("rack):", "rack) | set():")
    assert "| set()" in needs_a_set
    files = {
        "ann/1.ipynb": lesson_one(as_a_set, needs_a_set),
        "ann/my_player.py": f"import os\nos._exit(1)\n{helper}\n{TAKE}",
        "bob/1.ipynb": lesson_one(as_a_set, needs_a_set),
    }
    rows = mark(tmp_path, files)
    assert verdicts(rows["ann/1.ipynb"])[:4] == ["missing", "missing", "correct", "correct"]
    assert verdicts(rows["bob/1.ipynb"])[:4] == ["missing", "missing", "wrong", "wrong"]


def test_a_player_file_is_marked_on_its_parts(tmp_path, player_file):
    reader = Notebook()
    for name in ("take", "tiles_for", "room_on_left"):
        reader.answer(name, other_form(name))
    player = player_file.read_text("utf-8")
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
    seed, page = re.search(r"--seed (\d+)", capsys.readouterr().out)[1], feedback(tmp_path, "a")
    mark(tmp_path, files, "--seed", seed, "--workers", 1)
    assert feedback(tmp_path, "a") == page
    assert "word for word" not in feedback(tmp_path, "b")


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
    assert re.search(r"\n +A B C .*\n 1 ", page)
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
        (name, name in ("take", "tiles_for"), 1) for name in LESSON_1
    ]


def test_the_guides_own_exercise(tmp_path):
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    [code] = [
        each for each in re.findall(r"```python\n(.*?)```", guide, re.S) if "@exercise" in each
    ]
    write_files(tmp_path, {"mine.py": code})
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
    for options in (
        ["--out", "in"],
        ["--out", "in/a.ipynb"],
        ["--out", "no/marks.csv"],
        ["--feedback", "marks.csv"],
    ):
        assert main(["mark", "in", *options]) == 2

    def then_block_it(*arguments):
        os.remove("marks.csv")
        os.mkdir("marks.csv")
        return mark_all(*arguments)

    monkeypatch.setattr(marker.Marker, "mark_all", then_block_it)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert main(["mark", "in"]) == 0
    kept = re.search(r"so it is in (.*)", capsys.readouterr().err)[1]
    assert read_sheet(kept)["a.ipynb"]["take"] == "correct"


@pytest.mark.slow
def test_every_lesson_solved_unsolved_and_with_each_typical_mistake(tmp_path):
    def mistaken(name):
        ours = f"all_exercises()['{name}'].mistake"
        answer = f"def {name}(*a): return {ours}(*a)"
        return f"from crossword.course.exercises import all_exercises\n{answer}"

    kinds = {"ours": solution, "other": other_form, "stub": lambda name: None, "mistaken": mistaken}
    files = {f"{k}/{n}.ipynb": solved(n, kinds[k]) for k in kinds for n in range(len(NOTEBOOKS))}
    for name, row in mark(tmp_path, files, "--seed", 2027).items():
        kind, lesson = name.removesuffix(".ipynb").split("/")
        names = [n for n, e in all_exercises().items() if str(e.lesson) == lesson]
        assert (row["status"], row["lesson"], row["out of"]) == ("marked", lesson, str(len(names)))
        allowed = {"stub": {"not tried yet"}, "mistaken": {"wrong", "not yours yet"}}
        assert set(verdicts(row, names)) <= allowed.get(kind, {"correct"}), name
        assert kind != "ours" or row["word for word"].split() == names


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in all_exercises().items() if each.generate])
def test_a_fresh_seed_gives_new_cases(name):
    usual = all_exercises()[name]
    fresh = replace(usual, more_seeds=(2027,))
    # The check of this one tries every case that there is: each built-in game.
    assert len(fresh.seeded_cases) > len(usual.seeded_cases) or name == "letter_premiums_only"
