"""The commands for a class. A function's docstring is its help.

Each imports what it needs, so that the other commands start no slower.
"""

import math
import secrets
from argparse import Namespace
from importlib.util import find_spec

from crossword.cli.outputs import check_outputs
from crossword.cli.terminal import print_columns, printable
from crossword.errors import CrosswordError, plural, require_seconds, warn, whole_number
from crossword.files import as_path, make_folder
from crossword.game.game import seed_or_random
from crossword.workers import MAX_WORKERS

NOT_PASSED = 1


def lessons(options: Namespace) -> None:
    """Write the course's notebooks into a folder."""
    from crossword.course.classroom.editions.writing import write_course
    from crossword.course.player.parts import FILE_NAME

    if options.slides:
        _require("nbconvert", "making slides")
    written, kept = write_course(
        options.folder, students=options.students, slides=options.slides, solved=options.solved
    )
    for name in kept:
        warn(f"kept {name}, which has been changed; to get a new one, move it away")
    if FILE_NAME in kept:
        warn(f"the key's checks will save our answers in your {FILE_NAME}, if you run them there")
    print(f"Wrote {plural(len(written), 'file')} in {printable(options.folder)}")


def exam(options: Namespace) -> int:
    """Show how right, how fast and how strong a reader's player is. This runs its code."""
    from crossword.course.player.exam import exam_of_file

    workers = whole_number("workers", options.workers, 1, MAX_WORKERS)
    card = exam_of_file(options.player, games=options.games, workers=workers)
    print("\n".join(map(printable, repr(card).split("\n"))))
    return 0 if card.passed else NOT_PASSED


def mark(options: Namespace) -> None:
    """Mark notebooks and players with the exercises' own checks. Their code runs confined."""
    _require("IPython", "marking")
    from crossword.course.added import load_exercises
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.marking import reports
    from crossword.course.classroom.marking.marker import SECONDS_FOR_A_FILE, Marker
    from crossword.course.classroom.submissions import open_submissions
    from crossword.course.classroom.worker_pool import open_pool

    seed = 1000 + secrets.randbelow(10**9) if options.seed is None else seed_or_random(options.seed)
    seconds = SECONDS_FOR_A_FILE if options.seconds is None else require_seconds(options.seconds)
    out = as_path(options.out)
    folder = as_path(options.feedback or out.with_name(f"{out.stem}-feedback"))
    check_outputs(options, out, options.gradescope, folder=folder)
    ours = [as_path(p) for p in (out, options.gradescope, folder, *(options.exercises or ())) if p]
    added = {
        name: exercise
        for path in options.exercises or ()
        for name, exercise in load_exercises(path, seed).items()
    }
    marker = Marker(seconds or math.inf, seed, options.lesson or (), added)
    private = [as_path(options.folder), *ours]
    with open_submissions(options.folder, ours=ours) as files:
        if options.gradescope and len({file.student for file in files if file.from_a_site}) > 1:
            raise CrosswordError(
                f"--gradescope is for one student, and {options.folder} has several"
            )
        with open_pool(options.workers, confined=not options.unconfined, private=private) as pool:
            make_folder(folder)
            marks = marker.mark_all(files, pool)
    written = [save(options.out, reports.marks_sheet(marks, seed))]
    if options.gradescope:
        written.append(save(options.gradescope, reports.gradescope_results(marks, seed)))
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
