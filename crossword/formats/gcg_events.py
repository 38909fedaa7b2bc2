"""The fields of one event's line in a GCG record."""

import re
from typing import Literal, NamedTuple

from crossword.errors import CrosswordError, quoted

_Kind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "rack"]

_COORDINATE = re.compile(r"[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2}")
_POINTS = re.compile(r"(?:\+-|[-+])?[0-9]{1,10}")
_KINDS: dict[str, _Kind] = {
    "-": "pass",
    "--": "withdrawal",
    "(challenge)": "challenge",
    "(time)": "time",
}


class EventLine(NamedTuple):
    """`>nickname: RACK WHAT POINTS TOTAL`, where the rack and the total may be missing."""

    nickname: str
    rack: str
    kind: _Kind
    what: str  # a play's notation, or the tiles that are exchanged or counted
    points: int
    is_loss: bool  # true of -0 too
    total: int | None


def parse_event(line: str) -> EventLine:
    """The fields of a line that starts with `>`. Whatever follows the total is a remark."""
    match = re.fullmatch(r">\s*(\S.*?):(?:\s+|(?=[^\s:]*(?:\s|$)))(.*)", line)
    if not match:
        raise CrosswordError("an event starts with a nickname and a colon, as in '>ann: …'")
    fields = match[2].split()
    has_rack = bool(fields) and fields[0][0] not in "-(" and not _COORDINATE.fullmatch(fields[0])
    rack = fields.pop(0) if has_rack else ""
    what = fields.pop(0) if fields else ""
    kind: _Kind
    if what.lower() in _KINDS:
        kind = _KINDS[what.lower()]
    elif what.startswith("-"):
        kind, what = "exchange", what[1:]
    elif what.startswith("(") and what.endswith(")"):
        kind, what = "rack", what[1:-1]
    elif _COORDINATE.fullmatch(what) and fields:
        kind, what = "play", f"{what} {fields.pop(0)}"
    else:
        raise CrosswordError(
            f"{quoted(match[2])} is not a move; a play looks like 'RACK 8D WORD +32 32'"
        )
    if kind in ("pass", "exchange") and not fields:
        fields = ["+0"]
    if not fields or not _POINTS.fullmatch(fields[0]):
        found = f"not {quoted(fields[0])}" if fields else "but the line ends"
        raise CrosswordError(f"the points, such as +32, should come next, {found}")
    total = fields[1] if len(fields) > 1 and not fields[1][0].isalpha() else None
    if total is not None and not _POINTS.fullmatch(total):
        raise CrosswordError(f"the running total should be a whole number, not {quoted(total)}")
    points, running = _number(fields[0]), None if total is None else _number(total)
    rack = "" if rack == "UNKNOWN" else rack
    return EventLine(match[1], rack, kind, what, points, "-" in fields[0], running)


def _number(text: str) -> int:
    return int(text.removeprefix("+"))
