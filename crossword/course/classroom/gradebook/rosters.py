"""Reading a roster: Canvas's gradebook export, Moodle's grading worksheet, or a plain list."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from crossword.course.classroom.sites import CANVAS, MOODLE
from crossword.errors import CrosswordError, located, quoted, warn
from crossword.files import MEGABYTE, FilePath, decode, read_bytes

POINTS_POSSIBLE = "Points Possible"  # Canvas never translates this, or its first headings
_LARGEST = 20 * MEGABYTE
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)  # what a spreadsheet makes of a long ID
_PARTICIPANT = re.compile(r"(?:\D{4,}|[^\0-\x7f]+ ?)(\d+)")  # such as "Participant 71"
_STATUS = re.compile(r"(status|statut|estado|stato|статус)", re.IGNORECASE)
# A status such as "Submitted - 2 days late". The date of an extension has a year, and this has not.
_LATE = re.compile(r" - (?:(?! - |\d{4})\D)*\d{1,3}(?!\d)(?:(?! - |\d{4}).)*( - |$)")
_NAME = re.compile(
    r"((full|first|last|given|family|student'?s?|sur|fore|vor|nach)[ _]?)?names?|student"
    r"|first|last|(pré)?nom|(cog)?nome|nombre|apellidos?|(voor|achter)?naam",
    re.IGNORECASE,
)
_ID = re.compile(
    r"(.*[ _-]|student|user|net)?(id|number|no\.?|login|user ?name|e-?mail( address)?)|.*nummer",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """One row of the file, and the line on which it ends."""

    line: int
    cells: list[str]


@dataclass(frozen=True, eq=False)
class Person:
    """One student of the roster."""

    name: str
    id: str
    row: Row
    other_ids: tuple[str, ...] = ()  # such as a login or an email address
    groups: tuple[str, ...] = ()  # the cells that may have the name of a Moodle group
    status: str = ""  # in Moodle's words
    is_a_test: bool = False  # Canvas's Test Student

    @property
    def is_late(self) -> bool:
        """Does Moodle's status give a time past the due date?"""
        return bool(_LATE.search(self.status))


@dataclass(frozen=True)
class Roster:
    """A class. `site` is empty for a plain list."""

    people: list[Person]
    site: str = ""
    top: tuple[list[str], ...] = ()  # the headings, and Canvas's rows below them
    about: int = 0  # how many columns say who the student is. Moodle's grade is the next
    maximum: float = 0  # Moodle's
    problems: tuple[str, ...] = ()  # the rows that can't be used


def read_roster(path: FilePath) -> Roster:
    """The roster in a CSV file. A bad row gets a warning, and is left out."""
    data = read_bytes(path, _LARGEST)
    with located(str(path)):
        if data.startswith(_WORKBOOKS):
            raise CrosswordError("it is a workbook or a zip, and a roster is a CSV: save it as one")
        rows = _rows(decode(data))
        roster = _without_bad_rows(_canvas(rows) or _moodle(rows) or _plain(rows))
        if not roster.people:
            raise CrosswordError(next(iter(roster.problems), "it has no students in it"))
    for problem in roster.problems:
        warn(f"{path}: {problem}")
    return roster


def _rows(text: str) -> list[Row]:
    """The rows that are not empty, all as long, by the separator that splits most of them alike."""

    def fit(separator: str) -> tuple[int, int]:
        try:
            widths = Counter(map(len, csv.reader(io.StringIO(text), delimiter=separator)))
        except csv.Error:
            return 0, 0
        best = max(
            ((count * width, width) for width, count in widths.items() if width > 1), default=(0, 0)
        )
        return best if 2 * widths[best[1]] >= widths.total() - widths[0] - 2 else (0, 0)

    reader = csv.reader(io.StringIO(text), delimiter=max("\t;,", key=fit), strict=True)
    rows: list[Row] = []
    try:
        for cells in reader:
            rows.append(Row(reader.line_num, cells))
    except csv.Error as error:
        line = rows[-1].line + 1 if rows else 1
        raise CrosswordError(f"line {line} can't be read ({error}): check its quotes") from None
    rows = [
        row for row in rows if "".join(row.cells).strip() and not row.cells[0].startswith("sep=")
    ]
    width = max((len(row.cells) for row in rows), default=0)
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _words(row: Row) -> list[str]:
    """Its cells, with spaces made plain."""
    return [" ".join(cell.split()) for cell in row.cells]


def _headings(row: Row) -> list[str]:
    headings = _words(row)
    while headings and not headings[-1]:
        headings.pop()
    return headings


def _canvas(rows: list[Row]) -> Roster | None:
    has_points = any(POINTS_POSSIBLE in _words(row) for row in rows)
    starts = (n for n, row in enumerate(rows) if has_points or "SIS Login ID" in _words(row))
    for start in starts:
        headings = _headings(rows[start])
        names = 2 if headings[:2] == ["LastName", "FirstName"] else 1
        is_named = names == 2 or headings[0].startswith("Student")
        if is_named and headings[names : names + 1] == ["ID"] and "Section" in headings:
            break
    else:
        if has_points:
            raise CrosswordError(
                "it is from Canvas, which needs its first columns, from Student and ID to Section: "
                "export the gradebook again"
            )
        return None
    about, top, people = headings.index("Section") + 1, [headings], []
    for row in rows[start + 1 :]:
        cells = _words(row)
        name, others = ", ".join(filter(None, cells[:names])), cells[names + 1 : about - 1]
        if POINTS_POSSIBLE in cells[0] or not any(cells[:about]):
            top.append(row.cells[: len(headings)])
        else:
            is_a_test = name in ("Student, Test", "Test Student")
            people.append(Person(name, cells[names], row, tuple(others), is_a_test=is_a_test))
    return Roster(people, CANVAS, tuple(top), about)


def _moodle(rows: list[Row]) -> Roster | None:
    """Moodle translates every heading, so the columns are known by their order and their cells."""
    if any("Last downloaded from this course" in row.cells for row in rows):
        raise CrosswordError(
            "it is an export of Moodle's whole gradebook: on the assignment's page, "
            "choose Download grading worksheet instead"
        )
    if not (wide := [n for n, row in enumerate(rows) if len(_headings(row)) >= 5]):
        return None
    start = next((n for n in wide if "Maximum Grade" in _words(rows[n])), wide[0])
    headings, body = _headings(rows[start]), rows[start + 1 :]
    table = [_words(row) for row in body]
    in_english = "Identifier" in headings and any("Last modified" in each for each in headings)
    key = headings.index("Identifier") if in_english else 0
    if not in_english and not _most(_PARTICIPANT.fullmatch(cells[0]) for cells in table):
        return None
    if not body:
        return Roster([])
    if (grade := _grade_column(headings, body)) is None:
        if not in_english:
            return None
        raise CrosswordError(
            "it is Moodle's worksheet, but has no Grade with a Maximum Grade beside it: "
            "download it again"
        )
    usual = _usual(cells[grade + 1] for cells in table)
    if not _NUMBER.fullmatch(usual) or not (maximum := float(usual.replace(",", "."))):
        how = "has no grade" if _NUMBER.fullmatch(usual) else f"has the scale {quoted(usual)}"
        raise CrosswordError(
            f"this Moodle assignment {how}, so it can't take points: set its grade type to Point "
            f"and download the worksheet again, or leave out --roster"
        )
    status = next((n for n, each in enumerate(headings) if _STATUS.fullmatch(each)), grade - 1)
    people = []
    for row, cells in zip(body, table, strict=True):
        found = _PARTICIPANT.fullmatch(cells[key])
        name = cells[key + 1 if status > key + 1 else key]  # anonymous marking has no names
        others = tuple(cells[key + 2 : status])
        groups = tuple(cells[key + 2 : grade])
        people.append(Person(name, found[1] if found else "", row, others, groups, cells[status]))
    return Roster(people, MOODLE, (headings,), grade, maximum)


def _grade_column(headings: list[str], body: list[Row]) -> int | None:
    """It is before the maximum or the scale, which is the same for all, and before a yes or no."""
    english = [each.lower() for each in headings]
    if "grade" in english and english[english.index("grade") + 1 :][:1] in (
        ["maximum grade"],
        ["scale"],
    ):
        return english.index("grade")
    for place in reversed(range(2, len(headings) - 3)):
        grades, limits, after = ([row.cells[place + n].strip() for row in body] for n in range(3))
        usual = _usual(limits)
        if (
            (_NUMBER.fullmatch(usual) or "\n" in usual)
            and _most(each == usual for each in limits)
            and _most(
                each in ("", *usual.split("\n")) or _NUMBER.fullmatch(each) for each in grades
            )
            and _most(re.fullmatch(r"[^\W\d]\D*", each) for each in after)
        ):
            return place
    return None


def _plain(rows: list[Row]) -> Roster:
    """Columns are known by their headings, or else by their cells: an ID has a digit or an @."""
    table = [_words(row) for row in rows]
    known = (n for n, cells in enumerate(table[:10]) if any(map(_is_a_heading, cells)))
    start = next(known, -1)
    headings, body = (table[start] if start >= 0 else []), table[start + 1 :]
    columns = {n: cells for n, cells in enumerate(zip(*body, strict=True)) if any(cells)}
    like_ids = [
        n for n, cells in columns.items() if _most(map(_is_like_an_id, filter(None, cells)))
    ]
    names = [n for n in columns if headings and _NAME.fullmatch(headings[n])]
    ids = [n for n in columns if headings and _ID.fullmatch(headings[n]) and n not in names]
    if len(columns) > 3 and not (names or ids):
        raise CrosswordError(
            "it is not Canvas's gradebook export or Moodle's grading worksheet. "
            'For a plain list, head its columns "name" and "ID"'
        )
    if not ids:  # unlike a class or a year, an ID is each student's own
        ids = [n for n in like_ids if n not in names and 2 * len(set(columns[n])) > len(body)]
    if not names and len(columns) <= 3:
        names = [n for n in columns if n not in ids + like_ids]
    ids.sort(key=lambda n: n not in like_ids or "@" in "".join(columns[n]))  # a number is shown
    people: list[Person] = []
    for row, cells in zip(rows[start + 1 :], body, strict=True):
        first, *others = [cells[n] for n in ids] or [""]
        if not (headings or people) and first and not _is_like_an_id(first):
            continue  # headings in another language
        name = " ".join(filter(None, (cells[n] for n in names)))
        people.append(Person(name, first, row, tuple(others)))
    return Roster(people)


def _without_bad_rows(roster: Roster) -> Roster:
    people: dict[tuple[str, str], Person] = {}
    problems = []
    for person in roster.people:
        key = person.name, person.id or str(person.row.line)
        if _ROUNDED.fullmatch(person.id):
            fault = f"a spreadsheet has rounded its ID to {person.id}"
        elif roster.site and "".join(person.row.cells[len(roster.top[0]) :]).strip():
            fault = "it has more cells than there are headings"
        elif roster.site and not person.id.isdecimal():
            fault = f"it has no ID from {roster.site}"
        elif not person.name and not person.id:
            fault = "it has no name and no ID"
        elif key in people:
            fault = f"it repeats line {people[key].row.line}"
        else:
            people[key] = person
            continue
        problems.append(f"line {person.row.line}, {quoted(person.name)}, is left out: {fault}")
    return replace(roster, people=list(people.values()), problems=tuple(problems))


def _is_a_heading(cell: str) -> bool:
    return bool(_NAME.fullmatch(cell) or _ID.fullmatch(cell))


def _is_like_an_id(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell))


def _most(answers: Iterable[object]) -> bool:
    """Do at least half hold, so that one bad row changes nothing?"""
    counts = Counter(map(bool, answers))
    return counts[True] >= max(1, counts[False])


def _usual(cells: Iterable[str]) -> str:
    return Counter(cells).most_common(1)[0][0]
