"""Writing the course into a folder: the notebooks, the manual that they link to, and slides."""

import copy
import json
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from crossword.course.classroom.assignment import Assignment
from crossword.course.classroom.corrections import is_as_handed_out
from crossword.course.classroom.editions import answer_key
from crossword.course.classroom.editions.handout import handout
from crossword.course.classroom.editions.students import (
    STUDENTS_CHECK,
    for_students,
    refuse_answers,
)
from crossword.course.classroom.notebooks import (
    LESSON_FILES,
    Notebook,
    as_file,
    read_notebook,
    set_source,
    source,
)
from crossword.course.player.parts import FILE_NAME, VALUES_NAME
from crossword.errors import CrosswordError, located
from crossword.files import (
    FilePath,
    as_path,
    check_writable,
    make_folder,
    replacing,
    shipped_folder,
)

MANUAL, SLIDES, NBGRADER_CONFIG = "manual", "slides", "nbgrader_config.py"
LINK = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+)(#[^)]*|)\)")  # its text, its file and its fragment
_FOR_TEACHERS = (  # some have answers
    *("gradebook.md", "hosts.md", "lesson-notes.md", "marking.md", "nbgrader.md"),
    *("teaching.md", "term.md", "tournament.md", "writing-lessons.md"),
)

Edition = Literal["whole", "students", "solved"]
# What a file holds in an edition, or None if it is left out.
Maker = Callable[[Edition], bytes | None]


def write_course(
    folder: FilePath,
    *,
    students: bool,
    slides: bool,
    solved: bool = False,
    assignments: Sequence[Assignment] = (),
) -> tuple[list[str], list[str]]:
    """Write the course. Returns the names of the files written, and of changed ones that were kept.

    An unchanged file of the whole edition is replaced by the students' version, or the key's.
    Never the reverse, or one forgotten option would put the solutions in a handout. For the
    students, a changed one stops the writing. A teacher's assignment takes its lesson's place,
    and that of any handout in which nobody has typed.
    """
    if students and solved:
        raise CrosswordError("the answer key is not for students: choose --solved or --students")
    root = as_path(folder)
    edition: Edition = "students" if students else "solved" if solved else "whole"
    check_folder(root, edition)
    for each in assignments:
        if each.path.resolve().is_relative_to(root.resolve()):
            raise CrosswordError(
                f"{each.path} is inside {folder}: keep your copy out of the handout"
            )
    handouts = {each.file_name: handout(each) for each in assignments}
    new, kept, unsafe = {}, [], []
    for name, make in _makers(edition, handouts):
        there = content_of(root / name)
        if name.startswith(f"{SLIDES}/") and not slides and there is None:
            continue
        if there == (data := make(edition)):
            continue
        if there is None or there == make("whole") or _gives_way(root, name, handouts):
            new[name] = data
        elif students and _may_hold_solutions(name, there, data):
            unsafe.append(name)
        else:
            kept.append(name)
    if FILE_NAME in kept:
        new.pop(VALUES_NAME, None)  # someone's own player would take our values for its own
    if students and (unsafe := unsafe + _left_by_a_teacher(root)):
        raise CrosswordError(
            f"{folder} has changed files that may hold solutions: {', '.join(unsafe)}. "
            f"Move them away, or choose another folder"
        )
    return write_files(root, new), kept


def write_files(root: Path, files: Mapping[str, bytes | None]) -> list[str]:
    """Write each file, or delete it if it has None. Returns the names of those written."""
    for name, data in files.items():
        if data is None:
            (root / name).unlink()
        else:
            make_folder((root / name).parent)
            with replacing(root / name) as file:
                file.write(data)
    return [name for name, data in files.items() if data is not None]


def students_files(handouts: dict[str, Notebook]) -> dict[str, bytes]:
    """The student edition without its slides, by name."""
    makers = (
        each for each in _makers("students", handouts) if not each[0].startswith(f"{SLIDES}/")
    )
    return {name: data for name, make in makers if (data := make("students"))}


def check_folder(root: Path, edition: Edition) -> None:
    """Refuse a folder that can't take this edition."""
    if root.resolve() == shipped_folder("notebooks").resolve():
        raise CrosswordError(f"{root} holds the course's own source, so choose another folder")
    _refuse_to_mix(root, edition)
    check_writable(next(p for p in (root, *root.absolute().parents) if p.exists()) / "file")


def _gives_way(root: Path, name: str, handouts: dict[str, Notebook]) -> bool:
    """Is the file an untouched handout that is being corrected, or the slides of one?"""
    for lesson in handouts:
        if name in (lesson, _slides_name(lesson)):
            with suppress(CrosswordError):
                return is_as_handed_out(read_notebook(root / lesson))
    return False


def _refuse_to_mix(root: Path, edition: Edition) -> None:
    """Keep the solutions out of a handout, and the answer key out of any other edition."""
    if edition != "students" and _is_for_students(root):
        raise CrosswordError(f"{root} holds the student edition: add --students, or choose another")
    for above in root.resolve().parents if edition == "solved" else ():
        if os.path.isdir(above / MANUAL) and _is_for_students(above):
            raise CrosswordError(f"{root} is inside the student edition, so choose another folder")
    if edition == "whole" and _first_with(answer_key.KEY_MARK, root.glob(LESSON_FILES)):
        raise CrosswordError(f"{root} holds the answer key: add --solved, or choose another")
    if edition == "students" and (
        key := _first_with(answer_key.KEY_MARK, root.rglob(LESSON_FILES))
    ):
        raise CrosswordError(f"{key} is from the answer key, so choose another folder")
    if edition == "students" and (config := next(root.rglob(NBGRADER_CONFIG), None)):
        raise CrosswordError(
            f"{config.parent} is an nbgrader course, which has solutions: choose another folder"
        )


def _is_for_students(folder: Path) -> bool:
    return bool(_first_with(STUDENTS_CHECK, folder.glob("*.ipynb")))


def _first_with(text: str, paths: Iterable[Path]) -> Path | None:
    return next(
        (path for path in sorted(paths) if text.encode() in (content_of(path) or b"")), None
    )


def _left_by_a_teacher(root: Path) -> list[str]:
    """What running another edition leaves behind. In a student's folder, the player is theirs."""
    copies = root.glob(".ipynb_checkpoints/*.ipynb")
    names = [f"{p.parent.name}/{p.name}" for p in copies if b"show_solution" in p.read_bytes()]
    return names + ([] if _is_for_students(root) else answer_key.players_answers(root))


def _may_hold_solutions(name: str, there: bytes, students: bytes | None) -> bool:
    """Could a changed file be from the whole edition, and show what the students' one hides?"""
    if students is None or name.startswith(f"{SLIDES}/"):
        return True
    return STUDENTS_CHECK.encode() in students and STUDENTS_CHECK.encode() not in there


def content_of(path: Path) -> bytes | None:
    """What a file holds, or None if nothing has its name."""
    if path.is_file():
        return path.read_bytes()
    return b"" if path.is_symlink() or path.exists() else None


def _makers(edition: Edition, handouts: dict[str, Notebook]) -> Iterator[tuple[str, Maker]]:
    notebooks = shipped_folder("notebooks")
    lessons = sorted(notebooks.glob(LESSON_FILES))
    others = [notebooks / "python-primer.ipynb", *sorted(notebooks.glob("tools/[!.]*.ipynb"))]
    names = [path.relative_to(notebooks).as_posix() for path in [*lessons, *others]]
    for name in dict.fromkeys([*names, *handouts]):
        yield name, partial(_notebook_file, name, handouts.get(name))
    for path in sorted(shipped_folder("docs").glob("*.md")):
        yield f"{MANUAL}/{path.name}", partial(_manual_page, path)
    for path in lessons:
        yield _slides_name(path.name), partial(_slides_file, path.name, handouts.get(path.name))
    for name in (FILE_NAME, VALUES_NAME) if edition == "solved" else ():
        yield name, partial(_player_file, name)


def _player_file(name: str, edition: Edition) -> bytes | None:
    return answer_key.player_files()[name] if edition == "solved" else None


def _notebook_file(name: str, own: Notebook | None, edition: Edition) -> bytes | None:
    if edition != "students" and not (shipped_folder("notebooks") / name).exists():
        return None
    return as_file(_notebook(name, own, name, edition))


def _slides_name(lesson: str) -> str:
    return f"{SLIDES}/{lesson.removesuffix('.ipynb')}.html"


def _slides_file(name: str, own: Notebook | None, edition: Edition) -> bytes:
    from crossword.course.classroom.editions.slides import as_slides

    return as_slides(_notebook(name, own, f"{SLIDES}/{name}", edition))


def _notebook(name: str, own: Notebook | None, place: str, edition: Edition) -> Notebook:
    """A notebook of an edition, for its `place`. `own` is the handout of a teacher's copy."""
    path, students = shipped_folder("notebooks") / name, edition == "students"
    notebook: Notebook = copy.deepcopy(own) if own and students else json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            set_source(cell, relinked(source(cell), f"notebooks/{name}", place, students))
    with located(str(path)):
        if edition == "solved" and path.match(LESSON_FILES):
            return answer_key.solved(notebook, int(name[:2]))
        if students and not own:
            refuse_answers(notebook)
        return for_students(notebook) if students else notebook


def _manual_page(path: Path, edition: Edition) -> bytes | None:
    students = edition == "students"
    if students and path.name in _FOR_TEACHERS:
        return None
    text = path.read_text("utf-8")
    return relinked(text, f"docs/{path.name}", f"{MANUAL}/{path.name}", students).encode()


def relinked(text: str, was: str, now: str, students: bool) -> str:
    """Markdown with its links fixed for its new path. A link out of the folder becomes text."""

    def link(match: re.Match[str]) -> str:
        label, target, fragment = match.groups()
        top, _, name = posixpath.normpath(f"{posixpath.dirname(was)}/{target}").partition("/")
        if f"{top}/{name}".startswith(in_a_copy := f"notebooks/{MANUAL}/"):  # relinked once already
            top, name = "docs", f"{top}/{name}".removeprefix(in_a_copy)
        if top == "docs" and not (students and name in _FOR_TEACHERS):
            name = f"{MANUAL}/{name}"
        elif top != "notebooks":
            return label
        elif now.startswith(f"{SLIDES}/"):
            if not re.match(r"\d\d-", name):
                return label
            name, fragment = _slides_name(name), ""
        return f"[{label}]({posixpath.relpath(f'/{name}', f'/{posixpath.dirname(now)}')}{fragment})"

    return LINK.sub(link, text)
