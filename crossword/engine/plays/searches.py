"""The two searches: for every play, and for the best play alone.

**Every play** is found in two kinds. One that passes through a tile is grown outwards from that
tile, so nothing is tried that the tile rules out (`runs.py`). One that passes through none is a
word from the rack, and those are found once for the whole board (`hooks.py`).

**The best play** is the one with the most equity: its score plus `rack.leave_value` of the tiles
kept, in hundredths of a point. For `cw.best_play` every leave is worth 0, so it is just the top
score. It is found in four steps.

1. Ask the word map which subracks may spell a word (`subracks.py`).
2. Walk the GADDAG from each run of two or more tiles (`runs.py`). The word map ignores order, so
   it is poor there. The best play found sets the first equity to beat.
3. Work out an upper bound for each of the other spans (`spans.py`).
4. Fill those spans from the word map, highest bound first (`anagrams.py`), and stop
   at a bound below the best play found.

The same steps find the best few plays. The equity to beat is then that of the last of them.

Trying the highest bound first, and the word map, are ideas from MAGPIE.
"""

from crossword.engine.compiling import count_bits, inlined, large_kernel
from crossword.engine.lexicon.words import Words
from crossword.engine.plays.anagrams import Queue, look_up, search_span
from crossword.engine.plays.anchors import search_with_dawg
from crossword.engine.plays.hooks import Hooks, search_hooks
from crossword.engine.plays.runs import Walk, list_runs, search_runs
from crossword.engine.plays.spans import Spans, list_spans, shelf_of, shelve
from crossword.engine.plays.subracks import Subracks, group_subracks
from crossword.engine.table.board import LINES
from crossword.engine.table.table import Table

MOST_BLANKS = 2  # with more, nearly every collection of letters is a word, and walking is quicker


class SearchTable(Table):
    """A table with scratch space for each step. None of it lasts from one search to the next."""

    hooks: Hooks
    subracks: Subracks
    queue: Queue
    spans: Spans
    walk: Walk


@large_kernel
def search_all(words: Words, table: SearchTable, use_gaddag: bool) -> None:
    """Record every play for the rack. The DAWG takes over where the GADDAG can't serve."""
    table.found.count = table.walk.overflowed = 0
    if use_gaddag:
        search_with_gaddag(words, table)
    if table.walk.overflowed or not use_gaddag:
        table.found.count = 0
        search_with_dawg(words, table)


@inlined
def search_with_gaddag(words: Words, table: SearchTable) -> None:
    """Every play: those through a tile, and then those through none."""
    list_runs(words, table.board, table.walk, True)
    search_runs(words, table, table.walk)
    search_hooks(words, table, table.hooks)


@large_kernel
def search_best(words: Words, table: SearchTable, to_reach: int, wanted: int, margin: int) -> None:
    """Keep the `wanted` best plays that reach this equity and are within `margin` of the first."""
    found = table.found
    found.wanted, found.margin, found.to_reach = wanted, margin, to_reach
    found.kept = found.count = found.skipped = table.walk.overflowed = table.spans.count = 0
    list_runs(words, table.board, table.walk, False)
    group_subracks(words, table, table.subracks)
    gave_up = words.gaddag == 0 or count_bits(table.rack.blanks) > MOST_BLANKS
    if not gave_up:
        search_runs(words, table, table.walk)
    if gave_up or table.walk.overflowed:
        search_all(words, table, words.gaddag != 0)
        return
    for line in range(1, LINES - 1):
        list_spans(table, table.subracks, table.spans, line)
    search_spans(words, table)


@inlined
def search_spans(words: Words, table: SearchTable) -> None:
    """Search the spans from the highest shelf down, until none left could hold a better play."""
    shelf = shelve(table.spans)
    while shelf >= shelf_of(table.found.to_reach):
        number = table.spans.first_on[shelf]
        while number:
            span = table.spans.each[number]
            if span.bound >= table.found.to_reach:
                search_span(words, table, table.subracks, table.queue, span)
            number = span.next
        shelf -= 1
    look_up(words, table, table.queue)
