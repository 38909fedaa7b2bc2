"""Run a lesson as far as its last `Playback`, and record the view of every frame of each.

Usage: python -m book.recording NOTEBOOK RESULT
"""

import json
import os
import pkgutil
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import crossword.course.live_figures
from crossword.course.classroom.notebooks import Cell, source
from crossword.widgets.components.playback import Playback
from crossword.widgets.shell.nodes import Action, Node
from crossword.widgets.shell.tool import Tool

_NO_HISTORY = Config(HistoryManager={"enabled": False})
_PLAYERS_ACTIONS = ("go_to", "step", "play_or_pause", "choose_tab")  # see player.js
_END_OF_A_PIECE = re.compile(r"(?<=</td>)|(?<=</div>)|(?<=\]\],)")


def record(tool: Tool[Any]) -> dict[str, Any]:
    """Every frame in every tab. Frames are much alike, so each is a list of shared pieces."""
    first, pieces = tool.state, dict[str, int]()
    view_of = tool.views[type(first)]

    def frames(tab: str) -> Iterator[list[int]]:
        for frame in range(first.last + 1):
            state = replace(first.go_to(frame), tab=tab)
            text = json.dumps(_playable(view_of(state), state), separators=(",", ":"))
            yield [pieces.setdefault(piece, len(pieces)) for piece in _END_OF_A_PIECE.split(text)]

    tabs = {tab: list(frames(tab)) for tab in list(_tabs(view_of(first))) or [first.tab]}
    later = view_of(replace(first, playing=True)).behaviour["later"]
    return {
        "css": tool._css,
        "first": first.frame,
        "milliseconds": later[0],
        "pieces": list(pieces),
        "tabs": tabs,
    }


def _tabs(view: Node | str) -> Iterator[str]:
    if isinstance(view, Node):
        name, *arguments = view.behaviour.get("click", [""])
        yield from arguments if name == "choose_tab" else ()
        for child in view.children:
            yield from _tabs(child)


def _playable(view: Node | str, state: Playback) -> Node | str:
    """The view without the controls that need Python."""
    if isinstance(view, str):
        return view
    if {"cw-field", "cw-needs-python"} & set(str(view.attributes.get("class")).split()):
        return ""
    behaviour = dict(view.behaviour)
    for event in behaviour.keys() & {"click", "input", "change"}:
        if behaviour[event][0] not in _PLAYERS_ACTIONS:
            if event != "click" or not (jump := _as_a_jump(behaviour[event], state)):
                return ""
            behaviour[event] = jump
    children = tuple(_playable(child, state) for child in view.children)
    return view._replace(behaviour=behaviour, children=children)


def _as_a_jump(action: Action, state: Playback) -> Action | None:
    """The same action as `go_to`, if it changes nothing but the frame."""
    after = state.acted(*action)
    return ("go_to", after.frame) if after == state.go_to(after.frame) else None


def _best_frame(tool: Tool[Any], recording: dict[str, Any]) -> int:
    """The frame that the still shows, or else the middle one."""
    still, frames = json.dumps(tool.still())[1:-1], next(iter(recording["tabs"].values()))
    texts = ("".join(recording["pieces"][piece] for piece in frame) for frame in frames)
    return next((number for number, text in enumerate(texts) if still in text), len(frames) // 2)


def _playbacks() -> set[str]:
    """What a notebook stores as the text of each widget that can be recorded."""
    package = crossword.course.live_figures
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    import_module("crossword.course.stepper")
    import_module("crossword.widgets.game_review")
    found, waiting = set(), Tool.__subclasses__()
    for tool in waiting:
        waiting += tool.__subclasses__()
        if any(issubclass(screen, Playback) for screen in getattr(tool, "views", ())):
            found.add(f"<{tool.__name__} widget>")
    return found


def _figures(cells: list[Cell]) -> Iterator[dict[str, Any]]:
    playbacks, shell = _playbacks(), InteractiveShell.instance(config=_NO_HISTORY)
    wanted = [
        number
        for number, cell in enumerate(cells)
        for output in cell.get("outputs", ())
        if "".join(output.get("data", {}).get("text/plain", "")) in playbacks
    ]
    for number, cell in enumerate(cells[: max(wanted, default=-1) + 1]):
        if cell["cell_type"] != "code":
            continue
        ran = shell.run_cell(source(cell))  # type: ignore[no-untyped-call]
        ran.raise_error()
        if number in wanted:
            tool: Any = ran.result
            tool.wait()
            recording = record(tool)
            yield {
                "cell": number,
                "kind": type(tool).__name__,
                "still": tool.still(),
                "best_frame": _best_frame(tool, recording),
                "recording": recording,
            }


def main(notebook: Path, result: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(CROSSWORD_PLAYER=f"{folder}/my_player.py", IPYTHONDIR=folder)
        figures = list(_figures(json.loads(notebook.read_bytes())["cells"]))
    result.write_text(json.dumps(figures), encoding="utf-8")


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:]))
