"""The solver's three searches. Each result carries the question that it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from crossword.analysis import pre_endgame
from crossword.analysis.endgame import solve_endgame, solve_for_spread
from crossword.analysis.ranking import rank_moves
from crossword.analysis.simulation import compare_moves
from crossword.core.alphabet import BLANK
from crossword.core.moves import Move, Play
from crossword.core.position import Position
from crossword.errors import CrosswordError, located, plural
from crossword.game.events import points_of
from crossword.search import all_plays
from crossword.widgets.components.rules_menu import with_words
from crossword.widgets.components.tables import Row

MOST_LISTED = 100
ENDGAME_SECONDS = 10
CANDIDATES = 10


class Filters(NamedTuple):
    """Which moves to list."""

    through: str = ""
    no_blank: bool = False
    bingos: bool = False

    def kept(self, moves: Sequence[Move], position: Position) -> Sequence[Move]:
        """The moves that pass."""
        if self == Filters():
            return moves
        with located("Through"):
            square = position.board.square(self.through) if self.through else None
        blanks, rack_size = position.rack.count(BLANK), position.rules.rack_size
        return [
            move
            for move in moves
            if not (self.no_blank and move.leave.count(BLANK) < blanks)
            and (not self.bingos or (isinstance(move, Play) and move.tiles_placed == rack_size))
            and (not square or (isinstance(move, Play) and square in move.squares))
        ]


class Query(NamedTuple):
    """All that a result depends on."""

    position: Position
    filters: Filters
    by_equity: bool
    has_scores: bool


class Results(NamedTuple):
    """A row for each move. In a `line`, each move follows the one before."""

    query: Query
    summary: str
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    moves: tuple[Move, ...]
    line: bool = False
    is_list: bool = False  # is it the plain list, and not the result of a look ahead?


def listed(query: Query) -> Results:
    """The best moves by score or by equity."""
    position, noun = query.position, "move" if query.by_equity else "play"
    with_words(position.rules)
    every = rank_moves(position) if query.by_equity else all_plays(position.board, position.rack)
    kept = query.filters.kept(every, position)
    moves, summary = tuple(kept[:MOST_LISTED]), plural(len(every), noun)
    if kept is not every:
        summary = f"The filters keep {len(kept):,} of {summary}"
    summary += f". The best {len(moves)} are listed." if len(moves) < len(kept) else "."
    headings = ("Move", "Score", "Leave", "Equity")[: 4 if query.by_equity else 3]
    rows = ((str(m), m.score, m.leave, f"{m.equity or 0:.1f}")[: len(headings)] for m in moves)
    return Results(query, summary, headings, tuple(rows), moves, is_list=True)


def simulated(query: Query) -> Results:
    """The best moves that pass the filters, by their chance of winning."""
    position, filters = query.position, query.filters
    if not filters.kept(rank_moves(position), position):
        raise CrosswordError("no move passes the filters, so there is nothing to simulate")
    by_gain = not query.has_scores
    result = compare_moves(
        position,
        CANDIDATES,
        allowed=lambda move: bool(filters.kept([move], position)),
        by_gain=by_gain,
    )
    columns: dict[str, list[object]] = {
        "Move": [str(c.move) for c in result],
        "Score": [c.move.score for c in result],
        "Leave": [c.move.leave for c in result],
        "Wins": [f"{c.win_chance:.1%}" for c in result],
        "Gain": [f"{c.mean:+.1f}" for c in result],
    }
    if any(c.exact for c in result):
        columns["Proved"] = ["yes" if c.exact else "no" for c in result]
        if position.bag_size:  # only the chance is proved, and the gain is an estimate
            columns["Gain"] = columns.pop("Gain")
    else:
        columns["Deals"] = [c.iterations for c in result]
    if by_gain:
        del columns["Wins"]
    summary = f"{result.best} {'gains most' if by_gain else 'wins most often'}"
    summary += f" of the {plural(len(result), 'move')} tried"
    summary += "." if filters == Filters() else " that pass the filters."
    summary += f" {result.remark}" if result.remark else ""
    rows = tuple(zip(*columns.values(), strict=True))
    return Results(query, summary, tuple(columns), rows, tuple(c.move for c in result))


def solved(query: Query) -> Results:
    """The best line to the end of the game or, with a few tiles in the bag, each move's chance."""
    if 0 < query.position.bag_size <= pre_endgame.MOST_IN_THE_BAG:
        return _solved_for_each_draw(query)
    solve, moves = solve_endgame if query.has_scores else solve_for_spread, _filtered(query)
    ending = solve(query.position, ENDGAME_SECONDS, moves=moves)
    rows = ((("You", "They")[e.player], str(e), points_of(e)) for e in ending.game.events)
    summary = ending.verdict + (", after the best move that passes the filters." if moves else ".")
    summary += "" if query.has_scores else " Give both scores to see who wins."
    return Results(query, summary, ("Player", "Move", "Points"), tuple(rows), ending.line, True)


def _filtered(query: Query) -> list[Move] | None:
    """The moves that pass the filters, best first, or None if no filter is set."""
    if query.filters == Filters():
        return None
    if moves := list(query.filters.kept(rank_moves(query.position), query.position)):
        return moves
    raise CrosswordError("no move passes the filters, so there is nothing to solve")


def _solved_for_each_draw(query: Query) -> Results:
    if not query.has_scores:
        raise CrosswordError("give both scores first, since the answer is a chance of winning")
    moves = _filtered(query)
    best = moves and moves[:CANDIDATES]
    result = pre_endgame.solve_pre_endgame(query.position, best, ENDGAME_SECONDS)
    summary = result.verdict + ("." if moves is None else ". Each passes the filters.")
    headings, shown = ("Move", "Score", "Leave", "Wins", "Proved"), result[:MOST_LISTED]
    rows = tuple(each.row() for each in shown)
    return Results(query, summary, headings, rows, tuple(each.move for each in shown))
