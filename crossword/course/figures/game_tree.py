"""A small endgame as a tree, with what minimax finds at each node and what alpha-beta skips."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

import crossword as cw
from crossword.course.figures.flip_book import flip_book
from crossword.display import palette
from crossword.display.html import Html, card, stacked
from crossword.display.picture import Label, Line, Look, Mark, Picture, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError, plural

if TYPE_CHECKING:
    from crossword.course.figures.flip_book_tool import FlipBook

_MOST_NODES = 60
_YOURS, _THEIRS = palette.SERIES[:2]
_ROW, _COLUMN, _BOX = 26, 140, 116  # pixels


@dataclass(eq=False)
class _Node:
    """A game so far, and the range that a search has shown your final lead to lie in."""

    game: cw.Game
    play: cw.Play | None = None
    depth: int = 0
    children: list["_Node"] = field(default_factory=list)
    low: float = -math.inf
    high: float = math.inf
    visited: bool = False

    @property
    def label(self) -> str:
        """The move that led here, and its points."""
        if self.play:
            return f"{self.play} {self.play.score}"
        return "pass" if self.depth else "start"

    @property
    def is_yours(self) -> bool:
        """Is the first mover on turn here?"""
        return self.depth % 2 == 0

    def walk(self) -> Iterator["_Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def game_tree(position: cw.Position, plays: Collection[str], *, prune: bool = False) -> Picture:
    """Draw an endgame with only these plays. A player who has none of them passes.

    With `prune`, the tree is searched by alpha-beta.

    >>> from crossword.course import lesson_game
    >>> game_tree(lesson_game("order").turns[26].position, ["O1 JO", "K13 UN", "D3 EF"])
    <chart: Minimax visits 10 of 10 nodes and finds +3>
    """
    root = _tree(position, plays)
    list(_search(root, -math.inf, math.inf, prune))
    nodes = list(root.walk())
    visited = sum(node.visited for node in nodes)
    title = f"{'Alpha-beta' if prune else 'Minimax'} visits {visited} of {len(nodes)} nodes"
    return _picture(root, f"{title} and finds {_known(root)}", list(_best_line(root)))


def alpha_beta_stepper(position: cw.Position, plays: Collection[str]) -> "FlipBook":
    """A widget that steps through alpha-beta on that tree, with the board below.

    >>> from crossword.course import lesson_game
    >>> alpha_beta_stepper(lesson_game("order").turns[26].position, ["O1 JO", "D3 EF"])
    <FlipBook widget>
    """
    root, pictures = _tree(position, plays), []
    for node, story in _search(root, -math.inf, math.inf, prune=True):
        line = [each for each in root.walk() if node in each.walk()]
        board = node.play.board.show(node.play) if node.play else node.game.board
        colour = palette.BAD if story.startswith("Cut-off") else _YOURS
        told = Html(card(escape(story), colour), story)
        pictures.append(stacked(told, _picture(root, "Alpha-beta", line), board))
    return flip_book(pictures, "Step", still=game_tree(position, plays, prune=True))


def _tree(position: cw.Position, plays: Collection[str]) -> _Node:
    if position.bag_size:
        raise CrosswordError("a game tree needs an empty bag")
    nodes = [_Node(cw.Game.from_position(position, seed=0))]
    for node in nodes:  # the list grows as the loop goes
        if len(nodes) > _MOST_NODES:
            raise CrosswordError(f"the tree has room for {_MOST_NODES} nodes; name fewer plays")
        if not node.game.over:
            legal: list[cw.Play | None] = [*_legal(node.game.position, plays)]
            node.children = [
                _Node(node.game.play(play or "pass"), play, node.depth + 1)
                for play in legal or [None]
            ]
            nodes += node.children
    return nodes[0]


def _legal(position: cw.Position, plays: Collection[str]) -> list[cw.Play]:
    """Those that can be made, with the top scores first."""
    found = []
    for name in plays:
        with suppress(CrosswordError):
            found.append(cw.validate(position.board, name, rack=position.rack))
    # One tile may make two words. It counts under the name that the package gives it.
    legal = {play for play in found if isinstance(play, cw.Play) and str(play) in plays}
    return sorted(legal, key=lambda play: (-play.score, str(play)))


def _search(node: _Node, alpha: float, beta: float, prune: bool) -> Iterator[tuple[_Node, str]]:
    """Fill in the nodes, and tell of each step. Both limits are from the first mover's side."""
    node.visited, who, other = True, *(("you", "they") if node.is_yours else ("they", "you"))
    move = f"play {node.play}" if node.play else "pass"
    said = f"{other.title()} {move}." if node.depth else "It is your turn."
    if not node.children:
        node.low = node.high = node.game.scores[0] - node.game.scores[1]
        yield node, f"{said} The game is over, at {_known(node)}."
        return
    yield node, f"{said} {_limits(alpha, beta)}"
    choose = max if node.is_yours else min
    for tried, child in enumerate(node.children, 1):
        yield from _search(child, alpha, beta, prune)
        node.low = choose(each.low for each in node.children)
        node.high = choose(each.high for each in node.children)
        if node.is_yours:
            alpha = max(alpha, child.low)
        else:
            beta = min(beta, child.high)
        if prune and alpha >= beta and (left := len(node.children) - tried):
            here, elsewhere = (alpha, beta) if node.is_yours else (beta, alpha)
            said = f"Cut-off! Here {who} can get {_signed(here)}, and elsewhere {other} can get "
            said += f"{_signed(elsewhere)}, so {other} won't come this way. "
            yield node, f"{said}Skip {plural(left, 'move')}."
            return
    if len(node.children) > 1:
        best = "highest" if node.is_yours else "lowest"
        yield node, f"Every move here has been tried, and {who} take the {best}: {_known(node)}."


def _limits(alpha: float, beta: float) -> str:
    sure = [f"You are sure of {_signed(alpha)} or more."] if alpha > -math.inf else []
    sure += [f"They can hold you to {_signed(beta)} or less."] if beta < math.inf else []
    return " ".join(sure) or "Nobody is sure of anything yet."


def _picture(root: _Node, title: str, line: list[_Node]) -> Picture:
    """The tree as it stands, with one line drawn heavily."""
    nodes = list(root.walk())
    ends = [node for node in nodes if not node.children]
    rows = {end: row for row, end in enumerate(ends)}
    for node in reversed(nodes):
        if node.children:
            rows[node] = rows[node.children[0]]
    deepest, edge = max(node.depth for node in ends), _BOX / _COLUMN / 2
    marks: list[Mark] = []
    for node in nodes:
        x, y = node.depth, rows[node]
        marks.append(Label((x, y), f"{node.label:<10} {_known(node):>4}", _look(node)))
        for child in node.children:
            row, width = rows[child], 4 if child in line else 1.2
            points = [(x + edge, y), (x + 0.5, y), (x + 0.5, row), (x + 1 - edge, row)]
            marks.append(Line(points, width=width, dotted=not child.visited))
    for depth in range(1, deepest + 1):
        heading = "you choose\nthe highest" if depth % 2 else "they choose\nthe lowest"
        marks.append(Label((depth, -1.3), heading))
    scales = Scale(-0.45, deepest + 0.45), Scale(len(ends) - 0.5, -2)
    width = _COLUMN * (deepest + 0.9)
    text = "\n".join(f"{'  ' * node.depth}{node.label}  {_known(node)}" for node in nodes)
    return Picture(title, Sketch(*scales, marks, _ROW * (len(ends) + 1.5), width, width), text)


def _best_line(node: _Node) -> Iterator[_Node]:
    yield node
    for child in node.children:
        if (child.low, child.high) == (node.low, node.high):
            yield from _best_line(child)
            return


def _known(node: _Node) -> str:
    """The node's final lead, or the bound that the search has for it."""
    if node.low == node.high:
        return _signed(node.low)
    if node.low > -math.inf and (node.is_yours or node.high == math.inf):
        return f"≥{_signed(node.low)}"
    return f"≤{_signed(node.high)}" if node.high < math.inf else "?"


def _signed(lead: float) -> str:
    return f"{lead:+}".replace("-", "−")


def _look(node: _Node) -> Look:
    if not node.visited:
        return Look(edge=palette.LINE, faint=True, code=True)
    edge = palette.LINE if node.depth == 0 else _THEIRS if node.is_yours else _YOURS
    if node.children:
        return Look(edge=edge, code=True)
    return Look(palette.INK, palette.TILE, edge, code=True)
