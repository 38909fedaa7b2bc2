"""The book: an edition of the course, with a front page and contents, rendered by Sphinx."""

import json
import shutil
from pathlib import Path

from book.chapters import as_chapter
from book.figures import record_figures, write_figures
from book.front import front_page, stages
from book.programs import ROOT, npm_package, run_module
from book.reference import write_reference
from crossword.course.classroom.editions.writing import MANUAL, relinked
from crossword.widgets.shell.tool import palette_css

_FONTS = {
    ("@fontsource-variable/literata", "5.3.1"): ("latin-wght-normal", "latin-wght-italic"),
    ("@fontsource/source-code-pro", "5.3.1"): ("latin-400-normal", "latin-600-normal"),
}
# The repository's other pages, with the names that they take in the book's manual.
_ADOPTED = {"data/README.md": "data.md", "CHANGELOG.md": "changelog.md"}


def write_book(site: Path, course: Path, scratch: Path, *, students: bool) -> None:
    """Render the pages into the site. A warning, such as a dead link, stops the build."""
    pages = Path(shutil.copytree(course, scratch / "pages"))
    readme = _page("README.md", "index.md", students)
    figures = record_figures(sorted(pages.glob("*.ipynb")), scratch)
    questions = {}
    for stage, names in stages(readme).items():
        for name in names:
            path = pages / f"{name}.ipynb"
            chapter = as_chapter(json.loads(path.read_bytes()), name, stage, figures)
            questions[name] = chapter["metadata"]["question"]
            path.write_text(json.dumps(chapter), encoding="utf-8")
    manual = {f"docs/{path.name}": path.name for path in (pages / MANUAL).glob("*.md")}
    for was, name in (manual | _ADOPTED).items():
        (pages / MANUAL / name).write_text(_page(was, f"{MANUAL}/{name}", students), "utf-8")
    more = [*(f"{MANUAL}/{name}" for name in _ADOPTED.values()), *write_reference(pages)]
    front = front_page(readme, questions, figures, more, students=students)
    (pages / "index.md").write_text(front, encoding="utf-8")

    static = scratch / "html" / "_static"
    write_figures(figures, static / "figures")
    _write_fonts(static / "fonts", scratch)
    (static / "palette.css").write_text(palette_css(":root"), encoding="utf-8")
    options = ["--fail-on-warning", "--quiet", f"--conf-dir={ROOT / 'book'}", "--doctree-dir=trees"]
    run_module("sphinx", *options, pages, "html", folder=scratch)
    shutil.copytree(scratch / "html", site, dirs_exist_ok=True)


def _page(was: str, now: str, students: bool) -> str:
    """A page of the repository, with its links made to fit its place in the book."""
    text, up = (ROOT / was).read_text(encoding="utf-8"), "../" * was.count("/")
    for outside, name in _ADOPTED.items():
        text = text.replace(f"]({up}{outside}", f"]({up}docs/{name}")
    return relinked(text, f"./{was}", now, students)


def _write_fonts(folder: Path, scratch: Path) -> None:
    folder.mkdir(parents=True)
    for (name, version), cuts in _FONTS.items():
        package = npm_package(name, version, scratch)
        shutil.copy(package / "LICENSE", folder / f"{package.name}.LICENSE.txt")
        for cut in cuts:
            shutil.copy(package / "files" / f"{package.name}-{cut}.woff2", folder)
