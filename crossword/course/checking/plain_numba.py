"""A stand-in for Numba where there is none, as in a browser. It compiles nothing, and says so."""

import sys
from collections.abc import Callable
from functools import cache, update_wrapper
from types import ModuleType
from typing import Any

from crossword import engine
from crossword.course.checking.attempt import Printed
from crossword.notices import notice

NOT_COMPILED = "Numba can't run here, so compiled code runs as plain Python: right, but not fast."


def can_compile() -> bool:
    """Can Numba compile here? In a browser it can't, and `@njit` then changes nothing.

    >>> can_compile()
    True
    """
    return engine.is_available()


def stand_in_if_needed() -> None:
    """Let `from numba import njit` work on any machine."""
    if not can_compile() and sys.modules.get("numba") is None:
        module = sys.modules["numba"] = ModuleType("numba", __doc__)
        vars(module).update(njit=_njit, jit=_njit, prange=range)


def _njit(function: Any = None, **options: object) -> Any:
    return _Plain(function) if callable(function) else _Plain


class _Plain:
    """Has the function in `py_func`, and hides its lines from a check's count, as Numba does."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.py_func, self.targetoptions = function, dict[str, object]()

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if (tracer := sys.gettrace()) is None:
            if not isinstance(sys.stdout, Printed):  # a check or an exam says so itself
                _say_so()
            return self.py_func(*arguments, **options)
        sys.settrace(None)
        try:
            return self.py_func(*arguments, **options)
        finally:
            sys.settrace(tracer)


@cache
def _say_so() -> None:
    notice(NOT_COMPILED)
