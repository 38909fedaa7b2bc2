"""Checking a `strategy` from lesson 12 on: it searches an endgame, and simulates before that."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from types import FrameType
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Function, legal_move
from crossword.course.exercises import small_endgames, small_game
from crossword.course.finished.player import candidates
from crossword.course.spying import arguments, spying

_PLENTY = 100  # as a strategy's budget, for a small endgame
_FEW = 40
_WATCHED = ("endgame_move", "rollout", "likely_leaves", "deal_holding", "with_board")


class Thought(NamedTuple):
    """A strategy's move, and what each of the parts that it used was given and gave back."""

    move: Any
    given: dict[str, list[list[Any]]]
    results: dict[str, list[Any]]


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
        return Thought(strategy(position, budget), given, results)


def is_close(position: cw.Position) -> bool:
    """Are the scores close, and two moves so near in equity that any margin keeps both?"""
    state = small_endgames.state_of(position)
    return abs(state.lead) <= 12 and len(candidates(state, {}, 2, 1)) == 2


@cache
def close_calls() -> list[cw.Position]:
    """Positions with tiles in the bag that are worth simulating, the emptiest bag first."""
    turns = (turn for seed in range(20) for turn in small_game.game(seed).turns)
    found = (turn.position for turn in turns if turn.position.bag_size)
    return sorted(filter(is_close, found), key=lambda position: position.bag_size)


def cases() -> Iterator[Case]:
    """Endgames that equity gets wrong, and close calls from before the endgame."""
    yield small_endgames.tricky()[0], _PLENTY
    yield close_calls()[0], _FEW
    yield close_calls()[-1], _FEW
    for position in small_endgames.tricky()[1:3]:
        yield position, _PLENTY


def generate(draw: Draw) -> Case:
    """An endgame, or any position before that."""
    if draw.chance(0.5):
        return small_game.position(draw, 1), _FEW
    return small_endgames.endgame(draw), _PLENTY


def fault_in(thought: Thought, position: cw.Position, budget: int) -> str:
    """What is wrong with a strategy's move, or with how it came to it."""
    if isinstance(move := legal_move(thought.move, position), str):
        return move
    if not position.bag_size:
        return small_endgames.fault_in_choice(str(move), small_endgames.state_of(position))
    if thought.given["endgame_move"]:
        return "called endgame_move with tiles in the bag, when the other rack is only a guess"
    if is_close(position) and not thought.given["rollout"]:
        return "made no rollout, though the bag has tiles and two moves are close"
    return ""
