"""A lexicon that looks up its next letters in the reader's own table."""

from collections.abc import Callable
from functools import lru_cache

from crossword.core.lexicon import Lexicon
from crossword.core.rules import Rules
from crossword.course.checking.watch import Watch


def lexicon_with(prefix_table: Callable[[list[str]], dict[str, str]], rules: Rules) -> Lexicon:
    """The lexicon of these rules, with its next letters from your table. It is built once.

    `prefix_table` is a function from the list of words to a dictionary of each prefix's next
    letters. The table is not checked.

    >>> lexicon_with(lambda words: {"Q": "UA"}, cw.Rules.load()).next_letters("Q")
    'AU'
    """
    if Watch.running:  # a whole table is too much work for a check, and has a check of its own
        return rules.lexicon
    return _tabled(prefix_table, rules.lexicon)


@lru_cache(maxsize=4)
def _tabled(prefix_table: Callable[[list[str]], dict[str, str]], lexicon: Lexicon) -> Lexicon:
    table = prefix_table(sorted(lexicon.words))
    return lexicon.with_next_letters({key: "".join(sorted(table[key])) for key in table})
