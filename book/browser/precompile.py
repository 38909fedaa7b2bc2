"""Add bytecode to Pyodide's archives for our modules, NumPy's, and those that every lesson loads.

A browser would otherwise compile them at each start, which is most of the wait.
"""

import importlib
import py_compile
import sys
from collections.abc import Callable
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

RUNTIME = Path("/runtime")
AT_THE_START = ("start_kernel", "anywidget", "crossword.course", "statistics")


def add_bytecode(archive: Path, installed_at: str, name_for: Callable[[str], str]) -> None:
    with ZipFile(archive, "a") as files:
        for name in files.namelist():
            path = f"{installed_at}/{name}"
            if name.endswith(".py") and (path in LOADED or name.startswith("crossword/")):
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                source = files.extract(name, "/tmp")
                py_compile.compile(source, "/tmp/code", path, True, invalidation_mode=unchecked)
                undated = ZipInfo(name_for(name))  # so the same wheel keeps its address
                files.writestr(undated, Path("/tmp/code").read_bytes(), ZIP_DEFLATED)


def loaded_files() -> set[str]:
    return {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}


for module in AT_THE_START:
    importlib.import_module(module)
LOADED = loaded_files()
importlib.import_module("numpy")
LOADED |= {path for path in loaded_files() if "/numpy/" in path}  # the rest would slow every start

[standard_library] = [place for place in sys.path if place.endswith(".zip")]
[packages] = [place for place in sys.path if place.endswith("site-packages")]
add_bytecode(RUNTIME / "python_stdlib.zip", standard_library, lambda name: f"{name}c")
for wheel in RUNTIME.glob("*.whl"):
    add_bytecode(wheel, packages, cache_from_source)
