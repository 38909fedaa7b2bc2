"""Running compiled functions as plain Python, where a wrong index is an error with a line."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from operator import attrgetter
from types import CodeType
from typing import Any

from crossword.course.checking.watch import is_library

Function = Callable[..., Any]
Place = tuple[dict[str, Any], str]  # the globals of a function, and a name among them
_NOT_COPIED = ("boundscheck", "nopython")


def is_compiled(value: object) -> bool:
    """Is it a function with `@njit` above it?"""
    return callable(value) and hasattr(value, "py_func")


def compiles_anything(function: Function) -> bool:
    """Is it compiled, or does it call something that is?"""
    return is_compiled(function) or bool(_compiled_helpers(function, ()))


def check_indexes(names: Mapping[str, Any]) -> None:
    """Have these compiled functions raise IndexError, where they would crash Python."""
    for value in filter(is_compiled, names.values()):
        value.targetoptions["boundscheck"] = True


def uncompiled(
    function: Function, *, spare: Collection[str] = ()
) -> AbstractContextManager[Function]:
    """The function as plain Python, as is all that it calls, but for what has a `spare` name."""
    return _in_another_form(function, attrgetter("py_func"), spare)


def unchecked(function: Function) -> AbstractContextManager[Function]:
    """The function at full speed, without the index checks. Run only what passed with them."""
    return _in_another_form(function, _compiled_again, ())


@cache
def _compiled_again(function: Any) -> Any:
    from numba import njit

    options = {k: v for k, v in function.targetoptions.items() if k not in _NOT_COPIED}
    return njit(**options)(function.py_func)


@contextmanager
def _in_another_form(
    function: Function, form: Function, spare: Collection[str]
) -> Iterator[Function]:
    places = _compiled_helpers(function, spare)
    before = [names[name] for names, name in places]
    try:
        for (names, name), value in zip(places, before, strict=True):
            names[name] = form(value)
        yield form(function) if is_compiled(function) else function
    finally:
        for (names, name), value in zip(places, before, strict=True):
            names[name] = value


def _compiled_helpers(function: Function, spare: Collection[str]) -> list[Place]:
    places, seen, waiting = list[Place](), set[tuple[int, str]](), [function]
    for each in waiting:
        inner = inspect.unwrap(getattr(each, "py_func", each))
        if not inspect.isfunction(inner):
            continue
        names = inner.__globals__
        if is_library(names.get("__file__") or "") and not is_compiled(each):
            continue
        for name in _names_in(inner.__code__):
            if name not in spare and (id(names), name) not in seen and callable(names.get(name)):
                seen.add((id(names), name))
                waiting.append(names[name])
                places += [(names, name)] * is_compiled(names[name])
    return places


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in filter(inspect.iscode, code.co_consts):
        yield from _names_in(each)
