"""The packed graphs, for Python to walk and measure."""

from typing import Any, NamedTuple

from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.engine.compiling import new_record
from crossword.engine.interface import Numbers
from crossword.engine.lexicon.build import load_words
from crossword.engine.lexicon.build_graph import add_graph, as_strings, gaddag_strings
from crossword.engine.lexicon.words import ALL_LETTERS, CHILDREN_SHIFT, IS_WORD, TURN, Node, Words


class Graph(NamedTuple):
    """One word graph. Two nodes are the same exactly when they are equal, and 0 is no node."""

    root: Node
    slots: Numbers  # every other node, once for each run of children that it is in
    letters: str

    def is_word(self, node: Node) -> bool:
        """Does a word end here?"""
        return bool(node & IS_WORD)

    def edge_count(self, node: Node) -> int:
        """How many edges lead out of a node."""
        return (node & (ALL_LETTERS | TURN)).bit_count()

    def edges(self, node: Node, turn: str) -> dict[str, Node]:
        """Where each edge leads. `turn` is the label for the GADDAG's turn."""
        labels = [letter for bit, letter in enumerate(self.letters) if node & (1 << bit)]
        labels, first = [*labels, turn] if node & TURN else labels, node >> CHILDREN_SHIFT
        return dict(zip(labels, self.slots[first : first + len(labels)].tolist(), strict=True))


def graphs_in_use(rules: Rules) -> tuple[Graph, Graph]:
    """The DAWG and the GADDAG that the searches use, which share their slots."""
    words: Any = load_words(rules.lexicon, rules.alphabet.letters)
    dawg = Graph(int(words.dawg), words.graph[: words.node_count], rules.alphabet.letters)
    return dawg, dawg._replace(root=int(words.gaddag))


def build_graph(lexicon: Lexicon, letters: str, gaddag: bool) -> Graph:
    """One graph on its own."""
    words, strings = new_record(Words), as_strings(lexicon, letters)
    root = add_graph(words, gaddag_strings(strings) if gaddag else strings)
    return Graph(root, words.graph[: words.node_count], letters)
