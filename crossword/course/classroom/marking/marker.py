"""Marking a class: each file in its own process, which is started again if an answer ends it."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from crossword import engine
from crossword.arena.warm_up import compile_everything
from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.marking import process
from crossword.course.classroom.marking.exercise_sets import load_exercises, try_solution
from crossword.course.classroom.marking.marks import Mark
from crossword.course.classroom.marking.plan import Assignment, Plan, plan_for
from crossword.course.classroom.marking.statements import Statement
from crossword.course.classroom.submissions import Submission
from crossword.course.classroom.worker_pool import (
    Child,
    Lost,
    TooSlow,
    WorkerPool,
    as_they_end,
    open_pool,
)
from crossword.errors import CrosswordError
from crossword.files import as_path
from crossword.notices import progress

SECONDS_FOR_A_STATEMENT = 10.0
SECONDS_OF_GRACE = 4.0  # after the watch should have stopped an answer
_SECONDS_TO_START = 300


@dataclass(frozen=True)
class Marker:
    """The teacher's choices. `seconds` is for a whole file, and `seed` makes the fresh cases."""

    seconds: float
    seed: int
    lessons: Collection[int] = ()
    exercise_files: Sequence[str] = ()

    def mark_all(self, files: list[Submission], workers: int | None) -> list[Mark]:
        """A mark for every file, in the same order."""
        assignment, players = self._assignment(), _Players(files)
        plans = [plan_for(file, players.of(file), assignment) for file in files]
        if any(plan.steps for plan in plans) and engine.is_usable():
            compile_everything()  # any answer may call the engine, so do it off their clocks
        with open_pool(workers) as pool, progress(len(files), "files") as done:
            futures = [pool.submit(self._carry_out, plan, pool) for plan in plans]
            for _ in as_they_end(futures):
                done(1)
            return [future.result() for future in futures]

    def _assignment(self) -> Assignment:
        added: dict[str, Exercise] = {}
        for path in self.exercise_files:
            for name, exercise in load_exercises(path).items():
                try_solution(replace(exercise, more_seeds=(self.seed,)), path)
                added[name] = exercise
        assignment = Assignment(self.lessons, added)
        known = {each.lesson for each in assignment.exercises.values()}
        if unknown := sorted(set(self.lessons) - known):
            raise CrosswordError(f"there is no lesson {unknown[0]} with exercises")
        return assignment

    def _carry_out(self, plan: Plan, pool: WorkerPool) -> Mark:
        if not plan.steps:
            return plan.mark
        paths = [os.path.abspath(as_path(path)) for path in self.exercise_files]
        run = _Run(plan, self.seconds)
        while not run.is_over:
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                child = pool.start(process.main, folder, self.seed, paths)
                try:
                    run.go_on(child)
                finally:
                    child.close()
        return run.mark


class _Players:
    """Finds the `my_player.py` that goes with a notebook. A site may have added to its name."""

    def __init__(self, files: list[Submission]) -> None:
        players = [each for each in files if each.is_python and "my_player" in _last(each.name)]
        self._by_student = {each.student: each for each in players}
        self._by_name = {each.name: each for each in players}

    def of(self, file: Submission) -> Submission | None:
        beside = file.name.removesuffix(_last(file.name)) + "my_player.py"
        return self._by_name.get(beside) or self._by_student.get(file.student)


def _last(name: str) -> str:
    return name.rpartition("/")[2]


class _Run:
    """The marking of one file, through as many processes as it takes."""

    def __init__(self, plan: Plan, seconds: float) -> None:
        self.is_over = False
        self._mark, self._steps = plan.mark, list(plan.steps)
        self._results, self._status = dict(plan.mark.results), "marked"
        self._seconds_left, self._case = seconds, ""
        self._troubles: dict[Statement, str] = {}

    @property
    def mark(self) -> Mark:
        return replace(self._mark, status=self._status, results=self._results)

    def go_on(self, child: Child) -> None:
        """Take the steps that are left. One that loses the child is dropped, for the next."""
        try:
            child.receive(_SECONDS_TO_START)
        except Lost:
            self.is_over, self._status = True, "crashed"
            return
        for step in list(self._steps):
            try:
                self._run(child, step) if isinstance(step, Statement) else self._judge(child, step)
            except Lost as loss:
                self._steps.remove(step)
                self._blame(step, loss)
                break
        self.is_over = self.is_over or not any(isinstance(step, str) for step in self._steps)

    def _run(self, child: Child, statement: Statement) -> None:
        place = statement.cell, statement.node.lineno, statement.node.col_offset
        [fault] = self._ask(child, ("run", *place), SECONDS_FOR_A_STATEMENT)
        if fault:
            self._troubles[statement] = str(fault)

    def _judge(self, child: Child, name: str) -> None:
        if self._results[name].verdict == "correct":  # an earlier version of it has passed
            self._steps.remove(name)
            return
        settled = ("correct", "not reached")
        failed = [each for each, result in self._results.items() if result.verdict not in settled]
        self._case = ""
        verdict, message = map(str, self._ask(child, ("judge", name, failed), self._seconds_left))
        if verdict != "correct":
            message += "".join(
                f"\n\nBefore it, line {each.node.lineno} of a cell {trouble}"
                for each, trouble in self._troubles.items()
                if name in each.binds or any(bound in message for bound in each.binds)
            )
        self._results[name] = self._results[name]._replace(verdict=verdict, message=message)
        self._steps.remove(name)

    def _ask(self, child: Child, request: object, seconds: float) -> list[Any]:
        """The child's answer. While the student's function runs, it has only seconds to give it."""
        start, watch_ends = monotonic(), None
        step_ends = start + min(seconds, self._seconds_left)
        child.send((request, step_ends - start))
        try:
            while monotonic() < step_ends:
                match child.receive(min(step_ends, watch_ends or step_ends) - monotonic()):
                    case ["watching", allowed]:
                        watch_ends = monotonic() + allowed + SECONDS_OF_GRACE if allowed else None
                    case ["case", text]:
                        self._case = str(text)
                    case ["done", *answer]:
                        return answer
            raise TooSlow
        finally:
            self._seconds_left -= monotonic() - start

    def _blame(self, step: Statement | str, loss: Lost) -> None:
        if self._seconds_left <= 0:
            self.is_over, self._status = True, "timed out"
            return
        what = "never finished" if isinstance(loss, TooSlow) else "crashed Python"
        if isinstance(step, Statement):
            self._troubles[step] = f"{what}, so it was left out."
        else:
            message = f"It {what} on this case:\n{self._case}"
            self._results[step] = self._results[step]._replace(
                verdict="wrong", message=message, note=what
            )
