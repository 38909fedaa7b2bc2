"""An entrant as the referee sees it: a strategy that is in another process."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.course.classroom.documents import plain
from crossword.course.classroom.submissions import Submission, copy_own_files
from crossword.course.classroom.tournament import worker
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
    """

    file: Submission
    files: list[Submission]
    rules: Rules
    seconds: float
    pool: WorkerPool
    practises: bool = True
    _child: Child | None = field(default=None, init=False)
    _cleanup: ExitStack = field(default_factory=ExitStack, init=False)
    _restarts: int = field(default=0, init=False)
    _has_moved: bool = field(default=False, init=False)

    def __call__(self, position: Position) -> str:
        """Its move. An error here is a forfeit."""
        if self._restarts >= MOST_RESTARTS:  # or each of its games would cost the whole time limit
            raise CrosswordError(f"it hung or crashed in {MOST_RESTARTS} games in a row")
        try:
            self.start()
            move = self._ask(view_of(position), self.seconds)
        except CrosswordError:
            if self._child is None:
                self._restarts, self._has_moved = self._restarts + 1, False
            raise
        self._has_moved = True
        return move

    def end_game(self) -> None:
        """Forget its restarts, if it got through the game."""
        self._restarts, self._has_moved = 0 if self._has_moved else self._restarts, False

    def start(self) -> None:
        """Load the file, and let it make one practice move, to compile and to build its tables."""
        if self._child is not None:
            return
        self.load()
        if self.practises:
            with suppress(CrosswordError):
                self._ask(self._opening(), SECONDS_TO_PRACTISE + self.seconds)
            self.practises = self._child is not None
            self.start()

    def load(self) -> None:
        """Run the file in a new process. Raises an error if it doesn't load."""
        self.file.read()  # to raise the error, if it can't be read
        folder = self._cleanup.enter_context(scratch_folder())
        name = copy_own_files(self.file, self.files, folder).name
        self._child = self.pool.start(worker.main, name, self.rules, self._opening(), folder=folder)
        self._cleanup.callback(self._child.close)
        try:
            self._child.receive(_SECONDS_TO_START)
            self._ask(None, max(SECONDS_TO_LOAD, self.seconds))
        except (Lost, CrosswordError) as error:
            self.stop()
            raise CrosswordError(str(error) or "its process could not start") from None

    def stop(self) -> None:
        """End its process, and delete its scratch folder."""
        self._child = None
        self._cleanup.close()

    def _opening(self) -> View:
        return view_of(Game(self.rules, seed=0).position)

    def _ask(self, view: View | None, seconds: float) -> str:
        assert self._child is not None
        self._child.send(view)
        try:
            match self._child.receive(seconds):
                case ["move", str(move)]:
                    return move
                case ["error", str(reason)]:
                    raise CrosswordError(plain(reason))
            raise Lost
        except Lost as loss:
            self.stop()
            if isinstance(loss, TooSlow):
                raise CrosswordError(f"TimeoutError: it took more than {seconds:g} s") from None
            raise CrosswordError("its process crashed or quit") from None
