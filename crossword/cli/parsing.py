"""Reading the command line, on which an option may come anywhere."""

import os
import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from crossword import __version__
from crossword.cli.arguments import COMMANDS
from crossword.errors import CrosswordError
from crossword.players.built_in import STRATEGIES

# What each option that takes several values takes. The first word of another kind ends them.
_STRATEGY = "|".join(STRATEGIES)
_VALUES = {
    "--against": rf"{_STRATEGY}|.*\.py",
    "--exercises": r".*\.py",
    "--guests": _STRATEGY,
    "--lesson": r"\d+",
    "--moves": r"\(?pass\)?|-[^-\s]*|\S+\s+\S.*",
}
_SWITCHES = {name for *_, given in COMMANDS for name, more in given if "action" in more}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CrosswordError(f"{message} (see {self.prog} --help)")


def parse(words: Sequence[str]) -> Namespace:
    """The options of a command, with `run` as the function that carries it out."""
    parser, commands = _parsers()
    for place, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        is_a_value = before.startswith("--") and "=" not in before and before not in _SWITCHES
        if word in commands and not is_a_value:
            rest = [*_one_by_one(words[:place]), *_one_by_one(words[place + 1 :])]
            return commands[word].parse_intermixed_args(rest)
    return parser.parse_args(words)  # it prints the help or the version, or refuses


def _one_by_one(words: Sequence[str]) -> Iterator[str]:
    """The words, with `--lesson 1 2` as `--lesson=1 --lesson=2`, so that it takes no more."""
    option, taken = "", 0
    for word in words:
        fits = option and re.fullmatch(_VALUES[option], word, re.IGNORECASE) and word != "-h"
        if option == "--moves" and os.path.isfile(word):
            fits = False
        if option and not word.startswith("--") and (fits or not taken):
            yield f"{option}={word}"
            taken += 1
            continue
        if option and not taken:
            yield option  # argparse says that it needs a value
        option, taken = word if word in _VALUES else "", 0
        if not option:
            yield word
    if option and not taken:
        yield option


def _parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The parser of the whole program, and that of each command by its name."""
    about = "Find and study plays in Scrabble, Words With Friends and their relatives."
    parser = _Parser(prog="crossword", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"crossword {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for run, example, arguments in COMMANDS:
        command = subparsers.add_parser(
            name := run.__name__.replace("_", "-"),
            help=run.__doc__,
            description=run.__doc__,
            epilog=f"example:\n  crossword {name} {example}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.set_defaults(run=run, rules=None, words=None, leaves=None, rack=None, scores=None)
        for name, settings in arguments:
            adding: dict[str, Any] = {"action": "extend"} if name in _VALUES else {}
            command.add_argument(name, **settings | adding)
    return parser, dict(subparsers.choices)
