"""A live figure in which the trie of a few words merges into their DAWG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import ClassVar, Self

from crossword.course.figures.graph_contents import END, endings_of
from crossword.course.figures.graph_contents import Node as GraphNode
from crossword.course.figures.graphs import draw_graph, spread_out
from crossword.course.live_figures.attempt import Attempt, latest_attempt
from crossword.course.live_figures.graph_merges import Frame, merges
from crossword.course.player.in_notebook import MyPlayer
from crossword.display.html import Html, card, stacked
from crossword.errors import CrosswordError, plural, quoted
from crossword.widgets.components import controls
from crossword.widgets.components.playback import Playback, playback_behaviour, playback_controls
from crossword.widgets.shell.nodes import Node, do, node, styled
from crossword.widgets.shell.screen import action
from crossword.widgets.shell.tool import Tool, Views

Stop = tuple[int, str, str]  # a level, a node, and a letter if this is on the edge from that node

_LONGEST, _MOST_BRANCHES = 9, 7  # what a phone has room for
_ACROSS, _DOWN = 38, 30  # pixels between branches, and between a node and its letters
_CSS = """
.cw-merging { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: start; }
.cw-merging > .cw-verdict { flex: 1 1 200px; min-height: 78px; }
.cw-merging svg { flex: 1 1 290px; min-width: 0; font: 700 14px Helvetica, Arial, sans-serif; }
.cw-merging path { fill: none; stroke: var(--cw-line); stroke-width: 1.5; }
.cw-merging rect { fill: var(--cw-tile); }
.cw-merging text { fill: var(--cw-ink); text-anchor: middle; }
.cw-merging circle { fill: var(--cw-line); stroke: var(--cw-line); }
.cw-merging circle.cw-word { fill: var(--cw-good); }
.cw-merging text.cw-word { fill: #fff; }
.cw-merging circle.cw-ring { fill: none; stroke: var(--accent); stroke-width: 3; opacity: 0; }
.cw-merging circle.cw-twin { opacity: 1; }
@media (prefers-reduced-motion: no-preference) {
  @supports (d: path("M0 0")) { .cw-merging svg * { transition: 0.5s; } }
}
"""


@dataclass(frozen=True, kw_only=True)
class Merging(Playback):
    """A frame for each merge, for the last list of words that could be drawn."""

    parts: tuple[Attempt, Attempt]
    typed: str = ""
    refusal: str = ""
    words: Sequence[str] = ()
    frames: Sequence[Frame] = ()

    @property
    def last(self) -> int:
        """The number of the last frame."""
        return len(self.frames) - 1

    @property
    def credit(self) -> str:
        """Whose code made the picture."""
        return f"Made by {self.parts[0].credit} and {self.parts[1].credit}."

    @action
    def type_words(self, text: str) -> Self:
        """Start again with the trie of these words."""
        words = sorted(set(text.upper().replace(",", " ").split()))
        if refusal := _refusal(words):
            return replace(self, typed=text, refusal=refusal)
        frames = merges(words, *self.parts)
        return replace(self.go_to(0), typed=text, refusal="", words=words, frames=frames)


def _refusal(words: list[str]) -> str:
    if not words:
        return "Type a word or two."
    if odd := [each for each in "".join(words) if not each.isalpha()]:
        return f"{quoted(odd[0])} is not a letter. Put spaces between the words."
    if max(map(len, words)) > _LONGEST:
        return f"There is room for words of up to {_LONGEST} letters."
    if len(_tips(words)) > _MOST_BRANCHES:
        return f"There is room for {_MOST_BRANCHES} branches. Take a word away."
    return ""


def _tips(words: Sequence[str]) -> list[str]:
    """The words that go no further."""
    return [word for word, endings in endings_of(list(words)).items() if endings == {""}]


def _layout(now: dict[str, str], tips: list[str]) -> tuple[dict[str, int], dict[Stop, float]]:
    """Each node's level, and how far across each stop is. Letters have levels of their own."""
    levels = dict.fromkeys(now.values(), 0)
    for _ in range(_LONGEST * _MOST_BRANCHES):  # until every edge goes down the page
        before = dict(levels)
        for prefix in filter(None, now):
            levels[now[prefix]] = max(levels[now[prefix]], levels[now[prefix[:-1]]] + 2)
        if levels == before:
            break
    routes = [
        [stop for cut in range(len(tip)) for stop in _stops(tip[: cut + 1], now, levels)]
        for tip in tips
    ]
    return levels, spread_out(routes)


def _stops(prefix: str, now: dict[str, str], levels: dict[str, int]) -> list[Stop]:
    """The places on the last edge of a prefix, with the nodes at both ends."""
    parent, child = now[prefix[:-1]], now[prefix]
    between = [(level, parent, prefix[-1]) for level in range(levels[parent] + 1, levels[child])]
    return [(levels[parent], parent, ""), *between, (levels[child], child, "")]


def _drawing(merging: Merging) -> Node:
    """Every node and edge of the trie stays in the picture, so that twins can slide together."""
    now, pair = merging.frames[merging.frame][:2]
    layouts = [_layout(frame.now, _tips(merging.words)) for frame in merging.frames]
    levels, across = layouts[merging.frame]
    depth = max(max(each.values()) for each, _ in layouts)
    width = _ACROSS * (1 + max(max(each.values()) for _, each in layouts))
    height, middle = _DOWN * depth + 40, (min(across.values()) + max(across.values())) / 2

    def point(stop: Stop) -> tuple[int, int]:
        return round(width / 2 + _ACROSS * (across[stop] - middle)), 20 + _DOWN * stop[0]

    def at(stop: Stop) -> str:
        return "transform:translate({}px,{}px)".format(*point(stop))

    def marks() -> Iterator[Node]:
        edges = {prefix: _stops(prefix, now, levels) for prefix in now if prefix}
        for stops in edges.values():
            padded = stops + stops[-1:] * (depth + 1 - len(stops))  # only like paths can slide
            yield node("path", d="M" + "L".join("{} {}".format(*point(each)) for each in padded))
        for prefix, stops in edges.items():
            yield node("rect", x=-9, y=-9, width=18, height=18, rx=3, style=at(stops[1]))
            yield node("text", prefix[-1], y=5, style=at(stops[1]))
        for prefix, name in now.items():
            here, is_word = at((levels[name], name, "")), prefix in merging.words
            yield node(styled("circle.ring", twin=prefix in pair), r=15, style=here)
            yield node(styled("circle", word=is_word), r=10 if is_word else 7, style=here)
            yield node("text.word", "✓" * is_word, y=5, style=here)

    return node(
        "svg",
        *marks(),
        on={"name": " ".join(merging.words)},
        viewBox=f"0 0 {width:.0f} {height}",
        style=f"max-height:{1.2 * height:.0f}px",
        role="img",
        aria_label=f"A graph of {', '.join(merging.words)}, with {plural(len(levels), 'node')}",
    )


def _view(merging: Merging) -> Node:
    frame = merging.frames[merging.frame]
    count = node("b", f"{plural(len(set(frame.now.values())), 'node')}. ")
    story = node(f"div.verdict.{frame.tone}", count, frame.story, role="status")
    invitation = node("span.needs-python", "Then type words of your own.")
    typing = {"input": do(Merging.type_words)}
    return node(
        "div.screen.single",
        node("div", "Step through the merges, with the root at the top. ", invitation),
        controls.row(controls.field("Words", merging.typed, wrong=merging.refusal, on=typing)),
        node("div.problem", merging.refusal, role="alert", hidden=None if merging.refusal else ""),
        playback_controls(merging, "Merge"),
        node("div.merging", _drawing(merging), story),
        controls.aside(merging.credit),
        on=playback_behaviour(merging, 1800),
        role="group",
        aria_label="A trie merging into a DAWG",
    )


class GraphMerger(Tool[Merging]):
    """Step through the merges that a player's `make_dawg` makes in the trie of a few words.

    >>> merger = GraphMerger(cw.course.open_player({}, lesson=7), ["AT", "IT"])
    >>> [frame.pair for frame in merger.state.frames]
    [('AT', 'IT'), ('A', 'I'), ()]
    """

    _css = Tool._css + _CSS
    views: ClassVar[Views] = {Merging: _view}

    def __init__(self, player: MyPlayer, words: Sequence[str]) -> None:
        parts = latest_attempt(player, "make_trie"), latest_attempt(player, "make_dawg")
        merging = Merging(parts=parts).type_words(" ".join(words))
        if merging.refusal:
            raise CrosswordError(merging.refusal)
        super().__init__(merging)

    def still(self) -> str:
        """The graph after the last merge, and which nodes of the trie became one."""
        now, _, story, _ = self.state.frames[-1]
        nodes: dict[str, GraphNode] = {name: {} for name in now.values()}
        groups: dict[str, list[str]] = {}
        for prefix, name in now.items():
            groups.setdefault(name, []).append(prefix)
            nodes[name] |= {END: True} if prefix in self.state.words else {}
            if prefix:
                nodes[now[prefix[:-1]]][prefix[-1]] = nodes[name]
        twins = [" = ".join(group) for group in groups.values() if len(group) > 1]
        said = [f"Merged: {'; '.join(twins) or 'nothing'}.", story, self.state.credit]
        picture = draw_graph(nodes[""], f"After {plural(self.state.last, 'merge')}")
        return stacked(picture, Html(card("<br>".join(map(escape, said))))).markup
