"""A real JupyterLab on loopback, driven by Playwright.

As a script, it takes screenshots of a notebook as a new reader sees it, untrusted:

    python -m tests.browser.lab NOTEBOOK FOLDER [--dark] [--run]
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "docmanager-extension/plugin": {"autosave": False},
}
SLOW = 240_000  # milliseconds: a first run may have to compile


@contextmanager
def jupyter_lab(root, dark=False):
    """Serve `root` with settings of its own, and yield a function from a path to its address."""
    with tempfile.TemporaryDirectory() as home, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], secrets.token_hex(16)
        probe.close()
        theme = {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"}
        for name, values in {**SETTINGS, "apputils-extension/themes": theme}.items():
            path = Path(home, "settings", "@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        environment = os.environ | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "JUPYTER_CONFIG_DIR": f"{home}/config",
            "JUPYTER_DATA_DIR": f"{home}/data",
            "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
            "CROSSWORD_AUTOSAVE": f"{home}/games",
            "JUPYTER_TOKEN": token,
            "CROSSWORD_PLAYER": "",  # so it is beside the scratch copy, as a reader's would be
        }
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={port}", f"--ServerApp.root_dir={root}"]
        command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        with open(Path(home, "log"), "w") as log:
            server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            _wait_for_port(port, Path(home, "log"))
            yield lambda path: f"http://127.0.0.1:{port}/lab/tree/{path}?token={token}&reset"
        finally:
            stop(server)


def stop(server):
    """Jupyter can hang at exit, on an idle thread, if it is stopped while a page is starting."""
    server.terminate()
    with suppress(subprocess.TimeoutExpired):
        server.wait(15)
    server.kill()
    server.wait()


def _wait_for_port(port, log):
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
            return
        time.sleep(0.2)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


@contextmanager
def open_notebook(notebook, dark=False, height=1300, width=1150, sidebar=False, touch=False):
    """A page with only a scratch copy of this notebook open; `page.folder` is where it lies."""
    with (
        tempfile.TemporaryDirectory() as root,
        jupyter_lab(root, dark) as address,
        sync_playwright() as playwright,
    ):
        shutil.copy(notebook, root)
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--disable-quic", "--disable-background-networking"],
            ignore_default_args=["--hide-scrollbars"],  # they take room from a reader too
        )
        page = browser.new_page(viewport={"width": width, "height": height}, has_touch=touch)
        page.folder = Path(root)
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        page.goto(address(Path(notebook).name))
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        page.wait_for_function(  # until the file has loaded, the page has one empty cell
            "count => jupyterapp.shell.currentWidget?.content.widgets?.length == count",
            arg=len(json.loads(Path(notebook).read_bytes())["cells"]),
        )
        side = "expandLeft" if sidebar else "collapseLeft"
        page.evaluate(f"jupyterapp.restored.then(() => jupyterapp.shell.{side}())")
        yield page
        browser.close()


def run_all(page):
    """Run every cell, and wait until the last has finished."""
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status == 'idle'",
        timeout=SLOW,
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=SLOW)


def type_over(page, start, source):
    """Replace the code of the cell that starts with this text."""
    page.evaluate(
        """([start, source]) => jupyterapp.shell.currentWidget.content.widgets
            .map(cell => cell.model.sharedModel)
            .find(cell => cell.getSource().startsWith(start)).setSource(source)""",
        [start, source],
    )


def answer(page, name, source):
    """Replace the code of the cell above an exercise's check."""
    page.evaluate(
        """([check, source]) => {
            const cells = jupyterapp.shell.currentWidget.model.sharedModel.cells;
            cells[cells.findIndex(cell => cell.getSource() == check) - 1].setSource(source);
        }""",
        [f"check({name})", source],
    )


def keep_picture(element, name):
    """Save a screenshot for a person to look at, if CROSSWORD_PICTURES names a folder."""
    if folder := os.environ.get("CROSSWORD_PICTURES"):
        no_scratch_path = ".cw-folder { visibility: hidden }"
        element.screenshot(path=Path(folder, f"{name}.png"), style=no_scratch_path)


def screenshots(page, stem):
    """Save the whole notebook, one screen at a time."""
    scroller = page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer")
    page.wait_for_timeout(2500)
    top, number = 0, 1
    while top < scroller.evaluate("node => node.scrollHeight") - 80:
        scroller.evaluate("(node, top) => node.scrollTop = top", top)
        page.wait_for_timeout(400)
        scroller.screenshot(path=f"{stem}-{number:02}.png")
        print(f"{stem}-{number:02}.png")
        top, number = top + scroller.evaluate("node => node.clientHeight") - 60, number + 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--run", action="store_true", help="run it first, so widgets are live")
    options = parser.parse_args()
    with open_notebook(options.notebook, options.dark, height=1900) as page:
        if options.run:
            run_all(page)
        theme = "dark" if options.dark else "light"
        screenshots(page, options.folder / f"{options.notebook.stem}-{theme}")
