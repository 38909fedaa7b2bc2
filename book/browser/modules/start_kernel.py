"""Imports JupyterLite's kernel, more quickly than JupyterLite would."""

import sys
from importlib import import_module
from unittest.mock import Mock  # which piplite imports anyway

# IPython imports its whole terminal program for the sake of `embed`. A browser has no terminal.
sys.modules["IPython.terminal.embed"] = Mock()
import_module("piplite")
import_module("pyodide_kernel")
del sys.modules["IPython.terminal.embed"]

# Each look at the reader's folder is a round trip to the page. So the kernel is imported before
# that folder is there, and from now on an import looks in it last.
sys.path[:] = [*filter(None, sys.path), ""]
