"""The command that describes and keeps word lists and their leaves. Its docstring is its help."""

from argparse import Namespace
from pathlib import Path

from crossword import engine
from crossword.cli.terminal import print_json, printable
from crossword.core import kept_lists
from crossword.core.lexicon import MAX_BYTES
from crossword.core.rules import Rules
from crossword.errors import CrosswordError, quoted
from crossword.files import as_path, check_writable, make_folder, read_bytes, replacing, shipped
from crossword.values.leaves import leaves_for


def lexicon(options: Namespace) -> None:
    """Describe a word list, and build its graph. With --keep, it is found by name from then on."""
    words, leaves = options.words, options.leaves
    if words is None:
        if options.keep or leaves:
            raise CrosswordError("say which word list: give its FILE, or its name")
        _print({"folder": str(kept_lists.folder()), "lists": kept_lists.kept_names()}, options)
        return
    is_a_file = as_path(words).is_file() and words.lower() not in shipped("words", ".txt")
    name = kept_lists.name_of(words)
    if is_a_file and not leaves and kept_lists.holds_leaves(words):
        words, leaves = None, words
    rules = Rules.load(options.rules, words=words, leaves=leaves)
    files = {False: words if is_a_file else None, True: leaves} if options.keep else {}
    copies = [_Copy(file, name, kind, options.force) for kind, file in files.items() if file]
    if options.keep and not copies:
        raise CrosswordError(f"{words} is found by its name already, so there is nothing to keep")
    facts = {"name": name, "rules": rules.name} | (_word_facts(rules) if words else {})
    if rules.leaves is not None:
        facts |= {"leaves": rules.leaves.name, "terms": len(leaves_for(rules).terms)}
    if copies:
        facts["kept"] = [str(copy.write()) for copy in copies]
    _print(facts, options)
    if copies and not options.json:
        waits = "" if kept_lists.kept_files(name) else ", once a word list of that name is kept"
        print(printable(f"Choose it with --words {name}{waits}."))


def _word_facts(rules: Rules) -> dict[str, object]:
    lengths = [len(word) for word in rules.lexicon.words]
    side = max(rules.layout.height, rules.layout.width)
    return {
        "name": rules.lexicon.name,
        "words": len(lengths),
        "words_that_fit_the_board": sum(length <= side for length in lengths),
        "two_letter_words": lengths.count(2),
        "longest": max(lengths, default=0),
        "graph_nodes": engine.graph_size(rules),
    }


def _print(facts: dict[str, object], options: Namespace) -> None:
    if options.json:
        print_json(facts)
        return
    for name, value in facts.items():
        value = (", ".join(value) or "none") if isinstance(value, list) else value
        shown = f"{value:,}" if isinstance(value, int) else printable(value)
        print(f"{name.replace('_', ' ').capitalize()}: {shown}")


class _Copy:
    """A file on its way into the folder. What stands in its way is refused before any work."""

    def __init__(self, source: str, name: str, is_leaves: bool, force: bool) -> None:
        if name.lower() in shipped("words", ".txt"):
            raise CrosswordError(f"{name} is the name of a built-in list, so rename the file")
        if not name or name.startswith("."):
            raise CrosswordError(f"{quoted(name)} can't be a list's name, so rename the file")
        self._data = read_bytes(source, MAX_BYTES)
        self._path = kept_lists.folder() / kept_lists.file_name(name, source, leaves=is_leaves)
        earlier = kept_lists.kept_files(name, leaves=is_leaves)
        if earlier and earlier[0].samefile(as_path(source)):
            self._path, earlier = earlier[0], []
        elif self._path.exists() and self._path not in earlier:
            earlier.append(self._path)
        self._earlier = [path for path in earlier if read_bytes(path, MAX_BYTES) != self._data]
        if self._earlier and not force:
            files = " and ".join(map(str, self._earlier))
            raise CrosswordError(f"this would replace {files}: rename the file, or add --force")
        make_folder(self._path.parent)
        check_writable(self._path)

    def write(self) -> Path:
        """Put the file there, in place of any earlier ones."""
        if not self._path.exists() or self._path in self._earlier:
            with replacing(self._path) as file:
                file.write(self._data)
        for path in self._earlier:
            if not path.samefile(self._path):  # two spellings are one file on some systems
                path.unlink()
        return self._path
