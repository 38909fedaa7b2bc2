"""The card that shows whose each part of the player is."""

from html import escape
from itertools import groupby

from crossword.course.checking.verdict import Verdict
from crossword.course.player.parts import FILE_NAME, LAST_LESSON, parts
from crossword.display import palette
from crossword.display.html import Html, card

_LOOKS = {
    "✓": f"background:{palette.GOOD};color:white",
    "✗": f"background:{palette.BAD};color:white",
    "○": f"background:{palette.SQUARE};color:{palette.MUTED}",
}


def parts_card(own: set[str], faults: dict[str, Verdict], problem: str, lost: list[str]) -> Html:
    """A mark for each part, with what is wrong with the file or with a part edited by hand."""
    signs = {
        name: "✗" if name in faults else "✓" if name in own else "○"
        for name, exercise in parts().items()
        if exercise.lesson <= LAST_LESSON or name in own or name in faults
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
    for lesson, names in groupby(signs, lambda name: parts()[name].lesson):
        chips = " ".join(_chip(signs[name], name) for name in names)
        body += f"<div style='font-size:12px;line-height:2'>Lesson {lesson} {chips}</div>"
    for warning in warnings:
        style = f"color:{palette.BAD};white-space:pre-wrap;margin-top:6px"
        body += f"<div style='{style}'>{escape(warning)}</div>"
    yours = ", ".join(name for name, sign in signs.items() if sign == "✓")
    text = "\n".join(filter(None, [title, yours, *warnings]))
    return Html(card(body, palette.BAD if warnings else palette.FRAME), text)


def _chip(sign: str, name: str) -> str:
    style = f"{_LOOKS[sign]};padding:2px 5px;border-radius:3px"
    return f"<span style='{style}'>{sign}\xa0{name}</span>"
