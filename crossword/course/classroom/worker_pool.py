"""Processes that run students' code, and that can be ended whatever that code does.

A child is a function of ours in another process. It answers in JSON, since unpickling what it
sends would run its code here. This guards against accidents: it is not a sandbox.
"""

import faulthandler
import json
import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from crossword.errors import whole_number
from crossword.files import MEGABYTE
from crossword.workers import MAX_WORKERS

T = TypeVar("T")

MOST_MEMORY = 4096 * MEGABYTE
_LONGEST_MESSAGE = MEGABYTE
_LONGEST_WAIT = 10**6  # seconds; the system refuses much more
_POLL_SECONDS = 0.1  # on Windows, a wait with no timeout can't be interrupted
PRELOADING = "CROSSWORD_PRELOADING"
_SETTINGS = {
    PRELOADING: "1",
    "CROSSWORD_QUIET": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # so that a set has the same order in every run
    "PYTHONSAFEPATH": "1",  # so that a student's random.py is not taken for Python's
    "PYTHONUTF8": "1",
}


class Lost(Exception):
    """The child is gone, and must be started again."""


class TooSlow(Lost):
    """It did not answer in time, so it was ended."""


class Child:
    """The parent's end of one process."""

    def __init__(self, process: Any, connection: Any, lock: threading.Lock) -> None:
        self._process, self._connection, self._lock = process, connection, lock
        self._ended = False

    def send(self, request: object) -> None:
        """Send anything that can be pickled."""
        with suppress(OSError):  # the next `receive` finds that it is gone
            self._connection.send(request)

    def receive(self, seconds: float) -> Any:
        """Its next message, or `Lost`."""
        try:
            if not self._connection.poll(min(max(seconds, 0), _LONGEST_WAIT)):
                raise TooSlow
            return json.loads(self._connection.recv_bytes(_LONGEST_MESSAGE))
        except (EOFError, OSError, ValueError):
            raise Lost from None

    def kill(self) -> None:
        """End it, with whatever it has started. Any thread may call this."""
        with self._lock:
            if not self._ended:
                self._ended = True
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
                self._process.join()
                self._process.close()

    def close(self) -> None:
        """End it, and let go of its pipe."""
        self.kill()
        self._connection.close()


class WorkerPool:
    """Starts children, and has threads to wait on them."""

    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self.submit = threads.submit
        self._children: list[Child] = []
        self._lock, self._closed = threading.Lock(), False
        # A fork of a process that has loaded the words and the engine starts 50 times sooner.
        # Windows has no fork, and on a Mac it is not safe.
        self._context: Any = multiprocessing.get_context("spawn")
        if sys.platform == "linux":
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload(["crossword.course.classroom.preloaded"])

    def start(self, main: Callable[..., None], *arguments: object) -> Child:
        """Run `main(parent, *arguments)` in a new process."""
        with self._lock:
            self.stop_if_closed()
            ours, theirs = self._context.Pipe()
            with theirs:
                process = self._context.Process(target=_live, args=(theirs, main, arguments))
                process.start()
            self._children.append(child := Child(process, ours, self._lock))
        return child

    def stop_if_closed(self) -> None:
        """Pass an interrupt on to the thread that calls this."""
        if self._closed:
            raise KeyboardInterrupt

    def close(self) -> None:
        """End every child, and start no more."""
        with self._lock:
            self._closed = True
        for child in self._children:
            child.kill()


@contextmanager
def open_pool(workers: int | None) -> Iterator[WorkerPool]:
    """A pool whose children end with the block.

    There is at most one worker for each core, or waiting for a core would count as a slow answer.
    """
    from loky import cpu_count

    asked = MAX_WORKERS if workers is None else whole_number("workers", workers, 1, MAX_WORKERS)
    with ExitStack() as stack:
        for name, value in _SETTINGS.items():
            stack.callback(_set_variable, name, os.environ.get(name))
            _set_variable(name, value)
        threads = ThreadPoolExecutor(min(asked, cpu_count()))
        stack.callback(threads.shutdown, cancel_futures=True)
        pool = WorkerPool(threads)
        stack.callback(pool.close)
        yield pool


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def as_they_end(futures: list[Future[T]]) -> Iterator[T]:
    """Each result as soon as it is ready."""
    waiting = set(futures)
    while waiting:
        done, waiting = wait(waiting, _POLL_SECONDS, "FIRST_COMPLETED")
        yield from (future.result() for future in done)


class Parent:
    """The child's end of the pipe."""

    def __init__(self, connection: Any) -> None:
        self._connection, self._pid = connection, os.getpid()
        self._nowhere = os.open(os.devnull, os.O_WRONLY)

    def receive(self) -> Any:
        """The next request."""
        return self._connection.recv()

    def send(self, *message: object) -> None:
        """Send plain values. A copy that the student's code has forked must not answer too."""
        if os.getpid() != self._pid:
            os._exit(0)
        self._connection.send_bytes(json.dumps(message).encode())

    def end_within(self, seconds: float) -> None:
        """End this process even if the parent is killed first. It works inside native code too."""
        if seconds == math.inf:
            faulthandler.cancel_dump_traceback_later()
        else:
            wait = min(2 * seconds + 10, _LONGEST_WAIT)
            faulthandler.dump_traceback_later(wait, file=self._nowhere, exit=True)


def _live(connection: Any, main: Callable[..., None], arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.setsid()  # a group of its own, to be ended as one
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    sys.argv = [""]  # the command line has the seed
    try:
        main(Parent(connection), *arguments)
    finally:
        os._exit(0)  # without waiting for any thread that the student's code left running
