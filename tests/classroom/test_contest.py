import json
import re
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import crossword as cw
from crossword.cli import main
from crossword.course.classroom.contest import entrants, schedule
from tests.classroom.students import read_sheet, write_files, write_zip
from tests.support import ROOT, sampled

GREEDY = "import crossword as cw\nstrategy = cw.greedy"
PASSES = "def strategy(position): return 'pass'"


def moving(*lines, before=""):
    body = "".join(f"    {line}\n" for line in lines)
    return f"import crossword as cw, os, sys, time\n{before}\ndef strategy(position):\n{body}"


@pytest.fixture
def play(tmp_path, capsys, monkeypatch):
    """Run a tournament, and give its JSON with the warnings added."""
    monkeypatch.chdir(tmp_path)

    def play(files, *options):
        source = write_files(tmp_path / "bots", files) if isinstance(files, dict) else files
        status = main(["tournament", str(source), "--json", "--games", "2", *map(str, options)])
        out, err = capsys.readouterr()
        assert status == 0, err
        results = json.loads(out)
        return results | {"by_name": {p["name"]: p for p in results["ranking"]}, "warnings": err}

    return play


def test_whatever_an_entrant_does_it_alone_forfeits(play, monkeypatch):
    monkeypatch.setattr(entrants, "SECONDS_TO_PRACTISE", 0)
    catches = "    try: time.sleep(9)", "    except BaseException: pass"
    bad = {
        "exits": (moving("os._exit(0)"), "crashed or quit"),
        "quits": (moving("sys.exit()"), "SystemExit"),
        "interrupts": (moving("raise KeyboardInterrupt"), "KeyboardInterrupt"),
        "aborts": (moving("os.abort()"), "crashed or quit"),
        "asks": (moving("input()"), "Error"),
        "catches": (moving("while True:", *catches), "TimeoutError"),
        "native": (moving("sum(itertools.count())", before="import itertools"), "TimeoutError"),
        "floods": (moving("print('x' * 20_000)", "return 'pass'"), "printed more than 10,000"),
        "cheats": (moving("return '8H ZZZ'"), "8H ZZZ"),
    }
    files = {f"{name}.py": code for name, (code, _) in bad.items()}
    results = play(
        files | {"good.py": GREEDY}, "--against", "beginner", "--seconds", 0.5, "--workers", 2
    )
    assert results["by_name"]["good"]["forfeits"] == 0
    for name, (_, reason) in bad.items():
        place = results["by_name"][name]
        assert (place["win_rate"], place["forfeits"], place["rank"]) == (0, 2, 2)
        assert reason in place["first_forfeit"]
        assert f"{name} forfeited 2 games" in results["warnings"]


def test_one_that_always_crashes_is_soon_out_and_one_that_seldom_does_is_not(play, tmp_path):
    note = "open(__file__ + '.loads', 'a').write('x')"
    seldom = "if not position.board.tiles and 'E' in position.rack: os._exit(1)"
    files = {
        "always.py": moving("os._exit(1)", before=note),
        "seldom.py": moving(seldom, "return cw.greedy(position)"),
    }
    results = play(files, "--against", "beginner", "--games", 16)["by_name"]
    assert results["always"]["forfeits"] == 16
    assert len((tmp_path / "bots/always.py.loads").read_text()) == 1 + entrants.MOST_RESTARTS
    assert entrants.MOST_RESTARTS <= results["seldom"]["forfeits"] <= 8


def test_entrants_as_students_write_them_all_play(play, monkeypatch):
    monkeypatch.setattr(entrants, "SECONDS_TO_LOAD", 5)
    dataclass = "from dataclasses import dataclass\n@dataclass\nclass A:\n    b: int = 1\n"
    greedily = "return cw.greedy(position)"
    table = "import functools\n@functools.cache\ndef table(): time.sleep(1.5)"
    files = {
        "ann/my_player.py": moving(greedily, before="from helper import ONE"),
        "ann/helper.py": "ONE = open('data.txt').read()",
        "ann/data.txt": "",
        "dataclass.py": f"from __future__ import annotations\n{dataclass}{GREEDY}",
        "prints.py": moving("print('→')", "os.write(1, b'{')", greedily, before="print('hello')"),
        "slow_start.py": moving("table()", greedily, before=f"time.sleep(1.5)\n{table}"),
        "typo.py": "def strategy(:",
        "never.py": "while True: pass",
        "dies.py": "import os; os._exit(1)",
        "zoe.ipynb": "{}",
    }
    results = play(files, "--against", "greedy", "--seconds", 1, "--workers", 2, "--out", "out.csv")
    playing = ["ann/my_player", "dataclass", "prints", "slow_start"]
    assert {n: (p["win_rate"], p["forfeits"]) for n, p in results["by_name"].items()} == (
        dict.fromkeys(playing, (0.5, 0))
    )
    left_out = ["dies.py", "never.py", "typo.py", "zoe.ipynb"]
    assert re.findall(r"left out (\S+):", results["warnings"]) == left_out
    assert len(read_sheet("out.csv", "name")) == len(playing) + len(left_out)


def test_the_same_on_any_number_of_workers_and_the_same_as_a_match(play, monkeypatch):
    monkeypatch.setattr(schedule, "GROUP", 2)
    [guides] = [
        code
        for code in re.findall(
            r"```python\n(.*?)```", (ROOT / "docs/teaching.md").read_text("utf-8"), re.S
        )
        if "def strategy" in code
    ]
    plays = "plays = {str(p) for p in cw.all_plays(position.board, position.rack)[:5]} or ['pass']"
    files = {
        "dice.py": moving(plays, "return random.choice(list(plays))", before="import random"),
        "guide.py": guides,
        "memory.py": moving(
            "seen.append(1)",
            "return cw.greedy(position) if len(seen) % 5 else 'pass'",
            before="seen = []",
        ),
    }
    options = "--guests", "greedy", "--games", 6, "--seed", 5
    one, two = (play(files, *options, "--workers", workers) for workers in (1, 2))
    assert one == two
    assert one["warnings"] == ""
    alone = cw.match(lambda position: cw.rank_moves(position)[0], cw.greedy, games=6, seed=5)
    assert one["win_rates"]["guide"]["greedy (built in)"] == pytest.approx(alone.win_rate)


def test_an_entrant_finds_no_game_bag_or_seed_in_its_process(play):
    snoop = moving(
        "held = [x for x in gc.get_objects() if type(x).__name__ in ('Game', 'Bag', 'Pairing')]",
        "boards = [x.board for x in held if hasattr(x, 'board') and x.board.tiles]",
        "assert position.board not in boards",
        "assert not position.opponent_rack and '987654' not in str(sys.argv)",
        "return cw.greedy(position) if len(position.board.tiles) < 9 else 'pass'",
        before="import gc; gc.unfreeze()",
    )
    results = play({"snoop.py": snoop}, "--guests", "greedy", "--seed", 987654)
    assert results["warnings"] == ""
    assert results["by_name"]["snoop"]["games"] == 2


def test_secret_deals_never_come_twice(play, tmp_path):
    note = (
        "if len(position.board.tiles) == position.scoreless_turns == 0: racks.append(position.rack)"
    )
    fails = "assert len(set(racks)) == len(racks)"
    files = {
        f"{name}.py": moving(note, fails, "return 'pass'", before="racks = []") for name in "abc"
    }
    assert "AssertionError" in play(files)["warnings"]
    assert play(files, "--secret")["warnings"] == ""


def test_a_sites_zip_against_a_teachers_own_file(play, tmp_path):
    files = {
        "nali_301_9001_my_player.py": f"open('data.txt').close()\nopen('log.txt', 'w')\n{GREEDY}",
        "nali_301_9003_data.txt": "",
        "nali_301_9004_..\\..\\up.txt": "",
        "oneilzoe_LATE_302_9002_bot-1.py": PASSES,
    }
    write_files(tmp_path, {"mine.py": GREEDY})
    results = play(write_zip(tmp_path / "in.zip", files), "--against", "mine.py", "--workers", 2)
    assert results["win_rates"]["nali (301)"] == {"mine.py (fixed)": 0.5}
    assert list(results["by_name"]) == ["nali (301)", "oneilzoe (302)"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.zip", "mine.py"]


def test_long_tiles_and_exchanges_cross_between_processes(play, tmp_path):
    write_files(
        tmp_path, {"words.txt": "ocho\nchal\ncalle\nperro\nla\nel\nse\nas\nal\nes\nde\nea\noe"}
    )
    swaps = "return cw.Exchange(position.rack) if position.scoreless_turns else cw.greedy(position)"
    files = {"swaps.py": moving("if not position.can_exchange: return 'pass'", swaps)}
    options = "--guests", "greedy", "--rules", "spanish", "--words", "words.txt", "--games", 20
    assert play(files, *options)["warnings"] == ""


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, *sampled([60], 8)])
def test_a_large_class_gets_a_list_a_sheet_and_a_page(size, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {f"student {n}.py": PASSES for n in range(size - 2)}
    write_files(tmp_path / "bots", files | {"=1+1.py": PASSES, "<b>\x1b[2J.py": GREEDY})
    options = ["--games", "2", "--workers", "2", "--out", "a.csv", "--page", "a.html"]
    assert main(["tournament", "bots", *options]) == 0
    out = capsys.readouterr().out
    assert (len(out.splitlines()), "\x1b" in out) == (size + 1, False)
    assert max(map(len, out.splitlines())) < 100
    first, *others = read_sheet("a.csv", "name").values()
    assert (first["name"], first["rank"], first["games"]) == ("<b> [2J", "1", str(2 * (size - 1)))
    assert all(float(row["low"]) < float(row["win rate"]) < float(row["high"]) for row in others)
    assert "'=1+1" in [row["name"] for row in others]
    assert "&lt;b&gt;" in (tmp_path / "a.html").read_text("utf-8")


def test_a_small_class_gets_a_cross_table_too(tmp_path, capsys):
    write_files(tmp_path, {"lazy.py": PASSES})
    assert main(["tournament", str(tmp_path), "--games", "2", "--guests", "greedy"]) == 0
    ranking, table = capsys.readouterr().out.split("\n\n")
    assert ranking.splitlines()[2].split()[:3] == ["2", "lazy", "0.0%"]
    assert table.splitlines()[1].split()[-1] == "100.0%"


def test_a_match_takes_such_files_on_workers_too(tmp_path, capsys):
    before = "import functools, dataclasses\n@dataclasses.dataclass\nclass A:\n    b: int\n"
    before += "@functools.cache\ndef move(): return 'pass'"
    code = "from __future__ import annotations\n" + moving("return move()", before=before)
    write_files(tmp_path, {"a.py": code})
    assert main(["match", str(tmp_path / "a.py"), "--games", "2", "--workers", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["losses"], result["forfeits"]) == (2, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signal to end a process gently")
def test_nothing_is_left_running_when_the_command_is_ended(tmp_path):
    starts = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    code = moving(starts, "open('started', 'w')", "while True: pass", before="import subprocess")
    write_files(tmp_path, {"bots/a.py": code})
    command = [sys.executable, "-m", "crossword", "tournament", "bots", "--guests", "greedy"]
    with subprocess.Popen(
        [*command, "--seconds", "0"], cwd=tmp_path, stderr=subprocess.PIPE
    ) as process:
        while not (tmp_path / "started").exists():
            assert process.poll() is None
            time.sleep(0.1)
        family = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 143)
    for each in psutil.wait_procs(family, timeout=5)[1]:
        with suppress(psutil.NoSuchProcess):
            assert each.status() == psutil.STATUS_ZOMBIE
