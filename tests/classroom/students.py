"""Stand-ins for a class: their notebooks, and the marks that the command gives them."""

import csv
import json
import re
import zipfile

from crossword.cli import main
from tests.classroom.workers import AS_SAFELY_AS_POSSIBLE
from tests.course.readers import label_in, other_form
from tests.support import NOTEBOOKS

LESSON_1 = [
    "take_tests",
    "take",
    "prefix_table",
    "tiles_for",
    "find_words",
    "rack_prefixes",
    "fill_pattern",
]


def notebook(*code):
    cells = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in code]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def solved(lesson, answer=other_form, **instead):
    """A lesson, by its number or path, with `answer(label)` typed over each stub, unless None."""
    path = NOTEBOOKS[lesson] if isinstance(lesson, int) else lesson
    whole = json.loads(path.read_bytes())
    for stub, cell in zip(whole["cells"], whole["cells"][1:], strict=False):
        if check := re.fullmatch(r"check\((\w+)\)", "".join(cell["source"])):
            name, label = check[1], label_in(int(path.name[:2]), check[1])
            stub["source"] = (instead[name] if name in instead else answer(label)) or stub["source"]
    return json.dumps(whole)


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def read_sheet(path, key="notebook"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def mark(tmp_path, files, *options):
    """The row of each of these files."""
    source = write_files(tmp_path / "in", files) if isinstance(files, dict) else files
    out = tmp_path / "marks.csv"
    options = [source, "--out", out, "--force", *AS_SAFELY_AS_POSSIBLE, *options]
    assert main(["mark", *map(str, options)]) == 0
    return read_sheet(out)


def feedback(tmp_path, student):
    return (tmp_path / "marks-feedback" / f"{student}.html").read_text("utf-8")
