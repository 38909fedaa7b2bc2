"""A board whose squares are shaded by a share, such as that of the replies which cover each."""

from collections.abc import Callable, Mapping

from crossword.core.board import Board, board_cells
from crossword.core.layout import Square
from crossword.core.moves import Play
from crossword.display import palette
from crossword.display.html import Html
from crossword.widgets.components.tiles import board_view
from crossword.widgets.shell.nodes import Action, Node, node

Shares = Mapping[Square, float]  # from 0 to 1

# From the least percentage that gets it, to a fill and its ink. No premium or tile is purple.
_SHADES = {
    40: ("#3f1580", "#ffffff"),
    20: ("#7445bd", "#ffffff"),
    10: ("#b091e0", palette.INK),
    5: ("#d9c8f2", palette.INK),
}
_ARROWS = {"ArrowLeft": (0, -1), "ArrowRight": (0, 1), "ArrowUp": (-1, 0), "ArrowDown": (1, 0)}

HEAT_CSS = """
.cw-heat .cw-square { transition: background-color 0.25s; }
.cw-heat .cw-square:not(.cw-hot) { box-shadow: inset 0 0 0 99px #f4f1ea99; }
.cw-heat .cw-hot { align-content: center; font-size: max(7px, var(--cell) * 0.27); }
.cw-heat .cw-hot b { font-size: max(9px, var(--cell) * 0.44); }
.cw-heat [aria-selected="true"] {
  z-index: 1; border-radius: 2px; outline: 2px solid #fff; box-shadow: 0 0 0 4px var(--cw-ink);
}
.cw-heat .cw-square[aria-selected="true"]:not(.cw-hot) { box-shadow: 0 0 0 4px var(--cw-ink); }
.cw-shade { padding: 1px 6px; border-radius: 3px; font-size: 11.5px; }
@container (max-width: 330px) { .cw-heat .cw-hot span { display: none; } }
@media (prefers-reduced-motion) { .cw-heat .cw-square { transition: none; } }
"""


def heat_view(
    play: Play, shares: Shares, of_what: str, picked: Square, pick: Callable[[Square], Action]
) -> Node:
    """The board after a play, with a key. A click picks a square. The tool needs `HEAT_CSS`."""
    squares = iter(sorted(play.board.rules.layout.premiums))

    def shaded(part: Node | str) -> Node | str:
        if isinstance(part, str):
            return part
        if part.attributes.get("role") == "gridcell":
            square = next(squares)
            return _cell(part, shares.get(square, 0), square == picked, pick(square))
        if part.attributes.get("role") == "grid":
            part = part._replace(attributes={**part.attributes, "aria-activedescendant": "picked"})
        return part._replace(children=tuple(map(shaded, part.children)))

    key = (
        node("span.shade", f"{least}+", style=f"background:{fill};color:{ink}")
        for least, (fill, ink) in reversed(_SHADES.items())
    )
    board = shaded(board_view(play.board, new=play.placed))
    return node(
        "div.left.heat", board, node("div.row", node("span.aside", f"% of {of_what}"), *key)
    )


def heat_still(play: Play, shares: Shares, caption: str) -> Html:
    """The same picture for where no kernel runs."""
    cells, listed = board_cells(play.board, play), []
    for square, share in sorted(shares.items()):
        if shade := _shade(percent := round(100 * share)):
            cells[square] = cells[square]._replace(note=str(percent), fill=shade[0], ink=shade[1])
            listed.append(f"{square} {percent}%")
    return Html(play.board.draw(cells, None, caption), f"{caption}\n{', '.join(listed)}")


def square_after(key: str, square: Square, board: Board) -> Square:
    """Where an arrow key leads. Any other key, or the edge of the board, leads nowhere."""
    down, across = _ARROWS.get(key, (0, 0))
    moved = Square(square.row + down, square.column + across)
    return moved if moved in board.rules.layout.premiums else square


def _shade(percent: int) -> tuple[str, str] | None:
    return next((shade for least, shade in _SHADES.items() if percent >= least), None)


def _cell(cell: Node, share: float, is_picked: bool, pick: Action) -> Node:
    attributes, percent = dict(cell.attributes), round(100 * share)
    if is_picked:
        attributes |= {"id": "picked", "aria-selected": "true"}
    if share:
        attributes["aria-label"] = f"{attributes['aria-label']}, {percent}%"
    if shade := _shade(percent):
        attributes["class"] = f"{attributes['class']} cw-hot"
        attributes["style"] = f"background-color:{shade[0]};color:{shade[1]}"
        cell = cell._replace(children=(node("span", *cell.children), node("b", str(percent))))
    return cell._replace(attributes=attributes, behaviour={"click": pick, "repeats": True})
