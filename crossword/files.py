"""Finding the shipped data, and reading and writing files safely."""

import glob
import gzip
import io
import os
import shutil
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from crossword.errors import CrosswordError, located, require_text

FilePath = str | os.PathLike[str]

MEGABYTE = 1 << 20
TEXT_LIMIT = MEGABYTE  # for a board, a rules file or a game
_GZIP_MARK = b"\x1f\x8b"


def shipped_folder(name: str) -> Path:
    """A folder that is inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def data_path(*parts: str) -> Path:
    """A shipped data file."""
    return shipped_folder("data").joinpath(*parts)


def shipped_text(*parts: str) -> str:
    """The text of a shipped data file. All of ours are UTF-8."""
    return plain_lines(unpacked(data_path(*parts).read_bytes(), 64 * MEGABYTE).decode())


def has_suffix(name: str, suffix: str) -> bool:
    """Is a file's name of this kind, whether or not it is zipped?"""
    return name.lower().removesuffix(".gz").endswith(suffix)


def shipped(folder: str, suffix: str) -> list[str]:
    """The names of the shipped files of one kind."""
    return sorted(path.stem for path in data_path(folder).glob(f"*{suffix}"))


def as_path(path: FilePath) -> Path:
    """A user's path, with `~` expanded."""
    if not isinstance(path, str | os.PathLike):
        raise CrosswordError(f"a path must be text or a Path, not {type(path).__name__}")
    if "\0" in str(path):
        raise CrosswordError(f"{str(path)!r} is not a path: it has a null character in it")
    return Path(os.path.expanduser(path))


def read_bytes(path: FilePath, limit: int = TEXT_LIMIT) -> bytes:
    """A file's content, unzipped if need be, and refused as soon as it passes `limit`."""
    path = as_path(path)
    with located(str(path)):
        try:
            with open(path, "rb") as file:
                _check_size(os.fstat(file.fileno()).st_size, limit)
                data = _read_up_to(file, limit)
        except (OSError, UnicodeError) as error:
            raise CrosswordError(f"can't read it ({_reason(error)})") from None
        return unpacked(data, limit)


def unpacked(data: bytes, limit: int = TEXT_LIMIT) -> bytes:
    """`data`, unzipped if it is gzip, and no longer than `limit`."""
    _check_size(len(data), limit)
    try:
        is_zipped = data.startswith(_GZIP_MARK)
        return _read_up_to(gzip.GzipFile(fileobj=io.BytesIO(data)), limit) if is_zipped else data
    except (OSError, EOFError, zlib.error) as error:
        raise CrosswordError(f"the gzip data is damaged ({error})") from None


def _read_up_to(file: io.BufferedIOBase, limit: int) -> bytes:
    """A file's content, read in pieces: `file.read(limit)` takes that much memory for any file."""
    with within_memory(), io.BytesIO() as content:
        while piece := file.read(MEGABYTE):
            _check_size(content.tell() + len(piece), limit)
            content.write(piece)
        return content.getvalue()


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise CrosswordError(f"it is larger than the limit of {limit // MEGABYTE} MB")


@contextmanager
def within_memory() -> Iterator[None]:
    """Refuse a file that is within our limits, if reading it uses up the memory."""
    try:
        yield
    except MemoryError as error:
        traceback.clear_frames(error.__traceback__)  # frees what was read
        raise CrosswordError("it is too large for the memory that this process may use") from None


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """A user's bytes as text, in Unicode or in this old code page."""
    import chardet  # slow to load

    likely = ["ascii", "utf-8", "utf-8-sig", "utf-16", code_page]
    with suppress(LookupError, ValueError):
        found = chardet.detect(
            data, include_encodings=likely, no_match_encoding=code_page, max_bytes=len(data) + 1
        )
        if "\0" not in (text := data.decode(found["encoding"] or "utf-8")):
            return plain_lines(text)
    raise CrosswordError(f"it is not text in UTF-8, UTF-16 or {code_page}; save it as UTF-8")


def plain_lines(text: str) -> str:
    """`text` with no byte-order mark, and every line ending in a plain newline."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def checked_text(name: str, text: object) -> str:
    """Text that a user passed in place of a file, held to a file's limit."""
    text = require_text(name, text)
    if len(text) > TEXT_LIMIT:
        raise CrosswordError(f"{name} is larger than the limit of {TEXT_LIMIT // MEGABYTE} MB")
    return plain_lines(text)


def read_text(path: FilePath) -> str:
    """The text of a small file."""
    data = read_bytes(path)
    with located(str(path)):
        return decode(data)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is whole."""
    target = Path(os.path.realpath(as_path(path)))
    _require_a_file(path, target)
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise CrosswordError(f"{path}: can't write it ({_reason(error)})") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: FilePath) -> None:
    """Refuse now, before some long work, a path that could not be written after it."""
    from tempfile import TemporaryFile  # slow to load

    target = Path(os.path.realpath(as_path(path)))
    _require_a_file(path, target)
    try:
        TemporaryFile(dir=target.parent).close()
        if target.exists():  # on Windows, a spreadsheet program locks what it has open
            open(target, "r+b").close()
        else:  # the name may be one that this disk refuses
            target.touch(exist_ok=False)
            target.unlink()
    except OSError as error:
        raise CrosswordError(f"{path}: can't write it ({_reason(error)})") from None


def _require_a_file(path: FilePath, target: Path) -> None:
    """Refuse to put a file in the place of a folder, a pipe or a device."""
    if os.path.exists(as_path(path)) and not os.path.isfile(target):
        kind = "a folder" if os.path.isdir(target) else "not an ordinary file"
        raise CrosswordError(f"{path}: can't write it (it is {kind})")


def make_folder(path: FilePath) -> None:
    """Make a folder, and any that it is in, unless it is there."""
    try:
        as_path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else _reason(error)
        raise CrosswordError(f"{path}: can't make the folder ({reason})") from None


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def files_named(given: list[str], suffix: str) -> list[str]:
    """The files that these paths name, each once. Windows leaves `*` for us to expand."""
    found: list[str] = []
    for name in given:
        if os.path.isdir(path := as_path(name)):
            inside = (each for each in sorted(path.rglob("*")) if has_suffix(each.name, suffix))
            found += (str(each) for each in inside if not _is_hidden(each.relative_to(path)))
        else:
            found += [name] if os.path.exists(path) else sorted(glob.glob(name)) or [name]
    return list({os.path.realpath(name): name for name in found}.values())


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)
