"""The exam: is a player right, how fast is it, and whom does it beat?"""

import hashlib
import json
import sys
from collections.abc import Collection, Iterator
from contextlib import chdir, redirect_stdout
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from time import perf_counter

import crossword as cw
from crossword.course import reference
from crossword.course.checking.attempt import Printed, raised
from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON, Function
from crossword.course.checking.plain_numba import can_compile
from crossword.course.checking.uncompiled import compiles_anything, unchecked
from crossword.course.player.doors import (
    calls_our_search,
    fault_in_move,
    fault_in_strategy,
    fault_in_top_move,
)
from crossword.course.player.exam_card import OPPONENTS, ExamCard, Result, Wins
from crossword.course.player.loading import borrowed_by
from crossword.course.player.program import Program, swapped
from crossword.course.player.storage import Storage, source_in
from crossword.course.strategy_files import FileStrategy
from crossword.course.student_code.dependencies import Namespace
from crossword.errors import CrosswordError, whole_number
from crossword.files import FilePath, as_path, data_path, read_bytes, replacing

_VERSION = 1
_SEED = 2026  # the same deals each time, so that two cards differ only by their players
_QUICK = 0.01  # seconds. A search as quick as this is timed again, since a hiccup would swamp it

Failure = tuple[cw.Position, str]


def take_exam(
    program: Program,
    namespace: Namespace,
    borrowed: list[str],
    lesson: int,
    *,
    stored: Program,
    games: int = 0,
    strategy: Function | None = None,
    workers: int = 1,
) -> ExamCard:
    """Examine a program that has been run, and add the result to those kept beside its file.

    `stored` is the file itself, without what a lesson has lent to `program`.
    `strategy` plays the matches in place of the namespace's own, which can't go to `workers`.
    """
    whole_number("games", games, 0, 10**6)
    if missing := [name for name in DOORS if not callable(namespace.get(name))]:
        raise CrosswordError(f"{program.name} has no function {missing[0]}(position)")
    path = Path(program.path).with_name(f"{Path(program.path).stem}_exam.json")
    try:
        earlier, problem = _read(path), ""
    except CrosswordError as error:
        earlier, problem = [], f"{error} This result is not kept."
    # Lesson 6 adds nothing to a file, so in a terminal only its row shows that it was reached.
    reached = lesson or max((e.lesson for e in earlier if e.lesson < FIRST_LATER_LESSON), default=0)
    row, code = max(reached, program.lesson), _fingerprint(program, borrowed, lesson)
    top_move, card = namespace["top_move"], examine(namespace, row, lacking=stored.lacks(DOORS))
    borrowed = borrowed + ["the search itself"] * (card.passed and calls_our_search(top_move))
    speed = _speed(top_move) if card.passed else None
    result = replace(card.results[0], code=code, borrowed=borrowed, speed=speed)
    result = replace(result, wins=next((e.wins for e in earlier if e.code == code), {}))
    for name in OPPONENTS if games and card.passed else ():
        if name not in result.wins or result.wins[name].games < games:
            result.wins[name] = _wins(strategy or namespace["strategy"], name, games, workers)
            problem = problem or _write(path, earlier, result)  # a match may be interrupted
    problem = problem or _write(path, earlier, result)
    problems = "\n".join(filter(None, [_what_is_missing(stored), problem]))
    results = [*(each for each in earlier if each.lesson < row), result]
    return replace(card, results=results, problem=problems)


def examine(namespace: Namespace, lesson: int, *, lacking: Collection[str] = ()) -> ExamCard:
    """Try both doors, and keep nothing. `lacking` is what they need and the file does not have."""
    top_move, broken = namespace["top_move"], ""
    agreed, failure = _agreement(top_move)
    if not failure and (failure := fault_in_strategy(namespace["strategy"], _positions()[0][0])):
        broken = "strategy gives no legal move"
    if lacking:
        broken = "the player can't run from its file alone"
    is_plain = not can_compile() and compiles_anything(top_move)
    result = Result(lesson, "", agreed, len(_positions()), None, [], is_plain, {})
    return ExamCard([result], failure=failure, broken=broken)


def _what_is_missing(program: Program) -> str:
    """No position tries every line, so look for what a reader's tidying has cut."""
    others = filter(program.written, ["main", "learn_leaves", "learn_board"])
    if not (missing := program.lacks([*DOORS, *others])):
        return ""
    said = f"✗ The player uses {', '.join(missing)}, which {program.name} does not have."
    if users := [name for name in program.functions() if program.needs(name) & {*missing}]:
        said += f" Put that back, or change what uses it: {', '.join(users)}."
    if any(not program.written(name) for name in users):
        said += " A borrowed part knows only the old names, so keep those until you have solved it."
    return said


def exam_of_file(path: FilePath, *, games: int, workers: int) -> ExamCard:
    """Examine a player's file as it stands, from its own folder."""
    storage = Storage(as_path(path).absolute())
    source, folder = source_in(read_bytes(path), storage.path.name), str(storage.path.parent)
    program = Program(source, str(storage.path), [])
    with chdir(folder), swapped(vars(sys), {"path": [folder, *sys.path]}):
        strategy = FileStrategy(program.path) if workers > 1 else None
        namespace, borrowed = program.run_alone(), borrowed_by(program)
        card = take_exam(
            program,
            namespace,
            borrowed,
            0,
            stored=program,
            games=games,
            strategy=strategy,
            workers=workers,
        )
    return replace(card, way_to_play="add --games 100")


@cache
def _positions() -> list[tuple[cw.Position, int]]:
    """Positions with the top score that MAGPIE finds in each."""
    lines = data_path("games", "exam-positions.jsonl").read_text("utf-8").splitlines()
    return [(cw.parse_cgp(each["cgp"]), each["best"]) for each in map(json.loads, lines)]


def _agreement(top_move: Function) -> tuple[int | None, Failure | None]:
    """The number of positions that agree, and the emptiest that does not."""
    small = fault_in_top_move(top_move)
    if small and not small[1].startswith("returned"):  # compiled, it might never come back
        return None, small
    with redirect_stdout(Printed()):
        failures = list(_failures(top_move))
    emptiest = min(failures, key=lambda each: len(each[0].board.tiles), default=None)
    return len(_positions()) - len(failures), emptiest


def _speed(top_move: Function) -> float:
    timed = [position for position, _ in _positions()[:: 1 if can_compile() else 5]]
    with redirect_stdout(Printed()), unchecked(top_move) as quick:
        reference.top_move(timed[0])  # which builds its table of prefixes
        quick(timed[0])  # and this compiles
        times = [(_time(reference.top_move, each), _time(quick, each)) for each in timed]
    slow, fast = map(sum, zip(*times, strict=True))
    return float(round(slow / fast, 1))


def _failures(top_move: Function) -> Iterator[Failure]:
    for position, best in _positions():
        try:
            fault = fault_in_move(top_move(position), position, best)
        except (Exception, SystemExit) as error:
            fault = raised(error)
        if fault:
            yield position, fault


def _time(top_move: Function, position: cw.Position, tries: int = 3) -> float:
    start = perf_counter()
    top_move(position)
    taken = perf_counter() - start
    return (
        min(taken, _time(top_move, position, tries - 1)) if taken < _QUICK and tries > 1 else taken
    )


def _wins(strategy: Function, opponent: str, games: int, workers: int) -> Wins:
    result = cw.match(strategy, getattr(cw, opponent), games=games, seed=_SEED, workers=workers)
    forfeits, (low, high) = result.forfeits, result.win_rate_interval
    reason = forfeits[0].reason if forfeits else ""
    return Wins(result.games, result.win_rate, low, high, len(forfeits), reason)


def _fingerprint(program: Program, borrowed: list[str], lesson: int) -> str:
    """It changes with the code, and with any file beside it that the code names."""
    digest = hashlib.sha256(repr((program.source, borrowed, bool(borrowed) and lesson)).encode())
    for path in sorted(Path(program.path).parent.glob("*.*")):
        name = f"import {path.stem}" if path.suffix == ".py" else path.name
        is_named = name in program.source or f"from {path.stem} " in program.source
        if is_named and path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _read(path: Path) -> list[Result]:
    if not path.exists():
        return []
    try:
        kept = json.loads(read_bytes(path))
        if kept["version"] != _VERSION:
            raise CrosswordError(f"{path.name} is from a later release: upgrade to read it.")
        results = [Result(**each) for each in kept["results"]]
        results = [replace(e, wins={n: Wins(*w) for n, w in e.wins.items()}) for e in results]
        repr(ExamCard(sorted(results, key=lambda each: each.lesson + 0)))  # its values must show
    except CrosswordError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CrosswordError(f"{path.name} is damaged: delete it to start a new one.") from None
    return results


def _write(path: Path, earlier: list[Result], result: Result) -> str:
    """Keep the result in place of the same lesson's last. Returns why not, if it can't."""
    results = sorted({e.lesson: e for e in [*earlier, result]}.items())
    kept = {"version": _VERSION, "results": [asdict(each) for _, each in results]}
    try:
        with replacing(path) as file:
            file.write(json.dumps(kept, indent=1).encode())
    except CrosswordError as error:
        return f"This result is not kept: {error}"
    return ""
