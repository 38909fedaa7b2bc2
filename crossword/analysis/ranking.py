"""Ranking moves by equity: a move's score, plus the value of the tiles that it keeps.

Where the engine is not in use, plain Python gives the same moves, order and values.
`engine/equity/leaves.py` explains the sums.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations

from crossword import engine
from crossword.core.alphabet import RackTiles
from crossword.core.moves import Exchange, Move, MoveList, Pass
from crossword.core.position import Position, require_position
from crossword.core.tiles import TileSet, from_rack, remove
from crossword.engine import LARGEST_TERM, NOT_GOING_OUT, POINT, STUCK_TILE_TIMES, Valuation
from crossword.game.game import Game
from crossword.search import plain_search
from crossword.values.leaves import Leaves, given_leaves, leaves_for, usual_valuation


def rank_moves(position: Position, *, leaves: Leaves | None = None) -> MoveList[Move]:
    """Every play and exchange by equity, best first, each with its `.equity` in points.

    >>> best = cw.rank_moves(cw.Position(cw.Board(), "EIRSUUV"))[0]
    >>> best, best.leave, best.equity
    (<Exchange UU>, 'EIRSV', 21.15)
    """
    rules = require_position(position).rules
    values = leaves_for(rules) if leaves is None else given_leaves(leaves)
    ranking = engine.ranked_moves if engine.should_search(rules) else plain_ranked_moves
    return ranking(position, values.valuation(rules))


def best_move(position: Position, valuation: engine.Valuation) -> Move:
    """The first move by equity. The engine finds it without ranking the rest."""
    if engine.should_search(position.rules):
        return engine.best_move(position, valuation)
    return plain_ranked_moves(position, valuation)[0]


def played_on(game: Game, is_far_enough: Callable[[Game], bool]) -> Game:
    """The game after both players have moved by equity until it `is_far_enough`."""
    while not is_far_enough(game):
        game = game.play(best_move(game.position, usual_valuation(game.rules)))
    return game


def plain_ranked_moves(position: Position, valuation: Valuation) -> MoveList[Move]:
    """What `engine.ranked_moves` returns, found in plain Python."""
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


def _exchange_leaves(position: Position) -> Iterator[RackTiles]:
    """What each exchange that the bag allows would keep. Of ABC: none, A, B, AB, C, AC and BC."""
    rack, leaves = position.rack_tiles, [""]
    for tile, count in Counter(rack).items():
        leaves = [leave + tile * kept for kept in range(count + 1) for leave in leaves]
    for leave in leaves:
        if position.can_exchange and 0 < len(rack) - len(leave) <= position.bag_size:
            yield RackTiles(leave)


def leave_worth(position: Position, valuation: Valuation) -> Callable[[RackTiles], int]:
    """A function from some of the mover's tiles to hundredths of a point."""
    rules, rack = position.rules, position.rack_tiles
    seen = from_rack("".join(position.board.tiles.values())) + rack
    unseen = Counter(rules.tiles.counts) - Counter(seen)
    if not position.bag_size:
        return partial(_last_leave, rules.tiles, "".join(unseen.elements()))
    gains = {tile: _gain_from_a_draw(tile, unseen, rules.tiles, valuation) for tile in rack}

    @cache
    def worth(leave: str) -> int:
        sizes = range(1, LARGEST_TERM + 1)
        subsets = ("".join(subset) for size in sizes for subset in combinations(leave, size))
        terms = sum(valuation.terms.get(subset, 0) for subset in subsets)
        draws = min(position.bag_size, rules.rack_size - len(leave))
        return terms + draws * sum(gains[tile] for tile in leave)

    return worth


def _gain_from_a_draw(kept: str, unseen: Counter[str], tiles: TileSet, valuation: Valuation) -> int:
    """How much better a kept tile goes with an unseen tile than with one from the whole set."""
    if not valuation.tracking:
        return 0
    unseen_count, set_count, gain = unseen.total(), len(tiles.full_bag), 0
    for drawn, in_set in tiles.counts.items():
        excess = unseen[drawn] * set_count - in_set * unseen_count
        gain += excess * valuation.terms.get(tiles.alphabet.sort(kept + drawn), 0)
    scale = max(1, unseen_count * set_count)
    return (gain + scale // 2) // scale


def _last_leave(tiles: TileSet, unseen: str, leave: str) -> int:
    """A leave's worth with the bag empty: its tiles cost points, and going out wins theirs."""
    if not leave:
        return 2 * POINT * tiles.value(unseen)
    return -NOT_GOING_OUT - STUCK_TILE_TIMES * POINT * tiles.value(leave)
