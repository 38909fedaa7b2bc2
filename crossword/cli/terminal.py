"""Printing: columns, JSON, and colour only on a terminal."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence

from crossword.core.board import Board
from crossword.errors import visible

_BOLD, _FAINT, _TILE = "1", "2", "1;33"


def prepare_streams() -> None:
    """Make files and pipes UTF-8, whatever the code page, and let a Windows console show colour."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if sys.platform == "win32" and sys.stdout.isatty():
        from colorama import AnsiToWin32

        # In an old console, just_fix_windows_console leaves a stdout with no flush or isatty.
        sys.stdout = AnsiToWin32(sys.stdout).stream


def printable(text: object) -> str:
    """Text on one line, with no control character that could drive the terminal."""
    return visible(re.sub(r"[\t\n\r]", " ", str(text)))


def complain(kind: str, message: object) -> None:
    """Print an error or a warning as one line."""
    print(f"crossword: {kind}: {printable(message)}", file=sys.stderr)


def print_json(value: object) -> None:
    """Print a value for a program to read."""
    print(json.dumps(value, indent=2))


def print_columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table, with its numbers on the right."""
    heading, *lines = _in_columns(headings, rows)
    print("\n".join([_painted(heading.rstrip(), _BOLD), *map(str.rstrip, lines)]))


def print_line_by_line(
    headings: Sequence[str], rows: Iterable[Sequence[object]], last: Iterable[str]
) -> None:
    """Print a table whose `last` column is slow to come, with each row as soon as it is ready."""
    heading, *lines = _in_columns(headings[:-1], rows)
    print(_painted(f"{heading}  {headings[-1]}", _BOLD), flush=True)
    for line, cell in zip(lines, last, strict=True):
        print(f"{line}  {printable(cell)}".rstrip(), flush=True)


def _in_columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    body = [[printable(cell) for cell in row] for row in rows]
    columns = list(zip(headings, *body, strict=True))
    widths = [max(map(len, column)) for column in columns]
    numeric = [not "".join(column[1:]).strip("0123456789+-.%±") for column in columns]
    for row in [headings, *body]:
        cells = zip(row, widths, numeric, strict=True)
        yield "  ".join(c.rjust(width) if right else c.ljust(width) for c, width, right in cells)


def print_board(board: Board) -> None:
    """Print a board, with its tiles brighter than its empty squares."""
    header, *rows = str(board).split("\n")
    print(_painted(header, _FAINT))
    for row in rows:
        cells = re.sub(r"\S+", lambda m: _painted(m[0], _FAINT if m[0] == "." else _TILE), row[2:])
        print(_painted(row[:2], _FAINT) + cells)


def _painted(text: str, style: str) -> str:
    wanted = (
        sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    return f"\x1b[{style}m{text}\x1b[0m" if wanted else text
