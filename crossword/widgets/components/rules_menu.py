"""The three tools' choice of rules and word list, and how a saved game records it."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from crossword.core.rules import Rules
from crossword.errors import CrosswordError
from crossword.formats.gcg_description import Details, digests
from crossword.formats.rule_names import RulesChoice
from crossword.widgets.components.controls import field, menu, path_start, row, suggestions
from crossword.widgets.shell.nodes import Child, do, node
from crossword.widgets.shell.screen import sentence

_MOST_SUGGESTED = 200


class Refused(NamedTuple):
    """A path that stays in its field to be corrected, though it is not in use."""

    control: str = ""
    text: str = ""
    why: str = ""


class RulesMenu(NamedTuple):
    """What the three controls hold. With no `base` and no `file`, the input names its rules."""

    base: Rules | None
    file: str = ""
    words: str = ""
    given: tuple[Rules, ...] = ()  # rules that the menu offers beside the built-in ones
    refused: Refused = Refused()

    def showing(self, rules: Rules) -> "RulesMenu":
        """The menu with these rules chosen, and on offer from now on."""
        new = () if rules in self.options().values() else (rules,)
        return RulesMenu(rules, "", self.words, self.given + new)

    def options(self) -> dict[str, Rules]:
        """The rules on offer, each by its value in the menu."""
        built_in = {name: Rules.load(name) for name in Rules.names()}
        return built_in | {f"given {index}": rules for index, rules in enumerate(self.given)}

    def changed(self, control: str, value: str) -> "RulesMenu":
        """The menu after a change to `base`, `file` or `words`."""
        base, file, words, given, _ = self
        if control == "base" and value != "file":
            base, file = self.options().get(value), ""
        file = typed_path(value) if control == "file" else file
        return RulesMenu(base, file, typed_path(value) if control == "words" else words, given)

    def tried(self, control: str, value: str, in_use: Rules) -> tuple["RulesMenu", Rules]:
        """The menu after a change, with its rules. If they can't be loaded, those `in_use` stay."""
        try:
            return self.changed(control, value).after(in_use)
        except CrosswordError as error:
            return self._replace(refused=Refused(control, value, str(error))), in_use

    def after(self, old: Rules) -> tuple["RulesMenu", Rules]:
        """The menu and its rules, without a word list that was for the `old` rules' language."""
        is_same_language = self._replace(words="").choice().load().alphabet == old.alphabet
        menu = self if is_same_language else self._replace(words="")
        return menu, menu.load()

    def choice(self) -> RulesChoice:
        """What the menu holds, as the readers of games and positions take it."""
        return RulesChoice(self.file or self.base, self.words or None)

    def load(self) -> Rules:
        """The rules, with their word list read now, so that a bad one is refused here."""
        rules = self.choice().load()
        if rules.words is not None:
            len(rules.lexicon)
        return rules


def typed_path(text: str) -> str:
    """A path without the quotes that "Copy as path" puts around it."""
    return text.strip().strip('"')


def with_words(rules: Rules) -> Rules:
    """The rules if they have a word list, or a refusal that says which field takes one."""
    if rules.words is None:
        raise CrosswordError(
            f"{rules.title} comes with no word list: in the Rules tab, give yours as the Word list"
        )
    len(rules.lexicon)
    return rules


def described(rules: Rules) -> str:
    """The rules and their word list, in a few words."""
    words = "no word list" if rules.words is None else f"the word list {rules.words.name}"
    return f"{rules.title}, with {words}"


def nearby_files() -> tuple[str, ...]:
    """The names in the notebook's folder, for the fields that take a path to offer."""
    with suppress(OSError):
        return tuple(sorted(os.listdir()))
    return ()


def ending_in(files: Iterable[str], *suffixes: str) -> list[str]:
    """Those of the files that a field might want."""
    return [name for name in files if name.lower().endswith(suffixes)][:_MOST_SUGGESTED]


def rules_view(
    rules: RulesMenu, change: Callable[..., object], files: Iterable[str], unnamed: str = ""
) -> list[Child]:
    """The controls. `change(control, value)` is their action; `unnamed` offers no rules at all."""
    offered = rules.options()
    options = {"": unnamed} if unnamed else {}
    options |= {
        key: f"{described(each)} (yours)" if each in rules.given else each.title
        for key, each in offered.items()
    }
    chosen = next((key for key, each in offered.items() if each == rules.base), "")
    if rules.file:
        options["file"], chosen = "From the rules file", "file"

    def path_field(label: str, control: str, hint: str) -> Child:
        wrong = rules.refused.control == control
        text = rules.refused.text if wrong else getattr(rules, control)
        on = {"change": do(change, control)}
        return row(field(label, text, wrong=wrong, on=on, placeholder=hint, list=control))

    why = rules.refused.why
    return [
        row(menu("Rules", options, chosen, do(change, "base"))),
        path_field("Word list", "words", "the rules' own, or a path"),
        path_field("Rules file", "file", "a path, to use your own"),
        path_start(),
        node("div.problem", sentence(f"Not used: {why}"), role="alert") if why else None,
        suggestions("words", ending_in(files, ".txt", ".kwg", ".kbwg", ".csv", ".dic", ".gz")),
        suggestions("file", ending_in(files, ".toml")),
    ]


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
