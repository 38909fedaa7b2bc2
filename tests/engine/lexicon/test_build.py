import crossword as cw
from crossword.engine.compiling import new_record
from crossword.engine.lexicon.build import load_words
from crossword.engine.lexicon.build_graph import add_graph, as_strings
from crossword.engine.lexicon.words import CHILDREN_SHIFT, IS_WORD, TURN, Words

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def spelled(words, node):
    labels = [letter for bit, letter in enumerate(LETTERS) if node & (1 << bit)]
    labels += [">"] if node & TURN else []
    edges = zip(labels, words.graph[node >> CHILDREN_SHIFT :][: len(labels)].tolist(), strict=True)
    ending = [""] if node & IS_WORD else []
    return ending + [label + rest for label, after in edges for rest in spelled(words, after)]


def test_the_graph_is_minimal():
    words = new_record(Words)
    root = add_graph(words, as_strings(cw.Lexicon(["tap", "taps", "top", "tops"]), LETTERS))
    assert spelled(words, root) == ["TAP", "TAPS", "TOP", "TOPS"]
    assert words.node_count == len("TAOPS")


def test_the_gaddag_spells_a_word_from_each_of_its_letters():
    words = load_words(cw.Lexicon(["cat"]), LETTERS)
    assert spelled(words, int(words.gaddag)) == ["AC>T", "C>AT", "TAC"]
