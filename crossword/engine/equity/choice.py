"""Choosing a move by equity: a play's score plus the value of its leave, or an exchange's leave."""

from crossword.engine.compiling import count_bits, inlined, kernel
from crossword.engine.equity.leaves import Terms, value_leaves
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.recording import keep
from crossword.engine.plays.searches import SearchTable, search_best
from crossword.engine.table.packed import NO_PLAY, Head, Tiles
from crossword.engine.table.rack import Subrack
from crossword.engine.table.table import WORST, Rules, Table


@inlined
def choose_move(words: Words, terms: Terms, table: SearchTable, in_bag: int) -> tuple[Head, Tiles]:
    """The best move for the rack that was just picked up. A play wins a tie with an exchange."""
    value_leaves(terms, table, in_bag)
    list_candidates(words, terms, table, in_bag, 1, 0)
    return table.found.best[0].head, table.found.best[0].tiles


@inlined
def list_candidates(
    words: Words, terms: Terms, table: SearchTable, in_bag: int, wanted: int, margin: int
) -> None:
    """Put the best few moves in `table.found.best`. Of the exchanges, only the best counts."""
    kept, worth = best_exchange(terms, table, in_bag)
    search_best(words, table, worth - margin, wanted, margin)
    if worth >= table.found.to_reach:
        keep(table.found, table.rack.leave_value[kept], NO_PLAY + kept, 0)


@kernel
def best_exchange(terms: Terms, table: Table, in_bag: int) -> tuple[Subrack, int]:
    """What to keep if there is no good play, and the equity that a play must reach."""
    rack = table.rack
    if not terms.uses_leaves:
        return (0 if may_exchange(table.rules, rack.whole, in_bag) else rack.whole), WORST
    kept, worth = rack.whole, WORST
    for index in range(1, rack.subrack_count):
        leave = rack.whole ^ rack.subracks[index]
        better = (rack.leave_value[leave], -leave) > (worth, -kept)
        if better and may_exchange(table.rules, rack.subracks[index], in_bag):
            kept, worth = leave, rack.leave_value[leave]
    return kept, worth


@kernel
def may_exchange(rules: Rules, given: Subrack, in_bag: int) -> bool:
    """Does the bag hold enough to exchange this subrack?"""
    return given != 0 and in_bag >= max(rules.exchange_minimum, count_bits(given))
