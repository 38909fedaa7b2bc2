"""Lesson 11: simulation."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from types import FrameType
from typing import Any, NamedTuple

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson, legal_move
from crossword.course.exercises import small_game, weighing
from crossword.course.exercises.weighing import CLOSE
from crossword.course.finished import player
from crossword.course.finished.player import (
    ON_TURN,
    Move,
    State,
    Values,
    as_played,
    candidates,
    deal,
    learned,
    race,
    rollout,
    win_chance,
)
from crossword.course.spying import arguments, spying

lesson = Lesson(11)


def _judge_candidates(answer: Any, state: State, leaves: Values, most: int, within: float) -> str:
    if not isinstance(answer, dict) or not all(hasattr(move, "kept") for move in answer):
        return f"returned {describe(answer)}\nbut should return a dictionary from Move to equity"
    if not all(type(number) is int for move in answer for number in move):
        return "has NumPy's numbers in a Move, which make it slow. Use .tolist() on the row"
    every = candidates(state, leaves, 10_000, 10_000)
    legal = weighing.plays(state, every).keys()
    for move, equity in answer.items():
        is_exchange = not move.points and weighing.leave(state, move) != state.rack
        if not (weighing.plays(state, [move]).keys() <= legal if move.tiles else is_exchange):
            return f"has {move}, which is not one of the moves that equities gives"
        right = move.points + weighing.worth(weighing.leave(state, move), leaves)
        if not abs(equity - right) < CLOSE:
            return f"gave {weighing.named(state, move)} an equity of {equity:g}, not {right:g}"
    got, wanted = (
        [round(float(equity), 2) for equity in moves.values()]
        for moves in (answer, candidates(state, leaves, most, within))
    )
    return f"has moves with the equities {got}\nbut should have {wanted}" * (got != wanted)


def _to_choose_from(draw: Draw) -> Case:
    state = weighing.dealt(draw, least=small_game.rules().exchange_minimum)
    return state, small_game.LEAVES, draw.number(1, 8), draw.number(0, 12)


lesson.part(
    player.candidates,
    cases=lambda: [
        (weighing.state("3B AT", "BES", "AEX", "AETT"), small_game.LEAVES, most, within)
        for most, within in [(1, 100), (3, 100), (100, 0), (100, 4.5), (100, 100)]
    ],
    generate=_to_choose_from,
    count=30,
    mistake=lambda state, leaves, most, within: candidates(state, leaves, most, 1000),
    judge=_judge_candidates,
    picture=weighing.picture,
)


def _beside_a_replay(answer: Function, state: State, move: Move, leaves: Values) -> Case:
    """The answer's result, and the turns as the reader's own `best_by_equity` would play them."""
    result, choose = answer(state, move, leaves), weighing.beside(answer, "best_by_equity")
    turns = [(state, move, 0.0)]
    while not (state := player.after(state, move)).over:
        if len(turns) >= 3 and len(state.bag) >= state.rules.rack_size:
            break
        move, equity = choose(state, leaves)
        turns.append((state, move, equity - move.points))
    return result, turns, state


def _judge_rollout(answer: Any, *_: object) -> str:
    (lead, unseen), turns, end = answer
    right, left = end.lead * (-1) ** len(turns), 0
    story = [
        f"{'They play' if number % 2 else 'You play'} {weighing.named(state, move)} "
        f"for {move.points}."
        for number, (state, move, _) in enumerate(turns)
    ]
    if end.over:
        story.append(f"The game is over, and your lead is {right}.")
    else:
        theirs, mine = turns[1][2], turns[2][2]
        story.append(f"Your lead is {right}, and it is their turn.")
        story.append(f"Your leave is worth {mine:g}, and theirs {theirs:g}.")
        right, left = right + mine - theirs - ON_TURN, len(end.bag) + end.rules.rack_size
    if abs(lead - right) < 2 * CLOSE and unseen == left:
        return ""
    said = f"returned ({lead:g}, {unseen}), but should return ({right:g}, {left})"
    return "\n".join([said, *story])


def _to_roll_out(draw: Draw) -> Case:
    state = weighing.dealt(draw)
    state = state._replace(bag=state.bag + draw.text("AETS", 0, 8) * bool(state.bag))
    moves = list(candidates(state, small_game.LEAVES, 3, 100))
    return state, draw.one_of(moves), small_game.LEAVES


def _picked_rollouts() -> Iterator[Case]:
    for size in range(12, -1, -1):  # so that a bag of every size is left after the two replies
        state = weighing.state("3B AT", "BES", "?AE", "TAESEATSETAE"[:size], lead=7)
        yield state, player.best_by_equity(state, small_game.LEAVES)[0], small_game.LEAVES


def _from_their_side(state: State, move: Move, leaves: Values) -> tuple[float, int]:
    lead, unseen = rollout(state, move, leaves)
    return -lead, unseen


lesson.part(
    player.rollout,
    cases=_picked_rollouts,
    generate=_to_roll_out,
    count=25,
    mistake=_from_their_side,
    run=_beside_a_replay,
    judge=_judge_rollout,
    picture=weighing.picture,
)


@dataclass
class _Deal:
    """A made-up deal. Like a real one, it can't be a dictionary's key."""

    number: int


class _Deals:
    """Stands for the deals in a case, since an iterator can be used only once."""

    def __repr__(self) -> str:
        return "deals"


@dataclass(frozen=True)
class _Outcome:
    """Made-up winning chances. A move's own luck evens out, so a fair race is never unlucky."""

    means: dict[str, float]
    lucky: str = ""  # a move that does far too well on the first deal

    def __call__(self, deal: _Deal, move: str) -> float:
        shared = 0.3 * random.Random(deal.number).random() - 0.15
        own = -0.03 if (deal.number + ord(move)) % 2 else 0.03
        return self.means[move] + shared + own + 0.2 * (move == self.lucky and not deal.number)

    def __repr__(self) -> str:
        return "outcome"


def _run_race(answer: Function, moves: Values, _: _Deals, budget: int, outcome: _Outcome) -> Case:
    tried: dict[str, list[int]] = {move: [] for move in moves}

    def counted(deal: _Deal, move: str) -> float:
        tried[move].append(deal.number)
        return outcome(deal, move)

    return answer(moves, map(_Deal, range(budget)), budget, counted), tried, moves


def _judge_race(answer: Any, moves: Values, _: _Deals, budget: int, outcome: _Outcome) -> str:
    choice, tried, afterwards = answer
    if afterwards != moves:
        return "changed the dictionary that it was given. Work on a copy"
    if not isinstance(choice, str) or choice not in moves:
        return f"returned {describe(choice)}, but should return one of the moves"
    counts = {move: len(deals) for move, deals in tried.items()}
    fault = _fault_in_spending(tried, budget, outcome)
    deals = budget // len(moves)
    best = max(moves, key=lambda move: moves[move] + deals * outcome.means[move])
    if not fault and choice != best:
        fault = f"returned {choice!r}, but {best!r} is better, once its head start is counted"
    return fault and f"{fault}\nMean outcomes: {outcome.means}\nYour calls of outcome: {counts}"


def _fault_in_spending(tried: dict[str, list[int]], budget: int, outcome: _Outcome) -> str:
    if (calls := sum(map(len, tried.values()))) > budget:
        return f"called outcome {calls} times, which is over the budget"
    if calls and len(tried) == 1:
        return "called outcome, though there is only one move to choose from"
    if again := [move for move, deals in tried.items() if len(set(deals)) < len(deals)]:
        return f"tried {again[0]!r} twice on one deal, which tells you nothing new"
    for fewer, more in pairwise(sorted(tried, key=lambda move: len(tried[move]))):
        if not set(tried[fewer]) <= set(tried[more]):
            return f"tried {fewer!r} and {more!r} on different deals"
    worst, share = min(tried, key=outcome.means.__getitem__), budget / len(tried)
    is_hopeless = outcome.means[worst] < max(outcome.means.values()) - 0.15
    if is_hopeless and len(tried) >= 6 and len(tried[worst]) > 2 * share / 3:
        return f"spent too much on {worst!r}, which is hopeless. An equal share is {share:.0f}"
    return ""


def _picked_races() -> Iterator[Case]:
    level = _Outcome(dict.fromkeys("ABC", 0.5))
    yield {"A": 0.0, "B": 0.0}, _Deals(), 20, _Outcome({"A": 0.3, "B": 0.5})
    yield {"A": 0.5, "B": 0.0, "C": 0.2}, _Deals(), 120, _Outcome({"A": 0.3, "B": 0.3, "C": 0.55})
    yield {"A": 0.0, "B": 2.0, "C": 1.0}, _Deals(), 60, level
    yield {"A": 0.0, "B": 2.0, "C": 1.0}, _Deals(), 0, level
    yield {"A": 0.0, "B": 1.0, "C": 2.0}, _Deals(), 2, level
    yield {"A": 0.0}, _Deals(), 20, _Outcome({"A": 0.5})


def _a_race(draw: Draw) -> Case:
    """Two good moves, of which the worse begins luckily, among some hopeless ones."""
    moves = "ABCDEFGHIJKLMNOP"[: draw.number(2, 16)]
    best = draw.one_of(moves)
    second = draw.one_of(moves.replace(best, ""))
    means = {move: draw.number(20, 35) / 100 for move in moves} | {best: 0.56, second: 0.55}
    budget = 60 * len(moves) + draw.number(0, 30)
    return dict.fromkeys(moves, 0.0), _Deals(), budget, _Outcome(means, second)


def _equal_shares(moves: Values, deals: Iterator[_Deal], budget: int, outcome: Function) -> str:
    common = [next(deals) for _ in range(budget // len(moves))]
    return max(moves, key=lambda move: moves[move] + sum(outcome(each, move) for each in common))


lesson.part(
    player.race,
    cases=_picked_races,
    generate=_a_race,
    count=30,
    mistake=_equal_shares,
    run=_run_race,
    judge=_judge_race,
)


def strategy(position: cw.Position, budget: int = 300) -> cw.Play | cw.Exchange | str:
    """The move that this file makes in a match or a tournament."""
    chance = random.Random(position.rack + "".join(position.board.rows))
    state, leaves = deal(position, chance), learned(position.rules, "leaves")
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


class _Rollout(NamedTuple):
    """One call of the reader's `rollout`."""

    state: State
    move: Move
    leaves: Values
    result: tuple[float, int]


_CLEARLY_BETTER = 0.5  # wins, in a move's total
_CLOSE_MOVES = 3  # points of equity


def _run_strategy(answer: Function, position: cw.Position, *budget: int) -> Case:
    """The move and the rollouts behind it, the same from a second call, and the reader's values."""
    begun: list[list[Any]] = []
    seen: list[_Rollout] = []

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if frame.f_code.co_name == "rollout" and event == "call":
            begun.append(arguments(frame))
        elif frame.f_code.co_name == "rollout" and event == "return":
            state, move, leaves = begun.pop()[:3]
            seen.append(_Rollout(state, move, leaves, result))

    with spying(on_event):
        move = answer(position, *budget)
        first = len(seen)
        again = answer(position, *budget)
    leaves = weighing.beside(answer, "learned")(position.rules, "leaves")
    return move, seen[:first], again, seen[first:], leaves


def _judge_strategy(answer: Any, position: cw.Position, budget: int | None = None) -> str:
    move, seen, again, seen_again, leaves = answer
    if isinstance(made := legal_move(move, position), str):
        return made
    bags = [each.state.bag for each in seen]
    if str(move) != str(again) or bags != [each.state.bag for each in seen_again]:
        return "thought differently when it was asked again. Give random.Random a seed"
    if budget is not None and len(seen) > budget:
        return f"made {len(seen)} rollouts, which is over the budget"
    if not position.bag_size:
        return ""  # every deal is the same, so there are many sensible things to do
    if budget == 0:
        return weighing.fault_in_equity(made, position, leaves)
    if not seen:
        close = candidates(deal(position, random.Random(0)), leaves, 2, _CLOSE_MOVES)
        if len(close) > 1:
            return f"never called rollout, though two moves are within {_CLOSE_MOVES} points"
        return weighing.fault_in_equity(made, position, leaves)
    if any(each.leaves != leaves for each in seen):
        return "did not give rollout your learned leave values"
    if len(set(bags)) == 1 and position.bag_size >= 5:
        return "made every rollout on the same deal"
    return _fault_in_choice(str(made), position, seen)


def _fault_in_choice(choice: str, position: cw.Position, seen: list[_Rollout]) -> str:
    """What is wrong with a choice, by the evidence that the strategy itself had."""
    deals: dict[Move, Counter[str]] = defaultdict(Counter)
    wins = {}
    for state, move, _, result in seen:
        deals[move][state.bag] += 1
        wins[move, state.bag] = win_chance(*result)
    state, leaves = seen[0].state, seen[0].leaves
    names = {move: _as_refereed(move, state, position) for move in deals}
    if (mine := next((move for move in names if names[move] == choice), None)) is None:
        return f"returned {choice}, which is not one of the moves that it rolled out"

    def total(move: Move, bags: list[str]) -> float:
        equity = move.points + weighing.worth(weighing.leave(state, move), leaves)
        guess = win_chance(state.lead + equity - ON_TURN, len(position.unseen_tiles))
        return len(state.bag) * guess + sum(wins[move, bag] for bag in bags)

    for other in (move for move in deals if weighing.leave(state, move) != state.rack):
        common = list((deals[mine] & deals[other]).elements())
        if total(other, common) > total(mine, common) + _CLEARLY_BETTER:
            return (
                f"returned {choice}, whose total is {total(mine, common):.1f}, "
                f"but {names[other]} has {total(other, common):.1f}\n"
                f"Those are their head starts, plus your rollouts on {len(common)} common deals."
            )
    return ""


def _as_refereed(move: Move, state: State, position: cw.Position) -> str:
    return str(legal_move(as_played(move, state.grid, state.rack, position.board), position))


def _to_think_about(draw: Draw) -> Case:
    return weighing.with_values(small_game.position(draw)), draw.one_of((0, 40))


def _with_a_large_bag(rack: str) -> cw.Position:
    """An opening in which head starts count for a lot."""
    tiles = small_game.rules().tiles
    tiles = replace(tiles, letter_counts=tuple(6 * count for count in tiles.letter_counts))
    return cw.Position(cw.Board(weighing.small_rules(name="scrabble", tiles=tiles)), rack)


def _picked_positions() -> list[Case]:
    """At `text` and `tabs`, the rollouts are clearly against the move with the best equity."""
    opening, text, tabs = (
        weighing.with_values(small_game.game(seed).turns[turn].position)
        for seed, turn in [(0, 0), (6, 2), (11, 2)]
    )
    early = [(_with_a_large_bag(rack), 24) for rack in ("ABT", "AET", "BES", "AST", "EET")]
    return [(opening, 0), (text, 0), *early, (text, 60), (tabs,)]


lesson.part(
    strategy,
    cases=_picked_positions,
    generate=_to_think_about,
    count=8,
    mistake=lambda position, budget=0: strategy(position, 0),
    run=_run_strategy,
    judge=_judge_strategy,
)
