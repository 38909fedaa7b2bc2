from collections import Counter

import pytest

import crossword as cw


def after(rack, move):
    return cw.Game.from_position(cw.Position(cw.Board(), rack), seed=1).play(move).position


def squared_errors(strategy, games):
    """Those of the inferred counts, and those of an even draw."""
    inferred = even = 0
    for seed in range(games):
        turns = cw.play_game([strategy, strategy], seed=seed).turns
        for made, answer in zip(turns[::2], turns[1::2], strict=False):
            guess, kept = cw.infer(answer.position), Counter(made.move.leave)
            inferred += sum((count - kept[tile]) ** 2 for tile, count in guess.expected.items())
            even += sum((count - kept[tile]) ** 2 for tile, count in guess.even.items())
    return inferred, even


def test_it_knows_more_than_an_even_draw():
    inferred, even = squared_errors(cw.equity, 4)
    assert inferred < 0.96 * even


def test_exchanging_one_tile_shows_a_good_leave():
    guess = cw.infer(after("AEINQRS", "exchange Q"))
    assert guess.kept == 6
    assert sum(guess.expected.values()) == pytest.approx(6)
    assert guess.expected["E"] > guess.even["E"]
    assert guess.expected["V"] < guess.even["V"] / 2


def test_a_move_that_is_poor_with_every_leave_rules_nothing_out():
    guess = cw.infer(after("AEINRST", "8H AT"))
    assert all(0.3 * even <= guess.expected[tile] <= 3 * even for tile, even in guess.even.items())


def test_with_nothing_to_go_on_it_is_an_even_draw():
    for position, kept in (cw.Game(seed=1).position, 7), (after("AEINRST", "8H RETAINS"), 0):
        guess = cw.infer(position)
        assert (guess.kept, guess.expected) == (kept, guess.even)
        assert "<table" in guess._repr_html_()


def test_long_tiles_are_named_as_people_write_them():
    rules = cw.Rules.load("spanish", words=["ocho", "la", "calle"])
    game = cw.Game.from_position(cw.Position(cw.Board(rules), "AO[CH]OLES"), seed=1)
    with pytest.warns(cw.CrosswordWarning):
        guess = cw.infer(game.play("8H O[CH]O").position)
    assert (guess.kept, guess.expected["[CH]"]) == (4, 0)


def test_a_saved_game_gives_the_same_belief(equity_game, middle, tmp_path):
    cw.write_game(equity_game, tmp_path / "game.gcg")
    position = cw.read_game(tmp_path / "game.gcg").turns[6].position
    assert cw.infer(position).expected == cw.infer(middle).expected != cw.infer(middle).even


def test_it_is_for_two_players_and_for_a_position():
    with pytest.raises(cw.CrosswordError, match="two players"):
        cw.infer(cw.Game(players=3, seed=1).position)
    with pytest.raises(cw.CrosswordError, match="a Position is needed"):
        cw.infer(cw.Game(seed=1))


def test_tiles_that_are_known_to_be_theirs_are_counted():
    guess = cw.infer(cw.Position(cw.Board(), "AEINRST", opponent_rack="QZ"))
    assert guess.expected["Q"] == guess.expected["Z"] == 1
    assert sum(guess.expected.values()) == pytest.approx(7)
