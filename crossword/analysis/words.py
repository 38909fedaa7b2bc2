"""Looking words up by their tiles or a pattern, with their hooks and their chance of a draw."""

import fnmatch
import re
from collections import Counter
from math import comb
from typing import NamedTuple

from crossword.core.alphabet import BLANK
from crossword.core.layout import MAX_SIDE
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, located, quoted
from crossword.search import words_from

HEADINGS = ("Before", "Word", "After", "Drawn")
_LONGEST_PATTERN = 4 * MAX_SIDE


class Entry(NamedTuple):
    """A word, the letters that make another before it and after it, and its chance of a draw."""

    word: str
    front_hooks: str
    back_hooks: str
    chance: float

    def row(self) -> tuple[str, ...]:
        """Its facts, under HEADINGS."""
        drawn = f"1 in {1 / self.chance:,.0f}" if self.chance else "never"
        return self.front_hooks, self.word, self.back_hooks, drawn


def find_words(rules: Rules, rack: str | None, pattern: str | None, *, anagrams: bool) -> list[str]:
    """The words that the rack spells, and that fit the pattern, with one character for each tile.

    In a pattern `?` is one letter, and `*` any number. `anagrams` use the whole rack.
    """
    fits = _pattern(rules, "*" if pattern is None else pattern).fullmatch
    if rack is None:
        return sorted(filter(fits, rules.lexicon.words), key=rules.alphabet.show)
    tiles = rules.tiles.read_rack(rack, MAX_SIDE)
    words = (w for w in words_from(tiles, rules.lexicon) if len(w) == len(tiles) or not anagrams)
    return sorted(filter(fits, words), key=rules.alphabet.show)


def _pattern(rules: Rules, text: str) -> re.Pattern[str]:
    with located(f"the pattern {quoted(text)}"):
        if not 0 < len(text := "".join(text.split())) <= _LONGEST_PATTERN:
            raise CrosswordError(f"it must have from 1 to {_LONGEST_PATTERN} characters")
        tiles = "".join(rules.alphabet.scan(re.sub(r"[._]", BLANK, text), keep=BLANK + "*"))
    return re.compile(fnmatch.translate(tiles.upper()))  # which never backtracks far


def entry(rules: Rules, word: str) -> Entry:
    """What there is to know of one of those words."""
    alphabet, is_word = rules.alphabet, rules.lexicon.is_word
    front = "".join(letter for letter in alphabet.letters if is_word(letter + word))
    back = "".join(letter for letter in alphabet.letters if is_word(word + letter))
    return Entry(
        alphabet.show(word), alphabet.show(front), alphabet.show(back), _chance(rules, word)
    )


def _chance(rules: Rules, word: str) -> float:
    """The chance that as many tiles from a full bag spell the word, with blanks for any letters."""
    counts = rules.tiles.counts
    ways = Counter({0: 1})  # to draw the letters so far, by how many of them are missing
    for letter, needed in Counter(word).items():
        before, ways = ways, Counter[int]()
        for missing, count in before.items():
            for more in range(needed + 1):
                ways[missing + more] += count * comb(counts.get(letter, 0), needed - more)
    draws = sum(count * comb(counts.get(BLANK, 0), missing) for missing, count in ways.items())
    return draws and draws / comb(len(rules.tiles.full_bag), len(word))
