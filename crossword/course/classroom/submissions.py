"""The files that a class hands in, from a folder or a zip, and whose each one is.

A zip is read where it lies, so no name in it can choose where a file goes.
"""

import io
import json
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from crossword.course.classroom.documents import is_a_safe_name
from crossword.course.player.parts import FILE_NAME, VALUES_NAME
from crossword.errors import CrosswordError, located
from crossword.files import MEGABYTE, FilePath, as_path, decode, read_bytes

MOST_FILES = 5000
MOST_BYTES = 1000 * MEGABYTE  # in all the zips, once unpacked
LARGEST_FILE = 50 * MEGABYTE
_DEEPEST_ZIP = 3  # a student's zip, in the site's zip, in the teacher's

# What programs leave beside people's files: hidden files, caches, thumbnails and a Mac's forks.
_LITTER = re.compile(r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]*_?(?P<own>.*)")
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_LATE|_late)?_(?P<id>\d+)_(?P<file>\d+_|(?=(?:text|link)\.html$))(?P<own>.+)"
)
_VALUES = re.compile(r".*my_values.*\.json(\.txt)?", re.IGNORECASE)
_RECORDS = re.compile(r".*(my_player_history.*\.txt|_exam[\d ()-]*\.json)", re.IGNORECASE)
# What Canvas adds to a file that is handed in again, a browser to a second download, and Notepad.
_ADDED_TO_A_NAME = re.compile(r"(-\d+| ?\(\d+\))+(?=\.[^/]+$)|(?<=\.py)\.txt$")
_DEFINES_A_STRATEGY = re.compile(
    r"^(def strategy\b|strategy *[:=]|from .* strategy\b)", re.MULTILINE
)


@dataclass(frozen=True)
class Submission:
    """One file. `name` is its path inside what was handed in, and `read` may refuse."""

    name: str
    read: Callable[[], bytes]
    path: Path | None = None  # unless it is in a zip
    student: str = ""
    from_a_site: bool = False
    own_path: str = ""  # `name` without the class's folder, or what a site put in front

    @property
    def own_name(self) -> str:
        """Its name without any folder, or what a site put in front."""
        return self.own_path.rpartition("/")[2]

    @property
    def is_python(self) -> bool:
        """Is it named as a Python file, perhaps with the ending that Notepad adds?"""
        return self.name.lower().removesuffix(".txt").endswith(".py")

    @property
    def is_kept_beside_a_player(self) -> bool:
        """Is it a player's values, its history or its exam results, which the course writes?"""
        return _is_values(self) or bool(_RECORDS.fullmatch(self.own_name))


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
                found = list(islice(_in_folder(root, ours), MOST_FILES + 1))
                zips.count(len(found), 0)
            elif not root.exists():
                raise CrosswordError("there is no such folder or zip")
            elif zipfile.is_zipfile(root) or root.suffix.lower() == ".zip":
                found = zips.members(root, "")
            else:
                found = [_on_disk(root, root.name)]
            if not (files := [each for file in found for each in zips.opened(file, 1)]):
                raise CrosswordError("it has no files in it")
        yield _with_students(sorted(files, key=lambda file: file.name))


def _in_folder(root: Path, ours: Collection[Path]) -> Iterator[Submission]:
    left_out = {os.path.realpath(path) for path in ours}

    def wanted(path: Path) -> bool:
        return not _LITTER.fullmatch(path.name) and os.path.realpath(path) not in left_out

    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if wanted(Path(folder, name))]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for path in filter(wanted, (Path(folder, name) for name in [*files, *links])):
            yield _on_disk(path, path.relative_to(root).as_posix())


def _on_disk(path: Path, name: str) -> Submission:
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
            on_disk = file.path and file.path.is_file() and file.path
            members = self.members(on_disk or io.BytesIO(file.read()), f"{file.name}/")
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
            if not any(map(_LITTER.fullmatch, name.split("/")))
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
    # Canvas numbers each file, which tells its names from the likes of lab_1_2027_ann.ipynb.
    on_canvas = list(filter(None, map(_CANVAS.fullmatch, {path[0] for path in paths})))
    is_canvas = len({each.group("id", "file") for each in on_canvas}) == len(on_canvas)
    sites = [_MOODLE, _CANVAS] if is_canvas else [_MOODLE]
    return [_with_student(file, path, sites) for file, path in zip(files, paths, strict=True)]


def _is_a_wrapper(paths: list[tuple[str, ...]]) -> bool:
    """Is the one folder that holds everything the class's, and not one student's?"""
    if _MOODLE.fullmatch(paths[0][0]) or _CANVAS.fullmatch(paths[0][0]):
        return False
    has_a_player = any(path[1:] == ("my_player.py",) for path in paths)
    return len(paths) > 1 and not has_a_player


def _with_student(
    file: Submission, path: tuple[str, ...], sites: list[re.Pattern[str]]
) -> Submission:
    file = replace(file, own_path="/".join(path))
    if site := next(filter(None, (each.fullmatch(path[0]) for each in sites)), None):
        own = "/".join(filter(None, [site["own"], *path[1:]]))
        student = f"{site['name']} ({site['id']})"
        return replace(file, student=student, from_a_site=True, own_path=own)
    folders = list(takewhile(lambda part: not part.lower().endswith(".zip"), path[:-1]))
    return replace(file, student="/".join(folders) or PurePosixPath(path[0]).stem)


def copy_own_files(file: Submission, files: list[Submission], folder: Path) -> Path:
    """Make `folder` a copy of the one that `file` was in for its student. Returns the file's copy.

    A file whose name has gained a number, as in `helpers-1.py`, is there under both names.
    """
    name = file.own_name if _is_safe(file.own_name) else f"work{PurePosixPath(file.name).suffix}"
    own = _own_files(file, files) | {name: file}
    for path in sorted(own, key=lambda path: (len(path), path), reverse=True):  # the latest first
        own.setdefault(_ADDED_TO_A_NAME.sub("", path), own[path])
    for each in [*own.values(), *(each for each in files if each.student == file.student)]:
        if _is_a_player(each):  # under another name, or outside a zip that has the notebook
            own.setdefault(FILE_NAME, each)
    player = file if _is_a_player(file) else own.get(FILE_NAME, file)
    for each in (player, file) if file.is_python else (file, player):  # the last counts
        if values := _values_of(each, files):
            own[VALUES_NAME] = values
    for path, each in own.items():
        is_a_link = each is not file and each.path is not None and each.path.is_symlink()
        if all(map(_is_safe, path.split("/"))) and not is_a_link:
            with suppress(CrosswordError, OSError, ValueError):  # the code will say if it needs it
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(each.read())
    return folder / name


def work_among(files: list[Submission]) -> list[Submission]:
    """The files but for those kept beside a player, unless their student has sent nothing else."""
    students = {file.student for file in files if not file.is_kept_beside_a_player}
    return [
        file
        for file in files
        if not file.is_kept_beside_a_player
        or not (file.student in students or (students and _is_loose(file)))
    ]


def lacks_its_values(file: Submission, files: list[Submission]) -> bool:
    """Does its code read learned values that were not handed in with it?"""
    is_named = VALUES_NAME in _text(file)
    return is_named and not (_values_of(file, files) or VALUES_NAME in _own_files(file, files))


def files_used_by(file: Submission, files: list[Submission]) -> list[Submission]:
    """The helpers and data that a file's code names, among its student's files."""
    return [
        each for each in _named_by(file, _own_files(file, files)).values() if not _is_work(each)
    ]


def _is_safe(name: str) -> bool:
    return is_a_safe_name(name) if sys.platform == "win32" else name not in ("", ".", "..")


def _own_files(file: Submission, files: list[Submission]) -> dict[str, Submission]:
    """The same student's files in the file's folder and below, by their paths from there."""
    here = file.own_path.removesuffix(file.own_name)
    if files == [file] and file.path and not here and not file.from_a_site:
        files = _named_beside(file, file.path.absolute().parent)
        if file.is_python:  # such as a teacher's bot, which may build on another
            return {each.own_path: each for each in files}
    nearby = {
        each.own_path.removeprefix(here): each
        for each in files
        if each.own_path.startswith(here) and each != file
        if (each.student == file.student if file.from_a_site else not each.from_a_site)
    }
    if file.from_a_site or ".zip/" in here.lower():
        return nearby
    # Without a site's names, other students' work may be here too: loose, or in folders.
    others = {
        path.partition("/")[0]
        for path, each in nearby.items()
        if _is_work(each) and ("/" in path or not each.is_python or not here)
        if file.is_python or _ADDED_TO_A_NAME.sub("", path) != FILE_NAME
    }
    nearby = {path: each for path, each in nearby.items() if path.partition("/")[0] not in others}
    if not others or here:
        return nearby
    # Every player names its values alike, so its code can't say which of these are its own.
    return _named_by(file, {path: each for path, each in nearby.items() if not _is_values(each)})


def _values_of(file: Submission, files: list[Submission]) -> Submission | None:
    """The learned values that were handed in with a player, under whatever name they now have."""
    is_loose = _is_loose(file)
    near = [e for e in files if e.student == file.student or (is_loose and _is_loose(e))]
    if not (values := [each for each in near if _is_values(each)]):
        return None
    rivals = [e for e in near if e != file and _is_work(e) and (e.is_python or not file.is_python)]
    paired = [each for each in values if _tag(each) == _tag(file)]
    unnamed = [each for each in values if _has_its_first_name(each)]
    if file.from_a_site or not (is_loose or rivals):
        theirs = values
    elif not (is_loose and rivals):
        theirs = paired + unnamed
    else:
        # A browser numbers files as they come, so one missing file would pair the rest wrongly.
        players = {_tag(each) for each in [file, *rivals] if _has_its_first_name(each)}
        is_in_doubt = _has_its_first_name(file) and players != set(map(_tag, unnamed))
        theirs = [] if is_in_doubt else paired

    def nearest_and_latest(each: Submission) -> tuple[object, ...]:
        is_beside = PurePosixPath(each.own_path).parent == PurePosixPath(file.own_path).parent
        return is_beside, each in paired, len(each.own_name), each.own_name

    return max(theirs, key=nearest_and_latest, default=None)


def _tag(file: Submission) -> str:
    """What its name has beyond the course's own: `ann`, for `Ann_my_values.json` and `ann.py`."""
    return re.sub(r"my_player|my_values|\.\w+(\.txt)?$|[\W_]", "", file.own_name.lower())


def _has_its_first_name(file: Submission) -> bool:
    return _ADDED_TO_A_NAME.sub("", file.own_name.removesuffix(".txt")) in (FILE_NAME, VALUES_NAME)


def _is_loose(file: Submission) -> bool:
    return not file.from_a_site and "/" not in file.own_path


def _is_values(file: Submission) -> bool:
    return bool(_VALUES.fullmatch(file.own_name))


def _is_a_player(file: Submission) -> bool:
    return file.is_python and "my_player" in file.own_name


def _is_work(file: Submission) -> bool:
    """Is it a notebook, a player or a tournament entry, and so not just a helper or data?"""
    if file.is_python:
        return _is_a_player(file) or bool(_DEFINES_A_STRATEGY.search(_text(file)))
    return ".ipynb" in file.own_name.lower()


def _named_beside(file: Submission, folder: Path) -> list[Submission]:
    """The files that a notebook which was given alone names, since its folder may hold anything."""
    beside = {
        path.name: _on_disk(path, path.name)
        for path in folder.iterdir()
        if not _LITTER.fullmatch(path.name) and not path.is_symlink()
    }
    found: list[Submission] = []
    for name, each in _named_by(file, beside).items():
        if (folder / name).is_dir():
            inside = islice(_in_folder(folder / name, ()), MOST_FILES)
            found += [replace(one, own_path=f"{name}/{one.name}") for one in inside]
        elif name != file.name:
            found.append(replace(each, own_path=name))
    return found


def _named_by(file: Submission, files: dict[str, Submission]) -> dict[str, Submission]:
    """Those files that this one's code names, or that the modules among them name in turn."""
    named: dict[str, Submission] = {}
    texts = [_text(file), repr(FILE_NAME), repr(VALUES_NAME)]
    for text in texts:
        for path, each in files.items():
            name = re.escape(_ADDED_TO_A_NAME.sub("", top := path.partition("/")[0]))
            module = name.removesuffix(r"\.py")
            pattern = rf"""(['"/]|%run )({name}|{re.escape(top)})(?![\w .-])"""
            pattern += rf"|\b(from|import) ([\w ]+, *)*{module}\b"
            if path not in named and re.search(pattern, text):
                named[path] = each
                texts += [_text(each)] if each.is_python else []
    return named


def _text(file: Submission) -> str:
    """A Python file's code, or a notebook's."""
    try:
        text = decode(file.read())
        if file.is_python:
            return text
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        return "\n".join("".join(cell["source"]) for cell in cells)
    except (CrosswordError, ValueError, LookupError, TypeError, RecursionError):
        return ""
