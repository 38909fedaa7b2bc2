"""Running a reader's code so that it always comes back.

Windows has no alarm signal and a browser has no threads, so the watch is a trace function:
Python calls it before each line of the reader's code. It counts those lines, which gives the same
verdict on any machine, however busy. CPU time catches the code that does its work in few lines,
and the clock catches only the code that waits.
"""

import dis
import linecache
import os
import sys
import sysconfig
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from time import perf_counter, process_time
from types import CodeType, FrameType
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")

# The limits for one case. The lines take about a fifth of the CPU time on a slow machine.
LINES = 10_000_000
CPU_SECONDS = 60.0 if sys.platform == "emscripten" else 15.0  # a browser compiles no search
SECONDS_OF_WAITING = 5.0
DEEPEST = 250  # well short of Python's own limit, which would turn the tracing off

_SECONDS_BETWEEN_READINGS = 0.05  # of the CPU time, which is slow to read
_LONGEST_LINE = 1.0  # CPU seconds: one pause, to compile or to load words, is not an endless loop
_ADVICE = "Is there a loop that never ends, or far more work than is needed?"
_PACKAGE = Path(__file__).parents[2]
_LIBRARIES = tuple(
    f"{folder}{os.sep}"
    for folder in (_PACKAGE, Path(linecache.__file__).parent, sysconfig.get_path("purelib"))
)


class Stopped(BaseException):
    """The watch ended the run. Like an interrupt, `except Exception` does not catch it."""


class TooSlow(Stopped):
    """The code passed its limit."""


class TooDeep(Stopped):
    """The code's calls to itself never came to an end."""


class NotOwnWork(Stopped):
    """The code called a function that does the exercise for it. The message is its name."""


class Watch:
    """One run of a reader's code. `limit` is a multiple of the limits for one case.

    `forbidden` has the starts of dotted names in the package, which the code may not call.
    """

    running: ClassVar[int] = 0
    # The marker sets this, to tell code that is slow from a call of native code that never ends.
    heartbeat: ClassVar[Callable[[], None]] = lambda: None

    def __init__(self, limit: float = 1, forbidden: Iterable[str] = ()) -> None:
        self._limit, self._forbidden = limit, tuple(f"crossword.{name}" for name in forbidden)
        self._lines, self._most_lines, self._depth = 0, limit * LINES, 0
        self._cpu_seconds = self._waited = 0.0
        self._clock = self._cpu = 0.0
        self._stop: Stopped | None = None
        self._over = False
        self._libraries: set[int] = set()  # the code, by id, that needs no second look
        self._checked: set[int] = set()  # and the reader's code whose every loop starts a line

    @property
    def cost(self) -> float:
        """How much it has used, as a multiple of the limits for one case."""
        shares = self._cpu_seconds / CPU_SECONDS, self._waited / SECONDS_OF_WAITING
        return max(self._lines / LINES, *shares)

    def run(self, job: Callable[[], T]) -> T:
        """The job's result. Raises `Stopped` if the job had to be stopped."""
        Watch.heartbeat()
        Watch.running += 1
        self._clock, self._cpu = perf_counter(), process_time()
        try:
            with self._beside_a_debugger() if _is_debugging() else self._tracing():
                result = job()
        except (Exception, Stopped):
            if self._stop is None:
                raise
        finally:
            Watch.running -= 1
        if self._stop is not None:
            raise self._stop
        return result

    @contextmanager
    def _tracing(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            self._over = True
            sys.settrace(earlier)

    @contextmanager
    def _beside_a_debugger(self) -> Iterator[None]:
        """Leave the tracing to the debugger. A thread keeps the limit, in CPU time alone."""
        import ctypes

        thread, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def on_event(frame: FrameType, event: str, _: Any) -> None:
            if event == "call" and id(frame.f_code) not in self._libraries:
                self._look_at_library(frame)

        def keep_the_limit() -> None:
            while not done.wait(_SECONDS_BETWEEN_READINGS):
                if process_time() - self._cpu > self._limit * CPU_SECONDS:
                    self._stop = TooSlow(f"was still running, so the check stopped it\n{_ADVICE}")
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))
                    return

        tracer, profiler = sys.gettrace(), sys.getprofile()
        threading.Thread(target=keep_the_limit, daemon=True).start()
        sys.setprofile(on_event)
        try:
            yield
        finally:
            done.set()
            sys.setprofile(profiler)
            if sys.gettrace() is not tracer:  # Python drops a tracer in which the stop lands
                sys.settrace(tracer)

    def _on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if id(code) in self._libraries:
            return None
        if id(code) not in self._checked:
            if not is_readers(frame):
                return self._look_at_library(frame)
            if _jumps_to_itself(code):
                frame.f_trace_opcodes = True
            else:
                self._checked.add(id(code))
        self._depth += 1
        if self._depth > DEEPEST and self._stop is None and frame.f_back:
            caller = frame.f_back if is_readers(frame.f_back) else frame
            self._stop = TooDeep(
                f"was {DEEPEST} calls deep and still going, so the check stopped it\n"
                f"at {place(caller, caller.f_lineno)}\n"
                f"Does each call get a smaller problem, and is there a case that ends it?"
            )
        return self._on_line

    def _look_at_library(self, frame: FrameType) -> None:
        if not _dotted_name(frame).startswith(self._forbidden):
            self._libraries.add(id(frame.f_code))
        elif self._stop is None:
            self._stop = NotOwnWork(frame.f_code.co_qualname)

    def _on_line(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "exception":
            return self._on_line
        self._lines += 1
        if (
            self._lines > self._most_lines
            or perf_counter() - self._clock > _SECONDS_BETWEEN_READINGS
        ):
            self._read_the_clocks(frame)
        if event == "return":
            self._depth -= 1
        elif self._stop is not None and not self._over:
            self._trace_again_after_raising(frame)
            raise self._stop.with_traceback(None)
        return self._on_line

    def _read_the_clocks(self, frame: FrameType) -> None:
        clock, cpu = perf_counter(), process_time()
        passed, used = clock - self._clock, cpu - self._cpu
        self._cpu_seconds += min(used, _LONGEST_LINE)
        if used < passed / 100:  # even a very busy machine gives more than that
            self._waited += passed
        self._clock, self._cpu = clock, cpu
        Watch.heartbeat()
        if self._stop is None and self.cost > self._limit:
            where = place(frame, frame.f_lineno)
            doing = "waiting" if self._waited > self._limit * SECONDS_OF_WAITING else "running"
            self._stop = TooSlow(
                f"was still {doing}, so the check stopped it\nat {where}\n{_ADVICE}"
            )

    def _trace_again_after_raising(self, frame: FrameType) -> None:
        """Keep stopping code that catches everything, by raising on its handler's lines too.

        When a trace function raises, Python turns tracing off and drops the frame's tracer.
        So give the frame a tracer that nothing else holds, and start again as it is dropped.
        """

        def resume() -> None:
            if not self._over:
                sys.settrace(self._on_call)
                frame.f_trace = self._on_line

        frame.f_trace = partial(self._on_line)
        weakref.finalize(frame.f_trace, resume)


def _is_debugging() -> bool:
    """Does something other than a watch trace this thread, such as JupyterLab's debugger?"""
    if sys.platform == "emscripten":
        return False
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID):
        return True
    tracer = sys.gettrace()
    return tracer is not None and not isinstance(getattr(tracer, "__self__", None), Watch)


def is_readers(frame: FrameType) -> bool:
    """Is this the reader's code, and not the package's or a library's?"""
    file = frame.f_code.co_filename
    if file == "<string>":  # such as the methods that a dataclass writes for itself
        file = frame.f_globals.get("__file__") or file
    return not is_library(file)


def place(frame: FrameType, line: int) -> str:
    """Where a frame is, as a message says it."""
    code = frame.f_code
    inside = "" if code.co_name.startswith("<") else f", in {code.co_name}"
    text = linecache.getline(code.co_filename, line).strip()
    return f"line {line}{inside}: {text}" if text else f"line {line}{inside}"


@cache
def is_library(file: str) -> bool:
    """Is this file the package's, or an installed library's?"""
    return file.startswith(("<frozen", *_LIBRARIES))


@lru_cache(maxsize=1024)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 makes `while True: pass` one such jump, which never starts a new line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


def _dotted_name(frame: FrameType) -> str:
    """The name of a function by the file that it is in, which holds for a borrowed one too."""
    return f"{package_module(frame.f_code.co_filename)}.{frame.f_code.co_qualname}."


@cache
def package_module(file: str) -> str:
    """The name of the package's module that is in this file, or nothing for any other file."""
    if not Path(file).is_relative_to(_PACKAGE):
        return ""
    return ".".join(Path(file).relative_to(_PACKAGE.parent).with_suffix("").parts)
