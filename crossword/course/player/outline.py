"""The reader's file at a glance: who calls whom, how long each function is, and what is dead."""

import os
import re
from collections.abc import Iterable
from html import escape

from crossword.course.player.in_notebook import MyPlayer, require_player
from crossword.course.player.parts import FILE_NAME, parts, placeholder, starter
from crossword.course.player.program import Program
from crossword.course.player.storage import PASSED
from crossword.course.showing import Source
from crossword.course.solutions import solution_source
from crossword.course.student_code.statements import Statement, statements_in
from crossword.display import palette
from crossword.display.html import FONT, Html, beside, stacked, table
from crossword.errors import CrosswordError

_LONGEST_BAR = 60  # pixels
_TIDY_CROSS_PLAYS = '''\
def cross_plays(play):
    """Each cross word that the play makes, as a play of one tile the other way."""
    board, plays = play.board, []
    lines, order = (board.columns, -1) if play.down else (board.rows, 1)
    for square, tile in play.placed.items():
        r, c = square[::order]
        before, after = cross_runs(lines, r, c)
        if before or after:
            start = (r - len(before), c)[::order]
            word = before + tile + after
            plays.append(cw.Play(board, start, not play.down, word))
    return plays'''


def length(code: Iterable[Statement]) -> int:
    """Lines of code, not counting imports, comments, docstrings or how long lines are broken."""
    lines = (line for each in code if not each.is_import for line in each.essence().split("\n"))
    return sum(map(bool, lines))


def outline(player: MyPlayer) -> Html:
    """Each function in the player's file, with its length, under the first one that calls it.

    >>> print(outline(cw.course.open_player(globals())).text.splitlines()[-1].split()[0])
    find_words
    """
    loaded = require_player(player)._loaded()
    if loaded.problem:
        return Html(escape(loaded.problem), loaded.problem)
    program, drawn = loaded.stored, set[str]()
    lengths, dead = _lengths(program), program.dead()
    scale = _LONGEST_BAR / max(lengths.values(), default=1)
    is_mixed = any(map(program.written, program.parts))

    def branch(name: str, depth: int, colour: str) -> tuple[str, str]:
        drawn.add(name)
        calls = _calls(program, name)
        inner = [branch(each, depth + 1, colour) for each in calls if each not in drawn]
        shown = {text.split()[0] for _, text in inner}
        again = ", ".join(each for each in calls if each not in shown)
        label = name + " ○" * (is_mixed and not program.written(name))
        bar = f"display:inline-block;height:8px;width:{round(lengths[name] * scale)}px"
        markup = (
            f"<div style='float:right;width:{_LONGEST_BAR + 26}px;white-space:nowrap'>"
            f"<span style='{bar};background:{colour}'></span> {lengths[name]}</div>"
            f"<span style='font-family:monospace'>{escape(label)}</span>"
        )
        under = f"<div style='font-size:12px'><i>and {escape(again)}</i></div>" if again else ""
        markup += (
            f"<div style='clear:both;margin-left:3px;padding-left:8px;"
            f"border-left:1px solid {palette.LINE}'>{''.join(m for m, _ in inner)}{under}</div>"
        )
        text = f"{'  ' * depth}{label} {lengths[name]}" + f" (also calls {again})" * bool(again)
        return markup, "\n".join([text, *(text for _, text in inner)])

    def group(title: str, names: Iterable[str], colour: str) -> Html:
        found = [branch(n, 1, colour) for n in names if n in lengths and n not in drawn]
        markup, text = zip(*found or [("Nothing", "  Nothing")], strict=True)
        style = f"width:320px;max-width:100%;font-size:13px;line-height:1.4;{FONT}"
        heading = f"<div style='border-bottom:1px solid {palette.LINE}'><b>{title}</b></div>"
        return Html(
            f"<div style='{style}'>{heading}{''.join(markup)}</div>", "\n".join([title, *text])
        )

    doors = group("Behind the doors", ["strategy", "top_move"], palette.SERIES[0])
    rest = group(
        "Reached some other way", ["main", *(n for n in lengths if n not in dead)], palette.LINE
    )
    figure = beside(
        doors, stacked(rest, group("Dead: nothing reaches it", dead, palette.SERIES[1]))
    )
    key = "Bars show lines of code, as if no long line were broken. " + (
        "○ is borrowed." if is_mixed else "No part is yours yet, so these are ours."
    )
    key = key.removesuffix(" ○ is borrowed.") if all(map(program.written, lengths)) else key
    return stacked(Html(f"<span style='font-size:13px;{FONT}'>{key}</span>", key), figure)


def before_and_after(player: MyPlayer) -> Html:
    """The file as it first passed the exam in lesson 6, and as it is now, beside ours.

    >>> print(before_and_after(cw.course.open_player(globals())).text.splitlines()[0])
    File  Functions  Dead  Lines  Longest
    """
    loaded, storage = require_player(player)._loaded(), player._storage
    sources = {"Ours, before": our_file(), "Ours, after": our_file(tidied=True)}
    if passed := storage.entries(PASSED):
        sources["Yours, before"] = passed[0]
    if storage.path.exists() and not loaded.problem:
        sources["Yours, now"] = loaded.stored.source
    rows = []
    for title, source in sources.items():
        try:
            program = Program(source, os.path.join(os.devnull, FILE_NAME), [])
        except CrosswordError:  # the history is a text file, which anyone can change
            continue
        lengths = _lengths(program).values()
        rows.append(
            (title, len(lengths), len(program.dead()), sum(lengths), max(lengths, default=0))
        )
    return table(["File", "Functions", "Dead", "Lines", "Longest"], rows)


def our_cross_plays() -> Source:
    """Our `cross_plays`, once it says each thing once.

    >>> our_cross_plays()
    <12 lines of source>
    """
    return Source(_TIDY_CROSS_PLAYS)


def our_file(*, tidied: bool = False) -> str:
    """The player of lesson 5 with our answers, before or after our own three changes."""
    source = starter()
    changes = {"find_words": "", "cross_plays": _TIDY_CROSS_PLAYS} if tidied else {}
    for name, part in parts().items():
        source = source.replace(placeholder(name), changes.get(name, solution_source(part)))
    return re.sub(r"\babove_and_below\b", "cross_runs", source) if tidied else source


def _lengths(program: Program) -> dict[str, int]:
    """A borrowed part is as long as the package's version."""
    return {
        name: length(
            [own]
            if (own := program.written(name))
            else statements_in(solution_source(program.parts[name]))
        )
        for name in program.functions()
    }


def _calls(program: Program, name: str) -> list[str]:
    """The other functions that this one names, with the latest in the file first."""
    needs = program.needs(name) - {name}
    return [each for each in reversed(program.functions()) if each in needs]
