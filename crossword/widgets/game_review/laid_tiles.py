"""The tiles of a play that is being entered. They come from no rack, as that may be unknown."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from crossword.core.board import Board
from crossword.core.layout import Square
from crossword.core.moves import Play
from crossword.core.notation import read_move
from crossword.errors import CrosswordError, IllegalPlay
from crossword.widgets.components.editor import next_free, require_a_blank_in


@dataclass(frozen=True)
class LaidTiles:
    """The board before the play, and the tiles that are down so far."""

    board: Board
    tiles: tuple[tuple[Square, str], ...] = ()

    def showing(self, text: str, *, literal: bool) -> Self:
        """With the tiles of this notation, if it is a play."""
        with suppress(CrosswordError):
            if isinstance(play := read_move(self.board, text, literal=literal), Play):
                return self._with(play.placed)
        return self._with({})

    def tile_in(self, slot: int) -> str:
        """There is no rack."""
        return ""

    def movable(self, square: Square) -> str:
        """The tile that this play puts on a square."""
        return dict(self.tiles).get(square, "")

    def require_blank(self) -> None:
        """Refuse if the set has no blank."""
        require_a_blank_in(self.board.rules)

    def written(
        self, square: Square, down: bool, tile: str, slot: int | None
    ) -> tuple[Self, Square]:
        """With the tile on the next free square. Typing the letter that is there skips it."""
        if self.board.tiles.get(square, "").upper() == tile.upper():
            return self, square
        square = next_free(self.board, square, down)
        return self._with(dict(self.tiles) | {square: tile}), square

    def erased(self, square: Square) -> Self:
        """Without the tile on this square."""
        return self._with({each: tile for each, tile in self.tiles if each != square})

    def moved(self, source: Square, target: Square) -> Self:
        """With a tile on another square. Two of this play's change places."""
        if target in self.board.tiles:
            raise IllegalPlay(f"{target} already has a tile")
        swap = {source: target, target: source}
        return self._with({swap.get(square, square): tile for square, tile in self.tiles})

    def returned(self, square: Square, slot: int | None) -> Self:
        """Without the tile on this square."""
        return self.erased(square)

    def reordered(self, source: int, target: int) -> Self:
        """There is no rack."""
        return self

    def _with(self, tiles: dict[Square, str]) -> Self:
        return replace(self, tiles=tuple(sorted(tiles.items())))
