"""A class's zip as Moodle exports it, with every kind of work in it, and the right marks."""

import io
from itertools import cycle, islice

from crossword.course.exercises import all_exercises
from tests.classroom.students import solved, write_zip
from tests.course.readers import other_form

# What is typed over one stub, and the verdict that it earns.
FAULTS = {
    "wrong": ("def {}(*arguments): return 'wrong'", "wrong"),
    "loops": ("def {}(*arguments):\n    while True: pass", "too slow"),
    "blocks": ("import time\ndef {}(*arguments): time.sleep(9999)", "too slow"),
    "crashes": ("import os\ndef {}(*arguments): os.abort()", "wrong"),
    "renamed": ("def {}_2(*arguments): return 0", "missing"),
}
KINDS = ["good"] * 6 + ["half"] * 4 + ["wrong"] * 3 + ["loops"] * 2
KINDS += ["blocks", "crashes", "renamed", "misnamed", "zipped"]


def write_class(path, edition, size):
    """Lessons 1 to 5 in turn. Gives the lesson and the verdicts that each row should have."""
    files, expected = {}, {}
    for number, kind in enumerate(islice(cycle(KINDS), size)):
        lesson = 1 + (number + number // len(KINDS)) % 5
        [source] = edition.glob(f"0{lesson}-*.ipynb")
        names = [n for n, e in all_exercises().items() if e.lesson == lesson]
        answers = {name: other_form(name) for name in names}
        verdicts = dict.fromkeys(names, "correct")
        if kind == "half":
            for name in names[::2]:
                answers[name], verdicts[name] = None, "not tried yet"
        elif kind in FAULTS:
            name, (code, verdict) = names[number % len(names)], FAULTS[kind]
            answers[name], verdicts[name] = code.format(name), verdict
        work = solved(source, answers.get)
        folder = f"Student {number}_{1000 + number}_assignsubmission_file"
        row = name = f"{folder}/{'12-endgame.ipynb.txt' if kind == 'misnamed' else source.name}"
        if kind == "zipped":
            name, row = f"{folder}/work.zip", f"{folder}/work.zip/{source.name}"
            work = write_zip(io.BytesIO(), {source.name: work}).getvalue()
        files[name] = work
        expected[row] = {"status": "marked", "lesson": str(lesson), **verdicts}
        expected[row]["student"] = f"Student {number} ({1000 + number})"
    write_zip(path, files)
    return expected


def wrong_rows(rows, expected):
    """Each cell that is not as it should be."""
    assert rows.keys() == expected.keys()
    return [
        (name, column, rows[name][column])
        for name, cells in expected.items()
        for column, value in cells.items()
        if rows[name][column] != value
    ]
