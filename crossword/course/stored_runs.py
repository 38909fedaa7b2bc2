"""The lessons' experiments that take minutes, or that a browser can't run."""

import json
import os
from collections.abc import Callable
from html import escape
from time import process_time
from typing import Any

from crossword.course.checking.plain_numba import can_compile
from crossword.display import palette
from crossword.display.html import Html, card
from crossword.errors import CrosswordError, plural, quoted
from crossword.files import data_path, replacing, shipped


def stored_run(name: str, job: Callable[[], Any], *, repeat: bool = False) -> Any:
    """What `job()` gave with the package's code. With `repeat`, it runs here, with your own.

    The result is made of lists, dictionaries, strings and numbers, as JSON keeps them.

    >>> stored_run("your-own", lambda: (1, 2), repeat=True)
    [1, 2]
    """
    from IPython.display import display

    path = data_path("runs", f"{name}.json")
    is_storing = name in os.environ.get("CROSSWORD_STORE_RUNS", "").split(",")
    if repeat or is_storing:
        start = process_time()
        result = json.loads(json.dumps(job(), default=lambda number: number.tolist()))
        if not is_storing:
            return result
        with replacing(path) as file:
            stored = {"seconds": round(process_time() - start), "result": result}
            file.write(f"{json.dumps(stored)}\n".encode())
    elif name not in shipped("runs", ".json"):
        raise CrosswordError(f"no run called {quoted(name)} is stored: add repeat=True to run it")
    stored = json.loads(path.read_bytes())
    if not repeat:
        note = f"This result is stored. It is from our code, and took {_time(stored['seconds'])}. "
        note += (
            "To run it with yours, call stored_run with repeat=True."
            if can_compile()
            else "It would take far longer here, where nothing is compiled."
        )
        display(Html(card(escape(note), palette.MUTED), note))  # type: ignore[no-untyped-call]
    return stored["result"]


def _time(seconds: int) -> str:
    return plural(max(seconds, 1), "second") if seconds < 90 else f"{round(seconds / 60)} minutes"
