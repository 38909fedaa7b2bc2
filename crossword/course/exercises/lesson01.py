"""The exercises of lesson 1: the words that a rack can make."""

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Function, Lesson
from crossword.course.checking.tests_first import Bug, LineUp
from crossword.course.exercises import material

lesson = Lesson(1)


def _unfair_to_take(rack: object, tile: object) -> str:
    if not (isinstance(rack, str) and all(each == "?" or each.isupper() for each in rack)):
        return "a rack is a string of capitals, with ? for a blank."
    if not (isinstance(tile, str) and len(tile) == 1 and tile.isalpha()):
        return "a tile is one letter, in lower case if it is played with a blank."
    needed = "?" if tile.islower() else tile
    return "" if needed in rack else f"the rack must hold the {needed} that is needed."


def _wrong_when(happens: Function, result: Function) -> Function:
    """A `take` with one fault, so that a case has to aim at it."""
    return lambda rack, tile: (result if happens(rack, tile) else reference.take)(rack, tile)


_TAKES = LineUp(
    right=[
        reference.take,
        lambda rack, tile: reference.take(rack[::-1], tile),
        lambda rack, tile: "".join(sorted(reference.take(rack, tile))),
    ],
    bugs=[
        Bug(
            lambda rack, tile: rack[1:],
            "It always takes the first tile.",
            "Where on the rack is the tile that your cases play?",
        ),
        Bug(
            _wrong_when(lambda _, tile: tile.isupper(), lambda rack, tile: rack.replace(tile, "")),
            "It takes every copy of a letter.",
            "Are the letters on a rack always different?",
        ),
        Bug(
            lambda rack, tile: rack.replace(tile, "", 1),
            "It never takes a blank.",
            "There are two kinds of tile. Do your cases play both?",
        ),
        Bug(
            _wrong_when(lambda rack, _: "?" in rack, lambda rack, _: rack.replace("?", "", 1)),
            "It spends a blank whenever it has one.",
            "Must a player who holds a blank play it?",
        ),
        Bug(
            _wrong_when(
                lambda rack, tile: tile.upper() in rack,
                lambda rack, tile: rack.replace(tile.upper(), "", 1),
            ),
            "It takes the real letter in place of the blank.",
            "This one tries to save you a blank. When would it have the chance?",
        ),
        Bug(
            _wrong_when(lambda _, tile: tile.islower(), lambda rack, _: rack.replace("?", "")),
            "It takes both blanks at once.",
            "How many blanks can a lucky player hold?",
        ),
        Bug(
            lambda rack, tile: reference.take(rack, tile) or rack,
            "It won't give up the last tile.",
            "Bugs live at the edges. How small can a rack be?",
        ),
    ],
    unfair=_unfair_to_take,
    key=sorted,
    freedom="The tiles may come back in any order, so compare them sorted.",
)


def _only_the_example(take: Function) -> None:
    assert sorted(take("CAT", "A")) == sorted("CT")


@lesson.exercise(mistake=_only_the_example, **_TAKES.options())
def take_tests(take: Function) -> None:
    """Fail an assert if this version of `take` is wrong."""
    assert take("A", "A") == ""
    assert take("EE", "E") == "E"
    assert take("??", "e") == "?"
    assert take("?E", "E") == "?"
    assert take("E?", "e") == "E"


def _taking(draw: Draw) -> Case:
    rack = material.rack(draw, 1, 7, blanks=2)
    tile = draw.one_of(rack)
    return rack, draw.one_of("ate") if tile == "?" else tile


lesson.part(
    reference.take,
    cases=lambda: [("AT", "A"), ("TEE", "E"), ("A?", "t"), ("T?", "t"), ("??", "e")],
    mistake=lambda rack, tile: rack.replace("?" if tile.islower() else tile, ""),
    generate=_taking,
    key=lambda rack: sorted(rack + ""),
)


def _lists_for_tables() -> list[Case]:
    many = [word for word in sorted(cw.Lexicon.load().words)[::17] if len(word) <= 8]
    small = [["AT"], ["AT", "AN"], ["AT", "ATE"], ["CAT", "COT", "CATS"], []]
    return [(words,) for words in [*small, many]]  # a slow method would never finish a lexicon


def _repeats_letters(words: list[str]) -> dict[str, str]:
    table: dict[str, str] = {}
    for word in words:
        for cut in range(len(word)):
            table[word[:cut]] = table.get(word[:cut], "") + word[cut]
    return table


lesson.part(
    reference.prefix_table,
    cases=_lists_for_tables,
    mistake=_repeats_letters,
    generate=lambda draw: (material.words(draw),),
    key=lambda table: {prefix: sorted(letters) for prefix, letters in table.items()},
    forbidden=("core.lexicon.",),
)

lesson.part(
    reference.tiles_for,
    cases=lambda: [("A", "A"), ("AE", "ET"), ("E", "EE"), ("AE", "?"), ("AE", "E?"), ("", "A?")],
    mistake=lambda letters, rack: [
        c if c in rack else c.lower() for c in letters if c in rack or "?" in rack
    ],
    generate=lambda draw: (
        "".join(sorted(set(draw.text(material.LETTERS, 0, 4)))),
        material.rack(draw, 0, 5, blanks=2),
    ),
    key=sorted,
)


def _racks_and_starts() -> list[Case]:
    lexicon = cw.Lexicon.load()
    racks = [(rack, lexicon) for rack in ("OX", "AT", "CAT", "EEL", "Q", "X?", "LETTERS")]
    return [*racks, ("S", lexicon, "CAT"), ("", lexicon, "QUIZZED"), ("??", lexicon, "QU")]


def _rack_and_start(draw: Draw) -> Case:
    case = material.rack(draw, 0, 4), cw.Lexicon.load()
    return (*case, draw.one_of(("A", "AT", "Te", "QU"))) if draw.chance(0.3) else case


def _stops_at_a_word(rack: str, lexicon: cw.Lexicon, start: str = "") -> list[str]:
    words = reference.find_words(rack, lexicon, start)
    return [word for word in words if not any(word[:cut] in words for cut in range(len(word)))]


lesson.part(
    reference.find_words,
    cases=_racks_and_starts,
    mistake=_stops_at_a_word,
    generate=_rack_and_start,
    key=sorted,
)

lesson.part(
    reference.rack_prefixes,
    cases=_racks_and_starts,
    mistake=lambda rack, lexicon, start="": {
        prefix: rest
        for prefix, rest in reference.rack_prefixes(rack, lexicon, start).items()
        if prefix
    },
    generate=_rack_and_start,
    key=lambda found: {prefix: sorted(rest + "") for prefix, rest in found.items()},
)


def _pattern_cases() -> list[tuple[str, str, cw.Lexicon]]:
    cases = [
        ("..", "OX"),
        ("O.", "X"),
        ("O.", "FX"),
        ("QX.", "A"),
        ("T..", "E"),
        ("T..", "EE"),
        (".A.", "BCT"),
        ("Z..", "O?"),
        ("Z..", "??"),
        ("..ZZ", "FIJA"),
        (".U...", "ABCHKNQ"),
        ("....BE.C.", "ABCEHKN"),
        (".E..E..", "LETTER?"),
    ]
    return [(pattern, rack, cw.Lexicon.load()) for pattern, rack in cases]


def _board_tiles_from_the_rack(pattern: str, rack: str, lexicon: cw.Lexicon) -> list[str]:
    return [
        word
        for word in cw.rack_words(rack)
        if len(word) == len(pattern)
        and all(square in (".", letter) for square, letter in zip(pattern, word, strict=True))
    ]


def _pattern_and_rack(draw: Draw) -> Case:
    word = draw.one_of(material.WORDS[:9])
    pattern = "".join(letter if draw.chance(0.4) else "." for letter in word)
    return pattern, material.rack(draw, 0, 5), cw.Lexicon.load()


@lesson.exercise(
    cases=_pattern_cases, mistake=_board_tiles_from_the_rack, generate=_pattern_and_rack, key=sorted
)
def fill_pattern(pattern: str, rack: str, lexicon: cw.Lexicon, prefix: str = "") -> list[str]:
    """The words that start with `prefix` and fill the rest of the pattern from the rack."""
    found = []
    if len(prefix) == len(pattern):
        if lexicon.is_word(prefix):
            found.append(prefix)
        return found
    square = pattern[len(prefix)]
    for letter in lexicon.next_letters(prefix):
        if square == letter:
            found.extend(fill_pattern(pattern, rack, lexicon, prefix + letter))
        elif square == "." and letter in rack:
            rest = rack.replace(letter, "", 1)
            found.extend(fill_pattern(pattern, rest, lexicon, prefix + letter))
        elif square == "." and "?" in rack:
            rest = rack.replace("?", "", 1)
            found.extend(fill_pattern(pattern, rest, lexicon, prefix + letter))
    return found
