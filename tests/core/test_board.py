import json
import pickle
from operator import attrgetter

import pytest

import crossword as cw
from tests.support import board_with

SHARED = "tiles premiums rules.tiles.counts rules.tiles.values rules.layout.premiums"


@pytest.mark.parametrize("name", [*SHARED.split(), "rules.alphabet.rank"])
def test_a_strategy_cannot_change_the_rules_or_the_board(name):
    mapping = attrgetter(name)(board_with("8H CAT"))
    before, key = dict(mapping), next(iter(mapping))
    changes = {"__setitem__": (key, 0), "__delitem__": (key,), "pop": (key,), "clear": ()}
    changes |= {"update": ({key: 0},), "__ior__": ({key: 0},), "popitem": (), "setdefault": (1, 2)}
    for method, arguments in changes.items():
        with pytest.raises(TypeError, match="copy"):
            getattr(mapping, method)(*arguments)
    assert mapping == before == pickle.loads(pickle.dumps(mapping))
    for copy in (mapping.copy(), mapping | {}):
        copy.clear()


def test_the_values_are_still_a_dictionary():
    assert json.loads(json.dumps(cw.Rules.load().tiles.values))["Q"] == 10


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda board: board[7], "a square is"),
        (lambda board: board[1, 2, 3], "a square is"),
        (lambda board: board["H", 8], "a row or column"),
        (lambda board: cw.Board(rows=5), "15 rows of 15"),
        (lambda board: board.show(rows=8), "rows must be a list"),
        (lambda board: board.show(rows="8"), "a row must be"),
        (lambda board: board.show(anchors=None), "anchors must be a list"),
        (lambda board: board.show(anchors="H8"), "anchors must be a list"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(call, said):
    with pytest.raises(cw.CrosswordError, match=said):
        call(cw.Board())


def test_a_cropped_board_is_cropped_as_text_too():
    lines = repr(board_with("8H CAT").show(rows=[8, 9])).split("\n")
    assert [line[:2].strip() for line in lines] == ["", "8", "9"]
    assert "C A T" in lines[1]
