"""Lesson 12: the endgame."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from numbers import Real
from statistics import fmean
from typing import Any

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material
from crossword.course.figures.search_work import Step, remembered
from crossword.steps import endgame
from crossword.steps.endgame import Endgame, final_value

lesson = Lesson(12)

moves = remembered(endgame.moves)

_SOLVER = ("analysis.endgame.", "engine.endgame")
_SEARCHES = (*_SOLVER, "steps.endgame.alpha_beta.")

# Few words can be made from these, which keeps the game trees small.
_OPENINGS = ("8H VAV", "8H JEU", "8H IVY", "8H OX", "8H IT")
_TILES = "UVCKQGBAESZ"
_MOST_NODES = 100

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
    caption = f"The mover holds {state.mine}, and the other {state.theirs or 'nothing'}"
    return material.close_up(state.board, caption=caption)


def _small_board_and_racks(draw: Draw, most: int) -> tuple[cw.Board, str, str]:
    """One word and two racks, which between them use no tile more often than the set has it."""
    board = material.board_with(draw.one_of(_OPENINGS))
    left = Counter(board.rules.tiles.full_bag) - Counter(board.tiles.values())

    def tile() -> str:
        taken = draw.one_of([each for each in _TILES if left[each]])
        left[taken] -= 1
        return taken

    mine, theirs = ("".join(sorted(draw.some(tile, 1, most))) for _ in range(2))
    return board, mine, theirs


def _nodes(state: Endgame) -> Iterator[Endgame]:
    yield state
    if final_value(state) is None:
        for _, _, after in moves(state):
            yield from _nodes(after)


def _small_endgame(draw: Draw) -> Endgame:
    """A game that is not over, and loses tiles until plain minimax can solve it at once."""
    state = Endgame(*_small_board_and_racks(draw, 2), passes=int(draw.chance(0.2)))
    while len(state.mine + state.theirs) > 2 and any(islice(_nodes(state), _MOST_NODES, None)):
        if len(state.mine) > len(state.theirs):
            state = state._replace(mine=state.mine[:-1])
        else:
            state = state._replace(theirs=state.theirs[:-1])
    return state


def _going_out_cases() -> Iterator[tuple[Endgame]]:
    yield (Endgame(_board("O1 JO", "3N RE"), "U", "U"),)
    yield (Endgame(_board("O1 JO"), "EU", "U"),)
    yield (Endgame(_board("I2 JOB"), "EU", "U"),)
    yield (Endgame(_board("K13 UN", "D3 EF"), "JO", "U"),)


@lesson.exercise(
    cases=_going_out_cases,
    mistake=lambda state: [name for name, _, after in moves(state) if not after.mine],
    generate=lambda draw: (Endgame(*_small_board_and_racks(draw, 2)),),
    count=60,
    key=sorted,
    picture=_picture,
)
def out_plays(state: Endgame) -> list[str]:
    """The names of the moves with which the player on turn goes out."""
    return [name for name, _, after in moves(state) if not after.theirs]


def _line_cases() -> Iterator[tuple[Endgame]]:
    yield (Endgame(_board("O1 JO", "3N RE"), "U", "U"),)
    yield (Endgame(_board("O1 JO", "K13 UN"), "U", "E"),)
    yield (Endgame(_board("O1 JO"), "EU", "U"),)
    yield (Endgame(_board("K12 JUN"), "EU", "O"),)


def _value_cases() -> Iterator[Case]:
    board = material.board_with("8H VAV")
    yield (Endgame(board, "Q", ""),)
    yield (Endgame(board, "C", "C", passes=2),)  # the game is over, with a value of 0
    yield (Endgame(board, "Q", "C"),)
    yield from _line_cases()


def _adds_their_value(state: Endgame) -> int:
    if (value := final_value(state)) is not None:
        return value
    return max(score + _adds_their_value(after) for _, score, after in moves(state))


@lesson.exercise(
    cases=_value_cases,
    mistake=_adds_their_value,
    generate=lambda draw: (_small_endgame(draw),),
    count=40,
    picture=_picture,
    forbidden=_SEARCHES,
)
def minimax(state: Endgame) -> int:
    """The most that the player on turn can add to their spread, against perfect play."""
    value = final_value(state)
    if value is not None:
        return value
    return max(score - minimax(after) for _, score, after in moves(state))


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
    return f"returned {line}, which stops before the end" if final_value(state) is None else ""


@lesson.exercise(
    cases=_line_cases,
    mistake=_top_score_line,
    generate=lambda draw: (_small_endgame(draw),),
    count=30,
    judge=_judge_line,
    picture=_picture,
    forbidden=_SOLVER,
)
def best_line(state: Endgame) -> list[str]:
    """The names of the moves from here to the end, when both players are perfect."""
    if final_value(state) is not None:
        return []
    name, _, after = max(moves(state), key=lambda move: move[1] - minimax(move[2]))
    return [name, *best_line(after)]


# None of these has ties, so each leaves a search only one way to go.
_ORDERS: dict[str, Callable[[Step], Any]] = {
    "top_scores_first": lambda move: (-move[1], move[0]),
    "alphabetical": lambda move: move[0],
    "low_scores_first": lambda move: (move[1], move[0]),
}


class _Order:
    """A key for sorting moves that notes each one, and so shows a judge where an answer looked."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.sorted: set[Step] = set()

    def __call__(self, move: Step) -> Any:
        # A check runs the solution on each case just before the answer, so that starts afresh.
        if sys._getframe(1).f_code is alpha_beta.__code__:
            self.sorted.clear()
        else:
            self.sorted.add(move)
        return _ORDERS[self.name](move)

    def __repr__(self) -> str:
        return self.name


def _pruning_cases() -> Iterator[Case]:
    for (state,) in _value_cases():
        yield state, _Order("top_scores_first")
    yield Endgame(_board("K12 JUN"), "EU", "O"), _Order("low_scores_first")


def _endgame_and_limits(draw: Draw) -> Case:
    """Any limits are near the value, because mistakes show where the two meet."""
    state, order = _small_endgame(draw), _Order(draw.one_of(list(_ORDERS)))
    if not draw.chance(0.5):
        return state, order
    alpha = minimax(state) + draw.one_of((-1, 0, -2, 3, -5, -12))
    return state, order, alpha, alpha + draw.one_of((2, 1, 5, 20))


def _never_prunes(state: Endgame, order: _Order, *limits: float) -> int:
    if (value := final_value(state)) is not None:
        return value
    steps = sorted(moves(state), key=order)
    return max(score - _never_prunes(after, order) for _, score, after in steps)


def _fault_in_value(got: Any, value: int, alpha: float = -math.inf, beta: float = math.inf) -> str:
    """Outside the limits, any true bound will do, from the limit itself to the exact value."""
    low, high = min(value, beta), max(value, alpha)
    if isinstance(got, Real) and low <= float(got) <= high:
        return ""
    wanted = value if low == high else f"a bound from {low} to {high}, since the value is {value}"
    return f"returned {describe(got)}\nbut should return {wanted}"


def _judge_pruning(got: Any, state: Endgame, order: _Order, *limits: float) -> str:
    """The value must be right, and the search must skip all that alpha-beta skips."""
    if fault := _fault_in_value(got, minimax(state), *limits):
        return fault
    needed = _Order(order.name)
    alpha_beta(state, lambda move: needed(move), *limits)  # through a lambda, so that it is noted
    said = f"returned {got}, which is right, but"
    if order.sorted - needed.sorted:
        return (
            f"{said} it searched states that can be pruned.\n"
            f"Does it try the moves in order, raise alpha, and stop as soon as alpha reaches beta?"
        )
    first = set(moves(state))
    for part in (needed.sorted & first, needed.sorted - first):
        if any(name != "pass" for name, _, _ in part) and order.sorted.isdisjoint(part):
            return (
                f"{said} it did not sort the moves of every state with `order`.\n"
                f"Does it call itself, and not minimax? If it has a cache, take that off."
            )
    return ""


@lesson.exercise(
    cases=_pruning_cases,
    mistake=_never_prunes,
    generate=_endgame_and_limits,
    count=50,
    judge=_judge_pruning,
    picture=_picture,
    forbidden=_SEARCHES,
)
def alpha_beta(
    state: Endgame, order: Callable[[Step], Any], alpha: float = -math.inf, beta: float = math.inf
) -> float:
    """The state's value if it is between alpha and beta, and otherwise a bound."""
    value = final_value(state)
    if value is not None:
        return value
    for _, score, after in sorted(moves(state), key=order):
        alpha = max(alpha, score - alpha_beta(after, order, score - beta, score - alpha))
        if alpha >= beta:
            break
    return alpha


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


@lesson.exercise(
    cases=_depth_cases,
    mistake=_depth_tested_first,
    generate=lambda draw: (_small_endgame(draw), draw.number(0, 4)),
    count=40,
    picture=_picture,
    forbidden=_SOLVER,
)
def look_ahead(state: Endgame, depth: int) -> int:
    """The value of a state, if nothing more is scored after `depth` moves."""
    if (value := final_value(state)) is not None:
        return value
    if depth == 0:
        return 0
    return max(score - look_ahead(after, depth - 1) for _, score, after in moves(state))


_TINY_GAME = """
rack_size = 3
bingo = 0
[board]
rows = [".....", ".d.d.", "..D..", ".d.d.", "....."]
[tiles]
A = { count = 3, value = 1 }
E = { count = 3, value = 1 }
S = { count = 2, value = 1 }
T = { count = 3, value = 1 }
X = { count = 1, value = 3 }
"""
_TINY_WORDS = (
    "aa ae as at ax es et ex ta ate axe eat eta sat sea see set tax tea tee east seat test"
)


@cache
def _last_tile_positions() -> list[cw.Position]:
    rules = cw.Rules.load(cw.Rules.parse(_TINY_GAME), words=cw.Lexicon(_TINY_WORDS.split()))
    turns = (cw.play_game([cw.greedy] * 2, rules=rules, seed=seed).turns for seed in range(20))
    positions = [turn.position for each in turns for turn in each if turn.position.bag_size == 1]
    return [each for each in positions if cw.all_plays(each.board, each.rack)]


def _last_tile_cases() -> list[tuple[cw.Position, str]]:
    """Plays in close games, where the tile that is drawn may well decide."""
    return [
        (position.with_scores((10 + lead, 10)), str(play))
        for position in _last_tile_positions()[:5]
        for play in cw.all_plays(position.board, position.rack)[:2]
        for lead in (-6, -3, -1, 2)
    ]


def _last_tile_case(draw: Draw) -> tuple[cw.Position, str]:
    position = draw.one_of(_last_tile_positions())
    play = draw.one_of(cw.all_plays(position.board, position.rack))
    return position.with_scores((10 + draw.number(-8, 4), 10)), str(play)


def _each_letter_once(position: cw.Position, play: str) -> float:
    def result(tile: str) -> float:
        theirs = position.unseen.replace(tile, "", 1)
        dealt = cw.Position(
            position.board, position.rack, scores=position.scores, opponent_rack=theirs
        )
        game = cw.Game.from_position(dealt).play(play)
        spread = game.scores[0] - game.scores[1] - cw.solve_endgame(game.position).value
        return 0.5 if spread == 0 else float(spread > 0)

    return fmean(map(result, sorted(set(position.unseen))))


@lesson.exercise(
    cases=_last_tile_cases,
    mistake=_each_letter_once,
    generate=_last_tile_case,
    count=20,
    tolerance=10**-3,
    forbidden=("analysis.pre_endgame.",),
)
def chance_after(position: cw.Position, play: str) -> float:
    """The chance of winning after this play, with one tile in the bag and perfect play."""
    wins = 0.0
    for tile in position.unseen:
        theirs = position.unseen.replace(tile, "", 1)
        dealt = cw.Position(
            position.board, position.rack, scores=position.scores, opponent_rack=theirs
        )
        game = cw.Game.from_position(dealt).play(play)
        spread = game.scores[0] - game.scores[1] - cw.solve_endgame(game.position).value
        wins += 0.5 if spread == 0 else spread > 0
    return wins / len(position.unseen)
