"""Processes that run students' code: confined, limited in CPU time, and always ended.

A child is a function of ours in another process. It answers in JSON, since unpickling what it
sends would run its code here.
"""

import json
import multiprocessing
import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.util import get_temp_dir
from pathlib import Path
from typing import Any, TypeVar

import psutil

from crossword import cache
from crossword.course.classroom.confinement import confine, require_confinement
from crossword.errors import whole_number
from crossword.files import MEGABYTE
from crossword.workers import MAX_WORKERS

T = TypeVar("T")

MOST_MEMORY = 4096 * MEGABYTE
LARGEST_WRITTEN_FILE = 256 * MEGABYTE
SPARE_SECONDS_BLOCKED = 2.0  # a child may be blocked for its limit of CPU time, and this long
_LONGEST_MESSAGE = MEGABYTE
_SECONDS_TO_SEND = 600
_POLL_SECONDS = 0.1
PRELOADING = "CROSSWORD_PRELOADING"
_SETTINGS = {
    PRELOADING: "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # so that a set has the same order in every run
    "PYTHONSAFEPATH": "1",  # so that a student's random.py is not taken for Python's
    "PYTHONUTF8": "1",
}
# The only ones of the teacher's environment variables that a child gets.
_KEPT_VARIABLES = re.compile(
    "PATH|HOME|TMPDIR|TEMP|TMP|LANG|LC_ALL|(DY)?LD_LIBRARY_PATH|PYTHON(PATH|HOME|USERBASE)"
    "|NUMBA_(DISABLE_JIT|BOUNDSCHECK|CPU_NAME|CPU_FEATURES)|CROSSWORD_(SEARCH|QUIET)"
    "|SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|APPDATA|PROCESSOR_ARCHITECTURE|WINE.*"
)
_WINDOWS_GUARD = """
import contextlib, os, psutil, sys
child = psutil.Process(int(sys.argv[2]))
with contextlib.suppress(psutil.NoSuchProcess):
    psutil.Process(int(sys.argv[1])).wait()
guard = os.getpid(), os.getppid()  # in a virtual environment, a launcher starts Python
for process in [child, *(each for each in child.children(recursive=True) if each.pid not in guard)]:
    with contextlib.suppress(psutil.Error):
        process.kill()
"""


class Lost(Exception):
    """The child is gone, and must be started again."""


class TooSlow(Lost):
    """The child passed its time limit, so it was ended."""


class Child:
    """The parent's end of one process.

    `cpu_seconds` is the CPU time that it had used, with all that it started, at its last message.
    `seconds_blocked` is how long it has kept us waiting without using any.
    """

    def __init__(self, process: Any, channel: socket.socket, lock: threading.Lock) -> None:
        self._process, self._pid, self._channel, self._lock = process, process.pid, channel, lock
        self._unread, self._ended = b"", False
        self.cpu_seconds = self.seconds_blocked = self._own_seconds = 0.0
        self._seconds_by_pid: dict[int, float] = {}

    def send(self, request: object) -> None:
        """Send anything that can be pickled."""
        try:
            self._channel.settimeout(_SECONDS_TO_SEND)
            self._channel.sendall(pickle.dumps(request))
        except OSError:
            self.kill()  # the next `receive` finds that it is gone

    def receive(self, seconds: float) -> Any:
        """Its next message, for which it has this much CPU time since its last one.

        Raises `TooSlow` past that, or if it is blocked for too long, and `Lost` if it has gone.
        """
        try:
            own_seconds, message = json.loads(self._read_line(seconds))
            if own_seconds - self._own_seconds > seconds:  # too short an overrun for a poll to see
                raise TooSlow
        except (Lost, OSError, ValueError, TypeError, OverflowError, RecursionError) as error:
            self.kill()
            raise (TooSlow if isinstance(error, TooSlow) else Lost) from None
        self._own_seconds = own_seconds
        self.cpu_seconds = max(self.cpu_seconds, self._measure(_family(self._pid)))
        return message

    def _read_line(self, seconds: float) -> bytes:
        self._channel.settimeout(_POLL_SECONDS)
        used, blocked, polled = self.cpu_seconds, 0.0, time.monotonic()
        while b"\n" not in self._unread:
            if time.monotonic() - polled >= _POLL_SECONDS:
                family, polled = _family(self._pid), time.monotonic()
                before, used = used, self._measure(family)
                if used <= before and not _wants_a_core(family):
                    blocked += _POLL_SECONDS
                if used - self.cpu_seconds > seconds or blocked > seconds + SPARE_SECONDS_BLOCKED:
                    raise TooSlow
            try:
                data = self._channel.recv(_LONGEST_MESSAGE)
            except TimeoutError:
                with self._lock:  # what it started may still hold the socket open
                    has_quit = not self._ended and not self._process.is_alive()
                if has_quit:
                    self.kill()
                continue
            if not data or len(self._unread) > _LONGEST_MESSAGE:
                raise Lost
            self._unread += data
        self.seconds_blocked += blocked
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _measure(self, family: list[psutil.Process]) -> float:
        """The CPU time so far. The system adds an ended process's time only if it is waited for."""
        total = 0.0
        for process in family:
            with suppress(psutil.Error):
                times = process.cpu_times()
                self._seconds_by_pid[process.pid] = own = times.user + times.system
                total += own + times.children_user + times.children_system
        return max(total, sum(self._seconds_by_pid.values()))

    def kill(self) -> None:
        """End it, with whatever it has started. Any thread may call this."""
        with self._lock:
            if self._ended:
                return
            self._ended = True
            if sys.platform == "win32":
                for process in _family(self._pid):
                    with suppress(psutil.Error):
                        process.kill()
            else:
                with suppress(OSError):
                    os.killpg(self._pid, signal.SIGKILL)
            self._process.kill()
            self._process.join()
            self._process.close()
            with suppress(OSError):
                self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """End it, and close its socket."""
        self.kill()
        self._channel.close()


def _family(leader: int) -> list[psutil.Process]:
    """A child's process, and those that it has started."""
    family = []
    if sys.platform == "win32":
        with suppress(psutil.Error):
            family = [psutil.Process(leader), *psutil.Process(leader).children(recursive=True)]
        return family
    for pid in psutil.pids():
        with suppress(OSError, psutil.Error):
            if pid == leader or os.getpgid(pid) == leader:
                family.append(psutil.Process(pid))
    return family


def _wants_a_core(family: list[psutil.Process]) -> bool:
    """Is any thread running, or waiting for its turn to run? Only Linux tells."""
    for process in family if sys.platform == "linux" else ():
        with suppress(psutil.Error):
            threads = (psutil.Process(thread.id) for thread in process.threads())
            if any(thread.status() == psutil.STATUS_RUNNING for thread in threads):
                return True
    return False


class WorkerPool:
    """Starts children, and has so many `workers`, which are threads, to wait on them."""

    def __init__(self, threads: ThreadPoolExecutor, workers: int, confined: bool) -> None:
        self.submit, self.workers, self._confined = threads.submit, workers, confined
        self._children: list[Child] = []
        self._lock, self._closed = threading.Lock(), False
        # A fork of a process that has loaded the words and the engine starts 50 times sooner.
        # Windows has no fork, and on a Mac it is not safe.
        self._context: Any = multiprocessing.get_context("spawn")
        if sys.platform == "linux":
            _find_room_for_a_socket()
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload(["crossword.course.classroom.preloaded"])

    def start(self, main: Callable[..., None], *arguments: object, folder: Path) -> Child:
        """Run `main(parent, *arguments)` in a new process, with `folder` as its scratch folder."""
        with self._lock:
            self.stop_if_closed()
            ours, theirs = socket.socketpair()
            with theirs:
                setup = theirs, folder.resolve(), dict(os.environ), self._confined
                process = self._context.Process(target=_run_child, args=(*setup, main, arguments))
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
def open_pool(
    workers: int | None, *, confined: bool = True, private: Iterable[Path] = ()
) -> Iterator[WorkerPool]:
    """A pool with at most one thread for each core, whose children end with the block.

    If they can't be confined, or could read one of the `private` paths, it raises an error.
    """
    from loky import cpu_count

    asked = MAX_WORKERS if workers is None else whole_number("workers", workers, 1, MAX_WORKERS)
    if confined:
        require_confinement(private)
    kept = {name: value for name, value in os.environ.items() if _KEPT_VARIABLES.fullmatch(name)}
    kept["CROSSWORD_CACHE"] = str(cache.folder().absolute())
    with ExitStack() as stack:
        threads = ThreadPoolExecutor(workers := min(asked, cpu_count()))
        # multiprocessing copies both of these into a child's memory, so hide them from it.
        stack.callback(_set_environment, dict(os.environ), sys.argv)
        _set_environment(kept | _SETTINGS, [""])
        stack.callback(threads.shutdown, cancel_futures=True)
        pool = WorkerPool(threads, workers, confined)
        stack.callback(pool.close)
        yield pool


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder for a child. Nothing that is left in it can cause an error here."""
    folder = tempfile.TemporaryDirectory(prefix="crossword-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        with suppress(RecursionError):  # from folders that are nested very deep
            folder.cleanup()


def _find_room_for_a_socket() -> None:
    """The fork server listens in a temporary folder, and a socket's path has at most 107 bytes."""
    usual = tempfile.gettempdir()
    tempfile.tempdir = usual if len(os.fsencode(usual)) < 70 else "/tmp"
    try:
        get_temp_dir()  # which multiprocessing then keeps
    finally:
        tempfile.tempdir = usual


def _set_environment(variables: dict[str, str], command_line: list[str]) -> None:
    os.environ.clear()
    os.environ.update(variables)
    sys.argv = command_line


def as_they_end(futures: list[Future[T]]) -> Iterator[T]:
    """Each result as soon as it is ready."""
    waiting = set(futures)
    while waiting:  # on Windows, a wait with no timeout can't be interrupted
        done, waiting = wait(waiting, _POLL_SECONDS, "FIRST_COMPLETED")
        yield from (future.result() for future in done)


class Parent:
    """The child's end of the socket."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel, self._requests, self._pid = channel, channel.makefile("rb"), os.getpid()

    def receive(self) -> Any:
        """The next request."""
        return pickle.load(self._requests)

    def send(self, *message: object) -> None:
        """Send plain values. A copy that the student's code has forked must not answer too."""
        if os.getpid() != self._pid:
            os._exit(0)
        self._channel.sendall(json.dumps([time.process_time(), message]).encode() + b"\n")


def _run_child(
    channel: socket.socket,
    folder: Path,
    variables: dict[str, str],
    confined: bool,
    main: Callable[..., None],
    arguments: tuple[object, ...],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)
    _end_with_parent()
    places = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(folder))
    _set_environment(variables | places | {"CROSSWORD_QUIET": "1"}, [""])
    tempfile.tempdir = str(folder)
    os.chdir(folder)
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_DATA: MOST_MEMORY, resource.RLIMIT_FSIZE: LARGEST_WRITTEN_FILE}
        for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError):  # there is a lower limit already
                resource.setrlimit(kind, (most, most))
    if confined:
        os.closerange(3, channel.fileno())  # the pipes to multiprocessing's own processes
        os.closerange(channel.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        confine(folder)
    try:
        main(Parent(channel), *arguments)
    finally:
        os._exit(0)  # without waiting for any thread that the student's code left running


def _end_with_parent() -> None:
    """Start a small process that ends this one if the parent is killed.

    A thread would not do: native code can keep it from running, and the student's could stop it.
    """
    parent = multiprocessing.parent_process()
    assert parent is not None
    if sys.platform == "win32":
        subprocess.Popen([sys.executable, "-c", _WINDOWS_GUARD, str(parent.pid), str(os.getpid())])
    else:
        os.setsid()  # a group of its own, to be timed and ended as one
        subprocess.Popen(["/bin/sh", "-c", "read line; kill -9 0"], stdin=parent.sentinel)
