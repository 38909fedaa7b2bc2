"""A ruleset: everything that differs from one crossword game to another."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from crossword.core import kept_lists, rules_file
from crossword.core.alphabet import Alphabet, RackTiles
from crossword.core.layout import MAX_SIDE, Layout
from crossword.core.lexicon import Lexicon, MissingList
from crossword.core.rules_file import LeaveFile
from crossword.core.tiles import MAX_BLANKS, MAX_LETTERS, MAX_RACK, MAX_TILES, TileSet
from crossword.display.html import table
from crossword.errors import (
    CrosswordError,
    for_programmers,
    located,
    quoted,
    true_or_false,
    whole_number,
)
from crossword.files import (
    FilePath,
    as_path,
    checked_text,
    data_path,
    shipped,
    shipped_text,
)

DEFAULT_RULES = "scrabble"
MAX_SCORELESS = 100


@dataclass(frozen=True, repr=False)
class Rules:
    """The board, the tiles, the words and the numbers of one game. Get one with `Rules.load`.

    >>> rules = cw.Rules.load("wwf")
    >>> rules.rack_size, rules.bingo, rules.tiles.values["J"]
    (7, 35, 10)
    """

    name: str
    title: str
    layout: Layout
    tiles: TileSet
    words: Lexicon | None
    rack_size: int
    bingo: int  # the bonus for placing `rack_size` tiles
    exchange_minimum: int  # the tiles that the bag must hold for an exchange
    scoreless_limit: int  # the turns in a row without a placement that end the game
    stalls_at_zero: bool  # does that limit apply before anyone has scored?
    ending: Literal["tournament", "home"]
    leaves: LeaveFile | None = None  # learned values, in place of the shipped ones

    def __post_init__(self) -> None:
        """Refuse numbers and choices that no game could use."""
        tiles, layout = self.tiles, self.layout
        whole_number("the number of letters", len(tiles.alphabet.labels), 1, MAX_LETTERS)
        whole_number("the number of tiles", sum(tiles.counts.values()), 0, MAX_TILES)
        whole_number("the number of blanks", tiles.blanks, 0, MAX_BLANKS)
        whole_number("the board's longer side", max(layout.height, layout.width), 2, MAX_SIDE)
        whole_number("rack_size", self.rack_size, 1, MAX_RACK)
        whole_number("bingo", self.bingo, 0, 1000)
        whole_number("exchange_minimum", self.exchange_minimum, 1, MAX_TILES)
        whole_number("scoreless_limit", self.scoreless_limit, 1, MAX_SCORELESS)
        true_or_false("stalls_at_zero", self.stalls_at_zero)
        if self.ending not in ("tournament", "home"):
            ending = quoted(self.ending)
            raise CrosswordError(f'ending must be "tournament" or "home", not {ending}')

    @classmethod
    def load(
        cls,
        source: "RulesLike" = None,
        *,
        words: "Lexicon | FilePath | None" = None,
        leaves: FilePath | None = None,
    ) -> "Rules":
        """Built-in rules by name, or a TOML file, perhaps with another word list or leave file.

        `words` is a `Lexicon`, the path of a text or KWG file, or the name of a shipped list or of
        one that you keep, which brings its leaves. `leaves` is the path of a file that
        `Leaves.save` wrote, or of a KLV2 or CSV file. With no `source` the rules are `scrabble`,
        or those of the language that a name such as FRA24 implies.

        >>> rules = cw.Rules.load("french", words=cw.Lexicon(["chat", "chien"]))
        >>> cw.rack_words("ACHNT", rules=rules)
        ['CHAT']
        """
        if isinstance(words, list | tuple | set | frozenset):
            words = Lexicon(words)
        if source is None:
            rules = _built_in(implied_rules(words) or implied_rules(leaves) or DEFAULT_RULES)
        elif isinstance(source, Rules):
            rules = source
        elif isinstance(source, str) and source.lower() in cls.names():
            rules = _built_in(source.lower())
        elif os.path.exists(path := as_path(source)):
            text = rules_file.read(path)
            with located(str(path)):
                rules = _parse(text, path.stem, path.parent)
        else:
            raise CrosswordError(
                f"there are no rules {quoted(str(source), 200)}: "
                f"give the path of a TOML file, or one of {', '.join(cls.names())}"
            )
        if leaves is not None:
            rules = replace(rules, leaves=rules_file.read_leave_file(leaves))
            check_language(rules, as_path(leaves).name)
        return rules if words is None else _with_words(rules, words)

    @classmethod
    def parse(cls, text: str) -> "Rules":
        r"""Rules from the text of a TOML file. With `based_on`, it need give only what differs.

        >>> rules = cw.Rules.parse('based_on = "scrabble"\nbingo = 100')
        >>> rules.bingo, rules.rack_size
        (100, 7)
        """
        return _parse(checked_text("the rules", text), "custom", Path())

    @staticmethod
    @cache
    def names() -> tuple[str, ...]:
        """The names of the built-in rulesets.

        >>> [name for name in cw.Rules.names() if name.startswith("wwf")]
        ['wwf', 'wwf11']
        """
        return tuple(shipped("rules", ".toml"))

    @property
    def alphabet(self) -> Alphabet:
        """The letters on the tiles."""
        return self.tiles.alphabet

    @property
    def has_words(self) -> bool:
        """Is there a word list at hand? Scoring and drawing need none."""
        return self.words is not None and not isinstance(self.words, MissingList)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The word list, as this game's tiles spell it."""
        if self.words is None:
            call = f"Rules.load({self.name!r}, words=PATH)"
            raise CrosswordError(
                f"the {self.name} rules come with no word list"
                + for_programmers(f": give yours with {call}, or --words PATH on the command line")
            )
        return self.words.spelled_with(self.alphabet)

    @property
    def scoreless_limit_at_zero(self) -> int:
        """The limit before anyone has scored. Two players who never play must still stop."""
        return self.scoreless_limit if self.stalls_at_zero else MAX_SCORELESS

    @property
    def fingerprint(self) -> str:
        """Text that differs whenever two rulesets would play differently."""
        settings = [getattr(self, name) for name in rules_file.SETTINGS]
        tiles = self.tiles.counts, self.tiles.letter_values
        return repr((self.layout, tiles, settings, self.lexicon.fingerprint))

    def read_rack(self, text: str) -> RackTiles:
        """The sorted tiles of a rack as people type it."""
        return self.tiles.read_rack(text, self.rack_size)

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.layout, self.tiles, self.words))

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        # A string's hash differs from one process to the next.
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def _repr_html_(self) -> str:
        stall = f"{self.scoreless_limit}{'' if self.stalls_at_zero else ', but not at 0–0'}"
        rows = [
            ("Board", f"{self.layout.height} × {self.layout.width}"),
            ("Tiles", f"{len(self.tiles.full_bag)} ({self.tiles.blanks} blank)"),
            ("Rack", self.rack_size),
            ("Bingo", self.bingo),
            ("Tiles in the bag to exchange", self.exchange_minimum),
            ("Scoreless turns that end it", stall),
            ("Ending for two players", self.ending),
            ("Word list", "your own" if self.words is None else self.words.name),
        ]
        return table([self.title, self.name], rows).markup


RulesLike = Rules | FilePath | None


def implied_rules(words: object) -> str:
    """The built-in rules for a tournament list's language, or nothing if this is no such list."""
    name = words.name if isinstance(words, Lexicon) else words
    language = kept_lists.language_of(str(name)) if isinstance(name, str | os.PathLike) else ""
    return DEFAULT_RULES if language == "english" else language


def nearest_built_in(rules: Rules, names: Iterable[str]) -> str | None:
    """Of these built-in rules, the most like `rules` that has the same letters and points."""

    def distance(name: str) -> tuple[int, ...]:
        other = _built_in(name)
        counts = zip(rules.tiles.counts.values(), other.tiles.counts.values(), strict=True)
        unlike = sum(getattr(rules, key) != getattr(other, key) for key in rules_file.SETTINGS)
        tiles = sum(abs(mine - theirs) for mine, theirs in counts)
        return tiles, rules.layout != other.layout, abs(rules.bingo - other.bingo), unlike

    def points(each: Rules) -> object:
        return each.alphabet.labels, each.tiles.letter_values

    alike = (name for name in names if points(_built_in(name)) == points(rules))
    return min(alike, key=distance, default=None)


@cache
def _built_in(name: str) -> Rules:
    return _parse(shipped_text("rules", f"{name}.toml"), name, data_path("rules"))


def _parse(text: str, name: str, folder: Path) -> Rules:
    fields = rules_file.parse(text, name, folder)
    words = fields.pop("words")
    rules = Rules(words=None, **fields)
    if rules.leaves is not None:
        check_language(rules, rules.leaves.name)
    with located("words"):
        return rules if words is None else _with_words(rules, words)


def _with_words(rules: Rules, words: Lexicon | FilePath) -> Rules:
    """The rules with another list. Unless they have leaves of their own, a kept list brings its."""
    lexicon = words if isinstance(words, Lexicon) else Lexicon.load(words)
    rules = replace(rules, words=lexicon)
    if rules.has_words:
        check_language(rules, lexicon.name)
    if rules.leaves is not None and not rules.leaves.is_kept:
        return rules
    is_kept = kept_lists.find(words) or (words is lexicon and rules.has_words)
    kept = kept_lists.kept_files(lexicon.name, leaves=True) if is_kept else []
    # A tournament list's leaves are for its own game, and not for the tiles of `wwf`, say.
    if not kept or ((game := implied_rules(lexicon)) and not nearest_built_in(rules, [game])):
        return replace(rules, leaves=None)
    return replace(rules, leaves=rules_file.read_leave_file(kept[0])._replace(is_kept=True))


def check_language(rules: Rules, name: str) -> None:
    """Refuse a tournament list, or its leaves, with the tiles of another language."""
    if (wanted := implied_rules(name)) and (nearest := nearest_built_in(rules, Rules.names())):
        words = _built_in(nearest).words
        in_use = DEFAULT_RULES if words is not None and words.name == "enable" else nearest
        if wanted != in_use:
            language = kept_lists.language_of(name).capitalize()
            raise CrosswordError(
                f"{name} is for {language} by its name, and the {rules.name} tiles are not: "
                f"choose the {wanted} rules, or rename the file"
            )
