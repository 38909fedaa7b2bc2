"""Checking, before a command's work starts, that it may and can write its results."""

import os
from argparse import Namespace

from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.core.rules_file import read_leave_file
from crossword.errors import CrosswordError, quoted
from crossword.files import FilePath, as_path, check_writable

_INPUTS = ("rules", "words", "leaves", "roster")


def check_outputs(options: Namespace, *files: FilePath | None, folder: FilePath = "") -> None:
    """Refuse files, or a folder of them, that can't be written or would replace something.

    `--force` allows a file that exists, or a folder that is not empty, but never an input.
    """
    paths = [as_path(path) for path in (*files, folder) if path]
    for path in paths:
        if path.suffix.lower() in (".ipynb", ".py", ".zip"):
            raise CrosswordError(f"{path} is named as code or a zip, so choose another name")
        if [each.resolve() for each in paths].count(path.resolve()) > 1:
            raise CrosswordError(f"{path} is given for two results, so choose another name for one")
        for option in _INPUTS:
            if _is_same_file(path, getattr(options, option, None)):
                raise CrosswordError(f"{path} is also given as --{option}, so choose another name")
        is_the_folder = bool(folder) and path == as_path(folder)
        if is_the_folder and os.path.isfile(path):
            raise CrosswordError(f"{path} is a file, and these results need a folder")
        is_there = os.path.isdir(path) if is_the_folder else os.path.isfile(path)
        if is_there and not options.force and not (is_the_folder and not any(path.iterdir())):
            raise CrosswordError(f"{path} is already there: choose another name, or add --force")
        check_writable(path / "file" if is_the_folder and is_there else path)


def require_suffix(option: str, file: str | None, suffix: str) -> None:
    """Refuse a name of another kind, which may well be a game's that lost its place on the line."""
    if file is not None and as_path(file).suffix.lower() != suffix:
        raise CrosswordError(f"{option} needs a name that ends in {suffix}, not {quoted(file)}")


def check_not_read(rules: Rules, *files: FilePath | None, leaves: bool = True) -> None:
    """Refuse a file that the rules took their words from, or their `leaves` if those are used.

    A rules file or a kept list's name brings such a file with no path on the command line. Rules
    hold only its name and its content, so it is known by those.
    """
    for given in filter(None, files):
        for path in filter(os.path.isfile, {as_path(given), as_path(given).resolve()}):
            words, values = rules.words, rules.leaves if leaves else None
            if words is not None and words.name == path.name and words == Lexicon.load(path):
                raise CrosswordError(f"{given} is the word list in use, so choose another name")
            if values and values.name == path.name and values.data == read_leave_file(path).data:
                raise CrosswordError(f"{given} has the leaves in use, so choose another name")


def _is_same_file(path: FilePath, other: str | None) -> bool:
    if other is None or not (os.path.exists(path) and os.path.exists(as_path(other))):
        return False
    return os.path.samefile(path, as_path(other))
