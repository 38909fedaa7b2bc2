"""What a check says."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from crossword.course.checking.cases import Case, Choices
from crossword.display import palette
from crossword.display.html import badge, card, markup

Status = Literal["not tried yet", "not checked", "wrong", "too slow", "not yours yet", "correct"]

_HEADINGS = {
    "not tried yet": ("○", palette.MUTED),
    "not checked": ("○", palette.MUTED),
    "wrong": ("✗", palette.BAD),
    "too slow": ("✗", palette.BAD),
    "not yours yet": ("↩", palette.SERIES[0]),
    "correct": ("✓", palette.GOOD),
}


@dataclass(frozen=True)
class Verdict:
    """How an exercise stands. `case` has the arguments on which the answer failed."""

    name: str
    status: Status
    message: str
    picture: str = ""
    solution: str = ""
    case: Case | None = None
    prints: bool = False
    note: str = ""  # what became of it in the reader's file
    saved: str = ""  # the version in that file, where it is not the one checked
    choices: Choices | None = None  # those that made the case, if it was generated
    fault: str = ""  # what the message says went wrong on the case

    def __repr__(self) -> str:
        return f"{self.name}: {self.status}. {self.message}\n{self.note}".strip()

    def _repr_html_(self) -> str:
        sign, colour = _HEADINGS[self.status]
        body = f"<b>{badge(sign, colour)} {escape(self.name)}: {self.status}.</b> "
        body += _lines(self.message) + (f"<div>{self.picture}</div>" if self.picture else "")
        body += f"<div>{_lines(self.note)}</div>" if self.note else ""
        body += folded("Show the version in your file", self.saved)
        return card(body + folded("Show a solution", self.solution), colour)


def folded(summary: str, code: str) -> str:
    """Code that stays hidden until it is asked for, or nothing if there is no code."""
    if not code:
        return ""
    style = (
        f"background:{palette.TINT};padding:8px;margin:6px 0;font-size:12px;white-space:pre-wrap"
    )
    code = f"<pre style='{style}'>{escape(code)}</pre>"
    return f"<details><summary style='cursor:pointer'>{escape(summary)}</summary>{code}</details>"


def _lines(text: str) -> str:
    """A message as HTML. One that is a whole report draws itself."""
    return markup(text) if hasattr(text, "_repr_html_") else escape(text).replace("\n", "<br>")
