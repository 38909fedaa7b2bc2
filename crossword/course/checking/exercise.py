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
    picture: Function | None = None
    forbidden: tuple[str, ...] = ()
    seed: str = ""
    margin: float = 1

    @property
    def name(self) -> str:
        """The name of the function that the reader writes."""
        return self.solution.__name__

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


REGISTERED: dict[str, Exercise] = {}


@dataclass(frozen=True)
class Lesson:
    """Sets the exercises of the lesson with this number. The options are those of `Exercise`."""

    number: int

    def exercise(self, *, forbidden: tuple[str, ...] = (), **options: Any) -> Callable[[F], F]:
        """Make the decorated function the solution to the exercise of the same name."""

        def register(solution: F) -> F:
            if solution.__name__ in REGISTERED:
                raise ValueError(f"two exercises are called {solution.__name__}")
            itself = f"{solution.__module__.removeprefix('crossword.')}.{solution.__name__}."
            options["forbidden"] = (itself, *forbidden)
            REGISTERED[solution.__name__] = Exercise(solution, self.number, **options)
            return solution

        return register

    def part(self, solution: Function, *, forbidden: tuple[str, ...] = (), **options: Any) -> None:
        """Set a part of the reader's player, which may use none of our search or scoring."""
        self.exercise(forbidden=SEARCH + SCORING + forbidden, **options)(solution)


def legal_move(move: object, position: cw.Position) -> Move | str:
    """The move that a reader's strategy returned, or what is wrong with it."""
    if not isinstance(move, cw.Play | cw.Exchange | cw.Pass | str):
        return f"returned {move!r}, but a strategy always returns a move"
    try:
        return cw.validate(position.board, move, rack=position.rack)
    except cw.CrosswordError as error:
        return f"returned a move that is refused: {error}"
