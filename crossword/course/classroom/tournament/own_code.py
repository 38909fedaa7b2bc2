"""Noticing, in an entrant's process, each use of our search or of our answers.

Each such function has its code swapped for a tripwire, so no alias gets round it. The first call
notes the use and puts the code back. A profiler would see the same, but would slow every move.
"""

import inspect
import sys
from collections.abc import Collection, Iterator
from importlib import import_module
from types import FrameType, FunctionType, ModuleType
from typing import Any

import crossword as cw
from crossword import engine
from crossword.course.checking.exercise import SEARCH, STRATEGY
from crossword.course.checking.watch import package_module
from crossword.course.exercises import all_exercises
from crossword.errors import CrosswordError, quoted

BORROWED, OUR_SEARCH = "borrowed", "search"
Uses = dict[str, str]  # the kind of each function that was used, by its name

_MODULES = {
    BORROWED: (
        *("course.reference.", "course.finished.", "course.exercises."),
        *("course.checks.", "course.player.in_notebook."),
    ),
    OUR_SEARCH: (*SEARCH, *STRATEGY, "arena."),
}
_FREE = ("game.", "engine.compiling.", "engine.readiness.", "course.exercises.__init__.")
_MOST_NAMED = 3


def allowed_by(words: Collection[str] | None) -> frozenset[str]:
    """The kinds and the parts that `--allow` lets in. With no words, that is everything."""
    if not words:
        return frozenset(() if words is None else _MODULES)
    parts = [each for each in all_exercises().values() if each.is_part]
    for word in words:
        if word not in _MODULES and all(part.name != word for part in parts):
            raise CrosswordError(
                f"--allow takes {BORROWED}, {OUR_SEARCH} or the name of a part of the player, "
                f"such as prefix_table, not {quoted(word)}"
            )
    return frozenset(words).union(*(part.helpers for part in parts if part.name in words))


def not_allowed(uses: Uses, allowed: Collection[str]) -> Uses:
    """The uses that bar an entrant."""
    return {n: kind for n, kind in uses.items() if kind not in allowed and n not in allowed}


def described(uses: Uses, *, briefly: bool = False) -> str:
    """Such as "borrows take, top_move; calls cw.equity"."""
    phrases = []
    for verb, kind in ("borrows", BORROWED), ("calls", OUR_SEARCH):
        names = [name for name in uses if uses[name] == kind]
        if briefly and (more := len(names) - _MOST_NAMED) > 1:
            names = [*names[: _MOST_NAMED - 1], f"{names[_MOST_NAMED - 1]} and {more} more"]
        phrases += [f"{verb} {', '.join(names)}"] if names else []
    return "; ".join(phrases)


def watch_for_uses() -> Uses:
    """Set the tripwires, for the life of this process. The result fills up as they are tripped."""
    all_exercises()
    import_module("crossword.steps.brute")  # the only search that no move of ours loads
    uses: Uses = {}
    for module in list(sys.modules.values()):
        if getattr(module, "__name__", "").startswith("crossword."):
            name = package_module(module.__file__ or "")
            for function in set(_functions_in(module)) if _kind(name) else ():
                _set_tripwire(function, name, uses)
    if engine.is_usable():
        _watch_the_compiler(uses)
    return uses


def _kind(module: str) -> str:
    package, _, name = f"{module}.".partition(".")
    kinds = (kind for kind, starts in _MODULES.items() if name.startswith(starts))
    return "" if package != "crossword" or name.startswith(_FREE) else next(kinds, "")


def _functions_in(module: ModuleType) -> Iterator[FunctionType]:
    """Its own plain functions and methods. A compiled one is left for Numba to read."""
    values = list(vars(module).values())
    members = (each for value in values if isinstance(value, type) for each in vars(value).values())
    for each in [*values, *members]:
        if callable(each) or isinstance(each, classmethod):
            function = inspect.unwrap(each, stop=lambda f: hasattr(f, "py_func"))
            is_plain = isinstance(function, FunctionType) and not function.__closure__
            if is_plain and function.__code__.co_filename == module.__file__:
                yield function


def _tripwire(*arguments: Any, **options: Any) -> Any:
    trip: Any = "replaced by a function"  # a constant, since a borrowed part has other globals
    return trip(globals())(*arguments, **options)


def _set_tripwire(function: FunctionType, module: str, uses: Uses) -> None:
    code, kind = function.__code__, _kind(module)

    def trip(namespace: dict[str, Any]) -> FunctionType:
        # `cw.equity` is named, and not all that it calls.
        if kind == BORROWED or not _is_in_our_search(sys._getframe(2)):
            uses.setdefault(_name(module, code.co_qualname), kind)
        # `borrow` makes copies, which would otherwise come here on every call.
        for each in [function, *namespace.values()]:
            if type(each) is FunctionType and each.__code__ is wire:
                each.__code__ = code
        original = FunctionType(code, namespace, None, function.__defaults__)
        original.__kwdefaults__ = function.__kwdefaults__
        return original

    constants = _tripwire.__code__.co_consts
    function.__code__ = wire = _tripwire.__code__.replace(
        co_consts=tuple(trip if isinstance(each, str) else each for each in constants),
        co_name=code.co_name,
        co_filename=code.co_filename,  # `borrow` reads a part's source
        co_firstlineno=code.co_firstlineno,
    )


def _is_in_our_search(frame: FrameType | None) -> bool:
    while frame and _kind(package_module(frame.f_code.co_filename)) != OUR_SEARCH:
        frame = frame.f_back
    return frame is not None


def _name(module: str, qualified: str) -> str:
    """A part's name, or the name by which a student would call a function of the package."""
    name = qualified.partition(".")[0]
    if _kind(module) == BORROWED:
        return name
    for public in name, name.lower():  # `cw.equity` is an `Equity`
        if getattr(getattr(cw, public, None), "__module__", "") == module:
            return f"cw.{public}"
    return f"{module.removesuffix('.__init__')}.{name}"


def _watch_the_compiler(uses: Uses) -> None:
    """A compiled part runs no Python. But each process must compile it, or inline it, first."""
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, happened: Any) -> None:
            if _kind(module := happened.data["module"] or "") == BORROWED:
                uses.setdefault(_name(module, happened.data["qualname"]), BORROWED)

        def on_end(self, happened: Any) -> None:
            pass

    event.register("numba:run_pass", Listener())
