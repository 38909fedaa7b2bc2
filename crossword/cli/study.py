"""The commands that study a position in depth. A function's docstring is its help."""

from argparse import Namespace

from crossword.analysis import pre_endgame, simulation
from crossword.analysis.endgame import solve_endgame
from crossword.analysis.simulation import HEADINGS
from crossword.cli.inputs import position_from
from crossword.cli.terminal import print_columns, print_json
from crossword.errors import warn
from crossword.game.game import SHEET_HEADINGS, sheet_rows

_MOVES_SHOWN = 10


def simulate(options: Namespace) -> None:
    """Look ahead from the best moves, and rank them by their chance of winning."""
    names = "iterations", "seconds", "plies", "candidates", "seed", "workers"
    given = {name: getattr(options, name) for name in names}
    result = simulation.simulate(position_from(options), moves=options.moves or (), **given)
    if options.json:
        print_json([each._asdict() | {"move": str(each.move)} for each in result])
    else:
        print_columns(HEADINGS, result.rows())
    if result.remark:
        warn(f"{result.remark} That is 'crossword endgame'.")


def endgame(options: Namespace) -> None:
    """Find the best line once the bag is empty, or with a few tiles in it each move's chance."""
    position = position_from(options)
    if options.moves or 0 < position.bag_size <= pre_endgame.MOST_IN_THE_BAG:
        _print_chances(
            pre_endgame.solve_pre_endgame(position, options.moves, options.seconds), options
        )
        return
    ending = solve_endgame(position, options.seconds)
    if options.json:
        print_json(
            {"value": ending.value, "exact": ending.exact, "line": list(map(str, ending.line))}
        )
    else:
        print_columns(SHEET_HEADINGS, sheet_rows(ending.game))
        print(ending.verdict)


def _print_chances(result: pre_endgame.PreEndgame, options: Namespace) -> None:
    if options.json:
        print_json([each._asdict() | {"move": str(each.move)} for each in result])
    else:
        print_columns(
            pre_endgame.HEADINGS, result.rows()[: len(options.moves or ()) or _MOVES_SHOWN]
        )
        print(result.verdict)
