"""Which files go with a student's notebook or player: their modules, data and learned values."""

import json
import re
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath

from crossword.course.classroom.documents import is_a_safe_name
from crossword.course.classroom.submissions import (
    MOST_FILES,
    Submission,
    in_folder,
    is_litter,
    on_disk,
)
from crossword.course.player.parts import FILE_NAME, VALUES_NAME
from crossword.errors import CrosswordError
from crossword.files import decode

_VALUES = re.compile(r".*my_values.*\.json(\.txt)?", re.IGNORECASE)
_RECORDS = re.compile(r".*(my_player_history.*\.txt|_exam[\d ()-]*\.json)", re.IGNORECASE)
# What Canvas adds to a file that is handed in again, a browser to a second download, and Notepad.
_ADDED_TO_A_NAME = re.compile(r"(-\d+| ?\(\d+\))+(?=\.[^/]+$)|(?<=\.py)\.txt$")
_DEFINES_A_STRATEGY = re.compile(
    r"^(def strategy\b|strategy *[:=]|from .* strategy\b)", re.MULTILINE
)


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
    students = {file.student for file in files if not _is_kept_beside_a_player(file)}
    return [
        file
        for file in files
        if not _is_kept_beside_a_player(file)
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


def _is_kept_beside_a_player(file: Submission) -> bool:
    """Is it a player's values, its history or its exam results, which the course writes?"""
    return _is_values(file) or bool(_RECORDS.fullmatch(file.own_name))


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
        path.name: on_disk(path, path.name)
        for path in folder.iterdir()
        if not is_litter(path.name) and not path.is_symlink()
    }
    found: list[Submission] = []
    for name, each in _named_by(file, beside).items():
        if (folder / name).is_dir():
            inside = islice(in_folder(folder / name, ()), MOST_FILES)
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
