"""A game's history: its turns, and the adjustments to its scores."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from crossword.core.moves import Move, Pass, Play
from crossword.core.position import Position
from crossword.core.tiles import from_rack
from crossword.display.html import Html
from crossword.errors import CrosswordError


@dataclass(frozen=True, repr=False)
class Turn:
    """One move. `player` counts from 0, and `position` is what they saw before moving.

    In a game read from a record `score` is the recorded one, and `move.score` the computed one.
    Records write a turn that was lost to a wrong challenge as a pass, so `lost_challenge` is None
    for a pass that may have been either.
    """

    player: int
    position: Position
    move: Move
    score: int
    scores: tuple[int, ...]  # afterwards, in the players' order
    racks: tuple[str, ...] = field(default=(), compare=False)  # beforehand; empty where unknown
    withdrawn: bool = False  # a phony that came off the board again
    note: str = ""
    lost_challenge: bool | None = False

    @property
    def stands(self) -> bool:
        """Is it a play that stayed on the board?"""
        return isinstance(self.move, Play) and not self.withdrawn

    @property
    def rack(self) -> str:
        """The tiles that the player is known to have held. A record may give only some."""
        return self.position.rack or (self.racks[self.player] if self.racks else "")

    def picture(self) -> Html:
        """The board after this turn, with its play highlighted."""
        return self.position.board.show(self.move if self.stands else None)

    def __str__(self) -> str:
        if self.lost_challenge:
            return "lost challenge"
        return f"{self.move} (withdrawn)" if self.withdrawn else str(self.move)

    def __repr__(self) -> str:
        return f"<Turn of player {self.player + 1}: {self} for {self.score}>"


Reason = Literal["went out", "tiles left", "challenge", "time"]


@dataclass(frozen=True, repr=False)
class Adjustment:
    """Points that are not a move. `tiles` are those that were counted, if any were."""

    player: int
    points: int
    reason: Reason
    tiles: str
    scores: tuple[int, ...]  # afterwards, in the players' order
    note: str = ""

    def __str__(self) -> str:
        return f"{self.reason} ({self.tiles})" if self.tiles else self.reason

    def __repr__(self) -> str:
        return f"<Adjustment for player {self.player + 1}: {self} {self.points:+}>"


Event = Turn | Adjustment


def points_of(event: Event) -> int:
    """What an event added to its player's score."""
    return event.score * (not event.withdrawn) if isinstance(event, Turn) else event.points


def last_move(events: Sequence[Event], mover: int) -> Move | None:
    """The opponent's last move, or None if there is none or it was a withdrawn phony."""
    turn = next((event for event in reversed(events) if isinstance(event, Turn)), None)
    return turn.move if turn and turn.player != mover and not turn.withdrawn else None


def looks_like_a_lost_challenge(before: Event, event: Event) -> bool:
    """Is this a pass straight after another's play, with a sign that it was not by choice?

    One sign is a note about a challenge. The other is that an exchange was allowed, since that is
    nearly always better than a pass.
    """
    if not (isinstance(event, Turn) and isinstance(event.move, Pass) and isinstance(before, Turn)):
        return False
    has_a_sign = event.position.can_exchange or "challeng" in event.note.lower()
    return before.stands and before.player != event.player and has_a_sign


def tiles_shown(events: Sequence[Event], player: int) -> str:
    """The tiles that a player is known to hold, since the table saw them in a withdrawn phony."""
    for turn in reversed(events):
        if isinstance(turn, Turn) and turn.player == player and not isinstance(turn.move, Pass):
            if turn.withdrawn and isinstance(turn.move, Play):
                with suppress(CrosswordError):  # a record's play can be too long for any rack
                    return turn.position.rules.read_rack(
                        from_rack("".join(turn.move.placed.values()))
                    )
            break
    return ""


def add_points(scores: tuple[int, ...], player: int, points: int) -> tuple[int, ...]:
    """The scores with one player's changed."""
    return tuple(score + points * (seat == player) for seat, score in enumerate(scores))


def turn_numbers(events: Sequence[Event]) -> list[int | str]:
    """Each turn's number, from 1, as the commands take it. Any other event has none."""
    numbers = count(1)
    return [next(numbers) if isinstance(event, Turn) else "" for event in events]
