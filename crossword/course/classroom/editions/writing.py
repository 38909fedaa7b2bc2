"""Writing the course into a folder: the notebooks, the manual that they link to, and slides."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from crossword.course.classroom.editions.students import (
    STUDENTS_CHECK,
    Notebook,
    for_students,
    set_source,
    source,
)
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

# What a file holds in the edition for students, or in the whole one; or None if it is left out.
Maker = Callable[[bool], bytes | None]


def write_course(folder: FilePath, *, students: bool, slides: bool) -> tuple[list[str], list[str]]:
    """Write the course. Returns the names of the files written, and of changed ones that were kept.

    An unchanged file of the whole edition is replaced by the students' version. Never the reverse,
    or one forgotten option would put the solutions in a handout. A changed one stops the writing.
    """
    root = as_path(folder)
    if root.resolve() == shipped_folder("notebooks").resolve():
        raise CrosswordError(f"{folder} holds the course's own source, so choose another folder")
    if not students and any(
        STUDENTS_CHECK.encode() in (_content(p) or b"") for p in root.glob("*.ipynb")
    ):
        raise CrosswordError(
            f"{folder} holds the student edition: add --students, or choose another"
        )
    check_writable(next(p for p in (root, *root.absolute().parents) if p.exists()) / "file")
    new, kept, unsafe = {}, [], []
    for name, make in _makers():
        there = _content(root / name)
        if name.startswith(f"{SLIDES}/") and not slides and there is None:
            continue
        if there == (data := make(students)):
            continue
        if there is None or (students and there == make(False)):
            new[name] = data
        elif students and _may_hold_solutions(name, there, data):
            unsafe.append(name)
        else:
            kept.append(name)
    copies = root.glob(".ipynb_checkpoints/*.ipynb") if students else ()
    unsafe += [f"{p.parent.name}/{p.name}" for p in copies if b"show_solution" in p.read_bytes()]
    if unsafe:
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


def _may_hold_solutions(name: str, there: bytes, students: bytes | None) -> bool:
    """Could a changed file be from the whole edition, and show what the students' one hides?"""
    if students is None or name.startswith(f"{SLIDES}/"):
        return True
    return STUDENTS_CHECK.encode() in students and STUDENTS_CHECK.encode() not in there


def _content(path: Path) -> bytes | None:
    if path.is_file():
        return path.read_bytes()
    return b"" if path.is_symlink() or path.exists() else None


def _makers() -> Iterator[tuple[str, Maker]]:
    notebooks = shipped_folder("notebooks")
    lessons = sorted(notebooks.glob("[0-9][0-9]-*.ipynb"))
    others = [notebooks / "python-primer.ipynb", *sorted(notebooks.glob("tools/[!.]*.ipynb"))]
    for path in [*lessons, *others]:
        name = path.relative_to(notebooks).as_posix()
        yield name, partial(_notebook_file, name)
    for path in sorted(shipped_folder("docs").glob("*.md")):
        yield f"{MANUAL}/{path.name}", partial(_manual_page, path)
    for path in lessons:
        yield f"{SLIDES}/{path.stem}.html", partial(_slides_file, path.name)


def _notebook_file(name: str, students: bool) -> bytes:
    text = json.dumps(_notebook(name, name, students), indent=1, ensure_ascii=False)
    return f"{text}\n".encode()


def _slides_file(name: str, students: bool) -> bytes:
    from crossword.course.classroom.editions.slides import as_slides

    return as_slides(_notebook(name, f"{SLIDES}/{name}", students))


def _notebook(name: str, place: str, students: bool) -> Notebook:
    path = shipped_folder("notebooks") / name
    notebook: Notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            set_source(cell, relinked(source(cell), f"notebooks/{name}", place, students))
    with located(str(path)):
        return for_students(notebook) if students else notebook


def _manual_page(path: Path, students: bool) -> bytes | None:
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
