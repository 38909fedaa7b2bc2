"""Judging an answer on all of an exercise's cases."""

import inspect
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product, takewhile
from time import process_time
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from crossword.core.board import Board
from crossword.core.moves import Play
from crossword.core.position import Position
from crossword.course.checking.attempt import Noisy, Slow, fault_in
from crossword.course.checking.cases import Case, Choices, shrinking
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Exercise, Function, NotYours, Passed
from crossword.course.checking.verdict import Status, Verdict
from crossword.course.checking.watch import Watch, package_module
from crossword.display.html import markup
from crossword.errors import plural

T = TypeVar("T")

ALL_CASES = 6  # the limit for a whole check, as a multiple of that for one case
_SECONDS_FOR_SHRINKING = 2.0  # of CPU time. It decides the case that is shown, never the verdict
_STUB_BODIES = ("...", "pass", "return", "return None", "return ...", "raise NotImplementedError")


class Failure(NamedTuple):
    """A case on which an answer is not right, and why."""

    case: Case
    fault: str
    choices: Choices | None = None  # those that made the case, if it was generated


def judge_answer(exercise: Exercise, answer: Function) -> Verdict:
    """The verdict on one answer to one exercise."""
    name = exercise.name
    if is_stub(answer):
        return Verdict(name, "not tried yet", "Replace the ... and run both cells.")
    if inspect.isfunction(inner := inspect.unwrap(answer)) and package_module(
        inner.__code__.co_filename
    ):
        return _not_yours(name, f"is the package's own {inner.__name__}")
    outcome = first_failure(exercise, answer)
    if not isinstance(outcome, Failure):
        return correct(name, outcome)
    if isinstance(outcome.fault, NotYours):
        return _not_yours(name, outcome.fault)
    if hasattr(outcome.fault, "_repr_html_"):  # a whole report, with no one case to show
        return Verdict(name, "wrong", outcome.fault)
    if isinstance(outcome.fault, Slow):
        return wrong(exercise, outcome, "The case on which it stopped")
    return wrong(exercise, _smallest(exercise, answer, outcome), "The smallest case that fails")


def wrong(exercise: Exercise, failure: Failure, heading: str) -> Verdict:
    """The verdict on an answer that fails on a case."""
    name, (case, fault, choices) = exercise.name, failure
    message = f"{heading}:\n{name}({', '.join(map(describe, case))})\n{fault}"
    picture = "" if (drawn := picture_of(exercise, case)) is None else markup(drawn)
    status: Status = "too slow" if isinstance(fault, Slow) else "wrong"
    return Verdict(name, status, message, picture, case=case, choices=choices, fault=fault)


def first_failure(exercise: Exercise, answer: Function) -> Failure | str:
    """The first case that fails, or else what to say of an answer that passes every one."""
    cases, left, remark = exercise.all_cases, ALL_CASES * exercise.margin, ""
    for number, (choices, case) in enumerate(cases):
        watch = Watch(min(exercise.margin, left), exercise.forbidden)
        fault = fault_in(exercise, answer, case, watch)
        if isinstance(fault, Slow) and left < exercise.margin:
            done = f"It had passed {number} of the {len(cases)} cases, and used up the work allowed"
            fault = Slow(f"{fault}\n{done}.")
        if fault and not isinstance(fault, Passed):
            return Failure(case, fault, choices)
        left, remark = left - watch.cost, fault or remark
    return remark or f"It passes {plural(len(cases), 'case')}."


def correct(name: str, remark: str) -> Verdict:
    """The verdict on an answer that has passed every case."""
    return Verdict(name, "correct", remark, prints=isinstance(remark, Noisy))


def is_stub(answer: object) -> bool:
    """Does the function do nothing but hold a place?"""
    inner = inspect.unwrap(answer) if callable(answer) else answer
    return inspect.isfunction(inner) and _behaviour(inner.__code__, inner.__doc__) in _stubs()


@cache
def _stubs() -> list[tuple[object, ...]]:
    """Every kind of stub, as this version of Python compiles it."""
    stubs = []
    for docstring, body in product(("", "'Doc.'"), (*_STUB_BODIES, "")):
        if docstring or body:
            namespace: dict[str, Any] = {}
            exec(f"def stub():\n    {docstring}\n    {body}", namespace)
            stubs.append(_behaviour(namespace["stub"].__code__, "Doc."))
    return stubs


def _behaviour(code: CodeType, docstring: str | None) -> tuple[object, ...]:
    constants = [each for each in code.co_consts if each is None or each != docstring]
    return code.co_code, code.co_names, constants


def _for_a_while(items: Iterable[T]) -> Iterator[T]:
    end = process_time() + _SECONDS_FOR_SHRINKING
    return takewhile(lambda _: process_time() < end, items)


def _smallest(exercise: Exercise, answer: Function, first: Failure) -> Failure:
    """The smallest failure that a short search finds."""
    found = [first]

    def fails(case: Case, choices: Choices) -> bool:
        fault = fault_in(exercise, answer, case, Watch(forbidden=exercise.forbidden))
        if failed := bool(fault) and not isinstance(fault, Passed | Slow | NotYours):
            found.append(Failure(case, fault, choices))
        return failed

    if first.choices is None:
        any(fails(case, choices) for choices, case in _for_a_while(exercise.seeded_cases))
    if exercise.generate and (start := found[-1].choices) is not None:
        list(_for_a_while(shrinking(exercise.generate, start, fails)))
    return min(found[-1], first, key=lambda failure: _size(failure.case))


def _size(value: Any) -> int:
    """About how much there is to read in a case."""
    if isinstance(value, tuple | list):
        return sum(map(_size, value)) + len(value)
    if isinstance(value, Play):
        return _size(value.board) + len(value.tiles)
    if isinstance(value, Position):
        return _size(value.board) + len(value.rack)
    return 2 * len(value.tiles) if isinstance(value, Board) else len(describe(value))


def _not_yours(name: str, fault: str) -> Verdict:
    """The verdict on an answer that leaves the work to the package."""
    advice = "That works, and in your own projects it is often the right thing to do."
    advice += " Here the aim is to write it yourself: the hints will get you started."
    return Verdict(name, "not yours yet", f"It {fault}. {advice}")


def picture_of(exercise: Exercise, case: Case) -> object | None:
    """Something that draws a case, if it has a board or a picture of its own."""
    if exercise.picture:
        return exercise.picture(*case)  # type: ignore[no-any-return]
    return next((value for value in case if isinstance(value, Board | Position)), None)
