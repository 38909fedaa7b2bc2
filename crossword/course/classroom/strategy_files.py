"""Loading a strategy from a Python file. This runs the file's code."""

import os
import sys
from functools import cache
from itertools import count
from pathlib import Path
from types import ModuleType

from crossword.core.moves import MoveLike
from crossword.core.position import Position
from crossword.errors import CrosswordError, located, quoted
from crossword.files import FilePath, read_text
from crossword.game.referee import Strategy

NO_STRATEGY = "it must define a function strategy(position)"
_numbers = count()


class FileStrategy:
    """The function called `strategy` in a file. Each process that gets it runs the file itself."""

    def __init__(self, source: str, path: str) -> None:
        self.source, self.path, self.__name__ = source, path, Path(path).stem

    def load(self) -> Strategy:
        """Run the file, unless this process has already."""
        return _function_in(self.source, self.path)

    def __call__(self, position: Position) -> MoveLike:
        return self.load()(position)


def read_strategy(path: FilePath) -> FileStrategy:
    """A file's strategy, which has not been run yet."""
    if not os.path.isfile(path):
        raise CrosswordError(f"{quoted(str(path), 200)} is neither a built-in strategy nor a file")
    return FileStrategy(read_text(path), os.path.abspath(path))


def load_strategy(path: FilePath) -> Strategy:
    """A file's strategy, or a refusal if the file doesn't run."""
    strategy = read_strategy(path)
    with located(str(path)):
        strategy.load()
    return strategy


@cache
def _function_in(source: str, path: str) -> Strategy:
    module = ModuleType(f"__strategy_{next(_numbers)}__")
    module.__file__ = path
    sys.modules[module.__name__] = module  # a dataclass looks for its module there
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise CrosswordError(f"running it raised {type(error).__name__}: {error}") from None
    function: Strategy | None = vars(module).get("strategy")
    if not callable(function):
        raise CrosswordError(NO_STRATEGY)
    return function
