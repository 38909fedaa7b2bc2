from contextlib import nullcontext
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import crossword as cw
from crossword.analysis import endgame
from crossword.engine.endgame import solver
from tests.analysis.plain_endgame import Endgame, alpha_beta
from tests.support import odd_rules, oracle, toy_rules

HARD = cw.parse_cgp(oracle("endgames")[42]["cgp"])


def replayed(position, line):
    """The change in spread under the referee, which refuses any move after the game is over."""
    game = cw.Game.from_position(position, seed=0)
    for move in line:
        game = game.play(str(move))
    assert game.over
    return game.scores[0] - game.scores[1] - position.scores[0] + position.scores[1]


@pytest.mark.parametrize("answer", oracle("endgames"), ids=lambda answer: answer["cgp"].split()[1])
def test_the_oracles_endgames(answer):
    position = cw.parse_cgp(answer["cgp"])
    ending = cw.solve_endgame(position)
    assert ending.exact
    assert ending.value == answer["value"] == replayed(position, ending.line)


@pytest.mark.slow
@settings(max_examples=150)
@given(odd_rules(), st.integers(0, 99))
def test_it_agrees_with_the_plain_solver_under_odd_rules(rules, seed):
    assume(len(rules.tiles.full_bag) >= 2 * rules.rack_size and rules.stalls_at_zero)
    last = cw.play_game([cw.greedy, cw.greedy], rules=rules, seed=seed).turns[-1].position.board
    left = cw.Position(last, "").unseen
    tiles = rules.tiles.read_rack(left, 99)[seed % 3 :: 2][: 2 * min(2, rules.rack_size)]
    assume(len(tiles) >= 2)
    mine, theirs = tiles[::2], tiles[1::2]
    position = cw.Position(cw.Board(with_only(rules, last, tiles), rows=last.rows), mine)
    assume(position.bag_size == 0)
    ending = cw.solve_endgame(position)
    assert ending.exact
    assert (
        ending.value
        == alpha_beta(Endgame(position.board, mine, theirs))
        == replayed(position, ending.line)
    )


def with_only(rules, board, tiles):
    """The same rules, with no tiles but these and the board's, so that the bag is empty."""
    every = tiles + "".join("?" if tile.islower() else tile for tile in board.tiles.values())
    counts = tuple(map(every.count, rules.alphabet.letters))
    return replace(rules, tiles=replace(rules.tiles, letter_counts=counts, blanks=every.count("?")))


def stuck(scoreless_turns):
    tiles = {"A": (1, 1), "Q": (1, 10), "S": (1, 1), "T": (1, 1), "Z": (1, 7)}
    board = cw.Board(toy_rules(["....."] * 5, tiles, ["at", "ats"])).place("3B AT")
    return cw.Position(board, "Q", scores=(5, 0), scoreless_turns=scoreless_turns)


def test_stuck_tiles_are_passed_out_under_the_real_limit():
    ending = cw.solve_endgame(stuck(0))
    assert [str(move) for move in ending.line] == ["pass", "3B ATS", *["pass"] * 6]
    assert ending.value == -3 - 10 + 7


def test_a_pass_that_reaches_the_limit_ends_the_game():
    ending = cw.solve_endgame(stuck(5))
    assert (ending.line, ending.value) == ((cw.Pass(),), -10 + 8)


@pytest.mark.parametrize(("scores", "value"), [((0, 0), 20), ((1, 1), 10)])
def test_after_a_play_for_nothing_one_pass_does_not_end_a_game_at_zero(scores, value):
    tiles = {"A": (1, 0), "B": (1, 0), "Q": (1, 10), "S": (1, 0), "T": (1, 0)}
    words, settings = ["at", "ats", "ab"], {"scoreless_limit": 1, "stalls_at_zero": False}
    board = cw.Board(toy_rules(["....."] * 5, tiles, words, **settings)).place("3B AT")
    ending = cw.solve_endgame(cw.Position(board, "BS", scores=scores))
    assert (ending.value, ending.exact) == (value, True)


@pytest.mark.parametrize("budget", [{"seconds": 0}, {"nodes": 500}])
def test_out_of_budget_it_gives_a_whole_line_and_claims_nothing(budget):
    ending = cw.solve_endgame(HARD, **budget)
    assert not ending.exact
    assert ending.value == replayed(HARD, ending.line)
    assert "not proved" in ending._repr_html_()


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (cw.Position(cw.Board(), "AEINRST"), "86 tiles"),
        (cw.Position(cw.Board(), "AT", scores=(0, 0, 0)), "two players"),
        (cw.Position(cw.Board(), "AT", bag_size=0), "too many tiles unseen"),
        (stuck(6), "already over"),
        (cw.Board(), "Position is needed"),
    ],
)
def test_what_is_no_endgame(position, cause):
    with pytest.raises(cw.CrosswordError, match=cause):
        cw.solve_endgame(position)


def test_an_interrupt_stops_the_search_and_leaves_the_engine_usable(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(endgame, "progress", lambda *_: nullcontext(interrupted))
        patch.setattr(solver, "_POLL_SECONDS", 0)
        with pytest.raises(KeyboardInterrupt):
            cw.solve_endgame(HARD)
    assert cw.solve_endgame(HARD).value == oracle("endgames")[42]["value"]
