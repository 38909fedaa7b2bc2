"""Drawing a small word graph."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any, TypeVar

from crossword.course.figures.graph_contents import END, TURN, Node, as_dictionaries, words_in
from crossword.display import palette
from crossword.display.picture import Dots, Label, Line, Look, Mark, Picture, Point, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError, plural

Stop = tuple[int, ...]  # a column, then the id of a node or the ids of an edge that passes through
S = TypeVar("S", bound=tuple[Any, ...])  # any stop that starts with its column

_MOST_NODES, _MOST_ROUTES, _MOST_WORDS = 60, 30, 30
_RADIUS = 10  # of a node, in pixels


def draw_graph(root: Any, title: str) -> Picture:
    """A graph from left to right, with letters on its edges and a tick where a word ends.

    A node's `items()` gives its (letter, child) pairs, and a pair for "$" if a word ends there.

    >>> draw_graph({"A": {"N": {"$": True}, "T": {"$": True}}}, "AN and AT")
    <chart: AN and AT: 4 nodes, 3 edges>
    """
    root = as_dictionaries(root)
    nodes, columns = _survey(root)
    routes: list[list[Stop]] = []
    for route in _routes(root, columns):
        routes.append(route)
        if len(routes) > _MOST_ROUTES:
            raise CrosswordError("this graph has too many branches to draw; try fewer words")
    heights = spread_out(routes)
    edges = sum(len(node.keys() - {END}) for node in nodes.values())
    title += f": {plural(len(nodes), 'node')}, {plural(edges, 'edge')}"
    depth, bottom = max(columns.values()), max(heights.values())
    marks: list[Mark] = []
    for name, node in nodes.items():
        here = columns[name], heights[columns[name], name]
        for after, letters in _branches(node):
            stops = _stops(node, after, columns)
            marks += _edge([here, *((stop[0], heights[stop]) for stop in stops)], letters)
    for name, node in nodes.items():
        marks += _node((columns[name], heights[columns[name], name]), END in node)
    marks.append(Label((0, heights[0, id(root)] - 0.45), "root"))
    scales = Scale(-0.3, depth + 0.3), Scale(bottom + 0.4, -0.7)
    sketch = Sketch(*scales, marks, 44 * (bottom + 1.1), 120 * (depth + 0.6), 62 * (depth + 0.6))
    words = " ".join(sorted(words_in(root))[:_MOST_WORDS])
    return Picture(title, sketch, f"Its first words: {words or 'none'}")


def _branches(node: Node) -> list[tuple[Node, list[str]]]:
    """Each node that comes next, with all the letters that lead to it."""
    branches: dict[int, tuple[Node, list[str]]] = {}
    for letter in sorted(node.keys() - {END}):
        branches.setdefault(id(node[letter]), (node[letter], []))[1].append(letter)
    return list(branches.values())


def _survey(root: Node) -> tuple[dict[int, Node], dict[int, int]]:
    """The nodes by id, and a column for each: the length of the longest path to it."""
    nodes: dict[int, Node] = {}
    columns: dict[int, int] = {}
    waiting = [(root, 0)]
    while waiting:
        node, column = waiting.pop()
        if column > columns.get(id(node), -1):
            nodes[id(node)], columns[id(node)] = node, column
            waiting += [(after, column + 1) for after, _ in _branches(node)]
        if max(len(nodes), column) > _MOST_NODES:
            raise CrosswordError(f"there is room to draw {_MOST_NODES} nodes; try fewer words")
    return nodes, columns


def _stops(node: Node, after: Node, columns: dict[int, int]) -> list[Stop]:
    """The places that an edge takes in each column that it crosses, so that it avoids nodes."""
    first, last = columns[id(node)] + 1, columns[id(after)]
    return [*((column, id(node), id(after)) for column in range(first, last)), (last, id(after))]


def _routes(node: Node, columns: dict[int, int]) -> Iterator[list[Stop]]:
    """Every path from a node to one that has no edges."""
    here, branches = (columns[id(node)], id(node)), _branches(node)
    if not branches:
        yield [here]
    for after, _ in branches:
        for rest in _routes(after, columns):
            yield [here, *_stops(node, after, columns)[:-1], *rest]


def spread_out(routes: list[list[S]]) -> dict[S, float]:
    """Give each route a row, and put a stop amid its routes' rows, clear of the stop above it."""
    rows: dict[S, list[int]] = defaultdict(list)
    for row, route in enumerate(routes):
        for stop in route:
            rows[stop].append(row)
    heights: dict[S, float] = {}
    free: dict[int, float] = defaultdict(float)
    for stop in sorted(rows, key=lambda stop: fmean(rows[stop])):
        heights[stop] = max(fmean(rows[stop]), free[stop[0]])
        free[stop[0]] = heights[stop] + 1
    return heights


def _node(point: Point, ends_word: bool) -> list[Mark]:
    rim = Dots([point], palette.LINE, radius=_RADIUS)
    face = Dots([point], palette.GOOD, radius=_RADIUS - 1)
    return [rim, face, Label(point, "✓", Look("white"))] if ends_word else [rim]


def _edge(points: list[Point], letters: list[str]) -> list[Mark]:
    (x, y), (_, next_y) = points[:2]
    look = Look(
        palette.INK, palette.PREMIUMS["2L"] if letters == [TURN] else palette.TILE, bold=True
    )
    label = Label((x + 0.45, y + 0.45 * (next_y - y)), ", ".join(letters), look)
    return [Line(points, arrow=_RADIUS), label]
