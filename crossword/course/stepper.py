"""The search stepper: a real row search, one step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import ClassVar, Self

from crossword.core.board import Board, board_cells
from crossword.core.layout import Square
from crossword.core.tiles import from_rack, remove
from crossword.course import reference
from crossword.course.player.in_notebook import MyPlayer
from crossword.course.search_trace import Kind, Step, trace_search
from crossword.display import palette
from crossword.display.html import Html, beside, card, stacked
from crossword.errors import CrosswordError, whole_number
from crossword.steps.board import rows
from crossword.steps.row import Row
from crossword.widgets.components import controls
from crossword.widgets.components.controls import button
from crossword.widgets.components.playback import Playback, playback_behaviour, playback_controls
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import action
from crossword.widgets.shell.tool import Tool, Views

_JUMPS: dict[str, Kind] = {
    "Next anchor": "anchor",
    "Next refusal": "refused",
    "Next backtrack": "back",
    "Next word": "word",
}
_PARTS = ("left_parts", "extend_right", "row_plays")
_ACCENTS = {
    "word": palette.GOOD,
    "end": palette.GOOD,
    "refused": palette.BAD,
    "blocked": palette.BAD,
}


@dataclass(frozen=True, kw_only=True)
class Search(Playback):
    """A frame for each step of the search in one row."""

    board: Board
    rack: str
    index: int
    row: Row
    steps: Sequence[Step]
    whose: str

    @property
    def last(self) -> int:
        """The number of the last step."""
        return len(self.steps) - 1

    @action
    def jump(self, kind: Kind) -> Self:
        """Go on to the next step of this kind, or to the end if there is none."""
        later = range(self.frame + 1, len(self.steps))
        return self.go_to(next((i for i in later if self.steps[i].kind == kind), self.last))

    def picture(self, frame: int) -> str:
        """The HTML of one step."""
        step, tiles = self.steps[frame], self.board.rules.tiles
        new = {
            self._square(square): tile
            for square, tile in enumerate(step.word, step.square - len(step.word))
            if not self.row.tile(square)
        }
        anchors = {self._square(square): fit for square, fit in self.row.anchors.items()}
        cells = board_cells(self.board, anchors=anchors)
        cells |= {square: tiles.cell(tile, new=True) for square, tile in new.items()}
        ring = ""
        if (here := self._square(step.square)) in cells and step.kind != "word":
            cell = tiles.cell(step.tile) if step.tile else cells[here]
            cells[here] = cell._replace(outline=palette.BAD if step.tile else palette.SERIES[0])
            ring = f"The thick ring is on {here}, which the search has reached."
        near = range(max(1, self.index), min(len(self.board.rows), self.index + 2) + 1)
        found = [self._play(each) for each in self.steps[: frame + 1] if each.kind == "word"]
        recent = ("… " if len(found) > 12 else "") + ", ".join(found[-12:])
        return stacked(
            Html(self.board.draw(cells, near, self.whose)),
            beside(tiles.draw(remove(self.rack, from_rack("".join(new.values())))), ring),
            Html(card(escape(self._story(step)), _ACCENTS.get(step.kind, palette.SERIES[0]))),
            Html(card(f"<b>Found so far: {len(found)}.</b> {escape(recent)}")),
        ).markup

    def _square(self, square: int) -> Square:
        return Square(self.index, square - 1)

    def _play(self, step: Step) -> str:
        start = self._square(step.square - len(step.word))
        word = self.board.rules.alphabet.show(step.word)
        return f"{self.index + 1}{repr(start)[0]} {word}"

    def _story(self, step: Step) -> str:
        show = self.board.rules.alphabet.show
        word, tile, here = show(step.word), show(step.tile), self._square(step.square)
        last = show(step.word[-1:])
        match step.kind:
            case "anchor":
                return f"Anchor {here}: every play found next will cover this square."
            case "left part" if not word:
                return f"Try no left part, so that the word starts on the anchor, {here}."
            case "left part":
                source = "the board" if self.row.tile(step.square - 1) else "the rack"
                return f"Try the left part {word}, from {source}."
            case "place":
                return f"Place {last} from the rack: some word starts with {word}."
            case "through":
                return f"Play through the {last} on the board: some word starts with {word}."
            case "blocked":
                return f"Dead end: {here} holds {tile}, and no word starts with {word}{tile}."
            case "refused" if step.square not in self.row.anchors:
                return f"Dead end: {word}{tile} would run off the board."
            case "refused":
                fit = " ".join(map(show, self.row.anchors[step.square])) or "no letter"
                return f"{tile} fails the cross-check on {here}, which allows {fit}."
            case "back":
                return f"Backtrack to {word or 'the anchor'}, and try another tile on {here}."
            case "word":
                return f"Found a word: {self._play(step)}."
            case "end":
                return "The search is over: every anchor has been tried."


def _view(search: Search) -> Node:
    jumps = (button(label, do(Search.jump, kind), repeats=True) for label, kind in _JUMPS.items())
    picture = node("div", on={"markup": search.picture(search.frame)}, role="status")
    return node(
        "div.screen.single",
        playback_controls(search, "Step"),
        controls.row(*jumps),
        picture,
        on=playback_behaviour(search, 600),
        role="group",
        aria_label="Search stepper",
    )


class Stepper(Tool[Search]):
    """The widget that `search_stepper` gives."""

    views: ClassVar[Views] = {Search: _view}

    def __init__(self, board: Board, rack: str, number: int, player: MyPlayer | None) -> None:
        index = whole_number("row", number, 1, len(board.rows)) - 1
        rack, row, lexicon = board.rules.read_rack(rack), rows(board)[index], board.rules.lexicon
        if not row.anchors:
            raise CrosswordError(f"row {number} has no anchor, so there is nothing to search")
        code = reference if player is None else player
        search = partial(code.row_plays, row, rack, lexicon, code.rack_prefixes(rack, lexicon))
        self.steps = trace_search(search, row, lexicon)
        whose = _whose(player)
        super().__init__(
            Search(board=board, rack=rack, index=index, row=row, steps=self.steps, whose=whose)
        )

    def go_to(self, frame: int) -> None:
        """Show a step."""
        self.act("go_to", frame)

    def still(self) -> str:
        """The moment that the longest word is found."""
        found = [len(step.word) * (step.kind == "word") for step in self.steps]
        return self.state.picture(found.index(max(found)))


def _whose(player: MyPlayer | None) -> str:
    own = set() if player is None else player._own_parts() & set(_PARTS)
    if not own:
        return "The package's search"
    if len(own) == len(_PARTS):
        return "Your search"
    return f"Your search, with {', '.join(name for name in _PARTS if name not in own)} borrowed"
