"""A step-by-step record of a row search: the reader's, or the package's.

The search is not copied or changed. Its calls to `extend_right`, and the questions that it puts
to the lexicon and the row, give away each step that it takes, however it is written.
"""

from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, Literal, NamedTuple

from crossword.core.lexicon import Lexicon
from crossword.course.spying import arguments, spying
from crossword.steps.row import Row

Kind = Literal[
    "anchor", "left part", "place", "through", "blocked", "refused", "word", "back", "end"
]
Search = Callable[[], Iterable[tuple[Any, ...]]]  # gives each play's first square, then its word

_ASKING_THE_LEXICON = (Lexicon.is_word.__code__, Lexicon.next_letters.__code__)


class Step(NamedTuple):
    """One thing that the search did, with `word` laid so that it stops just before `square`."""

    kind: Kind
    anchor: int
    square: int
    word: str
    tile: str = ""  # the tile on `square` that blocked the word, or that was refused there


def trace_search(search: Search, row: Row, lexicon: Lexicon) -> list[Step]:
    """Every step that the search takes in this row."""
    spy = _Spy(row, lexicon)
    with spying(spy.on_event):
        plays = [(start + len(word), word) for start, word, *_ in search()]
    return [*_with_words(spy.steps, plays), Step("end", 0, 0, "")]


def _with_words(steps: list[Step], plays: list[tuple[int, str]]) -> Iterator[Step]:
    """The steps, with each play put in at the moment that its last tile was reached."""
    waiting = dict.fromkeys(plays)
    for step in steps:
        yield step
        if step.kind in ("place", "through") and (step.square, step.word) in waiting:
            del waiting[step.square, step.word]
            yield step._replace(kind="word")
    yield from (Step("word", 0, square, word) for square, word in waiting)


class _Spy:
    def __init__(self, row: Row, lexicon: Lexicon) -> None:
        self.row, self.lexicon = row, lexicon
        self.steps: list[Step] = []
        self.anchor = self.start = 0
        self.seen: set[tuple[int, int, str]] = set()
        self.word_before: dict[int, str] = {}

    def on_event(self, frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if event == "call" and code.co_name == "extend_right":
            _, anchor, square, word, *_ = arguments(frame)
            if anchor != self.anchor:
                self.anchor = anchor
                self.note("anchor", anchor, "")
            self.start = square - len(word)
            self.reach(word)
        elif event == "call" and code in _ASKING_THE_LEXICON and self.anchor:
            self.reach(arguments(frame)[1])
        elif event == "return" and code is Row.allows.__code__ and self.anchor:
            _, square, tile = arguments(frame)
            self.go_back_to(square)
            if not result:
                self.note("refused", square, self.word_before.get(square, ""), tile)

    def note(self, kind: Kind, square: int, word: str, tile: str = "") -> None:
        self.steps.append(Step(kind, self.anchor, square, word, tile))

    def go_back_to(self, square: int) -> None:
        if self.steps[-1].square > square:
            self.note("back", square, self.word_before.get(square, ""))

    def reach(self, word: str) -> None:
        """Note each step on the way to this string: a search need not ask about them all."""
        for length in range(self.anchor - self.start, len(word) + 1):
            self.arrive_at(word[:length])

    def arrive_at(self, word: str) -> None:
        """Note that the search has come to this string, if it is new and could begin a word."""
        square, key = self.start + len(word), (self.anchor, self.start, word)
        if key in self.seen or square >= len(self.row.squares):
            return
        self.seen.add(key)
        if square == self.anchor:
            self.note("left part", square, word)
        elif word[-1].upper() not in self.lexicon.next_letters(word[:-1]):
            return
        else:
            self.go_back_to(square - 1)
            self.note("through" if self.row.tile(square - 1) else "place", square, word)
        self.word_before[square] = word
        if (tile := self.row.tile(square)) and tile.upper() not in self.lexicon.next_letters(word):
            self.note("blocked", square, word, tile)
