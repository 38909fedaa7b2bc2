"""The package's solutions, written as a reader would write them."""

import ast
import inspect
import re
import sys

from crossword.course.checking.exercise import Exercise, Function
from crossword.course.showing import source_of
from crossword.course.student_code.statements import joined, statements_in


def solution_source(exercise: Exercise) -> str:
    """An exercise's solution with its helpers, and with no type annotations."""
    if not exercise.helpers:
        return plain_source(exercise.solution)
    module = without_annotations(inspect.getsource(sys.modules[exercise.solution.__module__]))
    names = {*exercise.helpers, exercise.name}
    return joined([e for e in statements_in(module) if (e.binds | e.names.changes) & names])


def plain_source(function: Function) -> str:
    """A function without its annotations, or the decorator that puts it in a lesson."""
    source = source_of(function)
    start = re.search(r"(?m)^(@(?!lesson\.).*\n)*def ", source)
    return without_annotations(source[start.start() if start else 0 :])


def without_annotations(source: str) -> str:
    """The same code with no types in it: they are one more thing for a beginner to read."""
    lines = source.split("\n")
    kinds = (ast.FunctionDef, ast.AnnAssign)
    every = list(ast.walk(ast.parse(source)))
    fields = [each for node in every if isinstance(node, ast.ClassDef) for each in node.body]
    nodes = [node for node in every if isinstance(node, kinds) and node not in fields]
    for node in sorted(nodes, key=lambda node: -node.lineno):
        if isinstance(node, ast.FunctionDef):
            heading = f"{' ' * node.col_offset}def {node.name}({_parameters(source, node.args)}):"
            lines[node.lineno - 1 : node.body[0].lineno - 1] = [heading]
        else:
            annotation = f": {ast.get_source_segment(source, node.annotation)}"
            lines[node.lineno - 1] = lines[node.lineno - 1].replace(annotation, "", 1)
    return "\n".join(lines)


def _parameters(source: str, arguments: ast.arguments) -> str:
    defaults = [f"={ast.get_source_segment(source, value)}" for value in arguments.defaults]
    defaults = [""] * (len(arguments.args) - len(defaults)) + defaults
    return ", ".join(a.arg + default for a, default in zip(arguments.args, defaults, strict=True))
