import io
import json
import os
import re
import subprocess
import sys

import pytest

import crossword as cw
from crossword import notices
from crossword.cli import main
from crossword.cli.arguments import COMMANDS
from crossword.cli.parsing import parse
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE
from tests.formats.records import LINE, SAMPLE
from tests.support import ROOT, oracle

SMALL = [ROOT / "tests/samples/small-board.txt", "ajfpeys", "--rules", "wwf11"]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def run(*arguments, stdin="", status=0):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr()

    return run


def test_solve_as_a_program():
    lines = subprocess.check_output([sys.executable, "-m", "crossword", "solve", *SMALL], text=True)
    assert lines.splitlines()[1].split() == ["9H", "SPAY", "51", "EFJS"]
    assert lines.splitlines()[-1] == "334 plays"
    assert "\x1b" not in lines


def test_solve_options(run):
    found = json.loads(run("solve", *SMALL, "--json", "--top", 0, "--direction", "down").out)
    assert found["count"] == len(found["plays"]) < 334
    assert found["plays"][0]["direction"] == "down"


def test_a_cgp_line_brings_its_rack_and_its_rules(run, tmp_path):
    (tmp_path / "words").write_text("cats")
    out = run("solve", "-", "--words", "words", "--top", 1, stdin=LINE + " bdn wwf;").out
    assert out.splitlines()[1].split() == ["8H", "CaTS", "6", "AEINR?"]


def test_words(run):
    assert run("words", "qua_").out.split() == cw.rack_words("QUA?")


def test_score_warns_of_a_phony_and_needs_no_list(run):
    out, err = run("score", "-", "8H", "CATX", stdin=LINE)
    assert out.splitlines()[-1].split() == ["Total", "8H", "CaTX", "12"]
    assert err == "crossword: warning: CATX is not a word in the enable list\n"
    polish = run("score", "-", "8G ŻAL", "--rules", "polish", "--json", stdin=str(cw.Board()))
    assert json.loads(polish.out)["total"] == 16


def test_show_keeps_a_records_text_from_driving_the_terminal(run):
    assert run("show", SAMPLE).out.endswith("Unfinished: Ann Other 34, Bo Peep 81\n")
    assert "\x1b" not in run("show", "-", stdin="#player1 a \x1b[2J\n>a: - +0 0").out


@pytest.mark.skipif(sys.platform == "win32", reason="test_terminal.py uses a real console there")
def test_colour_only_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "")
    assert "\x1b[" in run("show", SAMPLE).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in run("show", SAMPLE).out


def test_lexicon(run):
    facts = json.loads(run("lexicon", "enable", "--json").out)
    assert (facts["words"], facts["words_that_fit_the_board"]) == (172_820, 168_548)


def test_match_with_a_strategy_from_a_file(run, tmp_path):
    (tmp_path / "lazy.py").write_text("def strategy(position):\n    return 'pass'")
    result = json.loads(run("match", "lazy.py", "--games", 2, "--json").out)
    assert (result["names"], result["win_rate"]) == (["lazy", "greedy"], 0)
    assert "Win rate" in run("match", "--games", 10).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["words", "ab1"], "'1' is not a tile"),
        (["words", "ab", "--rules", "chess"], "no rules 'chess'"),
        (["words", "ab", "--rules", "french"], "--words"),
        (["solve", "missing.txt", "ab"], "missing.txt"),
        (["solve", *SMALL[:2]], "11 columns"),
        (["solve", SMALL[0], *SMALL[2:]], "no rack"),
        (["solve", *SMALL, "--top", "-1"], "--top"),
        (["score", SMALL[0], "1A", "AT", *SMALL[2:]], "not connected"),
        (["show", SMALL[0]], "not a GCG"),
        (["match", "nobody"], "nobody"),
        (["exam"], "my_player.py: can't read it"),
        (["exam", "--workers", "0"], "workers must be"),
    ],
)
def test_an_error_is_one_line(run, arguments, cause):
    out, err = run(*arguments, status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("crossword: error: ")
    assert cause in err


def test_simulate_endgame_and_review(run):
    found = json.loads(
        run("simulate", "-", "--iterations", 40, "--scores", 0, 400, "--json", stdin=LINE).out
    )
    assert len(found) == 10
    assert found[0]["win_chance"] < 0.05
    assert "Proved: -9" in run("endgame", "-", stdin=oracle("endgames")[2]["cgp"]).out
    assert "Skipped: the rack is unknown" in run("review", SAMPLE).out
    assert len(json.loads(run("review", SAMPLE, "--json").out)["turns"]) == 7


def test_a_class_tournament_survives_its_entrants(run, tmp_path, monkeypatch):
    monkeypatch.setattr("crossword.course.classroom.tournament.entrants.SECONDS_TO_PRACTISE", 5)
    for name, body in {
        "good": "import crossword as cw\nstrategy = cw.equity",
        "cheat": "def strategy(position): return '8H ZZZ'",
        "endless": "def strategy(position):\n    while True: pass",
        "typo": "def strategy(:",
    }.items():
        (tmp_path / f"{name}.py").write_text(body)
    options = "--games", 2, "--seconds", 1, "--guests", "greedy", "--json", *AS_SAFELY_AS_POSSIBLE
    out, err = run("tournament", ".", *options, "--allow")
    assert set(json.loads(out)["ratings"]) == {"good", "cheat", "endless", "greedy (built in)"}
    assert json.loads(out)["win_rates"]["good"]["endless"] == 1
    assert "typo.py" in err
    assert "TimeoutError" in err


@pytest.mark.parametrize("command", [run.__name__.replace("_", "-") for run, _, _ in COMMANDS])
def test_help_has_an_example_and_the_manual_has_the_command(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"example:\n  crossword {command} " in capsys.readouterr().out
    assert f"`{command} " in (ROOT / "docs/command-line.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "crossword", "words", "cat"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr == "crossword: error: [Errno 28] No space left on device\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "can't write it"),
        (["missing/leaves.txt"], "can't write it"),
        (["x" * 300], "can't write it"),
        (["words.txt"], "add --force"),
        (["words.txt", "--board"], "add --force"),
        (["words.txt", "--words", "./words.txt", "--force"], "also given as --words"),
        (["words.txt", "--board", "--leaves", "words.txt", "--force"], "also given as --leaves"),
        (["x.klv2"], "end the name with .txt"),
        (["x.KWG.gz", "--board"], "end the name with .txt"),
        (["FRA20.txt"], "is for French"),
        *([([os.devnull, "--force"], "not an ordinary file")] if os.name == "posix" else []),
    ],
)
def test_training_is_refused_first(run, arguments, cause, monkeypatch, tmp_path):
    for train in ("train_leaves", "train_board_values"):
        monkeypatch.setattr(f"crossword.cli.commands.{train}", pytest.fail)
    (tmp_path / "words.txt").write_text("cat")
    assert cause in run("train", *arguments, status=2).err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"words.txt": "cat"}


def test_training_replaces_a_file_if_told_to(run, tmp_path):
    (tmp_path / "old.txt").write_text("old")
    run("train", "old.txt", "--racks", 200, "--force")
    assert [path.read_text()[:16] for path in tmp_path.iterdir()] == ["crossword leaves"]
    with pytest.raises(cw.CrosswordError, match="end the name with"):
        cw.Leaves({"S": 8}).save(tmp_path / "mine.klv2")


@pytest.mark.parametrize(
    "line",
    [
        "solve BOARD --rules wwf11 ajfpeys --json",
        "solve --json BOARD --top 3 --rules=wwf11 ajfpeys",
        "--rules wwf11 --json solve BOARD ajfpeys",
    ],
)
def test_options_go_anywhere(run, line):
    found = run(*(SMALL[0] if word == "BOARD" else word for word in line.split())).out
    assert json.loads(found)["plays"][0]["play"] == "9H SPAY"


def test_an_option_of_several_values_takes_only_its_own():
    def read(*words):
        return vars(parse(words))

    assert read("mark", "--lesson", "1", "2", "in.zip") == read(
        "mark", "in.zip", "--lesson=1", "--lesson=2"
    )
    assert read("tournament", "--guests", "greedy", "equity", "bots")["folder"] == "bots"
    found = read("simulate", "b.txt", "--moves", "-ABC", "8D WORD", "pass", "aeinrst")
    assert (found["moves"], found["rack"]) == (["-ABC", "8D WORD", "pass"], "aeinrst")
    assert read("--words", "words", "words", "cat")["words"] == "words"
    assert read("endgame", "--scores", "-5", "10", "b.txt")["scores"] == [-5, 10]
    with pytest.raises(cw.CrosswordError, match="--moves: expected at least one"):
        read("simulate", "b.txt", "--moves", "--json")


@pytest.mark.parametrize("control", ["\x1b[2J", "\u202e", "\x9b", "\u2066"])
def test_a_name_is_shown_as_text(run, control, capsys, monkeypatch):
    written = ascii(control)[1:-1]
    assert written in run("show", f"no{control}.gcg", status=2).err
    assert written in run("show", "-", stdin=f"#player1 a A{control}\n>a: - +0 0").out
    with pytest.raises(cw.CrosswordError, match=re.escape(written)):
        cw.read_game(f"no{control}.gcg")
    monkeypatch.setenv("CROSSWORD_QUIET", "0")
    notices.notice(control)
    assert written in capsys.readouterr().err


@pytest.fixture
def lists(tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSWORD_LISTS", str(tmp_path / "my" / "lists"))
    (tmp_path / "NWL23.txt").write_text("hello\nqi\nza\nzas")
    (tmp_path / "named.cgp").write_text(LINE + " lex NWL23;")
    return tmp_path / "my" / "lists"


def test_a_named_list_is_used_once_it_is_kept(run, lists, tmp_path):
    for more in ([], ["--rules", "scrabble"], ["--by", "equity"]):
        assert "--words enable" in run("solve", "named.cgp", *more, status=2).err
    assert "you have chosen enable" in run("solve", "named.cgp", "--words", "enable").err
    assert run("lexicon").out.endswith("Lists: none\n")
    for _ in range(2):
        assert "--words NWL23." in run("lexicon", "NWL23.txt", "--keep").out
    (tmp_path / "NWL23.txt").unlink()
    solved = run("solve", "named.cgp", "--json")
    assert {play["play"] for play in json.loads(solved.out)["plays"]} == {"I7 ?z?a", "I7 zaS"}
    assert not solved.err
    assert run("words", "aqiz", "--words", "nwl23").out == "QI\nZA\n"
    assert json.loads(run("lexicon", "--json").out) == {"folder": str(lists), "lists": ["NWL23"]}


def test_leaves_are_kept_with_their_list(run, lists, tmp_path):
    (tmp_path / "NWL23.csv").write_text("leave,value\nQ,-13.0\n")
    cw.Leaves({"S": 8}).save(tmp_path / "trained.txt.gz")
    assert "once a word list" in run("lexicon", "NWL23.csv", "--keep").out
    run("lexicon", "NWL23.txt", "--keep")
    assert cw.Leaves.load(rules=cw.Rules.load(words="NWL23")).terms == {"Q": -13}
    command = "lexicon", "NWL23", "--leaves", "trained.txt.gz", "--keep"
    assert "add --force" in run(*command, status=2).err
    run(*command, "--force")
    assert cw.Leaves.load(rules=cw.Rules.load(words="NWL23")).terms == {"S": 8}
    assert sorted(path.name for path in lists.iterdir()) == ["NWL23.leaves.txt", "NWL23.txt"]


def test_what_is_kept_is_readable_and_replaces_nothing_unasked(run, lists, tmp_path):
    run("lexicon", "NWL23.txt", "--keep")
    for name, text, cause in [
        ("nwl23.csv", "cat", "add --force"),
        ("enable.txt", "cat", "built-in list"),
        ("empty.txt", "", "empty.txt"),
        ("bad.klv2", "cat", "bad.klv2"),
    ]:
        (tmp_path / name).write_text(text)
        assert cause in run("lexicon", name, "--keep", status=2).err
    assert [path.name for path in lists.iterdir()] == ["NWL23.txt"]
    run("lexicon", lists / "NWL23.txt", "--keep", "--force")
    assert "QI" in cw.Lexicon.load("NWL23")
    run("lexicon", "nwl23.csv", "--keep", "--force")
    assert list(cw.Lexicon.load("NWL23")) == ["CAT"]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_progress_bar_goes_only_to_a_terminal(is_terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(notices, "_SECONDS_BEFORE_A_BAR", 0)
    monkeypatch.setenv("CROSSWORD_QUIET", "0")
    with notices.progress(3, "games") as done:
        done(3)
    assert ("games" in stream.getvalue()) == is_terminal


@pytest.mark.parametrize(
    "arguments",
    [
        ["train", "club.txt", "--rules", "club.toml"],
        ["train", "club.txt", "--words", "club"],
        ["train", "club.leaves.txt", "--board", "--words", "club"],
        ["tournament", ".", "--out", "club.txt", "--rules", "club.toml"],
        ["tournament", ".", "--page", "club.leaves.txt", "--words", "club"],
    ],
)
def test_force_spares_files_that_a_name_or_rules_bring(run, arguments, monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSWORD_LISTS", str(tmp_path))
    (tmp_path / "club.txt").write_text("cat\n")
    (tmp_path / "club.toml").write_text('based_on = "scrabble"\nwords = "club.txt"')
    cw.Leaves({"S": 1}).save(tmp_path / "club.leaves.txt")
    assert "in use, so choose another name" in run(*arguments, "--force", status=2).err


def test_score_says_when_it_could_not_check_the_words(run):
    line = "15/15/15/15/15/15/15/3HELLO7/15/15/15/15/15/15/15 QIZAVVW/ 0/16 0 lex NWL23;"
    assert "not checked, since 'NWL23'" in run("score", "-", "9H QI", stdin=line).err
