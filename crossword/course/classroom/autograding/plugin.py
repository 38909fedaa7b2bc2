"""Our settings for nbgrader, and the two steps that they add to it. Only nbgrader imports this."""

import os
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import setenv
from traitlets import Integer
from traitlets.config import Config

from crossword import engine
from crossword.arena.warm_up import compile_everything
from crossword.course.classroom.autograding import hidden_tests
from crossword.course.classroom.editions.nbgrader_source import BONUS, label_tested_in
from crossword.course.classroom.marking.reading import Work
from crossword.course.classroom.notebooks import Cell, code_cells, read_notebook, source
from crossword.course.player.parts import FILE_NAME, VALUES_NAME
from crossword.course.player.storage import HISTORY_NAME
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import bound_by, joined, statements_in_cell
from crossword.errors import CrosswordError

Resources = dict[str, Any]

_PLAYERS_FILES = [FILE_NAME, HISTORY_NAME, VALUES_NAME, "my_player_exam.json"]
_START = f"__import__({hidden_tests.__name__!r}, fromlist=['start']).start"  # which sets no name
_TIMES_AS_LONG = 5  # for a cell that checks an answer, which may have to be compiled twice


def configure(c: Config, config_file: str, *, seed: int) -> None:
    """Set nbgrader up for our lessons. `seed` makes the fresh cases: keep it from students."""
    root = Path(config_file).absolute().parent
    c.CourseDirectory.root = str(root)
    c.ClearSolutions.code_stub = {"python": "..."}
    c.GenerateAssignment.preprocessors.append(WithoutTeachersPlayer)
    c.Autograde.exclude_overwriting = {each.name: _PLAYERS_FILES for each in root.glob("source/*")}
    usual = Autograde.autograde_preprocessors.default()
    c.Autograde.autograde_preprocessors = [RunLesson if each is Execute else each for each in usual]
    c.RunLesson.seed = seed


class WithoutTeachersPlayer(NbGraderPreprocessor):  # type: ignore[misc]
    """Running a source notebook saves our solutions beside it, and nbgrader releases every file."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        for name in _PLAYERS_FILES:
            (_folder(self, "release_directory", resources) / name).unlink(missing_ok=True)
        return nb, resources


class RunLesson(Execute):  # type: ignore[misc]
    """Runs a notebook without the lesson's experiments, and again if a cell hangs or crashes."""

    seed = Integer(help="Makes the fresh cases, for the whole class.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        name, student = resources["nbgrader"]["notebook"], resources["nbgrader"]["student"]
        self._source = _folder(self, "source_directory", resources) / f"{name}.ipynb"
        teachers = code_cells(read_notebook(self._source))
        if not (labels := {label_tested_in(source(cell)) for cell in teachers} - {None}):
            return super().preprocess(nb, resources)  # type: ignore[no-any-return]
        cells = [cell for cell in nb.cells if cell.cell_type == "code"]
        if gone := labels - {label_tested_in(cell.source) for cell in cells}:
            names = ", ".join(sorted(map(str, gone)))
            self.log.warning(
                "%s: mark by hand, since their test cells are gone: %s", student, names
            )
        if engine.is_usable():
            compile_everything()  # any answer may call the engine, so do it off their time
        self._player, self._lost = FILE_NAME, hidden_tests.Losses()
        code = dict(Work([cell.source for cell in cells], True, [], []).to_run())
        code |= {n: cell.source for n, cell in enumerate(cells) if _is_graded(cell)}
        notes: dict[int, str] = {}
        while True:
            # New cells, since a tag such as skip-execution on a test would earn its points.
            run = {number: new_code_cell(code[number]) for number in sorted(code)}  # type: ignore[no-untyped-call]
            try:
                self._run([*run.values()], nb, resources)
                break
            except (CellTimeoutError, DeadKernelError) as error:
                if not self._index:
                    raise
                number, is_slow = [*run][self._index - 1], isinstance(error, CellTimeoutError)
                code[number], notes[number] = self._after_losing(code[number], is_slow)
                self.log.warning("%s: %s", student, notes[number])
        for number, ran in run.items():
            cell = cells[number]
            cell.outputs, cell.execution_count = ran.outputs, ran.execution_count
            for output in cell.outputs if label_tested_in(cell.source) else ():
                if output.output_type == "stream":
                    output.name = "stdout"  # or a mere warning would cost the points
            if number in notes and not label_tested_in(code[number]):
                said = {"ename": "LostCell", "evalue": notes[number], "traceback": [notes[number]]}
                cell.outputs.append(new_output("error", **said))  # type: ignore[no-untyped-call]
        _give_bonuses(cells, teachers, resources)
        return nb, resources

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> Any:
        self._index = index
        done = super().preprocess_cell(cell, resources, index)
        if cell.source.startswith(_START) and (errors := _errors(cell)):
            raise CrosswordError(f"the hidden tests can't start: {errors[0]}")
        return done

    def _run(self, cells: list[NotebookNode], nb: NotebookNode, resources: Resources) -> None:
        arguments = self.seed, str(self._source), self._player, self._lost
        notebook = new_notebook(cells=[new_code_cell(f"{_START}{arguments!r}"), *cells])  # type: ignore[no-untyped-call]
        notebook.metadata.update(nb.metadata)  # which names the kernel
        # An interrupt can't stop compiled code, so a cell that is too slow ends the kernel.
        self.interrupt_on_timeout, self.shutdown_kernel = False, "immediate"
        self.timeout_func, self._index = self._seconds_for, 0
        with setenv(PYTHONHASHSEED="0"):  # so that a set has the same order in every run
            super().preprocess(notebook, resources)

    def _seconds_for(self, cell: NotebookNode) -> int | None:
        is_long = not self._index or "check(" in cell.source or "borrow_if_unsolved(" in cell.source
        return self.timeout and self.timeout * (_TIMES_AS_LONG if is_long else 1)  # type: ignore[no-any-return]

    def _after_losing(self, cell: str, is_slow: bool) -> tuple[str, str]:
        """What to run next time in place of a cell that hung or crashed, and a note to say so."""
        what = "never finished" if is_slow else "crashed Python"
        if (label := label_tested_in(cell)) and label not in self._lost:
            self._lost[label] = "too slow" if is_slow else "wrong", f"It {what}."
            return cell, f"The check of {label} {what}."
        if "open_player(" in cell and self._player == FILE_NAME:
            self._player = os.path.join(os.devnull, FILE_NAME)
            return cell, f"Opening {FILE_NAME} {what}, so the notebook was run without that file."
        statements = statements_in_cell(cell)
        names = bound_by(each for each in statements if each.is_definition or each.is_import)
        rest = joined(needed_by(names, statements))
        if rest and rest != cell:
            return rest, f"This cell {what}, so only its definitions were run."
        return "", f"This cell {what}, so it was left out."


def _give_bonuses(cells: list[NotebookNode], teachers: list[Cell], resources: Resources) -> None:
    """An Extra's test is worth 0, which keeps it out of the total. Passing is extra credit."""
    tests = {cell.metadata.nbgrader.get("grade_id"): cell for cell in filter(_is_graded, cells)}
    whose = [resources["nbgrader"][key] for key in ("notebook", "assignment", "student")]
    with Gradebook(resources["nbgrader"]["db_url"]) as gradebook:
        for metadata in (cell["metadata"] for cell in teachers):
            if BONUS in metadata and (name := metadata["nbgrader"]["grade_id"]) in tests:
                grade = gradebook.find_grade(name, *whose)
                if grade.manual_score is None:
                    grade.extra_credit = 0 if _errors(tests[name]) else metadata[BONUS]
        gradebook.db.commit()


def _errors(cell: NotebookNode) -> list[str]:
    return [each.evalue for each in cell.outputs if each.output_type == "error"]


def _is_graded(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get("grade"))


def _folder(step: NbGraderPreprocessor, directory: str, resources: Resources) -> Path:
    """The assignment's folder, in one of the course's directories."""
    course = step.parent.parent.coursedir
    assignment = resources["nbgrader"]["assignment"]
    return Path(course.format_path(getattr(course, directory), ".", assignment))
