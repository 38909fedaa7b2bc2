"""Resuming a saved game with its opponent, rules, words and bag, and not saving over another."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from crossword.core.rules import Rules
from crossword.errors import CrosswordError, collect_warnings, located
from crossword.files import as_path, read_bytes
from crossword.formats.gcg_description import START_POSITION, details_in, without_our_description
from crossword.formats.gcg_reader import decode_record, parse_game, pragmas_of, rules_of
from crossword.formats.gcg_writer import game_lines
from crossword.formats.rule_names import RulesChoice
from crossword.game.events import Turn
from crossword.game.game import Game
from crossword.widgets.components.rules_menu import RulesMenu, described, menu_for, with_words
from crossword.widgets.game_table.seats import seat_of
from crossword.widgets.shell.history import History

_CHANGING = re.compile(
    r"(?i)\s*#(player[1-4]|rack[1-4]|character-encoding|board-layout|start-position)\b"
)


class Resumed(NamedTuple):
    """A saved game, ready to go on."""

    history: History[Game]
    menu: RulesMenu
    opponent: str
    warning: str  # how it differs from the game that was saved


def would_lose(game: Game, path: str) -> bool:
    """Does the file hold anything but this same game, as it is now or as it was earlier?"""
    if not os.path.isfile(as_path(path)):
        return False
    with suppress(CrosswordError), collect_warnings():
        lines = decode_record(read_bytes(path)).split("\n")
        old, details = _lasting_lines(lines), details_in(lines)
        is_same_deal = details.seed == game.seed if details else any(x[0] == ">" for x in old)
        return not (is_same_deal and old == _lasting_lines(game_lines(game))[: len(old)])
    return True


def _lasting_lines(lines: Iterable[str]) -> list[str]:
    """The lines that stay the same as a game goes on, whoever takes over a seat."""
    lines = list(lines)
    setting = [pragmas_of(lines).get(name, "") for name in ("#board-layout", START_POSITION)]
    kept = without_our_description(x for x in lines if not _CHANGING.match(x))
    told = [re.sub(r"^>.*?:", ">", line.strip()) for line in kept if line.strip()]
    return [" ".join(["#", *setting]), *told]


def resume(path: str, now: RulesMenu) -> Resumed:
    """The game in a file. `now` offers rules and words for one whose own can't be found."""
    data, warning = read_bytes(path), ""
    with located(path):
        lines = decode_record(data).split("\n")
        details = details_in(lines)
        found = menu_for(details, now) if details else None
        menu, rules = found or _rules_named(lines, now)
        if details and not found:
            warning = f"It was played as {details.played_with}, which can't be found as it was"
            warning += f". It can go on as {described(rules)}."
    record = parse_game(data, path, RulesChoice(rules))
    with located(path):
        with_words(rules)
        seed = details.seed if details else record.seed
        games = _replayed(record, seed) or list(_dealt_again(record.changed(seed=seed)))
    opponent = details.opponent if details else record.names[seat_of(record) - 1]
    return Resumed(History(games[-1], tuple(games[:-1])), menu, opponent, warning)


def _rules_named(lines: list[str], now: RulesMenu) -> tuple[RulesMenu, Rules]:
    """The built-in rules that a record names; else, or if the menu's have that name, those."""
    chosen = now.load()
    with suppress(CrosswordError):
        if (named := rules_of(pragmas_of(lines))).name != chosen.name:
            return now.showing(named).after(chosen)
    return now, chosen


def _replayed(record: Game, seed: int) -> list[Game]:
    """The game before each of the person's moves and now, if this seed dealt it."""
    games = []
    with suppress(CrosswordError):
        game = Game(record.rules, players=record.names, seed=seed)
        game = game.changed(metadata=record.metadata)
        for turn in record.turns:
            if game.player == seat_of(record):
                games.append(game)
            game = game.play(turn.move)
        racks = zip(record.racks, game.racks, strict=True)
        bare = [(e.player, e.scores, isinstance(e, Turn) and e.position.rack) for e in game.events]
        told = [
            (e.player, e.scores, isinstance(e, Turn) and e.position.rack) for e in record.events
        ]
        if bare == told and all(known in ("", dealt) for known, dealt in racks):
            # The record's own events keep its notes.
            return [
                each.changed(events=record.events[: len(each.events)]) for each in [*games, game]
            ]
    return []


def _dealt_again(record: Game) -> Iterator[Game]:
    """Like `_replayed`, with the unseen tiles shuffled, for a record whose bag is unknown."""
    seat = seat_of(record)
    for index, turn in enumerate(record.events):
        if isinstance(turn, Turn) and turn.player == seat:
            position = turn.position
            earlier = record.changed(
                board=position.board,
                scores=position.scores[-seat:] + position.scores[:-seat],
                events=record.events[:index],
                player=seat,
                scoreless_turns=position.scoreless_turns,
                over=False,
                rack_tiles=tuple(map(record.rules.read_rack, turn.racks)),
            )
            with suppress(CrosswordError):  # a record's racks can be impossible
                yield earlier.dealt()
    yield record if record.over else record.dealt()
