"""Boards, samples of slow cases, and Hypothesis strategies that several tests use."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import strategies as st

import crossword as cw

ROOT = Path(__file__).parent.parent
PLAYERS_FILES = ROOT / "tests" / "samples" / "players"
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def board_with(*plays, rules=None):
    board = cw.Board(rules)
    for play in plays:
        board = board.place(play)
    return board


def oracle(name):
    lines = (ROOT / "tests" / "oracle" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def sample_position(name):
    return cw.parse_cgp((ROOT / "tests" / "samples" / f"{name}.cgp").read_text(encoding="utf-8"))


def sample_seed():
    """CROSSWORD_SAMPLE, a number or "all". By default the commit's number, or 0 without git."""
    if given := os.environ.get("CROSSWORD_SAMPLE"):
        if not (given.isdecimal() or given == "all"):
            raise pytest.UsageError(f"CROSSWORD_SAMPLE must be a whole number or all, not {given}")
        return given if given == "all" else int(given)
    # Naming the folder stops git from finding another repository that this one was unpacked in.
    command = ["git", "--git-dir", ROOT / ".git", "rev-parse", "HEAD"]
    try:
        return int(subprocess.run(command, capture_output=True, check=True).stdout[:6], 16)
    except (OSError, subprocess.CalledProcessError):
        return 0


def one_in(step, cases):
    """This commit's sample of a sequence: one in every `step`, from a start that rotates."""
    seed = sample_seed()
    return cases if seed == "all" else cases[seed % step :: step]


def sampled(cases, step):
    """Parameters for a slow test. One in `step` is this commit's, and the rest are `exhaustive`."""
    cases = list(cases)
    chosen = one_in(step, range(len(cases)))
    return [
        pytest.param(case, marks=[] if number in chosen else [pytest.mark.exhaustive])
        for number, case in enumerate(cases)
    ]


def oracle_sample():
    return one_in(10, oracle("positions") + oracle("two-blanks"))


def described(plays):
    return [(str(play), play.score, play.leave) for play in plays]


def toy_rules(rows, tiles, words, **settings):
    """Rules from layout rows and {label: (count, value)}."""
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    lines += ["[board]", f"rows = {json.dumps(rows)}", "[tiles]"]
    lines += [f'"{t}" = {{ count = {n}, value = {v} }}' for t, (n, v) in tiles.items()]
    return cw.Rules.load(cw.Rules.parse("\n".join(lines)), words=cw.Lexicon(words))


def rules_with_values_times(times):
    """Scrabble with every value so many times the usual, as far as the limits allow."""
    usual = cw.Rules.load()
    tiles = {t: (n, min(100, times * usual.tiles.values[t])) for t, n in usual.tiles.counts.items()}
    return toy_rules(usual.layout.rows, tiles, usual.lexicon.words, bingo=min(1000, 50 * times))


@st.composite
def odd_rules(draw):
    """A small game unlike any real one: any shape, any premiums, few letters."""
    labels = draw(st.sampled_from([["A", "B"], ["C", "A", "B"], ["Я", "Ё", "Ж"], ["A", "NY", "Z"]]))
    height, width = draw(st.integers(2, 6)), draw(st.integers(2, 6))
    line = st.text("....dtqDTQ", min_size=width, max_size=width)
    word = st.lists(st.sampled_from(labels), min_size=2, max_size=6).map("".join)
    tiles = {label: (draw(st.integers(5, 9)), draw(st.integers(0, 10))) for label in labels}
    return toy_rules(
        draw(st.lists(line, min_size=height, max_size=height)),
        tiles | {"?": (draw(st.integers(0, 4)), 0)},
        draw(st.lists(word, min_size=4, max_size=30)),
        rack_size=draw(st.integers(1, 5)),
        bingo=draw(st.sampled_from([0, 15, 50])),
        exchange_minimum=draw(st.integers(1, 5)),
        scoreless_limit=draw(st.integers(2, 6)),
        stalls_at_zero=draw(st.booleans()),
        ending=draw(st.sampled_from(["home", "tournament"])),
    )


@st.composite
def odd_positions(draw):
    """A board of scattered tiles, words or not, and a rack that may hold blanks."""
    rules = draw(odd_rules())
    letters, layout = rules.alphabet.letters, rules.layout
    square = st.sampled_from(
        "." * draw(st.sampled_from([6, 16, 200])) + letters + letters[0].lower()
    )
    row = st.lists(square, min_size=layout.width, max_size=layout.width).map("".join)
    rows = draw(st.lists(row, min_size=layout.height, max_size=layout.height))
    tiles = st.lists(st.sampled_from(letters + "?"), min_size=1, max_size=rules.rack_size)
    rack = draw(tiles.filter(lambda rack: rack.count("?") <= 4))
    return cw.Board(rules, rows=rows), rules.alphabet.show("".join(rack))
