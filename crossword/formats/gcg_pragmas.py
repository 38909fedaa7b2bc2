"""A record's pragmas, and the line that holds those which other programs would refuse.

MAGPIE and Macondo stop at a pragma or a board that they don't know, and MAGPIE takes only the
mover's rack. All of them allow any text in a `#description`, so ours go there, as JSON.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from crossword.errors import CrosswordError

VERSION = 1
START_POSITION = "#start-position"  # a CGP line, for a game that doesn't start on an empty board
EVENTS = "#events"  # how many there were when the racks were noted
_SIGNED = "Written by crossword"
_OURS = re.compile(
    r"\s*#description\s(?P<before>.*?)\[crossword-pragmas(?P<inside>.*\}\]|.*)(?P<after>.*)"
)
_INSIDE = re.compile(r" ([0-9]{1,9}) (.*)\]\s*")


def pragmas_of(lines: Iterable[str]) -> dict[str, str]:
    """The text of each pragma among some lines; of two alike, the last."""
    lines = list(lines)
    split = ([*line.split(None, 1), ""] for line in lines if line.lstrip().startswith("#"))
    return {fields[0].lower(): fields[1].strip() for fields in split} | pragmas_in_description(
        lines
    )


def pragmas_in_description(lines: Iterable[str]) -> dict[str, str]:
    """The pragmas in our description, if there is one."""
    line = next(filter(None, map(_OURS.fullmatch, lines)), None)
    if line is None:
        return {}
    match = _INSIDE.fullmatch(line["inside"])
    if match and int(match[1]) > VERSION:
        raise CrosswordError("it was written by a newer release of crossword")
    with suppress(ValueError, RecursionError):
        found = match and json.loads(match[2])
        if isinstance(found, dict) and all(isinstance(text, str) for text in found.values()):
            return {f"#{name}": text for name, text in found.items()}
    raise CrosswordError("its #description line with [crossword-pragmas …] is damaged")


def description_of(pragmas: Mapping[str, str]) -> str:
    """The line that holds these pragmas."""
    named = {name.removeprefix("#"): text for name, text in pragmas.items()}
    return f"#description {_SIGNED} [crossword-pragmas {VERSION} {json.dumps(named)}]"


def without_our_description(lines: Iterable[str]) -> Iterator[str]:
    """The lines, with only the words that someone else has added to such a line."""
    for line in lines:
        if not (match := _OURS.fullmatch(line)):
            yield line
        elif words := (match["before"].replace(_SIGNED, "") + match["after"]).strip():
            yield f"#description {words}"
