"""The three moves that a player can make (play, exchange or pass), and ranked lists of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import TYPE_CHECKING, ClassVar, TypeVar, overload

from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.layout import EMPTY, Square
from crossword.core.tiles import from_rack
from crossword.display.html import table
from crossword.errors import plural

if TYPE_CHECKING:
    from crossword.core.board import Board
    from crossword.core.rules import Rules

_ROWS_SHOWN = 10
_ROWS_SHOWN_OF_A_SLICE = 100


@dataclass(frozen=True, init=False, repr=False, slots=True)
class Play:
    """Tiles laid in one line on a board. `validate` and the searches give scored ones.

    `start` is a (row, column), counted from 0. `tiles` is the whole word from there, the board's
    own tiles included, with a blank in lower case. A single tile that makes two words is one play,
    and is written across. A play that you make with `Play(...)` is not checked or scored.

    >>> play = cw.Play(cw.Board().place("8H CAT"), (7, 7), False, "CATS")
    >>> str(play), play.direction, play.placed
    ('8H CATS', 'across', {K8: 'S'})
    """

    board: "Board" = field(compare=False)  # before the play
    start: Square
    down: bool
    tiles: str
    score: int = field(default=0, compare=False)
    kept: RackTiles = field(default=NO_TILES, compare=False)
    equity: float | None = field(default=None, compare=False)  # if it was ranked by that

    def __init__(
        self,
        board: "Board",
        start: tuple[int, int],
        down: bool,
        tiles: str,
        score: int = 0,
        kept: RackTiles = NO_TILES,
        equity: float | None = None,
    ) -> None:
        put = object.__setattr__
        put(self, "board", board)
        put(self, "start", start if type(start) is Square else Square(*start))
        put(self, "down", down)
        put(self, "tiles", tiles)
        put(self, "score", score)
        put(self, "kept", kept)
        put(self, "equity", equity)

    @property
    def squares(self) -> list[Square]:
        """The squares of the whole word."""
        return self.board.rules.layout.line(self.start, self.down, len(self.tiles))

    @property
    def placed(self) -> dict[Square, str]:
        """The tiles that come from the rack, by square."""
        old, tiles = self.board.tiles, self.tiles
        return {square: tiles[i] for i, square in enumerate(self.squares) if square not in old}

    @property
    def tiles_placed(self) -> int:
        """How many tiles come from the rack."""
        row, column = self.start
        line = self.board.columns[column][row:] if self.down else self.board.rows[row][column:]
        return line.count(EMPTY, 0, len(self.tiles))

    @property
    def word(self) -> str:
        """The whole word, as people write it."""
        return self.board.rules.alphabet.show_word(self.tiles)

    @property
    def leave(self) -> str:
        """The tiles that stay on the rack, as people write them."""
        return self.board.rules.alphabet.show(self.kept)

    @property
    def direction(self) -> str:
        """`across` or `down`."""
        return "down" if self.down else "across"

    @property
    def coordinate(self) -> str:
        """Where the word starts: row first (`8D`) for across, column first (`D8`) for down."""
        row, column = self.start.row + 1, ascii_uppercase[self.start.column]
        return f"{column}{row}" if self.down else f"{row}{column}"

    def __str__(self) -> str:
        return f"{self.coordinate} {self.word}"

    def __repr__(self) -> str:
        return f"<Play {self} for {self.score}>"

    def _repr_html_(self) -> str:
        caption = f"{self} for {plural(self.score, 'point')}"
        keeping = f", keeping {self.leave}" if self.kept else ""
        return self.board.show(self, caption=caption + keeping).markup


@dataclass(frozen=True, repr=False)
class Exchange:
    """Tiles traded for as many from the bag. A record may give only their number, as `hidden`.

    >>> cw.validate(cw.Board(), cw.Exchange("QV"), rack="AEINQRV").leave
    'AEINR'
    """

    tiles: str  # as people write them
    leave: str = field(default="", compare=False)
    hidden: int = 0
    equity: float | None = field(default=None, compare=False)
    score: ClassVar[int] = 0

    def __str__(self) -> str:
        return f"exchange {self.tiles or self.hidden}"

    def __repr__(self) -> str:
        return f"<Exchange {self.tiles or self.hidden}>"


@dataclass(frozen=True, repr=False)
class Pass:
    """A turn given up.

    >>> cw.Game(seed=1).play(cw.Pass()).turns
    (<Turn of player 1: pass for 0>,)
    """

    leave: str = field(default="", compare=False)
    equity: float | None = field(default=None, compare=False)
    score: ClassVar[int] = 0

    def __str__(self) -> str:
        return "pass"

    def __repr__(self) -> str:
        return "<Pass>"


Move = Play | Exchange | Pass
MoveLike = Move | str


def tiles_used(move: Move, rules: "Rules") -> RackTiles:
    """The tiles that a move takes from the rack, with `?` for a blank."""
    if isinstance(move, Play):
        return rules.alphabet.sort(from_rack("".join(move.placed.values())))
    return rules.read_rack(move.tiles) if isinstance(move, Exchange) else NO_TILES


def tiles_kept(move: Move, rules: "Rules") -> RackTiles:
    """A move's leave, with one character for each tile."""
    return move.kept if isinstance(move, Play) else rules.read_rack(move.leave)


def as_others_see(move: Move, board: "Board") -> Move:
    """The move as the other players see it: without its leave, or the tiles that it exchanged."""
    if isinstance(move, Exchange):
        return Exchange("", hidden=move.hidden or len(tiles_used(move, board.rules)))
    return replace(move, kept=NO_TILES, equity=None) if isinstance(move, Play) else Pass()


def play_order(play: Play) -> tuple[int, bool, Square, list[int]]:
    """Best first: by score, then across before down, then the start, then tile by tile."""
    rank = play.board.rules.alphabet.rank
    return -play.score, play.down, play.start, [rank[tile] for tile in play.tiles]


M = TypeVar("M", bound=Move, covariant=True)


class MoveList(Sequence[M]):
    """Moves, best first. Index it, slice it or loop over it; in a notebook it is a table.

    A move is built only when it is asked for, since a position can have many thousands.
    """

    def __init__(self, play_at: Callable[[int], M], ranks: range, sliced: bool = False) -> None:
        self._play_at, self._ranks, self._sliced = play_at, ranks, sliced

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, index: int) -> M: ...
    @overload
    def __getitem__(self, index: slice) -> "MoveList[M]": ...
    def __getitem__(self, index: int | slice) -> "M | MoveList[M]":
        if isinstance(index, slice):
            return MoveList(self._play_at, self._ranks[index], sliced=True)
        try:
            rank = self._ranks[index]
        except IndexError:
            raise IndexError(
                f"there is no play {index} among {plural(len(self), 'play')}"
            ) from None
        return self._play_at(rank)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MoveList | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[object, ...]:
        plays = dict(zip(self._ranks, self, strict=True))
        return MoveList, (plays.__getitem__, self._ranks, self._sliced)

    def table(self) -> tuple[list[str], list[list[object]]]:
        """Headings, and a row for each move; with the equity, if they were ranked by it."""
        rows: list[list[object]] = []
        for rank, move in zip(self._ranks, self, strict=True):
            rows.append([rank + 1, str(move), move.score, move.leave])
            if move.equity is not None:
                rows[-1] += [f"{move.equity - move.score:+.1f}", f"{move.equity:.1f}"]
        extra = ["Worth", "Equity"] if self._noun == "move" else []
        return ["Rank", self._noun.capitalize(), "Score", "Leave", *extra], rows

    @property
    def _noun(self) -> str:
        return "move" if self and self[0].equity is not None else "play"

    def __repr__(self) -> str:
        first = [f"{move} {move.score}" for move in self[:3]] + (["…"] if len(self) > 3 else [])
        return f"<{plural(len(self), self._noun)}{': ' if first else ''}{', '.join(first)}>"

    def _repr_html_(self) -> str:
        shown = self[: _ROWS_SHOWN_OF_A_SLICE if self._sliced else _ROWS_SHOWN]
        caption = plural(len(self), self._noun)
        if len(shown) < len(self):
            caption = f"The first {len(shown)} of {caption}"
        elif self._sliced:
            caption += " from the ranking"
        return table(*shown.table(), caption=caption).markup
