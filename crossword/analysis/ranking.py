"""Ranking moves by equity: a move's score, plus the value of the tiles that it keeps."""

from crossword import engine
from crossword.analysis import plain_ranking
from crossword.core.moves import Move, MoveList
from crossword.core.position import Position, require_position
from crossword.values.leaves import Leaves, given_leaves, leaves_for


def rank_moves(position: Position, *, leaves: Leaves | None = None) -> MoveList[Move]:
    """Every play and exchange by equity, best first, each with its `.equity` in points.

    >>> best = cw.rank_moves(cw.Position(cw.Board(), "EIRSUUV"))[0]
    >>> best, best.leave, best.equity
    (<Exchange UU>, 'EIRSV', 21.15)
    """
    rules = require_position(position).rules
    values = leaves_for(rules) if leaves is None else given_leaves(leaves)
    ranking = engine.ranked_moves if engine.should_search(rules) else plain_ranking.ranked_moves
    return ranking(position, values.valuation(rules))


def best_move(position: Position, valuation: engine.Valuation) -> Move:
    """The first move by equity. The engine finds it without ranking the rest."""
    if engine.should_search(position.rules):
        return engine.best_move(position, valuation)
    return plain_ranking.ranked_moves(position, valuation)[0]
