"""A lexicon as the kernels see it: two word graphs and a word map, in one record.

**The graphs.** A letter is a number from 0, in the alphabet's order. A `Node` is one integer:

     62               38    37       36    35                       0
    +-------------------+---------+------+---------------------------+
    | its first child   | IS_WORD | TURN | the letters that lead out |
    +-------------------+---------+------+---------------------------+

A node's children lie side by side in `graph`, in letter order. So if a node has the edges C, E
and H, and its first child is at 500, then the child for H is at 502: two bits lie below H's.
Equal runs of children are stored once, which minimises the graph. The node 0 has no edges and
is no word, so it stands for a dead end.

The DAWG spells each word forwards. The GADDAG (Gordon, 1994) spells it once for every place to
start: backwards to the first letter, then TURN, then the rest forwards. CAT is C↪AT, AC↪T and TAC.

**The word map** goes from a collection of letters, in any order, to the words that they spell.
A collection's `Key` is the sum of a random number for each letter, so keys add and subtract.

    key of C + A + T  ->  buckets  ->  entries: ACT, CAT, and any word whose key collides
    key of C + A + T  ->  hints    ->  HINT_IS_WORD, with S for CATS, R for CART, ...

A `Hint` answers "which one more letter would make these letters a word?". Keys that collide share
one, so a hint may be wrong when it says yes, but never when it says no.

A very long list has only the DAWG, and then `gaddag` is 0.
"""

from crossword.core.layout import MAX_SIDE
from crossword.core.tiles import MAX_LETTERS
from crossword.engine.compiling import Array, Int8, Int32, count_bits, kernel, sized, unsigned
from crossword.engine.compiling.instructions import prefetch

Letters = int  # a set, with a bit for each letter
Node = int
Key = int
Hint = int

ALL_LETTERS = (1 << MAX_LETTERS) - 1
TURN = 1 << MAX_LETTERS
IS_WORD = TURN << 1
CHILDREN_SHIFT = MAX_LETTERS + 2
MAX_NODES = 1 << 25

MAX_MAPPED_WORDS = 700_000
MAX_HINTS = 1 << 23
MAX_BUCKETS = 1 << 21
HINT_LETTERS = 31  # a hint has 32 bits, so letters 31 to 35 share with letters 0 to 4
HINT_ANY_LETTER = (1 << HINT_LETTERS) - 1
HINT_IS_WORD = 1 << HINT_LETTERS


class Entry:
    """One word of the map."""

    tag: Int8  # `tag_of` its key
    length: Int8
    letters: Array[Int8] = sized(MAX_SIDE + 1)


class Words:
    """The record described above."""

    dawg: Node  # the roots
    gaddag: Node
    node_count: int
    word_count: int
    hint_mask: int  # one less than the number of hints in use, a power of two
    bucket_mask: int
    letter_key: Array[Key] = sized(MAX_LETTERS)
    hints: Array[Int32] = sized(MAX_HINTS)
    buckets: Array[Int32] = sized(MAX_BUCKETS + 2)  # where each one's entries start
    entries: Array[Entry] = sized(MAX_MAPPED_WORDS)
    graph: Array[Node] = sized(MAX_NODES)


@kernel
def child(words: Words, node: Node, bit: int) -> Node:
    """Where an edge leads. `bit` is the edge's bit, which `node` must have."""
    return words.graph[unsigned((node >> CHILDREN_SHIFT) + count_bits(node & (bit - 1)))]


@kernel
def follow(words: Words, node: Node, bit: int) -> Node:
    """Where an edge leads, or 0 if the node has no such edge."""
    return child(words, node, bit) if node & bit else 0


@kernel
def fetch_children(words: Words, node: Node) -> None:
    """Start loading a node's children from memory, so that they are at hand for `child`."""
    first = node >> CHILDREN_SHIFT
    prefetch(words.graph, first)
    prefetch(words.graph, first + count_bits(node & ALL_LETTERS))  # where TURN's child would be


@kernel
def tag_of(key: Key) -> int:
    """Seven bits of a key that don't choose its bucket. They tell most colliding keys apart."""
    return (key >> 32) & 127


@kernel
def hint(words: Words, key: Key) -> Hint:
    """The letters that may complete a collection, and HINT_IS_WORD if it may be a word already."""
    return words.hints[unsigned(key & words.hint_mask)]


@kernel
def hint_bit(letter: int) -> Hint:
    """The bit that stands for a letter in a hint."""
    return 1 << (letter if letter < HINT_LETTERS else letter - HINT_LETTERS)


@kernel
def hinted_letters(words: Words, key: Key) -> Letters:
    """A set that holds every letter that completes the collection, and perhaps a few more."""
    letters = hint(words, key) & HINT_ANY_LETTER
    return (letters | (letters << HINT_LETTERS)) & ALL_LETTERS
