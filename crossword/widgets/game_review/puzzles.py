"""A player's own mistakes, to solve again. An answer is judged as the review judged the move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from crossword.analysis.look_ahead import judged
from crossword.analysis.season import Mistake
from crossword.analysis.turn_review import TurnReview, is_bingo
from crossword.core.legality import validate
from crossword.core.moves import Exchange, Move, Pass, Play
from crossword.core.position import Position
from crossword.errors import IllegalPlay
from crossword.game.events import Turn
from crossword.widgets.components.controls import (
    aside,
    back_button,
    button,
    layout,
    prose,
    row,
    tabs,
    verdict,
)
from crossword.widgets.components.editor import Cursor
from crossword.widgets.components.move_editor import Hand, MoveEditor
from crossword.widgets.components.move_view import (
    HELP,
    about_the_move,
    exchange_button,
    rack_row,
    tray_view,
)
from crossword.widgets.components.tables import choices
from crossword.widgets.components.tiles import board_view, players_view, unseen_view
from crossword.widgets.position_solver.state import SolverState
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Task, Tone, action

SOLVED, SHOWN = "solved", "answer shown"


@dataclass(frozen=True, kw_only=True)
class PuzzleState(MoveEditor):
    """One of some puzzles. `results` has what became of each so far."""

    puzzles: tuple[Mistake, ...]
    results: tuple[str, ...]
    quick: bool
    index: int = 0

    @classmethod
    def of(
        cls, puzzles: Sequence[Mistake], index: int, *, quick: bool, back_label: str
    ) -> "PuzzleState":
        """The screen at one of these."""
        draft = Cursor.on(Hand(puzzles[index].review.position.board))
        results = ("",) * len(puzzles)
        state = cls(
            draft=draft, puzzles=tuple(puzzles), results=results, quick=quick, back_label=back_label
        )
        return state.choose(index)

    @property
    def puzzle(self) -> TurnReview:
        """The review of the turn as it was played."""
        return self.puzzles[self.index].review

    @property
    def position(self) -> Position:
        """What the player saw."""
        return self.puzzle.position

    def with_cursor(self, cursor: Cursor[Hand]) -> Self:
        """The state with this cursor. An answer that is being judged is no longer wanted."""
        state = super().with_cursor(cursor)
        return state if cursor.surface == self.hand else replace(state, job=None)

    def after_command(self, key: str) -> Self:
        """Enter tries the move, and Escape or Undo takes its tiles back."""
        if key in ("Escape", "Undo"):
            return self.recall()
        return self.play() if key == "Enter" else self

    def choosing_tiles(self) -> Self:
        """The state in which tiles are chosen, if the bag allows an exchange."""
        self.require_exchange(self.position)
        return super().choosing_tiles()

    @action
    def choose(self, index: int) -> Self:
        """Set another puzzle, or the nearest that there is."""
        index = max(0, min(len(self.puzzles) - 1, index))
        position = self.puzzles[index].review.position
        draft = Cursor.on(Hand(position.board).refilled(position.board, position.rack_tiles))
        return replace(self.let_go(), index=index, draft=draft, exchanging=False, job=None)

    @action
    def play(self) -> Self:
        """Try the move that is laid out."""
        return self.exchange() if self.exchanging else self._trying(self.hand.play())

    @action
    def exchange(self) -> Self:
        """Try an exchange of the tiles that are set aside. With none, ask for them."""
        if not (tiles := self.hand.set_aside):
            return self.recall() if self.exchanging else self.choosing_tiles()
        if len(tiles) > self.position.bag_size:
            raise IllegalPlay("the bag has too few tiles for that exchange")
        return self._trying(Exchange(self.position.rules.alphabet.show(tiles)))

    @action
    def pass_turn(self) -> Self:
        """Try a pass."""
        return self.recall()._trying(Pass())

    @action
    def show_answer(self) -> Self:
        """Lay out the best move, and say why it is."""
        best = self.puzzle.best or Pass()
        state = replace(self.recall(), exchanging=isinstance(best, Exchange), job=None)
        state = state.with_surface(state.hand.showing(best))._marked(SHOWN)
        return state.saying(f"The answer is {best}. {self._as_played()}")

    @action
    def open_in_solver(self) -> Self:
        """Open this position in the solver."""
        return replace(self, job=None, above=SolverState.at(self.position, "Back to the puzzle"))

    def _as_played(self) -> str:
        return f"In the game the move was {self.puzzle.turn}. {self.puzzle.verdict}"

    def _marked(self, result: str) -> Self:
        results = list(self.results)
        results[self.index] = results[self.index] or result
        return replace(self, results=tuple(results))

    def _trying(self, move: Move) -> Self:
        position, puzzle = self.position, self.puzzle
        move = validate(position.board, move, rack=position.rack)
        turn = Turn(0, position, move, move.score, position.scores)
        waiting = TurnReview(turn, position, waiting=True, can_prove=puzzle.can_prove)
        if move == puzzle.best:
            return self._take_in(replace(waiting, waiting=False))
        return replace(self, job=Task("Checking", _judged, (waiting, self.quick), _take_in))

    def _take_in(self, tried: TurnReview) -> Self:
        """Say how the answer did. Until it is right, the best move stays a secret."""
        move, best = tried.turn.move, self.puzzle.best
        if move == self.puzzle.turn.move:
            return self.saying(f"That was the move in the game. It lost {self.puzzle.cost}", "bad")
        if not tried.is_judged:
            return self.saying(f"{move} is not the answer, and can't be proved as good", "warning")
        if tried.is_mistake and is_bingo(move):
            said = f"{move} is a bingo, but the best move is better by {tried.cost}"
            return self.saying(said, "warning")
        if tried.is_mistake:
            return self.saying(f"{move} loses {tried.cost}. Try another move", "bad")
        right = "is the best move" if move == best else f"is as good as {best}"
        return self._marked(SOLVED).saying(f"Solved: {move} {right}. {self._as_played()}", "good")


def _judged(waiting: TurnReview, quick: bool) -> TurnReview:
    return judged(waiting, quick=quick)


def _take_in(state: PuzzleState, tried: TurnReview) -> PuzzleState:
    return state._take_in(tried)


def puzzle_view(state: PuzzleState) -> Node:
    """The board and the rack, beside the scores, the question and the list of puzzles."""
    position, hand = state.position, state.hand
    last = position.last_turn.placed if isinstance(position.last_turn, Play) else ()
    left = [
        board_view(position.board, new=hand.laid, last=last, editor=state),
        rack_row(state),
        node(
            "div.row.even",
            button("Play", do(PuzzleState.play), primary=True),
            exchange_button(state, do(PuzzleState.exchange), position.can_exchange),
            button("Pass", do(PuzzleState.pass_turn)),
            button("Show the answer", do(PuzzleState.show_answer)),
        ),
    ]
    names = ["You", *["Opponent"] * (len(position.scores) - 1)]
    count, solved = len(state.puzzles), state.results.count(SOLVED)
    tone: Tone
    tone, said = about_the_move(state)
    asked = node("b", prose(f"Puzzle {state.index + 1} of {count}. {state.puzzle.question} "))
    side = [
        back_button(state),
        players_view(names, position.scores, 0, position.bag_size),
        verdict(state, tone, *(said or [asked, HELP])),
        tray_view(state),
        row(
            button(
                "Next puzzle",
                do(PuzzleState.choose, state.index + 1),
                enabled=state.index + 1 < count,
            ),
            button("Open in the solver", do(PuzzleState.open_in_solver)),
        ),
        tabs(
            state,
            {
                "Puzzles": lambda: [_list(state), aside(f"You have solved {solved} of {count}.")],
                "Unseen": lambda: unseen_view(position),
            },
        ),
    ]
    return layout("Puzzle", left, side, anyKey=do(PuzzleState.press), drop=do(PuzzleState.drop))


def _list(state: PuzzleState) -> Node:
    rows = [
        (number, each.review.position.rack, f"{each.file}, turn {each.turn}".lstrip(", "), result)
        for number, (each, result) in enumerate(zip(state.puzzles, state.results, strict=True), 1)
    ]
    arrows = {
        key: do(PuzzleState.choose, state.index + step)
        for key, step in (("ArrowUp", -1), ("ArrowDown", 1))
    }
    headings = "", "Rack", "From", "Result"
    return choices(
        "Puzzles", headings, rows, state.index, lambda i: do(PuzzleState.choose, i), arrows
    )
