"""Lesson 13: reading the board."""

import random
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Function, Lesson, legal_move
from crossword.course.exercises import (
    board_judges,
    fit_judges,
    small_endgames,
    small_game,
    weighing,
)
from crossword.course.exercises.call_log import Call, calls_of
from crossword.course.finished import player
from crossword.course.finished.player import (
    ON_TURN,
    Move,
    Values,
    as_played,
    candidates,
    deal,
    endgame_move,
    learned,
    race,
    rollout,
    win_chance,
    with_board,
)

lesson = Lesson(13)

_FAVOUR = 500  # points: enough to turn any lead


lesson.part(
    player.board_features,
    cases=board_judges.board_cases,
    generate=board_judges.any_board,
    count=16,
    mistake=board_judges.their_best_tile,
    run=board_judges.describe_boards,
    judge=board_judges.judge_features,
    picture=board_judges.board_picture,
)

lesson.part(
    player.board_labels,
    cases=tuple,
    generate=lambda draw: (
        *board_judges.any_choice(draw),
        small_game.LEAVES,
        random.Random(draw.number(0, 9)),
    ),
    count=5,
    mistake=fit_judges.with_a_deal_each,
    run=fit_judges.label_three_times,
    judge=fit_judges.judge_labels,
    picture=board_judges.picture,
)

lesson.part(
    player.fit_board,
    cases=fit_judges.fit_cases,
    generate=fit_judges.any_turns,
    count=12,
    mistake=fit_judges.with_the_luck_left_in,
    run=fit_judges.fit_and_turns,
    judge=fit_judges.judge_fit,
)

lesson.part(
    player.with_board,
    cases=board_judges.weighing_cases,
    generate=lambda draw: (*board_judges.any_choice(draw), {"other": 5}),
    count=10,
    mistake=board_judges.with_the_board_as_it_is,
    run=board_judges.weigh,
    judge=board_judges.judge_worth,
    picture=board_judges.picture,
)


def strategy(position: cw.Position, budget: int = 300) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    chance = random.Random(position.rack + "".join(position.board.rows))
    state, leaves = deal(position, chance), learned(position.rules, "leaves")
    if not state.bag:
        return as_played(endgame_move(state, 10 * budget), state.grid, state.rack, position.board)
    moves, unseen = candidates(state, leaves, 8, 10), len(position.unseen_tiles)
    moves = with_board(state, moves, learned(position.rules, "board"))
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


def _any_position(draw: Draw) -> Case:
    small = small_game.position(draw, *draw.one_of([(7, 10), (0, 0), (7, 10), (1, 6)]))
    board = cw.Board(weighing.small_rules(name="scrabble"), rows=small.board.rows)
    return cw.Position(board, small.rack, scores=small.scores), 4


class _Played(NamedTuple):
    moves: list[Any]
    when_favoured: Any
    weighings: list[Call]
    weights: Values
    searched_the_end: bool
    had_its_leaves: bool


def _favour_the_last(worth: dict[Move, float]) -> None:
    for number, move in enumerate(worth, 1):
        worth[move] += _FAVOUR if number == len(worth) else -_FAVOUR


def _play(strategy: Function, position: cw.Position, budget: int) -> _Played:
    with calls_of("endgame_move") as searches:
        first = strategy(position, budget)
    with calls_of("candidates") as lists:
        second = strategy(position, budget)
    with calls_of("with_board", _favour_the_last) as calls:
        favoured = strategy(position, budget)
    kept = weighing.beside(strategy, "learned")
    leaves, weights = kept(position.rules, "leaves"), kept(position.rules, "board")
    had_its_leaves = not lists or any(call.arguments[1] == leaves for call in lists)
    return _Played([first, second], favoured, calls, weights, bool(searches), had_its_leaves)


def _judge_strategy(seen: _Played, position: cw.Position, budget: int) -> str:
    first, second, favoured = (legal_move(m, position) for m in [*seen.moves, seen.when_favoured])
    for made in first, second, favoured:
        if isinstance(made, str):
            return made
    if first != second:
        return f"returned {first}, and then {second} for the same position"
    state = deal(position, random.Random(0))
    has_a_choice = len(candidates(state, learned(position.rules, "leaves"), 2, 2)) > 1
    if position in small_endgames.tricky() and not seen.searched_the_end:
        return "should still call endgame_move when the bag is empty"
    if position.bag_size and not seen.had_its_leaves:
        return 'should still choose its candidates with learned(position.rules, "leaves")'
    if position.bag_size <= budget or not seen.weights:  # the rollouts may outvote a head start
        return ""
    if not seen.weighings:
        return "did not call with_board" if has_a_choice else ""
    (state, _, weights, *_), worth = seen.weighings[0]
    if weights != seen.weights:
        return 'should give with_board the weights from learned(position.rules, "board")'
    liked = legal_move(as_played([*worth][-1], state.grid, state.rack, position.board), position)
    if favoured != liked:
        return (
            f"returned {favoured}, when the check made with_board prefer {liked} by hundreds of "
            "points.\nDo the head starts come from what with_board returns?"
        )
    return ""


def _without_the_board(position: cw.Position, budget: int) -> cw.Play | cw.Exchange | str:
    state = deal(position, random.Random(0))
    moves = candidates(state, learned(position.rules, "leaves"), 8, 10)
    with_board(state, moves, learned(position.rules, "board"))
    return as_played(max(moves, key=moves.__getitem__), state.grid, state.rack, position.board)


lesson.part(
    strategy,
    cases=lambda: [(small_endgames.tricky()[0], 4)],
    generate=_any_position,
    count=16,
    mistake=_without_the_board,
    run=_play,
    judge=_judge_strategy,
)
