"""Lesson 15: the tournament."""

import crossword as cw
from crossword.course.checking.exercise import Lesson, legal_move
from crossword.course.exercises import small_game
from crossword.course.finished import player

lesson = Lesson(15)


def _judge_strategy(move: object, position: cw.Position) -> str:
    return made if isinstance(made := legal_move(move, position), str) else ""


lesson.part(
    player.strategy,
    cases=tuple,
    generate=lambda draw: (small_game.position(draw),),
    count=4,
    mistake=lambda position: None,
    judge=_judge_strategy,
)
