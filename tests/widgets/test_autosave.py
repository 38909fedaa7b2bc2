"""Games keep themselves. A new table stands for a restart of the kernel."""

import os
import shutil
from pathlib import Path

import pytest

import crossword as cw
from crossword.widgets.components import autosave
from crossword.widgets.game_table import state
from tests.widgets.test_saving import FILE, playing, short_words


def passer(position):
    return "pass"


def files():
    return sorted(autosave.autosave_folder().glob("*"))


def kept():
    """The moves of each autosaved game."""
    return sorted([str(turn) for turn in cw.read_game(path).turns] for path in files())


def moves(*users):
    return sorted([str(turn) for turn in user.tool.game.turns] for user in users)


def listed(user):
    return [each[3][1][2]["click"] for each in user.click("Games").having("panel")[0][3][:-1]]


def finished():
    return playing(passer).press(*"hug", "Enter").click("Pass", "Pass", "Pass")


@pytest.mark.parametrize("threads", [True, False])
def test_the_next_table_offers_the_game_with_its_opponent_and_bag(threads, request):
    if not threads:
        request.getfixturevalue("no_threads")
    user = playing(turns=2)
    for seed in (5, 6):
        later, (mine, theirs) = playing(cw.beginner, seed), user.tool.game.scores
        assert later.read("earlier").startswith(f"Last game: You {mine}, greedy {theirs}, after")
        assert later.click("Continue").tool.state.history == user.tool.state.history
        game = user.tool.game.play(cw.equity(user.tool.game.position))
        assert later.click("Hint", "Play").tool.game == game.play(cw.greedy(game.position))
        assert (kept(), later.having("earlier")) == (moves(later), [])
        user = later


def test_a_table_where_nothing_is_played_writes_nothing():
    user = playing().click("Shuffle", "Hint", "New game", "Games").fill("Opponent", "equity")
    assert "There are no earlier games" in user.read("panel")
    assert os.listdir() == []


def test_a_move_is_kept_though_the_reply_never_comes():
    playing(lambda position: 1 / 0).press(*"hug", "Enter")
    assert len(playing().click("Continue").tool.game.turns) == 2


def test_a_finished_game_comes_back_after_new_game_and_outlasts_take_back():
    user = finished()
    game = user.tool.game
    assert "finished" in user.click("New game").read("earlier")
    assert user.click("Open").tool.game == game
    user.click("Take back", "Hint", "Play")
    assert kept() == sorted([[*map(str, game.turns)], *moves(user)])
    other = finished().click("Take back", "Take back", "Hint", "Play")
    assert len(kept()) == 4
    assert moves(other)[0] in kept()


def test_each_game_that_was_left_is_in_the_games_tab():
    user = playing(seed=7, turns=1).click("Save")
    games = [user.tool.game]
    games.append(user.click("New game", "Pass").tool.game)
    user.click("Rules").fill("Rules", "wwf11").click("New game", "Start a new game", "Hint", "Play")
    games.append(user.tool.game)
    user.click("Resume", "Resume anyway")
    assert [playing().send(click).tool.game for click in listed(user)] == games[::-1]


def test_take_back_is_kept_and_so_is_redo_until_another_move():
    user = playing(turns=3)
    [whole] = moves(user)
    assert user.click("Take back", "Take back").tool.game == playing().click("Continue").tool.game
    assert kept() == [whole[:2], whole]
    user.click("Take back")
    assert kept() == [whole]
    assert moves(user.click("Redo", "Pass")) == kept()


def test_two_tables_with_one_deal_keep_a_game_each():
    one, other = playing(turns=1), playing(turns=1)
    assert moves(one.click("Pass"), other.click("Hint", "Play")) == kept()


def test_so_do_three_that_go_on_with_one_game():
    first = playing(turns=1)
    second, third = playing().click("Continue"), playing().click("Continue")
    second.click("Pass")
    third.click("Hint", "Play")
    first.click("Exchange").press(first.rack[0]).click("Exchange")
    assert moves(first, second, third) == kept()


def test_another_tables_moves_are_not_taken_back_from_here():
    first = playing(turns=2)
    second = playing().click("Continue", "Take back", "Pass")
    assert moves(first, second) == kept()


def test_an_offer_that_is_out_of_date_leads_to_the_list():
    playing(turns=1)
    late, quick = playing(), playing().click("Continue", "Pass")
    assert "continued at another table" in late.click("Continue").verdict
    assert late.click("Continue").tool.game == quick.tool.game


def test_a_file_that_the_user_changed_or_put_there_is_left_alone():
    user = playing(turns=1)
    [path] = files()
    path.write_text(text := path.read_text() + "#note Mine.\n")
    shutil.copy(path, path.with_name("mine.gcg"))
    user.click("Pass")
    assert [each.read_text() == text for each in files()].count(True) == 2
    assert len(listed(playing())) == 2


def test_a_file_that_was_deleted_is_written_again_before_the_game_is_left():
    user = finished()
    game = user.tool.game
    shutil.rmtree(autosave.autosave_folder())
    assert user.click("New game", "Open").tool.game == game


def test_a_resumed_file_is_never_written_to():
    playing(turns=1).click("Save")
    before = FILE.read_bytes()
    user = playing().click("Resume", "Pass")
    assert FILE.read_bytes() == before
    assert moves(user)[0] in kept()


def test_a_folder_that_cannot_be_written_is_said_and_play_goes_on():
    Path("data").write_text("in the way")
    user = finished()
    assert "not being autosaved" in user.read("problem")
    assert str(autosave.autosave_folder()) in user.read("problem")
    assert "would be lost" in user.click("New game").verdict
    Path("data").unlink()
    assert not user.click("New game").having("problem")
    assert user.click("Open").verdict.startswith("Game over")


def test_a_damaged_file_spoils_no_other():
    game = playing(turns=1).tool.game
    files()[0].with_name("2999-01-01T000000.000000+0000-00000000.gcg").write_bytes(b"\0\1")
    user = playing()
    assert "is damaged" in user.read("earlier")
    assert "not text" in user.click("Open").verdict
    assert user.click("Games", "Continue").tool.game == game


def test_the_list_has_a_limit_and_the_folder_has_none(monkeypatch):
    monkeypatch.setattr("crossword.widgets.game_table.view.MOST_LISTED", 2)
    monkeypatch.setattr(state, "MOST_LISTED", 2)
    for seed in range(3):
        playing(seed=seed).click("Pass")
    assert "These are the last 2" in playing().click("Games").read("panel")
    assert len(files()) == 3


def test_a_word_list_is_found_from_another_folder(monkeypatch):
    short_words()
    user = playing().click("Rules").fill("Word list", "short.txt").click("New game", "Pass")
    monkeypatch.chdir("data")
    assert playing().click("Continue").tool.game == user.tool.game


def test_a_game_that_goes_on_with_other_words_leaves_the_first_as_it_was():
    short_words()
    playing().click("Rules").fill("Word list", "short.txt").click("New game", "Pass")
    [path] = files()
    before = path.read_bytes()
    Path("short.txt").unlink()
    user = playing().click("Continue")
    assert "can't be found as it was" in user.verdict
    assert len(user.click("Resume anyway", "Pass").tool.game.turns) == 4
    assert (path.read_bytes(), len(files())) == (before, 2)


def test_the_usual_folder_is_among_the_users_data(monkeypatch):
    from platformdirs import user_data_path

    monkeypatch.delenv("CROSSWORD_AUTOSAVE")
    assert autosave.autosave_folder() == user_data_path("crossword-notebooks", False) / "games"
