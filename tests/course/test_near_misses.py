"""Wrong answers that fail only at an edge, such as a second blank or a whole number."""

import math
import statistics

import pytest

import crossword as cw
from crossword.course.checking.describing import describe, difference
from crossword.course.checking.judging import judge_answer
from crossword.course.exercises import all_exercises
from crossword.course.reference import tiles_for


def content_with_one_blank(position):
    for play in cw.all_plays(position.board, position.rack):
        if "?" not in position.rack or "?" in play.leave:
            return play
    return "pass"


def sets_one_blank_aside(position):
    return cw.best_play(position.board, position.rack.replace("?", "", 1)) or "pass"


def thrifty_with_one_blank(position):
    for play in cw.all_plays(position.board, position.rack) if position.bag_size else ():
        if "?" not in position.rack or "?" in play.leave or play.tiles_placed == 7:
            return play
    return cw.greedy(position)


def take_every_blank(rack, tile):
    return rack.replace("?", "") if tile.islower() else rack.replace(tile, "", 1)


def words_with_one_blank(rack, lexicon, start=""):
    found = [start] if lexicon.is_word(start) else []
    for tile in tiles_for(lexicon.next_letters(start), rack):
        found += words_with_one_blank(take_every_blank(rack, tile), lexicon, start + tile)
    return found


def prefixes_with_one_blank(rack, lexicon, start=""):
    found = {start: rack} if lexicon.next_letters(start) else {}
    for tile in tiles_for(lexicon.next_letters(start), rack):
        found |= prefixes_with_one_blank(take_every_blank(rack, tile), lexicon, start + tile)
    return found


def extends_with_one_blank(row, anchor, square, word, rack, lexicon):
    if tile := row.tile(square):
        return extends_with_one_blank(row, anchor, square + 1, word + tile, rack, lexicon)
    found = [word] if square > anchor and lexicon.is_word(word) else []
    for tile in tiles_for(lexicon.next_letters(word), rack):
        if row.allows(square, tile):
            rest = take_every_blank(rack, tile)
            found += extends_with_one_blank(row, anchor, square + 1, word + tile, rest, lexicon)
    return found


def leave_with_no_blank(rack, play):
    for tile in play.placed.values():
        rack = take_every_blank(rack, tile)
    return rack


def one_game_more(sample, margin):
    return int((2 * statistics.stdev(sample) / margin) ** 2) + 1


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("blank_hoarder", content_with_one_blank),
        ("blank_hoarder", sets_one_blank_aside),
        ("thrifty", thrifty_with_one_blank),
        ("take", take_every_blank),
        ("find_words", words_with_one_blank),
        ("rack_prefixes", prefixes_with_one_blank),
        ("extend_right", extends_with_one_blank),
        ("leave_after", leave_with_no_blank),
        ("games_needed", one_game_more),
    ],
)
def test_a_near_miss_is_wrong(name, answer):
    verdict = judge_answer(all_exercises()[name], answer)
    assert verdict.status == "wrong"
    assert "returned" in verdict.message


def counts_up(sample, margin):
    deviation, games = statistics.stdev(sample), 1
    while 2 * deviation / math.sqrt(games) > margin:
        games += 1
    return games


@pytest.mark.parametrize(
    "answer",
    [
        counts_up,
        lambda sample, margin: math.ceil(4 * statistics.variance(sample) / margin**2),
        lambda sample, margin: math.ceil((2 / margin * statistics.stdev(sample)) ** 2),
    ],
)
def test_no_rounding_error_decides_a_whole_number_of_games(answer):
    assert judge_answer(all_exercises()["games_needed"], answer).status == "correct"


def test_a_dictionary_is_described_in_its_own_order():
    assert describe({"T": {"S": 1, "$": 2}, "A": {}}) == "{'T': {'S': 1, '$': 2}, 'A': {}}"
    assert describe(dict.fromkeys(range(13, 0, -1), 0)).endswith("3: 0, 2: 0, ...}")


def test_the_order_of_keys_is_not_named_as_a_difference():
    right = {"A": {"N": 1, "T": 1}, "B": {}, "C": {}, "D": {}}
    got = {"A": {"T": 1, "N": 1}, "B": {}, "C": {}}
    assert difference(got, right) == "\nMissing: ('D', {})"
