"""Moving tiles on a board and a rack by key, click or drag, in the solver and at the table."""

from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from crossword.core.alphabet import BLANK
from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, IllegalPlay, warn
from crossword.widgets.shell.screen import Screen, action

Place = list[Any]  # ["square", row, column], ["rack", slot], or one that a tool adds

_ARROWS = {
    "ArrowLeft": (False, -1),
    "ArrowRight": (False, 1),
    "ArrowUp": (True, -1),
    "ArrowDown": (True, 1),
}


class Surface(Protocol):
    """A board and a rack that a person moves tiles on. A slot is a place on the rack."""

    @property
    def board(self) -> Board:
        """The board, which gives the squares and the alphabet."""

    def tile_in(self, slot: int) -> str:
        """The tile in this slot, or nothing."""

    def movable(self, square: Square) -> str:
        """The tile on this square, if the person may take it off."""

    def require_blank(self) -> None:
        """Refuse if there is no blank to place."""

    def written(
        self, square: Square, down: bool, tile: str, slot: int | None
    ) -> tuple[Self, Square]:
        """With a tile put on this square or on one further along, and which square that is."""

    def erased(self, square: Square) -> Self:
        """Without the movable tile on this square."""

    def moved(self, source: Square, target: Square) -> Self:
        """With a movable tile on another square."""

    def returned(self, square: Square, slot: int | None) -> Self:
        """With a movable tile on the rack."""

    def reordered(self, source: int, target: int) -> Self:
        """With a tile of the rack in another slot."""


S = TypeVar("S", bound=Surface)


def require_a_blank_in(rules: Rules) -> None:
    """Refuse if the set has no blank."""
    if not rules.tiles.counts.get(BLANK):
        raise CrosswordError(f"{rules.title} has no blank")


def next_free(board: Board, square: Square, down: bool) -> Square:
    """The first empty square from here on."""
    while square in board.tiles:
        square = square.step(down)
    if square not in board.premiums:
        raise IllegalPlay("the word has reached the edge of the board")
    return square


class Keystroke(NamedTuple, Generic[S]):
    """The text that was typed for the last tile, and the cursor as it was before that."""

    before: "Cursor[S]"
    text: str
    blank: bool
    refusal: str = ""  # why the text is not a tile yet, if it only begins a long one


@dataclass(frozen=True)
class Cursor(Generic[S]):
    """A surface, and where on it the next tile goes."""

    surface: S
    square: Square
    down: bool = False
    shown: bool = False
    at_edge: bool = False  # was the last square of the line just filled?
    last: Keystroke[S] | None = None

    @classmethod
    def on(cls, surface: S) -> "Cursor[S]":
        """A hidden cursor at the centre of the board."""
        return cls(surface, surface.board.rules.layout.centre)

    def over(self, surface: S) -> "Cursor[S]":
        """A cursor at the same place on another surface, with no last keystroke."""
        if self.square not in surface.board.premiums:
            return Cursor.on(surface)
        return Cursor(surface, self.square, self.down, self.shown)

    def at(self, square: Square) -> "Cursor[S]":
        """On another square, if the board has it."""
        square = square if square in self.surface.board.premiums else self.square
        return Cursor(self.surface, square, self.down, shown=True)

    def turned(self) -> "Cursor[S]":
        """Across in place of down, or down in place of across."""
        return Cursor(self.surface, self.square, not self.down, shown=True)

    def put(self, tile: str, slot: int | None = None) -> "Cursor[S]":
        """With a tile placed, from the rack if a slot is given, and the cursor after it."""
        if self.at_edge:
            raise CrosswordError("the word has reached the edge of the board")
        surface, square = self.surface.written(self.square, self.down, tile, slot)
        after = self.over(surface).at(square).at(square.step(self.down))
        label = surface.board.rules.alphabet.label(tile.upper())
        stroke = Keystroke(self, label, tile.islower())
        shown = self.shown or slot is None  # who picks a square for each tile needs no cursor
        return replace(after, shown=shown, at_edge=after.square == square, last=stroke)

    def typed(self, key: str, blank: bool, slot: int | None = None) -> "Cursor[S]":
        """After one character. Where C and then H spell a long tile, they become it."""
        start, text, last = self, self.surface.board.rules.alphabet.upper(key), self.last
        if key in "[]":  # they end a long tile, so that C and H can be two
            return replace(self, last=last and last._replace(text=f"{last.text}]"))
        if last and self._long_labels(last.text + text):
            start, text, blank = last.before, last.text + text, last.blank
        elif last and last.refusal:
            start = last.before
            warn(last.refusal)
        try:
            return start._put_text(text, blank, slot)
        except CrosswordError as error:
            if not any(start._can_put(label, blank) for label in self._long_labels(text)):
                raise
            return replace(start, shown=True, last=Keystroke(start, text, blank, str(error)))

    def backspaced(self) -> "Cursor[S]":
        """Without the tile that was just typed; or else the one here, or the one before."""
        if self.last:
            return replace(self.last.before, shown=True)
        square, surface = self.square, self.surface
        if not surface.movable(square):
            square = square.step(self.down, -1)
            while square in surface.board.tiles and not surface.movable(square):
                square = square.step(self.down, -1)
        return self.at(square).deleted()

    def deleted(self) -> "Cursor[S]":
        """Without the movable tile under the cursor."""
        if not self.surface.movable(self.square):
            return self
        return self.over(self.surface.erased(self.square))

    def _put_text(self, text: str, blank: bool, slot: int | None) -> "Cursor[S]":
        tile = self.surface.board.rules.alphabet.read_tile(text)
        return self.put(tile.lower() if blank else tile, slot)

    def _can_put(self, text: str, blank: bool) -> bool:
        try:
            self._put_text(text, blank, None)
        except CrosswordError:
            return False
        return True

    def _long_labels(self, start: str) -> list[str]:
        labels = self.surface.board.rules.alphabet.labels
        return [label for label in labels if len(label) > 1 and label.startswith(start)]


@dataclass(frozen=True, kw_only=True)
class Editor(Screen, Generic[S]):
    """A screen on which tiles are moved."""

    held: int | None = None  # the slot of a tile that waits for its square, or for its letter
    naming_blank: bool = False

    @property
    def cursor(self) -> Cursor[S]:
        """The cursor, and with it the surface."""
        raise NotImplementedError

    def with_cursor(self, cursor: Cursor[S]) -> Self:
        """The state with this cursor and its surface, and with no tile held."""
        raise NotImplementedError

    def after_command(self, key: str) -> Self:
        """The state after Enter, Escape, Undo, Redo or Save."""
        raise NotImplementedError

    def with_surface(self, surface: S) -> Self:
        """The state with the cursor where it is, over another surface."""
        return self.with_cursor(self.cursor.over(surface))

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """A key, wherever the focus is outside the fields."""
        cursor = self.cursor
        if control:
            undo = "Redo" if shift else "Undo"
            return self.let_go().after_command({"z": undo, "y": "Redo", "s": "Save"}[key.lower()])
        if key in ("Escape", "Backspace", "Enter") and self.naming_blank:
            return self if key == "Enter" else self.let_go()
        if key == "Escape" and self.held is not None:
            return self.let_go()
        if key == "Enter" and self.held is not None:
            return self.click_square(*cursor.square)
        if key in ("Enter", "Escape"):
            return self.after_command(key)
        if key in _ARROWS or key == " ":
            moved = cursor.at(cursor.square.step(*_ARROWS[key])) if key != " " else cursor.turned()
            return replace(self.with_cursor(moved), held=self.held, naming_blank=self.naming_blank)
        if key in ("Backspace", "Delete"):
            return self.with_cursor(cursor.deleted() if key == "Delete" else cursor.backspaced())
        if key == BLANK:
            cursor.deleted().surface.require_blank()  # a blank under the cursor can be named again
            return replace(self.with_cursor(replace(cursor, shown=True)), naming_blank=True)
        if len(key) > 1:
            return self
        slot = self.held if self.naming_blank else None
        return self.with_cursor(cursor.typed(key, shift or self.naming_blank, slot))

    @action
    def click_square(self, row: int, column: int) -> Self:
        """Put a held tile there, or move the cursor. A second click turns it."""
        cursor, square = self.cursor, Square(row, column)
        if self.held is not None:
            return self.drop(["rack", self.held], ["square", row, column])
        again = cursor.shown and square == cursor.square
        return self.with_cursor(cursor.turned() if again else cursor.at(square))

    @action
    def click_rack(self, slot: int) -> Self:
        """Put a tile under the cursor. With no cursor in sight, hold it for a square."""
        if slot == self.held or not self.cursor.surface.tile_in(slot):
            return self.let_go()
        if self.cursor.shown:
            return self._placing(self.cursor, slot)
        return replace(self, held=slot, naming_blank=False)

    @action
    def name_blank(self, letter: str) -> Self:
        """Place the blank as this letter."""
        if not self.naming_blank:
            return self
        return self.with_cursor(self.cursor.put(letter.lower(), self.held))

    @action
    def let_go(self) -> Self:
        """Leave a held tile on the rack."""
        return replace(self, held=None, naming_blank=False)

    @action
    def drop(self, source: Place, target: Place) -> Self:
        """A tile was dragged. One that has gone in the meantime moves nothing."""
        cursor, surface = self.cursor, self.cursor.surface
        match source, target:
            case ["rack", slot], ["square", row, column] if surface.tile_in(slot):
                landing = self.drop_target(Square(row, column))
                return self._placing(replace(landing, shown=False), slot)
            case ["rack", slot], ["rack", other] if surface.tile_in(slot):
                return self.with_surface(surface.reordered(slot, other))
            case ["square", *here], ["square", *there] if surface.movable(Square(*here)):
                moved = surface.moved(Square(*here), surface.board.square(Square(*there)))
                return self.with_cursor(Cursor(moved, Square(*there), cursor.down))
            case ["square", *here], ["rack", slot] if surface.movable(Square(*here)):
                return self.with_surface(surface.returned(Square(*here), slot))
        return self

    def pressed_letter(self, tile: str) -> Self:
        """The state after a letter button that writes on the board. With no tile, it erases."""
        if tile and tile not in self.cursor.surface.board.rules.tiles.counts:
            return self  # the rules changed while it was on its way
        if tile in ("", BLANK):
            return self.press(tile or "Backspace", False, False)
        return (
            self.name_blank(tile) if self.naming_blank else self.with_cursor(self.cursor.put(tile))
        )

    def dropped_letter(self, source: Place, target: Place) -> Self | None:
        """The state after a drag between the letter buttons and the board, if it was one."""
        surface = self.cursor.surface
        match source, target:
            case ["letter", tile], ["square", row, column]:
                return self.with_cursor(self.cursor.at(Square(row, column))).pressed_letter(tile)
            case ["square", row, column], ["letters"] if surface.movable(Square(row, column)):
                return self.with_surface(surface.erased(Square(row, column)))
        return None

    def drop_target(self, square: Square) -> Cursor[S]:
        """The cursor on a square where a tile from the rack is to land."""
        return self.cursor.at(square)

    def _placing(self, cursor: Cursor[S], slot: int) -> Self:
        tile = cursor.surface.tile_in(slot)
        if tile == BLANK:
            return replace(self.with_cursor(cursor), held=slot, naming_blank=True)
        return self.with_cursor(cursor.put(tile, slot))
