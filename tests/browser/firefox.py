"""A stock Firefox, driven by WebDriver BiDi. Playwright drives only a build of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import websocket

from tests.browser.lab import SLOW, stop


def eventually(find, timeout=SLOW):
    """The first true value that `find` returns."""
    deadline = time.monotonic() + timeout / 1000
    while not (found := find()):
        assert time.monotonic() < deadline, "Firefox did not get there"
        time.sleep(0.2)
    return found


class Page:
    """The few methods of a Playwright page that the site's helpers call."""

    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def evaluate(self, code, arg=None):
        value = f"(code => typeof code == 'function' ? code({json.dumps(arg)}) : code)({code})"
        reply = self._send(
            "script.evaluate",
            expression=f"Promise.resolve({value}).then(value => JSON.stringify(value ?? null))",
            target={"context": self._tab},
            awaitPromise=True,
            userActivation=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def wait_for_function(self, code, arg=None, timeout=SLOW):
        eventually(lambda: self.evaluate(code, arg), timeout)


@contextmanager
def firefox(top, folder):
    """A page of a new profile, whose reader lets sites keep data. Downloads go into `folder`."""
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or "firefox"
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
        "dom.storageManager.prompt.testing": True,
        "dom.storageManager.prompt.testing.allow": True,
        "network.proxy.type": 1,  # requests to other hosts go to the site's server, and fail
    }
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = urlsplit(top).hostname
        preferences[f"network.proxy.{scheme}_port"] = urlsplit(top).port
    (profile := folder / "profile").mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    browser = subprocess.Popen(command, env=os.environ | {"HOME": str(profile)})
    try:
        announcement = profile / "WebDriverBiDiServer.json"
        server = json.loads(eventually(lambda: announcement.exists() and announcement.read_text()))
        address = "ws://{ws_host}:{ws_port}/session".format(**server)
        options = {"suppress_origin": True, "http_no_proxy": ["*"]}
        with closing(websocket.create_connection(address, SLOW / 1000, **options)) as connection:
            yield Page(connection)
    finally:
        stop(browser)
