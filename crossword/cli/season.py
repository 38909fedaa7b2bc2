"""`crossword review` of many games: each player's totals, worst turns and puzzles."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from typing import NamedTuple, TypeVar

from crossword import engine
from crossword.analysis.review import QUICK, review_game
from crossword.analysis.season import (
    ASSUMED,
    WORST_SHOWN,
    Mistake,
    Record,
    in_order,
    key_of,
    records_of,
    with_records,
)
from crossword.cli.inputs import CHOOSING_A_LIST, game_in, rules_from
from crossword.cli.outputs import check_outputs, require_suffix
from crossword.cli.terminal import print_columns, print_json, printable
from crossword.course.classroom.documents import page, save, spreadsheet
from crossword.errors import CrosswordError, collect_warnings, plural, quoted, warn
from crossword.files import as_path, files_named
from crossword.formats.cgp import to_cgp
from crossword.formats.svg import to_svg
from crossword.notices import notice, progress, silence
from crossword.workers import all_cores, open_pool

T = TypeVar("T")

HEADINGS = (
    *("Player", "Games", "Unfinished", "Mean score", "Equity lost a turn"),
    *("Lost in endgames", "Bingos", "Missed", "Phonies", "Withdrawn", "Challenges lost"),
    *("Turns not judged", "Word lists"),
)
_WORST = ("loss", "file", "turn", "move", "best", "cgp")
_PUZZLE_STYLE = """section { break-inside: avoid } svg { max-width: 100%; height: auto }
summary { cursor: pointer; padding: 0.5em 0 }"""


class Reviewed(NamedTuple):
    """One file's records and warnings, or why it could not be reviewed."""

    file: str
    records: list[Record]
    warnings: list[str]
    problem: str = ""
    assumed: tuple[str, str] | None = None  # the list used, and any missing one that it stood for


class Season(NamedTuple):
    """What there is to print."""

    players: list[tuple[Record, list[Mistake]]]  # each with their worst turns
    problems: dict[str, str]
    remark: str
    quick: bool


def review_season(options: Namespace) -> None:
    """Review every file by equity, look again at the worst turns, and print the totals."""
    if options.csv and options.json:
        raise CrosswordError("give --csv or --json, not both")
    if options.turn is not None:
        raise CrosswordError("--turn is for the review of one game")
    if not (files := files_named([options.game, *options.more], ".gcg")):
        raise CrosswordError(f"there is no .gcg file in {options.game}")
    rules_from(options)  # a wrong path is one refusal, and not one for each game
    require_suffix("--puzzles", options.puzzles, ".html")
    check_outputs(options, options.puzzles)
    records, problems, remark = _totals(files, options)
    quick = options.quick or not engine.is_usable()
    jobs = [partial(each.worst, quick=quick) for each in records]
    players = list(zip(records, _run(jobs, "players", options), strict=True))
    show = _print_json if options.json else _print_csv if options.csv else _print_text
    show(Season(players, problems, remark, quick))
    if not records:
        raise CrosswordError("no game could be reviewed")
    if options.puzzles:
        _write_puzzles(records, quick, options)


def _totals(files: list[str], options: Namespace) -> tuple[list[Record], dict[str, str], str]:
    players: dict[str, Record] = {}
    problems: dict[str, str] = {}
    assumptions = Counter[tuple[str, str]]()
    wanted = None if options.player is None else key_of(options.player)
    names: dict[str, None] = {}
    jobs = [partial(_review, file, options) for file in files]
    for file, records, warnings, problem, assumed in _run(jobs, "games", options):
        assumptions.update([assumed] if assumed else [])
        problems |= {file: problem} if problem else {}
        for warning in warnings:
            warn(warning)
        names |= dict.fromkeys(record.name for record in records)
        players = with_records(players, (r for r in records if wanted in (None, r.key)))
    if names and not players:
        some = ", ".join(list(names)[:10]) + ", …" * (len(names) > 10)
        raise CrosswordError(f"no player is called {quoted(options.player)}; they are {some}")
    return in_order(players), problems, _remark(assumptions)


def _remark(assumptions: Counter[tuple[str, str]]) -> str:
    """What to say of the games that were not judged by their own word list, if there are any."""
    said = [
        f"The {used} list was assumed for {plural(count, 'game')} naming "
        + (f"{missing}, which you don't have." if missing else "no word list.")
        for (used, missing), count in sorted(assumptions.items())
    ]
    advice = (
        "In those, no play is called a phony, and the best moves and missed bingos are the "
        "assumed list's. Where the players had other words, no endgame loss is counted. Choose "
        f"their list {CHOOSING_A_LIST}."
    )
    return " ".join([*said, advice]) if said else ""


def _run(jobs: Sequence[Callable[[], T]], unit: str, options: Namespace) -> Iterator[T]:
    """Each job's result. Threads will do, since the engine takes nearly all the time."""
    workers = all_cores() if options.workers is None else options.workers
    if engine.is_usable():
        engine.prepare("a review")
    with open_pool(workers, None, compiled=True) as pool, progress(len(jobs), unit) as done:
        for result in pool.run(jobs):
            done(1)
            yield result


def _review(file: str, options: Namespace) -> Reviewed:
    with collect_warnings() as warnings, silence():
        try:
            result = review_game(game_in(file, options), quick=True)
        except CrosswordError as error:
            return Reviewed(file, [], [], str(error).removeprefix(f"{as_path(file)}: "))
    assumed = (result.word_list, result.missing_list) if result.list_is_assumed else None
    return Reviewed(file, records_of(result, file), warnings, assumed=assumed)


def _described(mistake: Mistake) -> dict[str, object]:
    file, number, review = mistake
    told = str(review.turn), str(review.best), to_cgp(review.turn.position)
    facts = dict(zip(_WORST, (review.loss, file, number, *told), strict=True))
    return facts | {"chance_lost": review.chance_lost}


def _print_json(season: Season) -> None:
    players = [r.figures() | {"worst": list(map(_described, worst))} for r, worst in season.players]
    failed = [{"file": file, "problem": problem} for file, problem in season.problems.items()]
    facts = {"remark": season.remark, "quick": season.quick}
    print_json({"players": players, "problems": failed, **facts})


def _print_csv(season: Season) -> None:
    numbers = range(1, WORST_SHOWN + 1)
    headings = [
        *Record("", games=1).figures(),
        *(f"worst_{n}_{x}" for n in numbers for x in _WORST),
    ]
    headings += ["remark", "problem", *(f"worst_{n}_chance_lost" for n in numbers)]
    rows = []
    for record, worst in season.players:
        is_assumed = any(name.endswith(ASSUMED) for name in record.word_lists)
        rows.append(record.figures() | {"remark": season.remark if is_assumed else ""})
        for number, mistake in enumerate(worst, 1):
            rows[-1] |= {f"worst_{number}_{x}": cell for x, cell in _described(mistake).items()}
    rows += [{"problem": f"{file}: {why}"} for file, why in season.problems.items()]
    filled = ([row.get(heading, "") for heading in headings] for row in rows)
    sys.stdout.flush()
    sys.stdout.buffer.write(spreadsheet([headings, *filled]))


def _print_text(season: Season) -> None:
    figures = (record.figures().values() for record, _ in season.players)
    print_columns(HEADINGS, [["" if x is None else x for x in each] for each in figures])
    looked = "The totals are by equity. In games for two, looking ahead confirms the worst turns."
    print(f"\n{QUICK if season.quick else looked} {printable(season.remark)}".rstrip())
    for record, worst in (each for each in season.players if each[1]):
        print(f"\nThe worst turns of {printable(record.name)}")
        for file, number, review in worst:
            print(printable(f"  {file}, turn {number}: {review.turn}. {review.verdict}"))
            print(f"    {printable(to_cgp(review.turn.position))}")
    if season.problems:
        print(f"\n{plural(len(season.problems), 'file')} could not be reviewed")
        print_columns(["File", "Problem"], season.problems.items())


def _write_puzzles(records: list[Record], quick: bool, options: Namespace) -> None:
    jobs = [partial(record.puzzles, quick=quick) for record in records]
    parts, count = [], 0
    for record, puzzles in zip(records, _run(jobs, "players", options), strict=True):
        parts += [f"<h2>{escape(record.name)}</h2>"] if puzzles else []
        parts += [_puzzle(count + number, each) for number, each in enumerate(puzzles, 1)]
        count += len(puzzles)
    body = "\n".join(parts) or "<p>No mistake was found.</p>"
    path = save(options.puzzles, page("Puzzles from your games", body, _PUZZLE_STYLE))
    notice(f"wrote {plural(count, 'puzzle')} to {path}")


def _puzzle(number: int, mistake: Mistake) -> str:
    review = mistake.review
    answer = f"In turn {mistake.turn} of {mistake.file}, the move was {review.turn}."
    return (
        f"<section><h3>{number}. {review.question}</h3>{to_svg(review.position)}"
        f"<details><summary>The answer</summary><p><b>{escape(str(review.best))}</b></p>"
        f"<p>{escape(answer)} {escape(review.verdict)}</p></details></section>"
    )
