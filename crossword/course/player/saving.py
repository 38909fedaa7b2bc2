"""Saving a correct part in the reader's file, in such a way that nothing of theirs is lost."""

from dataclasses import replace

from crossword.course.checking.exercise import Exercise
from crossword.course.checking.judging import Failure, first_failure
from crossword.course.player.gathering import Piece
from crossword.course.player.merging import displaced, merged
from crossword.course.player.parts import FILE_NAME, parts
from crossword.course.player.program import Namespace, Program, without_building_tables
from crossword.course.player.storage import (
    HISTORY_NAME,
    NOT_SAVED,
    REPLACED,
    SAVED,
    Storage,
    source_in,
)
from crossword.errors import CrosswordError

_WHOLE_SEARCH = "find_plays"  # it calls most parts, some of them at one remove


def save(storage: Storage, pieces: list[Piece], *, overwrite: bool) -> str:
    """Put a part and its helpers in the file, and say what happened."""
    try:
        while (note := _try_to_save(storage, pieces, overwrite)) is None:
            pass  # another notebook saved in the meantime, so start from what it wrote
    except CrosswordError as error:
        try:
            storage.remember(NOT_SAVED, _code(pieces))
        except CrosswordError:
            return f"It is not saved, because {error}"
        return f"It is not saved, because {error}\nA copy of your answer is in {HISTORY_NAME}."
    return note


def _try_to_save(storage: Storage, pieces: list[Piece], overwrite: bool) -> str | None:
    name, data = pieces[-1].name, storage.read()
    old = Program(source_in(data), str(storage.path), storage.versions())
    going = displaced(old, pieces)
    edited = [each for each, block in going.items() if old.is_edited(block)]
    if edited and not overwrite:
        raise CrosswordError(
            f"{FILE_NAME} has your own edit of {' and '.join(edited)}, which stays as it is. "
            f"To put this notebook's version in its place, run check({name}, replace=True)."
        )
    new = Program(merged(old, pieces), old.path, old.saved | set(map(str.strip, _code(pieces))))
    if new.source == old.source:
        storage.remember(SAVED, _code(pieces))
        return f"It is in {FILE_NAME} already."
    _check_the_others(old, new, {name, *going}, name)
    storage.remember(REPLACED, [going[each].text for each in edited])
    if not storage.write(new.source, instead_of=data):
        return None
    storage.remember(SAVED, _code(pieces))
    helpers = [piece.name for piece in pieces[:-1] if not piece.is_import]
    note = f"Saved in {FILE_NAME}" + (f", with {', '.join(helpers)}." if helpers else ".")
    return f"{note} The version that it replaces is in {HISTORY_NAME}." if going else note


def _check_the_others(old: Program, new: Program, changed: set[str], saving: str) -> None:
    """Refuse a change that would break another part, whether the reader's or a borrowed one.

    A check accepts many forms of an answer, and the parts that call it may not.
    """
    broken = set(old.faults()) - {saving}
    namespace = new.run(borrowing=broken)
    for name, exercise in parts().items():
        own = [] if name in broken else new.with_helpers(name)
        uses = {used for block in own for used in block.uses}
        shared = sorted(changed & (uses if own else set(exercise.solution.__code__.co_names)))
        if name == saving or not (shared or name == _WHOLE_SEARCH):
            continue
        quick = replace(exercise, forbidden=(), count=exercise.count if own and shared else 0)
        failure = _failure(quick, namespace)
        if failure and not _failure(quick, old.run(borrowing=set(old.faults()))):
            advice = f"Does {saving} return just the kind of value that the task shows?"
            if helpers := [each for each in shared if each != saving]:
                advice = f"It uses {' and '.join(helpers)} too, so give yours another name."
            whose = "your" if own else "the package's"
            raise CrosswordError(f"{whose} {name} would then fail. {advice}\nIt {failure.fault}")


def _failure(exercise: Exercise, namespace: Namespace) -> Failure | None:
    with without_building_tables(namespace):
        outcome = first_failure(exercise, namespace[exercise.name])
    return outcome if isinstance(outcome, Failure) else None


def _code(pieces: list[Piece]) -> list[str]:
    return [piece.text for piece in pieces if not piece.is_import]
