import shutil
from pathlib import Path

import pytest

import crossword as cw
from tests.support import ROOT
from tests.widgets.user import User

SAMPLES = ROOT / "tests" / "samples"
FILE = Path("my-game.gcg")
RECORD = """#player1 a Ann
#player2 b Bo
#club Ours
>a: ACT 8H CAT +10 10
#note Hm.
>b: S 8H ...S +6 6
"""


def playing(opponent=cw.greedy, seed=1, turns=0, **options):
    user = User(cw.play_against(opponent, seed=seed, **options))
    return user.click(*["Hint", "Play"] * turns)


def short_words():
    words = [word for word in cw.Rules.load().lexicon if len(word) < 4]
    Path("short.txt").write_text("\n".join(words))
    return words


def test_the_same_game_is_saved_again_with_no_question():
    user = playing().click("Save", "Hint", "Play", "Save").fill("Opponent", "equity")
    assert user.click("Pass", "Save", "Save").verdict == "Saved to my-game.gcg."
    assert cw.read_game(FILE) == user.tool.game


@pytest.mark.parametrize(
    "steps",
    [
        ["New game"],
        ["Resume", "Take back"],
        ["Take back", "Pass"],
        ["New game", "Save", "Save"],
        ["New game", "Save", "Cancel"],
    ],
)
def test_another_game_is_replaced_only_after_a_question(steps):
    user = playing(turns=1).click("Save")
    before = FILE.read_bytes()
    assert "holds another game" in user.click(*steps, "Save").verdict
    assert FILE.read_bytes() == before
    user.click("Replace it")
    assert cw.read_game(FILE) == user.tool.game


@pytest.mark.parametrize("content", [b"precious", b"\0\1", b"#player1 a A\n"])
def test_nor_is_any_other_file(content):
    FILE.write_bytes(content)
    assert "holds another game" in playing().click("Save").verdict
    assert FILE.read_bytes() == content


def test_a_game_comes_back_with_its_opponent_rules_words_and_bag():
    short_words()
    Path("mine.toml").write_text('based_on = "wwf11"\nbingo = 7')
    user = playing().click("Rules").fill("Rules file", "mine.toml").fill("Word list", "short.txt")
    user.fill("Opponent", "equity").click("New game", "Hint", "Play", "Exchange").press(
        user.rack[0]
    )
    user.click("Exchange", "Save")
    later = playing(cw.beginner, seed=5).click("Resume", "Rules")
    shown = [later.value(label) for label in ("Opponent", "Rules file", "Word list")]
    assert shown == ["equity", "mine.toml", "short.txt"]
    assert later.tool.state.history == user.tool.state.history
    for each in (user, later):
        each.click("Hint", "Play")
    assert later.tool.game == user.tool.game


def test_a_game_under_home_rules_with_a_named_list_is_saved_again_with_no_question():
    Path("NWL23.txt").write_text("\n".join(short_words()))
    Path("club.toml").write_text('based_on = "scrabble"\nbingo = 40')
    user = playing().click("Rules").fill("Rules file", "club.toml").fill("Word list", "NWL23.txt")
    user.click("New game", "Pass", "Save")
    assert playing().click("Resume", "Pass", "Save").verdict == "Saved to my-game.gcg."
    Path("club.toml").write_text('based_on = "scrabble"\nbingo = 41')
    assert "played as club, with the word list NWL23" in playing().click("Resume").verdict


def test_a_word_list_that_has_changed_or_moved_is_not_passed_over():
    words = short_words()
    user = playing().click("Rules").fill("Word list", "short.txt").click("New game", "Pass", "Save")
    Path("short.txt").write_text("\n".join(words[1:]))
    later = playing().click("Resume")
    assert "short.txt, which can't be found as it was" in later.verdict
    assert not later.tool.game.turns
    Path("moved.txt").write_text("\r\n".join(reversed(words)).lower())
    later.click("Rules").fill("Word list", "moved.txt").click("Resume")
    assert later.tool.game.board.rows == user.tool.game.board.rows
    assert later.tool.game.rules.lexicon.name == "moved.txt"


def test_rules_and_a_strategy_from_the_notebook_are_found_if_they_are_given_again():
    def mine(position):
        return "pass"

    rules = cw.Rules.load("wwf", words=short_words())
    game = playing(mine, rules=rules, turns=1).click("Save").tool.game
    assert playing(mine, rules=rules).click("Resume").tool.game == game
    later = playing().click("Resume", "Resume anyway")
    assert "mine is not in the Opponent menu here, so greedy takes over" in later.verdict
    assert later.tool.game.names == ("You", "mine")


def test_resume_asks_before_it_drops_an_unsaved_game():
    playing(turns=1).click("Save")
    user = playing(seed=2, turns=1)
    game = user.tool.game
    assert "not finished or saved" in user.click("Resume").verdict
    assert user.tool.game is game


@pytest.mark.parametrize("sample", ["saved-game.gcg", "saved-game-details-1.gcg"])
def test_each_form_of_saved_game_goes_on(sample):
    shutil.copy(SAMPLES / sample, FILE)
    record = cw.read_game(FILE)
    user = playing(cw.beginner, seed=9).click("Resume")
    assert user.verdict == "Resumed against equity: Words With Friends, with the word list enable."
    assert user.tool.game == record
    assert user.click("Take back").tool.game.position == record.turns[-2].position
    assert user.click("Redo", "Hint", "Play", "Save").verdict.startswith("Saved")
    assert playing().click("Resume").tool.game == user.tool.game


def test_anothers_record_keeps_every_line_and_notes_who_went_on():
    FILE.write_text(RECORD)
    user = playing().click("Resume", "Pass", "Save")
    assert user.verdict == "Saved to my-game.gcg."
    assert RECORD in FILE.read_text()
    game = cw.read_game(FILE)
    assert (game.names, game.racks) == (("Ann", "Bo"), user.tool.game.racks)
    ours = ["Played by You in the seat of Ann.", "Played by greedy in the seat of Bo."]
    assert [turn.note for turn in game.turns] == ["Hm.", "", *ours]
    for each in (user, playing(cw.beginner).click("Resume")):
        assert [row.split()[1] for row in each.rows] == ["Ann", "Bo", "You", "greedy"]
        assert "greedy, for Bo" in each.read("players")


def test_a_rack_on_a_line_of_its_own_is_kept_too():
    FILE.write_text(RECORD.replace(">b: S", "#rack2 DEHOSUV\n>b:"))
    assert playing().click("Resume", "Pass", "Save").verdict == "Saved to my-game.gcg."
    assert cw.read_game(FILE).turns[1].position.rack == "DEHOSUV"


def test_a_new_opponent_is_credited_with_its_own_moves_only():
    user = playing(turns=1).fill("Opponent", "equity").click("Pass")
    user.fill("Opponent", "greedy").click("Pass").fill("Opponent", "beginner").click("Save")
    assert cw.read_game(FILE).names == ("You", "greedy")
    for each in (user, playing().click("Resume")):
        assert [row.split()[1] for row in each.rows[1::2]] == ["greedy", "equity", "greedy"]
        assert each.value("Opponent") == "beginner"


def test_an_opponent_that_has_not_moved_gives_up_its_name():
    user = playing().click("Save").fill("Opponent", "equity").click("Pass", "Save")
    assert user.verdict == "Saved to my-game.gcg."
    assert cw.read_game(FILE).names == ("You", "equity")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ann", "Cy"),
        ("b Bo", "b Di"),
        ("Hm.", "Ha."),
        ("#club Ours", "#club Ours\n#lexicon NWL23"),
        ("+6 6\n", "+6 6\n#rack1 JQXZ\n"),
    ],
)
def test_a_record_that_only_has_the_same_moves_is_another_game(old, new):
    FILE.write_text(RECORD)
    user = playing().click("Resume", "Pass")
    FILE.write_text(other := RECORD.replace(old, new))
    assert "holds another game" in user.click("Save").verdict
    assert FILE.read_text() == other


def test_so_is_the_same_deal_against_another_opponent_or_with_other_words():
    def mine(position):
        return cw.greedy(position)

    playing(mine, turns=1).click("Save")
    assert "holds another game" in playing(turns=2).click("Save").verdict
    playing(rules=cw.Rules.load(words=short_words())).click("Save", "Replace it")
    assert "holds another game" in playing().click("Save").verdict


def test_the_answer_replaces_only_the_file_that_was_asked_about():
    for name in (FILE, "other.gcg"):
        Path(name).write_text("precious")
    user = playing().click("Save")
    answer = user.find("Replace it", "button")[2]["click"]
    assert "other.gcg holds another" in user.fill("File", "other.gcg").send(answer).verdict


def test_enter_in_the_file_field_resumes_and_never_saves():
    def enter(user):
        return user.send(user.field("File")[2]["enter"])

    user = playing(turns=1)
    assert "There is no file my-game.gcg" in enter(user).verdict
    assert not FILE.exists()
    game, before = user.click("Save").tool.game, FILE.read_bytes()
    assert enter(playing(seed=2)).tool.game == game
    assert "not finished or saved" in enter(user.click("Pass")).verdict
    assert FILE.read_bytes() == before


def test_a_record_is_resumed_with_the_list_that_it_names(monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSWORD_LISTS", str(tmp_path / "lists"))
    FILE.write_text(f"#lexicon CSW21\n{RECORD}")
    user = playing().click("Resume")
    assert "'CSW21', which is not among your lists" in user.verdict
    assert not user.tool.game.turns
    notes = [turn.note for turn in user.click("Resume anyway", "Pass").tool.game.turns]
    assert ["with the word list enable" in note for note in notes] == [False, False, True, False]

    Path("lists").mkdir()
    Path("lists/CSW21.txt").write_text("\n".join(short_words()))
    user = playing().click("Resume", "Pass", "Save")
    assert user.tool.game.rules.words.name == "CSW21.txt"
    assert playing().click("Resume").tool.game == user.tool.game


def test_a_record_with_unknown_or_unchecked_rules_asks_first():
    FILE.write_text(f"#board-layout club\n{RECORD}")
    assert "the rules 'club', which are not built in" in playing().click("Resume").verdict
    saved = (SAMPLES / "saved-game-version-2.gcg").read_text()
    FILE.write_text(saved.replace('"words_digest": "4', '"words": "'))
    user = playing().click("Resume")
    assert "can't be checked" in user.verdict
    assert not user.tool.game.turns


@pytest.mark.parametrize("sample", ["saved-game-two-descriptions.gcg", "saved-game-version-2.gcg"])
def test_each_version_of_the_description_brings_back_the_bag(sample):
    shutil.copy(SAMPLES / sample, FILE)
    user = playing(cw.beginner, seed=9).click("Resume")
    assert user.verdict == "Resumed against greedy: Words With Friends, with the word list enable."
    assert user.click("Hint", "Play", "Save").verdict.startswith("Saved")
    assert user.tool.game == playing(seed=3, rules="wwf", turns=3).tool.game
    assert FILE.read_text().count("#description") == 1


@pytest.mark.parametrize(
    ("sample", "old", "new"),
    [
        ("saved-game-version-2.gcg", '"seed": ', '"sed": '),
        ("saved-game-version-2.gcg", '"seed": 3', '"seed": "3"'),
        ("saved-game-two-descriptions.gcg", '"seed": ', '"seed '),
    ],
)
def test_details_that_cannot_be_read_cost_only_themselves(sample, old, new):
    FILE.write_text((SAMPLES / sample).read_text().replace(old, new))
    later = playing().click("Resume")
    assert "is damaged" in later.verdict
    assert later.tool.game == cw.read_game(SAMPLES / sample)


def test_what_resume_said_outlasts_the_opponents_reply():
    FILE.write_text("#player1 a Ann\n#player2 b Bo\n>a: ACT 8H CAT +10 10\n")
    user = playing().click("Resume")
    assert len(user.tool.game.turns) == 2
    assert "so greedy takes over" in user.verdict


def test_nobody_takes_over_a_finished_game():
    shutil.copy(ROOT / "data" / "games" / "corner.gcg", FILE)
    assert playing().click("Resume").verdict.startswith("Game over")


def test_a_resumed_record_that_names_no_list_has_no_phonies():
    FILE.write_text("#player1 a Ann\n#player2 b Bo\n>a: QIEERST 8H QI +22\n>b: ADEIOXZ -XZ\n")
    user = playing().fill("File", str(FILE)).click("Resume")
    review = cw.review(user.tool.game)
    assert (review[0].phonies, review.unknown_words) == ((), ("QI",))
    user.fill("File", "again.gcg").click("Save")
    reviewer = User(cw.reviewer()).upload("again.gcg", Path("again.gcg").read_bytes())
    assert "no play is called a phony" in reviewer.verdict


def test_a_kept_list_from_the_menu_comes_back_with_its_leaves(kept_list):
    playing().click("Rules").fill("Your lists", "NWL23").click("New game", "Save")
    user = playing().click("Resume")
    assert user.tool.game.rules.leaves.name == "NWL23.leaves.txt"
    assert user.click("Rules").value("Your lists") == "NWL23"
