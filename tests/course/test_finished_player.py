import random
from itertools import islice

import pytest

import crossword as cw
from crossword.course.finished import player
from tests.support import one_in, oracle, oracle_sample

pytestmark = pytest.mark.slow


def moves_in(position):
    grid, rack = player.grid_of(position.board), position.rack_tiles
    rows = player.all_moves(grid, rack, position.rules).tolist()
    return [player.as_played(player.Move(*row), grid, rack, position.board) for row in rows]


def few_words(name):
    """Rules with a twentieth of their words, whose graph is quick to build."""
    words = cw.Rules.load(name).words or cw.Lexicon.load()
    return cw.Rules.load(name, words=cw.Lexicon(sorted(words.words)[::20]))


def test_its_plays_are_magpies():
    for known in oracle_sample():
        position = cw.parse_cgp(known["cgp"])
        scores = [play.score for play in moves_in(position)[1:]]
        assert (len(scores), sum(scores)) == (known["count"], known["total"])
        assert getattr(player.top_move(position), "score", 0) == known["best"]


@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
@pytest.mark.parametrize("name", ["wwf11", "super", "russian", "spanish"])
def test_its_plays_and_its_referee_are_ours_in_other_games(name):
    game = cw.Game(few_words(name), seed=1)
    while not game.over:
        position, me = game.position, game.player
        ours = {(str(play), play.score) for play in cw.all_plays(position.board, position.rack)}
        assert {(str(play), play.score) for play in moves_in(position)[1:]} == ours
        state = player.deal_holding(position, random.Random(0), game.rack_tiles[1 - me])
        move, _ = player.best_by_equity(state, {})
        game = game.play(player.as_played(move, state.grid, state.rack, position.board))
        state = player.after(state, move)
        assert state.over == game.over
        if move.tiles or not position.bag_size:  # an exchange draws other tiles here
            assert state.lead == game.scores[1 - me] - game.scores[me]


def test_its_endgames_gain_most_of_what_perfect_play_does():
    gains = dict.fromkeys([cw.equity, player.strategy], 0)
    known = one_in(7, oracle("endgames"))
    for strategy in gains:
        for each in known:
            position = cw.parse_cgp(each["cgp"])
            game = cw.Game.from_position(position).play(strategy(position))
            reply = 0 if game.over else cw.solve_endgame(game.position).value
            gains[strategy] += game.scores[0] - game.scores[1] - reply
            gains[strategy] -= position.scores[0] - position.scores[1] + each["value"]
    assert gains[cw.equity] <= gains[player.strategy] <= 0
    assert gains[player.strategy] >= -3 * len(known)


@pytest.mark.parametrize("players", [2, 3])
def test_it_plays_a_legal_game_and_repeats_it(players):
    game = cw.play_game([player.strategy] * players, seed=4)
    assert min(game.scores) > 150
    for turn in game.turns[-6:]:
        assert str(player.strategy(turn.position)) == str(turn.move)


def test_it_exchanges_a_hopeless_rack():
    move = player.strategy(cw.Position(cw.Board(), "IIIUUVV"))
    assert isinstance(move, cw.Exchange)


def test_a_poor_play_suggests_a_good_leave():
    game = cw.Game.from_position(cw.Position(cw.Board(), "AEISTVV")).play("8G VIVA")
    leaves = player.learned(game.rules, "leaves")
    likely = player.likely_leaves(game.position, leaves, random.Random(1))
    assert {len(leave) for leave in likely} == {3}
    assert max(likely.values()) > 10 * min(likely.values())


def test_what_it_learns_is_kept_and_read_back(tmp_path, monkeypatch):
    monkeypatch.setattr(player, "__file__", str(tmp_path / "my_player.py"))
    rules = cw.Rules.load()
    player.learned.cache_clear()
    try:
        player.keep(rules, "leaves", player.learn_leaves(rules, [3000], seed=1))
        player.keep(rules, "board", player.learn_board(rules, 30, seed=1))
        leaves, board = (player.learned(rules, kind) for kind in ("leaves", "board"))
        assert leaves["?"] > leaves["S"] > 0 > leaves["V"]
        state = [*islice(player.self_play(rules, leaves, random.Random(1)), 5)][-1]
        assert any(board.get(name) for name in player.board_features(state))
    finally:
        player.learned.cache_clear()
