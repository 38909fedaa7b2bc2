"""A game: its state, the moves that change it, and how it ends."""

import copy
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.board import Board
from crossword.core.legality import validate
from crossword.core.moves import Exchange, Move, MoveLike, Play, tiles_kept, tiles_used
from crossword.core.position import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Position,
    bag_size_with_full_racks,
    require_position,
)
from crossword.core.rules import Rules, RulesLike
from crossword.display.html import Html, beside, table
from crossword.errors import CrosswordError, IllegalPlay, plural, require_text, whole_number
from crossword.game.bag import Bag, deal_unseen
from crossword.game.events import (
    Adjustment,
    Event,
    Reason,
    Turn,
    add_points,
    last_move,
    points_of,
    tiles_shown,
)
from crossword.game.rack_sizes import Sizes, opening_sizes, sizes_by_turn

SHEET_HEADINGS = ("", "Player", "Rack", "Move", "Points", "Total")


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A game for two to four. It never changes: `play` gives a new one, so undoing is free.

    `seed` fixes the order of the bag; left out, each game is different. `.position` is what the
    player on turn sees, and `.player` is their seat, counted from 0.

    >>> game = cw.Game(players=["Ann", "Bo"], seed=1)
    >>> game.racks, game.names[game.player], game.over
    (('AEGHITU', 'BDEOOP?'), 'Ann', False)
    """

    board: Board
    names: tuple[str, ...]
    scores: tuple[int, ...]
    events: tuple[Event, ...]  # the turns and adjustments, in order
    player: int  # whose turn it is, counted from 0
    scoreless_turns: int
    over: bool
    seed: int = field(compare=False)
    rack_tiles: tuple[RackTiles, ...]  # `racks`, with one character for each tile
    _bag: Bag | None = field(compare=False)  # None if its order is unknown
    metadata: object = field(default=None, compare=False)  # `formats` keeps it, to write it back
    _earlier_move: Move | None = field(default=None, compare=False)  # before the first event
    # If a record's own word list is not known or not at hand: the rules with their usual list.
    assumed_rules: Rules | None = field(default=None, compare=False)

    def __init__(
        self, rules: RulesLike = None, *, players: int | Sequence[str] = 2, seed: int | None = None
    ) -> None:
        """Shuffle and deal. `players` is their number or their names."""
        board, names, seed = Board(rules), _names(players), seed_or_random(seed)
        size, bag = board.rules.rack_size, Bag(board.rules.tiles.full_bag, seed).shuffled()
        if len(bag) < size * len(names):
            raise CrosswordError(f"{len(bag)} tiles are too few for {len(names)} racks of {size}")
        racks = []
        for _ in names:
            rack, bag = bag.draw(size)
            racks.append(board.rules.alphabet.sort(rack))
        vars(self).update(board=board, names=names, scores=(0,) * len(names), events=(), player=0)
        vars(self).update(
            scoreless_turns=0, over=False, seed=seed, rack_tiles=tuple(racks), _bag=bag
        )

    @classmethod
    def from_position(cls, position: Position, *, seed: int | None = None) -> "Game":
        """A game that goes on from here, with the mover first and the unseen tiles dealt.

        `seed` fixes the deal. The bag keeps the position's `bag_size`.

        >>> position = cw.Position(cw.Board().place("8H CAT"), "AEINRST", scores=(0, 10))
        >>> cw.Game.from_position(position, seed=1).play("8H CATS").scores
        (6, 10)
        """
        seed = seed_or_random(seed)
        racks, bag = deal_unseen(require_position(position), seed)
        if position.rack and position.bag_size > len(bag):
            raise CrosswordError(
                f"can't deal: bag_size is {position.bag_size}, but only {len(bag)} tiles are left"
            )
        bag = Bag(bag.tiles[: position.bag_size], bag.state)
        game = cls.__new__(cls)
        vars(game).update(board=position.board, names=_names(len(racks)), scores=position.scores)
        vars(game).update(events=(), player=0, scoreless_turns=position.scoreless_turns)
        vars(game).update(over=False, seed=seed, rack_tiles=racks, _bag=bag)
        vars(game).update(_earlier_move=position.last_turn)
        stalled = is_stalled(game.rules, game.scores, game.scoreless_turns)
        return game.changed(over=stalled or "" in racks)

    @classmethod
    def unchecked(cls, **state: Any) -> "Game":
        """A game with these fields and a bag whose order is unknown. No rule is checked."""
        game = cls.__new__(cls)
        vars(game).update(state, seed=0, _bag=None)
        return game

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self.board.rules

    @property
    def racks(self) -> tuple[str, ...]:
        """Every player's tiles. A strategy is never shown these: it gets `position`."""
        return tuple(map(self.rules.alphabet.show, self.rack_tiles))

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The moves so far."""
        return tuple(event for event in self.events if isinstance(event, Turn))

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        """The points that were not moves, such as those for racks at the end."""
        return tuple(event for event in self.events if isinstance(event, Adjustment))

    @property
    def opening_scores(self) -> tuple[int, ...]:
        """The scores before the first event: all 0, unless the game began from a position."""
        first = self.events[0] if self.events else None
        if isinstance(first, Turn) and first.player == 0:
            return first.position.scores
        return (0,) * len(self.names) if first else self.scores

    @cached_property
    def position(self) -> Position:
        """What the player on turn can see."""
        rack = self.rack_tiles[self.player]
        is_recorded_endgame = self._bag is None and not self._bag_size()
        if is_recorded_endgame and len(rack) < self.rack_sizes()[-1][self.player]:
            rack = NO_TILES  # part of a rack would pass for all of it
        return Position(
            self.board,
            rack,
            scores=self.scores[self.player :] + self.scores[: self.player],
            scoreless_turns=self.scoreless_turns,
            opponent_rack=tiles_shown(self.events, (self.player + 1) % len(self.names)),
            bag_size=self._bag_size(),
        ).after_seeing(last_move(self.events, self.player) if self.events else self._earlier_move)

    def play(self, move: MoveLike) -> "Game":
        """The game after the player on turn makes this move, or an `IllegalPlay`.

        `move` is a move or its notation, such as "8H CAT", "exchange QV" or "pass".

        >>> cw.Game(seed=1).play("8H TEUGH").play("pass")
        <Game of scrabble: 26–0, after 2 turns>
        """
        return self.after(move, lambda board, move, rack: validate(board, move, rack=rack))

    def after(self, move: MoveLike, check: Callable[[Board, MoveLike, str], Move]) -> "Game":
        """Like `play`, with another `check` of the move, which gives it its score and leave."""
        if self.over:
            raise IllegalPlay("the game is over")
        if self._bag is None:
            return self.dealt().after(move, check)
        legal = check(self.board, move, self.rack_tiles[self.player])
        rack, bag = self._refill(legal, self._bag)
        scores = add_points(self.scores, self.player, legal.score)
        turn = Turn(self.player, self.position, legal, legal.score, scores, self.racks)
        game = self.changed(
            board=self.board.place(legal),
            scores=scores,
            events=(*self.events, turn),
            player=(self.player + 1) % len(self.names),
            scoreless_turns=0 if isinstance(legal, Play) else self.scoreless_turns + 1,
            rack_tiles=(*self.rack_tiles[: self.player], rack, *self.rack_tiles[self.player + 1 :]),
            _bag=bag,
        )
        if rack and not is_stalled(self.rules, scores, game.scoreless_turns):
            return game
        ending = tuple(final_adjustments(self.rules, game.rack_tiles, scores))
        return game.changed(events=game.events + ending, scores=ending[-1].scores, over=True)

    def _refill(self, move: Move, bag: Bag) -> tuple[RackTiles, Bag]:
        """The mover's next rack, and the bag that it leaves."""
        rules, kept = self.rules, tiles_kept(move, self.rules)
        if isinstance(move, Exchange):
            given = tiles_used(move, rules)
            if len(bag) < (needed := max(rules.exchange_minimum, len(given))):
                raise IllegalPlay(
                    f"{move}: it needs {plural(needed, 'tile')} in the bag, which has {len(bag)}"
                )
            drawn, bag = bag.exchange(given)
        else:
            drawn, bag = bag.draw(rules.rack_size - len(kept) if isinstance(move, Play) else 0)
        return rules.alphabet.sort(kept + drawn), bag

    def _bag_size(self) -> int:
        if self._bag is None:
            return bag_size_with_full_racks(self.board, len(self.names))
        return len(self._bag)

    def rack_sizes(self) -> list[Sizes]:
        """How many tiles each player held before each turn, and holds now."""
        turns = self.turns
        board, mover = (
            (turns[0].position.board, turns[0].player) if turns else (self.board, self.player)
        )
        held = turns[0].position.rack_tiles if turns else self.rack_tiles[mover]
        return list(sizes_by_turn(opening_sizes(board, len(self.names), mover, len(held)), turns))

    def dealt(self) -> "Game":
        """The same game with every unknown tile dealt at random, so that it can be played on."""
        seats = [(self.player + step) % len(self.names) for step in range(len(self.names))]
        mine, *others = (self.rack_tiles[seat] for seat in seats)
        known = Position(self.board, mine, scores=self.scores, opponent_rack="/".join(others))
        sizes = self.rack_sizes()[-1]
        racks, bag = deal_unseen(known, self.seed, sizes=[sizes[seat] for seat in seats])
        return self.changed(
            rack_tiles=tuple(racks[seats.index(s)] for s in sorted(seats)), _bag=bag
        )

    def changed(self, **changes: Any) -> "Game":
        """The same game with other fields, which the referee does not check."""
        game = copy.copy(self)
        vars(game).pop("position", None)
        vars(game).update(changes)
        return game

    def score_sheet(self) -> Html:
        """A table of every move and adjustment.

        >>> cw.Game(players=["Ann", "Bo"], seed=1).play("8H TEUGH").score_sheet()
          Player  Rack  Move  Points  Total
        1  Ann  AEGHITU  8H TEUGH  26  26
        """
        return table(SHEET_HEADINGS, sheet_rows(self))

    def __repr__(self) -> str:
        scores = "–".join(map(str, self.scores))
        state = "over after" if self.over else "after"
        return f"<Game of {self.rules.name}: {scores}, {state} {plural(len(self.turns), 'turn')}>"

    def _repr_html_(self) -> str:
        """The board with its last play, beside the players, with an arrow at the one to move."""
        rows = [
            (
                f"▶\xa0{name}" if seat == self.player and not self.over else name,
                self.scores[seat],
                self.rules.tiles.draw(self.rack_tiles[seat]) if self.rack_tiles[seat] else "",
            )
            for seat, name in enumerate(self.names)
        ]
        caption = "Game over" if self.over else f"{plural(self._bag_size(), 'tile')} in the bag"
        board = self.turns[-1].picture() if self.turns else self.board
        return beside(board, table(["Player", "Score", "Rack"], rows, caption=caption)).markup


def require_game(game: object) -> Game:
    """`game` if it is one, or a refusal."""
    if not isinstance(game, Game):
        raise CrosswordError(f"a Game is needed here, not {type(game).__name__}")
    return game


def _names(players: int | Sequence[str]) -> tuple[str, ...]:
    if isinstance(players, list | tuple):
        whole_number("the number of players", len(players), MIN_PLAYERS, MAX_PLAYERS)
        return tuple(require_text("a player's name", name) for name in players)
    count = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
    return tuple(f"Player {seat + 1}" for seat in range(count))


def seed_or_random(seed: int | None) -> int:
    """`seed` if it is a whole number, or a random one for None."""
    return int.from_bytes(os.urandom(4)) if seed is None else whole_number("seed", seed)


def is_stalled(rules: Rules, scores: tuple[int, ...], scoreless_turns: int) -> bool:
    """Have too many turns in a row gone by without a play?"""
    return scoreless_turns >= stall_limit(rules, scores)


def stall_limit(rules: Rules, scores: tuple[int, ...]) -> int:
    """How many turns in a row without a play end the game."""
    return rules.scoreless_limit if any(scores) else rules.scoreless_limit_at_zero


def rack_points(rules: Rules, racks: tuple[str, ...]) -> Iterator[tuple[int, int, Reason, str]]:
    """A (player, points, reason, tiles) for each gain or loss from the racks at the end."""
    value, left = rules.tiles.value, rules.alphabet.sort("".join(racks))
    if "" in racks:
        doubled = rules.ending == "tournament" and len(racks) == 2
        yield racks.index(""), value(left) * (2 if doubled else 1), "went out", left
        if doubled:
            return
    for player, rack in enumerate(racks):
        if rack:
            yield player, -value(rack), "tiles left", rack


def final_adjustments(
    rules: Rules, racks: tuple[str, ...], scores: tuple[int, ...]
) -> Iterator[Adjustment]:
    """`rack_points` as entries for the game's history."""
    for player, points, reason, tiles in rack_points(rules, racks):
        scores = add_points(scores, player, points)
        yield Adjustment(player, points, reason, rules.alphabet.show(tiles), scores)


def sheet_rows(game: Game) -> list[tuple[object, ...]]:
    """A row for every move and adjustment, under SHEET_HEADINGS."""
    rows: list[tuple[object, ...]] = []
    for number, event in enumerate(game.events, 1):
        rack = event.rack if isinstance(event, Turn) else ""
        name, total = game.names[event.player], event.scores[event.player]
        rows.append((number, name, rack, str(event), points_of(event), total))
    return rows
