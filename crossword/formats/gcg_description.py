"""Our `#description` line in a GCG file, which holds as JSON what GCG has no place for.

MAGPIE and Macondo stop at a pragma or a board that they don't know, and MAGPIE takes only the
mover's rack, but all of them allow any text in a description.

Version 1 had two lines: `[crossword-pragmas 1 …]`, and `[crossword 1 …]` for the game table's
details. Version 2 has one, with those details under the key "table".
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, warn

VERSION = 2
START_POSITION = "#start-position"  # a CGP line, for a game that doesn't start on an empty board
EVENTS = "#events"  # how many there were when the racks were noted
CHOSEN_PASSES = "#chosen-passes"  # the numbers of events that only look like lost challenges
ENDING = "#ending"  # how the last racks are counted, if not as the rules say
_LINE = re.compile(
    r"\s*#description\s(?P<before>.*?)\[crossword(?:(?P<pragmas>-pragmas)|(?=\s1\s\{))"
    r"(?P<inside>.*\}\]|.*)(?P<after>.*)"
)
_VERSION_AND_JSON = re.compile(r" ([0-9]{1,9}) (.*)\]\s*")
_SIGNATURE = re.compile("(?:Written|Saved) by crossword")
# The settings in the digest. They are part of the format, so the list never changes.
_SETTINGS = (
    "rack_size",
    "bingo",
    "exchange_minimum",
    "scoreless_limit",
    "stalls_at_zero",
    "ending",
)


class Description(NamedTuple):
    """What our line holds: the pragmas that other programs would refuse, and the table's JSON."""

    pragmas: dict[str, str]
    table: Any = None  # unchecked, since only the tools need it: see `details_in`

    def line(self) -> str:
        """The line for the record."""
        content = {name.removeprefix("#"): text for name, text in self.pragmas.items()}
        text = json.dumps(content if self.table is None else content | {"table": self.table})
        return f"#description Written by crossword [crossword-pragmas {VERSION} {text}]"


class Details(NamedTuple):
    """What the game table needs to resume a game, beyond its moves.

    The digests tell whether the rules and words that are found then are those that were played.
    """

    opponent: str
    rules: str  # a name, or the path of a rules file
    words: str  # a path, or nothing for the rules' own
    played_with: str  # both, as a message would name them
    rules_digest: str
    words_digest: str
    seed: int
    challenges: str = ""  # the rule, if phonies can be played

    def matches(self, rules: Rules) -> bool:
        """Do these rules, with their word list, play as the saved ones did?"""
        return rules.has_words and digests(rules) == (self.rules_digest, self.words_digest)


def read_description(lines: Iterable[str]) -> Description:
    """What our description among a record's lines holds, in either version. It may be empty."""
    matches = [*filter(None, map(_LINE.fullmatch, lines))]
    content: Any = next((_json_in(match) for match in matches if match["pragmas"]), {})
    old_table = next((_json_in(match) for match in matches if not match["pragmas"]), None)
    if isinstance(content, dict):
        table = content.pop("table", old_table)
        if all(isinstance(text, str) for text in content.values()):
            return Description({f"#{name}": text for name, text in content.items()}, table)
    raise CrosswordError("its #description line with [crossword-pragmas …] is damaged")


def _json_in(line: re.Match[str]) -> Any:
    """The value of a line's JSON, or its text if that is damaged."""
    text = line["inside"].replace("\xa0", " ")  # as a web page or an email may paste it
    if match := _VERSION_AND_JSON.fullmatch(text):
        if int(match[1]) > VERSION:
            raise CrosswordError("it was written by a newer release of crossword")
        with suppress(ValueError, RecursionError):
            return json.loads(match[2])
    return text


def without_our_description(lines: Iterable[str]) -> Iterator[str]:
    """The lines without ours. Any words that someone has added to ours stay, as a description."""
    for line in lines:
        if not (match := _LINE.fullmatch(line)):
            yield line
        elif words := (_SIGNATURE.sub("", match["before"]) + match["after"]).strip():
            yield f"#description {words}"


def details_in(lines: Iterable[str]) -> Details | None:
    """The game table's details in a record, or None if it has none. Damaged ones give a warning."""
    if (table := read_description(lines).table) is None:
        return None
    with suppress(TypeError):
        details = Details(**table)
        if list(map(type, details)) == list(Details.__annotations__.values()):
            return details
    warn("the #description line is damaged, so the game's opponent and word list are not known")
    return None


def digests(rules: Rules) -> tuple[str, str]:
    """A hash of the board, tiles and settings, and one of the words in sorted order."""
    tiles, settings = rules.tiles, [getattr(rules, name) for name in _SETTINGS]
    facts = rules.layout.rows, rules.layout.centre, tiles.alphabet.labels, tiles.letter_counts
    facts_as_text = json.dumps([*facts, tiles.letter_values, tiles.blanks, *settings])
    return _digest(facts_as_text), _words_digest(rules.lexicon)


@lru_cache(maxsize=4)
def _words_digest(lexicon: Lexicon) -> str:
    return _digest("\n".join(lexicon))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
