"""Buttons, fields and tabs, each with a name that a screen reader can say."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from crossword.widgets.shell.nodes import Action, Child, Node, do, node, styled
from crossword.widgets.shell.screen import Screen, Task, Tone, sentence

Panels = Mapping[str, Callable[[], Iterable[Child]]]  # only the chosen tab's is drawn

_PLAY = re.compile(r"\b(?:\d{1,2}[A-Z]|[A-Z]\d{1,2}) [^\s:,.]+")


def layout(name: str, left: Iterable[Child], side: Iterable[Child], **behaviour: Any) -> Node:
    """A whole screen: the board's column, and the one beside it or, if narrow, beneath it."""
    columns = node("div.left", *left), node("div.side", *side)
    return node(
        "div.screen", *columns, on={"name": name, **behaviour}, role="group", aria_label=name
    )


def row(*children: Child) -> Node:
    """Controls side by side."""
    return node("div.row", *children)


def button(
    label: str,
    action: Action,
    *,
    enabled: object = True,
    primary: bool = False,
    hint: str | None = None,
    **behaviour: Any,
) -> Node:
    """A button. One that is not enabled can still hold the focus, so the focus never drops out."""
    return node(
        styled("button.button", primary=primary),
        label,
        on={"click": action, "name": label, **behaviour},
        type="button",
        title=hint,
        aria_disabled=None if enabled else "true",
    )


def field(
    label: str, value: str, *, wrong: object = False, on: Mapping[str, Any], **attributes: object
) -> Node:
    """A labelled text field. Its `input` action is sent for each key, and `change` at the end."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "type": "text"}
    invalid = "true" if wrong else None
    box = node("input", on={"value": value, **on}, aria_invalid=invalid, **plain | attributes)
    return node("label.field", node("span", label), box, on={"name": label})


def path_start() -> Child:
    """A line for beneath the fields that take a path, to say where a relative one starts."""
    with suppress(OSError):  # the folder may have been deleted
        return node("div.folder", f"Paths start from {os.getcwd()}")
    return None


def menu(label: str, options: Mapping[str, str], value: str, action: Action) -> Node:
    """A labelled menu, from each option's value to its text."""
    items = (node("option", text, value=key) for key, text in options.items())
    select = node("select", *items, on={"value": value, "input": action}, aria_label=label)
    return node("label.field", node("span", label), select, on={"name": label})


def check(label: str, checked: bool, action: Action) -> Node:
    """A box to tick."""
    box = node("input", on={"checked": checked, "input": action}, type="checkbox")
    return node("label.check", box, label)


def back_button(screen: Screen) -> Child:
    """The button that closes a screen which was opened from another."""
    return button(screen.back_label, do(Screen.close)) if screen.back_label else None


def suggestions(name: str, values: Iterable[str]) -> Node:
    """What a field with `list=name` offers, so that a path needs no typing."""
    return node("datalist", *(node("option", value=value) for value in values), id=name)


def tabs(screen: Screen, panels: Panels) -> Node:
    """A row of tabs, and the panel of the chosen one."""
    chosen = screen.tab if screen.tab in panels else next(iter(panels))
    heads = (
        node(
            "button.tab",
            name,
            on={"click": do(Screen.choose_tab, name), "name": name},
            type="button",
            role="tab",
            aria_selected=name == chosen,
            tabindex=0 if name == chosen else -1,
        )
        for name in panels
    )
    panel = node(
        "div.panel", *panels[chosen](), on={"name": chosen}, role="tabpanel", aria_label=chosen
    )
    return node("div.tabs", node("div.tablist", *heads, role="tablist"), panel)


def verdict(screen: Screen, tone: Tone, *usual: Child) -> Node:
    """A tool's status area: its question, or else its notice, its job or the `usual` content."""
    said = usual
    if question := screen.question:
        yes = button(question.yes, question.answer, primary=True)
        cancel = do(Screen.dismiss)
        no = button("Cancel", cancel, takesFocus=True)
        answers = row(yes, no)._replace(behaviour={"keys": {"Escape": cancel}})
        tone, said = "warning", (node("div", question.text), answers)
    elif screen.notice:
        tone, said = screen.notice.tone, (prose(sentence(screen.notice.text)),)
    elif screen.job:
        tone, said = "plain", (waiting(screen.job),)
    return node(f"div.verdict.{tone}", *said, role="status")


def waiting(task: Task) -> Node:
    """The name of a running task, with the likely cause if it goes on for long."""
    late = node("span.late", " The first time can take half a minute.")
    return node("div.waiting", f"{task.doing}…", late, on={"name": task.doing})


def notation(text: str) -> Node:
    """A move or a rack, in a type where a blank l can't be taken for an I."""
    word_starts = text.find(" ") + 1 if _PLAY.match(text) else len(text)
    word, space, rest = text[word_starts:].partition(" ")
    has_blank = word != word.upper()
    return node(
        "span.notation",
        *([text[:word_starts], *blanks_marked(word), space + rest] if has_blank else [text]),
    )


def blanks_marked(tiles: str) -> list[Node | str]:
    """Text whose only small letters are blanks, with those underlined."""
    runs = (("".join(run), is_blank) for is_blank, run in groupby(tiles, str.islower))
    return [node("u", run) if is_blank else run for run, is_blank in runs]


def prose(text: str) -> Node:
    """Text in which any play is set as notation."""
    plays, between = _PLAY.findall(text), _PLAY.split(text)
    pairs = zip(map(notation, plays), between[1:], strict=True)
    return node("span", between[0], *(piece for pair in pairs for piece in pair))


def by_device(*, keys: str, touch: str) -> Node:
    """Help in two forms, of which the page shows the one for its mouse or its touch screen."""
    return node("span", node("span.for-keys", keys), node("span.for-touch", touch))


def aside(text: str) -> Node:
    """A few words of explanation."""
    return node("div.aside", text)
