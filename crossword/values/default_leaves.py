"""A guess at leave values for a tile set that has none learned."""

import unicodedata
from itertools import combinations_with_replacement

from crossword.core.alphabet import BLANK
from crossword.core.tiles import TileSet

_VOWELS = "AEIOUÆØАЕИОУЫЭЮЯΑΕΗΙΟΥΩ"

# In hundredths of a point: round figures of the size that learned values have.
_BLANK, _SECOND_BLANK = 2200, -1000
_COMMON_TILE, _EACH_POINT_OF_RARITY = 50, -70
_DUPLICATE, _TWO_VOWELS, _TWO_CONSONANTS, _ONE_OF_EACH = -400, -220, -120, 160


def default_terms(tiles: TileSet) -> dict[str, int]:
    """Terms that like blanks and a balance of vowels, and dislike high values and duplicates."""
    alphabet, cheapest = tiles.alphabet, min(tiles.letter_values)
    spread = max(1, max(tiles.letter_values) - cheapest)
    terms = {BLANK: _BLANK, BLANK * 2: _SECOND_BLANK}
    for letter in alphabet.letters:
        rarity = 9 * (tiles.values[letter] - cheapest) // spread  # 0 to 9, on any scale of points
        terms[letter] = _COMMON_TILE + _EACH_POINT_OF_RARITY * rarity
    vowels = {letter for letter in alphabet.letters if _is_vowel(alphabet.label(letter))}
    for first, second in combinations_with_replacement(alphabet.letters, 2):
        kinds = (_TWO_CONSONANTS, _ONE_OF_EACH, _TWO_VOWELS)
        balance = kinds[(first in vowels) + (second in vowels)] if vowels else 0
        terms[first + second] = balance + _DUPLICATE * (first == second)
    return terms


def _is_vowel(label: str) -> bool:
    return len(label) == 1 and label != "Й" and unicodedata.normalize("NFD", label)[0] in _VOWELS
