"""Pictures to turn through, with buttons and a slider."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crossword.widgets import require_widgets

if TYPE_CHECKING:
    from crossword.course.figures.flip_book_tool import FlipBook


def flip_book(
    pictures: Sequence[object], noun: str, *, first: int = 0, still: object = None
) -> "FlipBook":
    """A widget that opens at the picture `first`. Where no kernel runs it shows that, or `still`.

    `noun` says what the slider sets.

    >>> flip_book([cw.Board(), cw.Board().place("8H CAT")], "Turn")
    <FlipBook widget>
    """
    require_widgets()
    from crossword.course.figures.flip_book_tool import FlipBook

    return FlipBook(pictures, noun, still or pictures[first], first)
