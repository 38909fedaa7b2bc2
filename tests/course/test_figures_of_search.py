"""The live figures of lessons 7, 8 and 10: what they show, and whose code they run."""

import pytest

import crossword as cw
from crossword.course.finished.player import tables_for
from crossword.course.live_figures.graph_merger import GraphMerger
from crossword.course.live_figures.leave_picker import LeavePicker
from crossword.course.live_figures.mask_explorer import MaskExplorer
from tests.course.readers import Notebook, other_form, solution

FEW = ["BAT", "BATH", "BATS", "CAT", "CATS", "COT", "COTS", "CUT", "CUTS"]
TERMS = {"S": 8, "Q": -10, "U": -5, "QU": 18, "SS": -9}
SIGNATURE = "frozenset((letter, id(child)) for letter, child in node.items())"


def player_with(lesson, name, cell):
    notebook = Notebook(lesson)
    notebook.answer(name, cell)
    return notebook.player


def changed(name, old, new):
    assert old in solution(name)
    return solution(name).replace(old, new)


def test_twins_merge_one_pair_at_a_time_from_the_far_end():
    merger = GraphMerger(Notebook(7).player, FEW)
    frames = merger.state.frames
    assert [len(set(frame.now.values())) for frame in frames] == list(range(16, 7, -1))
    assert [frames[i].pair for i in (0, 4, 7)] == [("BATH", "BATS"), ("CAT", "COT"), ("CA", "CU")]
    assert "Each has a tick, and goes by S to the very same node" in frames[4].story
    assert frames[-1].tone == "good"
    assert "8 nodes, 11 edges" in merger.still() and "CA = CO = CU" in merger.still()
    assert "package's make_dawg" in merger.page


def test_a_graph_of_another_kind_merges_in_the_same_way():
    ours = GraphMerger(Notebook(7).player, FEW)
    theirs = GraphMerger(player_with(7, "make_dawg", other_form("make_dawg")), FEW)
    assert theirs.state.frames == ours.state.frames
    assert "and your make_dawg." in theirs.page


@pytest.mark.parametrize(
    ("signature", "merges", "said"),
    [
        ("id(node) if len(node) > 1 or '$' not in node else 0", 4, "at 12 nodes, but 8 are enough"),
        ("frozenset(node)", 4, "the one after BA has T, TH, TS"),
        ("len(node)", 0, "loses words"),
        ("1 / 0", 0, "ZeroDivisionError"),
        ("[0 for _ in iter(lambda: 'BATH' in words, False)] and 0", 0, "did not finish"),
    ],
)
def test_it_shows_what_a_wrong_make_dawg_did(signature, merges, said):
    player = player_with(7, "make_dawg", changed("make_dawg", SIGNATURE, signature))
    merger = GraphMerger(player, FEW)
    merger.act("go_to", 99)
    assert merger.state.last == merges
    for shown in merger.page, merger.still():
        assert said in shown and "has not passed" in shown


def test_a_fault_that_the_lessons_words_hide_is_not_praised_and_other_words_show_it():
    no_tick = SIGNATURE.replace("items())", "items() if letter != '$')")
    merger = GraphMerger(player_with(7, "make_dawg", changed("make_dawg", SIGNATURE, no_tick)), FEW)
    assert merger.state.frames[-1].tone == "warning"
    assert "your make_dawg failed its check" in merger.still()
    for words in "A AT TT", "AT I IT":  # a tick that is added, and one that is lost
        merger.act("type_words", words)
        last = merger.state.frames[-1]
        assert "merges two nodes whose endings differ" in last.story
        assert set(last.pair) == {"A", words[-2]}


def test_a_wrong_trie_is_named():
    player = player_with(7, "make_trie", changed("make_trie", "setdefault(letter, {})", "copy()"))
    assert "Your make_trie loses words" in GraphMerger(player, FEW).page


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" ", "Type a word"),
        ("at <b>", "is not a letter"),
        ("A$", "is not a letter"),
        ("BACKBENCHER", "up to 9 letters"),
        ("A B C D E F G H", "7 branches"),
    ],
)
def test_words_that_cannot_be_drawn_leave_the_picture_as_it_was(text, said):
    merger = GraphMerger(Notebook(7).player, FEW)
    merger.act("step", 3)
    merger.act("type_words", text)
    assert said in merger.page
    assert (merger.state.typed, merger.state.words, merger.state.frame) == (text, FEW, 3)
    merger.act("type_words", "ёж, уж")
    assert (merger.state.refusal, merger.state.frame, merger.state.last) == ("", 0, 2)


def explorer_of(player):
    rules = cw.Rules.load(words=cw.Lexicon(["at", "ax", "as", "to", "so"]))
    return MaskExplorer(player, tables_for(rules), word="a", rack="TX")


def test_the_three_masks_follow_what_is_typed():
    explorer = explorer_of(Notebook(8).player)

    def after(name, text):
        explorer.act("type_in", name, text)
        return "".join(explorer.state.letters)

    assert [after("above", ""), after("below", "O"), after("rack", "?")] == ["TX", "T", "ST"]
    assert after("word", "<é 7>") == "ST" and "is not a letter" in explorer.page
    assert after("word", "zz") == "" and "no word goes on from ZZ" in explorer.page


def test_a_tile_that_fits_is_placed_and_taken_back():
    explorer = explorer_of(Notebook(8).player)
    start = explorer.state.typed
    for key in "S", "ArrowLeft", "x":
        explorer.act("press", key, False, False)
    assert explorer.state.typed == {"word": "aX", "rack": "T", "above": "", "below": ""}
    assert "AX is a word" in explorer.page
    explorer.act("take_back")
    assert explorer.state.typed == start


@pytest.mark.parametrize(
    ("body", "said"),
    [("grid * 0 + (1 << 24), grid", "goes on with X."), ("grid[99, 99], grid", "IndexError")],
)
def test_the_squares_mask_is_the_readers(body, said):
    cell = f"@njit\ndef cross_checks(grid, tables):\n    return {body}"
    explorer = explorer_of(player_with(8, "cross_checks", cell))
    assert said in explorer.page and "your cross_checks" in explorer.still()


def test_the_picker_opens_on_the_best_leave_and_accounts_for_it():
    picker = LeavePicker(Notebook(10).player, "suqs", TERMS)
    assert list(picker.state.points.items()) == [("QU", 18), ("Q", -10), ("S", 8), ("U", -5)]
    assert "Keeping QSU is worth +11.0" in picker.still()
    picker.act("toggle", 2)
    assert picker.state.verdict == ("Keeping QSSU is worth +10.0", "This rack has 1 better leave.")
    assert picker.state.points["S × 2"] == 16
    picker.act("press", "s", False, False)
    assert "Keeping QU is worth +3.0" in picker.page


def test_the_smallest_terms_share_a_bar_and_a_pass_is_not_the_best_leave():
    picker = LeavePicker(Notebook(10).player, "ABCDEFG", dict.fromkeys([*"ABCDEFG", "AB", "AC"], 1))
    assert picker.state.kept == 0b0111111
    picker.act("toggle", 6)
    assert picker.state.points["2 more"] == 2
    assert "only a pass" in picker.page


@pytest.mark.parametrize("text", ["<b>1", "ABCDEFGH", "QQ"])
def test_a_rack_that_cannot_be_is_refused_and_the_last_one_stays(text):
    picker = LeavePicker(Notebook(10).player, "QU", TERMS)
    picker.act("type_rack", text)
    assert picker.state.refusal
    assert (picker.state.typed, picker.state.rack, picker.state.kept) == (text, "QU", 3)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("[terms.get(each, 0) for each in subsets(rack)]", "but the terms add up to +3.0"),
        ("[0]", "IndexError"),
    ],
)
def test_the_worth_is_the_readers(body, said):
    player = player_with(10, "leave_table", f"def leave_table(rack, terms):\n    return {body}")
    picker = LeavePicker(player, "QU", TERMS)
    assert said in picker.page and "your leave_table" in picker.still()
