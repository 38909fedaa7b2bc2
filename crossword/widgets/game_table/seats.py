"""Who sits where, who made each move, and what the person may see."""

import re
from dataclasses import replace

from crossword.core.moves import Move, MoveLike, as_others_see
from crossword.core.position import Position
from crossword.errors import CrosswordError
from crossword.formats.gcg_reader import source_lines
from crossword.game.challenges import with_any_words
from crossword.game.events import Event, Turn
from crossword.game.game import Game
from crossword.game.referee import Strategy, strategy_names
from crossword.players.built_in import STRATEGIES

PERSON = "You"
_STAND_IN = re.compile(r"Played by (.+) in the seat of .+\.")


def seat_of(game: Game) -> int:
    """The person's seat: the one with their name, or else the first."""
    return game.names.index(PERSON) if PERSON in game.names else 0


def name_of(strategy: Strategy) -> str:
    """A name for the menu, which no other strategy there has."""
    name = " ".join(strategy_names([strategy])[0].split()) or "strategy"
    is_taken = name == PERSON or STRATEGIES.get(name, strategy) is not strategy
    return f"{name} (yours)" if is_taken else name


def with_opponent(game: Game, opponent: str) -> Game:
    """The game with this opponent's name on the second seat, if it is new and they have not moved.

    Any other game keeps its names, so that no move is credited to someone who did not make it.
    """
    is_new = source_lines(game)[0] is None and all(each.player == 0 for each in game.events)
    return game.changed(names=(PERSON, opponent)) if is_new else game


def after_move(game: Game, move: MoveLike, mover: str, remark: str) -> Game:
    """The game after a checked move, with any new `remark`, and a note if another had the seat."""
    seat_name, index = game.names[game.player], len(game.events)
    lines = [f"Played by {mover} in the seat of {seat_name}."] if mover != seat_name else []
    if remark and not any(remark in event.note for event in game.events):
        lines.append(remark)
    events = list((game := with_any_words(game, move)).events)
    events[index] = replace(events[index], note="\n".join(lines))
    return game.changed(events=tuple(events))


def mover_of(game: Game, event: Event) -> str:
    """The name of who made a move, which is the seat's unless its note says otherwise."""
    return match[1] if (match := _STAND_IN.match(event.note)) else game.names[event.player]


def opponents_move(game: Game, strategy: Strategy, any_words: bool) -> Move:
    """The strategy's move, once the referee has checked it. A failure never quotes its rack."""
    try:
        play = with_any_words if any_words else Game.play
        return play(game, strategy(game.position)).turns[-1].move
    except (Exception, SystemExit) as error:  # the reader's own function may do anything
        kind = "" if isinstance(error, CrosswordError) else f"{type(error).__name__}: "
        rack = rf"(?<!\w){re.escape(game.position.rack)}(?!\w)"
        raise CrosswordError(re.sub(rack, "(hidden)", f"{kind}{error}")) from None


def as_seen(game: Game) -> Game:
    """The game without the other players' racks and exchanges, until it is over."""
    if game.over:
        return game
    seat = seat_of(game)

    def only_mine(racks: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(rack if index == seat else "" for index, rack in enumerate(racks))

    def seen(event: Event) -> Event:
        if not isinstance(event, Turn):
            return event
        turn = replace(event, racks=only_mine(event.racks))
        if turn.player == seat:
            return turn
        position = Position(
            turn.position.board,
            "",
            scores=turn.position.scores,
            scoreless_turns=turn.position.scoreless_turns,
            bag_size=turn.position.bag_size,
        )
        move = as_others_see(turn.move, position.board)
        stand_in = _STAND_IN.match(turn.note)  # the rest of a note may tell of the rack
        return replace(turn, position=position, move=move, note=stand_in[0] if stand_in else "")

    racks = only_mine(game.rack_tiles)
    events = tuple(map(seen, game.events))
    return game.changed(events=events, rack_tiles=racks, _bag=None, metadata=None)
