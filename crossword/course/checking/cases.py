"""Seeded cases, and shrinking one that fails.

A case is made from a run of small numbers, where a lower number means a simpler choice. So one
shrinker serves every exercise: it cuts and lowers the numbers, and makes the case again, which
is then sure to be a fair one. The idea is from David MacIver's library Hypothesis.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Case = tuple[Any, ...]
Choices = tuple[int, ...]


class Draw:
    """The choices that make one case: at random from a seed, or else as they are given."""

    def __init__(self, source: Random | Choices) -> None:
        self._random = source if isinstance(source, Random) else None
        self._given = iter(() if isinstance(source, Random) else source)
        self.choices: list[int] = []

    def number(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`. It shrinks towards `low`."""
        count = high - low + 1
        return low + self._next(lambda fraction: int(fraction * count), count - 1)

    def chance(self, odds: float) -> bool:
        """True with this chance. It shrinks to False."""
        return bool(self._next(lambda fraction: int(fraction < odds), 1))

    def one_of(self, options: Sequence[T]) -> T:
        """One of the options. It shrinks towards the first."""
        return options[self.number(0, len(options) - 1)]

    def some(self, make: Callable[[], T], least: int, most: int) -> list[T]:
        """From `least` to `most` things. It shrinks by leaving any of them out."""
        things: list[T] = []
        while len(things) < most:
            if not self.chance(1 - 1 / (most - len(things) + 1)) and len(things) >= least:
                break
            things.append(make())
        return things

    def text(self, letters: str, least: int, most: int) -> str:
        """A string of these letters. Repeat a letter to make it likelier."""
        return "".join(self.some(lambda: self.one_of(letters), least, most))

    def _next(self, from_fraction: Callable[[float], int], highest: int) -> int:
        # Of Random's methods, only random() is the same in every version of Python.
        choice = from_fraction(self._random.random()) if self._random else next(self._given, 0)
        self.choices.append(min(choice, highest))
        return self.choices[-1]


Generate = Callable[[Draw], Case]


def made(generate: Generate, source: Random | Choices) -> tuple[Choices, Case]:
    """A case, and the choices that went into it."""
    draw = Draw(source)
    case = generate(draw)
    return tuple(draw.choices), case


def seeded(generate: Generate, count: int, seed: int | str) -> list[tuple[Choices, Case]]:
    """Up to `count` different cases from a seed, simplest first."""
    random = Random(seed)
    cases = dict(made(generate, random) for _ in range(count))
    return sorted(cases.items(), key=lambda item: _complexity(item[0]))


def shrinking(
    generate: Generate, choices: Choices, fails: Callable[[Case, Choices], bool]
) -> Iterator[None]:
    """Try ever simpler cases with `fails`, and yield after each, so that the caller can stop."""
    tried = {choices}
    while True:
        for candidate in _simpler(choices):
            simpler, case = made(generate, candidate)
            if simpler not in tried and _complexity(simpler) < _complexity(choices):
                tried.add(simpler)
                failed = fails(case, simpler)
                yield
                if failed:
                    choices = simpler
                    break
        else:
            return


def _simpler(choices: Choices) -> Iterator[Choices]:
    """Cuts first, with the boldest leading, and then each number made lower."""
    for size in range(min(8, len(choices)), 0, -1):
        for start in range(len(choices) - size, -1, -1):
            yield choices[:start] + choices[start + size :]
    for index, choice in enumerate(choices):
        for lower in sorted({0, choice // 2, choice - 1}) if choice else ():
            yield (*choices[:index], lower, *choices[index + 1 :])


def _complexity(choices: Choices) -> tuple[int, Choices]:
    return len(choices), choices
