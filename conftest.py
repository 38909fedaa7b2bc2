"""Settings for both the tests and the notebooks' kernels."""

import os
import tempfile

# A notice or a progress bar that only one run shows would fail nbval.
os.environ["CROSSWORD_QUIET"] = "1"

# A reader's own player must not change the results, so look for it where there is none.
_NOWHERE = tempfile.TemporaryDirectory()
os.environ["CROSSWORD_PLAYER"] = os.path.join(_NOWHERE.name, "my_player.py")

# Nor must their own word lists, and no test may write among their data.
os.environ["CROSSWORD_LISTS"] = os.path.join(_NOWHERE.name, "lists")
os.environ["CROSSWORD_AUTOSAVE"] = os.path.join(_NOWHERE.name, "games")
os.environ["XDG_DATA_HOME"] = os.path.join(_NOWHERE.name, "data")
