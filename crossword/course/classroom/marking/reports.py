"""Marks, and their spreadsheet, their page for each student and their file for Gradescope."""

import json
import re
from collections.abc import Iterator
from html import escape
from textwrap import indent

from crossword.course.classroom.documents import is_a_safe_name, page, plain, spreadsheet
from crossword.course.classroom.marking.grades import Grade, Mark, Result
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


def marks_sheet(marks: list[Mark], seed: int) -> bytes:
    """A row for each file, and a column for each exercise."""
    in_order = sorted(marks, key=lambda mark: (mark.status == "wrong lesson", mark.lessons))
    names = list(dict.fromkeys(name for mark in in_order for name in mark.results))
    # Programs may count on the places of the columns, so newer ones come last.
    last = ["lesson", "student", "word for word", "notes", "seed"]
    rows: list[list[object]] = [["notebook", "status", "correct", "out of", *names, *last]]
    for mark in marks:
        verdicts = (mark.results[name].verdict if name in mark.results else "" for name in names)
        counts = [mark.file.name, mark.status, mark.correct, mark.out_of]
        about = [mark.lesson, mark.file.student, mark.word_for_word, mark.notes, seed]
        rows.append([*counts, *verdicts, *about])
    return spreadsheet(rows)


def feedback_pages(grades: list[Grade]) -> Iterator[tuple[str, bytes]]:
    """A file name and a page for each student."""
    taken: set[str] = set()
    for grade in grades:
        yield _file_name(grade.student, taken), feedback_page(grade)


def feedback_page(grade: Grade) -> bytes:
    """A student's points, and then each of their files with its verdicts."""
    points = f"<p><b>{_points(grade)}</b></p>" if grade.tasks else ""
    body = "\n".join([points, *map(_feedback, grade.marks)])
    return page(f"Feedback for {grade.student}", body, _STYLE)


def feedback_text(grade: Grade) -> str:
    """The same as plain text, for a site that gives it the name of the student's own file."""
    parts = ["This is your feedback. Don't save it over your own file.", _points(grade)]
    for mark in grade.marks:
        parts.append(f"{mark.file.own_name}: {_summary(mark)}")
        parts += (
            f"{verdict}{worth}\n{indent(result.message, '    ')}".strip()
            for result, verdict, worth in _verdicts(mark)
        )
    return plain("\n\n".join(filter(None, parts)))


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
    for result, verdict, worth in _verdicts(mark):
        kind = "correct" if result.verdict == "correct" else ""
        body = f"<b>{escape(verdict)}</b>{worth}<pre>{escape(result.message)}</pre>"
        lines.append(f'<section class="{kind}">{body}</section>')
    return "\n".join(lines)


def _verdicts(mark: Mark) -> Iterator[tuple[Result, str, str]]:
    """Each result, with its heading and what it is worth."""
    for name, result in mark.results.items() if mark.status != "wrong lesson" else ():
        task, worth = mark.tasks[name], ""
        if task.is_extra:
            worth = f" Extra, for a bonus of {task.points:g}." if task.points else " Extra."
        elif task.points != 1:
            worth = f" Worth {task.points:g} points."
        sign = "✓" if result.verdict == "correct" else "✗"
        yield result, f"{sign} {name}: {result.verdict}.", worth


def _points(grade: Grade) -> str:
    return f"Points: {grade.points:g} of {grade.out_of:g}." if grade.tasks else ""


def _summary(mark: Mark) -> str:
    count = f"{mark.correct} of {mark.out_of} correct. " if mark.results else ""
    other = "Note: {note}." if mark.lessons else "This file can't be read: {note}."
    advice = _ADVICE.get(mark.status, other if mark.note else "")
    return (count + advice.format(lesson=mark.lesson, note=mark.note)).strip()


def gradescope_results(grade: Grade, seed: int) -> bytes:
    """One student's marks, as Gradescope's `results.json`."""
    tests = [
        {
            "name": name,
            "score": grade.earned[name],
            "max_score": grade.tasks[name].out_of,
            "status": "passed" if result.verdict == "correct" else "failed",
            "output": plain(f"{result.verdict.capitalize()}. {result.message}".strip()),
        }
        for name, result in grade.results.items()
    ]
    results = {
        "score": grade.points,
        "output": plain("\n".join(f"{mark.file.name}: {_summary(mark)}" for mark in grade.marks)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
        "extra_data": {"seed": seed},  # which students are not shown
    }
    return json.dumps(results, indent=2).encode()
