"""From a file's bytes and the rules menu to a review that is ready to begin."""

from dataclasses import replace
from typing import NamedTuple

from crossword.analysis.review import Review, begin_review, rules_to_judge_by
from crossword.errors import CrosswordError, collect_warnings, located, warn
from crossword.files import read_bytes, unpacked
from crossword.formats.gcg_description import details_in
from crossword.formats.gcg_reader import decode_record, parse_game, pragmas_of
from crossword.widgets.components.rules_menu import RulesMenu, menu_for, with_words


class File(NamedTuple):
    """A record as it was when it was opened, or why it could not be."""

    name: str
    data: bytes = b""
    unreadable: str = ""

    @classmethod
    def at(cls, path: str) -> "File":
        """The file at this path."""
        try:
            return cls(path, read_bytes(path))
        except CrosswordError as error:
            return cls(path, unreadable=str(error))


def opened(file: File, menu: RulesMenu, quick: bool = False) -> tuple[Review, tuple[str, ...]]:
    """The file's review, with its turns still waiting, and the warnings from reading it."""
    if file.unreadable:
        raise CrosswordError(file.unreadable)
    with collect_warnings() as warnings:
        with located(file.name):
            data = unpacked(file.data)
            details = details_in(lines := decode_record(data).split("\n"))
        choice = menu.choice()
        found = None
        if details and not (menu.base or menu.file):
            if found := menu_for(details, menu):
                choice = choice._replace(rules=found[1])
            elif not menu.words:
                warn(f"it was played as {details.played_with}, which can't be found as it was")
        game = parse_game(data, file.name, choice)
        is_named = "#lexicon" in pragmas_of(lines)
        if found and not (found[0].file or found[0].words or menu.words or is_named):
            # This table allowed no phony, so an unknown word is from a record that was resumed.
            game = game.changed(assumed_rules=game.rules)
        with located(file.name):
            with_words(rules_to_judge_by(game))
            review = begin_review(game, quick=quick)
    if found and not review.unknown_words:
        review = replace(review, game=game.changed(assumed_rules=None))
    return review, tuple(dict.fromkeys(warnings))
