"""What each way to hold a rack costs, in the same search."""

import inspect
from collections import Counter
from statistics import median
from time import perf_counter

from crossword.core.lexicon import Lexicon
from crossword.course.checking.exercise import Function
from crossword.course.checks import verdict_on
from crossword.course.exercises import exercises_at
from crossword.course.exercises.lesson06 import count_words
from crossword.course.player.outline import length
from crossword.course.player.parts import parts
from crossword.course.solutions import plain_source
from crossword.course.student_code.dependencies import versions_of
from crossword.course.student_code.statements import statements_in
from crossword.display.html import Html, table

_RACKS = ("LETTERS", "AEINRST", "ABCHKNQ", "DEEEHIR", "AEGLMOT", "LETTER?", "ADOPUV?")


def with_a_counter(rack: str, lexicon: Lexicon) -> int:
    """Each call gets a `Counter` of its own."""

    def count(start: str, rest: Counter[str]) -> int:
        total = int(lexicon.is_word(start))
        for letter in lexicon.next_letters(start):
            tile = letter if letter in rest else "?"
            if tile in rest:
                total += count(start + letter, rest - Counter(tile))
        return total

    return count("", Counter(rack))


def with_counts(rack: str, lexicon: Lexicon) -> int:
    """All calls share one list of counts, so each must put back the tile that it takes."""
    counts = [rack.count(tile) for tile in "?ABCDEFGHIJKLMNOPQRSTUVWXYZ"]

    def count(start: str) -> int:
        total = int(lexicon.is_word(start))
        for letter in lexicon.next_letters(start):
            code = ord(letter) - ord("A") + 1
            tile = code if counts[code] else 0
            if counts[tile]:
                counts[tile] -= 1
                total += count(start + letter)
                counts[tile] += 1
        return total

    return count("")


def with_a_mask(rack: str, lexicon: Lexicon) -> int:
    """`kept` has a bit for each place on the rack that still holds its tile."""
    places = dict.fromkeys("?ABCDEFGHIJKLMNOPQRSTUVWXYZ", 0)
    for place, tile in enumerate(rack):
        places[tile] |= 1 << place

    def count(start: str, kept: int) -> int:
        total = int(lexicon.is_word(start))
        for letter in lexicon.next_letters(start):
            usable = kept & places[letter] or kept & places["?"]
            if usable:
                lowest = usable & -usable
                total += count(start + letter, kept - lowest)
        return total

    return count("", (1 << len(rack)) - 1)


OURS: dict[str, Function] = {
    "A string": count_words,
    "A Counter": with_a_counter,
    "A list of counts": with_counts,
    "A mask": with_a_mask,
}


def rack_costs(answer: Function) -> Html:
    """A table of the time and the lines of our four searches, and of the reader's if it passes.

    >>> def count_words(rack, lexicon): ...
    >>> print(rack_costs(count_words).text.splitlines()[2])
    A string  1.0 ×  10
    """
    ways = {name: (way, statements_in(plain_source(way))) for name, way in OURS.items()}
    notebook = getattr(inspect.unwrap(answer), "__globals__", {})
    verdict = verdict_on(exercises_at(6)["count_words"], answer, notebook)
    if is_right := verdict.status == "correct" and not verdict.prints:
        found = versions_of("count_words", {**notebook, "count_words": answer}, {*parts()})
        ways["Yours"] = answer, next(found)
    rows = [
        (name, f"{_ratio(way):.1f} ×", length(code) or "–") for name, (way, code) in ways.items()
    ]
    caption = "Yours is in the last row" if is_right else "Yours joins these when it passes"
    marked = len(OURS) if is_right else None
    return table(["The rack is", "Time", "Lines"], rows, caption=caption, marked=marked)


def _ratio(way: Function) -> float:
    """Its time over the string's. The median is not moved by a hiccup on one rack."""
    if way is count_words:
        return 1
    return median(_seconds(way, rack) / _seconds(count_words, rack) for rack in _RACKS)


def _seconds(way: Function, rack: str) -> float:
    lexicon, runs, start = Lexicon.load("enable"), 0, perf_counter()
    while not runs or perf_counter() - start < 0.01:  # a browser's clock is coarse
        getattr(way, "cache_clear", lambda: None)()
        way(rack, lexicon)
        runs += 1
    return (perf_counter() - start) / runs
