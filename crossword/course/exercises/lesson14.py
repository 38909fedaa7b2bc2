"""Lesson 14: inference."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import combinations
from numbers import Real
from typing import Any

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Function, Lesson
from crossword.course.exercises import lesson13, material, small_game, thinking, weighing
from crossword.course.exercises.small_endgames import state_of
from crossword.course.exercises.small_game import LEAVES
from crossword.course.finished.player import (
    ON_TURN,
    State,
    Values,
    as_played,
    best_by_equity,
    candidates,
    deal,
    deal_holding,
    endgame_move,
    grid_of,
    in_order,
    learned,
    likely_leaves,
    race,
    regret,
    rollout,
    win_chance,
    with_board,
)

lesson = Lesson(14)

_DRAWS, _SLIP, _LONGEST_LEAVE = 100, 0.01, 3  # as the task for likely_leaves gives them
_NEAR = 0.02  # points, since an equity may be rounded
_CALLS = 6  # of likely_leaves for each case, so that its luck evens out
_DEALS = 300  # and of deal_holding


def _is_luck(found: float, expected: float, variance: float, count: int) -> bool:
    """Could a mean of `count` fair draws be so far out? It is lenient where draws seldom hit."""
    return abs(found - expected) <= 5 * math.sqrt(variance / count) + 3 / count


def _products(priors: Values, likelihoods: Values) -> Values:
    return {key: prior * likelihoods[key] for key, prior in priors.items()}


def _puzzle(draw: Draw) -> tuple[Values, Values]:
    counts = {key: draw.number(1, 6) for key in "ABCD"[: draw.number(1, 4)]}
    likelihoods = {key: draw.number(int(key == "A"), 10) / 10 for key in reversed(counts)}
    return {key: count / sum(counts.values()) for key, count in counts.items()}, likelihoods


@lesson.exercise(
    cases=lambda: [({"good": 0.1, "poor": 0.9}, {"good": 0.9, "poor": 0.1})],
    generate=_puzzle,
    count=30,
    mistake=_products,
    key=material.without_zeros,
)
def posteriors(priors: Values, likelihoods: Values) -> Values:
    """The chance of each key, once the evidence is seen."""
    products = {key: prior * likelihoods[key] for key, prior in priors.items()}
    total = sum(products.values())
    return {key: product / total for key, product in products.items()}


def _placed(play: cw.Play) -> str:
    return "".join("?" if tile.islower() else tile for tile in play.placed.values())


@cache
def _turns_with_plays() -> list[tuple[cw.Position, list[cw.Play]]]:
    turns = (turn for seed in range(12) for turn in small_game.game(seed).turns)
    found = (turn.position for turn in turns if turn.position.bag_size)
    return [(each, [*plays]) for each in found if (plays := cw.all_plays(each.board, each.rack))]


def _regret_case(position: cw.Position, play: cw.Play) -> Case:
    """The racks of the state are swapped, since whoever asks does not know the mover's."""
    state = state_of(position)
    before = state._replace(rack=state.other_rack, other_rack=state.rack)
    leave = in_order((Counter(state.rack) - Counter(_placed(play))).elements())
    return before, play, leave, LEAVES


def _regret_cases() -> Iterator[Case]:
    with_blanks = [each for each in _turns_with_plays() if "?" in each[0].rack]
    for position, plays in [*_turns_with_plays()[:3], *with_blanks[:3]]:
        for play in plays[0], plays[-1]:
            yield _regret_case(position, play)


def _any_play(draw: Draw) -> Case:
    position, plays = draw.one_of(_turns_with_plays())
    return _regret_case(position, draw.one_of(plays))


def _forgets_the_leave(before: State, play: cw.Play, leave: str, leaves: Values) -> float:
    rack = in_order(_placed(play) + leave)
    return best_by_equity(before._replace(rack=rack), leaves)[1] - play.score


def _judge_regret(found: Any, before: State, play: cw.Play, leave: str, leaves: Values) -> str:
    right = regret(before, play, leave, leaves)
    if isinstance(found, Real) and abs(float(found) - right) <= _NEAR:
        return ""
    rack = in_order(_placed(play) + leave)
    best = best_by_equity(before._replace(rack=rack), leaves)[1]
    return (
        f"returned {describe(found)}\nbut should return {round(right, 2):g}\n"
        f"With the rack {rack}, the best equity is {best:g}. The play scores {play.score}, and its "
        f"leave is worth {weighing.worth(leave, leaves):g}: the sum of all its terms, as in "
        f"leave_table."
    )


lesson.part(
    regret,
    cases=_regret_cases,
    generate=_any_play,
    count=40,
    mistake=_forgets_the_leave,
    judge=_judge_regret,
    picture=lambda before, play, *_: play.board.show(play),
)


@cache
def _answers() -> list[cw.Position]:
    """Positions just after a play. An exchange is allowed both before that play and after it."""
    found = (turn.position for seed in range(12) for turn in small_game.game(seed).turns)
    return [each for each in found if isinstance(each.last_turn, cw.Play) and each.bag_size >= 3]


@cache
def _with_racks_of_five(*placed: int) -> cw.Position:
    """The position after some opening plays, which place these numbers of tiles."""
    game = cw.Game(replace(small_game.rules(), rack_size=5, exchange_minimum=7), seed=1)
    for count in placed:
        plays = cw.all_plays(game.board, game.position.rack)
        game = game.play(next(play for play in plays if play.tiles_placed == count))
    return game.position


def _kept(position: cw.Position) -> int:
    """How many tiles the last move kept, or 0 if it was no play or kept too many to guess."""
    play = position.last_turn
    kept = position.rules.rack_size - play.tiles_placed if isinstance(play, cw.Play) else 0
    return kept if kept <= _LONGEST_LEAVE else 0


def _keeping(size: int) -> list[cw.Position]:
    return [each for each in _answers() if _kept(each) == size]


def _reading_cases() -> Iterator[Case]:
    one, two = _keeping(1)[0], _keeping(2)[0]
    yield one, LEAVES, random.Random(1), 4
    yield two, LEAVES, random.Random(2), 1
    yield _keeping(1)[-1], LEAVES, random.Random(3)
    yield _keeping(0)[0], LEAVES, random.Random(4)
    for move in None, cw.Pass(), cw.Exchange("A"):
        yield two.after_seeing(move), LEAVES, random.Random(5)
    yield _with_racks_of_five(2), LEAVES, random.Random(6), 8
    yield _with_racks_of_five(2, 1), LEAVES, random.Random(7)


def _reading(draw: Draw) -> Case:
    position, slack = draw.one_of(_answers()), draw.one_of((4, 2, 10))
    return position, LEAVES, random.Random(draw.number(0, 99)), slack


def _priors(position: cw.Position) -> Values:
    ways = Counter(map(in_order, combinations(position.unseen_tiles, _kept(position))))
    return {leave: count / ways.total() for leave, count in ways.items()}


def _likelihoods(position: cw.Position, leaves: Values, slack: float) -> Values:
    play = position.last_turn
    assert isinstance(play, cw.Play)
    before = state_of(position)._replace(grid=grid_of(play.board))
    regrets = {leave: regret(before, play, leave, leaves) for leave in _priors(position)}
    return {leave: math.exp(-each / slack) + _SLIP for leave, each in regrets.items()}


def _fault_in_weights(weights: Any, position: cw.Position) -> str:
    said, size = f"returned {describe(weights)}", _kept(position)
    if not isinstance(weights, Mapping) or not weights:
        return f"{said}, but should return a dictionary of leaves and their weights"
    if not size and list(weights) != [""]:
        return f"{said}, but unless a play has kept one to three tiles, the only leave is ''"
    for leave, weight in weights.items():
        if not isinstance(leave, str) or len(leave) != size:
            return f"{said}, but they kept {size} tiles, and {leave!r} is no string of that length"
        if Counter(leave) - Counter(position.unseen_tiles):
            return f"{said}, but {leave} can't be made from the unseen tiles, {position.unseen}"
        if not isinstance(weight, Real) or not 0 < float(weight) < math.inf:
            return f"{said}, but every weight should be above 0, and {leave!r} has {weight!r}"
    return ""


def _judge_leaves(
    calls: list[Any], position: cw.Position, leaves: Values, _: random.Random, slack: float = 4
) -> str:
    """Dividing the weights by the likelihoods should give back a fair sample of the priors."""
    if fault := next(filter(None, (_fault_in_weights(each, position) for each in calls)), ""):
        return fault
    if not _kept(position):
        return ""
    likelihoods, shares = _likelihoods(position, leaves, slack), defaultdict[str, float](float)
    for weights in calls:
        drawn = {leave: weight / likelihoods[in_order(leave)] for leave, weight in weights.items()}
        for leave, amount in drawn.items():
            shares[in_order(leave)] += amount / sum(drawn.values()) / len(calls)
    priors = _priors(position)
    if all(_is_luck(shares[k], p, p * (1 - p), len(calls) * _DRAWS) for k, p in priors.items()):
        return ""
    right = posteriors(priors, likelihoods)
    found = posteriors(shares, likelihoods)
    leave = max(priors, key=lambda each: abs(found[each] - right[each]) / math.sqrt(right[each]))
    return (
        f"gave {leave} about {found[leave]:.1%} of the weight, but it should have about "
        f"{right[leave]:.1%}.\nIt comes up in {priors[leave]:.1%} of draws, and its likelihood "
        f"on the board before the play is {likelihoods[leave]:.3f}."
    )


def _ignores_the_priors(
    position: cw.Position, leaves: Values, chance: random.Random, slack: float = 4
) -> Values:
    return _likelihoods(position, leaves, slack) if _kept(position) else {"": 1}


def _last_play(position: cw.Position, *_: object) -> object:
    play, caption = position.last_turn, f"Unseen: {position.unseen}"
    return play.board.show(play, caption=caption) if isinstance(play, cw.Play) else position


lesson.part(
    likely_leaves,
    cases=_reading_cases,
    generate=_reading,
    count=6,
    mistake=_ignores_the_priors,
    run=lambda function, *case: [function(*case) for _ in range(_CALLS)],
    judge=_judge_leaves,
    picture=_last_play,
)


def _holding_cases() -> Iterator[Case]:
    position = _answers()[0]
    commonest = Counter(position.unseen_tiles).most_common(1)[0][0]
    for leave in commonest, "", 2 * commonest:
        yield position, random.Random(1), leave
    position = _with_racks_of_five(2)
    yield position, random.Random(2), position.unseen_tiles[0]


def _holding(draw: Draw) -> Case:
    position, chance = small_game.position(draw, 1), random.Random(draw.number(0, 99))
    return position, chance, in_order(chance.sample(position.unseen_tiles, draw.number(0, 2)))


def _dealing(function: Function, *case: Any) -> list[Any]:
    return [function(*case) for _ in range(_DEALS)]


def _fault_in_deal(state: Any, position: cw.Position, leave: str, usual: State) -> str:
    if getattr(state, "_fields", None) != State._fields:
        return f"returned {describe(state)}, but should return a State"
    said = f"dealt them {state.other_rack!r}, with {state.bag!r} in the bag"
    if not isinstance(state.other_rack, str) or not isinstance(state.bag, str):
        return f"{said}, but both should be strings"
    if Counter(leave) - Counter(state.other_rack):
        return f"{said}, but their rack should have {leave} in it"
    if in_order(state.other_rack + state.bag) != in_order(position.unseen_tiles):
        return f"{said}, but together those should be the unseen tiles, {position.unseen}"
    if len(state.bag) != position.bag_size:
        return f"{said}, but the bag should have {position.bag_size} tiles"
    if state.other_rack != in_order(state.other_rack):
        return f"{said}, but a rack in a State is sorted"
    names = ("rules", "rack", "lead", "scoreless", "over")
    wrong = [name for name in names if getattr(state, name) != getattr(usual, name)]
    wrong += ["grid"] * (state.grid.tolist() != usual.grid.tolist())
    return f"returned a State whose {wrong[0]} is not what deal gives" if wrong else ""


def _judge_deals(states: list[Any], position: cw.Position, _: random.Random, leave: str) -> str:
    usual = state_of(position)
    for state in states:
        if fault := _fault_in_deal(state, position, leave, usual):
            return fault
    rest = Counter(position.unseen_tiles) - Counter(leave)
    drawn = len(usual.other_rack) - len(leave)
    for tile, count in rest.items():
        share = count / rest.total()
        on_rack = sum(each.other_rack.count(tile) - leave.count(tile) for each in states) / _DEALS
        if not _is_luck(on_rack, drawn * share, drawn * share * (1 - share), _DEALS):
            return (
                f"drew {on_rack:.2f} of {tile} on average to fill their rack, where fair draws "
                f"give {drawn * share:.2f}.\nIs the leave taken out before the rest are shuffled?"
            )
        first = sum(each.bag[0] == tile for each in states) / _DEALS
        if not _is_luck(first, share, share * (1 - share), _DEALS):
            return f"put {tile} first in {first:.0%} of its bags, not {share:.0%}. Is it shuffled?"
    return ""


def _leaves_them_in_the_bag(position: cw.Position, chance: random.Random, leave: str) -> State:
    state = deal(position, chance)
    return state._replace(other_rack=in_order(leave + state.other_rack[len(leave) :]))


lesson.part(
    deal_holding,
    cases=_holding_cases,
    generate=_holding,
    count=6,
    mistake=_leaves_them_in_the_bag,
    run=_dealing,
    judge=_judge_deals,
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
    likely = likely_leaves(position, leaves, chance)
    kept = chance.choices(list(likely), list(likely.values()), k=budget)
    deals = (deal_holding(position, chance, leave) for leave in kept)
    move = race(
        starts, deals, budget, lambda dealt, move: win_chance(*rollout(dealt, move, leaves))
    )
    return as_played(move, state.grid, state.rack, position.board)


def _fault_in_inference(thought: thinking.Thought) -> str:
    """Each rollout should be of a deal that holds a leave, and the leaves follow their weights."""
    if not (rollouts := thought.given["rollout"]):
        return ""
    if not thought.given["with_board"]:
        return "no longer calls with_board. Start from your version of lesson 13"
    if any(each[2] != thought.board_weights for each in thought.given["with_board"]):
        return 'should still give with_board the weights from learned(position.rules, "board")'
    if (calls := len(thought.results["likely_leaves"])) != 1:
        return f"made rollouts and called likely_leaves {calls} times, but should call it once"
    deals = {(state.other_rack, state.bag) for state in thought.results["deal_holding"]}
    if any((state.other_rack, state.bag) not in deals for state, *_ in rollouts):
        return "made a rollout of a deal that did not come from deal_holding"
    [weights], kept = thought.results["likely_leaves"], thought.given["deal_holding"]
    if strays := [leave for _, _, leave in kept if leave not in weights]:
        return f"dealt them the leave {strays[0]!r}, which likely_leaves did not give"
    for leave, weight in weights.items():
        share, found = weight / sum(weights.values()), sum(each[2] == leave for each in kept)
        if not _is_luck(found / len(kept), share, share * (1 - share), len(kept)):
            return (
                f"dealt them {leave} in {found} of {len(kept)} deals, but it has {share:.0%} of "
                f"the weight.\nIs each leave picked by its weight?"
            )
    return ""


def _judge_strategy(thought: thinking.Thought, position: cw.Position, budget: int) -> str:
    return thinking.fault_in(thought, position, budget) or _fault_in_inference(thought)


def _strategy_cases() -> Iterator[Case]:
    """Also the position with close moves in which the weights are furthest from equal."""
    yield from thinking.cases()

    def lopsidedness(position: cw.Position) -> float:
        chances = posteriors(_priors(position), _likelihoods(position, {}, 4))
        return max(chances.values()) - 1 / len(chances)

    close = (each for each in _answers() if len(candidates(state_of(each), {}, 2, 1)) == 2)
    yield max(filter(_kept, close), key=lopsidedness), 150


lesson.part(
    strategy,
    cases=_strategy_cases,
    generate=thinking.generate,
    count=8,
    mistake=lesson13.strategy,
    run=thinking.watched,
    judge=_judge_strategy,
)
