"""What a `make_dawg` did to a trie, worked out from its result and told one merge at a time.

A node of the trie is named by its prefix. Two were merged if their prefixes lead to one node of
the DAWG, so it doesn't matter what that is made of, or whether it ever was a trie.
"""

from itertools import islice
from typing import NamedTuple

from crossword.course.figures.graph_contents import (
    Node,
    as_dictionaries,
    count_nodes,
    endings_of,
    node_after,
    words_in,
)
from crossword.course.live_figures.attempt import Attempt
from crossword.errors import CrosswordError, plural
from crossword.widgets.shell.screen import Tone, sentence

_MOST_NAMED = 4  # wrong words


class Frame(NamedTuple):
    """The graph at one moment, with the two nodes that its story is about."""

    now: dict[str, str]  # for each node of the trie, the node that stands for it
    pair: tuple[str, ...]
    story: str
    tone: Tone = "plain"


def merges(words: list[str], make_trie: Attempt, make_dawg: Attempt) -> list[Frame]:
    """A frame before each merge, from the far end, and one that judges the result."""
    endings = endings_of(words)
    now, frames = {prefix: prefix for prefix in endings}, list[Frame]()

    def ending_with(story: str, tone: Tone, *pair: str) -> list[Frame]:
        return [*frames, Frame(now, pair, sentence(story), tone)]

    try:
        trie, wrong = _graph(make_trie, words)
        if wrong:
            raise CrosswordError(wrong)
        if count_nodes(trie) != len(endings):
            raise CrosswordError(f"{make_trie.whose} did not make this, the trie of these words")
        dawg, wrong = _graph(make_dawg, words)
    except CrosswordError as error:
        return ending_with(str(error), "bad")
    order = sorted(endings, key=lambda prefix: max(map(len, endings[prefix]), default=0))
    firsts: dict[int, str] = {}
    for prefix in order:
        first = firsts.setdefault(id(node_after(dawg, prefix)), prefix)
        if endings[first] != endings[prefix]:
            while _is_from_above(dawg, first, prefix):
                first, prefix = first[:-1], prefix[:-1]
            both = f"{_named(first)} has {_listed(endings[first])}, and "
            both += f"{_named(prefix)} has {_listed(endings[prefix])}"
            said = f"{make_dawg.whose} merges two nodes whose endings differ: {both}"
            return ending_with(said, "bad", first, prefix)
        if first != prefix:
            frames.append(Frame(now, (first, prefix), _why(first, prefix, endings[prefix])))
            now = now | {prefix: first}
    if wrong:
        return ending_with(wrong, "bad")
    nodes, fewest = count_nodes(dawg), len(set(map(frozenset, endings.values())))
    if nodes == fewest and (failed := [p for p in (make_trie, make_dawg) if p.has_failed]):
        said = f"that is right for these words, but {failed[0].whose} failed its check. "
        return ending_with(f"{said}Type the words that it failed on", "warning")
    if nodes == fewest:
        said = f"no twins are left, so no graph holds these words in fewer than {nodes} nodes"
        return ending_with(said, "good")
    said = f"{make_dawg.whose} stops at {plural(nodes, 'node')}, but {fewest} are enough."
    twins: dict[frozenset[str], str] = {}
    for prefix in firsts.values():
        if (first := twins.setdefault(frozenset(endings[prefix]), prefix)) != prefix:
            said += f" {_why(first, prefix, endings[prefix])}"
            return ending_with(said, "warning", first, prefix)
    return ending_with(f"{said} Some of its nodes lead to no word", "warning")


def _graph(part: Attempt, words: list[str]) -> tuple[Node, str]:
    """A graph that has a path for each of the words, and what is wrong with its ticks."""
    root = part.run(lambda make: as_dictionaries(make(list(words))))
    ends = {word: _end_of(root, word) for word in words}
    if lost := [word for word, end in ends.items() if "$" not in (end or ())]:
        said = f"{part.whose} loses words: {', '.join(lost[:_MOST_NAMED])}"
        if None in ends.values():
            raise CrosswordError(said)
        return root, said
    extra = ", ".join(islice((word for word in words_in(root) if word not in words), _MOST_NAMED))
    return root, extra and f"{part.whose} adds words: {extra}"


def _end_of(root: Node, word: str) -> Node | None:
    try:
        return node_after(root, word)
    except KeyError:
        return None


def _is_from_above(dawg: Node, first: str, second: str) -> bool:
    """Are these one node only because their parents are?"""
    same_edge = first[-1:] == second[-1:]
    return same_edge and node_after(dawg, first[:-1]) is node_after(dawg, second[:-1])


def _why(first: str, second: str, endings: set[str]) -> str:
    tick = "a tick" if "" in endings else "no tick"
    letters = sorted({ending[0] for ending in endings if ending})
    said = f"The nodes after {first} and {second} are twins. Each has {tick}, and "
    if not letters:
        return f"{said}no edges."
    edges = f"{' and '.join(letters)} to the very same {'nodes' if letters[1:] else 'node'}"
    return f"{said}goes by {edges}. Their endings: {_listed(endings)}."


def _named(prefix: str) -> str:
    return f"the one after {prefix}" if prefix else "the root"


def _listed(endings: set[str]) -> str:
    return ", ".join(ending or "(stop)" for ending in sorted(endings))
