"""A handout as nbgrader's source: with our solutions in its regions, and hidden tests."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from crossword.course.added import exercises_in_code, is_a_new_exercise, teachers_statements
from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.assignment import Assignment, Task
from crossword.course.classroom.corrections import record_cells
from crossword.course.classroom.editions.students import SOLUTION_TAG
from crossword.course.classroom.notebooks import (
    Cell,
    Notebook,
    clear_outputs,
    code_cells,
    give_ids,
    set_source,
    source,
)
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    checked_in,
    joined,
    last_binding,
    statements_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError

BONUS = "crossword_bonus"  # in the metadata of an Extra's test
_MODEL_ANSWER = "crossword_model_answer"  # in a cell's metadata, only until the source is made
_TEXT_STUB = "YOUR ANSWER HERE"  # nbgrader's own
_HIDDEN_TEST = """
### BEGIN HIDDEN TESTS
from crossword.course.classroom.autograding.hidden_tests import hidden_test

hidden_test("{label}")
### END HIDDEN TESTS"""
_OWN_FOLDER = (
    "**Each lesson has a folder of its own.** To carry on with your player, copy `my_player.py` "
    "from your last lesson's folder into this one before you run any cell. Copy `my_values.json` "
    "too, if you have it."
)


def label_tested_in(cell: str) -> str | None:
    """The exercise whose hidden test a cell has, if any."""
    found = re.search(r'(?m)^hidden_test\("(.+)"\)$', cell)
    return found[1] if found else None


def with_written_answers(assignment: Assignment) -> Assignment:
    """The assignment with a cell for the answer to each written question.

    That follows the question, or takes the place of the teacher's model answer.
    """
    notebook = copy.deepcopy(assignment.notebook)
    cells, titles, ids = list(notebook["cells"]), Counter[str](), Counter[str]()
    if any(label_tested_in(source(cell)) for cell in cells):
        raise CrosswordError(
            f"{assignment.path} is nbgrader's source already: change it in the course's source "
            f"folder, or give a copy of the plain lesson"
        )
    following: dict[str, list[Cell]] = {}
    for title, task, numbers in assignment.questions:
        section = [cells[number] for number in numbers]
        if any(cell["metadata"].get("nbgrader", {}).get("points") for cell in section):
            continue  # the teacher has made nbgrader's cell for it
        models = [cell for cell in section[1:] if _is_a_model_answer(cell)]
        place = cells[numbers.start]["id"]
        titles[title], ids[place] = titles[title] + 1, ids[place] + 1
        # Carrying answers over tells cells apart by their text, so no two are the same.
        again = f" ({titles[title]})" * (titles[title] > 1)
        answer = _new_cell("markdown", f"*Your answer to “{title}”{again}:*\n\n{_TEXT_STUB}")
        answer["id"] = name = f"written-{place[:50]}-{ids[place]}"
        _mark(answer, name, points=task.out_of, is_answer=True)
        answer["metadata"][_MODEL_ANSWER] = "\n\n".join(map(source, models))
        following.setdefault(models[0]["id"] if models else place, []).append(answer)
    notebook["cells"] = [each for cell in cells for each in (cell, *following.get(cell["id"], ()))]
    return replace(assignment, notebook=notebook)


def as_source(handout: Notebook, assignment: Assignment, files: Sequence[str]) -> Notebook:
    """The notebook that `generate_assignment` turns back into this handout.

    `files` has the code of any files that hold the teacher's own exercises.
    """
    notebook = copy.deepcopy(handout)
    if max(assignment.lessons) > 1 and assignment.copied:
        notebook["cells"].insert(1, _new_cell("markdown", _OWN_FOLDER) | {"id": "own-folder"})
    exercises = assignment.exercises
    tests = {label: _test_cell(notebook, each.name) for label, each in exercises.items()}
    stubs = {label: _stub_cell(notebook, each.name) for label, each in exercises.items()}
    give_ids(notebook)
    record_cells(notebook)  # as students will get them
    for label, (cell, stub) in stubs.items():
        name, is_ours = exercises[label].name, label not in assignment.added
        code = solution_source(exercises[label]) if is_ours else _own(name, assignment, files)
        set_source(cell, source(cell).replace(stub, _with_solution(stub, code)))
        _mark(cell, name, is_answer=True)
        _add_hidden_test(tests[label], exercises[label], assignment.tasks[label])
    for cell in notebook["cells"]:
        if (model := cell["metadata"].pop(_MODEL_ANSWER, None)) is not None:
            region = f"=== BEGIN SOLUTION ===\n\n{model}\n\n=== END SOLUTION ==="
            set_source(cell, source(cell).removesuffix(_TEXT_STUB) + region)
    for cell in code_cells(notebook):
        clear_outputs(cell)
    for label in assignment.added:  # as the hidden test will read it
        if label not in exercises_in_code([source(stubs[label][0])], assignment.path, seed=0):
            raise CrosswordError(f"for nbgrader, write {label} with @exercise(...) above its def")
    return notebook


def _is_a_model_answer(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown" and SOLUTION_TAG in cell["metadata"].get("tags", ())


def _new_cell(kind: str, text: str) -> Cell:
    cell: Cell = {"cell_type": kind, "id": "", "metadata": {}}
    set_source(cell, text)
    return cell


def _mark(cell: Cell, name: str, *, is_answer: bool, points: float | None = None) -> None:
    """Give a cell nbgrader's metadata. Its ids take only ASCII's letters, digits, - and _."""
    cell["metadata"]["nbgrader"] = {
        "grade": points is not None,
        "grade_id": re.sub(r"[^\w-]", lambda sign: f"-{ord(sign[0]):x}", name, flags=re.ASCII),
        "locked": not is_answer,
        **({} if points is None else {"points": points}),
        "schema_version": 3,
        "solution": is_answer,
        "task": False,
    }


def _test_cell(notebook: Notebook, name: str) -> Cell:
    """The cell of an exercise's last check. A test is locked, so it gets a cell to itself."""
    cell = [each for each in code_cells(notebook) if name in checked_in(source(each))][-1]
    statements = statements_in_cell(source(cell))
    calls = [e.text for e in statements if re.search(rf"(?m)^check\(\s*{name}\s*[,)]", e.text)]
    if calls and len(statements) == 1:
        return cell
    call = calls[-1] if calls else f"check({name})"
    set_source(cell, re.sub(rf"(?m)^{re.escape(call)}$\n*", "", source(cell)).rstrip())
    test = _new_cell("code", call) | {"id": f"check-{len(notebook['cells'])}"}
    notebook["cells"].insert(notebook["cells"].index(cell) + 1, test)
    return test


def _stub_cell(notebook: Notebook, name: str) -> tuple[Cell, str]:
    """The cell of an exercise's stub, and the stub, which is made to end with a line of `...`."""
    for cell in reversed(code_cells(notebook)):
        stub = last_binding(statements_in_cell(source(cell)), name)
        if stub and stub.is_stub and stub.text in source(cell):
            if stub.text.endswith("\n    ..."):
                return cell, stub.text
            text = ast.unparse(stub.node).removesuffix("\n    ...") + "\n    ..."
            set_source(cell, source(cell).replace(stub.text, text))
            return cell, text
    raise CrosswordError(f"students need a cell with def {name}(...), to write it in")


def _own(name: str, assignment: Assignment, files: Sequence[str]) -> str:
    """A teacher's exercise with all the code that it needs, so that its cell can run alone."""
    cells = [source(cell) for cell in code_cells(assignment.notebook)]
    for statements in map(teachers_statements, [cells, *([file] for file in reversed(files))]):
        if name in bound_by(filter(is_a_new_exercise, statements)):
            needed = needed_by([name], statements)
            if "exercise" not in bound_by(needed):
                needed = [*statements_in("from crossword.course import exercise"), *needed]
            return joined(needed)
    return ""


def _with_solution(stub: str, solution: str) -> str:
    """The stub with a solution region for its `...`, which nbgrader puts back.

    Each region leaves a `...`, so a solution with helpers must be in the same one, below the stub.
    """
    match statements_in(solution):
        case [Statement(node=ast.FunctionDef() as node)] if _head(solution) == _head(stub):
            start = node.body[0].end_lineno if ast.get_docstring(node) else node.lineno
            body = "\n".join(solution.rstrip().split("\n")[start:])
        case _:
            body = f"    ...\n\n\n{solution.strip()}"
    return f"{stub.removesuffix('...')}### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"


def _head(function: str) -> str:
    """A function's decorators, name and parameters."""
    return ast.unparse(ast.parse(function)).partition(":\n")[0]


def _add_hidden_test(cell: Cell, exercise: Exercise, task: Task) -> None:
    set_source(cell, source(cell) + _HIDDEN_TEST.format(label=exercise.label))
    _mark(cell, f"check-{exercise.name}", points=task.out_of, is_answer=False)
    if task.is_extra and task.points:
        cell["metadata"][BONUS] = task.points
