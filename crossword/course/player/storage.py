"""The reader's file on the disk, and the history that keeps every version of a part."""

import io
import os
import re
import sys
import time
import tokenize
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from crossword.course.player.parts import FILE_NAME, starter
from crossword.errors import CrosswordError
from crossword.files import as_path, read_bytes, replacing

HISTORY_NAME = "my_player_history.txt"
SAVED, REPLACED, NOT_SAVED = "saved", "your edit, replaced", "correct, but not saved"
PASSED = "the whole file, which passed the exam"

_HEADING = "# Every version of your player's parts, oldest first. History format 1.\n"
_ENTRY = re.compile(r"^#{4} \d{4}-\d\d-\d\d \d\d:\d\d (.*)\n", re.MULTILINE)
_SECONDS_TO_WAIT = 10


@dataclass(frozen=True)
class Storage:
    """Where a player is kept."""

    path: Path

    @classmethod
    def here(cls) -> "Storage":
        """Beside the notebook, unless CROSSWORD_PLAYER names another file."""
        return cls(as_path(os.environ.get("CROSSWORD_PLAYER") or FILE_NAME).absolute())

    def read(self) -> bytes:
        """The file, or the one that a reader starts with if there is none yet."""
        data = read_bytes(self.path) if os.path.lexists(self.path) else b""
        return data if data.strip() else starter().encode()

    def write(self, source: str, *, instead_of: bytes) -> bool:
        """Write the file, unless something else has changed it since it was read."""
        encoding, _ = tokenize.detect_encoding(io.BytesIO(source.encode(errors="replace")).readline)
        encoding = "utf-8-sig" if instead_of.startswith(BOM_UTF8) else encoding
        try:
            with self._locked():
                if self.read() != instead_of:
                    return False
                data = source.encode(encoding)
                with replacing(self.path) as file:
                    file.write(data)
        except (OSError, UnicodeError) as error:
            raise CrosswordError(f"{FILE_NAME} can't be written ({error})") from None
        return True

    def entries(self, kind: str = SAVED) -> list[str]:
        """The code of this kind in the history, oldest first."""
        if not self._history.is_file():
            return []
        heading, *rest = _ENTRY.split(self._history.read_text("utf-8", "replace"))
        pairs = zip(rest[::2], rest[1::2], strict=True) if _HEADING.strip() in heading else ()
        return [code.strip() for each, code in pairs if each == kind]

    def remember(self, kind: str, code: str) -> None:
        """Add some code to the history. With no code, only make sure that it can be written."""
        is_new = code and [code.strip()] != self.entries(kind)[-1:]
        entry = f"\n#### {time.strftime('%Y-%m-%d %H:%M')} {kind}\n{code}\n" if is_new else ""
        try:
            with open(self._history, "a", encoding="utf-8") as file:
                file.write(("" if file.tell() else _HEADING) + entry)
        except OSError as error:
            raise CrosswordError(f"{HISTORY_NAME} can't be written ({error})") from None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep other notebooks from saving. The system frees this lock if its holder crashes."""
        if sys.platform == "emscripten":  # a browser has no such lock
            yield
        else:
            from filelock import FileLock

            with FileLock(self.path.with_name(f".{self.path.name}.lock"), _SECONDS_TO_WAIT):
                yield

    @property
    def _history(self) -> Path:
        return self.path.with_name(HISTORY_NAME)


def source_in(data: bytes, name: str = FILE_NAME) -> str:
    """A Python file's text, read as Python itself would read it."""
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        raise CrosswordError(f"{name} is not text that Python reads: save it as UTF-8") from None
