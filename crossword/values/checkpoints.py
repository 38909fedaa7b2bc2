"""The file in which a training run keeps how far it has got, so as to carry on after a break."""

import json
import os
import time
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from crossword import cache
from crossword.engine import Numbers
from crossword.errors import CrosswordError
from crossword.files import FilePath, as_path, replacing

VERSION = 1
SECONDS_BETWEEN_SAVES = 30
_DAMAGED = OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error


class CheckpointFile:
    """A file of JSON facts and of arrays. It is resumed only by a run with the same `run`."""

    def __init__(self, path: FilePath | None, *run: object) -> None:
        self._path = None if path is None else as_path(path)
        self._run, self._saved_at = cache.entry_name("run", VERSION, *run), time.monotonic()

    @property
    def is_due(self) -> bool:
        """Is it time to save again?"""
        return time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES

    def save(self, *facts: object, **arrays: Numbers) -> None:
        """Write the file, if there is to be one."""
        self._saved_at = time.monotonic()
        if self._path is not None:
            with replacing(self._path) as file:
                np.savez(file, facts=json.dumps([VERSION, self._run, *facts]).encode(), **arrays)

    def resume(self, take: Callable[[list[Any], Mapping[str, Numbers]], None]) -> bool:
        """If there is a file, pass its facts and arrays to `take`."""
        if self._path is None or not os.path.exists(self._path):
            return False
        problem = "it is from a run with other rules or options; repeat those, or delete it"
        try:
            with np.load(self._path) as saved:
                _, run, *facts = json.loads(saved["facts"].item())
                if run == self._run:
                    take(facts, saved)
                    return True
        except _DAMAGED:
            problem = "it is damaged, or is no checkpoint; delete it to start again"
        raise CrosswordError(f"{self._path}: {problem}")
