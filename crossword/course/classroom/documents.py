"""Spreadsheets and pages in which students' text stays text."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from crossword.display import palette
from crossword.display.html import FONT
from crossword.errors import CrosswordError, warn
from crossword.files import FilePath, as_path, replacing

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def plain(text: str) -> str:
    """Text with no control characters but line ends, and nothing that UTF-8 can't hold."""
    return re.sub(
        r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]", " ", text
    )


def is_a_safe_name(name: str) -> bool:
    """Is it just a file's name, on any system? Windows keeps some names for its devices."""
    is_a_device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", name, re.IGNORECASE)
    return bool(re.fullmatch(r"\w[\w .()-]{0,99}", name)) and not is_a_device


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file. Its byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(cells)
    return text.getvalue().encode("utf-8-sig")


def inert(cell: str) -> str:
    """A cell that no spreadsheet takes for a formula, whichever separator it splits on."""
    cell = re.sub(r"[;,]+(?=[\s\";,]*[-=+@])", " ", plain(cell).replace("\n", " "))
    return "'" + cell if cell.lstrip(' "').startswith(_STARTS_A_FORMULA) else cell


def page(title: str, body: str, style: str = "") -> bytes:
    """A page that stands alone. It can run no script and load nothing."""
    return plain(
        f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>
body {{ background: white; color: {palette.INK}; {FONT}; line-height: 1.45;
  max-width: 46em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }}
{style}
</style></head>
<body><h1>{escape(title)}</h1>
{body}
</body></html>
"""
    ).encode()


def save(path: FilePath, data: bytes) -> Path:
    """Write the result of long work, and say where. If the file is locked, it goes elsewhere."""
    try:
        with replacing(path) as file:
            file.write(data)
        return as_path(path)
    except CrosswordError as error:
        elsewhere = Path(tempfile.mkdtemp(prefix="crossword-"), as_path(path).name)
        elsewhere.write_bytes(data)
        warn(f"{error}, so it is in {elsewhere}")
        return elsewhere
