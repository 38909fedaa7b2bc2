"""Timing the reader's code, compiled or not, and showing why Numba refuses some of it."""

import re
from collections.abc import Callable
from time import process_time
from typing import Any

from crossword.course.checking.uncompiled import is_compiled, uncompiled

_MOST_LINES = 12
_LEAST_SECONDS = 0.1  # on Windows the CPU's clock moves in steps of 16 ms


def seconds_for(function: Callable[..., object], *arguments: Any, tries: int = 3) -> float:
    """The CPU time of a call, at the best of a few tries. The first may have to compile.

    >>> seconds_for(sorted, "CAB") < 1
    True
    """
    times = []
    for _ in range(tries):
        start, calls = process_time(), 0
        while (taken := process_time() - start) < _LEAST_SECONDS or not calls:
            function(*arguments)
            calls += 1
        times.append(taken / calls)
    return min(times)


def without_numba(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, as it would run with every `@njit` taken out.

    >>> from numba import njit
    >>> power = njit(lambda bits: 2**bits)
    >>> power(64), without_numba(power)(64)
    (0, 18446744073709551616)
    """

    def plain(*arguments: Any) -> Any:
        with uncompiled(function) as inner:
            return inner(*arguments)

    return plain


def numba_says(function: Callable[..., object], *arguments: Any) -> str:
    """The start of the error from compiling a function for these arguments, without its folders.

    >>> numba_says(lambda number: number + 1, 1)
    'It compiles.'
    >>> numba_says(lambda board: board.rows, cw.Board()).split(":")[0]
    'TypingError'
    """
    from numba import njit

    try:
        (function if is_compiled(function) else njit(function))(*arguments)
    except Exception as error:  # which kind depends on the first thing that Numba meets
        said = re.sub(r"\x1b\[[\d;]*m", "", f"{type(error).__name__}: {error}")
        said = re.sub(r"""[^\s"]*[/\\](?=[\w-]+\.py)""", "", said)
        lines = [line.rstrip() for line in said.splitlines() if line.strip()]
        return "\n".join(line for line in lines[:_MOST_LINES] if "During: Pass" not in line)
    return "It compiles."
