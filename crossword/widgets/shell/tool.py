"""The widget that holds a screen: it sends the view, takes in actions, and runs the tasks."""

import json
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from uuid import uuid4

import anywidget
import traitlets

from crossword.display import palette
from crossword.display.html import card
from crossword.errors import collect_warnings
from crossword.widgets.shell.nodes import Node
from crossword.widgets.shell.screen import Outcome, Screen, Task

S = TypeVar("S", bound=Screen)
Views = Mapping[type[Screen], Callable[[Any], Node]]

_PATIENCE = 0.025  # seconds to wait for a quick task, so that its result needs no second drawing


def shell_source(*names: str) -> str:
    """The text of these scripts or style sheets."""
    return "\n".join(Path(__file__).with_name(name).read_text("utf-8") for name in names)


def palette_css(selector: str) -> str:
    """The palette as CSS variables, so that a live board matches a still one."""
    colours = {name: value for name, value in vars(palette).items() if name.isupper()}
    colours |= palette.PREMIUMS | {f"series-{i}": each for i, each in enumerate(palette.SERIES)}
    lines = (
        f"--cw-{name.lower().replace('_', '-')}:{colour};"
        for name, colour in colours.items()
        if isinstance(colour, str)
    )
    return f"{selector}{{{''.join(lines)}}}\n"


class Tool(anywidget.AnyWidget, Generic[S]):
    """`state` is all that the tool knows. It also stores a still, for when no kernel runs."""

    _esm = shell_source("patch.js", "drag.js", "kernel.js", "still.js", "tool.js", "widget.js")
    _css = palette_css(".cw-tool") + shell_source("tool.css", "board.css")
    page = traitlets.Unicode().tag(sync=True)  # JSON: the last message seen, the view, its number
    comm_id = traitlets.Unicode().tag(sync=True)  # anywidget does not tell the page
    advice = traitlets.Unicode().tag(sync=True)
    views: ClassVar[Views]
    when_stopped: ClassVar[str] = "To start it again, run the cells down to this one."

    def __init__(self, state: S) -> None:
        self.state, self._seen, self._drawn = state, 0, 0
        self._changed = threading.Condition()
        self._running: list[Task] = []
        self._quick_tasks = ThreadPoolExecutor(1)
        # A page may ask for the widget's state at any moment, so even the first has a view.
        name = uuid4().hex
        super().__init__(model_id=name, comm_id=name, advice=self.when_stopped, page=self._page())
        self.on_msg(self._receive)
        with self._changed:
            self._go_on()

    def still(self) -> str:
        """The HTML of the still picture."""
        return ""

    def view(self) -> Node:
        """The view of the screen on top."""
        screen: Screen = self.state
        while screen.above:
            screen = screen.above
        with collect_warnings():  # a view shows warnings in its own way
            return self.views[type(screen)](screen)

    def act(self, name: str, *arguments: Any) -> None:
        """Do an action, and show the new state."""
        with self._changed:
            try:
                self.state = self.state.acted(name, *arguments)
            except Exception as error:  # unanswered, the page would wait for the kernel for ever
                self.state = self.state.saying_on_top(f"That could not be done: {error}", "bad")
                raise
            finally:
                self._go_on()

    def wait(self) -> None:
        """Return when no task is left."""
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def _receive(self, _widget: object, message: Any, files: Sequence[memoryview]) -> None:
        with self._changed:
            if "action" not in message:  # a new view asks for the latest page
                return self._draw()
            self._seen = message["number"]
            return self.act(*message["action"], *map(bytes, files))

    def _go_on(self) -> None:
        """Start the tasks that the state wants, and draw it. Hold `_changed` to call this."""
        self._keep()
        while task := self._not_started():
            self._draw()  # there are no threads, so show "Thinking…" and then think
            self.state = self.state.finished(task.run())
            self._keep()
        if any(task.quick for task in self.state.tasks()) and self._changed.wait(_PATIENCE):
            return None  # a task has ended, and that draws
        return self._draw()

    def _keep(self) -> None:
        """Put on disk whatever of the state must outlast the kernel."""

    def _not_started(self) -> Task | None:
        """Start each task that can be started. This is the first that no thread would take."""
        due = (task for task in self.state.tasks() if not self._must_wait(task))
        return next((task for task in due if not self._started(task)), None)

    def _must_wait(self, task: Task) -> bool:
        """Is this task running, or queued behind a quick one? Quick tasks run one at a time."""
        return task in self._running or (task.quick and any(each.quick for each in self._running))

    def _started(self, task: Task) -> bool:
        try:
            if task.quick:  # on one lasting thread, since the engine sets itself up in each
                self._quick_tasks.submit(lambda: self._end(task.run()))
            else:
                threading.Thread(target=lambda: self._end(task.run()), daemon=True).start()
        except RuntimeError:
            self._quick_tasks.shutdown(wait=False)  # or it would queue each task, to run none
            return False
        self._running.append(task)
        return True

    def _end(self, outcome: Outcome) -> None:
        with self._changed:
            self._running.remove(outcome.task)
            self._changed.notify_all()
            self.state = self.state.finished(outcome)
            self._go_on()

    def _draw(self) -> None:
        self.page = self._page()

    def _page(self) -> str:
        self._drawn += 1
        return json.dumps([self._seen, self.view(), self._drawn], separators=(",", ":"))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Colab draws the widget only if it gets anywidget's metadata.
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        notice = card("This is a still picture. Run the cell to use the widget.")
        return bundle | {"text/plain": repr(self), "text/html": self.still() + notice}, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget>"
