import pytest

import crossword as cw
from crossword.course.reference import rack_prefixes


@pytest.mark.parametrize(
    ("rack", "count"), [("LETTERS", 76), ("AEINRST", 256), ("SHRDLU", 14), ("ETAOIN", 61), ("", 0)]
)
def test_words(rack, count):
    words = cw.rack_words(rack)
    assert len(words) == count
    assert words == sorted(set(words))


@pytest.mark.parametrize(("rack", "count"), [("LETTERS", 155), ("LETTER?", 1590), ("ABCHKNQ", 88)])
def test_prefixes(rack, count):
    assert len(rack_prefixes(rack, cw.Rules.load().lexicon)) == count


def test_a_blank_is_any_letter():
    each = {
        word for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for word in cw.rack_words("QUI" + letter)
    }
    assert cw.rack_words("qui?") == sorted(each)


def test_long_racks():
    assert "COUNTERREVOLUTIONARY" in cw.rack_words("COUNTERREVOLUTIONARY?")
    with pytest.raises(cw.CrosswordError, match="22 tiles"):
        cw.rack_words("A" * 22)
