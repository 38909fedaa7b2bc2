"""The words that may be played."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, KeysView
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from crossword import kwg
from crossword.core import kept_lists
from crossword.core.alphabet import Alphabet
from crossword.core.word_list import WordList, parse_file, parse_words
from crossword.errors import (
    CrosswordError,
    for_programmers,
    located,
    plural,
    quoted,
    require_text,
    warn,
)
from crossword.files import (
    MEGABYTE,
    FilePath,
    as_path,
    data_path,
    has_suffix,
    read_bytes,
    shipped,
    within_memory,
)

MAX_BYTES = 128 * MEGABYTE


class _Recipe(NamedTuple):
    """All that decides a lexicon's words. It is small to send, and quick to compare."""

    name: str
    data: bytes | None  # None for the shipped list called `name`
    alphabet: Alphabet | None = None
    is_file: bool = False
    edits: tuple[tuple[bytes, bytes], ...] = ()  # words added, and words removed


class Lexicon:
    """A set of words that also knows which letters can follow any prefix.

    `Lexicon(["cat", "cats"])` makes one from words, and `Lexicon.load` from a file.
    The text is not parsed until a word is asked for.

    >>> lexicon = cw.Lexicon(["cat", "cats", "cot"])
    >>> "cat" in lexicon, len(lexicon), lexicon.next_letters("C")
    (True, 3, 'AO')
    """

    def __init__(self, words: Iterable[str], *, name: str = "custom") -> None:
        self._recipe = _Recipe(name, _as_list(words))

    @classmethod
    def load(cls, source: FilePath = "enable") -> "Lexicon":
        """A shipped or kept list by its name, a file with one word a line, or a KWG file.

        >>> cw.Lexicon.load("enable")
        <Lexicon enable: 172,820 words>
        """
        names = shipped("words", ".txt")
        if isinstance(source, str) and source.lower() in names:
            return _make(_Recipe(source.lower(), None))
        path = kept_lists.find(source) or as_path(source)
        if not os.path.exists(path):
            raise CrosswordError(
                f"there is no word list {quoted(str(source), 200)}: give the path of a file, "
                f"or one of {', '.join(names + kept_lists.kept_names())}"
                + for_programmers(". To find yours by name: 'crossword lexicon FILE --keep'")
            )
        layout = kwg.layout_of(path.name)
        data = read_bytes(path, layout.most_bytes if layout else MAX_BYTES)
        if has_suffix(path.name, ".klv2") or re.match(rb"crossword leaves \d+\s+tiles ", data):
            raise CrosswordError(
                f"{path} holds leave values, not words"
                + for_programmers(": give it with --leaves, or in Python with leaves=")
            )
        if not layout:
            with located(str(path)):
                _check_length(data)
        return _make(_Recipe(path.name, data, is_file=True))

    def edited(self, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> "Lexicon":
        """A new lexicon with some words added and some removed.

        >>> list(cw.Lexicon(["cat", "dog"]).edited(add=["qi"], remove=["dog"]))
        ['CAT', 'QI']
        """
        edits = (*self._recipe.edits, (_as_list(add), _as_list(remove)))
        return _make(self._recipe._replace(edits=edits))

    def spelled_with(self, alphabet: Alphabet) -> "Lexicon":
        """The same list, as the tiles of one game spell it."""
        return _make(self._recipe._replace(alphabet=alphabet))

    def with_next_letters(self, table: dict[str, str]) -> "Lexicon":
        """The same words, with a table of next letters that was built elsewhere."""
        lexicon = Lexicon.__new__(Lexicon)
        vars(lexicon).update(_recipe=self._recipe, words=self.words, _next_letters=table)
        return lexicon

    @property
    def name(self) -> str:
        """The name of the shipped list or the file."""
        return self._recipe.name

    @property
    def is_edited(self) -> bool:
        """Have words been added to the list of that name, or removed from it?"""
        return bool(self._recipe.edits)

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word, in upper case and with one character a tile."""
        self.warn_once(self._parsed.warning)
        return self._parsed.words

    @property
    def prefixes(self) -> KeysView[str]:
        """Every string that begins a longer word, the empty string too."""
        return self._next_letters.keys()

    def is_word(self, tiles: str) -> bool:
        """Do these tiles spell a word?"""
        return tiles.upper() in self.words

    def next_letters(self, prefix: str) -> str:
        """The letters that can follow `prefix` on the way to some word."""
        return self._next_letters.get(prefix.upper(), "")

    @cached_property
    def _next_letters(self) -> dict[str, str]:
        words = self.words
        with located(self.name), within_memory():
            return _next_letters_of(words)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of what decides the words, found without parsing them."""
        digest = hashlib.sha256(self._data)
        digest.update(repr(self._recipe[2:]).encode())
        if self._recipe.is_file:  # its suffix says how it is read
            digest.update(repr(os.path.splitext(self.name.lower().removesuffix(".gz"))[1]).encode())
        return digest.hexdigest()[:24]

    @property
    def size_in_bytes(self) -> int:
        """The length of the list's text: a measure of the work that loading it takes."""
        return len(self._data)

    @property
    def warning(self) -> str:
        """The warning about what was skipped when the list was read, or an empty string."""
        return self._parsed.warning

    def warn_once(self, warning: str) -> None:
        """Give the warning about skipped words, unless this lexicon has given it already."""
        if warning and not vars(self).get("_has_warned"):
            self._has_warned = True
            warn(f"{self.name}: {warning}")

    @property
    def _data(self) -> bytes:
        return _shipped_data(self.name) if self._recipe.data is None else self._recipe.data

    @cached_property
    def _parsed(self) -> WordList:
        name, _, alphabet, is_file, edits = self._recipe
        with located(name), within_memory():
            if is_file:
                words, warning = parse_file(name, self._data, alphabet)
            else:
                words, warning = parse_words(self._data.decode(), alphabet)
        for added, removed in edits:
            with located("the words to add"):
                extra = parse_words(added.decode(), alphabet)
            with located("the words to remove"):
                unwanted = parse_words(removed.decode(), alphabet)
            words = (words | extra.words) - unwanted.words
            warning = "; ".join(filter(None, [warning, extra.warning]))
        return WordList(words, warning)

    def __contains__(self, word: object) -> bool:
        alphabet = self._recipe.alphabet
        return isinstance(word, str) and self.is_word(alphabet.spell(word) if alphabet else word)

    def __iter__(self) -> Iterator[str]:
        alphabet = self._recipe.alphabet
        return iter(sorted(map(alphabet.show, self.words) if alphabet else self.words))

    def __len__(self) -> int:
        return len(self.words)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._recipe == other._recipe

    def __hash__(self) -> int:
        return hash(self._recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return _make, (self._recipe,)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {plural(len(self), 'word')}>"


class MissingList(Lexicon):
    """A list that a file names and the user lacks. It has a name, and refuses to give any words."""

    def __init__(self, name: str) -> None:
        self._recipe = _Recipe(name, None)

    def spelled_with(self, alphabet: Alphabet) -> Lexicon:
        raise self._refusal()

    def edited(self, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Lexicon:
        raise self._refusal()

    @property
    def _data(self) -> bytes:
        raise self._refusal()

    def _refusal(self) -> CrosswordError:
        return CrosswordError(
            f"this needs the word list {quoted(self.name)}, which is not among your lists"
            + for_programmers(
                f" in {kept_lists.folder()}. If you have its file, keep it there with "
                "'crossword lexicon FILE --keep'. To use "
                "another list, choose it with --words, as in --words enable, "
                "or in Python with rules=cw.Rules.load(words=…)"
            )
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return MissingList, (self.name,)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: missing>"


_in_use = WeakValueDictionary[_Recipe, Lexicon]()  # those too old for the cache, but still held


@lru_cache(maxsize=16)
def _make(recipe: _Recipe) -> Lexicon:
    """One object for each recipe, so that rulesets with the same list parse it once."""
    lexicon = Lexicon.__new__(Lexicon)
    lexicon._recipe = recipe
    return _in_use.setdefault(recipe, lexicon)


@lru_cache(maxsize=4)
def _next_letters_of(words: frozenset[str]) -> dict[str, str]:
    """One table for the same words, whether they were loaded alone or through some rules."""
    following: dict[str, str] = {}
    for word in sorted(words):
        for end in reversed(range(len(word))):
            prefix = word[:end]
            known = following.get(prefix, "")
            following[prefix] = known + word[end]
            if known:  # an earlier word has already recorded the shorter prefixes
                break
            if end and prefix in words:
                break
    return following


@cache
def _shipped_data(name: str) -> bytes:
    return data_path("words", f"{name}.txt").read_bytes()


def _as_list(words: Iterable[str]) -> bytes:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise CrosswordError(
            f"give a list of words, not {quoted(words)}; Lexicon.load reads a file of them"
        )
    data = "\n".join(sorted(require_text("a word", w) for w in words)).encode(errors="replace")
    with located("the list of words"):
        _check_length(data)
    return data


def _check_length(data: bytes) -> None:
    """Refuse a list that is too long, before any work is spent on it."""
    if len(data) > MAX_BYTES:
        raise CrosswordError(f"it is larger than the limit of {MAX_BYTES // MEGABYTE} MB")
    lines = max(data.count(b"\n"), data.count(b"\r")) + (not data.endswith((b"\n", b"\r")))
    if lines > kwg.MAX_WORDS:
        raise CrosswordError(f"it has {lines:,} lines; the limit is {kwg.MAX_WORDS:,} words")
