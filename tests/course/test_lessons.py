"""Every lesson has the form in docs/writing-lessons.md."""

import ast
import json
import math
import re
from functools import cache

import pytest
from numba import njit

from crossword.course import check
from crossword.course.exercises import all_exercises
from crossword.course.player.later_code import code_at
from crossword.course.showing import source_of
from crossword.files import shipped
from tests.course.readers import label_in, solution
from tests.support import NOTEBOOKS

each_lesson = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def cells(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


def sources(path):
    return ["".join(cell["source"]) for cell in cells(path)]


def checked(path):
    """The index of each cell that checks an exercise, with the exercise's label."""
    matches = enumerate(re.fullmatch(r"check\((\w+)\)", text) for text in sources(path))
    return [(index, label_in(int(path.name[:2]), match[1])) for index, match in matches if match]


@each_lesson
def test_it_opens_and_closes_as_the_others_do(path):
    text = sources(path)
    assert text[0].startswith(f"# {int(path.name[:2])}. ")
    for line in ("**You will be able to", "**You need", "**Time:**"):
        assert line in text[0]
    assert any("## Recap" in cell for cell in text[-3:])
    for following in NOTEBOOKS[NOTEBOOKS.index(path) + 1 :][:1]:
        assert f"({following.name})" in text[-1]
    assert path == NOTEBOOKS[0] or f"({path.name})" in "".join(sources(NOTEBOOKS[0]))


@each_lesson
def test_its_stored_outputs_are_whole_and_small(path):
    code = [cell for cell in cells(path) if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell["outputs"]):
        assert output["output_type"] != "error"
        assert output.get("name") != "stderr"
    assert path.stat().st_size < 400 * 1024


@each_lesson
def test_each_exercise_has_hints_and_a_stub_that_is_not_tried_yet(path):
    text = sources(path)
    assert len(checked(path)) >= 3
    for index, label in checked(path):
        assert text[index - 2].count("<details>") >= 2
        namespace = {"math": math, "cache": cache, "njit": njit}
        exec(text[index - 1], namespace)
        assert check(namespace[all_exercises()[label].name]).status == "not tried yet"
        assert "?" in text[index - 2].split("<details>")[1], "a first hint asks a question"


@pytest.mark.parametrize("path", NOTEBOOKS[5:], ids=lambda path: path.stem)
def test_the_exam_closes_it(path):
    code = ["".join(cell["source"]) for cell in cells(path) if cell["cell_type"] == "code"]
    assert code[-1] == "my_player.exam()"


def test_each_exercise_is_in_one_lesson():
    names = [name for path in NOTEBOOKS for _, name in checked(path)]
    assert sorted(names) == sorted(all_exercises())


@pytest.mark.parametrize("label", [name for name, each in all_exercises().items() if each.is_part])
def test_each_part_is_run_by_a_later_cell_and_our_version_comes_after_it(label):
    part = all_exercises()[label]
    [index] = [index for index, each in checked(NOTEBOOKS[part.lesson]) if each == label]
    later = sources(NOTEBOOKS[part.lesson])[index + 1 :]
    assert any(re.search(rf"my_player\.{part.name}\b", cell) for cell in later)
    assert f'show_solution("{part.name}")' in later


def test_every_stored_run_is_in_a_lesson():
    text = "\n".join(cell for path in NOTEBOOKS for cell in sources(path))
    assert set(re.findall(r'stored_run\(\s*"([\w-]+)"', text)) == set(shipped("runs", ".json"))


PRIMER = {
    "Strings": (ast.Slice, ast.JoinedStr),
    "Tuples": (ast.Tuple,),
    "Sets": (ast.Set, ast.SetComp),
    "Comprehensions": (ast.comprehension,),
    "Conditions": (ast.IfExp,),
    "Keys": (ast.Lambda,),
    "Exceptions": (ast.Try, ast.With),
    "Stars": (ast.Starred,),
    "Generators": (ast.Yield, ast.YieldFrom),
    "Classes": (ast.ClassDef,),
    "Walrus": (ast.NamedExpr,),
}


def python_in(cell, lesson=0):
    """The sections of the primer that explain a cell, and any code that it shows."""
    shown = re.findall(r'^(?:show_solution\("?)(\w+)', cell)
    code = [cell, *(solution(label_in(lesson, name)) for name in shown)]
    for named in re.findall(r"^show_given\((.*)\)", cell):
        code += [code_at(lesson)[name].text for name in re.findall(r"\w+", named)]
    for named in re.findall(r"^show_source\((.*)\)", cell):
        code += map(source_of, re.findall(r'"([\w.]+)"', named))
    nodes = [node for each in code for node in ast.walk(ast.parse(each))]
    used = {name for name, kinds in PRIMER.items() if any(isinstance(n, kinds) for n in nodes)}
    used |= {"Decorators" for node in nodes if getattr(node, "decorator_list", None)}
    used |= {"Sets" for node in nodes if getattr(node, "id", "") == "set"}
    used |= {"Keys" for node in nodes if isinstance(node, ast.keyword) and node.arg == "key"}
    return used | {"Annotations" for node in nodes if getattr(node, "annotation", None)}


def test_the_primer_is_linked_by_the_first_use_of_each_thing():
    primer = "\n".join(sources(NOTEBOOKS[0].with_name("python-primer.ipynb")))
    linked, late = set(), []
    for path in NOTEBOOKS:
        for cell, text in zip(cells(path), sources(path), strict=True):
            linked |= set(re.findall(r"python-primer\.ipynb#(\w+)", text))
            if cell["cell_type"] == "code" and (
                new := python_in(text, int(path.name[:2])) - linked
            ):
                late.append((path.stem, new, text))
                linked |= new
    assert late == []
    assert linked == set(re.findall(r"^## (\w+)$", primer, re.MULTILINE))


@pytest.mark.parametrize("path", NOTEBOOKS[:2], ids=lambda path: path.stem)
def test_the_first_lessons_need_only_the_python_that_the_readme_promises(path):
    code = ["".join(cell["source"]) for cell in cells(path) if cell["cell_type"] == "code"]
    code += [solution(name) for _, name in checked(path)]
    allowed = {"Strings", "Exceptions"} if path == NOTEBOOKS[0] else {"Strings"}
    assert set().union(*(python_in(each, 1) for each in code)) <= allowed
