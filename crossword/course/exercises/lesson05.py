"""Lesson 5: a full game."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import crossword as cw
from crossword.core.layout import Square
from crossword.core.tiles import from_rack
from crossword.course import reference
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.describing import describe
from crossword.course.checking.exercise import Lesson, legal_move
from crossword.course.exercises import material

lesson = Lesson(5)

# The first nineteen moves of the lesson's game, after which the bag is empty.
_MOVES = (
    "8D OVOLI, 9F PATY, 7F PAN, 10I ADnOUN, 10D TIE, 11I WOE, 11D IFS, M7 INJURIES, L12 BOON, "
    "O4 GRATINS, L3 ULTIMA, 12A FAZE, B10 HEADER, 15A DRAY, A5 HIGGLE, 14D MiXT, 5E BACKSEAT, "
    "H1 CLERK, B2 TEWED"
)


def _board(turns: int) -> cw.Board:
    board = cw.Board()
    for move in _MOVES.split(", ")[:turns]:
        board = board.place(move)
    return board


def _judge_top_move(move: object, position: cw.Position) -> str:
    plays = reference.find_plays(position.board, position.rack, position.rules.lexicon)
    return material.fault_in_choice(move, plays, "pass")


def _top_move_cases() -> list[Case]:
    other_words = cw.Board(cw.Rules.load(words=cw.Lexicon(["QI"])))
    cases = [(cw.Board(), "OX"), (cw.Board(), "Q"), (_board(1), "AX"), (other_words, "IQT")]
    return [(cw.Position(board, rack),) for board, rack in cases]


lesson.part(
    reference.top_move,
    cases=_top_move_cases,
    mistake=lambda position: reference.best_play(
        position.board, position.rack, position.rules.lexicon
    ),
    generate=lambda draw: (material.position(draw, 2),),
    count=30,
    judge=_judge_top_move,
    picture=lambda position: material.close_up(position.board, caption=f"Rack {position.rack}"),
)


def _rack_and_play(draw: Draw) -> Case:
    play = material.play(draw, material.board(draw, 0, 2))
    return "".join(
        sorted(from_rack("".join(play.placed.values())) + material.rack(draw, 0, 3))
    ), play


def _takes_the_whole_word(rack: str, play: cw.Play) -> str:
    return reduce(reference.take, play.tiles, rack)


lesson.part(
    reference.leave_after,
    cases=lambda: [
        ("ATX", cw.Play(cw.Board(), Square(7, 7), False, "AT")),
        ("AT?", cw.Play(cw.Board(), Square(7, 7), False, "At")),
        ("AST", cw.Play(material.board_with("8H AT"), Square(7, 6), False, "SAT")),
    ],
    mistake=_takes_the_whole_word,
    generate=_rack_and_play,
    key=lambda rack: sorted(rack + ""),
    picture=lambda rack, play: material.close_up(play.board, play),
)

_VALUES = {"A": 1, "D": 2, "Q": 10, "?": 0}


def _any_ending(draw: Draw) -> Case:
    racks = [draw.text("ADQ?", 0, 2), draw.text("ADQ?", 1, 3)]
    scores = [100 * draw.number(1, 4), 100 * draw.number(1, 4)]
    return scores, racks[::-1] if draw.chance(0.5) else racks, _VALUES


lesson.part(
    reference.final_scores,
    cases=lambda: [
        ([100, 200], racks, _VALUES) for racks in (["", "Q"], ["AD", ""], ["A", "Q"], ["?", "Q"])
    ],
    mistake=lambda scores, racks, values: reference.final_scores(
        scores, [rack.replace("?", "") for rack in racks], values
    ),
    generate=_any_ending,
)


@dataclass(frozen=True)
class _Scripted:
    """A quick strategy for the check. How many tiles it lays is set by the script, and 0 passes.

    Where it is in the script depends on the whole position, so a wrong one changes the game.
    """

    script: tuple[int, ...]

    def __call__(self, position: cw.Position) -> cw.Play | str:
        mine, theirs = position.scores
        step = len(position.board.tiles) + (mine > theirs) + 2 * (mine > 0)
        count = self.script[step % len(self.script)]
        free = [r for r, line in enumerate(position.board.rows) if not line.strip(".")]
        if not (free and count):
            return "pass"
        # Any free row will do: the loop's job is to make a play, and not to check it.
        tiles = position.rack[:count].replace("?", "e")
        return cw.Play(position.board, Square(free[0], 0), False, tiles)

    def __repr__(self) -> str:
        counts = " or ".join(map(str, sorted(set(self.script) - {0})))
        lays = f"lays {counts} of its tiles, word or not" if counts else ""
        return f"<{', or '.join(filter(None, [lays, 'passes' if 0 in self.script else '']))}>"


def _short_games() -> Iterator[Case]:
    for first, second, more in (0, 0, ""), (7, 0, ""), (0, 7, "XY"), (4, 2, "XYZ"), (1, 0, "X?"):
        yield [_Scripted((first,)), _Scripted((second,))], "ABCDEFG" + "HIJKLMN" + more


def _any_game(draw: Draw) -> Case:
    scripts = (draw.some(lambda: draw.one_of((0, 2, 3, 7, 1)), 1, 3) for _ in range(2))
    strategies = [_Scripted(tuple(script)) for script in scripts]
    return strategies, "ABCDEFG" + "HIJKLMN" + draw.text("OPQRS?", 0, 4) + draw.text(
        "TUVWXYZ", 0, 8
    )


def _first_difference(mine: list[str], right: list[str]) -> str:
    for turn, (made, wanted) in enumerate(zip(mine, right, strict=False), 1):
        if made != wanted:
            return (
                f"made {made!r} as move {turn}, but it should be {wanted!r}\n"
                f"These strategies go by the position that they are shown. Does it have the "
                f"latest board, the right rack, and the mover's own score first?"
            )
    return (
        f"ended the game after {len(mine)} moves, but it should have {len(right)}\n"
        f"A game ends when a rack is empty, or after six passes in a row.\n"
        f"The right moves are {', '.join(right)}"
    ) + " (?e is a blank, played as E)" * any("?" in move for move in right)


def _judge_game(result: Any, strategies: Any, bag: str) -> str:
    (moves, scores), (right_moves, right_scores) = result, reference.play_game(strategies, bag)
    mine, right = list(map(str, moves)), list(map(str, right_moves))
    if mine != right:
        return _first_difference(mine, right)
    if [type(move) for move in moves] != [type(move) for move in right_moves]:
        return "returned its moves in another form: keep each just as the strategy gave it"
    if list(scores) != right_scores:
        return (
            f"made the right moves, {describe(right)}\nbut scored {scores}, and not {right_scores}"
        )
    return ""


def _never_draws(strategies: Any, bag: str) -> Any:
    return reference.play_game(strategies, bag[:14])


lesson.part(
    reference.play_game,
    cases=_short_games,
    mistake=_never_draws,
    generate=_any_game,
    count=60,
    judge=_judge_game,
)


def _sample_and_margin(draw: Draw) -> Case:
    """A case whose margin is not round, so that no rounding error decides between two counts."""
    sample = [300, *draw.some(lambda: draw.number(301, 500), 1, 5)]
    return sample, draw.number(1, 20) + 0.37


def _sample_cases() -> Iterator[tuple[list[float], float]]:
    yield [380, 400, 420], 7
    yield [380, 400, 420], 3
    yield [384, 400, 416], 4  # exactly 64 games, in powers of two so that nothing is rounded
    yield [350, 410, 395, 441], 5
    yield [404, 409.5, 422, 395, 430, 384], 1.5


@lesson.exercise(
    cases=_sample_cases,
    generate=_sample_and_margin,
    mistake=lambda sample, margin: math.ceil(2 * statistics.stdev(sample) / margin),
)
def games_needed(sample: list[float], margin: float) -> int:
    """How many games would bring two standard errors down to this margin?"""
    return math.ceil((2 * statistics.stdev(sample) / margin) ** 2)


def _thrifty_cases() -> Iterator[tuple[cw.Position]]:
    yield (cw.Position(cw.Board(), "CAT"),)
    yield (cw.Position(cw.Board(), "HORN?"),)
    yield (cw.Position(cw.Board(), "Q"),)
    yield (cw.Position(cw.Board(), "X?"),)
    yield (cw.Position(cw.Board(), "HORN?", bag_size=0),)
    yield (cw.Position(cw.Board(), "Q", bag_size=0),)
    yield (cw.Position(cw.Board(), "JUMPIN?"),)
    yield (cw.Position(cw.Board().place("8H JOiN"), "T?"),)
    yield (cw.Position(_board(3), "NOU?"),)
    yield (cw.Position(material.board_with("8H A"), "X??"),)  # keeping one blank is not enough
    yield (cw.Position(cw.Board(), "HORN?", bag_size=1),)


def _judge_thrifty(move: object, position: cw.Position) -> str:
    """Any legal move will do that is of the right kind and scores as much as the solution's."""
    made = legal_move(move, position)
    if isinstance(made, str):
        return made
    right = thrifty(position)
    if not isinstance(right, cw.Play):
        return "" if made == right else f"returned {made}, but with no play greedy says {right}"
    if _wastes_blank(made, position) and not _wastes_blank(right, position):
        return f"returned {made}, which spends a blank without making a bingo"
    if made.score != right.score:
        return f"returned {made} for {made.score}, but {right} is allowed and scores {right.score}"
    return ""


def _wastes_blank(move: object, position: cw.Position) -> bool:
    return (
        isinstance(move, cw.Play)
        and position.bag_size > 0
        and move.tiles_placed < position.rules.rack_size
        and move.leave.count("?") < position.rack.count("?")
    )


def _rack_with_blanks(draw: Draw) -> Case:
    rack = draw.text("XHOAE", 1, 2) + "?" * draw.number(0, 1)
    return (cw.Position(material.board(draw, 0, 1), rack, bag_size=draw.one_of((50, 1, 0))),)


@lesson.exercise(
    cases=_thrifty_cases,
    mistake=lambda position: cw.greedy(position),
    generate=_rack_with_blanks,
    count=30,
    judge=_judge_thrifty,
)
def thrifty(position: cw.Position) -> cw.Play | cw.Exchange | cw.Pass:
    """Take the top score, but save blanks for a bingo while there are tiles to draw."""
    if position.bag_size > 0:
        for play in cw.all_plays(position.board, position.rack):
            keeps_blanks = play.leave.count("?") == position.rack.count("?")
            if keeps_blanks or play.tiles_placed == position.rules.rack_size:
                return play
    return cw.greedy(position)
