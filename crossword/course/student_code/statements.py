"""A cell or a file as a list of top-level statements, with the names that each sets and reads."""

import ast
import dis
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import decode_source
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from types import CodeType
from typing import NamedTuple

BAD_CODE = (SyntaxError, ValueError, TypeError, RuntimeError, MemoryError)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGING_METHOD = re.compile(
    r"(append|extend|pop)\w*|add|insert|remove|discard|clear|sort|reverse|setdefault|\w*update"
)


class Names(NamedTuple):
    """The global names in one statement."""

    binds: frozenset[str]
    reads_now: frozenset[str]
    reads_later: frozenset[str]  # inside its functions
    changes: frozenset[str]  # in place, or by `global`


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement, with the comments that touch it. It fills `lines`, counted from 0."""

    text: str
    lines: range
    node: ast.stmt = field(repr=False)
    names: Names

    @property
    def is_import(self) -> bool:
        """Is it an import, or a line that tells Python where to find one?"""
        is_a_path = isinstance(self.node, ast.Expr) and re.search(r"(?m)^sys\.path\.", self.text)
        return isinstance(self.node, ast.Import | ast.ImportFrom) or bool(is_a_path)

    @property
    def is_definition(self) -> bool:
        """Is it a `def`, a `class`, or a name for a lambda?"""
        is_a_lambda = isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda)
        return is_a_lambda or isinstance(self.node, _DEFINITIONS)

    @property
    def starts_empty(self) -> bool:
        """Does it make something for other code to fill, as `memo = {}` and `seen = set()` do?"""
        match getattr(self.node, "value", None):
            case ast.Dict([]) | ast.List([]) | ast.Call(ast.Name(), [] | [ast.Name()]):
                return bool(self.binds)
        return False

    @property
    def is_stub(self) -> bool:
        """Is it a function with nothing in it but a docstring and `...`?"""
        return isinstance(self.node, ast.FunctionDef) and all(
            isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant)
            for each in self.node.body
        )

    @property
    def binds(self) -> frozenset[str]:
        """The names that it sets."""
        return self.names.binds

    @property
    def reads(self) -> frozenset[str]:
        """The names that it needs from other statements."""
        return self.names.reads_now | self.names.reads_later

    @property
    def made(self) -> frozenset[str]:
        """The names that it sets, but for those that a loop or a `with` uses on the way."""
        if not isinstance(self.node, ast.For | ast.With):
            return self.binds
        nodes = list(ast.walk(self.node))
        targets = [each.target for each in nodes if isinstance(each, ast.For)]
        targets += filter(None, (e.optional_vars for e in nodes if isinstance(e, ast.withitem)))
        return self.binds - set(re.findall(r"\w+", " ".join(map(ast.unparse, targets))))

    def one_import_each(self) -> list["Statement"]:
        """An import of several names as one for each. Any other statement stays whole."""
        match self.node:
            case ast.Import(aliases) if ";" not in self.text:
                lines = [ast.unparse(ast.Import([each])) for each in aliases]
            case ast.ImportFrom(module, aliases, level) if ";" not in self.text:
                lines = [ast.unparse(ast.ImportFrom(module, [each], level)) for each in aliases]
            case _:
                return [self]
        return [statements_in(line)[0] for line in lines]

    def renamed(self, names: dict[str, str]) -> "Statement":
        """The statement with these global names changed, and all else as it was typed."""
        if not names.keys() & (self.binds | self.reads | self.names.changes):
            return self
        tree = ast.parse(self.text)
        if isinstance(node := tree.body[0], ast.Import | ast.ImportFrom):
            for alias in node.names:
                alias.asname = names.get(alias.asname or alias.name, alias.asname)
            return statements_in(ast.unparse(tree))[0]
        lines = self.text.encode().split(b"\n")  # the tree counts columns in bytes
        for line, column, old in sorted(set(_places(tree, set(names))), reverse=True):
            before, after = lines[line][:column], lines[line][column:].decode()
            lines[line] = before + re.sub(rf"\b{old}\b", names[old], after, count=1).encode()
        return statements_in(b"\n".join(lines).decode())[0]

    def essence(self) -> str:
        """Its code, whatever its layout, comments, docstrings, decorators and annotations."""
        tree = ast.parse(self.text)
        for each in ast.walk(tree):
            if isinstance(each, ast.FunctionDef):
                each.returns, each.decorator_list = None, []
                each.body = each.body[1:] if ast.get_docstring(each) is not None else each.body
            elif isinstance(each, ast.arg):
                each.annotation = None
        with suppress(RecursionError):  # from a very long chain of `elif`
            return re.sub(r"(?m)^( +\w+): [^=\n]+ = ", r"\1 = ", ast.unparse(tree))
        return self.text


@lru_cache(maxsize=512)
def statements_in(source: str) -> list[Statement]:
    """The statements of some Python, in order. Those that share a line count as one."""
    lines, found = source.split("\n"), list[Statement]()
    with warnings.catch_warnings(action="ignore"):  # such as for a doubtful escape in a string
        for node in ast.parse(source).body:
            start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]) - 1
            end = node.end_lineno or node.lineno
            if found and start < found[-1].lines.stop:
                start, node = found[-1].lines.start, found.pop().node
            while start > (found[-1].lines.stop if found else 0) and lines[start - 1][:1] == "#":
                start -= 1
            for number in range(end, len(lines)):  # comments at the foot of a function
                if lines[number].strip() and not lines[number].startswith((" ", "\t")):
                    break
                end = number + 1 if lines[number].lstrip().startswith("#") else end
            text = "\n".join(lines[start:end])
            found.append(Statement(text, range(start, end), node, _names_in(text)))
    return found


def statements_in_cell(cell: str, *, read_files: bool = False) -> list[Statement]:
    """The statements that a cell runs, with those under a magic such as `%%time`.

    A cell that can't run has none. In the file, the player's functions go by their own names,
    so `my_player.take` becomes `take`.
    """
    cell = re.sub(r"\bmy_player\.(?!py\b)(?=\w)", "", cell)
    with suppress(*BAD_CODE):
        try:
            statements = statements_in(cell)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            statements = statements_in(TransformerManager().transform_cell(cell))  # type: ignore[no-untyped-call]
        return [each for outer in statements for each in _unwrapped(outer, read_files)]
    return []


def _unwrapped(statement: Statement, read_files: bool) -> list[Statement]:
    match statement.node:
        case ast.Expr(ast.Call(ast.Attribute(_, "run_cell_magic" | "run_line_magic"), arguments)):
            magic, *_, code = (str(ast.literal_eval(each)) for each in arguments)
            if magic == "run" and read_files:
                with suppress(OSError, IndexError):
                    source = decode_source(Path(code.split()[-1]).read_bytes())
                    return statements_in_cell(source)
            if magic in ("time", "capture", "prun"):
                return statements_in_cell(code, read_files=read_files)
        case ast.If(body=[first, *_], orelse=[]) if "check" in statement.reads:
            lines = statement.text.split("\n")[first.lineno - 1 - statement.lines.start :]
            if lines[0].startswith((" ", "\t")):
                return statements_in_cell(dedent("\n".join(lines)))
    return statement.one_import_each()


def split_at_definitions(source: str) -> list[str]:
    """A file as pieces that run apart, so that a syntax error costs only its own piece."""
    try:
        starts = [each.lines.start for each in statements_in(source)]
    except BAD_CODE:
        found = re.finditer(r"(?m)^(#.*\n)*(@.*\n)*(def \w|class \w|\w+ = )", source)
        starts = [0, *(source.count("\n", 0, each.start()) for each in found)]
    lines = source.split("\n")
    return ["\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=False)]


def functions_in(text: str) -> set[str]:
    """The functions that some text seems to define. It need not be Python that runs."""
    return set(re.findall(r"(?m)^[ \t`]*def (\w+)", text))


def checked_in(text: str) -> set[str]:
    """The names that some text passes to `check`."""
    return set(re.findall(r"(?m)^[^#\n]*\bcheck\(\s*(\w+)\s*[,)]", text))


def last_binding(statements: list[Statement], name: str) -> Statement | None:
    """The statement that decides what a name means."""
    return next((each for each in reversed(statements) if name in each.binds), None)


def bound_by(statements: Iterable[Statement]) -> set[str]:
    """The names that any of these sets."""
    return {name for each in statements for name in each.binds}


def read_by(statements: Iterable[Statement]) -> set[str]:
    """The names that any of these needs."""
    return {name for each in statements for name in each.reads}


def joined(statements: list[Statement]) -> str:
    """The statements as source, with the usual gap around each definition."""
    text = statements[0].text if statements else ""
    for before, each in pairwise(statements):
        text += ("\n\n\n" if before.is_definition or each.is_definition else "\n") + each.text
    return text


def spliced(source: str, lines: range, text: str) -> str:
    """The source with these lines changed to this text. With no text, they leave just one gap."""
    old = source.split("\n")
    before, after = old[: lines.start], "\n".join(old[lines.stop :])
    if text:
        return "\n".join([*before, text, after])
    return "\n".join([*before, after if any(before[-1:]) else after.lstrip("\n")])


@lru_cache(maxsize=2048)
def _names_in(text: str) -> Names:
    """Read from the bytecode, where Python has worked out each name's scope and order."""
    tree = ast.parse(text)
    module = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    binds, now, later = set[str](), set[str](), set[str]()
    changes, codes = set[str](), [module]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        stored = binds if code is module else set()
        for step in dis.get_instructions(code):
            is_in_a_function = step.opname.endswith("_GLOBAL") and code is not module
            if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                (changes if is_in_a_function else stored).add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in stored:
                (later if is_in_a_function else now).add(step.argval)
    changes |= (binds | now | later) & {_changed_by(node) or "" for node in ast.walk(tree)}
    return Names(*map(frozenset, (binds, now, later - binds, changes)))


def _changed_by(node: ast.AST) -> str | None:
    """The name whose value this node plainly changes, as in `table[key] = 1` or `seen.add(1)`."""
    match node:
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            pass
        case ast.Call(ast.Attribute(_, method)) if _CHANGING_METHOD.fullmatch(method):
            pass
        case _:
            return None
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def _places(node: ast.AST, names: set[str]) -> Iterator[tuple[int, int, str]]:
    """Each use of these names, with a line and a column at or just before it."""
    match node:
        case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name) if name in names:
            yield node.lineno - 1, node.col_offset, name
        case ast.Global(declared):
            yield from ((node.lineno - 1, node.col_offset, n) for n in names & set(declared))
    for child in ast.iter_child_nodes(node):
        inside = names
        if isinstance(node, ast.FunctionDef | ast.Lambda) and child is not node.args:
            inside = names - {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        places = _places(child, inside)
        if isinstance(node, ast.ClassDef) and getattr(child, "name", "") in names:
            next(places)  # a method is reached by a dot, so it keeps its name
        yield from places
