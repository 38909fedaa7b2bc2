"""Exercises in which the reader writes the tests, and we supply the right and wrong functions.

The tests are a function with `assert` lines, which is handed the version to try. They see each
version only through the same spy, so nothing but its answers can tell one from another.
"""

import inspect
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any, NamedTuple

from crossword.course.checking.attempt import raised
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import REGISTERED, Function, Passed
from crossword.course.checking.judging import is_stub, judge_answer
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Stopped, Watch, is_readers, place
from crossword.display.html import table
from crossword.errors import CrosswordError, plural, quoted


class Bug(NamedTuple):
    """A wrong version. Its `fault` is told once it is caught, and its `nudge` until then."""

    version: Function
    fault: str
    nudge: str


class Report(str):
    """A whole message for a verdict, which may have a table to draw."""

    markup = ""

    def _repr_html_(self) -> str:
        return self.markup or escape(self).replace("\n", "<br>")


class _Won(Report, Passed):
    pass


@dataclass
class _Trial:
    """What happened when the tests met one version."""

    calls: int = 0
    last: str = ""  # the last call, with its result
    last_wrong: str = ""  # the same, of those with a wrong result
    unfair: str = ""  # a call that breaks the task's promise
    error: Exception | None = None


@dataclass(frozen=True, repr=False)
class LineUp:
    """The versions of one function that a reader's tests must tell apart.

    right: versions that the tests must accept. The first gives the name and the parameters.
    bugs: versions that they must reject, the easiest first. They return, and never raise.
    unfair: takes a call's arguments, and says how they break the task's promise, if they do.
    key: applied to results before comparing them, where right versions may differ.
    freedom: a sentence on how right versions may differ.
    order: that in which the versions are tried, so that counting the runs tells nothing.
    """

    right: Sequence[Function]
    bugs: Sequence[Bug]
    unfair: Function
    key: Function = lambda result: result
    freedom: str = ""
    order: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return self.right[0].__name__

    def options(self) -> dict[str, Any]:
        """What `Lesson.exercise` needs, apart from a `mistake`. Name the solution `NAME_tests`."""
        return {
            "cases": lambda: [(self,)],
            "generate": self._shuffled,
            "count": 5,
            "run": lambda tests, line_up: line_up._trials(tests),
            "judge": lambda trials, line_up: line_up._report(trials),
        }

    def _shuffled(self, draw: Draw) -> Case:
        left = list(range(len(self.right) + len(self.bugs)))
        order = [left.pop(draw.number(0, last)) for last in reversed(range(len(left)))]
        return (replace(self, order=tuple(order)),)

    def _trials(self, tests: Function) -> list[_Trial]:
        versions = [*self.right, *(bug.version for bug in self.bugs)]
        trials = {n: self._trial(tests, versions[n]) for n in self.order or range(len(versions))}
        return [trials[n] for n in sorted(trials)]

    def _trial(self, tests: Function, version: Function) -> _Trial:
        trial, signature = _Trial(), inspect.signature(self.right[0])

        def spy(*given: Any, **named: Any) -> Any:
            case = signature.bind(*given, **named).args
            call = f"{self!r}({', '.join(map(describe, case))})"
            trial.calls += 1
            if reason := self.unfair(*case):
                trial.unfair = f"calls {call}, which the task rules out: {reason}"
                raise ValueError(reason)
            result = version(*case)
            trial.last = f"{call} returned {describe(result)}"
            if self.key(result) != self.key(self.right[0](*case)):
                trial.last_wrong = trial.last
            return result

        try:
            tests(spy)
        except Exception as error:
            trial.error = error
        return trial

    def _report(self, trials: list[_Trial]) -> Report:
        tests = f"{self!r}_tests({self!r})"
        on_right, on_wrong = trials[: len(self.right)], trials[len(self.right) :]
        if complaint := self._complaint(on_right):
            return Report(f"The fault is in the tests themselves.\n{tests} {complaint}")
        rows = [_row(n + 1, self.bugs[n], trial) for n, trial in enumerate(on_wrong)]
        caught = sum(bool(trial.error and trial.last_wrong) for trial in on_wrong)
        said = f"You caught {caught} of our {len(rows)} wrong versions"
        if caught == len(rows):
            said += f" with {plural(on_right[0].calls, 'call')}, and accepted the right ones."
        else:
            said += f".\n{tests} needs a case for each that slipped by."
        drawn = table(["Version", "What happened"], rows)
        report = (_Won if caught == len(rows) else Report)(f"{said}\n{drawn.text}")
        report.markup = Report(said)._repr_html_() + drawn.markup
        return report

    def _complaint(self, on_right: list[_Trial]) -> str:
        """What is wrong with the tests themselves, if anything."""
        for trial in on_right:
            if trial.unfair:
                return trial.unfair
            if isinstance(trial.error, AssertionError) and trial.last:
                said = (
                    f"rejects a right version{_where(trial.error)}\n{trial.last}, which is right."
                )
                if all(each.error for each in on_right):
                    said += " Is the value that you expect wrong?"
                return f"{said} {self.freedom}".rstrip()
            if trial.error and (trial.calls or not isinstance(trial.error, AssertionError)):
                return raised(trial.error)
            if not trial.calls:
                return f"never calls the {self!r} that it is handed."
        return ""


def _row(number: int, bug: Bug, trial: _Trial) -> tuple[str, str]:
    slipped = f"✗\xa0{number}\xa0slipped by"
    if not trial.last_wrong:
        return slipped, bug.nudge
    if not trial.error:
        return slipped, f"{trial.last_wrong}, which is wrong, but no assert objected."
    return f"✓\xa0{number}\xa0caught", f"{bug.fault} {trial.last_wrong}."


def _where(error: BaseException) -> str:
    lines = [place(*each) for each in traceback.walk_tb(error.__traceback__) if is_readers(each[0])]
    return f"\nat {lines[-1]}" if lines else ""


def hunt_bugs(tests: Function, name: str) -> Verdict:
    """How some tests do against our versions of the function with this name. It is not marked.

    >>> from crossword.course.exercises import lesson01  # as opening a player does
    >>> def first_try(take):
    ...     assert take("A", "A") == ""
    >>> hunt_bugs(first_try, "take").message.splitlines()[0]
    'You caught 1 of our 7 wrong versions.'
    """
    if not (exercise := REGISTERED.get(f"{name}_tests")):
        raise CrosswordError(f"we have no wrong versions of {quoted(name)}")
    return replace(judge_answer(exercise, tests), name=getattr(tests, "__name__", "tests"))


def run_tests(tests: Function, function: Function) -> Verdict:
    """What a reader's tests say of one function. This never raises.

    >>> def double_tests(double):
    ...     assert double(2) == 4
    >>> run_tests(double_tests, lambda number: number + 2).status
    'correct'
    """
    name = "Your tests' verdict"
    if is_stub(tests):
        return Verdict(name, "not tried yet", "There are no tests to run.")
    try:
        Watch().run(lambda: tests(function))
    except AssertionError as error:
        return Verdict(name, "wrong", f"An assert failed{_where(error)}")
    except Stopped as stop:
        return Verdict(name, "too slow", f"The code {stop}")
    except (Exception, SystemExit) as error:
        return Verdict(name, "wrong", f"The code {raised(error)}")
    return Verdict(name, "correct", "No assert failed.")
