"""Stand-ins for a reader: a notebook to type in, and two sets of right answers."""

import linecache
from itertools import count
from textwrap import dedent

from crossword.course.exercises import all_exercises
from crossword.course.player.blocks import blocks_of
from crossword.course.player.parts import parts
from crossword.course.solutions import solution_source
from tests.support import ROOT

FIRST_FIVE_LESSONS = [name for name, exercise in parts().items() if exercise.lesson <= 5]
_OTHER_FORMS = blocks_of((ROOT / "tests/samples/other_forms.py").read_text(encoding="utf-8"))
_cell_numbers = count()


def solution(name):
    return solution_source(all_exercises()[name])


def other_form(name):
    """A cell with a right answer that is unlike ours, and its helpers and imports."""
    if name not in parts():
        return solution(name)
    [answer] = [block for block in _OTHER_FORMS if name in block.names]
    needed = [b for b in _OTHER_FORMS if b.names & (answer.uses - parts().keys())]
    return "\n".join(block.text for block in [*needed, answer])


class Notebook:
    """Runs cells as IPython does, keeping their source. A new one is a restarted kernel."""

    def __init__(self):
        self.names = {"__name__": "__main__", "_ih": []}
        self.run("import crossword as cw\nfrom crossword.course import *")
        self.run("my_player = open_player(globals())")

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
