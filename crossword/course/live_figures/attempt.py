"""The reader's code in a live figure: whose it is, and a safe way to run it."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from io import StringIO
from typing import Any, NamedTuple, TypeVar

from crossword.course.checking.judging import is_stub
from crossword.course.checking.watch import Stopped, Watch
from crossword.course.player.in_notebook import MyPlayer
from crossword.course.player.program import swapped
from crossword.errors import CrosswordError

T = TypeVar("T")
Function = Callable[..., Any]

_LIMIT = 0.1  # of what a check allows for one case, since a figure must answer at once


class Attempt(NamedTuple):
    """A function, with words for whose it is."""

    function: Function
    whose: str  # as in "your make_dawg"
    has_failed: bool = False

    @property
    def credit(self) -> str:
        """Whose it is, and whether to trust it."""
        return self.whose + " (which has not passed its check)" * self.has_failed

    def run(self, job: Callable[[Function], T], limit: float = _LIMIT) -> T:
        """Give the function to a job that calls it and reads its result. Nothing is printed."""
        with redirect_stdout(StringIO()):
            return watched(self.whose, lambda: job(self.function), limit)


def watched(whose: str, job: Callable[[], T], limit: float) -> T:
    """The result of a job that runs the reader's code. Any fault is one kind of error."""
    try:
        return Watch(limit).run(job)
    except Stopped:
        raise CrosswordError(f"{whose} did not finish, so we stopped it") from None
    except (Exception, SystemExit) as error:
        kind = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
        raise CrosswordError(f"{whose} gave nothing to draw ({kind}{error})") from None


def latest_attempt(player: MyPlayer, name: str) -> Attempt:
    """The reader's last answer, even if it is wrong, since that is when a picture helps most."""
    if failed := player._failed.get(name):
        return Attempt(failed, f"your {name}", has_failed=True)
    return Attempt(getattr(player, name), whose_parts(player, [name]))


def attempt_behind(answer: Function, name: str) -> Attempt:
    """The same for an answer that is not a part, and has been through `borrow_if_unsolved`."""
    own = getattr(answer, "stands_in_for", answer)
    if own is not answer and is_stub(own):
        return Attempt(answer, f"the package's {name}")
    return Attempt(among(own, {name: own}), f"your {name}")  # or its recursion would call ours


def among(function: Function, names: dict[str, Function]) -> Function:
    """The same function, but while it runs, these names have these meanings in its notebook."""

    def run(*arguments: Any) -> Any:
        with swapped(getattr(inspect.unwrap(function), "__globals__", {}), names):
            return function(*arguments)

    return run


def whose_parts(player: MyPlayer, names: Sequence[str]) -> str:
    """Such as "your deal, and the package's after and equities"."""
    own = player._own_parts()
    owners = {
        "your": [name for name in names if name in own],
        "the package's": [name for name in names if name not in own],
    }
    return ", and ".join(f"{owner} {_listed(parts)}" for owner, parts in owners.items() if parts)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
