import json
import threading

import pytest

import crossword as cw
from tests.widgets.user import User, text_of, walk


def playing(opponent=cw.greedy, seed=1, **options):
    """With seed 1 the rack is AEGHITU, and with seed 0 it is ABGITU?."""
    return User(cw.play_against(opponent, seed=seed, **options))


def passer(position):
    return "pass"


def test_the_score_or_the_refusal_shows_before_committing():
    user = playing().square("H8").press(*"hg")
    assert "HG is not a word" in user.verdict
    assert not user.press("Enter").tool.game.turns
    assert "no Z" in user.press("Backspace", "z").verdict
    assert "gap at J8" in user.press("u").square("K8").press("g").verdict
    assert "8H HUG scores 14" in user.press("Escape", *"hug").verdict
    game = user.press("Enter").tool.game
    assert [turn.player for turn in game.turns] == [0, 1]
    assert user.tiles("last").keys() == set(map(str, game.turns[1].move.placed))
    assert user.read("latest").startswith(f"Last move: greedy, {game.turns[1].move} for")
    assert user.rows[0] == "1 You 8H HUG 14 14"
    unseen = 100 - 7 - len(game.board.tiles)
    assert f"{unseen} tiles unseen" in user.click("Unseen").read("panel")


def test_tiles_are_dragged_clicked_and_taken_back_one_by_one():
    user = playing().drag(3, "H8").drag(6, "I8").drag(2, "K8").drag("K8", "J8")
    assert (user.rack, user.tiles()) == ("AE..IT.", {"H8": "H", "I8": "U", "J8": "G"})
    assert user.drag("J8", 0).rack == "GAE.IT."
    assert user.square("I8").rack == "GAE.ITU"
    assert user.drag(5, 1).rack == "GTAE.IU"
    user.click("A").square("I8").click("T").square("J8")
    assert "8H HAT scores 12" in user.verdict
    assert user.click("Play").rack.startswith("GEIU")
    assert "H8 already has a tile" in user.drag(0, "H8").verdict


def test_a_blank_asks_for_its_letter():
    user = playing(seed=0).square("H8").click("blank")
    assert "Which letter" in user.read("picker")
    assert not user.press("Escape").having("picker")
    user.click("blank").press("e").click("T").drag(0, "K8").drag("H8", 6).drag(6, "H8").click("Z")
    assert user.tiles("blank") == {"H8": "blank Z"}
    assert "blank stands in for Q" in user.press("Escape", "q").verdict


def test_a_question_mark_needs_a_blank():
    user = playing().press("?")
    assert (user.verdict, user.having("picker")) == ("Your rack has no blank.", [])
    user = playing(seed=0).press("?", "e")
    assert user.press("?").verdict == "Your rack has no more blank."
    assert user.press("ArrowLeft", "?", "o").tiles() == {"H8": "blank O"}


def test_shift_without_a_blank_gives_the_real_tile():
    assert playing().press(*"HAT").tiles() == {"H8": "H", "I8": "A", "J8": "T"}


@pytest.mark.parametrize(("start", "keys"), [("H8", "hate"), ("H8", "e"), ("J8", "te")])
def test_a_word_is_typed_whole_or_without_the_boards_letters(start, keys):
    user = playing(passer).press(*"hat", "Enter").square(start).press(*keys)
    assert "8H HATE scores 7" in user.verdict


def test_exchanging_by_click_by_drag_and_by_key():
    user = playing(passer).click("Exchange", "G", "H", "Keep G").drag(6, ["aside"]).press("a")
    assert user.rack == ".EG.IT."
    assert user.drag(["aside", 0], 0).rack == "AEG.IT."
    assert str(user.click("Exchange").tool.game.turns[0].move) == "exchange HU"


def test_a_hint_is_laid_out_and_not_played():
    seen = set()
    user = playing(passer, seed=next(s for s in range(99) if wants_exchange(s)))
    for _ in range(3):
        game = user.tool.game
        assert user.click("Hint").tool.game is game
        assert user.click("Play").tool.game.turns[-2].move == cw.equity(game.position)
        seen.add(type(cw.equity(game.position)))
    assert seen == {cw.Play, cw.Exchange}


def wants_exchange(seed):
    return isinstance(cw.equity(cw.Game(seed=seed).position), cw.Exchange)


def test_a_second_click_on_pass_is_not_a_second_pass():
    user = playing()
    click = user.find("Pass", "button")[2]["click"]
    assert len(user.send(click).send(click).tool.game.turns) == 2


def test_tiles_are_tried_and_a_move_is_taken_back_while_the_bot_thinks():
    go_on = threading.Event()
    user = playing(lambda position: go_on.wait() and "pass")
    user.patient, start = False, user.tool.game
    assert "lambda is thinking" in user.click("Pass").press(*"hug").verdict
    assert "not your turn" in user.press("Enter").verdict
    user.click("Take back")
    go_on.set()
    user.tool.wait()
    assert user.tool.game is start


def test_without_threads_thinking_is_shown_and_then_the_reply(no_threads):
    user, shown = playing(), []
    user.tool.observe(lambda change: shown.append(text_of(json.loads(change.new)[1])), "page")
    assert len(user.click("Pass").tool.game.turns) == 2
    assert ["is thinking" in page for page in shown] == [True, False]


@pytest.mark.parametrize(
    "opponent", [lambda p: "8H ZZZ", lambda p: int(p.rack), lambda p: exit(p.rack), lambda p: None]
)
def test_a_failing_opponent_keeps_its_rack_hidden_and_can_be_replaced(opponent):
    user = playing(opponent).click("Pass")
    assert "Your opponent failed" in user.verdict
    assert user.tool.game.racks[1] not in user.tool.page
    game = user.fill("Opponent", "greedy").tool.game
    assert (len(game.turns), game.names) == (2, ("You", "greedy"))


def test_a_strategy_with_a_built_in_name_does_not_hide_the_built_in_one():
    user = playing(cw.make_champion(rollouts=0))
    assert user.tool.game.names == ("You", "champion (yours)")
    assert user.tool.state.opponents["champion"] is cw.champion


def test_a_review_in_mid_game_hides_the_opponents_tiles():
    user = playing(lambda position: f"exchange {position.rack[:3]}").click("Pass", "Review")
    assert "exchange 3 for 0 Skipped" in user.click("Next", "Next").verdict
    assert user.click("Open in the solver").value("Rack") == ""
    user.click("Back to the review", "Back to the game", "New game", "Start a new game")
    assert not user.tool.game.turns
    assert "Best moves" not in user.tool.page


def test_a_new_game_takes_the_menus_rules():
    user = playing().click("Rules").fill("Rules", "french")
    assert "give yours as the Word list" in user.click("New game").verdict
    assert user.fill("Word list", "missing.txt").value("Word list") == "missing.txt"
    assert "missing.txt" in user.click("New game").verdict
    user.fill("Rules", "wwf11")
    assert user.tool.game.rules.name == "scrabble"
    assert user.click("New game").tool.game.rules.name == "wwf11"


def spanish_with(wanted):
    rules = cw.Rules.load("spanish", words=["la"])
    racks = ((seed, rules.read_rack(cw.Game(rules, seed=seed).racks[0])) for seed in range(9999))
    seed = next(s for s, rack in racks if wanted(set(map(rules.alphabet.label, rack))))
    return playing(passer, seed, rules=rules).click("Exchange")


def set_aside(user):
    return sorted(each[1]["aria-label"][5:] for each in user.having("tray")[0][3])


@pytest.mark.parametrize(
    ("keys", "tiles"), [("ch", ["CH"]), ("[ch]", ["CH"]), ("c]h", ["C", "H"]), ("chc", ["C", "CH"])]
)
def test_a_long_tile_is_typed_for_an_exchange(keys, tiles):
    assert set_aside(spanish_with({"C", "H", "CH"}.issubset).press(*keys)) == tiles


def test_also_when_the_rack_lacks_its_first_letter():
    user = spanish_with(lambda rack: rack & {"R", "RR"} == {"RR"})
    assert set_aside(user.press("r", "r")) == ["RR"]
    assert "has no R" in user.press("r").verdict


def test_a_refusal_does_not_hide_the_end_of_the_game():
    go_on = threading.Event()
    go_on.set()
    user = playing(lambda position: go_on.wait() and "pass").click("Pass", "Pass")
    go_on.clear()
    user.patient = False
    assert "not your turn" in user.click("Pass").press("Enter").verdict
    go_on.set()
    user.tool.wait()
    assert user.verdict.startswith("Game over")


def test_a_blank_is_marked_in_the_sums_too():
    user = playing(seed=0).press(*"Lab", "Enter", "Escape").click("Review", "Next", "Score")
    assert [text_of(each) for each in walk(user.having("panel")[0]) if each[0] == "u"] == [*"lll"]
    [sums] = playing(seed=0).press(*"Lab").having("sums")
    assert [text_of(each) for each in walk(sums) if each[0] == "u"] == [*"ll"]


def test_an_action_that_breaks_is_still_answered():
    user = playing().click("Pass", "Review")
    with pytest.raises(ValueError, match="nowhere"):
        user.send(["go_to", "nowhere"])
    assert user.verdict.startswith("That could not be done")
    assert "pass" in user.click("Next").verdict
