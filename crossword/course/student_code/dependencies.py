"""Which of the statements that have run does a name depend on?

Reading code can't always tell. So saving tries each guess in a fresh copy of the file, and keeps
the first that passes there. Marking uses it only to leave out the lesson's own experiments.
"""

import ast
import builtins
import inspect
import linecache
import pprint
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from crossword.course.student_code.statements import (
    BAD_CODE,
    Statement,
    bound_by,
    read_by,
    statements_in,
    statements_in_cell,
)

Namespace = dict[str, Any]

_LONGEST_VALUE = 20_000  # characters, when it is written out
_LESSONS_OWN = {"check", "open_player", "borrow_if_unsolved", "show_solution", "get_ipython"}
_HIDE_THEIR_NAMES = {"get_ipython", "eval", "exec", "globals", "vars"}


def needed_by(
    names: Iterable[str],
    statements: list[Statement],
    *,
    given: Collection[str] = (),
    may_change: Callable[[Statement, str], bool] = lambda statement, name: False,
) -> list[Statement]:
    """The statements that give these names their last values, and all that those need, in order.

    The `given` names need nothing. `may_change` adds the changes that are not plain to see.
    """
    end, chosen = len(statements), set[int]()
    wanted = [(name, end) for name in names]
    given = set(given) - {name for name, _ in wanted}
    first = {name: n for n, each in reversed(list(enumerate(statements))) for name in each.binds}
    seen = set[tuple[str, int]]()
    for name, time in wanted:
        if (name, time) in seen:
            continue
        seen.add((name, time))
        if first.get(name, end) >= time:
            time = end  # it is read in a function, which is called later
        for index in reversed(range(time)):
            each = statements[index]
            is_changed = not each.is_definition and name in each.names.changes
            if name in each.binds or is_changed or may_change(each, name):
                chosen.add(index)
                needs = [(read, index) for read in each.names.reads_now]
                later = time if each.is_definition else index
                needs += [(read, later) for read in each.names.reads_later]
                wanted += [need for need in needs if need[0] not in given]
                if name in each.binds:
                    break
    return list(dict.fromkeys(statements[index] for index in sorted(chosen)))


def hidden_changes(statements: list[Statement]) -> Callable[[Statement, str], bool]:
    """A test of whether a call or a loop may change a value, as `fill(table)` may."""
    functions = {name: each for each in statements if each.is_definition for name in each.binds}
    values = bound_by(statements).union(*(each.names.changes for each in statements))
    values -= functions.keys() | bound_by(each for each in statements if each.is_import)

    def may_change(statement: Statement, name: str) -> bool:
        match statement.node:
            case ast.Expr(ast.Call(ast.Name(called))) if hasattr(builtins, called):
                return False
            case ast.Expr(ast.Call()) | ast.For() | ast.While() | ast.With() if name in values:
                reached = [statement]
                for each in reached:
                    inner = (functions[read] for read in each.reads & functions.keys())
                    reached += [function for function in inner if function not in reached]
                changed = (each.names.changes for each in reached)
                return name in statement.reads.union(*changed)
        return False

    return may_change


def versions_of(name: str, notebook: Namespace, parts: set[str]) -> Iterator[list[Statement]]:
    """Guesses at the code of a notebook's answer with all that it needs, the plainest first.

    The other `parts` of the player are in its file already.
    """
    history, others = _history(name, notebook), parts | {"my_player"}
    yield (plain := _with_their_paths(needed_by([name], history, given=others), history))
    # A loop may have failed, and been run again once it was mended.
    loops = {each.text.partition("\n")[0]: each for each in plain}.values()
    yield [each for each in plain if each in loops or not isinstance(each.node, ast.For)]
    is_hidden = hidden_changes(history)

    def may_change(statement: Statement, value: str) -> bool:
        is_ours = type(notebook.get(value)).__module__.startswith("crossword.")  # so immutable
        return not is_ours and is_hidden(statement, value)

    for given in others, {name, "my_player"}:  # a helper may happen to have the name of a part
        found = needed_by([name], history, given=given, may_change=may_change)
        yield _with_their_paths(found, history)
    values = _written_out(read_by(plain) - others, notebook)
    found = needed_by([name], history, given=others | bound_by(values))
    values = [each for each in values if each.binds & read_by(found)]
    yield _with_their_paths([*values, *found], history)


def saved_versions(name: str, saves: list[str], parts: set[str]) -> list[list[Statement]]:
    """Guesses at the code of a part's last save, from the code of every save in order.

    A save once had an entry for each helper, and now has one for all its code.
    """
    entries = [statements_in_cell(code) for code in saves]
    while entries and name not in bound_by(entries[-1]):
        entries.pop()
    every = [each for entry in entries for each in entry]
    return [entries[-1], needed_by([name], every, given=parts)] if entries else []


def _history(name: str, notebook: Namespace) -> list[Statement]:
    """Every statement that IPython has run; or outside a notebook, those of the answer's file."""
    cells = notebook.get("_ih") or [_cell_of(notebook[name])]
    for alias in _names_of_the_player(notebook):
        cells = [re.sub(rf"(?<![\w.]){alias}\.", "my_player.", cell) for cell in cells]
    history = [each for cell in cells for each in statements_in_cell(cell, read_files=True)]
    words = set(re.findall(r"\w+", "\n".join(cells)))
    history = [each for statement in history for each in _without_a_star(statement, words)]
    # The history also has the definitions that never ran, such as those below an error.
    for each in bound_by(history):
        text = _definition_of(each, notebook.get(each))
        if ran := [index for index, statement in enumerate(history) if statement.text == text]:
            later = history[ran[-1] + 1 :]
            history[ran[-1] + 1 :] = [other for other in later if each not in other.binds]
    return [
        each
        for each in history
        if each.is_definition or not each.reads & _LESSONS_OWN
        if not each.text.startswith("from my_player import")
        if not _is_an_experiment(each, name)
    ]


def _names_of_the_player(notebook: Namespace) -> list[str]:
    players = [notebook.get("my_player"), sys.modules.get("my_player")]
    return [
        name for name, value in notebook.items() if any(value is p is not None for p in players)
    ]


def _is_an_experiment(statement: Statement, answer: str) -> bool:
    """Is it a loop or a call that tries the answer out?"""
    uses_it = answer in statement.reads - statement.binds - statement.names.changes
    return uses_it and isinstance(statement.node, ast.Expr | ast.For | ast.While)


def _cell_of(value: object) -> str:
    code = getattr(inspect.unwrap(value), "__code__", None) if callable(value) else None
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def _definition_of(name: str, value: Any) -> str | None:
    """The text of the `def` that made a function, if Python has kept its cell."""
    if not inspect.isfunction(value) or value.__code__.co_qualname != name:
        return None
    own = [each for each in statements_in_cell(_cell_of(value)) if name in each.binds]
    line = value.__code__.co_firstlineno - 1
    return next((each.text for each in own if line in each.lines and each.is_definition), None)


def _without_a_star(statement: Statement, words: set[str]) -> list[Statement]:
    """`from module import *` as an import of each name that the notebook has typed."""
    match statement.node:
        case ast.ImportFrom(str(source), [ast.alias("*")]) if module := sys.modules.get(source):
            names = sorted(words.intersection(getattr(module, "__all__", dir(module))))
            return [statements_in(f"from {source} import {name}")[0] for name in names]
    return [statement]


def _with_their_paths(found: list[Statement], history: list[Statement]) -> list[Statement]:
    """The statements, after those which set Python up to run them and which set no name."""
    setup = [each for each in history if each.text == "from __future__ import annotations"]
    paths = [each for each in history if each.is_import and not each.binds]
    if paths and any(each.is_import and each not in paths for each in found):
        setup += [*needed_by(read_by(paths), history), *paths]
    return list({each.text: each for each in [*setup, *found]}.values()) if setup else found


def _written_out(names: set[str], notebook: Namespace) -> list[Statement]:
    """A statement for each of these values that is small, and is plain data."""
    statements = []
    for name in sorted(names & notebook.keys()):
        with suppress(*BAD_CODE):
            if len(repr(value := notebook[name])) <= _LONGEST_VALUE:
                text = pprint.pformat(value, compact=True, sort_dicts=False)
                if ast.literal_eval(text) == value:
                    statements += statements_in(f"{name} = {text}")
    return statements


def cells_to_run(cells: list[str], optional: set[int]) -> list[int]:
    """The numbers of these cells, but for the optional ones that nothing else needs.

    A stub is left out too, if another cell has its answer.
    """
    statements = [statements_in_cell(cell) for cell in cells]
    answered = bound_by(
        each for cell in statements for each in cell if each.is_definition and not each.is_stub
    )
    numbers = [
        number
        for number, cell in enumerate(statements)
        if not (len(cell) == 1 and cell[0].is_stub and cell[0].binds <= answered)
    ]
    chosen = [number for number in numbers if number not in optional]
    waiting = sorted(optional.intersection(numbers))
    for number in chosen:
        needs = read_by(statements[number])
        if needs & _HIDE_THEIR_NAMES:
            needs |= set(re.findall(r"\w+", cells[number]))
        for other in list(waiting):
            if any(needs & (each.binds | _changed_now(each)) for each in statements[other]):
                waiting.remove(other)
                chosen.append(other)
    return sorted(chosen)


def _changed_now(statement: Statement) -> frozenset[str]:
    return frozenset() if statement.is_definition else statement.names.changes
