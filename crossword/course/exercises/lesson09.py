"""Lesson 9: other games."""

from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import small_game
from crossword.course.finished import player

lesson = Lesson(9)

lesson.part(player.tile_codes, cases=lambda: [(small_game.rules(),)], mistake=lambda rules: {})
lesson.part(player.tables_for, cases=lambda: [(small_game.rules(),)], mistake=lambda rules: ())
