"""Phonies and challenges at the game table."""

from collections import Counter

import pytest

import crossword as cw
from crossword.game.challenges import with_any_words
from crossword.widgets.game_table.challenging import will_challenge
from tests.widgets.user import User


def at_the_table(rule, opponent=cw.greedy):
    """The person holds AEGHITU."""
    return User(cw.play_against(opponent, seed=1)).click("Rules").fill("Challenges", rule)


def play(user, word):
    return user.square("H8").press(*word, "Enter")


def test_with_no_challenges_a_phony_is_refused():
    user = play(at_the_table(""), "guithe")
    assert "not a word" in user.verdict and not user.tool.game.turns


def test_a_phony_looks_like_any_play_until_it_is_challenged_off():
    user = at_the_table("double").square("H8").press(*"guithe")
    assert user.verdict.startswith("8H GUITHE scores")
    assert "lacks GUITHE, so 8H GUITHE comes off" in user.press("Enter").verdict
    assert (sorted(user.rack), user.tool.game.scores[0]) == (sorted("AEGHITU"), 0)
    assert not user.click("Take back").tool.game.turns


@pytest.mark.parametrize(("rule", "said"), [("double", "loses a turn"), ("five", "5 more points")])
def test_a_wrong_challenge_is_autosaved_and_goes_on_with_the_same_bag(rule, said):
    user = play(at_the_table(rule), "guithe")
    assert said in user.click("Challenge").verdict
    for _ in range(2):
        user.click("Hint", "Play")
        later = User(cw.play_against(seed=9)).click("Continue")
        now, then = user.tool.state, later.tool.state
        assert (then.game, then.game._bag, then.challenges) == (now.game, now.game._bag, rule)
        assert [g.position for g in then.history.past] == [g.position for g in now.history.past]
        user = later


def test_ones_own_strategy_may_bluff():
    def bluffer(position):
        return "8H TEUGHB" if "B" in position.rack else "pass"

    assert "failed" in play(at_the_table("", bluffer), "teugh").verdict
    user = play(at_the_table("five", bluffer), "teugh")
    assert "comes off" in user.click("Challenge").verdict
    assert (len(user.tiles()), user.tool.game.scores) == (5, (26, 0))


def test_the_rule_is_kept_as_soon_as_it_is_chosen():
    play(at_the_table(""), "teugh").fill("Challenges", "ten")
    assert User(cw.play_against()).click("Continue").tool.state.challenges == "ten"


def test_a_player_of_common_words_has_to_guess():
    counts = Counter()
    for score in range(120):
        game = cw.Game.from_position(cw.Game(seed=1).position.with_scores((score, 0)), seed=1)
        for word in "GUITHE", "TEUGH", "HATE":
            after = with_any_words(game, f"8H {word}")
            counts[word] += will_challenge(cw.casual, after)
            assert will_challenge(cw.equity, after) == (word == "GUITHE")
    assert 60 < counts["GUITHE"] < 100 and 5 < counts["TEUGH"] < 40 and not counts["HATE"]


def test_a_saved_game_with_phonies_names_its_list():
    user = at_the_table("double", cw.casual)
    play(user, next(w for w in ("guithe", "gaithe", "huigte", "tagiue") if stands(w))).click("Save")
    assert cw.review(cw.read_game("my-game.gcg"), quick=True)[0].phonies


def stands(word):
    return not will_challenge(cw.casual, with_any_words(cw.Game(seed=1), f"8H {word}"))


def test_a_review_ends_the_time_to_challenge():
    user = play(at_the_table("five"), "teugh")
    assert user.tool.state.can_challenge
    assert not user.click("Review", "Back to the game").tool.state.can_challenge
