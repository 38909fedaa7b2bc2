"""Other engines' word graphs and leave values."""

import gzip
import pickle
import subprocess
import sys
from contextlib import suppress
from itertools import combinations_with_replacement
from random import Random
from unittest.mock import Mock

import pytest

import crossword as cw
from crossword.cli import main
from tests.formats.graphs import ACCEPTS, IS_LAST, graph, kbwg, klv, kwg, packed
from tests.support import PLAYERS_FILES

WORDS = ["AT", "CAT", "CATS", "QI", "RAT", "RATS", "ZA"]
VALUES = {"?": 25.5, "Q": -13, "U": -4, "QU": -1.5, "Q?": 9.25, "QU?": 20, "UU": -20}


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", ["CLUB.kwg", "club.KWG.gz", "big.kbwg", "big.kbwg.gz"])
def test_a_graph_is_a_word_list(name, saved):
    data = kbwg(WORDS) if "kbwg" in name else kwg(WORDS)
    path = saved(name, gzip.compress(data) if name.endswith("gz") else data)
    rules = cw.Rules.load(words=path)
    assert list(rules.lexicon) == list(cw.Lexicon.load(path)) == WORDS
    assert cw.best_play(cw.Board(rules), "QIZ").word == "QI"
    assert list(pickle.loads(pickle.dumps(rules)).lexicon.edited(remove=["at"])) == WORDS[1:]


def test_its_letters_are_numbered_as_the_rules_have_them(saved):
    path = saved("mine.kwg", packed(graph([(17, 4, 17), (2, 1, 16, 17), (28, 1)])))
    assert list(cw.Rules.load("spanish", words=path).lexicon) == ["BAÑO", "O[CH]O", "ZA"]
    with pytest.raises(cw.CrosswordError, match="it has 28 letters, and these rules have 26"):
        list(cw.Rules.load(words=path).lexicon)


def test_a_whole_list_with_too_few_letters_is_for_other_rules(saved):
    every_letter = [tile << 24 | ACCEPTS | IS_LAST * (tile == 26) for tile in range(1, 27)]
    nodes = [IS_LAST | 2, IS_LAST, *(n | 28 for n in every_letter), *(n | 54 for n in every_letter)]
    path = saved("english.kwg", packed(nodes + every_letter))
    assert len(cw.Rules.load(words=path).lexicon) == 26**3 + 26**2
    with pytest.raises(cw.CrosswordError, match="it has 26 letters, and these rules have 29"):
        list(cw.Rules.load("german", words=path).lexicon)


def doubling(levels, last=ACCEPTS):
    """A few nodes that spell 2 ** levels strings."""
    pairs = ([1 << 24 | 2 * n + 4, 2 << 24 | IS_LAST | 2 * n + 4] for n in range(levels))
    return packed(
        [IS_LAST | 2, IS_LAST, *(n for pair in pairs for n in pair), 1 << 24 | IS_LAST | last]
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (kwg(WORDS)[:-1], "cut short"),
        (kwg(WORDS)[:-20], "points past its end"),
        (packed([IS_LAST | 2, IS_LAST, 1 << 24 | ACCEPTS | IS_LAST | 2]), "has a loop"),
        (packed([IS_LAST | 2, IS_LAST, *[1 << 24] * 99, IS_LAST]), "more children"),
        (doubling(50), "the limit is 5,000,000"),
        (doubling(50, last=0), "it has no words"),
        (kwg(["A?"]), "holds a blank"),
        (b"cat\ndog\n", "cut short or damaged"),
    ],
    ids=["empty", "odd", "short", "loop", "wide", "endless", "dead ends", "blank", "text"],
)
def test_a_bad_graph_is_refused(data, cause, saved):
    with pytest.raises(cw.CrosswordError, match=f"bad.kwg: .*{cause}"):
        list(cw.Lexicon.load(saved("bad.kwg", data)))


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_a_file_too_large_for_the_memory_is_refused(saved):
    files = {
        saved("huge.kwg", bytes(17 << 20)): "limit of 16 MB",
        saved("bomb.kwg.gz", gzip.compress(bytes(17 << 20), 1)): "limit of 16 MB",
        saved("many.kwg", doubling(22)): "too large for the memory",
        saved("bomb.txt.gz", gzip.compress(bytes(1 << 20)) * 120): "too large for the memory",
        saved("bomb.klv2.gz", gzip.compress(bytes(1 << 20)) * 60): "too large for the memory",
        saved("small.kwg", kwg(WORDS)): "7",
    }
    code = """if True:
        import resource, sys, crossword as cw
        cw.Leaves({})
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (40 << 20),) * 2)
        for path in sys.argv[1:]:
            try:
                print(cw.Leaves.load(path) if ".klv2" in path else len(cw.Lexicon.load(path)))
            except cw.CrosswordError as error:
                print(error)
    """
    said = subprocess.check_output([sys.executable, "-c", code, *files], text=True).splitlines()
    for line, cause in zip(said, files.values(), strict=True):
        assert cause in line


def test_the_command_says_when_memory_runs_out(monkeypatch, capsys):
    monkeypatch.setattr(cw.Rules, "load", Mock(side_effect=MemoryError))
    assert main(["words", "CAT"]) == 2
    assert "not enough memory" in capsys.readouterr().err


def test_each_value_in_a_klv2_or_csv_file_is_a_whole_leaves(saved):
    csv = "".join(f"{leave[::-1]},{points}\n" for leave, points in VALUES.items())
    for path in saved("a.klv2", klv(VALUES)), saved("a.csv", csv.encode()):
        leaves = cw.Leaves.load(path)
        assert {leave: leaves.value(leave) for leave in VALUES} == VALUES
    assert cw.Leaves.load(PLAYERS_FILES / "leaves.csv").value("QU") == -1.5


def test_a_full_table_gives_every_value_and_ranks_moves_by_it(saved):
    every = ("".join(t) for n in range(1, 7) for t in combinations_with_replacement("AEQ?", n))
    chance = Random(1)
    values = {leave: chance.randint(-3000, 3000) / 100 for leave in every if leave.count("?") <= 2}
    leaves = cw.Leaves.load(saved("full.klv2", klv(values)))
    assert {leave: leaves.value(leave) for leave in values} == values
    move = cw.make_equity(leaves, tracking=False)(cw.Position(cw.Board(), "AAEEEQ?"))
    assert move.equity == pytest.approx(move.score + values.get(move.leave, 0))


@pytest.mark.parametrize(
    "text",
    [
        "leave,value\r\nA,1.0\r\nQ,-13\r\nQU,-1.5\r\n",
        "My leaves;\n;\nLeave;Value\nA;1\nq;-13,0\nuq;-1,5\n",
        '"A"\t1\n"Q"\t-1.3e1\n\n"QU"\t-1.5',
        ',0\nA, 1.0,\nQ, -13,\nQU,"-1,5",',
        "LEAVE,VALUE,NOTE\nQ,\N{MINUS SIGN}13,checked\nQU,-1.5,\nA,1,new",
        "value,leave\n1,A\n-13,Q\n-1.5,QU",
        "leave,value\nA,1\nQ,-13\nQU,-1.5\nTotal,-13.5",
        "A,1\nQ,-13\nQU,-1.5\nSUM,-13.5\nMean,-4.5\nGrand Total:,-13",
        "sep=;\nreste;valeur\nA;1\nQ;-13\nQU;-1,5\n;;\nSomme;-13,5",
        "note,leave,games,value\ngood,A,10,1\nbad,Q,20,-13\n,QU,5,-1.5\nTotal,,35,-13.5",
        ",leave,value\n0,A,1\n1,Q,-13\n2,QU,-1.5",
        "Season,2024\n\nleave,value\nA,1\nQ,-13\nQU,-1.5",
    ],
)
def test_csv_as_spreadsheets_save_it(text, saved):
    expected = cw.Leaves.load(PLAYERS_FILES / "leaves.csv")
    assert cw.Leaves.load(saved("leaves.csv", text.encode("utf-8-sig"))) == expected


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.klv2", klv(VALUES)[:-4], "cut short"),
        ("a.klv2", klv({"Q": float("nan")}), "nan is no value"),
        ("a.klv2", klv({"ABCDEFG": 1}), "more than 6 tiles"),
        ("a.klv2", klv({"_": 1}), "it has 31 letters"),
        ("a.csv", b"A,1\nQU,-1,5", "line 2: .* is not a leave and its points"),
        ("a.csv", b"QU,1\nUQ,2", "line 2: .*given twice"),
        ("a.csv", b"A,1\nQ7,2", "line 2: .*not a tile"),
        ("a.csv", b"leave,value", "no line with a leave"),
        ("a.csv", b"leave,value\nq,(13)\nA,1", "line 2: .* is not a leave and its points"),
        ("a.csv", b"Q,n/a\nA,1", "line 1: .* is not a leave and its points"),
        ("a.csv", b"leave,value\n?,\nA,1", "line 2: .* is not a leave and its points"),
        ("a.csv", b"aeinrst,5\nA,1", "line 1: .*has 7 tiles"),
        ("a.csv", b"qu,\nA,1", "line 1: .* is not a leave and its points"),
        ("a.csv", b"leave,value\nQU,-1,5", "line 2: .* is not a leave and its points"),
        ("a.csv", b"good,S,8", "line 1: .* is not a leave and its points"),
        ("a.csv", b"A,1\nQ,-13\nTOTAL,5", "line 3: 'TOTAL' may be a word.*ALOTT"),
        ("a.csv", b"A,1\nGames,500", "line 2: 'Games' may be a word"),
        ("a.csv", b"leave,value,points\nA,1,2", "line 1: .*two columns"),
    ],
    ids=lambda value: "data" if isinstance(value, bytes) else value,
)
def test_bad_leaves_are_refused(name, data, cause, saved):
    with pytest.raises(cw.CrosswordError, match=f"{name}: .*{cause}"):
        cw.Leaves.load(saved(name, data))


@pytest.mark.parametrize(
    ("name", "data", "read"),
    [
        ("any.kwg", kwg(WORDS), lambda path: list(cw.Lexicon.load(path))),
        ("any.klv2", klv(VALUES), cw.Leaves.load),
        ("any.csv", b"leave,value\nA,1.0\nQ,-13.0\nQU,-1.5\n", cw.Leaves.load),
    ],
    ids=["kwg", "klv2", "csv"],
)
def test_any_damage_gives_a_value_or_a_refusal(name, data, read, saved):
    chance, accepted = Random(1), 0
    for _ in range(400):
        damaged = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        with suppress(cw.CrosswordError):
            read(saved(name, damaged[: chance.choice([len(data)] * 3 + [chance.randrange(99)])]))
            accepted += 1
    assert 20 < accepted < 380
