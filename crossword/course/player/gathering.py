"""Finding the code of an answer in its notebook, with every helper that it needs."""

import ast
import inspect
import linecache
import re
import sys
from contextlib import suppress
from types import CodeType
from typing import NamedTuple

from crossword.course.checking.watch import is_library
from crossword.course.player.blocks import Block, blocks_of, last_defining
from crossword.course.player.parts import parts
from crossword.course.player.program import Namespace

_IN_THE_FILE = {"my_player", "open_player"}


class Piece(NamedTuple):
    """The code that defines one name, and the cell and line that it came from."""

    name: str
    text: str
    node: ast.stmt
    file: str
    line: int

    @property
    def is_import(self) -> bool:
        """Is it an import?"""
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def only_calls_the_player(self) -> bool:
        """Is it just `return my_player.take(...)`, which in the file would call itself for ever?"""
        steps = [each for each in getattr(self.node, "body", []) if not isinstance(each, ast.Expr)]
        match steps:
            case [ast.Return(ast.Call(ast.Attribute(ast.Name("my_player"), name)))]:
                return name == self.name
        return False

    def compiled(self) -> CodeType:
        """The code, with the line numbers that it has in its cell."""
        tree = ast.increment_lineno(ast.parse(self.text), self.line)
        return compile(tree, self.file, "exec", dont_inherit=True)


def gather(name: str, namespace: Namespace) -> list[Piece]:
    """What the notebook defines for this answer, helpers first. Nothing, if it has no source."""
    history = _history(namespace, name)
    pieces: list[Piece] = []
    seen = set(parts()) | _IN_THE_FILE

    def add(name: str) -> None:
        seen.add(name)
        file, block = _definition(name, namespace, history)
        if block is None or isinstance(block.node, ast.For | ast.While | ast.With):
            return
        # In the file the other parts go by their own names.
        text = re.sub(r"\bmy_player\.(?!py\b)(?=\w)", "", block.defining(name))
        for used in sorted(blocks_of(text)[0].uses):
            if used not in seen and used in namespace:
                add(used)
        if all(text != piece.text for piece in pieces):
            pieces.append(Piece(name, text, block.node, file, block.lines.start))

    add(name)
    return pieces


def _definition(name: str, namespace: Namespace, history: list[Block]) -> tuple[str, Block | None]:
    """A function knows its own cell. Anything else is from the last statement run to set it."""
    value = namespace[name]
    function = inspect.unwrap(value) if callable(value) else None
    if inspect.isfunction(function) and not is_library(file := function.__code__.co_filename):
        line = function.__code__.co_firstlineno - 1
        own = [block for block in _parsed("".join(linecache.getlines(file))) if line in block.lines]
        if function.__globals__ is namespace and function.__name__ == name:
            return file, last_defining(own, name)
    return "<notebook>", last_defining(history, name) or _from_a_star(name, value, history)


def _from_a_star(name: str, value: object, history: list[Block]) -> Block | None:
    """An import of this one name, if the notebook got it by `from module import *`."""
    for block in history:
        match block.node:
            case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                if getattr(sys.modules.get(module), name, block) is value:
                    return blocks_of(f"from {module} import {name}")[0]
    return None


def _history(namespace: Namespace, name: str) -> list[Block]:
    """Every statement that IPython has run; or outside a notebook, those of the answer's file."""
    code = getattr(inspect.unwrap(namespace[name]), "__code__", None)
    cells = namespace.get("_ih") or ["".join(linecache.getlines(code.co_filename) if code else [])]
    return [block for cell in dict.fromkeys(reversed(cells)) for block in _parsed(cell)[::-1]][::-1]


def _parsed(cell: str) -> list[Block]:
    with suppress(SyntaxError, ValueError):
        compile(cell, "<cell>", "exec", dont_inherit=True)
        return blocks_of(cell)
    return []
