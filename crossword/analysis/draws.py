"""The ways that the last tiles can lie, and the endgames that a move leads to in each."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from math import comb
from typing import NamedTuple

from crossword.analysis.ranking import best_move, rank_moves
from crossword.analysis.seeds import seed_of
from crossword.core.moves import Move, Pass
from crossword.core.position import Position
from crossword.core.tiles import MAX_TILES, remove
from crossword.game.bag import Bag, deal_seed
from crossword.game.game import Game, is_stalled
from crossword.values.leaves import usual_valuation

MOST_DRAWS = 120  # every way to have three tiles in the bag; with more, this many are sampled
REPLIES = 3


class Draw(NamedTuple):
    """One way for the unseen tiles to lie. In its game, the player who is choosing sits first."""

    bag: str  # sorted
    weight: int
    game: Game


class Draws(NamedTuple):
    """Some draws, and whether they are all that there can be, each with its true weight."""

    each: tuple[Draw, ...]
    complete: bool


def even_draws(position: Position, most: float = MOST_DRAWS) -> Draws:
    """Every way to share the unseen tiles that are not known to be the opponent's, or a sample."""
    known = position.rules.read_rack(position.opponent_rack)
    pool = remove(_unseen_tiles(position), known)
    if comb(len(pool), position.bag_size) > most:
        return sampled_draws(position, lambda _: known, MOST_DRAWS)
    bags = Counter(map("".join, combinations(pool, position.bag_size)))
    return Draws(_dealt(position, bags), True)


def sampled_draws(position: Position, holdings: Callable[[int], str], count: int) -> Draws:
    """So many random draws, in each of which the opponent has the tiles that `holdings` gives."""
    unseen, first, bags = _unseen_tiles(position), seed_of(position), Counter[str]()
    for seed in (deal_seed(first, number) for number in range(count)):
        bag = Bag(remove(unseen, holdings(seed)), seed).shuffled().tiles[: position.bag_size]
        bags[position.rules.alphabet.sort(bag)] += 1
    return Draws(_dealt(position, bags), False)


def _unseen_tiles(position: Position) -> str:
    return position.rules.tiles.read_rack(position.unseen, MAX_TILES)


def _dealt(position: Position, bags: Counter[str]) -> tuple[Draw, ...]:
    unseen, draws = _unseen_tiles(position), []
    for number, (bag, weight) in enumerate(bags.items()):
        known = Position(
            position.board,
            position.rack,
            scores=position.scores,
            scoreless_turns=position.scoreless_turns,
            opponent_rack=position.rules.alphabet.show(remove(unseen, bag)),
            bag_size=position.bag_size,
        )
        draws.append(Draw(bag, weight, Game.from_position(known, seed=number)))
    return tuple(draws)


class Sequel(NamedTuple):
    """What follows a move in one draw: games with an empty bag, or that are over.

    If the move leaves tiles in the bag, the opponent has to guess too, and there is no one right
    line. Then each game follows one of their best replies, and the worst of them counts.
    """

    games: tuple[Game, ...]
    forced: bool


def sequel_of(draw: Draw, move: Move) -> Sequel:
    """Where a move leads in one draw."""
    game = draw.game.play(move)
    if _has_no_draws(game):
        return Sequel((game,), True)
    replies = list(rank_moves(game.position)[:REPLIES])
    replies += [Pass()] if a_pass_would_end(game.position) else []
    return Sequel(tuple(played_on(game.play(reply), _has_no_draws) for reply in replies), False)


def played_on(game: Game, is_far_enough: Callable[[Game], bool]) -> Game:
    """The game after both have played by equity for a while."""
    while not is_far_enough(game):
        game = game.play(best_move(game.position, usual_valuation(game.rules)))
    return game


def a_pass_would_end(position: Position) -> bool:
    """Would one more turn with no score end the game?"""
    return is_stalled(position.rules, position.scores, position.scoreless_turns + 1)


def _has_no_draws(game: Game) -> bool:
    return game.over or not game.position.bag_size
