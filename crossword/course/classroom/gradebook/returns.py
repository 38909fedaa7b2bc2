"""The students' feedback, zipped as Moodle and Canvas take it back."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from crossword.course.classroom.marking.grades import Grade
from crossword.course.classroom.marking.reports import feedback_page, feedback_text
from crossword.course.classroom.sites import CANVAS, MOODLE


def feedback_zips(grades: list[Grade]) -> Iterator[tuple[str, bytes, list[str]]]:
    """For each site that sent files: its name, its zip, and the students that it can't reach."""
    for site, returned in ((MOODLE, _for_moodle), (CANVAS, _for_canvas)):
        theirs = [g for g in grades if (sender := g.marks[0].file.sender) and sender.site == site]
        files = {grade.student: returned(grade) for grade in theirs}
        if any(files.values()):
            left = [student for student, file in files.items() if not file]
            yield site, _zipped(dict(filter(None, files.values()))), left


def _for_moodle(grade: Grade) -> tuple[str, bytes] | None:
    """Moodle goes by the number after the first underscore, and skips a name like `.a`."""
    sender = grade.marks[0].file.sender
    if not sender or not sender.id:
        return None
    name = " ".join(re.findall(r"[^\W_]+", sender.name)) or "Student"
    return f"{name}_{sender.id}_assignsubmission_file_feedback.html", feedback_page(grade)


def _for_canvas(grade: Grade) -> tuple[str, bytes] | None:
    """Canvas needs the name of a file that was handed in, and shows the feedback under that name.

    So the feedback has to be a file of that kind: a page that is named as a notebook won't open.
    """
    names = {
        PurePosixPath(name).suffix.lower(): name
        for mark in reversed(grade.marks)
        # The name that Canvas gave is the one in which the student's own path starts.
        for name in [mark.file.name.split("/")[-len(mark.file.own_path.split("/"))]]
    }
    text = feedback_text(grade)
    if ".ipynb" in names:
        cell = {"cell_type": "raw", "metadata": {}, "source": text}  # which shows as plain text
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return names[".ipynb"], json.dumps(notebook, indent=1).encode()
    if ".zip" in names:
        return names[".zip"], _zipped({"feedback.html": feedback_page(grade)})
    if name := names.get(".py") or names.get(".txt"):
        return name, "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines()).encode()
    return None


def _zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
