"""Tables: those to read, and those whose rows can be picked."""

from collections.abc import Callable, Mapping, Sequence

from crossword.core.moves import Move, Play
from crossword.core.scoring import HEADINGS, score
from crossword.errors import IllegalPlay
from crossword.widgets.components.controls import aside, blanks_marked, notation, prose
from crossword.widgets.shell.nodes import Action, Child, Node, node, styled

Row = Sequence[object]

MEANINGS = {
    "Score": "points now",
    "Leave": "the tiles kept",
    "Equity": "score plus the leave's worth",
    "Wins": "chance of winning",
    "Proved": "exact, not an estimate",
    "Gain": "mean change in your lead",
    "Deals": "random draws tried",
    "Lost": "what was given up against the best move",
    "Spread": "change in your lead by the end",
    "Reply": "the opponent's mean score",
    "Bingos": "how many replies are bingos",
    "Drawn": "the chance of drawing the word from a full bag",
}
_NOTATION = ("Move", "Play", "Leave", "Rack")
_WORDS = ("", "Player", "Word", "Tile by tile", "From", "Result", "File", "Problem", "After")


def sheet(name: str, headings: Sequence[str], rows: Sequence[Row], *, ends: bool = False) -> Node:
    """A table to read. If it `ends` with what is new, it scrolls to its last row."""
    lines = (
        node(
            "div.entry",
            *_cells(headings, row, "cell"),
            on={"reveal": ends and index == len(rows) - 1},
            role="row",
        )
        for index, row in enumerate(rows)
    )
    top = node("div.headings", *_cells(headings, headings, "columnheader"), role="row")
    table = node("div.list", top, *lines, role="table", aria_label=name)
    return node("div.scrolls", table, tabindex=0, role="region", aria_label=f"{name}, scrolls")


def choices(
    name: str,
    headings: Sequence[str],
    rows: Sequence[Row],
    picked: int | None,
    pick: Callable[[int], Action],
    keys: Mapping[str, Action],
    *,
    ends: bool = False,
) -> Node:
    """A table from which one row is picked, by a click or by the `keys`.

    It scrolls to that row or, if it `ends` with what is new, to its last.
    """
    shown = len(rows) - 1 if ends else picked
    lines = (
        node(
            "div.entry",
            *_cells(headings, row, None),
            on={"click": pick(index), "repeats": True, "reveal": index == shown},
            role="option",
            id=f"{_slug(name)}-{index}" if index == picked else None,
            aria_selected=index == picked,
        )
        for index, row in enumerate(rows)
    )
    top = node("div.headings", *_cells(headings, headings, None), aria_hidden="true")
    jumps = {"Home": pick(0), "End": pick(len(rows) - 1)} if rows else {}
    return node(
        "div.scrolls",
        node("div.list", top, *lines),
        on={"keys": {**jumps, **keys}, "name": name},
        role="listbox",
        aria_description=f"Columns: {', '.join(filter(None, headings))}",
        tabindex=0,
        aria_label=name,
        aria_activedescendant=None if picked is None else f"{_slug(name)}-{picked}",
    )


def meanings(headings: Sequence[str], *first: str) -> Node:
    """A few words on each column that needs them."""
    columns = (f"{each}: {MEANINGS[each]}." for each in headings if each in MEANINGS)
    return aside(" ".join([*first, *columns]))


def breakdown(move: Move | None) -> Child:
    """A play's points, tile by tile."""
    if not isinstance(move, Play):
        return None
    try:
        points = score(move.board, move)
    except IllegalPlay as error:  # a record can hold anything
        return aside(str(error))
    rows, count = points.rows(), len(points.words)
    words = [(_marked(word), _marked(sums), total) for word, sums, total in rows[:count]]
    others = [(title, prose(text), total) for title, text, total in rows[count:]]
    return sheet("The score", HEADINGS, [*words, *others])


def arithmetic(play: Play) -> Node:
    """The same in a line or two."""
    points = score(play.board, play)
    sums = (_marked(f"{word.word}: {word.arithmetic()} = {word.total}") for word in points.words)
    return node("div.sums", *sums, node("span", f"bingo: {points.bingo}") if points.bingo else None)


def _marked(tiles: str) -> Node:
    return node("span", *blanks_marked(tiles))


def _cells(headings: Sequence[str], row: Row, role: str | None) -> list[Node]:
    def content(heading: str, cell: object) -> Child:
        if isinstance(cell, Node):
            return cell
        return notation(str(cell)) if heading in _NOTATION and row is not headings else str(cell)

    return [
        node(
            styled(
                "span",
                number=heading not in (*_NOTATION, *_WORDS),
                wraps=heading in _WORDS or " (" in str(cell),
            ),
            content(heading, cell),
            role=role,
        )
        for heading, cell in zip(headings, row, strict=True)
    ]


def _slug(name: str) -> str:
    return name.replace(" ", "-")
