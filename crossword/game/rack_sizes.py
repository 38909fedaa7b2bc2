"""How many tiles each player holds, which follows from the plays whatever racks a record gives."""

from collections.abc import Iterator, Sequence

from crossword.core.board import Board
from crossword.core.moves import Play
from crossword.game.events import Turn

Sizes = tuple[int, ...]  # in the players' order


def tiles_off(board: Board) -> int:
    """How many tiles are in the bag and on the racks."""
    return max(0, len(board.rules.tiles.full_bag) - len(board.tiles))


def opening_sizes(board: Board, players: int, mover: int, held: int) -> Sizes:
    """The sizes at the start. If the bag is empty there, the mover's `held` tiles are all."""
    full, left, sizes = board.rules.rack_size, tiles_off(board), [0] * players
    mine = held if held and left < full * players else min(full, max(0, left - players + 1))
    for step in range(players):
        share = min(full, -(-left // (players - step))) if step else mine
        sizes[(mover + step) % players] = share
        left = max(0, left - share)
    return tuple(sizes)


def sizes_by_turn(opening: Sizes, turns: Sequence[Turn]) -> Iterator[Sizes]:
    """The sizes before each turn, and after the last."""
    sizes = list(opening)
    for turn in turns:
        position, mover = turn.position, turn.player
        placed = turn.move.tiles_placed if isinstance(turn.move, Play) else 0
        extra = max(placed, len(position.rack_tiles)) - sizes[mover]
        if extra > 0 and len(sizes) == 2 and not (position.bag_size or position.surplus()):
            # Someone drew too few or too many at the table, so the other player has fewer.
            sizes[mover] += extra
            sizes[1 - mover] = max(0, sizes[1 - mover] - extra)
        yield tuple(sizes)
        if turn.stands:
            bag = max(0, tiles_off(position.board) - sum(sizes))
            sizes[mover] = min(position.rules.rack_size, max(0, sizes[mover] - placed + bag))
    yield tuple(sizes)
