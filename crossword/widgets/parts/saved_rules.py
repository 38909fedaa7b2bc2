"""From the rules menu to a saved game's details, and back."""

from contextlib import suppress

from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.formats.gcg_description import Details, digests
from crossword.widgets.parts.rules_menu import RulesMenu, described


def details_of(menu: RulesMenu, rules: Rules, opponent: str, seed: int) -> Details:
    """The details of a game under the `rules` that this menu gave."""
    source = menu.file or rules.name
    return Details(opponent, source, menu.words, described(rules), *digests(rules), seed)


def menu_for(details: Details, now: RulesMenu) -> tuple[RulesMenu, Rules] | None:
    """A menu that gives the very rules and words of a saved game, if they can be found."""
    is_built_in = details.rules in Rules.names()
    saved = now.changed("base" if is_built_in else "file", details.rules)
    bases = [saved, now, *(now.showing(rules) for rules in now.given)]
    for words in dict.fromkeys([details.words, now.words]):
        for base in bases:
            with suppress(CrosswordError):
                menu = base.changed("words", words)
                if details.matches(rules := menu.choice().load()):
                    return menu, rules
    return None
