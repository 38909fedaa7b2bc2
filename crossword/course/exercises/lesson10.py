"""Lesson 10: leaves."""

import random

import crossword as cw
from crossword.course.checking.exercise import Lesson, legal_move
from crossword.course.exercises import small_game
from crossword.course.finished.player import as_played, best_by_equity, deal, learned

lesson = Lesson(10)


def strategy(position: cw.Position) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    state = deal(position, random.Random(0))
    move, _ = best_by_equity(state, learned(position.rules, "leaves"))
    return as_played(move, state.grid, state.rack, position.board)


def _judge_strategy(move: object, position: cw.Position) -> str:
    return made if isinstance(made := legal_move(move, position), str) else ""


lesson.part(
    strategy,
    cases=tuple,
    generate=lambda draw: (small_game.position(draw),),
    count=10,
    mistake=lambda position: None,
    judge=_judge_strategy,
)
