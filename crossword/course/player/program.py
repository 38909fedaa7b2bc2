"""One version of the reader's file: whose each part is, and running it."""

import ast
import linecache
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from types import ModuleType
from typing import Any

from crossword.course.checking.attempt import Printed, raised
from crossword.course.checking.judging import judge_answer
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Stopped, Watch
from crossword.course.player.parts import FILE_NAME, borrow, parts
from crossword.course.student_code.dependencies import Namespace, hidden_changes, needed_by
from crossword.course.student_code.statements import (
    BAD_CODE,
    Statement,
    last_binding,
    statements_in,
)
from crossword.errors import CrosswordError

_WORK_TO_LOAD = 3  # as a multiple of the limits for one case: the file may build large tables
_verdicts: dict[tuple[str, ...], Verdict] = {}  # on parts edited by hand, by their code


class Program:
    """The source of a player. `history` has the code that checks have saved, oldest first."""

    def __init__(self, source: str, path: str, history: list[str]) -> None:
        self.source, self.path, self.history = source, path, history
        try:
            self._code = compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise CrosswordError(_syntax_message(error, source)) from None
        self.statements = [each for each in statements_in(source) if not is_placeholder(each)]
        self.saved: list[Statement] = []
        for code in history:
            with suppress(*BAD_CODE):  # the history is a text file, which anyone can change
                self.saved += statements_in(code)
        self._saved_texts = {each.text for each in self.saved}
        self._is_hidden_change = hidden_changes(self.statements)

    def written(self, name: str) -> Statement | None:
        """The code that defines a name, unless it is borrowed."""
        return last_binding(self.statements, name)

    def is_edited(self, statement: Statement) -> bool:
        """Did this code come from anywhere but a check?"""
        return not statement.is_import and statement.text.rstrip() not in self._saved_texts

    def code_of(self, names: Iterable[str], *, given: Collection[str] = ()) -> list[Statement]:
        """The code that makes these names, with all that it needs except for other parts."""

        def may_change(statement: Statement, name: str) -> bool:
            return not self.is_edited(statement) and self._is_hidden_change(statement, name)

        return needed_by(names, self.statements, given={*parts(), *given}, may_change=may_change)

    def lost(self) -> list[str]:
        """The parts whose last saved version is not here, as when an old copy was saved over it."""
        last = {name: last_binding(self.saved, name) for name in parts()}
        return [
            name
            for name, saved in last.items()
            if saved
            if not (now := self.written(name))
            or (not self.is_edited(now) and now.text.rstrip() != saved.text)
        ]

    def faults(self) -> dict[str, Verdict]:
        """The parts that were edited by hand, and no longer pass their checks."""
        faults: dict[str, Verdict] = {}
        for name, exercise in parts().items():
            code = self.code_of([name]) if self.written(name) else []
            if any(map(self.is_edited, code)):
                key = (name, *(each.text for each in code))
                if key not in _verdicts:
                    _verdicts[key] = judge_answer(exercise, self.run(borrowing=faults)[name])
                if _verdicts[key].status != "correct":
                    faults[name] = _verdicts[key]
        return faults

    def run(self, *, borrowing: Collection[str] = ()) -> Namespace:
        """Run the file. These parts are then borrowed, and so is any that it lacks."""
        lines = self.source.splitlines(keepends=True)
        linecache.cache[self.path] = (len(self.source), None, lines, self.path)
        module = ModuleType("my_player")
        module.__file__, namespace = self.path, vars(module)
        try:
            # A dataclass looks for its module by name.
            with swapped(sys.modules, {"my_player": module}), redirect_stdout(Printed()):
                Watch(_WORK_TO_LOAD).run(partial(exec, self._code, namespace))
        except Stopped as stop:
            raise CrosswordError(f"{FILE_NAME} {stop}") from None
        except (Exception, SystemExit) as error:
            raise CrosswordError(f"{FILE_NAME} {raised(error)}") from None
        for name in [*parts(), "strategy"]:
            if name in borrowing or not callable(namespace.get(name)):
                namespace.pop(name, None)
            namespace[name] = borrow(name, namespace)
        return namespace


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


def is_placeholder(statement: Statement) -> bool:
    """Is this a line that borrows a part?"""
    match statement.node:
        case ast.Assign(value=ast.Call(func=ast.Name(id="borrow"))):
            return True
    return False


def _syntax_message(error: Exception, source: str) -> str:
    number = getattr(error, "lineno", None) or source.partition("\0")[0].count("\n") + 1
    line = "".join(source.split("\n")[number - 1 : number]).strip()
    return f"{FILE_NAME} has a syntax error on line {number} ({error.args[0]}): {line}"
