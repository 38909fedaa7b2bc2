"""Entering a game from its score sheet, and correcting it: the state, and its actions."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

from crossword.analysis.review import Review
from crossword.core.board import Board
from crossword.core.legality import phonies
from crossword.core.moves import Move, Play
from crossword.core.notation import play_of
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, quoted
from crossword.files import as_path, read_bytes, replacing
from crossword.formats.gcg_description import Details
from crossword.formats.gcg_reader import parse_game
from crossword.formats.gcg_writer import Extras, extras_of, game_bytes
from crossword.formats.rule_names import list_name
from crossword.game.game import Game
from crossword.game.score_sheet import Line, Reading, Sheet, move_on, read_sheet, sheet_of, written
from crossword.widgets.components.autosave import Autosave, EarlierGame, GameFile, autosave_folder
from crossword.widgets.components.editor import Cursor, Editor, Place
from crossword.widgets.components.rules_menu import RulesMenu, nearby_files, typed_path
from crossword.widgets.game_review.laid_tiles import LaidTiles
from crossword.widgets.game_review.opening import File, opened
from crossword.widgets.game_review.state import ReplayState
from crossword.widgets.shell.history import History
from crossword.widgets.shell.nodes import do
from crossword.widgets.shell.screen import Task, action, sentence

_NAMES = ("Player 1", "Player 2")
_MOST_LISTED = 20

_reading = lru_cache(maxsize=8)(read_sheet)


@dataclass(frozen=True, kw_only=True)
class EntryState(Editor[LaidTiles]):
    """A score sheet, and the line that is being typed: a new one at `index`, or its correction."""

    history: History[Sheet]
    menu: RulesMenu
    rules: Rules
    draft: Cursor[LaidTiles]
    index: int = 0
    is_new: bool = True
    rack: str = ""
    move: str = ""
    points: str = ""
    entered: int = 0  # how many lines were ended by Enter in a field, so the focus can go back
    extras: Extras = Extras()  # noqa: RUF009 - a tuple
    details: Details | None = None  # if the game was saved at the table
    path: str = "entered-game.gcg"
    saved: tuple[str, bytes] | None = None  # the path and the content of the last Save
    folder: Path = field(default_factory=lambda: autosave_folder() / "entered")
    autosave: GameFile = GameFile()  # noqa: RUF009 - a tuple
    not_autosaved: str = ""  # why
    earlier: tuple[EarlierGame, ...] = ()
    files: tuple[str, ...] = ()

    @classmethod
    def blank(cls, menu: RulesMenu) -> "EntryState":
        """An empty sheet, under the menu's rules."""
        menu = menu if menu.base or menu.file else menu._replace(base=menu.choice().load())
        rules, back = menu.load(), "Back to the review"
        draft, history = Cursor.on(LaidTiles(Board(rules))), History(Sheet(_NAMES))
        state = cls(history=history, menu=menu, rules=rules, draft=draft, back_label=back)
        earlier = islice(Autosave(state.folder).earlier_games(), _MOST_LISTED)
        return replace(state, earlier=tuple(earlier), files=nearby_files())

    @classmethod
    def correcting(cls, game: Game, menu: RulesMenu) -> "EntryState":
        """The sheet of a game that was read under this menu."""
        if not (menu.base or menu.file):
            is_built_in = game.rules.name in Rules.names()
            menu = menu.showing(Rules.load(game.rules.name) if is_built_in else game.rules)
        menu = menu if menu.words else menu.naming(list_name(game.rules))
        (extras, details), sheet = extras_of(game), sheet_of(game)
        history = History(sheet._replace(ending=sheet.ending or extras.ending))
        state = replace(cls.blank(menu), history=history, rules=game.rules)
        state = replace(state, extras=extras, details=details)._at_the_end()
        if not state.reading.problem and state.reading.game.scores != game.scores:
            old, new = ("–".join(map(str, each.scores)) for each in (game, state.reading.game))
            return state.saying(
                f"The record ends at {old}, but its turns add up to {new}", "warning"
            )
        return state

    @property
    def sheet(self) -> Sheet:
        """The lines so far."""
        return self.history.now

    @property
    def reading(self) -> Reading:
        """The game that they tell of."""
        return _reading(self.sheet, self.rules)

    @property
    def followed(self) -> int:
        """How many lines make sense. If that is not all of them, the next has a problem."""
        return len(self.reading.game.turns)

    @property
    def cursor(self) -> Cursor[LaidTiles]:
        """The cursor, over the board as it was before this line."""
        return self.draft

    @property
    def challenged(self) -> int | None:
        """The line of the play that the Challenge menu is for: this one, or else the last."""
        index = self.sheet.play_at(self.index - self.is_new)
        turns = self.reading.game.turns
        return index if 0 <= index < len(turns) and isinstance(turns[index].move, Play) else None

    def typed_move(self) -> Move:
        """The move that is laid out or typed, or a refusal that says why there is none."""
        board, laid = self.draft.surface.board, self.draft.surface.tiles
        if not (self.move.strip() or laid):
            raise CrosswordError("type the move, such as 8H CAT, or put its tiles on the board")
        return move_on(board, self.rack.strip(), self.move or str(play_of(board, dict(laid))))

    def with_cursor(self, cursor: Cursor[LaidTiles]) -> Self:
        """The state with this cursor. The Move field follows the tiles."""
        state = replace(self, draft=cursor, held=None, naming_blank=False)
        if cursor.surface == self.draft.surface:
            return state
        with suppress(CrosswordError):
            return replace(
                state, move=str(play_of(cursor.surface.board, dict(cursor.surface.tiles)))
            )
        return replace(state, move="")

    def after_command(self, key: str) -> Self:
        """Enter takes the line. Escape takes its tiles back, and then gives up a correction."""
        is_laid = bool(self.draft.surface.tiles)
        if key == "Escape" or (key == "Undo" and is_laid and self.is_new):
            return self.type_in("move", "") if is_laid and self.is_new else self.cancel()
        commands = {"Enter": self.enter, "Undo": self.undo, "Redo": self.redo, "Save": self.save}
        return commands[key]()

    @action
    def type_in(self, name: str, text: str) -> Self:
        """Take the text of a field. The tiles follow the Move field."""
        changes: dict[str, Any] = {name: text}
        state = replace(self, **changes)
        return state._laid_out(literal=False) if name == "move" else state

    @action
    def letter(self, tile: str) -> Self:
        """A letter button, or with no tile the one that erases."""
        return self.pressed_letter(tile)

    @action
    def drop(self, source: Place, target: Place) -> Self:
        """Letter buttons can be dragged too, and a tile that is dragged to them is put away."""
        return self.dropped_letter(source, target) or super().drop(source, target)

    @action
    def enter(self, in_a_field: bool = False) -> Self:
        """Add the line that is being typed, or take its correction."""
        move, lines, index = self.typed_move(), self.sheet.lines, self.index
        points = _points("the points", self.points) if self.points.strip() else move.score
        if points and not isinstance(move, Play):
            raise CrosswordError(f"{move} scores nothing, so leave the points empty")
        line = Line(self.rack.strip(), written(move), None if points == move.score else points)
        if not self.is_new:
            line = lines[index].corrected(line, is_a_play=isinstance(move, Play))
        sheet = self.sheet.with_lines(index, index + (not self.is_new), [line])
        reading = _reading(sheet, self.rules)
        if len(reading.game.turns) <= index:
            raise CrosswordError(reading.problem)
        state = replace(self._changed(sheet), entered=self.entered + in_a_field)
        said = [each for each in reading.remarks if each not in self.reading.remarks]
        if words := Counter(self._unknown_words(reading)) - Counter(
            self._unknown_words(self.reading)
        ):
            said.append(f"the {self.rules.lexicon.name} list lacks {' and '.join(words)}")
        if not said or reading.problem:
            return state
        return state.saying(
            f"Turn {index + 1} is entered. {' '.join(map(sentence, said))}", "warning"
        )

    @action
    def pass_turn(self, lines: int) -> Self:
        """Enter a pass. The button names the sheet's length, so that a second click adds none."""
        return self.type_in("move", "pass").enter() if lines == len(self.sheet.lines) else self

    @action
    def challenge(self, result: str) -> Self:
        """Say what came of a challenge to a play."""
        if (index := self.challenged) is None:
            raise CrosswordError("only a play can be challenged")
        state = self._changed(self.sheet.with_challenge(index, result))
        if state.reading.problem:
            return state
        added = len(state.sheet.lines) - len(self.sheet.lines)
        if added and len(state.sheet.lines) > index + 1 + (added > 0):
            what = "A lost turn is added" if added > 0 else "The lost turn is taken out"
            return state.saying(f"{what}, so each later turn changes hands", "warning")
        return replace(state, rack=self.rack) if self.is_new and not added else state

    @action
    def correct(self, index: int) -> Self:
        """Go back to a line. None can be corrected beyond one that has a problem."""
        index = max(0, min(index, self.followed, len(self.sheet.lines)))
        return self._at(index, is_new=index == len(self.sheet.lines))

    @action
    def insert(self) -> Self:
        """Type a new line before this one."""
        return self._at(self.index, is_new=True)

    @action
    def delete(self, lines: int) -> Self:
        """Take this line off the sheet."""
        if self.is_new or lines != len(self.sheet.lines):
            return self
        return self._changed(self.sheet.without(self.index))

    @action
    def cancel(self) -> Self:
        """Leave the line as it was."""
        return self._at_the_end()

    @action
    def undo(self) -> Self:
        """Take back the last change to the sheet."""
        return replace(self, history=self.history.undone())._at_the_end()._autosaved()

    @action
    def redo(self) -> Self:
        """Make again the change that was last undone."""
        return replace(self, history=self.history.redone())._at_the_end()._autosaved()

    @action
    def rename(self, seat: int, name: str) -> Self:
        """Give a player's name."""
        names = _with(self.sheet.names, seat, " ".join(name.split()) or f"Player {seat + 1}")
        return self._amended(self.sheet._replace(names=names))

    @action
    def set_overtime(self, seat: int, text: str) -> Self:
        """Give the points that a player lost on the clock."""
        points = _points("overtime", text.strip().removeprefix("-") or "0")
        return self._amended(self.sheet._replace(overtime=_with(self.sheet.overtime, seat, points)))

    @action
    def set_ending(self, ending: str) -> Self:
        """Say how the last racks were counted."""
        return self._amended(self.sheet._replace(ending=ending))

    @action
    def change_rules(self, control: str, value: str) -> Self:
        """Read the same lines under other rules."""
        menu, rules = self.menu.tried(control, value, self.rules)
        if self.sheet.start and rules.layout != self.rules.layout:
            raise CrosswordError("this game starts from a position, so its board can't change")
        return replace(self, menu=menu, rules=rules)._at_the_end()._autosaved()

    @action
    def save(self, replacing_path: str = "") -> Self:
        """Write the game. It asks before it replaces any file but the one that it last wrote."""
        if not (path := typed_path(self.path)):
            raise CrosswordError("give the file a name first")
        data = self._record()
        is_ours = path == replacing_path or self.saved == (path, File.at(path).data)
        if os.path.isfile(as_path(path)) and not is_ours:
            return self.asking(f"{path} is already there.", "Replace it", do(EntryState.save, path))
        with replacing(path) as file:
            file.write(data)
        state = replace(self, saved=(path, data), files=nearby_files())
        return state.saying(f"Saved to {path}", "good")

    @action
    def review(self) -> Self:
        """Go over the game."""
        if not self.sheet.lines:
            raise CrosswordError("there is no move to review yet")
        file = File("the score sheet", self._record())
        return replace(self, job=Task("Reviewing", opened, (file, self.menu), _take_review))

    @action
    def new_sheet(self, sure: bool = False) -> "EntryState":
        """Start another game."""
        if self.would_be_lost and not sure:
            question = "This sheet is not saved as it is, so it would be lost."
            return self.asking(question, "Start a new one", do(EntryState.new_sheet, True))
        return EntryState.blank(self.menu)

    @action
    def resume(self, name: str) -> "EntryState":
        """Go on with an autosaved sheet, in place of an empty one."""
        if self.sheet.lines:
            raise CrosswordError("press New sheet first")
        data, menu = read_bytes(path := self.folder / name), self.menu
        if not (menu.file or menu.base in menu.given):
            menu = menu._replace(base=None)  # the file says which
        state = EntryState.correcting(parse_game(data, name, menu.choice()), menu)
        return replace(state, autosave=GameFile(path=path, data=data))

    def _record(self) -> bytes:
        if self.reading.problem:
            raise CrosswordError(f"correct or delete turn {self.followed + 1} first")
        ending = "" if self.sheet.ending == self.rules.ending else self.sheet.ending
        is_named = self.extras.names_its_list or bool(self.menu.words)
        details = self.details if self.details and self.details.matches(self.rules) else None
        return game_bytes(self.reading.game, details, Extras(self.extras.remarks, ending, is_named))

    @property
    def would_be_lost(self) -> bool:
        """Is the sheet in no file as it is?"""
        if self.reading.problem:
            return True
        return bool(self.not_autosaved) and (self.saved or ("", b""))[1] != self._record()

    def _unknown_words(self, reading: Reading) -> list[str]:
        plays = (turn.move for turn in reading.game.turns if isinstance(turn.move, Play))
        return (
            [w for play in plays for w in phonies(play, self.rules)] if self.rules.has_words else []
        )

    def _changed(self, sheet: Sheet) -> Self:
        return replace(self, history=self.history.then(sheet), job=None)._at_the_end()._autosaved()

    def _amended(self, sheet: Sheet) -> Self:
        """With a change that leaves the line being typed as it is."""
        return (
            self
            if sheet == self.sheet
            else replace(self, history=self.history.then(sheet))._autosaved()
        )

    def _autosaved(self) -> Self:
        """While a line has a problem, the file keeps the last sheet that had none."""
        if self.reading.problem or not self.sheet.lines:
            return self
        try:
            autosave = self.autosave.replaced(self._record(), self.folder)
        except CrosswordError as error:
            return replace(self, not_autosaved=str(error))
        return replace(self, autosave=autosave, not_autosaved="")

    def _at_the_end(self) -> Self:
        """At a new last line, or at the first line that has a problem."""
        return self._at(self.followed, is_new=not self.reading.problem)

    def _at(self, index: int, *, is_new: bool) -> Self:
        game = self.reading.game
        board = game.turns[index].position.board if index < self.followed else game.board
        racks = self.sheet.racks if index == len(self.sheet.lines) else ()
        line = Line(racks[game.player] if racks else "", "") if is_new else self.sheet.lines[index]
        state = replace(
            self.let_go(),
            index=index,
            is_new=is_new,
            rack=line.rack,
            move=line.move,
            points="" if line.points is None else str(line.points),
            draft=replace(self.draft.over(LaidTiles(board)), shown=False, down=False),
        )
        return state._laid_out(literal=True)

    def _laid_out(self, *, literal: bool) -> Self:
        """With the tiles of the Move field on the board. A `literal` one is then spelled out."""
        surface = self.draft.surface.showing(self.move, literal=literal)
        state = replace(self, draft=self.draft.over(surface))
        if literal and surface.tiles:
            return replace(state, move=str(play_of(surface.board, dict(surface.tiles))))
        return state


def _with(values: Sequence[Any], index: int, value: object) -> tuple[Any, ...]:
    return *values[:index], value, *values[index + 1 :]


def _points(what: str, text: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,6}", text.strip()):
        raise CrosswordError(f"give {what} as a whole number, not {quoted(text)}")
    return int(text)


def _take_review(state: EntryState, result: tuple[Review, tuple[str, ...]]) -> EntryState:
    review, remarks = result
    replay = ReplayState(
        game=review.game,
        review=review,
        remarks=remarks,
        back_label="Back to the score sheet",
        choosing_a_list="in the score sheet's Rules tab",
    )
    return replace(state, above=replay)
