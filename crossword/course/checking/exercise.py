"""What an exercise is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import crossword as cw
from crossword.core.moves import Move
from crossword.course.checking.cases import Case, Choices, Generate, seeded

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

SCORING = ("core.scoring.", "core.legality.")
SEARCH = (
    "search.",
    "engine.",
    "game.",
    "players.greedy.",
    "players.equity.",
    "analysis.ranking.",
    "steps.board.",
    "steps.sweep.",
    "steps.brute.",
)
STRATEGY = ("analysis.", "values.", "players.")
DOORS = ("top_move", "strategy")  # the parts that others call, and that later lessons write again
FIRST_LATER_LESSON = 7  # from which the player grows beyond the plain one, and needs NumPy


class Passed(str):
    """What a judge has to say about an answer that is right."""


class NotYours(str):
    """What a judge has to say about an answer that is only the package's own."""


@dataclass(frozen=True, eq=False)
class Exercise:
    """A solution, and the cases on which a reader's function must agree with it.

    cases: gives tuples of arguments picked by hand, smallest first.
    mistake: a typical wrong answer, which the tests use to prove that the cases catch it.
    generate: makes a tuple of arguments from a `Draw`. It is called `count` times.
    key: applied to both answers before comparing them, such as `sorted` where order is free.
        Lists and tuples count as the same, at any depth.
    tolerance: how far a number may be from the solution's.
    judge: where many answers are right, takes the answer and the arguments, and returns what
        is wrong with it, or else nothing or a `Passed`.
    run: takes the function and the arguments, and gives the result, where a plain call won't
        do: to count calls, say, or to call it twice.
    compiled: says that the answer must compile, and gives larger cases for the compiled run.
    helpers: the other functions and values in the solution's file that are shown with it. Only
        a compiled solution may have any, since it alone is lent with its own globals.
    picture: draws a case from its arguments, in place of the first board among them.
    forbidden: starts of the dotted names of what would do the exercise for the reader.
    seed: makes other cases than a check's, for marking.
    margin: multiplies the limits on an answer's work.
    """

    solution: Function
    lesson: int
    cases: Callable[[], Iterable[Case]]
    mistake: Function
    generate: Generate | None = None
    count: int = 100
    key: Function | None = None
    tolerance: float = 0
    judge: Function | None = None
    run: Function | None = None
    compiled: Callable[[], Iterable[Case]] | None = None
    helpers: tuple[str, ...] = ()
    is_part: bool = False
    picture: Function | None = None
    forbidden: tuple[str, ...] = ()
    seed: str = ""
    margin: float = 1

    @property
    def name(self) -> str:
        """The name of the function that the reader writes."""
        return self.solution.__name__

    @property
    def label(self) -> str:
        """Its name, and for a door that several lessons set, which lesson this is."""
        is_again = self.name in DOORS and self.lesson >= FIRST_LATER_LESSON
        return f"{self.name} (lesson {self.lesson})" if is_again else self.name

    @cached_property
    def seeded_cases(self) -> list[tuple[Choices, Case]]:
        """The generated cases, simplest first, each with the choices that made it."""
        return seeded(self.generate, self.count, self.seed or self.lesson) if self.generate else []

    @cached_property
    def all_cases(self) -> list[tuple[Choices | None, Case]]:
        """The picked cases, which have no choices, and then the generated ones."""
        return [*((None, case) for case in self.cases()), *self.seeded_cases]

    def fresh(self, seed: int) -> "Exercise":
        """The exercise on new cases alone. They may be harder than a check's, so it allows more.

        A check's seed is a number and this one is text, so the two are never the same.
        """
        return replace(self, cases=tuple, seed=f"marking {seed}", margin=3)


REGISTERED: dict[str, Exercise] = {}  # by label
DRAFTS: dict[int, list[Function]] = {}  # by lesson: given code that the finished player lacks


@dataclass(frozen=True)
class Lesson:
    """Sets the exercises of the lesson with this number. The options are those of `Exercise`."""

    number: int

    def exercise(self, *, forbidden: tuple[str, ...] = (), **options: Any) -> Callable[[F], F]:
        """Make the decorated function the solution to the exercise of the same name."""

        def register(solution: F) -> F:
            itself = f"{solution.__module__.removeprefix('crossword.')}.{solution.__name__}."
            exercise = Exercise(solution, self.number, forbidden=(itself, *forbidden), **options)
            if REGISTERED.setdefault(exercise.label, exercise) is not exercise:
                raise ValueError(f"two exercises are called {exercise.label}")
            return solution

        return register

    def part(
        self,
        solution: Function,
        *,
        forbidden: tuple[str, ...] = (),
        allowed: tuple[str, ...] = (),
        **options: Any,
    ) -> None:
        """Set a part of the reader's player. Of our searches it may use only what is `allowed`."""
        ours = SEARCH + SCORING + STRATEGY * (self.number >= FIRST_LATER_LESSON)
        forbidden += tuple(each for each in ours if each not in allowed)
        self.exercise(forbidden=forbidden, is_part=True, **options)(solution)

    def given(self, function: F) -> F:
        """Give the reader's player a function for this lesson, which a later one does without."""
        DRAFTS.setdefault(self.number, []).append(function)
        return function


def legal_move(move: object, position: cw.Position) -> Move | str:
    """The move that a reader's strategy returned, or what is wrong with it."""
    if not isinstance(move, cw.Play | cw.Exchange | cw.Pass | str):
        return f"returned {move!r}, but a strategy always returns a move"
    try:
        return cw.validate(position.board, move, rack=position.rack)
    except cw.CrosswordError as error:
        return f"returned a move that is refused: {error}"
