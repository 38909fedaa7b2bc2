"""The state of a replay, with or without a review, and its actions."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from crossword.analysis.review import CHOOSING_IN_PYTHON, Review
from crossword.analysis.turn_review import TurnReview
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.game.events import Event, Turn
from crossword.game.game import Game
from crossword.widgets.components.playback import Playback
from crossword.widgets.position_solver.state import SolverState
from crossword.widgets.shell.screen import action, sentence


@dataclass(frozen=True, kw_only=True)
class ReplayState(Playback):
    """Frame 0 is the deal, and frame n shows the game's nth event."""

    game: Game
    review: Review | None = None
    picked: int | None = None  # which of the `alternatives` is drawn in place of the move made
    remarks: tuple[str, ...] = ()  # the warnings from reading its file
    choosing_a_list: ClassVar[str] = CHOOSING_IN_PYTHON

    @property
    def last(self) -> int:
        """The number of the last frame."""
        return len(self.game.events)

    @property
    def event(self) -> Event | None:
        """What this frame shows."""
        return self.game.events[self.frame - 1] if self.frame else None

    @property
    def coming(self) -> Turn | None:
        """The turn after this frame."""
        return next((e for e in self.game.events[self.frame :] if isinstance(e, Turn)), None)

    @property
    def position(self) -> Position:
        """What this frame's player saw before moving; between turns, what the next one sees."""
        turn = self.event if isinstance(self.event, Turn) else self.coming
        return (turn or self.game).position

    @property
    def all_remarks(self) -> list[str]:
        """What there is to say about the file and the review as a whole."""
        remark = "" if self.review is None else self.review.remark_on_choosing(self.choosing_a_list)
        return [sentence(each) for each in (*self.remarks, remark) if each]

    def judgement(self, event: Event | None) -> TurnReview | None:
        """What the review says of an event."""
        return next((each for each in self.review or () if each.turn is event), None)

    @property
    def alternatives(self) -> list[Move]:
        """The best moves of this turn, with every one that the verdict names, and the one made."""
        judged = self.judgement(self.event)
        if judged is None or judged.skipped:
            return []
        valued = {move: move for move in judged.alternatives}  # these know their equity
        named = [judged.best, *valued, judged.missed_bingo, judged.turn.move]
        return [valued.get(move, move) for move in dict.fromkeys(named) if move]

    @action
    def go_to(self, frame: int | str) -> Self:
        """Stop at a frame, with the move that was made on show."""
        return replace(super().go_to(frame), picked=None)

    @action
    def pick(self, frame: int, index: int) -> Self:
        """Draw one of a turn's alternatives."""
        there = self.go_to(frame)
        return replace(there, picked=index if index < len(there.alternatives) else None)

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """Up and down go through the alternatives, or through the turns if there are none."""
        if key == "Escape":
            return replace(self, picked=None)
        if key not in ("ArrowUp", "ArrowDown"):
            return super().press(key, shift, control)
        step, count = 1 if key == "ArrowDown" else -1, len(self.alternatives)
        if not count:
            return self.step(step)
        return self.pick(self.frame, 0 if self.picked is None else (self.picked + step) % count)

    @action
    def open_in_solver(self) -> Self:
        """Open this turn in the solver."""
        back_label = f"Back to the {'replay' if self.review is None else 'review'}"
        position = self.position
        if position.bag_size and len(position.rack_tiles) < position.rules.rack_size:
            position = position.with_rack("")  # the solver would take part of a rack for all of it
        return replace(self, playing=False, above=SolverState.at(position, back_label))
