"""Marks, and their spreadsheet, their page for each student and their file for Gradescope."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from crossword.course.classroom.documents import is_a_safe_name, page, plain, spreadsheet
from crossword.course.classroom.submissions import Submission
from crossword.display import palette

_ADVICE = {
    "wrong lesson": "This is lesson {lesson}, but {note}.",
    "timed out": "Marking this file took too long, so some exercises were not reached.",
    "crashed": "The marker could not start on this file. Tell your teacher.",
    "no exercises found": "No exercise of the course was found in this file.",
    "not a notebook or a player": "This is not a notebook or a Python file, so it was not marked.",
}
_STYLE = f"""
section {{ background: {palette.PAPER}; border-left: 5px solid {palette.BAD};
  margin: .6em 0; padding: .4em .8em }}
section.correct {{ border-color: {palette.GOOD} }}
pre {{ margin: .4em 0; overflow-x: auto; white-space: pre-wrap; font-size: .85em }}
"""


class Result(NamedTuple):
    """How one exercise stands."""

    verdict: str
    message: str = ""  # for the student
    note: str = ""  # for the teacher, if a look is needed
    is_our_solution: bool = False


@dataclass(frozen=True)
class Mark:
    """One file: how its marking ended, and the result of each exercise."""

    file: Submission
    status: str
    lessons: tuple[int, ...] = ()
    results: dict[str, Result] = field(default_factory=dict)
    note: str = ""

    @property
    def correct(self) -> int:
        """How many exercises passed."""
        return sum(result.verdict == "correct" for result in self.results.values())

    @property
    def lesson(self) -> str:
        """Its lessons' numbers. A spreadsheet would take 1-5 for a date."""
        return " ".join(map(str, self.lessons))

    @property
    def notes(self) -> str:
        """All that a teacher should look at."""
        notes = (f"{name}: {result.note}" for name, result in self.results.items() if result.note)
        return "; ".join(filter(None, [self.note, *notes]))

    @property
    def word_for_word(self) -> str:
        """The answers that are the package's solutions."""
        return " ".join(name for name, result in self.results.items() if result.is_our_solution)

    @property
    def remarks(self) -> str:
        """Both of those together."""
        copies = f"word for word: {self.word_for_word}" if self.word_for_word else ""
        return "; ".join(filter(None, [self.notes, copies]))


def marks_sheet(marks: list[Mark], seed: int) -> bytes:
    """A row for each file, and a column for each exercise."""
    in_order = sorted(marks, key=lambda mark: (mark.status == "wrong lesson", mark.lessons))
    names = list(dict.fromkeys(name for mark in in_order for name in mark.results))
    # Programs may count on the places of the columns, so newer ones come last.
    last = ["lesson", "student", "word for word", "notes", "seed"]
    rows: list[list[object]] = [["notebook", "status", "correct", "out of", *names, *last]]
    for mark in marks:
        verdicts = (mark.results[name].verdict if name in mark.results else "" for name in names)
        counts = [mark.file.name, mark.status, mark.correct, len(mark.results)]
        about = [mark.lesson, mark.file.student, mark.word_for_word, mark.notes, seed]
        rows.append([*counts, *verdicts, *about])
    return spreadsheet(rows)


def feedback_pages(marks: list[Mark]) -> Iterator[tuple[str, bytes]]:
    """A file name and a page for each student.

    Two notebooks of one lesson under one name may be two people's, unless a course site has said
    whose they are. Then each file under that name gets a page of its own.
    """
    notebooks = (mark for mark in marks if mark.lessons and not mark.file.is_python)
    counts = Counter((m.file.student, m.lessons) for m in notebooks if not m.file.from_a_site)
    in_doubt = {student for (student, _), count in counts.items() if count > 1}
    by_student: dict[str, list[Mark]] = {}
    for mark in marks:
        owner = mark.file.name if mark.file.student in in_doubt else mark.file.student
        by_student.setdefault(owner, []).append(mark)
    taken: set[str] = set()
    for student, own in by_student.items():
        body = "\n".join(map(_feedback, own))
        yield _file_name(student, taken), page(f"Feedback for {student}", body, _STYLE)


def _file_name(student: str, taken: set[str]) -> str:
    """One that any system allows, and that is new even where case doesn't count."""
    stem = re.sub(r"\W+", "-", student).strip("-")[:60] or "student"
    stem += "" if is_a_safe_name(stem) else "-"
    name, number = stem, 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem}-{number}"
    taken.add(name.casefold())
    return f"{name}.html"


def _feedback(mark: Mark) -> str:
    lines = [f"<h2>{escape(mark.file.name)}</h2>", f"<p>{escape(_summary(mark))}</p>"]
    for name, result in mark.results.items() if mark.status != "wrong lesson" else ():
        kind, sign = ("correct", "✓") if result.verdict == "correct" else ("", "✗")
        heading = f"<b>{sign} {escape(name)}: {escape(result.verdict)}.</b>"
        lines.append(
            f'<section class="{kind}">{heading}<pre>{escape(result.message)}</pre></section>'
        )
    return "\n".join(lines)


def _summary(mark: Mark) -> str:
    count = f"{mark.correct} of {len(mark.results)} correct. " if mark.results else ""
    other = "Note: {note}." if mark.lessons else "This file can't be read: {note}."
    advice = _ADVICE.get(mark.status, other if mark.note else "")
    return (count + advice.format(lesson=mark.lesson, note=mark.note)).strip()


def gradescope_results(marks: list[Mark], seed: int) -> bytes:
    """One student's marks. An exercise that is in several of their files counts once."""
    best: dict[str, Result] = {}
    for mark in sorted(marks, key=lambda mark: mark.status == "wrong lesson"):
        for name, result in mark.results.items():
            if name not in best or result.verdict == "correct":
                best[name] = result
    tests = [
        {
            "name": name,
            "score": int(result.verdict == "correct"),
            "max_score": 1,
            "status": "passed" if result.verdict == "correct" else "failed",
            "output": plain(f"{result.verdict.capitalize()}. {result.message}".strip()),
        }
        for name, result in best.items()
    ]
    results = {
        "score": sum(result.verdict == "correct" for result in best.values()),
        "output": plain("\n".join(f"{mark.file.name}: {_summary(mark)}" for mark in marks)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
        "extra_data": {"seed": seed},  # which students are not shown
    }
    return json.dumps(results, indent=2).encode()
