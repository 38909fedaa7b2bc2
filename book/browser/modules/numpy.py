"""Fetches NumPy when something first imports it, so that nobody else waits for it.

Pyodide's own loader can't be used, since an import can't wait for a promise. Once NumPy's folder
is beside this file, Python finds that first.
"""

import sys
from importlib import import_module, invalidate_caches
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pyodide_js
from js import XMLHttpRequest
from pyodide.ffi import JsException


def _wheel() -> ZipFile:
    request = XMLHttpRequest.new()
    address = pyodide_js.lockfileBaseUrl + pyodide_js.lockfile.packages.numpy.file_name
    request.open("GET", address, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
        return ZipFile(BytesIO(request.response.to_bytes()))
    except (JsException, BadZipFile):  # no answer, or a page that says why not
        advice = "check your connection, and then reload the page"
        raise ImportError(f"NumPy could not be downloaded from the site: {advice}") from None


_wheel().extractall(Path(__file__).parent)
del sys.modules[__name__]
invalidate_caches()
import_module(__name__)
