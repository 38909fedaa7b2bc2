"""The widget that `flip_book` gives. Importing it needs the widgets to be installed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from crossword.display.html import markup
from crossword.widgets.components.playback import Playback, playback_behaviour, playback_controls
from crossword.widgets.shell.nodes import Node, node
from crossword.widgets.shell.tool import Tool, Views


@dataclass(frozen=True, kw_only=True)
class Pages(Playback):
    """A frame for each picture."""

    pictures: Sequence[object]
    noun: str  # what the slider sets

    @property
    def last(self) -> int:
        """The number of the last picture."""
        return len(self.pictures) - 1


def _view(pages: Pages) -> Node:
    return node(
        "div.screen.single",
        playback_controls(pages, pages.noun),
        node("div", on={"markup": markup(pages.pictures[pages.frame])}, role="status"),
        on=playback_behaviour(pages, 1500),
        role="group",
        aria_label=f"A picture for each {pages.noun.lower()}",
    )


class FlipBook(Tool[Pages]):
    """It opens at the picture `first`, and shows `still` where no kernel runs."""

    views: ClassVar[Views] = {Pages: _view}

    def __init__(self, pictures: Sequence[object], noun: str, still: object, first: int) -> None:
        self._still = still
        super().__init__(Pages(pictures=pictures, noun=noun, frame=first))

    def still(self) -> str:
        """The HTML of the still picture."""
        return markup(self._still)
