"""Every way to spoil a solution by one small change."""

import ast
import copy
import sys
from collections import Counter

from crossword.course.solutions import solution_source

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.RShift: [ast.LShift],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max", "sorted": "list"}
NAMES |= {"r": "c", "c": "r", "reversed": "list"}
ATTRIBUTES = {"lower": "upper", "upper": "lower", "islower": "isupper", "mean": "median"}
ATTRIBUTES |= {"ceil": "floor", "stdev": "pstdev", "rows": "columns", "columns": "rows"}


def mutants(exercise):
    """Each mutant of the exercise's solution, by a description of its change."""
    tree = ast.parse(solution_source(exercise))
    found, seen = {}, Counter()
    for index, node in enumerate(_nodes(tree)):
        for change in _changes(node):
            mutant = _with(tree, index, change)
            if not (label := _changed_line(tree, mutant)):
                continue  # such as [::-1] with its two ends swapped
            seen[label] += 1
            found[label if seen[label] == 1 else f"{label} (#{seen[label]})"] = mutant
    return {label: _function(exercise, mutant) for label, mutant in found.items()}


def _nodes(tree):
    docstrings = [node.body[0] for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    docstrings = [node for node in docstrings if isinstance(node, ast.Expr)]
    docstrings = [node for node in docstrings if isinstance(node.value, ast.Constant)]
    skipped = {id(inner) for node in docstrings for inner in ast.walk(node)}
    return [node for node in ast.walk(tree) if id(node) not in skipped]


def _but(node, **fields):
    changed = copy.deepcopy(node)
    vars(changed).update(fields)
    return changed


def _without_each(node, field):
    items = getattr(node, field)
    return [_but(node, **{field: items[:i] + items[i + 1 :]}) for i in range(len(items))]


def _changes(node):
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (_but(node, op=op()) for op in OPERATORS.get(type(node.op), ()))
        case ast.Compare(ops=[old]):
            yield from (_but(node, ops=[op()]) for op in OPERATORS[type(old)])
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)):
            yield ast.Constant("" if value else "A")
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield _but(node, id=NAMES[name])
        case ast.Attribute(attr=name) if name in ATTRIBUTES:
            yield _but(node, attr=ATTRIBUTES[name])
        case ast.If() | ast.IfExp():
            yield from (_but(node, test=ast.Constant(value)) for value in (True, False))
        case ast.comprehension():
            yield from _without_each(node, "ifs")
        case ast.Call():
            yield from _without_each(node, "keywords")
            if len(node.args) == 3:
                yield _but(node, args=node.args[:2])
        case ast.Slice():
            yield _but(node, lower=node.upper, upper=node.lower)
        case ast.Tuple(elts=[first, second], ctx=ast.Load()):
            yield _but(node, elts=[second, first])
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    match node:
        case ast.BoolOp():
            yield from node.values
        case ast.Call(func=ast.Name(id="len")):
            yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
        case ast.BinOp():
            yield from (node.left, node.right)
        case ast.Expr() | ast.AugAssign() | ast.Assign() | ast.Return():
            yield ast.Pass()


def _with(tree, index, change):
    mutant = copy.deepcopy(tree)
    target = _nodes(mutant)[index]

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return copy.deepcopy(change) if node is target else self.generic_visit(node)

    return ast.parse(ast.unparse(ast.fix_missing_locations(Swap().visit(mutant))))


def _changed_line(tree, mutant):
    """The line as it now reads, or nothing if no line has changed."""
    pairs = zip(ast.unparse(tree).split("\n"), ast.unparse(mutant).split("\n"), strict=False)
    old, new = next(((a.strip(), b.strip()) for a, b in pairs if a != b), ("", ""))
    return f"{old} => {new}" if new in ("pass", "if True:", "if False:") else new


def _function(exercise, tree):
    namespace = dict(vars(sys.modules[exercise.solution.__module__]))
    namespace["lexicon_with"] = lambda prefix_table, rules: rules.lexicon
    try:
        exec(compile(tree, "<mutant>", "exec"), namespace)
    except Exception:  # a helper's value can't be made, so a reader would have no answer to check
        return lambda *case: None
    return namespace[exercise.name]
