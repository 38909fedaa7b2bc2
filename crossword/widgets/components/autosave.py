"""Keeping each game in a file of its own after every move, and listing those files.

No file is ever written twice: each move makes a new one, and only then is the last removed. So two
tables need no lock, and the names give the order. That also takes few calls, which are slow on the
site's drive.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from crossword.errors import CrosswordError, plural
from crossword.files import as_path, make_folder, read_bytes
from crossword.formats.gcg_description import EVENTS, Details, read_description
from crossword.formats.gcg_reader import decode_record, players_of
from crossword.formats.gcg_writer import game_bytes
from crossword.game.events import Event
from crossword.game.game import Game
from crossword.widgets.shell.history import History

_TIME = "%Y-%m-%dT%H%M%S.%f%z"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}\+0000)-[0-9a-f]{8}\.gcg")  # no user's file
_TOTAL = re.compile(r">\s*(\S.*?):.*\s[-+]+\d+\s+(-?\d+)")
_LAST_RACK = re.compile(r"\s*>.*\s\((?!challenge|time)\S+\)\s")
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
    protected: tuple[Event, ...] = ()  # the file stays if the next game lacks these moves

    def is_intact(self) -> bool:
        """Is the file still there, with nothing changed?"""
        with suppress(OSError):
            return self.path is not None and self.path.read_bytes() == self.data
        return False

    def is_behind(self, game: Game | None, opponent: str) -> bool:
        """Is there something new to write?"""
        return game is not self.game or (self.path is not None and opponent != self.opponent)

    def replaced(self, data: bytes, folder: Path) -> "GameFile":
        """A new file with this content, in place of this one unless something has changed that."""
        new = GameFile(path=_write_new_file(folder, data), data=data)
        if self.path and self.is_intact():
            with suppress(OSError):
                self.path.unlink()
        return new

    def updated(self, game: Game | None, details: Details, folder: Path) -> "GameFile":
        """A new file for `game`, if there is one. This file goes, unless that would lose moves."""
        events, new = game.events if game else (), GameFile()
        if game:
            data = game_bytes(game, details)
            new = GameFile(game, details.opponent, _write_new_file(folder, data), data)
        if self.path and events[: len(self.protected)] == self.protected and self.is_intact():
            new = new._replace(protected=self.protected)
            with suppress(OSError):
                self.path.unlink()
        return new._replace(protected=events) if game and game.over else new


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
            is_due = self.problem or file.is_behind(game, details.opponent)
            try:
                if is_due or (file.path and not file.is_intact()):
                    file = file.updated(game, details, self.folder)
            except CrosswordError as error:
                file, problem = file._replace(game=game, opponent=details.opponent), str(error)
            files.append(file)
        return Autosave(self.folder, files[0], files[1], problem)

    def out_of_date(self) -> "Autosave":
        """After a change to the details, which each file has."""
        whole, taken_back = (file._replace(opponent="") for file in (self.whole, self.taken_back))
        return self._replace(whole=whole, taken_back=taken_back)

    def resuming(self, game: Game, opponent: str, name: str, data: bytes) -> "Autosave":
        """For a game that was just read: from our file of this name, or with none, from another."""
        path = self.folder / name if name else None
        return Autosave(self.folder, GameFile(game, opponent, path, data, game.events))

    def earlier_games(self) -> Iterator[EarlierGame]:
        """The games in the folder but for this one, the last played first."""
        names: list[str] = []
        with suppress(OSError):
            names = sorted(os.listdir(self.folder), reverse=True)
        for match in filter(None, map(_NAME.fullmatch, names)):
            if (path := self.folder / match[0]) not in (self.whole.path, self.taken_back.path):
                yield _earlier_game(path, match[1])


def _to_keep(history: History[Game]) -> tuple[Game | None, Game | None]:
    """The games for the `whole` and `taken_back` files. One with no moves is not kept."""
    now = history.now if history.now.events else None
    return (history.future[0], now) if history.future else (now, None)


def _write_new_file(folder: Path, data: bytes) -> Path:
    """The path of a new file that holds this data."""
    if not os.path.isdir(folder):
        if folder.is_relative_to(_SITE_FOLDER) and not os.path.isdir(_SITE_FOLDER.parent):
            raise CrosswordError("this browser gives Python no files, so even Save will not last")
        make_folder(folder)
    path = folder / f"{datetime.now(UTC):{_TIME}}-{os.urandom(4).hex()}.gcg"
    try:
        with open(path, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise CrosswordError(f"{folder}: can't write in it ({error.strerror})") from None
    return path


def _earlier_game(path: Path, time: str) -> EarlierGame:
    """A file's summary, from its text alone, since its rules and words may not be at hand."""
    with suppress(ValueError):
        when = f"{datetime.strptime(time, _TIME).astimezone():%d %b %Y, %H:%M}".lstrip("0")
        lines = decode_record(read_bytes(path)).split("\n")
        if moves := [*filter(None, map(_TOTAL.match, lines))]:
            totals = {move[1]: move[2] for move in moves}
            players = players_of(lines)
            has_totals = len(dict(players)) == len(players)  # some records share a nickname
            scores = ", ".join(
                name + f" {totals.get(key, 0)}" * has_totals for key, name in players
            )
            over = EVENTS not in read_description(lines).pragmas  # it comes with the racks
            over = over and any(map(_LAST_RACK.match, lines))
            progress = "finished" if over else f"after {plural(len(moves), 'move')}"
            return EarlierGame(path.name, f"{scores}, {progress} ({when})", over)
    return EarlierGame(path.name, f"{path.name}, which is damaged", over=True)
