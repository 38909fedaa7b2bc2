"""The Python that runs in the browser: Pyodide, with every package that a lesson needs."""

import hashlib
import json
import shutil
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import canonicalize_name, parse_wheel_filename

from book.programs import BROWSER_FILES, ROOT, node_program, npm_package, run, run_module

LOCK = "pyodide-lock.json"
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide_kernel")
_KERNEL_NEEDS = ("ipython", "jedi", "micropip")
# These take this environment's versions, which the widgets' JavaScript also comes from.
_COURSE_NEEDS = (
    "anywidget",
    "chardet",
    "cloudpickle",
    "comm",
    "ipywidgets",
    "platformdirs",
    "psygnal",
    "tqdm",
    "typing-extensions",
)


def write_runtime(folder: Path, scratch: Path) -> list[str]:
    """Fill `folder` with Pyodide and the wheels, and return the names of their packages.

    Pyodide's lock file lists hundreds of packages on another host. Ours lists only what is here.
    """
    pyodide = npm_package("pyodide", PYODIDE_VERSION, scratch)
    lock = json.loads((pyodide / LOCK).read_bytes())
    folder.mkdir(parents=True)
    for name in _INTERPRETER:
        shutil.copy(pyodide / name, folder)
    _download(_requirements(lock["packages"]), folder)
    _copy_kernel_wheels(folder)
    _write_our_wheel(folder, scratch)
    _write_lock(folder, lock["info"])
    run(node_program("node"), BROWSER_FILES / "precompile.mjs", folder=folder)
    (folder / "pyodide.mjs").rename(folder / "pyodide-original.mjs")
    shutil.copy(BROWSER_FILES / "pyodide.mjs", folder)
    for wheel in list(folder.glob("*.whl")):
        # A browser may have kept an older build of a wheel, which Pyodide would refuse.
        name, number, tags = wheel.name.split("-", 2)
        wheel.rename(folder / f"{name}-{number}-0{_sha256(wheel)[:8]}-{tags}")
    return _write_lock(folder, lock["info"])


def _requirements(locked: dict[str, Any]) -> list[str]:
    versions = {name: version(name) for name in _COURSE_NEEDS}
    waiting = list(_KERNEL_NEEDS)
    while waiting:
        name = canonicalize_name(waiting.pop())
        versions[name] = locked[name]["version"]
        waiting += locked[name]["depends"]
    return [f"{name}=={number}" for name, number in versions.items()]


def _download(requirements: list[str], folder: Path) -> None:
    pure = ["--only-binary=:all:", "--platform=any", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    run_module("pip", "download", "--no-deps", *pure, *requirements, folder=folder)


def _copy_kernel_wheels(folder: Path) -> None:
    extension = Path(sys.prefix, "share/jupyter/labextensions", PYODIDE_KERNEL_NPM_NAME)
    for name in _KERNEL_WHEELS:
        [wheel] = extension.glob(f"static/pypi/{name}-*.whl")
        shutil.copy(wheel, folder)


def _write_our_wheel(folder: Path, scratch: Path) -> None:
    """The package without its notebooks and manual, which would give students the solutions."""
    run_module("hatchling", "build", "--target=wheel", f"--directory={scratch}", folder=ROOT)
    [whole] = scratch.glob("*.whl")
    with zipfile.ZipFile(whole) as old, zipfile.ZipFile(folder / whole.name, "w") as new:
        for member in old.infolist():
            if not member.filename.startswith(("crossword/notebooks/", "crossword/docs/")):
                new.writestr(member, old.read(member))


def _write_lock(folder: Path, info: dict[str, str]) -> list[str]:
    packages = {entry["name"]: entry for entry in map(_entry, sorted(folder.glob("*.whl")))}
    (folder / LOCK).write_text(json.dumps({"info": info, "packages": packages}), encoding="utf-8")
    return list(packages)


def _entry(wheel: Path) -> dict[str, Any]:
    name, number, _, _ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(number),
        "file_name": wheel.name,
        "sha256": _sha256(wheel),
        "package_type": "package",
        "install_dir": "site",
        "depends": [],  # all are loaded at the start
        "imports": [],
    }


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
