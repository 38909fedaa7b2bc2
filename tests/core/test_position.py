import pytest

import crossword as cw
from tests.support import board_with


def test_unseen_is_one_pool():
    position = cw.Position(board_with("8H QuIZ"), "AEJX")
    assert len(position.unseen) == 92
    assert position.unseen.count("?") == 1
    assert not set("QZJX") & set(position.unseen)
    assert (position.bag_size, position.opponent_rack) == (85, "")


def test_too_many_of_a_tile_warns_and_only_dealing_refuses():
    position = cw.Position(board_with("8H BUZZ"), "BB")
    assert cw.best_play(position.board, position.rack)
    with pytest.warns(cw.CrosswordWarning, match="B, Z"):
        assert "Z" not in position.unseen
    with pytest.raises(cw.CrosswordError, match="can't deal"):
        cw.Game.from_position(position)


@pytest.mark.parametrize("size", [0, 5])
def test_a_given_bag_size_is_kept(size):
    position = cw.Position(board_with("8H CAT"), "AEINRST", bag_size=size)
    assert position.with_scores((1, 2)).bag_size == position.with_rack("BCDFGHJ").bag_size == size
    assert cw.Game.from_position(position, seed=1).position.bag_size == size
    assert position.with_rack("AT").bag_size == 88


def test_a_bag_size_that_the_tiles_cannot_fill_is_refused():
    with pytest.raises(cw.CrosswordError, match="bag_size is 90, but only 86"):
        cw.Game.from_position(cw.Position(cw.Board(), "AEINRST", bag_size=90))
    with pytest.raises(cw.CrosswordError, match="too many tiles unseen"):
        cw.solve_endgame(cw.Position(cw.Board(), "AEINRST", bag_size=0), nodes=10)


def test_racks_are_kept_as_written_and_with_one_character_for_each_tile():
    position = cw.Position(cw.Board("spanish"), "o [ch] a", opponent_rack="[ll]?")
    assert (position.rack, position.opponent_rack) == ("A[CH]O", "[LL]?")
    assert (len(position.rack_tiles), len(position.opponent_tiles[0])) == (3, 2)
    assert len(position.unseen_tiles) == 97
    assert position.unseen_tiles == position.rules.tiles.read_rack(position.unseen, 100)
