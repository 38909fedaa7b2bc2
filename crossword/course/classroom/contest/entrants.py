"""An entrant as the referee sees it: a strategy that is in another process."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from posixpath import dirname
from tempfile import mkdtemp

from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.course.classroom.contest import entrant_process
from crossword.course.classroom.contest.entrant_process import View, view_of
from crossword.course.classroom.documents import is_a_safe_name, plain
from crossword.course.classroom.strategy_files import FileStrategy
from crossword.course.classroom.submissions import Submission
from crossword.course.classroom.worker_pool import Child, Lost, TooSlow, WorkerPool
from crossword.course.player.storage import HISTORY_NAME
from crossword.errors import CrosswordError
from crossword.files import decode
from crossword.game.game import Game

SECONDS_TO_LOAD = 30.0
SECONDS_TO_PRACTISE = 10.0  # beyond those for a move
MOST_RESTARTS = 3  # in a row
_SECONDS_TO_START = 600


@dataclass(eq=False)
class Entrant:
    """A file's strategy. Its process starts when it is needed, and again after it is lost."""

    strategy: FileStrategy
    folder: str
    rules: Rules
    seconds: float
    pool: WorkerPool
    practises: bool = True
    _child: Child | None = field(default=None, init=False)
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
        """A game that it got through clears its record."""
        self._restarts, self._has_moved = 0 if self._has_moved else self._restarts, False

    def start(self) -> None:
        """Load the file, and let it make one move off the clock, to build any tables of its own."""
        if self._child is not None:
            return
        opening = view_of(Game(self.rules, seed=0).position)
        self._child = self.pool.start(
            entrant_process.main,
            self.strategy,
            self.folder,
            self.rules,
            opening,
            folder=Path(self.folder),
        )
        try:
            self._child.receive(_SECONDS_TO_START)
            self._ask(None, max(SECONDS_TO_LOAD, self.seconds))
        except (Lost, CrosswordError) as error:
            self.stop()
            raise CrosswordError(str(error) or "its process could not start") from None
        if self.practises:
            with suppress(CrosswordError):
                self._ask(opening, SECONDS_TO_PRACTISE + self.seconds)
            self.practises = self._child is not None
            self.start()

    def stop(self) -> None:
        """End its process."""
        if self._child is not None:
            self._child.close()
            self._child = None

    def _ask(self, view: View | None, seconds: float) -> str:
        assert self._child is not None
        self._child.send((view, seconds))
        try:
            kind, text = self._child.receive(seconds)
        except Lost as loss:
            self.stop()
            if isinstance(loss, TooSlow):
                raise CrosswordError(f"TimeoutError: it took more than {seconds:g} s") from None
            raise CrosswordError("its process crashed or quit") from None
        if kind != "move":
            raise CrosswordError(text)
        return str(text)


def named_entries(files: list[Submission], taken: set[str]) -> dict[str, Submission]:
    """Each Python file under a name of its own; and the files of any student who has none."""
    counts, entries = Counter(file.student for file in files if file.is_python), {}
    for file in files:
        if file.own_name == HISTORY_NAME and not file.from_a_site:
            continue  # the course keeps it beside each player
        if file.is_python or not counts[file.student]:  # the others may be data for an entry
            stem = name = _name(file, is_alone=counts[file.student] <= 1)
            numbers = count(2)
            while name in entries or name in taken:
                name = f"{stem} {next(numbers)}"
            entries[name] = file
    return entries


def _name(file: Submission, *, is_alone: bool) -> str:
    name = re.sub(r"(?i)\.py(\.txt)?$", "", file.name)
    if file.from_a_site:
        name = file.student if is_alone else f"{file.student} {PurePosixPath(name).name}"
    return " ".join(plain(name).split())


def entry_in(file: Submission, files: list[Submission], scratch: Path) -> tuple[FileStrategy, str]:
    """A file's strategy, and the folder in which it runs.

    That is its own, if it has one. From a zip, it gets a copy of its student's files beside it.
    """
    data = file.read()
    if not file.is_python:
        raise CrosswordError("it is not a .py file")
    if file.path is not None:
        path = file.path.absolute()
        return FileStrategy(decode(data), str(path)), str(path.parent) if "/" in file.name else "."
    folder = mkdtemp(dir=scratch)
    for other in files:
        is_beside = dirname(other.name) == dirname(file.name) and other.student == file.student
        if is_beside and is_a_safe_name(other.own_name):
            with suppress(CrosswordError, OSError):  # the entry will say if it needed that file
                Path(folder, other.own_name).write_bytes(other.read())
    return FileStrategy(decode(data), str(Path(folder, "entry.py"))), folder
