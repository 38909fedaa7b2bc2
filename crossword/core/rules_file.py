"""Reading a rules file, and naming the key of any mistake in it."""

import codecs
import os
import re
import tomllib
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from crossword.core import kept_lists
from crossword.core.alphabet import BLANK, Alphabet, in_capitals
from crossword.core.layout import MAX_SIDE, PREMIUMS, Layout, Square, mirror
from crossword.core.tiles import MAX_BLANKS, MAX_LETTERS, MAX_TILES, TileSet
from crossword.errors import (
    CrosswordError,
    located,
    quoted,
    require_text,
    true_or_false,
    whole_number,
)
from crossword.files import MEGABYTE, FilePath, as_path, decode, read_bytes, shipped, shipped_text

VERSION = 1
MAX_VALUE = 100
MAX_LEAVES_BYTES = 64 * MEGABYTE

Table = dict[str, Any]

_BACKSLASHES = r"a path with backslashes goes in single quotes, as in words = 'C:\lists\mine.txt'"
SETTINGS: Table = {
    "rack_size": 7,
    "bingo": 50,
    "exchange_minimum": 7,
    "scoreless_limit": 6,
    "stalls_at_zero": True,
    "ending": "tournament",
}
_KEYS = (
    "version",
    "based_on",
    "name",
    "title",
    "words",
    "leaves",
    "board",
    "tiles",
    "spelling",
    *SETTINGS,
)


class LeaveFile(NamedTuple):
    """A leave file's content, which `values.leaves` reads when it is first needed."""

    name: str
    data: bytes
    is_kept: bool = False  # it came with a kept word list, and goes when that list does


def read_leave_file(path: FilePath) -> LeaveFile:
    """The content of the leave file at `path`."""
    return LeaveFile(as_path(path).name, read_bytes(path, MAX_LEAVES_BYTES))


def read(path: Path) -> str:
    """The text of a rules file. One that is not Unicode is in the code page that it names."""
    data = read_bytes(path)
    with located(str(path)):
        file = _with_base(_toml(decode(data, "latin-1")))
        return decode(data, _code_pages(_section(file, "spelling", required=False))[0])


def parse(text: str, name: str, folder: Path) -> Table:
    """The fields of a `Rules` from TOML, with `words` not yet loaded. Paths start from `folder`."""
    file = _with_base(_toml(text))
    name = require_text("name", file.get("name", name))
    layout = _layout(_section(file, "board", ("quadrant", "rows", "centre")))
    spelling = _section(file, "spelling", ("fold", "drop_accents", "code_pages"), required=False)
    leaves = None
    if "leaves" in file:
        with located("leaves"):
            leaves = read_leave_file(folder / as_path(require_text("it", file["leaves"])))
    return {
        "leaves": leaves,
        **{key: file.get(key, default) for key, default in SETTINGS.items()},
        "name": name,
        "title": require_text("title", file.get("title", name)),
        "layout": layout,
        "tiles": _tiles(_section(file, "tiles"), spelling),
        "words": _words(require_text("words", file["words"]), folder) if "words" in file else None,
    }


def _toml(text: str) -> Table:
    try:
        file = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = f"; {_BACKSLASHES}" if re.search(r'= *"[^"\n]*\\', text) else ""
        raise CrosswordError(f"it is not valid TOML: {error}{advice}") from None
    for key in ("words", "leaves"):
        if re.search(r"[\x00-\x1f]", str(file.get(key, ""))):
            raise CrosswordError(f"{key} is {quoted(file[key])}; {_BACKSLASHES}")
    if whole_number("version", file.get("version", VERSION), 1) > VERSION:
        raise CrosswordError(f"version {file['version']} needs a newer release of crossword")
    _refuse_unknown(file, _KEYS, "")
    return file


def _with_base(file: Table) -> Table:
    if "based_on" not in file:
        return file
    names = shipped("rules", ".toml")
    if (based_on := str(file["based_on"]).lower()) not in names:
        raise CrosswordError(
            f"based_on must be one of {', '.join(names)}, not {quoted(file['based_on'])}"
        )
    base = _toml(shipped_text("rules", f"{based_on}.toml"))
    return {key: value for key, value in base.items() if key not in ("name", "title")} | file


def _section(file: Table, name: str, keys: Collection[str] = (), *, required: bool = True) -> Table:
    section = file.get(name, None if required else {})
    if not isinstance(section, dict):
        advice = "" if name in file else ', or be taken from others with based_on = "scrabble"'
        raise CrosswordError(f"{name} must be a table that starts with the line [{name}]{advice}")
    if keys:
        _refuse_unknown(section, keys, f"{name}.")
    return section


def _refuse_unknown(table: Table, keys: Collection[str], path: str) -> None:
    for key in table:
        if key not in keys:
            from difflib import get_close_matches  # slow to load

            close = get_close_matches(key, keys, n=1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(keys)}"
            raise CrosswordError(f"{quoted(path + key)} is not a key; {advice}")


def _layout(board: Table) -> Layout:
    if ("rows" in board) == ("quadrant" in board):
        raise CrosswordError("board needs either board.rows or board.quadrant")
    key = "rows" if "rows" in board else "quadrant"
    with located(f"board.{key}"):
        rows = _premium_rows(board[key])
        rows = rows if key == "rows" else mirror(rows)
        if not all(2 <= side <= MAX_SIDE for side in (len(rows), len(rows[0]))):
            raise CrosswordError(
                f"the board is {len(rows)} × {len(rows[0])}; a side must be from 2 to {MAX_SIDE}"
            )
    layout = Layout(rows, Square(len(rows) // 2, len(rows[0]) // 2))
    if "centre" not in board:
        return layout
    with located("board.centre"):
        centre = Square.named(require_text("it", board["centre"]))
        if centre not in layout.premiums:
            raise CrosswordError(f"{centre} is off the board, which runs from {layout.extent()}")
    return Layout(rows, centre)


def _premium_rows(value: object) -> tuple[str, ...]:
    lines = value if isinstance(value, list) else require_text("it", value).splitlines()
    rows = tuple(row for line in lines if (row := "".join(require_text("a row", line).split())))
    if not rows:
        raise CrosswordError("it has no rows")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise CrosswordError(f"row {number} has {len(row)} squares; row 1 has {len(rows[0])}")
        if wrong := row.strip("".join(PREMIUMS)):
            raise CrosswordError(f"row {number} has {wrong[0]!r}; use one of {' '.join(PREMIUMS)}")
    return rows


def _tiles(tiles: Table, spelling: Table) -> TileSet:
    entries: dict[str, tuple[int, int]] = {}
    is_turkic = any(unicodedata.normalize("NFC", key) in ("İ", "ı") for key in tiles)
    for key, entry in tiles.items():
        label = in_capitals(unicodedata.normalize("NFC", key), turkic=is_turkic)
        if label in entries:
            raise CrosswordError(f"tiles.{key} is given twice")
        entries[label] = _count_and_value(key, label, entry)
    blanks, _ = entries.pop(BLANK, (0, 0))
    if not 1 <= len(entries) <= MAX_LETTERS:
        raise CrosswordError(f"tiles has {len(entries)} letters; it needs 1 to {MAX_LETTERS}")
    counts, values = zip(*entries.values(), strict=True)
    if sum(counts) + blanks > MAX_TILES:
        raise CrosswordError(f"tiles has {sum(counts) + blanks} tiles; the most is {MAX_TILES}")
    return TileSet(_alphabet(tuple(entries), spelling), counts, values, blanks)


def _is_letters(text: str) -> bool:
    return text.replace("·", "").isalpha()  # the dot is part of Catalan L·L


def _count_and_value(key: str, label: str, entry: object) -> tuple[int, int]:
    if label != BLANK and not (len(label) <= 4 and _is_letters(label)):
        raise CrosswordError(
            f'tiles.{key} is not a tile: use one to four letters, or "?" for the blank '
            f"(and put other keys above the first [table])"
        )
    if not isinstance(entry, dict) or set(entry) != {"count", "value"}:
        raise CrosswordError(f"tiles.{key} must look like {{ count = 9, value = 1 }}")
    max_count, max_value = (MAX_BLANKS, 0) if label == BLANK else (MAX_TILES, MAX_VALUE)
    return (
        whole_number(f"tiles.{key}.count", entry["count"], 0, max_count),
        whole_number(f"tiles.{key}.value", entry["value"], 0, max_value),
    )


def _alphabet(labels: tuple[str, ...], spelling: Table) -> Alphabet:
    folds = spelling.get("fold", {})
    if not isinstance(folds, dict):
        raise CrosswordError('spelling.fold must look like { "Œ" = "OE" }')
    for old, new in folds.items():
        if len(old) != 1 or not old.isalpha() or not (isinstance(new, str) and _is_letters(new)):
            raise CrosswordError(f"spelling.fold.{old} must turn one letter into letters")
    drop_accents = true_or_false("spelling.drop_accents", spelling.get("drop_accents", False))
    return Alphabet(labels, tuple(folds.items()), drop_accents, _code_pages(spelling))


def _code_pages(spelling: Table) -> tuple[str, ...]:
    pages = spelling.get("code_pages", ["cp1252"])
    try:
        if not (isinstance(pages, list) and pages):
            raise LookupError
        for page in pages:
            b"a".decode(codecs.lookup(page).name)
            "a".encode(page, "ignore")
    except (LookupError, TypeError, ValueError):
        raise CrosswordError(
            f'spelling.code_pages must list encodings, like ["cp1252"], not {quoted(pages)}'
        ) from None
    return tuple(pages)


def _words(source: str, folder: Path) -> FilePath:
    """A shipped or kept list's name, or else a path that starts from the rules file's folder."""
    path = folder / as_path(source)
    if source.lower() in shipped("words", ".txt"):
        return source
    return source if not os.path.isfile(path) and kept_lists.find(source) else path
