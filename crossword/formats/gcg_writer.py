"""Writing a game as GCG, in UTF-8. What was read from a record is written as it was read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from crossword.core.moves import Exchange, Play, tiles_used
from crossword.core.notation import dotted
from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.files import FilePath, replacing, shipped
from crossword.formats.cgp import to_cgp
from crossword.formats.gcg_description import (
    CHOSEN_PASSES,
    ENDING,
    EVENTS,
    START_POSITION,
    Description,
    Details,
    details_in,
    read_description,
    without_our_description,
)
from crossword.formats.gcg_reader import ENCODING, players_of, pragmas_of, rules_of, source_lines
from crossword.formats.rule_names import is_known_board, list_name, names_of
from crossword.game.events import Adjustment, Event, Turn, looks_like_a_lost_challenge
from crossword.game.game import Game, require_game

_LAYOUT, _TILES = _DECLARATIONS = "#board-layout", "#tile-distribution"
_OF_THE_PLAY = re.compile(
    r"(?i)\s*#(player[1-4]|rack[1-4]|lexicon|board-layout|tile-distribution|start-position"
    r"|character-encoding|incomplete)\b"
)


def write_game(game: Game, path: FilePath) -> None:
    """Save a game as GCG, finished or not. If that fails, an older file at `path` is left whole.

    >>> from pathlib import Path
    >>> cw.write_game(cw.Game(players=["Ann", "Bo"], seed=1).play("8H TEUGH"), "game.gcg")
    >>> Path("game.gcg").read_text().splitlines()[4]
    '>Ann: AEGHITU 8H TEUGH +26 26'
    """
    save_game(require_game(game), path, None)


def save_game(game: Game, path: FilePath, details: Details | None) -> None:
    """Like `write_game`, with the game table's `details` in place of any that it was read with."""
    with replacing(path) as file:
        file.write(game_bytes(game, details))


class Extras(NamedTuple):
    """What a record holds beside its game, for a game that was not read from one."""

    remarks: tuple[str, ...] = ()  # lines for the header, such as a title
    ending: str = ""
    names_its_list: bool = False  # even a shipped one, so that a word that it lacks is a phony


def extras_of(game: Game) -> tuple[Extras, Details | None]:
    """Those of the record that a game was read from, and the game table's details in it."""
    header = source_lines(game)[0] or ()
    lines = (line for line in without_our_description(header) if not _OF_THE_PLAY.match(line))
    pragmas = pragmas_of(header)
    return Extras(tuple(lines), pragmas.get(ENDING, ""), "#lexicon" in pragmas), details_in(header)


def game_bytes(game: Game, details: Details | None, extras: Extras | None = None) -> bytes:
    """The content of a game's file."""
    lines = game_lines(game, details, extras)
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def game_lines(
    game: Game, details: Details | None = None, extras: Extras | None = None
) -> Iterator[str]:
    """The lines of a game's record. What other programs would refuse goes in a description."""
    (old_header, sources), (remarks, ending, names_its_list) = (
        source_lines(game),
        extras or Extras(),
    )
    is_new = old_header is None
    header = [*_players(game), *remarks] if old_header is None else list(old_header)
    read = [*header, *chain(*sources)]
    nicknames, old = [nickname for nickname, _ in players_of(read)], pragmas_of(read)
    dropped, pragmas = [ENCODING, START_POSITION, CHOSEN_PASSES], _start(game) if is_new else {}
    if START_POSITION in old:
        pragmas[START_POSITION] = old[START_POSITION]
    if not _declares_its_rules(read, game):
        dropped += _DECLARATIONS
        pragmas |= _declarations(game)
    elif _LAYOUT in old and not is_known_board(old[_LAYOUT]):
        dropped.append(_LAYOUT)
        pragmas[_LAYOUT] = old[_LAYOUT]
    if is_new and (word_list := list_name(game.rules)):
        pragmas = {"#lexicon": word_list, _TILES: names_of(game.rules)[1] or "english"} | pragmas
    described = read_description(read)
    pragmas |= {name: old[name] for name in described.pragmas if name.startswith("#player")}
    pragmas |= _shared_names(game) if is_new else {}
    pragmas |= _chosen_passes(game)
    racks = {
        f"#rack{seat}": rack for seat, rack in enumerate(game.racks, 1) if rack and not game.over
    }
    on_turn = racks.pop(f"#rack{game.player + 1}", "")
    pragmas |= racks | ({EVENTS: str(len(game.events))} if racks else {})
    ours = {name: text for name, text in pragmas.items() if not _others_take(name, text)}
    ours |= {name: old[name] for name in (ENDING, "#lexicon") if name in described.pragmas}
    ours |= {ENDING: ending} if ending else {}
    allows_phonies = details and details.challenges and game.assumed_rules is None
    words = game.rules.words.name if game.rules.words is not None else ""
    if (names_its_list or allows_phonies) and words in shipped("words", ".txt"):
        ours["#lexicon"] = words  # other programs would refuse the name
    table = details._asdict() if details else described.table
    yield f"{ENCODING} UTF-8"
    yield from (f"{name} {text}" for name, text in pragmas.items() if name not in ours)
    if ours or table is not None:
        yield Description(ours, table).line()
    if not (game.over and sources and sources[-1]):
        # The racks after the last event that was read are out of date. Any before it still hold.
        last = max((index for index, source in enumerate(sources) if source), default=None)
        if last is None:
            header = _without_racks(header)
        else:
            sources[last] = tuple(_without_racks(sources[last]))
    body = header
    for event, source in zip(game.events, sources, strict=True):
        body += source or [
            *_event_lines(event, nicknames[event.player], game.rules),
            *_notes(event),
        ]
    kept = (line for line in body if (line.lower().split() or [""])[0] not in dropped)
    yield from without_our_description(kept)
    if on_turn:
        yield f"#rack{game.player + 1} {_as_others_write(on_turn, game.rules)}"


def _without_racks(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if not re.match(r"(?i)\s*#rack[1-4]\b", line)]


def _others_take(name: str, text: str) -> bool:
    return is_known_board(text) if name == _LAYOUT else name in ("#lexicon", _TILES)


def _declares_its_rules(lines: list[str], game: Game) -> bool:
    with suppress(CrosswordError):
        return names_of(rules_of(pragmas_of(lines))) == names_of(game.rules)
    return pragmas_of(lines).get(_LAYOUT) == names_of(game.rules)[0]  # rules of the user's own


def _declarations(game: Game) -> dict[str, str]:
    layout, tiles = names_of(game.rules)
    names = layout, tiles if tiles or layout else "english"
    return {key: name for key, name in zip(_DECLARATIONS, names, strict=True) if name}


def _start(game: Game) -> dict[str, str]:
    start = game.turns[0].position if game.turns else game.position
    is_usual = not (start.board.tiles or any(start.scores) or start.scoreless_turns)
    return {} if is_usual else {START_POSITION: to_cgp(start)}


def _chosen_passes(game: Game) -> dict[str, str]:
    numbers = [
        str(number)
        for number, (before, event) in enumerate(pairwise(game.events), 2)
        if isinstance(event, Turn)
        and event.lost_challenge is False
        and looks_like_a_lost_challenge(before, event)
    ]
    return {CHOSEN_PASSES: " ".join(numbers)} if numbers else {}


def _player_fields(game: Game) -> Iterator[tuple[str, str, str]]:
    """Each player's pragma, a nickname that is theirs alone, and their name."""
    nicknames = [re.sub(r"[\s:]+", "_", name.strip()) for name in game.names]
    for seat, (nickname, name) in enumerate(zip(nicknames, game.names, strict=True), 1):
        if not nickname or [each.lower() for each in nicknames].count(nickname.lower()) > 1:
            nickname = f"player{seat}"
        yield f"#player{seat}", nickname, " ".join(name.split()) or nickname


def _shared_names(game: Game) -> dict[str, str]:
    """The true pragmas of players who share a name, which MAGPIE refuses."""
    names = [name for _, _, name in _player_fields(game)]
    fields = _player_fields(game)
    return {key: f"{nickname} {name}" for key, nickname, name in fields if names.count(name) > 1}


def _players(game: Game) -> Iterator[str]:
    shared = _shared_names(game)
    for key, nickname, name in _player_fields(game):
        yield f"{key} {nickname} {name}" + (f" {key[-1]}" if key in shared else "")


def _as_others_write(tiles: str, rules: Rules) -> str:
    """Tiles as Macondo needs them: with no brackets around Catalan's long tiles."""
    return re.sub(r"[\[\]]", "", tiles) if names_of(rules)[1] == "catalan" else tiles


def _event_lines(event: Event, nickname: str, rules: Rules) -> Iterator[str]:
    def line(rack: str, what: str, points: str, total: int) -> str:
        return f">{nickname}: {_as_others_write(f'{rack} {what}', rules)} {points} {total}"

    total = event.scores[event.player]
    if isinstance(event, Adjustment) and event.reason == "tiles left":
        # Quackle would take a lost rack for a play. It skips an indented line, and counts the racks
        # itself after the last scoreless turn. Macondo and MAGPIE read the line, indented or not.
        yield " " + line(event.tiles, f"({event.tiles})", f"-{-event.points}", total)
    elif isinstance(event, Adjustment):
        yield line("", f"({event.tiles or event.reason})", f"{event.points:+}", total)
    else:
        move = event.move
        # Other programs need a rack, and take the tiles played for one that is not known.
        rack = event.rack or rules.alphabet.show(tiles_used(move, rules))
        what = dotted(move) if isinstance(move, Play) else "-"
        what += f"{move.tiles or move.hidden}" if isinstance(move, Exchange) else ""
        yield line(rack, what, f"{event.score:+}", total + event.score * event.withdrawn)
        if event.withdrawn:
            yield line(rack, "--", f"-{event.score}", total)


def _notes(event: Event) -> list[str]:
    return [f"#note {line}" for line in event.note.splitlines()]
