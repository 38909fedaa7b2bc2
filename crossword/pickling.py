"""Sending jobs to other processes, so that a word list travels only once to each of them.

A job is pickled here, with each long string of bytes left out as a *blob*. Dask is handed a
blob once, and delivers it. For other executors it is put in a file that each worker reads once.
If their workers can't see our files, it has to go with every job.
"""

import io
import os
import pickle
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle  # unlike pickle, it can send a lambda or a function from a notebook cell

from crossword.errors import CrosswordError

_SMALLEST_BLOB = 20_000


class Sender:
    """Submits jobs to one executor or Dask client. Its files last as long as the `stack`."""

    def __init__(self, executor: Any, stack: ExitStack) -> None:
        self._client = executor if hasattr(executor, "get_executor") else None
        self._executor = executor if self._client is None else executor.get_executor(pure=False)
        if not isinstance(self._executor, Executor):
            kinds = "a concurrent.futures executor or a Dask client"
            raise CrosswordError(f"executor must be {kinds}, not {type(executor).__name__}")
        self._stack, self._addresses = stack, dict[bytes, Any]()

    def submit(self, job: Callable[[], Any]) -> Any:
        """Start a job, and return its future."""
        pickler = _BlobPickler(file := io.BytesIO())
        try:
            pickler.dump(job)
        except Exception as error:
            raise CrosswordError(
                f"a strategy can't be sent to another process ({error}); use workers=1"
            ) from None
        for blob in pickler.blobs.keys() - self._addresses.keys():
            self._addresses[blob] = self._share(blob)
        addresses = map(self._addresses.get, pickler.blobs)
        return self._executor.submit(_run, file.getvalue(), *addresses)

    def _share(self, blob: bytes) -> Any:
        if self._client is not None:
            return self._client.submit(bytes, blob, pure=False)
        path = Path(self._stack.enter_context(TemporaryDirectory()), "blob")
        path.write_bytes(blob)
        return path if self._executor.submit(os.access, path, os.R_OK).result() else blob


class _BlobPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.blobs: dict[bytes, int] = {}

    def persistent_id(self, thing: object) -> int | None:
        if type(thing) is bytes and len(thing) >= _SMALLEST_BLOB:
            return self.blobs.setdefault(thing, len(self.blobs))
        return None


def _run(pickled: bytes, *addresses: bytes | Path) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> bytes:
            address = addresses[number]
            return _read(address) if isinstance(address, Path) else address

    return Unpickler(io.BytesIO(pickled)).load()()


_read = lru_cache(maxsize=4)(Path.read_bytes)
