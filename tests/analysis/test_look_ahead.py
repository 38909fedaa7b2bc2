"""The review that looks ahead, and its reasons."""

import re
from dataclasses import replace

import pytest

import crossword as cw
from crossword.analysis import look_ahead
from crossword.analysis.comparison import Comparison, Outlook
from crossword.analysis.review import begin_review, review_game, turn_by_turn
from crossword.game.bag import deal_seed
from tests.formats.records import PLAYERS
from tests.support import oracle, sample_position

# Equity prefers 15A PEACE by 8 points, but the mover is far behind and needs the better leave.
BEHIND = (
    "12TAW/11JOB1/2V8ORE1/B1U8LIDO/AEGISES1MAUT2R/G5THEW4I/N4ZA2LIFT1g/I5GYP5I/OE10DAN/"
    "1X5DRUtHERS/1T5A1MOOL2/1E5C3EF2/1R5I7/1N3VATU6/7E7 ACEELPS/ 283/366 0"
)


def judged(position, move, **options):
    return cw.review(cw.Game.from_position(position, seed=1).play(move), **options)[0]


def test_a_move_that_gives_up_equity_for_as_good_a_chance_is_no_mistake():
    position = cw.parse_cgp(BEHIND)
    assert judged(position, "15A CEP", quick=True).loss == 8.01
    turn = judged(position, "15A CEP")
    assert (turn.loss, turn.chance_lost, str(turn.best)) == (0, 0, "15A CEP")


def test_a_missed_bingo_costs_what_a_long_simulation_says():
    position = cw.Position(cw.Board(), "AEINRST")
    turn = judged(position, "8H AT")
    assert turn.missed_bingo == turn.best and turn.question == "Find the bingo."
    found = cw.simulate(position, candidates=1, iterations=2000, moves=["8H AT", turn.best], seed=5)
    best, made = (next(c for c in found if c.move == m) for m in (turn.best, turn.turn.move))
    assert turn.chance_lost == pytest.approx(best.win_chance - made.win_chance, abs=0.02)
    assert turn.loss == pytest.approx(best.mean - made.mean, abs=5)
    assert re.match(r"Lost 1\d\.\d% and \d\d points: this wins .* scores 62 more", turn.verdict)


def test_the_move_with_most_equity_can_be_a_mistake():
    position = cw.play_game([cw.equity] * 2, seed=3).turns[8].position
    move = cw.equity(position)
    assert judged(position, move, quick=True).loss == 0
    turn = judged(position, move)
    assert turn.chance_lost > 0.01 and "allows weaker replies" in turn.reason
    assert judged(position, turn.best).verdict.startswith("Well judged")


def test_a_difference_within_the_noise_is_no_mistake(monkeypatch):
    position = cw.Position(cw.Board(), "AEINRST")
    close = next(move for move in cw.rank_moves(position) if move.score == 64)
    monkeypatch.setattr(look_ahead, "DEALS", 20)
    turn = judged(position, close)
    assert (turn.is_mistake, turn.reason) == (False, "")
    assert "within the noise" in turn.verdict


def test_the_replies_are_those_that_equity_makes_on_the_same_deals(middle, monkeypatch):
    """With one rack known in full, every deal has the same reply."""
    theirs = "".join(tile for tile in "AEINRST" if tile in middle.unseen)
    position = cw.Position(middle.board, middle.rack, scores=middle.scores, opponent_rack=theirs)
    game = cw.Game.from_position(position, seed=1).play(cw.greedy(position))
    game = game.changed(events=(replace(game.events[0], position=position),))
    monkeypatch.setattr(look_ahead, "DEALS", 50)
    made, reply = cw.review(game)[0].comparison.made, cw.equity(game.position)
    assert (made.reply, made.bingos) == (reply.score, reply.tiles_placed == 7)
    assert made.covered == dict.fromkeys(reply.placed, 1)


def outlook(score, worth, reply=35, bingos=0.2, gain=None, chance=0.5, swing=50):
    move = cw.Play(cw.Board(), (7, 7), False, "AT", score, "ERS", score + worth)
    gain = score + worth - reply if gain is None else gain
    return Outlook(move, chance, gain, swing, reply, bingos, {})


@pytest.mark.parametrize(
    ("other", "lead", "signs", "said"),
    [
        (outlook(30, 5), 0, (0, 0), "scores 10 more."),
        (
            outlook(15, 15),
            0,
            (0, 0),
            "keeps ERS (worth 10 more than keeping ERS), though it scores 5",
        ),
        (outlook(20, 5, 30), 0, (1, 0), "allows weaker replies (30 on average against 35)."),
        (outlook(21, 5, 30), 0, (0, 0), "scores 1 more."),  # the replies are within the noise
        (outlook(30, 5, 40), 0, (-1, 0), "scores 10 more, though it allows stronger replies (40"),
        (outlook(30, 0, gain=2), 0, (0, 0), "scores 10 more."),  # the leave is not borne out
        (outlook(20, 5, 35, 0.1), 0, (0, 1), "allows fewer bingos (10% against 20%)."),
        (outlook(20, 5, gain=0), 0, (0, 0), "gains 10 more in the turns after the reply."),
        (outlook(20, 5, chance=0.6, swing=60), -80, (0, 0), "makes the game wilder"),
        (outlook(20, 5, chance=0.6, swing=40), 80, (0, 0), "makes the game calmer"),
        (outlook(20, 5, chance=0.6, swing=40), -80, (0, 0), None),
    ],
)
def test_a_reason_names_only_what_the_figures_show(other, lead, signs, said):
    reason = Comparison(outlook(20, 5), other, 1000, lead, 1, *signs, 1).reason()
    assert reason.startswith(f"8H AT {said}") if said else reason == ""


def test_an_endgame_error_costs_the_game_only_if_it_changes_the_result():
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])  # the best line is worth -9
    turns = [judged(position.with_scores((400 + lead, 400)), "pass") for lead in (200, 10, 9, 0)]
    assert [each.chance_lost for each in turns] == [0, 1, 0.5, 0]
    assert turns[1].verdict.endswith("and wins where this loses.")
    assert len({each.loss for each in turns}) == 1


def test_a_pre_endgame_error_says_which_draws_win():
    turn = judged(sample_position("one-in-the-bag"), "6D DUVET")
    assert turn.chance_lost == 0.125
    assert re.search(r"wins if the bag holds A, E or \w, and otherwise loses.$", turn.verdict)


def test_turns_come_in_order_and_are_the_same_on_any_number_of_workers():
    game = cw.Game(seed=deal_seed(1, 1))
    for _ in range(3):
        game = game.play(cw.beginner(game.position))
    stages = list(turn_by_turn(begin_review(game), 3))
    assert [[each.waiting for each in review].count(False) for review in stages] == [1, 2, 3]
    assert [each.verdict for each in stages[-1]] == [
        e.verdict for e in review_game(game, workers=1)
    ]
    assert stages[-1].summary()[0][2] == f"{sum(e.chance_lost for e in stages[-1][::2]):.1%}"


def test_a_quick_review_says_so_and_three_players_get_one():
    game = cw.Game(seed=1).play("8H TEUGH")
    assert "quick" in cw.review(game, quick=True).remark and not cw.review(game).remark
    three = cw.review(cw.Game(players=3, seed=1).play("8H TEUGH"))
    assert three.quick and "for two players" in three.remark


@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
def test_phonies_withdrawals_and_a_list_that_is_missing(tmp_path):
    moves = ">a: AEINRST 8D TRAISEN +66\n>a: AEINRST -- -66\n>b: EHIQRUT 8G QI +22\n"
    moves += ">a: AEINRST 9H AT +8\n"
    (tmp_path / "game.gcg").write_text(f"{PLAYERS}#lexicon NWL23\n{moves}")
    withdrawn, stood, after = cw.review(cw.read_game(tmp_path / "game.gcg"))
    assert withdrawn.chance_lost > 0.05 and withdrawn.missed_bingo
    assert stood.comparison and after.comparison


def test_an_opening_is_not_compared_with_its_mirror_image():
    found = judged(cw.Position(cw.Board(), "EIJNOTV"), "8D JETON").comparison
    assert str(found.other.move) != "H4 JETON"
