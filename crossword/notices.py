"""Telling the user about slow work. Setting CROSSWORD_QUIET=1 silences all of it."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TextIO

from crossword.errors import visible

_SECONDS_BEFORE_A_BAR = 2
_silenced = ContextVar("silenced", default=False)


def is_quiet() -> bool:
    """Are notices and progress bars turned off?"""
    return _silenced.get() or os.environ.get("CROSSWORD_QUIET", "") not in ("", "0")


@contextmanager
def silence() -> Iterator[None]:
    """Turn them off in this thread, whose lines would land under some other cell."""
    token = _silenced.set(True)
    try:
        yield
    finally:
        _silenced.reset(token)


def notice(message: str) -> None:
    """Print a line that is not part of any result."""
    if not is_quiet():
        print(f"crossword: {visible(message)}", file=_stream(), flush=True)


@contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """A function to call with each amount of work done. A long run shows a person a bar."""
    if is_quiet() or (_stream() is sys.stderr and not sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    with warnings.catch_warnings(action="ignore"):
        bar = tqdm(
            total=total,
            unit=f" {unit}",
            delay=_SECONDS_BEFORE_A_BAR,
            mininterval=0.5,
            file=_stream(),
            leave=_stream() is sys.stdout,
        )
    with bar:
        yield bar.update


def _stream() -> TextIO:
    """Standard error, except in a notebook, which would paint it red as if something were wrong."""
    in_notebook = type(sys.stdout).__module__.startswith(("ipykernel", "pyodide_kernel"))
    return sys.stdout if in_notebook else sys.stderr
