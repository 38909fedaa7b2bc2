"""The command that marks a class. It imports what it needs, so that the others start no slower."""

import math
import secrets
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from crossword.cli.classroom import assignments_and_exercises, require
from crossword.cli.outputs import check_outputs
from crossword.cli.terminal import print_columns, printable
from crossword.errors import CrosswordError, plural, require_seconds, warn
from crossword.files import as_path, make_folder
from crossword.game.game import seed_or_random

if TYPE_CHECKING:
    from crossword.course.classroom.assignment import Assignment
    from crossword.course.classroom.marking.grades import Grade

_MOST_PAIRS = 20  # on the screen. The page has them all


def mark(options: Namespace) -> None:
    """Mark notebooks and players with the exercises' own checks. Their code runs confined."""
    require("IPython", "marking")
    from crossword.cli.gradebook import Gradebook, write_feedback_zips
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.marking import reports
    from crossword.course.classroom.marking.grades import Grade, grades_of
    from crossword.course.classroom.marking.marker import SECONDS_FOR_A_FILE, Marker
    from crossword.course.classroom.marking.summary import summary_page
    from crossword.course.classroom.submissions import open_submissions
    from crossword.course.classroom.worker_pool import open_pool

    seed = 1000 + secrets.randbelow(10**9) if options.seed is None else seed_or_random(options.seed)
    seconds = SECONDS_FOR_A_FILE if options.seconds is None else require_seconds(options.seconds)
    out = as_path(options.out)
    folder = as_path(options.feedback or out.with_name(f"{out.stem}-feedback"))
    summary = as_path(options.summary or out.with_name(f"{out.stem}-summary.html"))
    alike = out.with_name(f"{out.stem}-alike.html")
    gradebook = Gradebook(options)
    results = [out, options.gradescope, summary, alike, *gradebook.paths]
    check_outputs(options, *results, folder=folder)
    teachers = [*(options.exercises or ()), *(options.assignment or ()), options.roster]
    ours = [as_path(path) for path in (*results, folder, *teachers) if path]
    assignments, added = assignments_and_exercises(options, seed)
    marker = Marker(seconds or math.inf, seed, options.lesson or (), added, assignments)
    private = [as_path(options.folder), *ours]
    with open_submissions(options.folder, ours=ours) as files:
        if options.gradescope and len({file.student for file in files if file.from_a_site}) > 1:
            raise CrosswordError(
                f"--gradescope is for one student, and {options.folder} has several"
            )
        gradebook.match(files)
        with open_pool(options.workers, confined=not options.unconfined, private=private) as pool:
            make_folder(folder)
            marks = marker.mark_all(files, pool)
        tasks = marker.tasks_set(marks)
        grades = grades_of(marks, tasks)
        written = [save(options.out, reports.marks_sheet(marks, seed))]
        if options.gradescope:
            report = reports.gradescope_results(Grade("", marks, tasks), seed)
            written.append(save(options.gradescope, report))
        for name, page in reports.feedback_pages(grades):
            save(folder / name, page)
        rows = [(m.file.name, m.status, m.correct, m.out_of, m.lesson, m.remarks) for m in marks]
        print_columns(["Notebook", "Status", "Correct", "Out of", "Lesson", "Notes"], rows)
        if any(mark.word_for_word for mark in marks):
            print("A short answer can be ours word for word by chance, so it keeps its mark")
        names = " and ".join(map(str, written))
        print(printable(f"Wrote {names}, and the students' pages in {folder}"))
        write_feedback_zips(grades, folder)
        gradebook.write(marks, tasks)
        # These come last, so that they have no part in any mark.
        print(printable(f"Wrote {save(summary, summary_page(grades, added))}, to show in class"))
        try:
            require("copydetect", "looking for answers that are alike")
            _point_out_alike_answers(grades, assignments, alike)
        except CrosswordError as error:
            warn(str(error))
    print(f"To mark on the same cases again, add --seed {seed}")


def _point_out_alike_answers(
    grades: list["Grade"], assignments: list["Assignment"], path: Path
) -> None:
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.marking.similarity import alike_pairs, similarity_page

    pairs, left_out = alike_pairs(grades, assignments) if len(grades) > 1 else ([], [])
    saved = save(path, similarity_page(pairs, left_out))
    if pairs:
        print()
        rows = [(*each.students, ", ".join(m.one.label for m in each.matches)) for each in pairs]
        print_columns(["Student", "Is alike to", "In"], rows[:_MOST_PAIRS])
        said = f"Wrote {saved}, with {plural(len(pairs), 'pair')} to look at. No mark was changed"
        print(printable(said))
