"""The compiled search gives the same plays, in the same order, as the plain one."""

import random

import pytest
from hypothesis import given, settings

import crossword as cw
from crossword import engine
from crossword.engine.lexicon import words as layout
from crossword.engine.lexicon.build import load_words
from crossword.engine.plays import calls
from crossword.engine.plays.calls import this_thread
from crossword.steps.sweep import ranked_plays
from tests.support import board_with, described, odd_positions, oracle_sample, toy_rules

LETTERS_36 = "ABCDEFGHIJKLMNOPQRSTUVWXYZБГДЖЗИЛПФЦ"


def assert_same(board, rack):
    rack = board.rules.read_rack(rack)
    expected, plays = ranked_plays(board, rack), engine.all_plays(board, rack)
    assert described(plays) == described(expected)
    assert described(filter(None, [engine.best_play(board, rack)])) == described(expected[:1])
    return expected


@pytest.mark.parametrize("answer", oracle_sample(), ids=lambda answer: answer["cgp"].split()[1])
def test_on_the_oracle_positions(answer):
    position = cw.parse_cgp(answer["cgp"])
    assert len(assert_same(position.board, position.rack)) == answer["count"]


@settings(max_examples=400)
@given(odd_positions())
def test_under_odd_rules(position):
    assert_same(*position)


@given(odd_positions())
def test_with_only_the_dawg_as_for_a_very_long_list(position):
    board, rack = position[0], position[0].rules.read_rack(position[1])
    expected = described(ranked_plays(board, rack))
    assert described(engine.all_plays(board, rack, dawg_only=True)) == expected


def test_a_list_too_long_for_a_gaddag_is_searched_alike(monkeypatch):
    monkeypatch.setattr(layout, "MAX_MAPPED_WORDS", 3)
    rules = cw.Rules.load(words=["cat", "cats", "scat", "at", "as", "ta", "tas", "act", "acts"])
    assert load_words(rules.lexicon, rules.alphabet.letters).gaddag == 0
    assert len(assert_same(board_with("8H CAT", rules=rules), "ACST?")) > 50


@pytest.mark.parametrize("seed", range(2))
def test_at_every_limit(seed):
    chance = random.Random(seed)
    few = "AB" + LETTERS_36[-5:]
    words = ["".join(chance.choices(few, k=chance.randint(2, 5))) for _ in range(60)]
    long_words = ["".join(chance.choices(LETTERS_36, k=length)) for length in (21, 22, 60)]
    rows = ["".join(chance.choices("..qQ", k=21)) for _ in range(21)]
    tiles = {letter: (9, chance.randint(0, 100)) for letter in LETTERS_36} | {"?": (4, 0)}
    rules = toy_rules(rows, tiles, words + long_words, rack_size=8)
    board = board_with(f"21A {long_words[0][:9]}", f"21L {long_words[0][11:]}", rules=rules)
    board = board.with_tiles({(chance.randrange(18), chance.randrange(21)): t for t in few * 4})
    assert_same(board, few + "?")
    assert_same(board, "ЛПФЦ??")
    plays = assert_same(board, "Ц????" if seed == 0 else long_words[0][9:11])
    assert max(len(play.tiles) for play in plays) == 21


def test_a_frontier_too_big_to_hold_falls_back_to_the_dawg():
    board = board_with(
        "8H E", rules=cw.Rules.load(cw.Rules.parse('based_on = "scrabble"\nrack_size = 8'))
    )
    rack = "AIRS????"
    packed, _ = calls.packed_plays(this_thread.workspace_for(board.rules), board, rack, False)
    assert this_thread.workspace_for(board.rules).table.walk.overflowed
    assert len(set(map(tuple, packed.tolist()))) == len(packed)  # none is left from the first try
    assert engine.all_plays(board, rack)[0] == engine.best_play(board, rack)


def test_more_plays_than_the_store_holds_come_in_batches(monkeypatch):
    monkeypatch.setattr(calls, "MAX_STORED_PLAYS", 100)
    assert len(assert_same(board_with("8H CAT"), "AEINRS")) > 300


def test_an_empty_lexicon_and_an_empty_rack():
    assert assert_same(cw.Board(cw.Rules.load(words=cw.Lexicon([]))), "AB?") == []
    assert assert_same(board_with("8H CAT"), "") == []


def test_plays_outlive_the_next_search():
    board = board_with("8H CAT")
    plays = engine.all_plays(board, "ES")
    engine.all_plays(board, "AEINRS")
    assert described(plays) == described(ranked_plays(board, "ES"))


def test_the_worked_example_of_a_bound():
    tiles = {"A": (9, 1), "E": (9, 1), "K": (9, 5), "N": (9, 1)}
    board = cw.Board(toy_rules(["t..", "..."], tiles, ["kae"]), rows=[".A.", "..."])
    assert engine.best_play(board, "EKN").score == 17
    table = this_thread.workspace_for(board.rules).table
    bounds = table.spans.each["bound"][1 : table.spans.count + 1]
    assert [bound for bound in bounds if bound >= table.found.to_reach] == [1700]
