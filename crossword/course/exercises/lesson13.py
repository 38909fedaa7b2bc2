"""Lesson 13: the tournament."""

import math
import statistics
from collections.abc import Iterable, Iterator
from functools import cache

import crossword as cw
from crossword.arena.match_result import MatchResult
from crossword.core.moves import Move, MoveLike
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson, NotYours, Passed
from crossword.course.checking.watch import Stopped, Watch
from crossword.game.referee import Strategy
from crossword.players.champion import Champion
from crossword.players.equity import Equity, Positional

lesson = Lesson(13)

_GAMES, _SEED = 200, 13
_GAMES_BESIDE_EQUITY = 40  # about 1,000 turns in which to differ from it
_LEAST_WORK, _MOST_WORK = 2.5, 30.0  # for one move, as multiples of the limits for one case


def _fluke_cases() -> Iterator[tuple[int, int]]:
    yield from [(1, 1), (1, 2), (0, 3), (7, 10), (10, 10), (60, 100)]


def _any_result(draw: Draw) -> Case:
    games = draw.number(1, 16)
    return draw.number(0, games), games


@lesson.exercise(
    cases=_fluke_cases,
    mistake=lambda wins, games: math.comb(games, wins) / 2**games,
    generate=_any_result,
    tolerance=0.0001,
)
def fluke_chance(wins: int, games: int) -> float:
    """The chance of at least this many wins, if every game is the toss of a coin."""
    return sum(math.comb(games, won) for won in range(wins, games + 1)) / math.pow(2, games)


def _margin_cases() -> Iterator[tuple[list[int]]]:
    yield ([100, -80, -50, 90],)
    yield ([60, -50, -120, 130],)
    yield ([30, 10, -45, 80, 150, -95],)
    yield ([12, -70, 88, 41, -5, -5, 203, -160],)


def _any_spreads(draw: Draw) -> Case:
    def spread() -> int:
        return draw.number(0, 200) * draw.one_of((1, -1))

    pairs = draw.some(lambda: (spread(), spread()), 2, 6)
    return ([each for pair in pairs for each in pair],)


@lesson.exercise(
    cases=_margin_cases,
    mistake=lambda spreads: 2 * statistics.stdev(spreads) / math.sqrt(len(spreads)),
    generate=_any_spreads,
    tolerance=0.1,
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
    generate=lambda draw: (draw.number(1000, 2000), draw.number(1000, 2000)),
    tolerance=0.00051,  # room to round to three places, but not to have 401 for 400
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


def _under_watch(strategy: Strategy) -> Strategy:
    """The same strategy, but stopped if a move never ends.

    A search in plain Python takes some thirty times longer with two blanks than with none. So
    the work allowed grows with the slowest move so far, and a quick bot is still stopped soon.
    """
    if strategy is cw.greedy or type(strategy) in (Equity, Positional, Champion):
        return strategy  # it has no code of the reader's, and a match may run it compiled
    slowest = 0.0

    def bot(position: cw.Position) -> MoveLike:
        nonlocal slowest
        watch = Watch(min(_LEAST_WORK + 50 * slowest, _MOST_WORK))
        try:
            move = watch.run(lambda: strategy(position))
        except Stopped as stop:
            raise type(stop)(f"gave a strategy that {stop}\n{_where(position)}") from None
        slowest = max(slowest, watch.cost)
        return move

    return bot


def _where(position: cw.Position) -> str:
    return f"To see where: cw.parse_cgp({cw.to_cgp(position)!r})"


def _move_or_fault(strategy: Strategy, position: cw.Position) -> Move | str:
    try:
        move = cw.validate(position.board, strategy(position), rack=position.rack)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    if isinstance(move, cw.Exchange) and not position.can_exchange:
        return "the bag holds too few tiles for an exchange"
    return move


@cache
def _equity_turns(seed: int) -> list[tuple[cw.Position, Move]]:
    turns = cw.play_game([cw.equity, cw.equity], seed=seed).turns
    return [(turn.position, turn.move) for turn in turns]


@cache
def _champion_turn(seed: int, number: int) -> tuple[cw.Position, Move]:
    position, _ = _equity_turns(seed)[number]
    return position, cw.champion(position)


# The champion is slow, so a bot is compared with it on only a few turns, by seed and number. They
# run from an opening to an endgame, and on each it parts from equity and from a tiny budget.
_TELLING_TURNS = ((13, 14), (13, 17), (13, 0), (4, 19), (13, 15))


def _copies(strategy: Strategy, turns: Iterable[tuple[cw.Position, Move]]) -> bool:
    """Does it make all of these moves? Most bots differ at once, and so cost next to nothing."""
    return all(str(_move_or_fault(strategy, position)) == str(move) for position, move in turns)


def _judge_bot(strategy: object) -> str:
    """It must be the reader's own, move legally, and lead greedy by more than luck explains."""
    for name, ours in (
        ("equity", cw.equity),
        ("positional", cw.positional),
        ("champion", cw.champion),
    ):
        if strategy is ours:
            return NotYours(f"returns the package's own cw.{name}")
    if not callable(strategy):
        return f"returned {strategy!r}, but should return a strategy: the function itself"
    bot = _under_watch(strategy)
    if _copies(bot, (_champion_turn(*turn) for turn in _TELLING_TURNS)):
        return NotYours("gives a strategy that moved just as cw.champion does, on every turn tried")
    games = map(_equity_turns, range(_GAMES_BESIDE_EQUITY))
    if _copies(
        bot, ((position, cw.positional(position)) for turns in games for position, _ in turns)
    ):
        return NotYours(
            "gives a strategy that moved just as cw.positional does, on every turn tried"
        )
    for position in _awkward_positions():
        if isinstance(fault := _move_or_fault(bot, position), str):
            return f"gave a strategy that fails in {position!r}:\n{fault}"
    if all(_copies(bot, _equity_turns(seed)) for seed in range(_GAMES_BESIDE_EQUITY)):
        return NotYours("gives a strategy that moved just as cw.equity does, on every turn tried")
    return _judge_match(cw.match(bot, cw.greedy, games=_GAMES, seed=_SEED))


def _judge_match(result: MatchResult) -> str:
    if result.forfeits:
        first = result.forfeits[0]
        return (
            f"gave a strategy that forfeited {len(result.forfeits)} of {_GAMES} games.\n"
            f"The first: {first.reason}\n{_where(first.position)}"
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
    terms = {"?": 25, "S": 8, "Q": -10, "U": -4, "V": -5, "QU": 15}
    twins = {tile + tile: -6 for tile in "ABCDEFGHILMNOPRSTUVWY"}
    # To go further, return a function that chooses among cw.rank_moves(position, leaves=leaves).
    leaves = cw.Leaves(terms | twins)
    return cw.make_equity(leaves)
