"""Lesson 15: the tournament."""

import random
import statistics
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple

import crossword as cw
from crossword.core.moves import Move
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson, legal_move
from crossword.course.exercises import small_game, weighing
from crossword.course.finished import player
from crossword.course.spying import arguments, spying

lesson = Lesson(15)

Results = dict[tuple[str, str], float]

_NEAR_THE_MEAN = 0.01  # as a share of it
_DECIDED = 100  # points of lead, in the small game
_NEAR_THE_WINS = 0.005  # in the mean win rate of one player: room to round the ratings


# Sharing out the time


def _rate_cases() -> Iterator[Case]:
    yield from [([1, 3], 100, 800), ([1, 1, 10], 400, 800), ([0, 2], 100, 800)]
    yield [0.000_001, 0.000_004, 0.000_3], 700, 800
    yield [200, 5000], 2, 3


def _any_needs(draw: Draw) -> Case:
    needs = draw.some(lambda: draw.number(1, 9) * draw.one_of((1, 10, 0.01)), 2, 8)
    return needs, 100 * draw.number(1, 7), 800


def _judge_rate(rate: Any, needs: list[float], mean: float, most: float) -> str:
    if not isinstance(rate, Real):
        return f"returned {describe(rate)}, but should return a number"
    budgets = [min(float(rate) * need, most) for need in needs]
    if abs(statistics.mean(budgets) - mean) <= _NEAR_THE_MEAN * mean:
        return ""
    return (
        f"returned {float(rate):g}, which gives the budgets {[round(each, 1) for each in budgets]}."
        f"\nTheir mean is {statistics.mean(budgets):.1f}, but should be {mean}."
    )


@lesson.exercise(
    cases=_rate_cases,
    generate=_any_needs,
    count=30,
    mistake=lambda needs, mean, most: mean * len(needs) / sum(needs),
    judge=_judge_rate,
)
def going_rate(needs: list[float], mean: float, most: float) -> float:
    """The rate at which the budgets, each min(rate * need, most), have this mean."""
    left, wanting = mean * len(needs), sorted(needs)
    while left * wanting[-1] / sum(wanting) > most:  # the neediest turn would get too much
        left -= most
        wanting.pop()
    return left / sum(wanting)


# Ratings


def _expected(mine: float, theirs: float) -> float:
    return 1 / (1 + 10 ** ((theirs - mine) / 400))


def _rating_cases() -> Iterator[Case]:
    yield ({("a", "b"): 10 / 11},)
    yield ({("a", "b"): 0.6, ("b", "c"): 0.6, ("c", "a"): 0.6},)
    yield ({("a", "b"): 0.9, ("b", "c"): 0.9, ("c", "d"): 0.9},)
    yield ({("a", "b"): 0.02, ("a", "c"): 0.01, ("b", "c"): 0.35},)


def _any_results(draw: Draw) -> Case:
    pairs = combinations("abcdef"[: draw.number(2, 6)], 2)
    return ({(a, b): draw.number(2, 18) / 20 for a, b in pairs if a == "a" or draw.chance(0.7)},)


def _judge_ratings(ratings: Any, results: Results) -> str:
    names = sorted({name for pair in results for name in pair})
    if not isinstance(ratings, Mapping) or sorted(ratings) != names:
        return f"returned {describe(ratings)}\nbut should return a rating for each of {names}"
    said = f"returned {describe({name: round(ratings[name]) for name in names})}"
    both_ways = results | {(b, a): 1 - rate for (a, b), rate in results.items()}
    for name in names:
        rates = {b: rate for (a, b), rate in both_ways.items() if a == name}
        real = statistics.mean(rates.values())
        expected = statistics.mean(_expected(ratings[name], ratings[other]) for other in rates)
        if abs(real - expected) > _NEAR_THE_WINS:
            return f"{said}\nso {name!r} should win {expected:.1%} in all, but it won {real:.1%}"
    if abs((mean := statistics.mean(map(float, ratings.values()))) - 1500) > 0.5:
        return f"{said}\nwhose mean is {mean:.0f}, and not 1500"
    return ""


def _after_one_round(results: Results) -> dict[str, float]:
    ratings = {name: 1500.0 for pair in results for name in pair}
    for (a, b), rate in results.items():
        ratings[a] += 100 * (rate - 0.5)
        ratings[b] -= 100 * (rate - 0.5)
    return ratings


@lesson.exercise(
    cases=_rating_cases,
    generate=_any_results,
    count=12,
    mistake=_after_one_round,
    judge=_judge_ratings,
)
def find_ratings(results: Results) -> dict[str, float]:
    """Ratings with a mean of 1500, by which each player should win as much as it really did."""
    ratings = {name: 1500.0 for pair in results for name in pair}
    for _ in range(2000):
        surprise = dict.fromkeys(ratings, 0.0)
        for (a, b), rate in results.items():
            expected = 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400))
            surprise[a] += rate - expected
            surprise[b] -= rate - expected
        ratings = {name: ratings[name] + 100 * surprise[name] for name in ratings}
    return ratings


# The strategy


def _position(rows: str, rack: str, scores: tuple[int, int], scoreless: int = 0) -> cw.Position:
    board = cw.Board(small_game.rules(), rows=rows.split())
    return cw.Position(board, rack, scores=scores, scoreless_turns=scoreless)


@cache
def _one_great_play() -> cw.Position:
    """One play scores 43, and no other more than 5."""
    return _position("..EAT ....A ..sAX ...B. .....", "EST", (43, 49))


def _positions() -> Iterator[Case]:
    yield (_position("..... ..... ..... ..... .....", "AAE", (0, 0)),)  # no play: exchange
    yield (_position("..... .TEE. .EX.. .S... ATE..", "AAS", (33, 36)),)  # too few to exchange
    yield (_position("..... ..TAB AtE.E TAX.. E.TEA", "S", (61, 45)),)  # no play, and no bag
    yield (_one_great_play(),)
    yield from ((each,) for each in _last_chances()[:2])
    # Close enough to be worth a race. A level game would get one that is slow if not compiled.
    yield (_position("..... ..... ..... ..... .....", "ABT", (0, 35)),)


def _wins_at_once(state: player.State) -> list[player.Move]:
    rows = player.all_moves(state.grid, state.rack, state.rules).tolist()
    outs = (move for move in map(player.Move._make, rows) if not move.kept)
    return [move for move in outs if player.after(state, move).lead < 0]


def _throws_the_game_away(position: cw.Position, move: Move) -> str:
    """The play that wins at once, if this move lets the opponent do that instead."""
    state = player.deal(position, random.Random(0))
    if position.bag_size or not (wins := _wins_at_once(state)):
        return ""
    board, points, kept = position.board.place(move), 0, position.rack
    if isinstance(move, cw.Play):
        points, kept = move.score, move.leave
    lead = state.lead + points
    theirs = player.State(state.rules, player.grid_of(board), state.other_rack, kept, "", -lead)
    if _wins_at_once(theirs) if kept else lead + 2 * state.rules.tiles.value(theirs.rack) <= 0:
        return str(player.as_played(wins[0], state.grid, state.rack, position.board))
    return ""


@cache
def _last_chances() -> list[cw.Position]:
    """Endgames that going out wins, and the top score loses."""
    return [
        _position(".SEAT .E... TAB.. AT... X....", "AE", (50, 58)),
        _position("BEE.. ..ATE ..SAX ..T.. .....", "AT?", (50, 73)),
        _position("aT.A. TA.X. .BEET .S..E ....A", "ES", (50, 55)),
        _position("..... AS... .ABET AXE.. ..TEA", "ET", (50, 57)),
        _position(".S... .E... SAt.. ATE.. X.ATE", "AT", (50, 62)),
    ]


def _any_position(draw: Draw) -> Case:
    """Most are as good as decided, since a close one takes a strategy seconds if not compiled."""
    if draw.chance(0.5):
        return (draw.one_of(_last_chances()),)
    return (small_game.position(draw, 1).with_scores(draw.one_of([(300, 50), (50, 300)])),)


class _Turn(NamedTuple):
    """One call of a strategy."""

    move: Any
    deals: list[tuple[str, str]]  # the hidden tiles of each rollout
    borrowed_leaves: bool  # whether it judged moves by the values of another game


def _turn(strategy: Function, position: cw.Position) -> _Turn:
    scrabbles = weighing.beside(strategy, "learned")(weighing.with_values(position).rules, "leaves")
    deals, borrowed = [], list[player.Values]()

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name in ("rollout", "candidates", "best_by_equity"):
            state, *rest = arguments(frame)
            borrowed.extend(each for each in rest if isinstance(each, dict) and each == scrabbles)
            if frame.f_code.co_name == "rollout":
                deals.append((state.other_rack, state.bag))

    with spying(on_event):
        move = strategy(position)
    return _Turn(move, deals, any(borrowed))


def _twice(strategy: Function, position: cw.Position) -> list[_Turn]:
    """Unseeded luck shows in a close game's deals, and in an opening, whose plays have twins."""
    first = _turn(strategy, position)
    is_close = position.bag_size and max(position.scores) - min(position.scores) < _DECIDED
    return [first, _turn(strategy, position) if is_close or not position.board.tiles else first]


def _judge_strategy(turns: list[_Turn], position: cw.Position) -> str:
    first, second = turns
    made, again = (legal_move(turn.move, position) for turn in turns)
    if isinstance(made, str):
        return made
    if isinstance(made, cw.Exchange) and not position.can_exchange:
        return f"exchanged tiles, which is not allowed with only {position.bag_size} in the bag"
    if made != again:
        return f"returned {made}, and then {again} for the same position. Seed any random numbers."
    if second.deals and first.deals != second.deals:
        return "rolled out other deals when it was asked again. Seed any random numbers."
    if first.borrowed_leaves:
        return (
            "used Scrabble's leave values in another game. The notebook's `rules` and `leaves` are "
            'only for Scrabble: ask for learned(position.rules, "leaves").'
        )
    if isinstance(made, cw.Pass) and position.scores == (0, 0):
        return "passed on the first turn. A rack with no play needs an exchange."
    if position == _one_great_play() and getattr(made, "score", 0) < 43:
        return f"returned {made}, but one play here scores 43, and no other more than 5"
    if win := _throws_the_game_away(position, made):
        return f"returned {made}, which does not win. The bag is empty, and {win} wins at once."
    return ""


lesson.part(
    player.strategy,
    cases=_positions,
    generate=_any_position,
    count=6,
    mistake=player.top_move,
    run=_twice,
    judge=_judge_strategy,
)
