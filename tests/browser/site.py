"""The built site under a sub-path of a file server, in a browser that reaches nothing else."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import SLOW
from tests.support import ROOT, one_in

SUB_PATH = "/a-school/word-games/"
LESSONS = [path.stem for path in sorted(ROOT.glob("notebooks/*.ipynb"))]  # the primer too
TOOLS = ["tools/play", "tools/review", "tools/solver"]
FIGURES_ARE_DRAWN = "!document.querySelector('[data-recording]:not(:has(.cw-tool))')"


def in_turn(turn):
    """A mark for each of the two longest tests, 0 and 1, so that a commit waits for only one."""
    return pytest.mark.browser if turn in one_in(2, range(2)) else pytest.mark.exhaustive


def build_site(folder):
    subprocess.run([sys.executable, "-m", "book", folder], cwd=ROOT, check=True)
    return folder


def packed_files(site):
    """The names of the files that Python has in its site-packages."""
    [archive] = site.glob("lite/pyodide/packages-*.bin")
    with gzip.open(archive) as packed:
        return [name for name, _ in json.loads(packed.readline())]


class _UnderSubPath(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/not-found")

    def log_message(self, *_):
        pass


@contextmanager
def serving(site):
    """The address of the site's top."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_UnderSubPath, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@contextmanager
def visiting(site, dark=False, width=1150, height=1300, touch=False):
    """A blank page with an empty cache. `page.top` is the site, and `page.asked` every request."""
    with serving(site) as top, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            # Unlike a route of Playwright's, this holds for workers too, and leaves the cache on.
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
        )
        context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            has_touch=touch,
            is_mobile=touch,
        )
        context.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        page = context.new_page()
        page.top, page.asked = top, []
        context.on("request", lambda request: page.asked.append(request.url))
        yield page
        browser.close()
    allowed = (top, urljoin(top, "/api/service-worker-heartbeat"))  # which the worker answers
    assert [url for url in page.asked if urlsplit(url).netloc and not url.startswith(allowed)] == []


def run_in_browser(page, name):
    """Follow the link on a page of the book, such as "tools/play", and wait for Python."""
    page.goto(f"{page.top}{name}.html")
    page.get_by_role("link", name="Run in your browser").click()
    wait_for_python(page, name)


def address_of(top, name):
    return f"{top}lite/lab/index.html?path={name}.ipynb"


def wait_for_notebook(page, name):
    page.wait_for_function(
        """path => {
            const context = window.jupyterapp?.shell.currentWidget?.context;
            return context?.path == path && context.isReady;
        }""",
        arg=f"{name}.ipynb",
        timeout=SLOW,
    )


def wait_for_python(page, name):
    wait_for_notebook(page, name)
    status = "jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status"
    page.wait_for_function(f"{status} == 'idle'", timeout=SLOW)


def cells(page):
    """The open notebook's code cells, as they would be saved."""
    everything = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    return [cell for cell in everything if cell["cell_type"] == "code"]


def run_cells(page, *starts):
    """Run the first code cell that starts with each text, and give the last one's outputs."""
    for start in starts:
        outputs = page.evaluate(
            """async ([start, limit]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(({ model }) =>
                    model.type == 'code' && model.sharedModel.getSource().startsWith(start));
                notebook.deselectAll();
                const hung = new Promise((_, fail) => setTimeout(fail, limit, `It hung: ${start}`));
                await Promise.race([jupyterapp.commands.execute('notebook:run-cell'), hung]);
                return notebook.activeCell.model.toJSON().outputs;
            }""",
            [start, SLOW],
        )
    return outputs


def run_code(page, source):
    """Run a new cell at the end of the notebook, and give its outputs."""
    add = "source => void jupyterapp.shell.currentWidget.model.sharedModel.addCell"
    page.evaluate(add + "({cell_type: 'code', source})", source)
    return run_cells(page, source)


def text_of(outputs):
    parts = [each.get("text") or each.get("data", {}).get("text/plain") or each for each in outputs]
    return "".join("".join(part) if isinstance(part, list | str) else str(part) for part in parts)


def download(page, button="Download my work"):
    with page.expect_download() as started:
        page.get_by_text(button, exact=True).click()
    return zipfile.ZipFile(started.value.path())


def fetched_numpy(page):
    return any("/numpy-" in address for address in page.asked)
