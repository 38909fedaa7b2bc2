"""The gradebook as a plain sheet, and as a course site's export with the marks filled in."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

from crossword.course.classroom.assignment import Task
from crossword.course.classroom.documents import inert, spreadsheet
from crossword.course.classroom.gradebook.matching import Match
from crossword.course.classroom.gradebook.rosters import POINTS_POSSIBLE, Person, Roster
from crossword.course.classroom.marking.grades import Grade, Mark, grades_of
from crossword.course.classroom.sites import CANVAS, MOODLE

MARKED, NOTHING, UNMATCHED = "marked", "nothing handed in", "matches nobody"


@dataclass(frozen=True)
class Entry:
    """One row: a student of the roster, or work whose student is known only by its files."""

    grade: Grade
    person: Person | None = None
    notes: tuple[str, ...] = ()
    is_unmatched: bool = False

    @property
    def id(self) -> str:
        """The roster's ID, or else the site's."""
        senders = (mark.file.sender for mark in self.grade.marks)
        return self.person.id if self.person else next((s.id for s in senders if s), "")

    @property
    def status(self) -> str:
        """How it stands. If no file was marked, that is the reason for the nearest."""
        if self.is_unmatched or not self.grade.marks:
            return UNMATCHED if self.is_unmatched else NOTHING
        statuses = [mark.status for mark in self.grade.marks]
        order = ["crashed", "timed out", MARKED, "wrong lesson", "not a readable notebook"]
        return next((status for status in order if status in statuses), statuses[0])

    @property
    def is_late(self) -> bool:
        """Does the course site say that the work was late?"""
        if any(mark.file.sender and mark.file.sender.is_late for mark in self.grade.marks):
            return True
        return bool(self.grade.marks and self.person and self.person.is_late)

    @property
    def points(self) -> float | None:
        """None is for the teacher to decide: nothing was handed in, or the marker failed."""
        has_crashed = any(mark.status == "crashed" for mark in self.grade.marks)
        is_marked = self.grade.marks and self.grade.out_of and not has_crashed
        return self.grade.points if is_marked else None


def entries_of(
    marks: list[Mark], tasks: dict[str, Task], roster: Roster | None, matches: dict[str, Match]
) -> list[Entry]:
    """The roster's students in its order, and then the work that matches none of them."""
    if roster is None:
        return [Entry(grade) for grade in grades_of(marks, tasks)]

    def notes(grade: Grade) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (matches[m.file.name].note for m in grade.marks))))

    own: defaultdict[Person, list[Mark]] = defaultdict(list)
    for mark in marks:
        for person in matches[mark.file.name].people:
            own[person].append(mark)
    entries = []
    for person in roster.people:
        grade = Grade(person.name or person.id, own[person], tasks)
        if grade.marks or not person.is_a_test:
            entries.append(Entry(grade, person, (*notes(grade), *_remarks(grade, person, roster))))
    rest = grades_of((mark for mark in marks if not matches[mark.file.name].people), tasks)
    return entries + [Entry(grade, None, notes(grade), is_unmatched=True) for grade in rest]


def _remarks(grade: Grade, person: Person, roster: Roster) -> list[str]:
    remarks = []
    if len({mark.file.student for mark in grade.marks if not mark.file.is_python}) > 1:
        remarks.append("its files came under more than one name")
    if roster.site == MOODLE and grade.marks:
        if grade.points > grade.out_of:
            remarks.append(f"Moodle takes no more than its maximum, {_number(roster.maximum)}")
        if earlier := person.row.cells[roster.about].strip():
            remarks.append(f"it had the grade {earlier} in Moodle")
        if person.status.startswith("Draft"):
            remarks.append("Moodle has it as a draft")
    return remarks


def plain_sheet(entries: list[Entry], tasks: dict[str, Task], roster: Roster | None) -> bytes:
    """A row for each entry, with a column for each exercise; then the roster's bad rows."""
    headings = ["student", "id", "status", "late", "points", "out of", *tasks, "files", "notes"]
    rows = [headings]
    for entry in entries:
        grade = entry.grade
        earned = [None] * len(tasks) if entry.points is None else grade.earned.values()
        numbers = map(_number, [entry.points, grade.out_of, *earned])
        files = "; ".join(mark.file.name for mark in grade.marks)
        notes = "; ".join(filter(None, [*entry.notes, *(mark.remarks for mark in grade.marks)]))
        about = [grade.student, entry.id, entry.status, "late" if entry.is_late else ""]
        rows.append([*about, *numbers, files, notes])
    for problem in roster.problems if roster else ():
        rows.append(["", "", "bad roster row", *[""] * (len(headings) - 4), problem])
    return spreadsheet(rows)


def filled_export(entries: list[Entry], roster: Roster, title: str) -> bytes:
    """The site's own file with the marks in it. `title` is for Canvas's new column."""
    points = {e.person: e.points for e in entries if e.person and e.points is not None}
    out_of = entries[0].grade.out_of
    marked = {person.id for person in points}
    top, rows = [list(row) for row in roster.top], []
    width = len(top[0])
    comments = next((n for n, h in enumerate(top[0]) if h.startswith("Feedback")), width - 1)
    for person in roster.people:
        cells, earned = person.row.cells[:width], points.get(person)
        if earned is None and person.id in marked:
            continue  # a second row with that ID would wipe out the mark
        # Only what the site never reads back is changed, so that it stays text in a spreadsheet.
        for place in range(roster.about if roster.site == CANVAS else comments):
            if re.search(r"[-=+@＝＋－＠]", cells[place]) and cells[place] != "-":
                cells[place] = inert(cells[place])
        if roster.site == CANVAS:
            cells.append(_number(earned))
        elif earned is not None:  # Moodle would skip a grade above its maximum
            cells[roster.about] = _number(min(earned / out_of, 1) * roster.maximum)
        rows.append(cells)
    if roster.site == CANVAS:
        if not any(POINTS_POSSIBLE in row[0] for row in top):
            top.append([f"    {POINTS_POSSIBLE}", *[""] * (width - 1)])
        top[0].append(_new_title(title, top[0]))
        for row in top[1:]:
            row.append(_number(out_of) if POINTS_POSSIBLE in row[0] else "")
    # Both sites take commas and decimal points in any language. Canvas reads a byte-order mark as
    # part of the first heading: it can't be quoted then, and LastName would not be known.
    text = io.StringIO()
    csv.writer(text).writerows(top + rows)
    return text.getvalue().encode("utf-8" if top[0][0] == "LastName" else "utf-8-sig")


def _new_title(title: str, headings: list[str]) -> str:
    """Canvas reads `(12)` as an assignment's ID, and would put a title it has over those marks."""
    title = " ".join(re.findall(r"[^\W_]+", title)).capitalize()
    taken = {re.sub(r" \(\d+\)$", "", heading) for heading in headings}
    titles = (f"{title} marks" + (f" {n}" if n > 1 else "") for n in count(1))
    return next(each for each in titles if each not in taken)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
