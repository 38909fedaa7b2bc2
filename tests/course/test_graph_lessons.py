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
        (7, "graph_plays", "in tiles.upper()", "in tiles", "a blank on the board"),
        (7, "graph_plays", " if play.placed not in single_tiles", "", "is one play"),
        (7, "graph_plays", "if at > anchor:", "if word:", "can't make here"),
        (7, "graph_plays", "return across +", "return ['8H AT'] +", "a list of cw.Play"),
        (9, "tables_for", "centre.row + 1", "centre.row", "has a border all round"),
        (9, "after", "0 if move.tiles else", "0 if move.points else", "even if it scores no"),
        (9, "after", "-lead,", "lead,", "Before the move: rack="),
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


def test_a_single_tile_that_makes_two_words_may_be_written_down():
    notebook, search = Notebook(7), solution("graph_plays")
    search = search.replace("for play in across if", "for play in down if")
    search = search.replace("across + [play for play in down", "down + [play for play in across")
    assert notebook.answer("graph_plays", search).status == "correct"
    notebook.run("FEW = cw.Rules.load(words=cw.Lexicon(['at', 'ax', 'ti', 'xi']))")
    plays = notebook.value("graph_plays(cw.Board(FEW).place('8H AT').place('H8 AX'), 'I')")
    assert {"I8 TI", "9H XI"} & set(map(str, plays)) == {"I8 TI"}
    assert notebook.answer("top_move", solution("top_move (lesson 7)")).status == "correct"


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
