"""The script that opens and tests the course, and what each platform installs."""

import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
from itertools import chain

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

SCRIPT = ROOT / "scripts" / "course.py"
LOCK = ROOT / "requirements.lock"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Runs the script on an environment of the test's own, and gives the steps that it took."""
    main = runpy.run_path(str(SCRIPT))["main"]
    steps = []

    def run(*step, **variables):
        steps.append([*map(str, step)])
        course.variables = variables

    monkeypatch.setitem(main.__globals__, "run", run)
    monkeypatch.setitem(main.__globals__, "ROOT", tmp_path)
    monkeypatch.setitem(main.__globals__, "LOCK", tmp_path / LOCK.name)
    for file in (LOCK, ROOT / "pyproject.toml"):
        shutil.copy(file, tmp_path)

    def course(*arguments):
        steps.clear()
        monkeypatch.setattr(sys, "argv", ["course.py", "--venv", str(tmp_path), *arguments])
        main()
        return list(steps)

    return course


@pytest.mark.parametrize("file", ["pyproject.toml", LOCK.name])
def test_it_installs_once_and_again_when_the_dependencies_change(file, course, tmp_path):
    assert [step[2] for step in course("install")] == ["venv", "pip"]
    assert course.variables["PIP_CONSTRAINT"] == (tmp_path / LOCK.name).as_uri()
    assert course("install") == []
    with open(tmp_path / file, "a") as text:
        text.write("# changed\n")
    assert [step[2] for step in course("install")] == ["pip"]


def test_locking_needs_only_uv_and_passes_its_options_on(course):
    _, install, resolve = course("lock", "--upgrade")
    assert (install[-1], resolve[2], resolve[-1]) == ("uv", "uv", "--upgrade")


def test_it_uses_the_python_that_venv_makes_on_this_system(course, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    python = course("lab")[-1][0]
    prefix = subprocess.check_output([python, "-c", "import sys; print(sys.prefix)"], text=True)
    assert tmp_path.samefile(prefix.strip())


def test_options_reach_jupyterlab_and_notebooks_reach_nbval(course):
    assert course("lab", "--port", "9000")[-1][-2:] == ["--port", "9000"]
    assert course("test")[-1][-2:] == ["--nbval-current-env", "notebooks"]
    assert course("test", "a b.ipynb")[-1][-2:] == ["--nbval-current-env", "a b.ipynb"]


def test_only_the_site_installs_what_builds_it(course):
    assert "site" not in course("test")[1][-1]
    install, build = course("site", "--students")
    assert (install[-1], build[1:]) == (".[notebooks,dask,test,site]", ["-m", "book", "--students"])
    assert len(course("site")) == 1


def test_a_failed_step_ends_it_and_is_not_taken_for_an_install(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, "-S", SCRIPT, "--venv", tmp_path / "file", "test"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Error: ")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_it_leaves_ctrl_c_to_the_step_and_takes_the_step_with_it_when_ended():
    step = "import sys; print(sys.stdin.readline(), end='', flush=True); sys.stdin.read()"
    code = f"import runpy, sys; runpy.run_path(sys.argv[1])['run'](sys.executable, '-c', {step!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", code, SCRIPT], **pipes) as script:
        script.stdin.write(b"running\n")
        assert script.stdout.readline() == b"running\n"
        script.send_signal(signal.SIGINT)
        script.terminate()
        assert script.wait(60) == 143


def needed_on(requirements, system, machine, python):
    """The name and the versions of each requirement that applies there."""
    target = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    target["python_full_version"] = f"{python}.0"
    return [
        (canonicalize_name(need.name), need.specifier)
        for need in map(Requirement, requirements)
        if not need.marker or need.marker.evaluate(target)
    ]


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize("system", ["linux x86_64", "win32 AMD64", "darwin arm64", "darwin x86_64"])
def test_the_lock_fits_pyproject(system, python):
    lines = [line for line in LOCK.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    pins = {name: str(pin) for name, pin in needed_on(lines, *system.split(), python)}
    assert all(pin.startswith("==") for pin in pins.values())  # and so none is a URL or a path
    project = PROJECT["project"]
    needs = chain(project["dependencies"], *project["optional-dependencies"].values())
    for name, limits in needed_on(needs, *system.split(), python):
        assert name in pins and pins[name][2:] in limits, "run: python scripts/course.py lock"


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("linux", "x86_64", "3.15", ["0.62.1", "0.63.0"]),
        ("win32", "AMD64", "3.11", ["0.62.1", "0.63.0"]),
        ("darwin", "arm64", "3.14", ["0.62.1", "0.63.0"]),
        ("darwin", "x86_64", "3.13", ["0.62.1"]),
        ("darwin", "x86_64", "3.14", []),
        ("emscripten", "wasm32", "3.14", []),
    ],
)
def test_numba_is_asked_for_wherever_it_has_wheels(system, machine, python, allowed):
    needs = needed_on(PROJECT["project"]["dependencies"], system, machine, python)
    chosen = [limits for name, limits in needs if name == "numba"]
    assert [each for limits in chosen for each in limits.filter(["0.62.1", "0.63.0"])] == allowed
