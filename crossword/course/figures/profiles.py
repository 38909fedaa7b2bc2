"""What Python's profiler says about one call, cut down to the reader's code and ours."""

import cProfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from crossword.course.checking.watch import is_library

_PACKAGE = Path(__file__).parents[2]
_TRIES = 3


class Cost(NamedTuple):
    """One function's calls in a run. `share` is the per cent of the time that it took."""

    calls: int
    share: float


def profile(function: Callable[..., object], *arguments: Any) -> dict[str, Cost]:
    """The cost of each function in one call, libraries aside, with the most called first.

    The call is made a few times, and the quickest is kept. The first is not watched, so that
    loading is left out. A function's time leaves out the other functions that it calls.

    >>> profile(cw.validate, cw.Board(), "8H CAT")["validate"].calls
    1
    """
    function(*arguments)
    profilers = [cProfile.Profile(builtins=False) for _ in range(_TRIES)]
    for profiler in profilers:
        profiler.runcall(function, *arguments)
    quickest = min(profilers, key=_seconds)
    whole = _seconds(quickest)
    costs: dict[str, Cost] = {}
    for entry in quickest.getstats():
        code = entry.code
        if isinstance(code, str) or code.co_name.startswith("<"):  # built in, or has no name
            continue
        if Path(code.co_filename).is_relative_to(_PACKAGE) or not is_library(code.co_filename):
            name = code.co_qualname.rpartition("<locals>.")[2]
            calls, share = costs.get(name, (0, 0))
            costs[name] = Cost(calls + entry.callcount, share + 100 * entry.inlinetime / whole)
    return dict(sorted(costs.items(), key=lambda item: (-item[1].calls, item[0])))


def _seconds(run: cProfile.Profile) -> float:
    return sum(entry.inlinetime for entry in run.getstats())
