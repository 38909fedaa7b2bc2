"""Lesson 10: leaves."""

import math
import random
import statistics
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import (
    SCORING,
    SEARCH,
    STRATEGY,
    Function,
    Lesson,
    legal_move,
)
from crossword.course.exercises import small_game, weighing
from crossword.course.exercises.weighing import CLOSE
from crossword.course.finished import player
from crossword.course.finished.player import (
    Array,
    Move,
    State,
    Values,
    as_played,
    best_by_equity,
    deal,
    learned,
)

lesson = Lesson(10)
Racks = list[tuple[str, float]]


def always_pass(position: cw.Position) -> str:
    """A strategy that needs no words, so that a game of it is quick under any rules."""
    return "pass"


def _match(draw: Draw) -> Case:
    first, second = (draw.one_of((cw.greedy, cw.beginner, always_pass)) for _ in range(2))
    return first, second, draw.some(lambda: draw.number(0, 99), 1, 2), small_game.rules()


def _never_swapped(first: Function, second: Function, seeds: Any, rules: Any = None) -> object:
    games = (cw.play_game([first, second], rules=rules, seed=seed) for seed in seeds)
    return [(game.scores[0] - game.scores[1],) * 2 for game in games]


lesson.part(
    player.paired_match,
    cases=lambda: [
        (cw.greedy, always_pass, [1], small_game.rules()),
        (cw.greedy, cw.beginner, range(3), small_game.rules()),
        (cw.greedy, cw.greedy, [], small_game.rules()),
        (always_pass, always_pass, [1]),
    ],
    generate=_match,
    count=8,
    mistake=_never_swapped,
    allowed=SEARCH + SCORING + STRATEGY,  # the referee needs them, and so do the strategies
    forbidden=("arena.",),
)


def _judge_win_rate(answer: Any, pairs: list[tuple[int, int]]) -> str:
    (rate, margin), (right_rate, right_margin) = answer, player.win_rate(pairs)
    if not abs(rate - right_rate) < 1e-9:
        return (
            f"gave a win rate of {rate:.4g}, but it is {right_rate:.4g}\n"
            "It is a share from 0 to 1, not rounded, and a spread of 0 is half a win."
        )
    if abs(margin - right_margin) < 1e-9:
        return ""
    said = f"gave a margin of {margin:.4g}, but it is {right_margin:.4g}"
    if abs(margin - right_margin * math.sqrt(1 - 1 / len(pairs))) < 1e-9:
        return (
            f"{said}\nYour standard deviation divides by n, as np.std does. For a sample, "
            "divide by n - 1: use statistics.stdev, or give np.std ddof=1."
        )
    return f"{said}\nThat is two standard errors, not rounded, where each pair is one measurement."


def _as_separate_games(pairs: list[tuple[int, int]]) -> tuple[float, float]:
    wins = [(spread > 0) + (spread == 0) / 2 for pair in pairs for spread in pair]
    return statistics.mean(wins), 2 * statistics.stdev(wins) / math.sqrt(len(wins))


def _pairs(draw: Draw) -> Case:
    spreads = (0, 1, -1, 40, -25, 130, -90)
    return (draw.some(lambda: (draw.one_of(spreads), draw.one_of(spreads)), 2, 8),)


lesson.part(
    player.win_rate,
    cases=lambda: [([(30, 5), (80, -60)],), ([(0, 1), (-1, 0), (7, 7)],), ([(9, -9), (-4, 4)],)],
    generate=_pairs,
    count=30,
    mistake=_as_separate_games,
    judge=_judge_win_rate,
)


def _judge_leave_table(answer: Any, rack: str, terms: Values) -> str:
    leaves = player.subsets(rack)
    if not isinstance(answer, np.ndarray) or answer.shape != (len(leaves),):
        return f"returned {describe(answer)}\nbut should return an array of {len(leaves)} numbers"
    for kept, leave in enumerate(leaves):
        if not abs(answer[kept] - (right := weighing.worth(leave, terms))) < 1e-4:
            return (
                f"has {answer[kept]:g} at index {kept}, which is for the leave {leave!r}\n"
                f"but the terms for that leave add up to {right:g}"
            )
    return ""


def _rack_and_terms(draw: Draw) -> Case:
    def term() -> tuple[str, float]:
        return player.in_order(draw.text("QSU?", 1, 3)), draw.number(-40, 40) / 4

    return player.in_order(draw.text("QSU?E", 1, 7)), dict(draw.some(term, 1, 8))


lesson.part(
    player.leave_table,
    cases=lambda: [
        ("QU", {"Q": -10, "U": -5, "QU": 18}),
        ("QSU", {"S": 8.5, "QU": 18}),
        ("SSS", {"S": 8, "SS": -7}),
        ("AEINRST", {"ER": 2, "AEINST": 9.25, "AEINRST": 1}),
        ("AB", {}),
        ("", {"A": 1}),
    ],
    generate=_rack_and_terms,
    count=30,
    mistake=lambda rack, terms: np.array([terms.get(each, 0) for each in player.subsets(rack)]),
    judge=_judge_leave_table,
)


def _judge_equities(answer: Any, state: State, leaves: Values) -> str:
    (rows, worth), (_, without_leaves) = answer
    if not all(isinstance(each, np.ndarray) for each in (rows, worth)) or rows.dtype.kind != "i":
        return "should return two arrays: the moves as whole numbers, and their equities"
    if worth.shape != (len(rows),) or not np.isfinite(worth).all():
        return "should give one equity for each move, and none of them infinite"
    equity = dict(zip(map(Move._make, rows.tolist()), worth.tolist(), strict=True))
    legal = map(Move._make, player.all_moves(state.grid, state.rack, state.rules).tolist())
    plays = weighing.plays(state, equity)
    if plays.keys() != weighing.plays(state, legal).keys():
        return "should return the same plays as all_moves does"
    others = [move for move in equity if not move.tiles]
    if len(others) != 1 or others[0].points:
        return "should return just one move that places no tiles, and it scores 0"
    if not state.bag and not np.array_equal(worth, without_leaves):
        return "used the leave values, but the bag is empty, so there is nothing to draw"
    faults = [_fault_in_play(state, move, equity[move], leaves) for move in plays.values()]
    faults.append(_fault_in_exchange(state, others[0], equity, leaves))
    return next(filter(None, faults), "")


def _fault_in_play(state: State, play: Move, equity: float, leaves: Values) -> str:
    if leave := weighing.leave(state, play):
        extra, why = weighing.worth(leave, leaves), f"keeps {leave}, which is worth"
    elif state.bag:
        extra, why = 0, "keeps nothing, which is worth"
    else:
        extra, why = 2 * state.rules.tiles.value(state.other_rack), "goes out, which gains"
    if leave and not state.bag:
        fault = f"cannot gain by keeping {leave}" * (equity > play.points + CLOSE)
    else:
        fault = f"{why} {extra:g}" * (abs(equity - play.points - extra) > CLOSE)
    return fault and (
        f"gave {weighing.named(state, play)} an equity of {equity:g}\n"
        f"but it scores {play.points} and {fault}"
    )


def _fault_in_exchange(state: State, move: Move, equity: dict[Move, float], leaves: Values) -> str:
    """What is wrong with the one move that is not a play."""
    subsets, bag = player.subsets(state.rack), len(state.bag)
    allowed = [
        leave
        for leave in subsets[:-1]
        if bag >= max(state.rules.exchange_minimum, len(state.rack) - len(leave))
    ]
    best = max(allowed, key=lambda leave: weighing.worth(leave, leaves), default="")
    if not 0 <= move.kept < len(subsets):
        return f"has a move that keeps {move.kept}, which is not a choice of places on the rack"
    if (leave := subsets[move.kept]) == state.rack:
        # An exchange that would end the game is a matter of taste.
        if allowed and state.scoreless + 1 < state.rules.scoreless_limit:
            return f"left the pass in, but it could exchange, and keep {best or 'nothing'}"
        if any(equity[move] >= equity[play] for play in equity if play.tiles):
            return f"gave the pass an equity of {equity[move]:g}, which is not below every play's"
        return ""
    said, worth = weighing.named(state, move), weighing.worth(leave, leaves)
    if leave not in allowed:
        return f"has the move {said}, which is not allowed with {bag} in the bag"
    if worth < weighing.worth(best, leaves) - CLOSE:
        return f"has the move {said}, but it is better to keep {best or 'nothing'}"
    if abs(equity[move] - worth) > CLOSE:
        return f"gave {said} an equity of {equity[move]:g}, but its leave is worth {worth:g}"
    return ""


def _states_to_weigh() -> list[Case]:
    at_any_time = weighing.small_rules(exchange_minimum=1)
    larger = weighing.small_rules(exchange_minimum=1, rack_size=6)
    states = [
        weighing.state("3B AT", "?ES", "ABE", "AETT"),  # every tile is worth keeping
        weighing.state("3B AT", "ABX", "EES", "EST"),
        weighing.state("3B AT", "BSX", "AEE", "ET"),
        weighing.state("3B AT", "ES", "BX", ""),
        weighing.state("3B AT", "?SX", "E", ""),
        weighing.state("3B AT", "BBX", "EES", "E", rules=at_any_time),
        weighing.state("3B AT", "BBX", "EES", "ET", rules=at_any_time),
        weighing.state("3B AT", "BBBXXX", "AEESTT", "E", rules=larger),
        weighing.state("", "BBX", "EES", "AEST", scoreless=2),
        weighing.state("", "BBX", "EES", "AEST", scoreless=3),
    ]
    uneven = {"A": 0.37, "E": -1.12, "S": 7.96, "ES": 0.04}
    return [*((state, small_game.LEAVES) for state in states), (states[0], uneven)]


def _never_exchanges(state: State, leaves: Values) -> tuple[Array, Array]:
    moves = player.all_moves(state.grid, state.rack, state.rules)
    return moves, moves[:, 0] + player.leave_table(state.rack, leaves)[moves[:, 1]]


lesson.part(
    player.equities,
    cases=_states_to_weigh,
    generate=lambda draw: (weighing.dealt(draw), small_game.LEAVES),
    count=30,
    mistake=_never_exchanges,
    run=lambda equities, state, leaves: (equities(state, leaves), equities(state, {})),
    judge=_judge_equities,
    picture=weighing.picture,
)

_PLENTY, _FEW = 2000, 3  # times that a leave is seen
_LARGEST_FLUKE = 10  # points for a term that is seen only a few times


def _gains(racks: Racks) -> dict[str, list[float]]:
    """For each leave, how far above the mean the racks that hold it are."""
    mean, gains = statistics.fmean(equity for _, equity in racks), defaultdict(list)
    for rack, equity in racks:
        for leave in player.subsets(rack)[1:]:
            gains[leave].append(equity - mean)
    return gains


def _judge_fit(terms: Any, racks: Racks) -> str:
    if not isinstance(terms, Mapping):
        return f"returned {describe(terms)}, but should return a dictionary of terms"
    gains = _gains(racks)
    for name, term in terms.items():
        if not (isinstance(name, str) and name and name == player.in_order(name)):
            return f"has a term called {name!r}, but each name is a string of sorted tiles"
        if not math.isfinite(term):
            return f"gave {name} a term of {term}, which is not a number of points"
        if (seen := len(gains.get(name, ()))) <= _FEW and abs(term) > _LARGEST_FLUKE:
            return f"gave {name} a term of {term:.1f}, but only {seen} of the racks can show that"
    measured = {name: statistics.fmean(seen) for name, seen in gains.items() if len(seen) > _FEW}
    sure = [name for name in measured if len(gains[name]) >= _PLENTY and len(name) <= 2]
    allowed = 0.5 + max(abs(measured[name]) for name in sure) / 5
    for name in sorted(measured, key=len):
        worth = weighing.worth(name, dict(terms))
        # A term that is free to be left out must at least do no harm.
        spare = 0 if name in sure else abs(worth - terms.get(name, 0) - measured[name])
        if abs(worth - measured[name]) > allowed + spare:
            return (
                f"makes the leave {name} worth {worth:.1f}, once its terms are added up\n"
                f"but it was seen {len(gains[name]):,} times, in racks that are "
                f"{measured[name]:+.1f} from the mean"
            )
    return ""


def _racks(draw: Draw) -> Case:
    """Racks whose equities come from hidden terms and luck, and a fluke with a rare tile."""
    hidden = {name: float(draw.number(-8, 8)) for name in ("E", "Q", "U", "EE", "QU", "EQU")}
    chance = random.Random(draw.number(0, 999))
    racks = (player.in_order(chance.choices("EQU", k=4)) for _ in range(3600))
    found = [(r, round(30 + weighing.worth(r, hidden) + chance.uniform(-9, 9), 1)) for r in racks]
    return ([*found, ("EEUZ", 130 + weighing.worth("EEU", hidden))],)


def _without_subtracting(racks: Racks) -> Values:
    return {name: sum(seen) / (len(seen) + 200) for name, seen in _gains(racks).items()}


lesson.part(
    player.fit_leaves,
    cases=lambda: [
        ([("AQU", 40), ("AIQ", 10), ("ATU", 10)] * _PLENTY,),
        ([("AS", 30), ("AT", 10)] * _PLENTY + [("TZ", 120)] + [("BS", 50)] * 190,),
        ([("AS", 10.95), ("AT", 10.75)] * _PLENTY,),
        ([("AS", 30), ("SS", 60), ("AT", 0), ("AT", 10)] * _PLENTY,),
    ],
    generate=_racks,
    count=4,
    mistake=_without_subtracting,
    judge=_judge_fit,
)


def strategy(position: cw.Position) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    state = deal(position, random.Random(0))
    move, _ = best_by_equity(state, learned(position.rules, "leaves"))
    return as_played(move, state.grid, state.rack, position.board)


def _with_its_values(answer: Function, position: cw.Position) -> tuple[object, Values]:
    return answer(position), weighing.beside(answer, "learned")(position.rules, "leaves")


def _judge_strategy(answer: tuple[object, Values], position: cw.Position) -> str:
    move, leaves = answer
    if isinstance(made := legal_move(move, position), str):
        return made
    # With the bag empty, the reader's `equities` has a rule of thumb of its own.
    return weighing.fault_in_equity(made, position, leaves) if position.bag_size else ""


lesson.part(
    strategy,
    cases=tuple,
    generate=lambda draw: (weighing.with_values(small_game.position(draw)),),
    count=40,
    mistake=lambda position: "pass",
    run=_with_its_values,
    judge=_judge_strategy,
)
