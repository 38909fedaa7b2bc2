"""The check on lesson 6's refactoring, whose answer is the reader's whole file."""

from crossword.course.checking.verdict import Verdict
from crossword.course.player.in_notebook import MyPlayer, require_player
from crossword.course.player.loading import about_reshaped
from crossword.course.player.parts import FILE_NAME
from crossword.course.player.storage import PASSED

_UNDO = "To go back to the last version that passed the exam, run my_player.undo()"


def check_tidy(player: MyPlayer) -> Verdict:
    """Does the player's file pass the exam, with no dead code in it? Any design may.

    >>> check_tidy(cw.course.open_player(globals(), lesson=6)).status
    'not tried yet'
    """
    loaded, storage = require_player(player)._loaded(), player._storage
    if not storage.path.exists():
        advice = "The first part that you solve makes it, and lesson 1's take is the quickest."
        return Verdict(FILE_NAME, "not tried yet", f"There is no file to tidy. {advice}")
    examined, card = player._examined or (None, None)
    if card is None or examined is not loaded:
        card = player.exam()
    passed = storage.entries(PASSED)
    if not card.passed:
        return Verdict(FILE_NAME, "wrong", repr(card), note=_UNDO if passed else "")
    if "the search itself" in card.results[-1].borrowed:
        return Verdict(FILE_NAME, "not yours yet", "It leaves the search to the package.")
    note = about_reshaped(loaded) if loaded.reshaped else ""
    if dead := loaded.stored.dead():
        said = f"It passes the exam, but nothing reaches {', '.join(dead)}. "
        said += "Delete what is dead, save the file, and run this cell again."
        return Verdict(FILE_NAME, "wrong" if passed[1:] else "not tried yet", said, note=note)
    said = "It passes the exam, and has no dead code. Names and repeats are for you to judge."
    return Verdict(FILE_NAME, "correct", said, note=note)
