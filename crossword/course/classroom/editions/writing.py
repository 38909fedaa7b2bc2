"""Writing the course into a folder: the notebooks, the manual that they link to, and slides."""

import json
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from crossword.course.classroom.editions import answer_key
from crossword.course.classroom.editions.students import (
    STUDENTS_CHECK,
    Notebook,
    for_students,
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

MANUAL, SLIDES = "manual", "slides"
_FOR_TEACHERS = ("lesson-notes.md", "teaching.md", "writing-lessons.md")  # they have answers

_LESSONS = "[0-9][0-9]-*.ipynb"

Edition = Literal["whole", "students", "solved"]
# What a file holds in an edition, or None if it is left out.
Maker = Callable[[Edition], bytes | None]


def write_course(
    folder: FilePath, *, students: bool, slides: bool, solved: bool = False
) -> tuple[list[str], list[str]]:
    """Write the course. Returns the names of the files written, and of changed ones that were kept.

    An unchanged file of the whole edition is replaced by the students' version, or the key's.
    Never the reverse, or one forgotten option would put the solutions in a handout. For the
    students, a changed one stops the writing.
    """
    if students and solved:
        raise CrosswordError("the answer key is not for students: choose --solved or --students")
    root = as_path(folder)
    edition: Edition = "students" if students else "solved" if solved else "whole"
    if root.resolve() == shipped_folder("notebooks").resolve():
        raise CrosswordError(f"{folder} holds the course's own source, so choose another folder")
    _refuse_to_mix(root, edition)
    check_writable(next(p for p in (root, *root.absolute().parents) if p.exists()) / "file")
    new, kept, unsafe = {}, [], []
    for name, make in _makers(edition):
        there = _content(root / name)
        if name.startswith(f"{SLIDES}/") and not slides and there is None:
            continue
        if there == (data := make(edition)):
            continue
        if there is None or there == make("whole"):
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
    for name, data in new.items():
        if data is None:
            (root / name).unlink()
        else:
            make_folder((root / name).parent)
            with replacing(root / name) as file:
                file.write(data)
    return [name for name, data in new.items() if data is not None], kept


def _refuse_to_mix(root: Path, edition: Edition) -> None:
    """Keep the solutions out of a handout, and the answer key out of any other edition."""
    if edition != "students" and _is_for_students(root):
        raise CrosswordError(f"{root} holds the student edition: add --students, or choose another")
    for above in root.resolve().parents if edition == "solved" else ():
        if os.path.isdir(above / MANUAL) and _is_for_students(above):
            raise CrosswordError(f"{root} is inside the student edition, so choose another folder")
    if edition == "whole" and _first_with(answer_key.KEY_MARK, root.glob(_LESSONS)):
        raise CrosswordError(f"{root} holds the answer key: add --solved, or choose another")
    if edition == "students" and (key := _first_with(answer_key.KEY_MARK, root.rglob(_LESSONS))):
        raise CrosswordError(f"{key} is from the answer key, so choose another folder")


def _is_for_students(folder: Path) -> bool:
    return bool(_first_with(STUDENTS_CHECK, folder.glob("*.ipynb")))


def _first_with(text: str, paths: Iterable[Path]) -> Path | None:
    return next((path for path in sorted(paths) if text.encode() in (_content(path) or b"")), None)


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


def _content(path: Path) -> bytes | None:
    if path.is_file():
        return path.read_bytes()
    return b"" if path.is_symlink() or path.exists() else None


def _makers(edition: Edition) -> Iterator[tuple[str, Maker]]:
    notebooks = shipped_folder("notebooks")
    lessons = sorted(notebooks.glob(_LESSONS))
    others = [notebooks / "python-primer.ipynb", *sorted(notebooks.glob("tools/[!.]*.ipynb"))]
    for path in [*lessons, *others]:
        name = path.relative_to(notebooks).as_posix()
        yield name, partial(_notebook_file, name)
    for path in sorted(shipped_folder("docs").glob("*.md")):
        yield f"{MANUAL}/{path.name}", partial(_manual_page, path)
    for path in lessons:
        yield f"{SLIDES}/{path.stem}.html", partial(_slides_file, path.name)
    for name in (FILE_NAME, VALUES_NAME) if edition == "solved" else ():
        yield name, partial(_player_file, name)


def _player_file(name: str, edition: Edition) -> bytes | None:
    return answer_key.player_files()[name] if edition == "solved" else None


def _notebook_file(name: str, edition: Edition) -> bytes:
    text = json.dumps(_notebook(name, name, edition), indent=1, ensure_ascii=False)
    return f"{text}\n".encode()


def _slides_file(name: str, edition: Edition) -> bytes:
    from crossword.course.classroom.editions.slides import as_slides

    return as_slides(_notebook(name, f"{SLIDES}/{name}", edition))


def _notebook(name: str, place: str, edition: Edition) -> Notebook:
    path, students = shipped_folder("notebooks") / name, edition == "students"
    notebook: Notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            set_source(cell, relinked(source(cell), f"notebooks/{name}", place, students))
    with located(str(path)):
        if edition == "solved" and path.match(_LESSONS):
            return answer_key.solved(notebook, int(name[:2]))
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
        if top == "docs" and not (students and name in _FOR_TEACHERS):
            name = f"{MANUAL}/{name}"
        elif top != "notebooks":
            return label
        elif now.startswith(f"{SLIDES}/"):
            if not re.match(r"\d\d-", name):
                return label
            name, fragment = f"{SLIDES}/{name.removesuffix('.ipynb')}.html", ""
        return f"[{label}]({posixpath.relpath(f'/{name}', f'/{posixpath.dirname(now)}')}{fragment})"

    return re.sub(r"\[([^\[\]]*)\]\(([\w./-]+)(#[^)]*|)\)", link, text)
