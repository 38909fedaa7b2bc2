"""The later lessons' long work, which is no part of an answer: exams, stored runs and compiling."""

from collections.abc import Callable
from typing import Any

from crossword import course
from crossword.course import stored_runs
from crossword.course.checking.plain_numba import can_compile
from crossword.course.player.exam_card import ExamCard
from crossword.course.player.in_notebook import MyPlayer
from crossword.files import shipped


def skip_long_runs() -> None:
    """In this process, take no exam, and repeat no run whose result is stored."""
    usual = stored_runs.stored_run

    def stored_run(name: str, job: Callable[[], Any], *, repeat: bool = False) -> Any:
        return usual(name, job, repeat=repeat and name not in shipped("runs", ".json"))

    def exam(self: MyPlayer, *, games: int = 0) -> ExamCard:
        return ExamCard([], "It is left out while the notebook is marked.")

    course.stored_run = stored_runs.stored_run = stored_run
    MyPlayer.exam = exam  # type: ignore[method-assign]


def on_compiling(tell: Callable[[bool], None]) -> None:
    """Call `tell(True)` whenever Numba starts to compile, and `tell(False)` when it has done."""
    if not can_compile():
        return
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        depth = 0  # compiling a function compiles those that it calls

        def on_start(self, _: object) -> None:
            self.depth += 1
            tell(True)

        def on_end(self, _: object) -> None:
            self.depth -= 1
            tell(self.depth > 0)

    event.register("numba:compile", Listener())
