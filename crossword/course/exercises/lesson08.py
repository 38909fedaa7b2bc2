"""The exercises of lesson 8: bit masks, bounds and the word map."""

from collections.abc import Iterator
from itertools import combinations
from string import ascii_uppercase

from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson

lesson = Lesson(8)


def _masks() -> list[tuple[int]]:
    return [(0,), (0b1,), (0b10,), (0b101,), (0b110000,), (1 << 25,), (9367,), ((1 << 26) - 1,)]


def _from_the_wrong_end(mask: int) -> str:
    digits = zip(ascii_uppercase, f"{mask:b}", strict=False)
    return "".join(letter for letter, digit in digits if digit == "1")


def _any_mask(draw: Draw) -> Case:
    return (sum(1 << bit for bit in set(draw.some(lambda: draw.number(0, 25), 0, 8))),)


@lesson.exercise(cases=_masks, mistake=_from_the_wrong_end, generate=_any_mask)
def letters_in(mask: int) -> str:
    """The letters of a mask, in alphabetical order."""
    return "".join(letter for bit, letter in enumerate(ascii_uppercase) if mask >> bit & 1)


def _pairings() -> list[tuple[list[int], list[int]]]:
    return [
        ([4], [2]),
        ([1, 10], [1]),
        ([1, 10], [3, 1]),
        ([10, 1], [1, 3]),
        ([1, 5, 3], [2, 6]),
        ([0, 1, 1, 8], [2, 2, 4, 2]),
        ([1, 3, 3, 4, 5, 1, 10], [3, 3, 6, 3, 4]),
    ]


def _in_the_order_given(values: list[int], weights: list[int]) -> int:
    return sum(value * weight for value, weight in zip(values, weights, strict=False))


def _any_pairing(draw: Draw) -> Case:
    """Few enough tiles for an answer that tries every arrangement."""
    values = draw.some(lambda: draw.one_of((1, 2, 3, 0, 4, 8, 10)), 1, 5)
    return values, draw.some(lambda: draw.number(1, 9), 1, len(values))


@lesson.exercise(cases=_pairings, mistake=_in_the_order_given, generate=_any_pairing)
def most_points(values: list[int], weights: list[int]) -> int:
    """The most that tiles of these values can score on squares of these weights."""
    pairs = zip(sorted(values, reverse=True), sorted(weights, reverse=True), strict=False)
    return sum(value * weight for value, weight in pairs)


def _bounded_spans() -> list[tuple[list[tuple[int, int]]]]:
    return [
        ([],),
        ([(9, 5)],),
        ([(9, 5), (4, 4)],),
        ([(4, 4), (9, 5)],),
        ([(9, 5), (8, 7)],),
        ([(9, 5), (5, 5)],),
        ([(20, 12), (50, 0), (30, 24), (26, 9)],),
        ([(40, 8), (90, 0), (35, 33), (12, 12), (60, 31), (33, 2), (32, 32)],),
    ]


def _first_that_scores(spans: list[tuple[int, int]]) -> tuple[int, int]:
    ranked = enumerate(sorted(spans, reverse=True), 1)
    return next(((score, count) for count, (_, score) in ranked if score), (0, len(spans)))


def _any_spans(draw: Draw) -> Case:
    """The numbers are small, so that a bound often equals the best score so far."""

    def span() -> tuple[int, int]:
        bound = draw.number(0, 9)
        return bound, draw.number(0, bound)

    return (draw.some(span, 0, 6),)


@lesson.exercise(cases=_bounded_spans, mistake=_first_that_scores, generate=_any_spans, key=tuple)
def search_by_bounds(spans: list[tuple[int, int]]) -> tuple[int, int]:
    """The top score among these (bound, score) pairs, and how many had to be searched."""
    best = searched = 0
    for bound, score in sorted(spans, key=lambda span: -span[0]):
        if bound < best:
            break
        best, searched = max(best, score), searched + 1
    return best, searched


def _word_map(words: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in words.split():
        found.setdefault("".join(sorted(word)), []).append(word)
    return found


def _patterns() -> Iterator[tuple[str, str, dict[str, list[str]]]]:
    yield "..", "AT", _word_map("AT")
    yield "..", "OX", _word_map("AT")
    yield "..", "TEA", _word_map("AT TA ATE")
    yield "..T", "AC", _word_map("ACT CAT")
    yield "C..", "AT", _word_map("ACT CAT")
    yield "..T", "CO", _word_map("COT TOT TOO")
    yield ".E.", "ELTT", _word_map("EEL LEE LET TEE TEL")
    yield ".A.K", "BCHNS", _word_map("ANKH BACK BANK BASK HACK HANK KHAN SANK TANK")


def _any_anagram(pattern: str, rack: str, word_map: dict[str, list[str]]) -> set[str]:
    subracks = combinations(rack, pattern.count("."))
    keys = ("".join(sorted("".join(subrack) + pattern.replace(".", ""))) for subrack in subracks)
    return {word for key in keys for word in word_map.get(key, [])}


_ANAGRAMS = ("AT TA", "ATE EAT TEA", "SEE", "SET", "TAT", "TEE", "EAST SEAT TEAS", "SETT TEST")


def _any_pattern(draw: Draw) -> Case:
    """A word with some of its tiles taken up. The rack has most of them, and perhaps others."""
    words = " ".join(dict.fromkeys(draw.some(lambda: draw.one_of(_ANAGRAMS), 1, 4)))
    word = draw.one_of(words.split())
    sure = draw.number(0, len(word) - 1)  # a span has at least one empty square
    pattern = "".join(t if i != sure and draw.chance(0.4) else "." for i, t in enumerate(word))
    taken = [tile for tile, square in zip(word, pattern, strict=True) if square == "."]
    rack = "".join(draw.one_of("ATES") if draw.chance(0.15) else tile for tile in taken)
    return pattern, draw.text("ATES", 0, 3) + rack, _word_map(words)


@lesson.exercise(cases=_patterns, mistake=_any_anagram, generate=_any_pattern, key=set)
def span_words(pattern: str, rack: str, word_map: dict[str, list[str]]) -> set[str]:
    """The words that fill the pattern's dots from the rack, found with the word map."""
    found = set()
    for subrack in combinations(rack, pattern.count(".")):
        key = "".join(sorted("".join(subrack) + pattern.replace(".", "")))
        for word in word_map.get(key, []):
            if all(square in (".", letter) for square, letter in zip(pattern, word, strict=True)):
                found.add(word)
    return found
