"""The process that runs one student's notebook in IPython, and reports what each check finds.

Each statement and each check is a *step*, which it names before it starts. If the process is lost
in a step, another runs the notebook again, and is told how each earlier step ended.
"""

import inspect
import os
import pickle
import re
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from crossword.core.rules import Rules
from crossword.course import checks
from crossword.course.added import ADDED
from crossword.course.checking.attempt import raised
from crossword.course.checking.cases import Case, Choices
from crossword.course.checking.exercise import Exercise, Function
from crossword.course.checking.judging import is_stub, picture_of
from crossword.course.checking.plain_numba import can_compile
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Watch, package_module
from crossword.course.classroom.marking.long_work import on_compiling, skip_long_runs
from crossword.course.classroom.worker_pool import Parent
from crossword.course.exercises import all_exercises
from crossword.course.player.in_notebook import Lent, MyPlayer, open_player, player_of
from crossword.course.player.loading import _or_ours
from crossword.course.player.parts import FILE_NAME, lent_solution
from crossword.course.player.program import swapped
from crossword.course.student_code.dependencies import Namespace

# In CPU seconds. The watch stops a reader's lines itself, so a check has this long for any one.
SECONDS_FOR_A_STEP = 10.0
_TIMES_AS_LONG = 6  # for a statement that makes a value which an answer needs
_SECONDS_TO_COMPILE = 120.0  # one function with all that it calls, apart from its step's time
_SECONDS_BETWEEN_HEARTBEATS = 1.0
THE_END = -1  # in place of a cell's number, for the steps that follow the last cell
_NO_LIMIT = 1e9
_LONGEST_MESSAGE = 10_000


class Step(NamedTuple):
    """What the parent is told, so that it knows how long to wait and what to blame."""

    name: str
    seconds: float
    subject: int | str  # the number of a statement's cell, or an exercise's label


@dataclass(frozen=True)
class Job:
    """One file to run."""

    cells: list[tuple[int, str]]  # each with its number on the page
    is_a_player: bool
    lesson: int  # the later lesson that it has reached, or else 0
    exercises: list[str]  # the labels of those that earn marks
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
        self._statement: Step | None = None  # the one that is running, which may call a check
        self._step: Step | None = None
        self._last: dict[str, tuple[Function, str]] = {}  # each answer and its status
        self._last_heartbeat = 0.0

    def run(self) -> None:
        # A player is marked on its own code, so a wrong part is lent by the package.
        os.environ["CROSSWORD_PLAYER"] = "none/none.py" if self._job.is_a_player else FILE_NAME
        sys.path.append(os.getcwd())
        checks.marker, Watch.heartbeat, MyPlayer._checks_edits = self._check, self._heartbeat, False
        skip_long_runs()
        on_compiling(self._allow_for_compiling)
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
        job, exercises = self._job, [self._exercises[label] for label in self._job.exercises]
        if any(each.is_part for each in exercises) and not player_of(notebook) and self._may_run():
            if job.is_a_player and job.lesson and callable(notebook.get("learned")):
                notebook["learned"] = _or_ours(notebook["learned"], job.lesson)  # as in a lesson
            lesson = max(job.lesson, *(each.lesson for each in exercises if each.is_part))
            open_player(notebook, lesson=lesson)
        for each in exercises:
            answer, (earlier, status) = notebook.get(each.name), self._last.get(each.label, (0, ""))
            is_settled = status == "correct" or (_own(answer) is earlier and status != "wrong")
            if _is_written(_own(answer)) and not is_settled:
                self._check(each, notebook[each.name], notebook)

    def _next_step(self) -> str:
        self._steps += 1
        return f"{self._turn}.{self._steps}"

    def _may_run(self, code: CodeType | None = None) -> bool:
        words = {*code.co_names, *re.findall(r"\w+", repr(code.co_consts))} if code else set()
        is_needed = code is not None and not words.isdisjoint(self._job.values)
        seconds = self._job.step_seconds * (_TIMES_AS_LONG if is_needed else 1)
        if (step := self._next_step()) in self._ended:
            return False
        self._statement = Step(step, seconds, self._cell)
        self._begin(self._statement)
        return True

    def _begin(self, step: Step | None) -> None:
        self._step = step
        if step:
            self._parent.send("step", *step)

    def _allow_for_compiling(self, is_compiling: bool) -> None:
        if step := self._step:
            seconds = max(step.seconds, _SECONDS_TO_COMPILE) if is_compiling else step.seconds
            self._parent.send("step", *step._replace(seconds=seconds))

    def _heartbeat(self) -> None:
        if time.monotonic() - self._last_heartbeat > _SECONDS_BETWEEN_HEARTBEATS:
            self._last_heartbeat = time.monotonic()
            self._parent.send("alive")

    def _check(self, exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        name, label, step = exercise.name, exercise.label, self._next_step()
        exercise = self._exercises.get(label, exercise)
        if label in self._job.settled:
            verdict = Verdict(name, self._job.settled[label], "")
        elif step in self._ended and self._ended[step][0] != "not tried yet":
            verdict = Verdict(name, *self._ended[step])
        else:
            verdict = self._judge(step, exercise, answer, notebook)
            message = verdict.message + _picture_of(exercise, verdict.case)
            failure = _source_of_case(exercise, verdict), verdict.fault[:_LONGEST_MESSAGE]
            self._parent.send("verdict", verdict.status, message[:_LONGEST_MESSAGE], *failure)
            self._begin(self._statement)
        if player := player_of(notebook):
            player._note(verdict, answer)
        self._last[label] = _own(answer), verdict.status
        return verdict

    def _judge(self, step: str, usual: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        """The check that the student saw; and if that passes, the same on fresh cases."""
        verdicts = []
        for exercise in [usual, usual.fresh(self._job.seed)] if usual.generate else [usual]:
            self._begin(Step(step, _NO_LIMIT, usual.label))
            # Making the cases is our own work, and so is the match in which a bot is judged.
            is_a_match = exercise.judge and not exercise.generate
            if _is_written(_own(answer)) and exercise.all_cases and not is_a_match:
                if exercise.compiled and can_compile():
                    list(exercise.compiled())  # which builds the graph of the whole word list
                self._begin(Step(step, self._job.step_seconds, usual.label))
            verdicts.append(verdict_as_seen(exercise, answer, notebook))
            if verdicts[-1].status != "correct":
                return verdicts[-1]
        return verdicts[0]


def verdict_as_seen(exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
    """As `check` gives it. A part broken by an edit of the file was borrowed when the student ran
    this, and trying the borrowed parts is far quicker than finding out which are broken."""
    verdict, player = checks.verdict_on(exercise, answer, notebook), player_of(notebook)
    if verdict.status in ("wrong", "too slow") and player:
        in_file, parts = player._loaded().namespace, player._loaded().program.parts | player._parts
        if ours := {name: lent_solution(parts[name], in_file) for name in player._own_parts()}:
            with swapped(in_file, ours):
                again = checks.verdict_on(exercise, answer, notebook)
            return again if again.status == "correct" else verdict
    return verdict


def _own(answer: Any) -> Any:
    """The student's function, where the lesson has borrowed ours in its place."""
    return getattr(answer, "stands_in_for", answer) if isinstance(answer, FunctionType) else answer


def _is_written(answer: object) -> bool:
    if not callable(answer) or isinstance(answer, Lent):
        return False
    inner = inspect.unwrap(answer)  # a borrowed part may be compiled, or have a cache
    is_borrowed = isinstance(inner, FunctionType) and package_module(inner.__code__.co_filename)
    return not (is_borrowed or is_stub(answer))


def _picture_of(exercise: Exercise, case: Case | None) -> str:
    """A failing case as text. Markup from this process could be the student's own."""
    picture = picture_of(exercise, case) if case else None
    return "" if picture is None else f"\n\n{picture}"


def _source_of_case(exercise: Exercise, verdict: Verdict) -> int | Choices | None:
    """Numbers from which the parent can make a failing case again: its choices, or its index."""
    if verdict.case is None or verdict.choices is not None:
        return verdict.choices
    return next((n for n, (_, case) in enumerate(exercise.all_cases) if case is verdict.case), None)
