"""Laying out a move before it is made: tiles on the board, or tiles to exchange."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from crossword.core.alphabet import BLANK
from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.legality import validate, validate_tiles
from crossword.core.moves import Exchange, Move, Play
from crossword.core.notation import play_of
from crossword.core.position import Position
from crossword.core.tiles import from_rack, remove
from crossword.errors import CrosswordError, IllegalPlay, warn
from crossword.game.bag import next_random
from crossword.widgets.components.editor import Cursor, Editor, Keystroke, Place, next_free
from crossword.widgets.shell.screen import action


class Tile(NamedTuple):
    """One tile. It keeps its slot while it is away, so that no other shifts under a finger."""

    letter: str  # or `?`
    name: str  # it tells two tiles with the same letter apart
    square: Square | None = None
    face: str = ""  # what it shows on that square
    aside: bool = False

    @property
    def home(self) -> "Tile":
        """The same tile on the rack."""
        return Tile(self.letter, self.name)


@dataclass(frozen=True)
class Hand:
    """The person's tiles, one for each slot: on the rack, on the board, or set aside."""

    board: Board
    tiles: tuple[Tile, ...] = ()

    @property
    def laid(self) -> dict[Square, str]:
        """The tiles that are down."""
        return {tile.square: tile.face for tile in self.tiles if tile.square}

    @property
    def set_aside(self) -> str:
        """The tiles to exchange."""
        return "".join(tile.letter for tile in self.tiles if tile.aside)

    def refilled(self, board: Board, rack: str) -> "Hand":
        """A hand for this rack, in which the tiles that were kept keep their order."""
        kept = "".join(tile.letter for tile in self.tiles if tile == tile.home)
        kept = remove(kept, remove(kept, rack))
        order = kept + remove(rack, kept)
        return Hand(board, tuple(Tile(each, f"tile {i}") for i, each in enumerate(order)))

    def facing(self, board: Board) -> "Hand":
        """After the opponent's move. If that took one of our squares, the tiles come back."""
        hand = replace(self, board=board)
        return hand.recalled() if any(square in board.tiles for square in self.laid) else hand

    def recalled(self) -> Self:
        """With every tile on the rack."""
        return replace(self, tiles=tuple(tile.home for tile in self.tiles))

    def showing(self, move: Move) -> Self:
        """With a move laid out."""
        hand = self.recalled()
        if isinstance(move, Exchange):
            for letter in self.board.rules.read_rack(move.tiles):
                hand = hand.toggled(hand.slot_of(letter))
        for square, face in move.placed.items() if isinstance(move, Play) else ():
            hand, _ = hand.written(square, False, face, hand.slot_of(from_rack(face)))
        return hand

    def slot_of(self, letter: str) -> int:
        """Where the rack has this tile."""
        for slot in range(len(self.tiles)):
            if self.tile_in(slot) == letter:
                return slot
        name = "blank" if letter == BLANK else self.board.rules.alphabet.label(letter)
        more = "more " if any(tile.letter == letter for tile in self.tiles) else ""
        raise IllegalPlay(f"your rack has no {more}{name}")

    def toggled(self, slot: int) -> Self:
        """With a tile set aside to exchange, or back from there."""
        tile = self.tiles[slot]
        return self._with(slot, tile.home._replace(aside=not tile.aside))

    def play(self, *, any_words: bool = False) -> Move:
        """The legal play that the laid tiles make, or an `IllegalPlay` that says why they don't."""
        play, rack = play_of(self.board, self.laid), "".join(tile.letter for tile in self.tiles)
        if any_words:
            return validate_tiles(self.board, play, rack)
        return validate(self.board, play, rack=rack)

    def tile_in(self, slot: int) -> str:
        """The tile in this slot, unless it is away."""
        return "".join(tile.letter for tile in self.tiles[slot : slot + 1] if tile == tile.home)

    def movable(self, square: Square) -> str:
        """Our own tile on this square."""
        return self.laid.get(square, "")

    def written(
        self, square: Square, down: bool, tile: str, slot: int | None
    ) -> tuple[Self, Square]:
        """With the tile on the next free square. Typing the letter that is there skips it."""
        if slot is None and self.board.tiles.get(square, "").upper() == tile.upper():
            return self, square
        square = next_free(self.board, square, down)
        hand = self.erased(square)
        slot = hand._slot_to_type(tile) if slot is None else slot
        face = tile.lower() if hand.tiles[slot].letter == BLANK else tile.upper()
        return hand._with(slot, hand.tiles[slot]._replace(square=square, face=face)), square

    def erased(self, square: Square) -> Self:
        """With any tile of ours on this square back on the rack."""
        return replace(self, tiles=tuple(t.home if t.square == square else t for t in self.tiles))

    def moved(self, source: Square, target: Square) -> Self:
        """With a laid tile on another square. Two of ours change places."""
        self.require_free(target)
        swap = {source: target, target: source}
        tiles = (
            t._replace(square=swap.get(t.square, t.square)) if t.square else t for t in self.tiles
        )
        return replace(self, tiles=tuple(tiles))

    def returned(self, square: Square, slot: int | None) -> Self:
        """With a laid tile on the rack."""
        source = [tile.square for tile in self.tiles].index(square)
        return self.erased(square).reordered(source, source if slot is None else slot)

    def reordered(self, source: int, target: int) -> Self:
        """With a tile in another slot."""
        tiles = list(self.tiles)
        tiles.insert(target, tiles.pop(source))
        return replace(self, tiles=tuple(tiles))

    def require_blank(self) -> None:
        """Refuse if no blank is on the rack."""
        self.slot_of(BLANK)

    def require_free(self, square: Square) -> None:
        """Refuse a square that an earlier play has taken."""
        if square in self.board.tiles:
            raise IllegalPlay(f"{square} already has a tile")

    def _slot_to_type(self, tile: str) -> int:
        """The slot of the blank or the real tile, as typed; or of the other if that is missing."""
        held, letter = list(map(self.tile_in, range(len(self.tiles)))), tile.upper()
        if BLANK not in held or (letter in held and not tile.islower()):
            return self.slot_of(letter)
        if not tile.islower():
            warn(f"your blank stands in for {self.board.rules.alphabet.label(letter)}")
        return self.slot_of(BLANK)

    def _with(self, slot: int, tile: Tile) -> Self:
        return replace(self, tiles=(*self.tiles[:slot], tile, *self.tiles[slot + 1 :]))


@dataclass(frozen=True, kw_only=True)
class MoveEditor(Editor[Hand]):
    """While `exchanging`, a tile that is clicked or typed is set aside, and none is laid."""

    draft: Cursor[Hand]
    exchanging: bool = False
    random_state: int = 0  # the generator for shuffles, and for the table's new games

    @property
    def cursor(self) -> Cursor[Hand]:
        """The cursor, over the hand."""
        return self.draft

    @property
    def hand(self) -> Hand:
        """The person's tiles."""
        return self.draft.surface

    def with_cursor(self, cursor: Cursor[Hand]) -> Self:
        """The state with this cursor. A tile on the board ends an exchange."""
        state = replace(self, draft=cursor, held=None, naming_blank=False)
        if not (self.exchanging and cursor.surface.laid):
            return state
        tiles = tuple(tile.home if tile.aside else tile for tile in cursor.surface.tiles)
        hand = replace(cursor.surface, tiles=tiles)
        return replace(state, draft=cursor.over(hand), exchanging=False)

    def choosing_tiles(self) -> Self:
        """The state in which tiles are chosen for an exchange."""
        return self if self.exchanging else replace(self.recall(), exchanging=True)

    def require_exchange(self, position: Position) -> None:
        """Refuse if the bag allows no exchange."""
        if not position.can_exchange:
            minimum = position.rules.exchange_minimum
            raise IllegalPlay(f"an exchange needs {minimum} or more tiles in the bag")

    def drop_target(self, square: Square) -> Cursor[Hand]:
        """The cursor on the square, unless a tile of an earlier play is there."""
        self.hand.require_free(square)
        return self.cursor.at(square)

    @action
    def recall(self) -> Self:
        """Take every tile back, and the cursor to where the word began."""
        cursor, laid = self.cursor.over(self.hand.recalled()), self.hand.laid
        start = replace(cursor, square=min(laid)) if laid else cursor
        return replace(self.with_cursor(start), exchanging=False)

    @action
    def shuffle(self) -> Self:
        """Put the rack in another order."""
        number, random_state = next_random(self.random_state)
        tiles = random.Random(number).sample(self.hand.tiles, len(self.hand.tiles))
        shuffled = self.with_surface(replace(self.hand, tiles=tuple(tiles)))
        return replace(shuffled, random_state=random_state)

    @action
    def toggle(self, slot: int) -> Self:
        """Set a tile aside to exchange, or take it back."""
        state = self.choosing_tiles()
        return state.with_surface(state.hand.toggled(slot)) if slot < len(self.hand.tiles) else self

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """In an exchange, a letter sets its tile aside and Backspace takes one back."""
        if self.exchanging and not (control or self.naming_blank):
            aside = [slot for slot, tile in enumerate(self.hand.tiles) if tile.aside]
            if key == "Backspace":
                return self.toggle(aside[-1]) if aside else self.with_surface(self.hand)
            if len(key) == 1 and key != " ":
                return self._typed_aside(self.hand.board.rules.alphabet.upper(key))
        return super().press(key, shift, control)

    @action
    def click_rack(self, slot: int) -> Self:
        """In an exchange, a click sets the tile aside."""
        return self.toggle(slot) if self.exchanging else super().click_rack(slot)

    @action
    def click_square(self, row: int, column: int) -> Self:
        """A click on a tile of ours takes it back."""
        square = Square(row, column)
        if self.held is None and self.hand.movable(square):
            return self.with_cursor(
                replace(self.cursor.over(self.hand.erased(square)), square=square)
            )
        return super().click_square(row, column)

    @action
    def drop(self, source: Place, target: Place) -> Self:
        """Tiles can also be dragged to Exchange, and back."""
        match source, target:
            case ["rack", slot], ["aside"] if self.hand.tile_in(slot):
                return self.toggle(slot)
            case ["aside", slot], ["rack" | "square", *_] if self.exchanging:
                return self.toggle(slot).drop(["rack", slot], target)
        return super().drop(source, target)

    def _typed_aside(self, text: str) -> Self:
        """Set a typed tile aside. C and then H are CH if the rack has it, unless `]` is between."""
        start, last = self.cursor.over(self.hand), self.cursor.last
        if text in "[]":
            return self.with_cursor(start)
        if last and _begins_a_tile(last.before.surface, last.text + text):
            start, text = last.before, last.text + text
        hand, alphabet = start.surface, start.surface.board.rules.alphabet
        try:
            hand = hand.toggled(hand.slot_of(text if text == BLANK else alphabet.read_tile(text)))
        except CrosswordError:
            if not _begins_a_tile(hand, text):
                raise
        return self.with_cursor(replace(start.over(hand), last=Keystroke(start, text, blank=False)))


def _begins_a_tile(hand: Hand, text: str) -> bool:
    label = hand.board.rules.alphabet.label
    return any(label(tile.letter).startswith(text) for tile in hand.tiles if not tile.aside)
