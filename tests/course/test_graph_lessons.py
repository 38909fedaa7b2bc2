"""Lessons 7 and 9: the answers that are nearly right, and the figures that no cell runs live."""

import pytest

import crossword as cw
from crossword.course.figures.graph_work import compare_searches
from crossword.course.finished.player import make_dawg
from tests.course.readers import Notebook, solution

WORDS = ["AT", "ATE", "BAT", "BEAT", "BEATS", "CAT", "EAT", "SEAT", "TAB", "TEA"]


def gaddag_of(words):
    cuts = ((word, cut) for word in words for cut in range(1, len(word) + 1))
    return make_dawg([(word[:cut][::-1] + ">" + word[cut:]).rstrip(">") for word, cut in cuts])


def test_the_searches_are_compared_only_if_they_find_the_same_words():
    positions = [cw.Position(cw.Board().place("8H BEAT"), "ACEST?")]
    work = compare_searches(make_dawg(WORDS), gaddag_of(WORDS), positions)
    assert 0 < work["GADDAG from tiles"][0] < work["GADDAG from anchors"][0]
    with pytest.raises(cw.CrosswordError, match="the two graphs disagree"):
        compare_searches(make_dawg(WORDS), gaddag_of(WORDS[:-1]), positions)


@pytest.mark.parametrize(
    ("lesson", "name", "right", "wrong", "said"),
    [
        (7, "make_trie", "return root", "words.clear()\n    return root", "changed the list"),
        (7, "make_trie", 'node["$"] = True', 'node["$"] = node["A"] = root', "in a circle"),
        (7, "make_trie", 'node["$"] = True', 'node["END"] = True', "no (letter, child) pairs"),
        (7, "make_dawg", "= frozenset(", "= tuple(", "the very same object"),
        (
            7,
            "graph_plays",
            "word_graph(board.rules)",
            "make_dawg(sorted(board.rules.lexicon.words))",
            "builds a graph on every call",
        ),
        (
            7,
            "graph_plays",
            'Row(f"|{line}|", checks)',
            "make_row(lines, r, anchors, board.rules.lexicon)",
            "the package's own Lexicon.is_word",
        ),
        (9, "tables_for", "@cache\n", "", "put @cache above it"),
        (9, "tables_for", "side, 2), np.int64)", "side, 2))", "an array of np.int64"),
        (9, "deal", "chance.shuffle", "random.shuffle", "two deals for the same seed"),
        (9, "deal", "position.rack_tiles", "position.rack", "whose rack is"),
        (
            9,
            "after",
            "grid = grid_after(",
            "grid = state.grid[:] = grid_after(",
            "changed the grid",
        ),
    ],
)
def test_a_nearly_right_answer_is_told_what_is_wrong(lesson, name, right, wrong, said):
    assert right in solution(name)
    verdict = Notebook(lesson).answer(
        name, "import random\n" + solution(name).replace(right, wrong)
    )
    assert verdict.status != "correct"
    assert said in verdict.message


@pytest.mark.slow
def test_a_dawg_that_searches_a_list_of_its_nodes_is_refused():
    answer = """
    def make_dawg(words):
        seen = []
        def merged(old):
            node = {letter: letter == "$" or merged(child) for letter, child in old.items()}
            if node not in seen:
                seen.append(node)
            return seen[seen.index(node)]
        return merged(make_trie(words))
    """
    verdict = Notebook(7).answer("make_dawg", answer)
    assert verdict.status in ("wrong", "too slow")
    assert len(verdict.case[0]) == 2000
