"""A language's letters, and the passage between printed text and tiles.

Inside the package one tile is one character, upper case for a real tile and lower case for a
blank that plays it. A tile that can't be such a character (Spanish CH has two letters, Hebrew
has no case) gets a stand-in, which `show` turns back into what people write. So do both of
Turkish's I and İ, whose lower cases are ı and i.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import printable
from typing import NewType

from crossword.core.read_only import ReadOnly
from crossword.errors import CrosswordError, quoted
from crossword.files import decode, plain_lines

BLANK = "?"
_STAND_INS = "".join(map(chr, range(0x2C00, 0x2C2F)))  # Glagolitic: 47 letters with two cases

# Tiles off the board as the package holds them: one character each, sorted, with the blanks last.
# `TileSet.read_rack` makes them from what people write, and `Alphabet.show` turns them back.
RackTiles = NewType("RackTiles", str)
NO_TILES = RackTiles("")


@dataclass(frozen=True)
class Alphabet:
    """The letters on the tiles, in order, and how ordinary spelling maps onto them."""

    labels: tuple[str, ...]
    folds: tuple[tuple[str, str], ...] = ()  # such as ("Œ", "OE")
    drop_accents: bool = False  # from letters that are not tiles themselves
    code_pages: tuple[str, ...] = ("cp1252",)  # for word lists that are not Unicode

    @cached_property
    def letters(self) -> str:
        """One character for each label."""
        spare = (char for char in _STAND_INS if char not in self.labels)
        return "".join(label if self._is_plain(label) else next(spare) for label in self.labels)

    def upper(self, text: str) -> str:
        """Printed text in capitals, as this language writes them."""
        return in_capitals(text, turkic=self._is_turkic)

    def lower(self, text: str) -> str:
        """Printed text in lower case, as this language writes it."""
        return (text.replace("I", "ı").replace("İ", "i") if self._is_turkic else text).lower()

    def decode(self, data: bytes) -> str:
        """The text of a file in this language. Its code page is the one that spells the tiles."""
        letters = "".join(self.labels)
        usual = printable + letters + self.lower(letters)

        def strays(encoding: str) -> int:
            return len(data.translate(None, usual.encode(encoding, "ignore")))

        page = min(self.code_pages, key=strays)
        if strays(page) == 0 < strays("utf-8"):  # RÓŻA in cp1250 is also UTF-8, but not Polish
            return plain_lines(data.decode(page))
        return decode(data, page)

    @cached_property
    def rank(self) -> dict[str, int]:
        """The order of tiles: A, a blank A, B, a blank B, and so on, with `?` last."""
        tiles = [tile for letter in self.letters for tile in (letter, letter.lower())]
        return ReadOnly({tile: rank for rank, tile in enumerate([*tiles, BLANK])})

    def sort(self, tiles: str) -> RackTiles:
        """Tiles in the alphabet's order."""
        return RackTiles("".join(sorted(tiles, key=self.rank.__getitem__)))

    def label(self, tile: str) -> str:
        """What is printed on a tile, in lower case for a blank."""
        label = self._label_of.get(tile.upper(), tile)
        return self.lower(label) if tile.islower() else label

    def show(self, tiles: str) -> str:
        """Tiles as people write them: a long tile is `[CH]`."""
        return tiles.translate(self._shown) if self._shown else tiles

    def show_word(self, tiles: str) -> str:
        """Like `show`, but sure to read back as the same tiles."""
        if tiles.islower():  # with no capital beside them, blanks would be read as real tiles
            return "".join(BLANK + self.show(tile).lstrip(BLANK) for tile in tiles)
        return self.show_literally(tiles)

    def show_literally(self, tiles: str) -> str:
        """Like `show`, but with brackets where a C beside an H would read back as CH."""
        shown = self.show(tiles)
        if self._long_labels and "".join(self.scan(shown, keep=".")) != tiles:
            return "".join(f"[{t}]" if t.isalpha() else t for t in map(self.show, tiles))
        return shown

    def spell(self, text: str) -> str:
        """Ordinary words as upper-case tiles. What no tile spells is left as it is."""
        text = unicodedata.normalize("NFC", text)
        text = self.upper(text) if self._is_turkic else text
        changes = {
            ord(char): new for char in set(text) if (new := self._fold(char)) != char.upper()
        }
        text = (text.translate(changes) if changes else text).upper()
        if not self._shown:
            return text
        return self._stand_in_pattern.sub(lambda m: self._letter_of[m[0].strip("[]")], text)

    def scan(self, text: str, *, join: bool = True, keep: str = "") -> Iterator[str]:
        """The tiles in typed text, each in the case it was typed in; `?a` is a blank A.

        With `join`, CH is the long tile. Without it (on a rack), only `[CH]` is.
        The characters in `keep` pass through, and anything else is refused.
        """
        pattern = self._joining_pattern if join else self._rack_pattern
        after_blank_mark = False
        for token in pattern.findall(unicodedata.normalize("NFC", text)):
            if token in keep:
                yield token
            elif token == BLANK and not after_blank_mark:
                after_blank_mark = True
            else:
                for letter in self._read_token(token):
                    yield letter.lower() if after_blank_mark or token.islower() else letter
                after_blank_mark = False
        if after_blank_mark:
            raise CrosswordError("a blank on the board needs its letter: write it in lower case")

    def read_tile(self, text: str) -> str:
        """The one tile that some text means."""
        tiles = "".join(self.scan(text))
        if len(tiles) != 1:
            raise CrosswordError(f"{quoted(text)} is not one tile")
        return tiles

    @cached_property
    def _is_turkic(self) -> bool:
        return "İ" in self.labels

    def _has_two_cases(self, label: str) -> bool:
        lower = self.lower(label)
        return len(label) == len(lower) == 1 and lower != label and self.upper(lower) == label

    def _is_plain(self, label: str) -> bool:
        """Can Python's own `upper` and `lower` turn it into a blank and back?"""
        return self._has_two_cases(label) and self.lower(label) == label.lower()

    def _read_token(self, token: str) -> str:
        letters = self.spell(token[1:-1] if len(token) > 2 and token[0] == "[" else token)
        if not letters or letters.strip(self.letters) or (token[0] == "[" and len(letters) > 1):
            raise CrosswordError(
                f"{quoted(token)} is not a tile; the letters are {self.show(self.letters)}"
            )
        return letters

    def _fold(self, char: str) -> str:
        upper = char.upper()
        if upper in self._folds:
            return self._folds[upper]
        if self.drop_accents and upper not in "".join(self.labels) and char.isalpha():
            return unicodedata.normalize("NFD", upper)[0] if len(upper) == 1 else upper
        return upper

    @cached_property
    def _folds(self) -> dict[str, str]:
        return {old.upper(): new.upper() for old, new in self.folds}

    @cached_property
    def _label_of(self) -> dict[str, str]:
        return dict(zip(self.letters, self.labels, strict=True))

    @cached_property
    def _letter_of(self) -> dict[str, str]:
        return dict(zip(self.labels, self.letters, strict=True))

    @cached_property
    def _long_labels(self) -> list[str]:
        return sorted((label for label in self.labels if len(label) > 1), key=len, reverse=True)

    @cached_property
    def _shown(self) -> dict[int, str]:
        shown = {}
        for letter, label in self._label_of.items():
            if letter != label:
                real = f"[{label}]" if len(label) > 1 else label
                has_case = all(map(self._has_two_cases, filter(str.isalpha, label)))
                shown[ord(letter)] = real
                shown[ord(letter.lower())] = self.lower(real) if has_case else BLANK + real
        return shown

    @cached_property
    def _stand_in_pattern(self) -> re.Pattern[str]:
        labels = sorted(set(self.labels) - set(self.letters), key=len, reverse=True)
        bracketed = [f"[{label}]" for label in self.labels]
        return re.compile("|".join(map(re.escape, [*bracketed, *labels])))

    @cached_property
    def _joining_pattern(self) -> re.Pattern[str]:
        return _token_pattern([form for x in self._long_labels for form in (x, x.lower())])

    @cached_property
    def _rack_pattern(self) -> re.Pattern[str]:
        # Catalan has no Y, so NY can only be the long tile even without its brackets.
        sure = [label for label in self._long_labels if not set(label) <= set(self.labels)]
        return _token_pattern([form for label in sure for form in (label, label.lower())])


def _token_pattern(long_forms: list[str]) -> re.Pattern[str]:
    forms = [*long_forms, *(form.capitalize() for form in long_forms)]
    return re.compile("|".join([r"\[[^\[\]]{1,8}\]", *map(re.escape, forms), "."]), re.DOTALL)


def in_capitals(text: str, *, turkic: bool) -> str:
    """Text in capitals. In a `turkic` alphabet i keeps its dot, which some programs write apart."""
    return (text.replace("i\u0307", "i").replace("i", "İ") if turkic else text).upper()
