"""The hidden tests of an nbgrader course, which run in the kernel of a student's notebook."""

import os
import sys

from IPython.core.getipython import get_ipython
from IPython.display import display

from crossword.course import checks
from crossword.course.added import ADDED, exercises_in_code
from crossword.course.checking.exercise import Exercise, Function
from crossword.course.checking.verdict import Status, Verdict
from crossword.course.classroom.marking.long_work import skip_long_runs
from crossword.course.classroom.marking.process import verdict_as_seen
from crossword.course.classroom.notebooks import code_cells, read_notebook, source
from crossword.course.exercises import all_exercises
from crossword.course.player.in_notebook import MyPlayer, player_of
from crossword.course.student_code.dependencies import Namespace
from crossword.course.students import NotPassed

Losses = dict[str, tuple[Status, str]]  # by label: the checks that hung or crashed an earlier run


class _Marker:
    """Gives the verdict of each check, in place of the usual one."""

    def __init__(self, seed: int, exercises: dict[str, Exercise], lost: Losses) -> None:
        self.exercises, self._seed, self._lost = exercises, seed, lost
        self.verdicts: dict[str, Verdict] = {}  # the last of each

    def __call__(self, exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        label, exercise = exercise.label, self.exercises.get(exercise.label, exercise)
        if label in self._lost:
            verdict = Verdict(exercise.name, *self._lost[label])
        else:
            verdict = verdict_as_seen(exercise, answer, notebook)
        if verdict.status == "correct" and exercise.generate:
            fresh = verdict_as_seen(exercise.fresh(self._seed), answer, notebook)
            verdict = verdict if fresh.status == "correct" else fresh
        if player := player_of(notebook):
            player._note(verdict, answer)
        self.verdicts[label] = verdict
        return verdict


def start(seed: int, teachers_notebook: str, player: str, lost: Losses) -> None:
    """Prepare the kernel, before the student's first cell."""
    exercises = dict(all_exercises())
    for cell in code_cells(read_notebook(teachers_notebook)):
        exercises |= exercises_in_code([source(cell)], teachers_notebook, seed)
    checks.marker, MyPlayer._checks_edits = _Marker(seed, exercises, lost), False
    os.environ.update(CROSSWORD_PLAYER=player, CROSSWORD_QUIET="1")
    skip_long_runs()
    # `exit()` would end the kernel a moment later, and an innocent cell would be blamed.
    get_ipython().ask_exit = lambda: None  # type: ignore[union-attr]


def hidden_test(label: str) -> None:
    """Fail unless the notebook's answer passes its check, and then passes on fresh cases."""
    notebook, marker = sys._getframe(1).f_globals, checks.marker
    if not isinstance(marker, _Marker):
        if os.environ.get("NBGRADER_EXECUTION") == "autograde":
            raise NotPassed("It was not marked: run nbgrader beside the course's own config file.")
        marker = _Marker(0, ADDED | all_exercises(), {})  # a teacher is running the source
    exercise = marker.exercises[label]
    verdict = marker.verdicts.get(label) or marker(exercise, notebook[exercise.name], notebook)
    display(verdict)  # type: ignore[no-untyped-call]
    if verdict.status != "correct":
        raise NotPassed(f"{exercise.name}: {verdict.status}")
