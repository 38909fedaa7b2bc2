"""What the player on turn knows."""

import copy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.board import Board, require_board
from crossword.core.layout import EMPTY
from crossword.core.moves import Move, as_others_see
from crossword.core.rules import Rules
from crossword.core.tiles import from_rack
from crossword.display.html import beside, stacked, table
from crossword.errors import CrosswordError, quoted, require_text, warn, whole_number

MIN_PLAYERS, MAX_PLAYERS = 2, 4
MAX_SCORE = 10**9


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The board, the mover's rack, and the scores with the mover's first.

    Racks and unseen tiles are sorted, and are written as people write them, with `?` for a blank.
    `rack_tiles`, `opponent_tiles` and `unseen_tiles` are the same with one character for each tile.
    `scoreless_turns` counts the passes and exchanges just before this turn. Left out, `bag_size`
    is what remains once every opponent has a full rack. Left out, the scores are 0–0, and if there
    are tiles on the board, `has_scores` is False.

    In a game, `last_turn` is the move before this one as the table saw it: a play with no leave,
    an exchange with only the number of tiles as `hidden`, or a pass. Otherwise it is None.

    >>> position = cw.Position(cw.Board().place("8H CAT"), "retain?", scores=(0, 10))
    >>> position.rack, position.bag_size, len(position.unseen)
    ('AEINRT?', 83, 90)
    """

    board: Board
    rack: str
    scores: tuple[int, ...]
    scoreless_turns: int
    opponent_racks: tuple[str, ...]  # in playing order; empty where unknown
    bag_size: int
    rack_tiles: RackTiles = field(compare=False)
    opponent_tiles: tuple[RackTiles, ...] = field(compare=False)
    has_scores: bool = field(default=True, compare=False)
    last_turn: Move | None = field(default=None, compare=False)

    def __init__(
        self,
        board: Board,
        rack: str,
        *,
        scores: Sequence[int] | None = None,
        scoreless_turns: int = 0,
        opponent_rack: str = "",
        bag_size: int | None = None,
    ) -> None:
        """With several opponents, `opponent_rack` joins their racks with `/`."""
        rules = require_board(board).rules
        has_scores = scores is not None or not board.tiles
        scores = (0, 0) if scores is None else scores
        if not (isinstance(scores, Sequence) and MIN_PLAYERS <= len(scores) <= MAX_PLAYERS):
            raise CrosswordError(f"scores must hold two to four numbers, not {quoted(scores)}")
        opponents = len(scores) - 1
        racks = [rack, *require_text("opponent_rack", opponent_rack).split("/")]
        if len(racks) > len(scores):
            raise CrosswordError(f"there are {len(racks)} racks but {len(scores)} scores")
        tiles = [rules.read_rack(each) for each in racks] + [NO_TILES] * (len(scores) - len(racks))
        if bag_size is None:
            on_board = sum(len(row) - row.count(EMPTY) for row in board.rows)
            elsewhere = on_board + len(tiles[0]) + opponents * rules.rack_size
            bag_size = max(0, len(rules.tiles.full_bag) - elsewhere)
        vars(self).update(
            board=board,
            rack=rules.alphabet.show(tiles[0]),
            scores=tuple(whole_number("a score", s, -MAX_SCORE, MAX_SCORE) for s in scores),
            scoreless_turns=whole_number("scoreless_turns", scoreless_turns, 0, MAX_SCORE),
            opponent_racks=tuple(map(rules.alphabet.show, tiles[1:])),
            bag_size=whole_number("bag_size", bag_size, 0, len(rules.tiles.full_bag)),
            rack_tiles=tiles[0],
            opponent_tiles=tuple(tiles[1:]),
            has_scores=has_scores,
        )

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self.board.rules

    @property
    def opponent_rack(self) -> str:
        """The next player's rack if it was given, and otherwise nothing."""
        return self.opponent_racks[0]

    @property
    def can_exchange(self) -> bool:
        """Does the bag hold enough tiles for an exchange?"""
        return self.bag_size >= self.rules.exchange_minimum

    def with_rack(self, rack: str) -> "Position":
        """The same position with another rack for the mover."""
        return self._changed(rack, self.scores if self.has_scores else None)

    def with_scores(self, scores: Sequence[int]) -> "Position":
        """The same position with other scores, the mover's first."""
        return self._changed(self.rack, scores)

    def after_seeing(self, move: Move | None) -> "Position":
        """The same position with `move` as its `last_turn`, as the other players saw it."""
        position = copy.copy(self)
        vars(position)["last_turn"] = move and as_others_see(move, self.board)
        return position

    def _changed(self, rack: str, scores: Sequence[int] | None) -> "Position":
        """A changed copy. The bag is counted again only if a tile or a player has come or gone."""
        changed = Position(
            self.board,
            rack,
            scores=scores,
            scoreless_turns=self.scoreless_turns,
            opponent_rack="/".join(self.opponent_racks),
        )
        same_players = len(changed.scores) == len(self.scores)
        if same_players and len(changed.rack_tiles) == len(self.rack_tiles):
            vars(changed)["bag_size"] = self.bag_size
        return changed.after_seeing(self.last_turn)

    @property
    def unseen_count(self) -> int:
        """How many tiles are in the bag and on the other racks, which are full until it empties."""
        rules = self.rules
        if self.bag_size:
            return self.bag_size + rules.rack_size * len(self.opponent_racks)
        off_board = len(rules.tiles.full_bag) - len(self.board.tiles) - len(self.rack_tiles)
        return max(0, min(off_board, rules.rack_size * len(self.opponent_racks)))

    @property
    def unseen(self) -> str:
        """The tiles that the mover can't see: the bag and the other racks, as one pool."""
        return self.rules.alphabet.show(self.unseen_tiles)

    @cached_property
    def unseen_tiles(self) -> RackTiles:
        """`unseen`, with one character for each tile."""
        if surplus := self.surplus():
            warn(f"the board and rack hold more {surplus} than the {self.rules.name} set has")
        pool = Counter(self.rules.tiles.counts) - self._seen()
        return RackTiles("".join(pool.elements()))

    def surplus(self) -> str:
        """The tiles in view that the set has too few of, listed for a message."""
        extra = self._seen() - Counter(self.rules.tiles.counts)
        return ", ".join(map(self.rules.alphabet.show, self.rules.alphabet.sort("".join(extra))))

    def check_tiles(self) -> None:
        """Refuse a position with more of a tile than the set has, since its unseen are wrong."""
        if surplus := self.surplus():
            raise CrosswordError(
                f"the board and rack hold more {surplus} than the {self.rules.name} set has: "
                f"check them and the rules, and write a blank on the board in lower case"
            )

    def _seen(self) -> Counter[str]:
        on_board = from_rack("".join(self.board.tiles.values()))
        return Counter(on_board + self.rack_tiles)

    def __repr__(self) -> str:
        scores = "–".join(map(str, self.scores))
        return (
            f"<Position {self.rules.name}: rack {self.rack}, {scores}, {self.bag_size} in the bag>"
        )

    def _repr_html_(self) -> str:
        facts = [
            ("Score, mover first", " – ".join(map(str, self.scores))),
            ("Tiles in the bag", self.bag_size),
            ("Scoreless turns", self.scoreless_turns),
        ]
        rack = self.rules.tiles.draw(self.rack_tiles)
        return beside(self.board, stacked(rack, table(["Position", ""], facts))).markup


def bag_size_with_full_racks(board: Board, players: int) -> int:
    """The tiles in the bag, whatever a record says: racks are full until it is empty."""
    rules = board.rules
    return max(0, len(rules.tiles.full_bag) - len(board.tiles) - players * rules.rack_size)


def require_position(position: object) -> Position:
    """`position` if it is one, or a refusal that says how to get one."""
    if not isinstance(position, Position):
        raise CrosswordError(
            f"a Position is needed here, not {type(position).__name__}; "
            f"use game.position or Position(board, rack)"
        )
    return position
