"""The `crossword` command."""

import errno
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from crossword.cli.parsing import parse
from crossword.cli.terminal import complain, prepare_streams
from crossword.errors import CrosswordError, CrosswordWarning

REFUSED, INTERRUPTED, TERMINATED = 2, 130, 143


class _Terminated(KeyboardInterrupt):
    """The process was told to end. It clears up as it does after Ctrl-C."""


def _terminate(*_: object) -> None:
    raise _Terminated


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. An error is one line on stderr."""
    prepare_streams()
    try:
        with warnings.catch_warnings(), ExitStack() as stack:
            with suppress(ValueError):  # only the main thread can hear a signal
                earlier = signal.signal(signal.SIGTERM, _terminate)
                stack.callback(signal.signal, signal.SIGTERM, earlier)
            warnings.simplefilter("default", CrosswordWarning)
            warnings.showwarning = lambda message, *_, **__: complain("warning", message)
            try:
                options = parse(sys.argv[1:] if arguments is None else arguments)
            finally:
                sys.stdout.flush()  # --help prints and exits
            status: int | None = options.run(options)
            sys.stdout.flush()
            return status or 0
    except CrosswordError as error:
        complain("error", error)
        return REFUSED
    except MemoryError:
        complain("error", "there is not enough memory for this; allow more, or use a smaller list")
        return REFUSED
    except KeyboardInterrupt as stop:
        return TERMINATED if isinstance(stop, _Terminated) else INTERRUPTED
    except OSError as error:
        _drop_output()
        if not _is_closed_pipe(error):  # such as a full disk
            complain("error", error)
            return REFUSED
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Has the reader, such as `head`, had enough?"""
    # Windows calls that an invalid argument, as it does a bad file name, which it gives.
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and invalid)


def _drop_output() -> None:
    """Give up on what can't be written, or Python would try again at exit, with a traceback."""
    with suppress(OSError):
        sys.stdout.flush()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
