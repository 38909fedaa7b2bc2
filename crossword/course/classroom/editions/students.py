"""A lesson with no solutions in it."""

import copy
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.student_code.statements import last_binding, statements_in_cell
from crossword.errors import CrosswordError

Notebook = dict[str, Any]
Cell = dict[str, Any]

SOLUTION_TAG = "solution"
_COURSE = "crossword.course"
STUDENTS_CHECK = f"from {_COURSE}.students import check"


def source(cell: Cell) -> str:
    """A cell's text."""
    return "".join(cell["source"])


def set_source(cell: Cell, text: str) -> None:
    """Change a cell's text. It is stored line by line, as Jupyter stores it."""
    cell["source"] = text.splitlines(keepends=True)


def exercise_cells(notebook: Notebook) -> Iterator[tuple[str, Cell, Cell]]:
    """The name of each exercise, with the cell of its stub and that of its check."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for stub, check in pairwise(code):
        checked = re.fullmatch(r"check\((\w+)\)", source(check))
        if checked and checked[1] in exercises_at(LAST_LESSON):
            yield checked[1], stub, check


def for_students(notebook: Notebook) -> Notebook:
    """The notebook without the cells that show a solution, and with a `check` that offers none."""
    edition = copy.deepcopy(notebook)
    edition["cells"] = cells = [cell for cell in edition["cells"] if not _is_a_solution(cell)]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell in code:
        set_source(cell, _with_the_students_check(source(cell)))
    for name, stub, check in exercise_cells(edition):
        _refuse_an_answer(name, stub, check)
    for number, cell in enumerate(code, 1):
        for counted in (cell, *cell["outputs"]):
            if counted.get("execution_count"):
                counted["execution_count"] = number
    return edition


def _is_a_solution(cell: Cell) -> bool:
    is_tagged = SOLUTION_TAG in cell["metadata"].get("tags", ())
    return is_tagged or (cell["cell_type"] == "code" and source(cell).startswith("show_solution("))


def _with_the_students_check(cell: str) -> str:
    def changed(statement: re.Match[str]) -> str:
        names = re.findall(r"\w+", statement[1])
        others = [name for name in names if name not in ("check", "show_solution")]
        line = f"from {_COURSE} import {', '.join(others)}\n"
        if len(line) > 100:
            line = f"from {_COURSE} import (\n" + "".join(f"    {n},\n" for n in others) + ")\n"
        students = f"{STUDENTS_CHECK}\n" if "check" in names else ""
        return (line if others else "") + students

    return re.sub(
        rf"(?m)^from {re.escape(_COURSE)} import (\([^)]*\)|.*)\n?", changed, cell
    ).rstrip()


def _refuse_an_answer(name: str, stub: Cell, check: Cell) -> None:
    """Raise an error if a stub has been answered, as a teacher may have done in their clone."""
    code = statements_in_cell(source(stub))
    is_a_stub = last_binding(code, name) and all(each.is_stub or each.is_import for each in code)
    if not is_a_stub or re.search("Show a solution|Show the version in", str(check["outputs"])):
        raise CrosswordError(
            f"it has an answer to {name} saved in it, so it can't be handed out. "
            f"Use a fresh clone, or a package installed from one"
        )
