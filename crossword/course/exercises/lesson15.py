"""Lesson 15: inference."""

import statistics
from collections.abc import Iterator

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material
from crossword.game.referee import Strategy

lesson = Lesson(15)

Chances = dict[str, float]
Pairs = list[tuple[float, float]]


def _bayes_cases() -> Iterator[Case]:
    yield {"good": 0.1, "poor": 0.9}, {"good": 0.9, "poor": 0.1}
    yield {"good": 0.1, "usual": 0.6, "poor": 0.3}, {"poor": 0, "usual": 0.01, "good": 0.3}


def _priors_and_likelihoods(draw: Draw) -> Case:
    counts = dict(zip("ABC", draw.some(lambda: draw.number(1, 4), 2, 3), strict=False))
    priors = {name: count / sum(counts.values()) for name, count in counts.items()}
    return priors, {name: draw.number(name == "A", 4) / 4 for name in counts}


@lesson.exercise(
    cases=_bayes_cases,
    generate=_priors_and_likelihoods,
    mistake=lambda priors, likelihoods: {name: priors[name] * likelihoods[name] for name in priors},
    key=material.without_zeros,
)
def posteriors(priors: Chances, likelihoods: Chances) -> Chances:
    """The chance of each key, once the evidence is seen."""
    products = {name: prior * likelihoods[name] for name, prior in priors.items()}
    total = sum(products.values())
    return {name: product / total for name, product in products.items()}


def _matching_cases() -> Iterator[Case]:
    board = material.board_with("8H CAT")
    for rack, leaves in (
        ("OX", ["V", "E", "V", "Q"]),
        ("Z?", ["V", "A", "Q"]),
        ("S", ["V", "O", "Q"]),
        ("J??", ["V", "I", "C"]),
    ):
        play = cw.best_play(board, rack)
        yield play, leaves, cw.greedy
    yield cw.best_play(board, "OX"), ["S", "V", "?"], cw.equity


def _play_and_leaves(draw: Draw) -> Case:
    board = material.board_with(draw.one_of(("8H CAT", "8G HEN", "8H OX")))
    play = cw.best_play(board, draw.one_of("AE?") + material.rack(draw, 0, 1, blanks=0))
    leaves = draw.some(lambda: draw.text("VQCSE", 1, 2), 1, 3)
    return play, leaves, draw.one_of((cw.greedy, cw.equity))


def _blanks_as_letters(play: cw.Play, leaves: list[str], strategy: Strategy) -> list[str]:
    placed = "".join(play.placed.values())
    return [leave for leave in leaves if strategy(cw.Position(play.board, placed + leave)) == play]


@lesson.exercise(
    cases=_matching_cases,
    generate=_play_and_leaves,
    count=30,
    mistake=_blanks_as_letters,
    picture=lambda play, *_: material.close_up(play.board, play),
)
def matching_leaves(play: cw.Play, leaves: list[str], strategy: Strategy) -> list[str]:
    """The leaves with which this strategy would have made this play."""
    placed = "".join("?" if tile.islower() else tile for tile in play.placed.values())
    return [leave for leave in leaves if strategy(cw.Position(play.board, placed + leave)) == play]


def _repeats_count_once(weighted: list[tuple[str, float]]) -> Chances:
    return expected_counts([("".join(set(leave)), weight) for leave, weight in weighted])


@lesson.exercise(
    cases=lambda: [
        ([("S", 1)],),
        ([("EE", 1), ("ES", 3)],),
        ([("Q", 0), ("S", 0.5), ("S", 0.25)],),
    ],
    generate=lambda draw: (draw.some(lambda: (draw.text("ES?", 1, 3), draw.number(1, 4)), 1, 4),),
    mistake=_repeats_count_once,
    key=material.without_zeros,
)
def expected_counts(weighted: list[tuple[str, float]]) -> Chances:
    """How many of each tile a leave holds, on average."""
    total = sum(weight for _, weight in weighted)
    counts: Chances = {}
    for leave, weight in weighted:
        for tile in leave:
            counts[tile] = counts.get(tile, 0) + weight / total
    return counts


def _forecasts_and_width(draw: Draw) -> Case:
    pairs = draw.some(lambda: (draw.number(0, 9) / 8, draw.number(0, 2)), 1, 5)
    return pairs, draw.one_of((0.5, 0.25))


def _middles_of_the_groups(pairs: Pairs, width: float) -> Pairs:
    return [((said // width + 0.5) * width, true) for said, true in calibration(pairs, width)]


@lesson.exercise(
    cases=lambda: [([(0.1, 0), (0.9, 1), (0.3, 1)], 0.5), ([(0.9, 1), (0.1, 0)], 0.25)],
    generate=_forecasts_and_width,
    mistake=_middles_of_the_groups,
    key=lambda pairs: [(round(float(said), 6), round(float(true), 6)) for said, true in pairs],
)
def calibration(pairs: Pairs, width: float) -> Pairs:
    """The mean forecast and the mean truth, in each group of forecasts."""
    groups: dict[int, Pairs] = {}
    for forecast, truth in pairs:
        groups.setdefault(int(forecast / width), []).append((forecast, truth))
    means = []
    for number in sorted(groups):
        forecasts = [forecast for forecast, _ in groups[number]]
        truths = [truth for _, truth in groups[number]]
        means.append((statistics.mean(forecasts), statistics.mean(truths)))
    return means
