"""Lesson 8's checks tell a reader what is wrong in letters, squares and plays."""

import json
import linecache
import re

import numpy as np
import pytest
from numba import njit
from numba.core.errors import NumbaError

from crossword.course.checking.judging import judge_answer
from crossword.course.checking.refusals import explained
from crossword.course.exercises import array_cases, array_judges, exercises_at
from crossword.course.figures.encodings import play_of
from crossword.course.finished import player
from crossword.steps.sweep import ranked_plays
from tests.course.readers import Notebook, other_form, solution
from tests.support import NOTEBOOKS

EXERCISES = exercises_at(8)


def test_the_search_that_judges_agrees_with_the_plain_one_on_every_case():
    for _, (board, rack) in EXERCISES["grid_moves"].all_cases:
        rows = array_cases.on_position(player.grid_moves, board, rack)[1:].tolist()
        plays = [play_of(player.Move(*row), board) for row in rows]
        assert sorted(map(repr, plays)) == sorted(map(repr, ranked_plays(board, rack)))


def spoiled(name, old, new):
    """A right answer with one change, among the finished player's names."""
    cell = f"{other_form('words_from')}\n{other_form(EXERCISES[name].label)}"
    assert old in cell
    names = vars(player) | {"__name__": "__main__", "__file__": ""}
    exec(compile(cell.replace(old, new), "<cell>", "exec"), names)
    return names[name]


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("graph_arrays", "if id(node) not in numbers", "if True", "just one number"),
        ("graph_arrays", "masks, np.int64", "masks, np.int32", "should be of np.int32 and"),
        ("graph_arrays", "2 ** codes[letter]", "2 ** (codes[letter] + 1)", "bits should be: 1 (A)"),
        ("packed_words", "letter + BLANK * int(blank)", "tiles[place]", "BLANK plus its letter"),
        ("packed_words", "sum(2**place for place in places)", "0", "keeping nothing (0b0), but"),
        ("cross_checks", "range(1, height - 1)", "range(1, height - 2)", "(square A5) 0"),
        ("cross_checks", "+= 1 << letter", "+= 2 << letter", "but it should be the mask of"),
        ("cross_checks", "return checks,", "grid[0, 0] = 1; return checks,", "changed `grid`"),
        ("words_from", "& checks[at]", "& (ANY if checks[at] else 0)", "not legal"),
        ("words_from", "(at, kept, placed))", "(at - 1, kept, placed))", "end="),
        ("words_from", "tried |= 1", "tried |= 0", "twice"),
        ("word_points", "tables.bingo", "50", "15 for a bingo"),
        ("grid_moves", "for down in range(2)", "for down in range(1)", "missed are down"),
        ("grid_moves", "if not down and placed", "if False and placed", "is one play"),
        ("grid_moves", "premiums[down, r]", "premiums[0, r]", "but it scores"),
        ("grid_moves", "2 ** len(tiles) - 1, 0, 0", "0, 0, 0", "the pass as its first row"),
        ("top_move", "    grid =", "    find_plays(position)\n    grid =", "the slow search"),
    ],
)
def test_a_usual_mistake_is_named(name, old, new, said):
    answer = spoiled(name, old, new)
    if name == "top_move":
        exec("def find_plays(position): pass", answer.__globals__)
    verdict = judge_answer(EXERCISES[name], answer)
    assert (verdict.status, said in verdict.message) == ("wrong", True), verdict
    assert "array([" not in verdict.message


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("graph_arrays", 'letter != "$" and numbers', "numbers", 'what goes with "$"'),
        ("packed_words", "children.shape[1]", "27", "missed яМ.\nThis alphabet has 33"),
        ("packed_words", "blank_tried = True", "pass", "it has no bit 64"),
        ("cross_checks", "children.shape[1]", "27", "This alphabet has 33"),
        ("words_from", "children.shape[1]", "27", "This alphabet has 33"),
        ("top_move", "1 + moves[1:, 0].argmax()", "moves[:, 0].argmax()", "though it scores 0"),
    ],
)
def test_a_slip_in_our_own_answer_gets_the_right_clue(name, old, new, said):
    cell = solution(EXERCISES[name].label)
    assert old in cell
    cell = cell.replace(old, new)
    names = vars(player) | {"__name__": "__main__", "__file__": ""}
    if name == "graph_arrays":
        names["make_dawg"] = lambda words: with_nodes_for_ticks(player.make_dawg(words))
    exec(compile(cell, "<cell>", "exec"), names)
    message = judge_answer(EXERCISES[name], names[name]).message
    assert said in message
    assert "?я" not in message


def with_nodes_for_ticks(node):
    for letter, child in node.items():
        node[letter] = {} if letter == "$" else with_nodes_for_ticks(child)
    return node


def test_a_search_that_has_plays_down_is_not_told_to_add_them():
    board = array_cases.small("2C AT")
    moves = array_cases.on_position(player.grid_moves, board, "TAE")
    moves = np.delete(moves, moves[:, 2].argmax(), axis=0)
    said = array_judges.fault_in_moves(moves, board, "TAE")
    assert ("are down" in said, "words_from" in said) == (False, True), said


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("return sum(x for x in numbers)", "Put [ ] round it"),
        ("return plain(numbers)", "plain is not compiled"),
        ("return TABLE[1]", "can't use TABLE"),
        ("found = []; return len(found)", "what the list found is for"),
        ("[(1, 2)].append((1, 2, 3))", "its tuples one length"),
        ("return numbers.tolist()", "no .tolist"),
        ("return numbers[len(numbers) / 2]", "must be an integer"),
        ("return np.zeros(3, int)", "such as np.int64"),
    ],
)
def test_a_refusal_by_numba_is_explained_with_the_readers_line(line, said, tmp_path, monkeypatch):
    cell, file = f"def answer(numbers):\n    {line}\n", str(tmp_path / "cell.py")
    monkeypatch.setitem(linecache.cache, file, (len(cell), None, cell.splitlines(True), file))
    names = {"np": np, "plain": lambda numbers: 0, "TABLE": {1: 2}}
    exec(compile(cell, file, "exec"), names)
    with pytest.raises(NumbaError) as refusal:
        njit(names["answer"])(np.arange(3))
    meaning, place, _ = explained(str(refusal.value)).splitlines()
    assert (said in meaning, place) == (True, f"At line 2: {line}"), meaning


@pytest.mark.slow
def test_a_check_quotes_the_line_that_numba_refuses():
    line = "sum(r for r in range(2))"
    cell = solution("cross_checks").replace("    return checks", f"    {line}\n    return checks")
    message = Notebook(8).answer("cross_checks", cell).message
    assert (f": {line}\n" in message, "generator expression" in message) == (True, True), message


@pytest.mark.slow
def test_an_array_that_a_real_game_would_overflow_is_caught():
    cell = f"{other_form('words_from')}\n{other_form('grid_moves')}".replace(
        "    return np.array(moves)",
        "    rows = np.zeros((20_000, 6), np.int64)\n"
        "    for i, move in enumerate(moves):\n"
        "        for j in range(6):\n"
        "            rows[i, j] = move[j]\n"
        "    return rows[: len(moves)]",
    )
    verdict = Notebook(8).answer("grid_moves", cell)
    assert (verdict.status, "is an array too short?" in verdict.message) == ("wrong", True), verdict


@pytest.mark.slow
def test_the_simple_search_that_the_lesson_prints_is_right():
    cells = json.loads(NOTEBOOKS[8].read_text("utf-8"))["cells"]
    [code] = re.findall(r"(?s)```python(.*?)```", "".join("".join(c["source"]) for c in cells))
    cell = f"from numba import njit\n{solution('words_from')}\n{code}"
    verdict = Notebook(8).answer("grid_moves", cell)
    assert verdict.note == "Saved in my_player.py, with words_from, first_anchor.", verdict
