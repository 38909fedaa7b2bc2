"""Writing an nbgrader course: its config, and a folder in `source` for each lesson."""

import json
import posixpath
import re
import secrets
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path

from crossword.course.classroom.assignment import Assignment, our_assignment
from crossword.course.classroom.editions.handout import handout
from crossword.course.classroom.editions.nbgrader_source import as_source, with_written_answers
from crossword.course.classroom.editions.writing import (
    LINK,
    NBGRADER_CONFIG,
    check_folder,
    content_of,
    students_files,
    write_files,
)
from crossword.course.classroom.notebooks import (
    Notebook,
    as_file,
    our_lessons,
    read_notebook,
    set_source,
    source,
)
from crossword.errors import CrosswordError, located
from crossword.files import FilePath, as_path, read_bytes

_REFERENCE = "reference"  # an assignment with no marks: the primer, the tools and the manual
_DIGEST = "crossword_nbgrader"  # in a notebook's metadata, to tell whether it has been changed
_CONFIG = '''"""nbgrader's settings. Keep them from students: the seed makes the hidden cases."""

from crossword.course.classroom.autograding.plugin import configure

c = get_config()
configure(c, __file__, seed={seed})

c.CourseDirectory.course_id = "crossword"
c.Execute.timeout = 60  # seconds for a cell. One that checks an answer has five times as long
'''


def write_nbgrader_course(
    folder: FilePath, assignments: Sequence[Assignment], exercise_files: Iterable[FilePath]
) -> tuple[list[str], list[str]]:
    """Write the course. Returns the names of the files written, and of changed ones that were kept.

    A teacher's assignment takes its lesson's place, unless the notebook there has been changed.
    """
    root = as_path(folder)
    check_folder(root, "solved")
    for each in assignments:
        if each.path.resolve().is_relative_to((root / "source").resolve()):
            raise CrosswordError(f"{each.path} would be released whole: keep it out of source")
        # nbgrader puts the name in file patterns, and refuses a +.
        if not re.fullmatch(r"\w[\w .-]*", name := each.file_name) or Path(name).stem == _REFERENCE:
            raise CrosswordError(
                f"nbgrader can't take {each.path} by that name. Use only letters, digits, spaces, "
                f"- and _, and not the name {_REFERENCE}"
            )
    config = content_of(root / NBGRADER_CONFIG) or b""
    earlier = re.search(rb"configure\(c, __file__, seed=(\d{1,30})\)", config)
    seed = int(earlier[1]) if earlier else 10**9 + secrets.randbelow(10**12)
    code = [decode_source(read_bytes(path)) for path in exercise_files]
    files = {NBGRADER_CONFIG: _CONFIG.format(seed=seed).encode(), **dict(_files(assignments, code))}
    set_again = {_place(each.file_name, [each.file_name]) for each in assignments}
    new, kept = {}, []
    for name, data in files.items():
        if (there := content_of(root / name)) == data:
            continue
        digest = _digest_if_unchanged(root / name)
        if digest and digest.encode() in data:  # it has only been run, or saved again
            continue
        if there is None or (digest and name in set_again):
            new[name] = data
        else:
            kept.append(name)
    return write_files(root, new), kept


def _files(own: Sequence[Assignment], code: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Each file of the student edition, as nbgrader's source and with its name there."""
    every = [*map(our_assignment, range(len(our_lessons()))), *own]
    lessons = {each.file_name: each for each in every}
    handouts = {each.file_name: handout(with_written_answers(each)) for each in own}
    files = students_files(handouts)
    places = {name: _place(name, lessons) for name in files}
    for name, data in files.items():
        if not name.endswith(".ipynb"):
            yield places[name], _relinked(data.decode(), name, places).encode()
            continue
        notebook = json.loads(data)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                set_source(cell, _relinked(source(cell), name, places))
        if name in lessons:
            with located(str(lessons[name].path)):
                notebook = as_source(notebook, lessons[name], code)
        notebook["metadata"][_DIGEST] = _digest(notebook)
        yield places[name], as_file(notebook)


def _place(name: str, lessons: Collection[str]) -> str:
    return f"source/{Path(name).stem if name in lessons else _REFERENCE}/{Path(name).name}"


def _relinked(text: str, name: str, places: dict[str, str]) -> str:
    """Markdown with its links fixed, for a student who has the assignments side by side."""

    def link(found: re.Match[str]) -> str:
        label, target, fragment = found.groups()
        place = places.get(posixpath.normpath(posixpath.join(posixpath.dirname(name), target)))
        if place is None:
            return found[0]
        here = posixpath.dirname(places[name])
        return f"[{label}]({posixpath.relpath(f'/{place}', f'/{here}')}{fragment})"

    return LINK.sub(link, text)


def _digest(notebook: Notebook) -> str:
    """Of all that a teacher may have changed, which leaves out what running the cells changes."""
    cells = [
        [cell["cell_type"], source(cell), cell.get("attachments") or None]
        + [value for key, value in sorted(cell["metadata"].items()) if value and _matters(key)]
        for cell in notebook["cells"]
    ]
    return sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


def _matters(key: str) -> bool:
    return key in ("nbgrader", "tags") or key.startswith("crossword")


def _digest_if_unchanged(path: Path) -> str | None:
    with suppress(CrosswordError):
        notebook = read_notebook(path)
        if notebook["metadata"].get(_DIGEST) == (digest := _digest(notebook)):
            return digest
    return None
