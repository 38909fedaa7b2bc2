"""One game of a tournament: its deal, its refereeing and its record."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from crossword.arena.tournament import Pair
from crossword.core.rules import Rules
from crossword.course.classroom.tournament.entrants import Entrant
from crossword.errors import CrosswordError, NeedsEngine
from crossword.game.game import Game
from crossword.game.referee import Strategy

FORFEIT_SPREAD = 100  # what a forfeit costs, beyond any points by which the player was behind
_HASH_ROUNDS = 5000


def new_seed() -> int:
    """A seed of 15 digits, the most that a spreadsheet or any reader of JSON keeps exactly."""
    return 10**14 + secrets.randbelow(9 * 10**14)


def game_seed(seed: int, pair: Pair, number: int) -> int:
    """The seed of one game's bag. No entrant gets a deal twice, since it could remember it.

    The hash is slow, so a search of the tournament's seeds is as hopeless as one of the bag's 2⁶⁴.
    """
    key, game = str(seed).encode(), ascii((pair, number)).encode()
    return int.from_bytes(hashlib.pbkdf2_hmac("sha256", key, game, _HASH_ROUNDS, 8))


class Record(NamedTuple):
    """A game that was played. `names` and `scores` have the player who started first."""

    names: Pair
    scores: tuple[int, ...]
    seed: int = 0
    moves: str = ""  # a line for each
    forfeiter: str = ""
    reason: str = ""

    def spread(self, name: str) -> int:
        """The points by which this player won, or less than 0 if they lost."""
        seat = self.names.index(name)
        lead = self.scores[seat] - self.scores[1 - seat]
        if not self.forfeiter:
            return lead
        is_theirs = name == self.forfeiter
        return min(lead, 0) - FORFEIT_SPREAD if is_theirs else max(lead, 0) + FORFEIT_SPREAD

    def half_points(self, name: str) -> int:
        """2 for a win, 1 for a tie and 0 for a loss."""
        return (self.spread(name) >= 0) + (self.spread(name) > 0)

    def replayed(self, rules: Rules) -> Game:
        """The game itself."""
        game = Game(rules, seed=self.seed)
        for move in self.moves.splitlines():
            game = game.play(move)
        return game


def play(
    pair: Pair,
    sides: Sequence[Strategy],
    rules: Rules,
    number: int,
    seed: int,
    before_a_move: Callable[[], None],
) -> Record:
    """Referee a game. The first of the pair starts those with even numbers."""
    names, sides = ((pair[1], pair[0]), sides[::-1]) if number % 2 else (pair, sides)
    entrants = [side for side in sides if isinstance(side, Entrant)]
    for entrant in entrants:
        entrant.begin_game(number)
    game, forfeiter, reason = Game(rules, seed=seed), "", ""
    while not (game.over or forfeiter):
        before_a_move()
        try:
            game = game.play(sides[game.player](game.position))
        except NeedsEngine:  # no fault of the strategy's, and every game would be lost to it
            raise
        except CrosswordError as error:
            forfeiter, reason = names[game.player], str(error)
    for entrant in entrants:
        entrant.end_game()
    moves = "\n".join(str(turn.move) for turn in game.turns)
    return Record(names, game.scores, seed, moves, forfeiter, reason)
