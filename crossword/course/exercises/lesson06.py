"""Lesson 6: is it right, and is it clean?"""

from collections.abc import Callable, Iterator

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import SEARCH, Lesson
from crossword.course.exercises import material

lesson = Lesson(6)


def _has_q(rack: str) -> bool:
    return "Q" in rack


def _has_a_repeated_tile(rack: str) -> bool:
    return len(set(rack)) < len(rack)


def _has_q_but_no_u(rack: str) -> bool:
    return "Q" in rack and "U" not in rack


def _has_more_vowels_than_consonants(rack: str) -> bool:
    return 2 * sum(tile in "AEIOU" for tile in rack) > len(rack)


def _has_an_odd_number_of_vowels(rack: str) -> bool:
    return sum(tile in "AEIOU" for tile in rack) % 2 == 1


def _has_no_u(rack: str) -> bool:
    return "U" not in rack


_RACK_TESTS = (
    _has_q,
    _has_a_repeated_tile,
    _has_q_but_no_u,
    _has_more_vowels_than_consonants,
    _has_an_odd_number_of_vowels,
    _has_no_u,
)


def _any_failing_rack(draw: Draw) -> Case:
    rack = draw.text("AEQTUSB", 1, 7)
    tests = [fails for fails in _RACK_TESTS if fails(rack)]
    return (rack, draw.one_of(tests)) if tests else ("Q" + rack[1:], _has_q)


def _rack_cases() -> Iterator[tuple[str, Callable[[str], bool]]]:
    yield "Q", _has_q
    yield "QUIZ", _has_q
    yield "EERIE", _has_a_repeated_tile
    yield "AUDIT", _has_more_vowels_than_consonants
    yield "LETTERS", _has_a_repeated_tile
    yield "ABCHKNQ", _has_q_but_no_u
    yield "AEIOBCD", _has_more_vowels_than_consonants


def _judge_shrunk(small: object, rack: str, fails: Callable[[str], bool]) -> str:
    """Any subset of the rack will do that still fails and has no tile to spare."""
    if not isinstance(small, str):
        return f"returned {small!r}, but a rack is a string"
    if any(small.count(tile) > rack.count(tile) for tile in small):
        return f"returned {small!r}, which is not a subset of the rack"
    if not fails(small):
        return f"returned {small!r}, which no longer fails"
    if (smaller := shrink_rack(small, fails)) != small:
        return f"returned {small!r}, but {smaller!r} fails too"
    return ""


def _shrink_in_one_pass(rack: str, fails: Callable[[str], bool]) -> str:
    for tile in rack:
        if fails(smaller := rack.replace(tile, "", 1)):
            rack = smaller
    return rack


@lesson.exercise(
    cases=_rack_cases, mistake=_shrink_in_one_pass, generate=_any_failing_rack, judge=_judge_shrunk
)
def shrink_rack(rack: str, fails: "Callable[[str], bool]") -> str:
    """A subset of the rack that still fails, and from which no one tile can be dropped."""
    for i in range(len(rack)):
        smaller = rack[:i] + rack[i + 1 :]
        if fails(smaller):
            return shrink_rack(smaller, fails)
    return rack


_Search = Callable[[cw.Board, str], dict[str, int]]


def _sound_but_not_best_first(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score for play in sorted(cw.all_plays(board, rack), key=str)}


def _never_plays_down(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score for play in cw.all_plays(board, rack) if not play.down}


def _overpays_down(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score + play.down for play in cw.all_plays(board, rack)}


def _skips_row_nine(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(p): p.score for p in cw.all_plays(board, rack) if p.down or p.start.row != 8}


def _drops_ties_down(board: cw.Board, rack: str) -> dict[str, int]:
    """Offers every score, but not the right number of times."""
    plays = cw.all_plays(board, rack)
    down = {play.score: play for play in plays if play.down}
    return {str(p): p.score for p in plays if not p.down or p == down[p.score]}


_SEARCHES = (
    _sound_but_not_best_first,
    _never_plays_down,
    _overpays_down,
    _skips_row_nine,
    _drops_ties_down,
)


def _mirror_cases() -> Iterator[tuple[_Search, cw.Board, str]]:
    board = cw.Board().place("8H BE")
    for rack in ("Q", "D", "AX"):
        for search in _SEARCHES:
            yield search, board, rack


def _any_search(draw: Draw) -> Case:
    return draw.one_of(_SEARCHES), material.board(draw, 0, 2), material.rack(draw, 1, 2, blanks=0)


@lesson.exercise(
    cases=_mirror_cases,
    mistake=lambda search, board, rack: (
        len(search(board, rack)) == len(search(cw.Board(board.rules, rows=board.columns), rack))
    ),
    generate=_any_search,
    count=20,
)
def mirror_test(search: "Callable[..., dict[str, int]]", board: cw.Board, rack: str) -> bool:
    """Does the search give the same scores on the board and on its transpose?"""
    mirrored = cw.Board(board.rules, rows=board.columns)
    return sorted(search(board, rack).values()) == sorted(search(mirrored, rack).values())


def _counting_cases() -> Iterator[tuple[str, cw.Lexicon]]:
    for rack in ("", "Q", "AT", "CAT", "TOO", "A?", "FIZ?", "??", "Z??", "LETTERS", "JUKEBO?"):
        yield rack, cw.Lexicon.load("enable")
    yield "TA?", cw.Lexicon(["at", "tat", "tatt", "zzz"])


def _count_every_spelling(rack: str, lexicon: cw.Lexicon) -> int:
    return len(reference.find_words(rack, lexicon))


@lesson.exercise(
    cases=_counting_cases,
    mistake=_count_every_spelling,
    generate=lambda draw: (material.rack(draw, 1, 5), cw.Lexicon.load("enable")),
    count=40,
    forbidden=(*SEARCH, "steps.", "course.rack_costs."),
)
def count_words(rack: str, lexicon: cw.Lexicon) -> int:
    """The number of different words that the rack can make."""

    def count(start: str, rest: str) -> int:
        total = int(lexicon.is_word(start))
        for letter in lexicon.next_letters(start):
            if letter in rest:
                total += count(start + letter, rest.replace(letter, "", 1))
            elif "?" in rest:
                total += count(start + letter, rest.replace("?", "", 1))
        return total

    return count("", rack)
