"""Python source as a list of top-level statements, which can be changed one at a time."""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Block:
    """One statement, with the comments that touch it. It fills `lines`, counted from 0."""

    text: str
    lines: range
    node: ast.stmt

    @property
    def is_import(self) -> bool:
        """Is it an import?"""
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @cached_property
    def names(self) -> set[str]:
        """The names that it defines."""
        if isinstance(self.node, ast.If):  # such as the test for being the main program
            return set()
        symbols = self._scopes()[0].get_symbols()
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

    @cached_property
    def uses(self) -> set[str]:
        """The global names that it reads."""
        symbols = (symbol for scope in self._scopes() for symbol in scope.get_symbols())
        return {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}

    def defining(self, name: str) -> str:
        """Its text; or for an import, that of an import of this one name."""
        if not isinstance(self.node, ast.Import | ast.ImportFrom):
            return self.text
        aliases = [a for a in self.node.names if (a.asname or a.name).partition(".")[0] == name]
        if isinstance(self.node, ast.Import):
            return ast.unparse(ast.Import(aliases))
        return ast.unparse(ast.ImportFrom(self.node.module, aliases, self.node.level))

    def _scopes(self) -> list[symtable.SymbolTable]:
        scopes = [symtable.symtable(self.text, "<block>", "exec")]
        for scope in scopes:
            scopes += scope.get_children()
        return scopes


def blocks_of(source: str) -> list[Block]:
    """The source's statements, in order."""
    return list(_blocks(source))


def last_defining(blocks: list[Block], name: str) -> Block | None:
    """The block that decides what a name means."""
    return next(
        (each for each in reversed(blocks) if name in each.text and name in each.names), None
    )


def spliced(source: str, lines: range, text: str) -> str:
    """The source with these lines changed to this text. With no text, they leave just one gap."""
    old = source.split("\n")
    before, after = old[: lines.start], "\n".join(old[lines.stop :])
    if text:
        return "\n".join([*before, text, after])
    return "\n".join([*before, after if any(before[-1:]) else after.lstrip("\n")])


def _blocks(source: str) -> Iterator[Block]:
    lines, end = source.split("\n"), 0
    for node in ast.parse(source).body:
        start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
        while start > end and lines[start - 1].startswith("#"):
            start -= 1
        end = node.end_lineno or start + 1
        for number in range(end, len(lines)):  # comments at the foot of a function
            if lines[number].strip() and not lines[number].startswith((" ", "\t")):
                break
            end = number + 1 if lines[number].lstrip().startswith("#") else end
        yield Block("\n".join(lines[start:end]), range(start, end), node)
