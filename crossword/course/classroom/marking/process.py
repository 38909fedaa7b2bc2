"""The process that runs one student's notebook in IPython, and reports what each check finds.

Each statement and each check is a *step*, which it names before it starts. If the process is lost
in a step, another runs the notebook again, and is told how each earlier step ended.
"""

import os
import pickle
import re
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from crossword.core.rules import Rules
from crossword.course import checks
from crossword.course.added import ADDED
from crossword.course.checking.attempt import raised
from crossword.course.checking.cases import Case
from crossword.course.checking.exercise import Exercise, Function
from crossword.course.checking.judging import is_stub, picture_of
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Watch, package_module
from crossword.course.classroom.worker_pool import Parent
from crossword.course.exercises import all_exercises
from crossword.course.player.in_notebook import Lent, MyPlayer, open_player, player_of
from crossword.course.player.parts import FILE_NAME, parts, rebound
from crossword.course.player.program import swapped
from crossword.course.student_code.dependencies import Namespace

# In CPU seconds. The watch stops a reader's lines itself, so a check has this long for any one.
SECONDS_FOR_A_STEP = 10.0
_TIMES_AS_LONG = 6  # for a statement that makes a value which an answer needs
_SECONDS_BETWEEN_HEARTBEATS = 1.0
THE_END = -1  # in place of a cell's number, for the steps that follow the last cell
_NO_LIMIT = 1e9
_LONGEST_MESSAGE = 10_000


@dataclass(frozen=True)
class Job:
    """One file to run."""

    cells: list[tuple[int, str]]  # each with its number on the page
    is_a_player: bool
    exercises: list[str]  # those that earn marks
    values: Collection[str]  # the variables that their answers need
    seed: int
    added: bytes  # the teacher's exercises, pickled, since their file is out of reach
    step_seconds: float
    # For a second try: the verdicts that stand, and whether a cell goes on after an error.
    settled: dict[str, Any] = field(default_factory=dict)
    ignores_errors: bool = False


def main(parent: Parent) -> None:
    """Run the job that the parent sends."""
    job, ended = parent.receive()
    Rules.load().lexicon.next_letters("")  # off the student's time, where no fork has brought it
    _Run(parent, job, ended).run()
    parent.send("end")


class _Shell(InteractiveShell):
    """Runs cells as a kernel does, but shows nothing, and asks `may_run` before each statement."""

    may_run: Any = None
    ignores_errors = False

    async def run_code(self, code_obj: CodeType, *arguments: Any, **options: Any) -> Any:
        failed = self.may_run(code_obj) and await super().run_code(code_obj, *arguments, **options)  # type: ignore[no-untyped-call]
        return failed and not self.ignores_errors

    def _do_nothing(self, *arguments: Any, **options: Any) -> None:
        pass

    showtraceback = showsyntaxerror = enable_gui = init_virtualenv = _do_nothing

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"


class _Run:
    def __init__(self, parent: Parent, job: Job, ended: dict[str, Any]) -> None:
        self._parent, self._job, self._ended = parent, job, ended
        ADDED.update(pickle.loads(job.added))
        self._exercises = ADDED | all_exercises()
        self._cell = self._turn = self._steps = 0
        self._statement: tuple[object, ...] = ("alive",)
        self._last: dict[str, tuple[Function, str]] = {}  # each answer and its status
        self._last_heartbeat = 0.0

    def run(self) -> None:
        # A player is marked on its own code, so a wrong part is lent by the package.
        os.environ["CROSSWORD_PLAYER"] = "none/none.py" if self._job.is_a_player else FILE_NAME
        sys.path.append(os.getcwd())
        checks.marker, Watch.heartbeat, MyPlayer._checks_edits = self._check, self._heartbeat, False
        config = Config(HistoryManager={"enabled": False}, DisplayFormatter={"active_types": []})
        shell = _Shell.instance(config=config, ipython_dir=os.path.abspath(".ipython"))
        shell.may_run, shell.ignores_errors = self._may_run, self._job.ignores_errors
        notebook = shell.user_ns
        if self._job.is_a_player:
            sys.modules["my_player"] = shell.user_module
            notebook.update(__name__="my_player", __file__=os.path.abspath(FILE_NAME))
        for number, cell in self._job.cells:
            self._cell, self._turn, self._steps = number, self._turn + 1, 0
            result = shell.run_cell(cell, store_history=True)  # type: ignore[no-untyped-call]
            if isinstance(error := result.error_before_exec or result.error_in_exec, SyntaxError):
                line = (error.text or "").strip()[:200]
                said = f"has a syntax error on line {error.lineno} ({error.msg}): {line}"
                self._parent.send("error", self._cell, said)
            elif error:
                self._parent.send("error", self._cell, raised(error))
        self._cell, self._turn, self._steps = THE_END, THE_END, 0
        self._check_the_rest(notebook)

    def _check_the_rest(self, notebook: Namespace) -> None:
        """Cells can be run in any order, so an answer or its helper may be below its check."""
        has_parts = not parts().keys().isdisjoint(self._job.exercises)
        if has_parts and not player_of(notebook) and self._may_run():
            open_player(notebook)
        for name in self._job.exercises:
            answer, (earlier, status) = notebook.get(name), self._last.get(name, (None, ""))
            is_settled = status == "correct" or (_own(answer) is earlier and status != "wrong")
            if _is_written(_own(answer)) and not is_settled:
                self._check(self._exercises[name], notebook[name], notebook)

    def _next_step(self) -> str:
        self._steps += 1
        return f"{self._turn}.{self._steps}"

    def _may_run(self, code: CodeType | None = None) -> bool:
        words = {*code.co_names, *re.findall(r"\w+", repr(code.co_consts))} if code else set()
        is_needed = code is not None and not words.isdisjoint(self._job.values)
        seconds = self._job.step_seconds * (_TIMES_AS_LONG if is_needed else 1)
        if (step := self._next_step()) in self._ended:
            return False
        self._statement = "step", step, seconds, self._cell
        self._parent.send(*self._statement)
        return True

    def _heartbeat(self) -> None:
        if time.monotonic() - self._last_heartbeat > _SECONDS_BETWEEN_HEARTBEATS:
            self._last_heartbeat = time.monotonic()
            self._parent.send("alive")

    def _check(self, exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        name, step = exercise.name, self._next_step()
        exercise = self._exercises.get(name, exercise)
        if name in self._job.settled:
            verdict = Verdict(name, self._job.settled[name], "")
        elif step in self._ended and self._ended[step][0] != "not tried yet":
            verdict = Verdict(name, *self._ended[step])
        else:
            verdict = self._judge(step, exercise, answer, notebook)
            message = verdict.message + _picture_of(exercise, verdict.case)
            self._parent.send("verdict", verdict.status, message[:_LONGEST_MESSAGE])
            self._parent.send(*self._statement)
        if player := player_of(notebook):
            player._note(verdict, answer)
        self._last[name] = _own(answer), verdict.status
        return verdict

    def _judge(self, step: str, usual: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        """The check that the student saw; and if that passes, the same on fresh cases."""
        verdicts = []
        for exercise in [usual, usual.fresh(self._job.seed)] if usual.generate else [usual]:
            self._parent.send("step", step, _NO_LIMIT, usual.name)
            # Making the cases is our own work, and so is the match in which a bot is judged.
            is_a_match = exercise.judge and not exercise.generate
            if _is_written(_own(answer)) and exercise.all_cases and not is_a_match:
                self._parent.send("step", step, self._job.step_seconds, usual.name)
            verdicts.append(_verdict_on(exercise, answer, notebook))
            if verdicts[-1].status != "correct":
                return verdicts[-1]
        return verdicts[0]


def _verdict_on(exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
    """As `check` gives it. A part broken by an edit of the file was borrowed when the student ran
    this, and trying the borrowed parts is far quicker than finding out which are broken."""
    verdict, player = checks.verdict_on(exercise, answer, notebook), player_of(notebook)
    if verdict.status in ("wrong", "too slow") and player:
        in_file = player._loaded().namespace
        if ours := {name: rebound(parts()[name].solution, in_file) for name in player._own_parts()}:
            with swapped(in_file, ours):
                again = checks.verdict_on(exercise, answer, notebook)
            return again if again.status == "correct" else verdict
    return verdict


def _own(answer: Any) -> Any:
    """The student's function, where the lesson has borrowed ours in its place."""
    return getattr(answer, "stands_in_for", answer) if isinstance(answer, FunctionType) else answer


def _is_written(answer: object) -> bool:
    is_borrowed = isinstance(answer, FunctionType) and package_module(answer.__code__.co_filename)
    return callable(answer) and not (is_borrowed or isinstance(answer, Lent) or is_stub(answer))


def _picture_of(exercise: Exercise, case: Case | None) -> str:
    """A failing case as text. Markup from this process could be the student's own."""
    picture = picture_of(exercise, case) if case else None
    return "" if picture is None else f"\n\n{picture}"
