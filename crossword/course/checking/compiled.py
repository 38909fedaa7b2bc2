"""The second half of a compiled answer's check, once it has passed as plain Python.

Nothing can stop machine code but the end of its process, so it runs in a process of its own.
"""

import os
import pickle
import signal
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryFile
from time import monotonic
from traceback import walk_tb
from typing import Any

import cloudpickle

import crossword
from crossword.course.checking.attempt import called, compared
from crossword.course.checking.exercise import Exercise, Function, Passed
from crossword.course.checking.judging import Failure, wrong
from crossword.course.checking.plain_numba import NOT_COMPILED, can_compile
from crossword.course.checking.refusals import explained
from crossword.course.checking.uncompiled import compiles_anything
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Watch

_Outcome = tuple[list[Any], str, str]  # the results, and then any error, or any refusal by Numba

SECONDS = 60.0  # of CPU time, for compiling and for every case
_CLOCK_MARGIN = 10  # by the clock it has this many times as long, for code that only waits
_RIGHT = "It is right as plain Python, but"
_DIFFERENCES = "Compiled, a number has at most 64 bits, and an array's type limits what it holds."
# Confined code can't list the folder that a clone's package is in, as an import by name must.
_PROGRAM = f"""
import sys
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("crossword", {crossword.__file__!a})
sys.modules["crossword"] = package = module_from_spec(spec)
spec.loader.exec_module(package)
from {__name__} import _serve
_serve()
"""


def once_compiled(exercise: Exercise, answer: Function, plain: Verdict) -> Verdict:
    """The verdict on an answer that had this one as plain Python."""
    if not exercise.compiled or plain.status != "correct":
        return plain
    if not compiles_anything(answer):
        return Verdict(plain.name, "wrong", f"{_RIGHT} it is not compiled. Put @njit above it.")
    if not can_compile():
        return replace(plain, message=f"{plain.message} {NOT_COMPILED}")
    cases = [*(case for _, case in exercise.all_cases), *exercise.compiled()]
    try:
        job = cloudpickle.dumps((answer, cases, exercise.run, SECONDS))
    except Exception as error:
        said = f"it uses something that can't go to the process which compiles it ({error})."
        return Verdict(plain.name, "wrong", f"{_RIGHT} {said}")
    if (outcome := _in_a_process(job)) is None:
        said = f"compiled it had not finished after {SECONDS:.0f} seconds. {_DIFFERENCES}"
        return Verdict(plain.name, "too slow", f"{_RIGHT} {said}")
    results, error_said, refusal = outcome
    for case, result in zip(cases, results, strict=False):
        fault = compared(exercise, result, case)
        if fault and not isinstance(fault, Passed):
            heading = f"{_RIGHT} not once it is compiled. {_DIFFERENCES}\nThe case"
            choices = next((made for made, each in exercise.all_cases if each is case), None)
            return wrong(exercise, Failure(case, fault, choices), heading)
    if refusal:
        error_said = f"Numba can't compile it.\n{explained(refusal)}"
    if error_said:
        return Verdict(plain.name, "wrong", f"{_RIGHT} {error_said}")
    return replace(plain, message=f"{plain.message} It compiles, and passes them again.")


def _in_a_process(job: bytes) -> _Outcome | None:
    """What came of the job, or None if it took too long."""
    command, deadline = [sys.executable, "-c", _PROGRAM], monotonic() + _CLOCK_MARGIN * SECONDS
    settings = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    with TemporaryFile() as file:
        file.write(job)
        file.seek(0)
        with Popen(command, env=settings, stdin=file, stdout=PIPE, stderr=PIPE) as child:
            try:
                while monotonic() < deadline and _cpu_seconds(child.pid) < SECONDS:
                    Watch.heartbeat()
                    with suppress(TimeoutExpired):
                        said, _ = child.communicate(timeout=1)
                        if sys.platform != "win32" and child.returncode == -signal.SIGPROF:
                            return None
                        crashed: _Outcome = [], "compiled it crashed Python.", ""
                        return crashed if child.returncode else pickle.loads(said)
            finally:
                child.kill()
    return None


def _cpu_seconds(pid: int) -> float:
    """With its children's, since on Windows a virtual environment's Python is only a launcher."""
    import psutil

    with suppress(psutil.Error, OSError):  # confined code can't look at another process
        process = psutil.Process(pid)
        return float(sum(sum(each.cpu_times()[:2]) for each in [process, *process.children()]))
    return 0


def _serve() -> None:
    results, said, refusal = [], "", ""
    answer, cases, run, seconds = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":  # where its parent is confined, nothing else can time it
        signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        with redirect_stdout(sys.stderr):
            for case in cases:
                results.append(called(answer, case, run))
    except Exception as error:
        if _is_a_refusal(error):
            refusal = str(error) or type(error).__name__
        else:
            said = f"compiled it raised {type(error).__name__}: {error}\nThe compiled run has "
            said += f"full-size cases too: is an array too short? {_DIFFERENCES}"
    pickle.dump((results, said, refusal), sys.stdout.buffer)


def _is_a_refusal(error: Exception) -> bool:
    """Did it come from compiling? Not all such errors are of Numba's own classes."""
    from numba.core.errors import NumbaError

    inside = (frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__))
    return isinstance(error, NumbaError) or "_compile_for_args" in inside
