"""The spans of a board, each with a simple upper bound, and pictures of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import prod

from crossword import engine
from crossword.core.alphabet import BLANK
from crossword.core.board import Board, board_cells
from crossword.core.layout import EMPTY, Square
from crossword.core.moves import Play
from crossword.core.scoring import play_points
from crossword.display import palette
from crossword.display.board import Cell
from crossword.display.html import Html, beside
from crossword.display.picture import Box, Dots, Line, Mark, Picture, Rule, Sketch
from crossword.display.scales import linear_scale
from crossword.search import all_plays
from crossword.steps.board import anchors


@dataclass(frozen=True)
class Span:
    """A stretch of a line that a word could fill.

    `bound` is what the rack could score there if any string were a word. `best` is what it can
    really score there, or 0.
    """

    name: str
    bound: int
    best: int
    _ideal: Play = field(repr=False)  # the tiles that reach the bound

    def show(self) -> Html:
        """The rows around the span: once with its squares' weights, and once filled."""
        ideal, board = self._ideal, self._ideal.board
        first, last = ideal.squares[0].row + 1, ideal.squares[-1].row + 1
        rows = range(max(1, first - 1), min(len(board.rows), last + 1) + 1)
        weighed, filled = board_cells(board), board_cells(board, ideal)
        for square, weight in _weights(board, ideal.squares, ideal.down).items():
            premium = weighed[square].premium
            weighed[square] = Cell(premium=premium, mark=str(weight), outline=palette.SERIES[1])
        left = f"The span {self.name}, with each square's weight"
        right = f"The most that the rack could score there: {self.bound}"
        return beside(
            Html(board.draw(weighed, rows, left), left),
            Html(board.draw(filled, rows, right), right),
        )


def list_spans(board: Board, rack: str) -> list[Span]:
    """Every span that the rack has enough tiles to fill, highest bound first.

    >>> list_spans(cw.Board(), "QUA")[0]
    Span(name='F8-H8', bound=24, best=24)
    """
    tiles = board.rules.read_rack(rack)
    best: dict[tuple[Square, bool, int], int] = {}
    for play in all_plays(board, rack):
        best.setdefault((play.start, play.down, len(play.tiles)), play.score)
    spans = []
    for squares, down in _stretches(board, len(tiles)):
        ideal = _ideal(board, squares, down, tiles)
        score = best.get((ideal.start, down, len(squares)), 0)
        spans.append(Span(f"{squares[0]}-{squares[-1]}", play_points(ideal), score, ideal))
    return sorted(spans, key=lambda span: -span.bound)


def bounds_chart(spans: Sequence[Span]) -> Picture:
    """Each span's bound and its real best score, with the place where the search can stop.

    >>> bounds_chart(list_spans(cw.Board(), "QUA"))
    <chart: The search stops after 6 of 10 spans>
    """
    top = max((span.best for span in spans), default=0)
    searched = sum(span.bound >= top for span in spans)
    scored = [(rank, span.best) for rank, span in enumerate(spans, 1) if span.best]
    bounds = [(rank, span.bound) for rank, span in enumerate(spans, 1)]
    x = linear_scale([len(spans)], "spans, highest bound first", unit=1, from_zero=True, grid=False)
    y = linear_scale([span.bound for span in spans], "points", unit=1, from_zero=True)
    marks: list[Mark] = [
        Box(((0, 0), (searched + 0.5, y.end)), palette.WASH, "searched"),
        Line(bounds, palette.SERIES[0], 2, name="upper bound"),
        Dots(scored, palette.SERIES[1], radius=2, name="best play in the span"),
        Rule(top, name=f"best play of all: {top}"),
    ]
    title = f"The search stops after {searched:,} of {len(spans):,} spans"
    return Picture(title, Sketch(x, y, marks), f"Every later span's bound is below {top}")


def engine_spans(board: Board, rack: str) -> int:
    """How many spans the engine's own bounds can't rule out, even knowing the best score.

    >>> engine_spans(cw.Board(), "DEIQUZ?")
    12
    """
    return engine.open_spans(board, board.rules.read_rack(rack))


def _stretches(board: Board, most_tiles: int) -> Iterator[tuple[list[Square], bool]]:
    """The squares of each span: it covers an anchor, and has no tile just outside either end."""
    marked = set(anchors(board))
    for down, lines in ((False, board.rows), (True, board.columns)):
        for number, line in enumerate(lines):
            first = Square(0, number) if down else Square(number, 0)
            squares, padded = board.rules.layout.line(first, down, len(line)), EMPTY + line + EMPTY
            for start in range(len(line)):
                for end in range(start + 2, len(line) + 1):
                    clear = padded[start] == padded[end + 1] == EMPTY
                    fits = clear and line.count(EMPTY, start, end) <= most_tiles
                    if fits and not marked.isdisjoint(squares[start:end]):
                        yield squares[start:end], down


def _weights(board: Board, squares: list[Square], down: bool) -> dict[Square, int]:
    """How many times a tile's value counts on each empty square, with its cross word too."""
    premiums = board.premiums
    times = prod(premiums[square].word for square in squares)
    return {
        s: premiums[s].letter * (times + premiums[s].word * any(board.around(s, not down)))
        for s in squares
        if s not in board.tiles
    }


def _ideal(board: Board, squares: list[Square], down: bool, rack: str) -> Play:
    """The span filled with the best tiles on the heaviest squares, whatever they spell."""
    weights, values = _weights(board, squares, down), board.rules.tiles.values
    tiles = rack.replace(BLANK, board.rules.alphabet.letters[0].lower())
    heaviest = sorted(weights, key=lambda square: -weights[square])
    laid = dict(zip(heaviest, sorted(tiles, key=lambda tile: -values[tile]), strict=False))
    return Play(board, squares[0], down, "".join(laid.get(s) or board.tiles[s] for s in squares))
