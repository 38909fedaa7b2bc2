"""What a record leaves out but implies: racks, its ending, and why a turn was passed."""

import re
from dataclasses import replace

import pytest

import crossword as cw
from tests.formats.records import PLAYERS
from tests.support import PLAYERS_FILES, sampled

PLAYED_OUT = (PLAYERS_FILES / "played-out.gcg").read_text()
TILES_PLAYED = (PLAYERS_FILES / "tiles-played-only.gcg").read_text()


@pytest.fixture
def read(tmp_path):
    """Read a record, and see that it is the same game once it has been written back."""

    def read(text, **options):
        (tmp_path / "in.gcg").write_text(text, encoding="utf-8")
        game = cw.read_game(tmp_path / "in.gcg", **options)
        cw.write_game(game, tmp_path / "out.gcg")
        assert cw.read_game(tmp_path / "out.gcg", **options) == game
        return game

    return read


@pytest.fixture
def lines_of(tmp_path):
    def lines_of(game):
        cw.write_game(game, tmp_path / "ours.gcg")
        return (tmp_path / "ours.gcg").read_text(encoding="utf-8").splitlines(keepends=True)

    return lines_of


def passed_out(*moves):
    game = cw.Game(seed=1).play("8H TEUGH")
    for move in moves:
        game = game.play(move)
    while not game.over:
        game = game.play("pass")
    return game


def test_part_racks_are_worked_out_once_the_bag_is_empty(read):
    game = read(TILES_PLAYED)
    assert [turn.position.rack for turn in game.turns[-4:]] == ["EEEHINO", "ENSTX", "EEIO", "NST"]
    assert (game.turns[-3].move.leave, game.turns[-3].racks) == ("NST", ("ENSTX", "EEIO"))
    assert game.turns[1].position.rack == "ANTV"


def test_a_part_rack_that_cannot_be_worked_out_never_passes_for_a_whole_one(read):
    game = read("".join(TILES_PLAYED.splitlines(keepends=True)[:-3]) + "#rack2 EI\n")
    assert (game.turns[-1].position.rack, game.turns[-1].rack) == ("", "EX")
    assert (game.over, game.racks, game.position.rack) == (False, ("", "EI"), "")
    for position in game.turns[-1].position, game.position:
        with pytest.raises(cw.CrosswordError):
            cw.solve_endgame(position)


@pytest.mark.parametrize("seed", sampled(range(40), 4))
def test_a_rack_that_is_worked_out_is_the_true_one(seed, read, lines_of):
    players = [cw.equity, cw.greedy, cw.beginner][: 2 + seed % 2]
    true = cw.play_game(players, rules="wwf11", seed=seed)
    game = read("".join(re.sub(r"^(>\S+) [A-Z?]+ (?!\()", r"\1 ", line) for line in lines_of(true)))
    sizes = [tuple(map(len, each.racks)) for each in (*true.turns, true)]
    assert game.rack_sizes() == sizes
    for turn, real in zip(game.turns, true.turns, strict=True):
        assert turn.position.rack in ({real.rack, ""} if real.position.bag_size else {real.rack})


def test_playing_on_from_an_endgame_deals_each_player_as_many_tiles_as_they_had(read):
    game = read("".join(TILES_PLAYED.splitlines(keepends=True)[:-4]))
    assert [len(rack) for rack in game.dealt().racks] == [5, 4]


def test_a_leave_and_a_pass_complete_a_rack_in_mid_game(read):
    moves = ">a: CATERSX 8H CAT +10\n>b: AB -\n>a: DOG -\n>b: BEFHIJ -3\n"
    game = read(PLAYERS + moves)
    assert [turn.position.rack for turn in game.turns[1:]] == ["ABEFHIJ", "DEGORSX", "ABEFHIJ"]


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("", (474, 384)),
        ("#rack2 ANT\n", (474, 384)),
        (">equity_2: ANT - +0 384\n", (474, 384)),
        (">equity_1: (challenge) +5 473\n>equity_2: (time) -10 374\n", (479, 374)),
        (">equity_2: ANT (ANT) -3 381\n", (471, 381)),
        (">equity_1: (ANT) +3 471\n", (471, 381)),
        (">equity_1: (ANT) +6 474\n", (474, 384)),
    ],
)
def test_a_game_that_was_played_out_is_over(lines, scores, read):
    game = read(PLAYED_OUT + lines)
    assert (game.over, game.scores, game.racks) == (True, scores, ("", "ANT"))


def test_a_last_play_that_was_withdrawn_ends_nothing(read):
    game = read(PLAYED_OUT + ">equity_1: ABENORT -- -70 398\n")
    assert (game.over, game.scores, game.racks) == (False, (398, 384), ("ABENORT", "ANT"))


def test_points_for_going_out_that_are_not_the_rules_own_stand(read):
    with pytest.warns(cw.CrosswordWarning, match="recorded as 8, and the tiles are worth 3"):
        assert read(PLAYED_OUT + ">equity_1: (ANT) +8 476\n").scores == (476, 384)


@pytest.mark.parametrize("left_out", [[-1], [-2], [-1, -2]])
def test_a_home_ending_and_a_scoreless_one_need_no_lines(left_out, read, lines_of):
    home = replace(cw.Rules.load(), ending="home")
    for true in cw.play_game([cw.greedy] * 2, rules=home, seed=1), passed_out():
        lines = lines_of(true)
        for index in left_out:
            lines[index] = ""
        game = read("".join(lines), rules=true.rules)
        assert (game.over, game.scores, game.racks) == (True, true.scores, true.racks)


def test_a_last_rack_that_is_unknown_is_not_made_up(read, lines_of):
    true = passed_out(*["pass"] * 4, "exchange BD")
    with pytest.warns(cw.CrosswordWarning, match="Player 2's last rack is unknown"):
        game = read("".join(lines_of(true)[:-2]))
    assert (game.over, game.scores) == (True, (true.scores[0], 0))


@pytest.mark.parametrize(
    ("lines", "lost", "told"),
    [
        (">b: AEINRST - +0 0\n#note #unsuccessful-challenge", True, "lost challenge"),
        (">b: AEINRST - +0 0\n#note Lost the challenge.", True, "lost challenge"),
        (">b: AEINRST - +0 0", None, "pass"),
        (">a: (challenge) +5\n>b: AEINRST - +0 0", False, "pass"),
        (">a: -- -10\n>b: AEINRST - +0 0", False, "pass"),
    ],
)
def test_a_pass_after_a_play_may_be_a_lost_challenge(lines, lost, told, read):
    turn = read(f"{PLAYERS}>a: CATERSX 8H CAT +10 10\n{lines}\n").turns[-1]
    assert (turn.lost_challenge, str(turn)) == (lost, told)


def test_a_pass_in_our_own_record_stays_a_choice(read, lines_of):
    assert {turn.lost_challenge for turn in read("".join(lines_of(passed_out()))).turns} == {False}
