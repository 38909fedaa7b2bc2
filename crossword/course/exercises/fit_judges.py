"""Cases and judges for the parts that learn the weights: the labels, and the fit to them."""

import copy
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function
from crossword.course.exercises import board_judges
from crossword.course.exercises.call_log import Call, calls_of
from crossword.course.finished import player
from crossword.course.finished.player import (
    Move,
    State,
    Values,
    in_order,
)

Turns = list[tuple[list[Values], list[float]]]

_DEALS = 3
_NEAR = 0.05  # for a weight: gradient descent never quite arrives


def label_three_times(
    board_labels: Function, state: State, moves: Any, leaves: Values, chance: random.Random
) -> list[tuple[Any, list[Call]]]:
    """Twice with the same random numbers, and then with the next ones."""
    tries = []
    for each in copy.deepcopy(chance), chance, chance:
        with calls_of("rollout") as calls:
            tries.append((board_labels(state, moves, leaves, each), calls))
    return tries


def _fault_in_deal(dealt: State, state: State) -> str:
    if Counter(dealt.other_rack + dealt.bag) != Counter(state.other_rack + state.bag):
        return "does not have the same hidden tiles as the state"
    if len(dealt.other_rack) != len(state.other_rack):
        return f"gives the opponent {len(dealt.other_rack)} tiles"
    if dealt.other_rack != in_order(dealt.other_rack):
        return f"has the rack {dealt.other_rack!r}, which is not in order, so its leaves are wrong"
    if (dealt.rack, dealt.lead) != (state.rack, state.lead):
        return "changes your own rack or your lead"
    return ""


def _fault_in_labels(
    labels: Any, calls: list[Call], state: State, moves: dict[Move, float], leaves: Values
) -> str:
    if not isinstance(labels, list | tuple) and not hasattr(labels, "tolist"):
        return f"returned {describe(labels)}, but should return a list"
    if len(labels) != len(moves):
        return f"returned {len(labels)} labels for {len(moves)} moves"
    deals, leads = defaultdict(list), defaultdict(list)
    for (dealt, move, used, *_), (lead, _) in calls:
        if fault := _fault_in_deal(dealt, state):
            return f"rolled out a deal that {fault}"
        if used != leaves:
            return "did not pass `leaves` to rollout"
        deals[move].append((dealt.other_rack, dealt.bag))
        leads[move].append(lead)
    if any(len(deals[move]) != _DEALS for move in moves):
        return f"should call rollout {_DEALS} times for each move"
    if len({tuple(sorted(deals[move])) for move in moves}) > 1:
        return "gave the moves different deals, so luck will pass for a difference between them"
    for label, (move, equity) in zip(labels, moves.items(), strict=True):
        if not abs(label - (right := statistics.mean(leads[move]) - equity)) < 0.01:
            return (
                f"gave the label {label:.2f} to a move with an equity of {equity:g}, whose "
                f"rollouts ended at {describe(leads[move])}. It should be {right:.2f}."
            )
    return ""


def judge_labels(
    tries: list[tuple[Any, list[Call]]], state: State, moves: Any, leaves: Values, _: object
) -> str:
    """What is wrong with the labels, or with the deals behind them."""
    for labels, calls in tries:
        if fault := _fault_in_labels(labels, calls, state, moves, leaves):
            return fault
    first, same, later = ({call.arguments[0][3:5] for call in calls} for _, calls in tries)
    if first != same:
        return "made other deals from the same `chance`. Take every random number from that."
    if len(first) == len(later) == 1 or len({rack for rack, _ in first | later}) == 1:
        return "should shuffle the opponent's rack and the bag together, afresh for each deal"
    return ""


def with_a_deal_each(state: State, moves: Any, leaves: Values, chance: random.Random) -> Any:
    """A mistake: the moves do not share their luck."""
    return [player.board_labels(state, {m: moves[m]}, leaves, chance)[0] for m in moves]


def fit_cases() -> Iterator[Case]:
    """The lesson's toy, and turns whose features are alike or missing."""
    lucky = [([{}, {"open": 1}], [-40, -43]), ([{"open": 2}, {"open": 3}], [54, 51])]
    yield from [(lucky[:1], 0.001), (lucky, 0.001), (lucky, 2)]
    together = [{"open": 1, "hook": 1}, {"open": 2, "hook": 1}, {}]
    yield [(together, [19, 16, 20]), ([{"same": 1}, {"same": 1}], [9, 5]), ([{}], [70])], 0.1


def any_turns(draw: Draw) -> Case:
    """Labels made from known weights, with much luck in each turn and a little in each move."""
    weights = {name: draw.number(0, 8) - 6 for name in ("open", "hook", "room")}

    def turn() -> tuple[list[Values], list[float]]:
        def features() -> Values:
            return {name: amount for name in weights if (amount := draw.number(0, 4) / 2)}

        moves, luck = draw.some(features, 2, 4), draw.number(0, 200) - 100
        worth = (sum(weights[name] * amount for name, amount in each.items()) for each in moves)
        return moves, [luck + each + draw.number(0, 2) for each in worth]

    return draw.some(turn, 2, 6), draw.one_of((0.5, 2, 10))


def fit_and_turns(fit_board: Function, turns: Turns, penalty: float) -> tuple[Any, Turns]:
    """The weights, and the turns as the fit left them."""
    return fit_board(turns, penalty), turns


def with_the_luck_left_in(turns: Turns, penalty: float) -> Values:
    """A move and its negative have a mean of 0, so our own fit then takes nothing off."""
    mirrored: Turns = [
        ([features, {name: -x for name, x in features.items()}], [label, -label])
        for moves, labels in turns
        for features, label in zip(moves, labels, strict=True)
    ]
    return player.fit_board(mirrored, 2 * penalty)


def _are_near(mine: Values, right: Values) -> bool:
    return all(abs(mine.get(n, 0) - right.get(n, 0)) <= _NEAR for n in {*mine, *right})


def judge_fit(result: tuple[Any, Turns], turns: Turns, penalty: float) -> str:
    """What is wrong with the weights, and the likely reason."""
    (weights, afterwards), right = result, player.fit_board(turns, penalty)
    if fault := board_judges.fault_in_numbers(weights):
        return fault
    if afterwards != turns:
        return "changed the turns that it was given, and the lesson fits to them more than once"
    if _are_near(weights, right):
        return ""
    mine, best = ({n: round(float(x), 2) for n, x in each.items()} for each in (weights, right))
    said = f"returned {describe(mine)}\nbut the best weights are {describe(best)}"
    if _are_near(weights, with_the_luck_left_in(turns, penalty)):
        return f"{said}\nYours explain each turn's luck too. Take off each turn's mean first."
    if _are_near(weights, player.fit_board(turns, 1e-6)):
        return f"{said}\nYours are the best with no penalty."
    return f"{said}\nDoes each feature have its own mean taken off, turn by turn? That is axis=0."
