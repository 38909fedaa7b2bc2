"""Phonies and challenges. A play that is challenged comes off if any word of it is not in the list.

The rules differ only in what a wrong challenge costs.
"""

from dataclasses import replace
from typing import cast

from crossword.core.legality import phonies, validate_tiles
from crossword.core.moves import MoveLike, Pass, Play, tiles_kept
from crossword.core.tiles import remove
from crossword.game.bag import Bag
from crossword.game.events import Adjustment, Event, Turn, add_points
from crossword.game.game import Game

NO_PHONIES, DOUBLE = "", "double"
BONUSES = {"five": 5, "ten": 10, "free": 0}  # for the player who was wrongly challenged
LOST_A_CHALLENGE = "#unsuccessful-challenge"  # the note by which Macondo tells it from a pass


def with_any_words(game: Game, move: MoveLike) -> Game:
    """Like `Game.play`, but a phony passes."""
    return game.after(move, validate_tiles)


def can_challenge(game: Game) -> bool:
    """Was the last move a play that nobody has challenged yet?"""
    since = game.events[_last_turn(game) :] if game.turns else ()
    is_settled = any(isinstance(e, Adjustment) and e.reason == "challenge" for e in since)
    return bool(since) and game.turns[-1].stands and not is_settled


def challenged(game: Game, rule: str) -> Game:
    """The game after its last play is challenged."""
    if phonies(cast(Play, game.turns[-1].move), game.rules):
        return withdrawn(game)
    if rule != DOUBLE:
        return with_bonus(game, BONUSES[rule]) if BONUSES[rule] else game
    return game if game.over else with_turn_lost(game)


def withdrawn(game: Game) -> Game:
    """The last play comes off, the tiles that it drew go back in the bag, and the turn is lost."""
    game = game if game._bag is not None else game.dealt()
    index, turn, bag = _last_turn(game), game.turns[-1], cast(Bag, game._bag)
    seat, racks = turn.player, list(game.rack_tiles)
    drawn = remove(racks[seat], tiles_kept(turn.move, game.rules))
    racks[seat] = turn.position.rack_tiles
    before = game.changed(
        board=turn.position.board,
        scores=add_points(turn.scores, seat, -turn.score),
        events=game.events[:index],
        player=seat,
        scoreless_turns=turn.position.scoreless_turns,
        over=False,
        rack_tiles=tuple(racks),
        _bag=Bag(drawn + bag.tiles, bag.state).shuffled(),
    )
    lost = replace(turn, withdrawn=True, scores=before.scores)
    return _with_last_turn(before.play(Pass()), lost)


def with_turn_lost(game: Game) -> Game:
    """The player on turn has challenged a valid play, and misses their turn."""
    game = game.play(Pass())
    lost = replace(game.turns[-1], lost_challenge=True, note=LOST_A_CHALLENGE)
    return _with_last_turn(game, lost)


def with_bonus(game: Game, points: int) -> Game:
    """The last play was valid, and earns these points. They come before any for the racks."""
    index, turn = _last_turn(game) + 1, game.turns[-1]
    bonus = Adjustment(turn.player, points, "challenge", "", turn.scores)
    later: list[Event] = [bonus, *game.events[index:]]
    later = [replace(each, scores=add_points(each.scores, turn.player, points)) for each in later]
    return game.changed(events=(*game.events[:index], *later), scores=later[-1].scores)


def _last_turn(game: Game) -> int:
    return max(index for index, event in enumerate(game.events) if isinstance(event, Turn))


def _with_last_turn(game: Game, turn: Turn) -> Game:
    index = _last_turn(game)
    return game.changed(events=(*game.events[:index], turn, *game.events[index + 1 :]))
