"""Stand-ins for a reader: a notebook to type in, and two sets of right answers."""

import linecache
from itertools import count
from textwrap import dedent, indent

from crossword.course.checking.exercise import FIRST_LATER_LESSON
from crossword.course.exercises import all_exercises, exercises_at
from crossword.course.player.parts import parts
from crossword.course.solutions import solution_source
from crossword.course.student_code.dependencies import needed_by
from crossword.course.student_code.statements import joined, statements_in
from tests.support import ROOT

FIRST_FIVE_LESSONS = list(parts())
_cell_numbers = count()


def solution(label):
    return solution_source(parts().get(label) or all_exercises()[label])  # which needs NumPy


def other_form(label):
    """A cell with a right answer that is unlike ours, and its helpers and imports."""
    exercise = all_exercises()[label]
    if exercise.lesson < FIRST_LATER_LESSON and not exercise.is_part:
        return solution(label)
    later = f"later_forms/lesson{exercise.lesson:02}.py"
    file = later if exercise.lesson >= FIRST_LATER_LESSON else "other_forms.py"
    forms = statements_in((ROOT / "tests/samples" / file).read_text(encoding="utf-8"))
    needed = needed_by([exercise.name], forms, given=exercises_at(exercise.lesson))
    assert needed, f"{file} has no {exercise.name}"
    return joined(needed)


def label_in(lesson, name):
    """The label of the exercise that has this name in a lesson."""
    return exercises_at(lesson)[name].label


class Notebook:
    """Runs cells as IPython does, keeping their source. A new one is a restarted kernel."""

    def __init__(self, lesson=5):
        self.names = {"__name__": "__main__", "_ih": []}
        self.run("import crossword as cw\nfrom crossword.course import *")
        self.run(f"my_player = open_player(globals(), lesson={lesson})")
        if lesson >= 8:
            self.run("from numba import njit")

    @property
    def player(self):
        return self.value("my_player")

    def run(self, cell):
        cell, file = dedent(cell).strip() + "\n", f"<cell {next(_cell_numbers)}>"
        linecache.cache[file] = (len(cell), None, cell.splitlines(keepends=True), file)
        self.names["_ih"].append(cell)
        exec(compile(cell, file, "exec"), self.names)

    def value(self, expression):
        self.names["_ih"].append(expression)
        return eval(expression, self.names)

    def answer(self, name, cell, options=""):
        """Run a cell, and then the check below it."""
        self.run(cell)
        return self.value(f"check({name}, {options})")


TAKE = "def take(rack, tile):\n    return rack.replace('?' if tile.islower() else tile, '', 1)"
_WITH_A_TABLE = "def take(rack, tile):\n    return rack.replace(USES.get(tile, tile), '', 1)"
_LOWER = "'abcdefghijklmnopqrstuvwxyz'"
_LOOP = f"for c in {_LOWER}:\n    USES[c] = '?'"
_FILL = f"def fill(table):\n    table.update(dict.fromkeys({_LOWER}, '?'))"


def _with_a_helper(name):
    helper = f"def {name}(tile):\n    return '?' if tile.islower() else tile"
    return [helper, f"def take(rack, tile):\n    return rack.replace({name}(tile), '', 1)"]


# The files that a student has beside the notebook, and cells that leave a right `take` behind.
OWN_FILES = {"helpers.py": "BLANK = '?'\n", "data/blank.txt": "?\n", "lib/deep.py": "SIGN = '?'"}
WAYS_TO_BE_RIGHT = {
    "loop": ["USES = {}", _LOOP, "len(USES)", _WITH_A_TABLE],
    "loop_that_failed_at_first": [
        "USES = {}",
        _LOOP.replace("= '?'", "+= '?'"),
        _LOOP,
        _WITH_A_TABLE,
    ],
    "method": ["USES = {}", f"USES.update(dict.fromkeys({_LOWER}, '?'))", _WITH_A_TABLE],
    "filled_by_a_call": ["USES = {}", _FILL, "fill(USES)", "print(USES)", _WITH_A_TABLE],
    "global": [
        f"def set_up():\n    global USES\n    USES = dict.fromkeys({_LOWER}, '?')",
        "set_up()",
        _WITH_A_TABLE,
    ],
    "reused_variable": [
        f"letters = {_LOWER}\nUSES = dict.fromkeys(letters, '?')\nletters = 'xyz'",
        _WITH_A_TABLE,
    ],
    "several_steps": ["A = 'x'", "A = A * 2; A += '?'", TAKE.replace("'?'", "A[2]")],
    "attribute": [TAKE.replace("'?'", "take.blank") + "\ntake.blank = '?'"],
    "time": [f"%%time\n{TAKE}"],
    "time_and_check": [f"%%time\n{TAKE}\ncheck(take)"],
    "line_magics": [f"!exit 1\n%time USES = {{}}\n{_LOOP}\n{_WITH_A_TABLE}"],
    "capture": [f"%%capture\n{TAKE}"],
    "own_module": ["import helpers", TAKE.replace("'?'", "helpers.BLANK")],
    "own_module_by_star": ["from helpers import *", TAKE.replace("'?'", "BLANK")],
    "own_folder": [
        "import sys\nsys.path.append('lib')\nfrom deep import SIGN",
        TAKE.replace("'?'", "SIGN"),
    ],
    "written_module": [f"%%writefile mine.py\n{TAKE}", "from mine import take"],
    "run": [f"%%writefile ran.py\n{TAKE}", "%run ran.py"],
    "data_file": [
        "with open('data/blank.txt') as file:\n    BLANK = file.read().strip()",
        TAKE.replace("'?'", "BLANK"),
    ],
    **{
        f"helper_named_{name}": _with_a_helper(name)
        for name in ("main", "strategy", "transpose", "thrifty", "make_row", "sorted", "cw", "é")
    },
    "table_from_a_borrowed_part": [
        "following = my_player.prefix_table(['?'])",
        TAKE.replace("'?'", "following['']"),
    ],
    "decorator": ["from functools import cache", f"@cache\n{TAKE}"],
    "bare_decorator": [
        "def logged(f):\n    def wrapper(*a):\n        return f(*a)\n    return wrapper",
        f"@logged\n{TAKE}",
    ],
    "wrapped_afterwards": ["import functools", TAKE, "take = functools.cache(take)"],
    "lambda": ["take = lambda r, t: r.replace('?' if t.islower() else t, '', 1)"],
    "other_name": [TAKE.replace("take", "remove"), "take = remove"],
    "class": [
        "class Table(dict):\n    def learn(self, tile):\n        self[tile] = '?'",
        f"USES = Table()\nfor c in {_LOWER}:\n    USES.learn(c)",
        _WITH_A_TABLE,
    ],
    "dataclass": [
        "from __future__ import annotations\nfrom dataclasses import dataclass",
        "@dataclass\nclass Blank:\n    sign: Sign = '?'",
        TAKE.replace("'?'", "Blank().sign"),
    ],
    "one_block": ["if True:\n" + indent(f"{TAKE}\ncheck(take)", "    ")],
    "tried_out": [
        "log = []",
        TAKE.replace("    return", "    log.append(tile)\n    return"),
        "for tile in 'AB':\n    log.clear()\n    print('testing', take('AB', tile))",
    ],
    "short_name": ["mp = my_player", TAKE.replace("'?'", "mp.prefix_table(['?'])['']")],
    "second_try": ["def take(rack, tile): return 0", "check(take)", TAKE],
    "never_ran": [TAKE, "1 / 0\ndef take(rack, tile): return 0"],
    "long": [TAKE.replace("    return", "    if 0: 0\n" + "    elif 0: 0\n" * 600 + "    return")],
}
