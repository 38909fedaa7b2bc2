"""`crossword review`: each turn of one game, or each player's totals over many games."""

import glob
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from crossword import engine
from crossword.analysis.review import SUMMARY_HEADINGS, Review, review_game
from crossword.analysis.season import ASSUMED, WORST_KEPT, BadTurn, Record, records_of
from crossword.cli.inputs import game_from, game_in, rules_from
from crossword.cli.terminal import print_columns, print_json, printable
from crossword.course.classroom.documents import spreadsheet
from crossword.errors import CrosswordError, collect_warnings, plural, warn
from crossword.files import as_path, has_suffix
from crossword.formats.cgp import to_cgp
from crossword.game.events import points_of
from crossword.notices import progress, silence
from crossword.workers import MAX_WORKERS, open_pool

HEADINGS = (
    *("Player", "Games", "Unfinished", "Mean score", "Equity lost a turn"),
    *("Lost in endgames", "Bingos", "Missed", "Phonies", "Withdrawn", "Challenges lost"),
    *("Turns not judged", "Word lists"),
)
_CHOOSING = "with --words, or keep one that a record names with 'crossword lexicon FILE --keep'"


class Reviewed(NamedTuple):
    """One file's records and warnings, or why it could not be reviewed."""

    file: str
    records: list[Record]
    warnings: list[str]
    problem: str = ""
    assumed: tuple[str, str] | None = None  # the list used, and any missing one that it stood for


def review(options: Namespace) -> None:
    """Judge each move of a game against the best, or add up many games for each player."""
    if _is_a_season(options):
        _review_season(options)
    elif options.json:
        print_json(_as_json(review_game(game_from(options))))
    else:
        _print_review(review_game(game_from(options)))


def _as_json(result: Review) -> dict[str, object]:
    turns = [
        {
            "player": each.turn.player,
            "rack": each.turn.rack,
            "move": str(each.turn),
            "withdrawn": each.turn.withdrawn,
            "lost_challenge": each.turn.lost_challenge,
            "skipped": each.skipped,
            "best": each.best and str(each.best),
            "loss": each.loss,
            "unproved_loss": each.unproved_loss,
            "missed_bingo": each.missed_bingo and str(each.missed_bingo),
            "endgame": each.endgame,
            "chance_lost": each.chance_lost,
            "phonies": each.phonies,
            "verdict": each.verdict,
        }
        for each in result
    ]
    facts = "chances", "unknown_words", "word_list", "list_is_assumed", "missing_list"
    remark = result.remark_on_choosing(_CHOOSING)
    return {"turns": turns, **{name: getattr(result, name) for name in facts}, "remark": remark}


def _print_review(result: Review) -> None:
    names = result.game.names
    rows = [
        (names[e.turn.player], e.turn.rack, e.turn, points_of(e.turn), e.verdict) for e in result
    ]
    print_columns(["Player", "Rack", "Move", "Points", "Review"], rows)
    print()
    print_columns(SUMMARY_HEADINGS, result.summary())
    used = "" if result.list_is_assumed else f"The word list is {result.word_list}. "
    print(f"\n{printable(used + result.remark_on_choosing(_CHOOSING)).strip()}")


def _is_a_season(options: Namespace) -> bool:
    """Is more than one game's review asked for?"""
    return bool(options.more or options.csv) or _files([options.game]) != [options.game]


def _review_season(options: Namespace) -> None:
    """Review every file, and print the totals."""
    if options.csv and options.json:
        raise CrosswordError("give --csv or --json, not both")
    if not (files := _files([options.game, *options.more])):
        raise CrosswordError(f"there is no .gcg file in {options.game}")
    rules_from(options)  # a wrong path is one refusal, and not one for each game
    players: dict[str, Record] = {}
    problems: dict[str, str] = {}
    assumptions = Counter[tuple[str, str]]()
    for file, records, warnings, problem, assumed in _review_all(files, options):
        assumptions.update([assumed] if assumed else [])
        problems |= {file: problem} if problem else {}
        for warning in warnings:
            warn(warning)
        for record in records:
            players.setdefault(record.key, Record(record.name)).add(record)
    ordered = sorted(players.values(), key=lambda record: (-record.games, record.key))
    show = _print_json if options.json else _print_csv if options.csv else _print_text
    show(ordered, problems, _remark(assumptions))
    if not players:
        raise CrosswordError("no game could be reviewed")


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
        f"their list {_CHOOSING}."
    )
    return " ".join([*said, advice]) if said else ""


def _files(given: list[str]) -> list[str]:
    """The games that these paths name, each once. Windows leaves *.gcg for us to expand."""
    found: list[str] = []
    for name in given:
        if os.path.isdir(path := as_path(name)):
            inside = (each for each in sorted(path.rglob("*")) if has_suffix(each.name, ".gcg"))
            found += (str(each) for each in inside if not _is_hidden(each.relative_to(path)))
        else:
            found += [name] if os.path.exists(path) else sorted(glob.glob(name)) or [name]
    return list({os.path.realpath(name): name for name in found}.values())


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _review_all(files: list[str], options: Namespace) -> Iterator[Reviewed]:
    """Each file's review. Threads will do, since the engine's endgames take nearly all the time."""
    workers = min(os.cpu_count() or 1, MAX_WORKERS) if options.workers is None else options.workers
    if engine.is_usable():
        engine.prepare("a review")
    with open_pool(workers, None, compiled=True) as pool, progress(len(files), "games") as done:
        for reviewed in pool.run(partial(_review, file, options) for file in files):
            done(1)
            yield reviewed


def _review(file: str, options: Namespace) -> Reviewed:
    with collect_warnings() as warnings, silence():
        try:
            result = review_game(game_in(file, options))
        except CrosswordError as error:
            return Reviewed(file, [], [], str(error).removeprefix(f"{as_path(file)}: "))
    assumed = (result.word_list, result.missing_list) if result.list_is_assumed else None
    return Reviewed(file, records_of(result, file, to_cgp), warnings, assumed=assumed)


def _print_json(records: list[Record], problems: dict[str, str], remark: str) -> None:
    players = [each.figures() | {"worst": [t._asdict() for t in each.worst]} for each in records]
    failed = [{"file": file, "problem": problem} for file, problem in problems.items()]
    print_json({"players": players, "problems": failed, "remark": remark})


def _print_csv(records: list[Record], problems: dict[str, str], remark: str) -> None:
    worst = [f"worst_{n + 1}_{name}" for n in range(WORST_KEPT) for name in BadTurn._fields]
    headings = [*Record("", games=1).figures(), *worst, "remark", "problem"]
    rows = [
        each.figures()
        | dict(zip(worst, (cell for turn in each.worst for cell in turn), strict=False))
        | {"remark": remark if any(name.endswith(ASSUMED) for name in each.word_lists) else ""}
        for each in records
    ]
    rows += [{"problem": f"{file}: {why}"} for file, why in problems.items()]
    filled = ([row.get(heading, "") for heading in headings] for row in rows)
    sys.stdout.flush()
    sys.stdout.buffer.write(spreadsheet([headings, *filled]))


def _print_text(records: list[Record], problems: dict[str, str], remark: str) -> None:
    rows = [["" if x is None else x for x in each.figures().values()] for each in records]
    print_columns(HEADINGS, rows)
    if remark:
        print(f"\n{printable(remark)}")
    for record in (each for each in records if each.worst):
        print(f"\nThe worst turns of {printable(record.name)}")
        for loss, file, turn, move, best, cgp in record.worst:
            print(printable(f"  {file}, turn {turn}: {move} lost {loss:.1f} against {best}"))
            print(f"    {printable(cgp)}")
    if problems:
        print(f"\n{plural(len(problems), 'file')} could not be reviewed")
        print_columns(["File", "Problem"], problems.items())
