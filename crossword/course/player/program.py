"""One version of the reader's file: whose each part is, and running it."""

import builtins
import linecache
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cached_property, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from crossword.course.checking.attempt import Printed, raised
from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON, Function
from crossword.course.checking.judging import judge_answer
from crossword.course.checking.uncompiled import check_indexes, is_compiled
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Stopped, Watch
from crossword.course.player import growing, later_code
from crossword.course.player.doors import doors_work
from crossword.course.player.parts import (
    PLAIN_PLAYER,
    borrow,
    is_placeholder,
    lent_solution,
    needs,
    parts,
    placeholder,
    starter,
)
from crossword.course.student_code.dependencies import Namespace, hidden_changes, needed_by
from crossword.course.student_code.statements import (
    BAD_CODE,
    Statement,
    bound_by,
    joined,
    last_binding,
    read_by,
    statements_in,
)
from crossword.errors import CrosswordError

_WORK_TO_LOAD = 3  # as a multiple of the limits for one case: the file may build large tables
# Stored files may have this in `strategy`, put there by a check and so not the reader's edit.
_WITH_OUR_LEAVES = "equity_move(position, cw.Leaves.load(rules=position.rules))"
_verdicts: dict[tuple[str, ...], Verdict] = {}  # on parts edited by hand, by their code
_warm: dict[tuple[str, ...], Function] = {}  # what is slow to compile or to fill, by its code


class Program:
    """The source of a player. `history` has the code that checks have saved, oldest first."""

    def __init__(self, source: str, path: str, history: list[str]) -> None:
        self.source, self.path, self.history = source, path, history
        self.name = os.path.basename(path)
        try:
            self._code = compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise CrosswordError(f"{self.name} {_syntax_message(error, source)}") from None
        self.statements = [each for each in statements_in(source) if not is_placeholder(each)]
        self.saved: list[Statement] = []
        for code in history:
            with suppress(*BAD_CODE):  # the history is a text file, which anyone can change
                self.saved += statements_in(code)
        self.lesson = later_code.lesson_reached(statements_in(source)) or PLAIN_PLAYER
        self.parts = parts(self.lesson)
        self.renamed: dict[str, str] = {}  # the helpers that gave up their names as it grew
        self._saved_texts = {each.text for each in self.saved} | later_code.our_texts(self.lesson)
        self._is_hidden_change = hidden_changes(self.statements)

    def grown(self, lesson: int, also: Iterable[str] = ()) -> "Program":
        """The program with room for a lesson, with all that it calls, and with these names."""
        renamed = growing.names_to_change(self.source, lesson)
        source = growing.grown(self.source, lesson, renamed)
        source = growing.with_all_it_needs(source, max(lesson, self.lesson), also)
        saved = [each for each in self.statements if not self.is_edited(each)]
        changed = [new for each in saved if (new := each.renamed(renamed)) is not each]
        given = [
            each
            for each in statements_in(source)
            if each.text not in self.source and not each.is_import and not is_placeholder(each)
            if each.text in later_code.our_texts(lesson)
        ]
        freed = [statements_in(placeholder(name))[0] for name in renamed]  # for `lost`
        entry = joined([*changed, *given, *freed])
        program = Program(source, self.path, self.history + [entry] * bool(entry))
        program.renamed = renamed
        return program

    def written(self, name: str) -> Statement | None:
        """The code that defines a name, unless it is borrowed."""
        return last_binding(self.statements, name)

    def is_edited(self, statement: Statement) -> bool:
        """Did this code come from anywhere but a check or the course?"""
        text = statement.text.rstrip()
        if "strategy" in statement.binds:
            text = text.replace(_WITH_OUR_LEAVES, "top_move(position)")
        is_the_starters = statement.binds & {"strategy", "main"} and f"\n{text}\n\n" in starter()
        return not (statement.is_import or is_the_starters or text in self._saved_texts)

    def code_of(self, names: Iterable[str], *, given: Collection[str] = ()) -> list[Statement]:
        """The code that makes these names, with all that it needs except for other parts."""

        def may_change(statement: Statement, name: str) -> bool:
            return not self.is_edited(statement) and self._is_hidden_change(statement, name)

        given = {*self.parts, *later_code.given_at(self.lesson), *given}
        return needed_by(names, self.statements, given=given, may_change=may_change)

    def reached_from(self, names: Iterable[str], borrowing: Collection[str] = ()) -> set[str]:
        """These names, and all that they call at any remove, through borrowed parts too."""
        reached = list(names)
        for name in reached:
            reached += sorted(self.needs(name, borrowing) - set(reached))
        return set(reached)

    def needs(self, name: str, borrowing: Collection[str] = ()) -> set[str]:
        """The names that one function or value reads, be it written or borrowed."""
        if name in self.parts and (name in borrowing or not self.written(name)):
            return needs(self.parts[name])
        return read_by(self._setting(name))

    def functions(self) -> list[str]:
        """The file's parts, helpers and classes, in order."""
        every = ((each, name) for each in statements_in(self.source) for name in sorted(each.binds))
        return list({name: 0 for each, name in every if each.is_definition or name in self.parts})

    def dead(self) -> list[str]:
        """The functions that nothing reaches: no door, no test, and no line that the file runs."""
        functions = self.functions()
        run = read_by(each for each in self.statements if each.binds.isdisjoint(functions))
        tests = (name for name in functions if name.startswith("test_"))
        reached = self.reached_from(
            [*DOORS, "main", *run, *tests, *later_code.code_at(self.lesson)]
        )
        return [name for name in functions if name not in reached]

    def dropped(self) -> set[str]:
        """The parts that the file neither has nor calls."""
        statements = statements_in(self.source)
        return (
            self.parts.keys() - bound_by(statements) - growing.names_needed(statements) - {*DOORS}
        )

    def lacks(self, names: Iterable[str]) -> list[str]:
        """What these functions need, at any remove, and the file alone does not have."""
        set_later = (name for each in self.statements for name in each.names.changes)
        known = {*self.run_alone(), *dir(builtins), *set_later, "__annotations__"}
        return sorted(self.reached_from(names) - known)

    def lost(self) -> list[str]:
        """The parts whose last saved version is not here, as when an old copy was saved over it."""
        last = {name: last_binding(self.saved, name) for name in self.parts}
        return [
            name
            for name, saved in last.items()
            if saved and not is_placeholder(saved) and name not in self.dropped()
            if saved.text not in later_code.our_texts(self.lesson) or name not in self._drafts
            if not (now := self.written(name))
            or (not self.is_edited(now) and now.text.rstrip() != saved.text)
        ]

    def outdated(self, lesson: int) -> set[str]:
        """The doors that are from before this lesson's version of them."""
        return {
            name
            for name in DOORS
            if name in parts(lesson) and parts(lesson)[name].lesson >= FIRST_LATER_LESSON
            if not ((door := self.written(name)) and self.is_edited(door))
            if later_code.version_of(door) < parts(lesson)[name].lesson
        }

    def faults(self) -> dict[str, Verdict]:
        """The parts that were edited by hand, and no longer pass their checks."""
        return {name: each for name, each in self._failing.items() if name not in self.reshaped}

    @cached_property
    def reshaped(self) -> set[str]:
        """The parts that fail their checks, because the player now needs them in another form."""
        if not self._failing or not doors_work(self.run()):
            return set()
        return {name for name in self._failing if not doors_work(self.run(borrowing=[name]))}

    @cached_property
    def _failing(self) -> dict[str, Verdict]:
        failing: dict[str, Verdict] = {}
        for name, exercise in self.parts.items():
            code = self.code_of([name]) if self.written(name) else []
            is_free = name in DOORS and self.lesson > PLAIN_PLAYER  # the exam is their check
            if any(map(self.is_edited, code)) and not is_free:
                key = (name, *(each.text for each in code))
                if key not in _verdicts:
                    _verdicts[key] = judge_answer(exercise, self.run(borrowing=failing)[name])
                if _verdicts[key].status != "correct":
                    failing[name] = _verdicts[key]
        return failing

    @cached_property
    def _drafts(self) -> set[str]:
        """The names that one lesson gives, and the next sets as a part."""
        return later_code.given_at(self.lesson - 1) & self.parts.keys()

    def _setting(self, name: str) -> list[Statement]:
        return [
            each
            for each in self.statements
            if name in each.binds or (name in each.names.changes and not each.is_definition)
        ]

    def run_alone(self) -> Namespace:
        """Run the file, and lend it nothing that it does not ask for."""
        lines = self.source.splitlines(keepends=True)
        linecache.cache[self.path] = (len(self.source), None, lines, self.path)
        module = ModuleType("my_player")
        module.__file__, namespace = self.path, vars(module)
        try:
            # A dataclass looks for its module by name.
            with swapped(sys.modules, {"my_player": module}), redirect_stdout(Printed()):
                Watch(_WORK_TO_LOAD).run(partial(exec, self._code, namespace))
        except Stopped as stop:
            raise CrosswordError(f"{self.name} {stop}") from None
        except (Exception, SystemExit) as error:
            raise CrosswordError(f"{self.name} {raised(error)}") from None
        check_indexes(namespace)
        return namespace

    def run(
        self, *, borrowing: Collection[str] = (), lesson: int = 0, changed: Collection[str] = ()
    ) -> Namespace:
        """Run the file. These parts are then borrowed, and so is any that it lacks.

        A door is borrowed as `lesson` has it. The caller will put others in place of `changed`.
        """
        namespace, ours = self.run_alone(), self.parts | parts(lesson or self.lesson)
        for name in [*self.parts, "strategy"]:
            if name in borrowing or not callable(namespace.get(name)):
                namespace.pop(name, None)
                is_plain = name == "strategy" and name not in parts(lesson or self.lesson)
                namespace[name] = (
                    borrow(name, namespace) if is_plain else lent_solution(ours[name], namespace)
                )
        if self.lesson >= FIRST_LATER_LESSON:
            self._reuse_what_is_warm(namespace, borrowing, changed)
        return namespace

    def _reuse_what_is_warm(
        self, namespace: Namespace, borrowing: Collection[str], changed: Collection[str]
    ) -> None:
        """Each save runs the file again, which must not mean compiling and building it again."""
        finished = vars(import_module("crossword.course.finished.player"))
        for name, value in list(namespace.items()):
            code = self._setting(name)
            if (
                isinstance(value, type)
                and code
                and code[-1].text in later_code.our_texts(self.lesson)
            ):
                namespace[name] = finished[name]  # Numba compiles again for each new class
            elif is_compiled(value) or hasattr(value, "cache_clear"):
                reached = self.reached_from([name], borrowing)
                if reached.isdisjoint({"__file__", "open", "Path", *changed}):
                    own = sorted(reached.difference(borrowing))
                    texts = (e.text for each in own for e in self._setting(each) if not e.is_import)
                    namespace[name] = _warm.setdefault((name, *texts), value)


@contextmanager
def swapped(names: MutableMapping[str, Any], values: Mapping[str, Any]) -> Iterator[None]:
    """Give some names other values for a while."""
    before = {name: names[name] for name in values if name in names}
    names.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            names.pop(name, None)
        names.update(before)


def _syntax_message(error: Exception, source: str) -> str:
    number = getattr(error, "lineno", None) or source.partition("\0")[0].count("\n") + 1
    line = "".join(source.split("\n")[number - 1 : number]).strip()
    return f"has a syntax error on line {number} ({error.args[0]}): {line}"
