"""The exercises of lesson 7: walking, counting and building word graphs."""

from functools import reduce
from operator import getitem
from typing import Any

from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material
from crossword.course.figures.graph_contents import count_nodes, words_in
from crossword.course.figures.graphs import END, TURN, Node
from crossword.display.html import Html
from crossword.errors import CrosswordError, plural

lesson = Lesson(7)

_BUILDERS = ("course.figures.packed_graphs.", "engine.")


def _trie_cases() -> list[Case]:
    lists = ["A", "AT", "AN AT", "AT ATE", "ATE AT", "AT IT", "NOON NO ON", "BAT BATH CAT COT", ""]
    return [(words.split(),) for words in lists]


def _replaces_branches(words: list[str]) -> Node:
    root: Node = {}
    for word in words:
        root |= make_trie([word])
    return root


@lesson.exercise(
    cases=_trie_cases,
    mistake=_replaces_branches,
    generate=lambda draw: (material.words(draw),),
    forbidden=_BUILDERS,
)
def make_trie(words: list[str]) -> Node:
    """The root of a tree with a path for each word."""
    root: Node = {}
    for word in words:
        node = root
        for letter in word:
            if letter not in node:
                node[letter] = {}
            node = node[letter]
        node[END] = True
    return root


def _lookup_cases() -> list[tuple[Node, str]]:
    small, larger = make_trie(["AT"]), make_trie(["BAT", "BATH", "BATS", "CAT", "CATS", "COT"])
    strings = ["BAT", "BATH", "CATH", "CO", "COT", "COTS", "DOG"]
    return [(small, s) for s in ("AT", "A", "OX", "ATE", "")] + [(larger, s) for s in strings]


def _has_path(node: Node, word: str) -> bool:
    return not word or (word[0] in node and _has_path(node[word[0]], word[1:]))


def _graph_and_string(draw: Draw) -> Case:
    """Most strings are close to one of the words, since others would leave the graph at once."""
    words = material.words(draw, 1)
    word = draw.one_of(words)
    string = word[: len(word) - draw.number(0, 1)] + draw.text("ATES", 0, 1)
    return make_trie(words), draw.text("ATES", 0, 1) + string if draw.chance(0.3) else string


@lesson.exercise(
    cases=_lookup_cases,
    mistake=_has_path,
    generate=_graph_and_string,
    forbidden=("course.figures.graph_contents.",),
)
def in_graph(root: Node, word: str) -> bool:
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


def _words_that_rhyme(draw: Draw) -> list[str]:
    """Words in any order, where different beginnings often have the same endings."""
    starts = "ATES"[: draw.number(1, 3)]
    endings = draw.some(lambda: draw.text("TES", 0, 2), 1, 3)
    words = draw.some(lambda: draw.one_of(starts) + draw.one_of(endings), 1, 8)
    return list(dict.fromkeys(words + material.words(draw, 0, 2)))


def _prefixes_by_endings(words: set[str]) -> list[list[str]]:
    """The prefixes of these words, in a group for each node of their DAWG."""
    endings: dict[str, set[str]] = {}
    for word in sorted(words):
        for cut in range(len(word) + 1):
            endings.setdefault(word[:cut], set()).add(word[cut:])
    groups: dict[frozenset[str], list[str]] = {}
    for prefix, each in endings.items():
        groups.setdefault(frozenset(each), []).append(prefix)
    return list(groups.values())


def _unmerged(root: Node, trie: Node, groups: list[list[str]]) -> str:
    """A sentence that names the deepest two nodes that should be one, if there are any."""
    for first, *others in sorted(groups, key=lambda group: -max(map(len, group))):
        for other in others:
            if reduce(getitem, first, root) is not reduce(getitem, other, root):
                said = f"\nThe nodes after {first!r} and after {other!r} have the same endings, "
                said += "so they should be the very same dictionary."
                keys, other_keys = (list(reduce(getitem, each, trie)) for each in (first, other))
                if keys != other_keys:
                    said += f"\nTheir keys are in different orders: {keys} and {other_keys}."
                return said
    return ""


class _Register(dict[Any, Node]):
    """It refuses a loop, which would pass on small cases and then hang on the whole lexicon."""

    def _refuse(self) -> Any:
        raise CrosswordError("a loop through the register is too slow; look the kind up as a key")

    __iter__ = keys = values = items = _refuse

    def __deepcopy__(self, memo: Any) -> "_Register":
        return _Register()


def _tries() -> list[Case]:
    lists = [words for (words,) in _word_lists()]
    lists += [["AN", "AT", "IT", "IN"], ["AT", "ATE", "ITE", "IT"]]  # the keys' orders differ
    return [(make_trie(words), _Register()) for words in lists]


def _ignores_the_tick(node: Node, register: dict[Any, Node]) -> Node:
    children = {key: _ignores_the_tick(node[key], register) for key in node if key != END}
    kind = frozenset((key, id(child)) for key, child in children.items())
    return register.setdefault(kind, node | children)


def _judge_dawg(root: Node, trie: Node, register: dict[Any, Node]) -> str:
    """Any graph will do that has the same words and the fewest nodes."""
    if not isinstance(root, dict):
        return f"returned {describe(root)}, but should return a node"
    words, held = set(words_in(trie)), set(words_in(root))
    if held - words:
        return f"returned a graph with words that the trie lacks: {describe(sorted(held - words))}"
    if words - held:
        return f"returned a graph that has lost some words: {describe(sorted(words - held))}"
    groups = _prefixes_by_endings(words)
    if (nodes := count_nodes(root)) != len(groups):
        said = f"returned the right words in {plural(nodes, 'node')}, but {len(groups)} are enough."
        return said + _unmerged(root, trie, groups)
    return ""


def _words_of_trie(trie: Node, register: dict[Any, Node]) -> Html:
    return Html(f"<br>The trie holds {describe(list(words_in(trie)))}.")


@lesson.exercise(
    cases=_tries,
    mistake=_ignores_the_tick,
    generate=lambda draw: (make_trie(_words_that_rhyme(draw)), _Register()),
    judge=_judge_dawg,
    picture=_words_of_trie,
    forbidden=_BUILDERS,
)
def minimise(node: Node, register: dict[Any, Node]) -> Node:
    """A node with the same endings as this one, shared with every other that has them."""
    copy = {}
    for key in sorted(node):
        copy[key] = True if key == END else minimise(node[key], register)
    kind = tuple((key, id(copy[key])) for key in copy)
    if kind not in register:
        register[kind] = copy
    return register[kind]


def _single_words() -> list[tuple[str]]:
    return [("AT",), ("CAT",), ("NOON",), ("BENCH",), ("BACKBENCH",)]


def _always_turning(word: str) -> list[str]:
    return [word[:cut][::-1] + TURN + word[cut:] for cut in range(1, len(word) + 1)]


@lesson.exercise(
    cases=_single_words,
    mistake=_always_turning,
    generate=lambda draw: (draw.text("ATESB", 2, 7),),
    key=sorted,
    forbidden=_BUILDERS,
)
def gaddag_paths(word: str) -> list[str]:
    """The strings that stand for this word in a GADDAG, one for each letter."""
    turning = [word[:cut][::-1] + TURN + word[cut:] for cut in range(1, len(word))]
    return [*turning, word[::-1]]


def _run_cases() -> list[tuple[Node, str]]:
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
    return [(_gaddag(words.split()), run) for words, run in cases]


def _gaddag(words: list[str]) -> Node:
    return make_trie([path for word in words for path in gaddag_paths(word)])


def _gaddag_and_run(draw: Draw) -> Case:
    words = draw.some(lambda: draw.text("ATE", 2, 5), 1, 4)
    return _gaddag(words), draw.text("ATE", 1, 3)


def _only_at_the_start(gaddag: Node, run: str) -> set[str]:
    return {word for word in words_through(gaddag, run) if word.startswith(run)}


def _words_held(gaddag: Node, run: str) -> Html:
    words = {word for letter in gaddag for word in words_through(gaddag, letter)}
    return Html(f"<br>The GADDAG holds {', '.join(sorted(words))}.")


@lesson.exercise(
    cases=_run_cases,
    mistake=_only_at_the_start,
    generate=_gaddag_and_run,
    key=set,
    picture=_words_held,
)
def words_through(gaddag: Node, run: str) -> set[str]:
    """The words of the GADDAG that have this run of letters somewhere in them."""

    def grow(node: Node, word: str, turned: bool) -> set[str]:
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
