"""A screen is one state that never changes. Each action gives a new one.

Slow work is not done in an action. A screen says which tasks it wants, the tool runs them, and a
result is taken in only if its task is still wanted. So no result can outlive its position.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, Literal, NamedTuple, Self, TypeVar

from crossword.errors import CrosswordError, collect_warnings
from crossword.notices import silence
from crossword.widgets.shell.nodes import Action

Tone = Literal["plain", "good", "warning", "bad"]
Method = TypeVar("Method", bound=Callable[..., Any])


class Notice(NamedTuple):
    """Something to tell the user, until they next act."""

    text: str
    tone: Tone = "plain"


class Question(NamedTuple):
    """A question that the user must answer first. Any action but the `answer` means no."""

    text: str
    yes: str
    answer: Action


class Task(NamedTuple):
    """Slow work. `then(screen, result)` takes in the result of `work(*arguments)`."""

    doing: str  # what to show meanwhile
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    then: Callable[[Any, Any], "Screen"]
    quick: bool = False  # is it usually done before a person could notice?

    def run(self) -> "Outcome":
        """Do the work, on any thread."""
        with collect_warnings() as warnings, silence():
            try:
                return Outcome(self, self.work(*self.arguments), warnings=tuple(warnings))
            except CrosswordError as error:
                return Outcome(self, failure=str(error))
            except (Exception, SystemExit, KeyboardInterrupt) as error:  # from a reader's strategy
                return Outcome(self, failure=f"{type(error).__name__}: {error}")


class Outcome(NamedTuple):
    """How a task ended."""

    task: Task
    result: Any = None
    failure: str = ""
    warnings: tuple[str, ...] = ()


def action(method: Method) -> Method:
    """Mark a method as one that the browser may call."""
    vars(method)["is_action"] = True
    return method


@dataclass(frozen=True, kw_only=True)
class Screen:
    """What every tool's state has."""

    notice: Notice | None = None
    question: Question | None = None
    tab: str = ""
    job: Task | None = None  # the task that the user last asked for
    failures: tuple[Outcome, ...] = ()  # of tasks that are still wanted, so that none runs for ever
    above: "Screen | None" = None  # a screen that was opened from this one, and hides it
    back_label: str = ""  # on such a screen, the label of the button that closes it

    def wanted(self) -> list[Task]:
        """The tasks whose results this state is waiting for."""
        return []

    def tasks(self) -> list[Task]:
        """What should be running now."""
        if self.above:
            return self.above.tasks()
        return [*filter(None, [self.job]), *(() if self.failure else self.wanted())]

    @property
    def failure(self) -> str:
        """Why a task that this state wants has failed, if one has."""
        return next((each.failure for each in self.failures if each.task in self.wanted()), "")

    def acted(self, name: str, *arguments: Any) -> Self:
        """The state after an action. One that is refused changes nothing but the notice."""
        if self.above:
            closing = name == "close" and not self.above.above
            return replace(self, above=None if closing else self.above.acted(name, *arguments))
        if not self._takes(name, arguments):
            return self  # it was meant for a screen that has since been closed or covered
        calm = replace(self, notice=None, question=None)
        return calm._guarded(lambda: getattr(calm, name)(*arguments))

    def finished(self, outcome: Outcome) -> Self:
        """The state after a task has ended."""
        task = outcome.task
        if self.above:
            return replace(self, above=self.above.finished(outcome))
        if task not in self.tasks():
            return self
        if outcome.failure and task != self.job:
            return replace(self, failures=(outcome,))
        done = replace(self, job=None) if task == self.job else self
        if outcome.failure:
            return done.saying(outcome.failure, "bad")
        return done._guarded(lambda: task.then(done, outcome.result))._with_warnings(
            outcome.warnings
        )

    def saying(self, text: str, tone: Tone = "plain") -> Self:
        """The same state with a notice."""
        return replace(self, notice=Notice(text, tone))

    def saying_on_top(self, text: str, tone: Tone) -> Self:
        """The same state with a notice on whichever screen is in sight."""
        if self.above:
            return replace(self, above=self.above.saying_on_top(text, tone))
        return replace(self, question=None).saying(text, tone)

    def asking(self, text: str, yes: str, answer: Action) -> Self:
        """The same state with a question."""
        return replace(self, question=Question(text, yes, answer))

    @action
    def choose_tab(self, tab: str) -> Self:
        """Show another tab."""
        return replace(self, tab=tab)

    @action
    def dismiss(self) -> Self:
        """Clear the notice and the question, as every action does, and change nothing else."""
        return self

    @action
    def close(self) -> Self:
        """Go back to the screen beneath. The lowest has none, and stays."""
        return self

    def _takes(self, name: str, arguments: tuple[Any, ...]) -> bool:
        """Is this one of its actions? Another screen's may have the same name."""
        method = getattr(type(self), name, None)
        if method is None or not getattr(method, "is_action", False):
            return False
        with suppress(TypeError):
            return bool(signature(method).bind(self, *arguments))
        return False

    def _guarded(self, change: Callable[[], Any]) -> Self:
        with collect_warnings() as warnings:
            try:
                changed: Self = change()
            except CrosswordError as error:
                return self.saying(str(error), "bad")
        if changed.failures and not changed.failure:
            changed = replace(changed, failures=())
        return changed._with_warnings(tuple(warnings))

    def _with_warnings(self, warnings: tuple[str, ...]) -> Self:
        if not warnings:
            return self
        said = [self.notice.text] if self.notice else []
        return self.saying(" ".join(map(sentence, dict.fromkeys([*said, *warnings]))), "warning")


def sentence(text: str) -> str:
    """A message with a capital and a full stop. A file's name at its start is left as it is."""
    first = text.partition(" ")[0]
    text = text[:1].upper() + text[1:] if first.replace("'", "").isalpha() else text
    return text if text.endswith((".", "?", "…")) or not text else f"{text}."
