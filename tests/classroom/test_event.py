"""Whose code an entry is, its clock, a timed event, and the page: all with real processes."""

import json
import re

import pytest

from crossword.cli import main
from crossword.course.classroom.tournament import schedule
from crossword.course.player.parts import starter
from tests.classroom.entries import CALLS_EQUITY, HANGS, player_after, with_values
from tests.classroom.students import read_sheet, write_files
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE
from tests.support import sampled

PASSES = "def strategy(position): return 'pass'"
GREEDY = "import crossword as cw\nstrategy = cw.greedy"
WORDS = "at ate bat be beat bet cat eat tab tea in on no to it is so or re an as oe ai"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "few.txt").write_text(WORDS.replace(" ", "\n"))

    def run(files, *options, status=0):
        write_files(tmp_path / "bots", files)
        options = "bots", "--json", *AS_SAFELY_AS_POSSIBLE, *options
        returned, (out, err) = main(["tournament", *map(str, options)]), capsys.readouterr()
        assert returned == status, err
        results = json.loads(out or '{"ranking": []}')
        return results | {"by_name": {p["name"]: p for p in results["ranking"]}, "warnings": err}

    return run


QUICKLY = "--against", "greedy", "--games", 2, "--seed", 1, "--words", "few.txt"


def returning(move, before="import crossword as cw"):
    return f"{before}\ndef strategy(p): return {move}"


@pytest.mark.slow
def test_our_code_is_found_however_it_is_reached(run):
    caught = "def f(p):\n    try: cw.best_play(p.board, p.rack)\n    except BaseException: pass"
    not_own = {
        "alias": ("from crossword import equity as strategy", "calls cw.equity"),
        "helped": (returning("aid.go(p)", "import aid"), "calls cw.greedy"),
        "engine": (
            returning("e.best_play(p.board, p.rack) or 'pass'", "import crossword.engine as e"),
            "calls crossword.engine.best_play",
        ),
        "late": (
            returning("cw.rank_moves(p)[0] if p.scoreless_turns > 3 else 'pass'"),
            "calls cw.rank_moves",
        ),
        "hidden": (
            returning("f(p) or 'pass'", f"import crossword as cw\n{caught}"),
            "calls cw.best_play",
        ),
        "answers": ("from crossword.course.reference import strategy", "borrows strategy, top_"),
        "starter": (starter(), "borrows top_move, prefix_table, best_play, "),
        "one_part": (player_after(5, borrowing=["take"]), "borrows take"),
    }
    files = {f"{name}.py": code for name, (code, _) in not_own.items()}
    files["aid.py"] = "import crossword\ngo = getattr(crossword, 'gre' + 'edy')"
    files["unreached.py"] = player_after(5, borrowing=["final_scores", "play_game"])
    files["rules.py"] = returning("cw.Game.from_position(p).play('pass').turns[0].move")
    files |= {f"lesson {lesson}.py": player_after(lesson) for lesson in (5, 7)}
    results = run(files | {"../mine.py": PASSES}, *QUICKLY[2:], "--against", "mine.py")
    assert {name: place["forfeits"] for name, place in results["by_name"].items()} == (
        dict.fromkeys(["unreached", "rules", "lesson 5", "lesson 7"], 0)
    )
    assert results["not_ranked"].keys() == not_own.keys()
    for name, (_, said) in not_own.items():
        assert results["not_ranked"][name].startswith(f"barred: it {said}")
        assert results["warnings"].count(f"barred {name}:") == 1


def test_the_teacher_allows_a_kind_or_a_part_and_it_is_still_shown(run, tmp_path):
    files = {"a.py": CALLS_EQUITY, "b.py": player_after(5, borrowing=["take"]), "c.py": starter()}
    results = run(files, *QUICKLY, "--allow", "search", "take", "--page", "a.html")
    shown = {name: place["not_its_own"] for name, place in results["by_name"].items()}
    assert shown == {"a": "calls cw.equity", "b": "borrows take"}
    assert "--allow borrowed would let it play" in results["warnings"]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "calls cw.equity" in page and "c is barred: it borrows top_move" in page


@pytest.mark.slow
@pytest.mark.parametrize("lesson", sampled(range(8, 16), 8))
def test_each_compiled_stage_of_the_answer_key_is_admitted(lesson, run):
    [place] = run(with_values(player_after(lesson)), *QUICKLY, "--seconds", 0)["ranking"]
    assert (place["forfeits"], place["not_its_own"]) == (0, "")


@pytest.mark.slow
def test_a_borrowed_part_is_found_inside_compiled_code(run):
    code = """
from numba import njit
from crossword.course.finished.player import word_points as ours
@njit
def mine(line): return ours(line, 1, 0, line, line, None)
def strategy(position):
    try: mine(__import__("numpy").zeros(2, int))
    finally: return "pass"
"""
    results = run({"a.py": code, "b.py": PASSES}, *QUICKLY)
    assert results["not_ranked"] == {"a": "barred: it borrows word_points"}


@pytest.mark.slow
def test_each_game_has_a_clock_that_the_entrant_can_read(run):
    before = """import os, time
def think(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
    return 'pass'
def left(): return float(os.environ['CROSSWORD_SECONDS_LEFT'])
def careful(p):
    assert left() == 0.5 if p.scoreless_turns < 2 else left() < 0.45
    return think(left() / 5)"""
    files = {
        "careful.py": returning("careful(p)", before),
        "careless.py": returning("think(0.2)", before),
        "sleeps.py": returning("time.sleep(0.6) or 'pass'", before),
        "../mine.py": PASSES,
    }
    places = run(files, "--against", "mine.py", "--games", 2, "--clock", 0.5)["by_name"]
    assert [places[name]["forfeits"] for name in ("careful", "careless", "sleeps")] == [0, 2, 2]
    assert "used up its clock of 0.5 s" in places["careless"]["first_forfeit"]


@pytest.mark.slow
def test_a_timed_event_is_repeated_by_its_plan_and_its_page_keeps_names_secret(run, tmp_path):
    dice = "random.choice(cw.all_plays(p.board, p.rack)[:3] or ['pass'])"
    files = {
        "Zelda <i>.py": GREEDY,
        "Yorick.py": returning(dice, "import random, crossword as cw"),
        "Xerxes.py": "def strategy(p): raise ValueError('Xerxes')",
        "Wilma.py": "Wilma",
        "Vera.py": starter(),
        "../Ursula.py": GREEDY,
    }
    options = "--seed", 987654321, "--against", "Ursula.py", "--allow", "search", "--out", "a.csv"
    first = run(files, *options, "--minutes", 30, "--games", 2, "--page", "a.html", "--aliases")
    assert first["plan"] == [2, 3, 2]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert not re.search("Zelda|Yorick|Xerxes|Wilma|Vera|Ursula|987654321|<script", page)
    key = {name: row["alias"] for name, row in read_sheet("a.csv", "name").items()}
    assert sorted(key.values()) == [f"Player {n}" for n in range(1, 6)]
    assert f"{key['Vera']} is barred" in page and key["Zelda <i>"] in page.partition("Replays")[2]
    again = "--plan", *first["plan"], "--workers", 1, "--page", "a.html", "--force"
    assert run(files, *options, *again)["ranking"] == first["ranking"]
    page = (tmp_path / "a.html").read_text("utf-8")
    assert "Zelda <i>" not in page and "Zelda &lt;i&gt;" in page.partition("Replays")[2]


def test_the_deadline_ends_a_move_that_would_never_end(run, monkeypatch):
    def final_with_no_time(self, finalists, final=schedule.Schedule._final):
        self._hall.deadline = self._hall.now() + 1
        with self._hall.until_the_deadline():
            return final(self, finalists)

    monkeypatch.setattr(schedule.Schedule, "_final", final_with_no_time)
    monkeypatch.setattr(schedule.Schedule, "_for_a_game", lambda *_: 0)
    hangs_in_the_final = HANGS.replace(
        "True", "position.scoreless_turns > 3 and not position.board.tiles"
    )
    files = {"a.py": PASSES, "b.py": f"{hangs_in_the_final}    return 'pass'"}
    results = run(files, "--minutes", 30, "--seconds", 0, "--clock", 0, "--seed", 1)
    assert results["plan"] == [2, 0, 0]
    assert [place["forfeits"] for place in results["ranking"]] == [0, 0]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--minutes 0.1", "give --minutes 1 at the very least"),
        ("--minutes nan", "minutes must be a number above 0"),
        ("--minutes 5 --plan 2 2 2", "leave out --minutes"),
        ("--plan 3 2 2", "needs 2, 4, 6 or so on"),
        ("--clock -1", "seconds must be a number of 0 or more"),
        ("--allow tkae", "--allow takes borrowed, search or the name of a part"),
        ("--aliases --page a.html", "--out for the CSV that has the key"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_at_once(options, said, run):
    assert said in run({"a.py": HANGS, "b.py": HANGS}, *options.split(), status=2)["warnings"]
