"""The files that a class hands in, from a folder or a zip, and whose each one is.

A zip is read where it lies, so no name in it can choose where a file goes.
"""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from crossword.course.classroom.sites import (
    Named,
    Sender,
    is_one_senders,
    only_looks_hidden,
    read_names,
)
from crossword.errors import CrosswordError, located
from crossword.files import MEGABYTE, FilePath, as_path, read_bytes

MOST_FILES = 5000
MOST_BYTES = 1000 * MEGABYTE  # in all the zips, once unpacked
LARGEST_FILE = 50 * MEGABYTE
_DEEPEST_ZIP = 3  # a student's zip, in the site's zip, in the teacher's

# What programs leave beside people's files: hidden files, caches, thumbnails and a Mac's forks.
_LITTER = re.compile(r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")


@dataclass(frozen=True)
class Submission:
    """One file. `name` is its path inside what was handed in, and `read` may refuse."""

    name: str
    read: Callable[[], bytes]
    path: Path | None = None  # unless it is in a zip
    student: str = ""
    sender: Sender | None = None  # if a course site has said whose it is
    own_path: str = ""  # `name` without the class's folder, or what a site put in front

    @property
    def from_a_site(self) -> bool:
        """Did a course site name it?"""
        return self.sender is not None

    @property
    def own_name(self) -> str:
        """Its name without any folder, or what a site put in front."""
        return self.own_path.rpartition("/")[2]

    @property
    def is_python(self) -> bool:
        """Is it named as a Python file, perhaps with the ending that Notepad adds?"""
        return self.name.lower().removesuffix(".txt").endswith(".py")


@contextmanager
def open_submissions(
    source: FilePath, *, ours: Collection[Path] = ()
) -> Iterator[list[Submission]]:
    """Every file in a folder or a zip, in order of name, apart from our own results."""
    root = as_path(source)
    with ExitStack() as stack:
        zips = _Zips(stack)
        with located(str(source)):
            if root.is_dir():
                found = list(islice(in_folder(root, ours), MOST_FILES + 1))
                zips.count(len(found), 0)
            elif not root.exists():
                raise CrosswordError("there is no such folder or zip")
            elif zipfile.is_zipfile(root) or root.suffix.lower() == ".zip":
                found = zips.members(root, "")
            else:
                found = [on_disk(root, root.name)]
            if not (files := [each for file in found for each in zips.opened(file, 1)]):
                raise CrosswordError("it has no files in it")
        yield _with_students(sorted(files, key=lambda file: file.name))


def is_litter(name: str) -> bool:
    """Is this the name of a file or a folder that some program left?"""
    return bool(_LITTER.fullmatch(name)) and not only_looks_hidden(name)


def in_folder(root: Path, ours: Collection[Path]) -> Iterator[Submission]:
    """The files in a folder and below, but for litter and `ours`."""
    left_out = {os.path.realpath(path) for path in ours}

    def wanted(path: Path) -> bool:
        return not is_litter(path.name) and os.path.realpath(path) not in left_out

    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if wanted(Path(folder, name))]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for path in filter(wanted, (Path(folder, name) for name in [*files, *links])):
            yield on_disk(path, path.relative_to(root).as_posix())


def on_disk(path: Path, name: str) -> Submission:
    """A file that is not in a zip."""

    def read() -> bytes:
        if not path.is_file():  # reading a pipe would wait for ever
            raise CrosswordError("it is not an ordinary file")
        try:
            return read_bytes(path, LARGEST_FILE)
        except CrosswordError as error:
            raise CrosswordError(str(error).removeprefix(f"{path}: ")) from None

    return Submission(name, read, path)


class _Zips:
    """Opens zips, and keeps all of them together within the limits."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._files, self._bytes = stack, 0, 0

    def count(self, files: int, size: int) -> None:
        if self._files + files > MOST_FILES:
            raise CrosswordError(f"it passes the limit of {MOST_FILES:,} files")
        if self._bytes + size > MOST_BYTES:
            raise CrosswordError(f"unpacked, it passes the limit of {MOST_BYTES // MEGABYTE:,} MB")
        self._files, self._bytes = self._files + files, self._bytes + size

    def opened(self, file: Submission, depth: int) -> list[Submission]:
        """The file itself; or what is in it, if it is a zip. A bad zip costs only its own row."""
        if not file.name.lower().endswith(".zip"):
            return [file]
        try:
            if depth > _DEEPEST_ZIP:
                raise CrosswordError(f"it is inside {_DEEPEST_ZIP} other zips, which is too many")
            path = file.path and file.path.is_file() and file.path
            members = self.members(path or io.BytesIO(file.read()), f"{file.name}/")
            if not members:
                raise CrosswordError("the zip has no files in it")
        except CrosswordError as error:
            return [replace(file, read=partial(_refuse, str(error)))]
        return [each for member in members for each in self.opened(member, depth + 1)]

    def members(self, file: Path | IO[bytes], prefix: str) -> list[Submission]:
        with _reading_a_zip():
            archive = self._stack.enter_context(zipfile.ZipFile(file))
        entries = [(each.filename.replace("\\", "/"), each) for each in archive.infolist()]
        entries = [(name, each) for name, each in entries if not name.endswith("/")]
        self.count(len(entries), sum(each.file_size for _, each in entries))
        return [
            Submission(prefix + name, partial(_read_member, archive, each))
            for name, each in entries
            if not any(map(is_litter, name.split("/")))
        ]


def _read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > LARGEST_FILE:
        raise CrosswordError(f"it is larger than the limit of {LARGEST_FILE // MEGABYTE} MB")
    if entry.flag_bits & 1:
        raise CrosswordError("the zip has a password")
    # Python unpacks the other methods with no bound, whatever size the zip declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CrosswordError("the zip is packed by an unusual method; unpack it yourself first")
    with _reading_a_zip(), archive.open(entry) as file:
        return file.read(entry.file_size + 1)


@contextmanager
def _reading_a_zip() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError) as error:
        raise CrosswordError(f"the zip can't be read ({error})") from None


def _refuse(reason: str) -> bytes:
    raise CrosswordError(reason)


def _with_students(files: list[Submission]) -> list[Submission]:
    """The files with their students: from a site's names, or else the folder or the file's name."""
    paths = [PurePosixPath(file.name).parts or ("",) for file in files]
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths) and _is_a_wrapper(paths):
        paths = [path[1:] for path in paths]
    folders: dict[tuple[str, ...], dict[str, Callable[[], bytes]]] = {}
    for file, path in zip(files, paths, strict=True):
        for depth, name in enumerate(path):
            folders.setdefault(path[:depth], {})[name] = file.read
    named = {path: read_names(folder, is_the_top=not path) for path, folder in folders.items()}
    return [_with_student(file, path, named) for file, path in zip(files, paths, strict=True)]


def _is_a_wrapper(paths: list[tuple[str, ...]]) -> bool:
    """Is the one folder that holds everything the class's, and not one student's?"""
    has_a_player = any(path[1:] == ("my_player.py",) for path in paths)
    return len(paths) > 1 and not has_a_player and not is_one_senders(paths[0][0])


def _with_student(
    file: Submission, path: tuple[str, ...], named: dict[tuple[str, ...], Named]
) -> Submission:
    for depth, name in enumerate(path):  # the outermost name counts: a student chose the others
        if found := named[path[:depth]].get(name):
            sender, own = found
            own = "/".join(filter(None, [own, *path[depth + 1 :]]))
            return replace(file, student=str(sender), sender=sender, own_path=own)
    folders = list(takewhile(lambda part: not part.lower().endswith(".zip"), path[:-1]))
    student = "/".join(folders) or PurePosixPath(path[0]).stem
    return replace(file, student=student, own_path="/".join(path))
