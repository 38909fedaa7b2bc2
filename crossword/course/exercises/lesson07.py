"""Lesson 7: word graphs."""

from functools import cache
from typing import Any

import crossword as cw
from crossword.course import reference
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material, small_game
from crossword.course.finished import player
from crossword.course.finished.player import Node, make_dawg
from crossword.course.reference import find_plays, play_points

lesson = Lesson(7)


def _words_in(node: Any, start: str = "") -> list[str]:
    return [
        word
        for letter, child in node.items()
        for word in ([start] if letter == "$" else _words_in(child, start + letter))
    ]


for _part in player.make_trie, player.make_dawg:
    lesson.part(
        _part,
        cases=lambda: [(["AT"],), (["AT", "ATE"],)],
        generate=lambda draw: (material.words(draw, 1),),
        mistake=lambda words: {},
        key=lambda graph: sorted(_words_in(graph)),
    )


@lesson.given
@cache
def word_graph(rules: cw.Rules) -> Node:
    """The graph of a game's words. It takes a few seconds, so it is made once."""
    return make_dawg(sorted(rules.lexicon.words))


def graph_plays(board: cw.Board, rack: str) -> list[cw.Play]:
    """Every play on the board, each once."""
    word_graph(board.rules)
    return find_plays(board, rack, board.rules.lexicon)


lesson.part(
    graph_plays,
    cases=tuple,
    generate=lambda draw: ((p := small_game.position(draw)).board, p.rack),
    count=10,
    mistake=lambda board, rack: [],
    key=material.as_written,
)


def top_move(position: cw.Position) -> cw.Play | str:
    """The play with the most points, or "pass" if there is no play."""
    return max(graph_plays(position.board, position.rack), key=play_points, default="pass")


def judge_top_move(move: object, position: cw.Position) -> str:
    """What is wrong with a choice of the top-scoring play."""
    plays = reference.find_plays(position.board, position.rack, position.rules.lexicon)
    return material.fault_in_choice(move, plays, "pass")


lesson.part(
    top_move,
    cases=tuple,
    generate=lambda draw: (small_game.position(draw),),
    count=10,
    mistake=lambda position: "pass",
    judge=judge_top_move,
)
