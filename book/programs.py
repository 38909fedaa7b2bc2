"""Running the programs that build the site, and getting packages from npm."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from crossword.errors import CrosswordError

ROOT = Path(__file__).resolve().parent.parent
BROWSER_FILES = ROOT / "book" / "browser"


def run(*command: object, folder: Path, settings: Mapping[str, str] = {}) -> str:
    """What a program printed. That is shown only if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        cwd=folder,
        env={**os.environ, **settings},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise CrosswordError(f"this step failed: {' '.join(words)}\n{done.stdout}{done.stderr}")
    return done.stdout


def run_module(*command: object, folder: Path, settings: Mapping[str, str] = {}) -> str:
    """Run a program of this Python environment."""
    return run(sys.executable, "-m", *command, folder=folder, settings=settings)


def node_program(name: str) -> str:
    """The path of node or npm."""
    if found := shutil.which(name):
        return found
    raise CrosswordError(f"building the site needs {name}: install Node.js and npm")


def npm_package(name: str, version: str, scratch: Path) -> Path:
    """The folder of a package's files. None of its scripts is run."""
    options = ["--ignore-scripts", "--no-audit", "--prefix", "."]
    run(node_program("npm"), "install", *options, f"{name}@{version}", folder=scratch)
    return scratch / "node_modules" / name
