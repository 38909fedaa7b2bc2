"""The ways that the unseen tiles can lie, which of them a move wins, and the seed for a sample."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable
from itertools import combinations, permutations
from math import comb
from typing import NamedTuple

from crossword.core.moves import Move, tiles_used
from crossword.core.position import Position
from crossword.core.tiles import remove
from crossword.game.bag import Bag, deal_seed
from crossword.game.game import Game

MOST_DRAWS = 120  # every way to have three tiles in the bag; with more, this many are sampled
_DRAWS_NAMED = 10


class Draw(NamedTuple):
    """One way for the unseen tiles to lie. In its game, the player who is choosing sits first."""

    bag: str  # sorted, unless its order matters
    weight: int
    game: Game


class Draws(NamedTuple):
    """Some draws, and whether they are all that there can be, each with its true weight."""

    each: tuple[Draw, ...]
    complete: bool


class DrawResult(NamedTuple):
    """How a move ends with these `tiles` in the bag: 1 is a win, 0.5 a tie and 0 a loss."""

    tiles: str
    ways: int  # of the unseen tiles to lie so
    result: float
    exact: bool


class Chance(NamedTuple):
    """A move's chance of winning, with a tie as half a win. If it is `exact`, it is proved."""

    move: Move
    win_chance: float
    exact: bool
    draws: tuple[DrawResult, ...] = ()  # none for a move that ends the game by a stall

    def row(self) -> tuple[object, ...]:
        """Its move, score, leave, chance and proof."""
        move, proved = self.move, "yes" if self.exact else "no"
        return str(move), move.score, move.leave, f"{self.win_chance:.1%}", proved

    def which_draws(self) -> str:
        """The bags that win, tie and lose, in words. The longest list of them is left unsaid."""
        verbs = {1: "wins", 0.5: "ties", 0: "loses"}
        bags = {verb: [d for d in self.draws if d.result == key] for key, verb in verbs.items()}
        *named, usual = sorted(verbs.values(), key=lambda verb: len(bags[verb]))
        said = [f"{verb} if the bag holds {_named(bags[verb])}" for verb in named if bags[verb]]
        if not said:
            return f"{usual} with every draw" if self.draws else ""
        return f"{', '.join(said)}, and otherwise {usual}"


def _named(draws: list[DrawResult]) -> str:
    names = [each.tiles + f" ×{each.ways}" * (each.ways > 1) for each in draws[:_DRAWS_NAMED]]
    names += [f"{len(draws) - _DRAWS_NAMED} more"] if draws[_DRAWS_NAMED:] else []
    return f"{', '.join(names[:-1])} or {names[-1]}" if names[1:] else names[0]


def even_draws(position: Position) -> Draws:
    """Every way to share the unseen tiles that are not known to be the opponent's, or a sample."""
    known = position.opponent_tiles[0]
    pool = remove(position.unseen_tiles, known)
    if comb(len(pool), position.bag_size) > MOST_DRAWS:
        return sampled_draws(position, lambda _: known, MOST_DRAWS)
    bags = Counter(map("".join, combinations(pool, position.bag_size)))
    return Draws(_dealt(position, bags), True)


def in_every_order(draws: Draws) -> tuple[Draw, ...]:
    """The draws with each order of their bags, for a move that takes only the first tile."""
    return tuple(
        Draw(bag, ways * draw.weight, draw.game.changed(_bag=Bag(bag, 0)))
        for draw in draws.each
        for bag, ways in Counter(map("".join, permutations(draw.bag))).items()
    )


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
