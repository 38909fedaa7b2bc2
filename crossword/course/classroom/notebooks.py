"""Notebooks as plain JSON, since a browser's Python has no nbformat."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from crossword.errors import CrosswordError
from crossword.files import MEGABYTE, FilePath, read_bytes, shipped_folder

Notebook = dict[str, Any]
Cell = dict[str, Any]

LESSON_FILES = "[0-9][0-9]-*.ipynb"
LARGEST_NOTEBOOK = 50 * MEGABYTE


def source(cell: Cell) -> str:
    """A cell's text."""
    return "".join(cell["source"])


def set_source(cell: Cell, text: str) -> None:
    """Change a cell's text. It is stored line by line, as Jupyter stores it."""
    cell["source"] = text.splitlines(keepends=True)


def code_cells(notebook: Notebook) -> list[Cell]:
    """The cells that run."""
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def clear_outputs(cell: Cell) -> None:
    """Make a code cell one that has not been run."""
    cell.update(outputs=[], execution_count=None)


def read_notebook(path: FilePath) -> Notebook:
    """A user's notebook, in which every cell has a kind, a text, metadata and an id of its own."""
    data = read_bytes(path, LARGEST_NOTEBOOK)
    try:
        notebook: Notebook = json.loads(data)
        notebook |= {"metadata": dict(notebook["metadata"]), "nbformat": 4, "nbformat_minor": 5}
        for cell in notebook["cells"]:
            set_source(cell, source(cell).replace("\r\n", "\n"))
            cell.update(cell_type=str(cell["cell_type"]), metadata=dict(cell.get("metadata", {})))
        give_ids(notebook)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise CrosswordError(f"{path}: it is not in a notebook's format, or is cut short") from None
    return notebook


def give_ids(notebook: Notebook) -> None:
    """Give a new id to each cell that has none, or has that of an earlier cell."""
    taken, seen = {cell.get("id") for cell in notebook["cells"]}, set[str]()
    spare = (name for n in range(2 * len(notebook["cells"])) if (name := f"added-{n}") not in taken)
    for cell in notebook["cells"]:
        if not cell.get("id") or cell["id"] in seen:
            cell["id"] = next(spare)
        seen.add(cell["id"])


def as_file(notebook: Notebook) -> bytes:
    """The notebook, laid out as Jupyter saves it."""
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode(errors="replace")


@cache
def our_lessons() -> dict[Path, Notebook]:
    """The package's lessons, in order. They are shared, so copy one before you change it."""
    paths = sorted(shipped_folder("notebooks").glob(LESSON_FILES))
    return {path: json.loads(path.read_bytes()) for path in paths}
