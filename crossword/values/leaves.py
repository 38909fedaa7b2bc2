"""What the tiles kept on a rack are worth, and the file that holds that."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

from crossword import cache
from crossword.core.rules import Rules, RulesLike
from crossword.core.rules_file import LeaveFile
from crossword.core.tiles import MAX_RACK, TileSet
from crossword.display.html import beside, table
from crossword.engine import LARGEST_TERM, POINT, Valuation
from crossword.errors import CrosswordError, for_programmers, located, plural, quoted, warn
from crossword.files import MEGABYTE, FilePath, has_suffix, within_memory
from crossword.notices import notice
from crossword.values.default_leaves import default_terms
from crossword.values.leave_formats import as_terms, read_csv, read_klv
from crossword.values.value_files import shipped_values, split_values, write_values

VERSION = 1
MAX_TERM_POINTS = 100_000

_OUR_HEADING = re.compile(r"^[ \t]*crossword\s", re.MULTILINE)
_TERM = re.compile(r"\s*(\S+)\s+([-+]?[0-9]{1,6}(?:\.[0-9]+)?)\s*")


class Leaves:
    """The value of any leave: the sum of a term for each tile, each pair, and so on up to six.

    The terms are in points. Each counts once for each way to pick its tiles, so the leave SS has
    S twice and SS once. `make_equity` turns these values into a strategy.

    >>> cw.Leaves({"S": 8, "SS": -5}).value("SS")
    11.0
    """

    def __init__(self, terms: Mapping[str, float], *, rules: RulesLike = None) -> None:
        self._tiles = Rules.load(rules).tiles
        if not isinstance(terms, Mapping):
            raise CrosswordError(f"terms must map tiles to points, not {quoted(terms)}")
        self._terms: dict[str, int] = {}
        for text, points in terms.items():
            self._add(text, points)

    @classmethod
    def load(cls, path: FilePath | None = None, *, rules: RulesLike = None) -> "Leaves":
        """The values in a leave file: ours, KLV2 or CSV. With no path, those that `equity` uses.

        >>> cw.Leaves.load().value("?") > 20
        True
        """
        if path is None:
            return leaves_for(Rules.load(rules))
        return leaves_for(Rules.load(rules, leaves=path))

    def save(self, path: FilePath) -> None:
        """Write a leave file, which is zipped if its name ends in .gz.

        >>> cw.Leaves({"S": 8}).save("mine.txt")
        >>> cw.Leaves.load("mine.txt").terms
        {'S': 8.0}
        """
        lines = (f"{tiles} {points:.2f}" for tiles, points in self.terms.items())
        write_values(path, "leaves", VERSION, self._tiles.alphabet.labels, lines)

    @property
    def terms(self) -> dict[str, float]:
        """Every term that is not 0, in points, smallest collections first."""
        alphabet = self._tiles.alphabet
        order = sorted(self._terms, key=lambda t: (len(t), [alphabet.rank[tile] for tile in t]))
        return {alphabet.show(tiles): self._terms[tiles] / POINT for tiles in order}

    def value(self, leave: str) -> float:
        """What keeping these tiles is worth, in points, against keeping none.

        >>> cw.Leaves({"Q": -12, "U": -3, "QU": 14}).value("QU")
        -1.0
        """
        tiles = self._tiles.read_rack(leave, MAX_RACK)
        subsets = (each for size in range(len(tiles)) for each in combinations(tiles, size + 1))
        return sum(self._terms.get("".join(subset), 0) for subset in subsets) / POINT

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the terms."""
        return hashlib.sha256(repr(sorted(self._terms.items())).encode()).hexdigest()

    def valuation(self, rules: Rules, *, tracking: bool = True) -> Valuation:
        """The terms as the engine takes them, if they are for these rules' tiles."""
        if rules.alphabet.labels != self._tiles.alphabet.labels:
            raise CrosswordError(f"these leave values are for other tiles than {rules.name}'s")
        return self._valuations[tracking]

    @cached_property
    def _valuations(self) -> list[Valuation]:
        return [Valuation(self._tiles.alphabet.letters, self._terms, on) for on in (False, True)]

    def _add(self, text: str, points: float) -> None:
        tiles = self._tiles.read_rack(text, LARGEST_TERM)
        if not tiles or tiles in self._terms:
            problem = "given twice" if tiles else "empty"
            raise CrosswordError(f"the term {quoted(text)} is {problem}")
        if not (hasattr(points, "__float__") and abs(float(points)) <= MAX_TERM_POINTS):
            raise CrosswordError(
                f"the term {text} must be a number of points, not {quoted(points)}"
            )
        if hundredths := round(points * POINT):
            self._terms[tiles] = hundredths

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Leaves) and self.terms == other.terms

    def __getstate__(self) -> dict[str, Any]:
        return {"_tiles": self._tiles, "_terms": self._terms}

    def __repr__(self) -> str:
        return f"<Leaves: {plural(len(self._terms), 'term')}>"

    def _repr_html_(self) -> str:
        singles = [self._tiles.alphabet.show(tile) for tile in self._tiles.counts]
        rows = [(t, f"{self.value(t):+.1f}") for t in sorted(singles, key=self.value, reverse=True)]
        columns = (rows[start : start + 7] for start in range(0, len(rows), 7))
        return beside(*(table(["Keep", "Worth"], column) for column in columns)).markup


def given_leaves(leaves: object) -> Leaves:
    """`leaves` if it is a `Leaves`, or a refusal."""
    if not isinstance(leaves, Leaves):
        raise CrosswordError(f"leaves must be a Leaves, not {type(leaves).__name__}")
    return leaves


def from_hundredths(tiles: TileSet, terms: dict[str, int]) -> Leaves:
    """Leaves from terms that are already sorted, checked and rounded."""
    leaves = Leaves.__new__(Leaves)
    leaves._tiles, leaves._terms = tiles, terms
    return leaves


@lru_cache(maxsize=16)
def leaves_for(rules: Rules) -> Leaves:
    """The rules' own leave file, else the nearest shipped one, else a guess from their tiles."""
    if rules.leaves is not None:
        with located(rules.leaves.name), within_memory():
            return _read(rules.leaves, rules)
    if text := shipped_values("leaves", rules):
        return _parse(text, rules)
    warn(
        f"no leave values have been learned for {rules.name}, so they are guessed from its tiles"
        + for_programmers(
            ". To learn them, run 'crossword train FILE --rules … --words …', then pass "
            "leaves=FILE to Rules.load, or --leaves FILE on the command line"
        )
    )
    return from_hundredths(rules.tiles, default_terms(rules.tiles))


def usual_valuation(rules: Rules) -> Valuation:
    """How `equity` values leaves under these rules."""
    return leaves_for(rules).valuation(rules)


def _read(file: LeaveFile, rules: Rules) -> Leaves:
    """Our own format, or KLV2 or CSV. Those take seconds to turn into terms, so they are cached."""
    is_klv = has_suffix(file.name, ".klv2")
    text = "" if is_klv else rules.alphabet.decode(file.data)
    if not is_klv and (_OUR_HEADING.search(text) or not re.search("[,;\t]", text)):
        return _parse(text, rules)
    digest = hashlib.sha256(file.data).hexdigest()
    name = cache.entry_name("terms", VERSION, digest, is_klv, rules.alphabet, rules.tiles.counts)
    if (data := cache.read(name)) is not None:
        return from_hundredths(rules.tiles, json.loads(bytes(data)))
    if len(file.data) > MEGABYTE:
        notice(f"reading the leaves in {file.name}, which are then kept for next time")
    terms = as_terms(read_klv(file.data, rules.tiles) if is_klv else read_csv(text, rules.tiles))
    if len(file.data) > MEGABYTE:
        cache.write(name, json.dumps(terms).encode())
    return from_hundredths(rules.tiles, terms)


def _parse(text: str, rules: Rules) -> Leaves:
    labels, lines = split_values(text, "leaves", VERSION, "a leave file")
    if labels != tuple(rules.alphabet.labels):
        raise CrosswordError(f"it is for other tiles than {rules.name}'s")
    leaves = Leaves({}, rules=rules)
    number = 0
    try:
        for number, line in lines:  # noqa: B007 - the number is for the message
            if not (match := _TERM.fullmatch(line)):
                raise CrosswordError(f"{quoted(line)} is not tiles and points, like 'QU 14.5'")
            leaves._add(match[1], float(match[2]))
    except CrosswordError as error:
        raise CrosswordError(f"line {number}: {error}") from None
    return leaves
