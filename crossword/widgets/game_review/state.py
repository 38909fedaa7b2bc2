"""The state of a replay, with or without a review, and its actions."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from crossword.analysis.comparison import Outlook
from crossword.analysis.look_ahead import judged
from crossword.analysis.review import CHOOSING_IN_PYTHON, Review
from crossword.analysis.season import Mistake
from crossword.analysis.turn_review import TurnReview
from crossword.core.legality import validate
from crossword.core.moves import Move
from crossword.core.position import Position
from crossword.errors import CrosswordError
from crossword.game.events import Event, Turn
from crossword.game.game import Game
from crossword.widgets.components.playback import Playback
from crossword.widgets.game_review.puzzles import PuzzleState
from crossword.widgets.position_solver.state import SolverState
from crossword.widgets.shell.screen import Task, action, sentence
from crossword.workers import all_cores


@dataclass(frozen=True, kw_only=True)
class ReplayState(Playback):
    """Frame 0 is the deal, and frame n shows the game's nth event."""

    game: Game
    review: Review | None = None
    picked: int | None = None  # which of the `alternatives` is drawn in place of the move made
    remarks: tuple[str, ...] = ()  # the warnings from reading its file
    choosing_a_list: str = CHOOSING_IN_PYTHON  # how, as the remark puts it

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

    def wanted(self) -> list[Task]:
        """The review of as many turns as there are cores."""
        if (review := self.review) is None:
            return []
        doing = "Reviewing" if review.quick else "Looking ahead"
        return [
            Task(doing, _judged, (index, review.separately[index], review.quick), _take_turn)
            for index in review.waiting[: all_cores()]
        ]

    @property
    def mistakes(self) -> list[int]:
        """The frames of the mistakes that have been found."""
        turns = {id(each.turn) for each in self.review or () if each.is_mistake}
        return [frame for frame, event in enumerate(self.game.events, 1) if id(event) in turns]

    @property
    def outlooks(self) -> list[Outlook]:
        """What follows the move of this turn, and the move that it was compared with."""
        judged = self.judgement(self.event)
        found = judged and judged.comparison
        return [found.made, found.other] if found else []

    def judgement(self, event: Event | None) -> TurnReview | None:
        """What the review says of an event."""
        return next((each for each in self.review or () if each.turn is event), None)

    @property
    def alternatives(self) -> list[Move]:
        """The best moves of this turn, with every one that the verdict names, and the one made."""
        judged = self.judgement(self.event)
        if judged is None or judged.skipped or judged.waiting:
            return []
        valued = {move: move for move in judged.alternatives}  # these know their equity
        named = [judged.best, *valued, judged.missed_bingo, judged.turn.move]
        valued |= {each.move: each.move for each in self.outlooks}
        named += [each.move for each in self.outlooks]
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
    def next_mistake(self) -> Self:
        """Go to the next mistake, or from the last to the first."""
        frames = self.mistakes
        return (
            self.go_to(next((each for each in frames if each > self.frame), frames[0]))
            if frames
            else self
        )

    @action
    def set_puzzles(self) -> Self:
        """Set this mistake as a puzzle, among the others by the same player."""
        if self.review is None or self.event is None or self.frame not in self.mistakes:
            raise CrosswordError("go to a mistake first")
        puzzles = [
            Mistake("", number, each)
            for number, each in enumerate(self.review, 1)
            if each.is_mistake and each.turn.player == self.event.player
        ]
        index = [each.review.turn is self.event for each in puzzles].index(True)
        above = PuzzleState.of(puzzles, index, quick=self.review.quick, back_label=self._way_back)
        return replace(self, playing=False, above=above)

    @property
    def _way_back(self) -> str:
        return f"Back to the {'replay' if self.review is None else 'review'}"

    @action
    def open_in_solver(self) -> Self:
        """Open this turn in the solver, with the move made and the best ready to be tried."""
        position, event = self.position, self.event
        if position.bag_size and len(position.rack_tiles) < position.rules.rack_size:
            position = position.with_rack("")  # the solver would take part of a rack for all of it
        judged, legal = self.judgement(event), []
        made = event.move if isinstance(event, Turn) else None
        for move in dict.fromkeys(filter(None, [made, judged.best if judged else None])):
            with suppress(CrosswordError):
                legal.append(str(validate(position.board, move, rack=position.rack)))
        solver = replace(
            SolverState.at(position, self._way_back), own=", ".join(legal) * bool(position.rack)
        )
        return replace(self, playing=False, above=solver)


def _judged(index: int, waiting: TurnReview, quick: bool) -> tuple[int, TurnReview]:
    return index, judged(waiting, quick=quick)


def _take_turn(state: ReplayState, result: tuple[int, TurnReview]) -> ReplayState:
    return state if state.review is None else replace(state, review=state.review.with_turn(*result))
