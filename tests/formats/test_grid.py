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
    high = ["," * 14, *rows], [*rows, "," * 14]
    for shifted in *high, [f",{row}" for row in rows], [f"{row}," for row in rows]:
        with pytest.raises(cw.CrosswordError, match=r"the sheet has .* may have a margin"):
            cw.parse_board("\n".join(shifted))


def test_a_printed_board_in_wide_characters_with_long_tiles_or_for_other_rules():
    text = (PLAYERS_FILES / "premium-marks-board.txt").read_text()
    narrow = [line[:3] + line[3:33:2] + line[33:] for line in text.splitlines()[2:17]]
    wide = "\n".join(narrow).translate({ord(c): ord(c) + 0xFEE0 for c in "='\"-CAT"})
    assert cw.parse_board(wide.replace("|", "┃")) == board_with("8H CAT")
    for long in ("CHA T", "[CH] A T"):
        board = cw.parse_board(text.replace("C A T", long), rules="spanish")
        assert board == board_with("8H [CH]AT", rules="spanish")
    with pytest.raises(cw.CrosswordError, match=r"A1 is marked 3W.* a wwf board.* as scrabble"):
        cw.parse_board(text, rules="wwf")
    with pytest.raises(cw.CrosswordError, match="15 rows, numbered 1 to 15"):
        cw.parse_board(text, rules="wwf11")


def test_a_sheet_that_may_be_cropped_is_refused():
    with pytest.raises(cw.CrosswordError, match=r"cropped: .* 1 row of 3 cells.* centre is empty"):
        cw.parse_board("C,A,T")
    board = board_with("8B STRAINED", "B2 OUTLAWS", "2B OX", "I8 DO", "9I OH")
    tight = [row[1:10] for row in board.rows[1:9]]
    for rows in tight, board.rows[1:9], [row[1:10] for row in board.rows]:
        with pytest.raises(cw.CrosswordError, match="may be cropped"):
            cw.parse_board("\n".join(joined(",", "", rows)))
    from_a1 = joined(",", "", [row[:10] for row in board.rows[:9]])
    assert cw.parse_board("\n".join(from_a1)) == board


def test_labels_place_a_short_sheet_even_if_its_centre_is_empty():
    text = f",{','.join('ABCDEFGHIJKLMNO')}\n1,C,A,T\n2,,,O"
    assert cw.parse_board(text) == board_with("1A CAT", "C1 TO")


def test_spaces_that_an_editor_took_from_the_left_are_noticed():
    with pytest.raises(cw.CrosswordError, match="ambiguous which column"):
        cw.parse_board("\n" * 7 + "CAT" + "\n" * 8)


def test_a_board_as_norvigs_programs_print_it():
    text = (PLAYERS_FILES / "digit-premiums.txt").read_text()
    lines, board = text.split(), board_with("8D HELLO")
    for form in (
        text,
        "Current board:\n" + "\n".join(map(" ".join, lines)) + "\n\nNew word: 'HELLO' scores 18",
        "\n".join(line.strip("|") for line in lines),
        text.translate(str.maketrans("|23", "#-=")),
        text.translate(str.maketrans("23:;", "....")),
    ):
        assert cw.parse_board(form) == board
    empty = text.replace("HELLO", ":...*")
    assert cw.parse_board(empty) == cw.Board()
    for form, rules, cause in [
        (text, "cs212", "line 2: A1 is marked 3W"),
        (text.replace("HELLO", "HELO"), "scrabble", "line 9 has 14 squares"),
        (text.replace("HELLO", "HE7LO"), "scrabble", "line 9, column F"),
        (text, "wwf11", "line 2 has 15 squares"),
    ]:
        with pytest.raises(cw.CrosswordError, match=cause):
            cw.parse_board(form, rules=rules)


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
