import io
import os
import random
import sys
import zipfile

import pytest

from crossword import CrosswordError
from crossword.course.classroom import submissions
from crossword.course.classroom.own_files import copy_own_files, work_among
from crossword.course.classroom.submissions import open_submissions
from tests.classroom.students import mark, notebook, write_files, write_zip
from tests.course.readers import solution


def zipped(files, **options):
    return write_zip(io.BytesIO(), files, **options).getvalue()


def contents(source):
    """Each file's bytes, or its refusal."""

    def content(file):
        try:
            return file.read()
        except CrosswordError as error:
            return str(error)

    with open_submissions(source) as files:
        return {file.name: content(file) for file in files}


@pytest.mark.parametrize(
    "students",
    [
        {
            "Zoë O'Neil_12_assignsubmission_file_/01.ipynb": "Zoë O'Neil (12)",
            "Zoë O'Neil_12_assignsubmission_file_/my_player.py": "Zoë O'Neil (12)",
            "Li Na_13_assignsubmission_file/01.ipynb": "Li Na (13)",
            "Li Na_14_assignsubmission_file_01.ipynb": "Li Na (14)",
            "Li Na_14_assignsubmission_onlinetext_onlinetext.html": "Li Na (14)",
        },
        {"Li Na_13_assignsubmission_file/a.py": "Li Na (13)"},
        {
            "nali_301_9001_01-rack-words-1.ipynb": "nali (301)",
            "nali_301_9002_my_player-1.py": "nali (301)",
            "nali_301_text.html": "nali (301)",
            "de_la_cruz_304_9004_01.ipynb": "de_la_cruz (304)",
            "oneilzoe_LATE_302_9003_01-rack-words.ipynb": "oneilzoe (302)",
        },
        {"lab_1_2027_ann.ipynb": "lab_1_2027_ann", "lab_1_2027_bob.ipynb": "lab_1_2027_bob"},
        {
            ". Sari_71_assignsubmission_file/01.ipynb": ". Sari (71)",
            ". Dewi_72_assignsubmission_file_01.ipynb": ". Dewi (72)",
            ".Ayu_73_assignsubmission_file/01.ipynb": ".Ayu (73)",
            "Default group_assignsubmission_file/01.ipynb": "Default group",
        },
        {"hw_1_1001_ann.ipynb": "hw_1_1001_ann", "hw_1_1002_bo.ipynb": "hw_1_1002_bo"},
        {"cs_101_7_ann.py": "cs_101_7_ann", "cs_101_8_bo.py": "cs_101_8_bo"},
        {f"{n}.ipynb": n for n in ["hw_1_11_ann", "hw_1_12_bo", "hw_2_13_cy"]},
        {f"{n}.ipynb": n for n in ["hw_1_11_01-rack-words", "hw_1_12_01-rack-words"]},
        {f"{n}.ipynb": n for n in ["ann_1_2027_lab", "bo_1_2028_lab"]},
        {"hw_1_2027_all/ann.ipynb": "ann", "hw_1_2027_all/bo.ipynb": "bo"},
        {"ann/run_1_2_a.csv": "ann", "ann/try_2_3_b.csv": "ann", "bo/a.py": "bo"},
        {"nali_301_9001_01-rack.ipynb": "nali (301)", "nali_301_9002_02-row.ipynb": "nali (301)"},
        {
            "nali_301_9001_first.ipynb": "nali (301)",
            "nali_301_9002_second.ipynb": "nali (301)",
            "nali_302_9003_20271234_lab.ipynb": "nali (302)",
            "chenbo_303_9003_shared.ipynb": "chenbo (303)",
        },
        {
            "anon_aB3xY_9001_01.ipynb": "anon (aB3xY)",
            "anon_aB3xY_9002_my_player.py": "anon (aB3xY)",
            "LATE_anon_Ab3Xy_9003_01.ipynb": "anon (Ab3Xy)",
            "anon_54321_9004_12_01.ipynb": "anon (54321)",
            "anon_q7Rst_text.html": "anon (q7Rst)",
        },
        {"301_9001_01.ipynb": "301", "301_9002_a.py": "301", "LATE_302_9003_01.ipynb": "302"},
        {
            "projectgroup1_301_9001_01.ipynb": "projectgroup1 (301)",
            "team_1_302_9002_01.ipynb": "team_1 (302)",
            "team_1_302_9003_my_player.py": "team_1 (302)",
            "team_2_LATE_303_9004_01.ipynb": "team_2 (303)",
            "7_304_9005_01.ipynb": "7 (304)",
            "101_305_9006_01.ipynb": "101 (305)",
        },
        {
            "Lab_1_a_lee_attempt_2027-01-31-02-51-33_01.ipynb": "a_lee",
            "Lab_1_a_lee_attempt_2027-02-01-09-00-00_my_player.py": "a_lee",
            "Lab_1_b_lee_attempt_2027-01-31-02-51-33_01.ipynb": "b_lee",
            "Lab_1_00123_attempt_2027-01-31-02-51-33_1_2_3_a.ipynb": "00123",
        },
        {f"{n}.ipynb": n for n in [f"hw_1_{who}_2027-01-31-02-51-33_a" for who in ("al", "bo")]},
        {
            "monday/leeann_301_9001_01.ipynb": "leeann (301)",
            "monday/chenbo_302_9002_01.ipynb": "chenbo (302)",
            "friday/Li Na_13_assignsubmission_file/Bo_14_assignsubmission_file/a.py": "Li Na (13)",
        },
        {"week 1/ann/01.ipynb": "ann", "week 1/ann/a.py": "ann", "week 1/bob.ipynb": "bob"},
        {"a/ann/01.ipynb": "a/ann", "a/bob/01.ipynb": "a/bob", "b/ann/01.ipynb": "b/ann"},
        {"ann/01.ipynb": "ann", "ann/my_player.py": "ann"},
    ],
)
def test_whose_each_file_is(students, tmp_path):
    files = dict.fromkeys(students, "x")
    for source in (write_files(tmp_path / "in", files), write_zip(tmp_path / "in.zip", files)):
        with open_submissions(source) as found:
            assert {file.name: file.student for file in found} == students


def test_a_file_keeps_its_site_its_id_and_its_lateness(tmp_path):
    attempt = "Lab 1_a_lee_poging_2027-01-31-02-51-33"
    files = {
        "oneilzoe_LATE_302_9003_a.ipynb": "",
        ". Sari_071_assignsubmission_file/a.ipynb": "",
        "._. Sari_071_assignsubmission_file": "",
        ". Sari_071_assignsubmission_file/.DS_Store": "",
        f"{attempt}.txt": "Naam: Ann Lee (a_lee)\r\nOpdracht: Lab 1\r\n",
        f"{attempt}_a.ipynb": "",
    }
    with open_submissions(write_zip(tmp_path / "in.zip", files)) as found:
        assert [(*file.sender, file.own_name) for file in found] == [
            ("Moodle", ". Sari", "071", False, "a.ipynb"),
            ("Blackboard", "Ann Lee", "a_lee", False, "receipt.txt"),
            ("Blackboard", "Ann Lee", "a_lee", False, "a.ipynb"),
            ("Canvas", "oneilzoe", "302", True, "a.ipynb"),
        ]


def test_every_file_gets_a_row_and_litter_gets_none(tmp_path):
    work = notebook(solution("take"), "check(take)")
    litter = ["__MACOSX/._a.ipynb", ".DS_Store", "b/.ipynb_checkpoints/a.ipynb", "b/Thumbs.db"]
    files = dict.fromkeys(litter, work) | {
        "ann.zip": zipped({"work/a.ipynb": work, "work/": "", "__MACOSX/work/._a.ipynb": "x"}),
        "bob.py": solution("take"),
        "cat.zip": zipped({"a.ipynb": work})[:-30],
        "dan.ipynb": work.encode("utf-16"),
        "eve.ipynb": b"",
    }
    expected = {
        "ann.zip/work/a.ipynb": ("ann", "marked", "1"),
        "bob.py": ("bob", "marked", "1"),
        "cat.zip": ("cat", "not a readable file", "0"),
        "dan.ipynb": ("dan", "marked", "1"),
        "eve.ipynb": ("eve", "not a readable notebook", "0"),
    }
    for source in (files, write_zip(tmp_path / "in.zip", files)):
        rows = mark(tmp_path, source)
        assert {n: (r["student"], r["status"], r["correct"]) for n, r in rows.items()} == expected


def test_our_own_results_are_not_marked_next_time(tmp_path):
    write_files(tmp_path, {"a.pdf": "x"})
    assert list(mark(tmp_path, tmp_path)) == list(mark(tmp_path, tmp_path)) == ["a.pdf"]


def test_no_name_in_a_zip_reaches_the_disk(tmp_path):
    names = ["../../up.ipynb", f"{tmp_path.as_posix()}/root.ipynb", "..\\back.ipynb", "C:/c.ipynb"]
    (deep := tmp_path / "a" / "b").mkdir(parents=True)
    source = write_zip(deep / "in.zip", dict.fromkeys(names, notebook()))
    assert len(mark(deep, source)) == len(names)
    ours = {source, deep / "marks.csv", deep / "marks-summary.html", deep / "marks-alike.html"}
    made = {path for path in tmp_path.rglob("*") if path.is_file()} - ours
    assert {(path.parent, path.suffix) for path in made} == {(deep / "marks-feedback", ".html")}


def test_limits_refuse_an_archive_before_anything_is_read(tmp_path, monkeypatch):
    many = write_zip(
        tmp_path / "many.zip", {f"{n}.py": "" for n in range(submissions.MOST_FILES + 1)}
    )
    large = write_zip(tmp_path / "large.zip", {"a.py": bytes(1200), "b.py": bytes(1200)})
    monkeypatch.setattr(submissions, "MOST_BYTES", 2000)
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("it read a member"))
    with pytest.raises(CrosswordError, match=r"many\.zip: it passes the limit of 5,000 files"):
        contents(many)
    with pytest.raises(CrosswordError, match=r"large\.zip: unpacked, it passes the limit"):
        contents(large)


def test_one_students_bad_zip_costs_only_its_own_row(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_BYTES", 100_000)
    monkeypatch.setattr(submissions, "LARGEST_FILE", 10_000)
    nested = b"x"
    for _ in range(5):
        nested = zipped({"z.zip": nested})
    files = {
        "bomb.zip": zipped({"a.py": bytes(200_000)}),
        "bzip.zip": zipped({"a.py": "x"}, method=zipfile.ZIP_BZIP2),
        "deep.zip": nested,
        "good.zip": zipped({"a.py": "x", "b.py": bytes(20_000)}),
        "none.zip": zipped({}),
    }
    found = contents(write_zip(tmp_path / "in.zip", files))
    assert found.pop("good.zip/a.py") == b"x"
    causes = ["passes the limit", "unusual method", "too many", "larger than", "no files"]
    assert [cause in said for cause, said in zip(causes, found.values(), strict=True)] == [True] * 5


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_zip_is_read_truly_or_refused(tmp_path):
    whole, dice, outcomes = zipped({"a/b.py": "x" * 50, "c.py": "x" * 50}), random.Random(1), set()
    for _ in range(400):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        (tmp_path / "in.zip").write_bytes(data)
        try:
            found = contents(tmp_path / "in.zip").values()
            outcomes |= {each if isinstance(each, bytes) else "a row" for each in found}
        except CrosswordError:
            outcomes.add("refused")
    assert outcomes == {b"x" * 50, "a row", "refused"}


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes in folders")
def test_pipes_and_links_get_a_row_and_are_not_followed(tmp_path):
    os.mkfifo(tmp_path / "pipe.zip")
    os.symlink(tmp_path, tmp_path / "loop")
    assert contents(tmp_path) == dict.fromkeys(["loop", "pipe.zip"], "it is not an ordinary file")


def test_nothing_to_mark(tmp_path):
    with pytest.raises(CrosswordError, match="no files in it"):
        contents(tmp_path)
    with pytest.raises(CrosswordError, match="no such folder or zip"):
        contents(tmp_path / "none")


USES = notebook("import os, helpers", "open('data/a.txt'), open(\"b c.txt\")")
OWN = {"helpers.py": "import more", "more.py": "", "data/a.txt": "", "b c.txt": ""}
BOT = "def strategy(position): pass"


def under(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def copied(source, name, folder):
    folder.mkdir()
    with open_submissions(source) as files:
        [file] = [each for each in files if each.name == name]
        assert copy_own_files(file, files, folder).read_bytes() == file.read()
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        ("a.ipynb", OWN | {"any.txt": ""}, OWN | {"any.txt": ""}),
        ("ann/a.ipynb", under("ann/", OWN) | {"bob/a.ipynb": "", "bob/x.py": ""}, OWN),
        (
            "a.ipynb",
            OWN | {"b.ipynb": "", "b.txt": "", "c.py": BOT, "d/my_player.py": "", "old.csv": ""},
            OWN,
        ),
        ("a.ipynb", {"b.ipynb": "", "my_player.py": BOT}, {"my_player.py": BOT}),
        ("a.ipynb", {"my_player (1).py": BOT}, {"my_player (1).py": BOT, "my_player.py": BOT}),
        ("s/a.ipynb", {"s/bob/a.ipynb": "", "s/bob/x.py": "", "s/b.ipynb": "", "t/c.py": ""}, {}),
        (
            "Li_1_assignsubmission_file/a.ipynb",
            under("Li_1_assignsubmission_file/", OWN) | {"Li_2_assignsubmission_file/x.py": ""},
            OWN,
        ),
        (
            "Lab_li_attempt_2027-01-01-00-00-00_a.ipynb",
            {f"Lab_li_attempt_2027-01-0{n}-00-00-00_helpers.py": n for n in "12"},
            {"helpers.py": "1"},
        ),
        (
            "li_1_91_a.ipynb",
            {"li_1_92_helpers-1.py": "1", "li_1_93_ann my_player.py.txt": "2", "bo_2_94_x.py": ""},
            dict.fromkeys(["helpers-1.py", "helpers.py"], "1")
            | dict.fromkeys(["ann my_player.py.txt", "ann my_player.py", "my_player.py"], "2"),
        ),
    ],
)
def test_a_notebook_gets_its_own_files_and_no_others(name, files, expected, tmp_path):
    files = files | {name: USES}
    sources = write_files(tmp_path / "in", files), write_zip(tmp_path / "in.zip", files)
    for number, source in enumerate(sources):
        assert copied(source, name, tmp_path / str(number)) == expected | {"a.ipynb": USES}


PLAYER = f"{BOT}\nfile = 'my_values.json'"
RECORDS = {"my_player_exam.json": "{}", "my_player_history.txt": ""}


def handed_in(player, values):
    """A player and its values, which hold the name of the player that they are for."""
    return {player: PLAYER, values: player}


@pytest.mark.parametrize(
    ("ann", "bob", "cat"),
    [
        ("ann/my_{}", "bob/my_{}", "cat/my_{}"),
        ("week/ann/work/my_{}", "week/bob/my_{}", "week/cat/my_{}"),
        ("ann_my_{}", "Bob my_{}", "cat_my_{}"),
        ("my_{}", "bob_my_{}", "cat_my_{}"),
        ("a/1_my_{}", "a/2_my_{}", "b/my_{}"),
        ("a/1_my_{}", "b/my_{}", "a/2_my_{}"),
        tuple(f"Li_{n}_assignsubmission_file/my_{{}}" for n in range(3)),
        tuple(f"Li_{n}_assignsubmission_file_my_{{}}" for n in range(3)),
    ],
)
def test_each_player_gets_its_own_values_and_never_another_students(ann, bob, cat, tmp_path):
    players = [each.format("player.py") for each in (ann, bob, cat)]
    files = {players[2]: PLAYER}
    for each in ann, bob:
        files |= handed_in(each.format("player.py"), each.format("values.json"))
    sources = write_files(tmp_path / "in", files), write_zip(tmp_path / "in.zip", files)
    for source in sources:
        folders = (tmp_path / f"{source.suffix}{number}" for number in range(3))
        found = [copied(source, *each) for each in zip(players, folders, strict=True)]
        assert [each.get("my_values.json") for each in found] == [*players[:2], None]


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        (
            "li_1_91_my_player-1.py",
            {"li_1_92_my_values-2.json": "2", "li_1_93_my_values.json": ""},
            "2",
        ),
        ("li_1_91_my_player.py", {"bo_2_92_my_values.json": ""}, None),
        ("li_1_91_10.ipynb", {"li_1_92_my_values-1.json": "1", "bo_2_93_my_values.json": ""}, "1"),
        ("ann.py", {"ann_my_values.json": "1", "bob.py": PLAYER, "my_values.json": ""}, "1"),
        ("ann.py", {"bob.py": PLAYER, "my_values.json": ""}, None),
        ("ann.py", {"bob.ipynb": "", "bob_my_values.json": ""}, None),
        ("ann.py", {"my_values (1).json": "1"}, "1"),
        ("a.ipynb", {"b.ipynb": "", "my_player.py": PLAYER, "my_values.json": "1"}, "1"),
        ("a.ipynb", {"b.ipynb": "", "my_values.json": ""}, None),
        ("my_player.py", {"my_player (1).py": PLAYER, "my_values.json": ""}, None),
        (
            "my_player (1).py",
            {"my_player.py": PLAYER, "my_values.json": "", "my_values (1).json": "1"},
            "1",
        ),
    ],
)
def test_values_whose_names_have_changed(name, files, expected, tmp_path):
    source = write_zip(tmp_path / "in.zip", files | {name: PLAYER})
    assert copied(source, name, tmp_path / "0").get("my_values.json") == expected


def test_values_in_a_students_zip_or_beside_it_or_beside_a_file_given_alone(tmp_path):
    files = {
        "li_1_91_w.zip": zipped({"w/my_player.py": PLAYER}),
        "li_1_92_my_values.json": "li",
        "bo_2_93_w.zip": zipped({"my_player.py": PLAYER, "my_values.json": "bo"}),
    }
    source = write_zip(tmp_path / "in.zip", files)
    for name in "li_1_91_w.zip/w/my_player.py", "bo_2_93_w.zip/my_player.py":
        assert copied(source, name, tmp_path / name[:2])["my_values.json"] == name[:2]
    alone = write_files(tmp_path / "in", {"a.ipynb": USES, "b.py": PLAYER, "my_values.json": "1"})
    for name in "a.ipynb", "b.py":
        assert copied(alone / name, name, tmp_path / name)["my_values.json"] == "1"


@pytest.mark.parametrize("start", ["", "ann/", "ann_", "Li_1_assignsubmission_file_", "li_1_{}_"])
def test_what_goes_with_a_player_is_not_work_unless_it_is_all_that_a_student_sent(start, tmp_path):
    own = {"my_player.py": PLAYER, "my_values-1.json": "{}", **RECORDS}
    files = {start.format(number) + name: own[name] for number, name in enumerate(own)}
    alone = "Bo_2_assignsubmission_file/my_values.json"
    with open_submissions(write_zip(tmp_path / "in.zip", files | {alone: "{}"})) as found:
        assert {each.name for each in work_among(found)} == {next(iter(files)), alone}


def test_a_students_zip_is_their_folder_and_their_player_may_be_outside_it(tmp_path):
    work = zipped(under("w/", OWN | {"a.ipynb": USES, "../../up.txt": "", "x/../../up.txt": ""}))
    files = {"li_1_91_w.zip": work, "li_1_92_my_player.py": BOT, "bo_2_93_my_player.py": ""}
    found = copied(write_zip(tmp_path / "in.zip", files), "li_1_91_w.zip/w/a.ipynb", tmp_path / "0")
    assert found == OWN | {"a.ipynb": USES, "my_player.py": BOT}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "in.zip"]


def test_a_notebook_given_alone_gets_the_files_that_it_names(tmp_path):
    own = OWN | {"a.ipynb": USES, "my_player.py": BOT}
    write_files(tmp_path / "in", own | {"b.ipynb": "", "letters/1.txt": "", "marks.csv": ""})
    assert copied(tmp_path / "in/a.ipynb", "a.ipynb", tmp_path / "0") == own


def test_an_entry_in_a_flat_folder_gets_no_other_entry_even_by_naming_it(tmp_path):
    own = {"ann.py": f"import bob, my_player, helper\n{BOT}", "helper.py": ""}
    write_files(tmp_path / "in", own | {"bob.py": BOT, "my_player.py": BOT})
    assert copied(tmp_path / "in", "ann.py", tmp_path / "0") == own


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs privileges there")
def test_a_link_to_a_file_outside_is_not_copied(tmp_path):
    write_files(tmp_path, {"in/ann/a.ipynb": USES, "in/bob/a.ipynb": "", "marks.csv": ""})
    (tmp_path / "in/ann/link.csv").symlink_to(tmp_path / "marks.csv")
    assert copied(tmp_path / "in", "ann/a.ipynb", tmp_path / "0") == {"a.ipynb": USES}
