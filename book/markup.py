"""A Sphinx extension: the markup that the theme needs, and that Markdown can't give."""

import re
from html import escape, unescape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from crossword.core.rules import Rules

_CODE = re.compile(r"<pre>(?:<span></span>)?(.*?)</pre>", re.DOTALL)
_NUMBERED = re.compile(r'(<h1>|<a [^>]*>(?:<span class="[^"]*">)?)(\d+)\. ')
_EXERCISE = re.compile(r"(<h\d>)((?:Exercise|Extra)[^:<]*): (\w?)")
_WORDY = 240  # a table's columns times its longest cell's letters: about six lines on a phone


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _keep_outputs_from_search)
    app.connect("doctree-resolved", _box_exercises)
    app.connect("doctree-resolved", _label_tables)
    app.connect("html-page-context", _finish_page)


def _keep_outputs_from_search(_app: Sphinx, tree: nodes.document) -> None:
    """A board's letters would be indexed as words."""
    for node in tree.findall(nodes.container):
        if "cell_output" in node["classes"]:
            node["classes"].append("no-search")


def _box_exercises(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    """An exercise runs from its heading to its stub, or to its last hint if it has no stub."""
    for section in list(tree.findall(nodes.section)):
        stubs = [node for node in section.children if "tag_stub" in node.get("classes", ())]
        hints = [node for node in section.children if node.astext().strip() == "</details>"]
        if (ends := stubs[:1] or hints) and section[0].astext().startswith(("Exercise", "Extra")):
            section.insert(section.index(ends[-1]) + 1, nodes.raw("", "</div>", format="html"))
            section.insert(0, nodes.raw("", '<div class="exercise">', format="html"))


def _label_tables(_app: Sphinx, tree: nodes.document, _page: str) -> None:
    """A phone shows a wordy table's cells one below another, so each needs its column's name."""
    for table in tree.findall(nodes.table):
        table["classes"].append("prose")
        head, *rows = table.findall(nodes.row)
        longest = max((len(cell.astext()) for row in rows for cell in row.children), default=0)
        if longest * len(head) < _WORDY:
            continue
        table["classes"].append("wordy")
        for row in rows:
            for heading, cell in zip(head.children, row.children, strict=True):
                if cell.astext() and heading.astext():
                    label = f'<span data-column="{escape(heading.astext())}"></span>'
                    cell.insert(0, nodes.raw("", label, format="html"))


def _finish_page(app: Sphinx, page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    context |= {"numbered": _numbered, "wordmark": _wordmark(app.config.project)}
    if following := context.get("next"):
        name = app.env.collect_relations()[page][2]
        following["question"] = app.env.metadata[name or ""].get("question", "")
    body = _numbered(_CODE.sub(_in_lines, context.get("body", "")), in_links=page == "index")
    body = _EXERCISE.sub(_exercise_heading, body)
    if page == "index":
        body = re.sub("<h1>.*?</h1>", f"<h1>{context['wordmark']}</h1>", body)
    context["body"] = body
    if recordings := re.findall(r'data-recording="([^"]*)"', body):
        for name in ["player", *recordings]:
            app.add_js_file(f"figures/{name}.js", loading_method="defer")


def _in_lines(block: re.Match[str]) -> str:
    """Code in which each line knows its indent, so that it can wrap to a deeper one."""

    def line(html: str) -> str:
        text = unescape(re.sub("<[^>]*>", "", html))
        indent = len(text) - len(text.lstrip(" "))
        style = f' style="--indent:{indent}"' if indent else ""
        return f'<span class="line"{style}>{html}\n</span>'

    return "<pre>" + "".join(map(line, block[1].removesuffix("\n").split("\n"))) + "</pre>"


def _numbered(html: str, *, in_links: bool = True) -> str:
    """Put each lesson's number on a tile."""

    def tile(title: re.Match[str]) -> str:
        if title[1] != "<h1>" and not in_links:
            return title[0]
        return f'{title[1]}<span class="number">{title[2]}<span class="spoken">.</span></span> '

    return _NUMBERED.sub(tile, html)


def _exercise_heading(heading: re.Match[str]) -> str:
    tag, label, initial = heading.groups()
    return f'{tag}<span class="label">{label}<span class="spoken">:</span></span> {initial.upper()}'


def _wordmark(title: str) -> str:
    values = Rules.load().tiles.values
    words = (
        "".join(f'<i data-letter="{tile}" data-value="{values[tile]}"></i>' for tile in word)
        for word in title.upper().split()
    )
    tiles = "".join(f"<span>{word}</span>" for word in words)
    return f'<span class="wordmark" role="img" aria-label="{title}">{tiles}</span>'
