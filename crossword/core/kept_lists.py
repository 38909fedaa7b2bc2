"""The folder of the user's own word lists and their leaves, and what a list's name implies.

A list is known by its file's name without the suffixes, so `CSW21.kwg`, `CSW21.klv2` and
`csw21.leaves.txt` all belong to CSW21. A name is only ever compared with those in the folder: one
that comes from a game's record can't reach another file.
"""

import gzip
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from crossword.files import FilePath, as_path, has_suffix, shipped

GRAPHS = (".kwg", ".kbwg")

_SUFFIXES = re.compile(r"(\.leaves)?\.(kwg|kbwg|klv2|txt|csv|tsv|dic|lst)(\.gz)?$", re.IGNORECASE)
# A sheet of leaves has a blank tile, or a value below zero.
_LEAVES = re.compile(
    r'^\s*crossword leaves \d|^("?[A-Za-z?]{0,6}"?[,;\t] *)?"?-\d|^"?[A-Z]*\?[A-Z?]*"?[,;\t]',
    re.MULTILINE,
)
# So may a list of scored words. That has `word` in its header, or entries too long for a leave.
_WORD_HEADER = re.compile(r'(?i)(.*[,;\t])?"?word"?[,;\t]')
_LONG_WORD = re.compile(r'(?m)^"?([a-z]{7,}|[A-Z]{7,})"?[,;\t] *"?-?\d')
_TOURNAMENT_LISTS = {
    "catalan": "DISC2?",
    "dutch": r"DSW\d*",
    "english": r"(CEL|CSW|NSWL|NWL|OSPD|OSW|OTCWL|OWL|TWL)\d*",
    "french": r"(FRA|ODS)\d*",
    "german": r"(CGL|DEUTSCH)\d*|RD\d\d",
    "norwegian": r"NSF\d*",
    "polish": r"OSPS\d*",
    "spanish": r"FILE20\d\d|FISE\d*",
}


class KeptName(str):
    """The name of a kept list, even if a file in the current folder has the same one."""


def folder() -> Path:
    """`CROSSWORD_LISTS`, or else `lists` in the user's data folder."""
    if chosen := os.environ.get("CROSSWORD_LISTS"):
        return as_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("crossword-notebooks", appauthor=False) / "lists"


def name_of(path: FilePath) -> str:
    """The name of the list that a file belongs to, as it can stand in a CGP line."""
    return "_".join(_SUFFIXES.sub("", os.path.basename(path)).replace(";", " ").split())


def file_name(name: str, source: FilePath, *, leaves: bool) -> str:
    """What to call an unzipped copy of `source` in the folder, so that it belongs to `name`."""
    binary = (suffix for suffix in (*GRAPHS, ".klv2") if has_suffix(str(source), suffix))
    return name + next(binary, ".leaves.txt" if leaves else ".txt")


def is_same_name(one: str, other: str) -> bool:
    """Are these one list's names? Programs differ in case, and in writing NWL2018 or NWL18."""
    first, second = (re.sub(r"(?<=\D)20(\d\d)$", r"\1", name_of(n).lower()) for n in (one, other))
    return first == second


def language_of(name: str) -> str:
    """The language of a tournament list such as FRA24, or nothing if it is not one."""
    start = re.split("[^A-Z0-9]", name_of(name).upper())[0]
    return next((key for key, names in _TOURNAMENT_LISTS.items() if re.fullmatch(names, start)), "")


def holds_leaves(path: FilePath) -> bool:
    """Is this a file of leave values, and not a word list?"""
    name = os.path.basename(path)
    if has_suffix(name, ".klv2") or ".leaves." in name.lower():
        return True
    if any(has_suffix(name, suffix) for suffix in GRAPHS):
        return False
    with suppress(OSError, EOFError, zlib.error):  # the file's own reader will say what is wrong
        opened = gzip.open if name.lower().endswith(".gz") else open
        with opened(as_path(path), "rb") as file:
            start = re.sub(rb"[^\t\n\r -~]", b"", file.read(1 << 14))  # the signs are all ASCII
        text = start.decode()
        has_long_words = len(_LONG_WORD.findall(text)) > 2  # a row or two may be an average
        return bool(_LEAVES.search(text)) and not (_WORD_HEADER.match(text) or has_long_words)
    return False


def kept_files(name: str, *, leaves: bool = False) -> list[Path]:
    """The files of the word list called `name`, or of its leaves. The first is the one to use."""
    named = (path for path in _files() if is_same_name(path.name, name))
    return [path for path in named if holds_leaves(path) == leaves]


def find(source: object) -> Path | None:
    """The kept list that a user means by `source`, if that is a bare name and no file has it."""
    if not isinstance(source, str) or source.lower() in shipped("words", ".txt"):
        return None
    is_path = os.path.basename(source) != source or os.path.isfile(as_path(source))
    if (is_path or _SUFFIXES.search(source)) and not isinstance(source, KeptName):
        return None
    return next(iter(kept_files(source)), None)


def kept_names() -> list[str]:
    """The names of the word lists in the folder."""
    return sorted({name_of(path) for path in _files() if not holds_leaves(path)}, key=str.lower)


def _files() -> list[Path]:
    """The folder's lists and leaves. The binary ones come first, as they leave nothing in doubt."""
    try:
        paths = [path for path in folder().iterdir() if _SUFFIXES.search(path.name)]
    except OSError:
        return []
    files = (path for path in paths if path.is_file() and not path.name.startswith("."))
    return sorted(files, key=lambda path: (".k" not in path.name.lower(), path.name))
