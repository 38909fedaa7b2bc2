"""The process that runs one student's code, and judges their answers."""

import __future__

import ast
import linecache
import math
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from types import ModuleType
from typing import Any

from crossword.core.board import Board
from crossword.core.moves import Play
from crossword.core.position import Position
from crossword.course.checking.attempt import raised
from crossword.course.checking.cases import Case
from crossword.course.checking.describing import about_outside_values, describe
from crossword.course.checking.exercise import Exercise, Function
from crossword.course.checking.judging import Failure, first_failure, is_stub, judge_answer
from crossword.course.checking.watch import overseers
from crossword.course.classroom.marking.exercise_sets import load_exercises
from crossword.course.classroom.worker_pool import Parent
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import FILE_NAME, parts, starter
from crossword.course.player.program import Namespace, Program

_LONGEST_MESSAGE = 10_000


def main(parent: Parent, folder: str, seed: int, exercise_files: Sequence[str]) -> None:
    """Carry out each step that the parent sends. On the way, tell it what to wait for."""
    exercises = all_exercises()
    for path in exercise_files:
        exercises |= load_exercises(path)
    os.chdir(folder)
    sys.path.append(folder)
    os.environ.update(CROSSWORD_PLAYER=os.path.join(folder, FILE_NAME), IPYTHONDIR=folder)
    notebook = _Notebook(exercises)

    def watch(seconds: float) -> None:
        parent.end_within(seconds or math.inf)
        parent.send("watching", seconds)

    overseers.append(watch)
    parent.send("done")
    while True:
        (kind, *step), seconds = parent.receive()
        parent.end_within(seconds)
        if kind == "run":
            parent.send("done", notebook.run(*step))
        else:
            name, failed = step
            on_case = partial(_tell_case, parent, name)
            exercise = replace(exercises[name], more_seeds=(seed,), on_case=on_case)
            verdict, message = notebook.judge(exercise, failed)
            parent.send("done", verdict, message[:_LONGEST_MESSAGE])
        parent.end_within(math.inf)


def _tell_case(parent: Parent, name: str, case: Case) -> None:
    parent.send("case", f"{name}({', '.join(map(describe, case))})"[:_LONGEST_MESSAGE])


class _Notebook:
    """The student's names, which start as they do in a lesson that has opened its player."""

    def __init__(self, exercises: dict[str, Exercise]) -> None:
        self._exercises = exercises
        self._borrowed = Program(starter(), FILE_NAME, set()).run(borrowing=set())
        self._borrowed["lexicon_with"] = _plain_lexicon
        sys.modules["__main__"] = sys.modules["my_player"] = self._module = ModuleType("__main__")
        self._names = vars(self._module)
        self._names.update((k, v) for k, v in self._borrowed.items() if not k.startswith("__"))
        self._names.update(my_player=self._module, get_ipython=self._shell, display=_show_nothing)

    def _shell(self) -> Any:
        """IPython takes half a second to load, and only a magic needs it."""
        from IPython.core.interactiveshell import InteractiveShell

        return InteractiveShell.instance(user_module=self._module, user_ns=self._names)

    def run(self, cell: str, line: int, column: int) -> str:
        """Run the statement that starts at this place, and say what went wrong, if anything."""
        file = f"<cell {hash(cell)}>"
        linecache.cache[file] = (len(cell), None, cell.splitlines(keepends=True), file)
        nodes = [each for each in _parsed(cell) if (each.lineno, each.col_offset) == (line, column)]
        lazily = __future__.annotations.compiler_flag
        try:
            exec(compile(ast.Module(nodes, []), file, "exec", lazily), self._names)
        except BaseException as error:
            return raised(error)
        return ""

    def judge(self, exercise: Exercise, failed: Sequence[str]) -> tuple[str, str]:
        """The verdict on an answer, and what to tell the student.

        It is tried among the package's answers to the other exercises, so that a mistake costs
        only once. But it may rely on the form of the student's own, so it can pass with those too.
        """
        name, answer = exercise.name, self._names.get(exercise.name)
        if not callable(answer) or answer is self._borrowed.get(name):
            return "missing", f"There is no function of your own called {name}."
        ours = self._our_answers(exercise)
        with self._using(ours):
            verdict = judge_answer(exercise, answer)
        if verdict.status != "wrong":
            return verdict.status, verdict.message
        own = {each for each in ours if self._is_answered(each, ours[each]) and each not in failed}
        if own and "the check stopped it" not in verdict.message:
            with self._using({each: ours[each] for each in ours.keys() - own}):
                if not isinstance(outcome := first_failure(exercise, answer), Failure):
                    return "correct", outcome
        boards = map(_board_in, verdict.case or ())
        picture = next((f"\n\n{board}" for board in boards if board is not None), "")
        return "wrong", verdict.message + about_outside_values(answer) + picture

    def _is_answered(self, name: str, ours: Function) -> bool:
        answer = self._names.get(name, ours)
        return answer is not ours and not is_stub(answer)

    def _our_answers(self, exercise: Exercise) -> Namespace:
        """The other parts of the player, and the lesson's earlier exercises."""
        answers = {name: self._borrowed[name] for name in parts()}
        for name, other in self._exercises.items():
            if name == exercise.name:
                break
            if other.lesson == exercise.lesson:
                answers.setdefault(name, other.solution)
        # A variable of the student's may happen to have such a name.
        free = (name for name in answers if callable(self._names.get(name, print)))
        return {name: answers[name] for name in free if name != exercise.name}

    @contextmanager
    def _using(self, answers: Namespace) -> Iterator[None]:
        answers = answers | {"lexicon_with": _plain_lexicon}
        before = {name: self._names[name] for name in answers if name in self._names}
        self._names.update(answers)
        try:
            yield
        finally:
            self._names.update(before)


@cache
def _parsed(cell: str) -> list[ast.stmt]:
    return ast.parse(cell).body


def _plain_lexicon(prefix_table: Function, rules: Any) -> Any:
    """The table of a whole lexicon takes seconds under the watch, and has a check of its own."""
    return rules.lexicon


def _show_nothing(*values: object, **options: object) -> None:
    pass


def _board_in(value: object) -> Board | None:
    if isinstance(value, Play | Position):
        return value.board
    return value if isinstance(value, Board) else None
