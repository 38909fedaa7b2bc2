"""The reader's player as a notebook sees it."""

import inspect
import os
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache, partial
from operator import getitem
from types import SimpleNamespace
from typing import Any, ClassVar

from crossword.course.checking.exercise import DOORS, Exercise, Function
from crossword.course.checking.judging import (
    Failure,
    correct,
    first_failure,
    is_stub,
    judge_answer,
)
from crossword.course.checking.verdict import Verdict
from crossword.course.checking.watch import Watch
from crossword.course.exercises import LAST_LESSON
from crossword.course.player.card import parts_card
from crossword.course.player.exam import examine, take_exam
from crossword.course.player.exam_card import ExamCard
from crossword.course.player.later_code import given_at, version_of
from crossword.course.player.loading import Loaded, about_reshaped, load
from crossword.course.player.parts import FILE_NAME, PLAIN_PLAYER, parts, starter
from crossword.course.player.program import Program, swapped
from crossword.course.player.saving import save
from crossword.course.player.storage import HISTORY_NAME, PASSED, REPLACED, Storage, source_in
from crossword.course.student_code.dependencies import (
    Namespace,
    saved_versions,
    versions_of,
)
from crossword.course.student_code.statements import last_binding
from crossword.display.html import Html
from crossword.errors import CrosswordError, quoted, warn, whole_number

_KEY = "__player__"
_MOST_PRINTS = 100  # in one cell


class MyPlayer:
    """The functions in `my_player.py` as they stand now, with any unsolved part borrowed."""

    # Without its history, a whole file counts as edited. The marker puts off checking all that.
    _checks_edits: ClassVar[bool] = True

    def __init__(self, storage: Storage, cells_run: list[str], lesson: int) -> None:
        self._lesson, self._parts = lesson, parts(lesson)
        self._storage, self._cells_run, self._read_in_cell = storage, cells_run, 0
        self._last: tuple[bytes, Loaded] | None = None
        self._warned_of, self._print = "", _FewPrints()
        self._passed: dict[str, Function] = {}  # the notebook's parts, by their last checks
        self._failed: dict[str, Function] = {}
        self._examined: tuple[Loaded, ExamCard] | None = None
        self._told: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if self._lesson > PLAIN_PLAYER and not Watch.running:
            self._tell_if_ours(name)
        return self._get(name)

    def __dir__(self) -> list[str]:
        return [*self._names(), "exam", "restore", "trying", "undo"]

    def exam(self, *, games: int = 0) -> ExamCard:
        """The card of how right, how fast and how strong the player is, and how that has moved.

        With `games`, it plays that many against each of three opponents, and remembers them.
        """
        loaded = self._loaded()
        if loaded.problem:
            return ExamCard([], loaded.problem)
        namespace, borrowed = loaded.as_written()
        namespace.setdefault("print", self._print)
        card = take_exam(
            loaded.program, namespace, borrowed, self._lesson, stored=loaded.stored, games=games
        )
        self._examined = loaded, card
        if card.passed and self._lesson > PLAIN_PLAYER and self._storage.path.exists():
            try:
                self._storage.remember(PASSED, loaded.stored.source)
            except CrosswordError as error:
                warn(f"{error}, so undo can't come back to this version.")
        return card

    def undo(self) -> None:
        """Put the file back as it last passed the exam. What it has now goes to the history."""
        if not (passed := self._storage.entries(PASSED)):
            raise CrosswordError(
                f"the history has no {FILE_NAME} that passed the exam. "
                f'To put back one part as a check saved it, run my_player.restore("take")'
            )
        data = self._storage.read()
        try:
            now = source_in(data)
        except CrosswordError:
            now = data.decode("utf-8", "backslashreplace")
        if now.strip() == passed[-1] and self._storage.path.exists():
            print(f"{FILE_NAME} is already as it last passed the exam.")
            return
        self._storage.remember(REPLACED, now)
        if not self._storage.write(f"{passed[-1]}\n", instead_of=data):
            raise CrosswordError(f"{FILE_NAME} was saved just now by something else: try again")
        self._last = None
        print(f"{FILE_NAME} is as it last passed the exam. Your edits since are in {HISTORY_NAME}.")
        print("If the file is open, choose File → Reload Python File from Disk.")

    def trying(self, **changes: Function) -> SimpleNamespace:
        """A copy of the player with some functions swapped for these. The file is not changed.

        The copy has an `exam()` of its own, whose result is not kept.
        """
        loaded = self._loaded()
        self._require_parts(changes.keys() - loaded.program.functions())
        for name in changes if self._lesson > PLAIN_PLAYER else ():
            self._tell_if_ours(name)
        namespace = loaded.run(changed=changes)
        namespace.update(changes, print=self._print)
        return SimpleNamespace(**namespace | {"exam": partial(self._exam_of_a_copy, changes)})

    def _exam_of_a_copy(self, changes: dict[str, Function]) -> ExamCard:
        loaded, note = self._loaded(), "This was a copy: your file is not changed."
        if unused := sorted(
            changes.keys() - (loaded.program.reached_from(DOORS) - loaded.reshaped)
        ):
            loaded = self._load(starter(), "")
            note = (
                f"Your doors no longer call {unused[0]} as the lessons set it, so this was a copy "
                f"of the package's player. If you renamed it, give trying the new name."
            )
        namespace = loaded.run(changed=changes)
        for names in (namespace, getattr(namespace["top_move"], "__globals__", {})):
            names.update(changes, print=self._print)  # a reshaped player's doors have their own
        return replace(examine(namespace, self._lesson), problem=note)

    def restore(self, *names: str) -> None:
        """Put back from the history these parts, or else all that the file has lost."""
        self._require_parts(names)
        self._last = None
        program = self._loaded().program
        given = {*program.parts, *given_at(program.lesson)}
        for name in names or program.lost():
            if not (versions := saved_versions(name, program.history, given)):
                raise CrosswordError(f"the history has no saved version of {name}")
            lesson = version_of(last_binding(program.saved, name))
            part = parts(lesson).get(name) or program.parts[name]
            print(f"{name}: {save(self._storage, part, versions, overwrite=False)}")
        self._last = None

    def __repr__(self) -> str:
        return self._card().text

    def _repr_html_(self) -> str:
        return self._card().markup

    def _card(self) -> Html:
        return parts_card(self._loaded())

    def _own_parts(self) -> set[str]:
        return self._loaded().own_parts()

    def _require_parts(self, names: Collection[str]) -> None:
        if unknown := [name for name in names if name not in self._loaded().program.parts]:
            raise CrosswordError(f"the player has no part called {quoted(unknown[0])}")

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

    def _tell_if_ours(self, name: str) -> None:
        """A cell that names a part which the reader has reshaped must not seem to test theirs."""
        loaded = self._loaded()
        if name in self._told or name not in parts() or name in DOORS:
            return
        self._told.add(name)
        if name in loaded.program.dropped():
            print(
                f"{FILE_NAME} no longer has {name}, so this lesson's cells run the package's. "
                f"If you renamed it, put the new name in the cell."
            )
        elif name in loaded.borrowing and loaded.reshaped:
            print(f"This lesson's cells run the package's {name}. {about_reshaped(loaded)}")
        elif wrong := sorted(loaded.faults.keys() & loaded.program.reached_from([name])):
            print(f"Your edit of {wrong[0]} fails its check, so {name} runs with the package's.")

    def _loaded(self) -> Loaded:
        # A cell may ask for a part many thousands of times, so read the file once in each.
        if self._last and (Watch.running or 0 < self._read_in_cell == len(self._cells_run)):
            return self._last[1]
        data, self._read_in_cell = b"", len(self._cells_run)
        self._print.left, self._told = _MOST_PRINTS, set()
        try:
            data = self._storage.read()
            if self._last is None or self._last[0] != data:
                self._last = data, self._load(source_in(data), "")
        except CrosswordError as error:
            self._last = data, self._load(starter(), str(error))
        return self._last[1]

    def _load(self, source: str, problem: str) -> Loaded:
        program = Program(source, str(self._storage.path), self._storage.entries())
        loaded = load(program, self._lesson, problem, check_edits=self._checks_edits)
        loaded.namespace.setdefault("print", self._print)
        return loaded

    def _lending(self, name: str, notebook: Namespace) -> AbstractContextManager[None]:
        """While one part is checked, lend each other that has failed in the notebook."""
        failed = (each for each, own in self._failed.items() if notebook.get(each) is own)
        return swapped(notebook, {each: Lent(self, each) for each in failed if each != name})

    def _judge(self, exercise: Exercise, answer: Function, notebook: Namespace) -> Verdict:
        """The verdict on an answer as it runs in the notebook.

        The player lends each part that is a stub there, or has failed, so that a mistake costs
        only its own exercise. If the answer fails, it is tried with the notebook's own parts, and
        then with none of them.
        """
        name, in_file = exercise.name, self._loaded().namespace
        notebook |= {each: Lent(self, each) for each in self._parts if is_stub(notebook.get(each))}
        if isinstance(answer, Lent):
            return Verdict(name, "not tried yet", "Run the cell that has your answer first.")
        others = {
            each: Lent(self, each)
            for each in self._parts
            if each != name and callable(own := notebook.get(each)) and not isinstance(own, Lent)
        }
        lent = {each: others[each] for each in others if notebook[each] is self._failed.get(each)}
        with swapped(notebook, lent):
            verdict = judge_answer(exercise, answer)
        if verdict.status not in ("wrong", "not yours yet"):
            return verdict
        passed = self._passed | ({name: answer} if name in self._parts else {})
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
        if verdict.name in self._parts and verdict.status != "not tried yet":
            self._failed.pop(verdict.name, None)
            (self._passed if verdict.status == "correct" else self._failed)[verdict.name] = answer

    def _keep(self, verdict: Verdict, notebook: Namespace, *, overwrite: bool) -> Verdict:
        """Save a part if it is correct. Returns the verdict, with what the file now has."""
        name, loaded = verdict.name, self._loaded()
        if verdict.status == "correct":
            versions = versions_of(name, notebook, {*self._parts, *given_at(self._lesson)})
            note = save(self._storage, self._parts[name], versions, overwrite=overwrite)
            self._last = None
            if (
                loaded.reshaped
                and note.startswith("It is not saved")
                and self._lesson > PLAIN_PLAYER
            ):
                note += f"\n{about_reshaped(loaded)}"
            return replace(verdict, note=note)
        if loaded.reshaped and verdict.status == "wrong":
            verdict = replace(verdict, message=f"{verdict.message}\n{about_reshaped(loaded)}")
        if (written := loaded.program.written(name)) and name not in loaded.borrowing:
            note = f"{FILE_NAME} still has your earlier {name}, and the lesson runs that."
            return replace(verdict, note=note, saved=written.text)
        if name in loaded.program.dropped():
            note = f"{FILE_NAME} has outgrown {name}, and stays as it is. The lesson runs ours."
            return replace(verdict, note=note)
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
        if name.startswith("_") and name != "_numba_type_":  # by which compiled code can call it
            raise AttributeError(name)
        return getattr(self._player._get(self.__name__), name)

    def __reduce__(self) -> tuple[Any, ...]:
        return getitem, ([self._player._get(self.__name__)], 0)

    def __repr__(self) -> str:
        return f"<{self.__name__} from {FILE_NAME}>"


def open_player(notebook: Namespace, *, lesson: int = PLAIN_PLAYER) -> MyPlayer:
    """Your player, for a notebook that passes its `globals()`.

    The notebook can then call each part by its own name, and `check` saves each part that passes.
    From `lesson` 7 on, the player also has the parts and the given code of the lessons up to that.

    >>> my_player = open_player(globals())
    >>> my_player.take("CAT", "A")
    'CT'
    """
    player = MyPlayer(Storage.here(), notebook.get("_ih", []), _a_lesson(lesson))
    namespace = player._loaded().namespace
    for name in player._names():
        if name not in notebook or isinstance(notebook[name], Lent):
            value = namespace[name]
            is_lent = name in player._parts or _is_the_files_function(value)
            notebook[name] = Lent(player, name) if is_lent else value
    notebook["my_player"] = notebook[_KEY] = player
    return player


def require_player(player: object) -> MyPlayer:
    """The player itself, or an error if `import my_player` or anything else has taken its name."""
    if not isinstance(player, MyPlayer):
        raise CrosswordError("this needs your player: run the cell with open_player again")
    return player


def player_of(notebook: Namespace) -> MyPlayer | None:
    """The player that a notebook has opened, even if `import my_player` has taken its name."""
    return notebook.get(_KEY)


@cache
def our_player(lesson: int) -> SimpleNamespace:
    """The package's own player as it is at the end of a lesson, to compare yours with.

    >>> our_player(5).take("CAT", "A")
    'CT'
    """
    program = Program(starter(), os.path.join(os.devnull, FILE_NAME), [])
    return SimpleNamespace(**load(program, _a_lesson(lesson), "", check_edits=False).namespace)


def _a_lesson(lesson: int) -> int:
    return max(whole_number("lesson", lesson, 0, LAST_LESSON), PLAIN_PLAYER)


def _is_the_files_function(value: Any) -> bool:
    inner = inspect.unwrap(value) if callable(value) else value
    return inspect.isfunction(inner) and inner.__globals__.get("__name__") == "my_player"


class _FewPrints:
    """A `print` that stops after a while. A part may run a million times, and freeze the page."""

    left = _MOST_PRINTS

    def __call__(self, *values: object, **options: Any) -> None:
        self.left -= 1
        if self.left >= 0:
            print(*values, **options)
        elif self.left == -1:
            print(f"… and so on. Take the print out of {FILE_NAME}, or out of your answer.")
