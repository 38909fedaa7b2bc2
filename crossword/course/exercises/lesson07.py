"""The exercises of lesson 7: walking, counting and building word graphs."""

from collections.abc import Iterable
from typing import Any

from crossword.course.exercise import Lesson
from crossword.course.figures.graphs import END, TURN
from crossword.display.html import Html

lesson = Lesson(7)

# A solution is pasted into a notebook that has no `Any`, so a node is annotated as a bare `dict`.
# mypy: disable-error-code="type-arg"


def _trie(strings: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for string in strings:
        node = root
        for letter in string:
            node = node.setdefault(letter, {})
        node[END] = True
    return root


def _lookup_cases() -> list[tuple[dict[str, Any], str]]:
    small, larger = _trie(["AT"]), _trie(["BAT", "BATH", "BATS", "CAT", "CATS", "COT"])
    strings = ["BAT", "BATH", "CATH", "CO", "COT", "COTS", "DOG"]
    return [(small, s) for s in ("AT", "A", "OX", "ATE", "")] + [(larger, s) for s in strings]


def _has_path(node: dict[str, Any], word: str) -> bool:
    return not word or (word[0] in node and _has_path(node[word[0]], word[1:]))


@lesson.exercise(cases=_lookup_cases, mistake=_has_path)
def in_graph(root: dict, word: str) -> bool:
    """Is this one of the graph's words?"""
    node = root
    for letter in word:
        if letter not in node:
            return False
        node = node[letter]
    return END in node


def _word_lists() -> list[tuple[list[str]]]:
    lists = [
        "AT",
        "AT IT",
        "AN AT",
        "AT ATE",
        "AT ATE ITS",
        "BAT BATS CAT",
        "PAY PAYS PLAY PLAYS SAY SAYS SLAY SLAYS",
        "BAT BATH BATS CAT CATS COT COTS CUT CUTS",
        "RING RINGS RINGING SING SINGS SINGING STRING",
    ]
    return [(words.split(),) for words in lists]


def _trie_nodes(words: list[str]) -> int:
    return len({word[:end] for word in words for end in range(len(word) + 1)})


@lesson.exercise(cases=_word_lists, mistake=_trie_nodes)
def dawg_nodes(words: list[str]) -> int:
    """How many nodes the DAWG of these words has."""
    endings: dict[str, set[str]] = {}
    for word in words:
        for cut in range(len(word) + 1):
            endings.setdefault(word[:cut], set()).add(word[cut:])
    return len({frozenset(group) for group in endings.values()})


def _single_words() -> list[tuple[str]]:
    return [("AT",), ("CAT",), ("NOON",), ("BENCH",), ("BACKBENCH",)]


def _always_turning(word: str) -> list[str]:
    return [word[:cut][::-1] + TURN + word[cut:] for cut in range(1, len(word) + 1)]


@lesson.exercise(cases=_single_words, mistake=_always_turning, key=sorted)
def gaddag_paths(word: str) -> list[str]:
    """The strings that stand for this word in a GADDAG, one for each letter."""
    turning = [word[:cut][::-1] + TURN + word[cut:] for cut in range(1, len(word))]
    return [*turning, word[::-1]]


def _run_cases() -> list[tuple[dict[str, Any], str]]:
    cases = [
        ("AT", "A"),
        ("AT", "T"),
        ("AT", "X"),
        ("AT", "AT"),
        ("AT", "TA"),
        ("BAT CAT", "A"),
        ("BAT BATH CAT TAB", "AT"),
        ("BANANA BAND NAB", "AN"),
        ("BACKBENCH BEACH BENCH ENCHANT", "ENC"),
    ]
    return [
        (_trie(path for word in words.split() for path in gaddag_paths(word)), run)
        for words, run in cases
    ]


def _only_at_the_start(gaddag: dict[str, Any], run: str) -> set[str]:
    return {word for word in words_through(gaddag, run) if word.startswith(run)}


def _words_held(gaddag: dict[str, Any], run: str) -> Html:
    words = {word for letter in gaddag for word in words_through(gaddag, letter)}
    return Html(f"<br>The GADDAG holds {', '.join(sorted(words))}.")


@lesson.exercise(cases=_run_cases, mistake=_only_at_the_start, key=set, picture=_words_held)
def words_through(gaddag: dict, run: str) -> set[str]:
    """The words of the GADDAG that have this run of letters somewhere in them."""

    def grow(node: dict, word: str, turned: bool) -> set[str]:
        found = set()
        for letter, after in node.items():
            if letter == END:
                found.add(word)
            elif letter == TURN:
                found |= grow(after, word, True)
            else:
                found |= grow(after, word + letter if turned else letter + word, turned)
        return found

    node = gaddag
    for letter in reversed(run):
        node = node.get(letter, {})
    return grow(node, run, False)
