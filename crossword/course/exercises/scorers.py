"""The right and wrong scorers on which a reader's tests are tried in lesson 4.

They use neither the package's scorer nor the player's, so that the check can forbid both.
"""

import math
from functools import partial

import crossword as cw
from crossword.core.legality import check_tiles
from crossword.core.notation import read_play
from crossword.core.scoring import words_made
from crossword.course.checking.tests_first import Bug, LineUp
from crossword.course.exercises.material import board_with

# Each fault, and the question that is asked while it slips by.
_BUGS = {
    "cross": ("It forgets the cross words.", "How many words can one play make?"),
    "blank": ("It pays for a blank.", "Is every tile worth what its letter is?"),
    "again": ("It counts a premium again.", "What lies under the tiles of an earlier play?"),
    "bonus": ("It multiplies the bingo.", "When is the bonus added?"),
    "long": ("It gives any long word a bingo.", "What looks like a bingo, and isn't one?"),
    "old blank": (
        "It pays for a blank that is on the board.",
        "Does a tile keep its value on later turns? Does every kind of tile?",
    ),
    "cross premium": (
        "It gives a cross word no word premium.",
        "A tile can be in two words. What might be under it?",
    ),
    "one premium": (
        "It uses only one word premium in a word.",
        "How far apart are the word premiums in row 5?",
    ),
}


def _last_play(*plays: str) -> cw.Play:
    return read_play(board_with(*plays[:-1]), plays[-1])


def _points(fault: str, *plays: str) -> int:
    play = _last_play(*plays)
    rules, placed = play.board.rules, play.placed
    is_bingo = (len(play.tiles) if fault == "long" else len(placed)) >= rules.rack_size
    total = bonus = rules.bingo * is_bingo
    for is_cross, (squares, tiles) in enumerate(words_made(play)):
        letters, premiums = 0, [1]
        for square, tile in zip(squares, tiles, strict=True):
            is_paid = fault == ("blank" if square in placed else "old blank")
            value = rules.tiles.values[tile.upper() if is_paid else tile]
            if square in placed or fault == "again":
                value *= rules.layout.premiums[square].letter
                premiums.append(rules.layout.premiums[square].word)
            letters += value
        times = max(premiums) if fault == "one premium" else math.prod(premiums)
        if is_cross:
            total += letters * {"cross": 0, "cross premium": 1}.get(fault, times)
        else:
            total += letters * times + (bonus * (times - 1) if fault == "bonus" else 0)
    return total


def points(*plays: str) -> int:
    """The score of the last of these plays, made in order on an empty Scrabble board."""
    return _points("", *plays)


def _unfair(*plays: object) -> str:
    texts = [play for play in plays if isinstance(play, str)]
    if not plays or len(texts) < len(plays):
        return 'give it one or more plays, each as a string such as "8H CAT".'
    try:
        play = _last_play(*texts)
        check_tiles(play.board.rules, "".join(play.placed.values()), None)
    except cw.CrosswordError as error:
        return f"{error}."
    return ""


SCORERS = LineUp(
    right=[points],
    bugs=[Bug(partial(_points, fault), *said) for fault, said in _BUGS.items()],
    unfair=_unfair,
)
