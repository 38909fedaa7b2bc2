"""Boards as people type, draw or export them, and as other programs print them.

A grid is read in three steps: find its lines (`_find_grid`), split each into cells
(`_split_cells`), and read each cell as a tile. Where a step could go two ways, it refuses.
"""

import csv
import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from crossword.core.board import Board
from crossword.core.layout import EMPTY, Layout, Square
from crossword.core.notation import as_real_tiles
from crossword.core.rules import Rules, RulesLike
from crossword.errors import CrosswordError, located, plural, quoted
from crossword.files import FilePath, checked_text, read_bytes

_HIDDEN = "\0"  # written over a row number, so that the columns stay where they were

_MAX_LINES, _MAX_LINE_LENGTH = 2000, 500
_SHORTEST_HEADER = 8  # ABC could be three tiles
# Columns numbered from 0 or from 1, in full or by their last digits, and how many they are.
_COLUMN_NUMBERS = {
    "".join(str(number % modulus) for number in range(first, first + count)): count
    for count in range(2, 27)
    for first in (0, 1)
    for modulus in (10, 100)
}
_NOT_ROWS = ("sep=", "```")  # Excel's note of its delimiter, and a Markdown fence
_PLAIN = str.maketrans({"│": "|", "║": "|", "┃": "|", "\xa0": " ", "…": "...", _HIDDEN: "\ufffd"})
_NUMBER_FIRST = re.compile(r'^ *\|? *(?P<label>"?(?P<row>[0-9]{1,2})(?![0-9])(?:"|[:)]|\.(?= ))?)')
_NUMBER_LAST = re.compile(r'(?P<label>"?(?<![0-9])(?P<row>[0-9]{1,2})"?)\s*\|?\s*$')

_MARKS = ".-_·"  # for an empty square
_RULE_CHARS = "-_=\u2500-\u257f"
_RULED = re.compile(rf"(?=.*[{_RULE_CHARS}])[{_RULE_CHARS}+|: ]+")
_CELL = re.compile(r"\??(?:\[[^\[\]]+\]|.)")
_TWO_MARKS = re.compile(rf"[{re.escape(_MARKS)}] *[{re.escape(_MARKS)}]")
_FRAME = re.compile(r"^[\s\0]*\||\|[\s\0]*$")
_LONGEST_CELL = 3
_WHOLE_SHEET = "Save just the whole board, or add column letters and row numbers"

_SYMBOLS = {"'": "2L", '"': "3L", "^": "4L", "-": "2W", "=": "3W", "~": "4W"}  # as printed
_NORVIG_SYMBOLS = {":": "2L", ";": "3L", "2": "2W", "3": "3W", "-": "2W", "=": "3W"}
_NORVIG_ROW = re.compile(r"[|#]?((?:[-=.:;*23]|[^\W\d_])+)[|#]?")
_PRINTED_ROW = re.compile(r" {0,20}([0-9]{1,2})[|┃│]([^|┃│]{1,200})[|┃│]")
_NARROW = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | {0x3000: 0x20, 0xA0: 0x20}
_IN_TWO_COLUMNS = {"ĿL": "L·L", "ŀl": "l·l"}

_Row = tuple[int, list[str]]  # a line's number, and its cells


class _Line(NamedTuple):
    """A line, and its number in the file."""

    number: int
    text: str


class _Grid(NamedTuple):
    """The lines that may be rows. If they were `numbered`, they all are."""

    lines: list[_Line]
    numbered: bool
    header: str  # the line of column letters or numbers, if there was one
    rules: Rules


def read_board(path: FilePath, *, rules: RulesLike = None) -> Board:
    """The board drawn in a file, in any form that `parse_board` takes.

    >>> from pathlib import Path
    >>> _ = Path("board.txt").write_text(str(cw.Board().place("8H CAT")))
    >>> cw.read_board("board.txt").tiles
    {H8: 'C', I8: 'A', J8: 'T'}
    """
    loaded, data = Rules.load(rules), read_bytes(path)
    with located(str(path)):
        return parse_board(loaded.alphabet.decode(data), rules=loaded)


def parse_board(text: str, *, rules: RulesLike = None) -> Board:
    r"""The board that a grid draws. Lower case is a blank, unless no tile is a capital.

    Each row is a line, with `.`, `-` or `_` for an empty square. `str(board)`, a Markdown table
    and a spreadsheet's CSV will do as well, and so will a board that Quackle or Macondo printed.

    >>> rows = ["..........."] * 5 + ["....CaT...."] + ["..........."] * 5
    >>> cw.parse_board("\n".join(rows), rules="wwf11").tiles
    {E6: 'C', F6: 'a', G6: 'T'}
    """
    loaded = Rules.load(rules)
    text = checked_text("a grid", text)
    rows = (
        _printed_rows(text, loaded)
        or _norvig_rows(text, loaded)
        or _split_cells(_find_grid(text, loaded))
    )
    literal = any(char.isupper() for _, cells in rows for cell in cells for char in cell)
    tiles = []
    for number, cells in rows:
        row = ""
        for column, cell in zip(ascii_uppercase, map(str.strip, cells), strict=False):
            with located(f"line {number}, column {column}"):
                if len(cell) <= 1 and cell in _MARKS:
                    row += EMPTY
                else:
                    row += loaded.alphabet.read_tile(
                        cell if literal else as_real_tiles(cell, loaded.alphabet)
                    )
        tiles.append(row)
    return Board(loaded, rows=tiles)


def _find_grid(text: str, rules: Rules) -> _Grid:
    """The lines of a grid, without its column letters, row numbers or what is outside them."""
    texts = unicodedata.normalize("NFC", text).translate(_PLAIN).removesuffix("\n").split("\n")
    if not text.strip(" \n") and len(texts) != rules.layout.height:
        raise CrosswordError("there is no grid: the text is empty")
    if len(texts) > _MAX_LINES or max(map(len, texts)) > _MAX_LINE_LENGTH:
        raise CrosswordError(f"this is far too big to be a grid; {_size_advice(rules)}")
    lines = [_Line(n, line) for n, line in enumerate(texts, 1) if not line.startswith(_NOT_ROWS)]
    headers = [line for line in lines if _is_header(line, rules)]
    if headers:
        above = [line for line in lines if line.number < headers[0].number]
        below = [line for line in lines if line.number > headers[0].number and line not in headers]
        letters_are_below = len(below) < rules.layout.height <= len(above)
        lines = above if letters_are_below else below
    numbered = _numbered_lines(lines, rules.layout.height)
    return _Grid(numbered or lines, bool(numbered), headers[0].text if headers else "", rules)


def _size_advice(rules: Rules) -> str:
    """What a message says of the size that a grid should be."""
    size = f"{rules.layout.height} rows of {rules.layout.width}"
    return f"a {rules.name} board has {size} (are these the right rules?)"


def _is_header(line: _Line, rules: Rules) -> bool:
    letters = re.sub(r'[\s|,;"#/\\]', "", line.text).upper()
    count = _COLUMN_NUMBERS.get(letters, len(letters) if ascii_uppercase.startswith(letters) else 0)
    if count != rules.layout.width and count >= _SHORTEST_HEADER:
        raise CrosswordError(f"line {line.number} names {count} columns; {_size_advice(rules)}")
    columns = ascii_uppercase[: max(rules.layout.width, _SHORTEST_HEADER)]
    if not count and "".join(sorted(letters)) == columns:
        raise CrosswordError(f"line {line.number} names the columns out of order; start with A")
    return count == rules.layout.width


def _numbered_lines(lines: list[_Line], height: int) -> list[_Line]:
    """The rows with their numbers hidden, or nothing if the rows are not numbered."""
    for pattern in (_NUMBER_FIRST, _NUMBER_LAST):
        found = [(int(match["row"]), x) for x in lines if (match := pattern.search(x.text))]
        rows = [row for row, _ in found]
        starts = (i for i in range(len(rows)) if rows[i : i + 2] in ([0, 1], [1, 2]))
        if (start := next(starts, None)) is None:
            continue
        kept: list[_Line] = []
        for expected, (row, line) in enumerate(found[start:], rows[start]):
            if row != expected and len(kept) >= height:
                break  # a caption that happens to hold a number
            if row != expected:
                raise CrosswordError(f"line {line.number} is row {row}, not row {expected}")
            kept.append(_Line(line.number, _hide_number(line.text, row)))
        return kept
    return []


def _hide_number(text: str, row: int) -> str:
    for pattern in (_NUMBER_FIRST, _NUMBER_LAST):
        if (match := pattern.search(text)) and int(match["row"]) == row:
            start, end = match.span("label")
            text = text[:start] + _HIDDEN * (end - start) + text[end:]
    return text


def _split_cells(grid: _Grid) -> list[_Row]:
    """Exactly one cell for each square of the board."""
    inside = [line for line in grid.lines if line.text.count("|") <= 2 or line.text.strip("| ")]
    if any(line.text.count("|") == 2 for line in inside):  # so a line of bars is only the frame
        grid = grid._replace(lines=inside)
    if any(line.text.count("|") > 2 for line in grid.lines):
        return _check_size(_split_at_bars(grid), grid)
    lines = [
        _Line(n, _FRAME.sub(lambda bar: _HIDDEN * len(bar[0]), text)) for n, text in grid.lines
    ]
    grid = grid._replace(lines=lines)
    plain = [line for line in lines if line.text.strip() and not _is_ruled(line, grid)]
    if any(_TWO_MARKS.search(line.text) and _has_marks(line, grid) for line in plain):
        return _check_size(_split_marked(grid), grid)
    delimiter = max("\t;,", key=lambda char: sum(line.text.count(char) for line in lines))
    if any(line.text.count(delimiter) > (grid.rules.layout.width > 2) for line in lines):
        return _split_csv(grid, delimiter)
    dashes = sum(_has_marks(line, grid) for line in lines) >= grid.rules.layout.height
    return _check_size(
        _split_marked(grid) if dashes and len(plain) < 3 else _split_aligned(grid), grid
    )


def _is_ruled(line: _Line, grid: _Grid) -> bool:
    return not grid.numbered and bool(_RULED.fullmatch(line.text.replace(_HIDDEN, "|")))


def _has_marks(line: _Line, grid: _Grid) -> bool:
    """Has it too many marks for an empty square to be a title?"""
    return sum(map(line.text.count, _MARKS)) > grid.rules.layout.width // 3


def _split_at_bars(grid: _Grid) -> list[_Row]:
    """`| C | A | T |`, with or without a bar at each end."""
    lines = [line for line in grid.lines if "|" in line.text]
    if len(lines) != grid.rules.layout.height:
        lines = [line for line in lines if not _is_ruled(line, grid) or _has_dash_cells(line)]
    rows = [(n, re.sub(r"^ *\|? *\0+ *| *\0+ *\|?\s*$", "", text).split("|")) for n, text in lines]
    blank = [all(not cells[end].strip() for _, cells in rows) for end in (0, -1)]
    bare = [all(not cells[end] for _, cells in rows) for end in (0, -1)]
    extra = {len(cells) - grid.rules.layout.width for _, cells in rows}
    if extra == {0}:
        opens = closes = all(bare)
    else:
        opens, closes = bare if extra == {1} and any(bare) else blank
    return [(number, cells[opens : len(cells) - closes]) for number, cells in rows]


def _has_dash_cells(line: _Line) -> bool:
    return {cell.strip() for cell in line.text.split("|")} in ({"-"}, {"-", ""}, {"_"}, {"_", ""})


def _split_marked(grid: _Grid) -> list[_Row]:
    """`..CAT..` or `. . C A T . .`, where an empty square has a mark."""
    width = grid.rules.layout.width
    lines = [line for line in grid.lines if line.text.strip()]
    cells = {line: _marked_cells(line.text.replace(_HIDDEN, ""), width) for line in lines}
    ruled = {line for line in lines if _is_ruled(line, grid)}
    sure = {line for line in lines if line not in ruled and _has_marks(line, grid)}
    used = {cell for line in sure for cell in cells[line]} or set(_MARKS)
    # Dashes make a row only where dashes mark the empty squares.
    sure |= {line for line in ruled if len(cells[line]) == width and used >= set(cells[line])}
    lines = [line for line in lines if line in sure or line not in ruled]
    if sure and not grid.numbered:
        inside = [line for line in lines if min(sure) <= line <= max(sure)]
        crowded = [line for line in lines if line in inside or len(cells[line]) == width]
        lines = inside if len(inside) >= grid.rules.layout.height else crowded
    return [(line.number, cells[line]) for line in lines]


def _marked_cells(text: str, width: int) -> list[str]:
    spaced, packed = text.split(), _CELL.findall("".join(text.split()))
    ways = (spaced, packed, _CELL.findall(text))
    return next((cells for cells in ways if len(cells) == width), packed)


def _split_aligned(grid: _Grid) -> list[_Row]:
    """`  CAT  `, where an empty square is a space, and only counting tells the column."""
    height, width = grid.rules.layout.height, grid.rules.layout.width
    lines = [line for line in grid.lines if not _is_ruled(line, grid)]
    whole = [line for line in lines if len(line.text) == width]
    if len(lines) != height:
        lines = whole if len(whole) == height else [line for line in lines if line.text]
    if grid.header:
        places = [label.end() - 1 for label in re.finditer(_label_pattern(grid), grid.header)]
        return [(line.number, _cells_under_labels(line, places)) for line in lines]
    rows = [(number, _CELL.findall(text.replace(_HIDDEN, ""))) for number, text in lines]
    lengths = {len(cells) for _, cells in rows}
    touching = any(re.search(r"[^\s\0]{2}", line.text) for line in lines)
    written = [line for line in lines if line.text.strip(" " + _HIDDEN)]
    row, column = grid.rules.layout.centre  # an empty centre is a sign of lost spaces on the left
    has_centre = len(rows) != height or _is_filled(rows[row][1][column : column + 1])
    trimmed = touching and max(lengths) <= width and not grid.numbered and has_centre
    if lengths == {width} or trimmed or not written:
        return [(number, [*cells, *" " * width][:width]) for number, cells in rows]
    if lengths == {2 * width - 1} and not any(_is_filled(cells[1::2]) for _, cells in rows):
        return [(number, cells[::2]) for number, cells in rows]
    raise CrosswordError(
        f"line {written[0].number}: it is ambiguous which column each letter is in, so write . "
        f"for each empty square; {_size_advice(grid.rules)}"
    )


def _label_pattern(grid: _Grid) -> str:
    """The pattern of one column's letter or number. A tile stands under its last character."""
    is_spaced = len(re.findall("[0-9]+", grid.header)) == grid.rules.layout.width
    return "[0-9]+" if is_spaced else "[A-Za-z0-9]"


def _cells_under_labels(line: _Line, places: Sequence[int]) -> list[str]:
    for char in re.finditer(r"[^\s\0]", line.text):
        if char.start() not in places:
            raise CrosswordError(f"line {line.number}: {char[0]!r} is under no column letter")
    return [line.text[place : place + 1].strip(_HIDDEN) for place in places]


def _split_csv(grid: _Grid, delimiter: str) -> list[_Row]:
    """`,,C,A,T`, from a spreadsheet, which may leave out the empty cells and rows at the ends."""
    layout = grid.rules.layout
    rows = []
    for number, text in grid.lines:
        text = re.sub(rf"^ *\0+ *{delimiter}?|{delimiter}? *\0+\s*$", "", text).strip(_HIDDEN)
        rows.append((number, next(csv.reader([text.strip(" ")], delimiter=delimiter), [])))
    rows = rows if grid.numbered else _without_title_and_gaps(rows, layout.height)
    _check_spare_cells(rows, grid)
    while len(rows) > layout.height and not _is_filled(rows[-1][1]):
        rows.pop()
    rows = [(n, c if _is_filled(c[layout.width :]) else c[: layout.width]) for n, c in rows]
    has_marks = any(cell.strip() in list(_MARKS) for _, cells in rows for cell in cells)
    is_square = {len(cells) for _, cells in rows} == {len(rows)}
    if has_marks or (is_square and not _is_filled(rows[-1][1])):  # so it shows its own size
        return _check_size(rows, grid)
    filled_out = [*rows, *[(0, list[str]())] * (layout.height - len(rows))]
    filled_out = _check_size([(n, c + [""] * (layout.width - len(c))) for n, c in filled_out], grid)
    _check_not_cropped(rows, filled_out, grid)
    return filled_out


def _check_not_cropped(rows: list[_Row], filled_out: list[_Row], grid: _Grid) -> None:
    """Refuse a short sheet that may lack its first rows or columns, and not only its last."""
    layout, cells = grid.rules.layout, [cells for _, cells in filled_out]
    widths = {len(row) for _, row in rows if row}
    spare_rows = 0 if grid.numbered else layout.height - len(rows)
    spare_columns = 0 if grid.header else layout.width - max(widths, default=0)
    has_spare = spare_rows or spare_columns or (len(widths) > 1 and not grid.header)
    if not has_spare or not any(map(_is_filled, cells)):
        return
    # A range that was cut to fit the tiles is a rectangle, with a tile on its top or left edge.
    is_a_range = len(widths) == 1
    above = spare_rows * (is_a_range and _is_filled(cells[0]))
    left = spare_columns * (is_a_range and _is_filled([row[0] for row in cells]))
    row, column = layout.centre
    centres = [
        cell
        for line in cells[max(row - above, 0) : row + 1]
        for cell in line[max(column - left, 0) : column + 1]
    ]
    is_empty = not centres.pop().strip()
    if is_empty or _is_filled(centres):
        sign = "its centre is empty" if is_empty else "its tiles fit in more than one place"
        raise CrosswordError(
            f"the sheet may be cropped: it has {plural(len(rows), 'row')} of {max(widths)} cells, "
            f"and {sign}. {_WHOLE_SHEET}; {_size_advice(grid.rules)}"
        )


def _check_spare_cells(rows: list[_Row], grid: _Grid) -> None:
    """Refuse a sheet that is too large, unless its labels or tiles show which cells count."""
    layout, written = grid.rules.layout, [cells for _, cells in rows if len(cells) > 1]
    height, width = len(written), max(map(len, written), default=0)
    too_high = height > layout.height and not (grid.numbered or grid.header)
    too_wide = width > layout.width and not (grid.numbered or grid.header)
    if not (too_high or too_wide) or not any(map(_is_filled, written)):
        return
    row, column = layout.centre
    centre = rows[row][1][column : column + 1] if row < len(rows) else []
    edge = written[0] if too_high else [cells[0] for cells in written]
    if (too_high and too_wide) or not _is_filled(centre) or not _is_filled(edge):
        raise CrosswordError(
            f"the sheet has {height} rows of {width} cells, so it may have a margin. "
            f"{_WHOLE_SHEET}; {_size_advice(grid.rules)}"
        )


def _without_title_and_gaps(rows: list[_Row], height: int) -> list[_Row]:
    titled = False
    while first := next((row for row in rows if _is_filled(row[1])), None):
        if len(first[1][0].strip(" []?")) <= _LONGEST_CELL:
            break
        above, rows = rows[: rows.index(first)], rows[rows.index(first) + 1 :]
        if not titled and any(cells for _, cells in above):
            raise CrosswordError(f"line {first[0]}: {quoted(first[1][0])} is not one tile")
        titled = True
    written = [row for row in rows if row[1]]
    if len(written) == height:
        return written
    if titled and rows and not _is_filled(rows[0][1]) and len(rows) != height:
        raise CrosswordError(
            f"line {rows[0][0]}: it is ambiguous whether this is row 1 or a gap under the title; "
            f"number the rows, or take the title off"
        )
    is_padded = any(len(cells) > 1 and not cells[-1] for _, cells in written)
    gaps = [number for number, cells in rows if not cells and written and number < written[-1][0]]
    if is_padded and gaps and len(rows) != height:  # an empty row would have had its commas
        raise CrosswordError(f"line {gaps[0]}: it is ambiguous whether this blank line is a row")
    return rows


def _is_filled(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _check_size(rows: list[_Row], grid: _Grid) -> list[_Row]:
    layout, advice = grid.rules.layout, _size_advice(grid.rules)
    for number, cells in rows:
        if len(cells) != layout.width:
            raise CrosswordError(f"line {number} has {plural(len(cells), 'square')}; {advice}")
    if len(rows) != layout.height:
        where = f"lines {rows[0][0]} to {rows[-1][0]} hold" if rows else "the text holds"
        raise CrosswordError(f"{where} {plural(len(rows), 'row')}; {advice}")
    return rows


def _printed_rows(text: str, rules: Rules) -> list[_Row]:
    """The cells of a board as Quackle, Macondo or MAGPIE prints it, or nothing for other text.

    8|=     '       C A T   '     = |   and here may be racks, scores or unseen tiles
    """
    lines = enumerate(text.translate(_NARROW).split("\n"), 1)
    found = [(number, match) for number, line in lines if (match := _PRINTED_ROW.match(line))]
    if not any(mark in match[2] for _, match in found for mark in "='\""):
        return []
    if [int(match[1]) for _, match in found] != list(range(1, rules.layout.height + 1)):
        numbered = f"{plural(len(found), 'row')}, numbered {found[0][1][1]} to {found[-1][1][1]}"
        raise CrosswordError(f"the board has {numbered}; {_size_advice(rules)}")
    rows = [(number, _printed_cells(number, match[2], rules)) for number, match in found]
    return _without_marks(rows, _SYMBOLS, rules)


def _norvig_rows(text: str, rules: Rules) -> list[_Row]:
    """The cells of a board as Peter Norvig's programs print it, or nothing for other text.

    |3..HELLO...:..3|   with or without the frame, and spaces between the cells
    """
    lines = [*enumerate(("".join(line.split()) for line in text.split("\n")), 1)]
    found = [(n, match[1]) for n, line in lines if (match := _NORVIG_ROW.fullmatch(line))]
    if sum(".:." in row for _, row in found) < 2:
        return []
    numbers = [n for n, row in found if row.count(".") > 1 and row.strip("=-")]
    rows = [(n, [*line.strip("|#")]) for n, line in lines[numbers[0] - 1 : numbers[-1]] if line]
    return _without_marks(_check_size(rows, _Grid([], False, "", rules)), _NORVIG_SYMBOLS, rules)


def _printed_cells(number: int, text: str, rules: Rules) -> list[str]:
    """A row's cells, each one or two characters wide. A tile in brackets counts as one."""
    width, chars = rules.layout.width, re.findall(r"\[[^\[\]]+\]|.", text)
    if len(chars) == width:
        return chars
    if len(chars) not in (2 * width - 1, 2 * width):
        raise CrosswordError(f"line {number} is not {width} squares wide; {_size_advice(rules)}")
    cells = ("".join(chars[start : start + 2]).strip() for start in range(0, len(chars), 2))
    return [_IN_TWO_COLUMNS.get(cell, cell) for cell in cells]


def _without_marks(rows: list[_Row], symbols: dict[str, str], rules: Rules) -> list[_Row]:
    """Only the tiles. A board drawn with other premiums is refused, as its scores would differ."""
    drawn = {
        Square(row, column): symbols.get(cell, "")
        for row, (_, cells) in enumerate(rows)
        for column, cell in enumerate(cells)
        if cell in symbols or cell.strip() in ("", EMPTY)
    }
    if square := _other_premium(drawn, rules.layout):
        layouts = {name: Rules.load(name).layout for name in ("scrabble", *Rules.names())}
        names = [name for name, layout in layouts.items() if not _other_premium(drawn, layout)]
        like = f", such as {' or '.join(names[:1] if 'scrabble' in names else names)}"
        raise CrosswordError(
            f"line {rows[square.row][0]}: {square} is marked {drawn[square] or 'plain'}, which it "
            f"is not on a {rules.name} board; give the rules that it is for{like if names else ''}"
        )
    return [(n, ["" if cell in (*symbols, "*") else cell for cell in cells]) for n, cells in rows]


def _other_premium(drawn: dict[Square, str], layout: Layout) -> Square | None:
    """The first square that is not drawn as the layout has it. The centre may have no mark."""
    for square, label in drawn.items():
        premium = layout.premiums.get(square)
        if not premium or (label != premium.label and (label or square != layout.centre)):
            return square
    return None
