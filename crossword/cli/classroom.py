"""The commands for a class. A function's docstring is its help.

Each imports what it needs, so that the other commands start no slower.
"""

from argparse import Namespace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from crossword.cli.terminal import print_columns, printable
from crossword.errors import CrosswordError, plural, warn, whole_number
from crossword.workers import MAX_WORKERS

if TYPE_CHECKING:
    from crossword.course.checking.exercise import Exercise
    from crossword.course.classroom.assignment import Assignment

NOT_PASSED = 1


def lessons(options: Namespace) -> None:
    """Write the course's notebooks into a folder."""
    from crossword.course.classroom.editions.nbgrader_course import write_nbgrader_course
    from crossword.course.classroom.editions.writing import write_course
    from crossword.course.player.parts import FILE_NAME

    for other in ("students", "solved", "slides") if options.nbgrader else ():
        if getattr(options, other):
            raise CrosswordError(
                f"--nbgrader can't go with --{other}: write that edition in another folder"
            )
    if options.slides:
        require("nbconvert", "making slides")
    if options.exercises and not options.assignment:
        raise CrosswordError("--exercises needs --assignment, the notebook that sets them")
    assignments, _ = assignments_and_exercises(options, seed=0, by_hand=options.nbgrader)
    if options.nbgrader:
        written, kept = write_nbgrader_course(options.folder, assignments, options.exercises or ())
    else:
        written, kept = write_course(
            options.folder,
            students=options.students or bool(assignments),
            slides=options.slides,
            solved=options.solved,
            assignments=assignments,
        )
    for assignment in assignments:
        _print_points(assignment)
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


def carry_over(options: Namespace) -> None:
    """Copy your answers from your notebook into a corrected copy of the lesson."""
    from crossword.course.classroom import corrections

    corrections.carry_over(options.old, options.new)


def assignments_and_exercises(
    options: Namespace, seed: int, *, by_hand: bool = False
) -> tuple[list["Assignment"], dict[str, "Exercise"]]:
    """What `--assignment` and `--exercises` give. This runs the teacher's own exercises."""
    from crossword.course.added import NO_LESSON, load_exercises
    from crossword.course.classroom.assignment import read_assignments

    added = {
        name: exercise
        for path in options.exercises or ()
        for name, exercise in load_exercises(path, seed).items()
    }
    assignments = read_assignments(options.assignment or (), added, seed, by_hand=by_hand)
    if not assignments:
        if lost := [name for name, each in added.items() if each.lesson == NO_LESSON]:
            raise CrosswordError(f"give {lost[0]} a lesson, as in @exercise(lesson=1, ...)")
        return [], added
    own = {name: each for assignment in assignments for name, each in assignment.added.items()}
    for name in added.keys() - own.keys():
        warn(f"{name} does not count, since the assignment has no check({name})")
    return assignments, own


def _print_points(assignment: "Assignment") -> None:
    written = [(f"{each.title} (by hand)", each.task) for each in assignment.questions]
    tasks = [*assignment.tasks.items(), *written]
    total = sum(task.out_of for _, task in tasks)
    print(printable(f"{assignment.file_name} is made from {assignment.path}, out of {total:g}:"))
    rows = [(n, f"{t.points:g}", "extra" * t.is_extra) for n, t in tasks]
    print_columns(["Exercise", "Points", ""], rows)


def require(library: str, purpose: str) -> None:
    """Refuse if a library of the notebooks is not installed."""
    if not find_spec(library):
        raise CrosswordError(f"{purpose} needs {library}: install the package's [notebooks] extra")
