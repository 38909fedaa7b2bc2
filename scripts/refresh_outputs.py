"""Run notebooks from top to bottom, and store outputs that are the same on every run.

Usage: python scripts/refresh_outputs.py NOTEBOOK_OR_FOLDER...
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    """Rewrite one notebook, unless a cell fails."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        kept = {key: value for key, value in cell.metadata.items() if key in ("slide", "tags")}
        cell.metadata = nbformat.from_dict(kept)
        for output in cell.get("outputs", []):
            # Without this pointer to a dead widget, JupyterLab shows the still picture.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)


def main(arguments: list[str]) -> None:
    """Refresh every notebook named, and those in every folder named."""
    os.environ["CROSSWORD_QUIET"] = "1"
    nowhere = tempfile.TemporaryDirectory()  # the stored outputs are those of a new reader
    os.environ["CROSSWORD_PLAYER"] = os.path.join(nowhere.name, "my_player.py")
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for given in map(Path, arguments):
        for path in sorted(given.rglob("*.ipynb")) if given.is_dir() else [given]:
            if ".ipynb_checkpoints" not in path.parts:
                start = time.perf_counter()
                refresh(path)
                print(
                    f"{path}: {time.perf_counter() - start:.0f} s, {path.stat().st_size // 1024} KB"
                )


if __name__ == "__main__":
    main(sys.argv[1:])
