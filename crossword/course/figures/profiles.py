"""What Python's profiler says about one call, cut down to the reader's code and ours."""

import cProfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from crossword.course.checking.watch import is_library

_PACKAGE = Path(__file__).parents[2]
_TRIES = 5


class Cost(NamedTuple):
    """One function's calls and time in a run. `seconds` includes the functions that it calls."""

    calls: int
    seconds: float


def profile(function: Callable[..., object], *arguments: Any) -> dict[str, Cost]:
    """The cost of each function in one call, libraries aside, with the most called first.

    The call is made a few times, and the quickest is kept. The first is not watched, so that
    loading is left out.

    >>> profile(cw.validate, cw.Board(), "8H CAT")["validate"].calls
    1
    """
    function(*arguments)
    profilers = [cProfile.Profile() for _ in range(_TRIES)]
    for profiler in profilers:
        profiler.runcall(function, *arguments)
    quickest = min(profilers, key=lambda run: sum(entry.inlinetime for entry in run.getstats()))
    costs: dict[str, Cost] = {}
    for entry in quickest.getstats():
        code = entry.code
        if isinstance(code, str) or code.co_name.startswith("<"):  # built in, or has no name
            continue
        if Path(code.co_filename).is_relative_to(_PACKAGE) or not is_library(code.co_filename):
            calls, seconds = costs.get(code.co_qualname, (0, 0))
            costs[code.co_qualname] = Cost(calls + entry.callcount, seconds + entry.totaltime)
    return dict(sorted(costs.items(), key=lambda item: (-item[1].calls, item[0])))
