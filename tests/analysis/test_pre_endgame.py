import json

import pytest

import crossword as cw
from crossword.analysis import pre_endgame
from crossword.cli import main
from tests.support import ROOT, oracle, sample_position, sampled

LAST_TILE = sample_position("one-in-the-bag")


def chances(result):
    return {str(each.move): (each.win_chance, each.exact) for each in result}


def with_bag(size):
    games = (cw.play_game([cw.equity] * 2, seed=seed) for seed in range(99))
    return next(t.position for game in games for t in game.turns if t.position.bag_size == size)


def test_each_draw_is_solved():
    result = cw.solve_pre_endgame(LAST_TILE, moves=["6D DUVET", "8M VIG"])
    assert chances(result) == {"8M VIG": (0.375, True), "6D DUVET": (0.25, True)}
    assert str(result.best) == "8M VIG"
    assert "37.5%, proved" in result._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize("answer", sampled(oracle("pre-endgames"), 4))
def test_the_oracle(answer):
    result = cw.solve_pre_endgame(cw.parse_cgp(answer["cgp"]), moves=list(answer["wins"]))
    assert chances(result) == {move: (wins, True) for move, wins in answer["wins"].items()}


def test_a_pass_that_ends_the_game_is_found_and_proved():
    best = cw.solve_pre_endgame(sample_position("winning-pass"))[0]
    assert best == (cw.Pass(), 1, True, ())


def test_an_exchange_that_ends_the_game_counts_every_tile_that_it_may_draw():
    [found] = cw.solve_pre_endgame(sample_position("last-exchange"), moves=["exchange C"])
    assert (found.win_chance, found.exact) == (77 / 144, True)


def test_a_proved_chance_does_not_hide_that_its_rivals_are_estimates(monkeypatch):
    monkeypatch.setattr(pre_endgame, "DEFAULT_NODES", 100)
    verdict = cw.solve_pre_endgame(LAST_TILE, moves=["8M VIG", "pass"]).verdict
    assert verdict.endswith("the best of 2 moves tried, but with only an estimate for 1 of them")


def test_a_known_rack_leaves_one_draw():
    for bag in set(LAST_TILE.unseen[:2]):
        theirs = LAST_TILE.unseen.replace(bag, "", 1)
        told = cw.Position(
            LAST_TILE.board, LAST_TILE.rack, scores=LAST_TILE.scores, opponent_rack=theirs
        )
        after = cw.Game.from_position(told).play("8M VIG").position
        lead = after.scores[1] - after.scores[0] - cw.solve_endgame(after).value
        [found] = cw.solve_pre_endgame(told, moves=["8M VIG"])
        assert (found.win_chance, found.exact) == (((lead > 0) + (lead >= 0)) / 2, True)


def test_only_what_is_proved_is_exact():
    assert not cw.solve_pre_endgame(LAST_TILE, moves=["pass"], seconds=0)[0].exact
    hurried = cw.solve_pre_endgame(LAST_TILE, seconds=0)
    assert hurried and not any(each.exact for each in hurried)
    position = with_bag(3)
    short = next(move for move in cw.rank_moves(position) if move.tiles_placed == 1)
    [estimate] = cw.solve_pre_endgame(position, moves=[short], seconds=0.2)
    assert 0 <= estimate.win_chance <= 1 and not estimate.exact


@pytest.mark.parametrize(
    ("position", "options", "said"),
    [
        (cw.Game(seed=1).position, {}, "1 to 7 tiles in the bag, not 86"),
        (cw.Game(seed=1, players=3).position, {}, "two players"),
        (cw.Position(cw.Board(), "CAT", bag_size=1), {}, "should hold 8 tiles"),
        (cw.Position(LAST_TILE.board, "DEGRT"), {}, "racks are full until the bag is empty"),
        (LAST_TILE, {"moves": []}, "moves is empty"),
        (LAST_TILE, {"moves": "8M VIG"}, "must be a list"),
        (LAST_TILE, {"moves": ["1A ZZZ"]}, "ZZZ"),
        (LAST_TILE, {"seconds": -1}, "seconds"),
    ],
)
def test_refusals(position, options, said):
    with pytest.raises(cw.CrosswordError, match=said):
        cw.solve_pre_endgame(position, **options)


def test_the_command_line(capsys):
    path = str(ROOT / "tests/samples/one-in-the-bag.cgp")
    assert main(["endgame", path, "--moves", "6D DUVET", "8M VIG", "--json"]) == 0
    best = json.loads(capsys.readouterr().out)[0]
    assert [draw["tiles"] for draw in best.pop("draws") if draw["result"]] == ["A", "E", "H"]
    assert best == {"move": "8M VIG", "win_chance": 0.375, "exact": True}
    assert main(["simulate", path, "--iterations", "2", "--candidates", "1"]) == 0
    printed = capsys.readouterr()
    assert "37.5% proved" in printed.out and not printed.err
