"""Whatever is public has an example in its docstring, and every example is true."""

import ast
import doctest
import inspect
import json
import re
from importlib import import_module
from pkgutil import resolve_name

import pytest

import crossword as cw
from crossword import course
from tests.support import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("crossword/**/*.py"))
    if path.stem != "__main__"
]
MODULES.remove("crossword.course.classroom.autograding.plugin")  # nbgrader's own tests import it


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CROSSWORD_PLAYER", str(tmp_path / "my_player.py"))
    module = import_module(name)
    tests = doctest.DocTestFinder().find(module, extraglobs={"cw": cw})
    runner = doctest.DocTestRunner(verbose=False)
    for test in tests:
        runner.run(test)
    assert runner.failures == 0
    # Doctest overlooks the docstrings under some decorators, and can be told to skip an example.
    source = inspect.getsource(module)
    assert runner.tries == len(re.findall(r'^ *(?:r?""")?>>> ', source, re.MULTILINE))


def code_cells():
    """The code of every notebook."""
    paths = sorted(ROOT.glob("notebooks/**/[!.]*.ipynb"))
    paths = [path for path in paths if ".ipynb_checkpoints" not in path.parts]
    cells = [cell for path in paths for cell in json.loads(path.read_text("utf-8"))["cells"]]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def names_used(cells):
    """What this code imports from the package or reaches through `cw`, as `module:name`."""
    names, modules = set(), {"cw": "crossword"}
    for node in (node for cell in cells for node in ast.walk(ast.parse(cell))):
        if isinstance(node, ast.ImportFrom) and node.module == "crossword.course.figures":
            modules |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "crossword":
            names |= {f"{node.module}:{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and re.fullmatch(r"[\w.]+", ast.unparse(node)):
            first, _, rest = ast.unparse(node).partition(".")
            names |= {f"{modules[first]}:{rest}"} if first in modules else set()
    return names


def manual():
    """The API's page, without its examples."""
    return re.sub(r"```.*?```", "", (ROOT / "docs/api.md").read_text("utf-8"), flags=re.DOTALL)


def named():
    """What the package and the course export, and what the notebooks use."""
    names = {f"{module.__name__}:{name}" for module in (cw, course) for name in module.__all__}
    return {name: resolve_name(name) for name in names | names_used(code_cells())}


def listed_methods():
    """The methods in the manual, of the public classes and of what the public functions return."""
    public = [getattr(cw, name) for name in cw.__all__]
    results = [inspect.signature(f).return_annotation for f in public if inspect.isfunction(f)]
    listed = set(re.findall(r"`\w*\.(\w+)\(", manual()))
    methods = {
        f"{owner.__name__}.{name}": getattr(owner, name)
        for owner in public + results
        for name in listed
        if inspect.isclass(owner) and inspect.isroutine(getattr(owner, name, None))
    }
    assert {name.partition(".")[2] for name in methods} == listed
    return methods


def test_everything_public_has_an_example():
    public = named() | listed_methods()
    lacking = [name for name, thing in public.items() if ">>>" not in (inspect.getdoc(thing) or "")]
    assert not lacking, "\n".join(["These have no example:", *sorted(lacking)])
