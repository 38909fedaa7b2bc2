"""The commands that study a position or a game in depth. A function's docstring is its help."""

from argparse import Namespace

from crossword.analysis import pre_endgame, simulation
from crossword.analysis.endgame import solve_endgame
from crossword.analysis.review import SUMMARY_HEADINGS, review_game
from crossword.analysis.simulation import HEADINGS
from crossword.cli.inputs import game_from, position_from
from crossword.cli.season import is_a_season, review_season
from crossword.cli.terminal import print_columns, print_json, printable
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


def review(options: Namespace) -> None:
    """Judge each move of a game against the best, or add up many games for each player."""
    if is_a_season(options):
        review_season(options)
        return
    result = review_game(game_from(options))
    if options.json:
        turns = [
            {
                "player": each.turn.player,
                "move": str(each.turn),
                "skipped": each.skipped,
                "best": each.best and str(each.best),
                "loss": each.loss,
                "missed_bingo": each.missed_bingo and str(each.missed_bingo),
                "endgame": each.endgame,
                "chance_lost": each.chance_lost,
                "phonies": each.phonies,
            }
            for each in result
        ]
        print_json(
            {"turns": turns, "chances": result.chances, "unknown_words": result.unknown_words}
        )
        return
    names = result.game.names
    rows = [
        (names[e.turn.player], e.turn.position.rack, e.turn, e.turn.score, e.verdict)
        for e in result
    ]
    print_columns(["Player", "Rack", "Move", "Points", "Review"], rows)
    print()
    print_columns(SUMMARY_HEADINGS, result.summary())
    if result.remark:
        print(f"\n{printable(result.remark)}")
