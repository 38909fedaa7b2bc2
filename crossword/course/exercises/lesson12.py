"""Lesson 12: the endgame."""

import math
import random
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any

import numpy as np

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson
from crossword.course.exercises import small_endgames, small_game, thinking
from crossword.course.exercises.small_endgames import every_move, picture, state_of
from crossword.course.figures.search_work import with_searches
from crossword.course.finished.player import (
    ON_TURN,
    Move,
    State,
    after,
    as_played,
    best_by_equity,
    candidates,
    deal,
    endgame_move,
    equities,
    grid_after,
    learned,
    race,
    rollout,
    tiles_in,
    win_chance,
)

lesson = Lesson(12)

MovesOf = Callable[[State], list[Move]]

_PLENTY = 1000  # searches: several times what any of the small endgames needs
_OVERDRAFT = 20  # searches: enough to finish the line in hand


def top_first(state: State) -> list[Move]:
    """The moves, with the top scores first."""
    return every_move(state)[::-1]


def plays_if_any(state: State) -> list[Move]:
    """The moves of a player who passes only when they must. It changes some values."""
    return top_first(state)[:-1] or every_move(state)


def _trees() -> Iterator[tuple[State, MovesOf]]:
    states = [state_of(position) for position in small_endgames.tricky()]
    yield states[1]._replace(over=True), every_move
    yield states[1]._replace(lead=0, over=True), every_move
    yield states[1], plays_if_any
    for state in states[:4]:
        yield state, top_first
        yield state, every_move


def _tree(draw: Draw) -> tuple[State, MovesOf]:
    order = draw.one_of((top_first, every_move, plays_if_any))
    return state_of(small_endgames.endgame(draw)), order


def _forgets_the_sign(state: State, moves_of: MovesOf) -> int:
    if state.over:
        return state.lead
    return max(_forgets_the_sign(after(state, move), moves_of) for move in moves_of(state))


@lesson.exercise(cases=_trees, generate=_tree, count=20, mistake=_forgets_the_sign, picture=picture)
def minimax(state: State, moves_of: MovesOf) -> int:
    """The mover's lead at the end of the game, if both players are perfect."""
    if state.over:
        return state.lead
    return max(-minimax(after(state, move), moves_of) for move in moves_of(state))


def _counting(search: Function, state: State, moves_of: MovesOf, *rest: float) -> tuple[Any, int]:
    """What a search returns, and how often it asks for moves."""
    asked: list[State] = []

    def counted(each: State) -> list[Move]:
        asked.append(each)
        return moves_of(each)

    return search(state, counted, *rest), len(asked)


def _limits(draw: Draw, value: float) -> tuple[float, ...]:
    """No limits, or some near the value, because mistakes show where the two meet."""
    if not draw.chance(0.5):
        return ()
    alpha = value + draw.one_of((-1, 0, -2, 3, -5, -12))
    return alpha, alpha + draw.one_of((2, 1, 5, 20))


def _fault_in_search(
    result: tuple[Any, int],
    value: float,
    needed: int,
    alpha: float = -math.inf,
    beta: float = math.inf,
) -> str:
    """Outside the limits any true bound will do, and nothing that can be pruned is searched."""
    (got, asked), low, high = result, min(value, beta), max(value, alpha)
    if not isinstance(got, Real) or not low <= float(got) <= high:
        wanted = value if low == high else f"from {low} to {high}, since the value is {value}"
        return f"returned {describe(got)}\nbut should return {wanted}"
    if asked <= needed:
        return ""
    return (
        f"returned {got}, which is right, but it called moves_of {asked} times, and {needed} "
        f"would do.\nDoes it keep to their order, pass both limits down, and stop as soon as "
        f"alpha reaches beta?"
    )


def _tree_and_limits(draw: Draw) -> Case:
    tree = _tree(draw)
    return *tree, *_limits(draw, minimax(*tree))


def _judge_alpha_beta(result: Any, state: State, moves_of: MovesOf, *limits: float) -> str:
    needed = _counting(alpha_beta, state, moves_of, *limits)[1]
    return _fault_in_search(result, minimax(state, moves_of), needed, *limits)


@lesson.exercise(
    cases=_trees,
    generate=_tree_and_limits,
    count=50,
    mistake=lambda state, moves_of, *_: minimax(state, moves_of),
    run=_counting,
    judge=_judge_alpha_beta,
    picture=picture,
)
def alpha_beta(
    state: State, moves_of: MovesOf, alpha: float = -math.inf, beta: float = math.inf
) -> float:
    """The state's value if it is between alpha and beta, and otherwise a bound."""
    if state.over:
        return state.lead
    for move in moves_of(state):
        alpha = max(alpha, -alpha_beta(after(state, move), moves_of, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def _tree_and_depth(draw: Draw) -> Case:
    tree, depth = _tree(draw), draw.number(0, 4)
    return *tree, depth, *_limits(draw, look_ahead(*tree, depth))


def _judge_look_ahead(
    result: Any, state: State, moves_of: MovesOf, depth: int, *limits: float
) -> str:
    needed = _counting(look_ahead, state, moves_of, depth, *limits)[1]
    return _fault_in_search(result, look_ahead(state, moves_of, depth), needed, *limits)


@lesson.exercise(
    cases=lambda: [(*tree, depth) for depth in range(4) for tree in _trees()],
    generate=_tree_and_depth,
    count=40,
    mistake=lambda state, moves_of, depth, *limits: alpha_beta(state, moves_of, *limits),
    run=_counting,
    judge=_judge_look_ahead,
    picture=picture,
)
def look_ahead(
    state: State, moves_of: MovesOf, depth: int, alpha: float = -math.inf, beta: float = math.inf
) -> float:
    """Alpha-beta for `depth` turns. After those, each player makes the first of their moves."""
    if state.over:
        return state.lead
    moves = moves_of(state)
    for move in moves if depth > 0 else moves[:1]:
        alpha = max(alpha, -look_ahead(after(state, move), moves_of, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def _wide_open(position: cw.Position) -> State:
    """An endgame with so much room that no small budget can finish it."""
    return state_of(position)._replace(rack="?ES", other_rack="?AT", bag="")


def _budget_cases() -> Iterator[Case]:
    for position in small_endgames.tricky():
        yield state_of(position), _PLENTY
    for budget in 1, 8, 60:
        yield _wide_open(small_game.game(0).turns[1].position), budget


def _endgame_and_budget(draw: Draw) -> Case:
    if draw.chance(0.4):
        return _wide_open(small_game.position(draw, 7, 8)), draw.number(1, 40)
    return state_of(small_endgames.endgame(draw)), _PLENTY


def _effect(move: Move, state: State) -> tuple[object, ...]:
    """What a move does. Of two tiles that are alike, a search may use either."""
    return move.points, tiles_in(state.rack, move.kept), grid_after(state.grid, move).tobytes()


def _is_promising(move: Move, state: State) -> bool:
    moves, worth = equities(state, {})
    place = moves.tolist().index(list(move))
    return any(each[place] >= np.median(each) for each in (moves[:, 0], worth))


def _judge_endgame_move(result: tuple[Any, int], state: State, budget: int) -> str:
    move, searches = result
    if getattr(move, "_fields", None) != Move._fields:
        return f"returned {describe(move)}, but should return a Move"
    legal = {_effect(each, state): each for each in every_move(state)}
    if _effect(move, state) not in legal:
        return f"returned {describe(move)}, which is not one of this state's moves"
    if searches > budget + _OVERDRAFT:
        return (
            f"made {searches} searches, with a budget of {budget}.\n"
            f"Can it stop in the middle of a depth?"
        )
    name = small_endgames.name_of(move := legal[_effect(move, state)], state)
    if budget == 1 and not _is_promising(move, state):
        return (
            f"chose {name}, which is in the worse half of the moves by points and by equity.\n"
            f"With no budget to think, which move would you bet on?"
        )
    return small_endgames.fault_in_choice(name, state) if budget == _PLENTY else ""


lesson.part(
    endgame_move,
    cases=_budget_cases,
    generate=_endgame_and_budget,
    count=14,
    mistake=lambda start, budget: best_by_equity(start, {})[0],
    run=with_searches,
    judge=_judge_endgame_move,
    picture=picture,
)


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


lesson.part(
    strategy,
    cases=thinking.cases,
    generate=thinking.generate,
    count=8,
    mistake=lambda position, budget: cw.greedy(position),
    run=thinking.watched,
    judge=thinking.fault_in,
)
