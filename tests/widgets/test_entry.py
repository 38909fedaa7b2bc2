"""Entering a game from its score sheet."""

from pathlib import Path

import pytest

import crossword as cw
from tests.formats.records import SAMPLE
from tests.widgets.user import User


def entering():
    return User(cw.reviewer()).click("Enter a game")


def add(user, *turns):
    for turn in turns:
        rack, _, move = turn.partition(":")
        user.fill("Rack", rack).fill("Move", move).click("Add")
    return user


def saved(user):
    assert user.click("Save").verdict == "Saved to entered-game.gcg."
    return cw.read_game("entered-game.gcg")


def test_a_whole_game_is_saved_as_it_was_played(equity_game):
    user = entering().fill("First player", "Ann Lee")
    add(user, *(f"{turn.rack.lower()}:{turn.move}" for turn in equity_game.turns))
    assert user.verdict.startswith("Game over: Ann Lee 474, Player 2 384.")
    assert saved(user).events == equity_game.events
    user.click("Players").fill("Last rack", "home").fill("Overtime 2", "-10")
    assert saved(user).scores == (471, 371)
    assert "already over" in add(user, ":pass").verdict


def test_tiles_can_be_typed_tapped_or_dragged():
    user = entering().square("H8").press(*"cAt")
    assert (user.value("Move"), user.press("Enter").rows) == ("8H CaT", ["1 Player 1 8H CaT 8 8"])
    user.square("J8", "J8").click("T", "O").drag(["letter", "E"], "J11")
    assert "gap at J10" in user.click("Add").verdict
    assert user.drag("J11", "J10").click("Add").rows[1] == "2 Player 2 J8 TOE 5 5"


def test_challenges_reach_the_file():
    user = add(entering(), "AEINRST:8D TRAISEN")
    assert "lacks TRAISEN" in user.verdict
    add(user.fill("Challenge", "off"), ":8H CAT").fill("Challenge", "turn")
    add(user, ":8H CATS").fill("Challenge", "5").click("Pass")
    told = ["8D TRAISEN (withdrawn)", "8H CAT", "lost challenge", "8H CATS", "challenge", "pass"]
    game = saved(user)
    assert (list(map(str, game.events)), game.scores) == (told, (0, 21))


def test_a_correction_that_breaks_a_later_turn_loses_nothing():
    user = add(entering(), ":8H CAT", ":8H CATS", ":K8 SO").pick(0)
    assert (user.value("Move"), len(user.tiles())) == ("8H CAT", 3)
    user.fill("Move", "H8 CAT").click("Change")
    assert user.verdict.startswith("Turn 2 no longer fits") and len(user.rows) == 3
    assert "turn 2 first" in user.click("Save").verdict
    assert user.click("Undo").rows[2] == "3 Player 1 K8 SO 2 12"
    user.pick(1).click("Insert before").fill("Move", "-qv").click("Add")
    assert user.rows[2].startswith("3 Player 1 8H CATS")
    assert user.pick(1).click("Delete").rows[2] == "3 Player 1 K8 SO 2 12"


@pytest.mark.parametrize(
    ("turn", "points", "said"),
    [
        (":", "", "Type the move"),
        (":8A CAT", "", "must cover the centre"),
        ("ABC:8H CAT", "", "which the rack ABC lacks"),
        ("ABCDEFGH:pass", "", "the most is 7"),
        (":-9", "", "a rack holds 7"),
        (":8H CAT", "ten", "whole number"),
        (":pass", "4", "scores nothing"),
    ],
)
def test_a_bad_line_is_refused_and_stays_to_be_mended(turn, points, said):
    user = add(entering().fill("Points", points), turn)
    assert said in user.verdict and not user.rows
    assert f"{user.value('Rack')}:{user.value('Move')}" == turn


def test_points_that_were_miscounted_at_the_table_stand():
    user = add(entering().fill("Points", "12"), ":8H CAT")
    assert "recorded as 12, and scores 10" in user.verdict
    with pytest.warns(cw.CrosswordWarning):
        assert saved(user).scores == (12, 0)


def test_save_asks_only_before_it_replaces_what_it_did_not_write():
    user = add(entering(), ":8H CAT")
    saved(user)
    assert len(saved(add(user, ":pass")).turns) == 2
    Path("entered-game.gcg").write_text("mine")
    assert "already there" in user.click("Save").verdict
    assert Path("entered-game.gcg").read_text() == "mine"
    assert "Saved" in user.click("Replace it").verdict


def test_a_sheet_outlasts_leaving_it_and_two_restarts():
    user = entering().click("Rules").fill("Rules", "wwf11").click("Score sheet")
    rows = add(user.fill("Second player", "Bo"), "ACEST:6F CAT", ":-3").rows
    assert user.click("Back to the review", "Enter a game").rows == rows
    for turns in 3, 4:
        user = entering()
        assert f"Bo 0, after {turns - 1} moves" in user.read("earlier")
        assert user.click("Continue").rows[:2] == rows
        assert len(user.click("Pass").rows) == turns
    assert len(user.click("New sheet").having("earlier")) == 1


def test_a_sheet_that_cannot_be_autosaved_says_so_and_is_not_dropped_unasked(tmp_path):
    (tmp_path / "data").write_text("in the way")
    user = add(entering(), ":8H CAT")
    assert "not being autosaved" in user.read("problem")
    assert "would be lost" in user.click("New sheet").verdict


def test_a_record_is_corrected_with_its_title_notes_and_list():
    text = "#title The final\n#lexicon NWL23\n" + SAMPLE.read_text("utf-8")
    Path("old.gcg").write_text(text, "utf-8")
    user = User(cw.reviewer()).fill("or a path", "old.gcg").click("Open", "Correct", "Players")
    user.fill("First player", "Cy").click("Save", "Replace it")
    old, new = cw.read_game(SAMPLE), cw.read_game("old.gcg")
    assert [(str(e), e.scores, e.note) for e in new.events] == [
        (str(e), e.scores, e.note) for e in old.events
    ]
    assert new.names[0] == "Cy" and new.rules.words.name == "NWL23"
    assert "#title The final\n" in Path("old.gcg").read_text("utf-8")
    assert "NWL23" in user.click("Review").verdict


def test_correcting_another_game_asks_before_it_drops_a_sheet_that_is_in_no_file():
    user = add(entering(), ":8H CAT", ":8H CATS").pick(0).fill("Move", "H8 CAT").click("Change")
    user.click("Back to the review").upload("other.gcg", SAMPLE.read_bytes())
    assert "would be lost" in user.click("Correct").verdict
    assert len(user.click("Cancel", "Enter a game").rows) == 2


def test_a_corrected_game_of_the_table_goes_on_with_its_racks_bag_and_rule():
    table = User(cw.play_against(cw.greedy, seed=1)).click("Rules").fill("Challenges", "five")
    before = table.click("Hint", "Play", "Save").tool.game
    user = User(cw.reviewer()).fill("or a path", "my-game.gcg").click("Open", "Correct")
    assert user.value("Rack") == before.racks[0]
    user.click("Players").fill("Second player", "Zed").click("Save", "Replace it")
    assert "Zed" in user.click("Back to the review").read("players")
    after = User(cw.play_against()).click("Resume").tool.state
    assert (after.game.racks, after.game._bag, after.challenges) == (
        before.racks,
        before._bag,
        "five",
    )


def test_continuing_brings_back_the_choices_and_no_rack_that_was_not_typed():
    user = add(entering(), ":8H CAT", ":8H CATX").click("Players").fill("Last rack", "home")
    user.click("Rules").fill("Your lists", "enable")
    for word in "COT", "CUT":
        user = entering().click("Continue").pick(0).fill("Move", f"8H {word}").click("Change")
        assert f"lacks {word}X" in user.verdict
        assert user.click("Players").value("Last rack") == "home"
    assert cw.review(saved(user), quick=True)[1].phonies == ("CUTX",)


def test_a_pass_that_was_typed_outlasts_a_change_of_mind_about_a_challenge():
    user = add(entering(), ":8H CAT", "ABCDEFG:pass", ":8H CATS")
    rows = user.rows
    assert user.pick(0).fill("Challenge", "turn").pick(0).fill("Challenge", "").rows == rows
    assert (
        "changes hands"
        in user.pick(2)
        .fill("Challenge", "turn")
        .click("Pass")
        .pick(2)
        .fill("Challenge", "")
        .verdict
    )
    user = add(entering(), ":8H CAT").fill("Challenge", "turn")
    assert not user.pick(0).click("Delete").rows


def test_a_rack_that_the_set_cannot_hold_is_pointed_out():
    assert "more Z than the set has" in add(entering(), "ZZZQCAT:8H CAT").verdict


def test_the_move_that_a_verdict_names_is_listed():
    user = add(entering(), "AEINRST:8D TRAISEN").click("Review", "Next")
    other = user.tool.state.above.above.review[0].comparison.other.move
    assert any(row.startswith(str(other)) for row in user.rows)
