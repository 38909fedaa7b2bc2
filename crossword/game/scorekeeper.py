"""Following a game that was played elsewhere, whose bag is unknown and whose points stand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from crossword.core.board import Board
from crossword.core.moves import Move, Pass, Play
from crossword.core.position import Position, bag_size_with_full_racks
from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.game.completion import with_whole_racks
from crossword.game.events import (
    Adjustment,
    Event,
    Reason,
    Turn,
    add_points,
    last_move,
    tiles_shown,
)
from crossword.game.game import Game


class Scorekeeper:
    """The state of the table, as each event changes it. `remark` is told what doesn't add up."""

    def __init__(self, rules: Rules, names: Sequence[str], remark: Callable[[str], None]) -> None:
        self.names, self._remark = tuple(names), remark
        self.board, self.scores = Board(rules), (0,) * len(names)
        self.scoreless, self.mover = 0, 0
        self.events: list[Event] = []
        self.racks = [""] * len(names)  # as people write them, where they are known

    def start_from(self, start: Position) -> None:
        """Begin with this board and these scores."""
        if len(start.scores) != len(self.names):
            raise CrosswordError("the start position must have a score for each player")
        self.board, self.scores, self.scoreless = start.board, start.scores, start.scoreless_turns

    def take_turn(
        self, player: int, rack: str, move: Move, points: int, total: int | None = None
    ) -> None:
        """Note a move, with the points and the running total that were written down for it."""
        position = Position(
            self.board,
            rack,
            scores=self.scores[player:] + self.scores[:player],
            scoreless_turns=self.scoreless,
            opponent_rack=tiles_shown(self.events, (player + 1) % len(self.names)),
            bag_size=bag_size_with_full_racks(self.board, len(self.names)),
        ).after_seeing(last_move(self.events, player))
        if move.score != points:
            self._remark(f"{move} is recorded as {points}, and scores {move.score}")
        self._add(player, points, total)
        if isinstance(move, Play):
            self.board = self.board.with_tiles(move.placed)
        self.scoreless = 0 if isinstance(move, Play) else self.scoreless + 1
        self.mover = (player + 1) % len(self.names)
        self.racks[player] = rack if isinstance(move, Pass) else ""
        self.events.append(Turn(player, position, move, points, self.scores))

    def withdraw(
        self, player: int, rack: str = "", points: int = 0, total: int | None = None
    ) -> None:
        """Take the last play off the board."""
        last = self.events[-1] if self.events else None
        if not (isinstance(last, Turn) and last.stands and last.player == player):
            raise CrosswordError("a withdrawal (--) must come straight after that player's play")
        self._add(player, points or -last.score, total)
        self.board, self.scoreless = last.position.board, last.position.scoreless_turns + 1
        self.events[-1] = replace(last, withdrawn=True, scores=self.scores)
        self.racks[player] = rack or last.position.rack

    def adjust(
        self, player: int, points: int, reason: Reason, tiles: str = "", total: int | None = None
    ) -> None:
        """Note points that are not a move."""
        self._add(player, points, total)
        self.events.append(Adjustment(player, points, reason, tiles, self.scores))

    @property
    def has_ending(self) -> bool:
        """Have the racks been counted?"""
        ends = ("went out", "tiles left")
        return any(isinstance(e, Adjustment) and e.reason in ends for e in self.events)

    def game(self) -> Game:
        """The game so far, with the racks that it implies."""
        game = Game.unchecked(
            board=self.board,
            names=self.names,
            scores=self.scores,
            events=tuple(self.events),
            player=self.mover,
            scoreless_turns=self.scoreless,
            over=self.has_ending,
            rack_tiles=tuple(map(self.board.rules.read_rack, self.racks)),
        )
        return with_whole_racks(game)

    def _add(self, player: int, points: int, total: int | None) -> None:
        expected = self.scores[player] + points
        if total not in (None, expected):
            self._remark(f"the total is {total}, where the points make {expected}")
        change = points if total is None else total - self.scores[player]
        self.scores = add_points(self.scores, player, change)
