"""CGP: a whole position on one line, as `board racks scores zeros [operation;]...`."""

import re
from dataclasses import replace
from itertools import groupby

from crossword.core.board import Board
from crossword.core.kept_lists import is_same_name
from crossword.core.layout import EMPTY
from crossword.core.position import Position, require_position
from crossword.core.rules import DEFAULT_RULES, Rules, RulesLike, implied_rules
from crossword.errors import CrosswordError, located, quoted
from crossword.files import checked_text
from crossword.formats.grid import parse_board
from crossword.formats.rule_names import (
    RulesChoice,
    list_name,
    names_of,
    require_classic,
    rules_named,
)

_SETTINGS = {"bb": "bingo", "etl": "exchange_minimum", "mcnz": "scoreless_limit"}


def parse_cgp(text: str, *, rules: RulesLike = None) -> Position:
    """The position on a CGP line. Left out, the rules and word list are those that it names.

    The line has the rows, the racks, the scores and the count of scoreless turns, with the mover's
    rack and score first. In a row, a number is a run of empty squares.

    >>> cw.parse_cgp("15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15 AEINRS?/ 0/10 0")
    <Position scrabble: rack AEINRS?, 0–10, 83 in the bag>
    """
    return _parse_line(text, RulesChoice(rules))


def _parse_line(text: str, choice: RulesChoice) -> Position:
    """Like `parse_cgp`, with a word list and leaves to use whatever the rules turn out to be."""
    fields, operations = _split(text)
    require_classic(operations.get("var", ""))
    word_list = operations.get("lex", "")
    if not is_same_name(operations.get("l2", word_list), word_list):
        raise CrosswordError("it gives each player their own word list, and a game here has one")
    loaded = choice.load(lambda: rules_of_line(text, Rules.load()), word_list)
    rack, slash, others = fields[1].partition("/")
    scores = [_number("a score", score) for score in fields[2].split("/")]
    if not slash or fields[1].count("/") + 1 != len(scores):
        raise CrosswordError(
            f"the racks {quoted(fields[1])} and the scores {quoted(fields[2])} must have "
            f"one entry for each player, joined by /"
        )
    return Position(
        _board(fields[0], loaded),
        rack,
        scores=scores,
        scoreless_turns=_number("the count of scoreless turns", fields[3]),
        opponent_rack=others,
    )


def to_cgp(position: Position) -> str:
    """A position as one line of CGP, which names its rules unless they are Scrabble's.

    >>> cw.to_cgp(cw.Game(seed=1).play("8H TEUGH").position)
    '15/15/15/15/15/15/15/7TEUGH3/15/15/15/15/15/15/15 BDEOOP?/ 0/26 0'
    """
    rules = require_position(position).rules
    rows = "/".join(
        "".join(
            str(len(list(run))) if is_empty else rules.alphabet.show("".join(run))
            for is_empty, run in groupby(row, EMPTY.__eq__)
        )
        for row in position.board.rows
    )
    usual = Rules.load(rules.name) if rules.name in Rules.names() else rules
    numbers = {setting: getattr(usual, setting) for setting in _SETTINGS.values()}
    layout, tiles, word_list = *names_of(replace(rules, **numbers)), list_name(rules)
    if not (layout or tiles) and implied_rules(word_list) not in ("", DEFAULT_RULES):
        tiles = "english"
    operations = {"bdn": layout, "ld": tiles, "lex": word_list}
    for code, setting in _SETTINGS.items():
        if getattr(rules, setting) != numbers[setting]:
            operations[code] = str(getattr(rules, setting))
    return " ".join(
        [
            rows,
            "/".join([position.rack, *position.opponent_racks]),
            "/".join(map(str, position.scores)),
            str(position.scoreless_turns),
            *(f"{code} {value};" for code, value in operations.items() if value),
        ]
    )


def rules_of_line(text: str, usual: Rules) -> Rules:
    """The rules that a line declares. If it names none, or names the `usual` ones, it gets them."""
    operations, rules = _split(text)[1], usual
    layout, tiles, word_list = (operations.get(code, "") for code in ("bdn", "ld", "lex"))
    if not (layout or tiles) or (layout, tiles) != names_of(usual):
        named = rules_named(layout, tiles, word_list)
        rules = named if layout or tiles or named.name not in (DEFAULT_RULES, usual.name) else usual
    for code, setting in _SETTINGS.items():
        if code in operations:
            with located(f"the operation {code}"):
                rules = replace(rules, **{setting: _number("it", operations[code])})  # type: ignore[arg-type]
    return rules


def list_of_line(text: str) -> str:
    """The name of the word list that a line declares, or nothing."""
    return _split(text)[1].get("lex", "")


def _split(text: str) -> tuple[list[str], dict[str, str]]:
    """The four fields, and the operations."""
    fields = checked_text("a CGP line", text).strip().removeprefix("cgp ").split(None, 4)
    if len(fields) < 4:
        raise CrosswordError(
            f"a CGP line has a board, racks, scores and a count of scoreless turns, "
            f"as in '15/15/…/15 AEINRST/ 0/0 0'; this has only {len(fields)} of the four"
        )
    texts = re.split(r";|(?:^|\s)-(?=[a-z])", "".join(fields[4:]))  # MAGPIE has flags: -lex CSW21
    operations = dict(_operation(text) for text in texts if text.strip())
    return fields, {"lex": operations["l1"]} | operations if "l1" in operations else operations


def _operation(text: str) -> tuple[str, str]:
    code, *arguments = text.split()
    return code, " ".join(arguments)


def _number(name: str, text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,10}", text):
        raise CrosswordError(
            f"{name} must be a whole number of up to 10 digits, not {quoted(text)}"
        )
    return int(text)


def _board(text: str, rules: Rules) -> Board:
    lines, layout = text.split("/"), rules.layout
    if len(lines) != layout.height:
        raise CrosswordError(
            f"the board has {len(lines)} rows, and a {rules.name} board has {layout.height}"
        )
    rows = []
    for number, line in enumerate(lines, 1):
        with located(f"row {number}"):
            row = ""
            for gap, tiles in re.findall(r"([0-9]+)|([^0-9]+)", line):
                if len(gap) > 2 or len(tiles) > 8 * layout.width:
                    raise CrosswordError(f"it is longer than the board's {layout.width} squares")
                row += EMPTY * int(gap) if gap else "".join(rules.alphabet.scan(tiles, join=False))
                if len(row) > 2 * layout.width:
                    raise CrosswordError(f"it is longer than the board's {layout.width} squares")
            if len(row) != layout.width:
                raise CrosswordError(f"it has {len(row)} squares, and should have {layout.width}")
        rows.append(row)
    return Board(rules, rows=rows)


def parse_position(text: str, choice: RulesChoice) -> Position:
    """The position in a CGP line, or a grid's board with no rack and no scores."""
    if is_cgp(text):
        return _parse_line(text, choice)
    return Position(parse_board(text, rules=choice.load()), "")


def is_cgp(text: str) -> bool:
    """Does the text look like a CGP line, and not like a grid?"""
    lines = text.strip().splitlines()
    return len(lines) == 1 and lines[0].count("/") > 1
