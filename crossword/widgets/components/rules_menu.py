"""The three tools' choice of rules and word list, and how a saved game records it."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from crossword.core.kept_lists import (
    GRAPHS,
    KeptName,
    is_same_name,
    kept_files,
    kept_names,
    name_of,
)
from crossword.core.lexicon import MissingList
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, quoted
from crossword.files import shipped
from crossword.formats.gcg_description import Details, digests
from crossword.formats.rule_names import RulesChoice
from crossword.widgets.components.controls import field, menu, path_start, row, suggestions
from crossword.widgets.shell.nodes import Action, Child, Node, do, node
from crossword.widgets.shell.screen import sentence

_MOST_SUGGESTED = 200
_PATH, _MISSING = "/path", "/missing"  # options among the lists; no list's name has a slash


class Refused(NamedTuple):
    """A path that stays in its field to be corrected, though it is not in use."""

    control: str = ""
    text: str = ""
    why: str = ""


class RulesMenu(NamedTuple):
    """What the controls hold. With no `base` and no `file`, the input names its rules."""

    base: Rules | None
    file: str = ""
    words: str = ""  # a path, or the name of a shipped or kept list
    given: tuple[Rules, ...] = ()  # rules that the menu offers beside the built-in ones
    refused: Refused = Refused()
    missing: str = ""  # a list that the input names and the user lacks; `words` waits behind it

    def showing(self, rules: Rules) -> "RulesMenu":
        """The menu with these rules chosen, and on offer from now on."""
        new = () if rules in self.options().values() else (rules,)
        return RulesMenu(rules, "", self.words, self.given + new)

    def naming(self, name: str) -> "RulesMenu":
        """The menu with the list that an input names, if it names one."""
        rules = self.choice().load()
        if not name or (rules.has_words and rules.words and is_same_name(name, rules.words.name)):
            return self
        if RulesChoice().load(lambda: rules, name).has_words:
            return self.changed("list", name_of(name))
        return self._replace(missing=name_of(name))

    def options(self) -> dict[str, Rules]:
        """The rules on offer, each by its value in the menu."""
        built_in = {name: Rules.load(name) for name in Rules.names()}
        return built_in | {f"given {index}": rules for index, rules in enumerate(self.given)}

    def changed(self, control: str, value: str) -> "RulesMenu":
        """The menu after a change to `base`, `file`, `words` or the `list` of kept ones."""
        menu = self._replace(refused=Refused())
        if control == "base":
            return (
                menu if value == "file" else menu._replace(base=self.options().get(value), file="")
            )
        if control == "file":
            return menu._replace(file=typed_path(value))
        if control == "words":
            words = typed_path(value)
            return menu._replace(words=words, missing="" if words else self.missing)
        if value == _MISSING:
            return menu
        return menu._replace(words=self.words if value == _PATH else KeptName(value), missing="")

    def tried(self, control: str, value: str, in_use: Rules) -> tuple["RulesMenu", Rules]:
        """The menu after a change, with its rules. If they can't be loaded, those `in_use` stay."""
        try:
            return self.changed(control, value).after(in_use)
        except CrosswordError as error:
            return self._replace(refused=Refused(control, value, str(error))), in_use

    def after(self, old: Rules) -> tuple["RulesMenu", Rules]:
        """The menu and its rules, without a word list that was for the `old` rules' language."""
        bare = self._replace(words="", missing="")
        menu = self if bare.choice().load().alphabet == old.alphabet else bare
        return menu, menu.load()

    def choice(self) -> RulesChoice:
        """What the menu holds, as the readers of games and positions take it."""
        base = self.base
        # By its name, a built-in game leaves the word list to the input.
        is_built_in = base and base.name in Rules.names() and base == Rules.load(base.name)
        rules = self.file or (base.name if base and is_built_in else base)
        return RulesChoice(rules, self.words or None)

    def load(self) -> Rules:
        """The rules, with their word list read now, so that a bad one is refused here."""
        rules = self.choice().load()
        if self.missing:
            return Rules.load(rules, words=MissingList(self.missing))
        if rules.has_words:
            len(rules.lexicon)
        return rules


def typed_path(text: str) -> str:
    """A path without the quotes that "Copy as path" puts around it."""
    return text.strip().strip('"')


def with_words(rules: Rules) -> Rules:
    """The rules if they have a word list, or a refusal that says which field takes one."""
    if not rules.has_words:
        raise CrosswordError(lack_of_words(rules))
    len(rules.lexicon)
    return rules


def lack_of_words(rules: Rules) -> str:
    """Why these rules have no words, and how to give them some."""
    if rules.words is None:
        return (
            f"{rules.title} comes with no word list: in the Rules tab, give yours as the Word list"
        )
    return (
        f"this is for the word list {quoted(rules.words.name)}, which is not among your lists. In "
        "the Rules tab, give the path of its file as the Word list, or choose another in Your lists"
    )


def described(rules: Rules) -> str:
    """The rules and their word list, in a few words."""
    words = "no word list" if rules.words is None else f"the word list {rules.words.name}"
    if rules.words is not None and not rules.has_words:
        words += ", which you lack"
    leaves = f" and the leaves {rules.leaves.name}" if rules.leaves else ""
    return f"{rules.title}, with {words}{leaves}"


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
        text = "" if control == "words" and rules.missing else getattr(rules, control)
        text = rules.refused.text if wrong else text
        on = {"change": do(change, control)}
        return row(field(label, text, wrong=wrong, on=on, placeholder=hint, list=control))

    why = rules.refused.why
    return [
        row(menu("Rules", options, chosen, do(change, "base"))),
        row(_lists(rules, do(change, "list"), unnamed or "The rules' own")),
        path_field("Word list", "words", "a path, to use another"),
        path_field("Rules file", "file", "a path, to use your own"),
        path_start(),
        node("div.problem", sentence(f"Not used: {why}"), role="alert") if why else None,
        suggestions("words", ending_in(files, ".txt", *GRAPHS, ".csv", ".dic", ".gz")),
        suggestions("file", ending_in(files, ".toml")),
    ]


def _lists(rules: RulesMenu, change: Action, unchosen: str) -> Node:
    """The menu of the shipped and the kept word lists."""
    names = [*shipped("words", ".txt"), *kept_names()]
    options = {"": unchosen} | {
        name: f"{name}, with its leaves" if kept_files(name, leaves=True) else name
        for name in names
    }
    chosen = next((name for name in names if name.lower() == rules.words.lower()), "")
    if rules.words and not chosen:
        options[_PATH], chosen = os.path.basename(rules.words), _PATH
    if rules.missing:
        options[_MISSING], chosen = f"{rules.missing}, which you lack", _MISSING
    return menu("Your lists", options, chosen, change)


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
