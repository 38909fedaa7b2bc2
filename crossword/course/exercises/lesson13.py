"""Lesson 13: the tournament."""

import math
import statistics
from collections.abc import Callable, Iterator

import crossword as cw
from crossword.course.exercise import Lesson, Passed

lesson = Lesson(13)

_GAMES, _SEED = 200, 13


def _fluke_cases() -> Iterator[tuple[int, int]]:
    yield from [(1, 1), (1, 2), (0, 3), (7, 10), (10, 10), (60, 100)]


@lesson.exercise(
    cases=_fluke_cases,
    mistake=lambda wins, games: math.comb(games, wins) / 2**games,
    key=lambda chance: round(chance, 4),
)
def fluke_chance(wins: int, games: int) -> float:
    """The chance of at least this many wins, if every game is the toss of a coin."""
    return sum(math.comb(games, won) for won in range(wins, games + 1)) / math.pow(2, games)


def _margin_cases() -> Iterator[tuple[list[int]]]:
    yield ([100, -80, -50, 90],)
    yield ([60, -50, -120, 130],)
    yield ([30, 10, -45, 80, 150, -95],)
    yield ([12, -70, 88, 41, -5, -5, 203, -160],)


@lesson.exercise(
    cases=_margin_cases,
    mistake=lambda spreads: 2 * statistics.stdev(spreads) / math.sqrt(len(spreads)),
    key=lambda margin: round(margin, 1),
)
def paired_margin(spreads: list[int]) -> float:
    """Two standard errors of the mean spread, for games that were played in pairs."""
    pairs = [statistics.mean(spreads[i : i + 2]) for i in range(0, len(spreads), 2)]
    return 2 * statistics.stdev(pairs) / math.sqrt(len(pairs))


def _rating_cases() -> Iterator[tuple[int, int]]:
    yield from [(1500, 1500), (1900, 1500), (1500, 1600), (1234, 2000)]


@lesson.exercise(
    cases=_rating_cases,
    mistake=lambda mine, theirs: mine / (mine + theirs),
    key=lambda rate: round(rate, 3),
)
def expected_win_rate(mine: int, theirs: int) -> float:
    """The share of games that the first rating should win against the second."""
    return 1 / (1 + 10 ** ((theirs - mine) / 400))


def _awkward_positions() -> Iterator[cw.Position]:
    """An easy opening; then with no play, with blanks, and with no exchange allowed."""
    board = cw.Board().place("8H CAT")
    yield cw.Position(cw.Board(), "AEINRST")
    yield cw.Position(cw.Board(), "BCDGQVV")
    yield cw.Position(board, "IIOUU??")
    yield cw.Position(board, "IIQUVVW", bag_size=3)


def _fault_in(strategy: Callable[[cw.Position], str], position: cw.Position) -> str:
    try:
        move = cw.validate(position.board, strategy(position), rack=position.rack)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    if isinstance(move, cw.Exchange) and not position.can_exchange:
        return "the bag holds too few tiles for an exchange"
    return ""


def _judge_bot(strategy: object) -> str:
    """It must move legally, and lead greedy by more than luck would explain."""
    if strategy is cw.equity or strategy is cw.champion:
        return "returned one of the package's own strategies. Change something, and make it yours"
    if not callable(strategy):
        return f"returned {strategy!r}, but should return a strategy: the function itself"
    for position in _awkward_positions():
        if fault := _fault_in(strategy, position):
            return f"gave a strategy that fails in {position!r}:\n{fault}"
    result = cw.match(strategy, cw.greedy, games=_GAMES, seed=_SEED)
    if result.forfeits:
        first = result.forfeits[0]
        return (
            f"gave a strategy that forfeited {len(result.forfeits)} of {_GAMES} games.\n"
            f"The first: {first.reason}\nTo see where: cw.parse_cgp({cw.to_cgp(first.position)!r})"
        )
    low, high = result.spread_interval
    figures = (
        f"In {_GAMES} games it won {result.win_rate:.1%}, and its spread was {result.spread:+.1f}, "
        f"with an interval from {low:+.1f} to {high:+.1f}."
    )
    if low <= 0:
        return f"gave a strategy that is legal, but not clearly better than greedy. {figures}"
    return Passed(f"It beats greedy. {figures}")


@lesson.exercise(cases=lambda: [()], mistake=lambda: cw.greedy, judge=_judge_bot)
def make_bot() -> object:
    """Return a strategy of your own."""
    terms = {"?": 25, "S": 8, "Z": 4, "X": 3, "E": 2, "R": 1, "U": -4, "V": -5, "Q": -10, "QU": 15}
    twins = {tile + tile: -6 for tile in "ABCDEFGHILMNOPRSTUVWY"}
    leaves = cw.Leaves(terms | twins)

    def bot(position: cw.Position) -> cw.Play | cw.Exchange | cw.Pass:
        moves = cw.rank_moves(position, leaves=leaves)
        if position.scores[0] - position.scores[1] > 80 and position.bag_size > 0:
            # Well ahead: of the best few moves, take the one that empties the bag soonest.
            return min(moves[:3], key=lambda move: len(move.leave))
        return moves[0]

    return bot
