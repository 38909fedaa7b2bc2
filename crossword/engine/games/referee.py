"""A game between two players, dealt and refereed exactly as `crossword.game` does it.

The bag is a stretch of an array. Tiles are drawn from its front, and exchanged ones go behind it:

    [ drawn already | E  Q  A  ?  T | ... ]
                      ^ bag_front     ^ bag_back
"""

from crossword.core.tiles import MAX_RACK, MAX_TILES
from crossword.engine.compiling import Array, Int8, inlined, kernel, members, sized, unsigned, wide
from crossword.engine.compiling.records import new_record
from crossword.engine.equity.choice import choose_move
from crossword.engine.equity.leaves import Terms
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.searches import SearchTable
from crossword.engine.table.packed import BLANK, Head, Tiles, score_of
from crossword.engine.table.placing import clear_board, make_play
from crossword.engine.table.rack import Rack, kept_by, pick_up
from crossword.engine.table.table import Rules, Table


class Player:
    """A score and some sorted tiles."""

    score: int
    held: int
    tiles: Array[int] = sized(MAX_RACK)


class Game:
    """All of a game but its board, which is the table's."""

    random_state: int
    mover: int
    scoreless_turns: int
    players: Array[Player] = sized(2)
    bag_front: int
    bag_back: int
    bag: Array[Int8] = sized(MAX_TILES + MAX_RACK)


def signed(seed: int) -> int:
    """The int64 with the same low 64 bits as a seed."""
    return (seed + (1 << 63)) % (1 << 64) - (1 << 63)


def new_game(seed: int) -> Game:
    """A game that is ready to be dealt."""
    game = new_record(Game)
    game.random_state = signed(seed)
    return game


@kernel
def random_below(game: Game, limit: int) -> int:
    """The next number from SplitMix64, modulo `limit`."""
    number = unsigned(game.random_state) + unsigned(0x9E3779B97F4A7C15)
    game.random_state = wide(number)
    number = (number ^ (number >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
    number = (number ^ (number >> unsigned(27))) * unsigned(0x94D049BB133111EB)
    return wide((number ^ (number >> unsigned(31))) % unsigned(limit))


@kernel
def in_bag(game: Game) -> int:
    """How many tiles are in the bag."""
    return game.bag_back - game.bag_front


@kernel
def shuffle_bag(game: Game) -> None:
    """Move the bag's tiles to the start of their array, and shuffle them."""
    for index in range(in_bag(game)):
        game.bag[index] = game.bag[game.bag_front + index]
    game.bag_front, game.bag_back = 0, in_bag(game)
    for last in range(game.bag_back - 1, 0, -1):
        other = random_below(game, last + 1)
        game.bag[last], game.bag[other] = game.bag[other], game.bag[last]


@kernel
def add_tile(player: Player, tile: int) -> None:
    """Give a player a tile, in its sorted place."""
    slot = player.held
    while slot > 0 and player.tiles[slot - 1] > tile:
        player.tiles[slot], slot = player.tiles[slot - 1], slot - 1
    player.tiles[slot], player.held = tile, player.held + 1


@kernel
def draw(game: Game, player: Player, count: int) -> None:
    """Move up to `count` tiles from the front of the bag to a player."""
    for _ in range(min(count, in_bag(game))):
        add_tile(player, game.bag[game.bag_front])
        game.bag_front += 1


@kernel
def deal(table: Table, game: Game) -> None:
    """Start a game, with the next numbers from its generator."""
    clear_board(table.board)
    game.mover = game.scoreless_turns = game.bag_front = game.bag_back = 0
    for tile in range(BLANK + 1):
        for _ in range(table.rules.tile_count[tile]):
            game.bag[game.bag_back], game.bag_back = tile, game.bag_back + 1
    shuffle_bag(game)
    for seat in range(2):
        game.players[seat].score = game.players[seat].held = 0
        draw(game, game.players[seat], table.rules.rack_size)


@inlined
def pick_up_tiles(rack: Rack, player: Player) -> None:
    """Make a player's tiles the rack to search with."""
    pick_up(rack, player.tiles, (1 << player.held) - 1)


@inlined
def pick_move(words: Words, terms: Terms, table: SearchTable, game: Game) -> tuple[Head, Tiles]:
    """The mover's best move by equity."""
    pick_up_tiles(table.rack, game.players[game.mover])
    if terms.uses_leaves:
        count_unseen(table, game)
    return choose_move(words, terms, table, in_bag(game))


@kernel
def count_unseen(table: Table, game: Game) -> None:
    """Count the bag and the other rack as one pool, which is all that the mover can know."""
    other = game.players[1 - game.mover]
    for tile in range(BLANK + 1):
        table.unseen[tile] = 0
    for index in range(game.bag_front, game.bag_back):
        table.unseen[unsigned(game.bag[unsigned(index)])] += 1
    for slot in range(other.held):
        table.unseen[unsigned(other.tiles[slot])] += 1


@kernel
def finish_turn(table: Table, game: Game, head: Head, tiles: Tiles) -> None:
    """Score a move from the rack that was picked up, and draw. The board is left as it is."""
    rack, player, kept = table.rack, game.players[game.mover], kept_by(table.rack, head, tiles)
    player.score, player.held = player.score + score_of(head), 0
    for slot in members(kept):
        add_tile(player, rack.tiles[slot])
    draw(game, player, (table.rules.rack_size if tiles else rack.count) - player.held)
    if not tiles and kept != rack.whole:
        for slot in members(rack.whole ^ kept):
            game.bag[game.bag_back], game.bag_back = rack.tiles[slot], game.bag_back + 1
        shuffle_bag(game)
    game.mover, game.scoreless_turns = 1 - game.mover, 0 if tiles else game.scoreless_turns + 1


@inlined
def make_move(words: Words, table: Table, game: Game, head: Head, tiles: Tiles) -> bool:
    """Make a move from the rack that was picked up. Is the game then over?"""
    make_play(words, table.board, head, tiles)
    finish_turn(table, game, head, tiles)
    return settle_if_over(table.rules, game)


@kernel
def face_value(rules: Rules, player: Player) -> int:
    """The points on a player's tiles."""
    total = 0
    for slot in range(player.held):
        total += rules.value[player.tiles[slot]]
    return total


@kernel
def settle_if_over(rules: Rules, game: Game) -> bool:
    """If the turn just finished has ended the game, count the racks and say so."""
    last, other = game.players[1 - game.mover], game.players[game.mover]
    if last.held == 0:
        last.score += face_value(rules, other) * (1 + rules.doubles_at_end)
        other.score -= face_value(rules, other) * (1 - rules.doubles_at_end)
        return True
    limit = rules.scoreless_limit if last.score or other.score else rules.scoreless_limit_at_zero
    if game.scoreless_turns >= limit:
        last.score -= face_value(rules, last)
        other.score -= face_value(rules, other)
    return game.scoreless_turns >= limit
