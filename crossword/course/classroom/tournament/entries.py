"""Which of a class's files are entries, and what each is called."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath

from crossword.course.classroom.documents import plain
from crossword.course.classroom.own_files import files_used_by, work_among
from crossword.course.classroom.submissions import Submission
from crossword.course.strategy_files import NO_STRATEGY

NOT_PYTHON = "it is not a .py file"


def named_entries(files: list[Submission], taken: set[str]) -> dict[str, Submission]:
    """Each Python file under a name of its own; and the files of any student who has none."""
    counts, entries = Counter(file.student for file in files if file.is_python), {}
    for file in work_among(files):
        if file.is_python or not counts[file.student]:  # the others may be data for an entry
            stem = name = _name(file, is_alone=counts[file.student] <= 1)
            numbers = count(2)
            while name in entries or name in taken:
                name = f"{stem} {next(numbers)}"
            entries[name] = file
    return entries


def _name(file: Submission, *, is_alone: bool) -> str:
    name = re.sub(r"(?i)\.py(\.txt)?$", "", file.name)
    if file.from_a_site:
        name = file.student if is_alone else f"{file.student} {PurePosixPath(name).name}"
    return " ".join(plain(name).split())


def without_helpers(
    errors: dict[str, str], entries: dict[str, Submission], files: list[Submission]
) -> Iterator[str]:
    """The names in `errors`, but for the helpers and data of the entries that did load."""
    loaded = [file for name, file in entries.items() if name not in errors]
    students = {file.student for file in loaded}
    used = {each.name for file in loaded for each in files_used_by(file, files)}
    for name, file in entries.items():
        is_a_helper = file.student in students and errors.get(name) in (NO_STRATEGY, NOT_PYTHON)
        if name in errors and not is_a_helper and file.name not in used:
            yield name
