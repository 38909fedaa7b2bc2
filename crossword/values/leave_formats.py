"""Other programs' leave files, KLV2 and CSV, which give the value of each whole leave."""

import csv
import re
from itertools import combinations
from typing import NamedTuple

from crossword import kwg
from crossword.core.alphabet import BLANK
from crossword.core.tiles import TileSet
from crossword.engine import LARGEST_TERM, POINT
from crossword.errors import CrosswordError, quoted

MAX_POINTS = 10_000

_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_LEAVE_COLUMN = re.compile(r"(?i)leaves?|racks?|tiles")
_VALUE_COLUMN = re.compile(r"(?i)values?|points|equity|worth")
_SUMMARY = re.compile(  # with "total" in the languages of the rulesets
    r"(?i)(?:(?:grand |sub)?totals?|sum|average|avg|mean|median|count|min|max"
    r"|totaal|totalt|suma|summe|somme|gesamt\w*|razem|toplam|итого):?"
)
_TOP_LINES = 10
_LEAVES_THAT_USE_EVERY_LETTER = 5000

Hundredths = dict[str, int]  # by sorted tiles


def read_klv(data: bytes, tiles: TileSet) -> Hundredths:
    """The values in a KLV2 file."""
    found, letters = kwg.read_leaves(data), tiles.alphabet.letters
    last = ord(max(map(max, found), default="\0"))
    needed = max(number for number, count in enumerate((1, *tiles.letter_counts)) if count)
    if last > len(letters) or (len(found) >= _LEAVES_THAT_USE_EVERY_LETTER and last < needed):
        raise CrosswordError(
            f"it has {last} letters, and these rules have {len(letters)}; "
            f"give the rules that it is for"
        )
    if max(map(len, found), default=0) > LARGEST_TERM:
        raise CrosswordError(f"it has a leave of more than {LARGEST_TERM} tiles")
    spelled = dict(enumerate(BLANK + letters))
    sort = tiles.alphabet.sort
    return {sort(leave.translate(spelled)): _hundredths(points) for leave, points in found.items()}


def read_csv(text: str, tiles: TileSet) -> Hundredths:
    """The values in lines such as `QU,-1.5`, which may have a title and a header above them."""
    delimiter = max(",;\t", key=lambda char: text.count(char) * (1 + (char != ",")))
    lines = text.replace("\N{MINUS SIGN}", "-").split("\n")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    values, header = Hundredths(), None
    try:
        for row in rows:
            cells = [*map(str.strip, row)]
            filled = [*filter(None, cells)]
            if not filled or filled[0].startswith(("#", "sep=")):
                continue
            is_at_the_top = not values and not header and rows.line_num <= _TOP_LINES
            if is_at_the_top and ((header := _header(cells)) or _is_title(filled)):
                continue
            name, number = _under(header, cells) if header else _leave_and_number(filled)
            if number and not name and _SUMMARY.fullmatch(filled[0]):  # in another column
                continue
            if not _NUMBER.fullmatch(number) or not (name or _points(number) == 0):
                shown = quoted(delimiter.join(row))
                raise CrosswordError(f"{shown} is not a leave and its points, like 'QU,-1.5'")
            if name and not _is_summary(name, number, values):
                if (leave := tiles.read_rack(name, LARGEST_TERM)) in values:
                    raise CrosswordError(f"the leave {quoted(name)} is given twice")
                values[leave] = _hundredths(_points(number))
    except (CrosswordError, csv.Error) as error:
        raise CrosswordError(f"line {rows.line_num}: {error}") from None
    if not values:
        raise CrosswordError("it has no line with a leave and its points, like 'QU,-1.5'")
    return values


class _Header(NamedTuple):
    """The columns of the leave and of its value, and how many columns there are."""

    leave: int
    value: int
    width: int


def _header(cells: list[str]) -> _Header | None:
    """The columns that a row names, if it names both."""
    leave, value = (
        [column for column, cell in enumerate(cells) if pattern.fullmatch(cell)]
        for pattern in (_LEAVE_COLUMN, _VALUE_COLUMN)
    )
    leave = [column for column in leave if "leave" in cells[column].lower()] or leave
    if leave and value and len(leave) + len(value) > 2:
        raise CrosswordError("it names two columns of leaves or of values; keep one of each")
    return _Header(leave[0], value[0], len(cells)) if leave and value else None


def _is_title(cells: list[str]) -> bool:
    """Is a row at the top a title or a header, and not a leave whose value is lost or mistyped?"""
    name, rest = cells[0], cells[1:]
    if _NUMBER.fullmatch(name) or any(map(_NUMBER.fullmatch, rest)):
        is_a_year = bool(re.fullmatch(r"(19|20)\d\d", cells[-1]))
        return (len(name) > LARGEST_TERM or is_a_year) and bool(
            re.search("^[A-Z][a-z]|[a-z]{2} ", name)
        )
    is_header = len(name) > 3 and bool(rest) and all(re.match(r"[^\W\d]{4}", c) for c in rest)
    is_word = len(name) > 2 and name[0].isupper() and name != name.upper()
    return is_header or is_word or len(name) > LARGEST_TERM or bool(_LEAVE_COLUMN.fullmatch(name))


def _under(header: _Header, cells: list[str]) -> tuple[str, str]:
    """The leave and the value in a row under a header. A row that doesn't fit has neither."""
    if len(cells) <= max(header.leave, header.value) or any(cells[header.width :]):
        return "", ""
    return cells[header.leave], cells[header.value]


def _leave_and_number(cells: list[str]) -> tuple[str, str]:
    """The first two cells, in either order, if the row has just one number."""
    first, second = [*cells, ""][:2]
    if sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) != 1:
        return "", ""
    return (second, first) if _NUMBER.fullmatch(first) else (first, second)


def _is_summary(name: str, number: str, values: Hundredths) -> bool:
    """Is this a row such as `Total`? One that may be either that or a leave is refused."""
    is_summary = bool(_SUMMARY.fullmatch(name))
    is_word = len(name) > 2 and name[0].isupper() and name[1].islower()
    if not (is_summary or is_word):
        return False
    if is_summary and (is_word or abs(_points(number) * POINT - sum(values.values())) < 1):
        return True
    in_order = "".join(sorted(filter(str.isalpha, name.upper())))
    raise CrosswordError(
        f"{quoted(name)} may be a word and not a leave; put # before it, or write {in_order}"
    )


def _points(number: str) -> float:
    return float(number.replace(",", "."))


def _hundredths(points: float) -> int:
    if not abs(points) <= MAX_POINTS:
        raise CrosswordError(f"{points} is no value for a leave; the most is {MAX_POINTS:,} points")
    return round(points * POINT)


def as_terms(values: Hundredths) -> Hundredths:
    """The terms that add up to these values. A leave that has none is the sum of its terms."""
    try:
        terms = _by_differences(values)
    except KeyError:
        terms = {}
        for leave in sorted(values, key=len):
            subsets = (s for size in range(1, len(leave)) for s in combinations(leave, size))
            terms[leave] = values[leave] - sum(terms.get("".join(s), 0) for s in subsets)
    return {leave: points for leave, points in terms.items() if points and leave}


def _by_differences(values: Hundredths) -> Hundredths:
    """`as_terms` ten times as quickly, where every subset of each leave has a value too.

    The term of QU is (QU − U) − (Q − nothing): one subtraction for each of its tiles.
    """
    terms = values | {"": 0}
    for place in range(LARGEST_TERM):
        terms = {
            leave: points - terms[leave[:place] + leave[place + 1 :]]
            if place < len(leave)
            else points
            for leave, points in terms.items()
        }
    return terms
