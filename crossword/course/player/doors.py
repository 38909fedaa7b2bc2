"""A quick trial of `top_move` and `strategy`: what must hold, however the rest is reshaped."""

from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from functools import cache, partial
from typing import Any

import crossword as cw
from crossword.course import reference
from crossword.course.checking.attempt import Printed, raised
from crossword.course.checking.exercise import SEARCH, Function, legal_move
from crossword.course.checking.uncompiled import uncompiled
from crossword.course.checking.watch import NotOwnWork, Stopped, TooDeep, TooSlow, Watch

_WORDS = "at ate bat be beat bet cab cat eat tab tea"


@cache
def _positions() -> list[cw.Position]:
    """With so few words, a graph is built at once, and plain Python is quick enough."""
    empty = cw.Board(cw.Rules.load(words=cw.Lexicon(_WORDS.split())))
    board = empty.place("8H BEAT").place("J7 CAB")
    return [cw.Position(*each) for each in [(empty, "ABT"), (board, "AET?"), (board, "Q")]]


def fault_in_move(move: object, position: cw.Position, best: int | None) -> str:
    """What is wrong with a move that should be legal, and should score `best` if that is given."""
    if isinstance(made := legal_move(move, position), str):
        return made
    points = made.score if isinstance(made, cw.Play) else 0
    if best is None or points == best:
        return ""
    return f"returned {made} for {points}, but the best play scores {best}"


def fault_in_top_move(top_move: Function) -> tuple[cw.Position, str] | None:
    """A small position on which it fails as plain Python, and how. Endless code is stopped."""
    for position in _positions():
        best = reference.best_play(position.board, position.rack, position.rules.lexicon)
        with uncompiled(top_move) as plain:
            fault = _tried(plain, position, reference.play_points(best) if best else 0)
        if fault:
            return position, fault
    return None


def fault_in_strategy(strategy: Function, real: cw.Position) -> tuple[cw.Position, str] | None:
    """A position on which it gives no legal move, and why. It may be slow, so most are small."""
    for position in _positions()[1:]:
        fault = _tried(strategy, position, None)
        if fault.startswith("returned") and not _tried(strategy, real, None):
            return None  # it keeps to the usual words, whatever the rules say
        if fault:
            return position, fault
    return None


def calls_our_search(top_move: Function) -> bool:
    """Does a `top_move` that works leave the search to the package?"""
    with redirect_stdout(Printed()), suppress(Exception, TooSlow, TooDeep):
        try:
            Watch(3, SEARCH).run(partial(top_move, _positions()[0]))
        except NotOwnWork:
            return True
    return False


def doors_work(namespace: Mapping[str, Any]) -> bool:
    """Do both doors of a file that has been run give right moves?"""
    return not (
        fault_in_top_move(namespace["top_move"])
        or _tried(namespace["strategy"], _positions()[1], None)
    )


def _tried(door: Function, position: cw.Position, best: int | None) -> str:
    try:
        with redirect_stdout(Printed()):
            return fault_in_move(Watch(3).run(partial(door, position)), position, best)
    except Stopped as stop:
        return str(stop)
    except (Exception, SystemExit) as error:
        return raised(error)
