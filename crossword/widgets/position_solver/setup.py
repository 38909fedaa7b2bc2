"""A position as it is being typed, with the rules that it is under."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from crossword.core.board import Board
from crossword.core.layout import EMPTY, Square
from crossword.core.moves import Move, Play
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.core.tiles import from_rack
from crossword.errors import CrosswordError, plural, quoted, warn
from crossword.widgets.components.editor import require_a_blank_in
from crossword.widgets.components.rules_menu import RulesMenu


class Fields(NamedTuple):
    """The text in each field. With several opponents, `/` joins their racks."""

    rack: str
    their_rack: str
    my_score: str
    their_score: str


@dataclass(frozen=True)
class Setup:
    """The solver's board, fields and rules, which is all that Undo brings back."""

    board: Board
    fields: Fields
    menu: RulesMenu  # the rules in use
    chosen: RulesMenu  # those that the user last chose, for a pasted line that names none
    origin: Position  # it gives what no field holds, such as the scoreless turns

    @classmethod
    def of(cls, position: Position, menu: RulesMenu, chosen: RulesMenu) -> "Setup":
        """The setup that shows a position."""
        theirs = "/".join(position.opponent_racks).rstrip("/")
        fields = Fields(position.rack, theirs, *map(str, position.scores[:2]))
        return cls(position.board, fields, menu, chosen, position)

    @cached_property
    def problems(self) -> dict[str, str]:
        """What is wrong with each field that can't be used."""
        rules, problems = self.board.rules, {}
        checks: dict[str, Callable[[str], object]] = {
            "rack": rules.read_rack,
            "their_rack": lambda text: self._check_theirs(text, "rack" not in problems),
            "my_score": _score,
            "their_score": _score,
        }
        for name, check in checks.items():
            try:
                check(getattr(self.fields, name))
            except CrosswordError as error:
                problems[name] = str(error)
        return problems

    @cached_property
    def position(self) -> Position:
        """The position, in which a field with a problem counts as empty."""
        good, origin = self.fields._replace(**dict.fromkeys(self.problems, "")), self.origin
        rules, old = self.board.rules, origin.rules
        is_as_given = (self.board.rows, len(self.tiles), rules.tiles, rules.rack_size) == (
            (origin.board.rows, len(origin.rack_tiles), old.tiles, old.rack_size)
        )
        scores = _score(good.my_score), _score(good.their_score), *origin.scores[2:]
        position = Position(
            self.board,
            good.rack,
            scores=scores if good.my_score or good.their_score or scores[2:] else None,
            scoreless_turns=origin.scoreless_turns if self.board.rows == origin.board.rows else 0,
            opponent_rack=good.their_rack,
            bag_size=origin.bag_size if is_as_given else None,
        )
        return position.after_seeing(origin.last_turn if self.board == origin.board else None)

    @cached_property
    def tiles(self) -> str:
        """The rack in the order that it was typed."""
        return "" if "rack" in self.problems else self.board.rules.tiles.scan_rack(self.fields.rack)

    @property
    def has_scores(self) -> bool:
        """Were both scores given? 0–0 counts only for an empty board, which needs none."""
        are_filled = bool(self.fields.my_score and self.fields.their_score)
        return (are_filled and any(self.position.scores)) or not self.board.tiles

    def typed(self, **texts: str) -> Self:
        """With other text in some fields."""
        return replace(self, fields=self.fields._replace(**texts))

    def under(self, menu: RulesMenu, rules: Rules) -> Self:
        """Under rules that the user chose, with the board's tiles if they fit."""
        old, new = self.board.rules.alphabet, rules.alphabet
        same = dict(zip(new.labels, new.letters, strict=True))
        pairs = {tile: same.get(old.label(tile), "") for tile in old.letters}
        changes = str.maketrans(pairs | {a.lower(): b.lower() for a, b in pairs.items()})
        try:
            board = Board(rules, rows=[row.translate(changes) for row in self.board.rows])
        except CrosswordError:
            board = Board(rules)
            if self.board.tiles:
                warn(f"the tiles don't fit {rules.title}, so they are off. Undo brings them back")
        return replace(self, board=board, menu=menu, chosen=menu._replace(missing=""))

    def after(self, move: Move) -> "Setup":
        """With the mover's move made, and its leave on the rack."""
        now = self.position
        position = Position(
            self.board.place(move),
            move.leave,
            scores=(now.scores[0] + move.score, *now.scores[1:]),
            scoreless_turns=0 if isinstance(move, Play) else now.scoreless_turns + 1,
        )
        setup = Setup.of(position, self.menu, self.chosen).typed(their_rack=self.fields.their_rack)
        return setup if self.has_scores else setup.typed(their_score=self.fields.their_score)

    def swapped(self) -> Self:
        """As the opponent sees it."""
        if len(self.origin.scores) > 2:
            raise CrosswordError("sides can be swapped only with two players")
        rack, their_rack, my_score, their_score = self.fields
        fields = Fields(their_rack, rack, their_score, my_score)
        return replace(self, fields=fields, origin=self.origin.after_seeing(None))

    def tile_in(self, slot: int) -> str:
        """The tile in this slot of the rack, or nothing."""
        return self.tiles[slot : slot + 1]

    def movable(self, square: Square) -> str:
        """Here, every tile can be moved."""
        return self.board.tiles.get(square, "")

    def require_blank(self) -> None:
        """Refuse if the set has no blank. One that is typed here is not from the rack."""
        require_a_blank_in(self.board.rules)

    def written(
        self, square: Square, down: bool, tile: str, slot: int | None
    ) -> tuple[Self, Square]:
        """With a tile in place of whatever the square held. A typed one is not from the rack."""
        setup = self if slot is None else self.without(slot)
        return replace(setup, board=self.board.with_tiles({square: tile})), square

    def erased(self, square: Square) -> Self:
        """With this square empty."""
        return replace(self, board=self.board.with_tiles({square: EMPTY}))

    def moved(self, source: Square, target: Square) -> Self:
        """With the tiles of two squares swapped."""
        swapped = {source: self.movable(target) or EMPTY, target: self.movable(source)}
        return replace(self, board=self.board.with_tiles(swapped))

    def returned(self, square: Square, slot: int | None) -> Self:
        """With a tile of the board on the rack."""
        return self.erased(square).given(from_rack(self.movable(square)), slot)

    def given(self, tile: str, slot: int | None) -> Self:
        """With one more tile on the rack."""
        if problem := self.problems.get("rack"):
            raise CrosswordError(problem)
        if len(self.tiles) == self.board.rules.rack_size:
            raise CrosswordError("the rack is full")
        slot = len(self.tiles) if slot is None else slot
        return self._racked(self.tiles[:slot] + tile + self.tiles[slot:])

    def without(self, slot: int) -> Self:
        """With one tile less on the rack."""
        return self._racked(self.tiles[:slot] + self.tiles[slot + 1 :]) if self.tiles else self

    def reordered(self, source: int, target: int) -> Self:
        """With a tile of the rack in another slot."""
        tiles = list(self.tiles)
        tiles.insert(target, tiles.pop(source))
        return self._racked("".join(tiles))

    def _racked(self, tiles: str) -> Self:
        return self.typed(rack=self.board.rules.alphabet.show(tiles))

    def _check_theirs(self, text: str, count_mine: bool) -> None:
        rules, opponents = self.board.rules, len(self.origin.scores) - 1
        racks = text.split("/")
        if len(racks) > opponents:
            raise CrosswordError(
                f"there are {len(racks)} racks for {plural(opponents, 'opponent')}"
            )
        seen = from_rack("".join(self.board.tiles.values()))
        seen += rules.read_rack(self.fields.rack) if count_mine else ""
        unseen = Counter(rules.tiles.counts) - Counter(seen)
        if extra := Counter("".join(map(rules.read_rack, racks))) - unseen:
            tiles = ", ".join(map(rules.alphabet.show, extra))
            raise CrosswordError(f"their rack has more {tiles} than the board and yours leave")


def _score(text: str) -> int:
    if not re.fullmatch(r"(-?[0-9]{1,9})?", text):
        raise CrosswordError(f"a score is a whole number of up to nine digits, not {quoted(text)}")
    return int(text or 0)
