"""The names that CGP lines and GCG files give to their board, tiles and word list."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from crossword.core.position import Position
from crossword.core.rules import DEFAULT_RULES, Rules, RulesLike
from crossword.core.rules_file import SETTINGS
from crossword.errors import CrosswordError, quoted, warn
from crossword.files import FilePath, has_suffix

_STANDARD_BOARDS = ("", "crosswordgame", "standard15")
_SUPER_BOARDS = ("supercrosswordgame", "standard21")
_TILE_SETS = {"": DEFAULT_RULES, "english": DEFAULT_RULES, "english_super": "super"}
_LANGUAGES = (
    *("catalan", "dutch", "french", "german", "norwegian"),
    *("polish", "russian", "spanish", "turkish"),
)
# The letters that a tournament list's name starts with imply its language's tiles.
_LISTS = {
    **dict.fromkeys(("CEL", "CSW", "NSWL", "NWL", "OSPD", "OSW", "OWL", "TWL"), DEFAULT_RULES),
    **dict.fromkeys(("FRA", "ODS"), "french"),
    **dict.fromkeys(("CGL", "DEUTSCH", "RD"), "german"),
    **dict.fromkeys(("FILE", "FISE"), "spanish"),
    "DISC": "catalan",
    "DSW": "dutch",
    "NSF": "norwegian",
    "OSPS": "polish",
}


class RulesChoice(NamedTuple):
    """What a user asked for. With no `rules`, those that the input declares are used."""

    rules: RulesLike = None
    words: FilePath | None = None
    leaves: FilePath | None = None

    def load(self, declared: Callable[[], Rules] = Rules.load) -> Rules:
        """The chosen rules, or else those that `declared()` gives, with the chosen files."""
        source = declared() if self.rules is None else self.rules
        return Rules.load(source, words=self.words, leaves=self.leaves)


class NamedList(NamedTuple):
    """A position's metadata: the word list that its file named. It lapses if the rules change."""

    name: str
    rules: Rules


def rules_named(layout: str, tiles: str, word_list: str) -> Rules:
    """The built-in rules that these names mean. Any of the names may be empty."""
    board, tile_set = layout.lower(), tiles.lower()
    name = _TILE_SETS.get(tile_set, tile_set)
    if not tiles:
        name = language_of(word_list) or name
    if board in _SUPER_BOARDS and name == DEFAULT_RULES:
        name = "super"
    elif board not in _STANDARD_BOARDS and not (board in _SUPER_BOARDS and name == "super"):
        name = board if name in (DEFAULT_RULES, board) else ""
    if name not in Rules.names():
        what = " with ".join(
            f"the {kind} {quoted(given)}"
            for kind, given in (("board", layout), ("tiles", tiles))
            if given
        )
        raise CrosswordError(f"no built-in rules have {what}; say which rules to use")
    return Rules.load(name)


def is_known_board(layout: str) -> bool:
    """Do other programs have a board of this name?"""
    return layout.lower() in _STANDARD_BOARDS + _SUPER_BOARDS


def language_of(word_list: str) -> str:
    """The rules that a tournament list such as FRA24 is for, or nothing if it is not one."""
    return _LISTS.get(re.split("[^A-Z]", word_list.upper())[0], "")


def list_name(position: Position) -> str:
    """What other programs call the word list, or nothing if they are unlikely to have it."""
    name = position.rules.words.name if position.rules.words is not None else ""
    if has_suffix(name, ".kwg") or (language_of(name) and re.search("[0-9_]", name)):
        return "_".join(name.partition(".")[0].replace(";", " ").split())
    named = position.metadata
    return named.name if isinstance(named, NamedList) and named.rules == position.rules else ""


def names_of(rules: Rules) -> tuple[str, str]:
    """The names of the board and of the tiles that bring these rules back; empty if usual."""
    if rules.name.lower() in Rules.names() and not _plays_as_built_in(rules):
        return f"{rules.name}_edited", ""
    if rules.name == DEFAULT_RULES:
        return "", ""
    if rules.name == "super":
        return "SuperCrosswordGame", "english_super"
    if rules.name in _LANGUAGES:
        return "", rules.name
    return "_".join(rules.name.replace(";", " ").split()), ""


def _plays_as_built_in(rules: Rules) -> bool:
    usual = Rules.load(rules.name)
    return all(getattr(rules, key) == getattr(usual, key) for key in ("layout", "tiles", *SETTINGS))


def check_word_list(named: str, rules: Rules) -> None:
    """Warn when a file was written for one word list and another is in use."""
    if named and rules.words is not None:
        in_use = rules.words.name
        if named.lower() not in (
            in_use.lower(),
            PurePath(in_use).stem.lower(),
            in_use.lower().partition(".")[0],
        ):
            warn(f"this was written for the word list {quoted(named)}, and {in_use} is in use")
