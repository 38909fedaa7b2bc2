"""Checking a `strategy` from lesson 12 on: it searches an endgame, and simulates before that."""

from collections import defaultdict
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.attempt import called
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Exercise, Function, legal_move
from crossword.course.exercises import exercises_at, small_endgames, small_game, weighing
from crossword.course.finished.player import Values
from crossword.course.spying import arguments, spying

_PLENTY = 100  # as a strategy's budget, for a small endgame
_FEW = 40
_WATCHED = ("endgame_move", "rollout", "likely_leaves", "deal_holding", "with_board")


class Thought(NamedTuple):
    """A strategy's move, and what each of the parts that it used was given and gave back."""

    move: Any
    given: dict[str, list[list[Any]]]
    results: dict[str, list[Any]]
    simulation: Any  # what lesson 11's check sees, if the bag has tiles
    board_weights: Values  # those that the strategy's own `learned` has


def _simulating() -> Exercise:
    return exercises_at(11)["strategy"]


def watched(strategy: Function, position: cw.Position, budget: int) -> Thought:
    """Run a strategy, and note the parts that it calls."""
    given, results = defaultdict(list), defaultdict(list)

    def on_event(frame: FrameType, event: str, value: Any) -> None:
        if (name := frame.f_code.co_name) in _WATCHED:
            if event == "call":
                given[name].append(arguments(frame))
            elif event == "return":
                results[name].append(value)

    with spying(on_event):
        move = strategy(position, budget)
    simulation = position.bag_size and called(strategy, (position, budget), _simulating().run)
    weights = weighing.beside(strategy, "learned")(position.rules, "board")
    return Thought(move, given, results, simulation, weights)


def cases() -> Iterator[Case]:
    """Endgames that equity gets wrong, and positions that are worth simulating."""
    for position in small_endgames.tricky()[:3]:
        yield position, _PLENTY
    # The small game has no weights for the board, which lesson 11's check does not allow for.
    for seed, budget in (6, 0), (6, 60), (11, _PLENTY):
        yield small_game.game(seed).turns[2].position, budget
    yield weighing.with_values(small_game.game(6).turns[2].position), _FEW


def generate(draw: Draw) -> Case:
    """An endgame, or any position before that."""
    if draw.chance(0.4):
        return small_game.position(draw, 1), _FEW
    return small_endgames.endgame(draw), _PLENTY


def fault_in(thought: Thought, position: cw.Position, budget: int) -> str:
    """What is wrong with a strategy's move, or with how it came to it."""
    if isinstance(move := legal_move(thought.move, position), str):
        return move
    if not position.bag_size:
        if wrong := [each[1] for each in thought.given["endgame_move"] if each[1] != 10 * budget]:
            return f"gave endgame_move a budget of {wrong[0]}, and not ten times its own"
        return small_endgames.fault_in_choice(str(move), small_endgames.state_of(position))
    if thought.given["endgame_move"]:
        return "called endgame_move with tiles in the bag, when the other rack is only a guess"
    if position.rules.name != small_game.rules().name:  # so there are learned values
        leaves = thought.simulation[-1]
        is_wrong = any(each[2] != leaves for each in thought.given["rollout"])
        return "did not give rollout your learned leave values" * is_wrong
    judge = _simulating().judge
    assert judge
    return str(judge(thought.simulation, position, budget))
