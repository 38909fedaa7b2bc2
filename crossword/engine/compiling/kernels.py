"""How a Python function becomes machine code.

Python calls an `@entry_point`, which calls functions marked `@kernel`, `@large_kernel` or
`@inlined`. None checks any bounds, so the Python above them checks every input first. Three habits
keep Numba happy:

- An index on a hot path is written `unsigned(index)`, which skips the test for a negative.
- When a kernel calls itself, each number that it passes must be a signed 64-bit integer, which
  `wide(number)` makes it. Otherwise a cached copy crashes.
- There is no `:=`, which Numba fails to type.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys
from numba.extending import models, register_model
from numba.types import Dispatcher, Integer, int64, unliteral

from crossword import cache
from crossword.engine.compiling import linking
from crossword.engine.readiness import build_id
from crossword.notices import notice

F = TypeVar("F", bound=Callable[..., Any])

wide = cast(Callable[[int], int], np.int64)
unsigned = cast(Callable[[int], int], np.uint64)


def entry_point(function: F, **options: object) -> F:
    """Compile a function on its first call, or load it from the user's cache."""
    njit = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    compiled = njit(function)
    compiled._cache = _CheckedCache(function)
    return cast(F, compiled)


def kernel(function: F) -> F:
    """Compile a function for other compiled code to call. For Python, it stays as it is written."""
    compiled = entry_point(function, no_cpython_wrapper=True)
    vars(function).update(compiled=compiled, _numba_type_=_KernelType(compiled))
    return function


def large_kernel(function: F) -> F:
    """A kernel that is compiled once, and never copied into its callers: see `linking.py`."""
    linking.call_by_name(function, entry_point(function, no_cpython_wrapper=True), _widened)
    return function


def inlined(function: F) -> F:
    """A kernel that is copied into its callers. That saves a call, and compiling it apart: Numba
    compiles each kernel together with all those below it."""
    return entry_point(function, inline="always")


class _KernelType(Dispatcher):  # type: ignore[misc]
    """Takes every integer as 64 bits. Otherwise each constant and width would compile again."""

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        return super().get_call_type(context, _widened(args), kws)


def _widened(args: Any) -> tuple[Any, ...]:
    return tuple(int64 if isinstance(each, Integer) else unliteral(each) for each in args)


register_model(_KernelType)(models.OpaqueModel)


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """Numba's own cache trusts damaged files and needs a folder to write in; ours does neither."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(Exception):  # whatever went wrong, compiling again puts it right
            if (data := cache.read(self._entry(sig, target_context.codegen()))) is not None:
                rtsys.initialize(target_context)  # all that loading needs of the compiler
                links, code = pickle.loads(data)
                linking.link_all(links)
                return compiler.CompileResult._rebuild(target_context, *pickle.loads(code))
        _announce()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        with suppress(AttributeError):  # these names are private, so another Numba may lack them
            if not cres.library.has_dynamic_globals:
                code = serialize.dumps(cres._reduce())
                data = serialize.dumps((linking.links_in(code), code))
                cache.write(self._entry(sig, cres.codegen), data)

    def _entry(self, signature: Any, codegen: Any) -> str:
        processor = codegen.magic_tuple()
        return cache.entry_name("kernel", build_id(), self.name, str(signature), processor)


@lru_cache
def _announce() -> None:
    notice("compiling the engine, which takes about half a minute and is then kept for next time")
