"""A notebook or a Python file as a list of statements, and which of them an answer needs.

Most of a lesson is experiments, which take far longer than its checks. Leaving them out makes
marking quick, and keeps an answer that hangs from holding up the others.
"""

import ast
import json
import re
import symtable
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from itertools import islice

from crossword.course.classroom.submissions import Submission
from crossword.errors import CrosswordError
from crossword.files import MEGABYTE

MOST_CODE = MEGABYTE
MOST_STATEMENTS = 1000  # outside functions; the longest lesson has under 200
_BAD_CODE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# What these do in a lesson, the marker does for itself.
_LESSONS_OWN = {"check", "borrow", "borrow_if_unsolved", "open_player", "show_solution"}
_HIDES_ITS_NAMES = {"get_ipython", "exec", "globals"}  # IPython's magics become calls of the first
_NEVER_SETS_A_NAME = re.compile(r"\.(system|getoutput)\(|_magic\('(timeit|pip|conda|prun)'")


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement of a cell. With an `error`, it stands for a whole cell that doesn't parse."""

    cell: str
    node: ast.stmt
    binds: frozenset[str]
    uses: frozenset[str]
    error: str = ""

    @property
    def is_definition(self) -> bool:
        """Does it only give a name to a function, a class or something imported?"""
        return isinstance(self.node, _DEFINITIONS)

    @property
    def function(self) -> str:
        """The name of the function that it defines, if it is a `def`."""
        return self.node.name if isinstance(self.node, ast.FunctionDef) else ""

    @cached_property
    def functions(self) -> frozenset[str]:
        """The functions that it defines, even under an `if`, or that it was meant to."""
        nodes = ast.walk(self.node)
        names = {each.name for each in nodes if isinstance(each, ast.FunctionDef)}
        return self.binds if self.error else self.binds & names

    @cached_property
    def members(self) -> set[str]:
        """The names after its dots. Those of a player are functions, whatever it is imported as."""
        return {each.attr for each in ast.walk(self.node) if isinstance(each, ast.Attribute)}

    @property
    def variables(self) -> frozenset[str]:
        """The names that it sets, but for those of its definitions. A function may set a global."""
        is_plain = self.function or not self.is_definition
        return self.binds - {self.function} if is_plain else frozenset()

    @cached_property
    def checks(self) -> set[str]:
        """The functions that it passes to `check`."""
        return {
            argument.id
            for call in (ast.walk(self.node) if "check" in self.uses else ())
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "check"
            for argument in call.args[:1]
            if isinstance(argument, ast.Name)
        }

    @property
    def is_the_lessons(self) -> bool:
        """Does it check, borrow or show an answer?"""
        return not (self.is_definition or self.functions) and bool(self.uses & _LESSONS_OWN)

    @cached_property
    def handles(self) -> frozenset[str]:
        """The names whose values it could change: those that it does more with than call."""
        nodes = list(ast.walk(self.node))
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        names = {each.id for each in nodes if isinstance(each, ast.Name) and id(each) not in called}
        return (self.uses | self.binds) & names


def code_in(file: Submission) -> tuple[list[str], bool] | None:
    """The cells of a file, and whether it is a notebook. What is in it counts before its name."""
    data = file.read()
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        is_notebook = True
    except (ValueError, LookupError, TypeError, RecursionError):
        if ".ipynb" in file.name.lower().rpartition("/")[2] and not file.is_python:
            raise CrosswordError("it is not in a notebook's format, or is cut short") from None
        if not file.is_python:
            return None
        code, is_notebook = _python_cells(data), False
    if sum(map(len, code)) > MOST_CODE:
        raise CrosswordError(f"its code is longer than the limit of {MOST_CODE // MEGABYTE} MB")
    return code, is_notebook


def _python_cells(data: bytes) -> list[str]:
    """The whole file; or if that doesn't parse, each function apart, to save the others."""
    try:
        source = decode_source(data)
    except (SyntaxError, UnicodeError):
        raise CrosswordError("it is not text that Python reads: save it as UTF-8") from None
    if len(source) > MOST_CODE or not any(each.error for each in statements_of([source])):
        return [source]
    starts = [0, *(each.start() for each in re.finditer(r"^(def \w|\w+ = )", source, re.MULTILINE))]
    ends = [*starts[1:], len(source)]
    return [
        "\n" * source.count("\n", 0, a) + source[a:b] for a, b in zip(starts, ends, strict=True)
    ]


def statements_of(cells: Iterable[str]) -> list[Statement]:
    """The statements of these cells, in order."""
    with warnings.catch_warnings(action="ignore"):  # such as for a doubtful escape in a string
        every = (statement for cell in cells for statement in _statements(cell))
        statements = list(islice(every, MOST_STATEMENTS + 1))
    if len(statements) > MOST_STATEMENTS:
        raise CrosswordError(f"it passes the limit of {MOST_STATEMENTS:,} top-level statements")
    return statements


def _statements(cell: str) -> list[Statement]:
    try:
        try:
            tree = ast.parse(cell)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            python = TransformerManager().transform_cell(cell)  # type: ignore[no-untyped-call]
            cell, tree = python, ast.parse(python)
        nodes = tree.body[: MOST_STATEMENTS + 1]
        return [_statement(cell, node) for node in nodes if not _is_a_future_import(node)]
    except _BAD_CODE as error:
        names = frozenset(re.findall(r"^def (\w+)", cell, re.MULTILINE))
        return [Statement(cell, ast.Pass(), names, frozenset(), _syntax_error(cell, error))]


def _syntax_error(cell: str, error: Exception) -> str:
    try:
        compile(cell, "", "exec", dont_inherit=True)  # IPython's form has other line numbers
    except _BAD_CODE as own:
        error = own
    if not isinstance(error, SyntaxError):
        return f"it can't be read as Python ({type(error).__name__})"
    return (
        f"line {error.lineno} has a syntax error ({error.msg}): {(error.text or '').strip()[:200]}"
    )


def _is_a_future_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _statement(cell: str, node: ast.stmt) -> Statement:
    text = ast.unparse(node)
    scopes = [symtable.symtable(text, "", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    symbols = [each for scope in scopes for each in scope.get_symbols()]
    outer = [*scopes[0].get_symbols(), *(each for each in symbols if each.is_declared_global())]
    binds = {each.get_name() for each in outer if each.is_assigned() or each.is_imported()}
    uses = {each.get_name() for each in symbols if each.is_global() and each.is_referenced()}
    words = set(re.findall(r"\w+", text.replace(r"\n", " ")))
    if isinstance(node, ast.Import | ast.ImportFrom):
        uses |= {f"{word}.py" for word in words}  # which %%writefile may have made
        binds |= {"*"} if text.endswith("*") else set()
    elif isinstance(node, ast.AugAssign):
        uses |= binds
    elif uses & _HIDES_ITS_NAMES and _may_set_a_name(node, text, uses):
        set_here = re.findall(r"def (\w+)|class (\w+)|(\w+) ?=|(\w+\.py)", text.replace(r"\n", " "))
        binds |= {name for names in set_here for name in names if name}
        binds |= {"*"} if "_magic('run'" in text else set()
        uses |= words - binds
    return Statement(cell, node, frozenset(binds), frozenset(uses))


def _may_set_a_name(node: ast.stmt, text: str, uses: set[str]) -> bool:
    is_idle = isinstance(node, _DEFINITIONS) or uses & _LESSONS_OWN
    return not (is_idle or _NEVER_SETS_A_NAME.search(text))


def needed_by(name: str, statements: Sequence[Statement]) -> set[int]:
    """The places of the statements that define `name` and all that it uses, or that fill them in.

    To be safe, a statement is taken to fill in every variable that it handles, itself or through
    the functions that it calls.
    """
    usable = {i: each for i, each in enumerate(statements) if not each.is_the_lessons}
    variables = {variable for each in usable.values() for variable in each.variables}
    functions = {each.function: each for each in usable.values() if each.function not in ("", name)}
    sets = {i: set(each.binds) for i, each in usable.items()}
    for i, each in usable.items():
        if not each.is_definition:
            sets[i] |= variables & _handled(each, functions)
    names, chosen = {name, "*"}, set[int]()
    while new := [i for i in usable.keys() - chosen if not names.isdisjoint(sets[i])]:
        chosen.update(new)
        names.update(*(usable[i].uses | (usable[i].members & functions.keys()) for i in new))
    return chosen


def _handled(statement: Statement, functions: dict[str, Statement]) -> set[str]:
    reached, seen = [statement], set[str]()
    for each in reached:
        called = functions.keys() & each.uses - seen
        seen |= called
        reached += [functions[name] for name in called]
    return {name for each in reached for name in each.handles}
