"""Turning a command's arguments into rules, positions and games."""

import sys
from argparse import Namespace
from pathlib import Path

from crossword.core.position import Position
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, located
from crossword.files import (
    TEXT_LIMIT,
    FilePath,
    as_path,
    check_writable,
    decode,
    read_bytes,
    unpacked,
)
from crossword.formats.cgp import parse_position
from crossword.formats.gcg_reader import parse_game
from crossword.formats.rule_names import RulesChoice
from crossword.game.game import Game


def rules_from(options: Namespace) -> Rules:
    """The rules that were asked for, for a command whose input declares none."""
    return Rules.load(options.rules, words=options.words, leaves=options.leaves)


def position_from(options: Namespace, *, needs_rack: bool = True) -> Position:
    """The position in the BOARD argument, with the RACK argument if there is one."""
    name, data = _read(options.board)
    rules = rules_from(options)
    with located(name):
        text = decode(data, rules.alphabet.code_pages)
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


def writable(*paths: FilePath | None, force: bool) -> list[Path]:
    """The paths that were given for results, once it is known that each can be written.

    Only `force` allows a file that exists, or a folder that is not empty.
    """
    given = [as_path(path) for path in paths if path is not None]
    for path in given:
        if path.suffix.lower() in (".ipynb", ".py", ".zip"):
            raise CrosswordError(
                f"{path} is named as work that is handed in, so choose another name"
            )
        if [each.resolve() for each in given].count(path.resolve()) > 1:
            raise CrosswordError(f"{path} is given for two results, so choose another name for one")
        if not force and (any(path.iterdir()) if path.is_dir() else path.is_file()):
            raise CrosswordError(f"{path} is already there: choose another name, or add --force")
        is_a_folder = path.is_dir() and path.suffix.lower() not in (".csv", ".html", ".json")
        check_writable(path / "file" if is_a_folder else path)
    return given
