"""Saving a correct part in the reader's file, in such a way that nothing of theirs is lost."""

from crossword.course.player.gathering import Piece
from crossword.course.player.merging import displaced, merged
from crossword.course.player.parts import FILE_NAME, parts
from crossword.course.player.program import Program, judge_part
from crossword.course.player.storage import (
    HISTORY_NAME,
    NOT_SAVED,
    REPLACED,
    SAVED,
    Storage,
    source_in,
)
from crossword.errors import CrosswordError


def save(storage: Storage, pieces: list[Piece], *, replace: bool) -> str:
    """Put a part and its helpers in the file, and say what happened."""
    try:
        while (note := _try_to_save(storage, pieces, replace)) is None:
            pass  # another notebook saved in the meantime, so start from what it wrote
    except CrosswordError as error:
        try:
            storage.remember(NOT_SAVED, _code(pieces))
        except CrosswordError:
            return f"It is not saved, because {error}"
        return f"It is not saved, because {error}\nA copy of your answer is in {HISTORY_NAME}."
    return note


def _try_to_save(storage: Storage, pieces: list[Piece], replace: bool) -> str | None:
    name, data = pieces[-1].name, storage.read()
    old = Program(source_in(data), str(storage.path), storage.versions())
    going = displaced(old, pieces)
    edited = [each for each, block in going.items() if old.is_edited(block)]
    if edited and not replace:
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
    storage.remember(SAVED, _code(pieces))
    if not storage.write(new.source, instead_of=data):
        return None
    helpers = [piece.name for piece in pieces[:-1] if not piece.is_import]
    note = f"Saved in {FILE_NAME}" + (f", with {', '.join(helpers)}." if helpers else ".")
    return f"{note} The version that it replaces is in {HISTORY_NAME}." if going else note


def _check_the_others(old: Program, new: Program, changed: set[str], saving: str) -> None:
    """Refuse a change that would break another of the reader's parts."""
    broken = set(old.faults()) - {saving}
    namespace = new.run(borrowing=broken)
    for name in parts():
        uses = {used for block in new.with_helpers(name) for used in block.uses}
        if name in (saving, *broken) or not (shared := sorted(uses & changed)):
            continue
        if (verdict := judge_part(name, namespace)).status != "correct":
            advice = "Give the helper in this notebook another name."
            if shared == [saving]:
                advice = f"Return the same kind of value as before, or change {name} first."
            raise CrosswordError(
                f"your {name} uses {' and '.join(shared)} too, and would no longer pass. "
                f"{advice}\n{verdict.message}"
            )


def _code(pieces: list[Piece]) -> list[str]:
    return [piece.text for piece in pieces if not piece.is_import]
