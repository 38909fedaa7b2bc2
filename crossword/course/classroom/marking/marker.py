"""Marking a class: each file has its own process, which is started again if it is lost."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

import cloudpickle

from crossword import engine
from crossword.arena.warm_up import compile_everything
from crossword.course.checking.cases import Choices
from crossword.course.checking.exercise import Exercise
from crossword.course.classroom.assignment import Assignment, Task, our_assignment
from crossword.course.classroom.marking import process
from crossword.course.classroom.marking.grades import Mark, Result
from crossword.course.classroom.marking.reading import Work, work_in
from crossword.course.classroom.own_files import copy_own_files, work_among
from crossword.course.classroom.submissions import Submission
from crossword.course.classroom.worker_pool import (
    Child,
    Lost,
    TooSlow,
    WorkerPool,
    as_they_end,
    scratch_folder,
)
from crossword.course.exercises import LAST_LESSON, all_exercises
from crossword.course.student_code.statements import bound_by, functions_in, statements_in_cell
from crossword.errors import CrosswordError, plural
from crossword.notices import progress

SECONDS_FOR_A_FILE = 600.0  # of CPU time
_SECONDS_TO_START = 300
_MOST_CHOICES = 10_000
_CLOCK_MARGIN = 10  # by the clock, a file has this many times as long: for code that only waits
_LACKING = re.compile(r"(?:No such file or directory:|Permission denied:|No module named) '(.+?)'")


@dataclass(frozen=True)
class Marker:
    """The teacher's choices. If nothing is set, each file is marked on the lesson that it holds."""

    seconds: float  # of CPU time, for a whole file
    seed: int  # makes the fresh cases
    lessons: Collection[int]
    added: dict[str, Exercise]
    assignments: Sequence[Assignment] = ()

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.lessons) - {e.lesson for e in self._exercises().values()}):
            raise CrosswordError(f"there is no lesson {unknown[0]} with exercises")
        if self.assignments and self.lessons and set(self.lessons) != self._lessons_set():
            raise CrosswordError("the assignment is not that lesson: leave out --lesson")

    def tasks_set(self, marks: list[Mark]) -> dict[str, Task]:
        """What the class is graded on. If nothing was set, it is what most of them handed in."""
        if lessons := self._lessons_set():
            return self._tasks(lessons)
        work = [mark for mark in marks if mark.results]
        if not (notebooks := [mark for mark in work if not mark.file.is_python]):
            return {label: task for mark in work for label, task in mark.tasks.items()}
        handed_in = {(mark.file.student, n) for mark in notebooks for n in mark.lessons}
        counts, students = Counter(n for _, n in handed_in), {name for name, _ in handed_in}
        usual = {n for n, count in counts.items() if 2 * count > len(students)}
        return self._tasks(usual or {n for n in counts if counts[n] == max(counts.values())})

    def mark_all(self, files: list[Submission], pool: WorkerPool) -> list[Mark]:
        """A mark for every file, in the same order, but for those that go with a player."""
        read = [self._read(file) for file in work_among(files)]
        if any(work for _, work in read) and engine.is_usable():
            compile_everything()  # any answer may call the engine, so do it off their time
        with progress(len(read), "files") as done:
            futures = [pool.submit(self._mark, mark, work, files, pool) for mark, work in read]
            for _ in as_they_end(futures):
                done(1)
            return [future.result() for future in futures]

    def _exercises(self) -> dict[str, Exercise]:
        return all_exercises() | self.added

    def _lessons_set(self) -> set[int]:
        return {n for each in self.assignments for n in each.lessons} or set(self.lessons)

    def _tasks(self, lessons: Collection[int]) -> dict[str, Task]:
        """The exercises that count in a copy of these lessons."""
        if self.assignments:
            chosen = [each for each in self.assignments if not each.lessons.isdisjoint(lessons)]
            return {label: task for each in chosen for label, task in each.tasks.items()}
        ours = [our_assignment(n) for n in sorted(lessons) if n <= LAST_LESSON]
        added = {name: Task() for name, each in self.added.items() if each.lesson in lessons}
        return {label: task for each in ours for label, task in each.tasks.items()} | added

    def _read(self, file: Submission) -> tuple[Mark, Work | None]:
        """A mark with no verdicts yet, and the work, if there is any to run."""
        try:
            if (work := work_in(file)) is None:
                return Mark(file, "not a notebook or a player"), None
        except CrosswordError as error:
            kind = "notebook" if file.name.lower().endswith(".ipynb") else "file"
            return Mark(file, f"not a readable {kind}", note=str(error)), None
        if not (found := tuple(work.lessons(self.added))):
            return Mark(file, "no exercises found"), None
        lessons = sorted(self._lessons_set())
        if not (wanted := tuple(n for n in found if n in lessons or not lessons)):
            # No marks, out of those for the work set, if that was just one notebook.
            tasks = self._tasks(lessons) if len(self.assignments or lessons) == 1 else {}
            note = f"the work set was lesson {' or '.join(map(str, lessons))}"
            results = dict.fromkeys(tasks, Result("missing"))
            return Mark(file, "wrong lesson", found, results, note, tasks), None
        tasks, note = self._tasks(wanted), ""
        results = dict.fromkeys(tasks, Result("not reached"))
        if work.is_a_player:
            results = {n: each for n, each in work.parts_to_mark(wanted).items() if n in tasks}
            tasks = {label: tasks[label] for label in results}
            gone = [n for n in work.outgrown() if self._exercises()[n].lesson in wanted]
            note = f"it has outgrown {plural(len(gone), 'part')}, not counted" if gone else ""
        return Mark(file, "marked", wanted, results, note, tasks), work

    def _mark(
        self, mark: Mark, work: Work | None, files: list[Submission], pool: WorkerPool
    ) -> Mark:
        if work is None:
            return mark
        exercises, added = self._exercises(), cloudpickle.dumps(self.added)
        labels = [label for label, each in mark.results.items() if each.verdict == "not reached"]
        job = process.Job(
            cells=work.to_run(),
            is_a_player=work.is_a_player,
            lesson=work.later_lesson,
            exercises=labels,
            values=work.values_for([exercises[label].name for label in labels]),
            seed=self.seed,
            added=added,
            step_seconds=process.SECONDS_FOR_A_STEP,
        )
        log = self._run(job, mark.file, files, pool)
        results = mark.results | {each: self._result(exercises[each], work, log) for each in labels}
        # The student may have run the cells in another order, or have deleted one since.
        cells = work.as_last_run() + [cell for cell in job.cells if cell[0] in log.errors]
        wrong = [label for label in labels if results[label].verdict == "wrong"]
        if wrong and work.is_notebook and log.status == "marked" and cells != job.cells:
            settled = {label: results[label].verdict for label in labels if label not in wrong}
            job = replace(job, cells=cells, exercises=wrong, settled=settled, ignores_errors=True)
            for label, result in self._run(job, mark.file, files, pool).results.items():
                if label in wrong and result.verdict == "correct":
                    note = "it passes, but not when the cells are run from the top"
                    results[label] = result._replace(
                        note=note, is_our_solution=work.is_our_solution(exercises[label])
                    )
        said = [*log.errors.values(), *(result.message for result in results.values())]
        lacking = ", ".join(dict.fromkeys(_LACKING.findall("\n".join(said))))
        notes = mark.note, lacking and f"not among the student's files: {lacking}"
        note = "; ".join(filter(None, notes))
        return replace(mark, status=log.status, results=results, note=note)

    def _run(
        self, job: process.Job, file: Submission, files: list[Submission], pool: WorkerPool
    ) -> "_Log":
        log = _Log(self.seconds)
        while not log.status:
            with scratch_folder() as folder:
                copy_own_files(file, files, folder)
                child = pool.start(process.main, folder=folder)
                try:
                    child.send((job, log.ended))
                    log.follow(child)
                finally:
                    child.close()
        return log

    def _result(self, exercise: Exercise, work: Work, log: "_Log") -> Result:
        """The last verdict on an exercise, with whatever explains it."""
        name, result = exercise.name, log.results.get(exercise.label)
        if result is None and log.status != "marked":
            return Result("not reached")
        if result is None or result.verdict == "not tried yet":
            result = work.unanswered(name, [each.name for each in self._exercises().values()])
        for number, error in log.errors.items() if result.verdict != "correct" else ():
            cell = "".join(work.cells[number : number + 1])
            is_its_own = name in functions_in(cell)
            if is_its_own and result.verdict in ("missing", "not tried yet"):
                note = "a syntax error" if "a syntax error" in error else "its cell has an error"
                result = Result("wrong", f"It never ran, because its cell {error}", note)
            elif is_its_own or any(
                f"name {n!r}" in result.message for n in bound_by(statements_in_cell(cell))
            ):
                first = cell.strip().partition("\n")[0][:60]
                result = result._replace(
                    message=f"{result.message}\n\nThe cell that starts with {first} {error}"
                )
        return result._replace(is_our_solution=work.is_our_solution(exercise))


def _failure(source: object, fault: str) -> tuple[int | Choices, str] | None:
    """A failing case as a student's process names it. Only whole numbers are taken on trust."""
    numbers: list[Any] = source if isinstance(source, list) else [source]
    if len(numbers) > _MOST_CHOICES or not all(type(n) is int and n >= 0 for n in numbers):
        return None
    return source if isinstance(source, int) else tuple(numbers), fault


class _Log:
    """What the processes for one file have reported. It has a `status` once there is no more."""

    def __init__(self, seconds: float) -> None:
        self.status = ""
        self.ended: dict[str, tuple[str, str]] = {}  # the steps that are not to be taken again
        self.results: dict[str, Result] = {}
        self.errors: dict[int, str] = {}  # by cell
        self._seconds_left, self._deadline = seconds, monotonic() + _CLOCK_MARGIN * seconds

    def follow(self, child: Child) -> None:
        """Take in a process's messages until it ends, or is lost."""
        step, seconds = "", float(_SECONDS_TO_START)
        subject: int | str = ""  # the number of a statement's cell, or an exercise's label
        try:
            while monotonic() < self._deadline:
                left = self._seconds_left - child.cpu_seconds
                match child.receive(min(seconds, left) if step else seconds):
                    case [
                        "step",
                        str(step),
                        (int() | float()) as seconds,
                        (int() | str()) as subject,
                    ]:
                        pass
                    case ["verdict", str(status), str(message), source, str(fault)]:
                        self.ended[step] = status, message
                        result = Result(status, message, failure=_failure(source, fault))
                        self._record(step, str(subject), result)
                    case ["error", int(cell), str(error)]:
                        self.errors.setdefault(cell, error)
                    case ["end"]:
                        self.status = "marked"
                        return
            self.status = "timed out"
        except Lost as loss:
            is_slow = isinstance(loss, TooSlow)
            self._seconds_left -= child.cpu_seconds + (seconds if is_slow else 1)
            if not step or step in self.ended:
                self.status = "crashed"
            elif self._seconds_left <= 0:
                self.status = "timed out"
            else:
                self._blame(step, subject, "too slow" if is_slow else "wrong")

    def _record(self, step: str, name: str, result: Result) -> None:
        """A check at the end, which the student never ran, can only help them."""
        earlier = self.results.get(name, Result("not tried yet"))
        if (
            not step.startswith(f"{process.THE_END}.")
            or result.verdict == "correct"
            or earlier.verdict == "not tried yet"
        ):
            self.results[name] = result

    def _blame(self, step: str, subject: int | str, verdict: str) -> None:
        what = "never finished" if verdict == "too slow" else "crashed Python"
        self.ended[step] = verdict, f"It {what}."
        if isinstance(subject, str):
            self._record(step, subject, Result(*self.ended[step], what))
        else:
            self.errors[subject] = f"has a statement that {what}, which was left out."
