"""The book: an edition of the course, with a front page and contents, rendered by Sphinx."""

import json
import posixpath
import re
import shutil
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Any

from book.lite import address_of
from book.programs import ROOT, run_module
from book.reference import write_reference
from crossword.course.classroom.editions.students import set_source, source
from crossword.course.classroom.editions.writing import MANUAL, relinked

_OWN_FILES = Path(__file__).parent
_FROM_THE_README = ("The course", "As a library", "Figures and limits", "Credit and licence")
_FIRST_LESSON = "00-start-here.ipynb"
_DATA_PAGE = f"{MANUAL}/data.md"
_LINKED_PAGE = re.compile(r"\]\(([\w/-]+)\.(?:ipynb|md)\)")


def write_book(site: Path, course: Path, scratch: Path, *, students: bool) -> None:
    """Render the pages into the site. A warning, such as a dead link, stops the build."""
    pages = Path(shutil.copytree(course, scratch / "pages"))
    for path in pages.rglob("*.ipynb"):
        _prepare_notebook(path, path.relative_to(pages).as_posix())
    data = (ROOT / "data/README.md").read_text(encoding="utf-8")
    data = relinked(data, "data/README.md", _DATA_PAGE, students)
    (pages / _DATA_PAGE).write_text(data, encoding="utf-8")
    shutil.copy(ROOT / "docs/replay.png", pages)
    (pages / "index.md").write_text(_front_page(write_reference(pages), students), encoding="utf-8")
    options = ["--fail-on-warning", "--quiet", f"--conf-dir={_OWN_FILES}", "--doctree-dir=trees"]
    run_module("sphinx", *options, pages, "html", folder=scratch)
    shutil.copytree(scratch / "html", site, dirs_exist_ok=True)


def _prepare_notebook(path: Path, name: str) -> None:
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["language_info"]["pygments_lexer"] = "ipython3"
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            set_source(cell, _with_lower_case_fragments(source(cell)))
    if name.startswith("tools/"):
        _show_in_use(notebook["cells"][-1], path.stem)
    title, rest = source(notebook["cells"][0]).split("\n", 1)
    set_source(notebook["cells"][0], f"{title}\n\n{_how_to_run(name)}\n{rest}")
    path.write_text(json.dumps(notebook), encoding="utf-8")


def _show_in_use(cell: dict[str, Any], tool: str) -> None:
    """A tool starts empty, so a picture of it at work says more than its stored still."""
    picture = b64encode((_OWN_FILES / "pictures" / f"{tool}.png").read_bytes()).decode()
    cell["outputs"][-1]["data"] = {"image/png": picture}
    cell["metadata"]["mystnb"] = {"image": {"alt": f"A picture of the {tool} notebook in use"}}


def _with_lower_case_fragments(text: str) -> str:
    """A link to a heading keeps its capitals in Jupyter, and loses them in Sphinx."""
    return re.sub(r"\]\((?:[\w./-]+\.ipynb)?#[\w-]+\)", lambda link: link[0].lower(), text)


def _how_to_run(name: str) -> str:
    address = posixpath.relpath(f"/{address_of(name)}", f"/{posixpath.dirname(name)}")
    return f'<p><a class="run-in-browser" href="{address}">Run in your browser</a></p>'


def _front_page(reference: list[str], students: bool) -> str:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    opening, *rest = re.split(
        r"(?m)^## (.*)\n", relinked(readme, "./README.md", "index.md", students)
    )
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    contents = [
        *_parts_of_the_course(sections["The course"]),
        ("The manual", [*_LINKED_PAGE.findall(sections["The manual"]), _DATA_PAGE]),
        ("Reference", reference),
    ]
    return Template((_OWN_FILES / "front.md").read_text(encoding="utf-8")).substitute(
        summary=opening.split("\n\n")[1],
        first_lesson=address_of(_FIRST_LESSON),
        sections="".join(f"## {title}\n{sections[title]}\n" for title in _FROM_THE_README),
        contents="".join(_sidebar_part(*part) for part in contents),
    )


def _parts_of_the_course(section: str) -> Iterator[tuple[str, list[str]]]:
    """The README's table gives the order of the book, too."""
    for title, links in re.findall(r"(?m)^\| (.*?) \| (\[.*) \|$", section):
        yield title, _LINKED_PAGE.findall(links)
    yield "Python", ["python-primer"]


def _sidebar_part(title: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {title}", "", *pages, "```\n"])
