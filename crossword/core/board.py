"""The board: which tile lies on which square, and how it is drawn."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from crossword.core.alphabet import Alphabet
from crossword.core.layout import EMPTY, PLAIN, Premium, Square
from crossword.core.moves import MoveLike, Play
from crossword.core.notation import read_move
from crossword.core.read_only import ReadOnly
from crossword.core.rules import Rules, RulesLike
from crossword.display.board import Cell, board_html
from crossword.display.html import Html
from crossword.errors import CrosswordError, plural, quoted, whole_number

SquareLike = tuple[int, int] | str
Anchors = Iterable[Square] | Mapping[Square, Iterable[str]]

_LETTERS_THAT_FIT = 6  # in one square, as two lines of three


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """Tiles on a layout. A board never changes: placing a word gives a new one.

    `rules` is a `Rules`, a built-in name or a TOML file's path; left out, it is Scrabble.
    `rows` has a string for each row, with `.` for an empty square and a blank in lower case.

    >>> board = cw.Board("wwf11").place("6E CaT")
    >>> board["E6"], board[0, 0], board.rows[5]
    ('C', '.', '....CaT....')
    """

    rules: Rules
    rows: tuple[str, ...]

    def __init__(self, rules: RulesLike = None, *, rows: Sequence[str] | None = None) -> None:
        loaded = Rules.load(rules)
        layout = loaded.layout
        if rows is None:
            rows = [EMPTY * layout.width] * layout.height
        else:
            _check_rows(rows, loaded)
        object.__setattr__(self, "rules", loaded)
        object.__setattr__(self, "rows", tuple(rows))

    def place(self, move: MoveLike) -> "Board":
        """A new board with the play on it. Only the geometry is checked, not the words.

        "8H CAT" runs across from row 8, column H, and "H8 CAT" runs down. Write the whole word,
        with a blank in lower case. A pass or an exchange leaves the board as it is.

        >>> cw.Board().place("8H CAT").place("8H CATs").rows[7]
        '.......CATs....'
        """
        play = read_move(self, move)
        return self.with_tiles(play.placed) if isinstance(play, Play) else self

    def with_tiles(self, tiles: Mapping[Square, str]) -> "Board":
        """A new board with these squares set to these tiles, or cleared by a `.`."""
        rows = [list(row) for row in self.rows]
        for square, tile in tiles.items():
            row, column = self.square(square)
            rows[row][column] = tile
        return Board(self.rules, rows=["".join(row) for row in rows])

    def square(self, square: SquareLike) -> Square:
        """A square of this board, from its name or its row and column."""
        found = _as_square(square)
        if found not in self.rules.layout.premiums:
            raise CrosswordError(
                f"{found} is off the board, which runs from {self.rules.layout.extent()}"
            )
        return found

    def __getitem__(self, square: SquareLike) -> str:
        return self.rules.alphabet.show(self.tiles.get(self.square(square), EMPTY))

    @cached_property
    def tiles(self) -> dict[Square, str]:
        """The tile on each square that has one."""
        squares = zip(self.rules.layout.premiums, "".join(self.rows), strict=True)
        return ReadOnly({square: tile for square, tile in squares if tile != EMPTY})

    @cached_property
    def premiums(self) -> dict[Square, Premium]:
        """The premium that each square still offers: a covered square offers none."""
        return ReadOnly(self.rules.layout.premiums | dict.fromkeys(self.tiles, PLAIN))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """A string for each column, read from the top: the board transposed."""
        return tuple(map("".join, zip(*self.rows, strict=True)))

    def around(self, square: Square, down: bool) -> tuple[str, str]:
        """The unbroken runs of tiles just before a square and just after it.

        >>> board = cw.Board().place("8H CAT")
        >>> board.around(board.square("K8"), down=False)
        ('CAT', '')
        """
        row, column = square
        line, index = (self.columns[column], row) if down else (self.rows[row], column)
        return line[:index].rpartition(EMPTY)[2], line[index + 1 :].partition(EMPTY)[0]

    def show(
        self,
        play: MoveLike | None = None,
        *,
        anchors: Anchors = (),
        rows: Iterable[int] | None = None,
        caption: str = "",
    ) -> Html:
        """A picture of the board, with `play` laid on it and highlighted.

        `anchors` are squares to mark, or a mapping from squares to the letters that they allow.
        `rows` keeps only the rows with these numbers, counted from 1 as the frame shows them.

        >>> cw.Board().show("8H CAT", rows=[8])
           A B C D E F G H I J K L M N O
         8 . . . . . . . C A T . . . . .
        """
        if isinstance(anchors, str) or not isinstance(anchors, Iterable):
            raise CrosswordError(f"anchors must be a list of squares, not {quoted(anchors)}")
        cells = board_cells(self, play, anchors)
        numbers = self._row_numbers(rows)
        markup = self.draw(cells, numbers, caption)
        lines = str(self if play is None else self.place(play)).splitlines()
        return Html(markup, "\n".join(lines[number] for number in [0, *numbers]))

    def draw(
        self, cells: Mapping[Square, Cell], rows: Iterable[int] | None = None, caption: str = ""
    ) -> str:
        """The HTML of these cells in this board's frame."""
        layout, numbers = self.rules.layout, self._row_numbers(rows)
        starts = [self.square((number - 1, 0)) for number in numbers]
        grid = [[cells[s] for s in layout.line(start, False, layout.width)] for start in starts]
        return board_html(grid, list(map(str, numbers)), ascii_uppercase[: layout.width], caption)

    def _row_numbers(self, rows: Iterable[int] | None) -> list[int]:
        if rows is None:
            return list(range(1, len(self.rows) + 1))
        if not isinstance(rows, Iterable):
            raise CrosswordError(f"rows must be a list of numbers, such as [8], not {quoted(rows)}")
        return [whole_number("a row", number) for number in rows]

    def __str__(self) -> str:
        alphabet = self.rules.alphabet
        only_blanks = "".join(self.rows).islower()  # unmarked, they would read back as real tiles
        show = alphabet.show_word if only_blanks else alphabet.show
        grid = [[tile if tile == EMPTY else show(tile) for tile in row] for row in self.rows]
        width = max(len(cell) for row in grid for cell in row)
        names = ["", *range(1, len(grid) + 1)]
        return "\n".join(
            f"{name:>2} {' '.join(cell.ljust(width) for cell in row)}".rstrip()
            for name, row in zip(names, [ascii_uppercase[: len(grid[0])], *grid], strict=True)
        )

    def __repr__(self) -> str:
        return f"<Board {self.rules.name}: {plural(len(self.tiles), 'tile')}>"

    def _repr_html_(self) -> str:
        return self.show().markup

    def __getstate__(self) -> dict[str, Any]:
        return {"rules": self.rules, "rows": self.rows}


def require_board(board: object) -> Board:
    """`board` if it is one, or a refusal that says how to get one."""
    if not isinstance(board, Board):
        advice = "pass its .board" if hasattr(board, "board") else "make one with Board()"
        raise CrosswordError(f"a Board is needed here, not {type(board).__name__}; {advice}")
    return board


def _as_square(square: object) -> Square:
    match square:
        case Square():
            return square
        case str():
            return Square.named(square)
        case Collection() if len(square) == 2:
            return Square(*(whole_number("a row or column", number) for number in square))
    raise CrosswordError(f"a square is a name like 'H8' or a (row, column), not {quoted(square)}")


def _check_rows(rows: Sequence[str], rules: Rules) -> None:
    layout = rules.layout
    if not (
        isinstance(rows, Collection)
        and len(rows) == layout.height
        and all(isinstance(row, str) and len(row) == layout.width for row in rows)
    ):
        raise CrosswordError(
            f"a {rules.name} board has {layout.height} rows of {layout.width} squares"
        )
    letters = rules.alphabet.letters
    if wrong := "".join(rows).strip(EMPTY + letters + "".join(map(str.lower, letters))):
        raise CrosswordError(f"{quoted(wrong[0])} is not a tile in {rules.name}")


def board_cells(
    board: Board, move: MoveLike | None = None, anchors: Anchors = ()
) -> dict[Square, Cell]:
    """A cell for every square, with a play's tiles as new and the anchors marked."""
    rules = board.rules
    cells = {
        square: Cell(premium=premium.label, start=square == rules.layout.centre)
        for square, premium in rules.layout.premiums.items()
    }
    for anchor in anchors:
        square = board.square(anchor)
        allowed = anchors[anchor] if isinstance(anchors, Mapping) else rules.alphabet.letters
        cells[square] = anchor_cell(cells[square], allowed, rules.alphabet)
    cells |= {square: rules.tiles.cell(tile) for square, tile in board.tiles.items()}
    if move is not None and isinstance(play := read_move(board, move), Play):
        cells |= {square: rules.tiles.cell(tile, new=True) for square, tile in play.placed.items()}
    return cells


def anchor_cell(cell: Cell, allowed: Iterable[str], alphabet: Alphabet) -> Cell:
    """`cell` as an anchor: a dot if any letter fits, a cross if none does, else those that do."""
    fitting = set(allowed)
    labels = [alphabet.label(letter) for letter in alphabet.letters if letter in fitting]
    if len(labels) == len(alphabet.letters):
        return cell._replace(mark="●")
    if not labels:
        return cell._replace(mark="✕", title="no letter fits")
    if len(labels) <= _LETTERS_THAT_FIT:
        half = len(labels) if len(labels) <= 3 else (len(labels) + 1) // 2
        mark = f"{''.join(labels[:half])}\n{''.join(labels[half:])}".strip()
    else:
        mark = f"{len(labels)}\nfit"
    return cell._replace(mark=mark, title=" ".join(labels))
