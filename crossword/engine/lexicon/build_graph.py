"""Building a minimised word graph from sorted strings (Daciuk and others, 2000).

In sorted order, a node is finished as soon as a string arrives that doesn't pass through it.
A finished node's children are looked up among those already stored, and shared if they are there.
The *register* is the hash table for that look-up.

With TAP, TAPS, TOP and TOPS, the arrival of TOP finishes the nodes after TAPS, TAP and TA. At the
end, the node after TO turns out to have the same children as the one after TA, so they are one.
"""

import numpy as np

from crossword.core.layout import MAX_SIDE
from crossword.core.lexicon import Lexicon
from crossword.core.tiles import MAX_LETTERS
from crossword.engine.compiling import Array, count_bits, entry_point, kernel
from crossword.engine.interface import Numbers
from crossword.engine.lexicon.words import CHILDREN_SHIFT, IS_WORD, MAX_NODES, Node, Words
from crossword.errors import CrosswordError

WIDTH = MAX_SIDE + 2  # the longest word, TURN, and a 0 to end it
TURN_CODE = MAX_LETTERS + 1  # in a string, a letter is its number plus one
_REGISTER_FULL, _GRAPH_FULL = -1, -2
_MIX = 0x2545F4914F6CDD1D

Strings = Numbers  # a row for each string, padded with zeros


def as_strings(lexicon: Lexicon, letters: str) -> Strings:
    """The words that could fit on a board, as rows of letter numbers counted from 1."""
    codes = {ord(letter): number for number, letter in enumerate(letters, 1)}
    text = " ".join(word for word in lexicon.words if len(word) <= MAX_SIDE)
    coded = text.translate(codes | {ord(" "): 127}).encode("ascii").split(b"\x7f") if text else []
    return np.array(coded, f"S{WIDTH}").view(np.int8).reshape(-1, WIDTH)


def add_graph(words: Words, strings: Strings) -> int:
    """Add the graph of some strings to the record, and return its root. This sorts them."""
    strings.view(f"S{WIDTH}").sort(axis=0)
    start, slots = int(words.node_count), 1 << (len(strings) // 2 + 64).bit_length()
    while True:
        path = np.zeros((WIDTH, TURN_CODE + 1), np.int64)
        root = _add_sorted(words, strings, np.zeros(slots, np.int32), path)
        if root == _GRAPH_FULL:
            raise CrosswordError(f"the word list needs a graph of over {MAX_NODES:,} nodes")
        if root != _REGISTER_FULL:
            return root
        words.node_count, slots = start, slots * 4


def gaddag_strings(words: Strings) -> Strings:
    """Every word once for each place to start in it: backwards, TURN, then forwards."""
    lengths = np.count_nonzero(words, axis=1)
    strings, row = np.zeros((int(lengths.sum()), WIDTH), np.int8), 0
    for length in range(2, MAX_SIDE + 1):
        group = words[lengths == length]
        for split in range(1, length + 1):
            block = strings[row : row + len(group)]
            block[:, :split] = group[:, split - 1 :: -1]
            if split < length:
                block[:, split] = TURN_CODE
                block[:, split + 1 : length + 1] = group[:, split:length]
            row += len(group)
    return strings


@entry_point
def _add_sorted(words: Words, strings: Strings, register: Numbers, path: Numbers) -> int:
    """`path[depth]` is an unfinished node: its edges in column 0, and then its children."""
    depth, node, first_node = 0, 0, words.node_count
    for row in range(len(strings) + 1):
        shared = 0 if row < len(strings) else -1  # after the last string, finish the root too
        while 0 <= shared < depth and strings[row, shared] == strings[row - 1, shared]:
            shared += 1
        while depth > shared:
            if words.node_count + TURN_CODE > MAX_NODES:
                return _GRAPH_FULL
            if words.node_count - first_node > len(register) * 3 // 4:
                return _REGISTER_FULL
            node = _finish(words, register, path, depth)
            depth -= 1
            if depth >= 0:
                path[depth, count_bits(path[depth, 0] & ~IS_WORD)] = node
        if shared >= 0:
            while strings[row, depth]:
                path[depth, 0] |= 1 << (strings[row, depth] - 1)
                depth += 1
                path[depth, 0] = 0
            path[depth, 0] |= IS_WORD
    return node


@kernel
def _finish(words: Words, register: Array[int], path: Array[int], depth: int) -> Node:
    """The finished node, with its children stored unless an equal run of them already is."""
    edges = path[depth, 0]
    count = count_bits(edges & ~IS_WORD)
    if count == 0:
        return edges
    slot = 0
    for index in range(count):
        slot = (slot ^ (slot >> 29) ^ path[depth, index + 1]) * _MIX
    slot = (slot ^ (slot >> 32)) & (len(register) - 1)
    while register[slot]:
        first, same = register[slot] - 1, 0
        while same < count and words.graph[first + same] == path[depth, same + 1]:
            same += 1
        if same == count and first + count <= words.node_count:
            return edges | (first << CHILDREN_SHIFT)
        slot = (slot + 1) & (len(register) - 1)
    first = words.node_count
    for index in range(count):
        words.graph[first + index] = path[depth, index + 1]
    register[slot] = first + 1
    words.node_count += count
    return edges | (first << CHILDREN_SHIFT)
