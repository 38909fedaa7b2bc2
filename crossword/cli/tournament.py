"""The command that plays a class's tournament. Its docstring is its help."""

import math
import time
from argparse import Namespace
from typing import TYPE_CHECKING

from crossword.cli.inputs import rules_from
from crossword.cli.outputs import check_not_read, check_outputs
from crossword.cli.terminal import print_columns, print_json, printable
from crossword.errors import CrosswordError, plural, require_seconds, warn, whole_number
from crossword.files import as_path
from crossword.game.game import seed_or_random

if TYPE_CHECKING:
    from crossword.course.classroom.tournament.ranking import Results
    from crossword.course.classroom.tournament.running import Tournament

GAMES, MOST_GAMES_IN_A_STAGE, CLOCK = 100, 1000, 20
_WIDEST_TABLE = 100


def tournament(options: Namespace) -> None:
    """Play a tournament of the strategy files in a folder or a zip. This runs their code."""
    started = time.monotonic()
    from crossword.course.classroom.documents import save
    from crossword.course.classroom.submissions import open_submissions
    from crossword.course.classroom.tournament.page import ranking_page

    event = _chosen(options, started)
    if options.aliases and not (options.page and options.out):
        raise CrosswordError("--aliases needs --page, and --out for the CSV that has the key")
    check_outputs(options, options.out, options.page)
    check_not_read(event.rules, options.out, options.page)
    outputs = [as_path(path) for path in (options.out, options.page) if path]
    with open_submissions(options.folder, ours=[*outputs, *map(as_path, event.against)]) as files:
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
    aliases = results.aliases() if options.aliases else {}
    if options.out:
        save(options.out, results.sheet(aliases))
    if options.page:
        save(options.page, ranking_page(results, event.rules, aliases))
    _print_json(results) if options.json else _print_ranking(results)


def _chosen(options: Namespace, started: float) -> "Tournament":
    from crossword.course.classroom.tournament.games import new_seed
    from crossword.course.classroom.tournament.own_code import allowed_by
    from crossword.course.classroom.tournament.running import Tournament
    from crossword.course.classroom.tournament.schedule import MOST_FINALISTS, Plan

    minutes, plan, against = options.minutes, None, options.against or ()
    usual = GAMES if minutes is None else MOST_GAMES_IN_A_STAGE
    games = whole_number("games", usual if options.games is None else options.games, 1, 10**12)
    step = 2 * max(1, len(set(against)))
    if options.plan:
        if minutes is not None or options.games is not None:
            raise CrosswordError("--plan sets the games itself, so leave out --minutes and --games")
        plan = Plan(*(whole_number("each number of --plan", n, 0, 10**6) for n in options.plan))
        if not plan.qualifying or plan.qualifying % step or plan.final % 2:
            raise CrosswordError(
                f"each player must start as often as its opponent, so --plan needs {step}, "
                f"{2 * step}, {3 * step} or so on qualifying games, and an even number in the final"
            )
    elif minutes is not None:
        if not 0 < minutes < math.inf:
            raise CrosswordError(f"minutes must be a number above 0, not {minutes:g}")
        games = whole_number("with --minutes, games", games, step, MOST_GAMES_IN_A_STAGE)
        plan = Plan(games, MOST_FINALISTS, games)
    clock = (CLOCK if plan else 0) if options.clock is None else options.clock
    return Tournament(
        rules=rules_from(options),
        games=games,
        seed=new_seed() if options.seed is None else seed_or_random(options.seed),
        seconds=require_seconds(options.seconds) or math.inf,
        clock=require_seconds(clock) or math.inf,
        guests=options.guests,
        against=against,
        allowed=allowed_by(options.allow),
        plan=plan,
        started=started,
        seconds_in_all=math.inf if minutes is None else 60 * minutes,
    )


def _print_json(results: "Results") -> None:
    standings = results.standings
    rates: dict[str, dict[str, float]] = {}
    for pair in standings.matches:
        for name, opponent in pair, pair[::-1]:
            rates.setdefault(name, {})[opponent] = standings.win_rate(name, opponent)
    print_json(
        {
            "seed": results.seed,
            "plan": results.plan,
            "ratings": standings.ratings,
            "win_rates": rates,
            "ranking": [place._asdict() for place in results.places],
            "not_ranked": {each.name: str(each) for each in results.absent},
        }
    )


def _print_ranking(results: "Results") -> None:
    from crossword.course.classroom.tournament.own_code import described
    from crossword.course.classroom.tournament.page import stages
    from crossword.course.classroom.tournament.ranking import HEADINGS

    for title, about, places in stages(results):
        if results.plan:
            print(printable(f"{title}. {about}"))
        print_columns(HEADINGS, [place.cells() for place in places])
        print()
    widths = [max(6, len(place.name)) + 2 for place in results.places]
    if not results.fixed and max(widths) + 8 + sum(widths) <= _WIDEST_TABLE:
        print_columns(*results.standings.cross_table())
        print()
    for place in results.places:
        if place.not_its_own:
            print(printable(f"{place.name} {described(results.uses[place.name], briefly=True)}"))
    ending = ", with no --minutes or --games" if results.plan else ""
    print(f"To play the same deals again{ending}, add {results.repeat}")
