"""What the process that children are forked from imports, so that each has it all at once."""

import gc
import os
import signal
from contextlib import suppress
from importlib import import_module

from crossword import engine
from crossword.arena.warm_up import compile_everything
from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.course.classroom.confinement import require_confinement
from crossword.course.classroom.worker_pool import PRELOADING
from crossword.course.exercises import all_exercises
from crossword.course.player.parts import FILE_NAME, starter
from crossword.course.player.program import Program
from crossword.errors import CrosswordError


def _preload() -> list[Lexicon]:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    os.environ["CROSSWORD_QUIET"] = "1"
    with suppress(CrosswordError):
        require_confinement()  # loads its libraries
    with suppress(ImportError):
        from IPython.core.interactiveshell import InteractiveShell as Shell

        # Otherwise `!ls` opens a terminal, which confined code may not.
        Shell.system = Shell.system_raw
    import_module("crossword.course.classroom.tournament.worker")
    import_module("crossword.course.classroom.marking.process")
    all_exercises()
    Program(starter(), FILE_NAME, [])  # which parses the starter and the finished player, once
    lexicons = [Rules.load().lexicon, Lexicon.load()]  # the exercises' cases use both
    for lexicon in lexicons:
        lexicon.next_letters("")
    if engine.is_usable():
        compile_everything()
    gc.freeze()  # or each fork's collector would touch, and so copy, all of it
    return lexicons


if os.environ.get(PRELOADING):
    _held = _preload()  # or the cases' many small lists would push them out of the cache
