"""Open, test or publish the course, on any system, setting up .venv first if need be.

It uses only the standard library, since it runs before anything is installed.
"""

import argparse
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "requirements.lock"
PIP_INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
FIRST_LESSON = "--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb"
COMMANDS = """commands:
  lab [OPTION ...]     open the first lesson, passing any options to JupyterLab
  test [NOTEBOOK ...]  run the tests, and check the outputs of these notebooks, or of all
  site [FOLDER] [--students]
                       write the book that runs in a browser, which needs Node.js and npm
  install [EXTRA ...]  only set up the environment, with any more extras of pyproject.toml
  lock [--upgrade]     make requirements.lock fit pyproject.toml, or move it to the newest releases
"""


def run(*command: object, **variables: str) -> None:
    """Run a step from the top of the repository, and stop with its status if it fails."""
    # Ctrl-C reaches the step too, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    words = [str(part) for part in command]
    with subprocess.Popen(words, cwd=ROOT, env={**os.environ, **variables}) as step:
        signal.signal(signal.SIGTERM, lambda *_: step.terminate())
    if step.returncode:
        sys.exit(step.returncode if step.returncode > 0 else 128 - step.returncode)


def environment(venv: Path) -> Path:
    """Return the environment's Python. It is made afresh until an install has succeeded."""
    if not any(venv.glob(".installed*")):
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit(
                "Python 3.11 or later is needed: run this with one, or try make PYTHON=python3.12"
            )
        run(sys.executable, "-m", "venv", venv)
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(venv: Path, extras: list[str]) -> Path:
    """Install the package and these extras at the locked versions, and return the Python."""
    python = environment(venv)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()).hexdigest()
    stamps = [venv / f".installed-{extra}" for extra in extras]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return python
    print(f"Installing into {venv.name}. This takes a few minutes.", flush=True)
    # Unlike an option, these lock the tools that build the package too. Newer pips read the second.
    locked = dict.fromkeys(["PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"], LOCK.as_uri())
    run(python, *PIP_INSTALL, "--editable", f".[{','.join(extras)}]", **locked)
    for stamp in stamps:
        stamp.write_text(wanted)
    return python


def lock(venv: Path, options: list[str]) -> None:
    """Write the lock. This installs only uv, since the old lock may no longer fit the package."""
    python = environment(venv)
    run(python, *PIP_INSTALL, "--constraint", LOCK.name, "uv")
    everywhere = ["--universal", "--python-version=3.11", "--all-extras", "pyproject.toml"]
    output = ["--quiet", "--no-annotate", f"--output-file={LOCK.name}"]
    header = "--custom-compile-command=python scripts/course.py lock"
    run(python, "-m", "uv", "pip", "compile", *everywhere, *output, header, *options)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0],
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--venv", default=".venv", help="another folder for the environment")
    parser.add_argument("command", choices=["lab", "test", "site", "install", "lock"])
    parser.add_argument("more", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    options = parser.parse_args()

    if options.command == "lock":
        lock(ROOT / options.venv, options.more)
        return
    more_extras = {"install": options.more, "site": ["site"]}.get(options.command, [])
    python = install(ROOT / options.venv, ["notebooks", "dask", "test", *more_extras])
    if options.command == "install":
        return
    if options.command == "site":
        run(python, "-m", "book", *options.more)
        return
    run(python, "scripts/compile_engine.py")
    if options.command == "lab":
        # Jupyter refuses to run as root, as in a container, unless it is told to.
        root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        run(python, "-m", "jupyterlab", "--ip=127.0.0.1", *root, FIRST_LESSON, *options.more)
    else:
        pytest = [python, "-m", "pytest", "-q", "-n", "2"]
        run(*pytest, "--dist", "worksteal")
        notebooks = options.more or ["notebooks"]
        run(*pytest, "--dist", "loadscope", "--nbval", "--nbval-current-env", *notebooks)


if __name__ == "__main__":
    main()
