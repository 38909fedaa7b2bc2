"""Alpha-beta on a small endgame, one step at a time, beside the board."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import ClassVar, Self

from crossword.core.position import Position
from crossword.course.figures.game_tree import Branch, Step, grow, signed, steps_of, tree_picture
from crossword.course.live_figures.attempt import attempt_behind
from crossword.course.live_figures.tree_trace import AlphaBeta, our_visits, visits_by
from crossword.display.html import card, markup
from crossword.errors import CrosswordError, quoted
from crossword.widgets.components import controls
from crossword.widgets.components.playback import Playback, playback_behaviour, playback_controls
from crossword.widgets.components.tiles import board_view, players_view, tiles_view
from crossword.widgets.shell.nodes import Node, do, node, styled
from crossword.widgets.shell.screen import Tone, action, sentence
from crossword.widgets.shell.tool import Tool, Views

_ORDERS: dict[str, Callable[[Branch], float]] = {
    "top scores first": lambda child: -child.play.score if child.play else 0,
    "low scores first": lambda child: child.play.score if child.play else 0,
    "best moves first": lambda child: child.value if child.is_yours else -child.value,
    "worst moves first": lambda child: -child.value if child.is_yours else child.value,
}
_CSS = """
.cw-tree { container-type: inline-size; }
.cw-tree > * { --gap: clamp(8px, 3.5cqw, 20px); --box: calc(100cqw / var(--depth) - var(--gap)); }
.cw-turns { display: flex; color: var(--faint); font-size: 11px; text-align: center; }
.cw-turns > * { width: var(--box); margin-left: var(--gap); }
.cw-limb { position: relative; display: flex; align-items: start; padding-left: var(--gap); }
.cw-limb::before, .cw-limb:not(:last-child)::after {
  content: ""; position: absolute; left: calc(var(--gap) / 2); border: 0 solid var(--line);
}
.cw-limb::before { top: 13px; width: calc(var(--gap) / 2); border-top-width: 1px; }
.cw-limb:first-child::before { left: 0; width: var(--gap); }
.cw-limb:not(:last-child)::after { top: 13px; height: 100%; border-left-width: 1px; }
.cw-box {
  flex: none; display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between;
  width: var(--box); min-height: 23px; margin: 2px 0; padding: 0 min(4px, 0.6cqw);
  border: 1px solid var(--cw-series-0); border-radius: 4px; cursor: pointer; white-space: nowrap;
  font: clamp(10px, 2.4cqw, 13px) / 1.2 var(--jp-code-font-family, monospace);
}
.cw-box > b { min-width: 4ch; margin-left: auto; text-align: right; }
.cw-box.cw-theirs { border-color: var(--cw-series-1); }
.cw-box.cw-unvisited { border-color: var(--line); color: var(--faint); }
.cw-box.cw-pruned { border-style: dotted; border-color: var(--faint); cursor: default; }
.cw-box.cw-pruned > span { text-decoration: line-through; }
.cw-box.cw-open { background: color-mix(in srgb, var(--accent) 20%, var(--page)); }
.cw-box.cw-over { background: var(--cw-tile); color: var(--cw-ink); }
.cw-box.cw-here { box-shadow: 0 0 0 2px var(--text); }
.cw-left:has(.cw-tree) .cw-verdict { min-height: 62px; }
@container (max-width: 420px) { .cw-left:has(.cw-tree) .cw-verdict { min-height: 96px; } }
"""


@dataclass(frozen=True, kw_only=True)
class Pruning(Playback):
    """A frame for each step of the search, in the chosen order of moves."""

    searches: Mapping[str, Sequence[Step]]
    order: str
    whose: str

    @property
    def steps(self) -> Sequence[Step]:
        """Those of the chosen order."""
        return self.searches[self.order]

    @property
    def last(self) -> int:
        """The number of the last step."""
        return len(self.steps) - 1

    @action
    def next_cut_off(self) -> Self:
        """Go on to the next cut-off, or to the end if there is none."""
        later = range(self.frame + 1, len(self.steps))
        return self.go_to(next((i for i in later if self.steps[i].skipped), self.last))

    @action
    def reorder(self, order: str) -> Self:
        """Start again in another order. From the end, go to its end, to compare the two."""
        frame = len(self.searches[order]) - 1 if self.frame == self.last else 0
        return replace(self, order=order).go_to(frame)


def _search(root: Branch, order: str, alpha_beta: AlphaBeta | None) -> list[Step]:
    for each in root.walk():
        each.children.sort(key=_ORDERS[order])
    visits, value = (
        visits_by(alpha_beta, root) if alpha_beta else (list(our_visits(root)), root.value)
    )
    steps, total = steps_of(visits), len(list(root.walk()))
    said = f"The search returns {signed(value)}, after visiting {len(visits)} of {total} nodes."
    if value != root.value:
        said += f" But the true value is {signed(root.value)}."
    return [*steps, Step(root, said, steps[-1].visited, is_wrong=value != root.value)]


def _tree(state: Pruning) -> Node:
    step, root = state.steps[state.frame], state.steps[0].node
    cuts = (cut for each in state.steps[: state.frame + 1] for cut in each.skipped)
    pruned = {below for cut in cuts for below in cut.walk()}
    arrivals = {each.node: i for i, each in reversed(list(enumerate(state.steps)))}

    def limb(branch: Branch) -> Node:
        is_visited, is_pruned = branch in step.visited, branch in pruned
        look = styled(
            "div.box",
            theirs=branch.is_yours,
            unvisited=not is_visited,
            pruned=is_pruned,
            open=branch in step.node.line,
            over=is_visited and not branch.children,
            here=branch is step.node,
        )
        frame = arrivals.get(branch)
        box = node(
            look,
            node("span", branch.move),
            node("b", "cut" if is_pruned else step.known(branch) if is_visited else ""),
            on=None if frame is None else {"click": do(Playback.go_to, frame), "repeats": True},
            aria_current="step" if branch is step.node else None,
        )
        return node("div.limb", box, limbs(branch), role="listitem")

    def limbs(branch: Branch) -> Node | None:
        return node("div", *map(limb, branch.children), role="list") if branch.children else None

    depth = max(each.depth for each in root.walk())
    turns = (node("span", ("you: highest", "they: lowest")[i % 2]) for i in range(depth))
    return node(
        "div.tree",
        node("div.turns", *turns),
        limbs(root),
        style=f"--depth:{depth}",
        role="group",
        aria_label="Game tree",
    )


def _view(state: Pruning) -> Node:
    step, root = state.steps[state.frame], state.steps[0].node
    game, play = step.node.game, step.node.play
    tiles, seats = game.board.rules.tiles, ("You", "They")
    racks = [
        tiles_view(tiles, rack, seat, size="small")
        for rack, seat in zip(game.racks, seats, strict=True)
    ]
    orders = {order: order for order in state.searches}
    tally = f"{len(step.visited)} of {len(list(root.walk()))} nodes visited"
    tone: Tone = "bad" if step.is_wrong else "warning" if step.skipped else "plain"
    left = [
        node(
            "div",
            "Step through the search, or pick a box.",
            node("span.needs-python", " Then try another order."),
        ),
        playback_controls(state, "Step"),
        controls.row(
            controls.button(
                "Next cut-off",
                do(Pruning.next_cut_off),
                enabled=state.frame < state.last,
                repeats=True,
            ),
            controls.menu("Order", orders, state.order, do(Pruning.reorder)),
        ),
        controls.verdict(state, tone, controls.prose(step.story)),
        _tree(state),
        controls.aside(f"{state.whose}: {tally}. Your final lead: {step.known(root)}"),
    ]
    on_turn = None if game.over else step.node.depth % 2
    side = [
        players_view(seats, game.scores, on_turn, None if game.over else 0, racks),
        board_view(play.board, new=play.placed) if play else board_view(game.board),
    ]
    return controls.layout("Alpha-beta stepper", left, side, **playback_behaviour(state, 1500))


class AlphaBetaStepper(Tool[Pruning]):
    """A live figure of alpha-beta on an endgame with only these plays, tried in this `order`.

    It follows the reader's `alpha_beta`, right or wrong, if one is given.

    >>> from crossword.course import lesson_game
    >>> AlphaBetaStepper(lesson_game("order").turns[26].position, ["O1 JO", "D3 EF"])
    <AlphaBetaStepper widget>
    """

    views: ClassVar[Views] = {Pruning: _view}
    _css = Tool._css + _CSS

    def __init__(
        self,
        position: Position,
        plays: Collection[str],
        alpha_beta: AlphaBeta | None = None,
        order: str = "top scores first",
    ) -> None:
        if order not in _ORDERS:
            raise CrosswordError(f"the orders are {', '.join(_ORDERS)}, and not {quoted(order)}")
        roots = {each: grow(position, plays) for each in _ORDERS}

        def in_every_order(search: AlphaBeta | None) -> dict[str, list[Step]]:
            return {each: _search(root, each, search) for each, root in roots.items()}

        searches, whose, problem = in_every_order(None), "the package's alpha_beta", ""
        if alpha_beta:
            attempt = attempt_behind(alpha_beta, "alpha_beta")
            try:
                searches, whose = attempt.run(in_every_order), attempt.credit
            except CrosswordError as error:
                problem = f"{sentence(str(error))} This is ours."
        self._problem = problem
        state = Pruning(searches=searches, order=order, whose=whose.capitalize())
        super().__init__(state.saying(problem, "bad") if problem else state)

    def still(self) -> str:
        """The tree at the end of the search."""
        end = self.state.steps[-1]
        picture = tree_picture(end.node, end, f"With {self.state.order}, alpha-beta")
        said = self._problem or f"{self.state.whose}. {end.story}"
        return markup(picture) + card(escape(said))
