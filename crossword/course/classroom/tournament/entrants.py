"""An entrant as the referee sees it: a strategy that is in another process."""

import math
import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.course.classroom.documents import plain
from crossword.course.classroom.own_files import copy_own_files
from crossword.course.classroom.submissions import Submission
from crossword.course.classroom.tournament import worker
from crossword.course.classroom.tournament.entries import NOT_PYTHON
from crossword.course.classroom.tournament.own_code import Uses, not_allowed
from crossword.course.classroom.tournament.worker import View, view_of
from crossword.course.classroom.worker_pool import Child, Lost, TooSlow, WorkerPool, scratch_folder
from crossword.errors import CrosswordError
from crossword.game.game import Game

# All of these are CPU time.
SECONDS_TO_LOAD = 30.0
SECONDS_TO_PRACTISE = 50.0  # beyond those for a move: time to compile, on a slow machine too
_SECONDS_TO_START = 600

MOST_RESTARTS = 3  # in a row


@dataclass(eq=False)
class Entrant:
    """A file's strategy. Its process starts when it is needed, and again after it is lost.

    `files` are all that were handed in, of which each process gets a copy of this student's.
    It has `seconds` for a move and `clock` for a game, and may use what is `allowed` of ours.
    """

    file: Submission
    files: list[Submission]
    rules: Rules
    seconds: float
    clock: float
    allowed: frozenset[str]
    pool: WorkerPool
    practises: bool = True
    uses: Uses = field(default_factory=dict, init=False)
    restarts: int = field(default=0, init=False)
    dismissal: str = field(default="", init=False)  # why it may play no more
    _child: Child | None = field(default=None, init=False)
    _cleanup: ExitStack = field(default_factory=ExitStack, init=False)
    _has_moved: bool = field(default=False, init=False)
    _seconds_left: float = field(default=math.inf, init=False)
    _dice: int | None = field(default=None, init=False)

    @property
    def is_barred(self) -> bool:
        """Has it used something of ours that the teacher did not allow?"""
        return bool(not_allowed(self.uses, self.allowed))

    @property
    def is_running(self) -> bool:
        """Is its process alive?"""
        return self._child is not None

    def __call__(self, position: Position) -> str:
        """Its move. An error here is a forfeit."""
        if self.restarts >= MOST_RESTARTS:  # or each of its games would cost the whole time limit
            raise CrosswordError(f"it hung or crashed in {MOST_RESTARTS} games in a row")
        try:
            self.start()
            move = self._timed_move(position)
        except CrosswordError:
            if self._child is None:
                self.restarts, self._has_moved = self.restarts + 1, False
            raise
        self._has_moved = True
        return move

    def begin_game(self, number: int) -> None:
        """Set its clock, and the seed of its random numbers."""
        self._seconds_left, self._dice = self.clock, number

    def end_game(self) -> None:
        """Forget its restarts, if it got through the game."""
        self.restarts, self._has_moved = 0 if self._has_moved else self.restarts, False

    def start(self) -> None:
        """Load the file, and let it make one practice move, to compile and to build its tables."""
        if self._child is not None:
            return
        self.load()
        if self.practises:
            with suppress(CrosswordError):
                self._ask(self._opening(), SECONDS_TO_PRACTISE + min(self.seconds, self.clock))
            self.practises = self._child is not None
            self.start()

    def load(self) -> None:
        """Run the file in a new process. Raises an error if it doesn't load."""
        self.file.read()  # to raise the error, if it can't be read
        if self.dismissal or not self.file.is_python:
            raise CrosswordError(self.dismissal or NOT_PYTHON)
        folder = self._cleanup.enter_context(scratch_folder())
        name = copy_own_files(self.file, self.files, folder).name
        self._child = self.pool.start(worker.main, name, self.rules, self._opening(), folder=folder)
        self._cleanup.callback(self._child.close)
        try:
            self._child.receive(_SECONDS_TO_START)
            self._ask(None, max(SECONDS_TO_LOAD, min(self.seconds, self.clock)), dice=0)
        except (Lost, CrosswordError) as error:
            self.stop()
            raise CrosswordError(str(error) or "its process could not start") from None

    def dismiss(self, reason: str) -> None:
        """End whatever it is doing, for good. Any thread may call this."""
        self.dismissal = reason
        if child := self._child:
            child.kill()

    def stop(self) -> None:
        """End its process, and delete its scratch folder."""
        self._child = None
        self._cleanup.close()

    def _opening(self) -> View:
        return view_of(Game(self.rules, seed=0).position)

    def _timed_move(self, position: Position) -> str:
        """Waiting counts on the clock too, or sleeping on each move would hold up the event."""
        child, dice, self._dice, left = self._child, self._dice, None, self._seconds_left
        assert child is not None
        before = child.cpu_seconds + child.seconds_blocked
        late = f"TimeoutError: it used up its clock of {self.clock:g} s for the game"
        limit, reason = (left, late) if left < self.seconds else (self.seconds, "")
        move = self._ask(view_of(position), limit, dice=dice, left=left, late=reason)
        self._seconds_left -= child.cpu_seconds + child.seconds_blocked - before
        if self._seconds_left < 0:
            self.stop()
            raise CrosswordError(late)
        return move

    def _ask(
        self,
        view: View | None,
        seconds: float,
        *,
        dice: int | None = None,
        left: float | None = None,
        late: str = "",
    ) -> str:
        assert self._child is not None
        if self.dismissal or self.is_barred:
            raise CrosswordError(self.dismissal or "it is barred")
        self._child.send((view, self.clock if left is None else left, dice))
        try:
            match self._child.receive(seconds):
                case ["move" | "error" as kind, str(text), dict(uses)]:
                    self.uses |= {n: str(k) for n, k in uses.items() if re.fullmatch(r"[\w.]+", n)}
                    if kind == "error":
                        raise CrosswordError(plain(text))
                    return text
            raise Lost
        except Lost as loss:
            self.stop()
            if isinstance(loss, TooSlow):
                late = late or f"TimeoutError: it took more than {seconds:g} s"
                raise CrosswordError(late) from None
            raise CrosswordError("its process crashed or quit") from None
