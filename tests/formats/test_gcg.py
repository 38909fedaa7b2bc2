import os
import warnings

import pytest

import crossword as cw
from crossword.formats.gcg_description import details_in
from tests.formats.records import PLAYERS, SAMPLE, public_records
from tests.support import PLAYERS_FILES, ROOT
from tests.widgets.user import User, walk

OPENING = ">a: CATERSX 8H CAT +10 10\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        (tmp_path / "in.gcg").write_bytes(text.encode(encoding))
        game = cw.read_game(tmp_path / "in.gcg", **options)
        assert again(game, tmp_path) == game
        return game

    return read


def again(game, folder):
    cw.write_game(game, folder / "out.gcg")
    with warnings.catch_warnings(action="ignore"):
        return cw.read_game(folder / "out.gcg")


def test_the_sample_is_read_whole_and_written_as_it_was(tmp_path):
    game = cw.read_game(SAMPLE)
    assert (game.names, game.scores, game.over) == (("Ann Other", "Bo Peep"), (34, 81), False)
    assert [str(turn) for turn in game.turns] == [
        *("8H TEUGH", "7C BlOOPED", "8A VLEA (withdrawn)"),
        *("exchange AG", "pass", "exchange 4", "K8 GAVEL"),
    ]
    assert [(a.reason, a.points) for a in game.adjustments] == [("challenge", 5), ("time", -10)]
    assert game.turns[1].note == "Found at once,\nand never in doubt."
    assert (game.racks, game.player) == (("FIINRST", "AEIPRS?"), 1)
    cw.write_game(game, tmp_path / "out.gcg")
    first, racks, *rest = (tmp_path / "out.gcg").read_text().splitlines()
    assert '"rack1": "FIINRST"' in racks
    assert [first, *rest] == [x for x in SAMPLE.read_text().splitlines() if x != "#rack1 FIINRST"]


def test_a_withdrawn_phony_leaves_every_tile_accounted_for():
    game = cw.read_game(SAMPLE)
    assert game.turns[3].position.board == game.turns[2].position.board
    assert game.turns[3].position.scoreless_turns == 1
    for turn in game.turns:
        assert len(turn.position.board.tiles) + 14 + turn.position.bag_size == 100


def test_a_record_can_be_played_on_and_saved(tmp_path):
    game = cw.read_game(SAMPLE)
    while not game.over:
        game = game.play(cw.greedy(game.position))
    assert game.turns[7].position.rack == "AEIPRS?"
    assert again(game, tmp_path).events == game.events


@pytest.mark.parametrize(("rules", "players"), [("scrabble", 2), ("wwf11", 2), ("erudit", 4)])
@pytest.mark.parametrize("turns", [0, 3, 200])
def test_our_own_games_read_back(rules, players, turns, tmp_path):
    game = cw.Game(rules, players=["a: b", "Zoë Ø", "x", "x"][:players], seed=3)
    while not game.over and len(game.turns) < turns:
        game = game.play(cw.greedy(game.position))
    assert again(game, tmp_path) == game


def test_a_game_from_a_position_and_a_stalled_game_read_back(tmp_path):
    game = cw.Game.from_position(cw.Game(seed=1).play("8H TEUGH").position, seed=1)
    while not game.over:
        game = game.play("pass")
    assert again(game, tmp_path) == game


@pytest.mark.parametrize(
    ("line", "move", "rack", "scores"),
    [
        (">b: S 8h CATS +6 6", "8H CATS", "S", (10, 6)),
        (">b:\tS   8H  ...S  +6  6  SO, AS", "8H CATS", "S", (10, 6)),
        (">b: UNKNOWN 8H (CAT)S +6 6", "8H CATS", "", (10, 6)),
        (">b: S? 8H cats +5", "8H CATs", "S?", (10, 5)),
        (">b: 8H ...s +5 5", "8H CATs", "", (10, 5)),
        (">b:  - +0 0", "pass", "", (10, 0)),
        (">b: ZYX - -0 0", "pass", "XYZ", (10, 0)),
        (">B: ABC -CA +0 0", "exchange AC", "ABC", (10, 0)),
    ],
)
def test_ways_to_write_a_move(read, line, move, rack, scores):
    game = read(PLAYERS + OPENING + line)
    assert (str(game.turns[1].move), game.turns[1].position.rack, game.scores) == (
        move,
        rack,
        scores,
    )


@pytest.mark.parametrize(
    ("lines", "scores", "over"),
    [
        (">a: (challenge) +5 15\n>a: (QZ) +40 55", (55, 0), True),
        (">a: (T) +1 11\n>b: T (T) +-1 -1", (11, -1), True),
        (">a: ? (?) -0 10\n>b: T (T) -1 -1\n>b: T (time) -10 -11", (10, -11), True),
        (">a: CATERSX -- +0 0", (0, 0), False),
        (">a: CATERSX -- -10\n#incomplete", (0, 0), False),
    ],
)
def test_endings_and_withdrawals(read, lines, scores, over):
    game = read(PLAYERS + OPENING + lines)
    assert (game.scores, game.over) == (scores, over)


@pytest.mark.parametrize(
    ("line", "warning", "total"),
    [
        (">b: S 8H CATS +16 16", "recorded as 16, and scores 6", 16),
        (">b: S 8H CATS +6 60", "the total is 60", 60),
        (">b: XYZ 8H CATS +6 6", "lacks S", 6),
        (">b: ABCDEFGS 8H CATS +6 6", "8 tiles", 6),
        ("stray words", "neither", 0),
    ],
)
def test_what_does_not_add_up_is_a_warning_and_the_record_stands(read, line, warning, total):
    with pytest.warns(cw.CrosswordWarning, match=f"line 4: .*{warning}"):
        assert read(PLAYERS + OPENING + line).scores[1] == total


def test_records_as_players_have_them():
    game = cw.read_game(PLAYERS_FILES / "exchange-without-points.gcg")
    assert (len(game.turns), game.scores) == (3, (16, 0))
    game = cw.read_game(PLAYERS_FILES / "rack-shown-by-phony.gcg")
    assert game.racks == ("DEGIOUW", "AEINRSZ")
    assert game.position.opponent_rack == "AEINRSZ"


def test_a_withdrawn_phony_shows_its_tiles_until_they_are_played(read):
    phony = ">b: SQZXABC 8H ...SQZ +36 36\n>b: -- -36 0\n"
    game = read(PLAYERS + OPENING + phony + ">a: - +0\n>b: -\n>a: -\n>b: 8H ...S +6\n>a: -")
    assert [turn.position.opponent_rack for turn in game.turns[::2]] == ["", "QSZ", "QSZ", ""]
    assert {turn.position.rack for turn in game.turns[1::2]} == {"ABCQSXZ"}


@pytest.mark.parametrize(("text", "rack"), [("tea?", "AET?"), ("", ""), ("we ran out of time", "")])
def test_incomplete_may_give_the_movers_rack(read, text, rack):
    assert read(f"{PLAYERS}{OPENING}#incomplete {text}").racks == ("", rack)


def test_the_largest_scores_read_back(tmp_path):
    position = cw.Position(cw.Board(), "CATERSX", scores=(1_234_567, -(10**9)))
    game = cw.Game.from_position(position, seed=1).play("8H CAT").play("pass")
    assert again(game, tmp_path) == game


def test_a_start_position_and_both_racks_as_first_released(read):
    start = "#start-position 15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15 S/ 3/10 0\n"
    game = read(f"#board-layout wwf\n{PLAYERS}{start}>a: S 8H ...S +7 10\n#rack1 AB\n#rack2 CD")
    assert (game.rules.name, game.scores, game.racks) == ("wwf", (10, 10), ("AB", "CD"))


def test_our_description_of_version_1(tmp_path):
    sample = ROOT / "tests/samples/pragmas-version-1.gcg"
    game = cw.read_game(sample)
    assert (game.rules.name, game.scores, game.racks) == ("wwf", (10, 10), ("AB", "CD"))
    cw.write_game(game, tmp_path / "out.gcg")
    assert (tmp_path / "out.gcg").read_text() == sample.read_text().replace("mas 1 ", "mas 2 ")


def test_the_two_descriptions_of_a_game_saved_in_version_1_become_one(read, tmp_path):
    text = (ROOT / "tests/samples/saved-game-two-descriptions.gcg").read_text()
    game = read(text)
    assert (game.rules.name, game.scores, game.racks) == ("wwf", (60, 39), ("EEINORW", "ACIIITT"))
    written = (tmp_path / "out.gcg").read_text()
    assert written == (ROOT / "tests/samples/saved-game-version-2.gcg").read_text()
    assert written.count("#description") == 1
    assert details_in(written.splitlines()) == details_in(text.splitlines())
    assert details_in(written.splitlines()).seed == 3


@pytest.mark.parametrize("name", ["saved-game-two-descriptions.gcg", "saved-game-version-2.gcg"])
def test_a_description_that_was_pasted_with_no_break_spaces(name, read, tmp_path):
    sample = ROOT / "tests/samples" / name
    assert read(sample.read_text().replace(" ", "\xa0")) == cw.read_game(sample)
    assert details_in((tmp_path / "out.gcg").read_text(encoding="utf-8").splitlines()).seed == 3


def test_a_description_of_a_later_version_is_refused(read):
    text = (ROOT / "tests/samples/saved-game-version-2.gcg").read_text()
    with pytest.raises(cw.CrosswordError, match="newer release"):
        read(text.replace("crossword-pragmas 2", "crossword-pragmas 3"))


def test_a_description_that_only_looks_like_ours_is_kept(read, tmp_path):
    line = "#description The final [crossword 1 of 3]\n"
    read(PLAYERS + line + OPENING)
    assert line in (tmp_path / "out.gcg").read_text()


def test_a_move_that_is_taken_back_loses_its_lines(read, tmp_path):
    record = read(PLAYERS + ">a: ACT - +0 0\n#note Hm.\n")
    game = record.changed(events=(), player=0).play("8H CAT")
    assert [(str(turn), turn.note) for turn in again(game, tmp_path).turns] == [("8H CAT", "")]


def test_our_description_after_someone_has_edited_it(read, tmp_path):
    text = (ROOT / "tests/samples/pragmas-version-1.gcg").read_text()
    game = read(text.replace("}]", "}] Round [3]"))
    assert (game.rules.name, game.racks) == ("wwf", ("AB", "CD"))
    cw.write_game(game, tmp_path / "out.gcg")
    assert "#description Round [3]\n" in (tmp_path / "out.gcg").read_text()
    assert cw.read_game(tmp_path / "out.gcg").racks == game.racks
    with pytest.raises(cw.CrosswordError, match=r"crossword-pragmas .* is damaged"):
        read(text.replace('"1"}]', ""))


def test_racks_in_the_description_lapse_if_another_program_plays_on(read, tmp_path):
    cw.write_game(cw.Game(players=["a", "b"], seed=1).play("8H TEUGH"), tmp_path / "ours.gcg")
    lines = (tmp_path / "ours.gcg").read_text().splitlines()[:-1]
    game = read("\n".join([*lines, ">b: BDEOOP? -OO +0 0", ">a: -3 +0 26"]))
    assert game.racks == ("", "")


def test_two_players_with_one_nickname_or_none_declared(read):
    moves = OPENING + ">a: S 8H CATS +6 6\n>a: (challenge) +5 11"
    assert read("#player1 a One\n#player2 a Two\n" + moves).scores == (10, 11)
    assert read(OPENING + ">zed: - +0 0").names == ("a", "zed")


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("", "utf-8"), ("", "latin-1"), ("", "utf-8-sig"), ("", "utf-16"), ("cp850", "cp850")],
)
def test_encodings(read, declared, encoding):
    text = (
        f"#character-encoding {declared}\r\n" * bool(declared) + "#player1 é Zoé\r\n#player2 b\r\n"
    )
    assert read(text, encoding).names == ("Zoé", "b")


@pytest.mark.parametrize(
    ("pragmas", "name"),
    [
        ("#board-layout standard15\n#game-type classic", "scrabble"),
        ("#board-layout SuperCrosswordGame\n#game-type classic_super", "super"),
        ("#board-layout SuperCrosswordGame", "super"),
        ("#board-layout CrosswordGame\n#tile-distribution Polish", "polish"),
        ("#lexicon FRA20", "french"),
    ],
)
def test_declared_rules(read, pragmas, name):
    assert read(PLAYERS + pragmas).rules.name == name


def test_rules_that_the_record_does_not_declare(read):
    text = PLAYERS + ">a: AŻL 8G ŻAL +16 16"
    assert read(text, rules="polish").turns[0].move.score == 16
    with pytest.raises(cw.CrosswordError, match=r"line 3.*Ż.*say which rules"):
        read(text)


def test_long_tiles(read, tmp_path):
    game = read(PLAYERS + ">a: [CH]ICO 8H [CH]ICO +20 20", rules="spanish")
    assert (str(game.turns[0].move), game.turns[0].position.rack) == ("8H [CH]ICO", "C[CH]IO")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (">c: S 8H CATS +6 6", "not a player"),
        (">b: S 8H COTS +6 6", "already holds A"),
        (">b: S 8N CATS +6 6", "off the board"),
        (">b: S 8H CAT +6 6", "places no tile"),
        (">b: S 8H CATS", "points"),
        (">b: S 8H CATS +6 6x", "running total"),
        (">b: S -- -10 0", "withdrawal"),
        (">b: S", "not a move"),
        (">b S 8H CATS +6 6", "colon"),
        ("b: S 8H CATS +6 6", "doesn't start with >"),
        ("#character-encoding klingon", "not an encoding"),
    ],
)
def test_a_broken_line_is_named(read, line, cause):
    with pytest.raises(cw.CrosswordError, match=f"in.gcg: line 4: .*{cause}"):
        read(PLAYERS + OPENING + line)


def test_names_and_notes_stay_text(read):
    replay = cw.replay(read("#player1 a <img src=x>\n" + OPENING + "#note <script>"))
    replay.go_to(1)
    assert User(replay).verdict.startswith("<img src=x>: ")
    assert User(replay).read("note") == "Note: <script>"
    assert not [each for each in walk(User(replay).view) if "markup" in each[2]]


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.gcg").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(cw.CrosswordError, match="no space left"):
        cw.write_game(cw.Game(), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.filterwarnings("ignore::crossword.CrosswordWarning")
@pytest.mark.parametrize(("path", "expected"), public_records())
def test_public_records(path, expected, tmp_path):
    game = cw.read_game(path, rules=expected["rules"])
    placements = [turn for turn in game.turns if isinstance(turn.move, cw.Play)]
    assert (list(game.scores), len(placements)) == (expected["final"], expected["placements"])
    for turn in placements:
        assert cw.score(turn.position.board, turn.move).total == turn.score
        position = turn.position
        assert len(position.board.tiles) + len(position.rack) + len(position.unseen) == 100
    assert game.over == ("incomplete" not in expected["features"])
    assert again(game, tmp_path) == game
    replay = cw.replay(game)
    for frame in range(len(game.events) + 1):
        replay.go_to(frame)
