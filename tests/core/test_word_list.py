import gzip
from itertools import product
from random import Random

import pytest

import crossword as cw
from tests.support import PLAYERS_FILES


def words_in(data, tmp_path, rules="scrabble", name="list"):
    (tmp_path / name).write_bytes(data)
    return list(cw.Rules.load(rules, words=tmp_path / name).lexicon)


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
        ("polish", "wąż", "iso-8859-2"),
        ("polish", "SĄD", "iso-8859-2"),
        ("polish", "RÓŻA", "cp1250"),  # which is valid UTF-8
        ("russian", "ЕЁ", "cp1251"),  # and so is this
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
        ",word,count\n0,cat,3\n1,dog,2\n2,emu,1\n",
        "word,definition\ncat,a pet\ndog,another pet\nemu,a large bird",
        "Animal Words (2020). With definitions.\n\nCAT\ta pet [n]\nDOG\ta pet [n]\nEMU\ta bird [n]",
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
        "  3 cat\n  2 dog\n  1 emu\n  6 total\n",
        "word,count,note\ncat,3,pet\ndog,2,pet\nemu,1,bird\nTotal,6,checked",
        "1 cat\n2 dog\n3 emu",
        "cat\ndog\nemu\n3",
        "pos,word\nnoun,cat\nverb,dog\nnoun,emu",
        "pos word count\nnoun cat 3\nverb dog 2\nnoun emu 1",
        "word count\ncat 3\ndog 2\nemu 1",
        "word definition\ncat a pet\ndog a pet\nemu a bird",
        "lemma;word;;\nfeline;cat;;\ncanine;dog;;\n;;;\nbird;emu;;",
        'Hint,Word\n"purrs, and\nsleeps",cat\nbarks,dog\n,emu\nnone yet,',
        "Word\ncat\ndog\nemu",
        "CLUB Word List\n\nCAT a pet\nDOG a pet\nEMU a bird",
        "cat a small pet\n\ndog to follow\nemu large bird",
        "CAT a small pet\n\nDOG to follow [v -GED]\nEMU a bird",
        "Animal Words\n\nCAT+ a pet [n -S]\nDOG# to follow [v]\nEMU$ a bird [n -S]",
        "CAT# a pet\nDOG# a pet\nEMU a bird",
        "cat\ndog # a pet\nemu#new",
        '["cat", "dog", "emu"]',
        "cat\tdog\temu",
        "cat old term\ndog a pet\nemu a bird",
    ],
)
def test_titles_headers_counts_and_marks_add_no_word_and_lose_none(text, tmp_path):
    assert words_in(text.encode(), tmp_path) == ["CAT", "DOG", "EMU"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat act\ntact at", "line 1, 'cat act', may be several words"),
        ("cat dog emu", "line 1, .* may be several words"),
        ("cat,dog\nemu,fox", "line 1, .* may be several words"),
        ("AA AB# AD\nAE AG+ AH\nTO", "line 1, .* may be several words"),
        ("noun,cat\nverb,act", "line 1, .* may be several words"),
        ("cat\nad hoc\nact", "line 2, 'ad hoc', has more than most lines"),
        ("cat\ndog\nemu,fox", "line 3, .* has more than most lines"),
        ("cat a pet\n\nact\ntact", "line 1, .* has more than most lines"),
        ("cat,3\nad hoc,2\nact,1", "line 2, .* has more than most lines"),
        ("cat\ta pet\nad hoc\tfor this\nact\tto do", "line 2, .* has more than most lines"),
        ("name,uses\ncat,3\nemu,2", "line 1, .* has more than most lines"),
        ("spelling,meaning\ncat,a pet\nemu,a bird", "line 1, .* may be a header"),
        ("cat,a pet\nword,definition\nzoo,a park", "line 2, .* may be a header"),
        ("word,count\n", "no words"),
        ("cat\n" * 5000 + "ad hoc", "line 5001, 'ad hoc'"),
        ("cat,dog,ad hoc,emu", "'ad hoc', has more than most lines"),
        ("cat\nact\ntact\n3 words", "line 4, '3 words', has more than most lines"),
        ("cat a pet\nact to do\n2 entries", "line 3, .* has more than most lines"),
        ("cat a pet\nact to do\n\nEnd of list\n", "line 4, .* or a footer"),
        ("cat,3\ndog,2\ntotal,9", "line 3, .* may be a footer"),
        ("word,count\ncat,3\ndog,2\nAverage,2.5", "line 4, .* may be a footer"),
        ("1 cat\n2 dog\n3 total", "line 3, .* may be a footer"),
        ("Animals\n\ncat\ndog", "line 1, 'Animals', may be a title"),
        ("Cat a pet\n\nact to do", "line 1, .* may be a title"),
        ("My own list\ncat\ndog", "line 1, .* may be a title"),
        ("word\ncat\ndog", "line 1, 'word', may be a header"),
        ("Animals of note,\n,\nWord,Count\ncat,3\ndog,2\nemu,1", "line 3, .* may be a header"),
        ("Made by the club\nFree to copy\n\n\ncat\ndog\nemu", "line 1, .* may be a title"),
        ("cat;0.7\ndog;0.2\nemu;0.1\nSumme:;1\n", "line 4, .* or a footer"),
        (
            "Exported by,Ann\n\nword,translation\ncat,chat\ndog,chien\nemu,émeu",
            "line 3, .* may be a header",
        ),
        ("Animals\nword,hint\ncat,a pet\ndog,\nemu,", "line 2, .* may be a header"),
        ("My animals\n\nWords\ncat\ndog\nemu", "line 1, .* may be a title"),
        ("Made by the club\nFree to copy\n\ncat a pet\ndog a pet\nemu a bird", "may be a title"),
        ("word\nwork", "line 1, .* may be a header"),
        ("ACT\tCAT\t3\nDGO\tDOG\t2", "line 1, .* may be several words"),
        ("n,cat,3\nv,act,2", "line 1, .* may be several words"),
        ("AA, AB, AD.\nBA, BE, BI.", "line 1, .* may be several words"),
        ("\tEMU\ts\ta bird\ns\tCAT\ts\ta pet\n\tDOG\ts\ta pet", "line 2, .* has more"),
        ("word,word\ncat,dog", "line 1, .* two columns of words"),
        ("pos,word\nnoun,cat\ndog", "line 3 .* 1 cell, not 2"),
        ("hint,word\nbig, bad,wolf", "line 2 .* 3 cells, not 2"),
        ("Word\ncat\tdog", "line 2 .* 2 cells, not 1"),
        ("word count\ncat 3\nad hoc 2", "line 3 .* 3 cells, not 2"),
        ('cat,"a pet that\npurrs"\ndog,a pet', "line 1, .* not closed"),
        ("4\ncat/SM\nact/DGS\ntact/M\nat", "spelling dictionary of stems.*unmunch"),
        ("cat/SM\nact\ntact\nat", "spelling dictionary of stems"),
        ("cat|3\ndog|2\nemu|1\nat", "3 words that the tiles can't spell"),
        ("кот\nпёс\ncat", "is it a list for these rules"),
    ],
    ids=lambda text: text[:30],
)
def test_what_the_rules_leave_in_doubt_is_refused(text, cause, tmp_path):
    with pytest.raises(cw.CrosswordError, match=f"^list: .*{cause}"):
        words_in(text.encode(), tmp_path)


@pytest.mark.parametrize(
    "text",
    ["cat\ndog*", "cat\n" + "a" * 300_000, "word,count\ncat,2\nad hoc,1", "Word\nad hoc\ncat"],
    ids=["star", "endless", "phrase", "phrase in one column"],
)
def test_an_entry_that_is_no_word_is_skipped_whole(text, tmp_path):
    with pytest.warns(cw.CrosswordWarning, match="skipped 1 word"):
        assert words_in(text.encode(), tmp_path) == ["CAT"]


def test_a_phrase_in_a_python_list_is_not_its_first_word():
    with pytest.warns(cw.CrosswordWarning, match="skipped 1 word.*AD HOC"):
        assert list(cw.Lexicon(["cat\n", "ad hoc"])) == ["CAT"]


def test_a_long_list_in_another_language_or_encoding_is_refused(tmp_path):
    words = ["".join(letters) for letters in product("abdeg", repeat=3)]
    text = "\n".join(words + [f"ü{word}" for word in words[:25]])
    assert len(words_in(text.encode(), tmp_path, "german")) == 150
    for rules, data in [
        ("scrabble", text.encode()),
        ("german", text.encode().decode("cp1252").encode()),
        ("german", text.encode("ascii", "replace")),
    ]:
        with pytest.raises(cw.CrosswordError, match="25 words that the tiles can't spell"):
            words_in(data, tmp_path, rules)


def test_a_game_with_few_letters_may_skip_most_of_a_list(tmp_path):
    tiles = "".join(f"{letter} = {{ count = 9, value = 1 }}\n" for letter in "ACT")
    rules = cw.Rules.parse(f'based_on = "scrabble"\n[tiles]\n{tiles}')
    with pytest.warns(cw.CrosswordWarning, match="skipped 4 words"):
        assert words_in(b"cat\ndog\nemu\nfox\ngnu", tmp_path, rules) == ["CAT"]


@pytest.mark.parametrize(
    "text",
    [
        "work\nword",
        "word,3\nwork,2",
        "word a unit of speech\nwork to toil",
        "WORD\ta unit of speech\nWORK\tto toil",
    ],
)
def test_word_is_also_a_word(text, tmp_path):
    assert words_in(text.encode(), tmp_path) == ["WORD", "WORK"]


def test_word_heads_the_one_column_of_a_csv_file(tmp_path):
    assert words_in(b"word\nwork", tmp_path, name="list.csv") == ["WORK"]
    assert words_in(b"word\ncat\nword", tmp_path, name="list.csv") == ["CAT", "WORD"]


def test_a_short_list_in_any_code_page_of_its_rules():
    chance = Random(1)
    for name in "polish", "russian", "turkish", "german", "norwegian":
        alphabet = cw.Rules.load(name).alphabet
        for encoding, _ in product(["utf-8", *alphabet.code_pages], range(100)):
            text = "\n".join("".join(chance.choices(alphabet.labels, k=3)) for _ in range(2))
            text = chance.choice([text, alphabet.lower(text)])
            assert alphabet.decode(text.encode(encoding)) == text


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


def test_a_list_on_one_line_with_spaces_is_not_one_word_and_its_definition(tmp_path):
    with pytest.raises(cw.CrosswordError, match=r"line 1.*may be several words"):
        words_in(b"aa act cat the zoo\n", tmp_path)
