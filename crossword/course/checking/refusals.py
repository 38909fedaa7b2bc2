"""Putting Numba's refusal to compile an answer into plain words, with the reader's line."""

import linecache
import os
import re

from crossword.course.checking.watch import is_library

_LONGEST_LINE = 200
_MEANINGS = {
    r"yield in a closure": "Numba has no generator expressions. Put [ ] round it, or write a loop.",
    r"Untyped global name '(\w+)'.*'function'": r"\1 is not compiled. Put @njit above it too.",
    r"Untyped global name '(\w+)'": r"Compiled code can't use \1. Keep to numbers and arrays.",
    r"type of variable '(\w+).*list\(undefined\)": (
        r"Numba can't tell what the list \1 is for. Start it with an item, as in [0][:0]."
    ),
    r"list\.append for": "All the items of a list must have one type, and its tuples one length.",
    r"unify return type": "Every return must give a value of the same type.",
    r"Cannot unify .* for '(\w+)": r"The variable \1 has two types, and it must keep to one.",
    r"Unknown attribute '(\w+)'": r"Compiled code has no .\1 for this kind of value.",
    r">>> [gs]etitem\(.*(float|Optional)": "An index must be an integer, never a float or None.",
    r">>> (zeros|ones|empty|full)\(": (
        r"Give np.\1 its shape as a number or a tuple, and a type such as np.int64, not int."
    ),
    r">>> (\w+)\(": r"Numba has no \1 for values of these types.",
}


def explained(refusal: str) -> str:
    """What one of Numba's long messages means, the line that it is about, and how it starts.

    >>> print(explained("Failed in nopython mode\\nCan't unify return type from: int64, none"))
    Every return must give a value of the same type.
    In Numba's words: Can't unify return type from: int64, none
    """
    text = re.sub(r"\x1b\[[\d;]*m", "", refusal)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Failed in")]
    start = " ".join([*lines[:1], *(line for line in lines[1:2] if line.startswith(">>>"))])
    meanings = (
        found.expand(meaning)
        for pattern, meaning in _MEANINGS.items()
        if (found := re.search(pattern, start))
    )
    words = re.sub(r", defined at .*", "", start)[:_LONGEST_LINE]
    said = [next(meanings, ""), _readers_line(text), f"In Numba's words: {words}"]
    return "\n".join(filter(None, said))


def _readers_line(text: str) -> str:
    """Numba can't quote a notebook's line, since only this process has the cell's source."""
    for file, number in re.findall(r'File "(.+)", line (\d+)', text):
        if not is_library(path := os.path.abspath(file)):
            line = linecache.getline(path, int(number)) or linecache.getline(file, int(number))
            return f"At line {number}: {line.strip()}".removesuffix(": ")
    return ""
