"""Exercises that a teacher adds to the course."""

import runpy
import traceback
from collections.abc import Callable, Iterable

from crossword.course.checking.cases import Case, Generate
from crossword.course.checking.exercise import Exercise, F, Function
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.errors import CrosswordError, quoted, whole_number
from crossword.files import FilePath, as_path, read_bytes

ADDED: dict[str, Exercise] = {}


def exercise(
    *,
    lesson: int,
    cases: Iterable[Case],
    generate: Generate | None = None,
    key: Function | None = None,
) -> Callable[[F], F]:
    """Make a function the solution to a new exercise of the same name, for checks and marking.

    Each of the `cases` is a tuple of arguments. `generate` makes one more from `draw`, with
    `draw.number(low, high)`, `draw.text(letters, least, most)` or `draw.one_of(options)`.
    `key` is applied to both answers before they are compared: `sorted` frees the order.

    >>> from crossword.course import check
    >>> @exercise(lesson=1, cases=[("A?",)], generate=lambda draw: (draw.text("AB?", 0, 7),))
    ... def count_blanks(rack):
    ...     return rack.count("?")
    >>> def count_blanks(rack):
    ...     return int("?" in rack)
    >>> check(count_blanks).case
    ('??',)
    """
    number, picked = whole_number("lesson", lesson, 0, 999), list(cases)
    if odd := [case for case in picked if not isinstance(case, tuple)]:
        raise CrosswordError(f"a case is a tuple of arguments, such as {quoted((odd[0],))}")
    if not (picked or generate):
        raise CrosswordError("an exercise needs some cases")

    def register(solution: F) -> F:
        if solution.__name__ in exercises_at(LAST_LESSON):
            raise CrosswordError(f"the course has an exercise called {solution.__name__} already")
        added = Exercise(solution, number, lambda: picked, solution, generate, key=key)
        ADDED[solution.__name__] = added
        return solution

    return register


def load_exercises(path: FilePath, seed: int) -> dict[str, Exercise]:
    """The exercises in a teacher's file. This runs it, and tries each solution on its cases."""
    read_bytes(path)  # for the usual refusals
    before = dict(ADDED)
    try:
        runpy.run_path(str(as_path(path)))
    except (Exception, SystemExit) as error:
        raise CrosswordError(f"{path}: {_failure(error, path)}") from None
    if not (added := {name: each for name, each in ADDED.items() if each is not before.get(name)}):
        raise CrosswordError(f"{path}: it has no function with @exercise(...) above it")
    for each in added.values():
        _try_solution(each, path)
        _try_solution(each.fresh(seed), path)
    return added


def _try_solution(exercise: Exercise, path: FilePath) -> None:
    """Refuse a teacher's solution that raises on its own cases, or every student would fail."""
    case = None
    try:
        for _, case in exercise.all_cases:
            (exercise.key or repr)(exercise.solution(*case))
    except Exception as error:
        on = "making a case" if case is None else f"on the case {case!r}"
        raise CrosswordError(f"{path}: {exercise.name}, {on}: {_failure(error, path)}") from None


def _failure(error: BaseException, path: FilePath) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(as_path(path))]
    cause = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
    return f"line {lines[-1]}: {cause}{error}" if lines else f"{cause}{error}"
