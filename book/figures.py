"""The book's live figures: recordings of the widgets, and the script that plays them."""

import gzip
import json
import os
import re
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from book.programs import ROOT, run_module
from crossword.widgets.shell.tool import shell_source

STILLS_NOTICE = re.compile(r"<div[^>]*>This is a still picture[^<]*</div>")
# As in a browser, so that a build compiles nothing, and a long experiment gives its stored result.
_SETTINGS = {"NUMBA_DISABLE_JIT": "1", "CROSSWORD_SEARCH": "plain", "CROSSWORD_QUIET": "1"}


class Figure(NamedTuple):
    """A widget that a lesson's cell makes. `recording` is what `player.js` reads."""

    page: str
    cell: int
    kind: str  # the name of its class
    still: str
    best_frame: int  # one that can stand for all the others
    recording: dict[str, Any]

    @property
    def name(self) -> str:
        """The stem of its file."""
        return f"{self.page}-{self.cell}"

    def html(self, fallback: str, frame: int | None = None) -> str:
        """Its place on a page, which shows `fallback` until a script draws the widget there."""
        start = "" if frame is None else f' data-frame="{frame}"'
        return f'<figure data-recording="{self.name}"{start}>{fallback}</figure>'


def record_figures(notebooks: Sequence[Path], scratch: Path) -> list[Figure]:
    """Run each notebook that has a widget, in a process of its own, and record its playbacks."""

    def recorded(path: Path) -> list[Figure]:
        result = scratch / f"{path.stem}.json"
        run_module("book.recording", path, result, folder=ROOT, settings=_SETTINGS)
        return [Figure(path.stem, **each) for each in json.loads(result.read_bytes())]

    with_stills = [path for path in notebooks if STILLS_NOTICE.search(path.read_text("utf-8"))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [figure for found in pool.map(recorded, with_stills) for figure in found]


def write_figures(figures: Sequence[Figure], folder: Path) -> None:
    """Write the player and the recordings. All are plain scripts, which `file://` allows."""
    folder.mkdir(parents=True)
    player = shell_source("patch.js", "drag.js", "tool.js")
    player += (ROOT / "book" / "player.js").read_text(encoding="utf-8")
    (folder / "player.js").write_text(f'(() => {{"use strict";\n{player}}})();\n', "utf-8")
    for figure in figures:
        text = json.dumps(figure.recording, separators=(",", ":"))
        packed = gzip.compress(text.encode(), mtime=0)
        call = f'playRecording("{figure.name}", "{b64encode(packed).decode()}");\n'
        (folder / f"{figure.name}.js").write_text(call, encoding="utf-8")
