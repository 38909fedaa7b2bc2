"""The records that kernels work in.

A record is one block of memory with named fields, like a struct in C. It travels as one pointer,
where separate arrays would have their references counted on every call. A class says what is in
one. Python and the kernels read and write it alike:

>>> class Hand:
...     count: int
...     tiles: Array[Int8] = sized(7)
>>> hand = new_record(Hand)
>>> hand.count, hand.tiles[:2] = 2, (3, 4)
>>> hand.tiles.tolist()
[3, 4, 0, 0, 0, 0, 0]

Sizes are part of a record's type, and a second size would compile everything again. Memory that
is never touched costs nothing, so each array has one generous size. Don't name a field after an
attribute of NumPy's own, such as `size` or `all`.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np

T = TypeVar("T")
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]


class Array(Protocol[T]):
    """An array of integers or of records."""

    def __getitem__(self, index: Any) -> T: ...
    def __setitem__(self, index: Any, value: T | Sequence[T]) -> None: ...
    def __len__(self) -> int: ...


def sized(*shape: int) -> Any:
    """The shape of an array in a record."""
    return shape


def new_record(kind: type[T]) -> T:
    """A record of zeros."""
    layout, numba_type = _types(cast(type, kind))
    return cast(T, _Record(np.zeros(1, layout), numba_type))


class _Record:
    """Numba takes a record's memory from `.data`. For NumPy's own records that is slow to get."""

    def __init__(self, data: Any, numba_type: Any) -> None:
        vars(self).update(data=data, _numba_type_=numba_type)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.data[0], name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.data[name][0] = value


@cache
def _types(kind: type) -> tuple[Any, Any]:
    return np.dtype((np.record, _layout(kind))), numba.from_dtype(_layout(kind))


def _layout(hint: Any, shape: tuple[int, ...] = ()) -> Any:
    """The NumPy type for an array, an integer, or a class of these."""
    if shape:
        return _layout(get_args(hint)[0]), shape
    if hint is int or get_args(hint):
        return np.int64 if hint is int else get_args(hint)[1]
    fields = get_type_hints(hint, include_extras=True).items()
    return np.dtype([(n, _layout(each, getattr(hint, n, ()))) for n, each in fields], align=True)
