"""Lesson 13: reading the board."""

import copy
import inspect
import math
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson, legal_move
from crossword.course.checking.watch import Watch
from crossword.course.exercises import material, small_endgames, small_game
from crossword.course.finished import player
from crossword.course.finished.player import (
    ON_TURN,
    Move,
    State,
    Values,
    as_played,
    candidates,
    deal,
    endgame_move,
    in_order,
    learned,
    race,
    rollout,
    win_chance,
    with_board,
)
from crossword.course.spying import arguments, spying
from crossword.display.html import Html, beside

lesson = Lesson(13)

Turns = list[tuple[list[Values], list[float]]]

_MOST_WORK = 0.03  # for one board's features, as a share of the limits for one case
_DEALS = 3
_NEAR = 0.05  # for a weight: gradient descent never quite arrives
_FAVOUR = 500  # points: enough to turn any lead


class _Call(NamedTuple):
    arguments: list[Any]
    result: Any


@contextmanager
def _calls_of(name: str, then: Callable[[Any], None] = lambda _: None) -> Iterator[list[_Call]]:
    """The outermost calls of any function with this name. `then` sees each result first."""
    calls, begun = list[_Call](), list[list[Any]]()

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if event == "call" and frame.f_code.co_name == name:
            begun.append(arguments(frame))
        elif event == "return" and frame.f_code.co_name == name:
            given = begun.pop()
            if not begun and result is not None:  # it is None if the call raised an error
                then(result)
                calls.append(_Call(given, result))

    with spying(on_event):
        yield calls


def _as_seen_by(answer: Function, name: str) -> Any:
    """What this name means in the answer's own notebook or file."""
    return getattr(inspect.unwrap(answer), "__globals__", {}).get(name, getattr(player, name))


def _state(draw: Draw, least: int = 0) -> State:
    return deal(small_game.position(draw, least), random.Random(0))


def _board(state: State) -> cw.Board:
    tiles = {code: tile for tile, code in player.tile_codes(state.rules).items()}
    rows = ["".join(tiles[code] for code in row) for row in state.grid[1:-1, 1:-1].tolist()]
    return cw.Board(state.rules, rows=rows)


def _picture(state: State, *_: object) -> cw.Board:
    return _board(state)


# Features


@cache
def _three_words() -> cw.Rules:
    return cw.Rules.load(words=cw.Lexicon(["ape", "apes", "pea"]))


def _with_only(play: str) -> State:
    return deal(cw.Position(cw.Board(_three_words()).place(play), "DGIOUVV"), random.Random(0))


def _quiet_twin(state: State) -> State | None:
    """For a board on which APES would reach a triple-word square, one that offers nothing."""
    if state.rules != _three_words():
        return None
    return _with_only("E6 PEA" if state.grid.any(1).sum() > 1 else "6E PEA")


def _any_board(draw: Draw) -> Case:
    if draw.chance(0.5):
        return (_state(draw),)
    starts = "8L", "H12", "1E", "A5", "15L", "O12", "15E", "O5"
    return (_with_only(f"{draw.one_of(starts)} APE"),)


def _board_cases() -> Iterator[Case]:
    yield from [(_with_only("8L APE"),), (_with_only("H12 APE"),)]
    for turn in small_game.game(0).turns:
        yield (deal(turn.position, random.Random(0)),)


def _board_picture(state: State) -> cw.Board | Html:
    twin = _quiet_twin(state)
    return beside(_board(state), _board(twin)) if twin else _board(state)


def _dealt_again(state: State) -> Iterator[State]:
    """The same unseen tiles, split in other ways, and beside other racks for the last mover."""
    pool, size = in_order(state.rack + state.bag), len(state.rack)
    for tiles in pool, pool[::-1]:
        rack = in_order(tiles[:size])
        yield state._replace(rack=rack, other_rack=rack, bag=tiles[size:])


class _Described(NamedTuple):
    features: Any
    is_unchanged: bool
    again: Any
    work: float
    dealt_again: list[Any]
    twin: Any


def _describe_boards(board_features: Function, state: State) -> _Described:
    before, twin, watch = state.grid.copy(), _quiet_twin(state), Watch()
    features = board_features(state)
    is_unchanged = bool((state.grid == before).all())
    again = watch.run(lambda: board_features(state))  # the first call may have had tables to make
    others = [board_features(each) for each in _dealt_again(state)]
    return _Described(
        features, is_unchanged, again, watch.cost, others, twin and board_features(twin)
    )


def _fault_in_numbers(found: object) -> str:
    if not isinstance(found, Mapping):
        return f"returned {describe(found)}, but should return a dictionary"
    for name, amount in found.items():
        if not isinstance(name, str):
            return f"gave the name {describe(name)}, but only strings can go in my_values.json"
        if not isinstance(amount, Real) or not math.isfinite(amount):
            return f"gave {describe(amount)} for {name!r}, which is not a finite int or float"
    return ""


def _judge_features(seen: _Described, state: State) -> str:
    if fault := _fault_in_numbers(seen.features):
        return fault
    features = material.without_zeros(seen.features)
    if not seen.is_unchanged:
        return "changed state.grid, which the rest of the player still needs"
    if material.without_zeros(seen.again) != features:
        return f"returned {describe(features)}\nbut for the same board next time {seen.again}"
    if any(material.without_zeros(each) != features for each in seen.dealt_again):
        return (
            "gave other features when the hidden tiles were dealt again. "
            "Use state.rack + state.bag only as one pool, in any order, and not state.other_rack."
        )
    if seen.work > _MOST_WORK:
        return "does too much work for one board. Learning will call it over 100,000 times."
    if seen.twin is not None and material.without_zeros(seen.twin) == features:
        return (
            f"returned {describe(features)} for both of these boards, in a game whose only words "
            "are APE, APES and PEA.\nOn the first, an S reaches a triple-word square. "
            "The second has no hook, and no such square in reach. Did you look both ways?"
        )
    return ""


def _their_best_tile(state: State) -> Values:
    return {"best tile": max(state.rules.tiles.value(tile) for tile in state.rack)}


lesson.part(
    player.board_features,
    cases=_board_cases,
    generate=_any_board,
    count=16,
    mistake=_their_best_tile,
    run=_describe_boards,
    judge=_judge_features,
    picture=_board_picture,
)


# Labels


def _any_choice(draw: Draw) -> tuple[State, dict[Move, float]]:
    state = _state(draw, 6)
    moves = candidates(state, small_game.LEAVES, draw.number(2, 3), 100)
    return state, {move: float(equity) for move, equity in moves.items()}


def _label_three_times(
    board_labels: Function, state: State, moves: Any, leaves: Values, chance: random.Random
) -> list[tuple[Any, list[_Call]]]:
    """Twice with the same random numbers, and then with the next ones."""
    tries = []
    for each in copy.deepcopy(chance), chance, chance:
        with _calls_of("rollout") as calls:
            tries.append((board_labels(state, moves, leaves, each), calls))
    return tries


def _fault_in_deal(dealt: State, state: State) -> str:
    if Counter(dealt.other_rack + dealt.bag) != Counter(state.other_rack + state.bag):
        return "does not have the same hidden tiles as the state"
    if len(dealt.other_rack) != len(state.other_rack):
        return f"gives the opponent {len(dealt.other_rack)} tiles"
    if dealt.other_rack != in_order(dealt.other_rack):
        return f"has the rack {dealt.other_rack!r}, which is not in order, so its leaves are wrong"
    if (dealt.rack, dealt.lead) != (state.rack, state.lead):
        return "changes your own rack or your lead"
    return ""


def _fault_in_labels(
    labels: Any, calls: list[_Call], state: State, moves: dict[Move, float], leaves: Values
) -> str:
    if not isinstance(labels, list | tuple) and not hasattr(labels, "tolist"):
        return f"returned {describe(labels)}, but should return a list"
    if len(labels) != len(moves):
        return f"returned {len(labels)} labels for {len(moves)} moves"
    deals, leads = defaultdict(list), defaultdict(list)
    for (dealt, move, used, *_), (lead, _) in calls:
        if fault := _fault_in_deal(dealt, state):
            return f"rolled out a deal that {fault}"
        if used != leaves:
            return "did not pass `leaves` to rollout"
        deals[move].append((dealt.other_rack, dealt.bag))
        leads[move].append(lead)
    if any(len(deals[move]) != _DEALS for move in moves):
        return f"should call rollout {_DEALS} times for each move"
    if len({tuple(sorted(deals[move])) for move in moves}) > 1:
        return "gave the moves different deals, so luck will pass for a difference between them"
    for label, (move, equity) in zip(labels, moves.items(), strict=True):
        if not abs(label - (right := statistics.mean(leads[move]) - equity)) < 0.01:
            return (
                f"gave the label {label:.2f} to a move with an equity of {equity:g}, whose "
                f"rollouts ended at {describe(leads[move])}. It should be {right:.2f}."
            )
    return ""


def _judge_labels(
    tries: list[tuple[Any, list[_Call]]], state: State, moves: Any, leaves: Values, _: object
) -> str:
    for labels, calls in tries:
        if fault := _fault_in_labels(labels, calls, state, moves, leaves):
            return fault
    first, same, later = ({call.arguments[0][3:5] for call in calls} for _, calls in tries)
    if first != same:
        return "made other deals from the same `chance`. Take every random number from that."
    if len(first) == len(later) == 1 or len({rack for rack, _ in first | later}) == 1:
        return "should shuffle the opponent's rack and the bag together, afresh for each deal"
    return ""


def _with_a_deal_each(state: State, moves: Any, leaves: Values, chance: random.Random) -> Any:
    return [player.board_labels(state, {m: moves[m]}, leaves, chance)[0] for m in moves]


lesson.part(
    player.board_labels,
    cases=tuple,
    generate=lambda draw: (*_any_choice(draw), small_game.LEAVES, random.Random(draw.number(0, 9))),
    count=5,
    mistake=_with_a_deal_each,
    run=_label_three_times,
    judge=_judge_labels,
    picture=_picture,
)


# The fit


def _fit_cases() -> Iterator[Case]:
    lucky = [([{}, {"open": 1}], [-40, -43]), ([{"open": 2}, {"open": 3}], [54, 51])]
    yield from [(lucky[:1], 0.001), (lucky, 0.001), (lucky, 2)]
    together = [{"open": 1, "hook": 1}, {"open": 2, "hook": 1}, {}]
    yield [(together, [19, 16, 20]), ([{"same": 1}, {"same": 1}], [9, 5]), ([{}], [70])], 0.1


def _any_turns(draw: Draw) -> Case:
    """Labels made from known weights, with much luck in each turn and a little in each move."""
    weights = {name: draw.number(0, 8) - 6 for name in ("open", "hook", "room")}

    def turn() -> tuple[list[Values], list[float]]:
        def features() -> Values:
            return {name: amount for name in weights if (amount := draw.number(0, 4) / 2)}

        moves, luck = draw.some(features, 2, 4), draw.number(0, 200) - 100
        worth = (sum(weights[name] * amount for name, amount in each.items()) for each in moves)
        return moves, [luck + each + draw.number(0, 2) for each in worth]

    return draw.some(turn, 2, 6), draw.one_of((0.5, 2, 10))


def _fit_and_turns(fit_board: Function, turns: Turns, penalty: float) -> tuple[Any, Turns]:
    return fit_board(turns, penalty), turns


def _with_the_luck_left_in(turns: Turns, penalty: float) -> Values:
    """A move and its negative have a mean of 0, so our own fit then takes nothing off."""
    mirrored: Turns = [
        ([features, {name: -x for name, x in features.items()}], [label, -label])
        for moves, labels in turns
        for features, label in zip(moves, labels, strict=True)
    ]
    return player.fit_board(mirrored, 2 * penalty)


def _are_near(mine: Values, right: Values) -> bool:
    return all(abs(mine.get(n, 0) - right.get(n, 0)) <= _NEAR for n in {*mine, *right})


def _judge_fit(result: tuple[Any, Turns], turns: Turns, penalty: float) -> str:
    (weights, afterwards), right = result, player.fit_board(turns, penalty)
    if fault := _fault_in_numbers(weights):
        return fault
    if afterwards != turns:
        return "changed the turns that it was given, and the lesson fits to them more than once"
    if _are_near(weights, right):
        return ""
    mine, best = ({n: round(float(x), 2) for n, x in each.items()} for each in (weights, right))
    said = f"returned {describe(mine)}\nbut the best weights are {describe(best)}"
    if _are_near(weights, _with_the_luck_left_in(turns, penalty)):
        return f"{said}\nYours explain each turn's luck too. Take off each turn's mean first."
    if _are_near(weights, player.fit_board(turns, 1e-6)):
        return f"{said}\nYours are the best with no penalty."
    return f"{said}\nDoes each feature have its own mean taken off, turn by turn? That is axis=0."


lesson.part(
    player.fit_board,
    cases=_fit_cases,
    generate=_any_turns,
    count=12,
    mistake=_with_the_luck_left_in,
    run=_fit_and_turns,
    judge=_judge_fit,
)


# Using the weights


class _Weighed(NamedTuple):
    worth: Any
    moves_afterwards: dict[Move, float]
    weights: Values
    features: dict[Move, Values]


def _weigh(with_board: Function, state: State, moves: Any, weights: Values) -> _Weighed:
    """The features may have any names, so most of those that turn up are given a weight too."""
    features = {move: _as_seen_by(with_board, "features_after")(state, move) for move in moves}
    names = sorted({name for each in features.values() for name in each})
    weights = weights | {name: -1.5 - n for n, name in enumerate(names) if n % 3 != 1}
    return _Weighed(with_board(state, moves, dict(weights)), moves, weights, features)


def _judge_worth(seen: _Weighed, state: State, moves: dict[Move, float], _: object) -> str:
    if not isinstance(seen.worth, Mapping) or seen.worth.keys() != moves.keys():
        return f"returned {describe(seen.worth)}\nbut should return a dictionary of the same moves"
    if seen.moves_afterwards != moves:
        return "changed the dictionary that it was given. Make a new one."
    for move, features in seen.features.items():
        right = moves[move] + sum(seen.weights.get(n, 0) * x for n, x in features.items())
        if not abs(seen.worth[move] - right) < 0.01:
            found = describe(material.without_zeros(features))
            used = {name: seen.weights[name] for name in features if name in seen.weights}
            return (
                f"gave {seen.worth[move]:.2f} for a move with an equity of {moves[move]:g}, but "
                f"should give {right:.2f}.\nThe features after it are {found}"
                f"\nand the check gave them the weights {describe(used)}"
            )
    return ""


def _weighing_cases() -> Iterator[Case]:
    """A full-size board, since some features are never found on a small one."""
    position = cw.Position(cw.Board(_three_words()).place("8L APE"), "AEPS")
    state = deal(position, random.Random(0))
    yield state, {move: float(x) for move, x in candidates(state, {}, 4, 100).items()}, {"other": 5}


def _with_the_board_as_it_is(state: State, moves: Any, weights: Values) -> dict[Move, float]:
    worth = sum(weights.get(name, 0) * x for name, x in player.board_features(state).items())
    return {move: equity + worth for move, equity in moves.items()}


lesson.part(
    player.with_board,
    cases=_weighing_cases,
    generate=lambda draw: (*_any_choice(draw), {"other": 5}),
    count=10,
    mistake=_with_the_board_as_it_is,
    run=_weigh,
    judge=_judge_worth,
    picture=_picture,
)


# The strategy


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


@cache
def _named_scrabble() -> cw.Rules:
    """The small game under a name for which `learned` has both kinds of values."""
    return replace(small_game.rules(), name="scrabble")


def _any_position(draw: Draw) -> Case:
    small = small_game.position(draw, *draw.one_of([(7, 10), (0, 0), (7, 10), (1, 6)]))
    board = cw.Board(_named_scrabble(), rows=small.board.rows)
    return cw.Position(board, small.rack, scores=small.scores), 4


class _Played(NamedTuple):
    moves: list[Any]
    when_favoured: Any
    weighings: list[_Call]
    weights: Values
    searched_the_end: bool
    had_its_leaves: bool


def _favour_the_last(worth: dict[Move, float]) -> None:
    for number, move in enumerate(worth, 1):
        worth[move] += _FAVOUR if number == len(worth) else -_FAVOUR


def _play(strategy: Function, position: cw.Position, budget: int) -> _Played:
    with _calls_of("endgame_move") as searches:
        first = strategy(position, budget)
    with _calls_of("candidates") as lists:
        second = strategy(position, budget)
    with _calls_of("with_board", _favour_the_last) as calls:
        favoured = strategy(position, budget)
    kept = _as_seen_by(strategy, "learned")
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
