"""The command's output in a file, a pipe and a Windows console."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

import crossword as cw
from crossword.cli import main, terminal
from tests.formats.records import SAMPLE

COMMAND = [sys.executable, "-m", "crossword"]
# Off Windows, this gives Python the streams that it has there.
WESTERN = os.environ | {"PYTHONIOENCODING": "cp1252"}


def test_russian_in_a_file_is_utf_8(tmp_path):
    with open(tmp_path / "out", "wb") as file:
        command = [*COMMAND, "words", "кот", "--rules", "russian"]
        subprocess.run(command, stdout=file, env=WESTERN, check=True)
    words = (tmp_path / "out").read_text(encoding="utf-8").split()
    assert "КОТ" in words
    assert words == cw.rack_words("кот", rules="russian")


def test_russian_in_a_piped_error_is_utf_8():
    done = subprocess.run([*COMMAND, "words", "Ж"], capture_output=True, env=WESTERN)
    assert done.returncode == 2
    assert "'Ж' is not a tile" in done.stderr.decode("utf-8")


def test_a_terminal_keeps_its_own_encoding(monkeypatch):
    screen = io.TextIOWrapper(io.BytesIO(), "koi8-r")
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    terminal.prepare_streams()
    print("Ж→", end="", file=sys.stderr, flush=True)
    assert screen.buffer.getvalue().decode("koi8-r") == "Ж\\u2192"


@pytest.mark.parametrize("arguments", ["words cat", "words retain??", "--help"])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run([*COMMAND, *arguments.split()], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 0), ("win32", "a?b", 2), ("linux", None, 2)]
)
def test_only_a_closed_pipe_on_windows_is_a_quiet_invalid_argument(
    platform, file, status, monkeypatch, capfd
):
    def fail(words):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr("crossword.cli.parse", fail)
    assert main([]) == status
    assert ("Invalid argument" in capfd.readouterr().err) == bool(status)


IN_A_CONSOLE = """
import ctypes, json, msvcrt, sys, colorama.ansitowin32
from crossword.cli import main

record, report, kind = sys.argv[1:]
if kind == "old":
    colorama.ansitowin32.enable_vt_processing = lambda descriptor: False
assert main(["show", record]) == 0

windows, screen = ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(1))
mode, count = ctypes.c_ulong(), ctypes.c_ulong()
text, colours = ctypes.create_unicode_buffer(8000), (ctypes.c_ushort * 8000)()
assert windows.GetConsoleMode(screen, ctypes.byref(mode))
assert windows.ReadConsoleOutputCharacterW(screen, text, 8000, 0, ctypes.byref(count))
assert windows.ReadConsoleOutputAttribute(screen, colours, 8000, 0, ctypes.byref(count))
with open(report, "w") as file:
    json.dump([mode.value, text.value, len(set(colours[: count.value]))], file)
"""
UNDERSTANDS_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="opens a Windows console")


def console_after_show(kind, folder, no_color=""):
    """A hidden console's mode, its text and its number of colours, once it has shown a game."""
    command = [sys.executable, "-c", IN_A_CONSOLE, SAMPLE, folder / "seen", kind]
    environment = os.environ | {"NO_COLOR": no_color, "TERM": ""}
    subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, env=environment, check=True)
    return json.loads((folder / "seen").read_text())


@on_windows
def test_a_windows_console_is_told_to_read_colour_codes(tmp_path):
    mode, text, _ = console_after_show("new", tmp_path)
    assert mode & UNDERSTANDS_CODES
    assert "Unfinished" in text


@on_windows
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_console_too_old_for_the_codes_never_shows_them(no_color, tmp_path):
    _, text, colours = console_after_show("old", tmp_path, no_color)
    assert "Unfinished" in text
    assert "[0m" not in text
    assert (colours == 1) == bool(no_color)
