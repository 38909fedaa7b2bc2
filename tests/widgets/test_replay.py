import gzip
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import crossword as cw
from crossword.files import TEXT_LIMIT
from tests.support import PLAYERS_FILES, ROOT
from tests.widgets.user import User, walk

SAMPLE = ROOT / "data" / "games" / "corner.gcg"


def reviewing(path=SAMPLE):
    return User(cw.reviewer()).fill("or a path", str(path)).click("Open")


def test_each_frame_shows_the_table_at_that_moment():
    user = User(cw.replay(cw.Game(seed=1).play("8H TEUGH").play("exchange B").play("pass")))
    assert "86 tiles in the bag" in user.read("players")
    assert "81 tiles in the bag" in user.click("Next").read("players")
    assert "".join(user.tiles("new").values()) == "TEUGH"
    assert "exchange B" in user.pick(1).verdict
    user.tool.go_to(99)
    assert user.read("readout") == "3 of 3"
    assert "Tile by tile" in user.press("Home", "ArrowRight").click("Score").read("panel")


def test_playing_stops_at_the_end_and_two_views_do_not_double_its_speed():
    user = User(cw.replay(cw.Game(seed=1).play("pass").play("pass"))).click("Play")
    _, tick = user.view[2]["later"]
    assert user.send(tick).send(tick).read("readout") == "1 of 2"
    assert user.send(user.view[2]["later"][1]).view[2]["later"] is None


def test_there_is_a_still_picture_for_when_no_kernel_runs():
    bundle, _ = cw.replay(cw.Game(seed=1))._repr_mimebundle_()
    assert "<table" in bundle["text/html"]
    assert bundle["text/plain"] == "<Replay widget>"


@pytest.mark.parametrize("tool", [cw.replay, cw.review])
def test_colab_is_told_how_to_draw_a_tool(tool, monkeypatch):
    widgets = SimpleNamespace(_installed_url="manager.js")
    colab = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=widgets)
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    _, metadata = tool(cw.Game(seed=1))._repr_mimebundle_()
    assert [*metadata.values()] == [{"colab": {"custom_widget_manager": {"url": "manager.js"}}}]


def test_every_alternative_is_drawn_on_the_board_as_it_stood_with_that_rack():
    user = reviewing()
    marks = [each for each in walk(user.view) if each[0] == "rect"]
    for frame, judged in enumerate(cw.review(user.tool.state.game), 1):
        user.send(marks[frame][2]["click"])
        moves, position = user.tool.state.alternatives, judged.turn.position
        assert {judged.best, judged.turn.move, judged.missed_bingo} - {None} <= set(moves)
        for index, move in enumerate(moves):
            assert user.pick(index).rows[index].startswith(str(move))
            assert user.tiles().keys() == set(map(str, position.board.place(move).tiles))
        user.find(f"Rack: {' '.join(position.rack).replace('?', 'blank')}", "div")


def test_a_turn_opens_in_the_solver_and_the_review_waits():
    user = reviewing().click("Next", "Next", "Next", "Open in the solver")
    assert user.tool.state.above.setup.position == cw.read_game(SAMPLE).turns[2].position
    assert user.rows
    assert user.press("x").click("Back to the review").read("readout").startswith("3 of")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a GCG record"),
        (b">a: AB 8H\n", "line 1"),
        (b"\x1f\x8bx", "damaged"),
        (b"x" * (TEXT_LIMIT + 1), "larger than"),
    ],
    ids=["empty", "broken", "gzip", "large"],
)
def test_a_broken_file_clears_the_review_and_each_file_is_named(data, said):
    user = User(cw.reviewer()).upload("good.gcg.gz", gzip.compress(SAMPLE.read_bytes()))
    assert "good.gcg.gz: Scrabble" in user.read("aside")
    assert user.upload("bad.gcg", data).verdict.startswith("bad.gcg: ")
    assert said in user.verdict
    assert not user.having("chart")


def test_a_missing_file_clears_it_too():
    user = reviewing().fill("or a path", "missing.gcg").click("Open")
    assert "missing.gcg" in user.verdict
    assert not user.having("chart")


def test_other_rules_come_from_the_same_menu_as_elsewhere():
    user = reviewing().click("Rules").fill("Rules", "wwf")
    assert "other points than the wwf rules give" in user.verdict


def test_a_record_whose_list_is_missing_is_reviewed_with_the_usual_one():
    user = User(cw.reviewer()).upload("game.gcg", b"#lexicon NWL23\n" + SAMPLE.read_bytes())
    assert "word list enable" in user.read("aside")
    assert "NWL23" in user.verdict
    assert "Rules tab" in user.verdict


def test_a_saved_game_is_reviewed_with_its_own_word_list():
    Path("mine.txt").write_text("at\nta\n")
    User(cw.play_against()).click("Rules").fill("Word list", "mine.txt").click("New game", "Save")
    assert "word list mine.txt" in reviewing("my-game.gcg").read("aside")
    Path("mine.txt").unlink()
    User(cw.play_against()).fill("File", "plain.gcg").click("Save")
    assert "names no word list" not in reviewing("plain.gcg").verdict
    assert "mine.txt, which can't be found" in reviewing("my-game.gcg").verdict


def test_the_summary_has_the_scores_in_place_of_the_chances():
    user = reviewing()
    assert user.read("chart").startswith("Chance of winning")
    assert user.click("Summary").read("chart").startswith("Scores")
    assert len(user.having("chart")) == 1


def test_other_rules_or_words_keep_the_turn_and_another_file_does_not():
    user = reviewing().click("Next", "Next", "Next", "Rules")
    assert "say which rules" in user.fill("Rules", "wwf").verdict
    assert user.fill("Rules", "scrabble").read("readout").startswith("3 of")
    assert "judged by enable" in user.verdict
    assert "absent.txt" in user.fill("Word list", "absent.txt").press("Home").verdict
    assert user.fill("Your lists", "enable").read("readout").startswith("3 of")
    assert user.click("Open").read("readout").startswith("0 of")


@pytest.mark.parametrize("rules", ["", "scrabble"])
def test_a_record_is_reviewed_with_the_kept_list_that_it_names(kept_list, rules):
    record = b"#player1 a A\n#player2 b B\n#lexicon NWL23\n>a: EHLLOQI 8G QI +22 22\n"
    user = User(cw.reviewer()).fill("Rules", rules).upload("game.gcg", record)
    assert "NWL23.txt and the leaves NWL23.leaves.txt" in user.read("aside")
    assert "HELLO" in user.click("Next").verdict
    assert "list enable" in user.click("Rules").fill("Your lists", "enable").read("aside")
    assert "NWL23.txt" in user.upload("another.gcg", record).read("aside")


def test_a_record_whose_list_is_missing_says_so_and_so_does_its_solver():
    record = b"#player1 a A\n#player2 b B\n#lexicon CSW21\n>a: EHLLOQI 8G QI +22 22\n"
    user = User(cw.reviewer()).upload("game.gcg", record)
    assert "'CSW21', which you don't have" in user.verdict
    assert "not in the list" not in user.click("Next").verdict
    assert "'CSW21', which is not among" in user.click("Open in the solver").verdict
    assert user.click("Rules").fill("Your lists", "enable").click("Plays").rows


def test_a_note_is_whole_and_control_characters_are_written_out():
    note = "word " * 300 + "\u202eend"
    record = f"#player1 a A\u202eB\x1b\n#player2 b B\n>a: EHLLOAB 8D HELLO +24 24\n#note {note}\n"
    user = User(cw.reviewer()).upload("a\u2067.gcg", record.encode()).click("Next")
    assert user.read("note") == "Note: " + "word " * 300 + r"\u202eend"
    assert user.verdict.startswith(r"A\u202eB\x1b: ")
    assert user.read("aside").startswith(r"a\u2067.gcg")
    assert user.read("name").startswith(r"A\u202eB\x1b")
    assert "\u202e" not in cw.review(user.tool.state.game)._repr_mimebundle_()[0]["text/html"]


def test_a_field_for_a_path_says_where_it_starts():
    assert User(cw.reviewer()).read("folder").startswith(f"Paths start from {Path.cwd()}")


def test_part_of_a_rack_does_not_reach_the_solver():
    replay = cw.replay(cw.read_game(PLAYERS_FILES / "tiles-played-only.gcg"))
    for frame, rack in (2, ""), (21, "ENSTX"):
        state = replay.state.go_to(frame).open_in_solver()
        assert state.above.setup.position.rack == rack
