import gzip
import pickle
from dataclasses import replace

import pytest

import crossword as cw
from crossword.core.kept_lists import holds_leaves, kept_names, language_of

NAMED = "15/15/15/15/15/15/15/3HELLO7/15/15/15/15/15/15/15 QIZAVVW/ 0/16 0 lex NWL23;"
RECORD = "#player1 a A\n#player2 b B\n#lexicon {}\n>a: EHLLOAB 8D HELLO +24 24\n"


@pytest.fixture
def lists(tmp_path, monkeypatch):
    folder = tmp_path / "lists"
    folder.mkdir()
    monkeypatch.setenv("CROSSWORD_LISTS", str(folder))
    monkeypatch.chdir(tmp_path)
    (folder / "NWL23.txt").write_text("hello\nqi\nza\n")
    cw.Leaves({"V": 9}).save(folder / "NWL23.leaves.txt")
    return folder


def test_a_line_that_names_a_list_uses_it_with_its_leaves(lists):
    position = cw.parse_cgp(NAMED)
    assert list(position.rules.lexicon) == ["HELLO", "QI", "ZA"]
    assert cw.Leaves.load(rules=position.rules).terms == {"V": 9}
    assert cw.to_cgp(position) == NAMED.replace("QIZAVVW", "AIQVVWZ")


@pytest.mark.parametrize("name", ["NWL23", "nwl23", "NWL2023"])
@pytest.mark.parametrize("rules", [None, "scrabble"])
def test_a_record_that_names_a_list_uses_it(lists, tmp_path, name, rules):
    (tmp_path / "game.gcg").write_text(RECORD.format(name))
    assert "QI" in cw.read_game("game.gcg", rules=rules).rules.lexicon


def test_a_missing_list_is_not_stood_in_for():
    position = pickle.loads(pickle.dumps(cw.parse_cgp(NAMED)))
    for solve in (cw.rank_moves, cw.simulate, cw.greedy, lambda p: cw.best_play(p.board, p.rack)):
        with pytest.raises(cw.CrosswordError, match=r"'NWL23'.*--keep.*--words enable"):
            solve(position)
    assert cw.score(position.board, "9H QI").total > 0
    assert "HELLO" not in repr(position.rules.words)
    assert cw.to_cgp(cw.Game.from_position(position).position).endswith(" lex NWL23;")


def test_rules_that_are_given_are_used_as_they_are(lists):
    with pytest.warns(cw.CrosswordWarning, match="'NWL23', and you have chosen enable"):
        position = cw.parse_cgp(NAMED, rules=cw.Rules.load("scrabble"))
    assert position.rules == cw.Rules.load()
    assert "lex" not in cw.to_cgp(position)


@pytest.mark.parametrize("name", ["secret.txt", "secret", "../secret.txt", "/etc/passwd"])
def test_a_file_can_not_name_a_list_outside_the_folder(lists, tmp_path, name):
    for file in ("secret", "secret.txt"):
        (tmp_path / file).write_text("cat\n")
    assert not cw.parse_cgp(NAMED.replace("NWL23", name)).rules.has_words


def test_a_file_in_the_current_folder_is_not_the_list_that_a_line_names(lists, tmp_path):
    (tmp_path / "NWL23").write_text("cat\n")
    assert "QI" in cw.parse_cgp(NAMED).rules.lexicon
    assert list(cw.Lexicon.load("NWL23")) == ["CAT"]


def test_a_list_of_any_name_is_written_into_a_line_once_it_is_kept(lists):
    (lists / "our club.txt.gz").write_bytes(gzip.compress(b"cat\n"))
    position = cw.Game(cw.Rules.load(words="our club"), seed=1).position
    assert cw.parse_cgp(cw.to_cgp(position)) == position
    assert kept_names() == ["NWL23", "our_club"]


def test_kept_leaves_go_with_their_list_and_give_way_to_chosen_ones(lists, tmp_path):
    kept, usual = cw.Rules.load(words="nwl23"), cw.Leaves.load()
    cw.Leaves({"S": 1}).save("mine.txt")
    (tmp_path / "club.toml").write_text('based_on = "scrabble"\nwords = "NWL23"')
    edited = cw.Rules.load(kept, words=kept.words.edited(add=["ok"]))
    for rules in (kept, edited, cw.Rules.load("club.toml")):
        assert cw.Leaves.load(rules=rules).terms == {"V": 9}
    assert cw.Leaves.load(rules=cw.Rules.load(kept, words="enable")) == usual
    assert cw.Leaves.load(rules=cw.Rules.load(words="NWL23", leaves="mine.txt")).terms == {"S": 1}
    assert cw.Leaves.load(rules=cw.Rules.load("wwf", words="NWL23")) == cw.Leaves.load(rules="wwf")


def test_an_unknown_name_lists_the_known_ones(lists):
    with pytest.raises(cw.CrosswordError, match="one of enable, russian-nouns, NWL23"):
        cw.Rules.load(words="CSW21")


@pytest.mark.parametrize(
    ("text", "leaves"),
    [
        ("crossword leaves 1\ntiles A B\n", True),
        ("leave,value\nQ,-13.0\n", True),
        ('"leave";"value"\n"?";"25,5"\n', True),
        ("Q,-13\nS,8\nAVERAGE,-2.5\n", True),
        ("word,count\ncat,12\n", False),
        ("word,log_frequency\nthe,-1.2\n", False),
        ("abandon\t-2\nabandoned\t-2\nabandons\t-2\nabuse\t-3\n", False),
        ("the\t99\n?\t50\nbecause\t9\nbetween\t8\nthrough\t7\n", False),
        ("crossword\nleaves\n", False),
        ("CAT\ta pet [n -S]\nBC\tbefore the year 1, -1 and so on\n", False),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_leaves_are_told_from_words(tmp_path, text, leaves, encoding):
    (tmp_path / "list.csv").write_text(text, encoding=encoding, newline="\r\n")
    assert holds_leaves(tmp_path / "list.csv") == leaves


def test_a_tournament_lists_name_implies_its_language(tmp_path):
    (french := tmp_path / "FRA20.txt").write_text("chat\n")
    (english := tmp_path / "CSW21.txt").write_text("cat\n")
    cw.Leaves({"S": 1}, rules="french").save(leaves := tmp_path / "FRA20.leaves.txt")
    assert cw.Rules.load(words=french).name == cw.Rules.load(leaves=leaves).name == "french"
    assert cw.Rules.load("wwf", words=english).name == "wwf"
    for rules, files in [
        ("scrabble", {"words": french}),
        ("wwf", {"words": cw.Lexicon.load(french)}),
        ("scrabble", {"leaves": leaves}),
        (None, {"words": english, "leaves": leaves}),
        ("dutch", {"words": french}),
        ("french", {"words": english}),
    ]:
        with pytest.raises(cw.CrosswordError, match=r"is for (French|English) by its name"):
            cw.Rules.load(rules, **files)


@pytest.mark.parametrize("name", ["file.txt", "file1.txt", "rd.txt", "frames.txt", "disc1.txt"])
def test_an_everyday_name_implies_nothing(name):
    assert language_of(name) == ""


@pytest.mark.filterwarnings("error")
def test_changed_rules_keep_the_nearest_shipped_values():
    for text, nearest in [
        ('based_on = "scrabble"\nbingo = 40', "scrabble"),
        ('based_on = "scrabble"\nbingo = 35\nending = "home"', "scrabble"),
        ('based_on = "cs212"\nbingo = 50', "cs212"),
        ('based_on = "wwf11"\nscoreless_limit = 4', "wwf11"),
        ('based_on = "erudit"\nrack_size = 8', "erudit"),
    ]:
        rules = cw.Rules.parse(text)
        assert cw.Leaves.load(rules=rules) == cw.Leaves.load(rules=nearest)
        assert cw.BoardValues.load(rules=rules) == cw.BoardValues.load(rules=nearest)
    line = cw.parse_cgp(NAMED.replace("lex NWL23", "bb 40"))
    assert cw.Leaves.load(rules=line.rules) == cw.Leaves.load()
    three_blanks = replace(line.rules, tiles=replace(line.rules.tiles, blanks=3))
    assert cw.Leaves.load(rules=three_blanks) == cw.Leaves.load()


def test_the_name_of_rules_does_not_choose_a_list(lists):
    rules = cw.parse_cgp(NAMED, rules="wwf").rules
    assert rules.name == "wwf" and "QI" in rules.lexicon
    assert not cw.parse_cgp(NAMED.replace("NWL23", "CSW24"), rules="wwf").rules.has_words


@pytest.mark.filterwarnings("error")
def test_an_edited_list_is_not_read_back_as_the_one_it_came_from(lists):
    rules = cw.Rules.load(words=cw.Lexicon.load("NWL23").edited(add=["teugh"]))
    game = cw.Game(rules, seed=1).play("8H TEUGH")
    line = cw.to_cgp(game.position)
    assert line.endswith(" lex NWL23_edited;") and not cw.parse_cgp(line).rules.has_words
    assert cw.parse_cgp(line, rules=rules).rules == rules
    cw.write_game(game, "game.gcg")
    assert not cw.review(cw.read_game("game.gcg"))[0].phonies


@pytest.mark.parametrize("name", ["NWL23.leaves.txt", "NWL23.klv2"])
def test_leaves_are_refused_as_words(lists, name):
    (lists / "NWL23.klv2").write_bytes(bytes(12))
    with pytest.raises(cw.CrosswordError, match="holds leave values, not words: give it with --le"):
        cw.Rules.load(words=lists / name)
