"""How a Python function becomes a kernel, and how kernels share data.

Kernels pass their state as NumPy records with arrays of fixed size inside. A record travels as
one pointer, where separate arrays would have their references counted on every call. Kernels
check no bounds, so the Python that calls them checks every input first.

A kernel is compiled again for each mix of argument types, and cached recursion can crash when
the types differ between calls. So a constant or a narrow array element is passed as `wide(x)`.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache as remembered
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from crossword import cache
from crossword.engine import build_id
from crossword.notices import notice

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

wide = cast(Callable[[int], int], np.int64)
unsigned = cast(Callable[[int], int], np.uint64)  # as an index, it skips the test for a negative


class Ints(Protocol):
    """An array of integers, as a kernel sees it."""

    def __getitem__(self, index: int | tuple[int, ...]) -> int: ...
    def __setitem__(self, index: int | slice | tuple[int, ...], value: int) -> None: ...
    def __len__(self) -> int: ...


class Box(Protocol[R_co]):
    """An array of one record, which is far quicker to pass to a kernel than the record is."""

    def __getitem__(self, index: Any) -> R_co: ...


def kernel(function: F) -> F:
    """Compile a function on its first call, or load it from the user's cache."""
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled = numba.njit(**options)(function)
    compiled._cache = _CheckedCache(function)
    return cast(F, compiled)


def new_record(kind: type[R]) -> Box[R]:
    """A record of zeros. Memory that is never touched costs nothing, so capacities are generous."""
    return cast(Box[R], np.zeros(1, _record_type(cast(type, kind))))


def fields(box: Box[Any]) -> Any:
    """A record as Python code reads and writes it: `fields(box)["name"]`."""
    return box[0]


@remembered
def _record_type(kind: type) -> np.dtype[np.void]:
    """The layout for a class whose fields are `int` or `Annotated[Ints, dtype, *shape]`."""
    layout: list[Any] = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        dtype, *shape = getattr(hint, "__metadata__", [np.int64])
        layout.append((name, dtype, tuple(shape)))
    return np.dtype(layout, align=True)


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """Numba's own cache trusts damaged files and needs a folder to write in; ours does neither."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(Exception):  # whatever went wrong, compiling again puts it right
            target_context.refresh()
            if (data := cache.read(self._entry(sig, target_context.codegen()))) is not None:
                return compiler.CompileResult._rebuild(target_context, *pickle.loads(data))
        _announce()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        with suppress(AttributeError):  # these names are private, so another Numba may lack them
            if not cres.library.has_dynamic_globals:
                cache.write(self._entry(sig, cres.codegen), serialize.dumps(cres._reduce()))

    def _entry(self, signature: Any, codegen: Any) -> str:
        processor = codegen.magic_tuple()
        return cache.entry_name("kernel", build_id(), self.name, str(signature), processor)


@remembered
def _announce() -> None:
    notice("compiling the engine, which takes about half a minute and is then kept for next time")
