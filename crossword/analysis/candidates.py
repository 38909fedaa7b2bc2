"""The positions that a look ahead accepts, and the moves that it adds to the best by equity."""

from collections.abc import Iterable
from dataclasses import replace

from crossword.analysis.ranking import leave_worth
from crossword.core.moves import Move, MoveLike, Pass, tiles_kept
from crossword.core.position import Position
from crossword.engine import POINT
from crossword.errors import CrosswordError, plural, quoted
from crossword.game.bag import deal_unseen
from crossword.game.game import Game, is_stalled
from crossword.values.leaves import usual_valuation

MAX_CANDIDATES = 100


def check_can_look_ahead(position: Position, what: str) -> None:
    """Refuse a position that no game of two goes on from."""
    if len(position.scores) != 2:
        raise CrosswordError(f"{what} is for two players")
    position.check_tiles()
    stalled = is_stalled(position.rules, position.scores, position.scoreless_turns)
    if not position.rack or "" in deal_unseen(position, 0)[0] or stalled:
        raise CrosswordError(f"{what} has nothing to work on: no rack, or the game is over")


def check_tiles_add_up(position: Position) -> None:
    """Refuse a `bag_size` that is not what the board and the racks leave."""
    unseen, cause = len(position.unseen_tiles), short_rack(position)
    if unseen != position.unseen_count:
        raise CrosswordError(
            f"the bag and the other rack should hold {position.unseen_count} tiles, "
            f"but the board and the rack leave {unseen} unseen{cause and f'; {cause}'}"
        )


def short_rack(position: Position) -> str:
    """What to say of a rack that should be full and isn't, or else an empty string."""
    held = len(position.rack_tiles)
    if not position.bag_size or held == position.rules.rack_size:
        return ""
    return f"the rack has {plural(held, 'tile')}, though racks are full until the bag is empty"


def given_moves(position: Position, moves: Iterable[MoveLike]) -> list[Move]:
    """A caller's moves, each once, checked by the referee and with its equity."""
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise CrosswordError(f"moves must be a list, such as ['8H CAT'], not {quoted(moves)}")
    if len(moves := list(moves)) > MAX_CANDIDATES:
        raise CrosswordError(f"moves can hold {MAX_CANDIDATES} at most, not {len(moves):,}")
    game = Game.from_position(position, seed=0) if moves else None
    legal = dict.fromkeys(game.play(move).turns[-1].move for move in moves) if game else ()
    return [with_equity(position, move) for move in legal]


def with_equity(position: Position, move: Move) -> Move:
    """A legal move, with the equity that `rank_moves` would give it."""
    worth = leave_worth(position, usual_valuation(position.rules))
    kept = tiles_kept(move, position.rules)
    return replace(move, equity=(POINT * move.score + worth(kept)) / POINT)


def is_last_scoreless_turn(position: Position) -> bool:
    """Would a pass or an exchange end the game?"""
    return is_stalled(position.rules, position.scores, position.scoreless_turns + 1)


def passes_to_try(position: Position) -> list[Move]:
    """A pass, unless an exchange is nearly sure to be better.

    It can be best when it ends the game or threatens to, and when the bag is too small to exchange.
    """
    near_the_end = is_stalled(position.rules, position.scores, position.scoreless_turns + 2)
    is_worth_trying = near_the_end or not position.can_exchange
    return [with_equity(position, Pass(position.rack))] if is_worth_trying else []
