"""Lesson 4: scoring."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import SEARCH, Function, Lesson
from crossword.course.examples import lesson_board, notebook_board
from crossword.course.exercises import material
from crossword.course.exercises.scorers import SCORERS
from crossword.display.html import Html

lesson = Lesson(4)


def _only_the_example(points: Function) -> None:
    assert points("8H CAT", "9I HA") == 20


@lesson.exercise(
    mistake=_only_the_example,
    forbidden=(*SEARCH, "core.scoring.word_points.", "course.reference.main_word_points."),
    **SCORERS.options(),
)
def points_tests(points: Function) -> None:
    """Fail an assert if this version of `points` is wrong."""
    assert points("8H RETAINS") == 66
    assert points("8H oX") == 16
    assert points("8H oX", "8H oXEN") == 10
    assert points("8H QUARTER", "O8 SO") == 57
    assert points("H5 AXES", "5E RETAINS") == 28


def _play(*moves: str, board: cw.Board | None = None) -> cw.Play:
    """The last of these moves, on the board that the others leave."""
    board = board or cw.Board()
    for move in moves[:-1]:
        board = board.place(move)
    play = cw.validate(board, moves[-1])
    assert isinstance(play, cw.Play)
    return play


def _unscored(cases: Iterable[tuple[cw.Play]]) -> list[tuple[cw.Play]]:
    return [(replace(play, score=0),) for (play,) in cases]


def _any_play(draw: Draw) -> tuple[cw.Play]:
    return (material.play(draw, material.board(draw, 0, 3, material.RULES)),)


def _close_up(play: cw.Play) -> Html:
    """The rows of every word that the play makes, and one more on each side."""
    words = cw.score(play.board, play).words
    numbers = [tile.square.row + 1 for word in words for tile in word.tiles]
    first, last = max(1, min(numbers) - 1), min(len(play.board.rows), max(numbers) + 1)
    rules = play.board.rules
    caption = f"Under the {rules.name} rules, where a bingo earns {rules.bingo}"
    picture = play.board.show(play, rows=range(first, last + 1), caption=caption)
    return Html(picture.markup, f"{caption}\n{picture}")


def _main_word_cases() -> Iterator[tuple[cw.Play]]:
    yield (_play("8H BE"),)
    yield (_play("8G JOINS"),)
    yield (_play("8D JOINS"),)
    yield (_play("H4 jOINS"),)
    yield (_play("8G FOR", "8G FORE"),)
    yield (_play("8H OOzE", "8G BOOzE"),)
    yield (_play("8D JOINS", "D8 JAY"),)
    yield (_play("8H CAT", "I7 MAZE"),)
    yield (_play("2C BACKBENCH", board=lesson_board()),)
    yield (_play("8D BACKBENCH", board=notebook_board()),)


def _reuses_premiums(play: cw.Play) -> int:
    rules, total, multiplier = play.board.rules, 0, 1
    for square, tile in zip(play.squares, play.tiles, strict=True):
        total += rules.tiles.values[tile] * rules.layout.premiums[square].letter
        multiplier *= rules.layout.premiums[square].word
    return total * multiplier


lesson.part(
    reference.main_word_points,
    cases=lambda: _unscored(_main_word_cases()),
    mistake=_reuses_premiums,
    generate=_any_play,
    picture=_close_up,
)


def _cross_word_cases() -> Iterator[tuple[cw.Play]]:
    yield (_play("8H CAT", "9I HA"),)
    yield (_play("8H CAT"),)
    yield (_play("8H CAT", "K8 SO"),)
    yield (_play("8H CAT", "I7 MAZE"),)
    yield (_play("8H CAT", "G8 sO"),)
    yield (_play("2C BACKBENCH", board=lesson_board()),)
    yield (_play("8D BACKBENCH", board=notebook_board()),)


lesson.part(
    reference.cross_plays,
    cases=lambda: _unscored(_cross_word_cases()),
    mistake=lambda play: [
        replace(cross, start=next(iter(cross.placed))) for cross in reference.cross_plays(play)
    ],
    generate=_any_play,
    key=material.as_written,
    picture=_close_up,
)


def _scoring_cases() -> list[tuple[cw.Play]]:
    bingos = [_play("8H RETAINS"), _play("8H RETAINS", board=cw.Board("wwf"))]
    bingos += [_play("8H AT", "8F STATION"), _play("8H AT", "H7 PAINTERS")]
    return _unscored([*_cross_word_cases(), *_main_word_cases(), *((play,) for play in bingos)])


lesson.part(
    reference.play_points,
    cases=_scoring_cases,
    mistake=lambda play: (
        reference.play_points(play) + 50 * (len(play.tiles) == 7 > play.tiles_placed)
    ),
    generate=_any_play,
    picture=_close_up,
)


def _best_play_cases() -> list[Case]:
    cat = material.board_with("8H CAT")
    cases = [
        (cat, "S"),
        (cat, "AH"),
        (cw.Board(), "Q"),
        (cw.Board(), "??"),
        (lesson_board(), "ABCEHKN"),
    ]
    return [(board, rack, cw.Lexicon.load()) for board, rack in cases]


def _judge_best(play: object, board: cw.Board, rack: str, lexicon: cw.Lexicon) -> str:
    return material.fault_in_choice(play, reference.find_plays(board, rack, lexicon), None)


lesson.part(
    reference.best_play,
    cases=_best_play_cases,
    mistake=lambda *case: max(
        reference.find_plays(*case), key=reference.main_word_points, default=None
    ),
    generate=lambda draw: (
        material.board(draw),
        material.rack(draw, 1, 3, blanks=0),
        cw.Lexicon.load(),
    ),
    count=40,
    judge=_judge_best,
    picture=lambda board, *_: material.close_up(board),
)


def _judge_board(board: cw.Board, play: cw.Play) -> str:
    right = reference.make_play(play)
    if not isinstance(board, cw.Board):
        return f"returned {describe(board)}, but should return a cw.Board"
    if board.rules != right.rules:
        return f"returned a {board.rules.name} board, but the play was on a {right.rules.name} one"
    wrong = [square for square in right.premiums if board[square] != right[square]]
    return "\n".join(f"put {board[s]!r} on {s}, which should hold {right[s]!r}" for s in wrong[:3])


lesson.part(
    reference.make_play,
    cases=lambda: _unscored(_main_word_cases()),
    mistake=lambda play: cw.Board(rows=reference.make_play(play).rows),
    generate=_any_play,
    count=50,
    judge=_judge_board,
    picture=_close_up,
    forbidden=("core.board.Board.place.",),
)
