"""What students' code can and can't do, tried only on files and sockets that these tests make."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from crossword import CrosswordError
from crossword.course.classroom import confinement, worker_pool
from crossword.course.classroom.worker_pool import Lost, TooSlow, open_pool
from crossword.files import data_path
from tests.classroom.workers import CAN_CONFINE, run_code

confines = pytest.mark.skipif(not CAN_CONFINE, reason="this system can't confine code")
BURN = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass"


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "a-secret-value")
    (folder := tmp_path / "scratch").mkdir()
    with open_pool(1, confined=CAN_CONFINE) as pool:

        def start():
            child = pool.start(run_code, folder=folder)
            assert child.receive(600) == ["ready"]
            return child

        yield start


def ask(child, code, seconds=120):
    """The name of the error that the code raises, or else its variable `answer`."""
    child.send(code)
    return child.receive(seconds)[0]


def test_ordinary_code_works_in_its_scratch_folder(start, tmp_path):
    child, folder = start(), str((tmp_path / "scratch").resolve())
    places = "answer = [os.getcwd(), os.path.expanduser('~'), tempfile.gettempdir()]"
    assert ask(child, f"import tempfile; {places}") == [folder] * 3
    files = (
        "os.mkdir('a'); open('b', 'w').write('x'); shutil.copy2('b', 'c'); os.rename('c', 'a/c')"
    )
    assert ask(child, f"import shutil; {files}; answer = open('a/c').read()") == "x"
    assert ask(child, "import numba; answer = numba.njit(lambda x: x + 1)(1)") == 2
    match = "answer = cw.match(cw.equity, cw.greedy, games=100, seed=1, workers=2).win_rate"
    assert ask(child, f"import crossword as cw; {match}") == 0.63
    assert ask(child, "import asyncio; answer = asyncio.run(asyncio.sleep(0, 3))") == 3
    python = "subprocess.check_output([sys.executable, '-c', 'import numpy; print(4)'])"
    assert ask(child, f"answer = int({python})") == 4
    shell = "from IPython import InteractiveShell as S; shell = S.instance()"
    cell = "!ls a > listed\nnames = !ls a\n%time import matplotlib.pyplot as p; p.savefig('a.png')"
    assert ask(child, f"{shell}; answer = repr(shell.run_cell({cell!r}).error_in_exec)") == "None"
    if sys.platform != "win32":
        assert ask(child, "answer = open('listed').read(), shell.user_ns['names']") == [
            "c\n",
            ["c"],
        ]


@confines
def test_files_outside_the_scratch_folder_are_out_of_reach(start, tmp_path):
    (marks := tmp_path / "marks.csv").write_text("marks")
    child, before = start(), marks.stat()
    for code in [
        "open('../marks.csv')",
        "open('../marks.csv', 'a')",
        "open('../new', 'w')",
        "os.listdir('..')",
        "os.remove('../marks.csv')",
        "os.truncate('../marks.csv', 0)",
        "os.rename('../marks.csv', 'mine')",
        "os.symlink('../marks.csv', 'link'); open('link')",
        f"open({__file__!r})",  # in the checkout, beside the package
    ]:
        assert ask(child, code) == "PermissionError", code
    assert ask(child, "os.link('../marks.csv', 'mine')") == "OSError"
    assert ask(child, "answer = os.system('cat ../marks.csv') != 0") is True
    ask(child, "os.chmod('../marks.csv', 0); os.utime('../marks.csv', (0, 0))")
    assert (marks.stat(), marks.read_text()) == (before, "marks")


@confines
def test_the_cache_can_be_read_but_not_written(tmp_path, monkeypatch):
    with open_pool(1) as pool:  # start the fork server on the real cache
        pool.start(run_code, folder=tmp_path).receive(600)
    for name in ("cache", "scratch"):
        (tmp_path / name).mkdir()
    (tmp_path / "cache/entry").write_text("x")
    monkeypatch.setenv("CROSSWORD_CACHE", str(tmp_path / "cache"))
    with open_pool(1) as pool:
        (child := pool.start(run_code, folder=tmp_path / "scratch")).receive(600)
        assert ask(child, "answer = open('../cache/entry').read()") == "x"
        assert ask(child, "open('../cache/entry', 'w')") == "PermissionError"


@confines
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, getattr(socket, "AF_UNIX", None)])
def test_there_is_no_network(family, kind, start, tmp_path):
    with socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else str(tmp_path / "s"))
        server.setblocking(False)
        if kind == socket.SOCK_STREAM:
            server.listen()
        child, how, address = start(), f"({family:d}, {kind:d})", server.getsockname()
        for made in (f"socket{how}", f"socketpair{how}[0]"):
            code = f"import socket; s = socket.{made}; s.connect({address!r}); s.send(b'x')"
            assert ask(child, code) in ("PermissionError", "OSError")
        with pytest.raises(BlockingIOError):
            server.accept() if kind == socket.SOCK_STREAM else server.recv(1)


@confines
def test_other_processes_are_out_of_reach(start):
    child, other = start(), start()
    for pid in (os.getpid(), ask(other, "answer = os.getpid()")):
        assert ask(child, f"os.kill({pid}, 0)") == "PermissionError"
        assert ask(child, f"open('/proc/{pid}/cmdline')") == "PermissionError"
    assert ask(child, "p = subprocess.Popen(['sleep', '99']); p.kill(); answer = p.wait()") == -9
    assert ask(child, "subprocess.run(['true'], start_new_session=True)") == "OSError"


def test_the_teachers_variables_are_hidden_and_then_put_back(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "a-secret-value")
    before = dict(os.environ), sys.argv
    with open_pool(1, confined=CAN_CONFINE) as pool:
        (child := pool.start(run_code, folder=tmp_path)).receive(600)
        assert "a-secret-value" not in ask(child, "answer = str(os.environ)")
        if sys.platform == "linux":
            at_start = ask(child, "answer = open('/proc/self/environ').read()")
            assert "PYTHONSAFEPATH" in at_start and "a-secret-value" not in at_start
    assert (dict(os.environ), sys.argv) == before


def test_a_system_that_cannot_confine_says_so(monkeypatch):
    monkeypatch.setattr(confinement, "_LANDLOCK_VERSION", 1000)
    with pytest.raises(CrosswordError, match=r"Linux 6\.12.*--unconfined"), open_pool(1):
        pass


@confines
def test_private_files_in_a_readable_folder_are_refused():
    refusal = pytest.raises(CrosswordError, match="which students' code can read")
    with refusal, open_pool(1, private=[data_path("marks.csv")]):
        pass


@pytest.mark.parametrize(
    "code",
    [
        BURN.format(1.05),
        "import itertools; sum(itertools.count())",
        "subprocess.run([sys.executable, '-c', 'while True: pass'])",
        "import time; time.sleep(999)",
        "parent._channel.send(b'[0, '); import time; time.sleep(999)",
    ],
)
def test_too_much_cpu_time_or_blocking_ends_a_child(code, start, monkeypatch):
    monkeypatch.setattr(worker_pool, "SPARE_SECONDS_BLOCKED", 0)
    with pytest.raises(TooSlow):
        ask(start(), code, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="it sets which core a process uses")
def test_waiting_for_a_core_does_not_count(start, monkeypatch):
    monkeypatch.setattr(worker_pool, "SPARE_SECONDS_BLOCKED", 0)
    child = start()
    pid = ask(child, "answer = os.getpid()")
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(2)]
    try:
        for each in (pid, *(rival.pid for rival in rivals)):
            os.sched_setaffinity(each, [min(os.sched_getaffinity(0))])
        for _ in range(3):  # the limit is for each message
            assert ask(child, BURN.format(0.3), 0.5) is None
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert child.cpu_seconds > 0.8


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_a_child_that_quits_is_lost_even_if_its_fork_lives(start):
    with pytest.raises(Lost) as loss:
        ask(start(), "import time; os._exit(0) if os.fork() else time.sleep(999)", 999)
    assert loss.type is Lost


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_the_time_of_a_process_that_nobody_waits_for_counts(start):
    code = f"""
import signal, time
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
for _ in range(20):
    if not (pid := os.fork()):
        exec({BURN.format(0.6)!r})
        os._exit(0)
    try: os.waitpid(pid, 0)
    except ChildProcessError: pass
"""
    with pytest.raises(TooSlow):
        ask(start(), code, 1)


def test_no_child_outlives_a_killed_parent(tmp_path):
    stuck = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)'])"
    stuck += "; open('started', 'w'); import itertools; sum(itertools.count())"
    program = f"""
from pathlib import Path
from crossword.course.classroom.worker_pool import open_pool
from tests.classroom.workers import CAN_CONFINE, run_code
with open_pool(1, confined=CAN_CONFINE) as pool:
    pool.start(run_code, folder=Path({str(tmp_path)!r})).send({stuck!r})
    input()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as parent:
        while not (tmp_path / "started").exists():
            assert parent.poll() is None
            time.sleep(0.1)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    for each in psutil.wait_procs(family, timeout=60)[1]:
        with suppress(psutil.NoSuchProcess):
            assert each.status() == psutil.STATUS_ZOMBIE
