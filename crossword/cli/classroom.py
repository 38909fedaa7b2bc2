"""The commands for a teacher. A function's docstring is its help.

Each imports what it needs, so that the other commands start no slower.
"""

import math
import secrets
from argparse import Namespace
from importlib.util import find_spec

from crossword.cli.inputs import writable
from crossword.cli.terminal import print_columns, printable
from crossword.errors import CrosswordError, plural, require_seconds, warn
from crossword.files import as_path, make_folder
from crossword.game.game import seed_or_random


def lessons(options: Namespace) -> None:
    """Write the course's notebooks into a folder."""
    from crossword.course.classroom.editions.writing import write_course

    if options.slides:
        _require("nbconvert", "making slides")
    written, kept = write_course(options.folder, students=options.students, slides=options.slides)
    for name in kept:
        risk = ", and may hold solutions" if options.students else ""
        warn(f"kept {name}, which has been changed{risk}; to get a new one, move it away")
    print(f"Wrote {plural(len(written), 'file')} in {printable(options.folder)}")


def mark(options: Namespace) -> None:
    """Mark notebooks and players with the exercises' own checks. This runs the students' code."""
    _require("IPython", "marking")
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.marking import reports
    from crossword.course.classroom.marking.marker import Marker
    from crossword.course.classroom.submissions import open_submissions

    seed = 1000 + secrets.randbelow(10**9) if options.seed is None else seed_or_random(options.seed)
    marker = Marker(
        require_seconds(options.seconds) or math.inf,
        seed,
        options.lesson or (),
        options.exercises or (),
    )
    outputs = writable(options.out, options.gradescope)
    folder = as_path(options.feedback or outputs[0].with_name(f"{outputs[0].stem}-feedback"))
    ours = [*outputs, folder, *map(as_path, marker.exercise_files)]
    with open_submissions(options.folder, ours=ours) as files:
        if options.gradescope and len({file.student for file in files if file.from_a_site}) > 1:
            raise CrosswordError(
                f"--gradescope is for one student, and {options.folder} has several"
            )
        make_folder(folder)
        marks = marker.mark_all(files, options.workers)
    written = [save(options.out, reports.marks_sheet(marks))]
    if options.gradescope:
        written.append(save(options.gradescope, reports.gradescope_results(marks)))
    for student in reports.shared_pages(marks):
        warn(f"{student} has two notebooks of one lesson, which share a feedback page")
    for name, page in reports.feedback_pages(marks):
        save(folder / name, page)
    rows = [
        (each.file.name, each.status, each.correct, len(each.results), each.lesson, each.remarks)
        for each in marks
    ]
    print_columns(["Notebook", "Status", "Correct", "Out of", "Lesson", "Notes"], rows)
    print(
        printable(f"Wrote {' and '.join(map(str, written))}, and the students' pages in {folder}")
    )
    print(f"To mark on the same cases again, add --seed {seed}")


def _require(library: str, purpose: str) -> None:
    if not find_spec(library):
        raise CrosswordError(f"{purpose} needs {library}: install the package's [notebooks] extra")
