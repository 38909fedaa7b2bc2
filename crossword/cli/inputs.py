"""Turning a command's arguments into rules, positions and games."""

import sys
from argparse import Namespace

from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, located, whole_number
from crossword.files import (
    TEXT_LIMIT,
    read_bytes,
    unpacked,
)
from crossword.formats.cgp import is_cgp, parse_position
from crossword.formats.gcg_reader import decode_record, parse_game
from crossword.formats.rule_names import RulesChoice
from crossword.game.game import Game

CHOOSING_A_LIST = (
    "with --words, or keep one that a record names with 'crossword lexicon FILE --keep'"
)


def rules_from(options: Namespace) -> Rules:
    """The rules that were asked for, for a command whose input declares none."""
    return Rules.load(options.rules, words=options.words, leaves=options.leaves)


def position_from(options: Namespace, *, needs_rack: bool = True) -> Position:
    """The position in the BOARD argument, with the RACK argument if there is one."""
    name, data = _read(options.board)
    rules = rules_from(options)
    with located(name):
        text = rules.alphabet.decode(data)
        position = parse_position(text, _choice(options))
    if options.rack is not None:
        position = position.with_rack(options.rack)
    if options.scores:
        position = position.with_scores(options.scores)
    if needs_rack and not position.rack:
        raise CrosswordError(f"{name} has no rack, so give one after it")
    return position


def game_from(options: Namespace) -> Game:
    """The game in the GAME argument."""
    return game_in(options.game, options)


def game_or_position_from(options: Namespace) -> Game | Position:
    """The game in the GAME argument, or the position if that is a CGP line."""
    name, data = _read(options.game)
    with located(name):
        if is_cgp(text := decode_record(data)) and text.lstrip()[0] not in "#>":
            return parse_position(rules_from(options).alphabet.decode(data), _choice(options))
    return parse_game(data, name, _choice(options))


def game_in(path: str, options: Namespace) -> Game:
    """The game in a file, under the rules that were asked for."""
    name, data = _read(path)
    return parse_game(data, name, _choice(options))


def _choice(options: Namespace) -> RulesChoice:
    return RulesChoice(options.rules, options.words, options.leaves)


def _read(path: str) -> tuple[str, bytes]:
    if path != "-":
        return path, read_bytes(path)
    with located("standard input"):
        return "standard input", unpacked(sys.stdin.buffer.read(TEXT_LIMIT + 1))


def turn_index(game: Game, number: int) -> int:
    """The index among a game's turns of the one that --turn names."""
    if not game.turns:
        raise CrosswordError("--turn can't be used, since the game has no turn")
    return whole_number("--turn", number, 1, len(game.turns)) - 1
