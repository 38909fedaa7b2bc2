"""What a notebook calls to check an exercise, to see its solution, or to go on without it."""

import inspect
import sys
from collections.abc import Callable, Collection
from dataclasses import replace as changed
from difflib import get_close_matches
from html import escape

from crossword.course.added import ADDED, Examples, from_examples
from crossword.course.checking.compiled import once_compiled
from crossword.course.checking.describing import about_outside_values
from crossword.course.checking.exercise import FIRST_LATER_LESSON, Exercise, Function
from crossword.course.checking.judging import judge_answer
from crossword.course.checking.verdict import Verdict, folded
from crossword.course.exercises import LAST_LESSON, exercises_at
from crossword.course.player.in_notebook import player_of
from crossword.course.player.later_code import code_at
from crossword.course.player.parts import is_placeholder, rebound
from crossword.course.player.program import swapped
from crossword.course.showing import Source
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import Namespace
from crossword.display import palette
from crossword.display.html import Html, card
from crossword.errors import CrosswordError, quoted

# While a notebook is being marked, this gives each verdict, and nothing is saved.
marker: Callable[[Exercise, Function, Namespace], Verdict] | None = None


def check(
    answer: Function, *, replace: bool = False, examples: Examples = (), key: Function | None = None
) -> Verdict:
    """Try a reader's function on its exercise's cases. This never raises.

    A part of the player that passes is saved in `my_player.py`. If that has a version which was
    edited by hand, it stays there unless `replace` is true. A handout gives a teacher's own
    exercise its `examples`, each the arguments and the result, and the `key` to compare them by.

    >>> def opening_points(rack):
    ...     return 0
    >>> check(opening_points).status
    'wrong'
    """
    return check_in(sys._getframe(1).f_globals, answer, replace, examples, key)


def check_in(
    notebook: Namespace, answer: Function, overwrite: bool, examples: Examples, key: Function | None
) -> Verdict:
    """The verdict on an answer, which is then saved if it is a part of the player.

    `notebook` is the globals of the code that called `check`.
    """
    exercises = ADDED | _exercises(answer, notebook)
    if (name := _name(answer, notebook, exercises)) not in exercises:
        return _not_ours(name, answer, exercises, examples, key)
    if marker:
        return marker(exercises[name], answer, notebook)
    player, is_the_notebooks = player_of(notebook), notebook.get(name) is answer
    verdict = verdict_on(exercises[name], answer, notebook)
    if player and name in player._parts:
        if is_the_notebooks:
            player._note(verdict, answer)
            return player._keep(verdict, notebook, overwrite=overwrite)
    elif verdict.status != "not tried yet" and name not in ADDED:
        return changed(verdict, solution=solution_source(exercises[name]))
    return verdict


def _not_ours(
    name: str, answer: Function, known: Collection[str], examples: Examples, key: Function | None
) -> Verdict:
    """The verdict on what is no exercise of the course, and so may be the teacher's own."""
    if not (callable(answer) and name.isidentifier()):
        advice = "Pass the function itself, under the name that the stub gave it."
        return Verdict(name, "wrong", f"No exercise has this name. {advice}")
    if examples:
        verdict = judge_answer(from_examples(name, examples, key), answer)
        more = " Your teacher's marking may try others." * (verdict.status == "correct")
        return changed(verdict, message=verdict.message + more)
    said = "The course has no exercise of this name. If your teacher set it, it is marked when you "
    close = "".join(f", such as {each}" for each in get_close_matches(name, known, 1))
    return Verdict(name, "not checked", f"{said}hand it in. If not, keep the stub's name{close}.")


def verdict_on(exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
    """The verdict on a live function, among the names of its notebook."""
    if own := getattr(answer, "stands_in_for", None):
        with swapped(notebook, {exercise.name: own}):  # so that it calls itself, and not ours
            return verdict_on(exercise, own, notebook)
    if player := player_of(notebook):
        verdict = player._judge(exercise, answer, notebook)
        with player._lending(exercise.name, notebook):
            verdict = once_compiled(exercise, answer, verdict)
    else:
        verdict = once_compiled(exercise, answer, judge_answer(exercise, answer))
    hint = about_outside_values(answer) if verdict.status == "wrong" else ""
    return changed(verdict, message=verdict.message + hint) if hint else verdict


def show_solution(exercise: Function | str) -> Html:
    """The package's solution to an exercise, folded until it is clicked.

    `exercise` is your function, or its name.

    >>> show_solution("take")
    <To compare with yours: the package's take>
    """
    found = _exercise(exercise, sys._getframe(1).f_globals)
    summary = f"To compare with yours: the package's {found.name}"
    return Html(card(folded(summary, solution_source(found))), f"<{summary}>")


def show_given(*names: str) -> Source:
    """Code that a later lesson gives your player, so that you need not write it.

    >>> show_given("in_order").code.splitlines()[0]
    'def in_order(tiles):'
    """
    player = player_of(sys._getframe(1).f_globals)
    code = code_at(LAST_LESSON) | code_at(player._lesson if player else 0)
    if unknown := [name for name in names if name not in code or is_placeholder(code[name])]:
        raise CrosswordError(f"no lesson gives any code called {quoted(unknown[0])}")
    return Source("\n\n\n".join(code[name].text for name in names))


def borrow_if_unsolved(answer: Function) -> Function:
    """The answer if it passes its check, and otherwise the package's solution in its place.

    >>> def minimax(state): ...
    >>> minimax = borrow_if_unsolved(minimax)
    ○ The cells below borrow the package's minimax. When yours passes, run this cell again.
    """
    from IPython.display import display

    notebook = sys._getframe(1).f_globals
    exercise = _exercise(answer, notebook)
    own = getattr(answer, "stands_in_for", answer)
    verdict = (marker or verdict_on)(exercise, answer, notebook)
    if verdict.status == "correct" and not verdict.prints:
        used, text, colour = own, f"✓ The cells below run your {exercise.name}.", palette.GOOD
    else:
        used, colour = rebound(inspect.unwrap(exercise.solution), notebook), palette.MUTED
        used.stands_in_for = own  # type: ignore[attr-defined]
        text = f"○ The cells below borrow the package's {exercise.name}. "
        text += (
            f"When yours {'prints nothing' if verdict.prints else 'passes'}, run this cell again."
        )
    display(Html(card(escape(text), colour), text))  # type: ignore[no-untyped-call]
    return used


def _name(answer: object, notebook: Namespace, exercises: Collection[str]) -> str:
    """The exercise that the notebook calls it by: a lambda or a wrapper has no such name itself."""
    own = str(getattr(answer, "__name__", type(answer).__name__))
    held = [name for name in exercises if name in notebook and notebook[name] is answer]
    return held[0] if held and own not in held else own


def _exercises(given: object, notebook: Namespace) -> dict[str, Exercise]:
    """The exercises by name, as the notebook's lesson has them. If none is this one, then all."""
    player = player_of(notebook)
    near = exercises_at(max(player._lesson if player else 0, FIRST_LATER_LESSON - 1))
    name = given if isinstance(given, str) else _name(given, notebook, near)
    return near if name in near or name in ADDED else exercises_at(LAST_LESSON) | near


def _exercise(given: Function | str, notebook: Namespace) -> Exercise:
    exercises = _exercises(given, notebook)
    name = given if isinstance(given, str) else _name(given, notebook, exercises)
    if name not in exercises:
        raise CrosswordError(f"no exercise is called {quoted(name)}")
    return exercises[name]
