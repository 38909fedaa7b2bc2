"""A small endgame as a tree, with what minimax finds at each node and what alpha-beta skips."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from crossword.display import palette
from crossword.display.picture import Label, Line, Look, Mark, Picture, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError
from crossword.steps.endgame import Endgame, final_value, moves

_MOST_NODES = 60
_YOURS, _THEIRS = palette.SERIES[:2]
_ROW, _COLUMN, _BOX = 26, 140, 116  # pixels


@dataclass
class _Node:
    """A state, and the range that a search has shown its final spread to lie in."""

    label: str
    depth: int
    spread: int  # the first mover's, with the racks settled if the game is over
    children: list["_Node"] = field(default_factory=list)
    low: float = -math.inf
    high: float = math.inf
    visited: bool = False

    @property
    def is_yours(self) -> bool:
        """Is the first mover on turn here?"""
        return self.depth % 2 == 0

    def walk(self) -> Iterator["_Node"]:
        """This node and all those below it."""
        yield self
        for child in self.children:
            yield from child.walk()


def game_tree(
    state: Endgame, plays: Collection[str], *, spread: int, prune: bool = False
) -> Picture:
    """Draw the game from `state` with only these plays. A player who has none of them passes.

    `spread` is the mover's lead so far. With `prune`, the tree is searched by alpha-beta.

    >>> state = Endgame(cw.Board().place("8H CAT"), "OS", "Q")
    >>> game_tree(state, ["8H CATS", "K8 SO"], spread=0)
    <chart: Minimax visits 5 of 5 nodes and finds +28>
    """
    root = _grow(state, plays, _Node("start", 0, spread), iter(range(_MOST_NODES)))
    _search(root, -math.inf, math.inf, prune)
    nodes = list(root.walk())
    ends = [node for node in nodes if not node.children]
    rows = {id(end): row for row, end in enumerate(ends)}
    for node in reversed(nodes):
        if node.children:
            rows[id(node)] = rows[id(node.children[0])]
    deepest, visited = max(node.depth for node in ends), sum(node.visited for node in nodes)
    title = f"{'Alpha-beta' if prune else 'Minimax'} visits {visited} of {len(nodes)} nodes"
    title += f" and finds {_known(root)}"
    best, edge = {id(node) for node in _best_line(root)}, _BOX / _COLUMN / 2
    marks: list[Mark] = []
    for node in nodes:
        x, y = node.depth, rows[id(node)]
        marks.append(Label((x, y), f"{node.label:<10} {_known(node):>4}", _look(node)))
        for child in node.children:
            row, width = rows[id(child)], 4 if id(child) in best else 1.2
            points = [(x + edge, y), (x + 0.5, y), (x + 0.5, row), (x + 1 - edge, row)]
            marks.append(Line(points, width=width, dotted=not child.visited))
    for depth in range(1, deepest + 1):
        heading = "you choose\nthe highest" if depth % 2 else "they choose\nthe lowest"
        marks.append(Label((depth, -1.3), heading))
    scales = Scale(-0.45, deepest + 0.45), Scale(len(ends) - 0.5, -2)
    width = _COLUMN * (deepest + 0.9)
    text = "\n".join(f"{'  ' * node.depth}{node.label}  {_known(node)}" for node in nodes)
    return Picture(title, Sketch(*scales, marks, _ROW * (len(ends) + 1.5), width, width), text)


def _grow(state: Endgame, plays: Collection[str], node: _Node, room: Iterator[int]) -> _Node:
    if next(room, None) is None:
        raise CrosswordError(f"the tree has room for {_MOST_NODES} nodes; name fewer plays")
    sign = 1 if node.is_yours else -1
    if (value := final_value(state)) is not None:
        node.spread += sign * value
        return node
    *every_play, passing = moves(state)
    for name, score, after in [play for play in every_play if play[0] in plays] or [passing]:
        label = f"{name} {score}" if score else name
        child = _Node(label, node.depth + 1, node.spread + sign * score)
        node.children.append(_grow(after, plays, child, room))
    return node


def _search(node: _Node, alpha: float, beta: float, prune: bool) -> None:
    node.visited = True
    if not node.children:
        node.low = node.high = node.spread
        return
    for child in node.children:
        _search(child, alpha, beta, prune)
        if node.is_yours:
            alpha = max(alpha, child.low)
        else:
            beta = min(beta, child.high)
        if prune and alpha >= beta:
            break
    choose = max if node.is_yours else min
    node.low = choose(child.low for child in node.children)
    node.high = choose(child.high for child in node.children)


def _best_line(node: _Node) -> Iterator[_Node]:
    yield node
    for child in node.children:
        if (child.low, child.high) == (node.low, node.high):
            yield from _best_line(child)
            return


def _known(node: _Node) -> str:
    """The node's final spread, or the bound at which the search left it."""
    if not node.visited:
        return "?"
    if node.low == node.high:
        text = f"{node.low:+}"
    elif node.high == math.inf or (node.is_yours and node.low > -math.inf):
        text = f"≥{node.low:+}"
    else:
        text = f"≤{node.high:+}"
    return text.replace("-", "−")


def _look(node: _Node) -> Look:
    if not node.visited:
        return Look(edge=palette.LINE, faint=True, code=True)
    edge = palette.LINE if node.depth == 0 else _THEIRS if node.is_yours else _YOURS
    if node.children:
        return Look(edge=edge, code=True)
    return Look(palette.INK, palette.TILE, edge, code=True)
