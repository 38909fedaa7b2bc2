"""Seeing the calls that some code makes, without changing the code."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


@contextmanager
def spying(on_event: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Tell `on_event` of each "call" and "return". A generator has one of each for every item."""
    earlier = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(earlier)


def arguments(frame: FrameType) -> list[Any]:
    """The values that a call was given, whatever its parameters are called."""
    code, values = frame.f_code, frame.f_locals
    return [values.get(name) for name in code.co_varnames[: code.co_argcount]]
