"""What a record leaves out but implies: whole racks, and the points for racks at the end."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from crossword.core.alphabet import NO_TILES, RackTiles
from crossword.core.moves import Exchange, Move, Play, tiles_used
from crossword.core.position import Position
from crossword.core.tiles import from_rack, remove
from crossword.errors import CrosswordError
from crossword.game.events import Adjustment, Event, Turn, add_points
from crossword.game.game import Game, is_stalled, rack_points


class _Racks:
    """The tiles known to be on each rack, by moment: before each turn, and after the last."""

    def __init__(self, game: Game) -> None:
        self.rules, self.turns, self.sizes = game.rules, game.turns, game.rack_sizes()
        boards = [*(turn.position.board for turn in self.turns), game.board]
        counts = Counter(self.rules.tiles.counts)
        self.off_board = [counts - Counter(from_rack("".join(b.tiles.values()))) for b in boards]
        self.seats = range(len(game.names))
        self.held = [[Counter[str]() for _ in self.seats] for _ in boards]
        for moment, turn in enumerate(self.turns):
            self._learn(moment, turn.player, Counter(turn.position.rack_tiles))
            self._learn(moment, turn.player, Counter(tiles_used(turn.move, self.rules)))
        for seat, rack in enumerate(game.rack_tiles):
            self._learn(len(self.turns), seat, Counter(rack))
        for _ in self.seats:  # each round may complete one more player's rack
            self._backwards()
            self._forwards()
        self._backwards()

    def whole(self, moment: int, seat: int, recorded: RackTiles) -> RackTiles | None:
        """The whole rack that the `recorded` tiles are part of, or None if it isn't known."""
        if len(recorded) >= self.sizes[moment][seat]:
            return recorded
        tiles = self.held[moment][seat]
        if self._is_whole(moment, seat) and Counter(recorded) <= tiles:
            return self.rules.alphabet.sort("".join(tiles.elements()))
        return None

    def _is_whole(self, moment: int, seat: int) -> bool:
        return self.held[moment][seat].total() == self.sizes[moment][seat]

    def _learn(self, moment: int, seat: int, tiles: Counter[str]) -> None:
        """Add these tiles to what is known of a rack, unless they can't be on it."""
        known = self.held[moment][seat] | tiles
        if known.total() <= self.sizes[moment][seat] and known <= self.off_board[moment]:
            self.held[moment][seat] = known

    def _given_up(self, moment: int, seat: int) -> Counter[str]:
        """The tiles that may have left a rack on this turn."""
        turn = self.turns[moment]
        if seat != turn.player or turn.withdrawn:
            return Counter()
        if isinstance(turn.move, Exchange) and turn.move.hidden:
            return self.off_board[moment]
        return Counter(tiles_used(turn.move, self.rules))

    def _forwards(self) -> None:
        """A leave is part of the next rack."""
        for moment in range(len(self.turns)):
            for seat in self.seats:
                self._learn(
                    moment + 1, seat, self.held[moment][seat] - self._given_up(moment, seat)
                )

    def _backwards(self) -> None:
        """If nothing was drawn, a rack was the next one and the tiles that were played."""
        self._by_tracking(len(self.turns))
        for moment in reversed(range(len(self.turns))):
            for seat in self.seats:
                gone = self._given_up(moment, seat)
                if self.sizes[moment][seat] - gone.total() == self.sizes[moment + 1][seat]:
                    self._learn(moment, seat, self.held[moment + 1][seat] + gone)
            self._by_tracking(moment)

    def _by_tracking(self, moment: int) -> None:
        """With the bag empty, the last unknown rack has the tiles that are nowhere else."""
        unknown = [seat for seat in self.seats if not self._is_whole(moment, seat)]
        if len(unknown) == 1 and self.off_board[moment].total() == sum(self.sizes[moment]):
            others = (self.held[moment][seat] for seat in self.seats if seat != unknown[0])
            self._learn(moment, unknown[0], self.off_board[moment] - sum(others, Counter[str]()))


def with_whole_racks(game: Game) -> Game:
    """The game with each rack completed, where the rest of the record leaves no doubt.

    With the bag empty, part of a rack would pass for all of it. So a position there gets the whole
    rack or none, and the part stays in `Turn.racks`.
    """
    known, show = _Racks(game), game.rules.alphabet.show
    moment = len(game.turns)
    last = tuple(known.whole(moment, s, rack) or rack for s, rack in enumerate(game.rack_tiles))
    events: list[Event] = []
    racks = list(last)
    for event in reversed(game.events):
        if isinstance(event, Turn):  # a waiting player already holds their next turn's rack
            moment, recorded = moment - 1, event.position.rack_tiles
            whole = known.whole(moment, event.player, recorded)
            racks[event.player] = whole or recorded
            rack = whole or (recorded if event.position.bag_size else NO_TILES)
            event = event if rack == recorded else _with_rack(event, rack)
            event = replace(event, racks=tuple(map(show, racks)))
        events.append(event)
    return game.changed(events=tuple(reversed(events)), rack_tiles=last)


def _with_rack(turn: Turn, rack: RackTiles) -> Turn:
    old, rules = turn.position, turn.position.rules
    position = Position(
        old.board,
        rack,
        scores=old.scores,
        scoreless_turns=old.scoreless_turns,
        opponent_rack=old.opponent_rack,
        bag_size=old.bag_size,
    )
    kept = remove(rack, tiles_used(turn.move, rules))
    move: Move = (
        replace(turn.move, kept=kept)
        if isinstance(turn.move, Play)
        else replace(turn.move, leave=rules.alphabet.show(kept))
    )
    return replace(turn, position=position.after_seeing(old.last_turn), move=move)


def with_ending(game: Game, remark: Callable[[str], None], ending: str = "") -> Game:
    """The game, over if its moves end it, and with the points for racks that it hasn't counted.

    `remark` is told of any that can't be counted. An `ending` stands in for that of the rules.
    """
    turns, sizes = game.turns, game.rack_sizes()[-1]
    plays = [turn for turn in turns if turn.stands]
    went_out = bool(plays) and not sizes[plays[-1].player]
    if not (went_out or (turns and is_stalled(game.rules, turns[-1].scores, game.scoreless_turns))):
        return game
    for adjustment in _uncounted(game, remark, ending or game.rules.ending):
        scores = add_points(game.scores, adjustment.player, adjustment.points)
        game = game.changed(
            events=(*game.events, replace(adjustment, scores=scores)), scores=scores
        )
    return game.changed(over=True)


def _uncounted(game: Game, remark: Callable[[str], None], ending: str) -> Iterator[Adjustment]:
    """The points for racks that the rules give and the record lacks, with no totals yet."""
    rules, sizes = game.rules, game.rack_sizes()[-1]
    counted = {(each.player, each.reason) for each in game.adjustments if each.tiles}
    gains = [each for each in game.adjustments if each.reason == "went out"]
    if gains and len(sizes) == 2:
        value = rules.tiles.value(rules.tiles.read_rack(gains[0].tiles, 3 * rules.rack_size))
        if gains[0].points == 2 * value:  # that stands for the other player's loss too
            return
        if gains[0].points != value:
            remark(f"going out is recorded as {gains[0].points}, and the tiles are worth {value}")
            return
    # "home" is the only ending with a line for each player.
    rules = replace(rules, ending="home" if counted or ending == "home" else "tournament")
    racks = None
    with suppress(CrosswordError):  # a record's tiles can be impossible
        racks = game.dealt().rack_tiles
    if racks is None:
        if not counted:
            remark("the game is over, but its tiles don't add up, so no last rack is counted")
        return
    for player, points, reason, tiles in rack_points(rules, racks):
        if (player, reason) in counted:
            continue
        if reason == "tiles left" and racks[player] != game.rack_tiles[player]:
            name = game.names[player]
            remark(f"the game is over, but {name}'s last rack is unknown, so it is not counted")
        else:
            yield Adjustment(player, points, reason, rules.alphabet.show(tiles), ())
