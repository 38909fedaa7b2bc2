import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from unittest.mock import Mock

import psutil
import pytest

import crossword as cw
from crossword.cli import main
from crossword.course.classroom import confinement
from crossword.course.classroom.editions.answer_key import player_files
from crossword.course.classroom.tournament import entrants, games, running
from tests.classroom.students import read_sheet, write_files, write_zip
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE, CAN_CONFINE
from tests.support import ROOT, sampled

GREEDY = "import crossword as cw\nstrategy = cw.greedy"
PASSES = "def strategy(position): return 'pass'"


def moving(*lines, before=""):
    body = "".join(f"    {line}\n" for line in lines)
    return f"import crossword as cw, os, sys, time\n{before}\ndef strategy(position):\n{body}"


def tournament(*arguments):
    options = "--allow", "search", "--games", "2", "--workers", "1", *AS_SAFELY_AS_POSSIBLE
    return main(["tournament", *options, *map(str, arguments)])


@pytest.fixture
def play(tmp_path, capsys, monkeypatch):
    """Run a tournament, and give its JSON with the warnings added."""
    monkeypatch.chdir(tmp_path)

    def play(files, *options, seed=("--seed", 1)):
        source = write_files(tmp_path / "bots", files) if isinstance(files, dict) else files
        status = tournament(source, "--json", *seed, *options)
        out, err = capsys.readouterr()
        assert status == 0, err
        results = json.loads(out)
        return results | {"by_name": {p["name"]: p for p in results["ranking"]}, "warnings": err}

    return play


def test_whatever_an_entrant_does_it_alone_forfeits(play, monkeypatch):
    monkeypatch.setattr(entrants, "SECONDS_TO_PRACTISE", 0)
    catches = "    try: time.sleep(0.01)", "    except BaseException: pass"
    bad = {
        "exits": (moving("os._exit(0)"), "crashed or quit"),
        "quits": (moving("sys.exit()"), "SystemExit"),
        "interrupts": (moving("raise KeyboardInterrupt"), "KeyboardInterrupt"),
        "aborts": (moving("os.abort()"), "crashed or quit"),
        "asks": (moving("input()"), "Error"),
        "catches": (moving("while True:", *catches), "TimeoutError"),
        "native": (moving("sum(itertools.count())", before="import itertools"), "TimeoutError"),
        "floods": (moving("print('x' * 20_000)", "return 'pass'"), "printed more than 10,000"),
        "garbles": (moving("sys._getframe(3).f_locals['parent'].send(1)"), "crashed or quit"),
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


def test_a_scratch_folder_too_deep_to_delete_costs_no_results(play, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(shutil, "rmtree", Mock(side_effect=RecursionError))
    assert len(play({"a.py": PASSES, "b.py": PASSES})["ranking"]) == 2


def test_one_that_always_crashes_is_soon_out_and_one_that_seldom_does_is_not(play, monkeypatch):
    started, copy = [], entrants.copy_own_files
    monkeypatch.setattr(
        entrants, "copy_own_files", lambda f, *a: started.append(f.name) or copy(f, *a)
    )
    seldom = "if not position.board.tiles and 'E' in position.rack: os._exit(1)"
    files = {
        "always.py": moving("os._exit(1)"),
        "seldom.py": moving(seldom, "return cw.greedy(position)"),
    }
    results = play(files, "--against", "beginner", "--games", 16)["by_name"]
    assert results["always"]["forfeits"] == 16
    assert started.count("always.py") == 1 + entrants.MOST_RESTARTS
    assert entrants.MOST_RESTARTS <= results["seldom"]["forfeits"] <= 8


def test_entrants_as_students_write_them_all_play(play, monkeypatch):
    monkeypatch.setattr(entrants, "SECONDS_TO_LOAD", 5)
    dataclass = "from dataclasses import dataclass\n@dataclass\nclass A:\n    b: int = 1\n"
    greedily = "return cw.greedy(position)"
    table = "import functools\n@functools.cache\ndef table(): time.sleep(1.5)"
    files = {
        "ann/my_player.py": moving(greedily, before="from helper import ONE"),
        "ann/helper.py": "ONE = open('data/a.txt').read()",
        "ann/data/a.txt": "",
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
    assert {n: (p["games"], p["forfeits"]) for n, p in results["by_name"].items()} == (
        dict.fromkeys(playing, (2, 0))
    )
    left_out = ["dies.py", "never.py", "typo.py", "zoe.ipynb"]
    assert re.findall(r"left out (\S+):", results["warnings"]) == left_out
    assert len(read_sheet("out.csv", "name")) == len(playing) + len(left_out)


def test_the_seed_that_is_given_repeats_a_run_on_any_number_of_workers(play, monkeypatch):
    monkeypatch.setattr(running, "GROUP", 2)
    [guides] = [
        code
        for code in re.findall(
            r"```python\n(.*?)```", (ROOT / "docs/tournament.md").read_text("utf-8"), re.S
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
    options = "--guests", "greedy", "--games", 4
    first = play(files, *options, seed=())
    assert play(files, *options, "--seed", first["seed"], "--workers", 2) == first
    assert first["warnings"] == ""


def test_a_match_is_played_as_the_referee_plays_it(play):
    results = play({"a.py": GREEDY}, "--against", "equity", "--games", 9, "--seed", 5)
    wins = 0
    for number in range(9):
        seats = [cw.greedy, cw.equity][:: -1 if number % 2 else 1]
        seed = games.game_seed(5, ("a", "equity (built in)"), number)
        mine, theirs = cw.play_game(seats, seed=seed).scores[:: -1 if number % 2 else 1]
        wins += (mine > theirs) + (mine == theirs) / 2
    assert results["by_name"]["a"]["win_rate"] == pytest.approx(wins / 9)


def test_each_run_has_a_new_seed_which_every_result_gives(play, tmp_path, capsys):
    seed = play({"a.py": PASSES, "b.py": PASSES}, "--out", "a.csv", "--page", "a.html", seed=())[
        "seed"
    ]
    assert {row["seed"] for row in read_sheet("a.csv", "name").values()} == {str(seed)}
    assert str(seed) in (tmp_path / "a.html").read_text("utf-8")
    assert tournament("bots") == 0
    assert int(re.search(r"--seed (\d{15})$", capsys.readouterr().out)[1]) != seed


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_an_entrant_finds_no_game_bag_or_seed_in_its_process(tmp_path):
    snoop = moving(
        "held = [x for x in gc.get_objects() if type(x).__name__ in ('Game', 'Bag', 'Pairing')]",
        "boards = [x.board for x in held if hasattr(x, 'board') and x.board.tiles]",
        "assert position.board not in boards and not position.opponent_rack",
        "texts = [x for x in gc.get_referents(*gc.get_objects()) if isinstance(x, str)]",
        "texts += [open(f'/proc/self/{name}').read() for name in ('cmdline', 'environ')]",
        "assert not any(str(987654320 + one) in text for text in texts)",
        "return 'pass'",
        before="import gc; gc.unfreeze(); one = 1",
    )
    write_files(tmp_path, {"snoop.py": snoop, "other.py": PASSES})
    command = [sys.executable, "-m", "crossword", "tournament", tmp_path, *AS_SAFELY_AS_POSSIBLE]
    command += ["--games", "1", "--seed", "987654321", "--json"]
    done = subprocess.run(command, env=os.environ | {"SEED": "987654321"}, capture_output=True)
    assert done.stderr == b""
    assert [place["games"] for place in json.loads(done.stdout)["ranking"]] == [1, 1]


def test_no_deal_comes_twice(play):
    note = "if position.scoreless_turns == 0: racks.append(position.rack)"
    fails = "assert len(set(racks)) == len(racks)"
    code = moving(note, fails, "return 'pass'", before="racks = []")
    files = {f"{name}.py": code for name in "abc"}
    assert play(files, "--games", 4, "--seed", 0)["warnings"] == ""
    pairs = ("a", "b"), ("a", "c"), ("b", "c")
    assert len({games.game_seed(0, pair, n) for pair in pairs for n in range(4)}) == 12


@pytest.mark.skipif(not CAN_CONFINE, reason="this system can't confine code")
def test_entrants_are_confined_unless_the_teacher_says_otherwise(
    play, tmp_path, monkeypatch, capsys
):
    reads = moving(f"open({str(tmp_path / 'bots/b.py')!r})", "return 'pass'")
    files = {"a.py": reads, "b.py": PASSES}
    assert "PermissionError" in play(files)["by_name"]["a"]["first_forfeit"]
    monkeypatch.setattr(confinement, "_LANDLOCK_VERSION", 1000)
    assert tournament("bots") == 2
    assert "add --unconfined" in capsys.readouterr().err
    assert play(files, "--unconfined")["warnings"] == ""


@pytest.mark.parametrize("option", ["--out", "--page"])
def test_results_are_replaced_only_by_force(option, play, tmp_path, capsys):
    write_files(tmp_path, {"old": "last week", "bots/a.py": PASSES, "bots/b.py": PASSES})
    assert tournament("bots", option, "old") == 2
    assert "old is already there" in capsys.readouterr().err
    assert tournament("bots", "--out", "new", "--page", "new") == 2
    assert tournament("bots", option, "bots", "--force") == 2
    assert (tmp_path / "old").read_text() == "last week"
    assert tournament("bots", option, "old", "--force") == 0
    assert "win rate" in (tmp_path / "old").read_text("utf-8").lower()


def with_a_helper(name):
    """A bot that forfeits unless its helper, its package and its data are its own."""
    own = f"assert helper.NAME == late.NAME == open('data.txt').read() == {name!r}"
    return {
        f"{name}/bot.py": moving(
            "from tools import late", own, "return 'pass'", before="import helper"
        ),
        f"{name}/helper.py": f"NAME = {name!r}",
        f"{name}/tools/late.py": "from helper import NAME",
        f"{name}/data.txt": name,
    }


def test_bots_with_helpers_of_the_same_name_play_in_a_tournament_and_a_match(play, capsys):
    results = play(with_a_helper("ann") | with_a_helper("bob"), "--workers", 2)
    assert (sorted(results["by_name"]), results["warnings"]) == (["ann/bot", "bob/bot"], "")
    for workers in "12":
        bots = "bots/ann/bot.py", "bots/bob/bot.py"
        assert main(["match", *bots, "--games", "4", "--workers", workers, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["forfeits"] == 0
    assert "helper" not in sys.modules


def test_a_loose_helper_is_not_an_entry_but_a_file_with_no_strategy_is_reported(play):
    files = {"a.py": f"import helper\n{PASSES}", "helper.py": "open('data.txt')", "data.txt": ""}
    results = play(files | {"b.py": PASSES, "forgot.py": ""})
    assert sorted(results["by_name"]) == ["a", "b"]
    assert re.findall(r"left out (\S+):", results["warnings"]) == ["forgot.py"]


def test_only_an_entrant_that_lacks_its_values_is_warned_of(play):
    reads = moving("open('my_values.json')", "return 'pass'")
    files = {"ann.py": reads, "ann_my_values.json": "{}", "bob.py": reads}
    results = play(files | {"my_player_exam.json": "{}", "my_player_history.txt": ""})
    assert [place["forfeits"] for place in results["ranking"]] == [0, 2]
    assert re.findall(r"warning: (\w+ \w+)", results["warnings"]) == ["bob plays", "bob forfeited"]


@pytest.mark.slow
def test_the_finished_player_compiles_once_and_not_in_a_moves_time(play, monkeypatch):
    started, copy = [], entrants.copy_own_files
    monkeypatch.setattr(entrants, "copy_own_files", lambda *a: started.append(1) or copy(*a))
    results = play(player_files(), "--against", "beginner")
    assert (results["warnings"], results["by_name"]["my_player"]["win_rate"]) == ("", 1)
    assert results["by_name"]["my_player"]["not_its_own"] == ""
    assert started == [1]


def test_a_sites_zip_against_a_teachers_own_file(play, tmp_path):
    files = {
        "nali_301_9001_my_player.py": f"open('data.txt').close()\nopen('log.txt', 'w')\n{GREEDY}",
        "nali_301_9003_data.txt": "",
        "nali_301_9004_..\\..\\up.txt": "",
        "oneilzoe_LATE_302_9002_bot-1.py": PASSES,
    }
    write_files(tmp_path, {"mine.py": "from core import strategy", "core.py": GREEDY})
    results = play(write_zip(tmp_path / "in.zip", files), "--against", "mine.py", "--workers", 2)
    assert results["win_rates"]["oneilzoe (302)"] == {"mine.py (fixed)": 0}
    assert set(results["by_name"]) == {"nali (301)", "oneilzoe (302)"}
    assert results["warnings"] == ""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["core.py", "in.zip", "mine.py"]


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
    assert tournament("bots", "--workers", 2, "--out", "a.csv", "--page", "a.html") == 0
    out = capsys.readouterr().out
    assert (len(out.splitlines()), "\x1b" in out) == (size + 4, False)
    assert max(map(len, out.splitlines())) < 100
    first, *others = read_sheet("a.csv", "name").values()
    assert (first["name"], first["rank"], first["games"]) == ("<b> [2J", "1", str(2 * (size - 1)))
    assert all(float(row["low"]) < float(row["win rate"]) < float(row["high"]) for row in others)
    assert "'=1+1" in [row["name"] for row in others]
    assert "&lt;b&gt;" in (tmp_path / "a.html").read_text("utf-8")


def test_a_small_class_gets_a_cross_table_too(tmp_path, capsys):
    write_files(tmp_path, {"lazy.py": PASSES})
    assert tournament(tmp_path, "--guests", "greedy") == 0
    ranking, table, _ = capsys.readouterr().out.split("\n\n")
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
    (scratch := tmp_path / ("too-long-for-a-socket-" * 4)).mkdir()
    command = [sys.executable, "-m", "crossword", "tournament", "bots", "--guests", "greedy"]
    with subprocess.Popen(
        [*command, "--seconds", "0", *AS_SAFELY_AS_POSSIBLE],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
    ) as process:
        while not list(scratch.glob("*/started")):
            assert process.poll() is None
            time.sleep(0.1)
        family = psutil.Process(process.pid).children(recursive=True)
        process.terminate()
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 143)
    assert list(scratch.glob("*/started")) == []
    for each in psutil.wait_procs(family, timeout=5)[1]:
        with suppress(psutil.NoSuchProcess):
            assert each.status() == psutil.STATUS_ZOMBIE
