import gzip

import pytest
from hypothesis import given

import crossword as cw
from tests.formats.grids import BOARD, FORMS, ROWS, joined, numbered
from tests.support import PLAYERS_FILES, ROOT, board_with, odd_positions


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_every_form_gives_the_same_board(form, end):
    assert cw.parse_board("\ufeff" + end.join(FORMS[form]) + end) == BOARD


def test_the_published_small_board():
    board = cw.read_board(ROOT / "tests/samples/small-board.txt", rules="wwf11")
    plays = cw.all_plays(board, "ajfpeys")
    assert (len(plays), str(plays[0]), plays[0].score) == (334, "9H SPAY", 51)
    assert {str(play) for play in plays if play.score == 45} == {"9H SPAS", "9H SPAE", "8D JAY"}


def test_with_no_capital_the_tiles_are_real():
    assert cw.parse_board("\n".join(ROWS).lower()).rows == tuple(map(str.upper, ROWS))


@pytest.mark.parametrize("mark", ".-_")
def test_an_empty_board(mark):
    assert cw.parse_board("\n".join([mark * 15] * 15)) == cw.Board()


@pytest.mark.parametrize(
    "board", [board_with("8H ?a?t"), board_with("8H [CH]I[ll]O", "1A C", "1B H", rules="spanish")]
)
def test_awkward_boards_read_back(board):
    assert cw.parse_board(str(board), rules=board.rules) == board


@given(odd_positions())
def test_any_board_reads_back(position):
    assert cw.parse_board(str(position[0]), rules=position[0].rules) == position[0]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*ROWS[:4], ROWS[4][1:], *ROWS[5:]], "line 5 has 14 squares"),
        ([ROWS[0] + ".", *ROWS[1:]], "line 1 has 16 squares"),
        (ROWS[1:], "14 rows"),
        ([*ROWS, ROWS[1]], "16 rows"),
        ([row.replace("X", "7") for row in ROWS], "line 9, column H: '7' is not a tile"),
        ([row.replace("X", "XY") for row in joined(",", "")], "line 9, column H"),
        ([row.rstrip() for row in joined(" ", " ")], "ambiguous"),
        (["My game,,,", ",,,", *joined(",", "")[1:12]], "ambiguous"),
        ([line for line in numbered(ROWS, "{n} {row}") if not line.startswith("7")], "not row 7"),
        (str(cw.Board("wwf11")).split("\n"), "names 11 columns"),
        ([line[::-1] for line in str(cw.Board()).split("\n")], "columns out of order"),
        ([",,,,,,,,,,"] * 11, "11 squares"),
        ([",,,", "Author,me", *joined(",", "")[7:]], "line 2: .Author. is not one tile"),
        (["hello"], "1 row"),
        ([""], "empty"),
    ],
)
def test_broken_grids_name_the_line_and_the_cause(lines, cause):
    with pytest.raises(cw.CrosswordError, match=cause):
        cw.parse_board("\n".join(lines))


def test_grids_as_players_have_them():
    assert cw.read_board(PLAYERS_FILES / "pandas.csv") == board_with("H7 CAT")
    assert cw.read_board(PLAYERS_FILES / "premium-marks-board.txt") == board_with("8H CAT")
    assert cw.read_board(PLAYERS_FILES / "super.csv", rules="super") == board_with(
        "11J CAT", rules="super"
    )
    for name, size in ("super.csv", 21), ("margin.csv", 16):
        with pytest.raises(cw.CrosswordError, match=f"has {size} rows of {size} cells"):
            cw.read_board(PLAYERS_FILES / name)


def test_a_margin_on_one_side_is_never_taken_silently():
    rows = joined(",", "", board_with("8H CAT").rows)
    for shifted in ["," * 14, *rows], [f",{row}" for row in rows]:
        with pytest.raises(cw.CrosswordError, match="the sheet has"):
            cw.parse_board("\n".join(shifted))
    with pytest.warns(cw.CrosswordWarning, match="check that its first cell is A1"):
        assert cw.parse_board("\n".join(f"{row}," for row in rows)) == board_with("8H CAT")


def test_a_printed_board_in_wide_characters_with_long_tiles_or_for_other_rules():
    text = (PLAYERS_FILES / "premium-marks-board.txt").read_text()
    narrow = [line[:3] + line[3:33:2] + line[33:] for line in text.splitlines()[2:17]]
    wide = "\n".join(narrow).translate({ord(c): ord(c) + 0xFEE0 for c in "='\"-CAT"})
    assert cw.parse_board(wide.replace("|", "┃")) == board_with("8H CAT")
    for long in ("CHA T", "[CH] A T"):
        board = cw.parse_board(text.replace("C A T", long), rules="spanish")
        assert board == board_with("8H [CH]AT", rules="spanish")
    with pytest.warns(cw.CrosswordWarning, match="A1 is marked 3W; is this a wwf board"):
        cw.parse_board(text, rules="wwf")
    with pytest.raises(cw.CrosswordError, match="15 rows, numbered 1 to 15"):
        cw.parse_board(text, rules="wwf11")


def test_a_sheet_that_may_have_lost_its_first_rows_gives_a_warning():
    with pytest.warns(cw.CrosswordWarning, match="centre is empty"):
        cw.parse_board("C,A,T")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_encodings(encoding, tmp_path):
    board = board_with("8H ЁЖ", rules="russian")
    (tmp_path / "board").write_bytes(str(board).encode(encoding))
    assert cw.read_board(tmp_path / "board", rules="russian") == board


@pytest.mark.parametrize("reader", [cw.read_board, cw.read_game, cw.Rules.load])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"." * (2**20 + 1), "limit of 1 MB"),
        (gzip.compress(b"." * 2**23), "limit of 1 MB"),
        (gzip.compress(b"text")[:-9], "damaged"),
        (b"PK\x03\x04\x00\x00", "not text"),
        (None, "can't read"),
    ],
    ids=["large", "gzip bomb", "cut gzip", "binary", "folder"],
)
def test_files_that_no_reader_takes(reader, data, cause, tmp_path):
    path = tmp_path / "file"
    path.mkdir() if data is None else path.write_bytes(data)
    with pytest.raises(cw.CrosswordError, match=cause):
        reader(path)
