"""A lesson as slides to lecture from, in one file that needs no network.

A cell's `slide` metadata makes it a slide: a `title`, perhaps a question to `ask` and its `answer`,
and what to `show`. Each exercise gets a slide too. The prose goes in the speaker's notes.
"""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape, unescape
from typing import Any

from jinja2 import Environment
from nbconvert.filters import markdown2html_mistune
from pygments import highlight  # type: ignore[import-untyped]
from pygments.formatters import HtmlFormatter  # type: ignore[import-untyped]
from pygments.lexers import PythonLexer  # type: ignore[import-untyped]

from crossword.course.classroom.notebooks import Cell, Notebook, source
from crossword.files import data_path

_EXERCISE = re.compile(r"(?m)^### ((?:Exercise|Extra)\b.*)")
_TABLE_OR_BLOCK = re.compile(r"(?m)(?:^\|.*\n?)+|^```(?s:.*?)^```")
_LOCAL_LINK = re.compile(r'(?s)<a href="(?!https?:)[^"]*">(.*?)</a>')
_MOST_LINES = 26  # of code on one screen
_NOTICE = re.compile(r"<div [^>]*>This (?:is a still picture|result is stored)[^<]*</div>")


@dataclass
class Slide:
    """One screen. All its text is HTML."""

    title: str
    picture: str = ""
    ask: str = ""
    answer: str = ""
    is_exercise: bool = False
    solution: list[str] = field(default_factory=list)  # a screen for each
    notes: list[str] = field(default_factory=list)


def as_slides(notebook: Notebook) -> bytes:
    """The slides, with the notebook's stored outputs as their pictures."""
    opening, *cells = notebook["cells"]
    heading, question, *rest = source(opening).split("\n\n")
    number, _, title = heading.lstrip("# ").partition(". ")
    folder = data_path("slides")
    scripts = [(folder / name).read_bytes() for name in ("reveal.js", "notes.js")]
    template = Environment().from_string((folder / "lesson.html").read_text("utf-8"))
    return template.render(
        number=escape(number),
        title=escape(title),
        question=_inline(question.strip("*")),
        notes=_html("\n\n".join(rest)),
        slides=slides_of(cells),
        styles=[(folder / "reveal.css").read_text("utf-8"), HtmlFormatter().get_style_defs("pre")],
        scripts=[b64encode(script).decode() for script in scripts],
    ).encode()


def slides_of(cells: list[Cell]) -> list[Slide]:
    """The slides that these cells ask for, each with the prose that leads to it or explains it."""
    slides: list[Slide] = []
    prose: list[str] = []
    follows_a_picture = False
    for cell, after in zip(cells, [*map(source, cells[1:]), ""], strict=True):
        text, slide = source(cell), _slide(cell, after)
        if cell["cell_type"] == "markdown" and "notebook-only" not in _tags(cell):
            explains = follows_a_picture and not slide and not text.startswith("#")
            (slides[-1].notes if explains else prose).append(_html(text))
        elif text.startswith("show_solution("):
            for exercise in [each for each in slides if each.is_exercise][-1:]:
                exercise.solution += _solution(cell)
        if slide:
            slide.notes, prose = prose, []
            slides.append(slide)
        follows_a_picture = bool(slide) and cell["cell_type"] == "code"
    for last in slides[-1:]:
        last.notes += prose
    return slides


def _slide(cell: Cell, after: str) -> Slide | None:
    if asked := cell["metadata"].get("slide"):
        title, ask, answer = (_inline(asked.get(key, "")) for key in ("title", "ask", "answer"))
        return Slide(title, _picture(cell, asked.get("show")), ask, answer)
    if cell["cell_type"] == "markdown" and (heading := _EXERCISE.search(source(cell))):
        # Six lessons set `strategy` with the same stub, so only its task tells them apart.
        stub = _code(after) if re.search(r"(?m)^def (?!strategy\()", after) else ""
        task = source(cell)[heading.end() :].strip().partition("\n\n")[0]
        picture = stub + _picture(cell, None) or _prose(task)
        return Slide(_inline(heading[1]), picture, is_exercise=True)
    return None


def _picture(cell: Cell, show: str | None) -> str:
    if show == "nothing":
        return ""
    if cell["cell_type"] == "markdown":
        found = _TABLE_OR_BLOCK.search(source(cell).partition("<details>")[0])
        return _prose(found[0]) if found else ""
    code = _code(source(cell)) if show in ("code", "both") else ""
    return code + ("" if show == "code" else "".join(map(_output, cell["outputs"])))


def _output(output: dict[str, Any]) -> str:
    data = {
        kind: "".join(text) for kind, text in output.get("data", {}).items() if "json" not in kind
    }
    if "text/html" in data:
        return _NOTICE.sub("", data["text/html"])
    if "text/markdown" in data:
        return _html(data["text/markdown"])
    if "image/png" in data:
        return f"<img alt='' src='data:image/png;base64,{data['image/png']}'>"
    return f"<pre>{escape(data.get('text/plain') or ''.join(output.get('text', '')))}</pre>"


def _solution(cell: Cell) -> list[str]:
    """The code in screens, which break at its empty lines."""
    folded = "".join(map(_output, cell["outputs"]))
    code = unescape("\n\n\n".join(re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", folded)))
    screens: list[str] = []
    for block in filter(None, re.split(r"(?<=\n\n)(?!\n)", code)):
        if screens and (screens[-1] + block).strip().count("\n") < _MOST_LINES:
            screens[-1] += block
        else:
            screens.append(block)
    return [_code(screen) for screen in screens]


def _tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def _code(text: str) -> str:
    """Each line is an element, so that a long docstring can wrap to a deeper indent."""
    html = highlight(text, PythonLexer(), HtmlFormatter(linespans="line"))
    return re.sub(r'<span id="line-\d+">', '<span class="line">', html)


def _prose(markdown: str) -> str:
    return f"<div class='prose'>{_html(markdown)}</div>"


def _inline(text: str) -> str:
    """One line, in which only backticks have a meaning."""
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(text))


def _html(markdown: str) -> str:
    """A deck travels alone, so a link to another file of the course is only its text."""
    return _LOCAL_LINK.sub(r"\1", markdown2html_mistune(markdown))
