"""The card that shows whose each part of the player is."""

from html import escape
from itertools import groupby

from crossword.course.checking.exercise import DOORS
from crossword.course.player.later_code import code_at, version_of
from crossword.course.player.loading import Loaded
from crossword.course.player.parts import FILE_NAME, PLAIN_PLAYER
from crossword.display import palette
from crossword.display.html import Html, badge, card

_COLOURS = {"✓": palette.GOOD, "✗": palette.BAD, "○": ""}


def parts_card(loaded: Loaded) -> Html:
    """A mark for each part, with what is wrong with the file or with a part edited by hand."""
    program, faults, problem = loaded.program, loaded.faults, loaded.problem
    own, lost, dropped = loaded.own_parts(), [] if problem else program.lost(), program.dropped()
    signs = {
        name: "✗" if name in faults else "✓" if name in own else "○"
        for name in program.parts
        if name not in dropped
    }
    count = list(signs.values()).count("✓")
    title = f"Your player: {count} of its {len(signs)} parts are yours."
    key = "✓ is yours, and ○ is borrowed from the package." if count < len(signs) else ""
    warnings = [f"{problem}\nEvery part is borrowed until you fix that."] if problem else []
    warnings += [
        f"✗ Your edit of {name} in {FILE_NAME} fails its check, so the lessons borrow that part "
        f"until you fix it. {verdict.message}"
        for name, verdict in faults.items()
    ]
    if lost:
        warnings.append(
            f"{FILE_NAME} no longer has your last {', '.join(lost)}. Was an older copy saved over "
            f"it? The history has your work: to put it back, run my_player.restore()"
        )
    body = f"<b>{title}</b> {key}"
    for lesson, names in groupby(signs, lambda name: program.parts[name].lesson):
        chips = " ".join(badge(f"{signs[name]}\xa0{name}", _COLOURS[signs[name]]) for name in names)
        body += f"<div style='font-size:12px;line-height:2'>Lesson {lesson} {chips}</div>"
    if unused := _outgrown(loaded):
        unused = f"Nothing calls these now, so you may delete them: {unused}."
        body += f"<div>{escape(unused)}</div>"
    for warning in warnings:
        body += f"<div style='white-space:pre-wrap;margin-top:6px'>{escape(warning)}</div>"
    yours = ", ".join(name for name, sign in signs.items() if sign == "✓")
    text = "\n".join(filter(None, [title, yours, unused, *warnings]))
    return Html(card(body, palette.BAD if warnings else palette.LINE), text)


def _outgrown(loaded: Loaded) -> str:
    """The plain search, once the reader's own `top_move` has left it behind."""
    program = loaded.program
    if not version_of(program.written("top_move")):
        return ""
    called = program.reached_from([*DOORS, "main", *code_at(program.lesson)])
    early = (name for name, each in program.parts.items() if each.lesson <= PLAIN_PLAYER)
    return ", ".join(name for name in early if name not in {*called, *program.dropped()})
