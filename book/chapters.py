"""A notebook as a chapter: with an opening, and without what only a notebook's reader can use."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import unescape

from book.figures import STILLS_NOTICE, Figure
from book.lite import address_of
from book.programs import ROOT
from crossword.course.classroom.editions.students import exercise_cells
from crossword.course.classroom.notebooks import Cell, Notebook, set_source, source

# How an output starts if it only says that the reader has not done an exercise yet.
_NOT_DONE_YET = re.compile(r"[^:\n]+: not tried yet|Your player: 0 of|(○ )?The cells below borrow")
_REWORDED = {
    r"<div[^>]*>This result is stored\. It is from our code, and took ([^.]*)\.[^<]*</div>": (
        r'<p class="note">A stored result, which took our code \1.</p>'
    ),
    # The exam's notes, and the stars that lead to them. In the book every part is ours.
    r"<div[^>]*>(For the matches, which|\* marks a player|Still borrowed from)[^<]*</div>": "",
    r"(>Lesson \d+)\*<": r"\1<",
}
_SOLUTION = re.compile(r"<summary[^>]*>(.*?)</summary><pre[^>]*>(.*?)</pre>", re.DOTALL)
_NEXT = re.compile(r"\n+\*\*Next:\*\* \[[^]]*\]\([^)]*\)\. [^.]*\?\s*$")  # the footer has it
_SHORT_IMPORTS = 4  # lines


def as_chapter(notebook: Notebook, name: str, stage: str, figures: Sequence[Figure]) -> Notebook:
    """The notebook that Sphinx is given. Its metadata is for the theme."""
    address = posixpath.relpath(f"/{address_of(f'{name}.ipynb')}", f"/{posixpath.dirname(name)}")
    cells = notebook["cells"]
    for _, stub, _ in exercise_cells(notebook):
        _tag(stub, "stub")
    live = {figure.cell: figure for figure in figures if figure.page == name}
    for number, cell in enumerate(cells):
        if cell["cell_type"] == "markdown":
            set_source(cell, _NEXT.sub("", _with_lower_case_fragments(source(cell))))
        elif name.startswith("tools/"):
            _show_in_use(cell, posixpath.basename(name), address)
        else:
            _reword_outputs(cell, live.get(number), address)
    question = _open(cells[0], address)
    kept = [cell for cell in cells if "notebook-only" not in cell["metadata"].get("tags", ())]
    imports = next(cell for cell in kept if cell["cell_type"] == "code")
    shown = [each for cell in kept for each in _shown(cell, is_first=cell is imports)]
    metadata = notebook["metadata"] | {"stage": stage, "question": question, "address": address}
    metadata["language_info"]["pygments_lexer"] = "ipython3"
    numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(shown)]
    return notebook | {"cells": numbered, "metadata": metadata}


def _open(cell: Cell, address: str) -> str:
    """Set the first cell as a chapter's opening, and return its question if it has one."""
    title, *paragraphs = source(cell).split("\n\n")
    asked = re.fullmatch(r"\*\*(.*)\*\*", paragraphs[0])
    question = [f"{{.question}}\n{asked[1]}"] if asked else []
    run = f'<p class="way-in"><a class="button" href="{address}">Run in your browser</a></p>'
    rest = [
        f"{{.brief}}\n{each}" if each.startswith(("**You ", "**Time")) else each
        for each in paragraphs[len(question) :]
    ]
    set_source(cell, "\n\n".join([title, *question, run, *rest]))
    return asked[1] if asked else ""


def _reword_outputs(cell: Cell, figure: Figure | None, address: str) -> None:
    kept = []
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        if _NOT_DONE_YET.match("".join(data.get("text/plain", ""))):
            continue
        if html := "".join(data.get("text/html", "")):
            for pattern, replacement in _REWORDED.items():
                html = re.sub(pattern, replacement, html)
            html, is_a_still = STILLS_NOTICE.subn("", html)
            data["text/html"] = _captioned(html, figure, address) if is_a_still else html
        kept.append(output)
    cell["outputs"] = kept


def _captioned(still: str, figure: Figure | None, address: str) -> str:
    link = f'<a href="{address}">Open the notebook in your browser</a>'
    caption = f"<figcaption>A picture of a live figure. {link} to try it.</figcaption>"
    return figure.html(still + caption) if figure else f"<figure>{still}{caption}</figure>"


def _shown(cell: Cell, *, is_first: bool) -> Iterator[Cell]:
    """What stands for a cell on the page, if anything does."""
    code, outputs = source(cell), cell.get("outputs")
    if cell["cell_type"] != "code":
        yield cell
    elif code.startswith("show_solution("):
        html = "".join("".join(output["data"]["text/html"]) for output in outputs or ())
        for summary, solution in _SOLUTION.findall(html):
            yield _folded("solution", summary, unescape(solution))
    elif is_first and not outputs and code.count("\n") >= _SHORT_IMPORTS:
        yield _folded("imports", "The imports", code.removesuffix("\nmy_player"))
    elif outputs or not re.fullmatch(r"check(_tidy)?\(\w+\)|my_player", code):
        yield cell


def _folded(kind: str, summary: str, code: str) -> Cell:
    text = f'<details class="{kind}"><summary>{summary}</summary>\n\n'
    text += f"````python\n{code}\n````\n\n</details>"
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _tag(cell: Cell, tag: str) -> None:
    cell["metadata"].setdefault("tags", []).append(tag)


def _show_in_use(cell: Cell, tool: str, address: str) -> None:
    """A tool starts empty, so a picture of it at work says more than its stored still."""
    images = ""
    for theme, name in {"light": tool, "dark": f"{tool}-dark"}.items():
        picture = b64encode((ROOT / "book" / "pictures" / f"{name}.png").read_bytes()).decode()
        images += f'<img class="only-{theme}" alt="The {tool} notebook in use" '
        images += f'src="data:image/png;base64,{picture}">'
    cell["outputs"][-1]["data"] = {"text/html": _captioned(images, None, address)}


def _with_lower_case_fragments(text: str) -> str:
    """A link to a heading keeps its capitals in Jupyter, and loses them in Sphinx."""
    return re.sub(r"\]\((?:[\w./-]+\.ipynb)?#[\w-]+\)", lambda link: link[0].lower(), text)
