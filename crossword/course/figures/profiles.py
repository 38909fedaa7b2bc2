"""What Python's profiler says about one call, cut down to the reader's code and ours."""

import cProfile
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from crossword.course.checking.watch import is_library

_PACKAGE = Path(__file__).parents[2]
_TRIES = 7


class Cost(NamedTuple):
    """One function's calls in a run. `share` is the per cent of the time that it took."""

    calls: int
    share: float


def profile(function: Callable[..., object], *arguments: Any) -> dict[str, Cost]:
    """The cost of each function in one call, libraries aside, with the most called first.

    A function's time leaves out the other functions that it calls. It is the least of a few tries,
    since a busy computer can only add to it. The first call is not watched, as it may load words.

    >>> profile(cw.validate, cw.Board(), "8H CAT")["validate"].calls
    1
    """
    function(*arguments)
    tries: dict[CodeType, list[tuple[float, int]]] = {}
    for _ in range(_TRIES):
        profiler = cProfile.Profile(builtins=False)
        profiler.runcall(function, *arguments)
        for entry in profiler.getstats():
            if not isinstance(entry.code, str):
                tries.setdefault(entry.code, []).append((entry.inlinetime, entry.callcount))
    whole = sum(min(each)[0] for each in tries.values())
    costs: dict[str, Cost] = {}
    for code, each in tries.items():
        is_ours = Path(code.co_filename).is_relative_to(_PACKAGE)
        if (is_ours or not is_library(code.co_filename)) and not code.co_name.startswith("<"):
            name, (seconds, calls) = code.co_qualname.rpartition("<locals>.")[2], min(each)
            before = costs.get(name, Cost(0, 0))
            costs[name] = Cost(before.calls + calls, before.share + 100 * seconds / whole)
    return dict(sorted(costs.items(), key=lambda item: (-item[1].calls, item[0])))
