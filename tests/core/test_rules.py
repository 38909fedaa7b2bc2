import pytest

import crossword as cw
from crossword.files import data_path
from crossword.steps.brute import brute_force
from tests.support import ROOT, described, sampled

SAMPLE = ROOT / "tests/samples/rules-version-1.toml"
TABLE = {  # side, tiles, blanks, points, bingo, exchange minimum, scoreless limit
    "scrabble": (15, 100, 2, 187, 50, 7, 6),
    "cs212": (15, 100, 2, 187, 35, 7, 6),
    "wwf": (15, 104, 2, 220, 35, 1, 3),
    "wwf11": (11, 52, 2, 123, 35, 1, 3),
    "super": (21, 200, 4, 381, 50, 7, 6),
    "russian": (15, 104, 2, 224, 50, 7, 6),
    "erudit": (15, 131, 3, 315, 15, 7, 6),
    "french": (15, 102, 2, 197, 50, 7, 6),
    "german": (15, 102, 2, 202, 50, 7, 6),
    "spanish": (15, 100, 2, 192, 50, 1, 6),
    "polish": (15, 100, 2, 190, 50, 7, 6),
    "catalan": (15, 100, 2, 189, 50, 7, 6),
    "dutch": (15, 102, 2, 230, 50, 7, 6),
    "norwegian": (15, 100, 2, 202, 50, 7, 6),
    "turkish": (15, 100, 2, 201, 50, 7, 6),
    "wordfeud": (15, 104, 2, 210, 40, 7, 3),
}


def with_short_words(name):
    """The rules with a list small enough for the brute force, which uses all of their letters."""
    rules = cw.Rules.load(name)
    if rules.words is not None:
        return cw.Rules.load(rules, words=[word for word in rules.lexicon if len(word) <= 4][::6])
    labels = rules.alphabet.labels
    words = [a + b for a in labels for b in "AE"] + [
        b + a + c for a in labels for b in "IO" for c in "AES"
    ]
    return cw.Rules.load(rules, words=words)


@pytest.mark.parametrize("name", cw.Rules.names())
def test_the_built_in_rules(name):
    rules = cw.Rules.load(name)
    bag = rules.tiles.full_bag
    assert TABLE[name] == (
        *(rules.layout.width, len(bag), bag.count("?"), rules.tiles.value(bag)),
        *(rules.bingo, rules.exchange_minimum, rules.scoreless_limit),
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(TABLE, 4))
def test_the_compiled_search_equals_the_brute_force(name, monkeypatch):
    monkeypatch.setenv("CROSSWORD_SEARCH", "compiled")
    game = cw.play_game([cw.greedy, cw.greedy], rules=with_short_words(name), seed=1)
    for turn in game.turns[1 :: len(game.turns) // 3]:
        board, rack = turn.position.board, turn.position.rack
        expected = brute_force(board, board.rules.read_rack(rack))
        assert described(cw.all_plays(board, rack)) == described(expected)


@pytest.mark.parametrize("name", ["russian", "erudit"])
def test_russian_plays_out_of_the_box(name):
    assert min(cw.play_game([cw.greedy, cw.greedy], rules=name, seed=1).scores) > 100
    assert cw.rack_words("ёж", rules=name) == ["ЁЖ" if name == "russian" else "ЕЖ"]


def test_a_rules_file_of_version_1(tmp_path):
    rules = cw.Rules.load(SAMPLE)
    assert (rules.layout.height, rules.layout.width, repr(rules.layout.centre)) == (5, 7, "C3")
    assert (rules.rack_size, rules.bingo, rules.ending, rules.stalls_at_zero) == (
        5,
        20,
        "home",
        False,
    )
    with pytest.warns(cw.CrosswordWarning, match="skipped"):
        assert cw.rack_words("[TH]E", rules=rules) == ["E[TH]", "[TH]E"]
    game = cw.play_game([cw.greedy, cw.greedy], rules=SAMPLE, seed=1)
    cw.write_game(game, tmp_path / "game.gcg")
    assert cw.read_game(tmp_path / "game.gcg", rules=SAMPLE) == game
    with pytest.raises(cw.CrosswordError, match="pocket"):
        cw.read_game(tmp_path / "game.gcg")


@pytest.mark.parametrize(("name", "encoding"), [("russian", "cp1251"), ("turkish", "cp1254")])
def test_a_rules_file_may_be_in_the_code_page_that_it_names(name, encoding, tmp_path):
    text = data_path("rules", f"{name}.toml").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding, "replace"))
    assert cw.Rules.load(tmp_path / "mine.toml").tiles == cw.Rules.load(name).tiles


def test_a_base_is_named_in_any_case():
    assert cw.Rules.parse('based_on = "WWF"').bingo == 35


def test_a_word_list_is_found_beside_the_rules_file(tmp_path):
    (tmp_path / "mine.toml").write_text('based_on = "wwf"\nbingo = 9\nwords = "mine.txt"')
    (tmp_path / "mine.txt").write_text("qi")
    rules = cw.Rules.load(tmp_path / "mine.toml")
    assert (rules.name, rules.bingo, list(rules.lexicon)) == ("mine", 9, ["QI"])


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("version = 1", "version = 2", "version 2 needs a newer"),
        ("bingo", "bingoo", "'bingoo' is not a key; did you mean bingo"),
        ("rack_size = 5", "rack_size = 9", "rack_size"),
        ("rack_size = 5", 'rack_size = "5"', "rack_size"),
        ('"home"', '"away"', "ending"),
        ("T . . d . . q", "T . . d . q", "board.rows: row 2"),
        ("T . . d . . q", "T . . x . . q", "board.rows: row 1 has 'x'"),
        ('"C3"', '"C9"', "board.centre"),
        ("count = 9", "count = -1", "tiles.A.count"),
        ("count = 1, value = 0", "count = 5, value = 0", r"tiles.\?.count"),
        ("R = { count = 5, value = 2 }", "R = 5", "tiles.R"),
        ("R =", "a =", "tiles.a is given twice"),
        ("cp1252", "hex", "spelling.code_pages"),
        ('"enable"', '"missing.txt"', "words"),
        ("[board]", "[board", "line 12"),
    ],
)
def test_a_mistake_is_reported_with_its_key(old, new, key):
    with pytest.raises(cw.CrosswordError, match=key):
        cw.Rules.parse(SAMPLE.read_text(encoding="utf-8").replace(old, new))


def test_rules_with_no_list_still_score_and_say_how_to_give_one():
    board = cw.Board("polish")
    assert [cw.score(board, play).total for play in ("8G ŻAL", "8G ŹLE")] == [16, 24]
    with pytest.raises(cw.CrosswordError, match="words=PATH"):
        cw.all_plays(board, "ALE")
    with pytest.raises(cw.CrosswordError, match="'X' is not a tile"):
        cw.all_plays(board, "ALX")


def test_spanish_digraphs():
    rules = cw.Rules.load("spanish", words=["chocho", "ocho", "ch", "baño", "café"])
    assert cw.rack_words("[CH]OOCH", rules=rules) == ["O[CH]O"]
    assert cw.rack_words("[CH]", rules=rules) == []
    assert cw.rack_words("ch, ch, o, o", rules=rules) == ["O[CH]O", "[CH]O[CH]O"]
    assert {"BAÑO", "CAFE"} < set(rules.lexicon)
    play = cw.best_play(cw.Board(rules), "O?O[LL]")
    assert (play.word, play.leave) == ("O[ch]O", "[LL]")
    assert "<i><b>ch</b></i>" in play._repr_html_()


def test_catalan_long_tiles():
    board = cw.Board(cw.Rules.load("catalan", words=["any", "col·legi"]))
    assert [len(cw.validate(board, f"8H {word}").placed) for word in ("ANY", "COL·LEGI")] == [2, 6]


def test_folds():
    german = cw.Rules.load("german", words=["Abgru\u0308nde", "Straße", "Café"])
    assert list(german.lexicon) == ["ABGRÜNDE", "CAFE", "STRASSE"]
    assert list(cw.Rules.load("french", words=["cœur", "Noël"]).lexicon) == ["COEUR", "NOEL"]


@pytest.mark.parametrize("path", [r"C:\Users\ann\words.txt", r"C:\temp\new.txt"])
def test_a_windows_path_in_double_quotes_gets_advice(path):
    with pytest.raises(cw.CrosswordError, match="single quotes"):
        cw.Rules.parse(f'based_on = "scrabble"\nwords = "{path}"')
