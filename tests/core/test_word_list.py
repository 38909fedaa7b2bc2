import gzip

import pytest

import crossword as cw
from tests.support import PLAYERS_FILES


def words_in(data, tmp_path, rules="scrabble"):
    (tmp_path / "list").write_bytes(data)
    return list(cw.Rules.load(rules, words=tmp_path / "list").lexicon)


@pytest.mark.parametrize(
    "data",
    [
        b"dog\ncat",
        b"\xef\xbb\xbf# pets\r\n\r\n  Cat  \r\nDOG\r\ncat\r\n// end\r\n",
        b"cat a small tiger\ndog\t12\n",
        b'word,count\n"cat",3\ndog;4\n',
        b"sep=;\nWord;Count\ncat;3\ndog;4",
        b"cat\rdog\ra\r",
        gzip.compress(b"cat\ndog\n"),
        "cat\r\ndog\r\n".encode("utf-16"),
    ],
    ids=["plain", "untidy", "definitions", "csv", "excel", "old mac", "gzip", "utf-16"],
)
def test_ordinary_forms(data, tmp_path):
    assert words_in(data, tmp_path) == ["CAT", "DOG"]


@pytest.mark.parametrize(
    ("rules", "word", "encoding"),
    [
        ("russian", "ёжик", "cp1251"),
        ("german", "über", "cp1252"),
        ("norwegian", "blåbær", "cp1252"),
        ("turkish", "kış", "cp1254"),
        ("polish", "źdźbło", "cp1250"),
        ("polish", "źdźbło", "iso-8859-2"),
    ],
)
def test_old_code_pages(rules, word, encoding, tmp_path):
    assert words_in(word.encode(encoding), tmp_path, rules) == [word.upper()]


def test_one_warning_counts_the_words_that_the_tiles_cannot_spell(tmp_path):
    with pytest.warns(cw.CrosswordWarning, match="skipped 2 words.*IT'S.*CAFÉ") as caught:
        assert words_in("it's\ncafé\ncat".encode(), tmp_path) == ["CAT"]
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("кот".encode(), "is it a list for these rules"),
        (b"", "no words"),
        (b"at\n" * 5_000_001, "limit is 5,000,000"),
        (gzip.compress(b"a" * (2**27 + 1), 1), "limit of 128 MB"),
    ],
    ids=["wrong language", "empty", "too many", "gzip bomb"],
)
def test_lists_that_are_refused(data, cause, tmp_path):
    with pytest.raises(cw.CrosswordError, match=cause):
        words_in(data, tmp_path)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("titled-list.txt", ["AA", "CAT", "DOG"]),
        ("count-first-list.txt", ["CAT", "QI", "RE"]),
        ("marked-list.txt", ["AAH", "CAT", "QI", "ZA"]),
    ],
)
def test_lists_as_players_have_them(name, words):
    assert list(cw.Rules.load(words=PLAYERS_FILES / name).lexicon) == words


@pytest.mark.parametrize(
    "text",
    [
        "headword,count\ncat,3\ndog,2\nemu,1",
        "lemma\tfreq\ncat\t0.5\ndog\t1e-3\nemu\t7",
        "# from a corpus\nmot;nombre\ncat;3\ndog;2\nemu;1",
        "My own list\n\nrank,word,count\n1,cat,30\n2,dog,20\n3,emu,10",
        "Animals of note,\n,\nWord,Count\ncat,3\ndog,2\nemu,1",
        ",word,count\n0,cat,3\n1,dog,2\n2,emu,1\n",
        "word,definition\ncat,a pet\ndog,another pet\nemu,a large bird",
        "Animal Words (2020). With definitions.\n\nCAT\ta pet [n]\nDOG\ta pet [n]\nEMU\ta bird [n]",
        "Made by the club\nFree to copy\n\n\ncat\ndog\nemu",
        "1. cat\n2. dog\n3) emu",
        "   1,200 cat\n     30 dog\n      4 emu",
        "3\ncat\ndog\nemu",
        ",cat\n,dog\n,emu",
        "cat+\ndog%\nemu$# new",
        "cat,dog,emu",
        '"cat"; "dog"; "emu";\n',
        "cat\ndog\n\nemu",
        "word,count\ncat,unknown\ndog,2\nemu,1",
        "word,count\ncat,3\ndog,2\nemu,1\nTotal,6",
        "rank,word,count\n1,cat,30\n2,dog,20\n3,emu,10\n,,\n,Grand Total,60\n,,\n# the end\n",
        "cat;0.7\ndog;0.2\nemu;0.1\nSumme:;1\n",
        "  3 cat\n  2 dog\n  1 emu\n  6 total\n",
        "word,count,note\ncat,3,pet\ndog,2,pet\nemu,1,bird\nTotal,6,checked",
        "1 cat\n2 dog\n3 emu",
        "cat\ndog\nemu\n3",
    ],
)
def test_titles_headers_counts_and_marks_add_no_word_and_lose_none(text, tmp_path):
    assert words_in(text.encode(), tmp_path) == ["CAT", "DOG", "EMU"]


@pytest.mark.parametrize(
    ("text", "words", "warning"),
    [
        ("My own list\ncat\ndog", "CAT DOG", "'My own list' was taken as a heading"),
        ("Animals\n\ncat\ndog", "CAT DOG", "'Animals' was taken as a heading"),
        ("word\ncat\ndog", "CAT DOG", "'word' was taken as a heading"),
        ("cat dog emu", "CAT", "only the first word of a line"),
        ("cat,dog\nemu,fox", "CAT EMU", "only the first word of a line"),
        ("cat\ndog*", "CAT", "skipped 1 word"),
        ("dog,n/a\ncat,3\nemu,2", "CAT EMU", "'dog,n/a' was taken as a heading"),
        ("cat\n" + "a" * 300_000, "CAT", "skipped 1 word"),
        ("cat,3\ndog,2\ntotal,9", "CAT DOG TOTAL", "'total,9' may be a footer"),
        ("cat\ndog\n2 words", "CAT DOG WORDS", "'2 words' may be a footer"),
        ("cat\ndog\n\nEnd of list\n", "CAT DOG END", "'End of list' may be a footer"),
    ],
    ids=[
        *["title", "name", "header", "spaces", "columns", "star", "no count", "endless"],
        *["wrong total", "counted footer", "footer"],
    ],
)
def test_what_is_ambiguous_is_said(text, words, warning, tmp_path):
    with pytest.warns(cw.CrosswordWarning, match=warning):
        assert words_in(text.encode(), tmp_path) == words.split()
    assert cw.rack_words("CAT", rules=cw.Rules.load(words=tmp_path / "list")) == ["CAT"]


@pytest.mark.parametrize(
    "text", ["cat\ndog\ntotal", "cat,3\ntotal,2\ndog,1", "total,3\ncat,2\ndog,1\nTotal,6"]
)
def test_total_is_also_a_word(text, tmp_path):
    assert words_in(text.encode(), tmp_path) == ["CAT", "DOG", "TOTAL"]


def test_a_first_accent_that_comes_late_in_a_long_list(tmp_path):
    assert "ÜBER" in words_in(b"und\n" * 100_000 + "über".encode("cp1252"), tmp_path, "german")


def test_adding_and_removing_words():
    rules = cw.Rules.load(words=cw.Lexicon(["at", "ta"]).edited(add=["qi"], remove=["TA"]))
    assert cw.rack_words("QIAT", rules=rules) == ["AT", "QI"]
    assert cw.best_play(cw.Board(rules), "QIAT").word == "QI"
