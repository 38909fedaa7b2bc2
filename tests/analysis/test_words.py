import json
from itertools import combinations

import pytest

import crossword as cw
from crossword.analysis.words import entry, find_words
from crossword.cli import main

RULES = cw.Rules.load()


def printed(capsys, *arguments):
    assert main(["words", *arguments]) == 0
    return capsys.readouterr().out


def test_a_pattern_alone_and_with_a_rack(capsys):
    found = printed(capsys, "--pattern", "c?t*").split()
    assert found == [word for word in RULES.lexicon if word[0] + word[2:3] == "CT"]
    assert printed(capsys, "tac?", "--pattern", "C?T*").split() == [
        "CAT",
        "CATE",
        "CATS",
        "COT",
        "CUT",
    ]
    assert printed(capsys, "--pattern", "q.t").split() == ["QAT"]


def test_anagrams_with_their_hooks(capsys):
    [act, cat] = json.loads(printed(capsys, "tac", "--anagrams", "--hooks", "--json"))
    assert (act["word"], act["front_hooks"], act["back_hooks"]) == ("ACT", "FPT", "AS")
    assert cat["chance"] == act["chance"]
    assert "1 in 5,325" in printed(capsys, "aeinrst", "--anagrams", "--hooks")


@pytest.mark.parametrize("word", ["AT", "CAT", "ZZZ", "EEL"])
def test_the_chance_of_a_draw_is_the_share_of_all_draws_that_spell_the_word(word):
    def spells(draw):
        return all(tile == "?" or draw.count(tile) <= word.count(tile) for tile in draw)

    draws = list(combinations(RULES.tiles.full_bag, len(word)))
    assert entry(RULES, word).chance == pytest.approx(sum(map(spells, draws)) / len(draws))


def test_a_long_tile_is_one_letter_of_a_pattern():
    rules = cw.Rules.load("spanish", words=cw.Lexicon(["chal", "cal", "coal"]))
    found = find_words(rules, None, "?al", anagrams=False)
    assert list(map(rules.alphabet.show, found)) == ["CAL", "[CH]AL"]
    assert len(find_words(rules, None, "ch*", anagrams=False)) == 1


def test_many_stars_take_no_long_time():
    assert find_words(RULES, None, "*?" * 40, anagrams=False) == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "give a RACK, or --pattern"),
        (["--pattern", "A*", "--anagrams"], "give a RACK"),
        (["--pattern", "C1T"], "the pattern 'C1T'"),
        (["--pattern", "[ab]*"], "the pattern"),
        (["--pattern", ""], "from 1 to"),
    ],
)
def test_refusals(arguments, said, capsys):
    assert main(["words", *arguments]) == 2
    assert said in capsys.readouterr().err
