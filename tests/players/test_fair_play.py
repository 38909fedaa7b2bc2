"""No player's move depends on the hidden rack, or on the order of the bag."""

import pytest

import crossword as cw
from crossword.game.bag import Bag
from crossword.players.built_in import STRATEGIES

PLAYERS = STRATEGIES | {"champion": cw.make_champion(rollouts=300, candidates=5, nodes=2000)}


def redealt(game, seed):
    """The same history, with the tiles that the mover can't see dealt again."""
    tiles = Bag(game.position.unseen, seed).shuffled().tiles
    racks, held = list(game.racks), len(game.racks[1 - game.player])
    racks[1 - game.player] = game.rules.read_rack(tiles[:held])
    return game.changed(rack_tiles=tuple(racks), _bag=Bag(tiles[held:], seed))


def told(game):
    seen, theirs = game.position, game.racks[1 - game.player]
    position = cw.Position(seen.board, seen.rack, scores=seen.scores, opponent_rack=theirs)
    return position.after_seeing(seen.last_turn)


@pytest.fixture(scope="module")
def games():
    """The first with each of these numbers of tiles in the bag."""
    found = {}
    for seed in range(20):
        game = cw.Game(seed=seed)
        while not game.over:
            found.setdefault(game.position.bag_size, game)
            game = game.play(cw.equity(game.position))
    return [found[size] for size in (60, 9, 2, 1)]


@pytest.mark.parametrize("name", PLAYERS)
def test_the_move_is_the_same_however_the_unseen_tiles_lie(name, games):
    for game in games:
        tables = [redealt(game, seed) for seed in range(4)]
        assert len({table.racks for table in tables}) > 1
        positions = [table.position for table in tables] + [told(table) for table in tables]
        assert len({PLAYERS[name](position) for position in positions}) == 1


@pytest.mark.parametrize("move", ["8H CAT", "exchange", "pass"])
def test_the_last_turn_shows_nothing_of_the_rack_that_made_it(move):
    def seen_after(rack):
        game = cw.Game.from_position(cw.Position(cw.Board(), rack, opponent_rack="DEILORS"), seed=1)
        return game.play(f"exchange {rack[-2:]}" if move == "exchange" else move).position

    one, other = map(seen_after, ["ACTEE?S", "ACTUUVQ"])
    assert repr(one.last_turn) == repr(other.last_turn)
    assert one.last_turn.leave == other.last_turn.leave == ""
    assert one.last_turn.equity is None
    assert cw.infer(one).expected == cw.infer(other).expected
