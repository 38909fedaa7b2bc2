"""Loading a strategy from a Python file. This runs the file's code."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from types import ModuleType

from crossword.core.moves import MoveLike
from crossword.core.position import Position
from crossword.errors import CrosswordError, located, quoted
from crossword.files import read_text
from crossword.game.referee import Strategy

NO_STRATEGY = "it must define a function strategy(position)"
_numbers = count()


class FileStrategy:
    """The function called `strategy` in a file. Each process that gets it runs the file itself."""

    def __init__(self, path: str) -> None:
        self.source, self.path = read_text(path), os.path.abspath(path)
        self.__name__ = Path(path).stem

    def load(self) -> "_Script":
        """Run the file, unless this process has already."""
        return _loaded(self.source, self.path)

    def __call__(self, position: Position) -> MoveLike:
        script = self.load()
        with script.in_its_folder():
            return script.strategy(position)


def require_file(path: str) -> None:
    """Raise an error if a strategy that is not built in is not a file either."""
    if not os.path.isfile(path):
        raise CrosswordError(f"{quoted(path, 200)} is neither a built-in strategy nor a file")


def load_strategy(path: str) -> Strategy:
    """A file's strategy. Raises an error if the file doesn't run."""
    require_file(path)
    strategy = FileStrategy(path)
    with located(path):
        strategy.load()
    return strategy


class _Script:
    """A file that has been run, with the modules that it imported from its own folder."""

    strategy: Strategy

    def __init__(self, source: str, path: str) -> None:
        self._folder = os.path.dirname(path)
        self._modules: dict[str, ModuleType] = {}
        module = ModuleType(f"__strategy_{next(_numbers)}__")
        module.__file__ = path
        sys.modules[module.__name__] = module  # a dataclass looks for its module there
        try:
            with self.in_its_folder():
                exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise CrosswordError(f"running it raised {type(error).__name__}: {error}") from None
        if not callable(vars(module).get("strategy")):
            raise CrosswordError(NO_STRATEGY)
        self.strategy = module.strategy

    @contextmanager
    def in_its_folder(self) -> Iterator[None]:
        """Its modules are in `sys.modules` only in here, as two bots may each have a helper.py."""
        before, path = set(sys.modules), sys.path
        sys.modules.update(self._modules)
        sys.path = [self._folder, *path]
        try:
            with chdir(self._folder):
                yield
        finally:
            new = sys.modules.keys() - before
            own = {name for name in new if self._is_in_its_folder(sys.modules[name])}
            self._modules = {n: sys.modules.pop(n) for n in new if n.partition(".")[0] in own}
            sys.path = [each for each in sys.path if each is not self._folder]

    def _is_in_its_folder(self, module: ModuleType) -> bool:
        spec = getattr(module, "__spec__", None)
        places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
        return any(os.path.dirname(place) == self._folder for place in places)


_loaded = cache(_Script)
