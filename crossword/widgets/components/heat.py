"""A board whose squares are shaded by a share, such as that of the replies which cover each."""

from collections.abc import Callable, Mapping

from crossword.core.board import Board, board_cells
from crossword.core.layout import Square
from crossword.core.moves import Move, Play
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


def heat_view(
    play: Play, shares: Shares, of_what: str, picked: Square, pick: Callable[[Square], Action]
) -> Node:
    """The board after a play, with a key. A click picks a square."""

    def cell(square: Square, shaded: Node) -> Node:
        marks = {"id": "picked", "aria-selected": "true"} if square == picked else {}
        behaviour = {"click": pick(square), "repeats": True}
        return shaded._replace(attributes={**shaded.attributes, **marks}, behaviour=behaviour)

    board = heat_board(play.board, play, shares, cell, {"aria-activedescendant": "picked"})
    return node("div.left", board, heat_key(of_what))


def heat_board(
    board: Board,
    move: Move,
    shares: Shares,
    cell: Callable[[Square, Node], Node] = lambda _, shaded: shaded,
    of_the_grid: Mapping[str, str] | None = None,
) -> Node:
    """The board after a move, shaded. `cell` may change each square."""
    squares = iter(sorted(board.rules.layout.premiums))

    def shaded(part: Node | str) -> Node | str:
        if isinstance(part, str):
            return part
        if part.attributes.get("role") == "gridcell":
            square = next(squares)
            return cell(square, _shaded(part, shares.get(square, 0)))
        if part.attributes.get("role") == "grid":
            marks = {"class": "cw-board cw-heat", **(of_the_grid or {})}
            part = part._replace(attributes={**part.attributes, **marks})
        return part._replace(children=tuple(map(shaded, part.children)))

    frame = board_view(board, new=move.placed if isinstance(move, Play) else None)
    return frame._replace(children=tuple(map(shaded, frame.children)))


def heat_key(of_what: str) -> Node:
    """What the shades mean."""
    shades = (
        node("span.shade", f"{least}+", style=f"background:{fill};color:{ink}")
        for least, (fill, ink) in reversed(_SHADES.items())
    )
    return node("div.row", node("span.aside", f"% of {of_what}"), *shades)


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


def _shaded(cell: Node, share: float) -> Node:
    attributes, percent = dict(cell.attributes), round(100 * share)
    if share:
        attributes["aria-label"] = f"{attributes['aria-label']}, {percent}%"
    if shade := _shade(percent):
        attributes["class"] = f"{attributes['class']} cw-hot"
        attributes["style"] = f"background-color:{shade[0]};color:{shade[1]}"
        cell = cell._replace(children=(node("span", *cell.children), " ", node("b", str(percent))))
    return cell._replace(attributes=attributes)
