"""A small endgame as a tree, and the steps of a search that visits some of its nodes."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import crossword as cw
from crossword.display import palette
from crossword.display.picture import Label, Line, Look, Mark, Picture, Sketch
from crossword.display.scales import Scale
from crossword.errors import CrosswordError, plural

_MOST_NODES = 60
_YOURS, _THEIRS = palette.SERIES[:2]
_ROW, _COLUMN, _BOX = 26, 140, 116  # pixels


@dataclass(eq=False)
class Branch:
    """A node of the tree: a game so far, and the moves from it in the order that they are tried."""

    game: cw.Game
    play: cw.Play | None = None
    parent: "Branch | None" = None
    children: list["Branch"] = field(default_factory=list)

    @property
    def line(self) -> list["Branch"]:
        """The nodes from the root to this one."""
        return [*self.parent.line, self] if self.parent else [self]

    @property
    def depth(self) -> int:
        """The number of moves that led here."""
        return len(self.line) - 1

    @property
    def move(self) -> str:
        """The last of those moves."""
        return str(self.play or "pass") if self.parent else "start"

    @property
    def is_yours(self) -> bool:
        """Is the first mover on turn here?"""
        return self.depth % 2 == 0

    @property
    def value(self) -> int:
        """The first mover's final lead, if both players are perfect from here."""
        if not self.children:
            return self.game.scores[0] - self.game.scores[1]
        return (max if self.is_yours else min)(child.value for child in self.children)

    def walk(self) -> Iterator["Branch"]:
        """This node and all those below it."""
        yield self
        for child in self.children:
            yield from child.walk()


class Bounds(NamedTuple):
    """The range that a search has shown the first mover's final lead to lie in."""

    low: float = -math.inf
    high: float = math.inf


class Step(NamedTuple):
    """One moment of a search."""

    node: Branch
    story: str
    visited: Mapping[Branch, Bounds]
    skipped: Sequence[Branch] = ()  # the moves that are cut off at this step
    is_wrong: bool = False

    def known(self, node: Branch) -> str:
        """A node's final lead, or the bound that the search has for it."""
        low, high = self.visited.get(node, Bounds())
        if low == high:
            return signed(low)
        if low > -math.inf and (node.is_yours or high == math.inf):
            return f"≥{signed(low)}"
        return f"≤{signed(high)}" if high < math.inf else "?"


def game_tree(position: cw.Position, plays: Collection[str]) -> Picture:
    """Draw minimax on an endgame with only these plays. A player who has none of them passes.

    >>> from crossword.course import lesson_game
    >>> game_tree(lesson_game("order").turns[26].position, ["O1 JO", "K13 UN", "D3 EF"])
    <chart: Minimax visits 10 of 10 nodes and finds +3>
    """
    root = grow(position, plays)
    return tree_picture(root, steps_of(list(root.walk()))[-1], "Minimax")


def grow(position: cw.Position, plays: Collection[str]) -> Branch:
    """The tree of these plays, with the top scores first."""
    if position.bag_size:
        raise CrosswordError("a game tree needs an empty bag")
    nodes = [Branch(cw.Game.from_position(position, seed=0))]
    for node in nodes:  # the list grows as the loop goes
        if len(nodes) > _MOST_NODES:
            raise CrosswordError(f"the tree has room for {_MOST_NODES} nodes; name fewer plays")
        if not node.game.over:
            legal: list[cw.Play | None] = [*_legal(node.game.position, plays)]
            node.children = [
                Branch(node.game.play(play or "pass"), play, node) for play in legal or [None]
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


def steps_of(visits: Sequence[Branch]) -> list[Step]:
    """The story of a search that came to these nodes in this order, starting at the root."""
    last_visit = {above: node for node in visits for above in node.line}
    visited: dict[Branch, Bounds] = {}
    steps = []
    for node in visits:
        mover = "They" if node.is_yours else "You"
        move = f"play {node.play}" if node.play else "pass"
        said = f"{mover} {move}." if node.parent else "It is your turn."
        if node.children:
            visited[node] = Bounds()
            said += f" {_assurance(*_limits(node, visited))}"
        else:
            visited[node] = Bounds(node.value, node.value)
            said += f" The game is over, at {signed(node.value)}."
        steps.append(Step(node, said, dict(visited)))
        for above in reversed(node.line[:-1]):
            choose = max if above.is_yours else min
            below = [visited.get(child, Bounds()) for child in above.children]
            visited[above] = Bounds(choose(b.low for b in below), choose(b.high for b in below))
            if last_visit[above] is not node:
                break
            if len(above.children) > 1:
                steps.append(_leaving(above, dict(visited)))
    return [*steps[:-1], steps[-1]._replace(visited=visited)]


def _limits(node: Branch, visited: Mapping[Branch, Bounds]) -> tuple[float, float]:
    """Alpha and beta, both from the first mover's side."""
    line = [visited.get(above, Bounds()) for above in node.line]
    return max(each.low for each in line), min(each.high for each in line)


def _assurance(alpha: float, beta: float) -> str:
    sure = [f"You are sure of {signed(alpha)} or more."] if alpha > -math.inf else []
    sure += [f"They can hold you to {signed(beta)} or less."] if beta < math.inf else []
    return " ".join(sure) or "Nobody is sure of anything yet."


def _leaving(node: Branch, visited: Mapping[Branch, Bounds]) -> Step:
    """The step at which the search has done with a node."""
    who, other = ("you", "they") if node.is_yours else ("they", "you")
    skipped = [child for child in node.children if child not in visited]
    step, (alpha, beta) = Step(node, "", visited, skipped), _limits(node, visited)
    moves = plural(len(skipped), "move")
    if not skipped:
        best = "highest" if node.is_yours else "lowest"
        said = f"Every move here has been tried, and {who} take the {best}: {step.known(node)}."
    elif alpha < beta:
        said = f"The search skips {moves} here, though alpha has not reached beta."
    else:
        yours, theirs = f"you can get {signed(alpha)}", f"they can hold you to {signed(beta)}"
        here, elsewhere = (yours, theirs) if node.is_yours else (theirs, yours)
        said = f"Cut-off. Here {here}, and elsewhere {elsewhere}, so {other} won't come this way. "
        said += f"Skip {moves}."
    return step._replace(story=said, is_wrong=bool(skipped) and alpha < beta)


def tree_picture(root: Branch, end: Step, method: str) -> Picture:
    """The tree at the end of a search, with the line of perfect play drawn heavily."""
    nodes, best = list(root.walk()), list(_best_line(root, end))
    ends = [node for node in nodes if not node.children]
    rows = {node: row for row, node in enumerate(ends)}
    for node in reversed(nodes):
        if node.children:
            rows[node] = rows[node.children[0]]
    deepest, edge = max(node.depth for node in ends), _BOX / _COLUMN / 2
    labels = {n: f"{n.move} {n.play.score}" if n.play else n.move for n in nodes}
    marks: list[Mark] = []
    for node in nodes:
        x, y, look = node.depth, rows[node], _look(node, node in end.visited)
        marks.append(Label((x, y), f"{labels[node]:<10} {end.known(node):>4}", look))
        for child in node.children:
            row, width = rows[child], 4 if child in best else 1.2
            points = [(x + edge, y), (x + 0.5, y), (x + 0.5, row), (x + 1 - edge, row)]
            marks.append(Line(points, width=width, dotted=child not in end.visited))
    for depth in range(1, deepest + 1):
        heading = "you choose\nthe highest" if depth % 2 else "they choose\nthe lowest"
        marks.append(Label((depth, -1.3), heading))
    scales = Scale(-0.45, deepest + 0.45), Scale(len(ends) - 0.5, -2)
    width = _COLUMN * (deepest + 0.9)
    title = f"{method} visits {len(end.visited)} of {len(nodes)} nodes and finds {end.known(root)}"
    text = "\n".join(f"{'  ' * node.depth}{labels[node]}  {end.known(node)}" for node in nodes)
    return Picture(title, Sketch(*scales, marks, _ROW * (len(ends) + 1.5), width, width), text)


def _best_line(node: Branch, end: Step) -> Iterable[Branch]:
    yield node
    for child in node.children:
        if end.visited.get(child) == end.visited[node]:
            yield from _best_line(child, end)
            return


def signed(lead: float) -> str:
    """A lead with its sign."""
    return f"{lead:+g}".replace("-", "−")


def _look(node: Branch, is_visited: bool) -> Look:
    if not is_visited:
        return Look(edge=palette.LINE, faint=True, code=True)
    edge = palette.LINE if not node.parent else _THEIRS if node.is_yours else _YOURS
    if node.children:
        return Look(edge=edge, code=True)
    return Look(palette.INK, palette.TILE, edge, code=True)
