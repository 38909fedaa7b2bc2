"""Putting a part and its helpers into the source of the reader's file, and changing no more."""

import builtins
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from crossword.course.player.growing import (
    line_after,
    names_needed,
    with_all_it_needs,
    with_imports,
)
from crossword.course.player.parts import is_placeholder, placeholder, starter
from crossword.course.player.program import Program
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import (
    Statement,
    bound_by,
    joined,
    read_by,
    spliced,
    statements_in,
)


class Merge(NamedTuple):
    """A new source for the file."""

    source: str
    code: list[Statement]  # the answer, as it is in that source
    renamed: dict[str, str]  # its helpers whose names were taken
    replaced: list[Statement]  # what is no longer there


def merged(program: Program, name: str, code: list[Statement]) -> Merge:
    """The file with this code in place of the part's earlier code."""
    earlier = [each for each in program.code_of([name]) if not each.is_import]
    others = [each for each in program.statements if each not in earlier]
    free = read_by(code) - bound_by(code)  # helpers from earlier lessons, which the file has
    shared = program.code_of((read_by(others) | free) - program.parts.keys())
    going = [
        each
        for each in earlier
        if each not in shared
        if not program.is_edited(each) or (each.binds | each.names.changes) & bound_by(code)
    ]
    staying = [each for each in program.statements if each not in going]
    renamed = _new_names(name, code, staying, program.parts)
    code = [each.renamed(renamed) for each in code]
    replaced = [each for each in going if each.text not in _texts(code)]
    if not replaced and _texts(code) <= _texts(_one_import_each(program.statements)):
        return Merge(program.source, code, renamed, [])

    source, place = program.source, program.written(name)
    for each in reversed(going):
        source = spliced(source, each.lines, placeholder(name) if each is place else "")
    source = _with_code(source.rstrip("\n") + "\n", name, code, set(program.parts))
    source = with_all_it_needs(with_imports(source, code), program.lesson)
    in_use = names_needed(statements_in(source))
    for each in reversed(statements_in(source)):
        if each.is_import and each.binds & read_by(replaced) and each.binds.isdisjoint(in_use):
            source = spliced(source, each.lines, "") if each.text not in starter() else source
    return Merge(source, code, renamed, replaced)


def _new_names(
    name: str, code: list[Statement], staying: list[Statement], parts: Collection[str]
) -> dict[str, str]:
    """A name for each helper that would change what other code in the file means."""
    staying = _one_import_each(staying)
    everything = bound_by(code) | read_by(code)

    def is_free(helper: str, names: dict[str, str]) -> bool:
        new = names.get(helper, helper)
        ours = _texts(_making(new, [each.renamed(names) for each in code]))
        if theirs := _texts(_making(new, staying)):
            is_a_module = {text.split(".")[0] for text in ours | theirs} == {f"import {new}"}
            return ours == theirs or is_a_module
        return new not in parts and (
            new == "display" or not hasattr(builtins, new)
        )  # IPython adds that

    names: dict[str, str] = {}
    helpers = sorted(bound_by(code) - {name})
    while taken := [each for each in helpers if not is_free(each, names)]:
        # One new name changes the code that uses it, which may then need a new name too.
        helper = taken[0]
        options = (f"{helper}_{number}" for number in count(2))
        names[helper] = next(
            new
            for new in options
            if new not in everything and is_free(helper, names | {helper: new})
        )
    return names


def _making(name: str, statements: list[Statement]) -> list[Statement]:
    """The statements that decide a name's value. Two parts can share it only if those agree."""
    making = [
        each
        for each in statements
        if name in each.made or (name in each.names.changes and not each.is_import)
    ]
    is_a_store = len(making) == 1 and making[0].starts_empty  # which any reader of it may fill
    return making + [each for each in statements if is_a_store and name in each.reads]


def _with_code(source: str, name: str, code: list[Statement], parts: set[str]) -> str:
    """The source with this code in place of the line that borrows the part."""
    code = [each for each in code if not each.is_import]
    # A value that other parts help to make can't be made until they are all there.
    waits = (
        not each.is_definition
        and bool(read_by([each, *needed_by(each.reads, code[:n])]) & parts - {name})
        for n, each in enumerate(code)
    )
    start = next((n for n, has_to in enumerate(waits) if has_to), len(code))
    late = [each for each in code[start:] if not each.is_definition]
    code = [each for each in code if each not in late]

    def line_to_replace() -> Statement:
        return next(e for e in statements_in(source) if is_placeholder(e) and name in e.binds)

    for each in reversed(
        statements_in(source)
    ):  # a helper that is shared goes above its first user
        if each.text in _texts(code) and each.lines.start > line_to_replace().lines.start:
            source = spliced(source, each.lines, "")
    there, line = _texts(statements_in(source)), line_to_replace()
    lines = range(line.node.lineno - 1, line.lines.stop)  # a comment above it stays
    source = spliced(source, lines, joined([each for each in code if each.text not in there]))
    if late := [each for each in late if each.text not in there]:
        statements = statements_in(source)
        end = line_after(statements, bound_by(needed_by(parts, statements)))
        source = spliced(source, range(end, end), f"\n\n{joined(late)}")
    return source


def _one_import_each(statements: list[Statement]) -> list[Statement]:
    return [each for statement in statements for each in statement.one_import_each()]


def _texts(statements: list[Statement]) -> set[str]:
    return {each.text for each in statements}
