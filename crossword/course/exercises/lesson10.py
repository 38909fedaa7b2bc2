"""Lesson 10: leaves."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

import crossword as cw
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material

lesson = Lesson(10)


def _leaves() -> cw.Leaves:
    return cw.Leaves({"?": 20, "S": 6, "E": 1.5, "Q": -9, "X": 3, "B": -3.5, "TT": -7, "AA": -5})


def _equity_positions() -> Iterator[Case]:
    for rack, bag_size in ("ATS", 50), ("Q", 50), ("ATS", 1), ("ATS", 0), ("X?", 50), ("Q", 0):
        yield cw.Position(cw.Board(), rack, bag_size=bag_size), _leaves()


def _any_position(draw: Draw) -> Case:
    """A blank makes the search slow, so it comes seldom, and with one tile beside it."""
    board, rack = material.board(draw, 0, 1), draw.text("SATTEXB", 1, 3)
    rack = rack[0] + "?" if draw.chance(0.1) else rack
    return cw.Position(board, rack, bag_size=draw.one_of((50, 1, 0))), _leaves()


def _judge_equity_move(move: object, position: cw.Position, leaves: cw.Leaves) -> str:
    def equity(play: cw.Play) -> float:
        worth = leaves.value(reference.leave_after(position.rack, play))
        return round(reference.play_points(play) + (worth if position.bag_size else 0), 2)

    plays = reference.find_plays(position.board, position.rack, position.rules.lexicon)
    return material.fault_in_choice(move, plays, "pass", equity)


lesson.part(
    reference.equity_move,
    cases=_equity_positions,
    mistake=lambda position, leaves: reference.top_move(position),
    generate=_any_position,
    count=20,
    judge=_judge_equity_move,
    picture=lambda position, leaves: material.close_up(
        position.board, caption=f"Rack {position.rack}"
    ),
)


def _sorted_tiles(draw: Draw, least: int, most: int) -> str:
    """Tiles that often repeat. There is no blank, which `sorted` puts first and a rack last."""
    return "".join(sorted(draw.text("SSQUE", least, most)))


def _worth_cases() -> Iterator[tuple[str, list[tuple[str, int]]]]:
    yield "S", [("AST", 40), ("AIT", 20)]
    yield "QU", [("AQU", 40), ("AIQ", 10), ("ATU", 10)]
    yield "II", [("AII", 10), ("AIT", 30), ("AST", 50)]
    yield "II", [("AII", 14), ("III", 6), ("AST", 40)]
    yield "ES", [("EES", 30), ("ERS", 60), ("ESS", 45), ("ART", 25)]
    yield "", [("AST", 40), ("AIT", 20)]


def _worth_by_letters(leave: str, samples: list[tuple[str, int]]) -> float:
    scores = [score for rack, score in samples if set(leave) <= set(rack)]
    return statistics.fmean(scores) - statistics.fmean(score for _, score in samples)


def _any_samples(draw: Draw) -> Case:
    """The leave is picked from one of the racks, since some rack must hold it."""
    samples = draw.some(lambda: (_sorted_tiles(draw, 4, 4), draw.number(0, 60)), 1, 5)
    rack, _ = draw.one_of(samples)
    return "".join(tile for tile in rack if draw.chance(0.5)), samples


@lesson.exercise(
    cases=_worth_cases, mistake=_worth_by_letters, generate=_any_samples, tolerance=0.01
)
def measured_worth(leave: str, samples: list[tuple[str, int]]) -> float:
    """The mean score of the racks that hold this leave, minus the mean of all racks."""
    scores = [
        score
        for rack, score in samples
        for tiles in combinations(rack, len(leave))
        if "".join(tiles) == leave
    ]
    return statistics.mean(scores) - statistics.mean(score for _, score in samples)


def _term_cases() -> Iterator[tuple[str, dict[str, float]]]:
    terms = {"S": 8, "Q": -10, "U": -5, "QU": 17, "SS": -7, "QS": -1.5, "QSU": 2, "SSSS": 0.25}
    for leave in ("S", "", "A", "QU", "SS", "SSS", "QSU", "AQSSU", "SSSS"):
        yield leave, terms


def _each_term_once(leave: str, terms: dict[str, float]) -> float:
    return sum(points for tiles, points in terms.items() if tiles in leave)


def _any_terms(draw: Draw) -> Case:
    """Most of the terms are picked from the leave, so that they count."""
    leave = _sorted_tiles(draw, 0, 6)

    def term() -> tuple[str, float]:
        tiles = "".join(tile for tile in leave if draw.chance(0.6)) or _sorted_tiles(draw, 1, 2)
        return tiles, draw.one_of((1, 8, -5, 17, -10, 0.25, -1.5))

    return leave, dict(draw.some(term, 0, 5))


@lesson.exercise(
    cases=_term_cases,
    mistake=_each_term_once,
    generate=_any_terms,
    tolerance=0.01,
    forbidden=("values.leaves.Leaves.value.",),
)
def add_terms(leave: str, terms: dict[str, float]) -> float:
    """The sum of the terms for every way to pick tiles from the leave."""
    return sum(
        terms.get("".join(tiles), 0)
        for size in range(1, len(leave) + 1)
        for tiles in combinations(leave, size)
    )


def _leaves_for_exchanges() -> cw.Leaves:
    return cw.Leaves({"E": 1, "I": -2, "Q": -10, "S": 8, "U": -5, "V": -6, "QU": 17, "SS": -9})


def _keep_cases() -> Iterator[tuple[str, cw.Leaves]]:
    for rack in ("SV", "IV", "ES", "QUV", "SSV", "EIQSSUV"):
        yield rack, _leaves_for_exchanges()


def _any_exchange(draw: Draw) -> Case:
    return "".join(sorted(draw.text("SEQUIVT", 1, 7))), _leaves_for_exchanges()


def _judge_kept(answer: Iterable[str], rack: str, leaves: cw.Leaves) -> str:
    """Any of the leaves that tie for the highest worth will do, with its tiles in any order."""
    kept, best = "".join(answer), tiles_to_keep(rack, leaves)
    if Counter(kept) - Counter(rack):
        return f"returned {kept!r}, which is not a subset of the rack"
    if len(kept) == len(rack):
        return f"returned {kept!r}, but an exchange must give up at least one tile"
    got, most = leaves.value(kept), leaves.value(best)
    if got < most:
        return f"returned {kept!r}, which is worth {got:g}\nbut {best!r} is worth {most:g}"
    return ""


@lesson.exercise(
    cases=_keep_cases,
    mistake=lambda rack, leaves: "".join(tile for tile in rack if leaves.value(tile) > 0),
    generate=_any_exchange,
    count=60,
    judge=_judge_kept,
    picture=lambda rack, leaves: leaves,
)
def tiles_to_keep(rack: str, leaves: cw.Leaves) -> str:
    """The best leave for an exchange, which must give up at least one tile."""
    options = ("".join(tiles) for size in range(len(rack)) for tiles in combinations(rack, size))
    return max(options, key=leaves.value)
