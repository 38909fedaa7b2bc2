"""The compiled search: Python that Numba turns into machine code.

This module says whether the engine is ready without importing Numba, which is slow to load.
"""

import hashlib
import os
import platform
import sys
from functools import cache as remembered
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from crossword import cache
from crossword.errors import CrosswordError
from crossword.notices import notice

_compiled_here = False


@remembered
def is_available() -> bool:
    """Is there a Numba that compiles? Run as plain Python, the kernels give wrong answers."""
    disabled = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
    return find_spec("numba") is not None and not disabled


@remembered
def is_usable() -> bool:
    """Is it available, and does Numba load? That is slow, so ask only when about to use it."""
    if not is_available():
        return False
    try:
        import_module("numba")
    except Exception as error:  # such as one built for another NumPy
        notice(f"Numba can't be imported, so only the plain search is at hand ({error})")
        return False
    return True


@remembered
def build_id() -> str:
    """A hash of all that the machine code depends on.

    Numba's own cache misses a change to a function that a kernel calls, so this covers every file
    of the engine, in any folder. It covers the core too, which sets the sizes and reads the words.
    """
    from importlib.metadata import version

    digest, package = hashlib.sha256(), Path(__file__).parents[1]
    for path in sorted([*package.glob("engine/**/*.py"), *package.glob("core/**/*.py")]):
        digest.update(path.read_bytes())
    tools = (sys.version, platform.machine(), version("numba"), version("numpy"))
    digest.update(repr((tools, os.environ.get("NUMBA_BOUNDSCHECK", "0"))).encode())
    return digest.hexdigest()


@remembered
def is_compiled() -> bool:
    """Has the search been compiled, here or into the cache, so that using it costs no wait?"""
    return is_available() and (_compiled_here or cache.read(_marker()) is not None)


def prepare(purpose: str) -> None:
    """Compile the search if it is not in the cache, or say that `purpose` can't be served."""
    global _compiled_here
    if not is_usable():
        raise CrosswordError(f"{purpose} needs the compiled engine, and Numba is not available")
    if not is_compiled():
        searches().compile_now()
        cache.write(_marker(), b"")
        cache.prune()
        _compiled_here = True
        is_compiled.cache_clear()


@remembered
def searches() -> ModuleType:
    """The module `engine.search`, imported on first use."""
    return import_module("crossword.engine.search")


def _marker() -> str:
    return cache.entry_name("compiled", build_id())
