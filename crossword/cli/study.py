"""The commands that study a position in depth. A function's docstring is its help."""

from argparse import Namespace

from crossword.analysis import pre_endgame, simulation
from crossword.analysis.endgame import solve_endgame, solve_for_spread
from crossword.cli.inputs import position_from
from crossword.cli.terminal import print_columns, print_json
from crossword.core.position import Position
from crossword.errors import CrosswordError, plural

_MOVES_SHOWN = 10
_GIVE_SCORES = "add --scores MINE THEIRS"


def simulate(options: Namespace) -> None:
    """Look ahead from the best moves, and rank them by their chance of winning."""
    position = position_from(options)
    names = "iterations", "seconds", "plies", "seed", "workers"
    given = {name: getattr(options, name) for name in names}
    result = simulation.compare_moves(
        position, options.candidates, options.moves or (), by_gain=not position.has_scores, **given
    )
    left_out = () if position.has_scores else ("win_chance", "win_error", "Winning chance")
    if options.json:
        found = (each._asdict() | {"move": str(each.move)} for each in result)
        print_json([{key: each[key] for key in each if key not in left_out} for each in found])
        return
    columns = zip(simulation.HEADINGS, *result.rows(), strict=True)
    headings, *rows = zip(*(each for each in columns if each[0] not in left_out), strict=True)
    print_columns(headings, rows)
    if result.remark:
        print(result.remark + ("" if position.has_scores else f" For chances, {_GIVE_SCORES}."))


def endgame(options: Namespace) -> None:
    """Find the best line once the bag is empty, or with a few tiles in it each move's chance."""
    position = position_from(options)
    if 0 < position.bag_size <= pre_endgame.MOST_IN_THE_BAG:
        _print_chances(position, options)
        return
    solve = solve_endgame if position.has_scores else solve_for_spread
    ending = solve(position, options.seconds, moves=options.moves)
    if options.json:
        print_json(
            {"value": ending.value, "exact": ending.exact, "line": list(map(str, ending.line))}
        )
    else:
        print_columns(*ending.sheet())
        print(ending.verdict + (", after the best of the moves given" if options.moves else ""))


def _print_chances(position: Position, options: Namespace) -> None:
    pre_endgame.check_is_pre_endgame(position)
    if not position.has_scores:
        raise CrosswordError(
            f"with {plural(position.bag_size, 'tile')} in the bag the answer is a chance of "
            f"winning, and a grid has no scores: {_GIVE_SCORES}"
        )
    result = pre_endgame.solve_pre_endgame(position, options.moves, options.seconds)
    if options.json:
        print_json([each._asdict() | {"move": str(each.move)} for each in result])
    else:
        print_columns(
            pre_endgame.HEADINGS, result.rows()[: len(options.moves or ()) or _MOVES_SHOWN]
        )
        print(result.verdict)
