"""Gives way to the course's stand-in, for a file that imports Numba before it imports the course.

The engine does not take this for a compiler, because `loader.mjs` sets NUMBA_DISABLE_JIT.
"""

import sys

from crossword.course.checking.plain_numba import stand_in_if_needed

del sys.modules[__name__]
stand_in_if_needed()
