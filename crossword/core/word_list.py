"""Reading a word list, by the rules in `docs/rules-and-words.md`.

A header names the column of words. With no header, each line starts with its word, and a line that
has more than most lines have is refused.
"""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from crossword import kwg
from crossword.core.alphabet import Alphabet
from crossword.errors import CrosswordError, plural, quoted
from crossword.files import decode, has_suffix, plain_lines

_Line = re.Match[str]
_SAMPLE_LINES = 1000
_MARKS = "+$%!&=<^~:¢#"  # after a word, such as + for a new one. Not *, which may mark a phony

_GAP = r'(?:[^\S\n]|[,;"])'
_NUMBER = rf"(?:[-+]?[0-9][0-9.]*+(?:[eE][-+]?[0-9]+)?[%):]?(?:{_GAP}++|$))"
# A line with a word. Its `lastgroup` is its form: the word alone, or with a count, with text in
# another cell, or with more text after a space.
_LINES = re.compile(
    rf'^{_GAP}*+(?!//|sep=)(?P<rank>{_NUMBER}*+)(?P<word>[^\s,;"#]++)(?:#[{_MARKS}]*+)?+'
    rf'(?:$|{_GAP}++(?P<count>{_NUMBER})|[^\S\n\t]++(?P<phrase>[^\s,;"#])'
    rf"|{_GAP}++(?P<text>[^\s#]))?.*",
    re.MULTILINE,
)
_FORMS = ("word", "count", "text", "phrase")  # from the least on a line to the most
_WORD_COLUMNS = ("word", "words", "headword", "lemma", "entry", "term", "mot", "wort", "слово")
_OTHER_COLUMNS = re.compile("def|definitions?|meaning|count|freq|frequency|rank|pos")
_TITLE = re.compile(r"(?i)\S+ (?!an? |to )(.* )?(words|(word)?list|lexicon)\b")
_DEFINITION = re.compile(r"\b(an?|the|to|of) \w|[^\w\s,;\"+$#]|\d")
_ADD_HEADER = "start with a header that names the columns, such as word,definition"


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
    stems = sum(bool(re.match(r"[\w.'-]+/\w", line["word"])) for line in lines)
    if stems * 10 > len(lines) or (stems and re.match(r"[0-9]+ *\n", text)):
        raise CrosswordError(
            "it is a spelling dictionary of stems, with codes for their endings. Expand it into "
            "words first, as with Hunspell's 'unmunch NAME.dic NAME.aff > words.txt'"
        )
    if len(lines) > 1 and _is_apart(*lines[:2]) and _TITLE.match(lines[0][0]):
        text = text[: lines[0].start()] + text[lines[0].end() :]
    if not (lines := _sample(text := _without_total(text))):
        return ""
    if _is_header(lines[0]) and (is_sheet or lines[0].lastgroup != "word" or _stands_out(lines)):
        return "\n".join(_column(lines[0]))
    if len(lines) == 1 and not any(" " in cell for cell in _cells(lines[0])[1][:2]):
        lines = _sample(text := re.sub("[,;\t]", "\n", lines[0][0].strip(" []."))) or lines
    _check_ends(text, lines)
    return text if text.replace("\n", "").isalpha() else "\n".join(_first_words(text, lines))


def _is_header(line: _Line) -> bool:
    """Has it a cell such as `word`, and none that is a count or reads as a definition?"""
    delimiter, cells = _cells(line)
    if delimiter == " " and not all(map(_OTHER_COLUMNS.fullmatch, {*cells} - {*_WORD_COLUMNS})):
        return False
    is_an_entry = any(re.match(rf"{_NUMBER}|(an?|the|to)( |$)|.*\[", cell) for cell in cells)
    return not is_an_entry and any(cell in _WORD_COLUMNS for cell in cells)


def _column(header: _Line) -> Iterator[str]:
    """The column of words under a header. A phrase in it stays whole."""
    text, (delimiter, names) = header.string, _cells(header)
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
        problem = f"line {number} doesn't fit under the header: {error}"
        raise CrosswordError(f"{problem}; correct it, or put # before it") from None


def _first_words(text: str, lines: list[_Line]) -> Iterator[str]:
    """Each line's word, where that is certain. `lines` are the first ones."""

    def is_usual(test: Callable[[_Line], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in lines) > len(lines)

    # A whole list on one line is sure to have a word such as "the" in it.
    is_one_line = len(lines) == 1 and lines[0].lastgroup == "phrase"
    if is_one_line or is_usual(_is_several_words):
        raise _doubt(lines[0], f"may be several words; put one on each line, or {_ADD_HEADER}")
    if quote := re.search(r'(?m)"(?<=[,;\t]")(?=\w)(?:[^"\n]|"")*+$', text):
        raise _doubt(quote, f"has a quotation mark that is not closed; {_ADD_HEADER}")
    form, count = Counter(line.lastgroup for line in lines).most_common(1)[0]
    too_much = _FORMS[_FORMS.index(str(form)) + 1 :] if 2 * count > len(lines) else ()
    is_ranked = is_usual(lambda line: line["rank"])
    is_second = form != "word" and is_usual(lambda line: line[0][0] in "\t,;")
    for line in _LINES.finditer(text):
        is_a_comment = line.lastgroup in too_much and re.match(r"\S*# ", line[0])
        has_more_before = not is_ranked if line["rank"] else is_second and line[0][0] not in "\t,;"
        if has_more_before or (line.lastgroup in too_much and not is_a_comment):
            fixes = f"correct it, put # before it, or {_ADD_HEADER}"
            raise _doubt(line, f"has more than most lines have; {fixes}")
        yield line["word"]


def _is_several_words(line: _Line) -> bool:
    """Could what follows the first word be a word of the list just as well?"""
    text = line.string[line.start("word") : line.end()]
    if line.lastgroup not in _FORMS[2:] or re.match(r"[A-Z]+\W+[A-Z]?[a-z]", text):
        return False
    return bool(re.match(r'\w+"?[\t,;][ "]*[^\W\d]+"?[\t,;]', text) or not _DEFINITION.search(text))


def _check_ends(text: str, lines: list[_Line]) -> None:
    """Refuse a line at the top or the bottom that may be about the list, and not in it."""
    for line in lines[:10]:
        may_be_one = _is_header(line) or _OTHER_COLUMNS.fullmatch(_cells(line)[1][-1])
        if may_be_one and (line.lastgroup != "word" or (line is lines[0] and _is_header(line))):
            raise _doubt(line, f"may be a header; put # before it, or {_ADD_HEADER}")
    for ends in (lines, _last(text)):
        has_more = len(ends) > 2 and ends[0].lastgroup != "word" and ends[0]["word"].istitle()
        if _stands_out(ends) and (has_more or _is_apart(*ends[:2])):
            raise _doubt(ends[0], "may be a title or a footer; put # before it, or move it")


def _stands_out(lines: list[_Line]) -> bool:
    """Are the first line's capitals unlike those of most lines?"""
    capitals = [(line["word"][0].isupper(), line["word"].isupper()) for line in lines]
    return len(lines) > 1 and 2 * capitals.count(capitals[0]) <= len(lines)


def _without_total(text: str) -> str:
    """The text without a last line such as `Total,6`, which must add up."""
    if not (ends := _last(text)) or not _count(last := ends[0]):
        return text
    if not re.match(r"(?i)(grand )?total\b|sum\b|average\b", text[last.start("word") :]):
        return text
    counts = [*map(_count, _LINES.finditer(text, 0, last.start()))]
    if not math.isclose(_count(last), sum(counts)) or (last["rank"] and counts == [1, 2]):
        raise _doubt(last, "may be a footer; put # before it, or move it")
    return text[: last.start()]


def _doubt(found: re.Match[str], why: str) -> CrosswordError:
    text, start = found.string, found.string.rfind("\n", 0, found.start()) + 1
    line, number = text[start : start + 99].partition("\n")[0], text.count("\n", 0, start) + 1
    return CrosswordError(f"line {number}, {quoted(line)}, {why}")


def _sample(text: str) -> list[_Line]:
    return [*islice(_LINES.finditer(text), _SAMPLE_LINES)]


def _last(text: str) -> list[_Line]:
    """The last lines, from the end backwards."""
    return [*_LINES.finditer(text, max(0, len(text) - 2000))][::-1]


def _cells(line: _Line) -> tuple[str, list[str]]:
    """A line's delimiter, and its cells in lower case."""
    is_spaced = line.lastgroup != "word"
    delimiter = next((char for char in "\t;," if char in line[0]), " " if is_spaced else "\t")
    cells = line[0].split(delimiter.strip(" ") or None)
    return delimiter, [cell.strip(' "').lower() for cell in cells]


def _is_apart(one: _Line, other: _Line) -> bool:
    """Is there a blank line between these two?"""
    between = one.string[min(one.end(), other.end()) : max(one.start(), other.start())]
    return bool(re.search(rf"\n{_GAP}*+\n", between))


def _count(line: _Line) -> float:
    """A line's last number, or 0. A rank comes before a count."""
    return float([0, *re.findall(r"[0-9]+(?:\.[0-9]+)?", line[0])][-1])
