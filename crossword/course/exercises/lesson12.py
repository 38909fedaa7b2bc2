"""Lesson 12: the endgame."""

from collections.abc import Iterator

import crossword as cw
from crossword.course.exercise import Lesson
from crossword.steps.endgame import Endgame, alpha_beta, final_value, moves

lesson = Lesson(12)

minimax = alpha_beta  # the lesson writes its own, which finds the same values

# The board of the lesson's endgame.
_ROWS = (
    "...............",
    ".............T.",
    "...........B.R.",
    ".pUFF..ABOULIAS",
    ".L.........A.N.",
    "ME..SCRY...Z.Q.",
    "OD..OLIO.G.E...",
    "AGE.WIND.REDIAE",
    ".EH..N..XI.....",
    "RE...KADIS.....",
    "A.PET.I..T.....",
    "PARTIES........",
    "TWO............",
    "O.V..MiNCING...",
    "R.ETHYNE...OVAL",
)


def _board(*plays: str) -> cw.Board:
    board = cw.Board(rows=_ROWS)
    for play in plays:
        board = board.place(play)
    return board


def _picture(state: Endgame, *_: object) -> object:
    return state.board.show(caption=f"The mover holds {state.mine}, and the other {state.theirs}")


def _going_out_cases() -> Iterator[tuple[Endgame]]:
    yield (Endgame(_board("O1 JO", "3N RE"), "U", "U"),)
    yield (Endgame(_board("O1 JO"), "EU", "U"),)
    yield (Endgame(_board("I2 JOB"), "EU", "U"),)
    yield (Endgame(_board("K13 UN", "D3 EF"), "JO", "U"),)


@lesson.exercise(
    cases=_going_out_cases,
    mistake=lambda state: [name for name, _, after in moves(state) if not after.mine],
    key=sorted,
    picture=_picture,
)
def ways_out(state: Endgame) -> list[str]:
    """The names of the moves with which the player on turn goes out."""
    return [name for name, _, after in moves(state) if not after.theirs]


def _line_cases() -> Iterator[tuple[Endgame]]:
    yield (Endgame(_board("O1 JO", "3N RE"), "U", "U"),)
    yield (Endgame(_board("O1 JO", "K13 UN"), "U", "E"),)
    yield (Endgame(_board("O1 JO"), "EU", "U"),)
    yield (Endgame(_board("K12 JUN"), "EU", "O"),)


def _top_score_line(state: Endgame) -> list[str]:
    if final_value(state) is not None:
        return []
    name, _, after = next(moves(state))
    return [name, *_top_score_line(after)]


def _judge_line(line: list[str], state: Endgame) -> str:
    """Any line will do that ends the game, and in which no move gives anything away."""
    if not isinstance(line, list | tuple):
        return f"returned {line!r}, but a line is a list of the moves' names"
    for name in line:
        if final_value(state) is not None:
            return f"returned {line}, but the game is over before {name}"
        legal = {each: (score, after) for each, score, after in moves(state)}
        if name not in legal:
            return f"returned {line}, but {name!r} is not the name of a move at that point"
        (score, after), best = legal[name], minimax(state)
        if (worth := score - minimax(after)) < best:
            return f"returned {line}, but {name} is worth {worth:+} and the best move {best:+}"
        state = after
    return f"returned {line}, which stops before the end" * (final_value(state) is None)


@lesson.exercise(cases=_line_cases, mistake=_top_score_line, judge=_judge_line, picture=_picture)
def best_line(state: Endgame) -> list[str]:
    """The names of the moves from here to the end, when both players are perfect."""
    if final_value(state) is not None:
        return []
    name, _, after = max(moves(state), key=lambda move: move[1] - minimax(move[2]))
    return [name, *best_line(after)]


def _stuck_cases() -> Iterator[tuple[cw.Board, str]]:
    yield _board("O1 JO"), "U"
    yield _board("O1 JO", "K13 UN"), "U"
    yield _board("O1 JO", "K13 UN"), "EU"
    yield cw.Board().place("8H IT"), "QU"
    yield cw.Board().place("8H IT"), "QVV"
    yield cw.Board().place("8H VAV"), "CQS"


@lesson.exercise(
    cases=_stuck_cases,
    mistake=lambda board, rack: {tile for tile in rack if not cw.all_plays(board, tile)},
    key=lambda tiles: sorted(set(tiles)),
)
def stuck_tiles(board: cw.Board, rack: str) -> set[str]:
    """The tiles of this rack that no play uses."""
    used = {tile for play in cw.all_plays(board, rack) for tile in play.placed.values()}
    return set(rack) - used


def _depth_cases() -> Iterator[tuple[Endgame, int]]:
    yield Endgame(_board("O1 JO"), "EU", "U"), 0
    yield Endgame(_board("O1 JO", "3N RE"), "U", "U"), 1
    for depth in (1, 2, 3):
        yield Endgame(_board("O1 JO"), "EU", "U"), depth
    yield Endgame(_board(), "JOU", "EU"), 2


def _depth_tested_first(state: Endgame, depth: int) -> int:
    if depth == 0:
        return 0
    if (value := final_value(state)) is not None:
        return value
    return max(score - _depth_tested_first(after, depth - 1) for _, score, after in moves(state))


@lesson.exercise(cases=_depth_cases, mistake=_depth_tested_first, picture=_picture)
def look_ahead(state: Endgame, depth: int) -> int:
    """The value of a state, if nothing more is scored after `depth` moves."""
    if (value := final_value(state)) is not None:
        return value
    if depth == 0:
        return 0
    return max(score - look_ahead(after, depth - 1) for _, score, after in moves(state))
