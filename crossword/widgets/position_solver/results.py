"""The solver's searches. Each result carries the question that it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from crossword.analysis import pre_endgame
from crossword.analysis.endgame import RANKED_HEADINGS, rank_endgame
from crossword.analysis.ranking import rank_moves
from crossword.analysis.simulation import compare_moves
from crossword.analysis.words import entry, find_words
from crossword.core.alphabet import BLANK
from crossword.core.moves import Move, Play
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, located, plural
from crossword.search import all_plays
from crossword.widgets.components.rules_menu import with_words
from crossword.widgets.components.tables import Row

MOST_LISTED = 100
ENDGAME_SECONDS = 10
CANDIDATES = 10
LINES = 5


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
    """A row for each move. Where they were solved, each has its `lines` or its `draws`."""

    query: Query
    summary: str
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    moves: tuple[Move, ...]
    lines: tuple[tuple[Move, ...], ...] = ()  # to the end of the game
    draws: tuple[str, ...] = ()  # which of them it wins, in words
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


def simulated(query: Query, own: Sequence[Move]) -> Results:
    """The best moves that pass the filters, and one's `own`, by their chance of winning."""
    position, filters = query.position, query.filters
    if not filters.kept(rank_moves(position), position):
        raise CrosswordError("no move passes the filters, so there is nothing to simulate")
    by_gain = not query.has_scores
    result = compare_moves(
        position,
        CANDIDATES,
        own,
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


def solved(query: Query, own: Sequence[Move]) -> Results:
    """The best lines to the end of the game or, with a few tiles in the bag, each move's chance."""
    if 0 < query.position.bag_size <= pre_endgame.MOST_IN_THE_BAG:
        return _solved_for_each_draw(query, own)
    moves, by_spread = _filtered(query), not query.has_scores
    ending = rank_endgame(
        query.position, LINES, ENDGAME_SECONDS, among=moves, also=own, by_spread=by_spread
    )
    summary = ending.verdict + (", after the best move that passes the filters." if moves else ".")
    summary += "" if query.has_scores else " Give both scores to see who wins."
    rows, lines = tuple(row[:-1] for row in ending.rows()), tuple(e.line for e in ending.ranked)
    firsts, summary = tuple(line[0] for line in lines), f"{summary} {ending.remark}".strip()
    return Results(query, summary, RANKED_HEADINGS[:-1], rows, firsts, lines)


def _filtered(query: Query) -> list[Move] | None:
    """The moves that pass the filters, best first, or None if no filter is set."""
    if query.filters == Filters():
        return None
    if moves := list(query.filters.kept(rank_moves(query.position), query.position)):
        return moves
    raise CrosswordError("no move passes the filters, so there is nothing to solve")


def _solved_for_each_draw(query: Query, own: Sequence[Move]) -> Results:
    if not query.has_scores:
        raise CrosswordError("give both scores first, since the answer is a chance of winning")
    position, moves, seconds = query.position, _filtered(query), ENDGAME_SECONDS
    if moves:
        result = pre_endgame.solve_pre_endgame(position, [*moves[:CANDIDATES], *own], seconds)
    else:
        result = pre_endgame.with_own_moves(position, own, seconds)
    summary = result.verdict + ("." if moves is None else ". Each passes the filters.")
    headings = "Move", "Score", "Leave", "Wins", "Proved"
    shown = [each for rank, each in enumerate(result) if rank < MOST_LISTED or each.move in own]
    rows, draws = tuple(e.row() for e in shown), tuple(e.which_draws() for e in shown)
    return Results(query, summary, headings, rows, tuple(each.move for each in shown), draws=draws)


class Lookup(NamedTuple):
    """What to look up in the word list."""

    rules: Rules
    tiles: str
    pattern: str
    anagrams: bool


class Words(NamedTuple):
    """A row for each word that was found."""

    lookup: Lookup
    summary: str
    rows: tuple[Row, ...]


def looked_up(lookup: Lookup) -> Words:
    """The words, longest first if they are from tiles."""
    rules, tiles, pattern, anagrams = lookup
    found = find_words(with_words(rules), tiles or None, pattern or None, anagrams=anagrams)
    shown = (sorted(found, key=len, reverse=True) if tiles else found)[:MOST_LISTED]
    summary = plural(len(found), "word") + (f" from {tiles.upper()}" if tiles else "")
    summary += f". The first {len(shown)} are listed." if len(shown) < len(found) else "."
    return Words(lookup, summary, tuple(entry(rules, word).row() for word in shown))
