"""Other programs' leave files, KLV2 and CSV, which give the value of each whole leave."""

import csv
import re
from itertools import combinations

from crossword import kwg
from crossword.core.alphabet import BLANK
from crossword.core.tiles import TileSet
from crossword.engine import LARGEST_TERM, POINT
from crossword.errors import CrosswordError, quoted

MAX_LEAVES = 5_000_000
MAX_POINTS = 10_000

_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_COLUMN_NAME = re.compile(r"(?i)leaves?|racks?|tiles|values?|points|equity")
_MOST_HEADING_LINES = 10
_LEAVES_THAT_USE_EVERY_LETTER = 5000

Hundredths = dict[str, int]  # by sorted tiles


def read_klv(data: bytes, tiles: TileSet) -> Hundredths:
    """The values in a KLV2 file."""
    found, letters = kwg.read_leaves(data, MAX_LEAVES), tiles.alphabet.letters
    last = ord(max(map(max, found), default="\0"))
    needed = max(number for number, count in enumerate((1, *tiles.letter_counts)) if count)
    if last > len(letters) or (len(found) >= _LEAVES_THAT_USE_EVERY_LETTER and last < needed):
        raise CrosswordError(f"it has {last} letters, and these rules have {len(letters)}")
    if max(map(len, found), default=0) > LARGEST_TERM:
        raise CrosswordError(f"it has a leave of more than {LARGEST_TERM} tiles")
    spelled = dict(enumerate(BLANK + letters))
    sort = tiles.alphabet.sort
    return {sort(leave.translate(spelled)): _hundredths(points) for leave, points in found.items()}


def read_csv(text: str, tiles: TileSet) -> Hundredths:
    """The values in lines such as `QU,-1.5`, which may have a title and a header above them."""
    delimiter, values = (
        max(",;\t", key=lambda char: text.count(char) * (1 + (char != ","))),
        Hundredths(),
    )
    plain = text.replace("\N{MINUS SIGN}", "-").split("\n")
    lines = csv.reader(plain, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in lines:
            cells = [cell for cell in map(str.strip, row) if cell]
            numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
            if len(numbers) == 1 < len(cells) and not cells[0].startswith("#"):
                name = cells[cells[0] in numbers]
                if (leave := tiles.read_rack(name, LARGEST_TERM)) in values:
                    raise CrosswordError(f"the leave {quoted(name)} is given twice")
                values[leave] = _hundredths(float(numbers[0].replace(",", ".")))
            elif not _can_be_passed_over(
                cells, not values and lines.line_num <= _MOST_HEADING_LINES
            ):
                shown = quoted(delimiter.join(row))
                raise CrosswordError(f"{shown} is not a leave and its points, like 'QU,-1.5'")
    except (CrosswordError, csv.Error) as error:
        raise CrosswordError(f"line {lines.line_num}: {error}") from None
    if not values:
        raise CrosswordError("it has no line with a leave and its points, like 'QU,-1.5'")
    return values


def _can_be_passed_over(cells: list[str], is_at_the_top: bool) -> bool:
    """An empty row, a comment, the empty leave with its 0, or a heading."""
    if not cells or cells[0].startswith("#") or (len(cells) == 1 and not cells[0].strip("-0.,")):
        return True
    has_digits = any(char.isdigit() for cell in cells[1:] for char in cell)
    may_be_a_leave = len(cells[0]) <= LARGEST_TERM and (has_digits or cells[0] == cells[0].upper())
    return is_at_the_top and (not may_be_a_leave or bool(_COLUMN_NAME.fullmatch(cells[0])))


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
