import threading
from pathlib import Path

import pytest

import crossword as cw
from crossword.widgets.position_solver import results, state
from crossword.widgets.shell.screen import sentence
from tests.formats.records import LINE
from tests.support import board_with, oracle, sample_position
from tests.widgets.user import User


def solving(start=None, **options):
    return User(cw.solver(start, **options))


def board(user):
    return user.tool.position.board


def load(user, text):
    return user.click("Position").fill("Paste a grid or a CGP line", text).click("Load")


def test_typing_turning_blanks_and_erasing():
    user = solving().square("H8").press(*"cAts", "Backspace").square("J8", "J8")
    assert board(user.press("ArrowDown", "?", "o")) == board_with("8H CaT", "J8 To")


def test_typing_goes_on_from_where_undo_leaves_it():
    user = solving().square("D10").press(*"tiq", "^z", "e")
    assert board(user) == board_with("10D TIE")


def test_backspace_takes_off_only_what_was_typed():
    user = solving(board_with("8H CAT")).square("I7", "I7").press(*"bat", *["Backspace"] * 3)
    assert board(user) == board_with("8H CAT")


def test_the_cursor_stops_at_the_edge():
    user = solving().square("N8").press(*"ate")
    assert (board(user), "edge" in user.verdict) == (board_with("8N AT"), True)


@pytest.mark.parametrize(
    ("keys", "word"), [("chico", "[CH]ICO"), ("[ch]ico", "[CH]ICO"), ("[abcdefgi", "ABCDEFGI")]
)
def test_long_tiles_are_typed(keys, word):
    assert board(solving(rules="spanish").press(*keys)) == board_with(f"8H {word}", rules="spanish")


def test_a_position_is_set_up_with_no_keyboard():
    user = solving(rules="spanish").click("CH", "blank", "I", "C", "Erase")
    user.drag(["letter", "O"], "J8").fill("Letters go to", "rack").click("LL", "A", "RR", "Erase")
    user.drag(["letter", "?"], 0).drag("J8", 1).drag(2, "H9").drag(2, ["letters"])
    assert user.tiles() == {"H8": "CH", "I8": "blank I", "H9": "LL"}
    assert user.value("Rack") == "?O"


def test_undo_takes_back_the_last_change_alone():
    user = solving().press(*"cat").fill("Rack", "s").fill("Rack", "se").fill("My score", "12")
    whole = user.tool.position
    assert user.click("Undo").tool.position == whole.with_scores((0, 0))
    assert user.click("Undo").tool.position == cw.Position(whole.board, "")
    assert user.click("Redo").press("^y").tool.position == whole


def test_picking_a_play_and_making_it():
    user = solving(board_with("8H CAT")).fill("Rack", "seq").fill("Their rack", "z").pick(0)
    best = cw.best_play(board(user), "SEQ")
    assert user.tiles("new") == {str(square): tile for square, tile in best.placed.items()}
    assert "Tile by tile" in user.click("Score").read("panel")
    user.click("Make this play", "Swap sides")
    after = best.board.place(best)
    assert user.tool.position == cw.Position(
        after, "Z", scores=(0, best.score), opponent_rack=best.leave
    )


def test_filters_are_counted_and_simulation_keeps_to_them():
    user = solving(position := cw.parse_cgp(LINE)).square("K8").click("Cursor")
    user.fill("Bingos only", True)
    plays = cw.all_plays(position.board, position.rack)
    kept = [play for play in plays if not play.leave and (7, 10) in play.squares]
    assert f"keep {len(kept)} of {len(plays):,} plays" in user.verdict
    assert "wins most often" in user.click("Simulate").verdict
    assert set(user.tool.state.results.moves) <= set(kept)
    assert "Deals: random draws tried" in user.read("aside")
    user.fill("Bingos only", False).fill("No blank", True)
    assert {"?" in play.leave for play in user.tool.state.results.moves} == {True}


@pytest.mark.parametrize(
    ("label", "text", "said"),
    [
        ("Through", "Z99", "off the board"),
        ("Rack", "S1", "not a tile"),
        ("Their rack", "CC", "more C than"),
        ("Their rack", "A/B", "2 racks for 1 opponent"),
        ("My score", "1.5", "whole number"),
    ],
)
def test_a_mistake_is_named_and_stops_a_simulation(label, text, said):
    user = solving(board_with("8H CAT")).fill("Rack", "S").fill(label, text)
    assert said in user.verdict
    assert said in user.click("Simulate").verdict
    assert (user.value(label), board(user)) == (text, board_with("8H CAT"))


def test_pasting_a_grid_unseen_tiles_and_non_words():
    user = solving().fill("Rack", "e")
    assert "scrabble board has" in load(user, "...").verdict
    load(user, str(board_with("8H CAX"))).click("Unseen")
    assert "CAX at H8" in user.verdict
    assert "96 tiles unseen" in user.read("panel")


def test_a_line_brings_its_rules_and_a_plain_one_gets_the_users():
    user = solving()
    for rules in ("wwf", "spanish", "super", "scrabble"):
        position = cw.Position(cw.Board(rules), "AB", scores=(3, 4), opponent_rack="C")
        assert load(user, cw.to_cgp(position)).tool.position == position
        assert (user.click("Rules").value("Rules"), user.value("Their rack")) == (rules, "C")
    assert "Loaded as Words With Friends" in load(user.fill("Rules", "wwf"), LINE).verdict


def test_a_line_keeps_the_users_own_rules_and_words():
    Path("mine.txt").write_text("at\n")
    Path("mine.toml").write_text('based_on = "wwf"\nbingo = 7')
    user = solving().click("Rules").fill("Word list", "mine.txt").fill("Rules file", "mine.toml")
    position = user.tool.position
    assert load(user, cw.to_cgp(position)).tool.position == position
    assert load(user, f"{LINE} bdn wwf;").tool.position.rules.lexicon.name == "mine.txt"


def test_the_menu_always_says_what_is_in_use():
    user = solving(board_with("8H CAT")).click("Rules").fill("Rules", "wwf")
    assert board(user) == board_with("8H CAT", rules="wwf")
    assert "don't fit" in user.fill("Rules", "wwf11").verdict
    assert board(user.click("Undo")) == board_with("8H CAT", rules="wwf")
    assert user.value("Rules") == "wwf"
    assert "Not used: there is no word list" in user.fill("Word list", "mine.txt").read("problem")
    Path("mine.txt").write_text("at\n")
    assert board(user.fill("Word list", '"mine.txt"')).rules.lexicon.name == "mine.txt"
    assert (user.click("Undo").click("Redo").value("Word list")) == "mine.txt"
    assert board(user.fill("Rules", "russian")).rules == cw.Rules.load("russian")
    assert user.value("Word list") == ""


def test_rules_with_no_list_say_which_field_takes_one():
    assert "give yours as the Word list" in solving(rules="french").fill("Rack", "e").verdict


def test_equity_and_the_endgame_and_results_that_clear():
    user = solving(cw.Position(cw.Board(), "UUVVWWQ")).fill("Rank by", "equity").pick(0)
    assert user.tool.state.move == cw.equity(user.tool.position)
    assert "no endgame" in user.click("Solve the endgame").verdict
    load(user, oracle("endgames")[2]["cgp"]).click("Solve the endgame")
    assert user.verdict == "Proved: -9, a loss by 89."
    assert user.rows[0] == "1F VINCAS 13 -9 yes" and len(user.rows) == 5
    reply = user.tool.state.line[1]
    assert user.pick(0).press("ArrowRight").tiles().items() >= {("F1", "V")}
    assert user.tiles("new").keys() == set(map(str, reply.placed))
    assert "Proved" not in user.fill("My score", "999").tool.page
    assert " 999/" in user.click("Position").read("panel")


def test_simulate_solves_an_endgame_and_says_who_wins_only_with_scores():
    user = solving(cw.parse_cgp(oracle("endgames")[2]["cgp"])).click("Simulate")
    assert "Every result is proved" in user.verdict
    assert user.rows[0].endswith("0.0% -9.0 yes")
    user.fill("My score", "0").fill("Their score", "0")
    assert "gains most" in user.click("Simulate").verdict and "%" not in user.rows[0]
    assert user.click("Solve the endgame").verdict.startswith(
        "Proved: -9, the change in spread. Give"
    )


def test_scores_that_nobody_gave_decide_no_winner():
    given = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    user = solving(cw.Position(given.board, given.rack))
    assert not user.tool.position.has_scores
    assert "change in spread" in user.fill("My score", "300").click("Solve the endgame").verdict
    assert "a win by 91" in user.fill("Their score", "200").click("Solve the endgame").verdict
    user = solving(sample_position("one-in-the-bag")).fill("Their score", "")
    assert "Give both scores" in user.click("Solve the endgame").verdict


def test_the_filters_choose_the_first_move_of_an_endgame():
    position = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    user = solving(position).fill("Bingos only", True)
    assert "No move passes" in user.click("Solve the endgame").verdict
    square = max(cw.all_plays(position.board, position.rack)[-1].placed)
    user.fill("Bingos only", False).fill("Through", str(square)).click("Solve the endgame")
    assert user.verdict.endswith("that passes the filters.")
    assert square in user.tool.state.results.moves[0].squares
    assert load(user, LINE).value("Through") == ""


def test_the_last_tile_is_solved_for_each_draw(monkeypatch):
    monkeypatch.setattr(results, "ENDGAME_SECONDS", None)  # a fixed amount of work instead
    user = solving(sample_position("one-in-the-bag")).click("Solve the endgame")
    assert "wins 37.5%, proved" in user.verdict
    assert "Proved: exact, not an estimate." in user.tool.page
    assert user.pick(0).tool.state.move == cw.solve_pre_endgame(user.tool.position).best


def test_a_slow_result_for_an_earlier_position_is_dropped(monkeypatch):
    go_on, simulated = threading.Event(), state.simulated
    monkeypatch.setattr(state, "simulated", lambda query: go_on.wait() and simulated(query))
    user = solving(cw.Position(cw.Board(), "AT"))
    user.patient = False
    assert "Simulating" in user.click("Simulate").verdict
    user.fill("Their score", "5")
    go_on.set()
    user.tool.wait()
    assert user.verdict == "8 plays."


def test_the_arrows_follow_a_pick_until_escape_or_a_click_hides_it():
    user = solving(cw.Position(cw.Board(), "CAT")).press("Enter", "ArrowDown", "ArrowDown")
    assert user.press("ArrowUp").tool.state.picked == 1
    assert user.press("Escape", "ArrowDown", "x").tiles() == {"H9": "X"}
    assert user.pick(0).tiles("new")
    assert not user.square("A1").tiles("new")


@pytest.mark.parametrize("operation", ["bdn mine;", "ld klingon;"])
def test_a_line_with_unknown_rules_can_be_loaded_under_the_chosen_ones(operation):
    user = load(solving(rules="wwf"), f"{LINE} {operation}")
    assert "No built-in rules" in user.verdict
    assert not board(user).tiles
    assert user.click("Use Words With Friends").tool.position == cw.parse_cgp(LINE, rules="wwf")


@pytest.mark.parametrize("rules", cw.Rules.names())
def test_the_example_of_a_rack_is_one_under_these_rules(rules):
    user = solving(rules=rules)
    example = user.field("Rack")[1]["placeholder"].removeprefix("such as ")
    assert user.fill("Rack", example).tool.position.rack
    assert ("[" in example) == (rules in ("spanish", "catalan"))


def test_a_refusal_that_is_a_question_gets_no_full_stop():
    assert sentence("is it a list for these rules?") == "Is it a list for these rules?"


NAMED = "15/15/15/15/15/15/15/3HELLO7/15/15/15/15/15/15/15 AIQVVWZ/ 0/16 2 bb 40; lex NWL23;"


def test_a_line_uses_the_kept_list_that_it_names_with_its_leaves(kept_list):
    user = load(solving(), NAMED).fill("Rank by", "equity")
    assert list(user.tool.position.rules.lexicon) == ["HELLO", "HI", "QI"]
    assert user.tool.position.rules.leaves.name == "NWL23.leaves.txt"
    assert any("HI" in row for row in user.rows)
    assert user.click("Rules").value("Your lists") == "NWL23"
    assert load(user, LINE).tool.position == cw.parse_cgp(LINE)


def test_the_menu_offers_the_kept_lists(kept_list):
    user = solving(cw.Position(cw.Board(), "IQ")).click("Rules")
    assert "NWL23, with its leaves" in user.read("panel")
    assert user.fill("Your lists", "NWL23").verdict == "4 plays."
    assert "the leaves NWL23.leaves.txt" in user.read("aside")
    assert user.fill("Your lists", "").tool.position.rules == cw.Rules.load()


@pytest.mark.parametrize("start", ["pasted", "given"])
@pytest.mark.parametrize(("label", "words"), [("Your lists", "enable"), ("Word list", "mine.txt")])
def test_a_line_whose_list_is_missing_waits_for_a_choice(start, label, words):
    Path("mine.txt").write_text("hello\nhi\n")
    user = load(solving(), NAMED) if start == "pasted" else solving(cw.parse_cgp(NAMED))
    assert "'NWL23', which is not among your lists. In the Rules tab" in user.verdict
    for button in ("Simulate", "Solve the endgame", "Plays"):
        assert "'NWL23'" in user.click(button).verdict
    assert not user.rows
    assert "'NWL23'" in user.click("Rules").fill("Word list", "").verdict
    assert "'NWL23'" in user.fill("Word list", "absent.txt").verdict
    assert user.fill(label, words).click("Plays").rows
    unnamed = NAMED.removesuffix(" lex NWL23;")
    assert cw.to_cgp(user.tool.position) == unnamed
    assert user.tool.position.rules.words.name == words


def test_an_earlier_choice_stands_in_only_for_the_list_of_its_own_name():
    for name in ("mine.txt", "nwl23.txt"):
        Path(name).write_text("hello\nhi\n")
    user = load(solving().click("Rules").fill("Word list", "mine.txt"), NAMED)
    assert "'NWL23'" in user.verdict
    assert user.fill("Your lists", "/path").verdict == "1 play."
    assert "word list nwl23.txt" in load(user.fill("Word list", "nwl23.txt"), NAMED).verdict


@pytest.mark.parametrize("more", ["", " bdn mine;"])
def test_a_line_for_another_variant_is_refused(more):
    user = load(solving(), f"{LINE} var wordsmog;{more}")
    assert "variant 'wordsmog'" in user.verdict
    assert not board(user).tiles


@pytest.mark.parametrize("back", ["Back to the plays", "Escape"])
@pytest.mark.parametrize("button", ["Simulate", "Solve the endgame"])
def test_there_is_a_way_back_to_the_list(button, back):
    endgame = cw.parse_cgp(oracle("endgames")[2]["cgp"])
    user = solving(cw.Position(cw.Board(), "AT") if button == "Simulate" else endgame)
    plays = user.rows
    assert user.click(button).pick(0).rows != plays
    assert (user.press(back, back) if back == "Escape" else user.click(back)).rows == plays
    assert "Back to the plays" not in user.tool.page


def test_a_set_with_no_blank_says_so():
    rules = cw.Rules.parse('based_on = "scrabble"\n[tiles]\nA = { count = 99, value = 1 }')
    assert "has no blank" in solving(rules=rules).press("?").verdict


def test_ones_own_move_is_solved_beside_the_best():
    user = solving(cw.parse_cgp(oracle("endgames")[2]["cgp"])).fill("Try", "8A ZZ")
    assert user.click("Solve the endgame").verdict.startswith("Try: ")
    assert user.fill("Try", "pass").click("Solve the endgame").rows[-1].startswith("pass 0")
    picked = user.click("Back to the plays").pick(9).rows[9].split()[:2]
    assert picked in [row.split()[:2] for row in user.click("Solve the endgame").rows[5:]]
    assert user.fill("Rack", "a").value("Try") == ""


def test_a_pre_endgame_says_which_draws_win(monkeypatch):
    monkeypatch.setattr(results, "ENDGAME_SECONDS", 1.5)
    user = solving(sample_position("one-in-the-bag")).fill("Try", "6D DUVET")
    rows = user.click("Solve the endgame").rows
    user.pick(next(index for index, row in enumerate(rows) if row.startswith("6D DUVET")))
    assert "the bag holds" in user.verdict


def test_words_are_looked_up_from_the_rack_or_the_fields():
    user = solving(cw.Position(cw.Board(), "TAC")).click("Words")
    assert user.rows[:2] == ["FPT ACT AS 1 in 552", "S CAT ES 1 in 552"]
    assert len(user.fill("Anagrams", True).rows) == 2
    assert user.fill("Pattern", "q?t").rows[0].startswith("QAT S")
    assert not user.fill("Tiles", "abc").rows and "0 words from ABC" in user.read("aside")
    assert "pattern" in user.fill("Pattern", "1").verdict
    assert user.click("Plays").rows


def test_the_position_is_saved_as_a_picture():
    user = solving(cw.Position(cw.Board(), "TAC")).click("Position", "Save as SVG")
    assert Path("position.svg").read_text("utf-8") == cw.to_svg(user.tool.position)
    assert "already there" in user.fill("Rack", "q").click("Save as SVG").verdict
    user.click("Replace it")
    assert Path("position.svg").read_text("utf-8") == cw.to_svg(user.tool.position)
    assert ".svg" in user.fill("Picture", "game.gcg").click("Save as SVG").verdict
