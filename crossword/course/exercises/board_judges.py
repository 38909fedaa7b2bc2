"""Cases and judges for the parts that describe a board by features, and add up its worth."""

import math
import random
from collections.abc import Iterator, Mapping
from functools import cache
from numbers import Real
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function
from crossword.course.checking.watch import Watch
from crossword.course.exercises import material, small_game, weighing
from crossword.course.finished import player
from crossword.course.finished.player import (
    Move,
    State,
    Values,
    candidates,
    deal,
    in_order,
)
from crossword.display.html import Html, beside

_MOST_WORK = 0.03  # for one board's features, as a share of the limits for one case


def _state(draw: Draw, least: int = 0) -> State:
    return deal(small_game.position(draw, least), random.Random(0))


def any_choice(draw: Draw) -> tuple[State, dict[Move, float]]:
    """A small state, and two or three of its moves with their equities."""
    state = _state(draw, 6)
    moves = candidates(state, small_game.LEAVES, draw.number(2, 3), 100)
    return state, {move: float(equity) for move, equity in moves.items()}


def picture(state: State, *_: object) -> cw.Board:
    """The state's board."""
    return weighing.board_of(state)


@cache
def _three_words() -> cw.Rules:
    return cw.Rules.load(words=cw.Lexicon(["ape", "apes", "pea"]))


def _with_only(play: str) -> State:
    return deal(cw.Position(cw.Board(_three_words()).place(play), "DGIOUVV"), random.Random(0))


def _quiet_twin(state: State) -> State | None:
    """For a board on which APES would reach a triple-word square, one that offers nothing."""
    if state.rules != _three_words():
        return None
    return _with_only("E6 PEA" if state.grid.any(1).sum() > 1 else "6E PEA")


def any_board(draw: Draw) -> Case:
    """A small game, or a full-size board on which one word is near a triple-word square."""
    if draw.chance(0.5):
        return (_state(draw),)
    starts = "8L", "H12", "1E", "A5", "15L", "O12", "15E", "O5"
    return (_with_only(f"{draw.one_of(starts)} APE"),)


def board_cases() -> Iterator[Case]:
    """A dangerous board each way, and every turn of a small game."""
    yield from [(_with_only("8L APE"),), (_with_only("H12 APE"),)]
    for turn in small_game.game(0).turns:
        yield (deal(turn.position, random.Random(0)),)


def board_picture(state: State) -> cw.Board | Html:
    """The board, with its quiet twin if it has one."""
    twin = _quiet_twin(state)
    return (
        beside(weighing.board_of(state), weighing.board_of(twin))
        if twin
        else weighing.board_of(state)
    )


def _dealt_again(state: State) -> Iterator[State]:
    """The same unseen tiles, split in other ways, and beside other racks for the last mover."""
    pool, size = in_order(state.rack + state.bag), len(state.rack)
    for tiles in pool, pool[::-1]:
        rack = in_order(tiles[:size])
        yield state._replace(rack=rack, other_rack=rack, bag=tiles[size:])


class _Described(NamedTuple):
    features: Any
    is_unchanged: bool
    again: Any
    work: float
    dealt_again: list[Any]
    twin: Any


def describe_boards(board_features: Function, state: State) -> _Described:
    """The features of a board, and of those that should look the same or different."""
    before, twin, watch = state.grid.copy(), _quiet_twin(state), Watch()
    features = board_features(state)
    is_unchanged = bool((state.grid == before).all())
    again = watch.run(lambda: board_features(state))  # the first call may have had tables to make
    others = [board_features(each) for each in _dealt_again(state)]
    return _Described(
        features, is_unchanged, again, watch.cost, others, twin and board_features(twin)
    )


def fault_in_numbers(found: object) -> str:
    """What is wrong with something that should be a dictionary from names to numbers."""
    if not isinstance(found, Mapping):
        return f"returned {describe(found)}, but should return a dictionary"
    for name, amount in found.items():
        if not isinstance(name, str):
            return f"gave the name {describe(name)}, but only strings can go in my_values.json"
        if not isinstance(amount, Real) or not math.isfinite(amount):
            return f"gave {describe(amount)} for {name!r}, which is not a finite int or float"
    return ""


def judge_features(seen: _Described, state: State) -> str:
    """What is wrong with the features, whichever the reader chose."""
    if fault := fault_in_numbers(seen.features):
        return fault
    features = material.without_zeros(seen.features)
    if not seen.is_unchanged:
        return "changed state.grid, which the rest of the player still needs"
    if material.without_zeros(seen.again) != features:
        return f"returned {describe(features)}\nbut for the same board next time {seen.again}"
    if any(material.without_zeros(each) != features for each in seen.dealt_again):
        return (
            "gave other features when the hidden tiles were dealt again. "
            "Use state.rack + state.bag only as one pool, in any order, and not state.other_rack."
        )
    if seen.work > _MOST_WORK:
        return "does too much work for one board. Learning will call it over 100,000 times."
    if seen.twin is not None and material.without_zeros(seen.twin) == features:
        return (
            f"returned {describe(features)} for both of these boards, in a game whose only words "
            "are APE, APES and PEA.\nOn the first, an S reaches a triple-word square. "
            "The second has no hook, and no such square in reach. Did you look both ways?"
        )
    return ""


def their_best_tile(state: State) -> Values:
    """A mistake: it peeks at the opponent's rack."""
    return {"best tile": max(state.rules.tiles.value(tile) for tile in state.rack)}


class _Weighed(NamedTuple):
    worth: Any
    moves_afterwards: dict[Move, float]
    weights: Values
    features: dict[Move, Values]


def weigh(with_board: Function, state: State, moves: Any, weights: Values) -> _Weighed:
    """The features may have any names, so most of those that turn up are given a weight too."""
    features = {move: weighing.beside(with_board, "features_after")(state, move) for move in moves}
    names = sorted({name for each in features.values() for name in each})
    weights = weights | {name: -1.5 - n for n, name in enumerate(names) if n % 3 != 1}
    return _Weighed(with_board(state, moves, dict(weights)), moves, weights, features)


def judge_worth(seen: _Weighed, state: State, moves: dict[Move, float], _: object) -> str:
    """What is wrong with the moves' worth, by the reader's own features."""
    if not isinstance(seen.worth, Mapping) or seen.worth.keys() != moves.keys():
        return f"returned {describe(seen.worth)}\nbut should return a dictionary of the same moves"
    if seen.moves_afterwards != moves:
        return "changed the dictionary that it was given. Make a new one."
    for move, features in seen.features.items():
        right = moves[move] + sum(seen.weights.get(n, 0) * x for n, x in features.items())
        if not abs(seen.worth[move] - right) < 0.01:
            found = describe(material.without_zeros(features))
            used = {name: seen.weights[name] for name in features if name in seen.weights}
            return (
                f"gave {seen.worth[move]:.2f} for a move with an equity of {moves[move]:g}, but "
                f"should give {right:.2f}.\nThe features after it are {found}"
                f"\nand the check gave them the weights {describe(used)}"
            )
    return ""


def weighing_cases() -> Iterator[Case]:
    """A full-size board, since some features are never found on a small one."""
    position = cw.Position(cw.Board(_three_words()).place("8L APE"), "AEPS")
    state = deal(position, random.Random(0))
    yield state, {move: float(x) for move, x in candidates(state, {}, 4, 100).items()}, {"other": 5}


def with_the_board_as_it_is(state: State, moves: Any, weights: Values) -> dict[Move, float]:
    """A mistake: it describes the board before the move."""
    worth = sum(weights.get(name, 0) * x for name, x in player.board_features(state).items())
    return {move: equity + worth for move, equity in moves.items()}
