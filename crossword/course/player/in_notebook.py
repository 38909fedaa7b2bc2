"""The reader's player as a notebook sees it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, ClassVar

from crossword.course.checking.exercise import Exercise, Function
from crossword.course.checking.judging import (
    Failure,
    correct,
    first_failure,
    is_stub,
    judge_answer,
)
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Watch
from crossword.course.player.card import parts_card
from crossword.course.player.parts import FILE_NAME, parts, starter
from crossword.course.player.program import Program, swapped
from crossword.course.player.saving import save
from crossword.course.player.storage import Storage, source_in
from crossword.course.student_code.dependencies import (
    Namespace,
    saved_versions,
    versions_of,
)
from crossword.display.html import Html
from crossword.errors import CrosswordError, quoted, warn

_KEY = "__player__"
_MOST_PRINTS = 100  # in one cell


@dataclass(frozen=True)
class _Loaded:
    """The file as it last was. If it has a `problem`, the program is the starter in its place."""

    program: Program
    faults: dict[str, Verdict]
    namespace: Namespace
    problem: str


class MyPlayer:
    """The functions in `my_player.py` as they stand now, with any unsolved part borrowed."""

    # Without its history, a whole file counts as edited. The marker puts off checking all that.
    _checks_edits: ClassVar[bool] = True

    def __init__(self, storage: Storage, cells_run: list[str]) -> None:
        self._storage, self._cells_run, self._read_in_cell = storage, cells_run, 0
        self._last: tuple[bytes, _Loaded] | None = None
        self._warned_of, self._print = "", _FewPrints()
        self._passed: dict[str, Function] = {}  # the notebook's parts, by their last checks
        self._failed: dict[str, Function] = {}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._get(name)

    def __dir__(self) -> list[str]:
        return [*self._names(), "restore", "trying"]

    def trying(self, **changes: Function) -> SimpleNamespace:
        """A copy of the player with some parts swapped for these. The file is not changed."""
        _require_parts(changes)
        loaded = self._loaded()
        namespace = loaded.program.run(borrowing=loaded.faults)
        namespace.update(changes, print=self._print)
        return SimpleNamespace(**namespace)

    def restore(self, *names: str) -> None:
        """Put back from the history these parts, or else all that the file has lost."""
        _require_parts(names)
        self._last = None
        program = self._loaded().program
        for name in names or program.lost():
            if not (versions := saved_versions(name, program.history, set(parts()))):
                raise CrosswordError(f"the history has no saved version of {name}")
            print(f"{name}: {save(self._storage, name, versions, overwrite=False)}")
        self._last = None

    def __repr__(self) -> str:
        return self._card().text

    def _repr_html_(self) -> str:
        return self._card().markup

    def _card(self) -> Html:
        loaded = self._loaded()
        lost = [] if loaded.problem else loaded.program.lost()
        return parts_card(self._own_parts(), loaded.faults, loaded.problem, lost)

    def _own_parts(self) -> set[str]:
        loaded = self._loaded()
        return {name for name in parts() if loaded.program.written(name)} - loaded.faults.keys()

    def _names(self) -> list[str]:
        return [name for name in self._loaded().namespace if name[:2] != "__" and name != "print"]

    def _get(self, name: str) -> Any:
        loaded = self._loaded()
        if loaded.problem and loaded.problem != self._warned_of:
            warn(f"{loaded.problem}\nEvery part is borrowed until you fix that.")
        self._warned_of = loaded.problem
        if name not in loaded.namespace:
            raise AttributeError(f"{FILE_NAME} has nothing called {quoted(name)}")
        return loaded.namespace[name]

    def _loaded(self) -> _Loaded:
        # A cell may ask for a part many thousands of times, so read the file once in each.
        if self._last and (Watch.running or 0 < self._read_in_cell == len(self._cells_run)):
            return self._last[1]
        data, self._read_in_cell = b"", len(self._cells_run)
        self._print.left = _MOST_PRINTS
        try:
            data = self._storage.read()
            if self._last is None or self._last[0] != data:
                self._last = data, self._load(source_in(data), "")
        except CrosswordError as error:
            self._last = data, self._load(starter(), str(error))
        return self._last[1]

    def _load(self, source: str, problem: str) -> _Loaded:
        program = Program(source, str(self._storage.path), self._storage.entries())
        faults = program.faults() if self._checks_edits else {}
        namespace = program.run(borrowing=faults)
        namespace.setdefault("print", self._print)
        return _Loaded(program, faults, namespace, problem)

    def _judge(self, exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        """The verdict on an answer as it runs in the notebook.

        The player lends each part that is a stub there, or has failed, so that a mistake costs
        only its own exercise. If the answer fails, it is tried with the notebook's own parts, and
        then with none of them.
        """
        name, in_file = exercise.name, self._loaded().namespace
        notebook |= {each: Lent(self, each) for each in parts() if is_stub(notebook.get(each))}
        if isinstance(answer, Lent):
            return Verdict(name, "not tried yet", "Run the cell that has your answer first.")
        others = {
            each: Lent(self, each)
            for each in parts()
            if each != name and callable(own := notebook.get(each)) and not isinstance(own, Lent)
        }
        lent = {each: others[each] for each in others if notebook[each] is self._failed.get(each)}
        with swapped(notebook, lent):
            verdict = judge_answer(exercise, answer)
        if verdict.status not in ("wrong", "not yours yet"):
            return verdict
        passed = self._passed | ({name: answer} if name in parts() else {})
        mixes = [(passed, lent), *[(passed, {})] * bool(lent), *[({}, others)] * (others != lent)]
        for for_the_file, for_the_notebook in mixes:
            with swapped(in_file, for_the_file), swapped(notebook, for_the_notebook):
                outcome = first_failure(exercise, answer)
            if not isinstance(outcome, Failure):
                if for_the_notebook is others:
                    suspects = ", ".join(each for each in others if each not in lent)
                    outcome += f"\nBut it fails with this notebook's own parts. Check: {suspects}."
                return correct(name, outcome)
        return verdict

    def _note(self, verdict: Verdict, answer: Function) -> None:
        """Remember how one of the notebook's parts did in its check."""
        if verdict.name in parts() and verdict.status != "not tried yet":
            self._failed.pop(verdict.name, None)
            (self._passed if verdict.status == "correct" else self._failed)[verdict.name] = answer

    def _keep(self, verdict: Verdict, notebook: Namespace, *, overwrite: bool) -> Verdict:
        """Save a part if it is correct. Returns the verdict, with what the file now has."""
        name, loaded = verdict.name, self._loaded()
        if verdict.status == "correct":
            versions = versions_of(name, notebook, set(parts()))
            note, self._last = save(self._storage, name, versions, overwrite=overwrite), None
            return replace(verdict, note=note)
        if (written := loaded.program.written(name)) and name not in loaded.faults:
            note = f"{FILE_NAME} still has your earlier {name}, and the lesson runs that."
            return replace(verdict, note=note, saved=written.text)
        note = loaded.problem or "Until it passes, the lesson borrows this part from the package."
        return replace(verdict, note=note)


class Lent:
    """A function of the player under its own name in a notebook. It is never out of date."""

    def __init__(self, player: MyPlayer, name: str) -> None:
        self._player, self.__name__ = player, name
        self.__doc__ = player._loaded().namespace[name].__doc__

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._player._get(self.__name__)(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._player._get(self.__name__), name)

    def __repr__(self) -> str:
        return f"<{self.__name__} from {FILE_NAME}>"


def open_player(notebook: Namespace) -> MyPlayer:
    """Your player, for a notebook that passes its `globals()`.

    The notebook can then call each part by its own name, and `check` saves each part that passes.

    >>> my_player = open_player(globals())
    >>> my_player.take("CAT", "A")
    'CT'
    """
    player = MyPlayer(Storage.here(), notebook.get("_ih", []))
    namespace = player._loaded().namespace
    for name in player._names():
        if name not in notebook or isinstance(notebook[name], Lent):
            value = namespace[name]
            is_own = getattr(value, "__globals__", None) is namespace
            notebook[name] = Lent(player, name) if is_own or name in parts() else value
    notebook["my_player"] = notebook[_KEY] = player
    return player


def player_of(notebook: Namespace) -> MyPlayer | None:
    """The player that a notebook has opened, even if `import my_player` has taken its name."""
    return notebook.get(_KEY)


def _require_parts(names: Collection[str]) -> None:
    if unknown := [name for name in names if name not in parts()]:
        raise CrosswordError(f"the player has no part called {quoted(unknown[0])}")


class _FewPrints:
    """A `print` that stops after a while. A part may run a million times, and freeze the page."""

    left = _MOST_PRINTS

    def __call__(self, *values: object, **options: Any) -> None:
        self.left -= 1
        if self.left >= 0:
            print(*values, **options)
        elif self.left == -1:
            print(f"… and so on. Take the print out of {FILE_NAME}, or out of your answer.")
