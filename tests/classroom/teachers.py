"""A stand-in for a teacher, who edits a copy of lesson 1 in JupyterLab."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.classroom.students import solved
from tests.course.readers import solution

OWN = '''from crossword.course import exercise

SECRET = "AEIOU"


@exercise(
    cases=[("CAT",), ("QUEUE",), ("",)],
    generate=lambda draw: (draw.text("AEIOUBST?", 0, 7),),
)
def count_vowels(rack):
    """How many of the rack's tiles are vowels."""
    return sum(tile in SECRET for tile in rack)'''
RIGHT = "def count_vowels(rack):\n    return len([t for t in rack if t in 'AEIOU'])"


def place(notebook, text):
    return next(n for n, cell in enumerate(notebook.cells) if text in cell.source)


def edit(notebook, old, new):
    cell = notebook.cells[place(notebook, old)]
    cell.source = cell.source.replace(old, new)


def teachers_copy():
    """Solved, without `rack_prefixes`, with `count_vowels`, out of 10 and with a bonus of 2."""
    notebook = nbformat.reads(solved(1, solution), 4)
    start = place(notebook, "### Exercise 6")
    del notebook.cells[start : start + 4]
    notebook.cells[start:start] = [
        new_markdown_cell("### Exercise 6: count the vowels (2.5 points)\n\nY is not one."),
        new_code_cell(OWN),
        new_code_cell("check(count_vowels)"),
    ]
    edit(notebook, "Exercise 5: find the words", "Exercise 5: a search of your own [3,5 Marks]")
    edit(notebook, "Extra: fill a pattern", "Extra: fill a pattern (2 pts)")
    return notebook


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path


def answer(notebook, **answers):
    for name, text in answers.items():
        notebook.cells[place(notebook, f"def {name}(")].source = text
    return notebook
