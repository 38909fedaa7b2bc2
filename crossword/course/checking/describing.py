"""Putting a case, and the difference between two answers, into a few words."""

import dis
import inspect
import reprlib
from collections.abc import Collection, Mapping
from itertools import islice
from random import Random
from string import ascii_uppercase
from types import CodeType
from typing import Any

from crossword.core.lexicon import Lexicon
from crossword.core.moves import Play
from crossword.steps.row import Row

_MOST_NAMED = 6


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 12  # a trie has a level for each letter
        self.maxstring = self.maxother = 120
        self.maxlist = self.maxset = self.maxtuple = self.maxdict = self.maxfrozenset = 12

    def repr1(self, x: Any, level: int) -> str:
        if inspect.isfunction(x):
            return x.__name__
        if isinstance(x, Lexicon):
            return "lexicon"
        if isinstance(x, tuple) and type(x).__name__ in ("State", "Tables"):
            return type(x).__name__.lower()  # its arrays say nothing, and a picture shows it
        if isinstance(x, Random):
            return "chance"
        if isinstance(x, Play) and not x.score:
            return f"<Play {x}>"
        if isinstance(x, Row) and isinstance(x.anchors, Mapping):
            fits = (f"{square}: {self.repr1(fit, level)}" for square, fit in x.anchors.items())
            return f"Row({x.squares!r}, {{{', '.join(fits)}}})"
        if isinstance(x, str) and x == ascii_uppercase:
            return "ascii_uppercase"
        return super().repr1(x, level)


class _InOrder(_Brief):
    """reprlib sorts a dictionary's keys, which hides a fault that depends on their order."""

    def repr_dict(self, x: dict[Any, Any], level: int) -> str:
        if x and level <= 0:
            return "{...}"
        shown = islice(x.items(), self.maxdict)
        items = [f"{self.repr1(k, level - 1)}: {self.repr1(v, level - 1)}" for k, v in shown]
        return "{" + ", ".join([*items, "..."] if len(x) > self.maxdict else items) + "}"


describe = _InOrder().repr
_with_keys_sorted = _Brief().repr  # so that equal values are written alike


def difference(got: Any, expected: Any) -> str:
    """What tells two answers apart, where that is hard to see."""
    if got is None:
        return "\nIs a return statement missing?"
    if isinstance(expected, dict) and not isinstance(got, Mapping):
        return "\nThe answer should be a dictionary."
    if isinstance(got, Mapping) and isinstance(expected, dict):
        return _odd_ones_out(got.items(), expected.items())
    kinds = (list, set, frozenset, tuple)
    if isinstance(got, kinds) and isinstance(expected, kinds):
        return _odd_ones_out(got, expected)
    return ""


def about_outside_values(answer: Any) -> str:
    """A warning if the answer reads the notebook's variables, which is a common slip."""
    if not inspect.isfunction(function := inspect.unwrap(answer)):
        return ""
    values = {name: function.__globals__.get(name) for name in _globals_read(function.__code__)}
    names = sorted(name for name, value in values.items() if _is_a_variable(name, value))
    if not names:
        return ""
    return (
        f"\nIt uses {' and '.join(names)} from outside the function. "
        f"Use the function's arguments instead, or set the value inside the function."
    )


def _globals_read(code: CodeType) -> set[str]:
    steps = dis.get_instructions(code)
    inner = (_globals_read(each) for each in code.co_consts if inspect.iscode(each))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}.union(*inner)


def _is_a_variable(name: str, value: Any) -> bool:
    if value is None or callable(value) or inspect.ismodule(value) or name == "my_player":
        return False
    is_constant = name.isupper() or value is ascii_uppercase
    return not is_constant or isinstance(value, list | dict | set)


def _odd_ones_out(got: Collection[Any], expected: Collection[Any]) -> str:
    if not 4 <= max(len(got), len(expected)) <= 100_000:
        return ""
    mine, right = set(map(_with_keys_sorted, got)), set(map(_with_keys_sorted, expected))
    if mine == right:
        return "\nThe right things are there, but not in the right order or number."
    lines = ""
    for label, items in ("Missing", sorted(right - mine)), ("Not wanted", sorted(mine - right)):
        if items:
            more = ", …" if len(items) > _MOST_NAMED else ""
            lines += f"\n{label}: {', '.join(items[:_MOST_NAMED])}{more}"
    return lines
