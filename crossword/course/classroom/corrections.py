"""Carrying a student's answers over to a corrected handout.

A handout has a record of its cells in its metadata. That tells the student's own cells from the
teacher's, and so which of them has changed a cell.
"""

import copy
from hashlib import sha256

from crossword.course.classroom.notebooks import (
    Cell,
    Notebook,
    as_file,
    clear_outputs,
    code_cells,
    give_ids,
    our_lessons,
    read_notebook,
    source,
)
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    checked_in,
    functions_in,
    statements_in_cell,
)
from crossword.errors import CrosswordError, plural
from crossword.files import FilePath, as_path, replacing

RECORD, VERSION = "crossword_handout", 1


def record_cells(notebook: Notebook) -> None:
    """Note in a handout what each of its cells holds."""
    cells = {cell["id"]: _digest(cell) for cell in notebook["cells"]}
    notebook["metadata"][RECORD] = {"version": VERSION, "cells": cells}


def is_as_handed_out(notebook: Notebook) -> bool:
    """Is this a handout in which nobody has typed?"""
    return {*_record(notebook).values()} == {_digest(c) for c in notebook["cells"] if source(c)}


def carry_over(old: FilePath, new: FilePath) -> None:
    """Copy your answers, and the cells that you added, into a corrected copy of a lesson.

    `old` is your notebook, which is left as it is. `new` must have no work in it yet.

    >>> import shutil
    >>> lesson_1 = list(our_lessons())[1]
    >>> carry_over(lesson_1, shutil.copy(lesson_1, "corrected.ipynb"))  # doctest: +ELLIPSIS
    Copied 0 answers and 0 other cells to corrected.ipynb. Open it, ...
    """
    mine, fresh = read_notebook(old), read_notebook(new)
    if as_path(old).samefile(as_path(new)):
        raise CrosswordError(f"{new} is given twice: keep the corrected copy under another name")
    names, had = _checked(fresh), _checked(mine)
    if not names & had or (_title(mine) != _title(fresh) and not _shares_cells(mine, fresh)):
        raise CrosswordError(f"{old} and {new} are not copies of one lesson")
    if _answers(fresh, names):
        raise CrosswordError(f"{new} has answers in it already. Your own notebook comes first")
    answers = _answers(mine, names | had)
    others = _merge(mine, fresh, answers, names)
    give_ids(fresh)
    with replacing(new) as file:
        file.write(as_file(fresh))
    said = [f"Copied {plural(len(answers), 'answer')} and {plural(others, 'other cell')} to {new}."]
    if gone := sorted(answers.keys() - names):
        said.append(f"No longer set: {', '.join(gone)}.")
    if added := sorted(names - had):
        said.append(f"New for you to do: {', '.join(added)}.")
    print(*said, "Open it, run it from the top, and work there from now on.")


def _merge(mine: Notebook, fresh: Notebook, answers: dict[str, Cell], names: set[str]) -> int:
    """Put the student's cells into the new handout. Returns how many were not answers."""
    cells: list[Cell] = fresh["cells"]
    given = {_digest(cell): cell for cell in cells}
    by_id, record = {cell["id"]: cell for cell in cells}, _record(mine)
    stubs = {name: c for c in code_cells(fresh) for name in functions_in(source(c)) & names}
    own = _own_cells(mine, fresh, answers)
    place, others = 0, 0
    for cell in mine["cells"]:
        stub = next((stubs[n] for n, c in answers.items() if c is cell and n in stubs), None)
        # The cell that this one was, if the teacher has left that alone.
        unchanged = given.get(record.get(cell["id"], ""))
        same = stub or unchanged or given.get(_digest(cell))
        same = same or (by_id.get(cell["id"]) if record else None)
        index = next((n for n, each in enumerate(cells) if each is same), None)
        place = place if index is None else index + 1
        if not any(cell is each for each in own):
            continue
        others += not any(cell is each for each in answers.values())
        carried = copy.deepcopy(cell)
        if carried["cell_type"] == "code":
            clear_outputs(carried)
        # A corrected stub stays above the answer, since its new words or arguments matter.
        is_corrected = stub is not None and bool(record) and _digest(stub) not in record.values()
        if index is not None and (stub or unchanged) and not is_corrected:
            if checks := checked_in(source(cells[index])) - checked_in(source(carried)):
                carried["source"] += [f"\n\n\ncheck({name})" for name in sorted(checks)]
            cells[index] = carried | {"id": cells[index]["id"]}
        else:
            cells.insert(place, carried | {"id": ""})
            place += 1
    return others


def _own_cells(mine: Notebook, fresh: Notebook, answers: dict[str, Cell]) -> list[Cell]:
    """The cells that the student has changed or added, and that the new handout lacks."""
    record = _record(mine)
    given = {*record.values(), *map(_digest, fresh["cells"])}
    cells = [c for c in mine["cells"] if source(c).strip() and _digest(c) not in given]
    if record:
        return cells
    # An older copy has no record. Our cells have numbered ids, and Jupyter's own are random.
    statements = _statements(mine)
    needed = bound_by(needed_by(answers, statements)) - bound_by(_statements(fresh))
    ours = {_digest(cell) for lesson in our_lessons().values() for cell in lesson["cells"]}
    return [
        cell
        for cell in cells
        if (_digest(cell) not in ours and not cell["id"].startswith("cell-"))
        or any(cell is each for each in answers.values())
        or (cell["cell_type"] == "code" and bound_by(statements_in_cell(source(cell))) & needed)
    ]


def _answers(notebook: Notebook, names: set[str]) -> dict[str, Cell]:
    """The last cell that answers each of these exercises, even if it can't run."""
    found, given = dict[str, Cell](), _record(notebook).values()
    for cell in code_cells(notebook):
        statements = statements_in_cell(source(cell))
        defined = functions_in(source(cell)) | bound_by(e for e in statements if e.is_definition)
        if _digest(cell) not in given:
            stubs = bound_by(each for each in statements if each.is_stub)
            found |= dict.fromkeys(sorted(defined & names - stubs), cell)
    return found


def _statements(notebook: Notebook) -> list[Statement]:
    return [each for cell in code_cells(notebook) for each in statements_in_cell(source(cell))]


def _checked(notebook: Notebook) -> set[str]:
    return checked_in("\n".join(map(source, code_cells(notebook))))


def _title(notebook: Notebook) -> str:
    return source(notebook["cells"][0]).partition("\n")[0]


def _shares_cells(one: Notebook, other: Notebook) -> bool:
    ours, theirs = ({*map(_digest, each["cells"])} for each in (one, other))
    return 3 * len(ours & theirs) >= len(theirs)


def _record(notebook: Notebook) -> dict[str, str]:
    """Each cell's digest by its id, or nothing for a notebook that has no record that we read."""
    match notebook["metadata"].get(RECORD):
        case {"version": 1, "cells": dict(cells)}:
            return {name: str(digest) for name, digest in cells.items()}
    return {}


def _digest(cell: Cell) -> str:
    return sha256(source(cell).strip().encode(errors="replace")).hexdigest()[:12]
