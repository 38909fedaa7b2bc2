import pytest

import crossword as cw
from tests.formats.records import LINE
from tests.support import ROOT, oracle


def test_reads_and_writes():
    position = cw.parse_cgp(LINE)
    assert position.board == cw.Board().place("8H CaT")
    assert (position.rack, position.scores, position.opponent_rack) == ("AEINRS?", (0, 10), "")
    assert cw.to_cgp(position) == LINE


def test_oracle_positions_round_trip():
    for answer in oracle("positions")[::10]:
        position = cw.parse_cgp(answer["cgp"])
        assert cw.parse_cgp(cw.to_cgp(position)) == position


@pytest.mark.parametrize("name", cw.Rules.names())
def test_a_line_names_its_rules(name):
    position = cw.Game(name, players=3, seed=1).position
    assert cw.parse_cgp(cw.to_cgp(position)) == position


def test_operations():
    position = cw.parse_cgp(LINE + " bb 35; etl 1; mcnz 4; gid x; lex ENABLE;")
    rules = position.rules
    assert (rules.bingo, rules.exchange_minimum, rules.scoreless_limit) == (35, 1, 4)
    assert cw.parse_cgp(cw.to_cgp(position)) == position


@pytest.mark.parametrize("operations", ["var wordsmog;", "-var wordsmog", "-l1 CSW21 -l2 NWL23"])
@pytest.mark.parametrize("rules", [None, "scrabble"])
def test_a_game_that_is_not_played_here_is_refused(operations, rules):
    with pytest.raises(cw.CrosswordError, match=r"variant 'wordsmog'|their own word list"):
        cw.parse_cgp(f"{LINE} {operations}", rules=rules)


@pytest.mark.parametrize(
    ("operations", "name", "bingo"),
    [
        ("-lex FRA20 -ld french -bb 40", "french", 40),
        ("-l1 OSPS49 -l2 OSPS49 -bdn standard15 -var classic", "polish", 50),
        ("lex fra24;", "french", 50),
        ("lex Deutsch;", "german", 50),
        ("lex DSW25;", "dutch", 50),
        ("lex NSF23; tmr -5/-20;", "norwegian", 50),
    ],
)
def test_flags_and_the_language_of_a_list(operations, name, bingo):
    position = cw.parse_cgp(f"cgp {LINE} {operations}")
    assert (position.rules.name, position.rules.bingo) == (name, bingo)
    assert cw.parse_cgp(cw.to_cgp(position)) == position


@pytest.mark.parametrize("name", ["wwf11", "scrabble", "french"])
def test_edited_rules_that_keep_a_built_in_name_are_not_taken_for_those(name, tmp_path):
    text = (ROOT / f"data/rules/{name}.toml").read_text(encoding="utf-8")
    rules = cw.Rules.parse(text.replace("value = 1 }", "value = 2 }"))
    game = cw.Game(rules, seed=1)
    cw.write_game(game, tmp_path / "game.gcg")
    for read, source in (
        (cw.parse_cgp, cw.to_cgp(game.position)),
        (cw.read_game, tmp_path / "game.gcg"),
    ):
        with pytest.raises(cw.CrosswordError, match="say which rules"):
            read(source)
        assert read(source, rules=rules).rules == rules
    assert cw.parse_cgp(cw.to_cgp(cw.Game(cw.Rules.parse(text)).position)).rules.name == name


def test_an_opponents_rack_is_not_invented():
    fits = (cw.parse_cgp(answer["cgp"]) for answer in oracle("positions"))
    late = next(position for position in fits if position.bag_size == 3)
    position = cw.Position(late.board, late.rack)
    assert (len(position.unseen), position.opponent_rack) == (10, "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("7CaT5", "7CaT4", "row 8: it has 14 squares"),
        ("7CaT5", "7C-T5", "row 8: '-' is not a tile"),
        ("15/15 A", "15 A", "14 rows"),
        ("0/10", "0/x", "score"),
        ("0/10", "0", "one entry for each player"),
        ("/10 0", "/10", "four"),
        ("AEINRS?", "AEINRS??", "8 tiles"),
        ("/10 0", "/10 0 bdn Hexagon;", "Hexagon"),
    ],
)
def test_broken_lines(old, new, cause):
    with pytest.raises(cw.CrosswordError, match=cause):
        cw.parse_cgp(LINE.replace(old, new))
