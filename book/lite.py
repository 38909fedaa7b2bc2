"""JupyterLite, with the course's notebooks."""

import json
import shutil
from pathlib import Path
from typing import Any

from book.programs import BROWSER_FILES, npm_package, run_module
from book.runtime import LOADER, write_runtime
from crossword.course.classroom.editions.writing import MANUAL

FOLDER = "lite"
_RUNTIME = "pyodide"
_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def address_of(name: str) -> str:
    """The link that opens a notebook, from the top of the site."""
    return f"{FOLDER}/lab/index.html?path={name}"


def write_lite(site: Path, course: Path, scratch: Path) -> None:
    """Build JupyterLite into the site, from a folder that holds an edition of the course."""
    source, lite = scratch / "source", site / FOLDER
    pages = sorted(path.relative_to(course).as_posix() for path in course.rglob("*.*"))
    shutil.copytree(course, source / "files", ignore=shutil.ignore_patterns(MANUAL))
    shutil.copy(BROWSER_FILES / "overrides.json", source)
    _write_settings(source, write_runtime(scratch / _RUNTIME, scratch))
    options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    run_module("jupyterlite_core", "build", *options, f"--output-dir={lite}", folder=source)
    shutil.move(scratch / _RUNTIME, lite)
    _add_our_scripts(lite / "lab", scratch)
    for font in lite.glob("build/fa-*"):
        if font.suffix != ".woff2":  # the other forms are for browsers too old to run Python
            font.unlink()
    (lite / "lab" / "course" / "course.json").write_text(json.dumps({"pages": pages}), "utf-8")


def _write_settings(source: Path, loader_options: dict[str, Any]) -> None:
    settings = json.loads((BROWSER_FILES / "jupyter-lite.json").read_bytes())
    kernel = {
        "disablePyPIFallback": True,
        "pyodideUrl": f"./{_RUNTIME}/{LOADER}",
        "loadPyodideOptions": loader_options,
    }
    settings["jupyter-config-data"]["litePluginSettings"] = {_KERNEL: kernel}
    (source / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")


def _add_our_scripts(lab: Path, scratch: Path) -> None:
    """Copy our scripts beside the page, and have it run them before it starts JupyterLite."""
    ours = shutil.copytree(BROWSER_FILES / "page", lab / "course")
    client_zip = npm_package("client-zip", "2.5.1", scratch)
    shutil.copy(client_zip / "index.js", ours / "client-zip.js")
    shutil.copy(client_zip / "LICENSE.txt", ours / "client-zip.LICENSE.txt")
    page = lab / "index.html"
    before, after = page.read_text(encoding="utf-8").split("await import(")
    html = f"{before}await import('./course/main.js'); await import({after}"
    links = '<link rel="icon" href="favicon.ico"><link rel="stylesheet" href="course/page.css">'
    page.write_text(html.replace("</head>", f"{links}</head>"), encoding="utf-8")
