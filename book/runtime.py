"""The Python that runs in the browser: Pyodide, with every package that a lesson needs."""

import gzip
import hashlib
import json
import shutil
import sys
import zipfile
from fnmatch import fnmatchcase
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
LOADER = "loader.mjs"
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
_NUMPY = "numpy==2.6.0"  # the locked releases have no wheel for Pyodide
_FOR_A_SERVER = "*.data/data/*"  # JupyterLab extensions and manual pages


def write_runtime(folder: Path, scratch: Path) -> dict[str, Any]:
    """Fill `folder` with Pyodide and the packages, and return the options for its loader.

    Pyodide's lock file lists hundreds of packages on another host. Ours lists only what is here.
    """
    pyodide = npm_package("pyodide", PYODIDE_VERSION, scratch)
    lock = json.loads((pyodide / LOCK).read_bytes())
    folder.mkdir(parents=True)
    for name in _INTERPRETER:
        shutil.copy(pyodide / name, folder)
    shutil.copy(BROWSER_FILES / LOADER, folder)
    _download(_requirements(lock["packages"]), "any", folder)
    _write_numpy_wheel(f"pyemscripten_{lock['info']['abi_version']}_wasm32", folder, scratch)
    _copy_kernel_wheels(folder)
    _write_our_wheel(folder, scratch)
    packages = [name for name in _write_lock(folder, lock["info"]) if name != "numpy"]
    run(node_program("node"), BROWSER_FILES / "precompile.mjs", folder=folder)
    [numpy] = folder.glob("numpy-*.whl")
    archive = _merge_wheels(sorted(set(folder.glob("*.whl")) - {numpy}), folder / "packages.bin")
    # A browser may have kept an older build of a file, so each is named by its contents.
    name, number, tags = numpy.name.split("-", 2)
    numpy.rename(folder / f"{name}-{number}-0{_sha256(numpy)[:8]}-{tags}")
    archive = archive.rename(archive.with_stem(f"packages-{_sha256(archive)[:8]}"))
    _write_lock(folder, lock["info"])
    return {"packages": packages, "archive": archive.name}


def _requirements(locked: dict[str, Any]) -> list[str]:
    versions = {name: version(name) for name in _COURSE_NEEDS}
    waiting = list(_KERNEL_NEEDS)
    while waiting:
        name = canonicalize_name(waiting.pop())
        versions[name] = locked[name]["version"]
        waiting += locked[name]["depends"]
    return [f"{name}=={number}" for name, number in versions.items()]


def _download(requirements: list[str], platform: str, folder: Path) -> None:
    target = [f"--platform={platform}", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    options = ["--no-deps", "--only-binary=:all:", *target]
    run_module("pip", "download", *options, *requirements, folder=folder)


def _write_numpy_wheel(platform: str, folder: Path, scratch: Path) -> None:
    """NumPy without its own tests, which are a third of it, or what only a C compiler could use."""
    _download([_NUMPY], platform, scratch)
    [whole] = scratch.glob("numpy-*.whl")
    _copy_wheel(whole, folder, without=["*/tests/*", "*.h", "*.a", "*.c"])


def _copy_kernel_wheels(folder: Path) -> None:
    extension = Path(sys.prefix, "share/jupyter/labextensions", PYODIDE_KERNEL_NPM_NAME)
    for name in _KERNEL_WHEELS:
        [wheel] = extension.glob(f"static/pypi/{name}-*.whl")
        shutil.copy(wheel, folder)


def _write_our_wheel(folder: Path, scratch: Path) -> None:
    """The package without its notebooks and manual, which would give students the solutions."""
    run_module("hatchling", "build", "--target=wheel", f"--directory={scratch}", folder=ROOT)
    [whole] = scratch.glob("crossword*.whl")
    _copy_wheel(whole, folder, without=["crossword/notebooks/*", "crossword/docs/*"])
    with zipfile.ZipFile(folder / whole.name, "a") as wheel:
        for module in sorted(BROWSER_FILES.glob("modules/*.py")):
            wheel.writestr(zipfile.ZipInfo(module.name), module.read_bytes())


def _copy_wheel(whole: Path, folder: Path, *, without: list[str]) -> None:
    with zipfile.ZipFile(whole) as old, zipfile.ZipFile(folder / whole.name, "w") as new:
        for member in old.infolist():
            if not any(fnmatchcase(member.filename, pattern) for pattern in without):
                new.writestr(member, old.read(member))


def _merge_wheels(wheels: list[Path], archive: Path) -> Path:
    """Replace the wheels by one gzip file: a line of JSON with names and sizes, then the bytes.

    It isn't named `.gz`, since some servers would have the browser unpack that unasked.
    """
    files: dict[str, bytes] = {}
    for path in wheels:
        with zipfile.ZipFile(path) as wheel:
            for name in sorted(wheel.namelist()):
                if not name.endswith("/") and not fnmatchcase(name, _FOR_A_SERVER):
                    files[name] = wheel.read(name)
        path.unlink()
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    archive.write_bytes(gzip.compress(b"".join([f"{index}\n".encode(), *files.values()]), mtime=0))
    return archive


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
        "depends": [],
        "imports": [],
    }


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
