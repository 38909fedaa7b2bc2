"""The command that plays a class's tournament. Its docstring is its help."""

import math
from argparse import Namespace
from typing import TYPE_CHECKING

from crossword.cli.inputs import rules_from, writable
from crossword.cli.terminal import print_columns, print_json
from crossword.errors import CrosswordError, plural, require_seconds, warn, whole_number
from crossword.files import as_path
from crossword.game.game import seed_or_random

if TYPE_CHECKING:
    from crossword.course.classroom.contest.running import Results

_WIDEST_TABLE = 100


def tournament(options: Namespace) -> None:
    """Play a tournament of the strategy files in a folder or a zip. This runs their code."""
    from crossword.course.classroom.contest.ranking import ranking_page, ranking_sheet
    from crossword.course.classroom.contest.running import Organiser
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.submissions import open_submissions

    games, against = whole_number("games", options.games, 1, 10**12), options.against or ()
    seed = None if options.secret else seed_or_random(options.seed)
    seconds = require_seconds(options.seconds) or math.inf
    organiser = Organiser(rules_from(options), games, seed, seconds, options.guests, against)
    ours = [*writable(options.out, options.page, force=options.force), *map(as_path, against)]
    with open_submissions(options.folder, ours=ours) as files:
        if not any(file.is_python for file in files):
            raise CrosswordError(f"{options.folder} has no .py files in it")
        results = organiser.run(files, options.workers)
    for place in results.places:
        if place.forfeits:
            count = plural(place.forfeits, "game")
            warn(f"{place.name} forfeited {count}, first by: {place.first_forfeit}")
    if options.out:
        save(options.out, ranking_sheet(results.places, results.left_out))
    if options.page:
        others = " and ".join(results.contest.fixed) or "each of the others"
        about = f"Each played {plural(games, 'game')} against {others}."
        save(options.page, ranking_page(results.places, about))
    _print_json(results) if options.json else _print_ranking(results)


def _print_json(results: "Results") -> None:
    standings = results.standings
    rates: dict[str, dict[str, float]] = {}
    for pair in standings.matches:
        for name, opponent in pair, pair[::-1]:
            rates.setdefault(name, {})[opponent] = standings.win_rate(name, opponent)
    ranking = [place._asdict() for place in results.places]
    print_json({"ratings": standings.ratings, "win_rates": rates, "ranking": ranking})


def _print_ranking(results: "Results") -> None:
    from crossword.course.classroom.contest.ranking import HEADINGS

    print_columns(HEADINGS, [place.cells() for place in results.places])
    widths = [max(6, len(place.name)) + 2 for place in results.places]
    if not results.contest.fixed and max(widths) + 8 + sum(widths) <= _WIDEST_TABLE:
        print()
        print_columns(*results.standings.cross_table())
