"""Keeping each game in a file of its own after every move, and listing those files.

Only one table ever writes to a path, so tables need no lock. One that continues an earlier game
takes its file over by renaming it.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from crossword.errors import CrosswordError, plural
from crossword.files import as_path, make_folder, read_bytes
from crossword.formats.gcg_description import EVENTS, Details, read_description
from crossword.formats.gcg_reader import decode_record, players_of
from crossword.formats.gcg_writer import save_game
from crossword.game.events import Event
from crossword.game.game import Game
from crossword.widgets.shell.history import History

_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{8}\.gcg")  # any other file is the user's
_TOTAL = re.compile(r">\s*(\S.*?):.*\s[-+]+\d+\s+(-?\d+)")
_SITE_FOLDER = Path("/drive/autosaved-games")  # only JupyterLite's drive outlasts a reload


def autosave_folder() -> Path:
    """`CROSSWORD_AUTOSAVE`, or else `games` in the user's data folder, or the site's own folder."""
    if chosen := os.environ.get("CROSSWORD_AUTOSAVE"):
        return as_path(chosen).absolute()
    if sys.platform == "emscripten":
        return _SITE_FOLDER
    from platformdirs import user_data_path

    return user_data_path("crossword-notebooks", appauthor=False) / "games"


class EarlierGame(NamedTuple):
    """An autosaved game, as the table offers it."""

    name: str  # of its file
    summary: str
    over: bool


class GameFile(NamedTuple):
    """A game, and the file that it was last written to, if there is one."""

    game: Game | None = None
    opponent: str = ""
    path: Path | None = None
    data: bytes = b""  # what that file held then
    protected: tuple[Event, ...] = ()  # a game that lacks these moves goes to another file
    is_ours: bool = True  # false while the table that wrote it may still be using the path

    def is_intact(self) -> bool:
        """Is the file still there, with nothing changed?"""
        with suppress(OSError):
            return self.path is not None and self.path.read_bytes() == self.data
        return False

    def is_behind(self, game: Game | None, opponent: str) -> bool:
        """Is there something new to write?"""
        return game is not self.game or (self.path is not None and opponent != self.opponent)

    def updated(self, game: Game | None, details: Details, folder: Path) -> "GameFile":
        """The file after `game` is written in its place. With no game, it is removed."""
        is_covered = (game.events if game else ())[: len(self.protected)] == self.protected
        path = self._claimed(folder) if is_covered else None
        if game is None:
            if path:
                with suppress(OSError):
                    path.unlink()
            return GameFile()
        if folder == _SITE_FOLDER and not folder.parent.is_dir():
            raise CrosswordError("this browser gives Python no files")
        make_folder(folder)
        protected = game.events if game.over else self.protected if path else ()
        save_game(game, path := path or _new_path(folder), details)
        return GameFile(game, details.opponent, path, read_bytes(path), protected)

    def _claimed(self, folder: Path) -> Path | None:
        """The file's path, once no other table will write there; None if it has been changed."""
        if self.path is None or not self.is_intact():
            return None
        if self.is_ours:
            return self.path
        with suppress(OSError):
            moved = self._replace(path=self.path.rename(_new_path(folder)))
            return moved.path if moved.is_intact() else None  # a write may have come in between
        return None


class Autosave(NamedTuple):
    """The files of the game at one table."""

    folder: Path
    whole: GameFile = GameFile()  # with the moves that Redo would bring back
    taken_back: GameFile = GameFile()  # without them, while there are any
    problem: str = ""  # why the last write failed

    def is_behind(self, history: History[Game], opponent: str) -> bool:
        """Has the game changed since the last try at writing it?"""
        files = zip((self.whole, self.taken_back), _to_keep(history), strict=True)
        return any(file.is_behind(game, opponent) for file, game in files)

    def updated(self, history: History[Game], details: Details) -> "Autosave":
        """After writing what has changed or gone missing. A failure becomes the `problem`."""
        files, problem = [], ""
        for file, game in zip((self.whole, self.taken_back), _to_keep(history), strict=True):
            is_lost = self.problem or (file.path and not file.is_intact())
            try:
                if is_lost or file.is_behind(game, details.opponent):
                    file = file.updated(game, details, self.folder)
            except CrosswordError as error:
                file, problem = file._replace(game=game, opponent=details.opponent), str(error)
            files.append(file)
        return Autosave(self.folder, files[0], files[1], problem)

    def resuming(self, game: Game, opponent: str, name: str, data: bytes) -> "Autosave":
        """For a game that was just read: from our file of this name, or with none, from another."""
        path = self.folder / name if name else None
        return Autosave(self.folder, GameFile(game, opponent, path, data, game.events, False))

    def earlier_games(self) -> Iterator[EarlierGame]:
        """The games in the folder but for this one, the last played first."""
        times = {}
        with suppress(OSError):
            for path in self.folder.iterdir():
                if _NAME.fullmatch(path.name):
                    with suppress(OSError):  # another table has just renamed it
                        times[path] = path.stat().st_mtime
        for path in sorted(times, key=lambda path: (times[path], path), reverse=True):
            if path not in (self.whole.path, self.taken_back.path):
                yield _earlier_game(path, times[path])


def _to_keep(history: History[Game]) -> tuple[Game | None, Game | None]:
    """The games for the `whole` and `taken_back` files. One with no moves is not kept."""
    now = history.now if history.now.events else None
    return (history.future[0], now) if history.future else (now, None)


def _new_path(folder: Path) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}.gcg"


def _earlier_game(path: Path, time: float) -> EarlierGame:
    """A file's summary, from its text alone, since its rules and words may not be at hand."""
    when = f"{datetime.fromtimestamp(time):%d %b %Y, %H:%M}".lstrip("0")
    with suppress(CrosswordError):
        lines = decode_record(read_bytes(path)).split("\n")
        if moves := [*filter(None, map(_TOTAL.match, lines))]:
            totals = {move[1]: move[2] for move in moves}
            players = players_of(lines)
            has_totals = len(dict(players)) == len(players)  # some records share a nickname
            scores = ", ".join(
                name + f" {totals.get(key, 0)}" * has_totals for key, name in players
            )
            over = EVENTS not in read_description(lines).pragmas  # it comes with the racks
            progress = "finished" if over else f"after {plural(len(moves), 'move')}"
            return EarlierGame(path.name, f"{scores}, {progress} ({when})", over)
    return EarlierGame(path.name, f"{path.name}, which is damaged ({when})", over=True)
