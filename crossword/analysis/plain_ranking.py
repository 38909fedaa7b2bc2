"""Moves by equity in plain Python: the same moves, order and values as `engine/equity` gives."""

from collections import Counter
from collections.abc import Iterator

from crossword.core.moves import Exchange, Move, MoveList, Pass
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.engine import POINT, Valuation
from crossword.search import plain_search
from crossword.values.leave_worth import leave_worth


def ranked_moves(position: Position, valuation: Valuation) -> MoveList[Move]:
    """Each play and exchange by equity, best first. With neither, the one move is a pass."""
    board, rack, show = position.board, position.rack_tiles, position.rules.alphabet.show
    worth = leave_worth(position, valuation)
    plays = plain_search(board, rack)
    leaves = list(_exchange_leaves(position))
    if not (plays or leaves):
        return MoveList([Pass(show(rack), worth(rack) / POINT)].__getitem__, range(1))
    equities = [play.score * POINT + worth(play.kept) for play in plays] + list(map(worth, leaves))
    # The sort is stable, so equals stay as they are: plays in their usual order, then exchanges.
    order = sorted(range(len(equities)), key=lambda index: -equities[index])

    def move_at(rank: int) -> Move:
        index = order[rank]
        equity = equities[index] / POINT
        if index < len(plays):
            return plays[index].play(board, equity)
        leave = leaves[index - len(plays)]
        return Exchange(show(remove(rack, leave)), show(leave), equity=equity)

    return MoveList(move_at, range(len(order)))


def _exchange_leaves(position: Position) -> Iterator[str]:
    """What each exchange that the bag allows would keep. Of ABC: none, A, B, AB, C, AC and BC."""
    rack, leaves = position.rack_tiles, [""]
    for tile, count in Counter(rack).items():
        leaves = [leave + tile * kept for kept in range(count + 1) for leave in leaves]
    for leave in leaves:
        if position.can_exchange and 0 < len(rack) - len(leave) <= position.bag_size:
            yield leave
