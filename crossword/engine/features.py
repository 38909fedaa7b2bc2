"""The features that a board value is made of. This does not load Numba.

A *feature* is one kind of spot, such as "a hook on a triple letter, which a tenth of the unseen
tiles fit, the best of them worth 8 or more". A *family* is a grid of features, with three
small numbers to pick one. All are numbered in one row, family after family.

Files of board values name these families, so a family's meaning must never change. Add a new one.

    premium   0 none, 1 double letter, 2 triple letter, 3 double word, 4 triple word
    share     of the unseen tiles that fit: 0 none, 1 under 1/32, 2 under 1/16, ... 5 from 1/4 on
    tier      a tile's points: 0 up to 1, 1 up to 3, 2 up to 5, 3 more
    points    of a word on the board: 0 up to 2, 1 up to 5, 2 up to 9, 3 up to 14, 4 more
    aim       the best word premium in reach: 0 double before, 1 double after, 2 and 3 triple
    gap       the empty squares between the spot and that premium
    room      the tiles that can go before, or after, in a few steps
    phase     the bag after the move: 0 was empty, 1 is now, 2 has up to 6, 3 up to 20, 4 more
"""

from math import prod
from typing import NamedTuple

from crossword.core.tiles import MAX_LETTERS, MAX_RACK


class Family(NamedTuple):
    """The number of a family's first feature, and the sizes of its grid."""

    start: int
    first_size: int
    second_size: int
    third_size: int


FAMILIES: dict[str, Family] = {}


def _count() -> int:
    return sum(prod(family[1:]) for family in FAMILIES.values())


def _family(name: str, *shape: int) -> Family:
    return FAMILIES.setdefault(name, Family(_count(), *shape))


# A hook: an empty square where a tile would make a cross word.
HOOK_SCORE = _family("hook-score", 5, 6, 4)  # premium, share, tier
HOOK_WORD = _family("hook-word", 5, 6, 5)  # premium, share, points
HOOK_ROOM = _family("hook-room", 6, 5, 5)  # share, room, room
HOOK_LETTER = _family("hook-letter", MAX_LETTERS, 3, 3)  # the commonest that fits, room, room
HOOK_REACH = _family("hook-reach", 6, 4, 7)  # share, aim, gap
HOOK_DOUBLE = _family("hook-double", 5, 4, 8)  # premium, tier, twice the aim + whether it is far
HOOK_PAIR = _family("hook-pair", 20, 4, 4)  # 4 × premium + tier, what is before it, and after
# A tile with no neighbour in its line.
LONE_ROOM = _family("lone-room", 8, 8, 1)  # the squares before it, and after
LONE_LETTER = _family("lone-letter", MAX_LETTERS, 3, 3)  # its letter, room, room
LONE_REACH = _family("lone-reach", 4, 4, 7)  # tier, aim, gap
LONE_AIM = _family("lone-aim", MAX_LETTERS, 4, 3)  # its letter, aim, the gap in three steps
LONE_BESIDE = _family("lone-beside", MAX_LETTERS, 2, 2)  # its letter; a letter premium each side
# Either of those: 0 is a hook and 1 a lone tile.
BOOSTED = _family("boosted", 2, 4, 7)  # a letter premium on the way to the aim; aim, gap
BOTH_SIDES = _family("both-sides", 2, 3, 3)  # a word premium each side: triples, how far apart
# A run of two tiles or more.
RUN_ROOM = _family("run-room", 5, 5, 5)  # its length less 2, room, room
RUN_REACH = _family("run-reach", 6, 4, 7)  # the share that can extend it, aim, gap
RUN_POINTS = _family("run-points", 6, 4, 5)  # that share, aim, points
# The leave, and the board as a whole.
OWN_HOOK = _family("own-hook", 5, 6, 5)  # a hook that it fits: premium, share, 1 + tier
OWN_LANE = _family("own-lane", 6, 6, 5)  # share, the best premium in reach and room, 1 + tier
LANES = _family("lanes", 12, 4, 1)  # the lines with room for a bingo, how good the leave is
TRIPLES = _family("triples", 6, 5, 1)  # the lines with a triple word in reach, phase
TEMPO = _family("tempo", 25, MAX_RACK + 1, 1)  # the bag before the move, the tiles placed
KEPT = _family("kept", MAX_LETTERS + 1, 5, 1)  # a tile, phase
LEAVE = _family("leave", 5, 8, 1)  # phase, how good the leave is
STUCK = _family("stuck", 5, 4, 1)  # a tile kept that fits no hook: phase, tier
# With the bag empty. Each starts with how well the other rack could go out, from 0 to 4.
OUT_PLAY = _family("way-out", 5, 5, 12)  # the leave's out plays, the best one's score
LAST_TILES = _family("last-tiles", 5, 3, MAX_RACK + 1)  # whether it has an out play, its size
LAST_POINTS = _family("last-points", 5, 3, 12)  # the same, its face value
THEIR_POINTS = _family("their-points", 5, 3, 12)  # the same, the other rack's face value

FEATURES = _count()
OF_A_LETTER = ("hook-letter", "lone-letter", "lone-aim", "lone-beside", "kept")
