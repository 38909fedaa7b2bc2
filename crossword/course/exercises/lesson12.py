"""Lesson 12: the endgame."""

import random

import crossword as cw
from crossword.course.checking.exercise import Lesson, legal_move
from crossword.course.exercises import small_game
from crossword.course.finished.player import (
    ON_TURN,
    as_played,
    candidates,
    deal,
    endgame_move,
    learned,
    race,
    rollout,
    win_chance,
)

lesson = Lesson(12)


def strategy(position: cw.Position, budget: int = 300) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    chance = random.Random(position.rack + "".join(position.board.rows))
    state, leaves = deal(position, chance), learned(position.rules, "leaves")
    if not state.bag:
        return as_played(endgame_move(state, 10 * budget), state.grid, state.rack, position.board)
    moves, unseen = candidates(state, leaves, 8, 10), len(position.unseen_tiles)
    # My first guess counts for as many deals as there are tiles in the bag.
    starts = {
        move: len(state.bag) * win_chance(state.lead + worth - ON_TURN, unseen)
        for move, worth in moves.items()
    }
    deals = (deal(position, chance) for _ in range(budget))
    move = race(
        starts, deals, budget, lambda dealt, move: win_chance(*rollout(dealt, move, leaves))
    )
    return as_played(move, state.grid, state.rack, position.board)


def _judge_strategy(move: object, position: cw.Position, budget: int) -> str:
    return made if isinstance(made := legal_move(move, position), str) else ""


lesson.part(
    strategy,
    cases=tuple,
    generate=lambda draw: (small_game.position(draw), 20),
    count=10,
    mistake=lambda position, budget: None,
    judge=_judge_strategy,
)
