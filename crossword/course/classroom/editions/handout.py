"""A teacher's own notebook without whatever they have solved and run in it."""

import ast
import copy
import re
from collections.abc import Iterable
from textwrap import indent

from crossword.course.added import is_a_new_exercise
from crossword.course.checking.attempt import called
from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.assignment import Assignment
from crossword.course.classroom.editions.students import SOLUTION_TAG, exercise_cells
from crossword.course.classroom.notebooks import (
    Cell,
    Notebook,
    clear_outputs,
    code_cells,
    our_lessons,
    set_source,
    source,
)
from crossword.course.exercises import exercises_at
from crossword.course.solutions import solution_source
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    checked_in,
    functions_in,
    last_binding,
    read_by,
    statements_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError, located, warn

_LONGEST_EXAMPLE = 300
_OF_THE_PACKAGE = r"(?m)^(from|import) crossword\b(?!.* exercise$)"


def handout(assignment: Assignment) -> Notebook:
    """The notebook with a stub for each answer, and none of the outputs of the teacher's runs."""
    notebook = copy.deepcopy(assignment.notebook)
    lesson = our_lessons()[assignment.copied or next(iter(our_lessons()))]
    notebook["metadata"] = copy.deepcopy(lesson["metadata"])  # theirs may have widgets' states
    ours = {source(cell).strip(): cell for cell in code_cells(lesson) if assignment.copied}
    exercises = {each.name: each for each in assignment.exercises.values()}
    notebook["cells"] = [cell for cell in notebook["cells"] if not _is_private(cell)]
    with located(str(assignment.path)):
        for cell in code_cells(notebook):
            if source(cell).strip() not in ours:
                set_source(cell, _without_answers(source(cell), exercises))
            for each in assignment.added.values():
                set_source(cell, _with_examples(source(cell), each))
            clear_outputs(cell)
            if same := ours.get(source(cell).strip()):
                cell.update(copy.deepcopy({k: same[k] for k in ("outputs", "execution_count")}))
        defined = functions_in("\n".join(map(source, code_cells(notebook))))
        if lost := [name for name in exercises if name not in defined]:
            raise CrosswordError(f"students need a cell with def {lost[0]}(...), to write it in")
        _warn_of_dropped_names(assignment, notebook, ours.values())
    return notebook


def _is_private(cell: Cell) -> bool:
    """A cell that is tagged as a solution stays only if it is to become a stub."""
    tags = cell["metadata"].get("tags", [])
    if SOLUTION_TAG in tags and cell["cell_type"] == "code" and "@exercise" in source(cell):
        tags.remove(SOLUTION_TAG)
    return SOLUTION_TAG in tags


def _without_answers(cell: str, exercises: dict[str, Exercise]) -> str:
    """A cell with an answer keeps its stub, its check and our imports. All else may be a helper."""
    statements = statements_in_cell(cell)
    defined = functions_in(cell) | bound_by(e for e in statements if e.is_definition)
    if not (names := [name for name in exercises if name in defined]):
        return cell
    answers = [last_binding(statements, name) for name in names]
    if None in answers:
        raise CrosswordError(f"the cell that defines {names[0]} can't run, so mend it first")
    if all(e.is_import or checked_in(e.text) or _is_a_plain_stub(e) for e in statements):
        return cell
    stubs = [
        _stub(exercises[name], each) for name, each in zip(names, answers, strict=True) if each
    ]
    imports = [e.text for e in statements if e.is_import and re.search(_OF_THE_PACKAGE, e.text)]
    checks = [f"check({name})" for name in exercises if name in checked_in(cell)]
    return "\n\n\n".join(filter(None, ["\n".join(imports), *stubs, *checks]))


def _is_a_plain_stub(statement: Statement) -> bool:
    return statement.is_stub and not is_a_new_exercise(statement)


def _stub(exercise: Exercise, answer: Statement) -> str:
    """Our own stub, with the teacher's docstring if that is new; or else the head of their def."""
    node = answer.node if isinstance(answer.node, ast.FunctionDef) else None
    words = ast.get_docstring(node) if node else None
    ours = _our_stub(exercise)
    if ours is None:
        if node is None:
            raise CrosswordError(f"write {exercise.name} with def, so that it can have a stub")
        docstring = f"{_docstring(words)}\n" if words else ""
        return f"def {node.name}({ast.unparse(node.args)}):\n{docstring}    ..."
    solution = last_binding(statements_in(solution_source(exercise)), exercise.name)
    if not words or (solution and words == ast.get_docstring(solution.node)):  # type: ignore[arg-type]
        return ours
    old = rf'(?s)(def {exercise.name}\(.*?\):\n)    """.*?"""'
    return re.sub(old, lambda found: found[1] + _docstring(words), ours, count=1)


def _docstring(words: str) -> str:
    text = (
        words.replace("\\", "\\\\").replace('"', '\\"') if re.search(r'\\|"""|"$', words) else words
    )
    return indent(f'"""{text}\n"""' if "\n" in text else f'"""{text}"""', "    ")


def _our_stub(exercise: Exercise) -> str | None:
    if exercises_at(exercise.lesson).get(exercise.name) is not exercise:
        return None
    lesson = list(our_lessons().values())[exercise.lesson]
    return next(source(stub) for name, stub, _ in exercise_cells(lesson) if name == exercise.name)


def _with_examples(cell: str, exercise: Exercise) -> str:
    """The check of a teacher's exercise, with those of its picked cases that can be typed out."""
    if exercise.name not in checked_in(cell) or exercise.key not in (None, sorted, set):
        return cell
    examples = [(case, called(exercise.solution, case)) for case in exercise.cases()]
    lines = [f"        {example!r},\n" for example in examples if _can_be_typed(example)]
    if not lines:
        return cell
    key = f"    key={exercise.key.__name__},\n" if exercise.key else ""
    call = f"check(\n    {exercise.name},\n    examples=[\n{''.join(lines)}    ],\n{key})"
    return re.sub(rf"(?m)^check\( *{exercise.name} *\)", lambda _: call, cell)


def _can_be_typed(value: object) -> bool:
    try:
        return len(repr(value)) <= _LONGEST_EXAMPLE and bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def _warn_of_dropped_names(
    assignment: Assignment, notebook: Notebook, ours: Iterable[Cell]
) -> None:
    """A part of the player is borrowed if its exercise is dropped, but nothing else is."""

    def statements(cells: Iterable[Cell]) -> list[Statement]:
        return [each for cell in cells for each in statements_in_cell(source(cell))]

    lent = {name for name, each in exercises_at(max(assignment.lessons)).items() if each.is_part}
    had = bound_by(statements([*ours, *code_cells(assignment.notebook)]))
    gone = had - bound_by(statements(code_cells(notebook))) - lent
    for cell in code_cells(notebook):
        if needed := sorted(read_by(statements([cell])) & gone):
            first = source(cell).strip().partition("\n")[0][:60]
            warn(f"{assignment.path}: a cell uses {needed[0]}, which the handout lacks: {first}")
