"""What a play is worth, tile by tile."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from crossword.core.board import Board, require_board
from crossword.core.layout import Premium, Square
from crossword.core.moves import MoveLike, Play
from crossword.core.notation import read_play
from crossword.display.html import table

HEADINGS = ("Word", "Tile by tile", "Points")

Word = tuple[list[Square], str]  # the squares that it covers, and its tiles


def words_made(play: Play) -> Iterator[Word]:
    """The play's own word, then the cross word through each new tile that has one."""
    board, crosswise = play.board, not play.down
    yield play.squares, play.tiles
    for square, tile in play.placed.items():
        before, after = board.around(square, crosswise)
        if before or after:
            tiles, start = before + tile + after, square.step(crosswise, -len(before))
            yield board.rules.layout.line(start, crosswise, len(tiles)), tiles


def word_points(board: Board, squares: list[Square], tiles: str) -> int:
    """Add up the tiles with their letter premiums, then multiply by the word premiums."""
    values, premiums = board.rules.tiles.values, board.premiums
    total, multiplier = 0, 1
    for index, tile in enumerate(tiles):
        letter_premium, word_premium = premiums[squares[index]]
        total += values[tile] * letter_premium
        multiplier *= word_premium
    return total * multiplier


def bingo_points(play: Play) -> int:
    """The bonus for placing a full rack of tiles."""
    rules = play.board.rules
    return rules.bingo if play.tiles_placed == rules.rack_size else 0


def play_points(play: Play) -> int:
    """The points for every word that the play makes, and then the bingo."""
    return sum(word_points(play.board, *word) for word in words_made(play)) + bingo_points(play)


class TileScore(NamedTuple):
    """One tile's part in one word. `points` is its share, with every premium applied."""

    square: Square
    tile: str
    value: int
    premium: Premium
    points: int


class WordScore(NamedTuple):
    """One word's points, which are the sum of its tiles' shares."""

    word: str
    total: int
    multiplier: int
    tiles: tuple[TileScore, ...]

    def arithmetic(self) -> str:
        """The sum as a player would say it: `(J 8×2 + O 1) × 2`."""
        terms = " + ".join(
            f"{t.tile}\xa0{t.value}" + (f"×{t.premium.letter}" if t.premium.letter > 1 else "")
            for t in self.tiles
        )
        return terms if self.multiplier == 1 else f"({terms}) ×\xa0{self.multiplier}"

    def __repr__(self) -> str:
        return f"<{self.word} {self.total}>"


@dataclass(frozen=True, repr=False)
class Score:
    """A play's points, word by word. `bingo` is the bonus, or 0."""

    play: Play
    words: tuple[WordScore, ...]
    bingo: int

    @property
    def total(self) -> int:
        """What the play scores."""
        return sum(word.total for word in self.words) + self.bingo

    def __repr__(self) -> str:
        parts = [f"{word.word} {word.total}" for word in self.words]
        parts += [f"bingo {self.bingo}"] if self.bingo else []
        return f"<Score {self.total}: {' + '.join(parts)}>"

    def rows(self) -> list[tuple[str, str, int]]:
        """The breakdown as the rows of a table, under HEADINGS."""
        rows = [(word.word, word.arithmetic(), word.total) for word in self.words]
        if self.bingo:
            rows.append(("Bingo", f"all {self.play.tiles_placed} tiles", self.bingo))
        return [*rows, ("Total", str(self.play), self.total)]

    def _repr_html_(self) -> str:
        return table(HEADINGS, self.rows(), marked=len(self.rows()) - 1).markup


def score(board: Board, move: MoveLike) -> Score:
    """A play's points, tile by tile. Whether its words are words is for `validate` to say.

    The result has the `.total`, the `.bingo` bonus, and the `.words`, each with its `.tiles`.

    >>> cw.score(cw.Board().place("8H CAT"), "K8 SO")
    <Score 8: SO 2 + CATS 6>
    """
    play = read_play(require_board(board), move)
    words = tuple(_word_score(board, *word) for word in words_made(play))
    return Score(play, words, bingo_points(play))


def _word_score(board: Board, squares: list[Square], tiles: str) -> WordScore:
    alphabet, values = board.rules.alphabet, board.rules.tiles.values
    multiplier = 1
    for square in squares:
        multiplier *= board.premiums[square].word
    shares = []
    for square, tile in zip(squares, tiles, strict=True):
        premium = board.premiums[square]
        points = values[tile] * premium.letter * multiplier
        shares.append(TileScore(square, alphabet.show(tile), values[tile], premium, points))
    total = word_points(board, squares, tiles)
    return WordScore(alphabet.show(tiles), total, multiplier, tuple(shares))
