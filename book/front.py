"""The front page, and with it the order of the book. The README's tables give that order."""

import re
from collections.abc import Mapping, Sequence
from string import Template

from book.figures import Figure
from book.lite import address_of
from book.programs import ROOT
from crossword.course.classroom.editions.writing import MANUAL
from crossword.errors import CrosswordError

_LINK = re.compile(r"\[([^]]*)\]\(([\w/-]+)\.(?:ipynb|md)\)")
_STAGE = re.compile(r"(?m)^\| ([^|[]*?) \| (\[[^]]*\]\([\w/-]+\.ipynb\).*) \|$")
_FOR_TEACHERS = re.compile(r"(?ms)^## For teachers\n.*?(?=^## )")
_PRIMER = "python-primer"


def stages(readme: str) -> dict[str, list[str]]:
    """The title of each group of notebooks, and their names."""
    found = {
        title: [name for _, name in _LINK.findall(row)] for title, row in _STAGE.findall(readme)
    }
    return found | {"Python": [_PRIMER]}


def front_page(
    readme: str,
    questions: Mapping[str, str],
    figures: Sequence[Figure],
    more: Sequence[str],
    *,
    students: bool,
) -> str:
    """The page's Markdown. `more` names the pages that the README's tables don't."""
    manual = re.findall(rf"(?m)^\| \[[^]]*\]\({MANUAL}/.*$", readme)
    credit = re.search(r"(?ms)^## Credit[^\n]*\n(.*?)(?=^## |\Z)", readme)
    if not (manual and credit):
        raise CrosswordError("the README needs its table of the manual, and its section on credit")
    groups = stages(readme)
    lessons = {title: names for title, names in groups.items() if names[0][0].isdigit()}
    titles = {
        name: title for _, row in _STAGE.findall(readme) for title, name in _LINK.findall(row)
    }
    groups["The manual"] = [name for _, name in _LINK.findall("\n".join(manual))]
    groups["Reference"] = list(more)
    first = next(iter(lessons.values()))[0]
    text = (ROOT / "book" / "front.md").read_text(encoding="utf-8")
    return Template(_FOR_TEACHERS.sub("", text) if students else text).substitute(
        read=f"{first}.html",
        run=address_of(f"{first}.ipynb"),
        game=_first(figures, "Replay"),
        search=_first(figures, "Stepper"),
        lessons="".join(_stage(*stage, titles, questions) for stage in lessons.items()),
        manual="\n".join(manual),
        credit=credit[1],
        sidebar="".join(_toctree(*group) for group in groups.items()),
    )


def _first(figures: Sequence[Figure], kind: str) -> str:
    for figure in figures:
        if figure.kind == kind:
            # A blank line would end the HTML, as Markdown reads it.
            return figure.html(figure.still.replace("\n", "&#10;"), figure.best_frame)
    raise CrosswordError(f"the front page shows the lessons' first {kind}, and they have none")


def _stage(
    title: str, names: Sequence[str], titles: Mapping[str, str], questions: Mapping[str, str]
) -> str:
    lines = "".join(f"- [{titles[name]}]({name}.ipynb) *{questions[name]}*\n" for name in names)
    return f"{{.stage}}\n### {title}\n\n{lines}\n"


def _toctree(title: str, pages: Sequence[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {title}", "", *pages, "```\n"])
