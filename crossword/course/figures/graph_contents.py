"""What a word graph holds, whatever its nodes are made of.

A node's `items()` gives its (letter, child) pairs, and a pair for END if a word ends there.
Two edges lead to the same node when they lead to the same object.
"""

import gc
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

END = "$"
TURN = ">"  # in a GADDAG, where a path stops going left and starts going right

Node = dict[str, Any]


def count_nodes(root: Any) -> int:
    """How many nodes a graph has. One that several edges lead to counts once.

    >>> last = {"$": True}
    >>> count_nodes({"A": {"N": last, "T": last}})
    3
    """
    seen, waiting = {id(root): root}, [root]
    while waiting:
        for letter, child in waiting.pop().items():
            if letter != END and id(child) not in seen:
                seen[id(child)] = child
                waiting.append(child)
    return len(seen)


def words_in(node: Any, start: str = "") -> Iterator[str]:
    """The string on each path from this node to the end of a word, with `start` in front.

    >>> list(words_in({"A": {"$": True, "T": {"$": True}}}))
    ['A', 'AT']
    """
    for letter, child in node.items():
        if letter == END:
            yield start
        else:
            yield from words_in(child, start + letter)


def endings_of(words: list[str]) -> dict[str, set[str]]:
    """Each prefix of these words, with the strings that finish it."""
    endings: dict[str, set[str]] = {"": set()}
    for word in sorted(words):
        for cut in range(len(word) + 1):
            endings.setdefault(word[:cut], set()).add(word[cut:])
    return endings


def node_after(node: Node, prefix: str) -> Node:
    """The node that a prefix leads to, in a graph of dictionaries."""
    return node_after(node[prefix[0]], prefix[1:]) if prefix else node


def as_dictionaries(root: Any) -> Node:
    """A graph of the same shape, in which each node is a dictionary."""
    copies: dict[int, tuple[Any, Node]] = {}  # it holds each node, so that no id is used again

    def copy(node: Any) -> Node:
        if id(node) not in copies:
            edges = {letter: letter == END or copy(child) for letter, child in node.items()}
            copies[id(node)] = node, edges
        return copies[id(node)][1]

    return copy(root)


def megabytes(*things: object) -> float:
    """About how much memory these take, with all that they hold. What is shared counts once.

    >>> text = "A" * 2_000_000
    >>> megabytes([text, text], {"key": text})
    2.0
    """
    seen, waiting, total = set[int](), list(things), 0
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, (type, FunctionType, ModuleType)):
            seen.add(id(thing))
            total += sys.getsizeof(thing)
            waiting += gc.get_referents(thing)
            if isinstance(thing, dict):  # the collector is not told of keys that are strings
                waiting += thing
    return round(total / 1e6, 1)
