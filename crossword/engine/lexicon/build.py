"""From a `Lexicon` to the kernels' `Words` record, by way of the user's cache."""

import hashlib
import io
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from crossword import cache
from crossword.core.layout import MAX_SIDE
from crossword.core.lexicon import Lexicon
from crossword.core.tiles import MAX_LETTERS
from crossword.engine.compiling import new_record
from crossword.engine.lexicon import words as word_map
from crossword.engine.lexicon.build_graph import Strings, add_graph, as_strings, gaddag_strings
from crossword.engine.lexicon.words import Words
from crossword.engine.readiness import build_id
from crossword.notices import notice

_MOST_LETTERS = 8_000_000  # for a GADDAG
_KEY_BITS = 58  # so that a whole line's letters add up without overflow
_WORTH_CACHING_BYTES = 20_000
_building = threading.Lock()


def load_words(lexicon: Lexicon, letters: str) -> Words:
    """The record for a lexicon whose alphabet is `letters`. Kernels only read it."""
    with _building:
        return _load_words(lexicon, letters)


@lru_cache(maxsize=6)
def _load_words(lexicon: Lexicon, letters: str) -> Words:
    if lexicon.size_in_bytes < _WORTH_CACHING_BYTES:
        return _build_words(lexicon, letters)
    name = cache.entry_name("words", build_id(), lexicon.fingerprint)
    if (data := cache.read(name)) is not None:
        words, file = new_record(Words), io.BytesIO(data)
        for field in _fields_in_use(words):
            field[:] = np.load(file)
        lexicon.warn_once(np.load(file).item())
        return words
    notice(f"building the word graph for {lexicon.name}, which is then kept for next time")
    words, file = _build_words(lexicon, letters), io.BytesIO()
    for field in (*_fields_in_use(words), lexicon.warning):
        np.save(file, field)  # not `savez`, whose checksum would only repeat the cache's
    cache.write(name, file.getvalue())
    return words


def _fields_in_use(words: Any) -> Iterator[Any]:
    """Each field's memory. The counts come first, since loading them sets the others' lengths."""
    for name in ("dawg", "gaddag", "node_count", "word_count", "hint_mask", "bucket_mask"):
        yield words.data[name]
    yield words.letter_key
    yield words.hints[: words.hint_mask + 1]
    yield words.buckets[: words.bucket_mask + 2]
    yield words.entries[: words.word_count].view(np.int8)
    yield words.graph[: words.node_count]


def _build_words(lexicon: Lexicon, letters: str) -> Words:
    """The DAWG and, unless the list is very long, the GADDAG and the word map."""
    words, strings = new_record(Words), as_strings(lexicon, letters)
    words.dawg = add_graph(words, strings)
    if len(strings) <= word_map.MAX_MAPPED_WORDS and np.count_nonzero(strings) <= _MOST_LETTERS:
        words.gaddag = add_graph(words, gaddag_strings(strings))
        _add_word_map(words, strings)
    return words


def _add_word_map(words: Any, strings: Strings) -> None:
    words.letter_key = [_random_key(letter) for letter in range(MAX_LETTERS)]
    keys: Any = sum(np.append(0, words.letter_key)[column] for column in strings.T)
    count = words.word_count = len(strings)
    hint_mask = words.hint_mask = _mask_above(10 * count, word_map.MAX_HINTS)
    bucket_mask = words.bucket_mask = _mask_above(2 * count, word_map.MAX_BUCKETS)

    hints = words.hints.view(np.uint32)
    hints[keys & hint_mask] |= word_map.HINT_IS_WORD
    for letter in range(MAX_LETTERS):
        without = keys[(strings == letter + 1).any(axis=1)] - words.letter_key[letter]
        hints[without & hint_mask] |= word_map.hint_bit(letter)

    order = np.argsort(keys & bucket_mask, kind="stable")
    keys, strings, entries = keys[order], strings[order], words.entries[:count]
    starts = np.searchsorted(keys & bucket_mask, np.arange(bucket_mask + 2))
    words.buckets[: bucket_mask + 2] = starts
    entries["tag"], entries["length"] = word_map.tag_of(keys), np.count_nonzero(strings, axis=1)
    entries["letters"] = strings[:, : MAX_SIDE + 1] - 1


def _random_key(letter: int) -> int:
    return int.from_bytes(hashlib.sha256(bytes([letter])).digest()) % (1 << _KEY_BITS)


def _mask_above(wanted: int, capacity: int) -> int:
    return min(capacity, 1 << wanted.bit_length()) - 1
