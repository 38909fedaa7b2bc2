"""Lesson 11: simulation."""

import math
import statistics
from collections.abc import Iterator
from functools import cache
from typing import Any

import crossword as cw
from crossword.core.moves import Move
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Lesson
from crossword.course.examples import lesson_game

lesson = Lesson(11)

_SIMULATOR = ("analysis.simulation.",)


@cache
def _positions() -> list[cw.Position]:
    """Those of the lesson's game that have enough in the bag for no rollout to end the game."""
    return [turn.position for turn in lesson_game("corner").turns if turn.position.bag_size > 21]


def _position_and_play(draw: Draw) -> tuple[cw.Position, str]:
    position = draw.one_of(_positions())
    return position, str(draw.one_of(cw.all_plays(position.board, position.rack)[:20]))


def _opening(rack: str, *plays: str) -> cw.Position:
    board = cw.Board()
    for play in plays:
        board = board.place(play)
    return cw.Position(board, rack)


def _holding_cases() -> Iterator[tuple[cw.Position, str]]:
    for tile in "Q?SE":
        yield _opening("ACHILNO"), tile
    yield _opening("AEIQRSU"), "Q"
    yield _opening("ACHILNO", "8E JUBES"), "S"


@lesson.exercise(
    cases=_holding_cases,
    mistake=lambda position, tile: 7 * position.unseen.count(tile) / len(position.unseen),
    generate=lambda draw: (draw.one_of(_positions()), draw.one_of("ES?QAUZIT")),
    tolerance=10**-3,
    picture=lambda position, tile: position.rules.tiles.draw(position.rack),
)
def opponent_holds(position: cw.Position, tile: str) -> float:
    """The chance that the opponent's seven tiles include at least one of these."""
    unseen = len(position.unseen)
    others = unseen - position.unseen.count(tile)
    return 1 - math.comb(others, 7) / math.comb(unseen, 7)


def _rollout_cases() -> Iterator[Case]:
    yield _opening("AEGRTVV"), "8D GRAVE", 0
    yield _opening("AEGRTVV"), "8D GRAVE", 1
    for move in ("C9 CHINOS", "A11 CHIEL"):
        yield _positions()[8], move, 1


def _scores_alone(position: cw.Position, move: str, seed: int) -> tuple[float, Move]:
    future = cw.Game.from_position(position, seed=seed).play(move)
    reply = cw.equity(future.position)
    follow_up = cw.equity(future.play(reply).position)
    return future.turns[0].score - reply.score + follow_up.score, reply


def _judge_rollout(answer: Any, position: cw.Position, move: str, seed: int) -> str:
    if not isinstance(answer, tuple | list) or len(answer) != 2 or isinstance(answer[0], Move):
        return f"returned {describe(answer)}, but should return a pair: the gain, then the reply"
    (gain, reply), (right_gain, right_reply) = answer, rollout(position, move, seed)
    if not isinstance(reply, Move):
        return f"gave the reply as {describe(reply)}, but it should be the move from cw.equity"
    if str(reply) != str(right_reply):
        return f"gave the reply {reply}\nbut on this deal cw.equity replies {right_reply}"
    if not math.isclose(gain, right_gain, abs_tol=10**-3):
        said = f"gave the right reply, and a gain of {float(gain):g}"
        return f"{said}\nbut the gain should be {right_gain:g}"
    return ""


# A move's equity may be None, but never in a move that `cw.equity` returns.
# mypy: disable-error-code="operator"


@lesson.exercise(
    cases=_rollout_cases,
    mistake=_scores_alone,
    generate=lambda draw: (*_position_and_play(draw), draw.number(0, 399)),
    count=40,
    judge=_judge_rollout,
    forbidden=_SIMULATOR,
)
def rollout(position: cw.Position, move: str, seed: int) -> tuple[float, Move]:
    """The gain from a move on one deal, and the opponent's reply."""
    future = cw.Game.from_position(position, seed=seed).play(move)
    reply = cw.equity(future.position)
    follow_up = cw.equity(future.play(reply).position)
    return future.turns[0].score - reply.equity + follow_up.equity, reply


def chance_at(position: cw.Position, lead: int) -> float:
    """The lesson's helper: the mover's winning chance, if the lead were this."""
    return cw.win_chance(cw.Position(position.board, position.rack, scores=(lead, 0)))


def _gamble_cases() -> Iterator[tuple[cw.Position, dict[str, list[int]]]]:
    for lead, options in (
        (0, {"small": [10], "large": [30]}),
        (-150, {"safe": [0], "wild": [-90, 80]}),
        (150, {"safe": [0], "wild": [-80, 90]}),
        (-150, {"safe": [0], "wild": [-200, 10]}),
        (0, {"steady": [20, 20, 20], "good": [50], "long shot": [-20, -20, 220]}),
    ):
        yield cw.Position(cw.Board(), "ACHILNO", scores=(200 + lead, 200)), options


def _lead_and_options(draw: Draw) -> Case:
    start, scores = draw.one_of(_positions()), (50 * draw.number(1, 7), 200)

    def gains() -> list[int]:
        return draw.some(lambda: draw.one_of((0, 10, -10, 30, -30, 80, -80, 150, -150)), 1, 4)

    options = dict(zip("ABC", draw.some(gains, 2, 3), strict=False))
    return cw.Position(start.board, start.rack, scores=scores), options


def _judge_gamble(name: str, position: cw.Position, options: dict[str, list[int]]) -> str:
    """Any of the options that tie will do."""
    lead, best = position.scores[0] - position.scores[1], best_gamble(position, options)
    if not isinstance(name, str) or name not in options:
        return f"returned {describe(name)}\nbut should return {best!r}"
    chance, most = (
        statistics.mean(chance_at(position, lead + gain) for gain in options[each])
        for each in (name, best)
    )
    if math.isclose(chance, most):
        return ""
    return f"returned {name!r}, which wins {chance:.2%} of games\nbut {best!r} wins {most:.2%}"


@lesson.exercise(
    cases=_gamble_cases,
    generate=_lead_and_options,
    judge=_judge_gamble,
    mistake=lambda position, options: max(options, key=lambda name: statistics.mean(options[name])),
    picture=lambda position, options: position.rules.tiles.draw(position.rack),
)
def best_gamble(position: cw.Position, options: dict[str, list[int]]) -> str:
    """The name of the option with the best chance of winning."""
    lead = position.scores[0] - position.scores[1]

    def chance(name: str) -> float:
        return statistics.mean(chance_at(position, lead + gain) for gain in options[name])

    return max(options, key=chance)


def standard_error(sample: list[float]) -> float:
    """The lesson's helper: the typical error in the mean of this sample."""
    return statistics.stdev(sample) / math.sqrt(len(sample))


def _survivor_cases() -> Iterator[tuple[dict[str, list[float]]]]:
    yield ({"A": [10, 50, 90]},)
    yield ({"A": [10, 50, 90], "B": [5, 44, 86], "C": [40, 10, 70]},)
    yield ({"A": [5, 44, 86], "B": [10, 50, 90]},)
    yield ({"A": [10, 50, 90], "B": [10, 50, 90]},)
    yield ({"A": [30, 30, 30, 30], "B": [29, 29, 29, 25], "C": [28, 28, 28, 24]},)
    yield ({"A": [0, 9, 1, 2], "B": [20, 61, 35, 48], "C": [70, 10, 30, 50], "D": [9, 52, 25, 36]},)


def _survivors_unpaired(results: dict[str, list[float]]) -> list[str]:
    leader = max(results.values(), key=statistics.mean)
    return [
        name
        for name, gains in results.items()
        if statistics.mean(leader) - statistics.mean(gains)
        <= 2.5 * math.hypot(standard_error(leader), standard_error(gains))
    ]


def _gains_on_shared_deals(draw: Draw) -> Case:
    luck = draw.some(lambda: 10 * draw.number(0, 9), 3, 5)

    def gains() -> list[float]:
        skill = draw.number(0, 9)
        return [shared + skill + draw.number(0, 9) for shared in luck]

    results = draw.some(gains, 2, 4)
    leader = max(results, key=sum)
    while any(_is_too_close_to_call(leader, other) for other in results if other is not leader):
        leader[0] += 1
    return (dict(zip("ABCD", results, strict=False)),)


def _is_too_close_to_call(leader: list[float], other: list[float]) -> bool:
    """Would a tie for the lead, or a rounding error, decide the answer?"""
    behind = [best - gain for best, gain in zip(leader, other, strict=True)]
    return not sum(behind) or math.isclose(statistics.mean(behind), 2.5 * standard_error(behind))


@lesson.exercise(
    cases=_survivor_cases,
    mistake=_survivors_unpaired,
    generate=_gains_on_shared_deals,
    key=sorted,
    forbidden=_SIMULATOR,
)
def survivors(results: dict[str, list[float]]) -> list[str]:
    """The candidates that are at most 2.5 standard errors behind the leader, deal for deal."""
    leader = max(results.values(), key=statistics.mean)
    kept = []
    for name, gains in results.items():
        behind = [best - gain for best, gain in zip(leader, gains, strict=True)]
        if statistics.mean(behind) <= 2.5 * standard_error(behind):
            kept.append(name)
    return kept
