"""Lesson 11: simulation."""

import math
import statistics
from collections.abc import Iterator

import crossword as cw
from crossword.course.exercise import Lesson

lesson = Lesson(11)


def _opening(rack: str, *plays: str) -> cw.Position:
    board = cw.Board()
    for play in plays:
        board = board.place(play)
    return cw.Position(board, rack)


def _holding_cases() -> Iterator[tuple[cw.Position, str]]:
    for tile in "Q?SE":
        yield _opening("ACHILNO"), tile
    yield _opening("AEIQRSU"), "Q"
    yield _opening("ACHILNO", "8E JUBES"), "S"


@lesson.exercise(
    cases=_holding_cases,
    mistake=lambda position, tile: 7 * position.unseen.count(tile) / len(position.unseen),
    key=lambda chance: round(chance, 3),
    picture=lambda position, tile: position.rules.tiles.draw(position.rack),
)
def opponent_holds(position: cw.Position, tile: str) -> float:
    """The chance that the opponent's seven tiles include at least one of these."""
    unseen = len(position.unseen)
    others = unseen - position.unseen.count(tile)
    return 1 - math.comb(others, 7) / math.comb(unseen, 7)


def _risk_cases() -> Iterator[tuple[cw.Position, str, int]]:
    yield _opening("AEGRTVV"), "8D GRAVE", 8
    yield _opening("AEGRTVV"), "8G VAV", 12
    yield _opening("ACHILNO", "8E JUBES"), "H7 HE", 12
    yield _opening("ACHILNO", "8E JUBES"), "I3 CHAINS", 16


def _risk_before_the_move(position: cw.Position, move: str, deals: int) -> float:
    return bingo_risk(position, "pass", deals)


@lesson.exercise(
    cases=_risk_cases, mistake=_risk_before_the_move, key=lambda share: round(share, 3)
)
def bingo_risk(position: cw.Position, move: str, deals: int) -> float:
    """The share of deals in which the opponent can answer this move with a bingo."""
    bingos = 0
    for seed in range(deals):
        theirs = cw.Game.from_position(position, seed=seed).play(move).position
        bingos += any(play.tiles_placed == 7 for play in cw.all_plays(theirs.board, theirs.rack))
    return bingos / deals


def chance_at(position: cw.Position, lead: int) -> float:
    """The lesson's helper: the mover's winning chance, if the lead were this."""
    return cw.win_chance(cw.Position(position.board, position.rack, scores=(lead, 0)))


def _gamble_cases() -> Iterator[tuple[cw.Position, dict[str, list[int]]]]:
    for lead, options in (
        (0, {"small": [10], "large": [30]}),
        (-150, {"safe": [0], "wild": [-90, 80]}),
        (150, {"safe": [0], "wild": [-80, 90]}),
        (-150, {"safe": [0], "wild": [-200, 10]}),
        (0, {"steady": [20, 20, 20], "good": [50], "long shot": [-20, -20, 220]}),
    ):
        yield cw.Position(cw.Board(), "ACHILNO", scores=(200 + lead, 200)), options


@lesson.exercise(
    cases=_gamble_cases,
    mistake=lambda position, options: max(options, key=lambda name: statistics.mean(options[name])),
    picture=lambda position, options: position.rules.tiles.draw(position.rack),
)
def best_gamble(position: cw.Position, options: dict[str, list[int]]) -> str:
    """The name of the option with the best chance of winning."""
    lead = position.scores[0] - position.scores[1]

    def chance(name: str) -> float:
        return statistics.mean(chance_at(position, lead + gain) for gain in options[name])

    return max(options, key=chance)


def standard_error(sample: list[float]) -> float:
    """The lesson's helper: the typical error in the mean of this sample."""
    return statistics.stdev(sample) / math.sqrt(len(sample))


def _survivor_cases() -> Iterator[tuple[dict[str, list[float]]]]:
    yield ({"A": [10, 50, 90]},)
    yield ({"A": [10, 50, 90], "B": [5, 44, 86], "C": [40, 10, 70]},)
    yield ({"A": [5, 44, 86], "B": [10, 50, 90]},)
    yield ({"A": [10, 50, 90], "B": [10, 50, 90]},)
    yield ({"A": [30, 30, 30, 30], "B": [29, 29, 29, 25], "C": [28, 28, 28, 24]},)
    yield ({"A": [0, 9, 1, 2], "B": [20, 61, 35, 48], "C": [70, 10, 30, 50], "D": [9, 52, 25, 36]},)


def _survivors_unpaired(results: dict[str, list[float]]) -> list[str]:
    leader = max(results.values(), key=statistics.mean)
    return [
        name
        for name, gains in results.items()
        if statistics.mean(leader) - statistics.mean(gains)
        <= 2.5 * math.hypot(standard_error(leader), standard_error(gains))
    ]


@lesson.exercise(cases=_survivor_cases, mistake=_survivors_unpaired, key=sorted)
def survivors(results: dict[str, list[float]]) -> list[str]:
    """The candidates that are at most 2.5 standard errors behind the leader, deal for deal."""
    leader = max(results.values(), key=statistics.mean)
    kept = []
    for name, gains in results.items():
        behind = [best - gain for best, gain in zip(leader, gains, strict=True)]
        if statistics.mean(behind) <= 2.5 * standard_error(behind):
            kept.append(name)
    return kept
