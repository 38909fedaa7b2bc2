"""The reader's file as one lesson runs it, with whatever it lacks for that lesson borrowed."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from typing import Any

from crossword.core.rules import Rules
from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON, Function
from crossword.course.checking.verdict import Verdict
from crossword.course.exercises import LAST_LESSON
from crossword.course.player import later_code
from crossword.course.player.parts import FILE_NAME, PLAIN_PLAYER, VALUES_NAME, parts
from crossword.course.player.program import Program
from crossword.course.student_code.dependencies import Namespace
from crossword.errors import CrosswordError

_LEARNED_IN = {"leaves": 10, "board": 13}  # the lesson for each kind of values


@dataclass(frozen=True)
class Loaded:
    """A version of the file. If that has a `problem`, the program is the starter in its place."""

    stored: Program
    program: Program  # the same, with what the lesson adds
    lesson: int
    faults: dict[str, Verdict]
    reshaped: set[str]
    problem: str

    @cached_property
    def borrowing(self) -> set[str]:
        """The parts that the file has, but not in the form that the lesson's cells need."""
        program = self.program
        callers = (name for name in program.parts if name not in DOORS and self.reshaped)
        changed = {name for name in callers if self.reshaped & program.reached_from([name])}
        return {*self.faults, *changed, *self._doors_to_lend}

    @cached_property
    def _doors_to_lend(self) -> set[str]:
        """Those that are out of date, edited or not, and a `strategy` with other arguments."""
        program, ours, lent = self.program, parts(self.lesson), self.program.outdated(self.lesson)
        is_plain = "find_plays" in program.reached_from(["top_move"])
        if is_plain and ours["top_move"].lesson > FIRST_LATER_LESSON:
            lent |= {"top_move"}
        is_a_draft = "strategy" in ours and self.lesson < LAST_LESSON
        if is_a_draft and later_code.version_of(program.written("strategy")) != self.lesson:
            lent |= {"strategy"}
        return lent

    @cached_property
    def namespace(self) -> Namespace:
        """All that the lesson can call."""
        return self.run()

    def run(self, *, changed: Collection[str] = ()) -> Namespace:
        """A new namespace for the lesson."""
        namespace = self._run(self.borrowing, changed)
        if self.reshaped:  # the doors need the reader's own forms
            own = self._run({*self.faults, *self._doors_to_lend}, changed)
            namespace |= {name: own[name] for name in DOORS}
        return namespace

    def as_written(self) -> tuple[Namespace, list[str]]:
        """A namespace with every edit in it, right or wrong, and what its doors borrow."""
        outdated = self.program.outdated(self.lesson)
        namespace, borrowed = self._run(outdated, ()), borrowed_by(self.program, outdated)
        if "learned" in self.program.reached_from(DOORS, outdated):
            kinds = (kind for kind, lesson in _LEARNED_IN.items() if lesson <= self.lesson)
            own = getattr(namespace["learned"], "own", None)
            borrowed += [f"values for the {k}" for k in kinds if own and not own(Rules.load(), k)]
        return namespace, borrowed

    def own_parts(self) -> set[str]:
        """The parts that the reader has written, and that work."""
        written = {name for name in self.program.parts if self.program.written(name)}
        return written - self.faults.keys() - self.program.outdated(self.lesson)

    def _run(self, borrowing: Collection[str], changed: Collection[str]) -> Namespace:
        namespace = self.program.run(borrowing=borrowing, lesson=self.lesson, changed=changed)
        if "learned" in later_code.code_at(self.lesson):
            namespace["learned"] = _or_ours(namespace["learned"], self.lesson)
        return namespace


def load(program: Program, lesson: int, problem: str, *, check_edits: bool) -> Loaded:
    """Run a program for a lesson. Raises an error if it doesn't run."""
    stored = program
    if lesson > PLAIN_PLAYER:
        program = program.grown(lesson, also=later_code.given_at(lesson) - {"main"})
    edits = (program.faults(), program.reshaped) if check_edits else ({}, set())
    loaded = Loaded(stored, program, lesson, *edits, problem)
    _ = loaded.namespace
    return loaded


def about_reshaped(loaded: Loaded) -> str:
    """What to do about the parts that have kept their names, but not their forms."""
    return (
        f"You have changed the form of {', '.join(sorted(loaded.reshaped))}, so in a notebook "
        f"that name means the package's version. Give yours a new name in {FILE_NAME}, "
        f"and call it by that."
    )


def borrowed_by(program: Program, borrowing: Collection[str] = ()) -> list[str]:
    """The parts that a program's doors reach, and that are not the reader's."""
    reached = program.reached_from(DOORS, borrowing)
    return [n for n in program.parts if n in reached and (n in borrowing or not program.written(n))]


def _or_ours(learned: Function, lesson: int) -> Function:
    """The reader's values, or ours where they have not learned any of that kind yet."""

    def own(rules: Rules, kind: str) -> Any:
        try:
            return learned(rules, kind)
        except (json.JSONDecodeError, UnicodeError) as error:
            advice = "Mend it, or move it away and learn the values again."
            raise CrosswordError(f"{VALUES_NAME} is not JSON ({error}). {advice}") from None

    @wraps(learned)
    def lending(rules: Rules, kind: str) -> Any:
        ours = _our_values() if _LEARNED_IN.get(kind, 0) <= lesson else {}
        return own(rules, kind) or ours.get(f"{rules.name} {kind}", {})

    vars(lending).update(own=own, cache_clear=getattr(learned, "cache_clear", None))
    return lending


@cache
def _our_values() -> Any:
    return json.loads((later_code.FINISHED / VALUES_NAME).read_bytes())
