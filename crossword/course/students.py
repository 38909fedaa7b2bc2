"""What the student edition of a lesson imports in place of the usual."""

import os
import sys
from dataclasses import replace as changed

from crossword.course.added import Examples
from crossword.course.checking.exercise import Function
from crossword.course.checking.verdict import Verdict
from crossword.course.checks import check_in

__all__ = ["check"]


class NotPassed(AssertionError):
    """Fails a test cell, since nbgrader counts only an error as a failure."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # IPython shows this in place of our own lines


def check(
    answer: Function, *, replace: bool = False, examples: Examples = (), key: Function | None = None
) -> Verdict:
    """The same as `crossword.course.check`, but it never offers a solution.

    >>> from crossword.course.students import check
    >>> def opening_points(rack):
    ...     return 0
    >>> check(opening_points).status
    'wrong'
    """
    verdict = check_in(sys._getframe(1).f_globals, answer, replace, examples, key)
    if os.environ.get("NBGRADER_VALIDATING") and verdict.status not in ("correct", "not checked"):
        raise NotPassed(repr(verdict))
    return changed(verdict, solution="")
