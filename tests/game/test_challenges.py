from collections import Counter

import pytest

import crossword as cw
from crossword.game.challenges import can_challenge, challenged, with_any_words
from tests.support import oracle

START = cw.Game(players=["Ann", "Bo"], seed=1)  # Ann holds AEGHITU


def reread(game, tmp_path):
    cw.write_game(game, tmp_path / "game.gcg")
    return cw.read_game(tmp_path / "game.gcg")


def test_a_phony_comes_off_and_its_draw_goes_back(tmp_path):
    game = challenged(with_any_words(START, "8H GUITHE"), "double")
    assert (game.scores, game.racks, game.player) == ((0, 0), START.racks, 1)
    assert (game.board, game.scoreless_turns, game.turns[0].withdrawn) == (START.board, 1, True)
    assert Counter(game._bag.tiles) == Counter(START._bag.tiles)
    assert game._bag.tiles != START._bag.tiles
    assert game.position.opponent_rack == "EGHITU"
    assert not can_challenge(game) and reread(game, tmp_path).events == game.events


@pytest.mark.parametrize(
    ("rule", "score", "player"),
    [("double", 26, 0), ("five", 31, 1), ("ten", 36, 1), ("free", 26, 1)],
)
def test_what_a_wrong_challenge_costs(rule, score, player, tmp_path):
    game = challenged(START.play("8H TEUGH"), rule)
    assert (game.scores, game.player) == ((score, 0), player)
    assert can_challenge(game) == (rule == "free")
    assert reread(game, tmp_path).events == game.events


def test_the_play_that_goes_out_can_be_challenged(tmp_path):
    last = cw.solve_endgame(cw.parse_cgp(oracle("endgames")[9]["cgp"])).game
    assert challenged(last, "double") == last
    game = challenged(last, "five")
    assert [each.reason for each in game.adjustments] == ["challenge", "went out"]
    assert sum(game.scores) == sum(last.scores) + 5 and game.over
    assert reread(game, tmp_path).scores == game.scores
    before = cw.Game.from_position(cw.Position(cw.Board().place("8H CAT"), "X", bag_size=0), seed=1)
    out = with_any_words(before, "8H CATX")
    assert out.over and not challenged(out, "five").over
    assert challenged(out, "five").scores == (0, 0)


def test_a_sixth_scoreless_turn_can_be_a_phony():
    game = START
    for _ in range(4):
        game = game.play("pass")
    game = challenged(with_any_words(game, "8H GUITHE"), "double")
    assert challenged(with_any_words(game, "8H BOPED"), "double").over
