"""Finding a student's answer among their statements, or saying what is there in its place."""

import ast
import builtins
import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from itertools import pairwise

from crossword.course.classroom.marking.marks import Result
from crossword.course.classroom.marking.statements import Statement, needed_by
from crossword.course.exercises import all_exercises
from crossword.course.solutions import solution_source


def without_idle_stubs(statements: list[Statement]) -> list[Statement]:
    """The statements, but for any stub that was left in place beside its answer."""
    written = {each.function for each in statements if not _is_a_stub(each)}
    return [each for each in statements if not (_is_a_stub(each) and each.function in written)]


def _is_a_stub(statement: Statement) -> bool:
    if not isinstance(node := statement.node, ast.FunctionDef):
        return False
    return all(
        isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant) for each in node.body
    )


def answers_to(name: str, statements: list[Statement]) -> list[tuple[Statement, int]]:
    """Each answer that counts, with the place at which to judge it.

    One is what the last check would see. Cells may have been run in any order, so a `def` further
    down counts too.
    """
    checks = [i for i, each in enumerate(statements) if name in each.checks]
    checked = max(checks, default=len(statements) - 1)
    setting = [
        i
        for i, each in enumerate(statements)
        if name in each.binds and not (each.error or each.is_the_lessons)
        if name in each.functions or (i <= checked and name not in each.uses)
    ]
    found = [(i, checked if checks else i) for i in setting if i <= checked][-1:]
    found += [(i, i) for i in setting if i > checked][-1:]
    return [(statements[i], _when_ready(name, place, statements)) for i, place in found]


def _when_ready(name: str, place: int, statements: list[Statement]) -> int:
    """This place; or a later one, if the answer needs a helper that is defined further down."""
    while True:
        needed = needed_by(name, statements[: place + 1])
        lacking = {used for i in needed for used in statements[i].uses}
        lacking -= {bound for i in needed for bound in statements[i].binds}
        lacking -= {*all_exercises(), *dir(builtins)}
        later = [i for i in range(place + 1, len(statements)) if statements[i].binds & lacking]
        if not later:
            return place
        place = later[0]


def absence(name: str, statements: list[Statement], exercises: Collection[str]) -> Result:
    """The result of an exercise that has no answer which could be run."""
    for each in reversed(statements):
        if name in each.binds and each.error:
            return Result("wrong", f"It can't be run: {each.error}", "a syntax error")
        if name in each.binds and "borrow" in each.uses:
            return Result("not tried yet", "It is still borrowed from the package.")
    defined = {function for each in statements for function in each.functions}
    strangers = {_letters(each): each for each in sorted(defined.difference(exercises))}
    found = [strangers[each] for each in get_close_matches(_letters(name), strangers, 1, 0.75)]
    for before, each in pairwise(statements):
        if name in each.checks and not found:
            found = sorted(before.functions.difference(exercises))
    if not found:
        return Result("missing", f"There is no function called {name}.")
    message = f"There is no function called {name}, but there is {found[0]}. Keep the stub's name."
    return Result("missing", message, f"found {found[0]}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def is_our_solution(name: str, answer: Statement) -> bool:
    """Is it the package's solution, word for word?"""
    return _essence(answer.node) == _essence_of_ours(name)


def _essence(node: ast.stmt) -> str:
    """A function's code, whatever its layout, comments, docstrings and annotations."""
    if not isinstance(node, ast.FunctionDef):
        return ""
    copy = ast.parse(ast.unparse(node))
    for each in ast.walk(copy):
        if isinstance(each, ast.FunctionDef):
            each.returns, each.decorator_list = None, []
            each.body = each.body[1:] if ast.get_docstring(each) is not None else each.body
        elif isinstance(each, ast.arg):
            each.annotation = None
    return re.sub(r"(?m)^( +\w+): [^=\n]+ = |\bmy_player\.", _unannotated, ast.unparse(copy))


def _unannotated(match: re.Match[str]) -> str:
    return f"{match[1]} = " if match[1] else ""


@cache
def _essence_of_ours(name: str) -> str | None:
    """None for a teacher's own exercise, whose solution is not in the package."""
    exercise = all_exercises().get(name)
    return _essence(ast.parse(solution_source(exercise)).body[0]) if exercise else None
