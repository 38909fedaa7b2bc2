"""Reading a game record in GCG.

Real records are untidy, so the recorded points and totals stand, and what doesn't add up is a
warning. The game keeps the lines that it came from, so that writing it loses nothing.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

from crossword.core.alphabet import RackTiles
from crossword.core.layout import MAX_SIDE
from crossword.core.legality import check_connected
from crossword.core.moves import Exchange, Move, Pass, Play
from crossword.core.notation import read_move, whole_word
from crossword.core.position import MAX_PLAYERS, MIN_PLAYERS
from crossword.core.rules import Rules, RulesLike
from crossword.core.scoring import play_points
from crossword.core.tiles import from_rack, remove
from crossword.errors import CrosswordError, IllegalPlay, located, quoted, warn
from crossword.files import FilePath, decode, plain_lines, read_bytes
from crossword.formats.cgp import parse_cgp
from crossword.formats.gcg_description import (
    CHOSEN_PASSES,
    ENDING,
    EVENTS,
    START_POSITION,
    read_description,
)
from crossword.formats.gcg_events import EventLine, parse_event
from crossword.formats.rule_names import RulesChoice, require_classic, rules_named
from crossword.game.completion import with_ending
from crossword.game.events import (
    Event,
    Reason,
    Turn,
    looks_like_a_lost_challenge,
)
from crossword.game.game import Game
from crossword.game.scorekeeper import Scorekeeper

ENCODING = "#character-encoding"
_ENCODING_LINE = re.compile(ENCODING.encode() + rb"[ \t]+(\S+)")
MAX_EVENTS = 2000
# In a note on a pass. Macondo and Woogles write "#unsuccessful-challenge".
_LOST_CHALLENGE = re.compile(r"(?i)(unsuccessful|lost|failed)[- ](a |the )?challenge")
_BARE_EVENT = re.compile(r"\S+:\s.*\s[-+][0-9]+\s+-?[0-9]+\s*")  # one with no >


class Source(NamedTuple):
    """A game's metadata: the lines that it was read from, so that writing it loses none."""

    header: tuple[str, ...]
    events: tuple[tuple[Event, tuple[str, ...]], ...]


def source_lines(game: Game) -> tuple[tuple[str, ...] | None, list[tuple[str, ...]]]:
    """The header that a game was read with, or None; and each event's lines, if it has any."""
    header, read = game.metadata if isinstance(game.metadata, Source) else (None, ())
    lines = {id(event): lines for event, lines in read}  # a move made again is a new event
    return header, [lines.get(id(event), ()) for event in game.events]


def read_game(path: FilePath, *, rules: RulesLike = None) -> Game:
    """The game in a GCG file. Left out, the rules are those that the file declares.

    The recorded scores stand, and any that don't add up give a `CrosswordWarning`. Racks and an
    ending that the file only implies are worked out.

    >>> cw.write_game(cw.Game(seed=1).play("8H TEUGH"), "game.gcg")
    >>> cw.read_game("game.gcg").turns
    (<Turn of player 1: 8H TEUGH for 26>,)
    """
    return parse_game(read_bytes(path), str(path), RulesChoice(rules))


def parse_game(data: bytes, name: str, choice: RulesChoice) -> Game:
    """The game in the bytes of a GCG file, which messages call `name`."""
    with located(name):
        lines = decode_record(data).rstrip("\n").split("\n")
        reader = _Reader(lines, choice)
        for number, line in enumerate(lines, 1):
            with located(f"line {number}"):
                reader.read(number, line)
        game = reader.game()
    if reader.warnings:
        more = f"; and {len(reader.warnings) - 3} more" if len(reader.warnings) > 3 else ""
        warn(f"{name}: {'; '.join(reader.warnings[:3])}{more}")
    return game


def pragmas_of(lines: Sequence[str]) -> dict[str, str]:
    """The text of each pragma, with those in our description. Of two with one name, the last."""
    split = ([*line.split(None, 1), ""] for line in lines if line.lstrip().startswith("#"))
    plain = {fields[0].lower(): fields[1].strip() for fields in split}
    return plain | read_description(lines).pragmas


def rules_of(pragmas: dict[str, str]) -> Rules:
    """The rules that a record's pragmas declare."""
    names = (pragmas.get(key, "") for key in ("#board-layout", "#tile-distribution", "#lexicon"))
    return rules_named(*names)


def players_of(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Each player's nickname and name. One who is not declared is known by their first event."""
    pragmas = pragmas_of(lines)
    declared = [pragmas.get(f"#player{seat + 1}", "").split(None, 1) for seat in range(MAX_PLAYERS)]
    count = max(MIN_PLAYERS, *(seat + 1 for seat, fields in enumerate(declared) if fields), 0)
    used = (match[1] for line in lines if (match := re.match(r"\s*>\s*(\S.*?):", line)))
    known = {fields[0].lower() for fields in declared if fields}
    spare = iter(dict.fromkeys(nickname for nickname in used if nickname.lower() not in known))
    players = [declared[seat] or [next(spare, f"player{seat + 1}")] for seat in range(count)]
    return [(fields[0], fields[-1]) for fields in players]


class _Reader:
    """Takes in the lines, and tells a scorekeeper what they say."""

    def __init__(self, lines: list[str], choice: RulesChoice) -> None:
        pragmas, self.players = pragmas_of(lines), players_of(lines)
        if "#player1" not in pragmas and not any(line.lstrip().startswith(">") for line in lines):
            raise CrosswordError("it is not a GCG record: it has no #player1 line and no moves")
        require_classic(pragmas.get("#game-type", ""))
        self.rules = choice.load(lambda: rules_of(pragmas), pragmas.get("#lexicon", ""))
        self.guessed_rules = choice.rules is None
        self.assumed_rules = None
        if not (choice.chooses_words or (pragmas.get("#lexicon") and self.rules.has_words)):
            self.assumed_rules = choice.load(lambda: rules_of(pragmas))
        self.chosen_passes = pragmas.get(CHOSEN_PASSES, "").split()
        self.keeper = Scorekeeper(self.rules, [name for _, name in self.players], self._warn)
        self.events, self.racks, self.line = self.keeper.events, self.keeper.racks, 0
        self.header: list[str] = []
        self.source = self.header  # where the lines being read belong
        self.sources: list[list[str]] = []
        self.notes: list[list[str]] = []
        self.warnings: list[str] = []
        self.pragma = ""  # the one that a plain line would continue
        self.incomplete = ""  # the rack in an #incomplete
        self.described = read_description(lines).pragmas
        if START_POSITION in self.described:
            self._pragma(START_POSITION, self.described[START_POSITION])

    def read(self, number: int, line: str) -> None:
        """Take in one line."""
        self.line, text = number, line.strip()
        if text.startswith(">"):
            self.pragma = ""
            self._event(parse_event(text))
        elif text.startswith("#"):
            self.pragma, rest = [*text.split(None, 1), ""][:2]
            self._pragma(self.pragma.lower(), rest)
        elif self.pragma == "#note" and self.notes:
            self.notes[-1].append(text)
        elif self.pragma not in ("#note", "#description") and _BARE_EVENT.fullmatch(text[:500]):
            raise CrosswordError("this looks like a move, but it doesn't start with >")
        elif text and not self.pragma:
            self._warn(f"{quoted(text)} is neither an event nor a pragma")
        self.source.append(line)

    def game(self) -> Game:
        """The game, once every line is read."""
        self._take_last_racks()
        self.events[:] = list(self._noted_events())
        game = self.keeper.game().changed(assumed_rules=self.assumed_rules)
        sources = tuple(zip(game.events, map(tuple, self.sources), strict=True))
        game = with_ending(game, self.warnings.append, self.described.get(ENDING, ""))
        return game.changed(metadata=Source(tuple(self.header), sources))

    def _noted_events(self) -> Iterator[Event]:
        """The events with their notes, which may tell a lost challenge from a pass."""
        for index, (bare, notes) in enumerate(zip(self.events, self.notes, strict=True)):
            event = replace(bare, note="\n".join(notes).strip())
            is_a_pass = isinstance(event, Turn) and isinstance(event.move, Pass)
            if is_a_pass and index and str(index + 1) not in self.chosen_passes:
                if _LOST_CHALLENGE.search(event.note):
                    event = replace(cast(Turn, event), lost_challenge=True)
                elif looks_like_a_lost_challenge(self.events[index - 1], event):
                    event = replace(cast(Turn, event), lost_challenge=None)
            yield event

    def _take_last_racks(self) -> None:
        """Set the racks from `#incomplete`, and from our description if no event was added."""
        if self.described.get(EVENTS) == str(len(self.events)):
            for name, text in self.described.items():
                if name.startswith("#rack"):
                    self._pragma(name, text)
        if not (self.keeper.has_ending or self.racks[self.keeper.mover]):
            with suppress(CrosswordError):  # some records have a remark there
                self.racks[self.keeper.mover] = self.rules.alphabet.show(
                    self.rules.read_rack(self.incomplete)
                )

    def _warn(self, message: str) -> None:
        self.warnings.append(f"line {self.line}: {message}")

    def _pragma(self, name: str, text: str) -> None:
        if name == "#note" and self.notes:
            self.notes[-1].append(text)
        elif name in [f"#rack{seat + 1}" for seat in range(len(self.players))]:
            self.racks[int(name[-1]) - 1] = self._rack("" if text == "UNKNOWN" else text)
        elif name == "#incomplete":
            self.incomplete = text if len(text.split()) == 1 else ""
        elif name == START_POSITION and not self.events:
            self.keeper.start_from(parse_cgp(text, rules=self.rules))

    def _rack(self, text: str) -> str:
        """A recorded rack as people write it; nothing if it can't be a rack."""
        try:
            tiles = self.rules.tiles.scan_rack(text[: 4 * MAX_SIDE])
        except CrosswordError as error:
            advice = (
                "; if the game is not in English, say which rules" if self.guessed_rules else ""
            )
            raise CrosswordError(f"the rack {quoted(text)}: {error}{advice}") from None
        try:
            return self.rules.alphabet.show(self.rules.read_rack(tiles))
        except CrosswordError as error:
            self._warn(f"{error}, so it counts as unknown")
            return ""

    def _event(self, line: EventLine) -> None:
        if len(self.events) >= MAX_EVENTS:
            raise CrosswordError(f"a game can have at most {MAX_EVENTS:,} events")
        player, rack = self._player(line), self._rack(line.rack)
        if line.kind == "withdrawal":
            self.keeper.withdraw(player, rack, line.points, line.total)
            return
        if line.kind in ("play", "pass", "exchange"):
            rack, self.incomplete = rack or self.racks[player], ""
            move = self._move(line, self.rules.read_rack(rack))
            self.keeper.take_turn(player, rack, move, line.points, line.total)
        else:
            self._adjust(player, line)
        self.source = []
        self.sources.append(self.source)
        self.notes.append([])

    def _player(self, line: EventLine) -> int:
        """The seat of a line's player. If two share a nickname, the totals and order decide."""
        seats = [
            seat for seat, (nickname, _) in enumerate(self.players) if nickname == line.nickname
        ]
        seats = seats or [
            s for s, (n, _) in enumerate(self.players) if n.lower() == line.nickname.lower()
        ]
        if not seats:
            known = " and ".join(nickname for nickname, _ in self.players)
            raise CrosswordError(f"{quoted(line.nickname)} is not a player; they are {known}")
        is_move = line.kind in ("play", "pass", "exchange")
        likely = self.keeper.mover if is_move else (self.keeper.mover - 1) % len(self.players)
        return max(
            seats, key=lambda s: (self.keeper.scores[s] + line.points == line.total, s == likely)
        )

    def _move(self, line: EventLine, rack: RackTiles) -> Move:
        show = self.rules.alphabet.show
        if line.kind == "pass":
            return Pass(show(rack))
        if line.kind == "exchange" and re.fullmatch("[0-9]{1,2}", line.what):
            return Exchange("", hidden=int(line.what))
        if line.kind == "exchange":
            given = self.rules.read_rack(line.what)
            return Exchange(show(given), show(self._leave(rack, given)))
        play = read_move(self.keeper.board, line.what, literal=True)
        if not isinstance(play, Play) or not play.placed:
            raise IllegalPlay(f"{line.what} places no tile")
        play = whole_word(play)
        try:
            check_connected(play)
        except IllegalPlay as error:
            self._warn(f"{play}: {error}")
        kept = self._leave(rack, from_rack("".join(play.placed.values())))
        return replace(play, score=play_points(play), kept=kept)

    def _leave(self, rack: RackTiles, used: str) -> RackTiles:
        if rack and (missing := "".join((Counter(used) - Counter(rack)).elements())):
            show = self.rules.alphabet.show
            self._warn(f"the rack {show(rack)} lacks {show(missing)}")
        return remove(rack, used)

    def _adjust(self, player: int, line: EventLine) -> None:
        if line.kind in ("challenge", "time"):
            self.keeper.adjust(player, line.points, line.kind, "", line.total)
            return
        tiles = self.rules.alphabet.show(
            self.rules.tiles.read_rack(line.what, 3 * self.rules.rack_size)
        )
        reason: Reason = "tiles left" if line.is_loss else "went out"
        if line.is_loss or len(self.players) == MIN_PLAYERS:
            self.racks[player if line.is_loss else 1 - player] = self._rack(line.what)
        self.keeper.adjust(player, line.points, reason, tiles, line.total)


def decode_record(data: bytes) -> str:
    """A record's text: in the encoding that it declares, or else in Unicode or Latin-1."""
    declared = _ENCODING_LINE.search(data)
    if data.startswith(codecs.BOM_UTF8) or not declared:
        return decode(data, "latin-1")
    name, line = declared[1].decode("latin-1"), data.count(b"\n", 0, declared.start()) + 1
    try:
        return plain_lines(data.decode(name))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CrosswordError(
            f"line {line} is not {name}, the encoding that the file declares"
        ) from None
    except (LookupError, ValueError):
        raise CrosswordError(f"line {line}: {quoted(name)} is not an encoding") from None
