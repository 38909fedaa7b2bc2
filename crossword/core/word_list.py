"""Reading a word list, by the rules in `docs/rules-and-words.md`.

A header names the column of words. With no header, a line's word is its first field that is not
a number, and a line that is unlike most of the others is refused.
"""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from crossword import kwg
from crossword.core.alphabet import Alphabet
from crossword.errors import CrosswordError, plural, quoted
from crossword.files import decode, has_suffix, plain_lines

_Line = re.Match[str]
_TOP_LINES, _SAMPLE_LINES = 10, 1000
_MARKS = "+$%!&=<^~:¢#"  # after a word, such as + for a new one. Not *, which may mark a phony

_GAP = r'(?:[^\S\n]|[,;"])'
_NUMBER = rf"(?:[-+]?[0-9][0-9.]*+(?:[eE][-+]?[0-9]+)?[%):]?(?:{_GAP}++|$))"
# A line with a word. Its `lastgroup` says what follows the word, and is "word" if nothing does.
_LINES = re.compile(
    rf'^{_GAP}*+(?!//|sep=)(?P<rank>{_NUMBER}*+)(?P<word>[^\s,;"#]++)(?:#[{_MARKS}]*+)?+'
    rf'(?:$|{_GAP}++(?P<count>{_NUMBER})|[^\S\n\t]++(?P<phrase>[^\s,;"#])'
    rf"|{_GAP}++(?P<text>[^\s#]))?.*",
    re.MULTILINE,
)
_UNLIKE = {"word": ("count", "text", "phrase"), "count": ("text", "phrase"), "text": ("phrase",)}
_OPEN_QUOTE = re.compile(r'"(?<=[,;\t]")(?=\w)(?:[^"\n]|"")*+$', re.MULTILINE)
_PLAIN_WORDS = re.compile(r"[^\W\d]+([ ,;\t]+)[^\W\d]+(?:\1[^\W\d]+)*+[ ,;\t.]*")
_DEFINITION = re.compile(r"[ ,;\t](?:an?|the|to|of) \w|^[A-Z]+[ ,;\t]+[A-Z]?[a-z]")
_WORD_COLUMNS = ("word", "words", "headword", "lemma", "entry", "term", "mot", "wort", "слово")
_COLUMN = re.compile(
    "|".join([*_WORD_COLUMNS, "def|definitions?|meaning|count|freq|frequency|rank|pos"])
)
_SAYS_TITLE = re.compile(r"(?i)(?!\S+ (an?|to) ).+\b(words|(word)?list|lexicon)\b")
_FOOTER = re.compile(  # with "total" in the languages of the rulesets
    r"(?i)(words|end|source|page|count|average|mean|sum|(grand )?total"
    r"|totaal|totalt|suma|summe|somme|gesamt\w*|razem|toplam|итого)\b"
)
_ADD_HEADER = "add a header that names the columns, such as word,definition"
_FIXES = f"correct it, put # before it, or {_ADD_HEADER}"


class WordList(NamedTuple):
    """The playable words of a list, as tiles, and what to tell the user about the rest."""

    words: frozenset[str]
    warning: str


def parse_file(name: str, data: bytes, alphabet: Alphabet | None) -> WordList:
    """The words in the content of a user's file, which is a word graph if its `name` says so."""
    if layout := kwg.layout_of(name):
        words = kwg.read_words(data, layout, alphabet.letters if alphabet else ascii_uppercase)
        found = WordList(frozenset(word for word in words if len(word) > 1), "")
    else:
        kwg.require_memory(data.count(b"\n"))
        text = alphabet.decode(data) if alphabet else decode(data)
        is_sheet = has_suffix(name, ".csv") or has_suffix(name, ".tsv")
        found = parse_words(_find_words(text, is_sheet), alphabet, is_file=True)
    if not found.words:
        raise CrosswordError("it has no words")
    return found


def parse_words(text: str, alphabet: Alphabet | None, *, is_file: bool = False) -> WordList:
    """The words of two tiles or more, one on each line. With no alphabet, any letter is a tile."""
    text = plain_lines(text)
    text = alphabet.spell(text) if alphabet else unicodedata.normalize("NFC", text).upper()
    letters = alphabet.letters if alphabet else "".join(filter(str.isalpha, set(text)))
    entries = [line.strip().rstrip(_MARKS) for line in text.split("\n")]
    skipped = dict.fromkeys(e for e in entries if e.strip(letters) or len(e) > kwg.LONGEST)
    words = frozenset(entry for entry in entries if len(entry) > 1 and entry not in skipped)
    if not skipped:
        return WordList(words, "")
    shown = (quoted(alphabet.show(entry) if alphabet else entry) for entry in islice(skipped, 3))
    what = f"{plural(len(skipped), 'word')} that the tiles can't spell, such as {', '.join(shown)}"
    # A game may have only some of A to Z. An editor writes ? for a letter that it can't save.
    odd = [entry for entry in skipped if letters[:1] > "Z" or entry.strip(ascii_uppercase)]
    foreign = [e for e in odd if letters[:1] > "Z" or not re.fullmatch("[ ->@-~’]+", e)]
    count = len(words) + len(skipped)
    is_misread = len(odd) > max(count / 2, 2) or len(foreign) > count / (2 if count < 100 else 10)
    if not words or (is_file and is_misread):
        raise CrosswordError(
            f"it has {what}, and {len(words):,} that they can; is it a list for these rules? "
            f"If so, save it as UTF-8 with one word on each line, or take those words out"
        )
    return WordList(words, f"skipped {what}")


def _find_words(text: str, is_sheet: bool) -> str:
    """The words in a file's text as they are written, one on each line."""
    lines = _sample(text)
    stems = sum(bool(re.match(r"[\w.\'-]+/\w", line["word"])) for line in lines)
    if stems * 10 > len(lines) or (stems and re.match(r"[0-9]+ *\n", text)):
        raise CrosswordError(
            "it is a spelling dictionary of stems, with codes for their endings. Expand it into "
            "words first, as with Hunspell's 'unmunch NAME.dic NAME.aff > words.txt'"
        )
    if header := _find_header(lines, is_sheet):
        return "\n".join(_column(_without_total(text, header.end()), header))
    if len(lines) == 1 and not any(" " in cell for cell in _cells(lines[0])[1][:2]):
        text = re.sub("[,;\t]", "\n", lines[0][0].partition(" #")[0].strip(" []."))
    text = _without_total(_without_title(text), 0)
    return text if text.replace("\n", "").isalpha() else "\n".join(_first_fields(text))


def _find_header(lines: list[_Line], is_sheet: bool) -> _Line | None:
    """The line near the top that names the column of words. What is above it is a title."""
    for place, line in enumerate(lines[:_TOP_LINES]):
        (delimiter, cells), above, below = _cells(line), lines[:place], lines[place + 1 :]
        names = [*filter(None, cells)]
        known = [*filter(_COLUMN.fullmatch, names)]
        is_entry = any(re.match(rf"{_NUMBER}|(an?|the|to) |.*\[", name) for name in names)
        if names in (["word"], ["words"]) and below and all(x["phrase"] for x in above):
            if is_sheet or _has_other_case(line, below):
                return line
            if line["word"] > below[0]["word"]:  # in a sorted list it is just a word
                raise _doubt(line, "may be a header; put # before it, or move it further down")
        elif names[1:] and (
            known == names or (known and below and delimiter != " " and not is_entry)
        ):
            is_widest = all(len(re.findall("[^,;\t]+", x[0])) < len(names) for x in above)
            if {*known} & {*_WORD_COLUMNS} and (is_widest or _has_gap_below(above[-1])):
                return line
            if known == names or not above:
                raise _doubt(line, "may be a header; put it first, and name one column 'word'")
    return None


def _column(text: str, header: _Line) -> Iterator[str]:
    """The column of words under a header. A phrase in it stays whole."""
    delimiter, names = _cells(header)
    column = names.index(next(name for name in _WORD_COLUMNS if name in names))
    if names.count(names[column]) > 1:
        raise _doubt(header, "names two columns of words; put the words in one")
    may_run_on = not column and any(names[1:]) and (delimiter != " " or "def" in names[1])
    file = io.StringIO(text[header.end() :])
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            if any(row) and not row[0].startswith(("#", "//")):
                if len(row) <= column or (not may_run_on and any(row[len(names) :])):
                    raise csv.Error(f"it has {plural(len(row), 'cell')}, not {len(names)}")
                word = row[column]
                yield word if word.isalpha() else re.sub(r"\s#.*|[,;\t][\d,;\t]{,40}$", "", word)
    except csv.Error as error:
        number = text.count("\n", 0, header.end()) + rows.line_num
        raise CrosswordError(f"line {number} doesn't fit under the header: {error}") from None


def _without_title(text: str) -> str:
    """The text with blank lines in place of its title, so that lines keep their numbers."""
    lines = _sample(text)
    top = lines[: min(len(lines) // 2, _TOP_LINES)]
    gap = next((place for place, line in enumerate(top, 1) if _has_gap_below(line)), 0)
    title, below = lines[: gap or 1], lines[gap or 1 :]
    if not top or not (gap == 1 or top[0]["phrase"]):
        return text
    says_so = top[0]["phrase"] and _SAYS_TITLE.match(top[0][0])
    if not says_so and not (top[0]["word"][0].isupper() and _has_other_case(top[0], below)):
        return text
    if gap and all(x["phrase"] for x in title) and (says_so or _usual_form(below) != "phrase"):
        return "\n" * text.count("\n", 0, title[-1].end()) + text[title[-1].end() :]
    raise _doubt(top[0], "may be a title; put # before it, or move it further down")


def _without_total(text: str, start: int) -> str:
    """The text without a last line such as `Total,6`, if the counts above add up to it."""
    *_, last = None, *_LINES.finditer(text, max(start, len(text) - 2000))
    if not last or not _FOOTER.match(text, last.start("word")):
        return text
    above = text[start : last.start()]
    count, counts = _count(last), [*map(_count, _LINES.finditer(above))]
    is_a_rank = counts == [1, 2] and last["rank"]
    if count and math.isclose(count, sum(counts)) and not is_a_rank:
        return text[: last.start()]
    if counts and (count > max(counts) or _has_other_case(last, _sample(above))):
        raise _doubt(last, "may be a footer; put # before it, or move it further up")
    return text


def _first_fields(text: str) -> Iterator[str]:
    """Each line's word. A line is refused if that may be no word, or may not be its only one."""
    lines = _sample(text)
    usual, half = _usual_form(lines), len(lines) / 2
    if len(plain := [*filter(_is_plain_words, lines)]) > half:
        raise _doubt(plain[0], f"may be several words; put one on each line, or {_ADD_HEADER}")
    if quote := _OPEN_QUOTE.search(text):
        raise _doubt(quote, f"has a quotation mark that is not closed; {_ADD_HEADER}")
    unlike, is_ranked = _UNLIKE.get(usual, ()), sum(bool(line["rank"]) for line in lines) > half
    for line in _LINES.finditer(text):
        if line["rank"] and not is_ranked:
            raise _doubt(line, f"starts with a number, unlike most lines; {_FIXES}")
        if line.lastgroup in unlike and not re.match(r"\S*# ", line[0]):  # but for a comment
            raise _doubt(line, f"has more than most lines have after the word; {_FIXES}")
        yield line["word"]


def _usual_form(lines: list[_Line]) -> str:
    """What follows the word in most lines. If they differ, a phrase, which allows anything."""
    forms, half = Counter(line.lastgroup for line in lines), len(lines) / 2
    if forms["word"] >= half:
        return "word"
    return next((form for form in ("count", "text") if forms[form] > half), "phrase")


def _is_plain_words(line: _Line) -> bool:
    """Is it several words, with nothing to show that the later ones are a definition?"""
    words = line.string[line.start("word") : line.end()].partition(" #")[0]
    words = re.sub(f"[\"'{_MARKS}]", "", words)
    return bool(_PLAIN_WORDS.fullmatch(words)) and not _DEFINITION.search(words)


def _doubt(found: re.Match[str], why: str) -> CrosswordError:
    text, start = found.string, found.string.rfind("\n", 0, found.start()) + 1
    line, number = text[start : start + 99].partition("\n")[0], text.count("\n", 0, start) + 1
    return CrosswordError(f"line {number}, {quoted(line)}, {why}")


def _sample(text: str) -> list[_Line]:
    return [*islice(_LINES.finditer(text), _SAMPLE_LINES)]


def _cells(line: _Line) -> tuple[str, list[str]]:
    """A line's delimiter, and its cells in lower case."""
    is_spaced = line[0].strip(' "').lower() not in _WORD_COLUMNS
    delimiter = next((char for char in "\t;," if char in line[0]), " " if is_spaced else "\t")
    cells = line[0].split(delimiter.strip(" ") or None)
    return delimiter, [cell.strip(' "').lower() for cell in cells]


def _has_gap_below(line: _Line) -> bool:
    return bool(re.compile(rf"\n{_GAP}*+\n").match(line.string, line.end()))


def _has_other_case(line: _Line, others: list[_Line]) -> bool:
    cases = [(x["word"][0].isupper(), x["word"].isupper()) for x in (line, *others)]
    return cases[0] not in cases[1:]


def _count(line: _Line) -> float:
    """A line's last number, or 0. A rank comes before a count."""
    return float([0, *re.findall(r"[0-9]+(?:\.[0-9]+)?", line[0])][-1])
