"""Running jobs here, on threads, in other processes or on a cluster, with the same results."""

import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from crossword.errors import CrosswordError, CrosswordWarning, whole_number

T = TypeVar("T")

MAX_WORKERS = 256
_JOBS_IN_FLIGHT = 512  # enough for a cluster, and a bound on memory however long the run
_POLL_SECONDS = 0.1  # on Windows, a wait with no timeout can't be interrupted


class Pool(NamedTuple):
    """Somewhere to run jobs. With no way to `submit` them, they run in the caller's own thread."""

    submit: Callable[[Callable[[], Any]], Future[Any]] | None
    in_flight: int = _JOBS_IN_FLIGHT
    cancels: bool = False  # the jobs left waiting, where no shutdown of ours will end them

    def start(self, job: Callable[[], T]) -> Callable[[], T]:
        """Queue one job. The function that this returns waits for its result."""
        return job if self.submit is None else partial(_result, self.submit(job))

    def run(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Each job's result, in the jobs' order."""
        if self.submit is None:
            yield from (job() for job in jobs)
            return
        waiting: deque[Future[T]] = deque()
        try:
            for job in jobs:
                waiting.append(self.submit(job))
                if len(waiting) >= self.in_flight:
                    yield _result(waiting.popleft())
            while waiting:
                yield _result(waiting.popleft())
        except Exception as error:  # Dask has an error of its own for this
            if not isinstance(error, BrokenExecutor) and type(error).__name__ != "KilledWorker":
                raise
            raise CrosswordError("a worker died: it crashed, quit or ran out of memory") from None
        finally:
            for future in waiting if self.cancels else ():
                future.cancel()


def all_cores() -> int:
    """How many workers use the whole machine."""
    return min(os.cpu_count() or 1, MAX_WORKERS)


@contextmanager
def open_pool(workers: int, executor: Any, *, compiled: bool) -> Iterator[Pool]:
    """The user's executor, or workers of our own that stop at once if the caller does.

    Kernels release the interpreter's lock, so threads will do for `compiled` jobs.
    """
    workers = whole_number("workers", workers, 1, MAX_WORKERS)
    with ExitStack() as stack:
        if isinstance(executor, ThreadPoolExecutor):
            yield Pool(executor.submit, cancels=True)
        elif executor is None and (workers == 1 or sys.platform == "emscripten"):
            yield Pool(None)  # a browser has no threads or processes
        elif executor is None and compiled:
            threads = ThreadPoolExecutor(workers)
            stack.callback(threads.shutdown, wait=False, cancel_futures=True)
            yield Pool(threads.submit, 4 * workers)
        else:
            from crossword.pickling import Sender

            ours = executor is None
            sender = Sender(_processes(stack, workers) if ours else executor, stack)
            yield Pool(sender.submit, 4 * workers if ours else _JOBS_IN_FLIGHT, cancels=not ours)


def _processes(stack: ExitStack, workers: int) -> Any:
    from multiprocessing import Pipe

    from loky import ProcessPoolExecutor

    parent_pipe, _ = map(stack.enter_context, Pipe(duplex=False))
    start = {
        "initializer": _start_worker,
        "initargs": [parent_pipe],
        "env": {"CROSSWORD_QUIET": "1"},
    }
    processes = ProcessPoolExecutor(workers, **start)
    stack.callback(processes.shutdown, kill_workers=True)
    return processes


def _result(future: Future[T]) -> T:
    while not wait([future], _POLL_SECONDS).done and not future.cancelled():
        pass
    return future.result()


def _start_worker(parent_pipe: Any) -> None:
    """Leave interrupts and warnings to the parent, which gets them too, and never outlive it."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv()  # nothing is ever sent, so this waits until the other end closes
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", CrosswordWarning)
