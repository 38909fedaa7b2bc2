"""A score sheet as a person types it in, and the game that it tells of.

A line holds only what was typed. So when an early line is corrected, the boards, the words that
later plays run through and the scores all follow.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crossword.core.board import Board
from crossword.core.legality import check_tiles, validate_tiles
from crossword.core.moves import Exchange, Move, Pass, Play, tiles_used
from crossword.core.notation import dotted, read_move, whole_word
from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, IllegalPlay, plural
from crossword.game.challenges import LOST_A_CHALLENGE
from crossword.game.completion import with_ending
from crossword.game.events import Adjustment, Turn, add_points
from crossword.game.game import Game, is_stalled
from crossword.game.rack_sizes import tiles_off
from crossword.game.scorekeeper import Scorekeeper

CAME_OFF, LOST_TURN = "off", "turn"
_HIDDEN_EXCHANGE = re.compile(r"(?i)(?:-|(?:exchange|exch|ex|swap)\.?\s*)([1-9])")


class Line(NamedTuple):
    """One turn. A play has a dot for each tile that it runs through, as in `8H ...S`."""

    rack: str
    move: str
    points: int | None = None  # as written down, if that is not what the move scores
    withdrawn: bool = False
    bonus: int = 0  # for a play that was challenged, and was valid
    lost_challenge: bool | None = False  # a pass may be a turn that was lost in that way
    note: str = ""

    def corrected(self, new: "Line", *, is_a_play: bool) -> "Line":
        """With another rack, move and points. The note stays, and so does a challenge that fits."""
        is_same = new.move == self.move
        return new._replace(
            withdrawn=self.withdrawn and is_a_play,
            bonus=self.bonus * is_a_play,
            lost_challenge=self.lost_challenge if is_same else False,
            note="" if self.note == LOST_A_CHALLENGE and not is_same else self.note,
        )


class Sheet(NamedTuple):
    """The players in the order that they move, and their turns."""

    names: tuple[str, ...]
    lines: tuple[Line, ...] = ()
    overtime: tuple[int, ...] = (0, 0)  # each player's penalty
    start: Position | None = None  # if that is not the empty board
    ending: str = ""  # how the last racks were counted, if not by the rules
    racks: tuple[str, ...] = ()  # after the last line, where a record gives them

    def with_lines(self, start: int, stop: int, new: list[Line]) -> "Sheet":
        """With new lines in place of these. After more or fewer turns, the racks are unknown."""
        lines = *self.lines[:start], *new, *self.lines[stop:]
        return self._replace(lines=lines, racks=self.racks * (len(lines) == len(self.lines)))

    def without(self, index: int) -> "Sheet":
        """Without a line, and without the turn that a challenge to it lost."""
        return self.with_lines(index, index + 1 + (self.play_at(index + 1) == index), [])

    def play_at(self, index: int) -> int:
        """This line's index or, if it is a lost challenge, that of the play that was challenged."""
        return index - (0 <= index < len(self.lines) and bool(self.lines[index].lost_challenge))

    def challenge_of(self, index: int) -> str:
        """What came of a challenge to a play: CAME_OFF, LOST_TURN, its bonus, or nothing."""
        line = self.lines[index]
        if line.withdrawn:
            return CAME_OFF
        return LOST_TURN if self.play_at(index + 1) == index else str(line.bonus or "")

    def with_challenge(self, index: int, result: str) -> "Sheet":
        """With that result. A pass after the play becomes the turn that was lost, and back."""
        bonus = int(result) if result.isdecimal() else 0
        new = [self.lines[index]._replace(withdrawn=result == CAME_OFF, bonus=bonus)]
        after = self.lines[index + 1] if self.lines[index + 1 :] else Line("", "")
        was_lost = self.challenge_of(index) == LOST_TURN
        takes_next = was_lost or (result == LOST_TURN and after.move == "pass")
        if result == LOST_TURN:
            kept = after.note.removeprefix(LOST_A_CHALLENGE) * takes_next
            note = f"{LOST_A_CHALLENGE} {kept.strip()}".strip()
            new.append(Line(after.rack * takes_next, "pass", lost_challenge=True, note=note))
        elif was_lost and after.rack:  # a line with no rack is one that the challenge added
            note = after.note.removeprefix(LOST_A_CHALLENGE).strip()
            new.append(after._replace(lost_challenge=False, note=note))
        return self.with_lines(index, index + 1 + takes_next, new)


class Reading(NamedTuple):
    """The game as far as its lines can be followed, and why the next can't be, if one is left."""

    game: Game
    problem: str
    remarks: tuple[str, ...]  # on what doesn't add up


def move_on(board: Board, rack: str, text: str, *, literal: bool = False) -> Move:
    """The move that some text means, with its score. Its words need not be in the list."""
    if match := _HIDDEN_EXCHANGE.fullmatch(text.strip()):
        check_tiles(board.rules, "?" * int(match[1]), None)
        return Exchange("", hidden=int(match[1]))
    move = read_move(board, text, literal=literal)
    return validate_tiles(board, whole_word(move) if isinstance(move, Play) else move, rack or None)


def written(move: Move) -> str:
    """A move as a line holds it."""
    return dotted(move) if isinstance(move, Play) else str(move)


def read_sheet(sheet: Sheet, rules: Rules) -> Reading:
    """Follow the lines, and count the last racks and the overtime."""
    remarks: list[str] = []
    keeper, problem = Scorekeeper(rules, sheet.names, remarks.append), ""
    if sheet.start:
        keeper.start_from(sheet.start)
    for line in sheet.lines:
        try:
            _follow(keeper, line)
        except CrosswordError as error:
            problem = str(error)
            break
    if sheet.racks and not problem:
        with suppress(CrosswordError):  # as under other rules
            keeper.racks[:] = map(rules.alphabet.show, list(map(rules.read_rack, sheet.racks)))
    game = keeper.game()
    positions = *(turn.position for turn in game.turns), game.position
    surpluses = dict.fromkeys(each.surplus() for each in positions)
    remarks += [
        f"there are more {each} than the set has: is one a blank?" for each in surpluses if each
    ]
    game = with_ending(game, remarks.append, sheet.ending)
    for player, penalty in enumerate(sheet.overtime):
        if penalty:
            scores = add_points(game.scores, player, -penalty)
            lost = Adjustment(player, -penalty, "time", "", scores)
            game = game.changed(events=(*game.events, lost), scores=scores)
    return Reading(game, problem, tuple(remarks))


def _follow(keeper: Scorekeeper, line: Line) -> None:
    player, board, rules = keeper.mover, keeper.board, keeper.board.rules
    in_bag = tiles_off(board) - len(keeper.names) * rules.rack_size
    is_out = in_bag <= 0 and 0 in keeper.game().rack_sizes()[-1]
    if is_out or is_stalled(rules, keeper.scores, keeper.scoreless):
        raise IllegalPlay("the game is already over")
    rack = rules.alphabet.show(rules.read_rack(line.rack))
    move = move_on(board, rack, line.move, literal=True)
    if isinstance(move, Exchange) and in_bag < rules.exchange_minimum:
        needed = plural(rules.exchange_minimum, "tile")
        raise IllegalPlay(f"an exchange needs {needed} in the bag, which has {max(0, in_bag)}")
    keeper.take_turn(player, rack, move, move.score if line.points is None else line.points)
    if isinstance(turn := keeper.events[-1], Turn):
        keeper.events[-1] = replace(turn, note=line.note, lost_challenge=line.lost_challenge)
    if line.withdrawn:
        keeper.withdraw(player)
    if line.bonus:
        keeper.adjust(player, line.bonus, "challenge")


def sheet_of(game: Game) -> Sheet:
    """The sheet that tells of a game. The points for the last racks will be counted again."""
    lines: list[Line] = []
    overtime = [0] * len(game.names)
    # Some sites write a pass after the last play, to say that it was not challenged.
    sizes = zip(game.turns, game.rack_sizes(), strict=False)
    late = [turn for turn, held in sizes if 0 in held and isinstance(turn.move, Pass)]
    for event in (each for each in game.events if each not in late):
        is_in_turn = event.player == (len(lines) - (not isinstance(event, Turn))) % len(game.names)
        if isinstance(event, Adjustment) and event.reason == "time":
            overtime[event.player] -= event.points
        elif isinstance(event, Turn) and is_in_turn:
            points = None if event.score == event.move.score else event.score
            facts = points, event.withdrawn, 0, event.lost_challenge, event.note
            # A record gives the tiles that were used for a rack that nobody wrote down.
            is_known = game.rules.read_rack(event.rack) != tiles_used(event.move, game.rules)
            lines.append(Line(event.rack * is_known, written(event.move), *facts))
            continue
        elif isinstance(event, Adjustment) and event.reason == "challenge" and lines and is_in_turn:
            lines[-1] = lines[-1]._replace(bonus=lines[-1].bonus + event.points)
        elif isinstance(event, Turn) or event.reason == "challenge":
            raise CrosswordError(
                f"this record can't be corrected here, since {event} by "
                f"{game.names[event.player]} is out of turn"
            )
        if event.note and lines:
            lines[-1] = lines[-1]._replace(note=f"{lines[-1].note}\n{event.note}".strip())
    start = game.turns[0].position if game.turns else game.position
    is_usual = not (start.board.tiles or any(start.scores) or start.scoreless_turns)
    reasons = {each.reason for each in game.adjustments}
    ending = ("home" if "tiles left" in reasons else "tournament") if "went out" in reasons else ""
    first, racks = None if is_usual else start, () if game.over else game.racks
    return Sheet(game.names, tuple(lines), tuple(overtime), first, ending, racks)
