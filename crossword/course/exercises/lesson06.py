"""Lesson 6: finding bugs."""

from collections.abc import Callable, Iterator

import crossword as cw
from crossword.course.checking.cases import Case, Draw
from crossword.course.checking.exercise import Lesson
from crossword.course.exercises import material

lesson = Lesson(6)


def _line_cases() -> Iterator[tuple[str, int]]:
    yield "A.T", 1
    yield "...", 1
    yield ".AT", 0
    yield "BE.", 2
    yield "A.BE.CH.D", 4
    yield "BE...CH", 3
    yield "A.BE.C.He.D", 6


def _any_line(draw: Draw) -> Case:
    before, after = (draw.text("..ATEBe", 0, 6) for _ in range(2))
    return before + draw.one_of("...S") + after, len(before)


@lesson.exercise(
    cases=_line_cases,
    mistake=lambda line, index: (line[:index].split(".")[0], line[index + 1 :].split(".")[0]),
    generate=_any_line,
    key=tuple,
    forbidden=("core.board.Board.around.",),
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


def _has_an_odd_number_of_vowels(rack: str) -> bool:
    return sum(tile in "AEIOU" for tile in rack) % 2 == 1


def _has_no_u(rack: str) -> bool:
    return "U" not in rack


_RACK_TESTS = (
    _has_q,
    _has_a_repeated_tile,
    _has_q_but_no_u,
    _has_more_vowels_than_consonants,
    _has_an_odd_number_of_vowels,
    _has_no_u,
)


def _any_failing_rack(draw: Draw) -> Case:
    rack = draw.text("AEQTUSB", 1, 7)
    tests = [fails for fails in _RACK_TESTS if fails(rack)]
    return (rack, draw.one_of(tests)) if tests else ("Q" + rack[1:], _has_q)


def _rack_cases() -> Iterator[tuple[str, Callable[[str], bool]]]:
    yield "Q", _has_q
    yield "QUIZ", _has_q
    yield "EERIE", _has_a_repeated_tile
    yield "AUDIT", _has_more_vowels_than_consonants
    yield "LETTERS", _has_a_repeated_tile
    yield "ABCHKNQ", _has_q_but_no_u
    yield "AEIOBCD", _has_more_vowels_than_consonants


def _judge_shrunk(small: object, rack: str, fails: Callable[[str], bool]) -> str:
    """Any subset of the rack will do that still fails and has no tile to spare."""
    if not isinstance(small, str):
        return f"returned {small!r}, but a rack is a string"
    if any(small.count(tile) > rack.count(tile) for tile in small):
        return f"returned {small!r}, which is not a subset of the rack"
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


@lesson.exercise(
    cases=_rack_cases, mistake=_shrink_in_one_pass, generate=_any_failing_rack, judge=_judge_shrunk
)
def shrink_rack(rack: str, fails: "Callable[[str], bool]") -> str:
    """A subset of the rack that still fails, and from which no one tile can be dropped."""
    for i in range(len(rack)):
        smaller = rack[:i] + rack[i + 1 :]
        if fails(smaller):
            return shrink_rack(smaller, fails)
    return rack


_Player = Callable[[cw.Board, str], dict[str, int]]


def _sound_but_not_best_first(board: cw.Board, rack: str) -> dict[str, int]:
    return {str(play): play.score for play in sorted(cw.all_plays(board, rack), key=str)}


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


_PLAYERS = (
    _sound_but_not_best_first,
    _never_plays_down,
    _overpays_down,
    _skips_row_nine,
    _drops_ties_down,
)


def _mirror_cases() -> Iterator[tuple[_Player, cw.Board, str]]:
    board = cw.Board().place("8H BE")
    for rack in ("Q", "D", "AX"):
        for player in _PLAYERS:
            yield player, board, rack


def _any_player(draw: Draw) -> Case:
    return draw.one_of(_PLAYERS), material.board(draw, 0, 2), material.rack(draw, 1, 2, blanks=0)


@lesson.exercise(
    cases=_mirror_cases,
    mistake=lambda player, board, rack: (
        len(player(board, rack)) == len(player(cw.Board(board.rules, rows=board.columns), rack))
    ),
    generate=_any_player,
    count=20,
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


def _any_game(draw: Draw) -> Case:
    """Legal moves from racks of two tiles, which are quick to find and often lean on each other."""
    board, moves = cw.Board(), []
    for rack in draw.some(lambda: draw.one_of(("AT", "EH", "OS", "ER")), 1, 4):
        if plays := cw.all_plays(board, rack):
            play = draw.one_of(plays)
            board = board.place(play)
            moves.append(str(play))
    return (moves,)


@lesson.exercise(
    cases=_game_cases,
    mistake=lambda moves: [moves[:i] + moves[i + 1 :] for i in range(len(moves))],
    generate=_any_game,
    count=25,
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
