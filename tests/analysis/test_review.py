import pytest

import crossword as cw
from tests.formats.records import PLAYERS, SAMPLE, public_records
from tests.support import PLAYERS_FILES, one_in, oracle, sample_position


def test_equity_loses_nothing_until_the_endgame():
    review = cw.review(cw.play_game([cw.equity, cw.equity], seed=3))
    assert {each.loss for each in review if not each.endgame} == {0}
    assert len(review.chances) == len(review.game.events) + 1
    assert 0.5 < review.chances[0] < 0.6
    assert review.chances[-1] == (review.game.scores[0] > review.game.scores[1])


def test_a_missed_bingo():
    game = cw.Game.from_position(cw.Position(cw.Board(), "AEINRST"), seed=1)
    [judged] = cw.review(game.play("8H AT"))
    played = next(move for move in cw.rank_moves(game.position) if str(move) == "8H AT")
    assert judged.missed_bingo == judged.best == cw.equity(game.position)
    assert judged.loss == pytest.approx(judged.best.equity - played.equity)


def test_an_endgame_error_is_measured_against_perfect_play():
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    game = cw.Game.from_position(position).play("pass")
    [judged] = cw.review(game)
    assert (judged.endgame, judged.exact, str(judged.best)) == (True, True, "1F VINCAS")
    assert judged.loss == -9 + cw.solve_endgame(game.position).value > 0


def test_with_one_tile_in_the_bag_the_chance_of_winning_comes_before_equity():
    game = cw.Game.from_position(sample_position("one-in-the-bag"), seed=1)
    [usual], [better] = (cw.review(game.play(move)) for move in ("6D DUVET", "8M VIG"))
    assert usual.verdict == f"Pre-endgame error: this wins 25.0%, and {usual.best} wins 37.5%."
    assert usual.chance_lost == 0.125
    assert (better.loss, better.chance_lost, str(better.best)) == (0, 0, "8M VIG")


def test_giving_up_equity_for_a_better_chance_is_no_loss():
    position = cw.parse_cgp(oracle("pre-endgames")[23]["cgp"])
    [judged] = cw.review(cw.Game.from_position(position, seed=1).play("A4 CYGNET"))
    assert judged.verdict == "Well judged: this wins 87.5%, and 7F SEDGY wins 75.0%."
    assert judged.loss == 0


def test_a_phony_that_stood_is_marked():
    [judged] = cw.review(cw.read_game(PLAYERS_FILES / "phony-that-stood.gcg"))
    assert judged.verdict == "QUARTIE is not in the list. The best valid move is 8D QUIET, for 48."
    assert judged.phonies == ("QUARTIE",)


def test_a_chance_that_is_passed_up_three_times_is_charged_once():
    for position in cw.parse_cgp(oracle("endgames")[2]["cgp"]), cw.Game(seed=1).position:
        game = cw.Game.from_position(position, seed=1)
        while not game.over:
            game = game.play("pass")
        mine = list(cw.review(game))[::2]
        alone = [
            cw.review(cw.Game.from_position(t.turn.position, seed=1).play("pass"))[0] for t in mine
        ]
        assert sum(each.loss for each in mine) == max(each.loss for each in alone) > 0
        assert "counted once" in mine[1].verdict


def test_a_withdrawn_phony_costs_as_much_as_a_pass():
    review = cw.review(cw.read_game(SAMPLE))
    assert review[2].loss > 0
    assert review[5].skipped == "the rack is unknown"
    assert review.unknown_words == ()


def test_partial_racks_are_skipped_and_unknown_words_are_named_once(tmp_path):
    moves = ">a: QIABCDE 8H QI +22 22\n>b: I H8 .I +11 11\n"
    (tmp_path / "game.gcg").write_text(PLAYERS + moves)
    review = cw.review(cw.read_game(tmp_path / "game.gcg"))
    assert [each.skipped for each in review] == ["", "only part of the rack is known"]
    assert review.unknown_words == ("QI",)
    assert review._repr_mimebundle_()["text/html"].count("list lacks (QI)") == 1


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
@pytest.mark.parametrize(("path", "expected"), one_in(4, public_records()))
def test_public_records(path, expected):
    game = cw.read_game(path, rules=expected["rules"])
    if game.rules.words is None:
        with pytest.raises(cw.CrosswordError, match="no word list"):
            cw.review(game)
        return
    review = cw.review(game)
    assert [each.turn for each in review] == list(game.turns)
    assert all(each.skipped or each.best for each in review)
    assert "Equity lost" in review._repr_mimebundle_()["text/html"]
