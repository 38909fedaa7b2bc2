import pytest

import crossword as cw
from crossword.formats.gcg_writer import game_bytes
from crossword.game.score_sheet import CAME_OFF, LOST_TURN, Line, Sheet, read_sheet, sheet_of
from tests.formats.records import SAMPLE, public_records

RULES = cw.Rules.load()
SHEET = Sheet(("Ann", "Bo"), (Line("ACT", "8H CAT"), Line("", "8H ...S"), Line("", "-3")))


def told(game):
    return [(each.player, str(each), each.scores) for each in game.events]


def assert_it_survives_a_sheet_and_a_file(game, tmp_path):
    reading = read_sheet(sheet_of(game), game.rules)
    assert (reading.problem, reading.game.scores) == ("", game.scores)
    (tmp_path / "game.gcg").write_bytes(game_bytes(reading.game, None))
    assert told(cw.read_game(tmp_path / "game.gcg", rules=game.rules)) == told(reading.game)


def test_whole_games(equity_game, tmp_path):
    assert told(read_sheet(sheet_of(equity_game), RULES).game) == told(equity_game)
    for game in equity_game, cw.read_game(SAMPLE), cw.play_game([cw.greedy] * 3, seed=1):
        assert_it_survives_a_sheet_and_a_file(game, tmp_path)


@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
@pytest.mark.parametrize(("path", "expected"), public_records())
def test_public_records(path, expected, tmp_path):
    assert_it_survives_a_sheet_and_a_file(cw.read_game(path, rules=expected["rules"]), tmp_path)


def test_a_corrected_letter_runs_through_the_later_plays():
    game = read_sheet(SHEET.with_lines(0, 1, [Line("", "8H HAT")]), RULES).game
    assert told(game) == [
        (0, "8H HAT", (12, 0)),
        (1, "8H HATS", (12, 7)),
        (0, "exchange 3", (12, 7)),
    ]


def test_a_line_that_no_longer_fits_stops_the_reading_there():
    reading = read_sheet(SHEET.with_lines(0, 1, [Line("", "H8 CAT")]), RULES)
    assert len(reading.game.turns) == 1 and "I8, which is empty" in reading.problem


def test_each_result_of_a_challenge_replaces_the_last():
    sheet = SHEET
    for result in LOST_TURN, "5", LOST_TURN, CAME_OFF, "":
        sheet = sheet.with_challenge(1, result)
        assert sheet == SHEET.with_challenge(1, result) and sheet.challenge_of(1) == result
        assert len(sheet.lines) == 3 + (result == LOST_TURN)
    assert sheet == SHEET


def test_no_turn_follows_the_end_and_overtime_comes_last(equity_game):
    sheet = sheet_of(equity_game)._replace(overtime=(0, 10))
    game = read_sheet(sheet, RULES).game
    assert (str(game.events[-1]), game.scores[1]) == ("time", equity_game.scores[1] - 10)
    longer = sheet._replace(lines=(*sheet.lines, Line("", "pass")))
    assert read_sheet(longer, RULES).problem == "the game is already over"
    late = sheet.with_lines(len(sheet.lines) - 1, 99, [Line("", "-2")])
    assert "an exchange needs 7 tiles" in read_sheet(late, RULES).problem
