"""The names that CGP lines and GCG files give to their board, tiles and word list."""

from collections.abc import Callable
from typing import NamedTuple

from crossword.core.kept_lists import (
    GRAPHS,
    KeptName,
    is_same_name,
    kept_files,
    language_of,
    name_of,
)
from crossword.core.lexicon import Lexicon, MissingList
from crossword.core.rules import DEFAULT_RULES, Rules, RulesLike, implied_rules
from crossword.core.rules_file import SETTINGS
from crossword.errors import CrosswordError, quoted, warn
from crossword.files import FilePath, has_suffix, shipped

_STANDARD_BOARDS = ("", "crosswordgame", "standard15")
_SUPER_BOARDS = ("supercrosswordgame", "standard21")
_TILE_SETS = {"": DEFAULT_RULES, "english": DEFAULT_RULES, "english_super": "super"}
_LANGUAGES = (
    *("catalan", "dutch", "french", "german", "norwegian"),
    *("polish", "russian", "spanish", "turkish"),
)


class RulesChoice(NamedTuple):
    """What a user asked for. What they left out is what the input declares."""

    rules: RulesLike = None
    words: FilePath | None = None
    leaves: FilePath | None = None

    def load(self, declared: Callable[[], Rules] = Rules.load, named: str = "") -> Rules:
        """The chosen rules, or else `declared()`, with the chosen list, or else the `named` one.

        A named list that the user lacks is a `MissingList`: the file can be read, but not solved.
        """
        source: RulesLike = declared() if self.rules is None else self.rules
        if self.rules is None and not named and source == Rules.load():
            source = None  # nothing is declared, so a list's name may still imply the rules
        words: Lexicon | FilePath | None = self.words
        if named and not self.chooses_words:
            words = _list_called(named)
        rules = Rules.load(source, words=words, leaves=self.leaves)
        if named and rules.words is not None and not is_same_name(named, _name_of(rules.words)):
            warn(
                f"this was written for the word list {quoted(named)}, "
                f"and you have chosen {rules.words.name}"
                + (", edited" if rules.words.is_edited else "")
            )
        return rules

    @property
    def chooses_words(self) -> bool:
        """Has the user chosen a list? The name of built-in rules says only how the game goes."""
        if self.words is not None or isinstance(self.rules, Rules):
            return True
        own = Rules.load(self.rules).words
        return own is not None and own.name not in shipped("words", ".txt")


def _list_called(name: str) -> Lexicon | str:
    """The list that a file names, for `Rules.load`. Only a user may name one by its path."""
    name = name_of(name)
    if name.lower() in shipped("words", ".txt"):
        return name
    return KeptName(name) if kept_files(name) else MissingList(name)


def rules_named(layout: str, tiles: str, word_list: str) -> Rules:
    """The built-in rules that these names mean. Any of the names may be empty."""
    board, tile_set = layout.lower(), tiles.lower()
    name = _TILE_SETS.get(tile_set, tile_set)
    if not tiles:
        name = implied_rules(word_list) or name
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


def require_classic(variant: str) -> None:
    """Refuse a variant, such as WordSmog, in which other plays are legal than in the usual game."""
    if variant.lower() not in ("", "classic", "classic_super"):
        raise CrosswordError(
            f"it is for the variant {quoted(variant)}, and only the classic game is played here"
        )


def is_known_board(layout: str) -> bool:
    """Do other programs have a board of this name?"""
    return layout.lower() in _STANDARD_BOARDS + _SUPER_BOARDS


def list_name(rules: Rules) -> str:
    """The name that brings this word list back in a file, or nothing if it has none such."""
    if rules.words is None or rules.words.name in shipped("words", ".txt"):
        return ""
    name = rules.words.name
    is_graph = any(has_suffix(name, suffix) for suffix in GRAPHS)
    is_known = is_graph or language_of(name) or not rules.has_words or kept_files(name)
    return _name_of(rules.words) if is_known else ""


def _name_of(words: Lexicon) -> str:
    """A list's name in a file. An edited list must not be read back as the one it came from."""
    return name_of(words.name) + ("_edited" if words.is_edited else "")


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
