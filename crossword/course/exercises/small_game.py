"""A game small enough for the later lessons' checks to be quick, even where nothing is compiled."""

from dataclasses import replace
from functools import cache

import crossword as cw
from crossword.course.checking.cases import Draw
from crossword.course.checking.uncompiled import check_indexes
from crossword.course.finished import player

check_indexes(vars(player))  # a wrong answer may hand our search any arrays at all

_RULES = '''
version = 1
name = "small"
title = "A small game"
rack_size = 3
bingo = 10
exchange_minimum = 3
scoreless_limit = 4
stalls_at_zero = true
ending = "tournament"

[board]
quadrant = """
T . d
. t .
d . D
"""

[tiles]
A = { count = 4, value = 1 }
B = { count = 1, value = 3 }
E = { count = 4, value = 1 }
S = { count = 2, value = 1 }
T = { count = 3, value = 2 }
X = { count = 1, value = 8 }
"?" = { count = 1, value = 0 }
'''
_WORDS = (
    "ab abet as at ate ax axe axes base bat bats be beast beat bee beet best bet east eat eats "
    "ex sat sax sea seat see set ta tab tabs tax taxes tea teas tee test text"
)
LEAVES = {"?": 9.0, "S": 3.5, "E": 1.0, "X": -2.5, "B": -1.5, "AA": -4.0, "EE": -3.0, "AT": 1.25}


@cache
def rules() -> cw.Rules:
    """A board of 5 by 5, a bag of 16 tiles, racks of 3, and a few dozen words."""
    return replace(cw.Rules.parse(_RULES), words=cw.Lexicon(_WORDS.split()))


@cache
def game(seed: int) -> cw.Game:
    """A whole game between greedy players."""
    return cw.play_game([cw.greedy] * 2, rules=rules(), seed=seed)


def position(draw: Draw, least: int = 0, most: int = 10) -> cw.Position:
    """A position from one of those games, with from `least` to `most` tiles in the bag."""
    return draw.one_of(_positions(least, most))


@cache
def _positions(least: int, most: int) -> list[cw.Position]:
    turns = (turn for seed in range(40) for turn in game(seed).turns)
    found = [turn.position for turn in turns if least <= turn.position.bag_size <= most]
    return sorted(found, key=lambda each: len(each.board.tiles))
