import csv
import io
import json
import zipfile

import nbformat
import pytest

from crossword import CrosswordError, CrosswordWarning
from crossword.cli import main
from crossword.course.classroom.assignment import Task
from crossword.course.classroom.gradebook import sheets
from crossword.course.classroom.gradebook.matching import match_files
from crossword.course.classroom.gradebook.returns import feedback_zips
from crossword.course.classroom.gradebook.rosters import read_roster
from crossword.course.classroom.marking.grades import Mark, Result, grades_of
from crossword.course.classroom.marking.marker import Marker
from crossword.course.classroom.submissions import open_submissions
from tests.classroom.students import mark, notebook, read_sheet, write_files, write_zip
from tests.course.readers import solution

TASKS = {"a": Task(1), "b": Task(2), "c": Task(1, is_extra=True)}
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Li, Na",301,00123,nli,A,-1.50,75.00
"Li, Na",302,00124,nli2,B,EX,
"Müller, Zoë",303,00125,zm,A,,
"Student, Test",399,,0f3a,A,,
"""
FROM_CANVAS = {"lina_301_91_a.ipynb": "a", "lina_LATE_302_92_a.ipynb": "abc"}
MOODLE = """Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 71,. Sari,00123,Submitted for grading,,20.00,Yes,"Monday, 4 January 2027, 9:00",-,
Participant 72,Li Na,00124,Submitted for grading - 2 days 1 hour late,5.00,20.00,Yes,-,-,"- a
- b"
Participant 73,Li Na,00125,No submission - Assignment is overdue by: 3 days,,20.00,Yes,-,-,
"""
GERMAN = """ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert \
werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar
Teilnehmer/in71;. Sari;00123;Abgegeben - Verlängert: Montag, 4. Januar 2027, 09:00;;20,00;Ja;-;-;
Teilnehmer/in72;Li Na;00124;Abgegeben - 2 Tage später - Bewertet;5,00;20,00;Ja;-;-;
Teilnehmer/in73;Li Na;00125;Keine Abgabe;;20,00;Ja;-;-;
"""
FROM_MOODLE = {
    ". Sari_71_assignsubmission_file/a.ipynb": "a",
    "Li Na_72_assignsubmission_file/a.ipynb": "abc",
}


def table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def resaved(text, separator, encoding):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([*table(text.encode()), [""] * 7])
    return file.getvalue().encode(encoding)


def marks_of(tmp_path, files):
    """Marks without the marker: a file's text is the exercises that it has right."""

    def marked(file):
        text = file.read().decode()
        if text == "crashed":
            return Mark(file, text, (1,), dict.fromkeys(TASKS, Result("not reached")), "", TASKS)
        results = {n: Result("correct" if n in text else "wrong", "<b>\nno") for n in TASKS}
        return Mark(file, "marked", (1,), results, "", TASKS)

    with open_submissions(write_zip(tmp_path / "in.zip", files)) as found:
        return [marked(file) for file in found]


def graded(tmp_path, files, text=None):
    """The plain sheet's rows, and the upload if there is one."""
    marks = marks_of(tmp_path, files)
    roster = None if text is None else read_roster(write_files(tmp_path, {"r": text}) / "r")
    matches = match_files([each.file for each in marks], roster) if roster else {}
    entries = sheets.entries_of(marks, TASKS, roster, matches)
    upload = roster and roster.site and sheets.filled_export(entries, roster, "Lab (1)")
    return table(sheets.plain_sheet(entries, TASKS, roster))[1:], upload


def points(rows):
    return [(row[1] or row[0], row[4]) for row in rows]


def test_a_students_files_make_one_row(tmp_path):
    files = FROM_CANVAS | {"lina_301_93_my_player.py": "b", "=1+1.ipynb": ""}
    rows, _ = graded(tmp_path, files)
    assert [row[:9] for row in rows] == [
        ["'=1+1", "", "marked", "", "0", "3", "0", "0", "0"],
        ["lina (301)", "301", "marked", "", "3", "3", "1", "2", "0"],
        ["lina (302)", "302", "marked", "late", "4", "3", "1", "2", "1"],
    ]


@pytest.mark.parametrize(
    "saved", [(",", "utf-8"), (",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_canvas_gets_its_export_with_a_new_last_column(saved, tmp_path):
    files = FROM_CANVAS | {"gone_350_93_a.ipynb": "b"}
    rows, upload = graded(tmp_path, files, resaved(CANVAS, *saved))
    new = ["Lab 1 marks", "", "3", "1", "4", "", ""]
    assert table(upload) == [[*r, n] for r, n in zip(table(CANVAS.encode()), new, strict=True)]
    assert upload.decode("utf-8-sig").startswith("Student,")
    assert [row[:5] for row in rows] == [
        ["Li, Na", "301", "marked", "", "1"],
        ["Li, Na", "302", "marked", "late", "4"],
        ["Müller, Zoë", "303", "nothing handed in", "", ""],
        ["gone (350)", "350", "matches nobody", "", "2"],
    ]


def test_canvas_with_split_names_no_points_row_and_an_earlier_upload(tmp_path):
    export = "LastName,FirstName,ID,SIS Login ID,Section,Lab 1 marks (7)\nLi,Na,301,n,A,2\n"
    _, upload = graded(tmp_path, FROM_CANVAS, export)
    assert upload.decode().splitlines() == [
        "LastName,FirstName,ID,SIS Login ID,Section,Lab 1 marks (7),Lab 1 marks 2",
        "    Points Possible,,,,,,3",
        "Li,Na,301,n,A,2,1",
    ]


@pytest.mark.parametrize("export", [MOODLE, GERMAN, resaved(MOODLE, ";", "utf-8-sig")])
def test_moodle_gets_its_grade_scaled_and_never_above_the_maximum(export, tmp_path):
    rows, upload = graded(tmp_path, FROM_MOODLE, export)
    assert [row[4] for row in table(upload)[1:]] == ["6.67", "20", ""]
    assert [row[1:5] for row in rows] == [
        ["71", "marked", "", "1"],
        ["72", "marked", "late", "4"],
        ["73", "nothing handed in", "", ""],
    ]
    assert "maximum, 20; it had the grade 5" in rows[1][-1]
    if export != GERMAN:
        others = [[row[:4] + row[5:] for row in table(each)] for each in (upload, MOODLE.encode())]
        assert others[0] == others[1]


def test_a_row_above_moodles_headings_changes_nothing(tmp_path):
    above = graded(tmp_path, FROM_MOODLE, f"Who,,,,Marks\n{MOODLE}")
    assert above == graded(tmp_path, FROM_MOODLE, MOODLE)


def test_moodle_with_hidden_names(tmp_path):
    export = "Identifier,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)\n"
    export += "Participant 71,Submitted,,3,Yes,-\nParticipant 7,No submission,2,3,Yes,-\n"
    rows, upload = graded(tmp_path, {"Participant_71_assignsubmission_file/a.py": "b"}, export)
    assert [row[2] for row in table(upload)] == ["Grade", "2", "2"]
    assert (points(rows), rows[0][-1]) == ([("71", "2"), ("7", "")], "")


def test_a_moodle_groups_number_is_never_taken_for_a_students(tmp_path):
    export = (
        "Identifier,Full name,Status,Group,Grade,Maximum Grade,Can,Last modified (grade)\n"
        + "".join(f"Participant {n},P {n},Done,{g},,3,Yes,-\n" for n, g in enumerate("AABC", 1))
    )
    files = {"A_3_assignsubmission_file/a.py": "b", "Old_4_assignsubmission_file/a.py": "a"}
    rows, upload = graded(tmp_path, files, export)
    assert [row[4] for row in table(upload)[1:]] == ["2", "2", "", ""]
    assert rows[-1][:3] == ["Old (4)", "4", "matches nobody"]


def test_a_canvas_groups_mark_is_pointed_out(tmp_path):
    rows, _ = graded(tmp_path, {"team_1_301_900_a.py": "a", "müllerzoë_303_901_a.py": "b"}, CANVAS)
    assert points(rows) == [("301", "1"), ("302", ""), ("303", "2")]
    assert ["if that is a group" in row[-1] for row in rows] == [True, False, False]


def test_names_stay_text_and_the_ids_stay_as_they_are(tmp_path):
    name = '"=HYPERLINK(""x"")"'
    for files, export, old in (FROM_CANVAS, CANVAS, '"Li, Na"'), (FROM_MOODLE, MOODLE, "Li Na"):
        rows, upload = graded(tmp_path, files, export.replace(old, name))
        assert sum(row.count('\'=HYPERLINK("x")') for row in [*rows, *table(upload)]) == 4
        assert [row[4] for row in rows[:2]] == ["1", "4"]


def test_a_failure_of_the_marker_gives_no_mark(tmp_path):
    rows, upload = graded(tmp_path, FROM_CANVAS | {"lina_301_91_a.ipynb": "crashed"}, CANVAS)
    assert (rows[0][2:5], table(upload)[3][-1]) == (["crashed", "", ""], "")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,1.2E+17,,,A,,", "rounded its ID"),
        ("Chen, Bo,304,1,b,A,1,2", "more cells"),
        ("Bo,,,,A,,", "no ID from Canvas"),
        ('"Li, Na",301,,,A,,', "repeats line 4"),
    ],
)
def test_a_bad_row_costs_no_other_student_a_mark(row, cause, tmp_path):
    with pytest.warns(CrosswordWarning, match=f"line 8, .* is left out: .*{cause}"):
        rows, upload = graded(tmp_path, FROM_CANVAS, f"{CANVAS}{row}\n")
    assert upload == graded(tmp_path, FROM_CANVAS, CANVAS)[1]
    assert cause in rows[-1][-1]


def test_a_second_row_with_an_id_does_not_wipe_out_its_mark(tmp_path):
    _, upload = graded(tmp_path, FROM_CANVAS, f"{CANVAS}Bo,301,,,A,,\n")
    assert [row[-1] for row in table(upload) if row[1] == "301"] == ["1"]


@pytest.mark.parametrize(
    "text",
    [
        "name,id\nAnn Lee,00123\nAnn Lee,00124\nZoë O'Neil,00125\nMy,00126\n",
        "Class 7b\nNo.;First name;Last name;Year\n00123;Ann;Lee;2\n00124;Ann;Lee;2\n"
        "00125;Zoë;O'Neil;2\n00126;My;;2\n",
        "Lee, Ann;00123\nLee, Ann;00124\nO'Neil, Zoë;00125\nMy;00126",
        "Imię,Numer\nAnn Lee,00123\nAnn Lee,00124\nZoë O'Neil,00125\nMy,00126\n",
    ],
)
def test_a_plain_list_matches_by_id_or_by_whole_name(text, tmp_path):
    files = {
        "hw_1_00124_ann.ipynb": "a",
        "ann_lee.ipynb": "ab",
        "ZoeONeil lab 1.ipynb": "a",
        "oneil-zoe/my_player.py": "b",
        "my_player.py": "a",
    }
    rows, upload = graded(tmp_path, files, text)
    assert not upload
    assert points(rows) == [
        *[("00123", ""), ("00124", "1"), ("00125", "3"), ("00126", "")],
        *[("ann_lee", "3"), ("my_player", "1")],
    ]
    assert "it could be" in rows[4][-1]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["1.ipynb", "01-rack-words.ipynb"], ["1.ipynb", "", ""]),
        (["ann lee smith.ipynb"], ["", "ann lee smith.ipynb", ""]),
        (["00777.ipynb", "ann lee 777.ipynb"], ["", "", "00777.ipynb"]),
        (["Lab_bchen_attempt_2027-01-31-02-51-33_a.py"], ["", "", "Lab_bchen"]),
        (["Ann Lee_777_assignsubmission_file/a.py"], ["Ann Lee_777", "", ""]),
        (["leeann_5_91_a.py", "leeann_6_92_a.py", "chenbo_7_93_a.py"], ["", "", "chenbo"]),
        (["leeann_1_91_a.py", "leeann_6_92_a.py"], ["leeann_1", "", ""]),
    ],
)
def test_a_file_in_doubt_goes_to_nobody(files, expected, tmp_path):
    text = "Name,ID,Email\nAnn Lee,1,\nAnn Lee Smith,2,\nBo Chen,777,bchen@example.org\n"
    rows, _ = graded(tmp_path, dict.fromkeys(files, "a"), text)
    theirs = [next((f for f in files if e and f.startswith(e)), "") for e in expected]
    assert [row[-2] for row in rows[:3]] == theirs


@pytest.mark.parametrize(
    ("export", "files", "cause"),
    [
        ("", FROM_CANVAS, "no students"),
        (b"PK\x03\x04", FROM_CANVAS, "a workbook"),
        ('name,id\nBo,1\n"Ann,2\nCy,3\n', FROM_CANVAS, "line 3 .* quotes"),
        (CANVAS.replace(",Section", ",Class"), FROM_CANVAS, "from Student and ID to Section"),
        (CANVAS, FROM_MOODLE, "from Canvas, but the files are from Moodle"),
        (CANVAS, {"anon_aB3xY_91_a.ipynb": ""}, "Canvas hid the students' names"),
        (MOODLE.replace("pant 7", "pant 8"), FROM_MOODLE, "another assignment"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("20.00", "Pass"), {}, "has the scale"),
        (GERMAN.replace("20,00", '"Nein\nJa"').replace("5,00", "Ja"), {}, "has the scale"),
        (MOODLE.replace("20.00", "0.00"), {}, "has no grade"),
        ("First name,Last downloaded from this course\nBo,1\n", {}, "Download grading worksheet"),
        ("a,b,c,d\n1,2,3,4\n", {}, 'head its columns "name" and "ID"'),
        ("Ann Lee\nBo Chen\n", {"x.ipynb": ""}, "no file has the name or the ID"),
    ],
)
def test_a_roster_that_cannot_work_is_refused_with_its_cause(export, files, cause, tmp_path):
    with pytest.raises(CrosswordError, match=cause):
        graded(tmp_path, files or FROM_MOODLE, export)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_feedback_is_named_as_moodle_reads_it(tmp_path):
    files = FROM_MOODLE | {"Default group_assignsubmission_file/a.py": "", "bo.ipynb": ""}
    [(site, data, left)] = feedback_zips(grades_of(marks_of(tmp_path, files), TASKS))
    pages = unzipped(data)
    assert (site, left) == ("Moodle", ["Default group"])
    assert b"Points: 1 of 3." in pages.pop("Sari_71_assignsubmission_file_feedback.html")
    assert b"Points: 4 of 3." in pages.pop("Li Na_72_assignsubmission_file_feedback.html")
    assert not pages


def test_feedback_for_canvas_has_the_name_and_the_kind_of_a_file_handed_in(tmp_path):
    files = {
        "all/lina_LATE_301_91_my_player.py": "",
        "all/lina_LATE_301_92_a.ipynb": "a",
        "all/bo_302_93_w.zip": write_zip(io.BytesIO(), {"w/a.ipynb": "b"}).getvalue(),
        "all/anon_aB3xY_94_my_player.py": "ab",
        "all/cy_304_text.html": "",
    }
    [(site, data, left)] = feedback_zips(grades_of(marks_of(tmp_path, files), TASKS))
    found = unzipped(data)
    assert (site, left, len(found)) == ("Canvas", ["cy (304)"], 3)
    nbformat.validate(page := json.loads(found["lina_LATE_301_92_a.ipynb"]))
    assert "Points: 1 of 3." in page["cells"][0]["source"]
    assert "✗ b: wrong. Worth 2 points.\n    <b>\n    no" in page["cells"][0]["source"]
    assert b"Points: 2 of 3." in unzipped(found["bo_302_93_w.zip"])["feedback.html"]
    lines = found["anon_aB3xY_94_my_player.py"].decode().splitlines()
    assert ("# Points: 3 of 3." in lines, {line[0] for line in lines}) == (True, {"#"})


@pytest.mark.slow
def test_the_command_from_a_download_to_an_upload(tmp_path, capsys):
    files = {
        "lina_LATE_301_91_a.ipynb": notebook(solution("take"), "check(take)"),
        "lina_302_92_a.ipynb": "{",
        "gone_350_93_a.pdf": "",
        "roster.csv": CANVAS,
    }
    book = tmp_path / "book.csv"
    options = ["--lesson", 1, "--roster", tmp_path / "in/roster.csv", "--gradebook", book]
    assert len(mark(tmp_path, files, *options)) == 3
    new = [row[-1] for row in table(book.read_bytes())]
    assert new == ["Lesson 1 marks", "", "6", "1", "0", "", ""]
    details = read_sheet(tmp_path / "book-details.csv", "id")
    assert (details["301"]["take"], details["302"]["status"]) == ("1", "not a readable notebook")
    said = " ".join(capsys.readouterr().out.split())
    for line in "301 marked, late", "Zoë 303 nothing handed in", "350 matches nobody":
        assert line in said
    assert len(unzipped((tmp_path / "marks-feedback/upload-to-canvas.zip").read_bytes())) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--roster r.csv", "add --gradebook"),
        ("--roster r.csv --gradebook r.csv --force", "also given as --roster"),
        ("--roster r.csv --gradebook new.csv --out r.csv --force", "also given as --roster"),
        ("--roster a-details.csv --gradebook a.csv --force", "also given as --roster"),
        ("--roster r.csv --gradebook a.csv", "a-details.csv is already there"),
        ("--gradebook r.csv", "r.csv is already there"),
        ("--gradebook marks.csv", "two results"),
        ("--gradebook new.xlsx", "is a CSV"),
        ("--roster r.csv --gradebook new.csv", "r.csv: it is from Canvas, but"),
    ],
)
def test_it_refuses_before_any_marking(options, cause, tmp_path, monkeypatch, capsys):
    write_files(tmp_path, {"r.csv": CANVAS, "a-details.csv": CANVAS})
    write_zip(tmp_path / "in.zip", FROM_MOODLE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Marker, "mark_all", lambda *_: pytest.fail("it began to mark"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["mark", "in.zip", "--out", "marks.csv", *options.split()]) != 0
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
