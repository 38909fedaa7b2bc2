"""Reading a word list: text in the forms that people keep it in, or a KWG file.

A title, a header or a footer is told from the words by how the other lines look.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from crossword import kwg
from crossword.core.alphabet import Alphabet
from crossword.errors import CrosswordError, plural, quoted
from crossword.files import MEGABYTE, decode, has_suffix, plain_lines

MAX_BYTES = 128 * MEGABYTE
MAX_WORDS = 5_000_000

_NUMBER = r"[-+]?[0-9][0-9.]*+(?:[eE][-+]?[0-9]+)?[%):]?"

_COLUMN_NAME = re.compile(
    r"(?i)(?:head)?words?|lemma|entry|term|definitions?|meaning|count|freq\w*|score|rank|length"
)
_TOTAL = re.compile(  # as spreadsheets write it, in the languages of the rulesets
    r"(?i)(?:(?:grand )?total|totaal|totalt|sum|suma|summe|somme|gesamt\w*|razem|toplam|итого)\b"
)
_BROKEN_COUNT = re.compile(r"(?i)\d|^(?:n/?a|nan|inf|null|none)$")
_MOST_TITLE_LINES = 10

_Fields = list[str]

# A line's first field that is no count or rank. What follows is a definition or a count.
_ENTRY = re.compile(
    rf'^(?:[^\S\n]|[,;])*+(?!//|sep=)(?:"?{_NUMBER}"?(?:[^\S\n]|[,;]|$)++)*+"?([^\s,;"#]+)',
    re.MULTILINE,
)
_MARKS = "+$%!&=<^~:¢"  # after a word, such as + for a new one. Not *, which may mark a phony
_CONTENT = re.compile(r"^(?![^\S\n]*(?:#|//|sep=)).*$", re.MULTILINE)
_LINES_LOOKED_AT, _LONGEST_LINE_LOOKED_AT = 200, 2000
_MOST_HEADINGS = 3
_WORDS_THAT_USE_EVERY_LETTER = 5000


class WordList(NamedTuple):
    """The playable words of a list, as tiles, and what to tell the user about the rest."""

    words: frozenset[str]
    warning: str


def parse_words(text: str, alphabet: Alphabet | None) -> WordList:
    """The words of two tiles or more. With no alphabet, any letter counts as a tile."""
    text = plain_lines(text)
    text = alphabet.spell(text) if alphabet else unicodedata.normalize("NFC", text).upper()
    entries = [entry.rstrip(_MARKS) for entry in _ENTRY.findall(text.replace("SEP=", "sep="))]
    if alphabet:
        skipped = [entry for entry in entries if entry.strip(alphabet.letters)]
    else:
        skipped = [entry for entry in entries if entry and not entry.isalpha()]
    unplayable = dict.fromkeys(skipped + [entry for entry in entries if len(entry) > kwg.LONGEST])
    words = frozenset(entry for entry in entries if len(entry) > 1 and entry not in unplayable)
    if not unplayable:
        return WordList(words, "")
    shown = [alphabet.show(entry) if alphabet else entry for entry in list(unplayable)[:3]]
    warning = f"{plural(len(unplayable), 'word')} that the tiles can't spell, such as "
    warning += ", ".join(map(quoted, shown))
    if not words:
        raise CrosswordError(f"it has only {warning}; is it a list for these rules?")
    return WordList(words, f"skipped {warning}")


def parse_file(name: str, data: bytes, alphabet: Alphabet | None) -> WordList:
    """The words in the content of a user's file, which is a KWG if its `name` says so."""
    if has_suffix(name, ".kwg"):
        found = _read_word_graph(data, alphabet)
    else:
        found = _read_text_file(decode(data, (alphabet or Alphabet).code_pages), alphabet)
    if not found.words:
        raise CrosswordError("it has no words")
    return found


def _read_text_file(text: str, alphabet: Alphabet | None) -> WordList:
    """Like `parse_words`, for text that may have headings or a total, or be all one line."""
    lines, start, warnings = [*islice(_CONTENT.finditer(text), _LINES_LOOKED_AT)], 0, []
    rows = [_fields_of(line[0][:_LONGEST_LINE_LOOKED_AT]) for line in lines]
    for _ in range(_MOST_HEADINGS):
        if not (heading := _find_heading(rows)):
            break
        last, fields = lines[heading.lines - 1], rows[heading.lines - 1]
        start, lines, rows = last.end(), lines[heading.lines :], rows[heading.lines :]
        if not heading.is_sure:
            warnings.append(f"the line {quoted(last[0])} was taken as a heading")
        if len(fields) > 1 and _is_a_header(fields):
            break
    text = text[start:]
    filled = [line[0].strip() for line, row in zip(lines, rows, strict=True) if row]
    if len(filled) == 1 and not re.search(r"\w \w", filled[0]):
        text = "\n".join(_fields_of(filled[0]))
    elif filled and all(_is_several_words(row) for row in rows if row):
        warnings.append(f"only the first word of a line is read, as in {quoted(filled[0])}")
    elif len(filled) > 2 and (last_line := _last_line(text)):
        above, fields = text[: last_line.start()], _fields_of(last_line[0])
        if _is_the_total(fields, _rows(above)):
            text = above
        elif _may_be_a_footer(fields, _rows(above)):
            warnings.append(
                f"the line {quoted(last_line[0])} may be a footer, but its word was kept"
            )
    words, warning = parse_words(text, alphabet)
    return WordList(words, "; ".join(filter(None, [*warnings, warning])))


def _last_line(text: str) -> re.Match[str] | None:
    lines = _CONTENT.finditer(text, max(0, len(text) - _LONGEST_LINE_LOOKED_AT))
    return next((line for line in reversed([*lines]) if _fields_of(line[0])), None)


def _rows(text: str) -> Iterator[_Fields]:
    return (_fields_of(line[0]) for line in _CONTENT.finditer(text))


def _is_several_words(fields: list[str]) -> bool:
    return len(fields) > 1 and all(len(field) > 1 and field.isalpha() for field in fields)


def _read_word_graph(data: bytes, alphabet: Alphabet | None) -> WordList:
    """The words of a KWG file, which numbers its letters and doesn't say what they are."""
    words, letters = (
        kwg.read_words(data, MAX_WORDS),
        alphabet.letters if alphabet else ascii_uppercase,
    )
    text = "\x7f".join(words)
    numbers = [ord(tile) for tile in set("".join(words))] or [1]
    is_whole = len(words) >= _WORDS_THAT_USE_EVERY_LETTER
    if not min(numbers):
        raise CrosswordError("it is damaged, or is not a graph of words: it holds a blank")
    if max(numbers) > len(letters) or (is_whole and max(numbers) < len(letters)):
        ours = f"these rules have {len(letters)}" if alphabet else "English has 26"
        raise CrosswordError(
            f"it has {max(numbers)} letters, and {ours}; give the rules that it is for"
        )
    spelled = text.translate(dict(enumerate(letters, 1))).split("\x7f")
    return WordList(frozenset(word for word in spelled if len(word) > 1), "")


def check_length(data: bytes) -> None:
    """Refuse a list that is too long, before any work is spent on it."""
    if len(data) > MAX_BYTES:
        raise CrosswordError(f"it is larger than the limit of {MAX_BYTES // MEGABYTE} MB")
    lines = max(data.count(b"\n"), data.count(b"\r")) + (not data.endswith((b"\n", b"\r")))
    if lines > MAX_WORDS:
        raise CrosswordError(f"it has {lines:,} lines; the limit is {MAX_WORDS:,} words")


class _Heading(NamedTuple):
    """How many lines at the top hold no word, and whether that is sure."""

    lines: int
    is_sure: bool


def _fields_of(line: str) -> _Fields:
    """A line's words and numbers, without its comment."""
    return re.findall(r'[^\s,;"]+', line.partition("#")[0])


def _is_a_header(fields: _Fields) -> bool:
    """Is each field the usual name of a column? No other heading comes below such a line."""
    return all(map(_COLUMN_NAME.fullmatch, fields))


def _find_heading(rows: list[_Fields]) -> _Heading | None:
    """The first title or header among the top lines of a list. An empty row is a blank line."""
    filled = [number for number, fields in enumerate(rows) if fields]
    if len(filled) < 2:
        return None
    if title := _above_a_gap(rows[: filled[-1] + 1], filled[0]):
        return title
    is_sure = _is_unlike_the_rest(rows[filled[0]], [rows[number] for number in filled[1:]])
    return None if is_sure is None else _Heading(filled[0] + 1, is_sure)


def _above_a_gap(rows: list[_Fields], start: int) -> _Heading | None:
    """The title above the list's only run of blank lines, if there is one."""
    gaps = [number for number in range(start, len(rows)) if not rows[number]]
    if not gaps or gaps[-1] - gaps[0] >= len(gaps) or gaps[0] - start > _MOST_TITLE_LINES:
        return None
    above, below = rows[start : gaps[0]], rows[gaps[-1] + 1 :]
    if all(_words_in(row) > 1 for row in above) and (len(above) == 1 or _words_in(below[-1]) == 1):
        return _Heading(gaps[0], True)
    is_a_name = len(above) == 1 and above[0][0].istitle()
    return (
        _Heading(gaps[0], False) if is_a_name and not any(r[0].istitle() for r in below) else None
    )


def _is_unlike_the_rest(first: _Fields, rest: list[_Fields]) -> bool | None:
    """True if the first line is surely a heading, False if it probably is, and else None."""
    names_columns = _is_a_header(first)
    if names_columns and len(first) > 1 and len(rest[0]) > 1:
        return True
    body = rest[1:] if len(rest) > 2 else rest  # a header may still be to come
    is_counted = all(_words_in(row) < len(row) for row in body) and _words_in(first) == len(first)
    if is_counted and (names_columns or len(rest) > 1):
        is_plain = not any(map(_BROKEN_COUNT.search, first[1:]))
        return names_columns or (len(first) == len(body[0]) and is_plain)
    if len(rest) < 2 or len({len(row) for row in body}) > 1 or any(_words_in(r) > 1 for r in body):
        return None
    is_out_of_order = (
        names_columns and first[0].lower() > rest[0][0].lower() and rest == sorted(rest)
    )
    return False if _words_in(first) > 1 or is_out_of_order else None


def _is_the_total(last: _Fields, rest: Iterable[_Fields]) -> bool:
    """Is the last line named as a total, and is its count the sum of the others?"""
    return _names_a_total(last) and math.isclose(_count(last), sum(map(_count, rest)))


def _may_be_a_footer(last: _Fields, rest: Iterable[_Fields]) -> bool:
    """Is the last line named as a total, or the only one with more than a word?"""
    has_more = len(last) > 1 and _words_in(last) > 0
    return _names_a_total(last) or (has_more and all(len(row) < 2 for row in rest))


def _names_a_total(fields: _Fields) -> bool:
    words = [field for field in fields if not re.fullmatch(_NUMBER, field)]
    return len(words) < len(fields) and bool(_TOTAL.match(" ".join(words)))


def _count(fields: _Fields) -> float:
    """A line's last plain number: a rank comes before it."""
    numbers = [field for field in fields if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", field)]
    return float(numbers[-1]) if numbers else 0


def _words_in(fields: _Fields) -> int:
    return sum(not re.fullmatch(_NUMBER, field) for field in fields)
