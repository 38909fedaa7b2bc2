"""Saving a correct part in the reader's file, in such a way that nothing of theirs is lost.

Each save is verified: the new file is run afresh, and the part must pass its check there.
"""

from collections.abc import Iterable
from dataclasses import replace

from crossword.course.checking.exercise import DOORS, FIRST_LATER_LESSON, Exercise, Function
from crossword.course.checking.judging import Failure, first_failure
from crossword.course.player.later_code import version_of, with_version
from crossword.course.player.merging import Merge, merged
from crossword.course.player.parts import FILE_NAME, PLAIN_PLAYER, needs, starter
from crossword.course.player.program import Program
from crossword.course.player.storage import (
    HISTORY_NAME,
    NOT_SAVED,
    REPLACED,
    SAVED,
    Storage,
    source_in,
)
from crossword.course.student_code.statements import Statement, bound_by, joined, read_by
from crossword.errors import CrosswordError

_WHOLE_SEARCH = "find_plays"  # it calls most parts, some of them at one remove
_ONLY_IN_NOTEBOOKS = {"get_ipython", "display"}
_ADVICE = (
    "Put all that it needs in one cell, with each value made from its start, and check it again."
)


class _FailsThere(CrosswordError):
    """This version of the answer's code does not work in the file. Another version may."""


def save(
    storage: Storage, part: Exercise, versions: Iterable[list[Statement]], *, overwrite: bool
) -> str:
    """Save the first of these versions of a part that works in the file. Says what happened."""
    name, tried = part.name, dict[str, CrosswordError]()
    for code in versions:
        if part.label != name:
            code = [with_version(e, part.lesson) if name in e.binds else e for e in code]
        if name not in bound_by(code) or joined(code) in tried:
            continue
        try:
            while (note := _try_to_save(storage, part, code, overwrite)) is None:
                pass  # another notebook saved in the meantime, so start from what it wrote
            return note
        except CrosswordError as error:
            tried[joined(code)] = error
            if not isinstance(error, _FailsThere):
                break
    if not tried:
        return "It is not saved, because its code is in no cell. Define it in one, and run that."
    note = f"It is not saved, because {_main_reason(list(tried.values()))}"
    try:
        storage.remember(NOT_SAVED, next(iter(tried)))
    except CrosswordError:
        return note
    return f"{note}\nA copy of your answer is in {HISTORY_NAME}."


def _main_reason(errors: list[CrosswordError]) -> CrosswordError:
    return errors[0] if isinstance(errors[-1], _FailsThere) else errors[-1]


def _try_to_save(
    storage: Storage, part: Exercise, code: list[Statement], overwrite: bool
) -> str | None:
    name, data = part.name, storage.read()
    stored = Program(source_in(data), str(storage.path), storage.entries())
    if not overwrite:
        _refuse_a_step_back(stored, part)
    old = stored.grown(part.lesson, also=[name])
    broken = old.faults().keys() - {name}
    old.run()  # a file that doesn't run is no fault of this answer
    merge = merged(old, name, code)
    edited = [each for each in merge.replaced if old.is_edited(each)]
    if edited and not overwrite:
        names = " and ".join(sorted(bound_by(edited) or {name}))
        raise CrosswordError(
            f"{FILE_NAME} has your own edit of {names}, which stays as it is. "
            f"To put this notebook's version in its place, run check({name}, replace=True)."
        )
    _verify(old, merge, part, broken)
    if merge.source == stored.source:
        if name in old.lost() or any(map(old.is_edited, merge.code)):
            storage.remember(SAVED, joined(merge.code))
        return f"It is in {FILE_NAME} already."
    storage.remember(REPLACED, joined(edited))
    if not storage.write(merge.source, instead_of=data):
        return None
    for entry in old.history[len(stored.history) :]:
        storage.remember(SAVED, entry)
    storage.remember(SAVED, joined(merge.code))
    helpers = [each for line in merge.code if not line.is_import for each in sorted(line.made)]
    helpers = [each for each in dict.fromkeys(helpers) if each != name]
    was_saved = any(each.text not in starter() for each in merge.replaced)
    notes = [f"Saved in {FILE_NAME}" + (f", with {', '.join(helpers)}." if helpers else ".")]
    notes += [f"The name {a} is taken there, so yours is {b}." for a, b in merge.renamed.items()]
    notes += [
        f"The course needs the name {a}, so yours is now {b}." for a, b in old.renamed.items()
    ]
    notes += [
        f"It calls {each}, which you had taken out of the file, so that is borrowed again. "
        f"If you renamed it, use the new name, check again, and delete the borrowing line."
        for each in sorted(stored.dropped() & read_by(merge.code) - {name})
    ]
    notes += [f"The version that it replaces is in {HISTORY_NAME}."] if was_saved else []
    return " ".join(notes)


def _refuse_a_step_back(program: Program, part: Exercise) -> None:
    """Running an earlier lesson again must not undo a later one."""
    anyway = f"To save it anyway, run check({part.name}, replace=True)."
    if (later := version_of(program.written(part.name))) > part.lesson:
        raise CrosswordError(
            f"{FILE_NAME} has your later {part.name}, from lesson {later}. {anyway}"
        )
    is_behind = part.lesson < program.lesson or part.lesson == PLAIN_PLAYER
    if is_behind and part.name in program.dropped():
        raise CrosswordError(f"{FILE_NAME} has outgrown {part.name}, and never calls it. {anyway}")


def _verify(old: Program, merge: Merge, part: Exercise, broken: set[str]) -> None:
    """Refuse a file in which the part would fail, or would make another part fail."""
    name = part.name
    if lacking := (read_by(merge.code) - bound_by(merge.code)) & _ONLY_IN_NOTEBOOKS:
        what = "display" if "display" in lacking else "a line that starts with % or !"
        raise CrosswordError(f"it has {what}, which works only in a notebook. Take that out.")
    try:
        new = Program(merge.source, old.path, [*old.history, joined(merge.code)])
        namespace = new.run(borrowing=broken)
    except CrosswordError as error:
        raise _FailsThere(f"with it, {error}\n{_ADVICE}") from None
    if failure := _failure(part, namespace[name]):
        raise _FailsThere(f"away from this notebook it {failure.fault}\n{_ADVICE}")
    # A check accepts many forms of an answer, and the parts that call it may not.
    for other, exercise in new.parts.items():
        own = new.code_of([other]) if new.written(other) and other not in broken else []
        calls_it = name in (read_by(own) if own else needs(exercise))
        is_affected = calls_it or (other == _WHOLE_SEARCH and part.lesson <= PLAIN_PLAYER)
        is_another_lessons = other in DOORS and exercise.lesson >= FIRST_LATER_LESSON
        if other == name or is_another_lessons or not is_affected:
            continue
        quick = replace(exercise, forbidden=(), count=exercise.count if own and calls_it else 0)
        failure = _failure(quick, namespace[other])
        if failure and not _failure(quick, old.run(borrowing=old.faults())[other]):
            advice = f"Does {name} return just the kind of value that the task shows?"
            whose = "your" if own else "the package's"
            raise _FailsThere(f"{whose} {other} would then fail. {advice}\nIt {failure.fault}")


def _failure(exercise: Exercise, answer: Function) -> Failure | None:
    outcome = first_failure(exercise, answer)
    return outcome if isinstance(outcome, Failure) else None
