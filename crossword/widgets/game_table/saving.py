"""Resuming a saved game with its opponent, rules, words and bag, and not saving over another."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from crossword.core.rules import Rules
from crossword.errors import CrosswordError, collect_warnings, located, quoted
from crossword.files import as_path, read_bytes
from crossword.formats.gcg_description import (
    START_POSITION,
    Details,
    details_in,
    digests,
    read_description,
    without_our_description,
)
from crossword.formats.gcg_reader import decode_record, parse_game, pragmas_of, rules_of
from crossword.formats.gcg_writer import game_lines
from crossword.formats.rule_names import RulesChoice, names_of
from crossword.game.challenges import NO_PHONIES, with_any_words, with_bonus, withdrawn
from crossword.game.events import Turn
from crossword.game.game import Game
from crossword.widgets.components.rules_menu import RulesMenu, menu_for, with_words
from crossword.widgets.game_table.challenging import RULES
from crossword.widgets.game_table.seats import seat_of
from crossword.widgets.shell.history import History

_MOVABLE = re.compile(r"(?i)#(character-encoding|board-layout|start-position)\b")
_RACK = re.compile(r"(?i)#rack[1-4]\b")


class Resumed(NamedTuple):
    """A saved game, ready to go on."""

    history: History[Game]
    menu: RulesMenu
    opponent: str
    missing: str  # why its own rules or words are not in use, if they are not
    data: bytes  # the file, as it was read
    challenges: str


def would_lose(game: Game, path: str) -> bool:
    """Does the path hold anything but this same game, as it is now or as it was earlier?"""
    target = as_path(path)
    if not os.path.isfile(target):
        return os.path.lexists(target) and not os.path.isdir(target)  # writing refuses a folder
    with suppress(CrosswordError), collect_warnings():
        return not _is_earlier(read_bytes(path), game)
    return True


def _is_earlier(data: bytes, game: Game) -> bool:
    """Has the game all that this record has: its deal, rules, players, moves, notes and racks?"""
    lines, record = decode_record(data).split("\n"), parse_game(data, "", RulesChoice(game.rules))
    old, new = _lasting_lines(lines), _lasting_lines(list(game_lines(game)))
    if details := details_in(lines):
        if details.seed != game.seed or not details.matches(game.rules):
            return False
        if record.names[1] == details.opponent and len(record.turns) < 2:  # see `with_opponent`
            old, new = ([x for x in each if not x.startswith("#player2")] for each in (old, new))
    elif read_description(lines).table is not None:
        return False
    later_turns = game.turns[len(record.turns) :]
    racks = zip(record.racks, later_turns[0].racks if later_turns else game.racks, strict=False)
    return old == new[: len(old)] and all(Counter(known) <= Counter(had) for known, had in racks)


def _lasting_lines(lines: list[str]) -> list[str]:
    """The lines that stay the same as a game goes on."""
    setting = [pragmas_of(lines).get(name, "") for name in ("#board-layout", START_POSITION)]
    kept = [line.strip() for line in without_our_description(lines) if line.strip()]
    end = max((index for index, line in enumerate(kept) if line[0] == ">"), default=0)
    kept[end:] = [line for line in kept[end:] if not _RACK.match(line)]
    return [" ".join(["#", *setting]), *(line for line in kept if not _MOVABLE.match(line))]


def resume(path: str, now: RulesMenu) -> Resumed:
    """The game in a file. `now` offers rules and words for one whose own can't be found."""
    data = read_bytes(path)
    with located(path):
        lines = decode_record(data).split("\n")
        details = details_in(lines)
        menu, rules, missing = _rules_for(lines, details, now)
    record = parse_game(data, path, RulesChoice(rules))
    if not (menu.file or menu.words or "#lexicon" in pragmas_of(lines)):
        record = record.changed(assumed_rules=rules)  # so that a review calls nothing a phony
    with located(f"{path}: {missing}" if missing else path):
        with_words(rules)
    with located(path):
        seed = details.seed if details else record.seed
        games = _replayed(record, seed) or list(_dealt_again(record.changed(seed=seed)))
    opponent = details.opponent if details else record.names[seat_of(record) - 1]
    challenges = details.challenges if details and details.challenges in RULES else NO_PHONIES
    return Resumed(History(games[-1], tuple(games[:-1])), menu, opponent, missing, data, challenges)


def _rules_for(
    lines: list[str], details: Details | None, now: RulesMenu
) -> tuple[RulesMenu, Rules, str]:
    """A menu and rules for a record; and if they may not be those that it was played by, why."""
    if details and (found := menu_for(details, now)):
        return *found, ""
    pragmas, table = pragmas_of(lines), read_description(lines).table
    menu, unknown_rules = _with_declared_rules(pragmas, now)
    menu, unknown_list = _with_named_list(pragmas.get("#lexicon", ""), menu)
    rules, missing = menu.load(), unknown_rules or unknown_list
    if details:
        missing = f"it was played as {details.played_with}, which can't be found as it was"
    elif table is not None and not (
        rules.has_words and all(d in str(table) for d in digests(rules))
    ):
        missing = "its rules and word list can't be checked"
    return menu, rules, missing


def _with_declared_rules(pragmas: dict[str, str], now: RulesMenu) -> tuple[RulesMenu, str]:
    """The menu with the built-in rules that a record names, unless its own have that name."""
    chosen = now.load()
    try:
        declared = rules_of(pragmas)
    except CrosswordError:
        name = pragmas.get("#board-layout") or pragmas.get("#tile-distribution", "")
        is_chosen = name in names_of(chosen)
        return (
            now,
            "" if is_chosen else f"it names the rules {quoted(name)}, which are not built in",
        )
    is_chosen = names_of(declared) == names_of(chosen)
    return now if is_chosen else now.showing(declared).after(chosen)[0], ""


def _with_named_list(named: str, menu: RulesMenu) -> tuple[RulesMenu, str]:
    """The menu with the word list that a record names, if the user has it."""
    if not (found := menu.naming(named)).missing:
        return found, ""
    return menu, f"it names the word list {quoted(named)}, which is not among your lists"


def _replayed(record: Game, seed: int) -> list[Game]:
    """The game before each of the person's moves and now, if this seed dealt it."""
    games = []
    with suppress(CrosswordError):
        game = Game(record.rules, players=record.names, seed=seed)
        game = game.changed(metadata=record.metadata)
        for event in record.events:
            if isinstance(event, Turn):
                games += [game] if game.player == seat_of(record) else []
                game = with_any_words(game, event.move)
                game = withdrawn(game) if event.withdrawn else game
            elif event.reason == "challenge" and game.turns:
                game = with_bonus(game, event.points)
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
