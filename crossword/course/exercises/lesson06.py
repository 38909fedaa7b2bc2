"""Lesson 6: finding bugs."""

from collections.abc import Callable, Iterator

import crossword as cw
from crossword.course.exercise import Lesson

lesson = Lesson(6)


def _line_cases() -> Iterator[tuple[str, int]]:
    yield "A.T", 1
    yield "...", 1
    yield ".AT", 0
    yield "BE.", 2
    yield "A.BE.CH.D", 4
    yield "BE...CH", 3
    yield "A.BE.C.He.D", 6


@lesson.exercise(
    cases=_line_cases,
    mistake=lambda line, index: (line[:index].split(".")[0], line[index + 1 :].split(".")[0]),
    key=tuple,
)
def runs_beside(line: str, index: int) -> tuple[str, str]:
    """The unbroken runs of tiles just before this place in the line, and just after it."""
    return line[:index].split(".")[-1], line[index + 1 :].split(".")[0]


def _has_q(rack: str) -> bool:
    return "Q" in rack


def _has_a_repeated_tile(rack: str) -> bool:
    return len(set(rack)) < len(rack)


def _has_q_but_no_u(rack: str) -> bool:
    return "Q" in rack and "U" not in rack


def _has_more_vowels_than_consonants(rack: str) -> bool:
    return 2 * sum(tile in "AEIOU" for tile in rack) > len(rack)


def _rack_cases() -> Iterator[tuple[str, Callable[[str], bool]]]:
    yield "Q", _has_q
    yield "QUIZ", _has_q
    yield "EERIE", _has_a_repeated_tile
    yield "AUDIT", _has_more_vowels_than_consonants
    yield "LETTERS", _has_a_repeated_tile
    yield "ABCHKNQ", _has_q_but_no_u
    yield "AEIOBCD", _has_more_vowels_than_consonants


def _judge_shrunk(small: object, rack: str, fails: Callable[[str], bool]) -> str:
    """Any part of the rack will do that still fails and has no tile to spare."""
    if not isinstance(small, str):
        return f"returned {small!r}, but a rack is a string"
    if any(small.count(tile) > rack.count(tile) for tile in small):
        return f"returned {small!r}, which is not part of the rack"
    if not fails(small):
        return f"returned {small!r}, which no longer fails"
    if (smaller := shrink_rack(small, fails)) != small:
        return f"returned {small!r}, but {smaller!r} fails too"
    return ""


def _shrink_in_one_pass(rack: str, fails: Callable[[str], bool]) -> str:
    for tile in rack:
        if fails(smaller := rack.replace(tile, "", 1)):
            rack = smaller
    return rack


@lesson.exercise(cases=_rack_cases, mistake=_shrink_in_one_pass, judge=_judge_shrunk)
def shrink_rack(rack: str, fails: "Callable[[str], bool]") -> str:
    """A part of the rack that still fails, and from which no one tile can be dropped."""
    for i in range(len(rack)):
        smaller = rack[:i] + rack[i + 1 :]
        if fails(smaller):
            return shrink_rack(smaller, fails)
    return rack


_Player = Callable[[cw.Board, str], dict[str, int]]


def _correct(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score for play in cw.all_plays(board, rack)}


def _never_plays_down(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score for play in cw.all_plays(board, rack) if not play.down}


def _overpays_down(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score + play.down for play in cw.all_plays(board, rack)}


def _skips_row_nine(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(p): p.score for p in cw.all_plays(board, rack) if p.down or p.start.row != 8}


def _drops_ties_down(board: cw.Board, rack: str) -> dict[str, int]:
    """Offers every score, but not the right number of times."""
    plays = cw.all_plays(board, rack)
    down = {play.score: play for play in plays if play.down}
    return {str(p): p.score for p in plays if not p.down or p == down[p.score]}


def _mirror_cases() -> Iterator[tuple[_Player, cw.Board, str]]:
    board = cw.Board().place("8H BE")
    for rack in ("Q", "D", "AX"):
        for player in (_correct, _never_plays_down, _overpays_down, _skips_row_nine):
            yield player, board, rack
    yield _drops_ties_down, board, "AX"


@lesson.exercise(
    cases=_mirror_cases,
    mistake=lambda player, board, rack: (
        len(player(board, rack)) == len(player(cw.Board(board.rules, rows=board.columns), rack))
    ),
)
def mirror_test(player: "Callable[..., dict[str, int]]", board: cw.Board, rack: str) -> bool:
    """Does the player give the same scores on the board and on its transpose?"""
    mirrored = cw.Board(board.rules, rows=board.columns)
    return sorted(player(board, rack).values()) == sorted(player(mirrored, rack).values())


def _game_cases() -> Iterator[tuple[list[str]]]:
    yield (["8H BE"],)
    yield (["8H BE", "I8 ENTER"],)
    yield (["8H BE", "I8 ENTER", "12I RED"],)
    yield (["8H CAT", "H8 COW", "J8 TEN", "10J NET"],)
    yield (["8D OVOLI", "9F PATY", "7F PAN", "10I ADnOUN", "10D TIE"],)


@lesson.exercise(
    cases=_game_cases,
    mistake=lambda moves: [moves[:i] + moves[i + 1 :] for i in range(len(moves))],
    key=lambda games: sorted(map(list, games)),
)
def one_move_fewer(moves: list[str]) -> list[list[str]]:
    """Each way to leave out one move, such that all the others are still legal in turn."""
    games = []
    for i in range(len(moves)):
        board, rest = cw.Board(), moves[:i] + moves[i + 1 :]
        try:
            for move in rest:
                board = board.place(cw.validate(board, move))
        except cw.CrosswordError:
            continue
        games.append(rest)
    return games
