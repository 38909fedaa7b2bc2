"""Exercises that a teacher adds to the course."""

import ast
import re
import runpy
import traceback
from collections.abc import Callable, Iterable

from crossword.course.checking.cases import Case, Generate
from crossword.course.checking.exercise import Exercise, F, Function
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    functions_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError, quoted, whole_number
from crossword.files import FilePath, as_path, read_bytes

Examples = Iterable[tuple[Case, object]]

ADDED: dict[str, Exercise] = {}
NO_LESSON = -1  # until an assignment says where the exercise is


def exercise(
    *,
    lesson: int | None = None,
    cases: Iterable[Case],
    generate: Generate | None = None,
    key: Function | None = None,
) -> Callable[[F], F]:
    """Make a function the solution to a new exercise of the same name, for checks and marking.

    Each of the `cases` is a tuple of arguments. `generate` makes one more from `draw`, with
    `draw.number(low, high)`, `draw.text(letters, least, most)` or `draw.one_of(options)`.
    `key` is applied to both answers before they are compared: `sorted` frees the order.
    In an assignment, it needs no `lesson`.

    >>> from crossword.course import check
    >>> @exercise(lesson=1, cases=[("A?",)], generate=lambda draw: (draw.text("AB?", 0, 7),))
    ... def count_blanks(rack):
    ...     return rack.count("?")
    >>> def count_blanks(rack):
    ...     return int("?" in rack)
    >>> check(count_blanks).case
    ('??',)
    """
    number = NO_LESSON if lesson is None else whole_number("lesson", lesson, 0, 999)
    picked = list(cases)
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
    if not (added := _set_by(lambda: runpy.run_path(str(as_path(path))), path, seed)):
        raise CrosswordError(f"{path}: it has no function with @exercise(...) above it")
    return added


def exercises_in_code(cells: list[str], path: FilePath, seed: int) -> dict[str, Exercise]:
    """The exercises in a teacher's notebook. This runs them, with only the code that they need."""
    for cell in cells:
        if re.search(r"(?m)^@[\w.]*\bexercise\(", cell) and not statements_in_cell(cell):
            name = min(functions_in(cell), default="an exercise")
            raise CrosswordError(
                f"{path}: the cell that defines {name} can't run, so mend it first"
            )
    ours = {name: each.solution for name, each in exercises_at(LAST_LESSON).items()}
    every = teachers_statements(cells)
    needed = needed_by(bound_by(filter(is_a_new_exercise, every)), every)

    def run() -> None:
        namespace = {"__name__": "__assignment__", "exercise": exercise, **ours}
        for each in needed:
            exec(compile(each.text, "<assignment>", "exec"), namespace)

    return _set_by(run, path, seed)


def teachers_statements(cells: Iterable[str]) -> list[Statement]:
    """Those that a teacher's solution may need. If it calls a part of the player, that is ours."""
    ours = {*exercises_at(LAST_LESSON), "my_player"}
    every = (each for cell in cells for each in statements_in_cell(cell))
    return [each for each in every if each.binds.isdisjoint(ours) or is_a_new_exercise(each)]


def is_a_new_exercise(statement: Statement) -> bool:
    """Is it a function with `@exercise(...)` above it?"""
    decorators = map(ast.unparse, getattr(statement.node, "decorator_list", ()))
    return any(re.match(r"[\w.]*\bexercise\(", each) for each in decorators)


def _set_by(run: Callable[[], object], path: FilePath, seed: int) -> dict[str, Exercise]:
    before = dict(ADDED)
    try:
        run()
    except (Exception, SystemExit) as error:
        raise CrosswordError(f"{path}: {_failure(error, path)}") from None
    added = {name: each for name, each in ADDED.items() if each is not before.get(name)}
    for each in added.values():
        _try_solution(each, path)
        _try_solution(each.fresh(seed), path)
    return added


def from_examples(name: str, examples: Examples, key: Function | None) -> Exercise:
    """A teacher's exercise as a student has it: a few cases, each with its result."""
    pairs = list(examples)

    def solution(*case: object) -> object:
        return next(result for arguments, result in pairs if repr(arguments) == repr(case))

    solution.__name__ = name
    return Exercise(solution, NO_LESSON, lambda: [case for case, _ in pairs], solution, key=key)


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
