"""The command that plays a class's tournament. Its docstring is its help."""

import math
from argparse import Namespace
from typing import TYPE_CHECKING

from crossword.cli.inputs import rules_from
from crossword.cli.outputs import check_not_read, check_outputs
from crossword.cli.terminal import print_columns, print_json
from crossword.errors import CrosswordError, plural, require_seconds, warn, whole_number
from crossword.files import as_path
from crossword.game.game import seed_or_random

if TYPE_CHECKING:
    from crossword.course.classroom.tournament.ranking import Results

_WIDEST_TABLE = 100


def tournament(options: Namespace) -> None:
    """Play a tournament of the strategy files in a folder or a zip. This runs their code."""
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.submissions import open_submissions
    from crossword.course.classroom.tournament.running import Tournament, new_seed

    games, against = whole_number("games", options.games, 1, 10**12), options.against or ()
    seed = new_seed() if options.seed is None else seed_or_random(options.seed)
    seconds = require_seconds(options.seconds) or math.inf
    rules = rules_from(options)
    event = Tournament(rules, games, seed, seconds, options.guests, against)
    check_outputs(options, options.out, options.page)
    check_not_read(rules, options.out, options.page)
    outputs = [as_path(path) for path in (options.out, options.page) if path]
    with open_submissions(options.folder, ours=[*outputs, *map(as_path, against)]) as files:
        if not any(file.is_python for file in files):
            raise CrosswordError(f"{options.folder} has no .py files in it")
        private = [as_path(options.folder), *outputs]
        results = event.run(
            files, options.workers, confined=not options.unconfined, private=private
        )
    for place in results.places:
        if place.forfeits:
            count = plural(place.forfeits, "game")
            warn(f"{place.name} forfeited {count}, first by: {place.first_forfeit}")
    if options.out:
        save(options.out, results.sheet())
    if options.page:
        save(options.page, results.page())
    _print_json(results) if options.json else _print_ranking(results)


def _print_json(results: "Results") -> None:
    standings = results.standings
    rates: dict[str, dict[str, float]] = {}
    for pair in standings.matches:
        for name, opponent in pair, pair[::-1]:
            rates.setdefault(name, {})[opponent] = standings.win_rate(name, opponent)
    ranking = [place._asdict() for place in results.places]
    print_json(
        {"seed": results.seed, "ratings": standings.ratings, "win_rates": rates, "ranking": ranking}
    )


def _print_ranking(results: "Results") -> None:
    from crossword.course.classroom.tournament.ranking import HEADINGS

    print_columns(HEADINGS, [place.cells() for place in results.places])
    widths = [max(6, len(place.name)) + 2 for place in results.places]
    if not results.fixed and max(widths) + 8 + sum(widths) <= _WIDEST_TABLE:
        print()
        print_columns(*results.standings.cross_table())
    print(f"\nTo play the same deals again, add --seed {results.seed}")
