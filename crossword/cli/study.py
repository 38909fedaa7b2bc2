"""The commands that study a position in depth. A function's docstring is its help."""

from argparse import Namespace

from crossword.analysis import pre_endgame, simulation
from crossword.analysis.candidates import MAX_CANDIDATES, given_moves
from crossword.analysis.draws import Chance
from crossword.analysis.endgame import RANKED_HEADINGS, Ending, endgame_of, rank_endgame
from crossword.cli.inputs import position_from
from crossword.cli.terminal import print_columns, print_json
from crossword.core.position import Position
from crossword.errors import CrosswordError, plural, require_seconds, whole_number

_MOVES_SHOWN, _LINES_SHOWN = 10, 5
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
    """Rank the best lines once the bag is empty, or with a few tiles in it each move's chance."""
    position = position_from(options)
    if 0 < position.bag_size <= pre_endgame.MOST_IN_THE_BAG:
        _print_chances(position, options)
        return
    endgame_of(position)  # a position that is no endgame is refused before its moves are
    own = options.moves and given_moves(position, options.moves)
    top = len(own or ()) or _LINES_SHOWN if options.top is None else options.top
    top, seconds = whole_number("--top", top, 1, MAX_CANDIDATES), require_seconds(options.seconds)
    ending = rank_endgame(position, top, seconds, among=own, by_spread=not position.has_scores)
    if options.json:
        ranked = list(map(_described, ending.ranked))
        print_json(_described(ending) | {"ranked": ranked, "unsettled": ending.unsettled})
        return
    if ending.ranked[1:]:
        print_columns(RANKED_HEADINGS, ending.rows())
        print(f"{ending.remark}\n" if ending.remark else "")
    print_columns(*ending.sheet())
    print(ending.verdict + (", after the best of the moves given" if options.moves else ""))


def _described(ending: Ending) -> dict[str, object]:
    return {"value": ending.value, "exact": ending.exact, "line": list(map(str, ending.line))}


def _print_chances(position: Position, options: Namespace) -> None:
    pre_endgame.check_is_pre_endgame(position)
    if not position.has_scores:
        raise CrosswordError(
            f"with {plural(position.bag_size, 'tile')} in the bag the answer is a chance of "
            f"winning, and a grid has no scores: {_GIVE_SCORES}"
        )
    result = pre_endgame.solve_pre_endgame(position, options.moves, options.seconds)
    top = len(options.moves or ()) or _MOVES_SHOWN if options.top is None else options.top
    shown = result[: whole_number("--top", top, 1, MAX_CANDIDATES)]
    if options.json:
        print_json([_chance(each) for each in (result if options.top is None else shown)])
    else:
        rows = [(*each.row(), each.which_draws()) for each in shown]
        print_columns((*pre_endgame.HEADINGS, "Draws"), rows)
        print(result.verdict)


def _chance(found: Chance) -> dict[str, object]:
    draws = [each._asdict() for each in found.draws]
    return found._asdict() | {"move": str(found.move), "draws": draws}
