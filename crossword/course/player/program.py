"""One version of the reader's file: whose each part is, and running it."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from functools import partial
from typing import Any

from crossword.course.checking.attempt import Printed, raised
from crossword.course.checking.judging import judge_answer
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Stopped, watched
from crossword.course.player.blocks import Block, blocks_of, last_defining
from crossword.course.player.parts import FILE_NAME, borrow, parts
from crossword.errors import CrosswordError

Namespace = dict[str, Any]

_verdicts: dict[tuple[str, ...], Verdict] = {}  # on parts edited by hand, by their code


class Program:
    """The source of a player. `saved` has the versions of its code that a check has passed."""

    def __init__(self, source: str, path: str, saved: set[str]) -> None:
        self.source, self.path, self.saved = source, path, saved
        try:
            self._code = compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            raise CrosswordError(_syntax_message(error, source)) from None
        self.blocks = blocks_of(source)
        self._written = [block for block in self.blocks if not is_placeholder(block)]

    def written(self, name: str) -> Block | None:
        """The code that defines a name, unless it is borrowed."""
        return last_defining(self._written, name)

    def is_edited(self, block: Block) -> bool:
        """Did this code come from anywhere but a check?"""
        return not block.is_import and block.text.strip() not in self.saved

    def with_helpers(self, name: str) -> list[Block]:
        """The code of a part, and all that it needs except for other parts."""
        found = [block for block in [self.written(name)] if block]
        for block in found:
            helpers = (self.written(used) for used in sorted(block.uses - parts().keys()))
            found += [helper for helper in helpers if helper and helper not in found]
        return found

    def faults(self) -> dict[str, Verdict]:
        """The parts that were edited by hand, and no longer pass their checks."""
        faults: dict[str, Verdict] = {}
        for name in parts():
            blocks = self.with_helpers(name)
            if any(map(self.is_edited, blocks)):
                key = (name, *(block.text for block in blocks))
                if key not in _verdicts:
                    _verdicts[key] = judge_part(name, self.run(borrowing=set(faults)))
                if _verdicts[key].status != "correct":
                    faults[name] = _verdicts[key]
        return faults

    def run(self, *, borrowing: set[str]) -> Namespace:
        """Run the file. These parts are then borrowed, and so is any that it lacks."""
        lines = self.source.splitlines(keepends=True)
        linecache.cache[self.path] = (len(self.source), None, lines, self.path)
        namespace: Namespace = {"__name__": "my_player", "__file__": self.path}
        if fault := fault_in_running(self._code, namespace):
            raise CrosswordError(f"{FILE_NAME} {fault}")
        for name in [*parts(), "strategy"]:
            if name in borrowing or not callable(namespace.get(name)):
                namespace.pop(name, None)
            namespace[name] = borrow(name, namespace)
        return namespace


def judge_part(name: str, namespace: Namespace) -> Verdict:
    """The verdict on a part where it stands, among the others."""
    with without_building_tables(namespace):
        return judge_answer(parts()[name], namespace[name])


def without_building_tables(namespace: Namespace) -> AbstractContextManager[None]:
    """The table of a whole lexicon takes seconds under the watch, and has a check of its own."""
    return swapped(namespace, "lexicon_with", lambda prefix_table, rules: rules.lexicon)


@contextmanager
def swapped(namespace: Namespace, name: str, value: object) -> Iterator[None]:
    """Give a name another value for a while, if the namespace has that name."""
    before = {name: namespace[name]} if name in namespace else {}
    namespace.update(dict.fromkeys(before, value))
    try:
        yield
    finally:
        namespace.update(before)


def fault_in_running(code: Any, namespace: Namespace) -> str:
    """Run some of the reader's code under the watch, and say what went wrong, if anything."""
    try:
        with redirect_stdout(Printed()):
            watched(partial(exec, code, namespace))
    except Stopped as stop:
        return str(stop)
    except (Exception, SystemExit) as error:
        return raised(error)
    return ""


def is_placeholder(block: Block) -> bool:
    """Is this a line that borrows a part?"""
    match block.node:
        case ast.Assign(value=ast.Call(func=ast.Name(id="borrow"))):
            return True
    return False


def _syntax_message(error: Exception, source: str) -> str:
    number = getattr(error, "lineno", None) or source.partition("\0")[0].count("\n") + 1
    line = "".join(source.split("\n")[number - 1 : number]).strip()
    return f"{FILE_NAME} has a syntax error on line {number} ({error.args[0]}): {line}"
