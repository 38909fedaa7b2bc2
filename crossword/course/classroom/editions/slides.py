"""A lesson as slides in one file. Each cell's metadata says where a slide starts."""

import json

import nbformat
from nbconvert import SlidesExporter

from crossword.course.classroom.editions.students import Notebook, source
from crossword.files import data_path


def as_slides(notebook: Notebook) -> bytes:
    """The slides, with the notebook's stored outputs."""
    folder = data_path("slides")
    exporter = SlidesExporter(  # type: ignore[no-untyped-call]
        template_file="lesson.html.j2",
        extra_template_paths=[str(folder)],
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    resources = {
        "title": source(notebook["cells"][0]).partition("\n")[0].lstrip("# "),
        "reveal_css": (folder / "reveal.css").read_text("utf-8"),
        "reveal_js": (folder / "reveal.js").read_text("utf-8"),
    }
    page, _ = exporter.from_notebook_node(nbformat.reads(json.dumps(notebook), 4), resources)  # type: ignore[no-untyped-call]
    return page.encode()
