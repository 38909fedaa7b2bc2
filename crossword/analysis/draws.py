"""The ways that the unseen tiles can lie, and the seed from which they are sampled."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import NamedTuple

from crossword.core.moves import Move, tiles_used
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.game.bag import Bag, deal_seed
from crossword.game.game import Game

MOST_DRAWS = 120  # every way to have three tiles in the bag; with more, this many are sampled


class Draw(NamedTuple):
    """One way for the unseen tiles to lie. In its game, the player who is choosing sits first."""

    bag: str  # sorted
    weight: int
    game: Game


class Draws(NamedTuple):
    """Some draws, and whether they are all that there can be, each with its true weight."""

    each: tuple[Draw, ...]
    complete: bool


def even_draws(position: Position) -> Draws:
    """Every way to share the unseen tiles that are not known to be the opponent's, or a sample."""
    known = position.opponent_tiles[0]
    pool = remove(position.unseen_tiles, known)
    if comb(len(pool), position.bag_size) > MOST_DRAWS:
        return sampled_draws(position, lambda _: known, MOST_DRAWS)
    bags = Counter(map("".join, combinations(pool, position.bag_size)))
    return Draws(_dealt(position, bags), True)


def chance_of_last_move(position: Position, move: Move) -> float:
    """The chance of winning by a pass or an exchange that ends the game, with a tie as half.

    Each player then loses the value of their rack, so it counts every way that the values can lie:
    in the bag, and in the part of the bag that an exchange draws.
    """
    rules, known = position.rules, position.opponent_tiles[0]
    value, unseen = rules.tiles.value, position.unseen_tiles
    given = tiles_used(move, rules)
    mine = position.scores[0] - value(position.rack_tiles) + value(given)
    theirs = position.scores[1] - value(unseen)
    values, half_points = sorted(map(value, remove(unseen, known))), Counter[int]()
    for bag, ways in Counter(combinations(values, position.bag_size)).items():
        for drawn in combinations(bag, len(given)):
            lead = (mine - sum(drawn)) - (theirs + sum(bag))
            half_points[(lead > 0) + (lead >= 0)] += ways
    return (half_points[1] + 2 * half_points[2]) / (2 * half_points.total())


def sampled_draws(position: Position, holdings: Callable[[int], str], count: int) -> Draws:
    """`count` random draws, in each of which the opponent has the tiles that `holdings` gives."""
    unseen, first, bags = position.unseen_tiles, seed_of(position), Counter[str]()
    for seed in (deal_seed(first, number) for number in range(count)):
        bag = Bag(remove(unseen, holdings(seed)), seed).shuffled().tiles[: position.bag_size]
        bags[position.rules.alphabet.sort(bag)] += 1
    return Draws(_dealt(position, bags), False)


def _dealt(position: Position, bags: Counter[str]) -> tuple[Draw, ...]:
    unseen, draws = position.unseen_tiles, []
    for number, (bag, weight) in enumerate(bags.items()):
        known = Position(
            position.board,
            position.rack_tiles,
            scores=position.scores,
            scoreless_turns=position.scoreless_turns,
            opponent_rack=remove(unseen, bag),
            bag_size=position.bag_size,
        )
        draws.append(Draw(bag, weight, Game.from_position(known, seed=number)))
    return tuple(draws)


def seed_of(position: Position) -> int:
    """A seed from what the mover can see, and from nothing else."""
    seen = position.board.rows, position.rack, position.scores, position.scoreless_turns
    return int.from_bytes(hashlib.sha256(json.dumps(seen).encode()).digest()[:8])
