"""The lessons' examples: two boards from Peter Norvig's programs, and games of our own."""

import json
from typing import NamedTuple

from crossword.core.board import Board
from crossword.core.layout import EMPTY
from crossword.core.rules import Rules, RulesLike
from crossword.errors import CrosswordError, quoted, whole_number
from crossword.files import data_path
from crossword.formats.cgp import parse_cgp
from crossword.formats.gcg_reader import read_game
from crossword.game.bag import Bag
from crossword.game.game import Game

_GAMES = ("corner", "order", "stuck", "full-racks", "tell")
_LESSON_ROWS = ("J............I.", "A.....BE.C...D.", "GUY....F.H...L.")
_NOTEBOOK_PLAYS = (
    "8H BE",
    "I8 ENTER",
    "10B VIRULeNT",
    "B8 GAVE",
    "E9 MUSES",
    "12I RED",
    "K8 CHILDREN",
    "9K HEARD",
    "O6 BRIDLES",
    "7L TOUR",
)


def lesson_board() -> Board:
    """The three rows from the CS212 lesson, to be played with the rack ABCEHKN.

    >>> lesson_board().rows[:3]
    ('J............I.', 'A.....BE.C...D.', 'GUY....F.H...L.')
    """
    rules = Rules.load("cs212")
    empty = [EMPTY * rules.layout.width] * (rules.layout.height - len(_LESSON_ROWS))
    return Board(rules, rows=[*_LESSON_ROWS, *empty])


def notebook_board(rules: RulesLike = "cs212") -> Board:
    """The game in progress from Norvig's notebook, to be played with the rack ABCHKNQ.

    >>> notebook_board("scrabble").rows[7]
    '.G.....BE.C...I'
    """
    board = Board(rules)
    for play in _NOTEBOOK_PLAYS:
        board = board.place(play)
    return board


def lesson_game(name: str) -> Game:
    """A stored game of self-play. Unlike a seeded one, it stays the same as strategies improve.

    `name` is "corner", "order", "stuck", "full-racks" or "tell".

    >>> lesson_game("corner").turns[0]
    <Turn of player 1: 8E JUBE for 26>
    """
    if name not in _GAMES:
        raise CrosswordError(f"there is no game {quoted(name)}; choose from {', '.join(_GAMES)}")
    return read_game(data_path("games", f"{name}.gcg"), rules="scrabble")


def shuffled_bag(seed: int) -> str:
    """Scrabble's tiles, in the order that the referee draws them in a game with this seed.

    >>> shuffled_bag(1)[:7], cw.Game(seed=1).racks[0]
    ('GIHEAUT', 'AEGHITU')
    """
    return Bag(Rules.load().tiles.full_bag, whole_number("seed", seed)).shuffled().tiles


class Known(NamedTuple):
    """A board and a rack, with the number of plays, the sum of their scores, and the top score."""

    board: Board
    rack: str
    answer: tuple[int, int, int]


def known_positions() -> list[Known]:
    """Positions from games of Scrabble, with the answers that the engine MAGPIE gave.

    Each `answer` is the number of plays, the sum of their scores, and the top score.

    >>> board, rack, answer = known_positions()[0]
    >>> rack, answer
    ('BCDGIIO', (114, 1067, 23))
    """
    known = []
    for line in data_path("games", "known-positions.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        position = parse_cgp(record["cgp"])
        answer = record["count"], record["total"], record["best"]
        known.append(Known(position.board, position.rack, answer))
    return known
