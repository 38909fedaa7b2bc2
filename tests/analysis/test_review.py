"""The quick review, by equity."""

from functools import partial

import pytest

import crossword as cw
from crossword.analysis import turn_review
from tests.formats.records import PLAYERS, SAMPLE, public_records
from tests.support import PLAYERS_FILES, one_in, oracle, sample_position

quick = partial(cw.review, quick=True)
ENABLE = cw.Rules.load(words="enable")
OPENING = ">a: CATERSX 8H CAT +10 10\n"


@pytest.fixture
def reviewed(tmp_path):
    def reviewed(text, **options):
        (tmp_path / "game.gcg").write_text(text)
        return quick(cw.read_game(tmp_path / "game.gcg", **options))

    return reviewed


def judged_move(position, move):
    return quick(cw.Game.from_position(position, seed=1).play(move))[0]


def test_equity_loses_nothing_until_the_endgame():
    review = quick(cw.play_game([cw.equity, cw.equity], seed=3))
    assert {each.loss for each in review if not each.endgame} == {0}
    assert len(review.chances) == len(review.game.events) + 1
    assert 0.5 < review.chances[0] < 0.6
    assert review.chances[-1] == (review.game.scores[0] > review.game.scores[1])


def test_a_missed_bingo():
    game = cw.Game.from_position(cw.Position(cw.Board(), "AEINRST"), seed=1)
    [judged] = quick(game.play("8H AT"))
    played = next(move for move in cw.rank_moves(game.position) if str(move) == "8H AT")
    assert judged.missed_bingo == judged.best == cw.equity(game.position)
    assert judged.loss == pytest.approx(judged.best.equity - played.equity)


def test_an_endgame_error_is_measured_against_perfect_play():
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    game = cw.Game.from_position(position).play("pass")
    [judged] = quick(game)
    assert (judged.endgame, judged.exact, str(judged.best)) == (True, True, "1F VINCAS")
    assert judged.loss == -9 + cw.solve_endgame(game.position).value > 0


def test_with_one_tile_in_the_bag_the_chance_of_winning_comes_before_equity():
    game = cw.Game.from_position(sample_position("one-in-the-bag"), seed=1)
    [usual], [better] = (quick(game.play(move)) for move in ("6D DUVET", "8M VIG"))
    assert usual.verdict == f"Pre-endgame error: this wins 25.0%, and {usual.best} wins 37.5%."
    assert usual.chance_lost == 0.125
    assert (better.loss, better.chance_lost, str(better.best)) == (0, 0, "8M VIG")


def test_giving_up_equity_for_a_better_chance_is_no_loss():
    position = cw.parse_cgp(oracle("pre-endgames")[23]["cgp"])
    [judged] = quick(cw.Game.from_position(position, seed=1).play("A4 CYGNET"))
    assert judged.verdict == "Well judged: this wins 87.5%, and 7F SEDGY wins 75.0%."
    assert judged.loss == 0


def test_a_phony_that_stood_is_marked():
    [judged] = quick(cw.read_game(PLAYERS_FILES / "phony-that-stood.gcg", rules=ENABLE))
    assert judged.verdict == "QUARTIE is not in the list. The best valid move is 8D QUIET, for 48."
    assert judged.phonies == ("QUARTIE",)


def test_a_chance_that_is_passed_up_three_times_is_charged_once():
    for position in cw.parse_cgp(oracle("endgames")[2]["cgp"]), cw.Game(seed=1).position:
        game = cw.Game.from_position(position, seed=1)
        while not game.over:
            game = game.play("pass")
        mine = list(quick(game))[::2]
        alone = [
            quick(cw.Game.from_position(t.turn.position, seed=1).play("pass"))[0] for t in mine
        ]
        assert sum(each.loss for each in mine) == max(each.loss for each in alone) > 0
        assert "counted once" in mine[1].verdict


def test_a_withdrawn_phony_costs_as_much_as_a_pass():
    review = quick(cw.read_game(SAMPLE))
    assert review[2].loss > 0
    assert review[5].skipped == "the rack is unknown"
    assert review.unknown_words == ()


def test_partial_racks_are_skipped_and_unknown_words_are_named_once(tmp_path):
    moves = ">a: QIABCDE 8H QI +22 22\n>b: I H8 .I +11 11\n"
    (tmp_path / "game.gcg").write_text(PLAYERS + moves)
    review = quick(cw.read_game(tmp_path / "game.gcg"))
    assert [each.skipped for each in review] == ["", "only part of the rack is known"]
    assert review.unknown_words == ("QI",)
    assert review._repr_mimebundle_()[0]["text/html"].count("list lacks (QI)") == 1


def test_a_pass_that_wins_the_game_loses_nothing():
    judged = judged_move(sample_position("winning-pass"), "pass")
    assert (judged.loss, judged.wins, str(judged.best)) == (0, True, "pass")
    assert judged.verdict == "This wins the game, wherever the unseen tiles are."


@pytest.mark.parametrize("move", ["pass", "exchange AE"])
@pytest.mark.parametrize(("lead", "result"), [(60, "wins"), (-10, "open"), (-60, "loses")])
def test_a_scoreless_move_that_ends_the_game(move, lead, result):
    board = cw.Board().place("8H CAT")
    position = cw.Position(board, "AEINRST", scores=(100 + lead, 100), scoreless_turns=5)
    judged = judged_move(position, move)
    assert (judged.wins, bool(judged.skipped), judged.loss > 0) == tuple(
        result == each for each in ("wins", "open", "loses")
    )


def test_an_exchange_that_would_end_the_game_is_not_held_up_as_best():
    board = cw.Board().place("8H CAT")
    position = cw.Position(board, "IIUUUVV", scores=(0, 100), scoreless_turns=5)
    assert isinstance(cw.rank_moves(position)[0], cw.Exchange)
    play = next(move for move in cw.rank_moves(position) if isinstance(move, cw.Play))
    assert judged_move(position, play).loss == 0


def test_a_move_that_keeps_a_won_game_won_with_one_tile_in_the_bag():
    judged = judged_move(sample_position("one-in-the-bag").with_scores((600, 100)), "8M VIG")
    assert (judged.wins, judged.loss) == (True, 0)


def test_a_forced_pass_loses_nothing():
    position = cw.Position(cw.Board().place("8H CAT"), "Q", bag_size=0)
    judged = judged_move(position, "pass")
    assert (judged.skipped, judged.loss) == ("", 0)


def test_an_endgame_loss_that_is_not_proved_is_not_counted(monkeypatch):
    monkeypatch.setattr(turn_review, "ENDGAME_NODES", 50)
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    review = quick(cw.Game.from_position(position).play("pass"))
    assert (review[0].loss, review[0].unproved_loss > 0) == (0, True)
    assert review.summary()[0][1:] == ("0 of 1", "0.0", 0, 0)


def test_a_pass_after_the_end_loses_nothing(reviewed):
    text = (PLAYERS_FILES / "played-out.gcg").read_text()
    review = reviewed(text + ">equity_2: ANT - +0 384\n>equity_1: (ANT) +6 474\n")
    assert (review[-1].loss, review[-1].skipped) == (0, "the game was already over")
    assert review.chances[-3:] == (1, 1, 1)


def test_part_racks_are_judged_only_as_the_whole_ones():
    review = quick(cw.read_game(PLAYERS_FILES / "tiles-played-only.gcg"))
    assert {each.skipped for each in review[1:5]} == {"only part of the rack is known"}
    for judged, rack in zip(review[-3:], ["ENSTX", "EEIO", "NST"], strict=True):
        assert judged.turn.position.rack == rack
        assert judged.verdict == judged_move(judged.turn.position, judged.turn.move).verdict


def test_a_lost_challenge_is_not_a_chosen_pass(reviewed):
    text = PLAYERS + OPENING + ">b: AEINRST - +0 0\n"
    marked, bare = reviewed(text + "#note #unsuccessful-challenge")[1], reviewed(text)[1]
    assert "lost to a challenge" in marked.verdict
    assert "a pass or a lost challenge" in bare.verdict
    assert [(each.loss, each.missed_bingo) for each in (marked, bare)] == [(0, None)] * 2


def test_a_bingo_that_is_missed_by_a_withdrawn_phony_counts(reviewed):
    review = reviewed(PLAYERS + ">a: AEINRST 8D TRAISEN +66\n>a: AEINRST -- -66\n")
    assert review[0].verdict.startswith("Withdrawn after a challenge. Lost ")
    assert (review[0].missed_bingo.score, review.summary()[0][3]) == (66, 1)


def test_a_withdrawn_play_that_our_list_allows_is_not_judged(reviewed):
    [judged] = reviewed(PLAYERS + ">a: AEINRST 8D RETAINS +66\n>a: AEINRST -- -66\n")
    assert "the players had another" in judged.skipped


@pytest.mark.parametrize(("pragma", "said"), [("", "no word list"), ("#lexicon NWL23\n", "NWL23")])
def test_without_the_players_list_nothing_is_a_phony(pragma, said, reviewed):
    review = reviewed(PLAYERS + pragma + ">a: QIEERST 8H QI +22 22\n")
    assert (review[0].phonies, review.unknown_words) == ((), ("QI",))
    assert (review.word_list, review.list_is_assumed) == ("enable", True)
    assert all(each in review.remark for each in (said, "enable", "words="))


def test_playing_on_needs_the_list_that_a_record_names(reviewed):
    game = reviewed(f"{PLAYERS}#lexicon NWL23\n{OPENING}#rack2 AEINRST").game
    with pytest.raises(cw.CrosswordError, match="NWL23"):
        game.play("8H CATS")


def test_an_endgame_is_not_proved_with_another_list_than_the_players(reviewed, tmp_path):
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    cw.write_game(cw.Game.from_position(position).play("pass"), tmp_path / "ours.gcg")
    text = (tmp_path / "ours.gcg").read_text()
    [own], [other] = reviewed(text), reviewed("#lexicon NWL23\n" + text)
    assert (other.loss, other.exact) == (0, False)
    assert other.unproved_loss == own.loss > 0


def test_a_record_of_another_board_is_refused():
    with pytest.warns(cw.CrosswordWarning, match="is recorded as"):
        game = cw.read_game(PLAYERS_FILES / "played-out.gcg", rules="wwf")
    with pytest.raises(cw.CrosswordError, match="other points than the wwf rules give"):
        quick(game)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
@pytest.mark.parametrize(("path", "expected"), one_in(4, public_records()))
def test_public_records(path, expected):
    game = cw.read_game(path, rules=expected["rules"])
    if not cw.Rules.load(expected["rules"]).words:
        with pytest.raises(cw.CrosswordError, match="word list"):
            quick(game)
        return
    review = quick(game)
    assert [each.turn for each in review] == list(game.turns)
    assert all(each.skipped or each.best for each in review)
    assert "Equity lost" in review._repr_mimebundle_()[0]["text/html"]
