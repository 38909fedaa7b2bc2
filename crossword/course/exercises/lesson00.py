"""The exercises of lesson 0: first steps with the finished package."""

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson, legal_move
from crossword.course.exercises import material

lesson = Lesson(0)


def _opening_racks() -> list[tuple[str]]:
    return [("AT",), ("OX",), ("VV",), ("QUIZ",), ("JUMBLE",), ("BCDFGVW",), ("LETTERS",)]


def _none_for_no_play(rack: str) -> int | None:
    play = cw.best_play(cw.Board(), rack)
    return play.score if play else None


@lesson.exercise(
    cases=_opening_racks,
    mistake=_none_for_no_play,
    generate=lambda draw: (material.rack(draw, 1, 4),),
    count=30,
)
def opening_points(rack: str) -> int:
    """The top score for this rack on an empty board, or 0 if it has no play."""
    play = cw.best_play(cw.Board(), rack)
    if play is None:
        return 0
    return play.score


def _bingo_cases() -> list[tuple[cw.Board, str]]:
    empty = cw.Board()
    vision = empty.place("8D VISION")
    return [
        (empty, "BCDFGVW"),
        (vision, "ERVVWWY"),
        (empty, "JUKEBOX"),
        (vision, "CEGLNOO"),
        (vision, "EELRSTT"),
        (material.board_with("8G FOR", "I7 ERA"), "X"),
        (material.board_with("8D QUIET"), "ZEST"),  # a high score, from too few tiles
        (cw.Board("wwf").place("8H AT"), "AEILNRT"),  # bingos for less than 50
    ]


def _long_words(board: cw.Board, rack: str) -> list[cw.Play]:
    return [play for play in cw.all_plays(board, rack) if len(play.word) >= 7]


def _nearly_a_bingo(draw: Draw) -> Case:
    rack = draw.one_of(("JUKEBOX", "QUICKLY", "HAUNTED", "WAXWORK"))[: draw.number(6, 7)]
    return material.board(draw, 0, 1, material.RULES), rack


@lesson.exercise(
    cases=_bingo_cases, mistake=_long_words, generate=_nearly_a_bingo, count=12, key=list
)
def every_bingo(board: cw.Board, rack: str) -> list[cw.Play]:
    """The plays that place all seven tiles of the rack, best first."""
    bingos = []
    for play in cw.all_plays(board, rack):
        if play.tiles_placed == 7:
            bingos.append(play)
    return bingos


def _blank_positions() -> list[tuple[cw.Position]]:
    empty = cw.Board()
    vision = empty.place("8D VISION")
    cases = [(empty, "OX"), (empty, "FOX?"), (empty, "X?"), (vision, "?"), (vision, "EELRTT?")]
    cases.append((empty.place("8F QUiZ"), "AEMRST?"))  # a blank on the board may be played through
    cases += [(empty, "X??"), (empty, "FOX??")]  # keeping one blank of two is not enough
    return [(cw.Position(board, rack),) for board, rack in cases]


def _judge_hoarder(move: object, position: cw.Position) -> str:
    """Any legal play will do that places no blank and scores as much as the solution's."""
    made = legal_move(move, position)
    if isinstance(made, str):
        return made
    if isinstance(made, cw.Play) and any(map(str.islower, made.placed.values())):
        return f"returned {made}, which places a blank"
    right = blank_hoarder(position)
    if not isinstance(right, cw.Play):
        return "" if isinstance(made, cw.Pass) else f'returned {made}, but should return "pass"'
    if made.score != right.score:
        return f"returned {made} for {made.score}, but {right} scores {right.score}"
    return ""


@lesson.exercise(
    cases=_blank_positions,
    mistake=lambda position: cw.greedy(position),
    generate=lambda draw: (material.position(draw, blanks=2),),
    count=30,
    judge=_judge_hoarder,
)
def blank_hoarder(position: cw.Position) -> cw.Play | str:
    """The top-scoring play that places no blank, or "pass" if there is none."""
    play = cw.best_play(position.board, position.rack.replace("?", ""))
    if play is None:
        return "pass"
    return play
